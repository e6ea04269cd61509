//! Errors and warnings as data: what is wrong, where, and how to mend it.

mod render;
mod source;
pub mod words;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use source::Source;

/// Whether a [`Diagnostic`] stops the work or only advises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Severity {
    /// The file cannot be used as it stands.
    Error,
    /// The file works, but probably not as its author meant.
    Warning,
}

/// A stretch of text in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file.
    pub source: Arc<Source>,
    /// Byte offsets into the file's text.
    pub range: Range<usize>,
}

impl Location {
    /// The stretch `range` of `source`, pulled in to whole characters within the text.
    pub fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        let start = source.text().floor_char_boundary(range.start);
        let end = source.text().ceil_char_boundary(range.end).max(start);
        Self { source: Arc::clone(source), range: start..end }
    }

    /// The line and column where the stretch begins, both counted from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = &self.source.text()[..self.range.start];
        let line_ends =
            before.matches('\n').count() + before.matches('\r').count() - before.matches("\r\n").count();
        (line_ends + 1, before[self.line_start()..].chars().count() + 1)
    }

    fn line_start(&self) -> usize {
        self.source.text()[..self.range.start].rfind(['\n', '\r']).map_or(0, |at| at + 1)
    }
}

/// One error or warning, worded for someone who has never programmed. `Display` draws it with a caret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// What is wrong, in one line.
    pub message: String,
    /// Where, if a file is at fault.
    pub location: Option<Location>,
    /// The suggested fix, shown beside the caret.
    pub hint: Option<String>,
    /// Further lines, shown below.
    pub notes: Vec<String>,
}

impl Diagnostic {
    /// An error with no location yet.
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            location: None,
            hint: None,
            notes: Vec::new(),
        }
    }

    /// A warning with no location yet.
    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    /// Points at `range` of `source`.
    #[must_use]
    pub fn at(self, source: &Arc<Source>, range: Range<usize>) -> Self {
        Self { location: Some(Location::new(source, range)), ..self }
    }

    /// Suggests a fix.
    #[must_use]
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Suggests the candidate nearest to `name`, if any is near. Otherwise an earlier hint stays.
    #[must_use]
    #[doc(hidden)]
    pub fn suggest<S: AsRef<str>>(self, name: &str, candidates: impl IntoIterator<Item = S>) -> Self {
        match words::nearest(name, candidates) {
            Some(near) => self.hint(format!("did you mean `{near}`?")),
            None => self,
        }
    }

    /// Adds a line below the caret.
    #[must_use]
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Whether this stops the work.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render::render(self))
    }
}

impl std::error::Error for Diagnostic {}

/// Everything found wrong in one run, in reading order. As an error it is never empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rendered: Vec<String> = self.0.iter().map(render::render).collect();
        f.write_str(&rendered.join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}
