// Does the editor's jobs in workers, each of which runs `worker.js`.
//
// Each job has a worker to itself, as it has a thread on the desktop, so a bot never waits for a playtest. Without
// shared memory, which would need special headers, a busy worker hears nothing: the only way to stop it is to end it.

import { bots, keepBot, loadBots } from "./bots.js";
import { compileWorker } from "./modules.js";

/** @import { Answer, Bytes, Order } from "./worker.js" */
/** @typedef {"progress" | "done" | "crashed" | "unloaded"} Kind */
/** @typedef {(kind: Kind, bytes: Uint8Array) => void} Listener The bytes of a failure are its cause, as text. */

/** A worker that finishes this soon after its job was cancelled is kept, with all that it has compiled and learnt. */
const GRACE_MILLISECONDS = 300;
const MOST_IDLE = 3;
/** A module's memory never shrinks, so a worker that has needed more is ended with its job. */
const MOST_KEPT_BYTES = 256 * 2 ** 20;

/** Of the jobs that have neither ended nor been cancelled. @type {Map<number, Listener>} */
const listeners = new Map();
/** By the number of their job. @type {Map<number, Runner>} */
const busy = new Map();
/** The latest used last. @type {Runner[]} */
const idle = [];
/** @type {Promise<WebAssembly.Module> | undefined} */
let loading;
let latestJob = 0;

/** A worker, with what the page knows of it. */
class Runner {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** The trained bots that it has been sent. @type {Set<string>} */
  #bots = new Set();
  #job = 0;
  latestTask = "";

  constructor() {
    this.#worker.addEventListener("message", ({ data }) => this.#hear(data));
    // `worker.js` catches all that goes wrong once it has been loaded.
    this.#worker.addEventListener("error", () => this.#fail("unloaded", "the script of a worker did not arrive"));
  }

  /**
   * @param {number} job
   * @param {Omit<Order, "bots">} order
   */
  run(job, order) {
    this.#job = job;
    this.latestTask = order.task;
    busy.set(job, this);
    const news = [...bots].map(([name, bytes]) => [name, this.#bots.has(name) ? undefined : bytes]);
    this.#bots = new Set(bots.keys());
    this.#worker.postMessage({ ...order, bots: news }, [order.input.buffer]);
  }

  end() {
    this.#worker.terminate();
    busy.delete(this.#job);
    if (idle.includes(this)) idle.splice(idle.indexOf(this), 1);
  }

  /** @param {Answer} answer */
  #hear(answer) {
    switch (answer.kind) {
      case "progress":
        return listeners.get(this.#job)?.("progress", answer.bytes);
      case "bot":
        return keepBot(answer.name, answer.bytes);
      case "crashed":
        return this.#fail("crashed", answer.cause);
      case "done":
        if (answer.memory > MOST_KEPT_BYTES) this.end();
        else this.#rest();
        return finish(this.#job, "done", answer.bytes);
    }
  }

  #rest() {
    // It may have been ended while its answer was on the way.
    if (!busy.delete(this.#job)) return;
    idle.push(this);
    if (idle.length > MOST_IDLE) idle[0].end();
  }

  /**
   * @param {Kind} kind
   * @param {string} cause
   */
  #fail(kind, cause) {
    this.end();
    finish(this.#job, kind, new TextEncoder().encode(cause));
  }
}

/**
 * @param {number} job
 * @param {Kind} kind
 * @param {Uint8Array} bytes
 */
function finish(job, kind, bytes) {
  const listen = listeners.get(job);
  listeners.delete(job);
  listen?.(kind, bytes);
}

/** The workers' module, compiled once for all of them. After a failure, the next job tries again. */
function load() {
  loading ??= Promise.all([compileWorker(), loadBots()]).then(
    ([module]) => module,
    (/** @type {unknown} */ failure) => {
      loading = undefined;
      throw failure;
    },
  );
  return loading;
}

/**
 * The worker that last did this kind of task is likely to have its game and its moves at hand.
 * @param {string} task
 */
function takeRunner(task) {
  const suited = idle.findLastIndex((runner) => runner.latestTask === task);
  return idle.splice(Math.max(suited, 0), 1).at(0) ?? new Runner();
}

/** Fetches the workers' module before any job waits for it. */
export function prepare() {
  load().catch((/** @type {unknown} */ failure) => console.warn("The workers' module did not arrive:", failure));
}

/**
 * Gives the job's number. `listen` gets its progress and then one other message, but nothing before this returns.
 * @param {string} task
 * @param {Bytes} input
 * @param {Listener} listen
 */
export function start(task, input, listen) {
  latestJob += 1;
  const job = latestJob;
  listeners.set(job, listen);
  load()
    .then((module) => {
      if (listeners.has(job)) takeRunner(task).run(job, { module, task, input });
    })
    .catch((/** @type {unknown} */ failure) => finish(job, "unloaded", new TextEncoder().encode(String(failure))));
  return job;
}

/**
 * Its listener hears no more from now on.
 * @param {number} job
 */
export function cancel(job) {
  if (listeners.delete(job)) setTimeout(() => busy.get(job)?.end(), GRACE_MILLISECONDS);
}
