//! Follows a choice through every outcome of chance, or through a sample of them.

use std::collections::{BTreeMap, HashMap};

use super::facts::{Fact, Seen, changes};
use crate::compile::Program;
use crate::engine::{Chance, Nobody, Pause, State, View};
use crate::random::Stream;

/// How much may be done for exact odds, counted in numbers of state copied and in the engine's own work.
pub(super) const EXACT_EFFORT: usize = 60_000_000;
/// How many times the choice is played out when the exact odds are too large to work out.
const TRIALS: usize = 2_000;

pub(super) type Totals = BTreeMap<Fact, f64>;

/// One way that things can have gone so far.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Future {
    state: State,
    seen: Seen,
    /// Cards drawn into unseen piles. They are no longer among those that the next draw could give.
    drawn: Vec<(usize, i32)>,
}

pub(super) struct Counter<'a> {
    pub view: View<'a>,
    pub option: usize,
}

impl Counter<'_> {
    /// A deal of the unseen cards before the choice, and the same just after it.
    fn start(&self, stream: &mut Stream) -> (State, Future) {
        let mut before = State::default();
        self.view.sample(&mut before, stream);
        let mut state = before.clone();
        state.choose(self.view.program(), self.option, &mut Nobody);
        (before, Future { state, seen: Seen::default(), drawn: Vec::new() })
    }

    /// Follows every outcome, a chance event at a time, merging futures that have become the same.
    pub fn count(&self, stream: &mut Stream, mut effort: usize) -> Option<Totals> {
        let (before, first) = self.start(stream);
        let (mut totals, mut open) = (Totals::new(), vec![(first, 1.0)]);
        while !open.is_empty() {
            let mut waiting: HashMap<Future, (usize, f64)> = HashMap::new();
            for (mut future, probability) in open {
                let (work, waits) =
                    (future.state.work_done(), self.run(&before, &mut future, probability, &mut totals));
                effort = effort.checked_sub(2 * (future.state.work_done() - work))?;
                if waits {
                    let order = waiting.len();
                    waiting.entry(future).or_insert((order, 0.0)).1 += probability;
                }
            }
            let mut waiting: Vec<_> = waiting.into_iter().collect();
            waiting.sort_by_key(|(_, (order, _))| *order);
            open = Vec::new();
            for (future, (_, probability)) in waiting {
                let outcomes = self.outcomes(&future);
                let total: f64 = outcomes.iter().map(|(_, weight)| f64::from(*weight)).sum();
                effort = effort.checked_sub(outcomes.len() * (future.state.size() + 100))?;
                open.extend(outcomes.into_iter().map(|(outcome, weight)| {
                    (self.after(&future, outcome), probability * f64::from(weight) / total)
                }));
            }
        }
        Some(totals)
    }

    pub fn estimate(&self) -> Totals {
        let (program, mut stream, mut totals) = (self.view.program(), Stream::new(0), Totals::new());
        let (mut trials, mut effort) = (0, 0);
        while trials < TRIALS && effort < EXACT_EFFORT / 2 {
            let (before, mut future) = self.start(&mut stream);
            let work = future.state.work_done();
            while self.run(&before, &mut future, 1.0, &mut totals) {
                future.state.settle(program, future.state.random_outcome(program, &mut stream), &mut Nobody);
            }
            (trials, effort) = (trials + 1, effort + future.state.work_done() - work + before.size() / 4);
        }
        totals.values_mut().for_each(|count| *count /= trials as f64);
        totals
    }

    /// Runs on, and says whether a chance event is waiting. If none is, adds what has happened to the totals.
    fn run(&self, before: &State, future: &mut Future, probability: f64, totals: &mut Totals) -> bool {
        let (program, Future { state, seen, .. }) = (self.view.program(), future);
        let last = loop {
            match state.advance(program, seen) {
                Ok(Pause::Round) => {}
                Ok(Pause::Chance) => return true,
                last => break last,
            }
        };
        let (position, mut facts) = (state.position(program), std::mem::take(&mut seen.facts));
        match (last, state.choice(program)) {
            (Err(_), _) => facts.extend([Fact::Fault]),
            (Ok(Pause::Decision { seat }), Some(choice)) if seat == self.view.seat() => {
                facts.insert(Fact::Asked(position.message(choice.prompt)));
            }
            _ => facts.extend((0..program.seats()).filter(|seat| position.has_won(*seat)).map(Fact::Won)),
        }
        let after = state.as_known_to(program, Some(self.view.seat()));
        facts.extend(changes(program, before.position(program), after.position(program), seen.new_race));
        facts.into_iter().for_each(|fact| *totals.entry(fact).or_default() += probability);
        false
    }

    /// A card from an unseen pile could be any of those that the seat cannot tell apart.
    fn outcomes(&self, future: &Future) -> Vec<(i32, u32)> {
        let program = self.view.program();
        match future.state.chance(program) {
            Some(Chance::Draw { from, .. }) if self.view.is_unseen(from) => {
                let known = View::new(program, &future.state, self.view.seat());
                let cards = 0..program.tables.piles[from].counts.len() as i32;
                let weights = cards.map(|card| {
                    (card, known.pool_of(from).map(|pile| unknown_copies(program, future, pile, card)).sum())
                });
                let weights: Vec<_> = weights.filter(|(_, weight)| *weight > 0).collect();
                if weights.is_empty() { future.state.outcomes(program) } else { weights }
            }
            _ => future.state.outcomes(program),
        }
    }

    fn after(&self, future: &Future, outcome: i32) -> Future {
        let (program, mut next) = (self.view.program(), future.clone());
        if let Some(Chance::Draw { from, into }) = future.state.chance(program) {
            let known = View::new(program, &future.state, self.view.seat());
            if future.state.position(program).counts(from)[outcome as usize] == 0
                && let Some(holder) =
                    known.pool_of(from).find(|pile| unknown_copies(program, future, *pile, outcome) > 0)
            {
                next.state.exchange(program, outcome, holder, from);
            }
            next.drawn.extend(
                into.filter(|into| self.view.is_unseen(*into) && *into != from).map(|into| (into, outcome)),
            );
            next.drawn.sort_unstable();
        }
        next.state.settle(program, outcome, &mut Nobody);
        next
    }
}

fn unknown_copies(program: &Program, future: &Future, pile: usize, card: i32) -> u32 {
    let drawn = future.drawn.iter().filter(|drawn| **drawn == (pile, card)).count();
    (future.state.position(program).counts(pile)[card as usize] as u32).saturating_sub(drawn as u32)
}
