//! Tells what a choice does to rivals from what they go on to do in their own turns.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::compile::op::Slot;
use crate::compile::program::Actor;
use crate::engine::{Event, Position};

/// The turn in which the choice is made.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    /// The slots of the loops that have given it, each with the chooser that it holds.
    loops: Rc<[(u32, i32)]>,
    has_passed: bool,
    /// The fields written in it, as slots.
    written: BTreeSet<usize>,
}

impl Turn {
    /// The turn of the seat that is being asked.
    pub fn of(seat: usize, position: Position<'_>) -> Self {
        let loops = position.program.tables.turn_loops.iter().filter_map(|actor| {
            let (slot, chooser) = match *actor {
                Actor::Piece(slot) => (slot, position.acting_piece()?),
                Actor::Player(slot) => (slot, seat),
            };
            (position.get(slot) == chooser as i32).then_some((slot.0, chooser as i32))
        });
        // What is chosen together is played out later, in everybody's turns.
        Self { loops: loops.filter(|_| !position.is_in_together()).collect(), ..Self::default() }
    }

    pub fn see(&mut self, event: Event, position: Position<'_>) {
        self.has_passed |= matches!(event, Event::Round)
            || self.loops.iter().any(|(slot, chooser)| position.get(Slot(*slot)) != *chooser);
        if let (Event::Stored { column, of, .. }, false) = (event, self.has_passed) {
            self.written.insert(column + of as usize);
        }
    }

    pub fn has_passed(&self) -> bool {
        self.has_passed
    }

    pub fn has_written(&self, field: Slot) -> bool {
        self.written.contains(&field.index())
    }
}
