//! Packs a track for the engine, with each kind of step that the game's routes take.

use std::ops::Range;

use crate::check::model::{Bearing, Model};
use crate::track::{Direction, Link, SquareId, Track};

/// The track as the engine needs it, packed for speed.
#[derive(Debug, Default)]
pub(crate) struct Board {
    pub squares: Vec<BoardSquare>,
    pub links: Vec<BoardLink>,
    /// For each link, the marked lines that it crosses.
    pub lines_crossed: Vec<Vec<i32>>,
    pub length: i32,
    /// More than any square's progress.
    pub lap_progress: i32,
    pub closed: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct BoardSquare {
    pub links: Range<u32>,
    pub distance: i32,
    pub progress: i32,
    pub from_inside: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct BoardLink {
    pub to: i32,
    /// One bit.
    pub bearing: u16,
    /// 1 if it passes the finish line forwards, and -1 if backwards.
    pub crossings: i8,
    pub changes_lane: bool,
    pub ends_road: bool,
}

pub(super) fn bits(bearings: &[Bearing]) -> u16 {
    bearings.iter().fold(0, |bits, bearing| bits | 1 << *bearing as u16)
}

const MAP_DIAGONALS: [(Bearing, i32, i32); 4] = [
    (Bearing::NorthEast, 1, -1),
    (Bearing::SouthEast, 1, 1),
    (Bearing::SouthWest, -1, 1),
    (Bearing::NorthWest, -1, -1),
];

struct Step {
    to: SquareId,
    bearing: Bearing,
    crossings: i32,
    changes_lane: bool,
    lines: Vec<i32>,
}

impl Board {
    pub(super) fn new(track: &Track, model: &Model) -> Self {
        let wanted = model.routes.iter().fold(0, |all, route| all | bits(&route.along));
        let is_wanted = |step: &Step| wanted & bits(&[step.bearing]) != 0;
        let mut backward: Vec<Vec<Step>> = track.square_ids().map(|_| Vec::new()).collect();
        for from in track.square_ids() {
            for link in &track.square(from).links {
                backward[link.to.index()].extend(reverse(from, link).filter(is_wanted));
            }
        }
        let mut board = Self { length: track.length(), closed: track.is_closed(), ..Self::default() };
        for (id, backward) in track.square_ids().zip(backward) {
            let (square, first) = (track.square(id), board.links.len() as u32);
            // The track's own steps come first, so that adding a route leaves the order of other routes' ways alone.
            let own = square.links.iter().map(|link| along(track, id, link));
            let others = across(track, id).into_iter().filter(is_wanted);
            own.chain(backward).chain(others).for_each(|step| board.add(track, step));
            let progress = square.progress as i32;
            board.lap_progress = board.lap_progress.max(progress + 1);
            board.squares.push(BoardSquare {
                links: first..board.links.len() as u32,
                distance: square.distance,
                progress,
                from_inside: square.from_inside,
            });
        }
        board
    }

    fn add(&mut self, track: &Track, step: Step) {
        self.links.push(BoardLink {
            to: step.to.0 as i32,
            bearing: bits(&[step.bearing]),
            crossings: step.crossings as i8,
            changes_lane: step.changes_lane,
            ends_road: track.has_an_end() && track.square(step.to).distance == track.length() - 1,
        });
        self.lines_crossed.push(step.lines);
    }

    /// The laps that are done after such a distance. An open road has one.
    #[inline(always)]
    pub fn laps(&self, distance: i32) -> i32 {
        match self.closed {
            true => (distance.max(0) as u32 / self.length as u32) as i32,
            false => i32::from(self.length > 0 && distance == self.length - 1),
        }
    }

    /// The link by which a route with these bearings gets from one square to the next.
    pub fn link(&self, from: i32, to: i32, bearings: u16) -> Option<usize> {
        let mut links = self.squares[from as usize].links.clone().map(|link| link as usize);
        links.find(|link| self.links[*link].to == to && self.links[*link].bearing & bearings != 0)
    }

    /// The marked lines that such a step crosses.
    pub fn lines_between(&self, from: i32, to: i32, bearings: u16) -> &[i32] {
        self.link(from, to, bearings).map_or(&[], |link| &self.lines_crossed[link])
    }
}

fn along(track: &Track, from: SquareId, link: &Link) -> Step {
    Step {
        to: link.to,
        bearing: match link.direction {
            Direction::Ahead => Bearing::Ahead,
            Direction::Diagonal => Bearing::Diagonal,
            Direction::North => Bearing::North,
            Direction::South => Bearing::South,
            Direction::East => Bearing::East,
            Direction::West => Bearing::West,
        },
        crossings: i32::from(link.crosses_line) - i32::from(link.crosses_line_backwards),
        changes_lane: link.changes_lane,
        lines: track.lines_crossed(from, link).map(|line| line as i32).collect(),
    }
}

/// The step back along a link of a road.
fn reverse(from: SquareId, link: &Link) -> Option<Step> {
    let bearing = match link.direction {
        Direction::Ahead => Bearing::Back,
        Direction::Diagonal => Bearing::DiagonalBack,
        Direction::North | Direction::South | Direction::East | Direction::West => return None,
    };
    let crossings = -i32::from(link.crosses_line);
    Some(Step { to: from, bearing, crossings, changes_lane: link.changes_lane, lines: Vec::new() })
}

/// The steps that follow no link: the diagonals of a map, and on a road those sideways and to any lane of the next row.
fn across(track: &Track, id: SquareId) -> Vec<Step> {
    let square = track.square(id);
    if track.is_map() {
        let diagonals = MAP_DIAGONALS.into_iter().filter_map(|(bearing, east, south)| {
            let to = track.point_at(square.x + east, square.y + south)?;
            let crossings = track.map_line_crossings(id, to);
            Some(Step { to, bearing, crossings, changes_lane: false, lines: Vec::new() })
        });
        return diagonals.collect();
    }
    let sideways = |to: &SquareId| Step {
        to: *to,
        bearing: Bearing::Sideways,
        crossings: 0,
        changes_lane: true,
        lines: Vec::new(),
    };
    let mut steps: Vec<Step> = square.beside.iter().map(sideways).collect();
    if let Some(link) = square.links.iter().find(|link| Some(link.to) == square.next) {
        let mut row = track.squares_abreast(link.to);
        row.sort_by_key(|other| track.square(*other).from_inside);
        steps.extend(row.into_iter().map(|to| Step {
            bearing: Bearing::NextRow,
            ..along(track, id, &Link { to, changes_lane: to != link.to, ..*link })
        }));
    }
    steps
}
