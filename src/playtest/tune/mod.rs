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
        self.run_in_view(tell, &mut drop)
    }

    /// The same, and after each try `show` gets the answer that a stop would then give.
    pub fn run_in_view(
        &self,
        tell: &mut dyn FnMut(String),
        show: &mut dyn FnMut(Tuned),
    ) -> Result<Tuned, Diagnostics> {
        let mut judge = Judge::new(self, tell);
        let first = judge.first_try()?.ok_or_else(Self::stopped_too_soon)?;
        let mut search = Search::new(&self.dials, first);
        show(self.unconfirmed(&search, &judge)?);
        let mut confirmation = 0;
        loop {
            // The search itself cannot be looked at while it runs.
            let mut so_far = search.clone();
            search.run(&mut |values| {
                let tried = judge.try_out(values)?;
                so_far.add(tried.clone());
                self.unconfirmed(&so_far, &judge).into_iter().for_each(&mut *show);
                Some(tried)
            });
            let best = search.best().clone();
            confirmation += 1;
            let confirmed = judge.confirm(&best.values, confirmation)?;
            let unconfirmed = self.unconfirmed(&search, &judge)?;
            let Some([before, after]) = confirmed else { return Ok(unconfirmed) };
            let is_met = !after.is_empty() && after.iter().all(Reading::is_met);
            if is_met || !best.is_met || confirmation == CONFIRMATIONS {
                let confirming_games = Some(judge.confirming_games());
                return Ok(Tuned { before, after, is_met, confirming_games, ..unconfirmed });
            }
            search.reject(&best.values);
        }
    }

    pub fn stopped_too_soon() -> Diagnostic {
        Diagnostic::error("the search was stopped before it had any figures")
    }

    /// The best change so far, by the games of its own try.
    fn unconfirmed(&self, search: &Search<'_>, judge: &Judge<'_>) -> Result<Tuned, Diagnostics> {
        let best = search.best();
        Ok(Tuned {
            version: self.version.clone(),
            result: self.candidate(&best.values)?,
            dials: self.dials.clone(),
            values: best.values.clone(),
            before: search.first().readings.clone(),
            after: best.readings.clone(),
            is_met: false,
            confirming_games: None,
            tries: search.tries(),
            games: judge.games_played,
            is_exhaustive: search.is_exhaustive,
        })
    }

    /// The game with its dials at these values.
    fn candidate(&self, values: &[i32]) -> Result<Version, Diagnostics> {
        rewriting::Changes { program: &self.version.program, dials: &self.dials, values }.version()
    }
}
