//! The marked lines between rows: where each lies, and which of them a step crosses.

use super::graph::{Link, RowLine, SquareId, Track};

impl Track {
    /// The marked lines of the main road in order, then those of each branch.
    #[doc(hidden)]
    pub fn lines(&self) -> &[RowLine] {
        &self.lines
    }

    /// The positions in [`Track::lines`] of those that the step from `from` along `link` crosses, in order.
    ///
    /// Every way through a section crosses each of its lines once. A branch passes by the lines of the main road, and
    /// a step backwards crosses none.
    #[doc(hidden)]
    pub fn lines_crossed(&self, from: SquareId, link: &Link) -> impl Iterator<Item = usize> + use<> {
        let (from, to) = (self.square(from), self.square(link.to));
        let up_to = |section: usize, row: u32| {
            self.lines.partition_point(|line| (line.section, line.row) <= (section, row))
        };
        let (behind, reached) = (up_to(from.section, from.row), up_to(to.section, to.row));
        let (first, then) = match [from, to].map(|square| self.sections[square.section].is_branch) {
            [false, false] if link.crosses_line => (behind..up_to(self.file.sections.len(), 0), 0..reached),
            [false, false] => (behind..reached, 0..0),
            [true, true] if from.section == to.section => (behind..reached, 0..0),
            [_, true] => (up_to(to.section, 0)..reached, 0..0),
            [true, false] => (0..0, 0..0),
        };
        first.chain(then)
    }

    /// The first square past the line before `row` of a section, in each lane from the left.
    #[doc(hidden)]
    pub fn squares_past(&self, section: usize, row: u32) -> impl Iterator<Item = SquareId> {
        let lanes = self.sections[section].lanes.iter();
        lanes.filter_map(move |lane| lane.get(lane.partition_point(|&id| self.square(id).row < row)).copied())
    }
}
