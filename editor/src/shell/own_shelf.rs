//! Keeps the list of the user's own games and tracks fresh, reading them in the background.

use std::collections::VecDeque;
use std::path::PathBuf;

use chicane::files::FileKind;
use egui::Context;

use crate::platform::Chore;
use crate::workshop::OwnFile;

#[derive(Default)]
pub struct OwnShelf {
    files: Vec<OwnFile>,
    listing: Option<Chore<Vec<(FileKind, PathBuf)>>>,
    /// Each file is a chore of its own, so that a browser draws a frame between two.
    reading: Option<Chore<OwnFile>>,
    unread: VecDeque<(FileKind, PathBuf)>,
    /// The next list, while it is being read.
    read: Option<Vec<OwnFile>>,
    is_fresh: bool,
}

impl OwnShelf {
    /// Has the files read again, as after one has been saved.
    pub fn mark_stale(&mut self) {
        self.is_fresh = false;
    }

    /// Gives whether the list has just been replaced.
    pub fn keep_fresh(&mut self, ctx: &Context, recent: &[PathBuf]) -> bool {
        if !self.is_fresh && self.read.is_none() && !recent.is_empty() {
            self.is_fresh = true;
            self.read = Some(Vec::new());
            let recent = recent.to_vec();
            self.listing = Some(Chore::start(ctx, move || OwnFile::list(&recent)));
        }
        let Some(read) = &mut self.read else { return false };
        self.unread.extend(Chore::finish(&mut self.listing).into_iter().flatten().flatten());
        read.extend(Chore::finish(&mut self.reading).into_iter().flatten());
        if self.listing.is_some() || self.reading.is_some() {
            return false;
        }
        match self.unread.pop_front() {
            Some((kind, path)) => self.reading = Some(Chore::start(ctx, move || OwnFile::read(kind, path))),
            None => {
                self.files = self.read.take().unwrap_or_default();
                // They may have gone stale meanwhile.
                ctx.request_repaint();
            }
        }
        self.read.is_none()
    }

    pub fn of(&self, kind: FileKind) -> impl Iterator<Item = &OwnFile> {
        self.files.iter().filter(move |file| file.kind == kind)
    }
}
