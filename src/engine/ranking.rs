//! Ranks the pieces and the players when a game ends.

use super::fault::Fallible;
use super::lists::compare_keys;
use super::machine::Machine;
use super::{Position, Watcher};
use crate::check::types::NONE;
use crate::compile::op::Slot;

impl<W: Watcher> Machine<'_, W> {
    /// Until `conclude`, a rank that is not `none` marks those that a `win` has named.
    #[inline(never)]
    pub fn win(&mut self, is_piece: bool, who: usize) {
        let layout = &self.program.layout;
        if is_piece {
            self.set(layout.piece_rank.plus(who), 1);
        }
        if let Some(seat) = if is_piece { self.position().owner(who) } else { Some(who) } {
            self.set(layout.seat_rank.plus(seat), 1);
        }
    }

    #[inline(never)]
    pub fn conclude(&mut self, height: Slot) -> Fallible {
        self.not_in_together()?;
        let (program, layout, pieces) = (self.program, &self.program.layout, &self.program.tables.pieces);
        let stated = program.tables.ranking.map(|(sorting, of_pieces)| {
            let rows = self.stack.split_off(self.get(height) as usize);
            let count = if of_pieces { pieces.len() } else { program.seats() };
            (stated_order(&rows, &program.tables.sortings[sorting], count), of_pieces)
        });
        let position = self.position();
        let named = |column: Slot, index: usize| position.get(column.plus(index)) != NONE;

        let piece_key = |piece: usize| match &stated {
            Some((order, true)) => (0, order[piece].0 as i32, 0),
            _ => position.usual_standing(piece),
        };
        let piece_ranks = ranks(pieces.len(), |piece| (!named(layout.piece_rank, piece), piece_key(piece)));
        let best_piece = |seat| {
            (0..pieces.len())
                .filter(|piece| position.owner(*piece) == Some(seat))
                .min_by_key(|piece| piece_ranks[*piece])
        };
        let seat_key = |seat: usize| match &stated {
            Some((order, false)) => order[seat].0,
            _ => best_piece(seat).map_or(usize::MAX, |piece| piece_ranks[piece] as usize),
        };
        let seat_ranks = ranks(program.seats(), |seat| {
            let has_won = named(layout.seat_rank, seat);
            (!has_won, if has_won { 0 } else { seat_key(seat) })
        });

        let anyone_named = (0..pieces.len()).any(|piece| named(layout.piece_rank, piece));
        let best_rival =
            (0..pieces.len()).filter(|piece| position.is_rival(*piece)).map(|piece| piece_ranks[piece]).min();
        let is_beaten_by_a_rival = |seat| {
            best_rival.is_some_and(|rival| best_piece(seat).is_none_or(|piece| rival < piece_ranks[piece]))
        };
        let has_earned = |seat: usize| match &stated {
            _ if named(layout.seat_rank, seat) => true,
            _ if anyone_named => false,
            Some((_, true)) | None if is_beaten_by_a_rival(seat) => false,
            Some((order, false)) => order[seat].1,
            Some((order, true)) => best_piece(seat).is_some_and(|piece| order[piece].1),
            None => best_piece(seat).is_some_and(|piece| named(layout.place, piece)),
        };
        let winners: Vec<usize> =
            (0..program.seats()).filter(|seat| seat_ranks[*seat] == 1 && has_earned(*seat)).collect();

        self.slots[layout.piece_rank.index()..][..pieces.len()].copy_from_slice(&piece_ranks);
        self.slots[layout.seat_rank.index()..][..program.seats()].copy_from_slice(&seat_ranks);
        self.set(layout.has_winner, i32::from(!winners.is_empty()));
        self.set(layout.winner, if let [only] = winners[..] { only as i32 } else { NONE });
        self.set(layout.over, 1);
        Ok(())
    }
}

impl Position<'_> {
    /// The rival that has kept the players from winning, once the game is over.
    pub fn winning_rival(&self) -> Option<usize> {
        let has_a_winner = self.get(self.program.layout.has_winner) > 0;
        let is_first = |piece: &usize| self.is_rival(*piece) && self.piece_rank(*piece) == Some(1);
        (0..self.piece_count()).find(is_first).filter(|piece| !has_a_winner && !self.has_retired(*piece))
    }

    /// Lowest first: finishers by place, then those still racing, then the retired, the latest first.
    pub(crate) fn usual_standing(&self, piece: usize) -> (u8, i32, i64) {
        let layout = &self.program.layout;
        let of = |column: Slot| Some(self.get(column.plus(piece))).filter(|value| *value != NONE);
        match (of(layout.place), of(layout.square), of(layout.retired)) {
            (Some(place), ..) => (0, place, 0),
            // On a map nobody is ahead.
            (_, Some(_), _) if self.program.board.length == 0 => (1, 0, 0),
            (_, Some(_), _) => (1, -self.distance_ridden(piece), self.race_key(piece)),
            (.., Some(retired)) => (2, -retired, 0),
            _ => (3, 0, 0),
        }
    }
}

/// For each of `count` things, how many rows come before its own, and whether its first key is anything but `none`.
fn stated_order(rows: &[i32], highest: &[bool], count: usize) -> Vec<(usize, bool)> {
    let mut rows: Vec<&[i32]> = rows.chunks_exact(1 + highest.len()).filter(|row| row[0] != NONE).collect();
    rows.sort_by(|left, right| compare_keys(&left[1..], &right[1..], highest));
    let mut order = vec![(rows.len(), false); count];
    for row in rows.iter().rev() {
        order[row[0] as usize] = (
            rows.partition_point(|other| compare_keys(&other[1..], &row[1..], highest).is_lt()),
            row[1] != NONE,
        );
    }
    order
}

/// From 1; things with equal keys share a rank.
fn ranks<K: Ord>(count: usize, key: impl Fn(usize) -> K) -> Vec<i32> {
    let keys: Vec<K> = (0..count).map(key).collect();
    keys.iter().map(|key| 1 + keys.iter().filter(|other| *other < key).count() as i32).collect()
}
