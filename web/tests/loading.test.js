// How the site arrives: its size, its progress, its failures, and visits offline and to a new version.

import assert from "node:assert/strict";
import { cp, readFile, readdir, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";

import { host, temporaryFolder, visitor } from "./fixture.js";
import { serve } from "./host.js";
import { OUTLINE } from "./samples.js";
import { openOval, waitForTrack } from "./steps.js";
import { SITE, Tab, launch, newProfile, until } from "./tab.js";

const MOST_BYTES = 4_000_000;

/**
 * @param {Tab} tab
 * @param {string} version
 */
function waitUntilKept(tab, version) {
  const isKept = async (/** @type {string} */ name) => {
    const registration = await navigator.serviceWorker.ready;
    const isSettled = !registration.installing && !registration.waiting && registration.active?.state === "activated";
    return isSettled && !!(await caches.match(registration.scope, { cacheName: `${registration.scope}${name}/` }));
  };
  return until("the site to be kept", () => tab.page.evaluate(isKept, version));
}

/** @param {string} site */
async function versionIn(site) {
  return (await readdir(site)).filter((name) => name.startsWith("v-"))[0];
}

test("under 4 MB arrive before the first picture", { skip: Boolean(process.env.CHICANE_QUICK) }, async (t) => {
  const tab = await Tab.open(await visitor(t), host.address);
  const { bytes, milliseconds } = await tab.page.evaluate(() => {
    const [picture] = performance.getEntriesByName("first picture");
    const fetched = /** @type {PerformanceResourceTiming[]} */ (
      ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
    );
    const early = fetched.filter((entry) => entry.startTime < picture.startTime);
    return { bytes: early.reduce((sum, entry) => sum + entry.encodedBodySize, 0), milliseconds: picture.startTime };
  });
  t.diagnostic(`${bytes} bytes, and the first picture after ${Math.round(milliseconds)} ms`);
  assert.ok(bytes > MOST_BYTES / 10 && bytes < MOST_BYTES, `${bytes} bytes`);
});

test("a bar shows while the editor loads, and a failure can be tried again", async (t) => {
  const profile = await visitor(t);
  const tab = new Tab(await profile.newPage());
  /** @type {Promise<import("playwright-core").Route>} */
  const request = new Promise((resolve) => tab.page.route("**/chicane-editor.wasm.packed", resolve, { times: 1 }));
  await tab.page.goto(host.address);
  await tab.page.getByRole("progressbar", { name: "Loading Chicane" }).waitFor();
  await tab.picture("loading");
  await (await request).abort();
  await tab.page.getByRole("heading", { name: "Chicane could not be loaded" }).waitFor();
  await Promise.all([tab.page.waitForEvent("load"), tab.page.getByRole("button", { name: "Load it again" }).click()]);
  await tab.sees("The workshop for race games");
  assert.equal(await tab.page.locator("#progress").evaluate((bar) => bar.getAttribute("value")), "1");
});

test("without WebGL there is a plain message, and no editor is fetched", async (t) => {
  const browser = await launch(["--disable-3d-apis"]);
  t.after(() => browser.close());
  const tab = new Tab(await (await newProfile(browser)).newPage());
  /** @type {string[]} */
  const fetched = [];
  tab.page.on("request", (request) => fetched.push(request.url()));
  await tab.page.goto(host.address);
  await tab.page.getByText("It needs WebGL").waitFor();
  await tab.picture("no-webgl");
  assert.deepEqual(fetched.filter((address) => address.includes(".wasm")), []);
});

test("after one visit it works offline, also after a new version, which keeps the work", async (t) => {
  const site = await temporaryFolder(t);
  await cp(SITE, site, { recursive: true });
  const own = await serve(site, { under: "/games/" });
  t.after(own.stop);
  const old = await Tab.open(await visitor(t), own.address);
  await openOval(old, "Older than the site");
  const oldVersion = await versionIn(site);
  await waitUntilKept(old, oldVersion);

  const version = "v-00000002";
  await rename(path.join(site, oldVersion), path.join(site, version));
  for (const file of ["index.html", "service-worker.js"].map((name) => path.join(site, name))) {
    await writeFile(file, (await readFile(file, "utf8")).replaceAll(oldVersion, version));
  }
  const tab = await Tab.open(old.page.context(), own.address);
  await waitForTrack(tab, "Older than the site");
  await waitUntilKept(tab, version);
  await own.stop();

  await tab.reload();
  await waitForTrack(tab, "Older than the site");
  // An import needs the worker's module, which neither tab has asked for yet.
  for (const [each, itsVersion] of /** @type {const} */ ([[tab, version], [old, oldVersion]])) {
    await each.drop({ "park.geojson": OUTLINE });
    await each.sees(" squares, 2 lanes");
    const fetched = await each.page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.name));
    assert.deepEqual(fetched.filter((address) => !address.includes(itsVersion)), []);
  }
});
