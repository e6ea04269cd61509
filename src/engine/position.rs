//! Reading a game: where the pieces are, what the piles hold, who has won.

use crate::check::types::{NONE, Type};
use crate::compile::Program;
use crate::compile::op::Slot;
use crate::compile::program::{Actor, way};
use crate::track::SquareId;

/// A game as it stands, secrets included. Pieces and seats are counted from 0.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub(crate) program: &'a Program,
    pub(super) slots: &'a [i32],
    pub(super) heap: &'a [i32],
    /// The instruction being run.
    pub(crate) at: usize,
}

/// A way that a route has found.
#[derive(Clone, Copy)]
pub struct Way<'a> {
    position: Position<'a>,
    parts: &'a [i32],
}

#[inline(always)]
pub(super) fn items(heap: &[i32], list: i32) -> &[i32] {
    usize::try_from(list).map_or(&[], |list| &heap[list + 1..][..heap[list] as usize])
}

impl<'a> Position<'a> {
    #[inline(always)]
    pub(crate) fn get(&self, slot: Slot) -> i32 {
        self.slots[slot.index()]
    }

    #[inline(always)]
    pub(crate) fn items(&self, list: i32) -> &'a [i32] {
        items(self.heap, list)
    }

    fn optional(&self, slot: Slot) -> Option<usize> {
        usize::try_from(self.get(slot)).ok()
    }

    /// The round of this race, from 1; 0 during its set-up.
    pub fn round(&self) -> usize {
        self.optional(self.program.layout.round).unwrap_or(0)
    }

    /// Whether the rules say that this is only a qualifying run.
    pub fn is_qualifying(&self) -> bool {
        self.get(self.program.layout.qualifying) > 0
    }

    /// The rounds begun in all of the game's races.
    pub fn rounds_in_all(&self) -> usize {
        self.get(self.program.layout.rounds_in_all) as usize
    }

    /// How many decisions have been asked and answered.
    pub fn decisions(&self) -> usize {
        self.get(self.program.layout.decisions) as usize
    }

    pub fn piece_count(&self) -> usize {
        self.program.tables.pieces.len()
    }

    pub fn owner(&self, piece: usize) -> Option<usize> {
        self.optional(self.program.layout.owner.plus(piece))
    }

    /// Whether it is a rival that no player has taken over, and so beats those behind it.
    pub fn is_rival(&self, piece: usize) -> bool {
        self.program.tables.pieces[piece].is_rival && self.owner(piece).is_none()
    }

    /// Absent unless the piece is racing.
    pub fn square(&self, piece: usize) -> Option<SquareId> {
        self.optional(self.program.layout.square.plus(piece)).map(|square| SquareId(square as u32))
    }

    pub fn is_aside(&self, piece: usize) -> bool {
        self.square(piece).is_some() && self.standing()[piece] == NONE
    }

    pub fn distance(&self, piece: usize) -> i32 {
        self.get(self.program.layout.distance.plus(piece))
    }

    /// Its distance from where its laps are counted.
    pub fn distance_ridden(&self, piece: usize) -> i32 {
        self.lap_start(piece).map_or(0, |start| self.distance(piece) - start)
    }

    /// Nothing until it has been placed.
    #[inline]
    pub fn lap_start(&self, piece: usize) -> Option<i32> {
        Some(self.get(self.program.layout.start.plus(piece))).filter(|start| *start != NONE)
    }

    pub fn laps(&self, piece: usize) -> i32 {
        self.get(self.program.layout.laps.plus(piece))
    }

    /// Absent unless the piece has finished.
    pub fn place(&self, piece: usize) -> Option<usize> {
        self.optional(self.program.layout.place.plus(piece))
    }

    pub fn has_retired(&self, piece: usize) -> bool {
        self.get(self.program.layout.retired.plus(piece)) != NONE
    }

    /// All pieces, the best first: by their final ranks once the game is over, and else as they stand.
    pub fn standings(&self) -> Vec<usize> {
        let mut pieces: Vec<usize> = (0..self.piece_count()).collect();
        pieces.sort_by_key(|piece| (self.piece_rank(*piece), self.usual_standing(*piece)));
        pieces
    }

    /// Whether a player's part of a `together` is running.
    pub(crate) fn is_in_together(&self) -> bool {
        self.get(self.program.layout.branch) != NONE
    }

    pub fn is_over(&self) -> bool {
        self.get(self.program.layout.over) > 0
    }

    /// From 1, once the game is over. Ties share a rank.
    pub fn piece_rank(&self, piece: usize) -> Option<usize> {
        self.optional(self.program.layout.piece_rank.plus(piece))
    }

    /// From 1, once the game is over. Ties share a rank.
    pub fn seat_rank(&self, seat: usize) -> Option<usize> {
        self.optional(self.program.layout.seat_rank.plus(seat))
    }

    /// Whether the seat has won, alone or not. A game in which nobody finished has no winner.
    pub fn has_won(&self, seat: usize) -> bool {
        self.get(self.program.layout.has_winner) > 0 && self.seat_rank(seat) == Some(1)
    }

    /// The piece whose turn the current instruction belongs to.
    pub fn acting_piece(&self) -> Option<usize> {
        let Actor::Piece(slot) = self.program.origins[self.at].actor? else { return None };
        self.optional(slot)
    }

    /// The seat whose turn the current instruction belongs to.
    pub fn acting_seat(&self) -> Option<usize> {
        match self.program.origins[self.at].actor? {
            Actor::Piece(slot) => self.owner(self.optional(slot)?),
            Actor::Player(slot) => self.optional(slot),
        }
    }

    /// The value that an [`Event::Stored`](super::Event::Stored) has written, unless it is `none`.
    pub fn stored(&self, column: usize, of: i32) -> Option<i32> {
        Some(self.slots[column + of as usize]).filter(|value| *value != NONE)
    }

    /// The way that an [`Event::Moved`](super::Event::Moved) names.
    #[inline]
    pub fn way(&self, way: i32) -> Way<'a> {
        Way { position: *self, parts: &self.heap[way as usize..] }
    }

    /// The square that each piece blocks.
    #[inline(always)]
    pub(super) fn standing(&self) -> &'a [i32] {
        &self.slots[self.program.layout.standing.index()..][..self.program.tables.pieces.len()]
    }

    /// How many of each row a pile holds.
    #[inline]
    pub(crate) fn counts(&self, pile: usize) -> &'a [i32] {
        &self.slots[self.program.tables.piles[pile].counts.clone()]
    }

    #[inline]
    pub(crate) fn pile_size(&self, pile: usize) -> usize {
        self.counts(pile).iter().sum::<i32>() as usize
    }

    pub(crate) fn card_type(&self, pile: usize) -> Type {
        Type::Row(self.program.model().piles[self.program.tables.piles[pile].declared].table)
    }

    /// Lowest first: the furthest, then the inside lane, then the first to arrive, or the top of a stack.
    #[inline]
    pub(super) fn race_key(&self, piece: usize) -> i64 {
        let layout = &self.program.layout;
        let lane = self.program.board.squares[self.get(layout.square.plus(piece)) as usize].from_inside;
        let arrived = i64::from(self.get(layout.arrived.plus(piece))).min((1 << 28) - 1);
        let arrived =
            if self.program.tables.pieces[piece].stacks { (1 << 28) - 1 - arrived } else { arrived };
        -(i64::from(self.get(layout.progress.plus(piece))) << 32) + (i64::from(lane) << 28) + arrived
    }

    pub(super) fn push_race_order(&self, stack: &mut Vec<i32>) {
        let height = stack.len();
        stack.extend(
            (0..self.piece_count()).filter(|piece| self.square(*piece).is_some()).map(|piece| piece as i32),
        );
        stack[height..].sort_unstable_by_key(|piece| self.race_key(*piece as usize));
    }

    /// The distance that a racing piece would have on a square, after crossing the line so often.
    #[inline]
    pub(super) fn distance_after(&self, piece: usize, square: i32, crossings: i32) -> i32 {
        let (squares, here) = (&self.program.board.squares, self.get(self.program.layout.square.plus(piece)));
        self.distance(piece) - squares[here as usize].distance
            + crossings * self.program.board.length
            + squares[square as usize].distance
    }

    #[inline]
    pub(super) fn laps_at(&self, piece: usize, distance: i32) -> i32 {
        self.program.board.laps(self.counted_for_laps(piece, distance))
    }

    /// On a lap, that goes by where the piece's own laps begin.
    #[inline]
    pub(super) fn counted_for_laps(&self, piece: usize, distance: i32) -> i32 {
        if self.program.board.closed {
            distance - self.get(self.program.layout.start.plus(piece))
        } else {
            distance
        }
    }
}

