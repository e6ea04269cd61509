//! Plays the games, on as many threads as are offered.
//!
//! Threads take short runs of games in turn and always finish a run. So the games played are always the first so
//! many, even after a stop, and they are added up and handed on in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::counts::Counts;
use super::observer::Observer;
use super::totals::Totals;
use super::{Ending, Outcome, Report, Version, findings};
use crate::bots::Runner;
use crate::compile::{Driver, Program};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::random;

/// A run is about this much work, counted in random decisions: enough to make the lock rare, and a stop prompt.
const WORK_IN_A_RUN: u64 = 30_000;
const MOST_THREADS: usize = 256;

/// A playtest in progress. It can be reported on, and played on, any number of times.
pub struct Playtest<'a> {
    versions: &'a [Version],
    seed: u64,
    /// One for each version, like the next three.
    runners: Vec<Runner<'a>>,
    totals: Vec<Totals>,
    counts: Vec<Counts>,
    first_failures: Vec<Option<(u64, Diagnostic)>>,
    /// The engine's work on games that stalled or faulted.
    wasted: u64,
}

/// What the threads share.
struct Ledger<'a, F> {
    unclaimed: Range<u64>,
    /// Runs that have ended before an earlier one, by their first game.
    early: BTreeMap<u64, Vec<Outcome>>,
    totals: &'a mut [Totals],
    each_game: F,
}

/// One thread's means of playing one version.
struct Player<'a> {
    runner: Runner<'a>,
    observer: Observer,
    program: &'a Program,
    first_failure: Option<(u64, Diagnostic)>,
    wasted: u64,
}

impl<'a> Playtest<'a> {
    /// The seed of each game comes from `seed` and its number alone.
    pub fn new(versions: &'a [Version], seed: u64) -> Result<Self, Diagnostic> {
        let programs = || versions.iter().map(|version| &*version.program);
        Ok(Self {
            versions,
            seed,
            runners: programs().map(Runner::new).collect::<Result<_, _>>()?,
            totals: programs().map(Totals::new).collect(),
            counts: programs().map(Counts::new).collect(),
            first_failures: vec![None; versions.len()],
            wasted: 0,
        })
    }

    /// How many games of each version have been played.
    pub fn games(&self) -> u64 {
        self.totals.first().map_or(0, |totals| totals.games)
    }

