//! Whether a track's grid suits the number of pieces in a game.

use super::file::GRID_MARK;
use super::graph::{SquareId, Track};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::count;

impl Track {
    /// The starting squares that its file numbers, pole first.
    #[doc(hidden)]
    pub fn marked_grid(&self) -> &[SquareId] {
        &self.grid
            [..self.grid.iter().take_while(|&&id| self.square(id).marks.contains_key(GRID_MARK)).count()]
    }

    /// How many starting squares there are before one lies ahead of the one before it.
    #[doc(hidden)]
    pub fn grid_in_order(&self) -> usize {
        let last_marked = self.marked_grid().len().saturating_sub(1);
        let is_behind = |pair: &&[SquareId]| self.square(pair[1]).progress <= self.square(pair[0]).progress;
        let rest = self.grid.get(last_marked..).unwrap_or_default();
        (last_marked + 1 + rest.windows(2).take_while(is_behind).count()).min(self.grid.len())
    }

    /// A warning if so many pieces do not fit on the grid, or do not stand on it with the pole in front.
    #[doc(hidden)]
    pub fn check_grid(&self, pieces: usize) -> Option<Diagnostic> {
        let too_few = |squares: usize| {
            format!(
                "the grid has {}, but a full game has {}",
                count(squares, "square"),
                count(pieces, "piece")
            )
        };
        let marked = self.marked_grid().len();
        let is_out_of_order = !self.is_map() && self.grid_in_order() < pieces;
        let (message, hint) = match self.file.format {
            _ if self.grid.len() < pieces => (too_few(self.grid.len()), "make the track longer or wider"),
            1 if is_out_of_order && marked == 0 => (
                "the piece on pole starts at the back of this road".to_owned(),
                "write `format = 2` at the top of the file to put it in front",
            ),
            1 if is_out_of_order => (
                too_few(marked),
                "the others start ahead of the last of those; write `format = 2` at the top of the file to put them behind",
            ),
            _ if is_out_of_order => (
                too_few(self.grid_in_order()),
                "the others start ahead of those; mark the grid further along the road",
            ),
            _ if (1..pieces).contains(&marked) => {
                (too_few(marked), "the others start on free squares behind those")
            }
            _ => return None,
        };
        Some(Diagnostic::warning(message).hint(hint).at(&self.source, self.file.spans.of("name")))
    }
}
