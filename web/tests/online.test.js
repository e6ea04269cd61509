// Friends at an online table, each in a browser of their own, with a real server.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";

import { chicane, host, temporaryFolder, visitor } from "./fixture.js";
import { DASH } from "./samples.js";
import { Server } from "./server.js";
import { waitUntilStored } from "./steps.js";
import { PHONE, Tab, until } from "./tab.js";

/** A race takes hundreds of moves, and each pixel of each is drawn without a graphics card. */
const SMALL_DESKTOP = { viewport: { width: 1000, height: 620 } };
const PLAIN_PHONE = { ...PHONE, deviceScaleFactor: 1 };
const BRUNO_MOVES = /^Bruno \d: Move \d/;
const VERDICT = / wins?$|share the win/;

/** @param {Tab} tab */
async function isAwaited(tab) {
  return (await tab.page.title()).startsWith("Your turn – ");
}

/** @param {Tab} tab */
async function isOver(tab) {
  return (await tab.widgets("button", "Hide the result").count()) > 0;
}

/**
 * Takes the last option by keys. Where several cards are wanted it raises one more, or plays them if there are enough.
 * @param {Tab} tab
 */
async function answer(tab) {
  await tab.page.keyboard.press("ArrowLeft");
  await tab.key("Enter");
}

/**
 * As when another tab is in front, which a headless browser does not do by itself: no more frames are drawn.
 * @param {Tab} tab
 */
function hide(tab) {
  return tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    window.requestAnimationFrame = () => 0;
    document.dispatchEvent(new Event("visibilitychange"));
  });
}

/**
 * Has each answer whenever the title of their tab calls them, until `isEnough`.
 * @param {Tab[]} tabs
 * @param {() => Promise<boolean>} isEnough
 */
async function play(tabs, isEnough) {
  for (let answers = 0; answers < 2_000; answers++) {
    const next = await until("somebody's turn", async () => {
      if (await isEnough()) return "nobody";
      for (const tab of tabs) if (await isAwaited(tab)) return tab;
      return undefined;
    });
    if (next === "nobody") return;
    await answer(next);
  }
  assert.fail("the game does not get on");
}

/**
 * @param {Tab} tab
 * @param {string} name
 */
async function sitDown(tab, name) {
  await tab.fillIn("Your name", name);
  await tab.press("Take a seat");
  await tab.widget("button", "Give up my seat").waitFor({ state: "attached" });
}

/** @param {Tab} tab */
async function copyLink(tab) {
  await tab.press("Copy the link");
  return until("the link", () => tab.page.evaluate(() => navigator.clipboard.readText()));
}

/**
 * The menu has the speeds only once the game has begun.
 * @param {Tab} tab
 */
async function hurry(tab) {
  await tab.widget("button", "People").waitFor({ state: "attached" });
  await tab.choose("This table", "Instant");
}

