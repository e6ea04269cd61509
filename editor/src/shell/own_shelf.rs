//! Keeps the list of the user's own games and tracks fresh, reading them in the background.

use std::path::PathBuf;

use chicane::files::FileKind;
use egui::Context;

use crate::platform::Job;
use crate::workshop::OwnFile;

#[derive(Default)]
pub struct OwnShelf {
    files: Vec<OwnFile>,
    reading: Option<Job<Vec<OwnFile>>>,
    is_fresh: bool,
}

impl OwnShelf {
    /// Has the files read again, as after one has been saved.
    pub fn mark_stale(&mut self) {
        self.is_fresh = false;
    }

    /// Gives whether the list has just been replaced.
    pub fn keep_fresh(&mut self, ctx: &Context, recent: &[PathBuf]) -> bool {
        let read = Job::finish(&mut self.reading).and_then(Result::ok);
        if !self.is_fresh && self.reading.is_none() && !recent.is_empty() {
            self.is_fresh = true;
            let recent = recent.to_vec();
            self.reading = Some(Job::start(ctx, move || OwnFile::find_all(&recent)));
        }
        read.map(|files| self.files = files).is_some()
    }

    pub fn of(&self, kind: FileKind) -> impl Iterator<Item = &OwnFile> {
        self.files.iter().filter(move |file| file.kind == kind)
    }
}
