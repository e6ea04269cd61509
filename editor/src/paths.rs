//! How files are named, in ways that hold on every system.

use std::path::Path;

use chicane::files::{FileKind, portable_name};

pub const KINDS: [FileKind; 2] = [FileKind::Track, FileKind::Rules];

/// The kind of document that a file holds, going by its name. Notepad likes to add `.txt`.
pub fn kind_of(path: &Path) -> Option<FileKind> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let (_, ending) = name.trim_end_matches(".txt").rsplit_once('.')?;
    KINDS.into_iter().find(|kind| kind.extension() == ending)
}

/// A title as a name that every file system takes.
pub fn file_stem(title: &str) -> String {
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    portable_name(&words.join("-").to_lowercase())
}

/// The name of a file, without its folder.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What the file at `from` calls `target`. It is relative if that lies in the same folder or below it, so that
/// the two can be passed on together, and has forward slashes, which every system reads.
pub fn as_named_by(from: Option<&Path>, target: &Path) -> String {
    let within = from.and_then(Path::parent).and_then(|folder| target.strip_prefix(folder).ok());
    within.unwrap_or(target).to_string_lossy().replace('\\', "/")
}
