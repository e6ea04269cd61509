//! The current game: its text, what is wrong with it, and the last version that worked.

use std::cell::RefCell;
use std::sync::Arc;

use chicane::check::Rules;
use chicane::diagnostic::{Diagnostic, Diagnostics, Severity, Source};
use chicane::files::{FileKind, Shelf};
use chicane::track::{MarkDeclaration, Track};

use crate::document::Document;
use crate::look::messages::foremost;
use crate::platform::{Files, files};

pub struct OpenGame {
    pub document: Document,
    opening: u64,
    checks: u64,
    /// The revision that was last checked.
    checked: Option<u64>,
    rules: Option<Arc<Rules>>,
    problems: Vec<Diagnostic>,
    bases: Vec<Arc<Source>>,
    own_track: Option<Arc<Track>>,
}

/// The disk, with a note of every file that was taken from it.
#[derive(Default)]
struct NotingShelf(RefCell<Vec<Arc<Source>>>);

impl Shelf for NotingShelf {
    fn find(&self, kind: FileKind, name: &str, from: Option<&Source>) -> Result<Arc<Source>, Diagnostic> {
        Files.find(kind, name, from).inspect(|source| self.0.borrow_mut().push(Arc::clone(source)))
    }
}

impl OpenGame {
    pub(super) fn new(document: Document) -> Self {
        Self {
            opening: document.revision(),
            checks: 0,
            document,
            checked: None,
            rules: None,
            problems: Vec::new(),
            bases: Vec::new(),
            own_track: None,
        }
    }

    /// Stays the same through edits, and differs once another game has been opened.
    pub fn opening(&self) -> u64 {
        self.opening
    }

    /// How often it has been checked since it was opened.
    pub fn checks(&self) -> u64 {
        self.checks
    }

    /// The last version that had no errors. It is another `Arc` after each change.
    pub fn rules(&self) -> Option<&Arc<Rules>> {
        self.rules.as_ref()
    }

    /// The same, or else what has been wrong since it was opened.
    pub fn playable(&self) -> Result<&Rules, Diagnostics> {
        self.rules.as_deref().ok_or_else(|| self.errors())
    }

    /// The rules as their text stands, or else its errors.
    pub fn sound(&self) -> Result<&Rules, Diagnostics> {
        if self.is_broken() { Err(self.errors()) } else { self.playable() }
    }

    fn errors(&self) -> Diagnostics {
        Diagnostics(self.problems.iter().filter(|problem| problem.is_error()).cloned().collect())
    }

    /// The errors or warnings of the text as it was last checked.
    pub fn problems(&self) -> &[Diagnostic] {
        &self.problems
    }

    /// Whether the text has errors, so that [`OpenGame::rules`] is an older version or none.
    pub fn is_broken(&self) -> bool {
        self.problems.iter().any(Diagnostic::is_error)
    }

    pub fn marks(&self) -> &[MarkDeclaration] {
        self.rules.as_deref().map_or(&[], Rules::marks)
    }

    /// The track that the rules name, as it was when they were last checked.
    pub fn own_track(&self) -> Option<&Arc<Track>> {
        self.own_track.as_ref()
    }

    /// The files that it extends.
    pub(crate) fn bases(&self) -> &[Arc<Source>] {
        &self.bases
    }

    /// Has the game checked again if a file that it extends has changed, or may have turned up.
    pub(crate) fn look_at_bases(&mut self) {
        let has_changed = |base: &Arc<Source>| {
            let read = |path| files::read_text(path, FileKind::Rules.byte_limit());
            base.path().is_some_and(|path| read(path).ok().as_ref() != Some(base))
        };
        if !self.problems.is_empty() || self.bases.iter().any(has_changed) {
            self.checked = None;
        }
    }

    /// A word that is half typed is no error, so the check waits for a pause.
    pub(super) fn refresh(&mut self) -> bool {
        if self.checked == Some(self.document.revision()) || self.document.is_mid_step() {
            return false;
        }
        self.checked = Some(self.document.revision());
        self.checks += 1;
        let shelf = NotingShelf::default();
        match Rules::load(self.document.source(), &shelf) {
            Ok(rules) => {
                self.problems = rules.warnings().to_vec();
                self.own_track = rules.default_track(&Files).unwrap_or_else(|errors| {
                    // The game can still be played on any other track.
                    let mut problem = foremost(errors);
                    problem.severity = Severity::Warning;
                    self.problems.push(problem);
                    None
                });
                self.rules = Some(Arc::new(rules));
            }
            Err(errors) => self.problems = errors.0,
        }
        self.bases = shelf.0.into_inner();
        true
    }
}
