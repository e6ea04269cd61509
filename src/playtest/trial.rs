//! One version's part in a playtest: its bots, and the sums of its games so far.

use super::counts::Counts;
use super::observer::Observer;
use super::totals::Totals;
use super::{Ending, GameResult, Version};
use crate::bots::{Bots, Runner};
use crate::compile::Program;
use crate::diagnostic::Diagnostic;
use crate::engine::State;

pub(super) struct Trial {
    pub version: Version,
    pub bots: Bots,
    pub totals: Totals,
    pub counts: Counts,
    /// The first game that stalled or faulted, and why.
    pub first_failure: Option<(u64, Diagnostic)>,
    start: State,
}

/// One thread's means of playing one version.
pub(super) struct Worker<'a> {
    runner: Runner<'a>,
    observer: Observer,
    program: &'a Program,
    first_failure: Option<(u64, Diagnostic)>,
}

/// What a worker has seen, apart from the results of its games.
pub(super) struct Seen {
    counts: Counts,
    first_failure: Option<(u64, Diagnostic)>,
}

impl Trial {
    pub fn new(version: Version) -> Result<Self, Diagnostic> {
        let program = &*version.program;
        Ok(Self {
            bots: Bots::default(),
            totals: Totals::new(program),
            counts: Counts::new(program),
            first_failure: None,
            start: State::new(program)?,
            version,
        })
    }

    pub fn worker(&self) -> Worker<'_> {
        let program = &*self.version.program;
        Worker {
            runner: Runner::from_start(program, self.start.clone(), self.bots.clone()),
            observer: Observer::new(program),
            program,
            first_failure: None,
        }
    }

    pub fn take_in(&mut self, seen: Seen) {
        self.counts.merge(&seen.counts);
        let failures = self.first_failure.take().into_iter().chain(seen.first_failure);
        self.first_failure = failures.min_by_key(|(number, _)| *number);
    }
}

impl Worker<'_> {
    pub fn play(&mut self, number: u64, seed: u64) -> GameResult {
        self.observer.begin_game();
        let played = self.runner.play(seed, &mut self.observer);
        let position = self.runner.position();
        let mut result = GameResult {
            number,
            seed,
            rounds: position.rounds_in_all() as u64,
            decisions: position.decisions() as u64,
            work: self.runner.work() as u64,
            ..GameResult::default()
        };
        match played {
            Ok(()) => {
                let winners = (0..self.program.seats()).filter(|seat| position.has_won(*seat));
                result.winners = winners.clone().map(|seat| 1 << seat).sum();
                result.race = self.observer.race.result(winners, position);
            }
            Err(fault) => {
                result.ending = if fault.is_stall() { Ending::Stalled } else { Ending::Faulted };
                self.first_failure.get_or_insert_with(|| (number, self.runner.explain(fault)));
            }
        }
        result
    }

    pub fn into_seen(self) -> Seen {
        Seen { counts: self.observer.counts, first_failure: self.first_failure }
    }
}
