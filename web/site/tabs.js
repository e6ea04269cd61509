// Tells the tabs apart, so that each has an autosave of its own and none takes over that of an open one.

const PREFIX = "chicane/";
const LOCKS = `${PREFIX}tab/`;

/** Later tabs sort after earlier ones. */
const name = `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;
/** @type {string | undefined} */
let former;
/** @type {Set<string>} */
let openAtStart = new Set();

/**
 * Holds a lock until the tab closes or crashes, which is how others can tell that it is open. Without locks, as on a
 * plain `http:` host, a new tab takes up the race of an open one too, which does no harm.
 * @param {string} lock
 * @returns {Promise<void>}
 */
export function holdLock(lock) {
  return new Promise((resolve) => {
    const holdForGood = () => new Promise(() => resolve());
    if (navigator.locks) navigator.locks.request(lock, { mode: "shared" }, holdForGood).catch(() => resolve());
    else resolve();
  });
}

export async function enter() {
  await holdLock(LOCKS + name);
  const locks = await navigator.locks?.query().catch(() => undefined);
  openAtStart = new Set(locks?.held?.map((lock) => lock.name ?? ""));
  const [navigation] = performance.getEntriesByType("navigation");
  const isReload = navigation instanceof PerformanceNavigationTiming && navigation.type === "reload";
  // A duplicated tab inherits the name of one that is still open. A reloaded one may not have let go of it yet.
  const inherited = recall("name");
  former = inherited && (isReload || !wasOpen(inherited)) ? inherited : undefined;
}

/** The name that this tab goes by from now on. */
export function ownName() {
  remember("name", name);
  return name;
}

/** The name that it had before it was reloaded. */
export function formerName() {
  return former;
}

/** @param {string} tab */
export function wasOpen(tab) {
  return openAtStart.has(LOCKS + tab);
}

/**
 * Keeps a text through a reload, for this tab alone.
 * @param {string} key
 * @param {string} text
 */
export function remember(key, text) {
  try {
    sessionStorage.setItem(PREFIX + key, text);
  } catch {
    // No work is at stake: a reloaded tab then starts as a new one does.
  }
}

/** @param {string} key */
export function recall(key) {
  try {
    return sessionStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}
