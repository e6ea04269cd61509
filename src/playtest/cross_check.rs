//! Plays a playtest again with weaker and with stronger bots, to see which findings are only the bots' doing.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::batch::Batches;
use super::trial::Trial;
use crate::compile::Driver;
use crate::random;

/// Each check plays a quarter of the playtest's games, but no fewer than this where the playtest has as many.
const FEWEST_GAMES: u64 = 250;

/// The weaker bots' games, and then the stronger ones'.
pub(super) struct CrossCheck(pub [Batches; 2]);

impl CrossCheck {
    /// Only a table of trained bots has both: the `easy` bot, and one that has practised as long again.
    pub fn plan(main: &Batches, stop: &Arc<AtomicBool>) -> Option<Self> {
        let games = (main.wanted / 4).max(FEWEST_GAMES).min(main.wanted);
        let check = |is_stronger: bool| {
            let trial = |main: &Trial| {
                main.version.driver().filter(|driver| *driver == Driver::Trained)?;
                match is_stronger {
                    true => Trial::new(main.version.clone(), main.bots.going_on(main.bots.training())).ok(),
                    false => Trial::new(main.version.driven_by(Driver::Easy).ok()?, main.bots.clone()).ok(),
                }
            };
            // Other seeds, so that a finding that was luck does not come up again for the same luck.
            let seed = random::derive(!main.seed, is_stronger.into());
            let mut batches =
                Batches::new(main.trials.iter().map(trial).collect::<Option<_>>()?, seed, games);
            batches.stop_on(stop);
            Some(batches)
        };
        Some(Self([check(false)?, check(true)?]))
    }

    pub fn is_done(&self) -> bool {
        !self.0.iter().any(Batches::has_more)
    }

    pub fn step(&mut self, threads: usize) {
        if let Some(batches) = self.0.iter_mut().find(|batches| batches.has_more()) {
            batches.step(threads);
        }
    }

    pub fn progress(&self) -> f64 {
        let played =
            self.0.iter().map(|batches| batches.played() as f64 / batches.wanted as f64).sum::<f64>();
        (played + 2.0 * self.0[1].training().unwrap_or(1.0)) / 4.0
    }
}
