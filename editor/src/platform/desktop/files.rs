//! The user's files.

use std::path::{self, Path, PathBuf};

use chicane::diagnostic::Diagnostic;
use chicane::files::Output;

pub use chicane::files::Disk as Files;
pub use chicane::files::disk::{files_around, is_same_file, named_by, read as read_text, read_bytes, write};

/// Writes a new file that was made from `inputs`, and refuses to be one of them. The file dialog has asked about
/// replacing any other.
pub fn write_output(path: &Path, bytes: &[u8], inputs: &[PathBuf]) -> Result<(), Diagnostic> {
    Output::new(path, inputs)?.without_backup().write(bytes).map(drop)
}

/// The ordinary files of the folder that `file` is in, in order.
pub fn beside(file: &Path) -> Vec<PathBuf> {
    let entries = whole_path(file).with_file_name("").read_dir().into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    files.sort();
    files
}

/// Whether an ordinary file is there, and not a folder, a pipe or a device.
pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Whether anything at all has this name.
pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// Whether the file is missing or empty, as it is for a moment while some programs save it.
pub fn holds_nothing(path: &Path) -> bool {
    !path.metadata().is_ok_and(|file| file.len() > 0)
}

/// The path from the root, which stays right whatever folder the editor is next started in.
pub fn whole_path(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// Where to look for files when nothing better is known.
pub fn starting_folder() -> PathBuf {
    // Started from a desktop icon, the current folder is often the root.
    let current = std::env::current_dir().ok().filter(|folder| folder.parent().is_some());
    current.or_else(dirs::home_dir).unwrap_or_default()
}
