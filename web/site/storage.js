// The browser's storage, as bytes by key. The editor cannot wait, so all of it is also held in memory, and each
// change is written behind its back. `docs/web.md` describes the format.

import { wake } from "./wake.js";

const DATABASE = "chicane";
const FORMAT = 1;
const ENTRIES = "entries";
const FILES = "files/";

/** @type {Map<string, Uint8Array<ArrayBuffer>>} */
const entries = new Map();
/** Entries that last only as long as the tab. @type {Map<string, Uint8Array<ArrayBuffer>>} */
const held = new Map();
/** The keys whose latest change is not known to be stored, each with the number of that change. @type {Map<string, number>} */
const unstored = new Map();
/** Those of them that the browser has turned down. @type {Set<string>} */
const failed = new Set();
const otherTabs = new BroadcastChannel(DATABASE);
/** @type {IDBDatabase | undefined} */
let database;
let retries = Promise.resolve();
let isFull = false;
let changesHere = 0;
let changesOfOtherTabs = 0;
let hasAskedToPersist = false;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}

async function connect() {
  const request = indexedDB.open(DATABASE, FORMAT);
  request.addEventListener("upgradeneeded", () => request.result.createObjectStore(ENTRIES));
  const opened = await answerTo(request);
  // A later version wants to change the format, or the user is clearing the site's data.
  opened.addEventListener("versionchange", () => {
    opened.close();
    noteLoss();
  });
  opened.addEventListener("close", noteLoss);
  return opened;
}

function noteLoss() {
  database = undefined;
  for (const key of entries.keys()) failed.add(key);
  wake();
}

/** Reads everything. A refusal is no failure: the editor then works from memory, and says so. */
async function load() {
  try {
    const opened = await connect();
    const stored = opened.transaction(ENTRIES).objectStore(ENTRIES);
    const [storedKeys, values] = await Promise.all([answerTo(stored.getAllKeys()), answerTo(stored.getAll())]);
    storedKeys.forEach((key, index) => entries.set(String(key), values[index]));
    // Only now, so that what could not be read is never written over.
    database = opened;
  } catch (failure) {
    console.warn("The storage is refused:", failure);
  }
}

/** Settles once all is read. */
export const loaded = load();

export function keys() {
  return [...entries.keys()];
}

/** @param {string} key */
export function read(key) {
  return held.get(key) ?? entries.get(key);
}

/** @param {string} key */
export function size(key) {
  return read(key)?.length;
}

/**
 * @param {string} key
 * @param {Uint8Array} bytes A view of the editor's memory, which must be copied.
 */
export function write(key, bytes) {
  entries.set(key, bytes.slice());
  storeWithFailed(key);
  if (key.startsWith(FILES) && !hasAskedToPersist) {
    hasAskedToPersist = true;
    // Otherwise a browser that is short of room may clear the site's data without asking.
    void navigator.storage?.persist().catch(() => {});
  }
}

/**
 * Like `write`, but only to memory.
 * @param {string} key
 * @param {Uint8Array} bytes
 */
export function hold(key, bytes) {
  held.set(key, bytes.slice());
}

/** @param {string} key */
export function remove(key) {
  if (entries.delete(key)) storeWithFailed(key);
}

/**
 * Each change is a chance for those that failed, since it may have made room.
 * @param {string} key
 */
function storeWithFailed(key) {
  retries = Promise.all([store(key), retries]).then(async () => {
    // One at a time, since Chromium turns down all that wait together with one that does not fit.
    for (const each of [...failed]) await store(each);
  });
}

/**
 * One transaction for each entry, so that a large picture that does not fit takes no other work down with it.
 * @param {string} key
 */
async function store(key) {
  changesHere += 1;
  const change = changesHere;
  unstored.set(key, change);
  try {
    await commit(key, entries.get(key));
    if (unstored.get(key) === change) unstored.delete(key);
    if (failed.delete(key)) wake();
    otherTabs.postMessage(key);
  } catch (failure) {
    isFull = failure instanceof DOMException && failure.name === "QuotaExceededError";
    if (!failed.has(key)) wake();
    failed.add(key);
  }
}

/**
 * @param {string} key
 * @param {Uint8Array | undefined} bytes
 * @returns {Promise<void>}
 */
function commit(key, bytes) {
  return new Promise((resolve, reject) => {
    if (!database) throw new Error("the storage is refused");
    const transaction = database.transaction(ENTRIES, "readwrite");
    transaction.addEventListener("complete", () => resolve());
    transaction.addEventListener("abort", () => reject(transaction.error));
    if (bytes) transaction.objectStore(ENTRIES).put(bytes, key);
    else transaction.objectStore(ENTRIES).delete(key);
    // Without this, a tab that is closing would take the change with it.
    transaction.commit();
  });
}

otherTabs.addEventListener("message", async ({ data: key }) => {
  await loaded;
  if (!database) return;
  const bytes = await answerTo(database.transaction(ENTRIES).objectStore(ENTRIES).get(key));
  // This tab's own change came later, and will replace that one.
  if (unstored.has(key)) return;
  if (bytes) entries.set(key, bytes);
  else entries.delete(key);
  if (key.startsWith(FILES)) {
    changesOfOtherTabs += 1;
    wake();
  }
});

/** Rises whenever another tab has changed a file. */
export function changesElsewhere() {
  return changesOfOtherTabs;
}

/** Whether the storage is `full` or `refused`, if something has failed to reach it. */
export function trouble() {
  if (failed.size === 0) return undefined;
  return isFull ? "full" : "refused";
}

/**
 * The files that would be lost with the tab, by name.
 * @returns {[string, Uint8Array][]}
 */
export function unstoredFiles() {
  const files = [...entries].filter(([key]) => key.startsWith(FILES) && failed.has(key));
  return files.map(([key, bytes]) => [key.slice(FILES.length), bytes]);
}

addEventListener("beforeunload", (event) => {
  if (unstoredFiles().length > 0) event.preventDefault();
});
