// Fetches the WebAssembly modules. They are shipped packed, since a plain file host may not compress them.

import { packedSizes } from "./build.js";

/**
 * @param {string} name The program's name, such as `chicane-editor`.
 * @param {(share: number) => void} [onProgress] Is told how much has arrived, from 0 to 1.
 * @returns {Promise<WebAssembly.Module>}
 */
export async function compile(name, onProgress) {
  // Some hosts unpack a file that ends in .gz on the way, and others do not.
  const response = await fetch(new URL(`${name}.wasm.gzipped`, import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
  }
  let arrived = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      arrived += chunk.length;
      onProgress?.(arrived / packedSizes[name]);
      controller.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}
