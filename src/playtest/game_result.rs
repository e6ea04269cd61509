//! What is kept of one game.

use serde::{Deserialize, Serialize};

use super::starts::Holding;

/// How a game came to stop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    #[default]
    Finished,
    /// It went on for too long.
    Stalled,
    /// The rules asked for something impossible.
    Faulted,
}

impl Ending {
    pub fn word(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Stalled => "stalled",
            Self::Faulted => "faulted",
        }
    }
}

/// One game in figures.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    /// From 1.
    pub number: u64,
    pub seed: u64,
    pub ending: Ending,
    /// Without those of qualifying.
    pub rounds: u64,
    /// Without those that had only one option.
    pub decisions: u64,
    /// The work of the engine and the bots, which goes with time but depends on no clock.
    pub(super) work: u64,
    /// One bit for each seat that won.
    pub(super) winners: u64,
    /// Whether anybody won, be it a racer that nobody owns.
    pub(super) has_winner: bool,
    /// What the players began with, and how that went for them.
    pub(super) holdings: Vec<Holding>,
    /// One for each `figure` of the rules.
    pub figures: Vec<Option<i32>>,
    /// Absent unless the game finished, with a piece on a track.
    pub race: Option<RaceResult>,
}

/// The last race of a game. Pieces that nobody owns count if they are rivals, or race alone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RaceResult {
    pub starters: u64,
    pub finishers: u64,
    pub retirements: u64,
    /// Moves along a way, and those of them that were cut short.
    pub moves: u64,
    pub blocked: u64,
    /// Absent on a map, where nobody is ahead, and with no rival; like the next three.
    pub overtakes: Option<u64>,
    pub lead_changes: Option<u64>,
    /// In squares.
    pub margin: Option<u64>,
    pub halfway_leader_won: Option<bool>,
    /// 0 if the pieces did not start on different squares of the grid.
    pub grid_size: usize,
    /// Where the best piece of each winner started, from 0.
    pub winning_grid: Vec<usize>,
}

impl GameResult {
    /// The seats that won, from 0.
    pub fn winners(&self) -> impl Iterator<Item = usize> + use<> {
        let winners = self.winners;
        (0..u64::BITS as usize).filter(move |seat| winners >> seat & 1 == 1)
    }
}
