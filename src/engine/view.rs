//! What one seat knows. A bot gets this, and never the state.

use super::chance::card_at;
use super::{Position, State};
use crate::check::types::NONE;
use crate::compile::Program;
use crate::random::Stream;

/// A decision as the seat that must make it sees it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    program: &'a Program,
    state: &'a State,
    seat: usize,
}

impl<'a> View<'a> {
    /// `state` must be waiting for a decision by `seat`.
    #[inline]
    pub fn new(program: &'a Program, state: &'a State, seat: usize) -> Self {
        Self { program, state, seat }
    }

    pub fn program(&self) -> &'a Program {
        self.program
    }

    pub fn seat(&self) -> usize {
        self.seat
    }

    #[inline]
    pub fn option_count(&self) -> usize {
        self.state.option_count()
    }

    #[inline]
    pub(crate) fn options(&self) -> &'a [i32] {
        self.state.options()
    }

    /// Overwrites `sample` with a game that looks the same to this seat, in which all that it cannot see is made up.
    ///
    /// The result, and how many numbers it takes from the stream, depend only on what the seat can see.
    pub fn sample(&self, sample: &mut State, stream: &mut Stream) {
        sample.clone_from(self.state);
        if !self.program.model().secrecy.matters {
            return;
        }
        self.deal(sample, stream);
        if sample.conceals_values_from(self.program, self.seat) {
            sample.guess_values(self.program, self.seat, stream);
        }
        sample.forget_other_branches(self.program);
    }

    /// The game with `none` in each name and field that the seat does not know. It is copied only if there is any.
    ///
    /// This is much cheaper than a sample, but deals no cards: of a pile that the seat cannot see, read only the size.
    #[inline]
    pub fn known<'s>(&self, scratch: &'s mut State) -> Position<'s>
    where
        'a: 's,
    {
        if !self.state.conceals_values_from(self.program, self.seat) {
            return self.state.position(self.program);
        }
        scratch.clone_from(self.state);
        scratch.erase_values(self.program, self.seat, &mut |_, _| NONE);
        scratch.position(self.program)
    }

    pub(crate) fn is_unseen(&self, pile: usize) -> bool {
        !self.state.position(self.program).pile_keeper(pile).includes(self.seat)
    }

    /// The piles that this seat cannot see and whose cards it cannot tell from those of `pile`, that one included.
    pub(crate) fn pool_of(&self, pile: usize) -> impl Iterator<Item = usize> + Clone {
        let pools = self.state.position(self.program).pools();
        (0..self.program.tables.piles.len())
            .filter(move |other| pools[*other] == pools[pile] && self.is_unseen(*other))
    }

    /// Whether a card has come unseen out of the box into this pile's pool, so that it may hold anything.
    pub(crate) fn may_hold_anything(&self, pile: usize) -> bool {
        let pools = self.state.position(self.program).pools();
        Some(&pools[pile]) == pools.last()
    }

    /// Whether the seat can work out what a pile holds, seen or not.
    pub(crate) fn can_tell(&self, pile: usize) -> bool {
        let position = self.state.position(self.program);
        if !self.is_unseen(pile) || position.pile_size(pile) == 0 {
            return true;
        }
        if self.may_hold_anything(pile) {
            return false;
        }
        let is_in_pool = |card: &usize| self.pool_of(pile).any(|other| position.counts(other)[*card] > 0);
        let kinds = (0..position.counts(pile).len()).filter(is_in_pool).count();
        kinds == 1 || self.pool_of(pile).all(|other| other == pile || position.pile_size(other) == 0)
    }

    /// Whether a card of this pile is as likely to be any one of its pool's as any other, for all that the seat knows.
    pub(crate) fn is_well_mixed(&self, pile: usize) -> bool {
        let is_skewed = |pile: usize| self.state.slots[self.program.tables.piles[pile].skewed.index()] > 0;
        !self.may_hold_anything(pile) && !self.pool_of(pile).any(is_skewed)
    }

    fn deal(&self, sample: &mut State, stream: &mut Stream) {
        for pile in (0..self.program.tables.piles.len()).filter(|pile| self.is_unseen(*pile)) {
            if self.may_hold_anything(pile) {
                self.deal_anything(pile, sample, stream);
            } else if self.pool_of(pile).next() == Some(pile) {
                self.deal_pool(pile, sample, stream);
            }
        }
        self.return_own_cards(sample);
    }

    fn deal_anything(&self, pile: usize, sample: &mut State, stream: &mut Stream) {
        let size = self.state.position(self.program).pile_size(pile);
        let counts = &mut sample.slots[self.program.tables.piles[pile].counts.clone()];
        counts.fill(0);
        for _ in 0..size {
            counts[stream.below(counts.len())] += 1;
        }
    }

    /// Gathers the pool's cards in its largest pile, and deals the others their number from there.
    fn deal_pool(&self, first: usize, sample: &mut State, stream: &mut Stream) {
        let piles = &self.program.tables.piles;
        let size = |pile: usize| self.state.position(self.program).pile_size(pile);
        let stock = self.pool_of(first).max_by_key(|pile| size(*pile)).unwrap_or(first);
        let stock_counts = piles[stock].counts.clone();
        let others = self.pool_of(first).filter(|pile| *pile != stock);
        let mut left = size(stock);
        for pile in others.clone() {
            for (from, into) in piles[pile].counts.clone().zip(stock_counts.clone()) {
                sample.slots[into] += std::mem::take(&mut sample.slots[from]);
            }
            left += size(pile);
        }
        for pile in others.flat_map(|pile| std::iter::repeat_n(pile, size(pile))) {
            let card = card_at(&sample.slots[stock_counts.clone()], stream.below(left));
            sample.slots[stock_counts.start + card] -= 1;
            sample.slots[piles[pile].counts.start + card] += 1;
            left -= 1;
        }
    }

    /// A card that the seat knows by a name, and has seen laid face down, is put back where the deal took it from.
    fn return_own_cards(&self, sample: &mut State) {
        let position = self.state.position(self.program);
        for name in &self.program.tables.secrets.names {
            let Ok(pile) = usize::try_from(position.get(name.pile)) else { continue };
            if !position.name_keeper(name).includes(self.seat)
                || !self.is_unseen(pile)
                || self.may_hold_anything(pile)
            {
                continue;
            }
            let value = [position.get(name.value)];
            let cards = if name.ty.is_temporary() { position.items(value[0]) } else { &value };
            for &card in cards.iter().filter(|card| **card != NONE && position.pile_size(pile) > 0) {
                let holds = |pile: &usize| sample.position(self.program).counts(*pile)[card as usize] > 0;
                if let Some(holder) = self.pool_of(pile).find(holds).filter(|_| !holds(&pile)) {
                    sample.exchange(self.program, card, holder, pile);
                }
            }
        }
    }
}

impl State {
    /// Moves `card` between two piles that a seat cannot tell apart, and any other card back in its place.
    pub(crate) fn exchange(&mut self, program: &Program, card: i32, from: usize, into: usize) {
        let other = card_at(self.position(program).counts(into), 0);
        let [from, into] = [from, into].map(|pile| program.tables.piles[pile].counts.start);
        for (slot, change) in
            [(from + card as usize, -1), (into + card as usize, 1), (into + other, -1), (from + other, 1)]
        {
            self.slots[slot] += change;
        }
    }
}
