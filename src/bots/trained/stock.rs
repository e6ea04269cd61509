//! What it costs a team when one of its pieces spends a card that the others could have played.
//!
//! Pieces are judged one by one. Without this charge each would take the best card, and leave its team the dregs.

use super::tables::TableFacts;
use crate::check::types::NONE;
use crate::compile::Program;
use crate::engine::Position;

/// For each pile and row, how many steps such a card has over the average one. Empty unless the pile is a player's own.
#[derive(Debug)]
pub(super) struct Stock(Vec<Vec<f32>>);

impl Stock {
    pub fn new(program: &Program, tables: &[TableFacts]) -> Self {
        let worths = program.tables.piles.iter().map(|pile| {
            let table = &tables[program.model().piles[pile.declared].table.index()];
            let is_players = pile.seat.is_some() && pile.piece.is_none();
            let steps = table.main_column().filter(|column| column.is_steps && is_players);
            steps.map(|column| over_the_average(&column.cells)).unwrap_or_default()
        });
        Self(worths.collect())
    }

    /// In steps, for a card that leaves `pile` in the turn of `piece`: the share of it that would have gone to the others.
    #[inline]
    pub fn charge(&self, pile: usize, card: i32, piece: usize, position: Position<'_>) -> f32 {
        let Some(worth) = self.0[pile].get(card as usize) else { return 0.0 };
        let is_in_team = |other: &usize| {
            position.owner(*other) == position.program.tables.piles[pile].seat
                && position.place(*other).is_none()
                && !position.has_retired(*other)
        };
        let others =
            (0..position.piece_count()).filter(|other| *other != piece).filter(is_in_team).count() as f32;
        worth * others / (others + 1.0)
    }
}

/// A card with no number is mostly a joker, and so counts as the highest.
fn over_the_average(cells: &[i32]) -> Vec<f32> {
    let highest = cells.iter().copied().max().unwrap_or(0);
    let steps = cells.iter().map(|cell| if *cell == NONE { highest } else { *cell } as f32);
    let average = steps.clone().sum::<f32>() / cells.len() as f32;
    steps.map(|steps| steps - average).collect()
}
