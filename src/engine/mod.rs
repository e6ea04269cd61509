//! Runs a program to its next pause. It holds no generator, clock or text: the caller supplies every answer.

mod chance;
mod choices;
mod event;
mod fault;
mod field_lists;
mod frontier;
mod guess;
mod interpreter;
mod lists;
mod longer;
mod machine;
mod order;
mod pieces;
mod piles;
mod pools;
mod position;
mod prices;
mod ranking;
mod readings;
mod reasons;
mod rows;
mod search;
mod secrets;
mod stacks;
mod straight;
mod together;
mod view;
mod wording;

pub use chance::Chance;
pub use event::{Event, Nobody, Watcher};
pub use fault::Fault;
pub use position::{Position, Way};
pub(crate) use prices::Price;
pub(crate) use reasons::Reasons;
pub use secrets::Keeper;
pub use view::View;
pub(crate) use wording::Spelling;

use self::machine::Machine;
use crate::compile::Program;
use crate::compile::op::Op;
use crate::compile::program::{Choice, Formula};
use crate::diagnostic::Diagnostic;

/// A game at one moment: flat integers, cloned with a copy.
#[derive(Debug, Default)]
pub struct State {
    /// Fields, piles, and the slots of the code.
    slots: Vec<i32>,
    /// Lists and ways.
    heap: Vec<i32>,
    /// The slots of actions that have called themselves, and lists being built.
    stack: Vec<i32>,
    /// What the decision in hand offers.
    options: Vec<i32>,
    /// The instruction that runs next, or that is waiting for its answer.
    next: usize,
    /// How much may still be done before the next decision.
    work: usize,
    /// All that has been allowed since the game began, whether it has been done or not.
    allowed_work: usize,
    /// Room for route searches. It holds nothing between pauses, and is only kept to save allocating it again.
    searches: Vec<frontier::Frontier>,
}

/// Why the engine has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// A round is about to begin. No answer is needed.
    Round,
    /// A seat must choose: see [`State::choose`].
    Decision { seat: usize },
    /// A die must be rolled or a card drawn: see [`State::settle`].
    Chance,
    /// The game has ended.
    Over,
}

/// Answers pauses on the spot, where that needs no look at the game. It only saves the cost of stopping.
pub trait Answers {
    /// The face that comes up.
    #[inline(always)]
    fn roll(&mut self, _faces: &[i32]) -> Option<i32> {
        None
    }

    /// The index of the option that `seat` takes, after so many decisions.
    #[inline(always)]
    fn pick(&mut self, _seat: usize, _options: usize, _decisions: usize) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn pauses_at_rounds(&self) -> bool {
        true
    }
}

impl Answers for Nobody {}

impl State {
    /// The game with everything set out, just before `setup`.
    pub fn new(program: &Program) -> Result<Self, Diagnostic> {
        let work = program.rules.budgets.work_between_decisions;
        let mut state = Self {
            slots: program.slots.clone(),
            heap: program.heap.clone(),
            work,
            allowed_work: work,
            ..Self::default()
        };
        state.work_out_fixed_defines(program);
        state.advance(program, &mut Nobody).map_err(|fault| fault.explain(program, &state))?;
        state.next = program.at(program.tables.begin);
        Ok(state)
    }

    /// One that faults is left unready, and faults again only where play uses it.
    fn work_out_fixed_defines(&mut self, program: &Program) {
        for entry in &program.tables.fixed_defines {
            let heap = self.heap.len();
            self.next = program.at(*entry);
            if self.advance(program, &mut Nobody).is_err() {
                self.heap.truncate(heap);
                self.stack.clear();
            }
        }
        self.next = 0;
        Machine::of(self, program, &mut Nobody).renew_work();
    }

    /// Runs to the next pause. After a fault the state is only good for wording that fault.
    #[inline]
    pub fn advance(&mut self, program: &Program, watcher: &mut impl Watcher) -> Result<Pause, Fault> {
        self.advance_with(program, watcher, &mut Nobody)
    }

    /// Runs to the next pause that `answers` leaves open.
    #[inline]
    pub fn advance_with(
        &mut self,
        program: &Program,
        watcher: &mut impl Watcher,
        answers: &mut impl Answers,
    ) -> Result<Pause, Fault> {
        Machine::run(self, program, watcher, answers)
    }

