// What the tests of one file share: a browser and a host, and for each test its own visitors and folders.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";

import { serve } from "./host.js";
import { DESKTOP, SITE, TARGET, Tab, launch, newProfile } from "./tab.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions } from "playwright-core" */

export const browser = await launch();
/** Not at the host's root, since the site must work from any folder. */
export const host = await serve(SITE, { under: "/some/folder/" });
after(() => Promise.all([browser.close(), host.stop()]));

/**
 * A new visitor, who leaves when the test ends. No script of theirs may have thrown by then.
 * @param {TestContext} test
 * @param {BrowserContextOptions} [options]
 */
export async function visitor(test, options = DESKTOP) {
  const profile = await newProfile(browser, options);
  /** @type {Error[]} */
  const errors = [];
  profile.on("weberror", (error) => errors.push(error.error()));
  test.after(async () => {
    await profile.close();
    assert.deepEqual(errors, []);
  });
  return profile;
}

/**
 * The site, as a new visitor finds it.
 * @param {TestContext} test
 * @param {BrowserContextOptions} [options]
 */
export async function visit(test, options) {
  return Tab.open(await visitor(test, options), host.address);
}

/** @param {TestContext} test */
export async function temporaryFolder(test) {
  const folder = await mkdtemp(path.join(tmpdir(), "chicane-"));
  test.after(() => rm(folder, { recursive: true }));
  return folder;
}

/**
 * What the desktop's command prints.
 * @param {string} folder
 * @param {string[]} words
 */
export function chicane(folder, ...words) {
  const env = { ...process.env, CHICANE_CACHE: "" };
  return execFileSync(path.join(TARGET, "debug/chicane"), words, { cwd: folder, env, encoding: "utf8" });
}
