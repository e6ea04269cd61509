//! Reading and writing files: the library's one edge to the disk.

use std::ffi::OsStr;
pub mod cache;

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{FileKind, Shelf, built_in, decode};
use crate::diagnostic::{Diagnostic, Source, words};

/// The shelf that looks beside the file that asks, then in its project's `rules/` or `tracks/`, then among the
/// built-ins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Shelf for Disk {
    fn find(&self, kind: FileKind, name: &str, from: Option<&Source>) -> Result<Arc<Source>, Diagnostic> {
        let asker = from.and_then(Source::path);
        // A built-in only ever means other built-ins, whatever lies in the current folder.
        let on_disk = if from.is_some() && asker.is_none() { None } else { locate(kind, name, asker) };
        if let Some(path) = on_disk {
            return read_as(kind, &path);
        }
        built_in(kind, name).map_or_else(|| last_resort(kind, name, from), Ok)
    }
}

/// A stranger's rules may name any file of the user's, and its errors would quote it. So a file is passed on only if it
/// is of the kind: by its text, or by having the ending that nothing but rules have.
fn read_as(kind: FileKind, path: &Path) -> Result<Arc<Source>, Diagnostic> {
    let source = read(path, kind.byte_limit())?;
    let real_ending =
        path.canonicalize().ok().and_then(|real| real.extension().map(OsStr::to_ascii_lowercase));
    let is_rules_by_name =
        kind == FileKind::Rules && real_ending.is_some_and(|ending| ending == kind.extension());
    if source.text().contains('\0')
        && !kind.is_recognised_in(source.text().split('\0').next().unwrap_or_default())
    {
        let error = Diagnostic::error(format!("`{}` is not plain text", shown(path)));
        Err(error.hint(format!("if it holds a {}, save it again as plain text in UTF-8", kind.noun())))
    } else if is_rules_by_name || kind.is_recognised_in(source.text()) {
        Ok(source)
    } else {
        Err(Diagnostic::error(format!("`{}` is not a {}", shown(path), kind.noun())).hint(match kind {
            FileKind::Rules => "a game's file ends in .rules, and has a line such as `game \"My game\"`",
            FileKind::Track => "a track's file has a `[[section]]` or a `[map]`",
        }))
    }
}

/// A command that is typed one folder above or below its project still finds the project's files.
fn last_resort(kind: FileKind, name: &str, from: Option<&Source>) -> Result<Arc<Source>, Diagnostic> {
    let file = Path::new(kind.folder()).join(format!("{name}.{}", kind.extension()));
    let near = [name, ".."].map(|folder| Path::new(folder).join(&file));
    if let Some(path) = near.iter().find(|path| from.is_none() && path.is_file()) {
        return read_as(kind, path);
    }
    let beside = from.and_then(Source::path).and_then(Path::parent).unwrap_or(Path::new(""));
    let files = files_around(kind, beside);
    Err(kind.not_found(name).suggest(name, files.iter().filter_map(|path| path.file_stem()?.to_str())))
}

/// The files of a kind that a file in `folder` can call by name.
pub fn files_around(kind: FileKind, folder: &Path) -> Vec<PathBuf> {
    let folders = folders_around(kind, folder).map(|folder| Path::new(".").join(folder));
    let mut files: Vec<PathBuf> =
        folders.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path()).collect();
    files.retain(|path| path.extension().is_some_and(|ending| ending == kind.extension()) && path.is_file());
    files.retain(|path| !super::is_companion(path));
    files.sort();
    files
}

/// The folder itself, then its `rules/` or `tracks/`, then those of its project.
fn folders_around(kind: FileKind, folder: &Path) -> [PathBuf; 3] {
    let project = if folder.file_name().is_some() { folder.with_file_name("") } else { folder.join("..") };
    [folder.to_owned(), folder.join(kind.folder()), project.join(kind.folder())]
}

