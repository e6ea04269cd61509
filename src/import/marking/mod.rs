//! Marks that follow the shape of a track: its curves, its limits and its racing line.

mod corners;
mod limits;
mod racing_line;

use std::collections::{BTreeMap, BTreeSet};

use corners::Course;

use crate::picture::Layout;
use crate::track::edit::Edit;
use crate::track::{MarkDeclaration, MarkKind, MarkRole, MarkValue, SquareId, Track};

/// For a limit whose declaration gives no range.
const USUAL_LIMITS: (i32, i32) = (3, 7);

/// The first of `marks` that has this role, and that can be placed without asking for a square.
pub fn with_role(marks: &[MarkDeclaration], role: MarkRole) -> Option<&MarkDeclaration> {
    marks.iter().find(|mark| mark.role == Some(role) && mark.kind != MarkKind::Square)
}

/// Works out the edits that place a game's marks on a drawn road.
pub struct Marker<'a> {
    course: Course<'a>,
    marks: &'a [MarkDeclaration],
}

impl<'a> Marker<'a> {
    /// A role that none of `marks` has is left out.
    pub fn new(track: &'a Track, layout: &Layout, marks: &'a [MarkDeclaration]) -> Self {
        Self { course: Course::new(track, layout), marks }
    }

    /// Puts fresh curves, limits and a racing line in place of the old, on one section or on the whole main road.
    pub fn mark_again(&self, only: Option<usize>) -> Vec<Edit> {
        if self.course.rows.is_empty() {
            return Vec::new();
        }
        let is_chosen = |section: usize| only.is_none_or(|only| only == section);
        let mut edits = Vec::new();
        if let Some(mark) = with_role(self.marks, MarkRole::Curve).filter(|mark| !mark.is_between_rows) {
            let rows: BTreeSet<usize> =
                self.course.curves().iter().flat_map(|corner| corner.rows.clone()).collect();
            let is_curve = |id: &SquareId| rows.contains(&(self.track().square(*id).distance as usize));
            let wanted = self.main_road().filter(is_curve).map(|id| (id, 1)).collect();
            edits.extend(self.repaint(mark, &wanted, is_chosen));
        }
        if let Some(mark) = with_role(self.marks, MarkRole::Limit) {
            let (lowest, highest) = mark.range.unwrap_or(USUAL_LIMITS);
            let value = |grade: f64| f64::from(lowest) + grade * (f64::from(highest) - f64::from(lowest));
            let limits =
                self.course.limits().into_iter().map(|limit| (limit.row, value(limit.grade).round() as i32));
            edits.extend(self.put_limits(mark, limits.collect(), is_chosen));
        }
        edits.extend(self.redraw_line(is_chosen));
        edits
    }

    /// Joins up a racing line that is broken, leaving as much of it as can stay. Nothing if the track has none.
    pub fn mend_line(&self) -> Vec<Edit> {
        if self.line_break().is_some() { self.redraw_line(|_| false) } else { Vec::new() }
    }

    /// A square at which the racing line stops short.
    pub fn line_break(&self) -> Option<SquareId> {
        let name = &with_role(self.marks, MarkRole::Line)?.name;
        let is_marked = |id: &SquareId| self.track().square(*id).marks.contains_key(name);
        let stops = |id: &SquareId| {
            self.track().square(*id).next.is_some() && !self.track().steps_from(*id).any(|to| is_marked(&to))
        };
        self.main_road().filter(is_marked).find(stops)
    }

    /// Moves each limit that stands across the road at the exit of a corner to its entry, as a track needs once it has
    /// been reversed.
    pub fn limits_to_entries(&self) -> Vec<Edit> {
        let Some(mark) = with_role(self.marks, MarkRole::Limit).filter(|mark| !mark.is_between_rows) else {
            return Vec::new();
        };
        let number = |id: SquareId| match self.track().square(id).marks.get(&mark.name)? {
            MarkValue::Number(number) => Some(*number),
            MarkValue::Flag => Some(1),
            MarkValue::Square(_) => None,
        };
        let old: BTreeMap<SquareId, i32> =
            self.main_road().filter_map(|id| Some((id, number(id)?))).collect();
        let (mut wanted, mut moved) = (old.clone(), BTreeMap::new());
        for (row, place) in self.course.rows.iter().enumerate() {
            let squares: Vec<SquareId> = self.track().squares_past(place.section, place.number).collect();
            let Some(value) =
                number(squares[0]).filter(|&value| squares.iter().all(|&id| number(id) == Some(value)))
            else {
                continue;
            };
            let entry = self.course.entry_for_exit(row).and_then(|entry| self.course.level_squares(entry));
            if let Some(entry) =
                entry.filter(|entry| !moved.contains_key(&entry[0]) && wanted.contains_key(&squares[0]))
            {
                wanted.retain(|id, _| !squares.contains(id));
                moved.extend(entry.into_iter().map(|id| (id, value)));
            }
        }
        wanted.extend(moved);
        self.repaint(mark, &wanted, |_| true)
    }

