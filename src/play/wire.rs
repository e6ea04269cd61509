//! A match on its way to a worker and back: its texts and its moves.
//!
//! Each side remembers where the match last stood, and makes only the moves that are new to it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::series::Series;
use super::together::Parts;
use super::{Arrangement, Match, Rewind, Unsaved};
use crate::compile::{Driver, Program};
use crate::diagnostic::Diagnostics;
use crate::record::{Game, Note};
use crate::wire::{Recent, Travels};

thread_local! {
    /// The race on the table, and the one before it.
    static MATCHES: Recent<Match> = const { Recent::new(2) };
}

#[derive(Serialize, Deserialize)]
pub struct PackedMatch {
    #[serde(with = "crate::wire")]
    program: Arc<Program>,
    /// Those that were undone too.
    answers: Vec<i32>,
    moves_made: usize,
    series: Series,
    drivers: Vec<Driver>,
    arrangement: Arrangement,
    has_distant_seats: bool,
    uncovered: Option<usize>,
    notes: Vec<Note>,
    rewinds: Vec<Rewind>,
    unsaved: Unsaved,
}

impl Match {
    fn remember(&self) {
        let is_same_race = |other: &Self| Arc::ptr_eq(other.game.program(), self.game.program());
        MATCHES.with(|known| known.replace(self, is_same_race));
    }
}

impl Travels for Match {
    type Packed = PackedMatch;

    fn pack(&self) -> PackedMatch {
        self.remember();
        PackedMatch {
            program: Arc::clone(self.game.program()),
            answers: self.game.answers().collect(),
            moves_made: self.game.moves_made(),
            series: self.series.clone(),
            drivers: self.drivers.clone(),
            arrangement: self.arrangement,
            has_distant_seats: self.has_distant_seats,
            uncovered: self.uncovered,
            notes: self.notes.clone(),
            rewinds: self.rewinds.clone(),
            unsaved: self.unsaved(),
        }
    }

    fn unpack(packed: PackedMatch) -> Result<Self, Diagnostics> {
        let known =
            MATCHES.with(|known| known.take(|play| Arc::ptr_eq(play.game.program(), &packed.program)));
        let Self { mut game, bots, .. } = match known {
            Some(known) => known,
            None => Game::start(packed.program)?.into(),
        };
        game.follow(&packed.answers, packed.moves_made)?;
        let mut play = Self {
            game,
            series: packed.series,
            bots,
            drivers: packed.drivers,
            arrangement: packed.arrangement,
            has_distant_seats: packed.has_distant_seats,
            uncovered: packed.uncovered,
            parts: Parts::default(),
            answers_to_restore: packed.unsaved.answers,
            notes: packed.notes,
            rewinds: packed.rewinds,
            questions_behind: packed.unsaved.questions,
        };
        play.settle();
        play.remember();
        Ok(play)
    }
}
