//! From the bytes of a file to its text: out of a KMZ or a gzip file, and in the encoding that its XML declares.

use std::borrow::Cow;
use std::io::{Cursor, Read};
use std::sync::Arc;

use encoding_rs::Encoding;
use flate2::read::MultiGzDecoder;
use quick_xml::events::Event;
use zip::ZipArchive;

use crate::diagnostic::{Diagnostic, Source};
use crate::files::decode;
use crate::limits;

/// The text of the outline in a file that messages call `name`.
pub fn unpack(name: &str, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    let bytes = match bytes {
        [b'P', b'K', 3, 4, ..] => Cow::Owned(kml_in_archive(name, bytes)?),
        [0x1f, 0x8b, ..] => Cow::Owned(inflated(name, MultiGzDecoder::new(bytes))?),
        _ => Cow::Borrowed(bytes),
    };
    // A program that converts a file to UTF-8 seldom changes its declaration.
    let text = match declared_encoding(&bytes).filter(|_| str::from_utf8(&bytes).is_err()) {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None => decode(&bytes),
    };
    Ok(Source::new(name, text))
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let Event::Decl(declaration) = quick_xml::Reader::from_reader(bytes).read_event().ok()? else {
        return None;
    };
    Encoding::for_label(&declaration.encoding()?.ok()?)
        .filter(|encoding| encoding.output_encoding() != encoding_rs::UTF_8)
}

fn kml_in_archive(name: &str, bytes: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged(name))?;
    let is_kml = |entry: &str| entry.to_lowercase().ends_with(".kml") && !entry.starts_with("__MACOSX");
    let index = (0..archive.len()).find(|&index| archive.name_for_index(index).is_some_and(is_kml));
    let index = index.ok_or_else(|| {
        Diagnostic::error(format!("`{name}` is a packed file, such as a workbook, with no KML in it"))
            .hint("unpack it or save it as CSV, and import that")
    })?;
    inflated(name, archive.by_index(index).map_err(|_| damaged(name))?)
}

fn inflated(name: &str, packed: impl Read) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    packed.take(limits::IMPORT_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|_| damaged(name))?;
    if bytes.len() > limits::IMPORT_BYTES {
        let message = format!("`{name}` unpacks to more than {} MB", limits::IMPORT_BYTES >> 20);
        return Err(Diagnostic::error(message).hint("save the circuit in a file of its own"));
    }
    Ok(bytes)
}

fn damaged(name: &str) -> Diagnostic {
    Diagnostic::error(format!("`{name}` is a packed file that cannot be unpacked"))
        .hint("download it or save it again, with no password")
}
