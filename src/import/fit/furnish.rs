//! Puts a pit lane and a game's marks on fitted sections.

use super::FitSettings;
use super::road::{PIT_ROWS_AFTER, PIT_ROWS_BEFORE, Road};
use super::stretches::Stretch;
use crate::diagnostic::Diagnostic;
use crate::import::marking::{Marker, with_role};
use crate::picture::Layout;
use crate::track::edit::draft_file;
use crate::track::{
    BranchEntry, MarkDeclaration, MarkEntry, MarkKind, MarkRole, MarkedRun, Place, Run, SectionEntry, Side,
    Spans, SquareCount, Track, TrackFile, WrittenValue,
};

/// The marks that are both declared and wanted.
pub(super) struct Marks(Vec<MarkDeclaration>);

impl Marks {
    pub fn new(settings: &FitSettings, has_room_for_pits: bool) -> Self {
        let wanted = settings.furnish;
        let is_wanted = |mark: &&MarkDeclaration| match mark.role {
            Some(MarkRole::Curve) => wanted.curves,
            Some(MarkRole::Limit) => wanted.limits,
            Some(MarkRole::Line) => wanted.line,
            Some(MarkRole::PitLane | MarkRole::PitBox) => wanted.pit_lane && has_room_for_pits,
            Some(MarkRole::Finish) | None => false,
        };
        Self(settings.marks.iter().filter(is_wanted).cloned().collect())
    }

    pub fn has_pits(&self) -> bool {
        with_role(&self.0, MarkRole::PitLane).or(with_role(&self.0, MarkRole::PitBox)).is_some()
    }

    /// The file of `track` with the marks that follow its shape.
    pub fn placed_on(&self, track: &Track) -> Result<TrackFile, Diagnostic> {
        let edits = Marker::new(track, &Layout::new(track), &self.0).mark_again(None);
        draft_file(track.source(), track.file(), &edits)
    }

    /// `file` has one section for each of `stretches`.
    pub fn add_pit_lane(&self, file: &mut TrackFile, stretches: &[Stretch], road: Road, side: Side) {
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

    fn pit_road(&self) -> SectionEntry {
        let squares = (PIT_ROWS_BEFORE + PIT_ROWS_AFTER) as u32;
        let run = Run { numbers: Some((PIT_ROWS_BEFORE as u32 + 1, squares - 1)), lane: None };
        let boxes = |marks| MarkedRun { run, marks, spans: Spans::default() };
        let entries = |role| with_role(&self.0, role).map(|mark| vec![entry(mark)]);
        SectionEntry {
            marks: entries(MarkRole::PitLane).unwrap_or_default(),
            runs: entries(MarkRole::PitBox).map(boxes).into_iter().collect(),
            ..SectionEntry::new("Pit lane", SquareCount::Each(squares))
        }
    }
}

/// A mark of the kind that its declaration asks for.
fn entry(mark: &MarkDeclaration) -> MarkEntry {
    let value =
        if mark.kind == MarkKind::Number { WrittenValue::Number(1) } else { WrittenValue::Flag(true) };
    MarkEntry::new(&mark.name, value)
}

/// The section and the square of `lane` that lie in a row of the lap.
fn locate(stretches: &[Stretch], row: usize, lane: usize) -> (usize, Place) {
    let section = stretches.partition_point(|stretch| stretch.rows.end <= row);
    let Stretch { rows, squares, .. } = &stretches[section];
    let number = (2 * (row - rows.start) + 1) * squares[lane] / (2 * rows.len()) + 1;
    (section, Place { number: number as u32, lane: Some(lane as u8) })
}
