//! What a player has remarked on a moment of a game.

use serde::{Deserialize, Serialize};

/// A remark that is pinned to a moment of a match, and saved with it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// The race, counted from 0.
    pub race: usize,
    /// How many moves of that race had been made.
    pub moves_made: usize,
    /// Who wrote it.
    pub author: String,
    /// What they wrote.
    pub text: String,
}

impl Note {
    /// A note on the moment when `moves_made` moves of a race had been made.
    pub fn new(race: usize, moves_made: usize, author: impl Into<String>, text: impl Into<String>) -> Self {
        Self { race, moves_made, author: author.into(), text: text.into() }
    }
}
