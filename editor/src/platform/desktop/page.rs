//! A window on the desktop is no web page: it has no address, and its files are on the disk. The browser's version
//! says what each of these is for.

use std::path::{Path, PathBuf};

use crate::platform::{Arrival, StorageTrouble};

pub fn address() -> Option<String> {
    None
}

pub fn has_fragment() -> bool {
    false
}

pub fn take_fragment() -> Option<String> {
    None
}

pub fn set_fragment(_fragment: &str) {}

pub fn take_arrivals() -> Vec<Arrival> {
    Vec::new()
}

pub fn kept_files() -> Vec<PathBuf> {
    Vec::new()
}

pub fn hold_file(_path: &Path, _bytes: &[u8]) {}

pub fn remove_file(_path: &Path) {}

pub fn storage_trouble() -> Option<StorageTrouble> {
    None
}
