//! A state while it runs, and what every instruction needs of it.

use super::fault::{Fallible, Problem};
use super::frontier::Frontier;
use super::{Event, Position, State, Watcher};
use crate::compile::Program;
use crate::compile::op::{PER_WORK, Slot};

/// Recording a roll or a line of the log takes memory, so each counts as this much work.
pub(super) const EVENT_WORK: usize = 20;

/// A state, taken apart for as long as it runs.
pub(super) struct Machine<'a, W> {
    pub program: &'a Program,
    pub slots: &'a mut [i32],
    pub heap: &'a mut Vec<i32>,
    pub stack: &'a mut Vec<i32>,
    pub options: &'a mut Vec<i32>,
    pub searches: &'a mut Vec<Frontier>,
    pub watcher: &'a mut W,
    pub work: &'a mut usize,
    pub allowed_work: &'a mut usize,
    /// The instruction being run.
    pub at: usize,
}

impl<'a, W: Watcher> Machine<'a, W> {
    #[inline]
    pub fn of(state: &'a mut State, program: &'a Program, watcher: &'a mut W) -> Self {
        let State { slots, heap, stack, options, searches, work, allowed_work, next } = state;
        Self { program, slots, heap, stack, options, searches, watcher, work, allowed_work, at: *next }
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> i32 {
        self.slots[slot.index()]
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, value: i32) {
        self.slots[slot.index()] = value;
    }

    /// The piece, square, pile or die in a slot, which must not be `none`.
    #[inline(always)]
    pub fn thing(&self, slot: Slot) -> Fallible<usize> {
        usize::try_from(self.get(slot)).map_err(|_| Problem::MissingThing)
    }

    #[inline(always)]
    pub fn position(&self) -> Position<'_> {
        Position { program: self.program, slots: self.slots, heap: self.heap, at: self.at }
    }

    #[inline(always)]
    pub fn tell(&mut self, event: Event) {
        self.watcher
            .see(event, Position { program: self.program, slots: self.slots, heap: self.heap, at: self.at });
    }

    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Fallible {
        *self.work = self.work.checked_sub(work).ok_or(Problem::TooMuchWork)?;
        Ok(())
    }

    /// Counts going over so many numbers as work.
    #[inline(always)]
    pub fn scan(&mut self, numbers: usize) -> Fallible {
        self.spend(numbers / PER_WORK)
    }

    /// Allows a whole budget of work again, as after each decision.
    #[inline(always)]
    pub fn renew_work(&mut self) {
        let budget = self.program.rules.budgets.work_between_decisions;
        *self.allowed_work += budget - *self.work;
        *self.work = budget;
    }
}
