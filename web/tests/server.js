// Runs `chicane-server` on this computer alone, with the site.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";

import { SITE, TARGET, until } from "./tab.js";

/** @import { ChildProcess } from "node:child_process" */
/** @import { TestContext } from "node:test" */

export class Server {
  /** Such as `http://127.0.0.1:40001/`. It stays the same from one start to the next. */
  address = "";
  /** All that it has printed. */
  log = "";
  /** @type {ChildProcess | undefined} */
  #process;
  #flags;

  /** @param {string[]} flags */
  constructor(flags) {
    this.#flags = flags;
  }

  /**
   * A running server with no tables, which is gone when the test ends.
   * @param {TestContext} test
   * @param {string[]} flags
   */
  static async for(test, ...flags) {
    const data = await mkdtemp(path.join(tmpdir(), "chicane-"));
    const server = new Server(["--data", data, "--site", SITE, ...flags]);
    test.after(async () => {
      await server.kill();
      await rm(data, { recursive: true });
    });
    await server.start();
    return server;
  }

  async start() {
    const listen = this.address ? new URL(this.address).host : "127.0.0.1:0";
    const process = spawn(path.join(TARGET, "debug/chicane-server"), ["--listen", listen, ...this.#flags]);
    const from = this.log.length;
    process.stderr.on("data", (text) => (this.log += text));
    await once(process, "spawn");
    this.#process = process;
    this.address = await until("the server", async () => {
      if (process.exitCode !== null) throw new Error(`the server did not start:\n${this.log}`);
      const address = this.log.slice(from).match(/listening on (http:\/\/[\d.:]+)\s/)?.[1];
      return address && `${address}/`;
    });
  }

  /** As `kill -9` does, so that it can put nothing in order. */
  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
    this.#process = undefined;
  }
}
