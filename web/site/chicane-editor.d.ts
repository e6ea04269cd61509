// wasm-bindgen writes `chicane-editor.js`.

/** Runs the editor's `main`. */
export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
