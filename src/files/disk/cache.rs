//! The folder in which results that are slow to work out are kept from one run to the next.
//!
//! Nothing in it is anybody's work, so a failure to read or write is no error: the result is only worked out again.

use std::fs;
use std::path::PathBuf;

use crate::files::disk;

const MOST_FILES: usize = 64;
const MOST_BYTES: usize = 16 << 20;
/// Only files with this ending are ever removed.
const ENDING: &str = "chicane-cache";

/// `CHICANE_CACHE` names another folder, or none if it is empty.
fn folder() -> Option<PathBuf> {
    match std::env::var_os("CHICANE_CACHE") {
        Some(folder) => (!folder.is_empty()).then(|| folder.into()),
        None => Some(dirs::cache_dir()?.join("chicane")),
    }
}

pub fn read(name: &str) -> Option<Vec<u8>> {
    disk::read_bytes(&folder()?.join(format!("{name}.{ENDING}")), MOST_BYTES).ok()
}

/// The oldest files make room for it.
pub fn write(name: &str, bytes: &[u8]) {
    let Some(folder) = folder().filter(|folder| fs::create_dir_all(folder).is_ok()) else { return };
    let mut files: Vec<PathBuf> =
        fs::read_dir(&folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    files.retain(|path| path.extension().is_some_and(|ending| ending == ENDING));
    files.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|it| it.modified()).ok()));
    for old in files.iter().skip(MOST_FILES - 1) {
        fs::remove_file(old).ok();
    }
    disk::write(&folder.join(format!("{name}.{ENDING}")), bytes).ok();
}