fn locate(kind: FileKind, name: &str, asker: Option<&Path>) -> Option<PathBuf> {
    // A file that was written on Windows must find its neighbours elsewhere too.
    let name = if asker.is_some() { name.replace('\\', "/") } else { name.to_owned() };
    let beside = asker.and_then(Path::parent).unwrap_or(Path::new(""));
    let itself = asker.and_then(|path| path.canonicalize().ok());
    folders_around(kind, beside)[..if asker.is_some() { 3 } else { 2 }]
        .iter()
        .flat_map(|folder| [folder.join(format!("{name}.{}", kind.extension())), folder.join(&name)])
        // A variant may share its name with the built-in that it extends.
        .find(|path| path.is_file() && (itself.is_none() || path.canonicalize().ok() != itself))
}

/// Reads a text file of at most `byte_limit` bytes, in any usual encoding.
pub fn read(path: &Path, byte_limit: usize) -> Result<Arc<Source>, Diagnostic> {
    Ok(Source::at_path(path, decode(&read_bytes(path, byte_limit)?)))
}

/// Reads a file of at most `byte_limit` bytes.
pub fn read_bytes(path: &Path, byte_limit: usize) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(byte_limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| failure("read", path, &error))?;
    if bytes.len() > byte_limit {
        return Err(Diagnostic::error(format!("`{}` is too large", shown(path)))
            .hint(format!("a file of this kind may hold {} MB", byte_limit >> 20)));
    }
    Ok(bytes)
}

/// Replaces the file in one step, so that a failure leaves the old contents whole. A file that the user has named for
/// something new is written through an [`Output`](super::Output) instead.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    write_from(path, bytes)
}

pub(super) fn write_from(path: &Path, mut contents: impl Read) -> Result<(), Diagnostic> {
    let mut attempt = || -> io::Result<()> {
        if is_stream(path) {
            return io::copy(&mut contents, &mut fs::File::options().append(true).open(path)?).map(drop);
        }
        // Replacing a link would cut it loose from the file that it stands for.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        match fs::metadata(&target) {
            Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
            _ => {}
        }
        replace(&target, &mut contents)
    };
    attempt().map_err(|error| failure("write", path, &error))
}

#[cfg(not(target_arch = "wasm32"))]
fn replace(path: &Path, contents: &mut impl Read) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    io::copy(contents, &mut file)?;
    file.commit()
}

/// A browser has no disk.
#[cfg(target_arch = "wasm32")]
fn replace(_path: &Path, _contents: &mut impl Read) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Makes a folder, and those that lead to it.
#[cfg(feature = "cli")]
pub(crate) fn make_folder(path: &Path) -> Result<(), Diagnostic> {
    let mut names = path.iter().map(|name| name.to_string_lossy());
    if let Some(name) = names.find(|name| cfg!(windows) && super::is_device_name(name)) {
        let error = Diagnostic::error(format!("Windows keeps the name `{name}` for a device"));
        return Err(error.hint("name another folder"));
    }
    fs::create_dir_all(path).map_err(|error| failure("make", path, &error))
}

/// Whether this is a device, a pipe or one of the program's own streams, which can be written to but not replaced.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|own| path.starts_with(own))
        || cfg!(windows) && path.as_os_str().eq_ignore_ascii_case("nul")
        || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Whether two paths lead to one ordinary file, through links or in another spelling.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // Comparing opens both, and opening a pipe may wait for ever.
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// The file that the one at `from` calls `name`, on whichever system that was written.
pub fn named_by(from: Option<&Path>, name: &str) -> PathBuf {
    from.and_then(Path::parent).unwrap_or(Path::new("")).join(name.replace('\\', "/"))
}

/// A path as it may be printed.
pub fn shown(path: &Path) -> String {
    words::printable(&path.to_string_lossy()).into_owned()
}

/// Words the failure to `verb` the file at `path`.
pub fn failure(verb: &str, path: &Path, error: &io::Error) -> Diagnostic {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::PermissionDenied => "permission was refused".to_owned(),
        io::ErrorKind::ReadOnlyFilesystem => "the disk is read-only".to_owned(),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "the disk is full".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string(),
    };
    Diagnostic::error(format!("cannot {verb} `{}`: {cause}", shown(path)))
}
