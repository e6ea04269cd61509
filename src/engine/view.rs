//! What one seat knows. A bot gets this, and never the state.

use super::chance::card_at;
use super::order::LOOSE;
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
        if self.may_hold_anything(pile)
            || self.pool_of(pile).any(|other| self.unknown_places(other).next().is_some())
        {
            return false;
        }
        let is_in_pool = |card: &usize| self.pool_of(pile).any(|other| position.counts(other)[*card] > 0);
        let kinds = (0..position.counts(pile).len()).filter(is_in_pool).count();
        kinds == 1 || self.pool_of(pile).all(|other| other == pile || position.pile_size(other) == 0)
    }

    /// Whether a card of this pile is as likely to be any one of its pool's as any other, for all that the seat knows.
    pub(crate) fn is_well_mixed(&self, pile: usize) -> bool {
        let is_skewed = |pile: usize| {
            self.state.slots[self.program.tables.piles[pile].skewed.index()] > 0
                || self.unknown_places(pile).next().is_some()
        };
        !self.may_hold_anything(pile) && !self.pool_of(pile).any(is_skewed)
    }

    /// The places of an ordered pile whose cards the seat does not know, though they are settled.
    fn unknown_places(&self, pile: usize) -> impl Iterator<Item = usize> {
        let position = self.state.position(self.program);
        let order = position.order(pile);
        (0..order.len()).filter(move |place| {
            order[*place] != LOOSE && !position.place_keeper(pile, *place).includes(self.seat)
        })
    }

    /// Deals the loose cards of the unseen piles anew, and with them those whose places the seat does not know.
    fn deal(&self, sample: &mut State, stream: &mut Stream) {
        let piles = &self.program.tables.piles;
        let unseen = || (0..piles.len()).filter(|pile| self.is_unseen(*pile));
        let ordered = || unseen().filter(|pile| piles[*pile].is_ordered());
        for pile in ordered() {
            for place in self.unknown_places(pile) {
                let card = sample.slots[piles[pile].order.start + place];
                sample.slots[piles[pile].loose.start + card as usize] += 1;
            }
        }
        for pile in unseen() {
            if self.may_hold_anything(pile) {
                self.deal_anything(pile, sample, stream);
            } else if self.pool_of(pile).next() == Some(pile) {
                self.deal_pool(pile, sample, stream);
            }
        }
        ordered().for_each(|pile| self.deal_places(pile, sample, stream));
        self.return_own_cards(sample);
    }

    /// How many of a pile's cards are dealt anew.
    fn cards_to_deal(&self, pile: usize) -> usize {
        self.state.position(self.program).loose(pile).iter().sum::<i32>() as usize
            + self.unknown_places(pile).count()
    }

    fn deal_anything(&self, pile: usize, sample: &mut State, stream: &mut Stream) {
        let loose = &mut sample.slots[self.program.tables.piles[pile].loose.clone()];
        loose.fill(0);
        for _ in 0..self.cards_to_deal(pile) {
            loose[stream.below(loose.len())] += 1;
        }
    }

    /// Gathers the pool's cards in its largest pile, and deals the others their number from there.
    fn deal_pool(&self, first: usize, sample: &mut State, stream: &mut Stream) {
        let piles = &self.program.tables.piles;
        let stock = self.pool_of(first).max_by_key(|pile| self.cards_to_deal(*pile)).unwrap_or(first);
        let stock_cards = piles[stock].loose.clone();
        let others = self.pool_of(first).filter(|pile| *pile != stock);
        let mut left = self.cards_to_deal(stock);
        for pile in others.clone() {
            for (from, into) in piles[pile].loose.clone().zip(stock_cards.clone()) {
                sample.slots[into] += std::mem::take(&mut sample.slots[from]);
            }
            left += self.cards_to_deal(pile);
        }
        for pile in others.flat_map(|pile| std::iter::repeat_n(pile, self.cards_to_deal(pile))) {
            let card = card_at(&sample.slots[stock_cards.clone()], stream.below(left));
            sample.slots[stock_cards.start + card] -= 1;
            sample.slots[piles[pile].loose.start + card] += 1;
            left -= 1;
        }
    }

    /// Settles the unknown places of an ordered pile again from its new cards, and counts what it now holds.
    fn deal_places(&self, pile: usize, sample: &mut State, stream: &mut Stream) {
        let known = &self.program.tables.piles[pile];
        let cards = self.cards_to_deal(pile);
        for (dealt, place) in self.unknown_places(pile).enumerate() {
            let card = card_at(&sample.slots[known.loose.clone()], stream.below(cards - dealt));
            sample.slots[known.loose.start + card] -= 1;
            sample.slots[known.order.start + place] = card as i32;
        }
        sample.slots.copy_within(known.loose.clone(), known.counts.start);
        for place in 0..self.state.position(self.program).pile_size(pile) {
            if let Ok(card) = usize::try_from(sample.slots[known.order.start + place]) {
                sample.slots[known.counts.start + card] += 1;
            }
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
            for &card in cards.iter().filter(|card| **card != NONE) {
                let dealt = sample.position(self.program);
                let is_missing = dealt.counts(pile)[card as usize] == 0
                    && dealt.loose(pile).iter().any(|count| *count > 0);
                let holder = self.pool_of(pile).find(|other| dealt.loose(*other)[card as usize] > 0);
                if let Some(holder) = holder.filter(|_| is_missing) {
                    sample.exchange(self.program, card, holder, pile);
                }
            }
        }
    }
}

impl State {
    /// Moves a loose `card` between two piles that a seat cannot tell apart, and any other back in its place.
    pub(crate) fn exchange(&mut self, program: &Program, card: i32, from: usize, into: usize) {
        let card = card as usize;
        let other = card_at(self.position(program).loose(into), 0);
        for (pile, row, change) in [(from, card, -1), (into, card, 1), (into, other, -1), (from, other, 1)] {
            let pile = &program.tables.piles[pile];
            self.slots[pile.loose.start + row] += change;
            if pile.is_ordered() {
                self.slots[pile.counts.start + row] += change;
            }
        }
    }
}
