//! The `trained` bot, which learns a game from its rules by playing against itself.
//!
//! An option's score is a sum of weights, one for each pair of a *context* (something about the situation) and a
//! *feature* (something about the option). The weights lie in one table, found by hashing. They are learnt by policy
//! gradient, beside a *critic* that learns from the same contexts what a situation is worth.

mod average;
mod cache;
mod chart;
mod contexts;
mod features;
mod learnt;
mod maths;
mod options;
mod packing;
mod points;
mod policy;
mod reach;
mod rewards;
mod scene;
mod senses;
mod shortest;
mod signals;
mod stock;
mod tables;
mod terrain;
mod trainer;
mod update;

use serde::{Deserialize, Serialize};

pub(super) use cache::Course;
pub use cache::{BotCache, cache_in, cache_on_disk};
pub use learnt::Learnt;
pub(super) use policy::{CARELESS, DECIDED, Policy, Thought};
pub(super) use scene::Agent;

use super::duel::Duel;

/// How much a bot practises. It is a count of work, so it gives the same bot on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Training {
    work: usize,
}

impl Training {
    /// A few seconds, and less for a small game.
    pub const USUAL: Self = Self { work: 240_000_000 };
    /// Enough to catch up with a small change to a game that has been learnt.
    pub const REFRESHER: Self = Self { work: Self::USUAL.work / 10 };
    /// Enough for a game of a few lines, as in tests.
    pub const BRIEF: Self = Self { work: 3_000_000 };
    /// The bot plays as it began: at random, or as the one that it goes on from.
    pub const NONE: Self = Self { work: 0 };
}

impl Default for Training {
    fn default() -> Self {
        Self::USUAL
    }
}

/// A bot that has finished its training.
#[derive(Debug)]
pub(super) struct Trained {
    /// Stands for the game and for all the training that led here.
    key: u64,
    pub policy: Policy,
    /// How it did against `quick` bots.
    pub duel: Duel,
}

impl Trained {
    /// Whether learning has failed on this game, so that looking ahead as `quick` does is better.
    pub fn looks_ahead(&self) -> bool {
        self.duel.is_clearly_lost()
    }
}