    /// Plays until there have been `games` in all, or `stop` is set. `each_game` gets the games in order, each as
    /// one outcome for each version.
    pub fn play(
        &mut self,
        games: u64,
        threads: usize,
        stop: &AtomicBool,
        each_game: impl FnMut(&[Outcome]) + Send,
    ) {
        if self.versions.is_empty() {
            return;
        }
        let unclaimed = self.games()..games;
        let helpers =
            (threads.min(MOST_THREADS) as u64).min(games.saturating_sub(unclaimed.start)).saturating_sub(1);
        let ledger =
            Mutex::new(Ledger { unclaimed, early: BTreeMap::new(), totals: &mut self.totals, each_game });
        let work = || {
            let players = self.runners.iter().zip(self.versions);
            let mut players: Vec<Player> =
                players.map(|(runner, version)| Player::new(runner, version)).collect();
            play_runs(&mut players, self.seed, &ledger, stop);
            players
        };
        let players = thread::scope(|scope| {
            // If the system has no more threads to give, those that it gave do all the work.
            let helpers: Vec<_> =
                (0..helpers).map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            let mut players = vec![work()];
            for helper in helpers {
                players.push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            players
        });
        for (version, player) in players.into_iter().flat_map(|players| players.into_iter().enumerate()) {
            self.counts[version].merge(&player.observer.counts);
            self.wasted += player.wasted;
            let known = &mut self.first_failures[version];
            *known = known.take().into_iter().chain(player.first_failure).min_by_key(|(number, _)| *number);
        }
    }

    /// Plays the first games one at a time, and says whether to play the rest of `games`: not if every game of a
    /// version fails, and takes so long about it that the rest would only keep the author waiting.
    pub fn is_worth_playing(
        &mut self,
        games: u64,
        stop: &AtomicBool,
        mut each_game: impl FnMut(&[Outcome]) + Send,
    ) -> bool {
        const PATIENCE: u64 = limits::WORK_IN_A_GAME as u64;
        let mut only_fails = vec![true; self.versions.len()];
        while self.games() < games.min(1000) && only_fails.contains(&true) && !stop.load(Ordering::Relaxed) {
            if self.wasted >= PATIENCE {
                return (self.wasted / self.games()).saturating_mul(games) <= 10 * PATIENCE;
            }
            self.play(self.games() + 1, 1, stop, |outcomes| {
                for (only_fails, outcome) in only_fails.iter_mut().zip(outcomes) {
                    *only_fails &= outcome.ending != Ending::Finished;
                }
                each_game(outcomes);
            });
        }
        true
    }

    /// One for each version. All but the first are compared with the first.
    pub fn reports(&self) -> Vec<Report> {
        let report = |(index, version): (usize, &Version)| {
            let base = (index > 0).then(|| &self.totals[0]);
            let mut report = Report::new(version, self.seed, &self.totals[index], &self.counts[index], base);
            let base = base.map(|base| (&*self.versions[0].label, base));
            report.findings = findings::find(&report, &self.totals[index], base, self.versions.len());
            report.first_failure = self.first_failures[index].clone();
            report
        };
        self.versions.iter().enumerate().map(report).collect()
    }
}

/// The seed of the game with this number, from 1.
pub(super) fn seed_of_game(seed: u64, number: u64) -> u64 {
    random::derive(seed, number.saturating_sub(1))
}

fn play_runs<F: FnMut(&[Outcome])>(
    players: &mut [Player],
    seed: u64,
    ledger: &Mutex<Ledger<F>>,
    stop: &AtomicBool,
) {
    let lock = || -> MutexGuard<Ledger<F>> { ledger.lock().unwrap_or_else(PoisonError::into_inner) };
    let effort = players.iter().map(Player::effort).max().unwrap_or(1);
    let (mut length, mut outcomes) = (1, Vec::new());
    while !stop.load(Ordering::Relaxed) {
        let run = lock().claim(length);
        if run.is_empty() {
            return;
        }
        for number in run.start + 1..=run.end {
            outcomes.extend(players.iter_mut().map(|player| player.play(number, seed_of_game(seed, number))));
        }
        let work: u64 = outcomes.iter().map(|game| 10 + game.rounds + effort * game.decisions).sum();
        length = (length * WORK_IN_A_RUN / work).clamp(1, 2 * length);
        lock().enter(run.start, &mut outcomes);
    }
}

impl<F: FnMut(&[Outcome])> Ledger<'_, F> {
    fn claim(&mut self, length: u64) -> Range<u64> {
        let start = self.unclaimed.start;
        self.unclaimed.start += length.min(self.unclaimed.end.saturating_sub(start));
        start..self.unclaimed.start
    }

    /// Leaves `outcomes` empty.
    fn enter(&mut self, start: u64, outcomes: &mut Vec<Outcome>) {
        self.early.insert(start, std::mem::take(outcomes));
        while let Some(run) = self.early.remove(&self.totals[0].games) {
            for game in run.chunks_exact(self.totals.len()) {
                for (version, totals) in self.totals.iter_mut().enumerate() {
                    totals.add(&game[version], (version > 0).then(|| &game[0]));
                }
                (self.each_game)(game);
            }
            *outcomes = run;
            outcomes.clear();
        }
    }
}

impl<'a> Player<'a> {
    fn new(runner: &Runner<'a>, version: &'a Version) -> Self {
        let program = &*version.program;
        Self {
            runner: runner.clone(),
            observer: Observer::new(program),
            program,
            first_failure: None,
            wasted: 0,
        }
    }

    /// Roughly how many random decisions cost as much as one of this table's.
    fn effort(&self) -> u64 {
        let effort = |driver| match driver {
            Driver::Human | Driver::Random => 1,
            Driver::Quick => 20,
            Driver::Search => WORK_IN_A_RUN,
        };
        self.program.setup().seats.iter().map(|seat| effort(seat.driver)).max().unwrap_or(1)
    }

    fn play(&mut self, number: u64, seed: u64) -> Outcome {
        self.observer.begin_game();
        let result = self.runner.play(seed, &mut self.observer);
        let position = self.runner.position();
        let (rounds, decisions) = (position.rounds_in_all() as u64, position.decisions() as u64);
        let mut outcome = Outcome { number, seed, rounds, decisions, ..Outcome::default() };
        match result {
            Ok(()) => {
                let winners = (0..self.program.seats()).filter(|seat| position.has_won(*seat));
                outcome.winners = winners.clone().map(|seat| 1 << seat).sum();
                outcome.race = self.observer.race.outcome(winners, position);
            }
            Err(fault) => {
                outcome.ending = if fault.is_stall() { Ending::Stalled } else { Ending::Faulted };
                self.wasted += self.runner.work() as u64;
                self.first_failure.get_or_insert_with(|| (number, self.runner.explain(fault)));
            }
        }
        outcome
    }
}
