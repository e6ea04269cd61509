//! What a file dialog is asked, and what it answers.

use std::path::PathBuf;

/// A file to ask the user for.
#[derive(Clone, Debug)]
pub struct FileQuestion {
    pub title: String,
    /// Without their dots. The first is added to a new name that has none of them.
    pub endings: Vec<&'static str>,
    /// The name to offer for a file to be written. Absent to pick a file that exists.
    pub new_file_name: Option<String>,
}

pub enum FileAnswer {
    Waiting,
    Cancelled,
    Chosen(PathBuf),
}
