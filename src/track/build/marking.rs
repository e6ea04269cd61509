//! Puts the file's marks on the squares.

use std::collections::{HashMap, HashSet};

use super::{Builder, extent};
use crate::diagnostic::words::thousands;
use crate::limits;
use crate::track::file::{MapEntry, MarkEntry, MarkedLine, MarkedRun, SectionEntry, WrittenValue};
use crate::track::graph::{MarkValue, RowLine, SquareId};
use crate::track::names::Place;

impl Builder<'_> {
    pub(super) fn add_marks(&mut self) {
        let file = self.file;
        let mut names = HashSet::new();
        if let Some(mark) =
            file.all_marks().find(|it| names.insert(&it.name) && names.len() > limits::MARK_NAMES)
        {
            let message = format!("a track may have {} different marks at most", limits::MARK_NAMES);
            return self.refuse(mark.spans.whole(), message, "this is one too many");
        }
        file.map.iter().for_each(|map| self.mark_map(map));
        file.roads().enumerate().for_each(|(index, entry)| self.mark_road(index, entry));
    }

    fn mark_map(&mut self, map: &MapEntry) {
        let mut by_symbol: HashMap<&str, Vec<SquareId>> = HashMap::new();
        for (symbol, point) in map.rows.iter().flatten().zip(self.track.map_rows.iter().flatten()) {
            by_symbol.entry(symbol).or_default().extend(*point);
        }
        for entry in &map.legend {
            self.put(&entry.marks, &by_symbol.remove(&*entry.symbol).unwrap_or_default());
        }
    }

    /// The section's marks, then its runs', its rows' and its squares', so that the more particular wins.
    fn mark_road(&mut self, index: usize, entry: &SectionEntry) {
        self.put(&entry.marks, &self.track.sections[index].lanes.concat());
        for at in &entry.runs {
            if !at.marks.is_empty() && self.marks_put <= limits::MARKS {
                self.mark_run(index, at);
            }
        }
        let (rows, singles): (Vec<_>, Vec<_>) = entry.at.iter().partition(|at| at.place.lane.is_none());
        for at in rows.into_iter().chain(singles) {
            let section = &self.track.sections[index];
            let squares: Vec<SquareId> = section.squares_at(at.place).collect();
            if squares.is_empty() {
                let message = format!("`{}` has no square {}", entry.name, at.place);
                self.refuse(at.spans.whole(), message, extent(section, Some(at.place)));
            }
            self.put(&at.marks, &squares);
        }
        let first = self.track.lines.len();
        entry.before.iter().for_each(|line| self.mark_line(index, line));
        self.track.lines[first..].sort_by_key(|line| line.row);
    }

    fn mark_line(&mut self, index: usize, line: &MarkedLine) {
        let section = &self.track.sections[index];
        if line.row as usize > section.length() {
            let message = format!("`{}` has no row {}", section.name, line.row);
            let length = extent(section, Some(Place { number: line.row, lane: None }));
            let hint = format!("{length}; the line at its end is `before.1` of the next section");
            return self.refuse(line.spans.whole(), message, hint);
        }
        if index == 0 && line.row == 1 && !self.file.closed {
            let hint = "every piece starts past it; mark a later row";
            self.warn(line.spans.whole(), "nothing crosses the line where an open road begins", hint);
        }
        let marks = line.marks.iter().filter_map(|mark| Some((mark.name.clone(), self.value_of(mark)?)));
        let line = RowLine { section: index, row: line.row, marks: marks.collect() };
        if !line.marks.is_empty() {
            self.track.lines.push(line);
        }
    }

    /// A run that is too long still has a plain meaning, so it only gets a warning.
    fn mark_run(&mut self, index: usize, at: &MarkedRun) {
        let section = &self.track.sections[index];
        let parts = (0..).zip(&section.lanes).map(|(lane, ids)| &ids[at.run.within(lane, ids.len())]);
        let squares: Vec<SquareId> = parts.flatten().copied().collect();
        let end = Place { number: at.run.numbers.map_or(1, |(_, last)| last), lane: at.run.lane };
        if section.squares_at(end).next().is_none() {
            let message = format!("`at.{}` reaches outside `{}`", at.run, section.name);
            self.warn(at.spans.whole(), message, extent(section, Some(end)));
        }
        self.put(&at.marks, &squares);
    }

    fn put(&mut self, marks: &[MarkEntry], squares: &[SquareId]) {
        for mark in marks {
            if self.marks_put > limits::MARKS {
                return;
            }
            self.marks_put += squares.len();
            if self.marks_put > limits::MARKS {
                let message =
                    format!("the squares of a track may carry {} marks in all", thousands(limits::MARKS));
                return self.refuse(mark.spans.whole(), message, "with this one there are more");
            }
            let value = self.value_of(mark);
            for &square in squares {
                let marks = &mut self.square_mut(square).marks;
                match value {
                    Some(value) => marks.insert(mark.name.clone(), value),
                    None => marks.remove(&mark.name),
                };
            }
        }
    }

    fn value_of(&mut self, mark: &MarkEntry) -> Option<MarkValue> {
        match &mark.value {
            WrittenValue::Flag(is_set) => is_set.then_some(MarkValue::Flag),
            WrittenValue::Number(number) => Some(MarkValue::Number(*number)),
            WrittenValue::Square(name) => {
                self.named_square(name, mark.spans.of("value")).map(MarkValue::Square)
            }
        }
    }
}
