//! Tells what comes of a choice from what rivals go on to do in their own turns, and from what the next round brings.

use std::collections::{BTreeMap, BTreeSet};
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
    /// Once another round has begun, what the fields that it writes held before.
    next_round: Option<BTreeMap<usize, i32>>,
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
        if let Event::Round = event {
            self.next_round.get_or_insert_default();
        } else if let Event::Stored { column, of, old } = event {
            let slot = column + of as usize;
            self.written.extend((!self.has_passed).then_some(slot));
            self.next_round.iter_mut().for_each(|held| _ = held.entry(slot).or_insert(old));
        }
    }

    /// Whether what happens now belongs to another seat's turn, or to the next round.
    pub fn has_given_way(&self, seat: usize, position: Position<'_>) -> bool {
        self.next_round.is_some()
            || self.has_passed && position.acting_seat().is_some_and(|acting| acting != seat)
    }

    /// Nothing if the field still holds that.
    pub fn as_the_round_ended(&self, field: Slot) -> Option<i32> {
        self.next_round.as_ref()?.get(&field.index()).copied()
    }

    pub fn has_written(&self, field: Slot) -> bool {
        self.written.contains(&field.index())
    }
}
