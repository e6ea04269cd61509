//! Who has overtaken whom, by whatever kind of move.
//!
//! A piece overtakes when it gets ahead of one that it was last behind, on the same lap or not. Drawing level is not
//! enough, and nor is drawing away from a piece that had only come alongside.

use crate::check::types::NONE;
use crate::engine::Position;

#[derive(Clone, Debug, Default)]
pub(super) struct Passing {
    /// For each two pieces: the whole laps, in units of progress, by which the first was last seen to lead. `NONE`
    /// if they have only ever been level.
    laps_ahead: Vec<i32>,
    pieces: usize,
}

impl Passing {
    pub fn new(pieces: usize) -> Self {
        Self { laps_ahead: vec![NONE; pieces * pieces], pieces }
    }

    /// Takes a piece that has been set down, and so has passed nobody.
    pub fn place(&mut self, piece: usize, position: Position<'_>) {
        for other in (0..self.pieces).filter(|other| *other != piece && position.square(*other).is_some()) {
            self.set(piece, other, None, position);
            self.has_passed(piece, other, position);
        }
    }

    /// Whether `piece`, which has just moved, has got past `other`, which is racing.
    #[inline]
    pub fn has_passed(&mut self, piece: usize, other: usize, position: Position<'_>) -> bool {
        let (progress, lap) = (position.program.layout.progress, position.program.board.lap_progress);
        let lead = position.get(progress.plus(piece)) - position.get(progress.plus(other));
        let before = self.laps_ahead[piece * self.pieces + other];
        if before != NONE && (before..=before + lap).contains(&lead) {
            return false;
        }
        let into_lap = lead.rem_euclid(lap);
        if into_lap != 0 {
            self.set(piece, other, Some(lead - into_lap), position);
        }
        into_lap != 0 && before != NONE && lead > before
    }

    fn set(&mut self, piece: usize, other: usize, laps: Option<i32>, position: Position<'_>) {
        let lap = position.program.board.lap_progress;
        self.laps_ahead[piece * self.pieces + other] = laps.unwrap_or(NONE);
        self.laps_ahead[other * self.pieces + piece] = laps.map_or(NONE, |laps| -laps - lap);
    }
}
