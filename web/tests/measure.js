// Prints the figures of `docs/web.md`, for the site as it was last built and a release build of the command.
//
//     node web/tests/measure.js [COMMAND]

import { execFileSync } from "node:child_process";
import { readdir, stat } from "node:fs/promises";
import path from "node:path";

import { serve } from "./host.js";
import { SITE, TARGET, Tab, launch, newProfile } from "./tab.js";

/** @typedef {{ game: string, title: string, bots: string, games: number }} Playtest */

const COMMAND = process.argv[2] ?? path.join(TARGET, "release/chicane");
const TRIES = 3;
/** @type {Playtest[]} */
const PLAYTESTS = [
  { game: "sprint-cup", title: "Sprint Cup", bots: "Quick", games: 3_000 },
  { game: "gear-race", title: "Gear Race", bots: "Random", games: 10_000 },
];

const host = await serve(SITE);
const browser = await launch();

/**
 * @param {string} what
 * @param {(tab: Tab) => Promise<number> | number} measure Gets an empty tab of a new visitor, and gives seconds.
 */
async function report(what, measure) {
  const times = [];
  while (times.length < TRIES) {
    const profile = await newProfile(browser);
    times.push(await measure(new Tab(await profile.newPage())));
    await profile.close();
  }
  times.sort((one, other) => one - other);
  console.log(`${what}: ${times.map((seconds) => seconds.toFixed(2)).join(", ")} s`);
}

/** @param {Tab} tab */
async function firstPicture(tab) {
  await tab.page.goto(host.address);
  await tab.waitForEditor();
  return tab.page.evaluate(() => performance.getEntriesByName("first picture")[0].startTime / 1000);
}

/** @param {Tab} tab */
async function firstPictureOnASlowLine(tab) {
  const tools = await tab.page.context().newCDPSession(tab.page);
  await tools.send("Network.enable");
  const line = { offline: false, latency: 40, downloadThroughput: 10e6 / 8, uploadThroughput: 1e6 / 8 };
  await tools.send("Network.emulateNetworkConditions", line);
  return firstPicture(tab);
}

/** Of all pages and their workers, but not of the emulated graphics card. */
async function processorSeconds() {
  const tools = await browser.newBrowserCDPSession();
  const { processInfo } = await tools.send("SystemInfo.getProcessInfo");
  return processInfo.filter(({ type }) => type === "renderer").reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/**
 * @param {Tab} tab
 * @param {Playtest} playtest
 */
async function playtestInTheLab(tab, { title, bots, games }) {
  const count = games.toLocaleString("en");
  await firstPicture(tab);
  await tab.choose(title, "Lab", "Cancel");
  await tab.pick("Games", count);
  await tab.pick("Bots", bots);
  const button = await tab.middleOf(tab.widget("button", "Run the playtest"));
  const before = await processorSeconds();
  await tab.click(button);
  await tab.sees(new RegExp(`^${count} games, `));
  return (await processorSeconds()) - before;
}

/** @param {Playtest} playtest */
function playtestByCommand({ game, bots, games }) {
  const words = ["simulate", game, `--games=${games}`, `--seats=${bots.toLowerCase()}`, "--seed=1", "--threads=1"];
  const timed = 'TIMEFORMAT=%U; { time "$@" >/dev/null 2>&1; } 2>&1';
  return Number(execFileSync("bash", ["-c", timed, "bash", COMMAND, ...words], { encoding: "utf8" }));
}

for (const name of await readdir(SITE, { recursive: true })) {
  if (name.includes(".wasm")) console.log(`${path.basename(name)}: ${(await stat(path.join(SITE, name))).size} bytes`);
}
await report("first picture, from this computer", firstPicture);
await report("first picture, at 10 Mbit/s and 40 ms", firstPictureOnASlowLine);
for (const playtest of PLAYTESTS) {
  const what = `${playtest.games} games of ${playtest.title}, ${playtest.bots} bots`;
  await report(`${what}, processor time in the browser`, (tab) => playtestInTheLab(tab, playtest));
  await report(`${what}, processor time of the command`, () => playtestByCommand(playtest));
}
await Promise.all([browser.close(), host.stop()]);
