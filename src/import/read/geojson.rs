//! GeoJSON, read as it streams past: a tree of a large file would not fit in memory.

use std::fmt;
use std::sync::Arc;

use kurbo::Point;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;

use super::traces::{Frame, Tags, Traces};
use crate::diagnostic::{Diagnostic, Source};
use crate::limits;

/// The keys that may name a line, the best first.
const NAME_KEYS: [&str; 4] = ["name", "title", "location", "id"];

pub(super) fn read(source: &Arc<Source>, traces: &mut Traces) -> Result<(), Diagnostic> {
    let names_its_frame = source.text().contains("\"crs\"");
    let mut reader = Reader { traces, refusal: None, names_its_frame, depth: 0 };
    let mut json = serde_json::Deserializer::from_str(source.text());
    let outcome =
        Node { reader: &mut reader, part: Part::Objects }.deserialize(&mut json).and_then(|_| json.end());
    outcome.map_err(|error| {
        let lines_before = source.text().split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = (lines_before.map(str::len).sum::<usize>() + error.column()).saturating_sub(1);
        reader.refusal.unwrap_or_else(|| reword(&error, reader.depth)).at(source, at..at + 1)
    })
}

fn reword(error: &serde_json::Error, depth: usize) -> Diagnostic {
    match error.classify() {
        Category::Eof => super::cut_short(),
        _ if depth == limits::IMPORT_NESTING => super::nested_too_deeply(),
        _ => Diagnostic::error("this is not well-formed GeoJSON")
            .hint("a comma, a quote or a bracket is missing or out of place here"),
    }
}

struct Reader<'a> {
    traces: &'a mut Traces,
    /// serde carries only text, so our own error waits here.
    refusal: Option<Diagnostic>,
    /// Older files may state a `crs`, and then count in metres.
    names_its_frame: bool,
    /// Brackets that are open.
    depth: usize,
}

impl Reader<'_> {
    fn pass_on<E: de::Error>(&mut self, outcome: Result<(), Diagnostic>) -> Result<(), E> {
        self.refusal = outcome.err();
        if self.refusal.is_some() { Err(E::custom("refused")) } else { Ok(()) }
    }

    fn add(&mut self, point: Point) -> Result<(), Diagnostic> {
        if std::mem::take(&mut self.names_its_frame) && point.x.abs().max(point.y.abs()) > 360.0 {
            self.traces.frame = Frame::Plan;
        }
        self.traces.add(point)
    }
}

/// What a JSON value is expected to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Objects,
    Coordinates,
    Properties,
}

/// What a JSON value turned out to be.
enum Found {
    Number(f64),
    Text(String),
    Position,
    Properties(Vec<String>, Tags),
    Other,
}

struct Node<'a, 'b> {
    reader: &'a mut Reader<'b>,
    part: Part,
}

impl<'b> Node<'_, 'b> {
    fn child(&mut self, part: Part) -> Node<'_, 'b> {
        Node { reader: self.reader, part }
    }

    fn refuse_position<E: de::Error>(self) -> Result<Found, E> {
        let refusal = Diagnostic::error("a position needs two numbers").hint("write `[longitude, latitude]`");
        self.reader.pass_on(Err(refusal)).map(|()| Found::Other)
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_, '_> {
    type Value = Found;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Found, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Node<'_, '_> {
    type Value = Found;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("GeoJSON")
    }

    fn visit_f64<E>(self, number: f64) -> Result<Found, E> {
        Ok(Found::Number(number))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Found, E> {
        Ok(Found::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Found, E> {
        Ok(Found::Number(number as f64))
    }

    fn visit_bool<E>(self, _: bool) -> Result<Found, E> {
        Ok(Found::Other)
    }

    fn visit_unit<E>(self) -> Result<Found, E> {
        Ok(Found::Other)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Found, E> {
        match self.part {
            Part::Coordinates => text.trim().parse().map(Found::Number).or_else(|_| self.refuse_position()),
            _ => Ok(Found::Text(text.to_owned())),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Found, A::Error> {
        self.reader.depth += 1;
        let part = self.part;
        let (mut count, mut first_two, mut holds_positions) = (0, [None; 2], false);
        while let Some(item) = items.next_element_seed(self.child(part))? {
            match item {
                Found::Number(number) if count < 2 => first_two[count] = Some(number),
                Found::Position => holds_positions = true,
                _ => {}
            }
            count += 1;
        }
        self.reader.depth -= 1;
        let (outcome, found) = match first_two {
            _ if part != Part::Coordinates => return Ok(Found::Other),
            [Some(x), Some(y)] => (self.reader.add(Point::new(x, y)), Found::Position),
            [None, None] if holds_positions => (self.reader.traces.end_line(), Found::Other),
            [None, None] => return Ok(Found::Other),
            _ => return self.refuse_position(),
        };
        self.reader.pass_on(outcome).map(|()| found)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Found, A::Error> {
        self.reader.depth += 1;
        let mut tags = Tags::default();
        let first_line = self.reader.traces.count();
        let mut own_names: [Option<String>; NAME_KEYS.len()] = Default::default();
        let mut names = Vec::new();
        while let Some(key) = entries.next_key::<String>()? {
            let key = key.to_ascii_lowercase();
            let rank = NAME_KEYS.iter().position(|name_key| *name_key == key);
            let part = match (self.part, key.as_str()) {
                (Part::Objects, "features" | "geometry" | "geometries") => Part::Objects,
                (Part::Objects, "coordinates") => Part::Coordinates,
                (Part::Objects, "properties") | (Part::Properties, "tags") => Part::Properties,
                _ if rank.is_some() || Tags::KEYS.contains(&&*key) => Part::Properties,
                _ => {
                    entries.next_value::<IgnoredAny>()?;
                    continue;
                }
            };
            match (entries.next_value_seed(self.child(part))?, rank) {
                // The numbers that OpenStreetMap gives its ways mean nothing to a reader.
                (Found::Text(name), Some(_)) if name.starts_with("way/") || name.starts_with("relation/") => {
                }
                (Found::Text(name), Some(rank)) => own_names[rank] = Some(name),
                (Found::Text(value), None) => tags.note(&key, &value),
                (Found::Properties(inner_names, inner_tags), None) if part == Part::Properties => {
                    names = inner_names;
                    tags = inner_tags;
                }
                (Found::Position, _) => {
                    let outcome = self.reader.traces.end_line();
                    self.reader.pass_on(outcome)?;
                }
                _ => {}
            }
        }
        names.extend(own_names.into_iter().flatten());
        self.reader.traces.name_from(first_line, &names);
        self.reader.traces.tag_from(first_line, tags);
        self.reader.depth -= 1;
        Ok(Found::Properties(names, tags))
    }
}
