//! A project as one zip file, which is how it leaves a browser and comes back.

use std::io::{Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};

use chicane::diagnostic::Diagnostic;
use chicane::limits;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::paths::{file_name, kind_of};

pub const ENDING: &str = "zip";
const MOST_ENTRIES: usize = 2_000;

/// A file's path and its bytes.
pub type Entry = (PathBuf, Vec<u8>);

/// Of entries with one name, the last is packed.
pub fn pack(entries: &[Entry]) -> Result<Vec<u8>, Diagnostic> {
    let names: Vec<String> = entries.iter().map(|(path, _)| name_within(path)).collect();
    let write = || -> ZipResult<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (index, (_, bytes)) in entries.iter().enumerate() {
            if !names[index + 1..].contains(&names[index]) {
                archive.start_file(names[index].as_str(), SimpleFileOptions::default())?;
                archive.write_all(bytes)?;
            }
        }
        Ok(archive.finish()?.into_inner())
    };
    write().map_err(|error| Diagnostic::error(format!("cannot pack the files: {error}")))
}

/// A path that leads out of the project's folder keeps only its last part.
fn name_within(path: &Path) -> String {
    let stays_within = path.components().all(|part| matches!(part, Component::Normal(_)));
    if stays_within { path.to_string_lossy().replace('\\', "/") } else { file_name(path) }
}

/// The files of the archive that messages call `name`, in its order and without their folders.
pub fn unpack(name: &str, bytes: &[u8]) -> Result<Vec<Entry>, Diagnostic> {
    let damaged = || {
        Diagnostic::error(format!("cannot unpack `{name}`"))
            .hint("it may be cut short or have a password; unpack it yourself, and open the files in it")
    };
    let too_large = || {
        Diagnostic::error(format!("`{name}` holds too much to be a project"))
            .hint("unpack it yourself, and open the files that you need")
    };
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged())?;
    if archive.len() > MOST_ENTRIES {
        return Err(too_large());
    }
    let mut room = limits::IMPORT_BYTES;
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(|_| damaged())?;
        let last_part = file.name().rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        // Folders have no last part, and macOS adds a hidden twin of each file.
        if last_part.is_empty() || last_part.starts_with('.') {
            continue;
        }
        let mut contents = Vec::new();
        file.take(room as u64 + 1).read_to_end(&mut contents).map_err(|_| damaged())?;
        room = room.checked_sub(contents.len()).ok_or_else(too_large)?;
        entries.push((PathBuf::from(last_part), contents));
    }
    if entries.iter().all(|(path, _)| kind_of(path).is_none()) {
        return Err(Diagnostic::error(format!("`{name}` holds no game and no track"))
            .hint("unpack it yourself, and open the file that you need"));
    }
    Ok(entries)
}
