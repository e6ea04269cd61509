//! Compares the marks that a game declares with those that a track has.

use std::collections::{BTreeMap, BTreeSet};

use super::file::{MarkEntry, WrittenValue};
use super::graph::Track;
use super::marks::{MarkDeclaration, MarkKind};
use super::messages::{has_room, in_reading_order};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::nearest;

impl Track {
    /// An error for each value of the wrong kind, and a warning for each mark that is misspelt or missing.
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
        found.extend(declared.iter().filter_map(|mark| self.misplaced(mark)));
        let mut found = in_reading_order(found).0;
        // A track may carry other games' marks, so only a name that is nearly one of this game's is a slip.
        let mut misspelt = BTreeSet::new();
        for (name, mark) in first_uses.iter().filter(|(name, _)| !kinds.contains_key(**name)) {
            if let Some(near) = nearest(name, kinds.keys()).filter(|_| has_room(&found)) {
                let warning = Diagnostic::warning(format!("the game has no mark `{name}`"));
                found.push(
                    warning.at(&self.source, mark.spans.whole()).hint(format!("did you mean `{near}`?")),
                );
                misspelt.insert(near);
            }
        }
        for name in declared.iter().map(|mark| &*mark.name) {
            if !first_uses.contains_key(name) && !misspelt.contains(name) && has_room(&found) {
                let warning = Diagnostic::warning(format!("no square of {} is marked `{name}`", self.name()));
                let hint = "the game's rules about that mark never apply on this track";
                found.push(warning.at(&self.source, self.file.spans.of("name")).hint(hint));
            }
        }
        found
    }

    /// A warning if the game looks for a mark on lines and the track has it on squares, or the other way round.
    fn misplaced(&self, declared: &MarkDeclaration) -> Option<Diagnostic> {
        let is_it = |mark: &&MarkEntry| mark.name == declared.name;
        let (mark, lies, key) = match declared.is_between_rows {
            true => (self.file.square_marks().find(is_it)?, "between two rows, not on squares", "before"),
            false => (self.file.line_marks().find(is_it)?, "on squares, not between two rows", "at"),
        };
        let warning = Diagnostic::warning(format!("in this game the mark `{}` lies {lies}", mark.name));
        let hint = format!("write it like `{key}.1 = {{ {} = {} }}`", mark.name, mark.value);
        Some(warning.at(&self.source, mark.spans.whole()).hint(hint))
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
