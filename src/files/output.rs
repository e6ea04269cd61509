//! The one guard on every file that Chicane is told to write: an input is refused, and other work gets a backup.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::checksum::{has_right_checksum, with_checksum};
use super::{disk, is_device_name};
use crate::diagnostic::Diagnostic;
use crate::limits;

/// A file that may be written, once or again and again.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    /// Whether what the file holds now may simply be replaced.
    is_ours: bool,
}

impl Output {
    /// Refuses a path that leads, by whatever name or link, to one of the files that the work is made from.
    pub fn new(path: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self, Diagnostic> {
        let refuse = |why: &str| {
            let message = format!("cannot write `{}`: {why}", path.display());
            Err(Diagnostic::error(message).hint("give the new file another name"))
        };
        if inputs.into_iter().any(|input| disk::is_same_file(input.as_ref(), path)) {
            return refuse("it is one of the files that this is made from");
        }
        // A bare `NUL` is how a script throws output away.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if cfg!(windows) && is_device_name(&name) && !name.eq_ignore_ascii_case("nul") {
            return refuse("Windows keeps this name for a device");
        }
        Ok(Self { path: path.to_owned(), is_ours: false })
    }

    /// Makes no backup, because the user has asked for this very file to be changed.
    #[must_use]
    pub fn without_backup(self) -> Self {
        Self { is_ours: true, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the file in one step. Gives the backup of what it held, unless nothing was lost: it was these very
    /// bytes, or a picture or a page of ours as we made it, or what this `Output` wrote before.
    pub fn write(&mut self, bytes: &[u8]) -> Result<Option<PathBuf>, Diagnostic> {
        let summed = with_checksum(bytes);
        let bytes = summed.as_deref().unwrap_or(bytes);
        self.write_from(bytes, |path| {
            let old = disk::read_bytes(path, limits::IMPORT_BYTES);
            old.is_ok_and(|old| old == bytes || has_right_checksum(&old))
        })
    }

    /// The same for contents of any size, where the caller knows which old files can be made again.
    pub fn write_from(
        &mut self,
        contents: impl Read,
        can_be_made_again: impl FnOnce(&Path) -> bool,
    ) -> Result<Option<PathBuf>, Diagnostic> {
        let path = &self.path;
        let holds_something =
            !disk::is_stream(path) && path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
        let is_at_risk = !self.is_ours && holds_something && !can_be_made_again(path);
        let backup = is_at_risk.then(|| back_up(path)).transpose()?;
        if let Err(failure) = disk::write_from(path, contents) {
            // The file is still whole.
            backup.iter().for_each(|backup| drop(fs::remove_file(backup)));
            return Err(failure);
        }
        self.is_ours = true;
        Ok(backup)
    }
}

/// Copies `race.toml` to `race.toml.bak`, or to `race.toml.2.bak` if that is taken, and so on.
fn back_up(path: &Path) -> Result<PathBuf, Diagnostic> {
    let mut backup = path.with_added_extension("bak");
    let mut number = 1;
    // A link counts as taken even if it leads nowhere.
    while backup.symlink_metadata().is_ok() {
        number += 1;
        backup = path.with_added_extension(format!("{number}.bak"));
    }
    let old = File::open(path).map_err(|error| disk::failure("keep a backup of", path, &error))?;
    disk::write_from(&backup, &old)?;
    // What was private stays private, where the disk knows of such things.
    old.metadata().and_then(|old| fs::set_permissions(&backup, old.permissions())).ok();
    Ok(backup)
}
