//! How files are named, in ways that hold on every system.

use std::path::{Component, Path, PathBuf};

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

/// The ending of a file's name, in small letters and without its dot.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// What the file at `from` calls `target`. It is relative, so that the two can be passed on together, unless they have
/// no folder in common. It has forward slashes, which every system reads.
pub fn as_named_by(from: Option<&Path>, target: &Path) -> String {
    let target = without_detours(target);
    let folder = from.and_then(Path::parent).map(without_detours).unwrap_or_default();
    let shared = folder
        .ancestors()
        .enumerate()
        .find(|(_, above)| above.file_name().is_some() && target.starts_with(above));
    let path = match shared {
        Some((levels, above)) => {
            Path::new(&"../".repeat(levels)).join(target.strip_prefix(above).unwrap_or(&target))
        }
        None => target.clone(),
    };
    path.to_string_lossy().replace('\\', "/")
}

/// `path` without its steps into a folder and out again.
fn without_detours(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir && plain.file_name().is_some() {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}
