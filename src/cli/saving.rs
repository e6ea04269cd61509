//! `--save`: keeps a match on disk after every move.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::Fallible;
use super::output::Output;
use crate::diagnostic::Diagnostic;
use crate::files::disk;
use crate::play::{GrowingSave, Match, SaveEdit, SaveUpdate};

/// Held while a save is being changed, so that Ctrl-C waits for that much and no more.
static WRITING: Mutex<()> = Mutex::new(());

pub(super) struct SaveFile {
    path: PathBuf,
    /// Absent for the file that the match was read from, which it only adds to.
    guard: Option<Output>,
    save: GrowingSave,
}

impl SaveFile {
    /// Refuses one of the `inputs`, and keeps a backup of any other file that is there.
    pub fn new(path: PathBuf, inputs: &[PathBuf]) -> Fallible<Self> {
        let guard = Output::new(&path, inputs)?;
        Ok(Self { guard: Some(guard), ..Self::resumed(path) })
    }

    pub fn resumed(path: PathBuf) -> Self {
        // A second race finds the handler there already. With none, Ctrl-C ends the program all the same.
        let _unhandled = ctrlc::set_handler(|| {
            let _writing = WRITING.lock();
            std::process::exit(130);
        });
        Self { path, guard: None, save: GrowingSave::default() }
    }

    /// Changes only the end of the file, unless something else has touched it.
    pub fn keep(&mut self, play: &Match) -> Result<(), Diagnostic> {
        let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            let length = self.save.length();
            match self.save.update(play)? {
                SaveUpdate::Whole(text) => return self.replace(&text),
                SaveUpdate::Edits(edits) if edit(&self.path, length, &edits).is_ok() => return Ok(()),
                SaveUpdate::Edits(_) => self.save = GrowingSave::default(),
            }
        }
    }

    /// Writes the file afresh, without the room that it had to grow.
    pub fn close(mut self, play: &Match) -> Result<(), Diagnostic> {
        let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
        // Only to learn whether it has grown too long.
        self.save.update(play)?;
        self.replace(&play.save())
    }

    fn replace(&mut self, text: &str) -> Result<(), Diagnostic> {
        match &mut self.guard {
            Some(guard) => guard.write(text.as_bytes()),
            None => disk::write(&self.path, text.as_bytes()),
        }
    }
}

/// Fails if the file is not of the `length` that the edits are for.
fn edit(path: &Path, length: usize, edits: &[SaveEdit]) -> io::Result<()> {
    // A device or a pipe gets the whole game once more, at the end.
    if edits.is_empty() || !path.metadata()?.is_file() {
        return Ok(());
    }
    let mut file = File::options().write(true).open(path)?;
    if file.metadata()?.len() != length as u64 {
        return Err(io::ErrorKind::InvalidData.into());
    }
    edits.iter().try_for_each(|edit| match edit {
        SaveEdit::Write { at, text } => {
            file.seek(SeekFrom::Start(*at as u64)).and_then(|_| file.write_all(text.as_bytes()))
        }
        SaveEdit::Cut(length) => file.set_len(*length as u64),
    })
}

/// `season.chicane` becomes `season-2.chicane`.
pub(super) fn numbered(path: &Path, race: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{race}"));
    if let Some(ending) = path.extension() {
        name.extend([".".as_ref(), ending]);
    }
    path.with_file_name(name)
}
