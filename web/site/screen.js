// The canvas and the tab round it.

import * as cover from "./cover.js";
import { element } from "./element.js";
import * as storage from "./storage.js";
import { download } from "./transfer.js";

export { onWake } from "./wake.js";

const surface = element("canvas", HTMLCanvasElement);
let frames = 0;
let hasFailed = false;
let noteFirstPicture = () => {};

/** @type {Promise<void>} */
export const firstPicture = new Promise((resolve) => (noteFirstPicture = resolve));

export function canvas() {
  return surface;
}

export function hasWebGl() {
  const trial = document.createElement("canvas");
  const context = trial.getContext("webgl2") ?? trial.getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** @param {string} title */
export function setTitle(title) {
  document.title = title;
}

/** The editor has made a frame. The count stands on the canvas, where tests wait for it to rise. */
export function noteFrame() {
  frames += 1;
  surface.dataset.frames = String(frames);
  if (frames === 1) {
    cover.lift();
    performance.mark("first picture");
    noteFirstPicture();
  }
}

/**
 * The editor cannot go on. What has not reached the storage is offered, since loading again would lose it.
 * @param {string} details
 */
export function showFailure(details) {
  if (hasFailed) return;
  hasFailed = true;
  const atRisk = storage.trouble() ? storage.unstoredFiles() : [];
  const advice = atRisk.length ? "Download your work before you load it again." : "Your work is kept in this browser.";
  cover.explain("Chicane has stopped", advice, { details, mayReload: true });
  for (const [name, bytes] of atRisk) cover.offer(`Download ${name}`, () => download(name, bytes));
}

// Such as running out of memory, which is no panic.
addEventListener("error", (event) => {
  if (event.error instanceof WebAssembly.RuntimeError) showFailure(String(event.error));
});

// A phone takes the graphics away from a tab that has long been out of sight, and eframe cannot start them again.
surface.addEventListener("webglcontextlost", () => showFailure("The browser has taken back its graphics."));

// Safari lays its keyboard over the page, where other browsers make the page shorter.
visualViewport?.addEventListener("resize", () => {
  if (!visualViewport) return;
  const isCovered = visualViewport.scale === 1 && visualViewport.height < innerHeight - 1;
  surface.style.height = isCovered ? `${visualViewport.height}px` : "";
  if (isCovered) scrollTo(0, 0);
});

// The editor has a use of its own for these, with Ctrl. eframe claims only O, P and S.
const OWN_KEYS = new Set(["f", "h", "y", "z", "0", "1", "2", "3", "4"]);
addEventListener(
  "keydown",
  (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey && OWN_KEYS.has(event.key.toLowerCase());
    const isInMirror = event.target instanceof Element && event.target.closest("#mirror");
    if ((isShortcut || event.key === "F1") && frames > 0 && !hasFailed && !isInMirror) event.preventDefault();
  },
  { capture: true },
);
