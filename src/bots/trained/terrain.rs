//! The track as a learner sees it: squares and rows by name, and the marks that the game looks for.

use super::maths::{key_of, mix};
use super::shortest::ShortestWay;
use crate::check::types::NONE;
use crate::compile::Program;
use crate::track::{MarkValue, Square, SquareId, Track};

/// Only the first so many marks that hold numbers are compared with speeds.
pub(super) const NUMBERED_MARKS: usize = 3;
/// A mark further ahead than this makes no difference yet.
const SIGHT: usize = 16;

type Marks = std::collections::BTreeMap<String, MarkValue>;

#[derive(Debug, Default)]
pub(super) struct Terrain {
    pub places: Vec<Place>,
    /// One for each distance; none on a map that has no line or goal.
    pub rows: Vec<Row>,
    /// On a road, the steps out of each square, but for the way into a branch.
    pub links: Vec<Vec<Link>>,
    /// The fewest steps round a lap of a road.
    shortest_lap: i32,
    is_closed: bool,
    is_map: bool,
}

/// A square.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub square: usize,
    /// The next square in its lane.
    pub next: Option<usize>,
    pub key: i32,
    /// Stands for its row on a road, and for its neighbourhood on a map.
    pub area: i32,
    /// Stands for all its marks and their values.
    pub marks: i32,
    pub distance: i32,
    pub lane: i32,
    pub x: i32,
    pub y: i32,
    /// On a road: the next square of the shortest way, and that way's steps from here to a point that all squares share.
    onward: usize,
    to_go: i32,
    /// How many rows better or worse it is to be here than its distance says.
    pub edge: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub to: usize,
    /// By how many steps it shortens the shortest way.
    pub gain: i32,
}

/// All the squares at one distance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub key: i32,
    /// One bit for each mark on any of them.
    pub marks: u32,
    /// The lowest value of each numbered mark, or `NONE`.
    pub numbers: [i32; NUMBERED_MARKS],
    /// How far it is to the next row in sight that has a number, and that number.
    pub next_number: Option<(i32, i32)>,
    /// Stands for the next row in sight whose marks differ, and how far it is.
    pub outlook: i32,
}

impl Terrain {
    pub fn new(program: &Program) -> Self {
        let Some(track) = program.track() else { return Self::default() };
        let names: Vec<&str> = program.model().marks.iter().map(|mark| &*mark.name).collect();
        let all_marks =
            || track.squares().iter().map(|it| &it.marks).chain(track.lines().iter().map(|it| &it.marks));
        let is_numbered = |name: &&str| all_marks().any(|marks| number(marks, name).is_some());
        let numbered: Vec<&str> = names.iter().copied().filter(is_numbered).take(NUMBERED_MARKS).collect();
        let blank =
            Row { key: NONE, marks: 0, numbers: [NONE; NUMBERED_MARKS], next_number: None, outlook: 0 };
        let mut terrain = Self {
            places: Vec::new(),
            rows: vec![blank; track.length() as usize],
            links: Vec::new(),
            shortest_lap: 0,
            is_closed: track.is_closed(),
            is_map: track.is_map(),
        };
        for square in track.squares() {
            let key = key_of(&[&square.name]) as i32;
            let mut area = (square.x / 3) << 16 | (square.y / 3);
            let own = || (0..).zip(&names).filter(|(_, name)| square.marks.contains_key(**name));
            if let Some(row) = terrain.rows.get_mut(square.distance as usize) {
                if row.key == NONE {
                    row.key = key;
                }
                if !track.is_map() {
                    area = row.key;
                }
                row.marks |= bits(&square.marks, &names);
                // A number on a branch says nothing of the road beside it.
                let numbered = numbered.iter().filter(|_| !track.sections()[square.section].is_branch);
                for (lowest, name) in row.numbers.iter_mut().zip(numbered) {
                    *lowest = lower(*lowest, number(&square.marks, name).unwrap_or(NONE));
                }
            }
            let marks = own().fold(0, |marks, (index, name)| {
                mix(mix(marks, index + 1), number(&square.marks, name).unwrap_or(0) as u32)
            });
            let Square { distance, lane, x, y, .. } = *square;
            terrain.places.push(Place {
                square: terrain.places.len(),
                next: square.next.map(|next| next.index()),
                key,
                area,
                marks: marks as i32,
                distance,
                lane: lane.into(),
                x,
                y,
                ..Place::default()
            });
        }
        // A mark on a line is met with the row just past it.
        for line in track.lines() {
            let past = track.squares_past(line.section, line.row).next();
            let Some(row) = past.and_then(|past| terrain.rows.get_mut(track.square(past).distance as usize))
            else {
                continue;
            };
            row.marks |= bits(&line.marks, &names);
            for (lowest, name) in row.numbers.iter_mut().zip(&numbered) {
                *lowest = lower(*lowest, number(&line.marks, name).unwrap_or(NONE));
            }
        }
        (0..terrain.rows.len()).for_each(|row| terrain.look_ahead(row));
        if terrain.is_road() {
            terrain.follow(&ShortestWay::along(track));
            terrain.links = track.square_ids().map(|from| terrain.links_of(track, from)).collect();
        }
        terrain
    }

