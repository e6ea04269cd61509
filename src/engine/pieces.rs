//! Placing and moving pieces, and taking them off the track.

use super::fault::{Fallible, Problem};
use super::machine::Machine;
use super::{Event, Watcher};
use crate::check::types::NONE;
use crate::compile::op::PieceAct;
use crate::syntax::tree::Travel;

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
            PieceAct::SetOwner => {
                self.not_in_together()?;
                if std::mem::replace(&mut self.slots[layout.owner.index() + piece], with) != with {
                    self.tell(Event::ChangedHands { piece });
                }
            }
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
            PieceAct::Move { travel, underneath } => self.move_piece(piece, travel, with, underneath)?,
        }
        Ok(())
    }

    /// `goal` is a way or a square.
    fn move_piece(&mut self, piece: usize, travel: Travel, goal: i32, underneath: bool) -> Fallible {
        let (position, way) = (self.position(), (travel == Travel::Along).then_some(goal));
        let (end, distance) = match way.map(|way| position.way(way)) {
            Some(way) if Some(way.start()) != position.square(piece) => return Err(Problem::WrongWay),
            // A piece that stays where it is has not arrived anew, and stays aside if it was.
            Some(found) if found.steps() == 0 => {
                self.tell(Event::Moved { piece, way });
                return Ok(());
            }
            Some(way) => {
                (way.end().0 as i32, position.distance_after(piece, way.end().0 as i32, way.crossings()))
            }
            None => (goal, self.distance_of_jump(position.distance(piece), travel, goal)?),
        };
        if self.program.tables.pieces[piece].stacks {
            return self.move_stack(piece, (end, distance), underneath, way);
        }
        self.arrive(piece, end, distance)?;
        self.tell(Event::Moved { piece, way });
        Ok(())
    }

    /// The distance that a piece has after going from the distance `from` straight to a square.
    fn distance_of_jump(&self, from: i32, travel: Travel, square: i32) -> Fallible<i32> {
        let (board, nearest) = (&self.program.board, self.nearest_distance(square, from));
        let laps = match travel {
            Travel::Forward => i32::from(nearest < from),
            Travel::Back => -i32::from(nearest > from),
            Travel::Along | Travel::Nearest => 0,
        };
        if laps == 0 || board.closed {
            Ok(nearest + laps * board.length)
        } else {
            Err(Problem::WrongDirection)
        }
    }

    /// Moves a piece with those that stand on it, and puts them on top of the stack that they reach, or under it.
    fn move_stack(
        &mut self,
        piece: usize,
        (end, distance): (i32, i32),
        underneath: bool,
        way: Option<i32>,
    ) -> Fallible {
        self.not_in_together()?;
        self.spend(self.position().piece_count())?;
        let (gain, (_, carried)) =
            (distance - self.position().distance(piece), self.position().below_and_above(piece));
        let mut lifted = if underneath { self.position().stack_on(end) } else { Vec::new() };
        lifted.retain(|other| *other != piece && !carried.contains(other));
        self.arrive(piece, end, distance)?;
        for &other in &carried {
            self.arrive(other, end, self.position().distance(other) + gain)?;
        }
        for &other in &lifted {
            self.arrive(other, end, self.position().distance(other))?;
        }
        self.tell(Event::Moved { piece, way });
        carried.into_iter().for_each(|other| self.tell(Event::Carried { piece: other, by: piece }));
        if !lifted.is_empty() {
            self.tell(Event::WentUnder { piece });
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
        for (index, piece) in tables.pieces.iter().enumerate() {
            self.set(layout.owner.plus(index), piece.owner.map_or(NONE, |seat| seat as i32));
        }
        for pile in tables.piles.iter().filter(|pile| pile.piece.is_some()) {
            self.slots[pile.slots()].copy_from_slice(&self.program.slots[pile.slots()]);
        }
        self.forget_secrets_of_race()?;
        self.set(layout.quiet, 0);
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

    /// The square `count` ahead in its lane, or behind for a negative count.
    #[inline(never)]
    pub fn ahead(&mut self, from: i32, count: i32) -> Fallible<i32> {
        if count == NONE {
            return Err(Problem::MissingNumber);
        }
        self.scan(count.unsigned_abs() as usize)?;
        let squares = self.program.track.as_ref().map_or(&[][..], |track| track.squares());
        let end = (0..count.abs()).try_fold(from, |square, _| {
            let square = squares.get(usize::try_from(square).ok()?)?;
            if count > 0 { square.next } else { square.previous }.map(|next| next.0 as i32)
        });
        Ok(end.unwrap_or(NONE))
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
