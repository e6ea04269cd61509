// A newcomer's first visit, and then a friend's.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit, visitor } from "./fixture.js";
import { finishRace, renameTrack, stored } from "./steps.js";
import { PHONE, Tab, until } from "./tab.js";

/** A gear of the starter game, or a way, which is named after the square that it ends on. */
const OPTIONS = /^middle$|:\d+[a-z]\b/i;
const CORNERS = [[430, 480], [760, 480], [780, 330], [620, 260], [420, 300]];

test("a newcomer draws, races, adds a rule, playtests, prints and shares, and a friend races on a phone", async (t) => {
  const tab = await visit(t);
  await tab.picture("start");

  await tab.press("New track");
  for (const [x, y] of [...CORNERS, CORNERS[0]]) await tab.click({ x, y });
  await renameTrack(tab, "Kitchen Ring");
  await tab.picture("draw");

  await tab.press("Play");
  await tab.fillIn("Players", "2", "spinbutton");
  await tab.fillIn("Laps", "1", "spinbutton");
  await tab.fillIn("Seed", "7");
  await tab.picture("set-up");
  await tab.press("Start the race");
  await tab.pick("Speed", "Instant");
  await tab.sees("Pick a gear");
  await tab.picture("race");
  await finishRace(tab, OPTIONS);
  assert.equal(await tab.page.title(), "Sprint Cup at Kitchen Ring – Chicane");
  await tab.picture("result");

  await tab.reload();
  await tab.sees("Mine");
  await tab.picture("mine");
  await tab.press("Kitchen Ring");
  assert.equal(await tab.widget("textbox", "Track name").inputValue(), "Kitchen Ring");

  await tab.choose("Rules", "Add a rule…");
  await tab.picture("add-a-rule");
  await tab.press("Add");
  await tab.sees("Ready to play");
  await tab.picture("rules");

  await tab.press("Lab");
  await tab.sees(/^1,000 games, \d trained bots, seed 1/);
  await tab.widget("button", "Run the playtest").waitFor({ state: "attached" });
  await tab.sees("Sprint Cup with rain at Kitchen Ring");
  await tab.sees(/^rain$/);
  await tab.picture("lab");

  await tab.choose("File", /^Print or export…/);
  await tab.sees(/ sheets?\b/);
  await tab.picture("print");
  const pdf = await tab.download(() => tab.press(/^(Save|Download)…?$/));
  assert.equal(pdf.name, "kitchen-ring.pdf");
  assert.match(pdf.bytes.toString("latin1"), /^%PDF-[^]*\/Type\s*\/Page\b[^]*%%EOF\s*$/);

  await tab.press("Play");
  await tab.fillIn("Players", "2", "spinbutton");
  await tab.fillIn("Laps", "1", "spinbutton");
  await tab.press(/^Share/);
  await tab.picture("share");
  await tab.press(/^Copy/);
  const link = await until("the link", () => tab.page.evaluate(() => navigator.clipboard.readText()));

  const friend = await Tab.open(await visitor(t, PHONE), link);
  await friend.sees("Sprint Cup with rain");
  await friend.picture("phone-set-up");
  await friend.fillIn("Seed", "7");
  await friend.press("Start the race");
  await friend.choose("This race", "Instant");
  await friend.sees("Pick a gear");
  await friend.picture("phone-race");
  await finishRace(friend, OPTIONS);
  assert.equal(await friend.page.title(), "Sprint Cup with rain at Kitchen Ring – Chicane");
  await friend.picture("phone-result");
  assert.deepEqual(Object.keys(await stored(friend)).filter((key) => key.startsWith("files/")), []);
});
