//! What the rules work out for those who watch: the marks as they now read, and the game's own figures.

use super::State;
use crate::check::types::NONE;
use crate::compile::Program;
use crate::track::{MarkChange, MarkKind, MarkValue, MarkedThing, SquareId};

impl State {
    /// Each mark that reads otherwise than it is painted. One whose formula faults is left as painted.
    pub fn changed_marks(&self, program: &Program) -> Vec<MarkChange> {
        let mut changes = Vec::new();
        for changed in &program.tables.changed_marks {
            let (mark, mut copy) = (&program.model().marks[changed.mark], self.clone());
            for (index, painted) in changed.painted.iter().enumerate() {
                copy.write(changed.bearer, index as i32);
                let Some(now) = copy.evaluate(program, changed.formula).ok().filter(|now| now != painted)
                else {
                    continue;
                };
                let value = match mark.kind {
                    MarkKind::Flag => (now > 0).then_some(MarkValue::Flag),
                    MarkKind::Number => (now != NONE).then_some(MarkValue::Number(now)),
                    MarkKind::Square => {
                        u32::try_from(now).ok().map(|square| MarkValue::Square(SquareId(square)))
                    }
                };
                let on = match mark.is_between_rows {
                    true => MarkedThing::Line(index),
                    false => MarkedThing::Square(SquareId(index as u32)),
                };
                changes.push(MarkChange { on, mark: mark.name.clone(), value });
            }
        }
        changes
    }

    /// The value of each `figure` of the rules; nothing where it is `none`. A truth is 0 or 1.
    pub fn figures(&mut self, program: &Program) -> Result<Vec<Option<i32>>, super::Fault> {
        let figures = program.tables.figures.iter();
        figures
            .map(|figure| Ok(Some(self.evaluate(program, *figure)?).filter(|value| *value != NONE)))
            .collect()
    }
}
