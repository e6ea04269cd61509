//! The marks to use when no game is named.

use crate::check::Rules;
use crate::files::{BuiltIns, FileKind, built_in_names};
use crate::track::MarkDeclaration;

/// The marks of all the built-in games. Of two with one name, the first is kept.
pub fn built_in_marks() -> Vec<MarkDeclaration> {
    let games =
        built_in_names(FileKind::Rules).into_iter().filter_map(|name| Rules::open(name, &BuiltIns).ok());
    let mut marks: Vec<MarkDeclaration> = Vec::new();
    for mark in games.flat_map(|rules| rules.marks().to_vec()) {
        if marks.iter().all(|kept| kept.name != mark.name) {
            marks.push(mark);
        }
    }
    marks
}