    /// How many options the decision in hand has.
    #[inline]
    pub fn option_count(&self) -> usize {
        self.options.len()
    }

    /// Answers the decision in hand with the option at `index`, which must be one of them.
    #[inline]
    pub fn choose(&mut self, program: &Program, index: usize, watcher: &mut impl Watcher) {
        let Op::Choose { choice, .. } = program.code[self.next] else { return };
        Machine::of(self, program, watcher).take_option(choice as usize, index, false);
        self.next += 1;
    }

    /// Everything that can be read off the game, secrets included.
    #[inline]
    pub fn position<'a>(&'a self, program: &'a Program) -> Position<'a> {
        Position { program, slots: &self.slots, heap: &self.heap, at: self.next }
    }

    /// All the work that has led here. It goes with time, but depends on no clock.
    #[inline]
    pub(crate) fn work_done(&self) -> usize {
        self.allowed_work - self.work
    }

    /// Roughly how many numbers a copy takes. Short lists are left out: their lengths can be secret, and the bots'
    /// budgets go by this.
    #[inline]
    pub(crate) fn size(&self) -> usize {
        self.slots.len() + self.heap.len() / 1024 * 1024 + self.stack.len() + self.options.len()
    }

    pub(crate) fn options(&self) -> &[i32] {
        &self.options
    }

    /// The `chooses` that the game is waiting at.
    pub(crate) fn choice<'a>(&self, program: &'a Program) -> Option<&'a Choice> {
        let (Op::Choose { choice, .. } | Op::NoOption { choice }) = program.code[self.next] else {
            return None;
        };
        Some(&program.tables.choices[choice as usize])
    }

    /// Whether the instruction at `at` only helps to find the options of the decision in hand, which is asked whatever
    /// they are.
    pub(crate) fn only_offers(&self, program: &Program, at: usize) -> bool {
        self.choice(program).is_some_and(|choice| {
            choice.always_asks && !choice.has_else && (program.at(choice.start)..self.next).contains(&at)
        })
    }

    pub(crate) fn write(&mut self, slot: crate::compile::op::Slot, value: i32) {
        self.slots[slot.index()] = value;
    }

    /// Runs a formula on its own, and leaves the game at its pause. Its work counts like any other.
    pub(crate) fn evaluate(&mut self, program: &Program, formula: Formula) -> Result<i32, Fault> {
        let (next, heap, stack) = (self.next, self.heap.len(), self.stack.len());
        let reading = self.slots[program.tables.secrets.reading.index()];
        self.next = program.at(formula.entry);
        let result = self.advance(program, &mut Nobody);
        self.next = next;
        self.write(program.tables.secrets.reading, reading);
        self.heap.truncate(heap);
        self.stack.truncate(stack);
        result.map(|_| self.slots[formula.result.index()])
    }

    /// All pieces, the best first, with those that are still racing in the game's own `race_order`.
    pub(crate) fn standings(&self, program: &Program) -> Vec<usize> {
        let mut standings = self.position(program).standings();
        if let Some(order) = program.tables.race_order.filter(|_| !self.position(program).is_over()) {
            let mut copy = self.clone();
            copy.next = program.at(order.entry);
            if copy.advance(program, &mut Nobody).is_ok() {
                let position = copy.position(program);
                let racing = position.items(position.get(order.result));
                let places = standings.iter_mut().filter(|piece| position.square(**piece).is_some());
                places.zip(racing).for_each(|(place, piece)| *place = *piece as usize);
            }
        }
        standings
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        self.slots.clone_from(&other.slots);
        self.heap.clone_from(&other.heap);
        self.stack.clone_from(&other.stack);
        self.options.clone_from(&other.options);
        self.next = other.next;
        self.work = other.work;
        self.allowed_work = other.allowed_work;
    }
}

impl Eq for State {}

impl std::hash::Hash for State {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (&self.slots, self.next).hash(hasher);
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        (&self.slots, &self.heap, &self.stack, &self.options, self.next)
            == (&other.slots, &other.heap, &other.stack, &other.options, other.next)
    }
}
