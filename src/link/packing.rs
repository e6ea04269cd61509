//! Compresses a saved game against a dictionary, so that what it shares with the built-ins costs next to nothing.
//!
//! The dictionary and the settings here are version 1 of the format: every link that has been sent needs them just as
//! they are. A later version would bring its own, and keep these.

use std::io::{Read, Write};
use std::sync::LazyLock;

use flate2::read::GzDecoder;
use lzma_rust2::{LzmaOptions, LzmaReader, LzmaWriter};

use super::address::damaged;
use super::too_much;
use crate::diagnostic::Diagnostic;
use crate::limits;

/// The built-in games and tracks as they were when version 1 was made, written as the lines of a save.
static DICTIONARY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut bytes = Vec::new();
    GzDecoder::new(&include_bytes!("dictionary-1.gz")[..]).read_to_end(&mut bytes).expect("a test unzips it");
    bytes
});

const WINDOW_BYTES: u32 = 1 << 19;
/// LZMA's `lc`. Short texts pack best with few contexts to learn, so its `lp` and `pb` are 0.
const CONTEXT_BITS: u32 = 1;

pub(super) fn pack(save: &[u8]) -> Vec<u8> {
    let options = LzmaOptions {
        dict_size: WINDOW_BYTES,
        lc: CONTEXT_BITS,
        lp: 0,
        pb: 0,
        nice_len: LzmaOptions::NICE_LEN_MAX,
        preset_dict: Some(DICTIONARY.clone()),
        ..LzmaOptions::default()
    };
    let write = || {
        let mut writer = LzmaWriter::new_no_header(Vec::new(), &options, true)?;
        writer.write_all(save)?;
        writer.finish()
    };
    write().expect("writing to memory cannot fail")
}

pub(super) fn unpack(packed: &[u8]) -> Result<String, Diagnostic> {
    const UNTIL_THE_END_MARKER: u64 = u64::MAX;
    let mut save = Vec::new();
    LzmaReader::new(packed, UNTIL_THE_END_MARKER, CONTEXT_BITS, 0, 0, WINDOW_BYTES, Some(&DICTIONARY))
        .and_then(|reader| reader.take(limits::LINK_BYTES as u64 + 1).read_to_end(&mut save))
        .map_err(|_| damaged())?;
    if save.len() > limits::LINK_BYTES {
        return Err(too_much(&format!("{} MB", limits::LINK_BYTES >> 20)));
    }
    String::from_utf8(save).map_err(|_| damaged())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dictionary_of_version_1_never_changes() {
        assert_eq!((DICTIONARY.len(), crc32fast::hash(&DICTIONARY)), (218_041, 0xc8e3_e0ac));
    }

    #[test]
    fn a_stream_that_unpacks_to_too_much_is_refused() {
        let flood = pack(&vec![b' '; limits::LINK_BYTES + 1]);
        assert!(flood.len() < 2_000);
        let refusal = unpack(&flood).unwrap_err().message;
        assert_eq!(refusal, "this link unpacks to more than 4 MB, which is too much for a link");
    }
}
