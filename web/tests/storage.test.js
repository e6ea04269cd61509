// Work survives reloads, crashes and a second tab, and a storage that fails says so.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";

import { host, visit, visitor } from "./fixture.js";
import { oval } from "./samples.js";
import { finishRace, openOval, renameTrack, startDash, stored, waitForTrack, waitUntilStored } from "./steps.js";
import { ROOT, Tab, until } from "./tab.js";

/** @param {Tab} tab */
function movesMade(tab) {
  return tab.widget("slider", "Timeline").inputValue();
}

/**
 * In the one autosave that there is. A save has a line for each, after its header and its files.
 * @param {Tab} tab
 */
async function movesStored(tab) {
  const [, autosave] = Object.entries(await stored(tab)).findLast(([key]) => key.startsWith("autosave/")) ?? [];
  return autosave ? JSON.parse(autosave)[0].text.match(/^\{"(?!chicane_save|file)/gm)?.length : 0;
}

/**
 * Takes a turn in Dash, and waits for the next.
 * @param {Tab} tab
 * @param {string} round
 */
async function driveInto(tab, round) {
  await tab.press("Drive");
  await tab.sees(round);
  await tab.widget("button", "Drive").waitFor({ state: "attached" });
}

test("the last change before a reload is kept, and a built-in is changed only as a copy", async (t) => {
  const tab = await visit(t);
  await tab.press("Draw");
  await renameTrack(tab, "At the last moment");
  await tab.reload();
  await waitForTrack(tab, "At the last moment");
  const files = Object.keys(await stored(tab)).filter((key) => key.startsWith("files/"));
  assert.deepEqual(files, ["files/test-oval-2.toml"]);
});

test("a race goes on after a reload, and after a crash", async (t) => {
  const tab = await visit(t);
  await startDash(tab);
  await driveInto(tab, "Round 2");
  await tab.reload();
  await driveInto(tab, "Round 3");
  const moves = await movesMade(tab);
  await until("every move to be stored", async () => (await movesStored(tab)) === Number(moves));

  const profile = tab.page.context();
  const tools = await profile.newCDPSession(tab.page);
  await Promise.all([tab.page.waitForEvent("crash"), Promise.race([tools.send("Page.crash").catch(() => {}), null])]);
  const next = await Tab.open(profile, host.address);
  await next.sees("What now?");
  assert.equal(await movesMade(next), moves);
  await finishRace(next, /^Drive$/);
});

test("two tabs follow each other's changes, and each keeps its own race and view", async (t) => {
  const first = await visit(t);
  await openOval(first, "One");
  const second = await Tab.open(first.page.context(), host.address);
  await renameTrack(second, "Two");
  await waitForTrack(first, "Two");
  await first.key("ControlOrMeta+z");
  await waitForTrack(second, "One");

  await startDash(first);
  await driveInto(first, "Round 2");
  await waitUntilStored(first, "autosave/", "Drive");
  await second.reload();
  await waitForTrack(second, "One");
  const third = await Tab.open(first.page.context(), host.address);
  await third.press("Play");
  await third.widget("button", "Start the race").waitFor({ state: "attached" });
  assert.equal(await third.widgets("button", "Last race").count(), 0);
  await third.page.close();
  await first.reload();
  await first.sees("What now?");
});

test("a refused storage is told of, and the work can be downloaded", async (t) => {
  const profile = await visitor(t);
  await profile.addInitScript(() => {
    for (const name of ["indexedDB", "sessionStorage", "localStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied for this document.", "SecurityError");
        },
      });
    }
  });
  const tab = await Tab.open(profile, host.address);
  await tab.sees("does not let Chicane store anything");
  await tab.press("Draw");
  await renameTrack(tab, "Only in memory");
  await tab.picture("storage-refused");
  const { bytes } = await tab.download(() => tab.press("Download my work"));

  const elsewhere = await visit(t);
  await elsewhere.drop({ "work.zip": bytes });
  await waitForTrack(elsewhere, "Only in memory");
});

test("a full storage is told of until a file is deleted, and keeps what fits", async (t) => {
  const profile = await visitor(t);
  const page = await profile.newPage();
  const tools = await profile.newCDPSession(page);
  await tools.send("Storage.overrideQuotaForOrigin", { origin: new URL(host.address).origin, quotaSize: 300_000 });
  const tab = await Tab.open(profile, host.address);
  await tab.drop({ "oval.toml": oval("Small") });
  await waitUntilStored(tab, "files/oval.toml", "Small");
  await tab.drop({ "large.png": randomBytes(400_000) });
  await tab.sees("storage is full");
  assert.match((await stored(tab))["files/oval.toml"], /Small/);

  await tab.choose("File", "My files…");
  await tab.picture("my-files");
  await tab.choose("Delete large.png", "Delete", "Close");
  await until("the warning to go", async () => !(await tab.shows("storage is full")));
});

test("the storage of release 2 opens whole", async (t) => {
  /** @type {Record<string, string>} */
  const sample = JSON.parse(await readFile(path.join(ROOT, "tests/released/2/browser-storage.json"), "utf8"));
  const profile = await visitor(t);
  const page = await profile.newPage();
  await page.goto(`${host.address}service-worker.js`);
  await page.evaluate(
    (entries) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("chicane", 1);
        opening.onupgradeneeded = () => {
          const store = opening.result.createObjectStore("entries");
          for (const [key, text] of Object.entries(entries)) store.put(new TextEncoder().encode(text), key);
        };
        opening.onsuccess = () => resolve(opening.result.close());
      }),
    sample,
  );
  const tab = await Tab.open(profile, host.address);
  await tab.sees("What now?");
  assert.equal(await tab.page.title(), "Dash at Kitchen Ring – Chicane");
  assert.notEqual(await movesMade(tab), "0");
  await tab.press("Rules");
  assert.equal(await tab.widget("textbox", /rules/i).inputValue(), sample["files/dash.rules"]);
  await tab.press("Draw");
  await waitForTrack(tab, "Kitchen Ring");
});
