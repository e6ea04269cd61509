// Each screen at a phone's size, by touch.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./fixture.js";
import { OUTLINE } from "./samples.js";
import { renameTrack, waitUntilStored } from "./steps.js";
import { PHONE } from "./tab.js";

/** @import { Tab } from "./tab.js" */

/**
 * No button may reach past either side of the screen.
 * @param {Tab} tab
 * @param {string} name
 */
async function lookAt(tab, name) {
  await tab.picture(`phone-${name}`);
  const cutOff = await tab.widgets("button", /./).evaluateAll((buttons) => {
    const fits = (/** @type {DOMRect} */ box) => box.left >= 0 && box.right <= innerWidth + 1;
    return buttons.filter((button) => !fits(button.getBoundingClientRect())).map((button) => button.ariaLabel);
  });
  assert.deepEqual(cutOff, [], `in ${name}`);
}

test("a phone draws, adds a rule, playtests, prints and imports", async (t) => {
  const tab = await visit(t, PHONE);
  await lookAt(tab, "start");

  await tab.choose("Menu", /^Draw/, "Tools");
  await lookAt(tab, "tools");
  await tab.press("Details");
  await renameTrack(tab, "Pocket Ring");
  await lookAt(tab, "details");
  await waitUntilStored(tab, "files/", "Pocket Ring");

  await tab.choose("Menu", /^Rules/, "Add a rule…");
  await lookAt(tab, "add-a-rule");
  await tab.choose("Add", "Outline");
  await tab.sees("Ready to play");
  await lookAt(tab, "rules");

  await tab.choose("Menu", /^Lab/, "Plan");
  await tab.sees(/^[\d,]+ games?, \d trained bots/);
  await lookAt(tab, "lab");
  await tab.press("Board");
  await lookAt(tab, "heat-map");

  await tab.choose("Menu", /^File/, /^Print or export…/);
  await tab.sees(/ sheets?\b/);
  await lookAt(tab, "print");
  await tab.press("Cancel");

  await tab.drop({ "park.geojson": OUTLINE });
  await tab.sees(" squares, 2 lanes");
  await lookAt(tab, "import");
});
