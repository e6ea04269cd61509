// Keeps the site for visits without a connection.
//
// All but the page and this script lie in a folder that is named after its contents, so a page can never be given
// files of another version than its own. `web/build` fills in the two constants.

const VERSION = "@VERSION@";
const FILES = "@FILES@".split(" ");
/** How long a bad connection may keep the visitor waiting, when there is a stored page. */
const PATIENCE_MILLISECONDS = 3_000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = worker.registration.scope;
/** The address of the version's folder, which is also the name of its cache and of the lock that its tabs hold. */
const folder = `${site}${VERSION}/`;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !address.startsWith(site)) return;
  if (address === site || address === `${site}index.html`) event.respondWith(page(address));
  else if (isOfAVersion(address)) event.respondWith(file(event.request));
});

/** @param {string} address */
function isOfAVersion(address) {
  return address.startsWith(site) && /^v-[0-9a-f]+\//.test(address.slice(site.length));
}

/** If any file is missing, as while a host is being updated, this fails and the former version stays. */
async function install() {
  const cache = await caches.open(folder);
  await cache.addAll(FILES.map((name) => folder + name));
  const response = await fetch(`${site}index.html`, { cache: "no-cache" });
  const text = await response.text();
  if (!text.includes(VERSION)) throw new Error("the page is of another version");
  await cache.put(site, new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await worker.skipWaiting();
}

async function activate() {
  const inUse = new Set((await navigator.locks.query()).held?.map((lock) => lock.name));
  const names = await caches.keys();
  const spare = names.filter((name) => isOfAVersion(name) && name !== folder && !inUse.has(name));
  await Promise.all(spare.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The host's page if it answers, so that a link from a newer version opens at the first try.
 * @param {string} address
 */
async function page(address) {
  const stored = await caches.match(site, { cacheName: folder });
  if (!stored) return fetch(address, { redirect: "manual" });
  try {
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    const response = await fetch(address, { cache: "no-cache", redirect: "manual", signal });
    return response.ok || response.type === "opaqueredirect" ? response : stored;
  } catch {
    return stored;
  }
}

/** @param {Request} request */
async function file(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}
