// Serves a folder on this computer alone, as the plainest of hosts would: no compression and no special headers.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

/** @type {Record<string, string>} */
const TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };

/**
 * @param {string} folder
 * @param {{ port?: number, under?: string }} [options] Without a port, any that is free. `under` is the site's path.
 * @returns {Promise<{ address: string, stop: () => Promise<void> }>}
 */
export async function serve(folder, { port = 0, under = "/" } = {}) {
  const server = createServer(async (request, response) => {
    try {
      // The parser takes out every `..`, and none of the site's names needs decoding.
      const { pathname } = new URL(request.url ?? "", "http://localhost");
      if (!pathname.startsWith(under)) throw new Error("outside the site");
      const file = path.join(folder, pathname.slice(under.length), pathname.endsWith("/") ? "index.html" : "");
      const bytes = await readFile(file);
      response.writeHead(200, { "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream" }).end(bytes);
    } catch {
      response.writeHead(404).end("There is no such file.");
    }
  });
  await new Promise((resolve, reject) => server.on("error", reject).listen(port, "127.0.0.1", () => resolve(null)));
  const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    address: `http://127.0.0.1:${bound.port}${under}`,
    stop: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
