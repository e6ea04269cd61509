//! The marks to use when no game is named.

use crate::check::Rules;
use crate::files::{BuiltIns, FileKind, built_in, built_in_names};
use crate::track::MarkDeclaration;

/// The marks of all the built-in games. Of two with one name, the first is kept.
pub fn built_in_marks() -> Vec<MarkDeclaration> {
    // Most variants declare no mark, and reading them all would take longer than an import.
    let declares_a_mark = |name: &&str| {
        built_in(FileKind::Rules, name)
            .is_some_and(|source| source.text().lines().any(|line| line.starts_with("mark ")))
    };
    let names = built_in_names(FileKind::Rules).into_iter().filter(declares_a_mark);
    let games = names.filter_map(|name| Rules::open(name, &BuiltIns).ok());
    let mut marks: Vec<MarkDeclaration> = Vec::new();
    for mark in games.flat_map(|rules| rules.marks().to_vec()) {
        if marks.iter().all(|kept| kept.name != mark.name) {
            marks.push(mark);
        }
    }
    marks
}
