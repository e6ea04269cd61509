//! Pools: once a card has passed unseen between two piles, someone who sees neither knows only what both hold together.

use super::machine::Machine;
use super::{Position, Watcher};
use crate::compile::Program;
use crate::syntax::tree::Visibility;

impl<W: Watcher> Machine<'_, W> {
    /// Notes that a card is about to reach a pile, from another or from the box.
    pub fn note_arrival(&mut self, from: Option<usize>, into: usize) {
        let piles = &self.program.tables.piles;
        if piles[into].visibility == Visibility::Open {
            return;
        }
        self.set(piles[into].revealed, 0);
        let position = self.position();
        let pools = position.pools();
        // Everyone knows which card comes out of the box, unless a secret has named it.
        let is_unseen =
            self.is_face_down(from, Some(into)) && (from.is_some() || position.reading().is_lasting());
        let source = from.unwrap_or(piles.len());
        let is_skewed = if is_unseen {
            from.is_some_and(|from| self.get(piles[from].skewed) > 0)
                || (pools[source] != pools[into] && position.pile_size(into) > 0)
        } else {
            pools.iter().filter(|pool| **pool == pools[into]).count() > 1
        };
        self.slots[piles[into].skewed.index()] |= i32::from(is_skewed);
        if is_unseen {
            join(&mut rows(self.program, self.slots)[..=piles.len()], source, into);
        }
    }

    /// Notes that a card has left a pile. Everyone knows what an empty one holds, so that leaves its pool.
    pub fn note_departure(&mut self, from: usize) {
        let piles = &self.program.tables.piles;
        if piles[from].visibility == Visibility::Open {
            return;
        }
        self.set(piles[from].revealed, 0);
        if !self.is_empty(from) {
            return;
        }
        self.set(piles[from].skewed, 0);
        let pools = &mut rows(self.program, self.slots)[..=piles.len()];
        let named_after_it = |pile: &usize| *pile != from && pools[*pile] == from as i32;
        if let Some(heir) = (0..pools.len()).find(named_after_it) {
            pools.iter_mut().filter(|pool| **pool == from as i32).for_each(|pool| *pool = heir as i32);
        }
        pools[from] = from as i32;
    }

    /// Keeps the pools as they are when a `together` begins.
    pub fn seal_pools(&mut self) {
        let [now, before, after] = sealed_rows(self.program, self.slots);
        before.copy_from_slice(now);
        after.copy_from_slice(now);
    }

    /// That a part has passed cards between two piles is as sealed as all else that it has done.
    pub fn keep_pools_apart(&mut self, all_have_ended: bool) {
        let [now, before, after] = sealed_rows(self.program, self.slots);
        for (pile, pool) in now.iter().enumerate() {
            join(after, pile, *pool as usize);
        }
        now.copy_from_slice(if all_have_ended { after } else { before });
    }
}

impl<'a> Position<'a> {
    /// For each pile, and last for the box, the number of one pile of its pool.
    #[inline]
    pub(super) fn pools(&self) -> &'a [i32] {
        &self.slots[self.program.layout.pools.index()..][..=self.program.tables.piles.len()]
    }
}

/// Forgets the cards that the ended parts of a `together` have passed.
pub(super) fn forget_ended_parts(program: &Program, slots: &mut [i32]) {
    let [_, before, after] = sealed_rows(program, slots);
    after.copy_from_slice(before);
}

fn rows<'a>(program: &Program, slots: &'a mut [i32]) -> &'a mut [i32] {
    &mut slots[program.layout.pools.index()..]
}

/// The pools as they are, as they were when the `together` began, and as its ended parts have left them.
fn sealed_rows<'a>(program: &Program, slots: &'a mut [i32]) -> [&'a mut [i32]; 3] {
    let pools = program.tables.piles.len() + 1;
    let (now, rest) = rows(program, slots).split_at_mut(pools);
    let (before, rest) = rest.split_at_mut(pools);
    [now, before, &mut rest[..pools]]
}

fn join(pools: &mut [i32], one: usize, other: usize) {
    let old = pools[one];
    let new = pools[other];
    if old != new {
        pools.iter_mut().filter(|pool| **pool == old).for_each(|pool| *pool = new);
    }
}
