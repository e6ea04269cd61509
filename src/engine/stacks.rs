//! Pieces that stand on one another. A stack is simply those on one square, in the order in which they arrived.

use super::Position;
use crate::check::types::NONE;

impl Position<'_> {
    /// The pieces that stack on a square, from the bottom up.
    pub(crate) fn stack_on(&self, square: i32) -> Vec<usize> {
        let is_there =
            |piece: &usize| self.program.tables.pieces[*piece].stacks && self.standing()[*piece] == square;
        let mut stack: Vec<usize> =
            (0..self.piece_count()).filter(|piece| square != NONE && is_there(piece)).collect();
        stack.sort_by_key(|piece| self.get(self.program.layout.arrived.plus(*piece)));
        stack
    }

    /// The pieces that a piece stands on, and those that stand on it, each from the bottom up.
    pub fn below_and_above(&self, piece: usize) -> (Vec<usize>, Vec<usize>) {
        if !self.program.tables.pieces[piece].stacks {
            return Default::default();
        }
        let mut below = self.stack_on(self.standing()[piece]);
        let own = below.iter().position(|other| *other == piece);
        let above = own.map(|own| below.split_off(own + 1)).unwrap_or_default();
        below.pop();
        (below, above)
    }
}
