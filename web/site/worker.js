// What runs in each of the workers of `jobs.js`. It gives `editor/src/bin/chicane-worker.rs` the global `chicaneWorker`.

import start, { serve } from "./chicane-worker.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/**
 * @typedef {object} Order
 * @property {WebAssembly.Module} module
 * @property {string} task
 * @property {Bytes} input
 * @property {[string, Bytes | undefined][]} bots All the trained bots that are kept, with the bytes of those that are new here.
 */

/**
 * @typedef {{ kind: "progress", bytes: Bytes }
 *   | { kind: "bot", name: string, bytes: Bytes }
 *   | { kind: "done", bytes: Bytes, memory: number }
 *   | { kind: "crashed", cause: string }} Answer
 */

/** @type {Map<string, Bytes | undefined>} */
let bots = new Map();
/** What Rust said of a panic. The exception that follows says nothing. @type {string | undefined} */
let panic;

/** @param {Answer} message */
function answer(message) {
  postMessage(message, { transfer: "bytes" in message ? [message.bytes.buffer] : [] });
}

Object.assign(globalThis, {
  chicaneWorker: {
    tell: (/** @type {Bytes} */ bytes) => answer({ kind: "progress", bytes }),
    notePanic: (/** @type {string} */ message) => (panic = message),
    readBot: (/** @type {string} */ name) => bots.get(name),
    writeBot: (/** @type {string} */ name, /** @type {Bytes} */ bytes) => answer({ kind: "bot", name, bytes }),
  },
});

addEventListener("message", async (/** @type {MessageEvent<Order>} */ { data: order }) => {
  bots = new Map(order.bots.map(([name, bytes]) => [name, bytes ?? bots.get(name)]));
  try {
    // Only the first call starts anything.
    const { memory } = await start({ module_or_path: order.module });
    const bytes = serve(order.task, order.input);
    answer({ kind: "done", bytes, memory: memory.buffer.byteLength });
  } catch (failure) {
    answer({ kind: "crashed", cause: panic ?? String(failure) });
  }
});