test("two people and a bot finish a lap of MotoGP, through a reload and a killed server", async (t) => {
  const server = await Server.for(t);
  const red = await Tab.open(await visitor(t, SMALL_DESKTOP), server.address);
  await red.press("Game");
  await red.choose("Table MotoGP", "Play");
  await red.fillIn("Laps", "1", "spinbutton");
  await red.fillIn("Players", "3", "spinbutton");
  await red.key("Enter");
  await red.press("Invite friends");
  await red.fillIn("Your name", "Rosa");
  await red.picture("online-invite");
  await red.press("Open the table");
  const link = await copyLink(red);
  assert.match(link, new RegExp(`^${server.address}#table1\\.[0-9a-f]{32}$`));

  const blue = await Tab.open(await visitor(t, PLAIN_PHONE), link);
  await blue.sees("Rosa invites you to play.");
  await blue.picture("online-phone-welcome");
  await sitDown(blue, "Bruno");
  await red.sees("Bruno");
  await red.picture("online-lobby");
  await red.press("Start the game");
  const both = [red, blue];
  for (const tab of both) await hurry(tab);

  // The grid is laid by both at once, and the second seat need not wait for the first.
  for (const tab of both) await tab.sees("Lay three cards");
  await blue.picture("online-phone-cards");
  await play([blue], () => blue.shows("Waiting for Rosa"));
  assert.deepEqual([await isAwaited(red), await isAwaited(blue)], [true, false]);

  const isBrunoToMove = async (/** @type {number} */ round) =>
    Number((await red.sees(/^Round \d+$/)).slice("Round ".length)) >= round && blue.shows(BRUNO_MOVES);
  await play(both, () => red.shows(/^Round \d+$/));
  await play(both, () => isBrunoToMove(3));
  const asked = await blue.sees(BRUNO_MOVES);
  await blue.picture("online-phone-move");
  await waitUntilStored(blue, "online.json", "Bruno");
  await blue.reload();
  await blue.sees(asked);
  assert.equal(await blue.page.title(), "Your turn – Table MotoGP at Jerez – Chicane");
  await hurry(blue);
  await blue.press("Pin a note to this moment");
  await blue.fillIn("Note", "This corner feels unfair");
  await blue.press("Pin it");
  await red.sees("Bruno notes: This corner feels unfair");
  await red.picture("online-race");

  await play(both, () => isBrunoToMove(5));
  await server.kill();
  for (const tab of both) await tab.sees("Trying again…");
  await answer(blue);
  await blue.sees("Your move will be sent.");
  await blue.picture("online-phone-cut-off");
  await server.start();

  await play(both, async () => (await isOver(red)) && isOver(blue));
  const verdict = await red.sees(VERDICT);
  assert.equal(await blue.sees(VERDICT), verdict);
  await red.picture("online-result");
  await blue.picture("online-phone-result");

  const folder = await temporaryFolder(t);
  const save = await red.download(() => red.press("Save the game…"));
  await writeFile(path.join(folder, save.name), save.bytes);
  assert.ok(chicane(folder, "replay", save.name).includes(verdict));
  const { notes, seats, settings } = JSON.parse(save.bytes.toString().split("\n")[0]);
  assert.deepEqual([notes.length, notes[0].author, notes[0].text], [1, "Bruno", "This corner feels unfair"]);
  assert.deepEqual(seats.map((/** @type {{ driver: string }} */ seat) => seat.driver), ["human", "human", "quick"]);
  assert.equal(settings.laps, 1);
  assert.doesNotMatch(server.log, /[0-9a-f]{32}/);
});

test("a page on a plain host uses a server elsewhere, and a private link carries a seat to a phone", async (t) => {
  const server = await Server.for(t, "--allow-origin", new URL(host.address).origin);
  const desk = await Tab.open(await visitor(t, SMALL_DESKTOP), host.address);
  await desk.drop({ "dash.rules": DASH });
  await desk.sees("Ready to play");
  await desk.choose("Play", "Invite friends");
  await desk.fillIn("Your name", "<b>Rosa</b>");
  await desk.press("Open the table");
  await desk.sees("No Chicane server answers at");
  await desk.fillIn("Address of the server", server.address);
  await desk.press("Open the table");
  const invitation = await copyLink(desk);
  assert.ok(invitation.startsWith(`${host.address}#table1.`), invitation);
  await desk.press("Start the game");
  await desk.sees("What now?");
  await desk.choose("This table", "Continue on another device…");

  const phone = await Tab.open(await visitor(t, PLAIN_PHONE), await desk.sees(/\.private\./));
  await phone.sees(/^<b>Rosa<\/b>.*What now\?/);
  // Whoever passes on the address of their tab passes on no seat.
  assert.equal(phone.page.url(), invitation);
  await phone.press("Chat");
  await phone.fillIn("Say something", "<i>From the train</i>");
  await phone.press("Send");
  await desk.choose("Close", "Chat (1)");
  await desk.sees("<b>Rosa</b>: <i>From the train</i>");
  await phone.picture("online-phone-chat");

  await server.kill();
  await phone.press("To the table");
  await phone.press(/^Drive/);
  await until("the end of the turn", async () => !(await isAwaited(phone)));
  await hide(phone);
  await server.start();
  await until("a hidden tab to send its move, and to call for the next", () => isAwaited(phone));
});
