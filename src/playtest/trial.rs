//! One version's part in a playtest: its bots, and the sums of its games so far.

use super::counts::Counts;
use super::observer::Observer;
use super::totals::Totals;
use super::{Ending, GameResult, Version};
use crate::bots::{Bots, Duel, Runner, needs_training};
use crate::diagnostic::Diagnostic;
use crate::engine::{Position, State};

pub(super) struct Trial {
    pub version: Version,
    pub bots: Bots,
    pub totals: Totals,
    pub counts: Counts,
    /// The first game that stalled or faulted, and why.
    pub first_failure: Option<(u64, Diagnostic)>,
    /// The share of their training that the bots have done, until they have done it all.
    pub training: Option<f32>,
    /// How `quick` did against `random`, if that is the bot and it has been tried.
    pub duel: Option<Duel>,
    start: State,
}

/// One thread's means of playing one version.
pub(super) struct Worker<'a> {
    runner: Runner<'a>,
    observer: Observer,
    first_failure: Option<(u64, Diagnostic)>,
}

/// What a worker has seen, apart from the results of its games.
pub(super) struct Seen {
    counts: Counts,
    first_failure: Option<(u64, Diagnostic)>,
}

impl Trial {
    pub fn new(version: Version, mut bots: Bots) -> Result<Self, Diagnostic> {
        let program = &*version.program;
        bots.turn_to(program);
        Ok(Self {
            bots,
            training: program.setup().seats.iter().any(|seat| needs_training(seat.driver)).then_some(0.0),
            totals: Totals::new(program),
            counts: Counts::new(program),
            first_failure: None,
            duel: None,
            start: State::new(program)?,
            version,
        })
    }

    pub fn train(&mut self) {
        self.training = self.bots.train(&self.version.program);
    }

    pub fn worker(&self) -> Worker<'_> {
        let program = &*self.version.program;
        Worker {
            runner: Runner::from_start(program, self.start.clone(), self.bots.clone()),
            observer: Observer::new(program),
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
        let work = self.runner.work() as u64;
        let result = match played.and_then(|()| self.runner.figures()) {
            Ok(figures) => self.observer.sum_up(figures, self.runner.position()),
            Err(fault) => {
                let ending = if fault.is_stall() { Ending::Stalled } else { Ending::Faulted };
                self.first_failure.get_or_insert_with(|| (number, self.runner.explain(fault)));
                GameResult { ending, ..self.observer.so_far(self.runner.position()) }
            }
        };
        GameResult { number, seed, work, ..result }
    }

    pub fn into_seen(self) -> Seen {
        Seen { counts: self.observer.counts, first_failure: self.first_failure }
    }
}

impl Observer {
    /// The length of the game in hand.
    fn so_far(&self, position: Position<'_>) -> GameResult {
        GameResult {
            rounds: position.rounds_in_all() as u64 - self.qualifying_rounds,
            decisions: self.decisions,
            ..GameResult::default()
        }
    }

    /// A game that has finished, with the rules' own figures of it.
    pub fn sum_up(&mut self, figures: Vec<Option<i32>>, position: Position<'_>) -> GameResult {
        let program = position.program;
        let winners = (0..program.seats()).filter(|seat| position.has_won(*seat));
        GameResult {
            figures,
            winners: winners.clone().map(|seat| 1 << seat).sum(),
            has_winner: position.get(program.layout.has_winner) > 0 || position.winning_rival().is_some(),
            race: self.race.result(winners, position),
            holdings: self.starts.holdings(&self.race, position),
            ..self.so_far(position)
        }
    }
}
