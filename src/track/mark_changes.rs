//! A track whose marks read otherwise than its file says, because a game's rules have changed them.

use std::sync::Arc;

use super::graph::{MarkValue, SquareId, Track};

/// What carries a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum MarkedThing {
    Square(SquareId),
    /// By its position in [`Track::lines`].
    Line(usize),
}

/// What one mark now reads as in one place.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct MarkChange {
    pub on: MarkedThing,
    pub mark: String,
    /// Absent if the mark has gone.
    pub value: Option<MarkValue>,
}

impl Track {
    /// The same track with these marks, to draw. A change to a square or a line that it lacks is passed over.
    #[doc(hidden)]
    pub fn with_changed_marks(&self, changes: &[MarkChange]) -> Self {
        let mut track = self.clone();
        for change in changes {
            let marks = match change.on {
                MarkedThing::Square(id) => {
                    Arc::make_mut(&mut track.squares).get_mut(id.index()).map(|square| &mut square.marks)
                }
                MarkedThing::Line(line) => track.lines.get_mut(line).map(|line| &mut line.marks),
            };
            let Some(marks) = marks else { continue };
            match change.value {
                Some(value) => marks.insert(change.mark.clone(), value),
                None => marks.remove(&change.mark),
            };
        }
        track
    }
}
