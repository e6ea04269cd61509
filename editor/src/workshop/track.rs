//! The current track: its text, what is wrong with it, and the last version that could be played.

use std::sync::Arc;

use chicane::diagnostic::{Diagnostic, Diagnostics};
use chicane::files::{FileKind, built_in};
use chicane::track::{MarkDeclaration, Track, TrackFile};

use super::Catalogue;
use crate::board::Board;
use crate::document::Document;

pub struct OpenTrack {
    pub document: Document,
    opening: u64,
    is_new: bool,
    /// The revision that was last read, and the marks that it was drawn with.
    checked: Option<(u64, Vec<MarkDeclaration>)>,
    /// What the text says, if it can be read but not played.
    unplayable: Option<TrackFile>,
    errors: Vec<Diagnostic>,
    board: Option<Arc<Board>>,
}

impl OpenTrack {
    pub(super) fn new(document: Document) -> Self {
        Self {
            opening: document.revision(),
            is_new: document.path().is_none() && built_in(FileKind::Track, &document.file_name()).is_none(),
            document,
            checked: None,
            unplayable: None,
            errors: Vec::new(),
            board: None,
        }
    }

    /// Stays the same through edits, and differs once another track has been opened.
    pub fn opening(&self) -> u64 {
        self.opening
    }

    /// Whether it was begun or imported in this window, saved since or not.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    /// The last version that could be played, laid out. It is another `Arc` after each change.
    pub fn board(&self) -> Option<&Arc<Board>> {
        self.board.as_ref()
    }

    /// The board as the text stands, or else why there is none.
    pub fn sound(&self) -> Result<&Arc<Board>, Diagnostics> {
        match (&self.board, self.file()) {
            (Some(board), _) if self.errors.is_empty() => Ok(board),
            (_, Some(file)) if self.is_blank() => {
                let error = Diagnostic::error(format!("“{}” has no road yet", file.name));
                Err(error.hint("draw one, or pick another track at the top").into())
            }
            _ => Err(Diagnostics(self.errors.clone())),
        }
    }

    /// Whether the text has errors, other than that nothing has been drawn yet.
    pub fn is_broken(&self) -> bool {
        !self.errors.is_empty() && !self.is_blank()
    }

    /// What the text says, or what it said when it could last be read.
    pub fn file(&self) -> Option<&TrackFile> {
        self.unplayable.as_ref().or(self.board.as_ref().map(|board| board.track.file()))
    }

    /// Why the text as it stands cannot be played.
    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }

    /// Whether it can be read but has neither a road nor a map yet.
    pub fn is_blank(&self) -> bool {
        self.unplayable.as_ref().is_some_and(|file| file.sections.is_empty() && file.map.is_none())
    }

    pub(super) fn refresh(&mut self, marks: &[MarkDeclaration], catalogue: &Catalogue) -> bool {
        let revision = self.document.revision();
        if self.checked.as_ref().is_some_and(|(read, drawn_with)| *read == revision && drawn_with == marks) {
            return false;
        }
        self.checked = Some((revision, marks.to_vec()));
        self.unplayable = None;
        self.errors.clear();
        let source = self.document.source();
        match Track::parse(&source) {
            Ok(track) => self.board = Some(catalogue.board(Arc::new(track), marks)),
            Err(Diagnostics(errors)) => {
                self.unplayable = TrackFile::parse(&source).ok();
                self.errors = errors;
                // Undoing back to before the road was drawn must take the road away.
                self.board = self.board.take().filter(|_| !self.is_blank());
            }
        }
        true
    }
}
