//! What a file dialog is asked, and what it answers.

use std::path::{Path, PathBuf};

/// A file to ask the user for.
#[derive(Clone, Debug)]
pub struct FileQuestion {
    pub title: String,
    /// Without their dots. The first is added to a new name that has none of them.
    pub endings: Vec<&'static str>,
    /// The name to offer for a file to be written. Absent to pick a file that exists.
    pub new_file_name: Option<String>,
}

impl FileQuestion {
    /// Whether the file has one of the endings that are asked for.
    pub fn fits(&self, path: &Path) -> bool {
        let ending = path.extension().unwrap_or_default();
        self.endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted))
    }
}

pub enum FileAnswer {
    Waiting,
    Cancelled,
    Chosen(PathBuf),
}