    fn track(&self) -> &'a Track {
        self.course.track
    }

    fn main_road(&self) -> impl Iterator<Item = SquareId> {
        let sections = self.track().main_sections().len();
        self.track().square_ids().take_while(move |&id| self.track().square(id).section < sections)
    }

    /// `limits` are rows with their numbers. A limit between rows stands just past its row.
    fn put_limits(
        &self,
        mark: &MarkDeclaration,
        limits: Vec<(usize, i32)>,
        is_chosen: impl Fn(usize) -> bool,
    ) -> Vec<Edit> {
        if !mark.is_between_rows {
            let squares = |(row, value)| {
                self.course.level_squares(row).into_iter().flatten().map(move |id| (id, value))
            };
            return self.repaint(mark, &limits.into_iter().flat_map(squares).collect(), is_chosen);
        }
        let paint = |lines, value| Edit::MarkLines { name: mark.name.clone(), lines, value };
        let old =
            self.track().lines().iter().filter(|line| line.section < self.track().main_sections().len());
        let old = old.map(|line| (line.section, line.row)).filter(|(section, _)| is_chosen(*section));
        let new = limits.into_iter().filter_map(|(row, number)| {
            let row = self.course.rows.get(row + 1).filter(|row| is_chosen(row.section))?;
            Some(paint(vec![(row.section, row.number)], Some(value_of(mark, number))))
        });
        [paint(old.collect(), None)].into_iter().chain(new).collect()
    }

    /// The line is free within the chosen sections, and elsewhere moves only as far as it must to meet them.
    fn redraw_line(&self, is_chosen: impl Fn(usize) -> bool) -> Vec<Edit> {
        let Some(mark) = with_role(self.marks, MarkRole::Line).filter(|mark| !mark.is_between_rows) else {
            return Vec::new();
        };
        let track = self.track();
        let has = |id: SquareId, mark: &MarkDeclaration| track.square(id).marks.contains_key(&mark.name);
        let pit_marks = [MarkRole::PitLane, MarkRole::PitBox].map(|role| with_role(self.marks, role));
        let is_pit = |id: SquareId| pit_marks.iter().flatten().any(|mark| has(id, mark));
        let pits = track.sections().iter().filter(|section| section.lanes[0].iter().any(|&id| is_pit(id)));
        let pits: Vec<_> = pits.filter_map(|section| section.ends).collect();
        let has_line = self.main_road().any(|id| has(id, mark));
        let kept = |id: SquareId| (has_line && !is_chosen(track.square(id).section)).then(|| has(id, mark));
        let line = self.course.racing_line(&pits, kept);
        if line.is_empty() {
            return Vec::new();
        }
        self.repaint(mark, &line.into_iter().map(|id| (id, 1)).collect(), |section| {
            has_line || is_chosen(section)
        })
    }

    /// The edits after which, in the chosen sections, exactly the `wanted` squares have the mark.
    fn repaint(
        &self,
        mark: &MarkDeclaration,
        wanted: &BTreeMap<SquareId, i32>,
        is_chosen: impl Fn(usize) -> bool,
    ) -> Vec<Edit> {
        let mut by_number: BTreeMap<Option<i32>, Vec<SquareId>> = BTreeMap::new();
        for id in self.main_road().filter(|&id| is_chosen(self.track().square(id).section)) {
            let number = wanted.get(&id).copied();
            if self.track().square(id).marks.get(&mark.name).copied()
                != number.map(|number| value_of(mark, number))
            {
                by_number.entry(number).or_default().push(id);
            }
        }
        let edit = |(number, squares): (Option<i32>, _)| Edit::Mark {
            name: mark.name.clone(),
            squares,
            value: number.map(|number| value_of(mark, number)),
        };
        by_number.into_iter().map(edit).collect()
    }
}

fn value_of(mark: &MarkDeclaration, number: i32) -> MarkValue {
    if mark.kind == MarkKind::Number { MarkValue::Number(number) } else { MarkValue::Flag }
}
