//! The squares of sections and branches, and where each lies along the lap.

use std::cmp::Ordering;
use std::sync::Arc;

use super::Builder;
use super::position::Position;
use crate::diagnostic::words::{count, thousands};
use crate::limits;
use crate::track::direction::Side;
use crate::track::file::{Align, BranchEntry, SectionEntry};
use crate::track::graph::{Section, Square, SquareId};
use crate::track::messages::has_room;
use crate::track::names::Place;

/// A square's front edge, and whether it lies on a branch that has passed the line since it left the road.
pub(super) type Front = (Position, bool);

impl Builder<'_> {
    pub(super) fn add_roads(&mut self) {
        let file = self.file;
        if !self.check_size() {
            return;
        }
        let lengths: Vec<Vec<u32>> = file.lane_lengths().collect();
        let (main_lengths, branch_lengths) = lengths.split_at(file.sections.len());
        let mut fronts = Vec::new();
        for ((entry, lanes), inside) in file.sections.iter().zip(main_lengths).zip(self.insides(main_lengths))
        {
            let (start, length) = (self.track.length as u32, longest(lanes));
            let front = |number, squares| (Position::front_edge(start, length, number, squares), false);
            self.add_section(entry, lanes, inside, &mut fronts, front);
            self.track.length += length as i32;
        }
        self.link_main_road(&fronts);
        for (branch, lanes) in file.branches.iter().zip(branch_lengths) {
            self.add_branch(branch, lanes, &mut fronts);
        }
        self.rank_by_progress(&fronts);
    }

    fn check_size(&mut self) -> bool {
        let file = self.file;
        if file.sections.is_empty() {
            let hint = "add a `[[section]]` with a `name` and a number of `squares`";
            self.refuse(file.spans.of("name"), "this track has no sections yet", hint);
        }
        let mut total = 0;
        for (entry, lanes) in file.roads().zip(file.lane_lengths()) {
            total += lanes.iter().map(|&squares| squares as usize).sum::<usize>();
            if total > limits::SQUARES {
                let message = format!("a track may have {} squares at most", thousands(limits::SQUARES));
                let hint = format!("counting every lane, these make {}", thousands(total));
                self.refuse(entry.spans.of("squares"), message, hint);
                break;
            }
        }
        self.errors.is_empty()
    }

    /// The inside of each main section: its own, or else that of the next section that has one.
    fn insides(&self, lengths: &[Vec<u32>]) -> Vec<Side> {
        let sections = self.file.sections.iter().zip(lengths);
        let own: Vec<Option<Side>> = sections.map(|(entry, lanes)| own_inside(entry, lanes)).collect();
        let mut known = own.iter().flatten().copied();
        let mut coming =
            if self.file.closed { known.next() } else { known.next_back() }.unwrap_or(Side::Left);
        let mut insides = vec![coming; own.len()];
        for (inside, own) in insides.iter_mut().zip(&own).rev() {
            coming = own.unwrap_or(coming);
            *inside = coming;
        }
        insides
    }

    /// Adds the squares of a section in track order. `front` places square `number` of a lane of `squares`.
    fn add_section(
        &mut self,
        entry: &SectionEntry,
        lengths: &[u32],
        inside: Side,
        fronts: &mut Vec<Front>,
        front: impl Fn(u32, u32) -> Front,
    ) {
        let section = self.track.sections.len();
        if self.track.section_by_name.insert(entry.name.clone(), section).is_some() {
            let message = format!("two parts of the track are called `{}`", entry.name);
            self.refuse(
                entry.spans.of("name"),
                message,
                "squares are named after their section, so rename one",
            );
        }
        let lanes = (0u8..).zip(lengths);
        let mut places: Vec<(u8, u32)> =
            lanes.flat_map(|(lane, &squares)| (1..=squares).map(move |number| (lane, number))).collect();
        let scaled = |number: u32, lane: u8| u64::from(number) * u64::from(lengths[usize::from(lane)]);
        places.sort_by(|a, b| scaled(a.1, b.0).cmp(&scaled(b.1, a.0)));

        let (mut lanes, squares) = (vec![Vec::new(); lengths.len()], Arc::make_mut(&mut self.track.squares));
        let rows = longest(lengths);
        for (lane, number) in places {
            let edge = front(number, lengths[usize::from(lane)]);
            lanes[usize::from(lane)].push(SquareId(squares.len() as u32));
            squares.push(Square {
                name: Place { number, lane: Some(lane) }.name_in(&entry.name),
                section,
                number,
                row: row_of(number, lengths[usize::from(lane)], rows),
                lane,
                from_inside: if inside == Side::Left { lane } else { lengths.len() as u8 - 1 - lane },
                distance: edge.0.distance(),
                ..Square::default()
            });
            fronts.push(edge);
        }
        let is_branch = section >= self.file.sections.len();
        let name = entry.name.clone();
        self.track.sections.push(Section { name, is_branch, lanes, inside, lane_shift: 0, ends: None });
    }

    fn link_main_road(&mut self, fronts: &[Front]) {
        let sections = self.file.sections.len();
        for index in 0..sections {
            self.link_within(index, fronts);
            let next = (index + 1) % sections;
            if next > 0 || self.file.closed {
                self.track.sections[index].lane_shift = self.lane_shift(index, next);
                self.link_join(index, next);
            }
        }
    }

    /// The narrower section lines up with the wider one's inside, unless it states `align`.
    fn lane_shift(&self, from: usize, to: usize) -> i32 {
        let sections = &self.track.sections;
        let added = sections[to].lanes.len() as i32 - sections[from].lanes.len() as i32;
        let (narrow, wide) = if added > 0 { (from, to) } else { (to, from) };
        match (self.file.sections[narrow].align, sections[wide].inside) {
            (Some(Align::Left), _) | (None, Side::Left) => 0,
            (Some(Align::Centre), _) => added / 2,
            (Some(Align::Right), _) | (None, Side::Right) => added,
        }
    }

    fn add_branch(&mut self, branch: &BranchEntry, lengths: &[u32], fronts: &mut Vec<Front>) {
        let spans = &branch.road.spans;
        let leaves = self.main_road_square(branch, "leaves", &branch.leaves);
        let joins = self.main_road_square(branch, "joins", &branch.joins);
        let (Some(leaves), Some(joins)) = (leaves, joins) else { return };
        let lap = self.track.length as u32;
        let (start, end) = (fronts[leaves.index()].0, fronts[joins.index()].0);
        let spans_line = end < start;
        if end == start || (spans_line && !self.file.closed) {
            let hint = format!("name a square further on than `{}`", branch.leaves);
            return self.refuse(
                spans.of("joins"),
                "a branch must join the road ahead of where it leaves",
                hint,
            );
        }
        let end = if spans_line { end.plus(lap) } else { end };
        let (length, passed) = (longest(lengths), (end.distance() - start.distance()) as u32);
        if self.file.closed && passed > lap / 2 && passed > 3 * length {
            let message = format!(
                "`{}` cuts out {} of the lap",
                branch.road.name,
                count(passed as usize - 1, "square")
            );
            self.warn(spans.of("joins"), message, "are `leaves` and `joins` the right way round?");
        }
        // A branch of n squares takes n + 1 steps, and each gains the same.
        let front = |number: u32, squares: u32| {
            let share = u64::from(number) * u64::from(length);
            start.towards(end, share, u64::from(squares) * u64::from(length + 1)).within_lap(lap)
        };
        let beside = self.track.sections[self.track.square(leaves).section].inside;
        let index = self.track.sections.len();
        self.add_section(
            &branch.road,
            lengths,
            own_inside(&branch.road, lengths).unwrap_or(beside),
            fronts,
            front,
        );
        self.track.sections[index].ends = Some((leaves, joins));
        self.link_within(index, fronts);
        self.link_branch(index, spans_line, fronts, spans.of("leaves"));
    }

    fn main_road_square(&mut self, branch: &BranchEntry, key: &str, name: &str) -> Option<SquareId> {
        let span = branch.road.spans.of(key);
        let section = name.rsplit_once(':').map_or(name, |(section, _)| section.trim_end());
        let is_on_branch = match self.track.section_by_name.get(section) {
            Some(&index) => self.track.sections[index].is_branch,
            None => has_room(&self.errors) && self.file.roads().any(|road| road.name == section),
        };
        if is_on_branch {
            let message = format!("a branch {key} the main road, and `{section}` is a branch");
            self.refuse(span, message, "name a square of a section; a `[[link]]` can connect two branches");
            return None;
        }
        self.named_square(name, span)
    }

    fn rank_by_progress(&mut self, fronts: &[Front]) {
        let squares = Arc::make_mut(&mut self.track.squares);
        let mut order: Vec<usize> = (0..fronts.len()).collect();
        order.sort_by_key(|&index| fronts[index].0);
        for (progress, level) in (0..).zip(order.chunk_by(|&a, &b| fronts[a].0 == fronts[b].0)) {
            level.iter().for_each(|&index| squares[index].progress = progress);
        }
    }
}

/// The row beside the front edge of square `number` of a lane of `squares`, if the section is cut into `rows`.
pub(super) fn row_of(number: u32, squares: u32, rows: u32) -> u32 {
    (u64::from(number) * u64::from(rows)).div_ceil(squares.into()) as u32
}

fn longest(lengths: &[u32]) -> u32 {
    lengths.iter().copied().max().unwrap_or(0)
}

/// The inside that a section states, or that its shorter edge shows.
fn own_inside(entry: &SectionEntry, lengths: &[u32]) -> Option<Side> {
    entry.inside.or(match lengths.first().cmp(&lengths.last()) {
        Ordering::Less => Some(Side::Left),
        Ordering::Equal => None,
        Ordering::Greater => Some(Side::Right),
    })
}
