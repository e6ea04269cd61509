// Things that people do in several of the tests.

import { DASH, oval } from "./samples.js";
import { until } from "./tab.js";

/** @import { Tab } from "./tab.js" */

/**
 * Leaves the tab in Draw, on a track of this name, once that has reached the storage.
 * @param {Tab} tab
 * @param {string} name
 */
export async function openOval(tab, name) {
  await tab.drop({ "oval.toml": oval(name) });
  await waitForTrack(tab, name);
  await waitUntilStored(tab, "files/oval.toml", name);
}

/**
 * @param {Tab} tab
 * @param {string} name
 */
export async function renameTrack(tab, name) {
  await tab.fillIn("Track name", name);
  await tab.key("Enter");
}

/**
 * Waits until Draw shows a track of this name.
 * @param {Tab} tab
 * @param {string} name
 */
export function waitForTrack(tab, name) {
  return until(`the track ${name}`, async () => (await tab.widget("textbox", "Track name").inputValue()) === name);
}

/**
 * Starts a race of Dash against a bot that needs no training.
 * @param {Tab} tab
 */
export async function startDash(tab) {
  await tab.drop({ "dash.rules": DASH });
  await tab.sees("Ready to play");
  await tab.press("Play");
  await tab.pick("Who plays seat 2", "Random bot");
  await tab.press("Start the race");
  await tab.sees("What now?");
}

/**
 * Takes whichever of these options is on offer until the race is over, and gives the headline of the result.
 * @param {Tab} tab
 * @param {RegExp} options
 */
export async function finishRace(tab, options) {
  const offered = tab.widgets("button", options);
  const isOver = async () => (await tab.widgets("button", "Race again").count()) > 0;
  for (;;) {
    await until("a question or the result", async () => (await offered.count()) > 0 || isOver());
    if (await isOver()) return tab.sees(/ wins?$|share the win/);
    await tab.click(await tab.middleOf(offered.first()));
  }
}

/**
 * What the browser's storage really holds, as texts by key.
 * @param {Tab} tab
 * @returns {Promise<Record<string, string>>}
 */
export function stored(tab) {
  return tab.page.evaluate(
    () =>
      new Promise((resolve) => {
        const opening = indexedDB.open("chicane");
        opening.onsuccess = () => {
          const entries = opening.result.transaction("entries").objectStore("entries");
          const [keys, values] = [entries.getAllKeys(), entries.getAll()];
          values.onsuccess = () => {
            const texts = values.result.map((bytes) => new TextDecoder().decode(bytes));
            resolve(Object.fromEntries(keys.result.map((key, index) => [key, texts[index]])));
          };
          opening.result.close();
        };
      }),
  );
}

/**
 * @param {Tab} tab
 * @param {string} key The start of one.
 * @param {string} text
 */
export function waitUntilStored(tab, key, text) {
  const isIt = (/** @type {string[]} */ [name, value]) => name.startsWith(key) && value.includes(text);
  return until(`${text} in ${key}`, async () => Object.entries(await stored(tab)).some(isIt));
}
