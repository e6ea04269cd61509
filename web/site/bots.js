// The bots that workers have trained, so that no other worker and no later visit learns the same game again.
//
// They lie in a cache and not in the storage: any may be lost, and none is read before the first picture.

const CACHE = "chicane/bots";
const MOST_BOTS = 8;
/** Another version's bots may have learnt in another way. */
const FOLDER = new URL("./", import.meta.url).href;

/** By name, the latest last. @type {Map<string, Uint8Array<ArrayBuffer>>} */
export const bots = new Map();
/** @type {Promise<void> | undefined} */
let loading;

/**
 * Without a cache, as on a plain `http:` host or a full disk, bots last as long as the tab.
 * @param {(cache: Cache) => Promise<void>} use
 */
async function withCache(use) {
  try {
    await use(await caches.open(CACHE));
  } catch (failure) {
    console.warn("Trained bots cannot be kept:", failure);
  }
}

/** Reads those of earlier visits, once. */
export function loadBots() {
  loading ??= withCache(async (cache) => {
    for (const { url } of await cache.keys()) {
      const bot = url.startsWith(FOLDER) && (await cache.match(url));
      if (bot) bots.set(url.slice(FOLDER.length), new Uint8Array(await bot.arrayBuffer()));
    }
  });
  return loading;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function keepBot(name, bytes) {
  bots.set(name, bytes);
  for (const old of [...bots.keys()].slice(0, -MOST_BOTS)) bots.delete(old);
  void withCache(async (cache) => {
    await cache.put(FOLDER + name, new Response(bytes));
    for (const old of (await cache.keys()).slice(0, -MOST_BOTS)) await cache.delete(old);
  });
}
