//! Takes in the files that are picked or dropped on the page, and never at the cost of one that is kept there.

use std::path::{Path, PathBuf};

use chicane::diagnostic::Diagnostic;
use chicane::limits;
use chicane::record::SAVE_EXTENSION;

use super::keeping::free_name;
use crate::command::{Command, Purpose};
use crate::draw::IMAGE_ENDINGS;
use crate::paths::{KINDS, ending, kind_of};
use crate::platform::{Arrival, files, page};
use crate::shell::Editor;
use crate::storage::archive;

impl Editor {
    pub(in crate::shell) fn take_arrivals(&mut self) {
        let arrivals = page::take_arrivals();
        if arrivals.is_empty() {
            return;
        }
        // What is open must be in its file before a namesake moves that aside.
        self.keep_documents();
        let mut paths = Vec::new();
        for arrival in arrivals {
            match self.take_in(arrival) {
                Ok(taken) => paths.extend(taken),
                Err(failure) => self.workshop.complain(failure),
            }
        }
        self.shell.own_shelf.mark_stale();
        match self.shell.file_dialog.take() {
            None | Some((_, Purpose::Open)) => self.open_together(paths),
            Some((dialog, purpose)) => {
                let fitting = paths.iter().rfind(|path| dialog.question().fits(path));
                fitting
                    .or(paths.last())
                    .into_iter()
                    .for_each(|path| self.use_path(purpose.clone(), path.clone()));
            }
        }
    }

    /// Of a project, the last game and the last track are opened. The rest is there for them to name.
    fn open_together(&mut self, mut paths: Vec<PathBuf>) {
        if paths.iter().any(|path| kind_of(path).is_some()) {
            let last = |kind| paths.iter().rfind(|path| kind_of(path) == Some(kind)).cloned();
            paths = KINDS.into_iter().rev().filter_map(last).collect();
        }
        paths.into_iter().for_each(|path| self.workshop.send(Command::Open(path)));
    }

    fn take_in(&mut self, Arrival { name, bytes }: Arrival) -> Result<Vec<PathBuf>, Diagnostic> {
        let bytes = bytes.ok_or_else(|| {
            Diagnostic::error(format!("cannot read `{name}`")).hint(format!(
                "it must be a file of at most {} MB, and not a folder",
                limits::IMPORT_BYTES >> 20
            ))
        })?;
        let is_archive = ending(Path::new(&name)) == archive::ENDING;
        let entries = if is_archive { archive::unpack(&name, &bytes)? } else { vec![(name.into(), bytes)] };
        entries.into_iter().map(|(path, bytes)| self.add_file(files::whole_path(&path), &bytes)).collect()
    }

    /// The newcomer keeps its name, since the files that come with it may call it by that.
    fn add_file(&mut self, path: PathBuf, bytes: &[u8]) -> Result<PathBuf, Diagnostic> {
        if !is_worth_keeping(&path) {
            page::hold_file(&path, bytes);
            return Ok(path);
        }
        if let Some(old) = files::read_bytes(&path, limits::SAVE_BYTES).ok().filter(|old| old != bytes) {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let aside = free_name(Path::new(&format!("{stem}-earlier.{}", ending(&path))));
            files::write(&aside, &old)?;
            if kind_of(&aside).is_some() {
                self.note_recent(&aside);
            }
            let news = format!("The {} that was here is now called {}", path.display(), aside.display());
            self.workshop.send(Command::Say(news));
        }
        files::write(&path, bytes)?;
        Ok(path)
    }
}

/// An outline is only read once, and may be large.
fn is_worth_keeping(path: &Path) -> bool {
    let ending = ending(path);
    kind_of(path).is_some() || ending == SAVE_EXTENSION || IMAGE_ENDINGS.contains(&ending.as_str())
}
