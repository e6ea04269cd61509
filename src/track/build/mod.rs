//! Turns what a file says into the graph of squares.

mod fairness;
mod grid;
mod links;
mod map;
mod map_course;
mod marking;
mod position;
mod road;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::file::TrackFile;
use super::graph::{Section, Square, SquareId, Track};
use super::messages::{has_room, in_reading_order, shortened};
use super::names::{Place, lane_letter};
use crate::diagnostic::words::{count, nearest};
use crate::diagnostic::{Diagnostic, Diagnostics, Source};

/// Names searched for a near miss. Each comparison is slow, and a track with more was not typed by a person.
const MOST_COMPARED: usize = 1_000;

impl Track {
    /// Reads a track file. What is only doubtful is in [`Track::warnings`].
    pub fn parse(source: &Arc<Source>) -> Result<Self, Diagnostics> {
        Self::from_file(source, TrackFile::parse(source)?)
    }

    /// Builds the track of a `file` that [`TrackFile::parse`] read from `source`.
    #[doc(hidden)]
    pub fn from_file(source: &Arc<Source>, file: TrackFile) -> Result<Self, Diagnostics> {
        let track = Self {
            source: Arc::clone(source),
            file: TrackFile::new("", 1),
            length: 0,
            sections: Vec::new(),
            section_by_name: HashMap::new(),
            map_rows: Vec::new(),
            squares: Arc::default(),
            lines: Vec::new(),
            map_line: None,
            grid: Vec::new(),
            warnings: Vec::new(),
        };
        let mut builder = Builder { file: &file, track, errors: Vec::new(), marks_put: 0 };
        builder.build();
        let Builder { track, errors, .. } = builder;
        if !errors.is_empty() {
            return Err(in_reading_order(errors));
        }
        Ok(Self { file, warnings: in_reading_order(track.warnings).0, ..track })
    }
}

/// A track in the making. The file moves into it at the end.
struct Builder<'file> {
    file: &'file TrackFile,
    track: Track,
    errors: Vec<Diagnostic>,
    marks_put: usize,
}

impl Builder<'_> {
    fn build(&mut self) {
        match &self.file.map {
            Some(map) => self.add_map(map),
            None => self.add_roads(),
        }
        if !self.errors.is_empty() {
            return;
        }
        self.add_written_links();
        self.add_marks();
        if let Some(map) = self.file.map.as_ref().filter(|_| self.errors.is_empty()) {
            self.add_course(map);
        }
        if self.errors.is_empty() {
            self.add_grid();
            self.warn_of_unfair_rows();
        }
    }

    fn square_mut(&mut self, id: SquareId) -> &mut Square {
        &mut Arc::make_mut(&mut self.track.squares)[id.index()]
    }

    fn refuse(&mut self, span: Range<usize>, message: impl Into<String>, hint: impl Into<String>) {
        if has_room(&self.errors) {
            self.errors.push(Diagnostic::error(message).hint(hint).at(&self.track.source, span));
        }
    }

    fn warn(&mut self, span: Range<usize>, message: impl Into<String>, hint: impl Into<String>) {
        if has_room(&self.track.warnings) {
            let warning = Diagnostic::warning(message).hint(hint).at(&self.track.source, span);
            self.track.warnings.push(warning);
        }
    }

    /// The square that the text at `span` names.
    fn named_square(&mut self, name: &str, span: Range<usize>) -> Option<SquareId> {
        let found = self.track.find(name);
        if found.is_none() && has_room(&self.errors) {
            let message = format!("there is no square called `{}`", shortened(name));
            self.refuse(span, message, self.advice_on_name(name));
        }
        found
    }

    fn advice_on_name(&self, name: &str) -> String {
        if name.parse::<i64>().is_ok() || name.parse::<bool>().is_ok() {
            return "a number, `true` or `false` is written without quotes".to_owned();
        }
        if self.file.map.is_some() {
            return "a point of the map is named by its column and row, such as \"c4\"".to_owned();
        }
        let Some((section, place)) = name.rsplit_once(':') else {
            return "name the section, then the square and its lane, such as \"Turn 1:2b\"".to_owned();
        };
        let names = self.track.sections.iter().map(|section| &section.name);
        let lower = format!("{section}:{}", place.to_lowercase());
        match self.track.section_by_name.get(section.trim_end()) {
            Some(_) if self.track.find(&lower).is_some() => format!("did you mean `{lower}`?"),
            Some(&index) => extent(&self.track.sections[index], Place::parse(place)),
            None => match nearest(section, names.take(MOST_COMPARED)) {
                Some(near) => format!("did you mean `{near}:{}`?", shortened(place)),
                None => format!("no section is called `{}`", shortened(section)),
            },
        }
    }
}

/// Says what `section` holds, to someone who asked for a `place` that it lacks.
fn extent(section: &Section, place: Option<Place>) -> String {
    let name = &section.name;
    let last_lane = lane_letter(section.lanes.len() as u8 - 1);
    match place {
        Some(Place { lane: Some(lane), .. }) => match section.lanes.get(usize::from(lane)) {
            Some(squares) => {
                format!("lane {} of `{name}` has {}", lane_letter(lane), count(squares.len(), "square"))
            }
            None if last_lane == 'a' => format!("`{name}` has only lane a"),
            None => format!("`{name}` has lanes a to {last_lane}"),
        },
        Some(Place { number, .. }) if number as usize > section.length() => {
            format!("`{name}` is {} long", count(section.length(), "square"))
        }
        _ => format!("give the square's number and then its lane, such as \"{name}:1a\""),
    }
}
