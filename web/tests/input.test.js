// Screen readers, the clipboard, fingers and dense screens.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./fixture.js";
import { DASH, oval } from "./samples.js";
import { waitForTrack, waitUntilStored } from "./steps.js";
import { PHONE } from "./tab.js";

/** @import { Tab } from "./tab.js" */

/**
 * The name of what a screen reader is told has the focus.
 * @param {Tab} tab
 */
function focused(tab) {
  return tab.page.evaluate(() => {
    const holder = document.activeElement;
    return (document.getElementById(holder?.getAttribute("aria-activedescendant") ?? "") ?? holder)?.ariaLabel;
  });
}

test("a screen reader presses, types, moves the focus and hears news, with no pointer", async (t) => {
  const tab = await visit(t);
  await tab.widget("button", "Draw").dispatchEvent("click");
  await tab.widget("textbox", "Track name").fill("Spoken");
  await tab.settle();
  assert.equal(await focused(tab), "Track name");
  await tab.key("Enter");
  await waitUntilStored(tab, "files/", "Spoken");

  await tab.widget("button", "Rules").focus();
  await tab.settle();
  assert.equal(await focused(tab), "Rules");
  await tab.key("Tab");
  assert.equal(await focused(tab), "Play");
  await tab.key("Enter");
  await tab.sees("SEATS");
  assert.equal(await tab.widget("button", "Play").getAttribute("aria-pressed"), "true");
  await tab.widget("checkbox", "Real dice").dispatchEvent("click");
  await tab.page.getByRole("checkbox", { name: "Real dice", checked: true }).waitFor({ state: "attached" });

  await tab.key("ControlOrMeta+s");
  await tab.page.getByRole("status").getByText("Your work is kept in this browser").waitFor({ state: "attached" });

  await tab.key("F1");
  await tab.widget("dialog", "Keys and mouse").waitFor({ state: "attached" });
  assert.equal(await tab.widgets("button", "Race!").count(), 0);

  // What Chromium itself hands to a screen reader.
  const tools = await tab.page.context().newCDPSession(tab.page);
  const { nodes } = await tools.send("Accessibility.getFullAXTree");
  const told = nodes.filter((node) => !node.ignored).map((node) => `${node.role?.value}: ${node.name?.value}`);
  for (const line of ["dialog: Keys and mouse", "button: Close", "StaticText: Wheel or pinch"]) {
    assert.ok(told.includes(line), `${line} is not in ${told}`);
  }
});

test("a stranger's text stays text", async (t) => {
  const tab = await visit(t);
  const name = `<img src=x onerror="document.title='ran'"><b>&amp;`;
  await tab.drop({ "oval.toml": oval(name), "dash.rules": DASH.replace('"Dash"', '"<script>1</script>"') });
  await waitForTrack(tab, name);
  await tab.press("Start screen");
  await tab.widget("button", name).waitFor({ state: "attached" });
  await tab.press("Play");
  await tab.sees("<script>1</script>");
  assert.equal(await tab.page.locator("#mirror :is(img, b, script)").count(), 0);
});

test("text is pasted into the rules, and copied out of them", async (t) => {
  const tab = await visit(t);
  await tab.press("Rules");
  await tab.press(/rules/i, "textbox");
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), DASH.replaceAll("\n", "\r\n"));
  await tab.key("ControlOrMeta+a");
  await tab.key("ControlOrMeta+v");
  await tab.page.keyboard.type("# Größe");
  await waitUntilStored(tab, "files/", `${DASH}# Größe`);
  await tab.key("ControlOrMeta+a");
  await tab.key("ControlOrMeta+c");
  assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), `${DASH}# Größe`);
});

test("on a phone the picture is sharp, and a field brings the keyboard", async (t) => {
  const tab = await visit(t, PHONE);
  assert.equal(await tab.page.locator("#canvas").getAttribute("width"), "780");
  await tab.drop({ "dash.rules": DASH });
  await tab.choose("Menu", /^Play/);

  await tab.press("Name of seat 1", "textbox");
  // A phone shows its keyboard for as long as an input has the focus, and sends words rather than keys.
  assert.equal(await tab.page.evaluate(() => document.activeElement?.localName), "input");
  await tab.page.setViewportSize({ width: 390, height: 420 });
  await tab.key("ControlOrMeta+a");
  await tab.page.keyboard.insertText("Zoë");
  await tab.key("Enter");
  assert.equal(await tab.page.evaluate(() => document.activeElement?.localName), "canvas");
  await tab.page.setViewportSize({ width: 390, height: 760 });
  await tab.press("Start the race");
  await tab.sees("Zoë");
});

test("two fingers zoom the board, and neither the page nor the track changes", async (t) => {
  const tab = await visit(t, PHONE);
  await tab.choose("Menu", /^Draw/);
  const middle = await tab.middleOf(tab.widget("img", "Board"));
  const picture = () => tab.screenshot({ clip: { x: middle.x - 100, y: middle.y - 100, width: 200, height: 200 } });
  const before = await picture();
  assert.ok(before.equals(await picture()), "the board moves by itself");

  // Both begin on the road, which one finger alone would drag.
  const tools = await tab.page.context().newCDPSession(tab.page);
  for (const apart of [45, 70, 100, 140]) {
    const touchPoints = [-apart, apart].map((down, id) => ({ x: middle.x, y: middle.y + down, id }));
    await tools.send("Input.dispatchTouchEvent", { type: apart === 45 ? "touchStart" : "touchMove", touchPoints });
    await tab.settle();
  }
  await tools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await tab.picture("phone-pinched");
  assert.ok(!before.equals(await picture()), "the board is as it was");
  assert.equal(await tab.page.evaluate(() => visualViewport?.scale), 1);
  await tab.choose("Menu", /^Edit/);
  assert.equal(await tab.widget("button", /^Undo/).getAttribute("aria-disabled"), "true");
});
