// Fetches the WebAssembly modules. They are shipped packed, since a plain file host may not compress them, and under
// endings that no host knows, since some would unpack a `.gz` on the way.

import { editorBytes } from "./build.js";
import startUnpacker, { unpack } from "./chicane-unpacker.js";

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
  }
  return response.body;
}

/** @param {string} name */
async function compileGzipped(name) {
  const unpacked = (await download(`${name}.wasm.gzipped`)).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

/**
 * The visitor waits for this one, so it is packed the tightest.
 * @param {(share: number) => void} onProgress Is told how much has arrived, from 0 to 1.
 */
export async function compileEditor(onProgress) {
  let arrived = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      arrived += chunk.length;
      onProgress(arrived / editorBytes);
      controller.enqueue(chunk);
    },
  });
  const [packed] = await Promise.all([
    download("chicane-editor.wasm.packed").then((body) => new Response(body.pipeThrough(counter)).arrayBuffer()),
    compileGzipped("chicane-unpacker").then((module) => startUnpacker({ module_or_path: module })),
  ]);
  return WebAssembly.compile(unpack(new Uint8Array(packed)));
}

/** The browser unpacks this one by itself, so that the running editor does not stall. */
export function compileWorker() {
  return compileGzipped("chicane-worker");
}
