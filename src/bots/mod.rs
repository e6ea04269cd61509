//! Bots. Each gets a seat's view, from which it can sample states, and never the state itself.

mod judge;
mod learning;
mod quick;
mod runner;
mod search;

use std::sync::{Arc, OnceLock};

pub use runner::Runner;

use self::judge::Judge;
use crate::compile::Driver;
use crate::engine::View;
use crate::random::{self, Stream};
use crate::record::{Game, Status};

/// Decides for the bot seats of one game. A clone shares what the first has learnt, and can go to another thread.
#[derive(Clone, Debug, Default)]
pub struct Bots {
    judge: Arc<OnceLock<Judge>>,
    room: quick::Room,
}

impl Bots {
    /// The option that `driver` takes at the decision in hand; nothing for a person, or if there is no decision.
    ///
    /// The answer depends only on what the seat can see, the game's seed, and how many decisions came before.
    pub fn choose(&mut self, game: &Game, driver: Driver) -> Option<usize> {
        let Status::Decision { seat } = game.status() else { return None };
        let decisions = game.state.position(&game.program).decisions();
        let seed = BotSeeds::of(game.setup().seed).at(decisions);
        (driver != Driver::Human)
            .then(|| self.decide(driver, View::new(&game.program, &game.state, seat), seed))
    }

    #[inline]
    fn decide(&mut self, driver: Driver, view: View<'_>, seed: u64) -> usize {
        if matches!(driver, Driver::Human | Driver::Random) || view.option_count() == 1 {
            return random::share(seed, view.option_count());
        }
        self.think(driver, view, seed)
    }

    fn think(&mut self, driver: Driver, view: View<'_>, seed: u64) -> usize {
        if self.judge.get().is_some_and(|judge| !judge.is_for(view.program())) {
            self.judge = Arc::default();
        }
        let (judge, stream) = (self.judge.get_or_init(|| Judge::new(view.program())), &mut Stream::new(seed));
        match driver {
            Driver::Search => search::choose(view, judge, &mut self.room, stream),
            _ => quick::choose(view, judge, &mut self.room, stream, quick::LEAVES),
        }
    }
}

/// A seed for each decision. They have nothing to do with the dice, so thinking can neither change nor foresee them.
#[derive(Clone, Copy)]
struct BotSeeds(u64);

impl BotSeeds {
    fn of(seed: u64) -> Self {
        Self(random::scramble(seed, 1))
    }

    #[inline(always)]
    fn at(self, decisions: usize) -> u64 {
        random::nth(self.0, decisions as u64)
    }
}
