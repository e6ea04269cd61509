//! Placing and moving pieces, and taking them off the track.

use super::fault::{Fallible, Problem};
use super::machine::Machine;
use super::{Event, Watcher};
use crate::check::types::NONE;
use crate::compile::op::PieceAct;

/// No real race comes near this, and below it no sum of distances can overflow.
const FURTHEST: i32 = 1 << 29;
/// What setting out a race counts as.
const RACE_WORK: usize = 100;

impl<W: Watcher> Machine<'_, W> {
    #[inline(never)]
    pub fn piece_act(&mut self, act: PieceAct, piece: usize, with: i32) -> Fallible {
        let (layout, board) = (&self.program.layout, &self.program.board);
        self.may_write(layout.square.index() + piece)?;
        let square = self.get(layout.square.plus(piece));
        match act {
            PieceAct::SetAside | PieceAct::Finish | PieceAct::Retire if square == NONE => {}
            PieceAct::SetAside => {
                self.set(layout.standing.plus(piece), NONE);
                self.tell(Event::SetAside { piece });
            }
            PieceAct::Finish | PieceAct::Retire => self.leave(piece, act == PieceAct::Finish)?,
            PieceAct::PlaceOnGrid { laps_from_here } => {
                self.set(layout.standing.plus(piece), NONE);
                let (square, distance) = self.free_grid_square()?;
                self.place(piece, square, distance, laps_from_here)?;
            }
            PieceAct::GivenSquare if with == NONE && square == NONE => {}
            PieceAct::GivenSquare if with == NONE => self.leave(piece, false)?,
            _ if with == NONE => return Err(Problem::MissingThing),
            PieceAct::Place { laps_from_here } => {
                self.place(piece, with, self.nearest_distance(with, 0), laps_from_here)?
            }
            PieceAct::GivenSquare => {
                let laps =
                    self.get(layout.distance.plus(piece)).max(0).checked_div(board.length).unwrap_or(0);
                let start = self.get(layout.start.plus(piece));
                self.place(piece, with, laps * board.length + board.squares[with as usize].distance, false)?;
                self.set(layout.start.plus(piece), if start == NONE { 0 } else { start });
                self.arrive(piece, with, self.get(layout.distance.plus(piece)))?;
            }
            _ if square == NONE => return Err(Problem::NotOnTrack),
            PieceAct::GivenLaps => {
                let start = self.get(layout.start.plus(piece));
                let into_lap = (board.squares[square as usize].distance - start)
                    .checked_rem_euclid(board.length)
                    .unwrap_or(0);
                let laps = if board.closed {
                    with.saturating_mul(board.length).clamp(-FURTHEST, FURTHEST)
                } else {
                    0
                };
                self.arrive(piece, square, start + laps + into_lap)?;
            }
            PieceAct::MoveTo => {
                self.arrive(piece, with, self.nearest_distance(with, self.get(layout.distance.plus(piece))))?;
                self.tell(Event::Moved { piece, way: None });
            }
            PieceAct::MoveAlong => {
                let way = self.position().way(with);
                if way.start().0 as i32 != square {
                    return Err(Problem::WrongWay);
                }
                // A piece that stays where it is has not arrived anew, and stays aside if it was.
                if way.steps() > 0 {
                    let end = way.end().0 as i32;
                    self.arrive(piece, end, self.position().distance_after(piece, end, way.crossings()))?;
                }
                self.tell(Event::Moved { piece, way: Some(with) });
            }
        }
        Ok(())
    }

    fn free_grid_square(&mut self) -> Fallible<(i32, i32)> {
        self.scan(self.position().piece_count().pow(2))?;
        let (board, standing) = (&self.program.board, self.position().standing());
        let grid = self.program.track.as_ref().map_or(&[][..], |track| track.grid());
        let square = grid
            .iter()
            .map(|square| square.0 as i32)
            .find(|square| !standing.contains(square))
            .ok_or(Problem::GridFull)?;
        // A long grid may reach back more than half a lap.
        let behind = self.nearest_distance(grid[0].0 as i32, 0) < 0;
        Ok((
            square,
            if behind {
                board.squares[square as usize].distance - board.length
            } else {
                self.nearest_distance(square, 0)
            },
        ))
    }

    /// Of the distances that a square can have, lap after lap, the one nearest to `near`.
    fn nearest_distance(&self, square: i32, near: i32) -> i32 {
        let board = &self.program.board;
        let within_lap = board.squares[square as usize].distance;
        if board.closed {
            within_lap + (near - within_lap + board.length / 2).div_euclid(board.length) * board.length
        } else {
            within_lap
        }
    }

    fn place(&mut self, piece: usize, square: i32, distance: i32, laps_from_here: bool) -> Fallible {
        let layout = &self.program.layout;
        self.set(layout.start.plus(piece), if laps_from_here { distance } else { 0 });
        self.set(layout.racing.plus(piece), 1);
        self.set(layout.place.plus(piece), NONE);
        self.set(layout.retired.plus(piece), NONE);
        self.arrive(piece, square, distance)?;
        self.tell(Event::Placed { piece });
        Ok(())
    }

    /// The one place where a piece's whereabouts change, so that all that follows from its distance stays true.
    #[inline]
    fn arrive(&mut self, piece: usize, square: i32, distance: i32) -> Fallible {
        let (layout, board) = (&self.program.layout, &self.program.board);
        let on = &board.squares[square as usize];
        let lap = (distance - on.distance).checked_div(board.length).unwrap_or(0);
        let progress = lap
            .checked_mul(board.lap_progress)
            .filter(|progress| progress.abs().max(distance.abs()) < FURTHEST);
        self.set(layout.progress.plus(piece), progress.ok_or(Problem::NumberTooLarge)? + on.progress);
        self.set(layout.square.plus(piece), square);
        self.set(layout.standing.plus(piece), square);
        self.set(layout.distance.plus(piece), distance);
        self.set(layout.laps.plus(piece), self.position().laps_at(piece, distance));
        let arrival = self.count(layout.arrivals);
        self.set(layout.arrived.plus(piece), arrival);
        Ok(())
    }

    fn count(&mut self, counter: crate::compile::op::Slot) -> i32 {
        self.set(counter, self.get(counter).saturating_add(1));
        self.get(counter)
    }

    fn leave(&mut self, piece: usize, finished: bool) -> Fallible {
        self.not_in_together()?;
        let layout = &self.program.layout;
        let square = self.get(layout.square.plus(piece)) as usize;
        let (column, counter) =
            if finished { (layout.place, layout.finishers) } else { (layout.retired, layout.arrivals) };
        let number = self.count(counter);
        self.set(column.plus(piece), number);
        self.set(layout.square.plus(piece), NONE);
        self.set(layout.standing.plus(piece), NONE);
        self.set(layout.racing.plus(piece), 0);
        self.tell(Event::Left { piece, square, finished });
        Ok(())
    }

    /// Takes every piece off the track and refills its piles. The code that follows resets the author's fields.
    #[inline(never)]
    pub fn next_race(&mut self, first: bool) -> Fallible {
        self.not_in_together()?;
        let (layout, tables) = (&self.program.layout, &self.program.tables);
        // A `setup` that starts the next race at once never reaches a round, but must stall all the same.
        self.spend(RACE_WORK)?;
        self.scan(layout.owners.len() + tables.frames.len())?;
        let empty = [
            layout.square,
            layout.standing,
            layout.progress,
            layout.start,
            layout.place,
            layout.arrived,
            layout.retired,
        ];
        let zero = [layout.distance, layout.laps, layout.racing];
        for (column, value) in
            empty.map(|column| (column, NONE)).into_iter().chain(zero.map(|column| (column, 0)))
        {
            self.slots[column.index()..][..tables.pieces.len()].fill(value);
        }
        for pile in tables.piles.iter().filter(|pile| pile.piece.is_some()) {
            self.slots[pile.counts.clone()].copy_from_slice(&self.program.slots[pile.counts.clone()]);
        }
        self.forget_secrets_of_race()?;
        [layout.round, layout.arrivals, layout.finishers].into_iter().for_each(|slot| self.set(slot, 0));
        self.slots[layout.call_depths.index()..][..tables.frames.len()].fill(0);
        self.heap.truncate(self.get(layout.heap_floor) as usize);
        self.stack.clear();
        if !first {
            self.tell(Event::NextRace);
        }
        Ok(())
    }

    /// The first piece from `from` on that blocks the square.
    #[inline(always)]
    pub fn next_piece_on(&self, square: i32, from: usize) -> Option<usize> {
        let standing = &self.position().standing()[from..];
        standing
            .iter()
            .position(|other| *other == square)
            .filter(|_| square != NONE)
            .map(|found| from + found)
    }

    /// Squares forward from one square to another, round the lap; on a map, steps across and down.
    #[inline(never)]
    pub fn gap(&self, from: i32, until: i32) -> i32 {
        let Some(track) = self.program.track.as_ref().filter(|_| from != NONE && until != NONE) else {
            return NONE;
        };
        let (from, until) = (&track.squares()[from as usize], &track.squares()[until as usize]);
        match until.distance - from.distance {
            _ if track.is_map() => (from.x - until.x).abs() + (from.y - until.y).abs(),
            gap if gap < 0 && track.is_closed() => gap + track.length(),
            gap => gap,
        }
    }
}
