//! Puts a game's marks and a pit lane on fitted sections.

use super::road::{PIT_ROWS_AFTER, PIT_ROWS_BEFORE, Road};
use super::stretches::Stretch;
use super::{FitSettings, corners, line};
use crate::track::{
    BranchEntry, MarkDeclaration, MarkEntry, MarkKind, MarkRole, MarkedRun, Place, Run, SectionEntry, Side,
    Spans, SquareCount, TrackFile, WrittenValue,
};

/// For a limit whose declaration gives no range.
const USUAL_LIMITS: (i32, i32) = (3, 7);

/// The marks that are both declared and wanted.
pub(super) struct Marks<'a> {
    curve: Option<&'a MarkDeclaration>,
    limit: Option<&'a MarkDeclaration>,
    line: Option<&'a MarkDeclaration>,
    pit_lane: Option<&'a MarkDeclaration>,
    pit_box: Option<&'a MarkDeclaration>,
}

impl<'a> Marks<'a> {
    pub fn new(settings: &'a FitSettings, has_room_for_pits: bool) -> Self {
        let find = |role: MarkRole, wanted: bool| {
            settings
                .marks
                .iter()
                .find(|mark| wanted && mark.role == Some(role) && mark.kind != MarkKind::Square)
        };
        let wanted = settings.furnish;
        Self {
            curve: find(MarkRole::Curve, wanted.curves),
            limit: find(MarkRole::Limit, wanted.limits),
            line: find(MarkRole::Line, wanted.line),
            pit_lane: find(MarkRole::PitLane, wanted.pit_lane && has_room_for_pits),
            pit_box: find(MarkRole::PitBox, wanted.pit_lane && has_room_for_pits),
        }
    }

    pub fn has_pits(&self) -> bool {
        self.pit_lane.or(self.pit_box).is_some()
    }

    /// `file` has one section for each of `stretches`.
    pub fn furnish(&self, file: &mut TrackFile, stretches: &[Stretch], road: Road, pits: Option<Side>) {
        if let Some(mark) = self.curve {
            for corner in corners::curves(stretches, road) {
                file.sections[corner].marks.push(entry(mark, 1));
            }
        }
        if let Some(mark) = self.limit {
            let (lowest, highest) = mark.range.unwrap_or(USUAL_LIMITS);
            for limit in corners::limits(stretches, road, file.closed) {
                let value = f64::from(lowest) + limit.grade * (f64::from(highest) - f64::from(lowest));
                let (section, place) = locate(stretches, limit.row, 0);
                file.sections[section]
                    .mark_at(Place { lane: None, ..place }, entry(mark, value.round() as i32));
            }
        }
        if let Some(mark) = self.line {
            let lanes = line::trajectory(stretches, road, pits);
            for (section, stretch) in file.sections.iter_mut().zip(stretches) {
                mark_lanes(section, &lanes[stretch.rows.clone()], &entry(mark, 1));
            }
        }
        if let Some(side) = pits {
            let name_at = |row: usize| {
                let (section, place) = locate(stretches, row, road.edge_lane(side));
                place.name_in(&file.sections[section].name)
            };
            let last_row_before = road.squares - PIT_ROWS_BEFORE - 1;
            let (leaves, joins) = (name_at(last_row_before), name_at(PIT_ROWS_AFTER));
            // Where there is one lane, a branch leaves on the inside.
            if road.lanes == 1 {
                file.sections[locate(stretches, last_row_before, 0).0].inside = Some(side);
            }
            file.branches.push(BranchEntry { leaves, joins, road: self.pit_road() });
        }
    }

    fn pit_road(&self) -> SectionEntry {
        let squares = (PIT_ROWS_BEFORE + PIT_ROWS_AFTER) as u32;
        let boxes = Run { numbers: Some((PIT_ROWS_BEFORE as u32 + 1, squares - 1)), lane: None };
        SectionEntry {
            marks: self.pit_lane.map(|mark| entry(mark, 1)).into_iter().collect(),
            runs: self.pit_box.map(|mark| marked_run(boxes, entry(mark, 1))).into_iter().collect(),
            ..SectionEntry::new("Pit lane", SquareCount::Each(squares))
        }
    }
}

/// A mark of the kind that its declaration asks for.
fn entry(mark: &MarkDeclaration, number: i32) -> MarkEntry {
    let value =
        if mark.kind == MarkKind::Number { WrittenValue::Number(number) } else { WrittenValue::Flag(true) };
    MarkEntry::new(&mark.name, value)
}

fn marked_run(run: Run, mark: MarkEntry) -> MarkedRun {
    MarkedRun { run, marks: vec![mark], spans: Spans::default() }
}

/// The section and the square of `lane` that lie in a row of the lap.
fn locate(stretches: &[Stretch], row: usize, lane: usize) -> (usize, Place) {
    let section = stretches.partition_point(|stretch| stretch.rows.end <= row);
    let Stretch { rows, squares, .. } = &stretches[section];
    let number = (2 * (row - rows.start) + 1) * squares[lane] / (2 * rows.len()) + 1;
    (section, Place { number: number as u32, lane: Some(lane as u8) })
}

/// Marks the square of `lanes[row]` in each row, in as few lines as it takes.
fn mark_lanes(section: &mut SectionEntry, lanes: &[usize], mark: &MarkEntry) {
    let mut first = 1;
    for rows in lanes.chunk_by(|a, b| a == b) {
        let (last, lane) = (first + rows.len() as u32 - 1, Some(rows[0] as u8));
        let numbers = (rows.len() < lanes.len()).then_some((first, last));
        if numbers == Some((last, last)) {
            section.mark_at(Place { number: last, lane }, mark.clone());
        } else {
            section.runs.push(marked_run(Run { numbers, lane }, mark.clone()));
        }
        first = last + 1;
    }
}
