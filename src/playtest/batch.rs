//! Plays the same games of several versions, a batch at a time, on as many threads as are offered.
//!
//! A batch is always played whole and added up in order, so the sums never depend on the threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use super::findings::Evidence;
use super::totals::Pairing;
use super::trial::{Seen, Trial, Worker};
use super::{Ending, GameResult, Report};
use crate::random;

/// Each thread's work in a batch: about a tenth of a second, so that a stop is prompt.
const WORK_IN_A_BATCH: u64 = 20_000_000;
/// What setting a game up and adding it to the sums counts for.
const WORK_AROUND_A_GAME: u64 = 500;
/// A thread takes its part of a batch in this many helpings, so that all end at about the same time.
const HELPINGS: u64 = 16;
/// After this many games that failed quickly, the rest are played however they end.
const MOST_DOUBTED: u64 = 1_000;

pub(super) struct Batches {
    pub trials: Vec<Trial>,
    pub seed: u64,
    pub wanted: u64,
    /// The games of the last batch in order, each as one result for each version.
    pub latest: Vec<GameResult>,
    /// The work of all the games so far.
    pub work: u64,
    /// The part of that which went on games that stalled or faulted.
    wasted: u64,
    prospects: Prospects,
    /// A batch during which this is set is thrown away.
    pub stop: Arc<AtomicBool>,
}

/// Whether the games are worth playing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prospects {
    /// Some version has not finished a game yet, so the games are played one at a time.
    InDoubt,
    WorthPlaying,
    /// Every game of some version fails, and so slowly that the rest would only keep the author waiting.
    Hopeless,
}

/// The seed of the game with this number, from 1.
pub(super) fn seed_of_game(seed: u64, number: u64) -> u64 {
    random::derive(seed, number.saturating_sub(1))
}

impl Batches {
    pub fn new(trials: Vec<Trial>, seed: u64, wanted: u64) -> Self {
        Self {
            trials,
            seed,
            wanted,
            latest: Vec::new(),
            work: 0,
            wasted: 0,
            prospects: Prospects::InDoubt,
            stop: Arc::default(),
        }
    }

    /// How many games of each version have been played.
    pub fn played(&self) -> u64 {
        self.trials.first().map_or(0, |trial| trial.totals.games)
    }

    pub fn stop_on(&mut self, stop: &Arc<AtomicBool>) {
        self.stop = Arc::clone(stop);
        self.trials.iter_mut().for_each(|trial| trial.bots.stop_on(stop));
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// The share of their training that the bots have done, until they have done it all.
    pub fn training(&self) -> Option<f64> {
        let done = || self.trials.iter().map(|trial| f64::from(trial.training.unwrap_or(1.0)));
        let is_training = self.trials.iter().any(|trial| trial.training.is_some());
        is_training.then(|| done().sum::<f64>() / self.trials.len() as f64)
    }

    pub fn step(&mut self, threads: usize) {
        if self.training().is_some() { self.train_next(threads) } else { self.play_next(threads) }
    }

    /// One bot learns on one thread, so that it does not depend on how many there are.
    fn train_next(&mut self, threads: usize) {
        let waiting: Vec<&mut Trial> =
            self.trials.iter_mut().filter(|it| it.training.is_some()).take(threads).collect();
        let threads = waiting.len();
        let waiting = Mutex::new(waiting);
        let next = || waiting.lock().ok()?.pop();
        in_parallel(threads, || std::iter::from_fn(next).for_each(Trial::train));
    }

    pub fn has_given_up(&self) -> bool {
        self.prospects == Prospects::Hopeless
    }

    pub fn has_more(&self) -> bool {
        !self.trials.is_empty() && !self.has_given_up() && self.played() < self.wanted
    }

    fn play_next(&mut self, threads: usize) {
        if self.prospects == Prospects::InDoubt {
            self.play(1, 1);
            if !self.is_stopped() {
                self.prospects = self.weigh_prospects();
            }
            return;
        }
        let work_in_a_game = self.work / self.played() + WORK_AROUND_A_GAME;
        // The first few games are a poor guide to the work of the rest.
        let each = (WORK_IN_A_BATCH / work_in_a_game).clamp(1, 8 * self.played());
        self.play((each * threads as u64).min(self.wanted - self.played()), threads);
    }

    /// A version's report, without its findings, and what `search` makes of its games.
    pub fn examine<T>(&self, index: usize, search: impl FnOnce(Evidence<'_>) -> T) -> (Report, T) {
        let trial = &self.trials[index];
        let base = if index > 0 {
            self.trials.first()
        } else {
            self.trials.get(1).filter(|it| it.version.is_baseline)
        };
        let base = base.map(|base| Pairing {
            own: &trial.totals,
            base: &base.totals,
            base_label: &base.version.label,
            is_turned_round: index == 0,
        });
        let report = Report::new(trial, self.seed, base.as_ref());
        let found = search(Evidence { report: &report, trial, base: base.as_ref() });
        (report, found)
    }

    fn weigh_prospects(&self) -> Prospects {
        let only_fails = |trial: &Trial| trial.totals.finished() == 0;
        // Games may waste the work of one whole game before the rest are doubted.
        let patience = self.trials[0].version.program.rules.budgets.work_in_a_game as u64;
        if !self.trials.iter().any(only_fails) || self.played() >= MOST_DOUBTED.min(self.wanted) {
            Prospects::WorthPlaying
        } else if self.wasted < patience {
            Prospects::InDoubt
        } else if (self.wasted / self.played()).saturating_mul(self.wanted) <= 10 * patience {
            Prospects::WorthPlaying
        } else {
            Prospects::Hopeless
        }
    }

    fn play(&mut self, games: u64, threads: usize) {
        let first = self.played() + 1;
        let end = first + games;
        let helping = (games / (HELPINGS * threads as u64)).max(1);
        let next = AtomicU64::new(first);
        let shares = in_parallel(threads.min(games as usize), || {
            let mut workers: Vec<Worker> = self.trials.iter().map(Trial::worker).collect();
            let mut results = Vec::new();
            let starts = std::iter::repeat_with(|| next.fetch_add(helping, Ordering::Relaxed));
            for start in starts.take_while(|start| *start < end && !self.is_stopped()) {
                for number in start..end.min(start + helping) {
                    let seed = seed_of_game(self.seed, number);
                    results.extend(workers.iter_mut().map(|worker| worker.play(number, seed)));
                }
            }
            (results, workers.into_iter().map(Worker::into_seen).collect::<Vec<Seen>>())
        });
        self.latest.clear();
        if self.is_stopped() {
            return;
        }
        for (mut results, seen) in shares {
            self.latest.append(&mut results);
            self.trials.iter_mut().zip(seen).for_each(|(trial, seen)| trial.take_in(seen));
        }
        // The sort is stable, so the versions of a game stay in their order.
        self.latest.sort_by_key(|result| result.number);
        self.add_up_latest();
    }

    fn add_up_latest(&mut self) {
        for game in self.latest.chunks_exact(self.trials.len()) {
            for (index, (trial, result)) in self.trials.iter_mut().zip(game).enumerate() {
                trial.totals.add(result, (index > 0).then(|| &game[0]));
                self.work += result.work;
                if result.ending != Ending::Finished {
                    self.wasted += result.work;
                }
            }
        }
    }
}

/// Runs `work` on this thread and on up to `threads - 1` others. Where the system has none to give, as in a browser,
/// this one does it all.
pub(super) fn in_parallel<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let others: Vec<_> =
            (1..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, &work).ok()).collect();
        let mut results = vec![work()];
        for other in others {
            results.push(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}
