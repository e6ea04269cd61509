//! Finds numbers marked across the road that a lane change can dodge, or that it makes a piece pay twice.

use std::collections::BTreeMap;

use super::Builder;
use crate::track::file::{GRID_MARK, MarkEntry, SectionEntry, WrittenValue};
use crate::track::graph::{MarkValue, Section, SquareId, Track};

/// Each check walks the whole section, and one that has more rows than this is not typed by a person.
const ROWS_CHECKED: usize = 16;

impl Builder<'_> {
    pub(super) fn warn_of_unfair_rows(&mut self) {
        for (index, entry) in self.file.roads().enumerate() {
            let (track, section) = (&self.track, &self.track.sections[index]);
            let uneven = rows_across(track, section, entry)
                .into_iter()
                .filter(|(_, row)| !is_level(track, section, row));
            let fault =
                uneven.take(ROWS_CHECKED).find_map(|(mark, row)| match times_met(track, section, &row) {
                    (0, 0 | 1) => Some((mark, "dodged")),
                    (0, _) => Some((mark, "dodged, or met twice,")),
                    (_, 2..) => Some((mark, "met twice")),
                    _ => None,
                });
            if let Some((mark, what)) = fault {
                let message =
                    format!("the `{}` of `{}` can be {what} by changing lane", mark.name, entry.name);
                let hint = "its squares are not level; mark a row of a section with equal lanes";
                self.warn(mark.spans.whole(), message, hint);
            }
        }
    }
}

/// Each number that the author meant for the whole width: on a row, or the same once in each lane.
fn rows_across<'file>(
    track: &Track,
    section: &Section,
    entry: &'file SectionEntry,
) -> Vec<(&'file MarkEntry, Vec<SquareId>)> {
    let mut rows = Vec::new();
    let mut singles: BTreeMap<(&str, i32), (&MarkEntry, Vec<SquareId>)> = BTreeMap::new();
    for (at, mark) in entry.at.iter().flat_map(|at| at.marks.iter().map(move |mark| (at, mark))) {
        let WrittenValue::Number(number) = mark.value else { continue };
        let squares = section.squares_at(at.place);
        match at.place.lane {
            _ if mark.name == GRID_MARK => {}
            None => rows.push((mark, squares.collect())),
            Some(_) => singles.entry((&mark.name, number)).or_insert((mark, Vec::new())).1.extend(squares),
        }
    }
    let is_one_per_lane = |squares: &[SquareId]| {
        let lanes = squares.iter().fold(0u32, |lanes, &id| lanes | 1 << track.square(id).lane);
        squares.len() == section.lanes.len() && lanes.count_ones() as usize == squares.len()
    };
    rows.extend(singles.into_values().filter(|(_, squares)| is_one_per_lane(squares)));
    // A row that the author took the mark off again in some lane is uneven on purpose.
    let holds =
        |mark: &MarkEntry, id| matches!(track.square(id).marks.get(&mark.name), Some(MarkValue::Number(_)));
    rows.retain(|(mark, squares)| squares.iter().all(|&id| holds(mark, id)));
    rows
}

fn is_level(track: &Track, section: &Section, row: &[SquareId]) -> bool {
    section.lanes.iter().all(|lane| lane.len() == section.length())
        && row.iter().all(|&id| track.square(id).number == track.square(row[0]).number)
}

/// The fewest and the most squares of `row` that a way through the section enters.
fn times_met(track: &Track, section: &Section, row: &[SquareId]) -> (usize, usize) {
    // A section's squares are numbered together, and every step within it leads to a later one.
    let first = section.lanes.iter().map(|lane| lane[0].index()).min().unwrap_or(0);
    let squares: usize = section.lanes.iter().map(Vec::len).sum();
    let mut from_here = vec![(0, 0); squares];
    for offset in (0..squares).rev() {
        let id = SquareId((first + offset) as u32);
        let later = track.square(id).links.iter().filter(|link| link.to > id);
        let onward = later.filter_map(|link| from_here.get(link.to.index() - first).copied());
        let (fewest, most) = widest(onward);
        let here = usize::from(row.contains(&id));
        from_here[offset] = (fewest + here, most + here);
    }
    widest(section.lanes.iter().map(|lane| from_here[lane[0].index() - first]))
}

fn widest(ranges: impl Iterator<Item = (usize, usize)>) -> (usize, usize) {
    ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0, 0))
}
