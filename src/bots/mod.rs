//! Bots. Each gets a seat's view, from which it can sample states, and never the state itself.

mod duel;
mod judge;
mod learning;
mod mind;
mod quick;
mod runner;
mod search;
mod trained;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

pub use duel::Duel;
pub use runner::Runner;
pub use trained::{BotCache, Learnt, Training, cache_in, cache_on_disk};

use self::judge::Judge;
use self::mind::Mind;
use self::trained::{Course, Thought, Trained};
use crate::compile::{Driver, Program};
use crate::engine::View;
use crate::random::{self, Stream};
use crate::record::{Game, Status};

/// Decides for the bot seats of one game. A clone shares what the first has learnt, and can go to another thread.
#[derive(Clone, Debug, Default)]
pub struct Bots {
    training: Training,
    /// The bot that the training goes on from.
    earlier: Option<Arc<Trained>>,
    /// The program that the next three are for.
    program: Option<u64>,
    judge: Arc<OnceLock<Judge>>,
    course: Option<Arc<Course>>,
    trained: Option<Arc<Trained>>,
    /// Once it is set, the bots stop thinking, so that a game whose result nobody wants is soon over.
    stop: Option<Arc<AtomicBool>>,
    room: quick::Room,
    thought: Thought,
}

impl Bots {
    /// The option that `driver` takes at the decision in hand; nothing for a person, or if there is no decision.
    ///
    /// The answer depends only on what the seat can see, the game's seed, and how many decisions came before. A bot that
    /// has to learn the game does so first, which takes a few seconds unless [`Bots::prepare`] has seen to it.
    pub fn choose(&mut self, game: &Game, driver: Driver) -> Option<usize> {
        let (view, seed) = decision_in_hand(game)?;
        (driver != Driver::Human).then(|| self.decide(driver, view, seed))
    }

    /// The same for a `random` bot. A program that asks only this, as a browser's page does, holds no other bot's code.
    #[doc(hidden)]
    pub fn choose_at_random(game: &Game) -> Option<usize> {
        decision_in_hand(game).map(|(view, seed)| random::share(seed, view.option_count()))
    }

    /// Spends about a tenth of a second on what `driver` must learn before it can play this game. Gives the share of
    /// that which is done, from 0 to 1, or nothing once the bot is ready.
    pub fn prepare(&mut self, game: &Game, driver: Driver) -> Option<f32> {
        needs_training(driver).then(|| self.train(&game.program)).flatten()
    }

    /// Trains all the bots that `game` seats, for whoever asks them next. `tell` gets the share that is done.
    #[doc(hidden)]
    pub fn train_table(game: &Game, tell: impl FnMut(f32)) {
        let mut bots = Self::default();
        let driver = game.setup().seats.iter().map(|seat| seat.driver).find(|driver| needs_training(*driver));
        std::iter::from_fn(|| bots.prepare(game, driver?)).for_each(tell);
    }

    /// Bots that practise more or less than usual.
    #[doc(hidden)]
    pub fn with_training(training: Training) -> Self {
        Self { training, ..Self::default() }
    }

    /// Bots that begin with what these have learnt, on this game or on one much like it, and practise on.
    #[doc(hidden)]
    pub fn going_on(&self, training: Training) -> Self {
        match self.trained.as_ref().or(self.earlier.as_ref()) {
            Some(earlier) => Self { training, earlier: Some(Arc::clone(earlier)), ..Self::default() },
            None => Self::with_training(self.training),
        }
    }

    #[doc(hidden)]
    pub fn training(&self) -> Training {
        self.training
    }

    pub(crate) fn stop_on(&mut self, stop: &Arc<AtomicBool>) {
        self.stop = Some(Arc::clone(stop));
    }

    /// How the trained bot did against `quick`, and whether it plays as `quick` for that reason.
    pub(crate) fn duel(&self) -> Option<(Duel, bool)> {
        self.trained.as_ref().map(|trained| (trained.duel, trained.looks_ahead()))
    }

    /// Does a little of the training, and gives the share that is done until all of it is.
    pub(crate) fn train(&mut self, program: &Program) -> Option<f32> {
        self.turn_to(program);
        if self.trained.is_some() {
            return None;
        }
        let find = || Course::find(program, self.training, self.earlier.as_ref());
        let step = self.course.get_or_insert_with(find).step(program);
        step.map(|trained| self.trained = Some(trained)).err()
    }

    /// Forgets what was learnt for another program.
    #[inline]
    pub(crate) fn turn_to(&mut self, program: &Program) {
        if self.program.replace(program.identity).is_some_and(|other| other != program.identity) {
            self.judge = Arc::default();
            self.course = None;
            self.trained = None;
        }
    }

    #[inline]
    fn decide(&mut self, driver: Driver, view: View<'_>, seed: u64) -> usize {
        let is_stopped = || self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed));
        if matches!(driver, Driver::Human | Driver::Random) || view.option_count() == 1 || is_stopped() {
            return random::share(seed, view.option_count());
        }
        self.think(driver, view, &mut Stream::new(seed))
    }

    fn think(&mut self, driver: Driver, view: View<'_>, stream: &mut Stream) -> usize {
        let program = view.program();
        self.turn_to(program);
        while needs_training(driver) && self.train(program).is_some() {}
        let judge = || self.judge.get_or_init(|| Judge::new(program));
        let Some(trained) = self.trained.as_deref().filter(|_| driver != Driver::Quick) else {
            return quick::choose(view, judge(), &mut self.room, stream, quick::LEAVES);
        };
        let mut mind = Mind {
            policy: &trained.policy,
            look_ahead: trained.looks_ahead().then(judge),
            room: &mut self.room,
            thought: &mut self.thought,
        };
        match driver {
            Driver::Search => search::choose(view, &mut mind, stream),
            Driver::Easy => mind.choose_carelessly(view, stream),
            Driver::Human | Driver::Random | Driver::Quick | Driver::Trained => mind.choose(view, stream),
        }
    }
}

/// What the seat that must choose can see, and the seed of its bot's chance.
fn decision_in_hand(game: &Game) -> Option<(View<'_>, u64)> {
    let Status::Decision { seat } = game.status() else { return None };
    let decisions = game.state.position(&game.program).decisions();
    Some((View::new(&game.program, &game.state, seat), BotSeeds::of(game.setup().seed).at(decisions)))
}

pub(crate) fn needs_training(driver: Driver) -> bool {
    match driver {
        Driver::Human | Driver::Random | Driver::Quick => false,
        Driver::Easy | Driver::Trained | Driver::Search => true,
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
