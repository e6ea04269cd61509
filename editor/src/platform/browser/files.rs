//! The user's files, which a browser keeps in one flat folder: only the last part of a path counts.
//!
//! The picker gives files without their folders, so this is also how a track that names `art/logo.png` finds it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane::diagnostic::{Diagnostic, Source};
use chicane::files::disk::shown;
use chicane::files::{FileKind, Shelf, built_in, built_in_names, decode, is_companion};

use super::script;
use crate::paths::{file_name, kind_of};

pub use chicane::files::disk::named_by;

const FOLDER: &str = "files/";

/// The shelf that looks among the user's files, and then among the built-ins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Files;

impl Shelf for Files {
    fn find(&self, kind: FileKind, name: &str, from: Option<&Source>) -> Result<Arc<Source>, Diagnostic> {
        let asker = from.and_then(Source::path);
        // A built-in only ever means other built-ins.
        let may_be_own = from.is_none() || asker.is_some();
        // A variant may share its name with the built-in that it extends.
        let is_it = |path: &PathBuf| {
            kind_of(path) == Some(kind) && exists(path) && !asker.is_some_and(|it| is_same_file(it, path))
        };
        let spellings = [format!("{name}.{}", kind.extension()), name.to_owned()];
        let own = spellings.iter().map(|name| whole_path(&named_by(None, name))).find(is_it);
        if let Some(path) = own.filter(|_| may_be_own) {
            return read_text(&path, kind.byte_limit());
        }
        built_in(kind, name).ok_or_else(|| {
            let files = files_around(kind, Path::new(""));
            let own_names = files.iter().filter_map(|path| path.file_stem()?.to_str());
            let noun = if kind == FileKind::Rules { "game" } else { "track" };
            Diagnostic::error(format!("there is no {noun} called `{name}`"))
                .hint("if it is a file on this device, drop it on this page")
                .suggest(name, own_names.chain(built_in_names(kind).into_iter().map(|name| -> &str { name })))
        })
    }
}

pub(super) fn key(path: &Path) -> String {
    format!("{FOLDER}{}", file_name(path))
}

pub(super) fn all() -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        script::keys().iter().filter_map(|key| key.strip_prefix(FOLDER)).map(PathBuf::from).collect();
    paths.sort();
    paths
}

pub fn beside(_file: &Path) -> Vec<PathBuf> {
    all()
}

/// The files of a kind that any file can call by name.
pub fn files_around(kind: FileKind, _folder: &Path) -> Vec<PathBuf> {
    all().into_iter().filter(|path| kind_of(path) == Some(kind) && !is_companion(path)).collect()
}

pub fn read_text(path: &Path, byte_limit: usize) -> Result<Arc<Source>, Diagnostic> {
    Ok(Source::at_path(path, decode(&read_bytes(path, byte_limit)?)))
}

pub fn read_bytes(path: &Path, byte_limit: usize) -> Result<Vec<u8>, Diagnostic> {
    if script::size(&key(path)).is_some_and(|size| size > byte_limit) {
        return Err(Diagnostic::error(format!("`{}` is too large", shown(path)))
            .hint(format!("a file of this kind may hold {} MB", byte_limit >> 20)));
    }
    script::read(&key(path))
        .ok_or_else(|| Diagnostic::error(format!("this browser has no file called `{}`", shown(path))))
}

/// The file can be read at once, and reaches the storage a moment later. If that fails, `page::storage_trouble` says so.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    script::write(&key(path), bytes);
    Ok(())
}

/// Downloads the file. The browser sees to it that no other is replaced.
pub fn write_output(path: &Path, bytes: &[u8], _inputs: &[PathBuf]) -> Result<(), Diagnostic> {
    script::download(&file_name(path), bytes);
    Ok(())
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    exists(one) && key(one) == key(other)
}

pub fn is_file(path: &Path) -> bool {
    exists(path)
}

pub fn is_folder(_path: &Path) -> bool {
    false
}

pub fn exists(path: &Path) -> bool {
    script::size(&key(path)).is_some()
}

/// Whether the file is missing. Unlike a disk, the storage never shows one half written.
pub fn holds_nothing(path: &Path) -> bool {
    !exists(path)
}

pub fn whole_path(path: &Path) -> PathBuf {
    file_name(path).into()
}

pub fn starting_folder() -> PathBuf {
    PathBuf::new()
}