    fn follow(&mut self, way: &ShortestWay) {
        self.shortest_lap = way.length;
        let rows_in_a_step = self.rows.len() as f32 / way.length as f32;
        let from_the_start = if self.is_closed { 2 * way.length } else { way.length };
        for (index, place) in self.places.iter_mut().enumerate() {
            place.onward = way.onward[index];
            place.to_go = way.to_go[index];
            place.edge = (from_the_start - place.to_go) as f32 * rows_in_a_step - place.distance as f32;
        }
    }

    fn links_of(&self, track: &Track, from: SquareId) -> Vec<Link> {
        let is_on_branch = |square: SquareId| track.sections()[track.square(square).section].is_branch;
        let onward =
            track.square(from).links.iter().filter(|link| is_on_branch(from) || !is_on_branch(link.to));
        let gain = |to: usize| self.steps_gained(&self.places[from.index()], &self.places[to]);
        onward.map(|link| Link { to: link.to.index(), gain: gain(link.to.index()) }).collect()
    }

    fn look_ahead(&mut self, from: usize) {
        let ahead = || (1..=SIGHT as i32).map(|gap| (gap, self.row(from as i32 + gap)));
        let first_number = |row: &Row| row.numbers.into_iter().find(|number| *number != NONE);
        let next_number = ahead().find_map(|(gap, row)| Some((gap, first_number(row)?)));
        let own = &self.rows[from];
        let change = ahead().find(|(_, row)| (row.marks, row.numbers[0]) != (own.marks, own.numbers[0]));
        let outlook = change.map_or(0, |(gap, row)| mix(mix(row.marks, row.numbers[0] as u32), gap as u32));
        self.rows[from].next_number = next_number;
        self.rows[from].outlook = mix(outlook, self.rows[from].marks) as i32;
    }

    pub fn has_distances(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn is_road(&self) -> bool {
        self.has_distances() && !self.is_map
    }

    pub fn is_map(&self) -> bool {
        self.is_map
    }

    /// The row at a distance of 0 or more: round the lap, or the last of an open road.
    #[inline]
    pub fn row(&self, distance: i32) -> &Row {
        let (distance, length) = (distance as usize, self.rows.len());
        match self.rows.get(distance) {
            Some(row) => row,
            None if self.is_closed => &self.rows[distance % length],
            None => &self.rows[length - 1],
        }
    }

    /// Rows forward from one square to another. On a lap it is never negative.
    #[inline]
    pub fn gap(&self, from: &Place, to: &Place) -> i32 {
        let gap = to.distance - from.distance;
        if gap < 0 && self.is_closed { gap + self.rows.len() as i32 } else { gap }
    }

    /// The rows that so many steps cover, by the shortest way along a road.
    #[inline]
    pub fn reach(&self, from: &Place, steps: i32) -> i32 {
        let mut here = from;
        let mut rows = 0;
        for _ in 0..steps {
            let next = &self.places[here.onward];
            // Past the end of an open road, each step still counts.
            rows += if std::ptr::eq(here, next) { 1 } else { self.nearest_gap(here, next) };
            here = next;
        }
        rows
    }

    /// By how many steps the shortest way along a road is shorter from one square than from the other.
    #[inline]
    pub fn steps_gained(&self, from: &Place, to: &Place) -> i32 {
        let laps = (self.nearest_gap(from, to) - (to.distance - from.distance)).signum();
        from.to_go - to.to_go + laps * self.shortest_lap
    }

    /// The same as [`Terrain::gap`], but backwards where that is the shorter way round.
    #[inline]
    pub fn nearest_gap(&self, from: &Place, to: &Place) -> i32 {
        let (gap, length) = (self.gap(from, to), self.rows.len() as i32);
        if self.is_closed && 4 * gap > 3 * length { gap - length } else { gap }
    }
}

impl Place {
    /// Steps across and down.
    pub fn steps_to(&self, other: &Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// Stands for the direction and the length of the line to `other`.
    pub fn offset_to(&self, other: &Self) -> i32 {
        (other.x - self.x) * 64 + (other.y - self.y)
    }

    /// The same whichever way that line is turned or mirrored.
    pub fn shape_to(&self, other: &Self) -> i32 {
        let (across, down) = ((other.x - self.x).abs().min(9), (other.y - self.y).abs().min(9));
        10 * across.min(down) + across.max(down)
    }
}

fn bits(marks: &Marks, names: &[&str]) -> u32 {
    (0..)
        .zip(names)
        .filter(|(_, name)| marks.contains_key(**name))
        .fold(0, |bits, (index, _)| bits | 1 << (index % 32))
}

fn number(marks: &Marks, mark: &str) -> Option<i32> {
    if let Some(MarkValue::Number(number)) = marks.get(mark) { Some(*number) } else { None }
}

/// The lower of two numbers, of which either may be `NONE`.
#[inline]
pub(super) fn lower(one: i32, other: i32) -> i32 {
    if one == NONE || other == NONE { one.max(other) } else { one.min(other) }
}
