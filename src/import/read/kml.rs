//! KML: paths, the rims of polygons, and recorded tracks.

use std::ops::Range;
use std::sync::Arc;

use kurbo::Point;

use super::numbers;
use super::traces::Traces;
use super::xml::{self, Tag};
use crate::diagnostic::{Diagnostic, Source};

pub(super) fn read(source: &Arc<Source>, traces: &mut Traces) -> Result<(), Diagnostic> {
    // For each open element: the lines that came before it, and its name.
    let mut open: Vec<(usize, Option<Range<usize>>)> = Vec::new();
    xml::walk(source, |tag| {
        let Tag::Close { name, parent, inside } = tag else {
            open.push((traces.count(), None));
            return Ok(());
        };
        let (first_line, own_name) = open.pop().unwrap_or_default();
        match (name, open.last_mut()) {
            ("name", Some(parent)) => parent.1 = Some(inside),
            // These are the corners of a picture laid over the map.
            ("coordinates", _) if parent == "LatLonQuad" => {}
            ("coordinates", _) => {
                read_coordinates(source, inside, traces)?;
                traces.end_line()?;
            }
            // A logger that pauses writes a point with no place, or begins another track of the same recording.
            ("coord", _) if source.text()[inside.clone()].trim().is_empty() => {}
            ("coord", _) => {
                let point = position(source.text()[inside.clone()].split_whitespace());
                traces.add_or_skip(point, |error| error.at(source, inside))?;
            }
            ("Track" | "MultiTrack", _) if parent != "MultiTrack" => traces.end_line()?,
            _ => {}
        }
        if let Some(own_name) = own_name {
            traces.name_from(first_line, &[xml::plain(&source.text()[own_name])]);
        }
        Ok(())
    })
}

/// Positions stand apart by spaces, and their numbers by commas, with or without a space after each.
fn read_coordinates(
    source: &Arc<Source>,
    inside: Range<usize>,
    traces: &mut Traces,
) -> Result<(), Diagnostic> {
    let inside = xml::within_cdata(source.text(), inside);
    let text = &source.text()[inside.clone()];
    let mut start = None;
    let mut after_comma = false;
    for (at, letter) in text.char_indices().chain([(text.len(), '\n')]) {
        if !letter.is_whitespace() {
            start.get_or_insert(at);
            after_comma = letter == ',';
        } else if (!after_comma || letter == '\n')
            && let Some(start) = start.take()
        {
            let range = inside.start + start..inside.start + at;
            traces.add_or_skip(position(text[start..at].split(',')), |error| error.at(source, range))?;
        }
    }
    Ok(())
}

fn position<'a>(parts: impl Iterator<Item = &'a str>) -> Result<Point, Diagnostic> {
    match parts.take(4).collect::<Vec<_>>()[..] {
        [east, north] | [east, north, _] => Ok(Point::new(numbers::plain(east)?, numbers::plain(north)?)),
        _ => Err(Diagnostic::error("a position needs a longitude, a latitude and at most a height")
            .hint("write it like `9.28,45.62`, with a space before the next")),
    }
}
