//! The text of one file, with the name that messages call it by.

use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The text of a rules file, a track or a save.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    path: Option<PathBuf>,
    text: String,
}

impl Source {
    /// Text that is not on disk. `name` is what messages call it.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), path: None, text: text.into() })
    }

    /// Text that belongs at `path`; the files that it names are looked for beside it.
    pub fn at_path(path: &Path, text: impl Into<String>) -> Arc<Self> {
        let name = super::words::printable(&path.to_string_lossy()).into_owned();
        Arc::new(Self { name, path: Some(path.to_owned()), text: text.into() })
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the file lives, unless it is built in or only in memory.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }
}
