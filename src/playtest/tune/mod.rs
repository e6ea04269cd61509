//! Balances a game: looks for the smallest change to some of its numbers that brings its figures within aims.

mod aims;
mod dials;
mod judge;
mod rewriting;
mod search;
mod slopes;
mod tuned;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use aims::{Aim, Reading};
pub use dials::Dial;
pub use tuned::Tuned;

use self::judge::Judge;
use self::search::Search;
use super::Version;
use crate::bots::Bots;
use crate::diagnostic::{Diagnostic, Diagnostics};

/// How often an answer that fails on fresh seeds is replaced by the next best.
const CONFIRMATIONS: u64 = 3;

/// What to vary, and to what end.
#[derive(Clone)]
pub struct Tuning {
    pub version: Version,
    pub dials: Vec<Dial>,
    pub aims: Vec<Aim>,
    /// The most games for one try. Without it, cheap games get more than costly ones.
    pub games: Option<u64>,
    pub bots: Bots,
    pub threads: usize,
    /// Ends the search with the best change so far, which is then not confirmed.
    pub stop: Arc<AtomicBool>,
}

impl Tuning {
    /// `tell` gets a line for each thing that is begun.
    pub fn run(&self, tell: &mut dyn FnMut(String)) -> Result<Tuned, Diagnostics> {
        let mut judge = Judge::new(self, tell);
        let first = judge.first_try()?;
        let stopped = || Diagnostic::error("the search was stopped before it had any figures");
        let mut search = Search::new(&self.dials, first.ok_or_else(stopped)?);
        let mut confirmation = 0;
        loop {
            search.run(&mut |values| judge.try_out(values));
            let best = search.best().clone();
            confirmation += 1;
            let confirmed = judge.confirm(&best.values, confirmation)?;
            let is_confirmed = confirmed.is_some();
            let [before, after] =
                confirmed.unwrap_or_else(|| [search.first().readings.clone(), best.readings.clone()]);
            let is_met = is_confirmed && !after.is_empty() && after.iter().all(Reading::is_met);
            if is_met || !best.is_met || !is_confirmed || confirmation == CONFIRMATIONS {
                return Ok(Tuned {
                    version: self.version.clone(),
                    result: self.candidate(&best.values)?,
                    dials: self.dials.clone(),
                    values: best.values,
                    before,
                    after,
                    is_met,
                    confirming_games: is_confirmed.then(|| judge.confirming_games()),
                    tries: search.tries(),
                    games: judge.games_played,
                    is_exhaustive: search.is_exhaustive,
                });
            }
            search.reject(&best.values);
        }
    }

    /// The game with its dials at these values.
    fn candidate(&self, values: &[i32]) -> Result<Version, Diagnostics> {
        rewriting::Changes { program: &self.version.program, dials: &self.dials, values }.version()
    }
}
