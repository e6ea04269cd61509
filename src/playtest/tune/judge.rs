//! Tries one change out, with only as many games as it takes to tell whether it meets the aims.

use std::sync::atomic::Ordering;

use super::search::Try;
use super::{Reading, Tuning};
use crate::bots::{Bots, Training};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::playtest::{Playtest, Report, Version};
use crate::random;

const FIRST_GAMES: u64 = 100;
/// A close call gets about this much work, a few seconds', but within these numbers of games.
const WORK_IN_A_TRY: u64 = 400_000_000;
const GAMES_IN_A_TRY: [u64; 2] = [400, 25_600];
/// A change is refused if more than one game in this many stalls or runs into a fault.
const FAILURES: u64 = 50;

pub(super) struct Judge<'a> {
    tuning: &'a Tuning,
    tell: &'a mut dyn FnMut(String),
    /// Each try's bots go on from those of the game as it is.
    bots: Bots,
    most_games: u64,
    tries: usize,
    pub games_played: u64,
}

impl<'a> Judge<'a> {
    pub fn new(tuning: &'a Tuning, tell: &'a mut dyn FnMut(String)) -> Self {
        Self { tuning, tell, bots: tuning.bots.clone(), most_games: 0, tries: 0, games_played: 0 }
    }

    /// The game as it is. Nothing if the tuning has been stopped, like the next two.
    pub fn first_try(&mut self) -> Result<Option<Try>, Diagnostics> {
        (self.tell)("Playing the game as it is".to_owned());
        let first_games = self.tuning.games.map_or(FIRST_GAMES, |games| games.min(FIRST_GAMES));
        let mut playtest =
            self.playtest(vec![self.tuning.version.clone()], self.seed(), first_games, &self.bots)?;
        playtest.finish();
        if self.is_stopped() {
            return Ok(None);
        }
        let report = playtest.reports().swap_remove(0);
        if let Some((_, why)) = report.first_failure.as_ref().filter(|_| report.finished() == 0) {
            return Err(why.clone().into());
        }
        self.readings(&report)?;
        let affordable = WORK_IN_A_TRY / (playtest.work() / playtest.games() + 1);
        self.most_games = self.tuning.games.unwrap_or(affordable.clamp(GAMES_IN_A_TRY[0], GAMES_IN_A_TRY[1]));
        let refresher = Training::REFRESHER.min(self.bots.training());
        self.bots = playtest.bots().map_or(self.bots.clone(), |bots| bots.going_on(refresher));
        Ok(self.settle(playtest, self.tuning.dials.iter().map(|dial| dial.original).collect()))
    }

    pub fn try_out(&mut self, values: &[i32]) -> Option<Try> {
        self.tries += 1;
        let changed = self.tuning.dials.iter().zip(values).filter(|(dial, value)| dial.original != **value);
        let changed: Vec<String> =
            changed.map(|(dial, value)| format!("{}={}", dial.name, dial.show(*value))).collect();
        (self.tell)(format!("Try {}: {}", self.tries, changed.join(", ")));
        // Every try plays the same seeds, so that they differ by their merits.
        let start = |version| {
            self.playtest(vec![version], self.seed(), FIRST_GAMES.min(self.most_games), &self.bots).ok()
        };
        match self.tuning.candidate(values).ok().and_then(start) {
            Some(playtest) => self.settle(playtest, values.to_vec()),
            None => Some(Try::new(values.to_vec(), Vec::new(), 0)),
        }
    }

    /// The readings before and after, on seeds that no try has seen and with bots that have learnt each game afresh.
    pub fn confirm(&mut self, values: &[i32], number: u64) -> Result<Option<[Vec<Reading>; 2]>, Diagnostics> {
        (self.tell)("Confirming on fresh seeds".to_owned());
        let is_changed = self.tuning.dials.iter().zip(values).any(|(dial, value)| dial.original != *value);
        let mut versions = vec![self.tuning.version.clone()];
        versions.extend(is_changed.then(|| self.tuning.candidate(values)).transpose()?);
        let seed = random::derive(!self.seed(), number);
        let mut playtest = self.playtest(versions, seed, self.confirming_games(), &self.tuning.bots)?;
        playtest.finish();
        let reports = playtest.reports();
        self.games_played += playtest.games() * reports.len() as u64;
        let [before, after] = [&reports[0], &reports[reports.len() - 1]];
        Ok((!self.is_stopped())
            .then(|| [self.readings(before).unwrap_or_default(), self.sound_readings(after)]))
    }

    pub fn confirming_games(&self) -> u64 {
        self.most_games.saturating_mul(5) / 2
    }

    /// Doubles the games until the answer is plain, or they run out.
    fn settle(&mut self, mut playtest: Playtest, values: Vec<i32>) -> Option<Try> {
        loop {
            playtest.finish();
            if self.is_stopped() {
                return None;
            }
            let readings = self.sound_readings(&playtest.reports()[0]);
            let is_plain =
                readings.iter().all(Reading::is_surely_met) || readings.iter().any(Reading::is_surely_missed);
            if is_plain || playtest.games() >= self.most_games {
                self.games_played += playtest.games();
                return Some(Try::new(values, readings, playtest.work()));
            }
            playtest.extend_to((2 * playtest.games()).min(self.most_games));
        }
    }

    /// None at all for a game that does not work.
    fn sound_readings(&self, report: &Report) -> Vec<Reading> {
        let is_sound = (report.games - report.finished()) * FAILURES <= report.games;
        self.readings(report).ok().filter(|_| is_sound).unwrap_or_default()
    }

    fn readings(&self, report: &Report) -> Result<Vec<Reading>, Diagnostic> {
        let each: Vec<_> =
            self.tuning.aims.iter().map(|aim| aim.readings(report)).collect::<Result<_, _>>()?;
        Ok(each.concat())
    }

    fn playtest(
        &self,
        versions: Vec<Version>,
        seed: u64,
        games: u64,
        bots: &Bots,
    ) -> Result<Playtest, Diagnostic> {
        let playtest = Playtest::with_bots(versions, seed, games, bots)?;
        Ok(playtest.with_threads(self.tuning.threads).with_stop(&self.tuning.stop).without_checks())
    }

    fn seed(&self) -> u64 {
        self.tuning.version.program.setup().seed
    }

    fn is_stopped(&self) -> bool {
        self.tuning.stop.load(Ordering::Relaxed)
    }
}
