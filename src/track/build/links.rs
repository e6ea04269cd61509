//! The steps between squares: along lanes, over joins, through branches, and the file's own exceptions.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::Builder;
use super::road::{Front, row_of};
use crate::limits;
use crate::track::direction::Direction;
use crate::track::file::{Diagonals, LinkEntry, LinkKind};
use crate::track::graph::{Link, SquareId};

impl Builder<'_> {
    /// Links the squares of one section to each other.
    pub(super) fn link_within(&mut self, section: usize, fronts: &[Front]) {
        let (lanes, squares) = (&self.track.sections[section].lanes, Arc::make_mut(&mut self.track.squares));
        let lengths = || lanes.iter().map(|lane| lane.len() as u32);
        let (shortest, longest) = (lengths().min().unwrap_or(1), lengths().max().unwrap_or(1));
        for (lane, own) in lanes.iter().enumerate() {
            for (index, &id) in own.iter().enumerate() {
                let crosses_line = |to: SquareId| fronts[to.index()].1 && !fronts[id.index()].1;
                let square = &mut squares[id.index()];
                square.previous = index.checked_sub(1).map(|before| own[before]).or(square.previous);
                square.next = own.get(index + 1).copied();
                square.links.extend(square.next.map(|to| step(to, Direction::Ahead, crosses_line(to))));
                for other in neighbours(lane as i32, lanes.len()).map(|other| &lanes[other]) {
                    // Our back and front edges, in squares of the other lane, times our own lane's length.
                    let [back, front] = [index, index + 1].map(|edge| edge as u64 * other.len() as u64);
                    let length = own.len() as u64;
                    square.beside.extend(&other[(back / length) as usize..front.div_ceil(length) as usize]);
                    let ahead = match self.file.diagonals {
                        Diagonals::Nearest => Some((front / length) as usize),
                        Diagonals::NextRow => in_next_row(
                            index as u32 + 1,
                            length as u32,
                            other.len() as u32,
                            shortest..=longest,
                        ),
                    };
                    let ahead = ahead.and_then(|ahead| other.get(ahead));
                    square.links.extend(ahead.map(|&to| step(to, Direction::Diagonal, crosses_line(to))));
                }
            }
        }
    }

    /// Links the last squares of a main section to the first of the next.
    pub(super) fn link_join(&mut self, from: usize, to: usize) {
        let (sections, squares) = (&self.track.sections, Arc::make_mut(&mut self.track.squares));
        let lasts: Vec<SquareId> =
            sections[from].lanes.iter().filter_map(|lane| lane.last().copied()).collect();
        let firsts: Vec<SquareId> = sections[to].lanes.iter().map(|lane| lane[0]).collect();
        let shift = sections[from].lane_shift;
        let nearest = |row: &[SquareId], lane: i32| row[lane.clamp(0, row.len() as i32 - 1) as usize];
        for (lane, last) in (shift..).zip(&lasts) {
            let ahead = nearest(&firsts, lane);
            let diagonals =
                neighbours(lane, firsts.len()).map(|other| firsts[other]).filter(|&id| id != ahead);
            let square = &mut squares[last.index()];
            square.next = Some(ahead);
            square.links.push(step(ahead, Direction::Ahead, to == 0));
            square.links.extend(diagonals.map(|id| step(id, Direction::Diagonal, to == 0)));
        }
        for (lane, first) in (-shift..).zip(&firsts) {
            squares[first.index()].previous = Some(nearest(&lasts, lane));
        }
    }

    /// Links a branch to the main road at both ends.
    pub(super) fn link_branch(
        &mut self,
        section: usize,
        spans_line: bool,
        fronts: &[Front],
        span: Range<usize>,
    ) {
        let (branch, squares) = (&self.track.sections[section], Arc::make_mut(&mut self.track.squares));
        let Some((leaves, joins)) = branch.ends else { return };
        for lane in &branch.lanes {
            let (first, last) = (lane[0], lane[lane.len() - 1]);
            squares[leaves.index()].links.push(step(first, Direction::Ahead, fronts[first.index()].1));
            squares[first.index()].previous = Some(leaves);
            squares[last.index()].links.push(step(
                joins,
                Direction::Ahead,
                spans_line && !fronts[last.index()].1,
            ));
            squares[last.index()].next = Some(joins);
        }
        self.check_link_count(leaves, span);
    }

    pub(super) fn add_written_links(&mut self) {
        for entry in &self.file.links {
            let from = self.named_square(&entry.from, entry.spans.of("from"));
            let to = self.named_square(&entry.to, entry.spans.of("to"));
            if let (Some(from), Some(to)) = (from, to) {
                self.add_written_link(entry, from, to);
            }
        }
    }

    fn add_written_link(&mut self, entry: &LinkEntry, from: SquareId, to: SquareId) {
        if from == to {
            return self.refuse(
                entry.spans.of("to"),
                "a link must lead to another square",
                "this is where it starts",
            );
        }
        let existing = self.track.square(from).links.iter().position(|link| link.to == to);
        match (entry.kind, existing) {
            (LinkKind::None, Some(index)) => drop(self.square_mut(from).links.remove(index)),
            (LinkKind::None, None) => {
                let message =
                    format!("there is no step from `{}` to `{}` to take away", entry.from, entry.to);
                self.warn(entry.spans.of("kind"), message, "this link does nothing");
            }
            (LinkKind::Step(direction), _) => {
                self.check_direction(entry, direction);
                let known = existing.map(|index| self.track.square(from).links[index].crosses_line);
                let link = step(to, direction, self.crosses_line(entry, from, to, known));
                let links = &mut self.square_mut(from).links;
                match existing {
                    Some(index) => links[index] = link,
                    None if links.len() <= limits::LINKS_FROM_SQUARE => links.push(link),
                    None => return,
                }
                self.check_link_count(from, entry.spans.of("from"));
            }
        }
    }

    fn check_direction(&mut self, entry: &LinkEntry, direction: Direction) {
        let (message, hint) =
            match (self.file.map.is_some(), matches!(direction, Direction::Ahead | Direction::Diagonal)) {
                (true, true) => {
                    ("a link on a map needs a direction", "write `kind = \"north\"`, or south, east or west")
                }
                (false, false) => {
                    ("only a map has north, south, east and west", "write \"ahead\" or \"diagonal\"")
                }
                _ => return,
            };
        self.refuse(entry.spans.of("kind"), message, hint);
    }

    /// Unless the file says otherwise, a new link goes the shorter way round the lap.
    fn crosses_line(&mut self, entry: &LinkEntry, from: SquareId, to: SquareId, known: Option<bool>) -> bool {
        let has_line = self.file.closed && self.file.map.is_none();
        let gain = self.track.square(to).distance - self.track.square(from).distance;
        let is_far = 2 * gain.abs() > self.track.length;
        match entry.crosses_line.or(known) {
            Some(true) if !has_line => {
                let hint = "take out `crosses_line`";
                self.refuse(entry.spans.of("crosses_line"), "only a circuit has a line to cross", hint);
                false
            }
            Some(stated) => stated,
            None if has_line && is_far && gain > 0 => {
                let hint = "if it is a short cut forwards, add `crosses_line = false`";
                self.refuse(entry.spans.of("to"), "a link cannot lead back over the finish line", hint);
                false
            }
            None => has_line && is_far,
        }
    }

    fn check_link_count(&mut self, from: SquareId, span: Range<usize>) {
        if self.track.square(from).links.len() > limits::LINKS_FROM_SQUARE {
            let message = format!("a square may have {} steps out of it at most", limits::LINKS_FROM_SQUARE);
            self.refuse(span, message, "this is one too many");
        }
    }
}

pub(super) fn step(to: SquareId, direction: Direction, crosses_line: bool) -> Link {
    Link {
        to,
        direction,
        changes_lane: direction == Direction::Diagonal,
        crosses_line,
        crosses_line_backwards: false,
    }
}

/// The position in a lane of `other` squares of its first square in a later row than square `number` of a lane of `own`.
///
/// `lengths` are those of the section's shortest and longest lanes. Each step then gains a square of the longest, so no
/// way takes more steps than that lane. A step that would gain two of the shortest is left out, so none takes fewer.
fn in_next_row(number: u32, own: u32, other: u32, lengths: RangeInclusive<u32>) -> Option<usize> {
    let (shortest, longest) = lengths.into_inner();
    let index = (u64::from(row_of(number, own, longest)) * u64::from(other) / u64::from(longest)) as u32;
    (row_of(index + 1, other, shortest) <= row_of(number, own, shortest) + 1).then_some(index as usize)
}

/// The lanes on each side of `lane` that a road of `lanes` has.
fn neighbours(lane: i32, lanes: usize) -> impl Iterator<Item = usize> {
    [lane - 1, lane + 1]
        .into_iter()
        .filter_map(|other| usize::try_from(other).ok())
        .filter(move |&other| other < lanes)
}
