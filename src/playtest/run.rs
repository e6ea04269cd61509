//! A playtest, as its callers drive it: a short step at a time, so that they can show progress and stop.

use std::sync::Arc;

use super::batch::Batches;
use super::trial::Trial;
use super::{GameResult, Report, Summary, Version, findings};
use crate::check::Rules;
use crate::compile::Setup;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::track::Track;

const MOST_THREADS: usize = 256;

/// Bots playing one game many times. The same seed gives the same results, on any number of threads.
pub struct Playtest {
    batches: Batches,
    threads: usize,
}

/// How far a [`Playtest`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaytestStage {
    /// The games are being played.
    Playing,
    /// There is nothing left to do.
    Done,
    /// No game finishes, and each takes so long to fail that the rest were not played.
    GaveUp,
}

impl Playtest {
    /// Plans `games` games between the seats of `setup`, whose seed decides them all. A person's seat plays at random.
    pub fn new(
        rules: &Rules,
        track: Option<Arc<Track>>,
        setup: &Setup,
        games: u64,
    ) -> Result<Self, Diagnostics> {
        Ok(Self::of(vec![Version::new(rules, track, setup)?], setup.seed, games)?)
    }

    /// Plans the same games of each version. The seed of a game comes from `seed` and its number alone.
    #[doc(hidden)]
    pub fn of(versions: Vec<Version>, seed: u64, games: u64) -> Result<Self, Diagnostic> {
        let trials = versions.into_iter().map(Trial::new).collect::<Result<_, _>>()?;
        Ok(Self { batches: Batches::new(trials, seed, games), threads: 1 })
    }

    /// Lets it use this many threads, where it would use only the caller's.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.clamp(1, MOST_THREADS);
        self
    }

    /// Works for about a tenth of a second, or for a game if that is longer. Says whether there is more to do.
    pub fn step(&mut self) -> bool {
        self.batches.latest.clear();
        match self.stage() {
            PlaytestStage::Playing => self.batches.play_next(self.threads),
            PlaytestStage::Done | PlaytestStage::GaveUp => {}
        }
        !matches!(self.stage(), PlaytestStage::Done | PlaytestStage::GaveUp)
    }

    /// Does all that is left.
    pub fn finish(&mut self) {
        while self.step() {}
    }

    /// What the next step will do.
    pub fn stage(&self) -> PlaytestStage {
        if self.batches.has_given_up() {
            PlaytestStage::GaveUp
        } else if self.batches.has_more() {
            PlaytestStage::Playing
        } else {
            PlaytestStage::Done
        }
    }

    /// How much of this stage is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        match self.stage() {
            PlaytestStage::Playing => self.games() as f64 / self.batches.wanted as f64,
            PlaytestStage::Done | PlaytestStage::GaveUp => 1.0,
        }
    }

    /// How many games have been played. They are always the first so many of those planned.
    pub fn games(&self) -> u64 {
        self.batches.played()
    }

    /// What the games so far have shown.
    pub fn summary(&self) -> Summary {
        Summary::of(self.reports().swap_remove(0))
    }

    /// The games of the last step in order, each as one result for each version.
    #[doc(hidden)]
    pub fn latest(&self) -> impl Iterator<Item = &[GameResult]> {
        self.batches.latest.chunks_exact(self.batches.trials.len().max(1))
    }

    /// One for each version. All but the first are compared with the first.
    #[doc(hidden)]
    pub fn reports(&self) -> Vec<Report> {
        let trials = &self.batches.trials;
        let report = |(index, trial): (usize, &Trial)| {
            let base = (index > 0).then(|| &trials[0]);
            let mut report = Report::new(trial, self.batches.seed, base.map(|base| &base.totals));
            let base = base.map(|base| (&*base.version.label, &base.totals));
            report.findings = findings::find(&report, &trial.totals, base, trials.len());
            report
        };
        trials.iter().enumerate().map(report).collect()
    }
}
