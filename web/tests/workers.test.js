// Slow work is done in workers: the page goes on answering, the work can be cancelled, and it gives what the desktop gives.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";

import { chicane, host, temporaryFolder, visit, visitor } from "./fixture.js";
import { DASH } from "./samples.js";
import { finishRace, startDash } from "./steps.js";
import { DESKTOP, Tab, until } from "./tab.js";

/** @param {Tab} tab */
function waitForPlaytest(tab) {
  return tab.widget("button", "Run the playtest").waitFor({ state: "attached" });
}

/**
 * How many of its 100,000 games the running playtest says that it has played.
 * @param {Tab} tab
 */
async function gamesPlayed(tab) {
  return parseInt((await tab.sees(/^[\d,]+ of 100,000 games$/)).replaceAll(",", ""));
}

/** @param {Buffer} page The command ends its own with a checksum, by which it knows its files. */
function report(page) {
  return page.toString().split("</body>")[0];
}

test("a playtest shows progress, leaves the page free, and ends with its worker when it is cancelled", async (t) => {
  const tab = await visit(t);
  await tab.choose("Lab", "Cancel");
  await tab.pick("Games", "100,000");
  await tab.pick("Bots", "Quick");
  await tab.press("Run the playtest");
  const early = await until("the first games", () => gamesPlayed(tab));

  await tab.press("Rules");
  await tab.sees("Ready to play");
  await tab.press("Lab");
  const later = await until("more games", async () => (await gamesPlayed(tab)) > early && gamesPlayed(tab));
  await tab.picture("playtest-running");

  const workers = tab.page.workers();
  await tab.press("Cancel");
  await until("a worker to end", async () => workers.some((worker) => !tab.page.workers().includes(worker)));
  await waitForPlaytest(tab);
  const kept = parseInt((await tab.sees(/^[\d,]+ games, \d quick bots/)).replaceAll(",", ""));
  assert.ok(kept >= Number(later) && kept < 100_000, `${kept} games are kept, of ${later} or more`);
});

test("the same seed gives the same report and the same game as on the desktop, and bots are trained once", async (t) => {
  const folder = await temporaryFolder(t);
  const tab = await visit(t);
  await tab.press("Lab");
  await tab.sees(/^1,000 games, 2 trained bots, seed 1/);
  await waitForPlaytest(tab);
  const page = await tab.download(() => tab.press("Save as a web page…"));
  chicane(folder, "simulate", "sprint-cup", "--seats", "trained", "--seed", "1", "--html", "desktop.html");
  assert.equal(report(page.bytes), report(await readFile(path.join(folder, "desktop.html"))));

  await tab.reload();
  await tab.page.evaluate(() => {
    const mirror = /** @type {HTMLElement} */ (document.getElementById("mirror"));
    const look = () => mirror.textContent?.includes("The bots are learning") && sessionStorage.setItem("learnt", "again");
    new MutationObserver(look).observe(mirror, { childList: true, characterData: true, subtree: true });
  });
  await tab.press("Play");
  const seats = { easy: "Easy bot", trained: "Fair bot" };
  for (const [seat, bot] of Object.values(seats).entries()) await tab.pick(`Who plays seat ${seat + 1}`, bot);
  await tab.fillIn("Seed", "7");
  await tab.press("Start the race");
  await tab.pick("Speed", "Instant");
  const save = await tab.download(() => tab.press("Save the game…"));
  chicane(folder, "play", "sprint-cup", "--seats", Object.keys(seats).join(), "--seed", "7", "--save", "desktop.chicane");
  const onDesktop = await readFile(path.join(folder, "desktop.chicane"), "utf8");
  assert.ok(onDesktop.split("\n").length > 50, "a save has a line for each move");
  assert.equal(save.bytes.toString(), onDesktop);
  assert.equal(await tab.page.evaluate(() => sessionStorage.getItem("learnt")), null);
});

test("saves pass both ways, and the lab reads people's", async (t) => {
  const folder = await temporaryFolder(t);
  const tab = await visit(t);
  await startDash(tab);
  const winner = await finishRace(tab, /^Gamble$/);
  const save = await tab.download(() => tab.press("Save the game…"));
  await writeFile(path.join(folder, save.name), save.bytes);
  assert.match(chicane(folder, "replay", save.name), new RegExp(winner));

  await tab.press("Lab");
  const torn = save.bytes.subarray(0, 100);
  const [picker] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("Add people's saves…")]);
  await picker.setFiles([
    { name: save.name, mimeType: "text/plain", buffer: save.bytes },
    { name: "torn.chicane", mimeType: "text/plain", buffer: torn },
  ]);
  await tab.sees("1 game with people and bots at the table. 1 more is left out.");
  await waitForPlaytest(tab);
  await tab.picture("people");
  const page = await tab.download(() => tab.press("Save as a web page…"));
  await writeFile(path.join(folder, "dash.rules"), DASH);
  await writeFile(path.join(folder, "torn.chicane"), torn);
  chicane(folder, "simulate", "dash.rules", "--seed", "1", "--html", "desktop.html", "--saves", ".");
  assert.equal(report(page.bytes), report(await readFile(path.join(folder, "desktop.html"))));

  chicane(folder, "play", "gear-race", "--seats", "quick", "--seed", "5", "--save", "desktop.chicane");
  const original = await readFile(path.join(folder, "desktop.chicane"), "utf8");
  await tab.drop({ "desktop.chicane": original });
  await tab.page.waitForFunction(() => document.title.startsWith("Gear Race"));
  const again = await tab.download(() => tab.choose("This race", "Save the game…"));
  assert.equal(again.bytes.toString(), original);
});

test("the editor starts without the workers' module, says when it is missed, and tries again", async (t) => {
  const profile = await visitor(t, { ...DESKTOP, serviceWorkers: "block" });
  await profile.route("**/chicane-worker.wasm.*", (route) => route.abort());
  const tab = await Tab.open(profile, host.address);
  await tab.drop({ "dash.rules": DASH });
  await tab.press("Lab");
  await tab.widget("button", /part of Chicane could not be loaded/).waitFor({ state: "attached" });
  await tab.picture("no-workers");

  await profile.unrouteAll();
  await tab.press("Run the playtest");
  await tab.sees(/^1,000 games, 2 trained bots/);
});
