//! Reads sections, branches, links, marks and the background.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::values::{Fields, Reader, Value, in_file_order};
use crate::diagnostic::words::count;
use crate::limits;
use crate::track::direction::Direction;
use crate::track::file::{
    BranchEntry, GRID_MARK, LinkEntry, LinkKind, MarkEntry, MarkedLine, MarkedPlace, MarkedRun, SectionEntry,
    Spans, SquareCount, WrittenValue,
};
use crate::track::messages::shortened;
use crate::track::names::{Place, Run, single_spaced};

const SECTION_KEYS: &[&str] =
    &["name", "squares", "lanes", "align", "inside", "through", "marks", "at", "before"];
const BRANCH_KEYS: &[&str] =
    &["name", "leaves", "joins", "squares", "lanes", "inside", "through", "marks", "at", "before"];
const SOME_SQUARE: &str = "\"Turn 1:2b\"";

impl Reader<'_> {
    pub(super) fn section(&mut self, table: &DeTable<'_>, heading: Range<usize>) -> Option<SectionEntry> {
        let fields = self.fields_of("a section", table, heading, SECTION_KEYS);
        self.road(&fields)
    }

    pub(super) fn branch(&mut self, table: &DeTable<'_>, heading: Range<usize>) -> Option<BranchEntry> {
        let fields = self.fields_of("a branch", table, heading, BRANCH_KEYS);
        let leaves = self.required(&fields, "leaves", SOME_SQUARE, Self::words);
        let joins = self.required(&fields, "joins", SOME_SQUARE, Self::words);
        let road = self.road(&fields);
        Some(BranchEntry { leaves: leaves?, joins: joins?, road: road? })
    }

    pub(super) fn link(&mut self, table: &DeTable<'_>, heading: Range<usize>) -> Option<LinkEntry> {
        let fields = self.fields_of("a link", table, heading, &["from", "to", "kind", "crosses_line"]);
        let from = self.required(&fields, "from", SOME_SQUARE, Self::words);
        let to = self.required(&fields, "to", SOME_SQUARE, Self::words);
        let kind = self.optional(&fields, "kind", Self::keyword).unwrap_or(LinkKind::Step(Direction::Ahead));
        let crosses_line = self.optional(&fields, "crosses_line", Self::flag);
        Some(LinkEntry { from: from?, to: to?, kind, crosses_line, spans: fields.spans() })
    }

    fn road(&mut self, fields: &Fields<'_, '_>) -> Option<SectionEntry> {
        let name = self.required(fields, "name", "\"Turn 1\"", Self::name);
        let squares = self.required(fields, "squares", "5", Self::square_count);
        let lanes = self.optional(fields, "lanes", Self::lanes);
        let spans = fields.spans();
        if let (Some(SquareCount::PerLane(counts)), Some(lanes)) = (&squares, lanes.map(usize::from))
            && counts.len() != lanes
        {
            let message = format!("`squares` lists {}, but `lanes` is {lanes}", count(counts.len(), "lane"));
            self.refuse(spans.of("squares"), message, "give one number for each lane");
        }
        let align = self.optional(fields, "align", Self::keyword);
        let inside = self.optional(fields, "inside", Self::keyword);
        let through = self.optional(fields, "through", Self::points).unwrap_or_default();
        let marks = self.optional(fields, "marks", Self::marks).unwrap_or_default();
        let (runs, at) = self.optional(fields, "at", Self::marked_places).unwrap_or_default();
        let before = self.optional(fields, "before", Self::marked_lines).unwrap_or_default();
        Some(SectionEntry {
            name: name?,
            squares: squares?,
            lanes,
            align,
            inside,
            through,
            marks,
            runs,
            at,
            before,
            spans,
        })
    }

    fn square_count(&mut self, key: &str, value: &Value<'_>) -> Option<SquareCount> {
        let mut one =
            |value| self.whole_number(key, value, 1..=limits::SQUARES as i64).map(|count| count as u32);
        match value.get_ref().as_array() {
            None => one(value).map(SquareCount::Each),
            Some(lanes) if (1..=limits::LANES).contains(&lanes.len()) => {
                lanes.iter().map(one).collect::<Option<_>>().map(SquareCount::PerLane)
            }
            Some(lanes) => {
                let message = format!("a section has 1 to {} lanes", limits::LANES);
                self.refuse(value.span(), message, format!("this lists {}", count(lanes.len(), "lane")));
                None
            }
        }
    }

    fn marked_places(&mut self, key: &str, value: &Value<'_>) -> Option<(Vec<MarkedRun>, Vec<MarkedPlace>)> {
        let table = self.table(key, value, "name the square too: `at.3a = { ... }`")?;
        let (mut runs, mut places) = (Vec::new(), Vec::new());
        for (written, span, value) in in_file_order(table) {
            let spans = Spans { whole: span.clone(), values: Vec::new() };
            let mut marks = || self.marks(&format!("at.{written}"), value).unwrap_or_default();
            if let Some(place) = Place::parse(written) {
                places.push(MarkedPlace { place, marks: marks(), spans });
            } else if let Some(run) = Run::parse(written) {
                runs.push(MarkedRun { run, marks: marks(), spans });
            } else {
                let hint = match respelled(written) {
                    Some(place) => format!("did you mean `{place}`?"),
                    None => "write `at.3a` for a square, `at.3` for a row, `at.a` for a lane, or `at.2-5a`"
                        .to_owned(),
                };
                self.refuse(span, format!("`{}` is not a square of a section", shortened(written)), hint);
            }
        }
        Some((runs, places))
    }

    fn marked_lines(&mut self, key: &str, value: &Value<'_>) -> Option<Vec<MarkedLine>> {
        let table = self.table(key, value, "name the row too: `before.3 = { ... }`")?;
        let mut lines = Vec::new();
        for (written, span, value) in in_file_order(table) {
            let Some(Place { number: row, lane: None }) = Place::parse(written) else {
                let hint = "a line crosses every lane: write `before.3` for the one between rows 2 and 3";
                self.refuse(span, format!("`{}` is not the number of a row", shortened(written)), hint);
                continue;
            };
            let marks = self.marks(&format!("before.{written}"), value).unwrap_or_default();
            for mark in &marks {
                if mark.name == GRID_MARK {
                    self.refuse(
                        mark.spans.whole(),
                        "a piece cannot start on a line",
                        "write `at` for `before`",
                    );
                } else if matches!(mark.value, WrittenValue::Square(_)) {
                    let message = "a mark between two rows holds `true` or a whole number";
                    self.refuse(mark.spans.of("value"), message, "write it without quotes");
                }
            }
            lines.push(MarkedLine { row, marks, spans: Spans { whole: span, values: Vec::new() } });
        }
        Some(lines)
    }

    pub(super) fn marks(&mut self, key: &str, value: &Value<'_>) -> Option<Vec<MarkEntry>> {
        let table = self.table(key, value, "write marks as `{ name = true, other = 5 }`")?;
        let marks = in_file_order(table).into_iter().filter_map(|(name, span, value)| {
            Some(MarkEntry {
                name: self.checked_name(name, span.clone())?,
                value: self.mark_value(name, value)?,
                spans: Spans { whole: span, values: vec![("value", value.span())] },
            })
        });
        Some(marks.collect())
    }

    fn mark_value(&mut self, name: &str, value: &Value<'_>) -> Option<WrittenValue> {
        let mut number =
            |range| self.whole_number(name, value, range).map(|it| WrittenValue::Number(it as i32));
        match value.get_ref() {
            DeValue::Boolean(false) => Some(WrittenValue::Flag(false)),
            _ if name == GRID_MARK => number(1..=limits::SQUARES as i64),
            DeValue::Boolean(true) => Some(WrittenValue::Flag(true)),
            DeValue::Integer(_) | DeValue::Float(_) => number(-i64::from(i32::MAX)..=i64::from(i32::MAX)),
            DeValue::String(square) => Some(WrittenValue::Square(single_spaced(square))),
            _ => {
                let wanted = "`true`, a whole number or the name of a square";
                self.expect(None, name, value, wanted, "a mark holds one value")
            }
        }
    }
}

/// The place that `3A`, `03a` or `a3` was meant to be.
fn respelled(written: &str) -> Option<Place> {
    let (digits, letters): (String, String) = written.to_lowercase().chars().partition(char::is_ascii_digit);
    Place::parse(&format!("{}{letters}", digits.trim_start_matches('0')))
}
