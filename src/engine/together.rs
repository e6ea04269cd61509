//! `together`: the players' parts run one after another, but none can see what another has done.
//!
//! A part changes its player's own slots in place. When it ends, those are swapped with their shadow, which holds
//! their values from before. When all parts have ended, the shadow is copied back.

use super::fault::{Fallible, Problem};
use super::machine::Machine;
use super::pools;
use super::{Event, State, Watcher};
use crate::check::types::NONE;
use crate::compile::Program;
use crate::compile::program::SlotOwner;
use crate::syntax::tree::Visibility;

/// The values of `Layout::branches`.
const ABSENT: i32 = 0;
const WAITING: i32 = 1;
const BEGUN: i32 = 2;

impl<W: Watcher> Machine<'_, W> {
    #[inline(always)]
    pub fn may_write(&self, slot: usize) -> Fallible {
        let layout = &self.program.layout;
        if layout.shadow.is_none() {
            return Ok(());
        }
        let branch = self.get(layout.branch);
        if branch == NONE || seat_of(self.program, self.slots, slot) == branch {
            Ok(())
        } else {
            Err(Problem::NotTheirs)
        }
    }

    pub fn not_in_together(&self) -> Fallible {
        if self.get(self.program.layout.branch) == NONE { Ok(()) } else { Err(Problem::NotTheirs) }
    }

    #[inline(never)]
    pub fn begin_together(&mut self, players: i32) -> Fallible {
        self.not_in_together()?;
        let layout = &self.program.layout;
        self.scan(self.program.seats() * self.position().items(players).len())?;
        for seat in 0..self.program.seats() {
            let takes_part = self.position().items(players).contains(&(seat as i32));
            self.set(layout.branches.plus(seat), if takes_part { WAITING } else { ABSENT });
        }
        self.slots.copy_within(..layout.owners.len(), layout.shadow.unwrap_or_default().index());
        self.seal_pools();
        Ok(())
    }

    /// Ends the part that is running, and gives the seat whose part is next.
    #[inline(never)]
    pub fn next_branch(&mut self) -> Fallible<Option<usize>> {
        let layout = &self.program.layout;
        self.spend(1 + layout.owners.len() / 4)?;
        swap_with_shadow(self.program, self.slots, self.get(layout.branch));
        let seat = (0..self.program.seats()).find(|seat| self.get(layout.branches.plus(*seat)) == WAITING);
        match seat {
            Some(seat) => self.set(layout.branches.plus(seat), BEGUN),
            None => {
                let shadow = layout.shadow.unwrap_or_default().index();
                self.slots.copy_within(shadow..shadow + layout.owners.len(), 0);
            }
        }
        self.keep_pools_apart(seat.is_none());
        if seat.is_none() {
            self.unseal_names();
        }
        self.set(layout.branch, seat.map_or(NONE, |seat| seat as i32));
        self.tell(Event::Branch { seat });
        Ok(seat)
    }
}

impl State {
    /// The game as `viewer` knows it in the middle of a `together`: as it began, with only their own changes.
    pub(crate) fn as_known_to(&self, program: &Program, viewer: Option<usize>) -> State {
        let (mut known, branch) = (self.clone(), self.slots[program.layout.branch.index()]);
        let viewer = viewer.map_or(NONE, |seat| seat as i32);
        if branch != NONE && branch != viewer {
            swap_with_shadow(program, &mut known.slots, branch);
            swap_with_shadow(program, &mut known.slots, viewer);
        }
        known
    }

    /// The game about to begin the part of `seat`, as if the parts before it had ended; nothing if it has none to come.
    ///
    /// `next_part_at` is the instruction of the running `together` that begins each part.
    pub(crate) fn skipped_to_part(
        &self,
        program: &Program,
        next_part_at: usize,
        seat: usize,
    ) -> Option<State> {
        let mut skipped = self.clone();
        let (status, earlier) = skipped.slots[program.layout.branches.index()..][..=seat].split_last_mut()?;
        if *status != WAITING {
            return None;
        }
        earlier.iter_mut().filter(|status| **status == WAITING).for_each(|status| *status = ABSENT);
        skipped.options.clear();
        skipped.next = next_part_at;
        Some(skipped)
    }

    /// Undoes the parts that other players have ended, and lets them run again after this one.
    pub(super) fn forget_other_branches(&mut self, program: &Program) {
        let layout = &program.layout;
        let (branch, Some(shadow)) = (self.slots[layout.branch.index()], layout.shadow) else { return };
        if branch == NONE {
            return;
        }
        for slot in 0..layout.owners.len() {
            if seat_of(program, &self.slots, slot) != branch {
                self.slots[shadow.index() + slot] = self.slots[slot];
            }
        }
        // The other parts start from the shadow, where this player's hidden things must be as made up as elsewhere.
        let piles = program.tables.piles.iter().filter(|pile| pile.visibility == Visibility::Hidden);
        let fields = program.tables.secrets.fields.iter().flat_map(|field| {
            let unseen = field.seats.iter().enumerate().filter(|(_, seat)| seat.is_none());
            unseen.flat_map(|(of, _)| field.slots(of))
        });
        for slot in
            piles.flat_map(|pile| pile.slots()).chain(fields).filter(|slot| *slot < layout.owners.len())
        {
            self.slots[shadow.index() + slot] = self.slots[slot];
        }
        pools::forget_ended_parts(program, &mut self.slots);
        for (seat, status) in self.slots[layout.branches.index()..][..program.seats()].iter_mut().enumerate()
        {
            if *status == BEGUN && seat as i32 != branch {
                *status = WAITING;
            }
        }
    }
}

fn swap_with_shadow(program: &Program, slots: &mut [i32], seat: i32) {
    let Some(shadow) = program.layout.shadow.filter(|_| seat != NONE) else { return };
    for slot in 0..program.layout.owners.len() {
        if seat_of(program, slots, slot) == seat {
            slots.swap(slot, shadow.index() + slot);
        }
    }
}

/// The seat that may change a slot in `together`, or `none`.
#[inline]
fn seat_of(program: &Program, slots: &[i32], slot: usize) -> i32 {
    match program.layout.owners.get(slot) {
        Some(SlotOwner::Seat(seat)) => i32::from(*seat),
        Some(SlotOwner::Piece(piece)) => slots[program.layout.owner.index() + usize::from(*piece)],
        None => NONE,
    }
}
