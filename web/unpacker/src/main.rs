//! Unpacks the site's other modules, for `web/site/modules.js`. LZMA makes them a third smaller than gzip does, which
//! is all that every browser unpacks by itself.

fn main() {}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, String> {
    use std::io::Read;

    let mut bytes = Vec::new();
    lzma_rust2::LzmaReader::new_mem_limit(packed, u32::MAX, None)
        .and_then(|mut reader| reader.read_to_end(&mut bytes))
        .map_err(|failure| format!("a module is damaged: {failure}"))?;
    Ok(bytes)
}
