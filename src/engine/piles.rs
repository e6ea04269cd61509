//! Moving cards between piles.

use super::fault::{Fallible, Problem};
use super::machine::Machine;
use super::order::LOOSE;
use super::{Event, Watcher};
use crate::check::types::NONE;
use crate::compile::op::{End, Op, Slot};
use crate::limits;

/// How one card gets from a pile to another. An absent pile is the box.
#[derive(Clone, Copy)]
struct Passage {
    from: Option<usize>,
    /// The end that it comes off, if it is not picked out by name.
    from_end: Option<End>,
    into: Option<usize>,
    /// How many cards stay above it, at most.
    above: usize,
    /// Whether it goes along with its whole pile, and so stays shuffled if it was.
    stays_loose: bool,
}

impl<W: Watcher> Machine<'_, W> {
    /// Carries out a draw, unless its card is left to chance. Says whether the game must wait for that.
    #[inline(never)]
    pub fn draw(&mut self, to: Slot, from: Slot, into: Slot, end: End) -> Fallible<bool> {
        let from = self.thing(from)?;
        let into = self.thing(into).ok();
        self.may_use([Some(from), into])?;
        self.scan(self.program.tables.piles[from].counts.len())?;
        if self.is_empty(from) {
            self.refill(from)?;
        }
        if self.is_empty(from) {
            self.set(to, NONE);
            return Ok(false);
        }
        into.filter(|into| *into != from).into_iter().try_for_each(|into| self.make_room(into, 1))?;
        let Some(card) = self.position().card_at_end(from, end) else { return Ok(true) };
        self.spend(1 + self.program.tables.piles[from].order.len() / 8)?;
        self.take_drawn(card);
        Ok(false)
    }

    /// Ends the draw that is running with this card.
    pub fn take_drawn(&mut self, card: i32) {
        let Op::Draw { to, from, into, from_end, into_end } = self.program.code[self.at] else { return };
        let from = self.get(from) as usize;
        let into = self.thing(into).ok();
        let above = if into_end == End::Top { 0 } else { usize::MAX };
        self.set(to, card);
        self.move_card(
            card,
            Passage { from: Some(from), from_end: Some(from_end), into, above, stays_loose: false },
        );
        self.tell(Event::Drew { card, from, into });
    }

    pub fn is_empty(&self, pile: usize) -> bool {
        self.position().counts(pile).iter().all(|count| *count == 0)
    }

    /// Shuffles the cards of the pile that refills an empty one into it.
    fn refill(&mut self, pile: usize) -> Fallible {
        let piles = &self.program.tables.piles;
        let Some(source) = piles[pile].refill.filter(|source| !self.is_empty(*source)) else { return Ok(()) };
        self.may_use([Some(source), None])?;
        if piles[pile].is_ordered() && self.position().pile_size(source) > piles[pile].order.len() {
            return Err(Problem::OrderedPileFull);
        }
        self.note_arrival(Some(source), pile);
        self.slots.copy_within(piles[source].counts.clone(), piles[pile].counts.start);
        self.slots[piles[source].slots()].fill(0);
        self.loosen(pile);
        self.note_departure(source);
        self.tell(Event::Refilled { pile });
        Ok(())
    }

    /// Several cards go on an ordered pile as they are, with the first of them uppermost.
    #[inline(never)]
    pub fn put(&mut self, many: bool, cards: i32, from: i32, into: i32, end: End) -> Fallible {
        let from = usize::try_from(from).ok();
        let into = usize::try_from(into).ok();
        self.may_use([from, into])?;
        let count = if many { self.position().items(cards).len() } else { 1 };
        self.spend(count)?;
        if let (None, Some(into)) = (from, into) {
            self.scan(self.position().counts(into).len())?;
            if self.position().pile_size(into) + count > limits::CARDS {
                return Err(Problem::TooManyCards);
            }
        }
        into.filter(|_| into != from).into_iter().try_for_each(|into| self.make_room(into, count))?;
        let ordered = from.filter(|from| self.program.tables.piles[*from].is_ordered());
        self.scan(ordered.map_or(0, |from| count * self.program.tables.piles[from].order.len()))?;
        let position = self.position();
        let is_whole = many
            && ordered.is_some_and(|from| position.cards(from).eq(position.items(cards).iter().copied()));
        let had_loose_cards = ordered.is_some_and(|from| position.order(from).contains(&LOOSE));
        for at in 0..count {
            let card = if many { self.position().items(cards)[at] } else { cards };
            if card == NONE {
                return Err(Problem::MissingThing);
            }
            if from.is_some_and(|from| self.position().counts(from)[card as usize] == 0) {
                return Err(Problem::CardNotThere);
            }
            let above = if end == End::Top { at } else { usize::MAX };
            let from_end = (is_whole && from != into).then_some(End::Top);
            self.move_card(card, Passage { from, from_end, into, above, stays_loose: is_whole });
            self.tell(Event::Put { card, from, into });
        }
        if let Some(from) = ordered.filter(|_| count > 0) {
            self.note_search(from, had_loose_cards);
        }
        Ok(())
    }

    fn move_card(&mut self, card: i32, Passage { from, from_end, into, above, stays_loose }: Passage) {
        let piles = &self.program.tables.piles;
        if let Some(into) = into {
            self.note_arrival(from, into);
        }
        let mut was_loose = false;
        if let Some(from) = from {
            was_loose = piles[from].is_ordered() && self.take_from_order(from, card, from_end);
            self.slots[piles[from].counts.start + card as usize] -= 1;
        }
        if let Some(into) = into {
            if piles[into].is_ordered() {
                let keeper = (!(was_loose && stays_loose)).then(|| self.witness(from, into));
                self.insert_in_order(into, card, keeper, above);
            }
            self.slots[piles[into].counts.start + card as usize] += 1;
            // Somebody may know a card that had a settled place, wherever it goes.
            self.slots[piles[into].skewed.index()] |=
                i32::from(from.is_some_and(|from| piles[from].is_ordered()) && !was_loose);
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
