// Links that the command has made, opened by a visitor who has work of their own.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";

import { chicane, host, temporaryFolder, visit } from "./fixture.js";
import { DASH, oval } from "./samples.js";
import { openOval, stored, waitUntilStored } from "./steps.js";
import { Tab } from "./tab.js";

test("a link opens beside the visitor's work, and a copy of it replaces none", async (t) => {
  const folder = await temporaryFolder(t);
  await writeFile(path.join(folder, "dash.rules"), DASH);
  await writeFile(path.join(folder, "oval.toml"), oval("Oval"));
  const link = chicane(folder, "link", "dash.rules", "oval.toml", "--site", host.address).trim();

  const own = await visit(t);
  await openOval(own, "Mine");
  await own.page.close();
  const tab = await Tab.open(own.page.context(), link.slice(0, -20));
  await tab.sees(/cut short/);
  await tab.press("Dismiss");

  await tab.page.goto(link);
  await tab.sees("Dash at Oval came by link");
  await tab.reload();
  await tab.press("Make my own copy");
  await waitUntilStored(tab, "files/", 'name = "Oval"');
  await waitUntilStored(tab, "files/dash.rules", "What now?");
  assert.equal((await stored(tab))["files/oval.toml"], oval("Mine"));
  assert.equal(tab.page.url(), host.address);
});
