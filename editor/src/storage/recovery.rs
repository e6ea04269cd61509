//! Autosaves. Each window keeps its unsaved work in one file of the editor's own folder, and holds a lock
//! beside it. A file whose lock is free was left by a crash.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chicane::diagnostic::{Diagnostic, Source};
use chicane::files::{FileKind, disk};
use serde::{Deserialize, Serialize};

use crate::document::Document;

/// This window's autosave.
pub struct Recovery {
    file: PathBuf,
    lock: Option<File>,
}

/// The unsaved work of a window that did not close properly.
#[derive(Debug)]
pub struct Recovered {
    file: PathBuf,
    pub documents: Vec<Document>,
}

#[derive(Serialize, Deserialize)]
struct Draft {
    is_track: bool,
    name: String,
    path: Option<PathBuf>,
    text: String,
}

impl Recovery {
    /// Writes nothing until there is something to keep.
    pub fn new(home: &Path) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        Self { file: home.join("autosave").join(format!("{now}-{}.json", std::process::id())), lock: None }
    }

    /// Replaces the autosave with these documents, or removes it if there are none.
    pub fn keep(&mut self, documents: &[&Document]) -> Result<(), Diagnostic> {
        if documents.is_empty() {
            self.clear();
            return Ok(());
        }
        if self.lock.is_none() {
            let path = lock_path(&self.file);
            super::make_folder_for(&path)?;
            let lock = File::create(&path).map_err(|error| disk::failure("write", &path, &error))?;
            // Where locks do not work, a second window offers this one's work, which does no harm.
            lock.try_lock().ok();
            self.lock = Some(lock);
        }
        super::write_json(
            &self.file,
            &documents.iter().map(|document| Draft::of(document)).collect::<Vec<_>>(),
        )
    }

    pub fn clear(&mut self) {
        if self.lock.take().is_some() {
            remove(&self.file);
        }
    }

    /// The newest autosave that no running window owns.
    pub fn left_behind(&self) -> Option<Recovered> {
        let entries = fs::read_dir(self.file.parent()?).ok()?;
        let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|ending| ending == "json") && !is_owned(file));
        files.sort();
        files.into_iter().rev().find_map(|file| {
            let drafts: Vec<Draft> = super::read_json(&file)?;
            Some(Recovered { file, documents: drafts.into_iter().map(Draft::into_document).collect() })
        })
    }
}

impl Recovered {
    /// Removes the old autosave, once its work is safe elsewhere or not wanted.
    pub fn forget(&self) {
        remove(&self.file);
    }
}

impl Draft {
    fn of(document: &Document) -> Self {
        Self {
            is_track: document.kind() == FileKind::Track,
            name: document.file_name(),
            // JSON cannot hold a path that is not text, and the work matters more than its place.
            path: document.path().filter(|path| path.to_str().is_some()).map(Path::to_owned),
            text: document.file_text(),
        }
    }

    /// The document as on disk with the draft as one step on top, so that undo leads back to the saved file.
    fn into_document(self) -> Document {
        let kind = if self.is_track { FileKind::Track } else { FileKind::Rules };
        let draft = match &self.path {
            Some(path) => Source::at_path(path, self.text),
            None => Source::new(self.name, self.text),
        };
        let mut document = Document::new(kind, &draft);
        match self.path.and_then(|path| disk::read(&path, kind.byte_limit()).ok()) {
            Some(saved) => document.keep_over(saved.text()),
            None => document.mark_unsaved(),
        }
        document
    }
}

fn lock_path(file: &Path) -> PathBuf {
    file.with_extension("lock")
}

fn is_owned(file: &Path) -> bool {
    File::open(lock_path(file)).is_ok_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)))
}

fn remove(file: &Path) {
    fs::remove_file(file).ok();
    fs::remove_file(lock_path(file)).ok();
}
