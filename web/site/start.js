// Loads the editor and starts it. It reaches the browser through `chicanePage`, as
// `editor/src/platform/browser/script.rs` lists.

import * as address from "./address.js";
import startEditor from "./chicane-editor.js";
import * as cover from "./cover.js";
import * as jobs from "./jobs.js";
import * as mirror from "./mirror.js";
import { compileEditor } from "./modules.js";
import { keepForOffline } from "./offline.js";
import * as screen from "./screen.js";
import * as storage from "./storage.js";
import * as tabs from "./tabs.js";
import * as transfer from "./transfer.js";

async function start() {
  if (!("WebAssembly" in globalThis && "DecompressionStream" in globalThis)) {
    return cover.explain("This browser is too old for Chicane", "Update it, or open this page in another browser.");
  }
  if (!screen.hasWebGl()) {
    return cover.explain(
      "Chicane cannot draw in this browser",
      "It needs WebGL, which is missing or switched off here. Switch on graphics acceleration in the browser's " +
        "settings, or open this page in another browser.",
    );
  }
  const [module] = await Promise.all([compileEditor(cover.showProgress), storage.loaded, tabs.enter()]);
  Object.assign(globalThis, { chicanePage: { address, jobs, mirror, screen, storage, tabs, transfer } });
  await startEditor({ module_or_path: module });
  await screen.firstPicture;
  jobs.prepare();
  void keepForOffline();
}

start().catch((/** @type {unknown} */ failure) => {
  cover.explain("Chicane could not be loaded", "Check the connection, and try again.", {
    details: String(failure),
    mayReload: true,
  });
});
