//! The marks of the track as numbers, and the code that tells what the rules have made of them.

use super::Compiler;
use super::program::ChangedMark;
use crate::check::types::{MarkId, NONE};
use crate::track::{MarkKind, MarkValue};

impl Compiler<'_> {
    /// What the track has of a mark on each square, or on each line between rows.
    pub fn painted(&self, mark: MarkId) -> Vec<Option<MarkValue>> {
        let (mark, Some(track)) = (&self.model.marks[mark], self.track) else { return Vec::new() };
        match mark.is_between_rows {
            true => track.lines().iter().map(|line| line.marks.get(&mark.name).copied()).collect(),
            false => track.squares().iter().map(|square| square.marks.get(&mark.name).copied()).collect(),
        }
    }

    pub fn changed_marks(&mut self) {
        for (&mark, &define) in &self.model.changed_marks {
            let (define, bearer) = (&self.model.defines[define], self.out.slot());
            self.locals[define.parameters[0].index()] = bearer;
            let formula = self.on_its_own(|this| this.value(&define.body));
            let kind = self.model.marks[mark].kind;
            let painted = self.painted(mark).into_iter().map(|value| number_of(value, kind)).collect();
            self.tables.changed_marks.push(ChangedMark { mark, bearer, formula, painted });
        }
    }
}

/// What a mark of this kind reads as in the rules.
pub(super) fn number_of(value: Option<MarkValue>, kind: MarkKind) -> i32 {
    match value {
        _ if kind == MarkKind::Flag => i32::from(value.is_some()),
        Some(MarkValue::Number(number)) => number,
        Some(MarkValue::Square(square)) => square.0 as i32,
        Some(MarkValue::Flag) | None => NONE,
    }
}
