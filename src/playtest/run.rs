//! A playtest, as its callers drive it: a short step at a time, so that they can show progress and stop.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::batch::Batches;
use super::cross_check::CrossCheck;
use super::trial::Trial;
use super::{Finding, GameResult, Report, Summary, Version};
use crate::bots::{Bots, Duel};
use crate::check::Rules;
use crate::compile::{Driver, Setup};
use crate::diagnostic::{Diagnostic, Diagnostics, words};
use crate::track::Track;

const MOST_THREADS: usize = 256;
/// For trying `quick` bots against `random` ones, which otherwise gets a tenth of the work of the games.
const MOST_WORK_IN_A_DUEL: u64 = 30_000_000;

/// Bots playing one game many times. The same seed gives the same results, on any number of threads.
pub struct Playtest {
    batches: Batches,
    threads: usize,
    checking: Checking,
}

/// What is done once the games have been played, to say how far they can be trusted.
enum Checking {
    Planned,
    UnderWay(Box<CrossCheck>),
    Nothing,
}

/// How far a [`Playtest`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaytestStage {
    /// The bots are learning the game.
    Training,
    /// The games are being played.
    Playing,
    /// Other bots are playing, to see how good these are and whether the findings hold.
    Checking,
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
        Self::with_bots(versions, seed, games, &Bots::default())
    }

    /// The same, with bots that practise as `bots` would.
    #[doc(hidden)]
    pub fn with_bots(versions: Vec<Version>, seed: u64, games: u64, bots: &Bots) -> Result<Self, Diagnostic> {
        let is_checked =
            versions.iter().any(|it| matches!(it.driver(), Some(Driver::Quick | Driver::Trained)));
        let checking = if is_checked { Checking::Planned } else { Checking::Nothing };
        let trials = versions
            .into_iter()
            .map(|version| Trial::new(version, bots.clone()))
            .collect::<Result<_, _>>()?;
        Ok(Self { batches: Batches::new(trials, seed, games), threads: 1, checking })
    }

    /// Lets it use this many threads, where it would use only the caller's.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.clamp(1, MOST_THREADS);
        self
    }

    /// Lets another thread end the step in hand at once, and all further work, by setting `stop`.
    #[must_use]
    pub fn with_stop(mut self, stop: &Arc<AtomicBool>) -> Self {
        self.batches.stop_on(stop);
        self
    }

    /// Leaves out [`PlaytestStage::Checking`], which with trained bots can take as long as all the rest.
    #[must_use]
    pub fn without_checks(mut self) -> Self {
        self.checking = Checking::Nothing;
        self
    }

    /// Works for about a tenth of a second, or for a game if that is longer. Says whether there is more to do.
    pub fn step(&mut self) -> bool {
        self.batches.latest.clear();
        match self.stage() {
            PlaytestStage::Training | PlaytestStage::Playing => self.batches.step(self.threads),
            PlaytestStage::Checking => self.check(),
            PlaytestStage::Done | PlaytestStage::GaveUp => {}
        }
        !self.batches.is_stopped() && !matches!(self.stage(), PlaytestStage::Done | PlaytestStage::GaveUp)
    }

    fn check(&mut self) {
        if let Checking::UnderWay(check) = &mut self.checking {
            return check.step(self.threads);
        }
        let work =
            (self.batches.work / self.batches.trials.len().max(1) as u64 / 10).min(MOST_WORK_IN_A_DUEL);
        for trial in
            self.batches.trials.iter_mut().filter(|trial| trial.version.driver() == Some(Driver::Quick))
        {
            trial.duel = Some(Duel::of_quick(&trial.version.program, work as usize));
        }
        let has_findings =
            || self.reports().iter().flat_map(|report| &report.findings).any(Finding::can_be_checked);
        let is_trained =
            |trial: &Trial| trial.version.driver() == Some(Driver::Trained) && trial.totals.decisions > 0;
        let is_needed = self.batches.trials.iter().any(is_trained) && has_findings();
        let check = is_needed.then(|| CrossCheck::plan(&self.batches, &self.batches.stop)).flatten();
        self.checking = check.map_or(Checking::Nothing, |check| Checking::UnderWay(Box::new(check)));
    }

    /// Does all that is left.
    pub fn finish(&mut self) {
        while self.step() {}
    }

    /// What the next step will do.
    pub fn stage(&self) -> PlaytestStage {
        if self.batches.has_given_up() {
            PlaytestStage::GaveUp
        } else if self.batches.training().is_some() {
            PlaytestStage::Training
        } else if self.batches.has_more() {
            PlaytestStage::Playing
        } else {
            match &self.checking {
                Checking::Planned => PlaytestStage::Checking,
                Checking::UnderWay(check) if !check.is_done() => PlaytestStage::Checking,
                Checking::UnderWay(_) | Checking::Nothing => PlaytestStage::Done,
            }
        }
    }

    /// How much of this stage is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        match self.stage() {
            PlaytestStage::Training => self.batches.training().unwrap_or(1.0),
            PlaytestStage::Playing => self.games() as f64 / self.batches.wanted as f64,
            PlaytestStage::Checking => match &self.checking {
                Checking::UnderWay(check) => check.progress(),
                Checking::Planned | Checking::Nothing => 0.0,
            },
            PlaytestStage::Done | PlaytestStage::GaveUp => 1.0,
        }
    }

    /// The stage in words, for beside a progress bar.
    pub fn doing(&self) -> String {
        let games = [self.games(), self.batches.wanted].map(|games| words::thousands(games as usize));
        match self.stage() {
            PlaytestStage::Training => "The bots are learning the game".to_owned(),
            PlaytestStage::Checking => "Checking with other bots".to_owned(),
            PlaytestStage::Playing | PlaytestStage::Done | PlaytestStage::GaveUp => {
                format!("{} games", games.join(" of "))
            }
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

    /// Allows more games than were planned.
    #[doc(hidden)]
    pub fn extend_to(&mut self, games: u64) {
        self.batches.wanted = games.max(self.batches.wanted);
    }

    /// The work of all the games so far, which goes with time but depends on no clock.
    #[doc(hidden)]
    pub fn work(&self) -> u64 {
        self.batches.work
    }

    /// The bots of the first version, with all that they have learnt.
    #[doc(hidden)]
    pub fn bots(&self) -> Option<&Bots> {
        self.batches.trials.first().map(|trial| &trial.bots)
    }

    /// The games of the last step in order, each as one result for each version.
    #[doc(hidden)]
    pub fn latest(&self) -> impl Iterator<Item = &[GameResult]> {
        self.batches.latest.chunks_exact(self.batches.trials.len().max(1))
    }

    /// One for each version. All but the first are compared with the first.
    #[doc(hidden)]
    pub fn reports(&self) -> Vec<Report> {
        let versions = self.batches.trials.len();
        let report = |index: usize| {
            let (mut report, findings) = self.batches.examine(index, |evidence| evidence.findings(versions));
            report.findings = findings;
            if let Checking::UnderWay(check) = &self.checking
                && check.is_done()
            {
                for (side, batches) in check.0.iter().enumerate() {
                    let (_, verdicts) =
                        batches.examine(index, |evidence| evidence.verdicts(&report.findings));
                    report
                        .findings
                        .iter_mut()
                        .zip(verdicts)
                        .for_each(|(finding, verdict)| finding.verdicts[side] = verdict);
                }
            }
            report
        };
        (0..versions).map(report).collect()
    }
}
