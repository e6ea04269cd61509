//! What one seat knows. A bot gets this, and never the state.

use super::State;
use super::chance::card_at;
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

    /// Overwrites `sample` with a game that looks the same to this seat, in which all that it cannot see is dealt anew.
    ///
    /// The result, and how many numbers it takes from the stream, depend only on what the seat can see.
    pub fn sample(&self, sample: &mut State, stream: &mut Stream) {
        sample.clone_from(self.state);
        let piles = &self.program.tables.piles;
        for first in (0..piles.len()).filter(|pile| self.is_unseen(*pile)) {
            if self.pool_of(first).next() == Some(first) {
                self.deal_pool(first, sample, stream);
            }
        }
        for secret in &self.program.tables.secrets {
            let pile = sample.slots[secret.pile.index()];
            if pile != NONE && self.is_unseen(pile as usize) {
                replace_secret(sample, self.program, secret, stream);
            }
        }
        sample.forget_other_branches(self.program);
    }

    pub(crate) fn is_unseen(&self, pile: usize) -> bool {
        !self.program.tables.piles[pile].is_seen_by(Some(self.seat))
    }

    /// The piles that this seat cannot see and whose cards it cannot tell from those of `pile`, that one included.
    pub(crate) fn pool_of(&self, pile: usize) -> impl Iterator<Item = usize> + Clone {
        let (piles, slots) = (&self.program.tables.piles, &self.state.slots);
        (0..piles.len()).filter(move |other| {
            slots[piles[*other].pool.index()] == slots[piles[pile].pool.index()] && self.is_unseen(*other)
        })
    }

    /// Gathers the pool's cards in its largest pile, and deals the others their number from there.
    fn deal_pool(&self, first: usize, sample: &mut State, stream: &mut Stream) {
        let (piles, position) = (&self.program.tables.piles, self.state.position(self.program));
        let size = |pile: usize| position.pile_size(pile);
        let stock = self.pool_of(first).max_by_key(|pile| size(*pile)).unwrap_or(first);
        let (stock_counts, others) =
            (piles[stock].counts.clone(), self.pool_of(first).filter(|pile| *pile != stock));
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

/// Gives a name that holds another player's cards as many others from the pile where they lie.
fn replace_secret(
    sample: &mut State,
    program: &Program,
    secret: &crate::compile::program::Secret,
    stream: &mut Stream,
) {
    let position = sample.position(program);
    let (value, mut counts) =
        (position.get(secret.value), position.counts(position.get(secret.pile) as usize).to_vec());
    let mut draw = || {
        let card = card_at(&counts, stream.below(counts.iter().sum::<i32>() as usize));
        counts[card] = (counts[card] - 1).max(0);
        card as i32
    };
    match usize::try_from(value) {
        Ok(list) if secret.is_list => {
            let length = sample.heap[list] as usize;
            sample.heap[list + 1..][..length].fill_with(draw);
        }
        Ok(_) => sample.slots[secret.value.index()] = draw(),
        Err(_) => {}
    }
}
