// Files come in and go out.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./fixture.js";
import { DASH, OUTLINE, oval } from "./samples.js";
import { openOval, stored, waitForTrack, waitUntilStored } from "./steps.js";

const VARIANT = `language 2\ngame "Long Dash" extends "dash"\n`;

test("files that are picked together find each other, and leave and come back as a project", async (t) => {
  const tab = await visit(t);
  const [picker] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("Open…")]);
  const texts = { "dash.rules": DASH, "long.rules": VARIANT, "oval.toml": oval("Picked") };
  await picker.setFiles(
    Object.entries(texts).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })),
  );
  await waitForTrack(tab, "Picked");
  const project = await tab.download(() => tab.choose("File", "Download the project"));
  assert.equal(project.name, "long-dash.zip");
  const track = await tab.download(() => tab.choose("File", /^Download the track/));
  assert.deepEqual([track.name, track.bytes.toString()], ["picked.toml", texts["oval.toml"]]);

  const friend = await visit(t);
  await friend.drop({ [project.name]: project.bytes });
  await waitForTrack(friend, "Picked");
  await friend.choose("Race!");
  await friend.sees(/What now\?/);
  assert.equal(await friend.page.title(), "Long Dash at Picked – Chicane");
  const kept = await stored(friend);
  for (const [name, text] of Object.entries(texts)) assert.equal(kept[`files/${name}`], text);
});

test("a file with the name of a kept one replaces nothing, and a bad one gets a message", async (t) => {
  const tab = await visit(t);
  await openOval(tab, "Mine");
  await openOval(tab, "A friend's");
  await waitUntilStored(tab, "files/oval-earlier.toml", "Mine");
  await tab.choose("File", /^Open…/);
  await tab.picture("open");
  await tab.press("oval-earlier.toml");
  await waitForTrack(tab, "Mine");

  await tab.drop({ "cut.zip": "PK\x03\x04" });
  await tab.sees(/annot unpack .?cut\.zip/);
  await tab.drop({ "notes.docx": "words" });
  await tab.sees(/annot open .?notes\.docx/);
  assert.equal((await stored(tab))["files/notes.docx"], undefined);
});

test("an outline is imported", async (t) => {
  const tab = await visit(t);
  await tab.drop({ "park.geojson": OUTLINE });
  await tab.sees(" squares, 2 lanes");
  await tab.picture("import");
  await tab.press("Import");
  await waitForTrack(tab, "Square Park");
  await waitUntilStored(tab, "files/", "Square Park");
});
