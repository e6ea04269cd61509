//! Reads a board of points, drawn as rows of symbols.

use std::collections::HashSet;
use std::ops::Range;

use super::values::{Fields, Reader, Value, in_file_order};
use crate::diagnostic::words::{count, thousands};
use crate::limits;
use crate::track::file::{LegendEntry, MapCourse, MapEntry};
use crate::track::messages::shortened;

impl Reader<'_> {
    pub(super) fn map(&mut self, key: &str, value: &Value<'_>) -> Option<MapEntry> {
        let table = self.table(key, value, "begin it with the heading `[map]`")?;
        let fields =
            self.fields_of("a map", table, value.span(), &["rows", "legend", "line", "heading", "goal"]);
        let legend = self.optional(&fields, "legend", Self::legend).unwrap_or_default();
        let rows = self.required(&fields, "rows", "\". . .\"", Self::rows)?;
        let map = MapEntry { rows, legend, course: self.course(&fields), spans: fields.spans() };
        if self.errors.is_empty() {
            self.check_rows(&map);
        }
        Some(map)
    }

    fn course(&mut self, fields: &Fields<'_, '_>) -> Option<MapCourse> {
        if fields.get("line").or(fields.get("heading")).is_none() {
            return self.optional(fields, "goal", Self::name).map(MapCourse::Goal);
        }
        if let Some(goal) = fields.get("goal") {
            let hint = "keep `line` and `heading` for laps, or `goal` for a race from here to there";
            self.refuse(goal.span(), "a map has a finish line or a goal, but not both", hint);
        }
        let line = self.required(fields, "line", "\"c4\"", Self::words);
        let heading = self.required(fields, "heading", "\"east\"", Self::keyword);
        Some(MapCourse::Lap { line: line?, heading: heading? })
    }

    fn legend(&mut self, key: &str, value: &Value<'_>) -> Option<Vec<LegendEntry>> {
        let table = self.table(key, value, "such as `{ \"#\" = { wall = true } }`")?;
        let entries = in_file_order(table).into_iter().filter_map(|(symbol, _, value)| {
            Some(LegendEntry { symbol: symbol.to_owned(), marks: self.marks(symbol, value)? })
        });
        Some(entries.collect())
    }

    /// Symbols are parted by spaces; in a map with no spaces at all, each letter is one.
    fn rows(&mut self, key: &str, value: &Value<'_>) -> Option<Vec<Vec<String>>> {
        let text = self.text(key, value)?;
        let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
        let is_spaced = lines().any(|line| line.contains(char::is_whitespace));
        let symbols = if is_spaced {
            text.split_whitespace().count()
        } else {
            lines().map(|line| line.chars().count()).sum()
        };
        if symbols > limits::SQUARES {
            let message = format!("a map may have {} points at most", thousands(limits::SQUARES));
            self.refuse(value.span(), message, format!("this one has {}", thousands(symbols)));
            return None;
        }
        let row = |line: &str| match is_spaced {
            true => line.split_whitespace().map(str::to_owned).collect(),
            false => line.chars().map(String::from).collect(),
        };
        Some(lines().map(row).collect())
    }

    /// Reports the first row of the wrong length or with a symbol that means nothing.
    fn check_rows(&mut self, map: &MapEntry) {
        let explained = map.legend.iter().map(|entry| entry.symbol.as_str());
        let known: HashSet<&str> = explained.chain([MapEntry::PLAIN, MapEntry::GAP]).collect();
        for (index, row) in map.rows.iter().enumerate() {
            let width = map.rows[0].len();
            if row.len() != width {
                let message =
                    format!("this row has {}, but the first has {width}", count(row.len(), "point"));
                let hint = format!("make the rows equal; write `{}` where there is no point", MapEntry::GAP);
                return self.refuse(self.row_span(map, index), message, hint);
            }
            if let Some(symbol) = row.iter().find(|symbol| !known.contains(symbol.as_str())) {
                let line = self.row_span(map, index);
                let at = self.source.text()[line.clone()].find(symbol.as_str()).map(|at| line.start + at);
                let message = format!("the legend does not say what `{}` stands for", shortened(symbol));
                let hint = format!("add it to `legend`, or write `{}` for a plain point", MapEntry::PLAIN);
                return self.refuse(at.map_or(line, |at| at..at + symbol.len()), message, hint);
            }
        }
    }

    /// The line that holds a row, or all the rows if they do not stand on lines of their own.
    fn row_span(&self, map: &MapEntry, row: usize) -> Range<usize> {
        let whole = map.spans.of("rows");
        let typed = &self.source.text()[whole.clone()];
        let inner = typed.trim_start_matches(['"', '\'']);
        let mut start = whole.end - inner.len();
        let lines = inner.split_inclusive('\n').map(|line| {
            let indent = line.len() - line.trim_start().len();
            let span = start + indent..start + indent + line.trim().len();
            start += line.len();
            span
        });
        lines.filter(|span| !span.is_empty()).nth(row).unwrap_or(whole)
    }
}
