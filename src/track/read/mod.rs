//! Reads the text of a track file into a [`TrackFile`], with a located message for each thing wrong.

mod artwork;
mod entries;
mod map;
mod syntax;
mod toml_fault;
mod values;

use std::path::Path;
use std::sync::Arc;

use toml::de::DeTable;

pub use syntax::with_plain_spaces;
use values::{Fields, Reader, Value};

use super::file::{FORMAT, TrackFile};
use super::messages::in_reading_order;
use crate::diagnostic::words::thousands;
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::limits;

const KEYS: &[&str] = &[
    "format",
    "name",
    "about",
    "lanes",
    "closed",
    "diagonals",
    "lane_width",
    "scenery",
    "sketch",
    "section",
    "branch",
    "link",
    "map",
    "background",
    "decoration",
];

impl TrackFile {
    /// Reads what the file says. Whether that makes a track is left to [`Track::parse`](super::Track::parse).
    pub fn parse(source: &Arc<Source>) -> Result<Self, Diagnostics> {
        if source.text().len() > limits::TRACK_BYTES {
            let message = format!("a track file may hold {} bytes at most", thousands(limits::TRACK_BYTES));
            return Err(Diagnostic::error(message).at(source, 0..0).into());
        }
        if let Some((at, _)) = source.text().match_indices(['.', '{']).nth(limits::TRACK_TABLES) {
            let most = thousands(limits::TRACK_TABLES);
            let error = Diagnostic::error(format!("a track file may hold {most} dots and `{{` at most"));
            return Err(error.at(source, at..at + 1).hint("this is one too many").into());
        }
        let text = with_plain_spaces(source.text());
        let table = DeTable::parse(&text).map_err(|error| syntax::explain(source, &text, &error))?;
        let mut reader = Reader::new(source);
        // A newer file may have keys that we do not know, and its version is then the only useful message.
        let file = reader.is_known_format(table.get_ref()).then(|| reader.track(table.get_ref()));
        match file {
            Some(file) if reader.errors.is_empty() => Ok(file),
            _ => Err(in_reading_order(reader.errors)),
        }
    }
}

impl Reader<'_> {
    fn is_known_format(&mut self, table: &DeTable<'_>) -> bool {
        let Some(value) = table.get("format") else { return true };
        match self.format("format", value) {
            Some(format) if format > FORMAT => {
                let message = format!("this track has format {format}, which needs a newer Chicane");
                self.refuse(value.span(), message, format!("this release reads formats up to {FORMAT}"));
                false
            }
            format => format.is_some(),
        }
    }

    fn format(&mut self, key: &str, value: &Value<'_>) -> Option<i64> {
        self.whole_number(key, value, 1..=i64::from(i32::MAX))
    }

    fn track(&mut self, table: &DeTable<'_>) -> TrackFile {
        let fields = self.fields_of("a track", table, 0..0, KEYS);
        let file_stem = Path::new(self.source.name()).file_stem().unwrap_or_default().to_string_lossy();
        let file = TrackFile {
            format: self.optional(&fields, "format", Self::format).unwrap_or(1),
            name: self.optional(&fields, "name", Self::name).unwrap_or(file_stem.into_owned()),
            about: self.optional(&fields, "about", Self::words),
            lanes: self.optional(&fields, "lanes", Self::lanes).unwrap_or(1),
            closed: self.optional(&fields, "closed", Self::flag).unwrap_or(true),
            diagonals: self.optional(&fields, "diagonals", Self::keyword).unwrap_or_default(),
            lane_width: self.optional(&fields, "lane_width", Self::size),
            landscape: self.optional(&fields, "scenery", Self::keyword).unwrap_or_default(),
            sketch: self.optional(&fields, "sketch", Self::points).unwrap_or_default(),
            sections: self.entries(&fields, "section", Self::section),
            branches: self.entries(&fields, "branch", Self::branch),
            links: self.entries(&fields, "link", Self::link),
            map: self.optional(&fields, "map", Self::map),
            background: self.optional(&fields, "background", Self::background),
            decorations: self.entries(&fields, "decoration", Self::decoration),
            spans: fields.spans(),
        };
        self.refuse_roads_on_a_map(&file, &fields);
        file
    }

    fn refuse_roads_on_a_map(&mut self, file: &TrackFile, fields: &Fields<'_, '_>) {
        if file.map.is_none() {
            return;
        }
        for key in ["section", "branch", "lanes", "closed", "diagonals"] {
            if let Some(value) = fields.get(key) {
                self.refuse(
                    value.span(),
                    format!("a map has no `{key}`"),
                    "take out either this or the `[map]`",
                );
            }
        }
    }
}
