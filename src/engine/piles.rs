//! Moving cards between piles.

use super::fault::{Fallible, Problem};
use super::machine::Machine;
use super::{Event, Watcher};
use crate::check::types::NONE;
use crate::compile::op::Slot;
use crate::limits;

impl<W: Watcher> Machine<'_, W> {
    /// Whether there is a card to draw, after refilling the pile if it is empty.
    #[inline(never)]
    pub fn can_draw(&mut self, from: Slot, into: Slot) -> Fallible<bool> {
        let (from, piles) = (self.thing(from)?, &self.program.tables.piles);
        self.may_use([Some(from), self.thing(into).ok()])?;
        self.scan(piles[from].counts.len())?;
        let is_empty = |this: &Self, pile| this.position().counts(pile).iter().all(|count| *count == 0);
        if let Some(refill) =
            piles[from].refill.filter(|refill| is_empty(self, from) && !is_empty(self, *refill))
        {
            self.may_use([Some(refill), None])?;
            self.note_arrival(Some(refill), from);
            self.slots.copy_within(piles[refill].counts.clone(), piles[from].counts.start);
            self.slots[piles[refill].counts.clone()].fill(0);
            self.note_departure(refill);
            self.tell(Event::Refilled { pile: from });
        }
        Ok(!is_empty(self, from))
    }

    #[inline(never)]
    pub fn put(&mut self, many: bool, cards: i32, from: i32, into: i32) -> Fallible {
        let (from, into) = (usize::try_from(from).ok(), usize::try_from(into).ok());
        self.may_use([from, into])?;
        let count = if many { self.position().items(cards).len() } else { 1 };
        self.spend(count)?;
        if let (None, Some(into)) = (from, into) {
            self.scan(self.position().counts(into).len())?;
            if self.position().pile_size(into) + count > limits::CARDS {
                return Err(Problem::TooManyCards);
            }
        }
        for at in 0..count {
            let card = if many { self.position().items(cards)[at] } else { cards };
            if card == NONE {
                return Err(Problem::MissingThing);
            }
            if from.is_some_and(|from| self.position().counts(from)[card as usize] == 0) {
                return Err(Problem::CardNotThere);
            }
            self.move_card(card, from, into);
            self.tell(Event::Put { card, from, into });
        }
        Ok(())
    }

    pub fn move_card(&mut self, card: i32, from: Option<usize>, into: Option<usize>) {
        if let Some(into) = into {
            self.note_arrival(from, into);
        }
        for (pile, change) in [(from, -1), (into, 1)] {
            if let Some(pile) = pile {
                self.slots[self.program.tables.piles[pile].counts.start + card as usize] += change;
            }
        }
        if let Some(from) = from {
            self.note_departure(from);
        }
    }

    fn may_use(&self, piles: [Option<usize>; 2]) -> Fallible {
        piles
            .into_iter()
            .flatten()
            .try_for_each(|pile| self.may_write(self.program.tables.piles[pile].counts.start))
    }
}
