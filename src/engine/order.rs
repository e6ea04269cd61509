//! The order of the cards in an `ordered` pile.
//!
//! Shuffling does not fix an order: it makes the cards *loose*. A place that holds a loose card can turn out to be any
//! of them, by chance, when it is drawn. All the cards of a pile that is not ordered are loose.

use super::fault::{Fallible, Problem};
use super::machine::Machine;
use super::{Event, Keeper, Position, Watcher};
use crate::check::types::NONE;
use crate::compile::op::End;
use crate::compile::program::Pile;
use crate::syntax::tree::Visibility;

/// What a place in the order holds, if that is one of the loose cards.
pub(super) const LOOSE: i32 = NONE;

impl<'a> Position<'a> {
    /// How many of each row are loose in a pile.
    #[inline]
    pub(crate) fn loose(&self, pile: usize) -> &'a [i32] {
        &self.slots[self.program.tables.piles[pile].loose.clone()]
    }

    /// The places of a pile from the top down. It has none unless it is ordered.
    pub(super) fn order(&self, pile: usize) -> &'a [i32] {
        let order = &self.slots[self.program.tables.piles[pile].order.clone()];
        if order.is_empty() { order } else { &order[..self.pile_size(pile)] }
    }

    /// Who knows which card lies at a place, counted from the top.
    pub(super) fn place_keeper(&self, pile: usize, place: usize) -> Keeper {
        Keeper::from_number(self.slots[self.program.tables.piles[pile].keepers.start + place])
    }

    /// The card at one end of a pile, unless that is left to chance.
    pub(super) fn card_at_end(&self, pile: usize, end: End) -> Option<i32> {
        let order = self.order(pile);
        let card = if end == End::Top { order.first() } else { order.last() };
        card.copied().filter(|card| *card != LOOSE)
    }

    /// From the top down. The loose ones stand in the order of their table, which tells nothing.
    pub(crate) fn cards(&self, pile: usize) -> impl Iterator<Item = i32> + use<'a> {
        let mut loose =
            (0..).zip(self.loose(pile)).flat_map(|(card, count)| std::iter::repeat_n(card, *count as usize));
        let mut order = self.order(pile).iter().copied();
        std::iter::from_fn(move || order.next().filter(|card| *card != LOOSE).or_else(|| loose.next()))
    }
}

impl<W: Watcher> Machine<'_, W> {
    /// Takes a card from an end of the order, or else from wherever it lies. Says whether it was loose.
    pub fn take_from_order(&mut self, pile: usize, card: i32, end: Option<End>) -> bool {
        let known = &self.program.tables.piles[pile];
        let order = self.position().order(pile);
        let size = order.len();
        let place = match end {
            Some(End::Top) => 0,
            Some(End::Bottom) => size - 1,
            None => {
                let find = |wanted: i32| order.iter().position(|other| *other == wanted);
                find(card).or_else(|| find(LOOSE)).unwrap_or(0)
            }
        };
        let was_loose = order[place] == LOOSE;
        self.slots[known.loose.start + card as usize] -= i32::from(was_loose);
        for row in [&known.order, &known.keepers] {
            self.slots[row.clone()][place..size].rotate_left(1);
            self.slots[row.start + size - 1] = 0;
        }
        was_loose
    }

    /// Where a card was pulled from a concealed pile is a secret, so nobody but its owner knows its places any more.
    /// If some were loose, even how many of those are left would tell, and so the search ends in a shuffle.
    pub fn note_search(&mut self, pile: usize, had_loose_cards: bool) {
        let known = &self.program.tables.piles[pile];
        if known.visibility != Visibility::Open && had_loose_cards {
            self.loosen(pile);
        } else if known.visibility != Visibility::Open {
            let size = self.position().pile_size(pile);
            self.slots[known.keepers.clone()][..size].fill(owner_of(known).number());
        }
    }

    /// Gives a card, or with `None` a loose one, a place with so many above it. The counts do not have it yet.
    pub fn insert_in_order(&mut self, pile: usize, card: i32, keeper: Option<Keeper>, above: usize) {
        let known = &self.program.tables.piles[pile];
        let size = self.position().pile_size(pile);
        self.slots[known.loose.start + card as usize] += i32::from(keeper.is_none());
        let entries = keeper.map_or([LOOSE, 0], |keeper| [card, keeper.number()]);
        for (row, entry) in [&known.order, &known.keepers].into_iter().zip(entries) {
            self.slots[row.start + size] = entry;
            self.slots[row.clone()][above.min(size)..=size].rotate_right(1);
        }
    }

    /// Who sees which card passes between two piles, of whom only one can be noted.
    pub fn witness(&self, from: Option<usize>, into: usize) -> Keeper {
        let piles = &self.program.tables.piles;
        let giver = from.map_or(self.position().reading(), |from| owner_of(&piles[from]));
        match owner_of(&piles[into]) {
            _ if !giver.is_lasting() => Keeper::Everyone,
            Keeper::Nobody => giver,
            taker => taker,
        }
    }

    pub fn make_room(&mut self, pile: usize, cards: usize) -> Fallible {
        let room = self.program.tables.piles[pile].order.len();
        self.scan(room * cards)?;
        if room > 0 && self.position().pile_size(pile) + cards > room {
            Err(Problem::OrderedPileFull)
        } else {
            Ok(())
        }
    }

    /// Makes every card of an ordered pile loose.
    pub fn loosen(&mut self, pile: usize) {
        let known = &self.program.tables.piles[pile];
        if known.is_ordered() {
            let size = self.position().pile_size(pile);
            self.slots.copy_within(known.counts.clone(), known.loose.start);
            self.slots[known.order.start..known.keepers.end].fill(0);
            self.slots[known.order.clone()][..size].fill(LOOSE);
        }
    }

    #[inline(never)]
    pub fn shuffle_pile(&mut self, pile: usize) -> Fallible {
        let known = &self.program.tables.piles[pile];
        self.may_write(known.counts.start)?;
        self.spend(1 + known.order.len() / 4)?;
        self.loosen(pile);
        self.tell(Event::PileShuffled { pile });
        Ok(())
    }

    /// To look at a shuffled card would take a chance event, which a formula cannot wait for.
    pub fn may_look_at_end(&self, pile: i32, end: End) -> Fallible {
        let is_loose = |pile| {
            !self.position().order(pile).is_empty() && self.position().card_at_end(pile, end).is_none()
        };
        if usize::try_from(pile).is_ok_and(is_loose) { Err(Problem::CardIsShuffled) } else { Ok(()) }
    }
}

/// Who always sees a pile's cards.
fn owner_of(pile: &Pile) -> Keeper {
    match pile.visibility {
        Visibility::Open => Keeper::Everyone,
        Visibility::Secret => pile.seat.map_or(Keeper::Nobody, Keeper::Seat),
        Visibility::Hidden => Keeper::Nobody,
    }
}
