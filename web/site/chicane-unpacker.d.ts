// wasm-bindgen writes `chicane-unpacker.js`, for `web/unpacker/`.

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

/** Throws if it is damaged. */
export function unpack(packed: Uint8Array): Uint8Array<ArrayBuffer>;
