//! What a tool or a control asks of the track.

use chicane::track::edit::Edit;

/// Edits that make one step of undo, and what menus call it.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub label: String,
    pub edits: Vec<Edit>,
    /// Something to tell the user once it is done.
    pub remark: Option<&'static str>,
}

impl Change {
    pub fn new(label: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { label: label.into(), edits, remark: None }
    }
}