impl<'a> Way<'a> {
    pub fn start(&self) -> SquareId {
        SquareId(self.parts[way::START] as u32)
    }

    pub fn end(&self) -> SquareId {
        SquareId(self.parts[way::END] as u32)
    }

    pub fn steps(&self) -> usize {
        self.parts[way::STEPS] as usize
    }

    /// Whether it is short because no full way was open.
    pub fn is_blocked(&self) -> bool {
        self.parts[way::BLOCKED] > 0
    }

    pub(super) fn crossings(&self) -> i32 {
        self.parts[way::CROSSINGS]
    }

    pub(crate) fn route(&self) -> &'a crate::compile::program::Route {
        &self.position.program.tables.routes[self.parts[way::ROUTE] as usize]
    }

    pub(crate) fn tallies(&self) -> &'a [i32] {
        &self.parts[way::TALLIES..][..self.route().tallies]
    }

    /// The squares entered, in order.
    pub fn path(&self) -> impl Iterator<Item = SquareId> + use<'a> {
        self.parts[way::TALLIES + self.route().tallies..][..self.steps()]
            .iter()
            .map(|square| SquareId(*square as u32))
    }

    /// The marked lines that it crosses, in order.
    pub(super) fn lines_crossed(&self) -> impl Iterator<Item = i32> + use<'a> {
        let (board, bearings) = (&self.position.program.board, self.route().bearings);
        let steps = [self.start()].into_iter().chain(self.path()).zip(self.path());
        steps.flat_map(move |(from, to)| board.lines_between(from.0 as i32, to.0 as i32, bearings)).copied()
    }

    /// The other racing pieces that are level with its start or beyond it, and behind its end, on whatever lap.
    pub fn passed(&self) -> impl Iterator<Item = usize> + use<'a> {
        let (position, mover, board) =
            (self.position, self.parts[way::PIECE] as usize, &self.position.program.board);
        let progress = |square: SquareId| i64::from(board.squares[square.index()].progress);
        let (start, lap) = (progress(self.start()), i64::from(board.lap_progress));
        let advance = progress(self.end()) - start + i64::from(self.crossings()) * lap;
        (0..position.piece_count()).filter(move |piece| {
            let ahead = position.square(*piece).map(|square| progress(square) - start);
            let ahead = ahead.map(|ahead| if ahead < 0 && board.closed { ahead + lap } else { ahead });
            *piece != mover && ahead.is_some_and(|ahead| (0..advance).contains(&ahead))
        })
    }
}
