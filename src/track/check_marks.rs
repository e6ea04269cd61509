//! Compares the marks that a game declares with those that a track has.

use std::collections::BTreeMap;

use super::file::{MarkEntry, WrittenValue};
use super::graph::Track;
use super::marks::{MarkDeclaration, MarkKind};
use super::messages::{has_room, in_reading_order};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::nearest;

impl Track {
    /// An error for each value of the wrong kind, and a warning for each declared mark that the track lacks.
    #[doc(hidden)]
    pub fn check_marks(&self, declared: &[MarkDeclaration]) -> Vec<Diagnostic> {
        let kinds: BTreeMap<&str, MarkKind> = declared.iter().map(|mark| (&*mark.name, mark.kind)).collect();
        let mut first_uses: BTreeMap<&str, &MarkEntry> = BTreeMap::new();
        let mut found = Vec::new();
        for mark in self.file.all_marks() {
            let Some(kind) = kind_of(&mark.value) else { continue };
            first_uses.entry(&mark.name).or_insert(mark);
            match kinds.get(&*mark.name) {
                Some(&wanted) if wanted != kind && has_room(&found) => {
                    found.push(self.wrong_kind(mark, wanted))
                }
                _ => {}
            }
        }
        let mut found = in_reading_order(found).0;
        let undeclared = || first_uses.keys().filter(|name| !kinds.contains_key(**name));
        for name in declared.iter().map(|mark| &*mark.name).filter(|name| !first_uses.contains_key(name)) {
            if !has_room(&found) {
                break;
            }
            let warning = Diagnostic::warning(format!("no square of {} is marked `{name}`", self.name()));
            found.push(match nearest(name, undeclared()) {
                Some(near) => warning
                    .at(&self.source, first_uses[&*near].spans.whole())
                    .hint(format!("the game has no `{near}`; did you mean `{name}`?")),
                None => warning
                    .at(&self.source, self.file.spans.of("name"))
                    .hint("the game's rules about that mark never apply on this track"),
            });
        }
        found
    }

    fn wrong_kind(&self, mark: &MarkEntry, wanted: MarkKind) -> Diagnostic {
        let (holds, example) = match wanted {
            MarkKind::Flag => ("is either there or not", "true"),
            MarkKind::Number => ("holds a number", "5"),
            MarkKind::Square => ("holds the name of a square", "\"Turn 1:2b\""),
        };
        Diagnostic::error(format!("in this game the mark `{}` {holds}", mark.name))
            .at(&self.source, mark.spans.of("value"))
            .hint(format!("write it as `{} = {example}`", mark.name))
    }
}

/// `false` takes away a mark of any kind, so it has none.
fn kind_of(value: &WrittenValue) -> Option<MarkKind> {
    match value {
        WrittenValue::Flag(is_set) => is_set.then_some(MarkKind::Flag),
        WrittenValue::Number(_) => Some(MarkKind::Number),
        WrittenValue::Square(_) => Some(MarkKind::Square),
    }
}
