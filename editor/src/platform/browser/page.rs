//! What only a web page has: an address, files that arrive as bytes, and a storage that may fail it.

use std::path::{Path, PathBuf};

use super::{files, script};
use crate::platform::{Arrival, StorageTrouble};

/// The page's address, without its fragment.
pub fn address() -> Option<String> {
    Some(script::address())
}

pub fn has_fragment() -> bool {
    script::has_fragment()
}

/// The fragment without its `#`, once at the start and once after each change by the user.
pub fn take_fragment() -> Option<String> {
    script::take_fragment()
}

/// Replaces the fragment, or removes it if this is empty. [`take_fragment`] does not hear of it.
pub fn set_fragment(fragment: &str) {
    script::set_fragment(fragment);
}

/// The files that were picked or dropped together, once they have all been read.
pub fn take_arrivals() -> Vec<Arrival> {
    let arrivals = script::take_arrivals().into_iter();
    arrivals.map(|file| Arrival { name: file.name(), bytes: file.bytes() }).collect()
}

/// Every file that the browser keeps, sorted.
pub fn kept_files() -> Vec<PathBuf> {
    files::all()
}

/// Makes a file that lasts only as long as the tab, and so takes none of the storage.
pub fn hold_file(path: &Path, bytes: &[u8]) {
    script::hold(&files::key(path), bytes);
}

pub fn remove_file(path: &Path) {
    script::remove(&files::key(path));
}

/// Why something that was written is only in this tab's memory.
pub fn storage_trouble() -> Option<StorageTrouble> {
    script::trouble().map(|why| if why == "full" { StorageTrouble::Full } else { StorageTrouble::Refused })
}
