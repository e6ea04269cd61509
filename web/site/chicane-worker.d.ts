// wasm-bindgen writes `chicane-worker.js`.

/** Runs the worker's `main`. */
export default function start(options: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;

/** Does a task, and gives its output. It throws if the task cannot be read, or crashes. */
export function serve(task: string, input: Uint8Array): Uint8Array<ArrayBuffer>;
