//! Autosaves. Each window keeps its unsaved documents and its unsaved race in its slot of the store.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane::diagnostic::{Diagnostic, Source};
use chicane::files::FileKind;
use serde::{Deserialize, Serialize};

use crate::document::Document;
use crate::platform::{Slot, Store, files};

/// What messages call a race that comes from an autosave.
const RACE_NAME: &str = "the race on the table";

/// This window's autosave.
pub struct Recovery(Slot);

/// The unsaved work of a window that did not close properly.
#[derive(Debug)]
pub struct Recovered {
    slot: Slot,
    pub documents: Vec<Document>,
    /// A saved game.
    pub race: Option<Arc<Source>>,
}

#[derive(Serialize, Deserialize)]
struct Draft {
    is_track: bool,
    #[serde(default)]
    is_race: bool,
    name: String,
    path: Option<PathBuf>,
    text: String,
}

impl Recovery {
    pub fn new(store: &Store) -> Option<Self> {
        store.new_slot().map(Self)
    }

    /// Replaces the autosave with these documents and this saved game, or removes it if there are none.
    pub fn keep(&mut self, documents: &[&Document], race: Option<String>) -> Result<(), Diagnostic> {
        let documents = documents.iter().map(|document| Draft::of_document(document));
        let drafts: Vec<Draft> = documents.chain(race.map(Draft::of_race)).collect();
        if drafts.is_empty() {
            self.clear();
            return Ok(());
        }
        let json = serde_json::to_vec_pretty(&drafts)
            .map_err(|error| Diagnostic::error(format!("cannot make an autosave: {error}")))?;
        self.0.write(&json)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Recovered {
    /// The newest autosave that no running window owns.
    pub fn find(store: &Store) -> Option<Self> {
        store.abandoned_slots().into_iter().find_map(|slot| {
            let drafts: Vec<Draft> = serde_json::from_slice(&slot.read()?).ok()?;
            let (races, documents): (Vec<_>, Vec<_>) = drafts.into_iter().partition(|draft| draft.is_race);
            Some(Self {
                slot,
                documents: documents.into_iter().map(Draft::into_document).collect(),
                race: races.into_iter().next().map(|race| Source::new(race.name, race.text)),
            })
        })
    }

    /// What each piece of work is called.
    pub fn names(&self) -> Vec<String> {
        let race = self.race.iter().map(|race| race.name().to_owned());
        self.documents.iter().map(Document::file_name).chain(race).collect()
    }

    /// Removes the old autosave, once its work is safe elsewhere or not wanted.
    pub fn forget(mut self) {
        self.slot.clear();
    }
}

impl Draft {
    fn of_document(document: &Document) -> Self {
        Self {
            is_track: document.kind() == FileKind::Track,
            is_race: false,
            name: document.file_name(),
            // JSON cannot hold a path that is not text, and the work matters more than its place.
            path: document.path().filter(|path| path.to_str().is_some()).map(Path::to_owned),
            text: document.file_text(),
        }
    }

    fn of_race(text: String) -> Self {
        Self { is_track: false, is_race: true, name: RACE_NAME.to_owned(), path: None, text }
    }

    /// The document as on disk with the draft as one step on top, so that undo leads back to the saved file.
    fn into_document(self) -> Document {
        let kind = if self.is_track { FileKind::Track } else { FileKind::Rules };
        let draft = match &self.path {
            Some(path) => Source::at_path(path, self.text),
            None => Source::new(self.name, self.text),
        };
        let mut document = Document::new(kind, &draft);
        match self.path.and_then(|path| files::read_text(&path, kind.byte_limit()).ok()) {
            Some(saved) => document.keep_over(saved.text()),
            None => document.mark_unsaved(),
        }
        document
    }
}
