// Files that come in, by the picker, a drop or a paste, and those that go out as downloads.

import { wake } from "./wake.js";

/** As `IMPORT_BYTES` in `src/limits.rs`. A larger file is not even read. */
const MOST_BYTES = 64 << 20;
/** A browser may begin to read a download long after it was asked to. */
const DOWNLOAD_MILLISECONDS = 60_000;

/** @typedef {{ name: string, bytes: Uint8Array | undefined }} Arrival */

/** @type {Arrival[]} */
const arrivals = [];
let wasCancelled = false;

// It lists no endings, since a phone then greys out all files whose kind it does not know, such as rules.
const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
picker.addEventListener("change", () => {
  void receive([...(picker.files ?? [])]);
  picker.value = "";
});
picker.addEventListener("cancel", () => {
  wasCancelled = true;
  wake();
});

// eframe hears of the drop too, and shows the invitation while files are held over the page.
addEventListener("drop", (event) => void receive([...(event.dataTransfer?.files ?? [])]), { capture: true });

addEventListener(
  "paste",
  ({ clipboardData }) => {
    // A spreadsheet puts a picture of its cells beside their text.
    if (clipboardData && !clipboardData.types.includes("text/plain")) void receive([...clipboardData.files]);
  },
  { capture: true },
);

/** @param {File[]} files */
async function receive(files) {
  arrivals.push(...(await Promise.all(files.map(read))));
  wake();
}

/**
 * @param {File} file
 * @returns {Promise<Arrival>}
 */
async function read(file) {
  const contents = file.size > MOST_BYTES ? undefined : await file.arrayBuffer().catch(() => undefined);
  return { name: file.name, bytes: contents && new Uint8Array(contents) };
}

export function openPicker() {
  wasCancelled = false;
  picker.click();
}

export function wasPickerCancelled() {
  return wasCancelled;
}

export function takeArrivals() {
  return arrivals.splice(0);
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  // With no type, some browsers add `.txt` to the name.
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
