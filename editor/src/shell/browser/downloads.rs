//! Hands work to the user as downloads: one file, the project, or all that the browser keeps.

use std::path::{Path, PathBuf};

use chicane::diagnostic::Diagnostic;
use chicane::files::FileKind;
use chicane::limits;
use chicane::record::SAVE_EXTENSION;

use super::keeping::free_name;
use crate::command::{Command, Download, Purpose, Work};
use crate::paths::{KINDS, file_stem};
use crate::platform::{files, page};
use crate::shell::Editor;
use crate::storage::archive::{self, Entry};

impl Editor {
    /// Stands in for asking where to write a file.
    pub(in crate::shell) fn download_for(&mut self, purpose: Purpose, name: &str) -> Result<(), Diagnostic> {
        match purpose {
            Purpose::Write(bytes) => self.hand_over(name, &bytes)?,
            Purpose::Save(work, then) => {
                let text = match work {
                    Work::Document(kind) => Some(self.workshop.document(kind).file_text()),
                    Work::Race => self.table.save_text(),
                };
                self.hand_over(name, text.unwrap_or_default().as_bytes())?;
                // The race stays unsaved, and so in the autosave, until something is to replace it.
                if let Some(command) = then {
                    self.shell.given_up.extend(self.unsaved(work));
                    self.workshop.send(*command);
                }
            }
            other => self.use_path(other, name.into()),
        }
        Ok(())
    }

    pub(in crate::shell) fn download(&mut self, what: Download) -> Result<(), Diagnostic> {
        self.keep_documents();
        let (name, entries) = match what {
            Download::File(path) => {
                return self
                    .hand_over(&path.to_string_lossy(), &files::read_bytes(&path, limits::SAVE_BYTES)?);
            }
            Download::Project => (file_stem(&self.workshop.title(FileKind::Rules)), self.project()),
            Download::Everything => {
                let name = free_name(Path::new(&format!("race.{SAVE_EXTENSION}")));
                let race = self.table.save_text().map(|text| (name, text.into_bytes()));
                ("chicane-files".to_owned(), self.with_documents(page::kept_files()).chain(race).collect())
            }
        };
        self.hand_over(&format!("{name}.{}", archive::ENDING), &archive::pack(&entries)?)
    }

    /// The game and the track, with the games that it extends and the pictures.
    fn project(&self) -> Vec<Entry> {
        let mut paths = self.workshop.inputs();
        paths.extend(
            self.workshop.game.own_track().and_then(|track| track.source().path()).map(Path::to_owned),
        );
        let cards = self.workshop.game.rules().into_iter().flat_map(|rules| rules.sources());
        // Rules name the pictures of their cards in quotes.
        let is_named = |path: &PathBuf| {
            cards.clone().any(|source| source.text().contains(&format!("{}\"", path.display())))
        };
        paths.extend(page::kept_files().into_iter().filter(is_named));
        self.with_documents(paths).collect()
    }

    /// These files and then the open documents, which are so the ones that the archive opens on.
    fn with_documents(&self, paths: Vec<PathBuf>) -> impl Iterator<Item = Entry> {
        let documents = KINDS.map(|kind| self.workshop.document(kind));
        let documents = documents.map(|it| (PathBuf::from(it.file_name()), it.file_text().into_bytes()));
        let read =
            |path: PathBuf| files::read_bytes(&path, limits::SAVE_BYTES).ok().map(|bytes| (path, bytes));
        paths.into_iter().filter_map(read).chain(documents)
    }

    fn hand_over(&mut self, name: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        files::write_output(Path::new(name), bytes, &[])?;
        self.workshop.send(Command::Say(format!("Downloaded {name}")));
        Ok(())
    }
}
