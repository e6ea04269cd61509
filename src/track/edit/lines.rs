//! Edits to the marks on the lines between rows.

use super::roads::Spot;
use super::{Editing, dropped_mark, missing, written};
use crate::diagnostic::Diagnostic;
use crate::track::{MarkValue, MarkedLine, Square, SquareId, Track};

impl Editing<'_> {
    pub(super) fn mark_lines(
        &mut self,
        name: &str,
        lines: &[(usize, u32)],
        value: Option<MarkValue>,
    ) -> Result<(), Diagnostic> {
        let track = self.track()?;
        let value = value.and_then(|value| written(value, |_| None));
        for &(road, row) in lines {
            let rows = track.sections().get(road).map_or(0, |section| section.length());
            if !(1..=rows).contains(&(row as usize)) {
                return Err(missing("row"));
            }
            self.road(road)?.mark_before(row, name, value.clone());
        }
        Ok(())
    }

    /// Moves each marked line of `old` to where the square just past it goes, or with the direction turned round, the
    /// square just before it.
    pub(super) fn carry_lines_over(
        &mut self,
        old: &Track,
        goes_to: impl Fn(&Square) -> Option<Spot>,
        is_reversed: bool,
    ) -> Result<(), Diagnostic> {
        let lengths: Vec<Vec<u32>> = self.file.lane_lengths().collect();
        for road in 0..lengths.len() {
            self.road(road)?.before.clear();
        }
        for (section, entry) in old.file().roads().enumerate() {
            for line in &entry.before {
                let anchor = anchor(old, section, line.row, is_reversed);
                let spot = anchor.and_then(|id| goes_to(old.square(id)));
                match spot.and_then(|spot| Some((spot.road, spot.row_at_back_edge(&lengths)?))) {
                    Some((road, row)) => self.put_line(road, row, line)?,
                    None => {
                        let place = format!("the line before {}:{}", entry.name, line.row);
                        self.dropped.extend(line.marks.iter().map(|mark| dropped_mark(&mark.name, &place)));
                    }
                }
            }
        }
        Ok(())
    }

    fn put_line(&mut self, road: usize, row: u32, line: &MarkedLine) -> Result<(), Diagnostic> {
        let road = self.road(road)?;
        line.marks.iter().for_each(|mark| road.mark_before(row, &mark.name, Some(mark.value.clone())));
        Ok(())
    }
}

/// The square of the longest lane that will lie just past a line.
fn anchor(track: &Track, section: usize, row: u32, is_reversed: bool) -> Option<SquareId> {
    let section = &track.sections()[section];
    let past = *section.lanes.iter().max_by_key(|lane| lane.len())?.get(row as usize - 1)?;
    // The line at the mouth of a branch stays on the branch.
    if is_reversed && !(section.is_branch && row == 1) { track.square(past).previous } else { Some(past) }
}
