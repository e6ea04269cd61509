//! The lap loggers' own formats: NMEA from a GPS receiver, VBO from a VBOX, and TCX from a watch.

use std::ops::Range;
use std::sync::Arc;

use kurbo::Point;

use super::numbers;
use super::traces::Traces;
use super::xml::{self, Tag};
use crate::diagnostic::{Diagnostic, Source};

/// A file shows its format within this many lines.
const HEAD_LINES: usize = 200;
const VBO_COLUMNS: &str = "[column names]";

/// Each line that holds anything, trimmed, and where it stands.
fn lines(text: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        (line, start..start + line.len())
    })
}

/// The cells of an NMEA sentence from its latitude on, if it is one of the two kinds that give a position.
fn nmea_position(line: &str, kind: &str) -> Option<Vec<String>> {
    let rest = line.strip_prefix('$')?.get(2..)?.strip_prefix(kind)?;
    Some(rest.split(',').skip(if kind == "RMC" { 3 } else { 2 }).take(4).map(str::to_owned).collect())
}

fn nmea_kind(text: &str) -> Option<&'static str> {
    let is_used =
        |kind: &&str| lines(text).take(HEAD_LINES).any(|(line, _)| nmea_position(line, kind).is_some());
    ["RMC", "GGA"].into_iter().find(is_used)
}

pub(super) fn is_nmea(text: &str) -> bool {
    nmea_kind(text).is_some()
}

pub(super) fn read_nmea(source: &Arc<Source>, traces: &mut Traces) -> Result<(), Diagnostic> {
    // 4536.5 is 45 degrees and 36.5 minutes.
    let degrees = |cells: &[String], at: usize| {
        let number = numbers::plain(cells.get(at).map_or("", String::as_str))?;
        let sign = if cells.get(at + 1).is_some_and(|side| side == "S" || side == "W") { -1.0 } else { 1.0 };
        Ok(sign * ((number / 100.0).trunc() + number % 100.0 / 60.0))
    };
    let kind = nmea_kind(source.text()).unwrap_or_default();
    for (line, range) in lines(source.text()) {
        // A receiver that has not found its satellites leaves the position empty.
        if let Some(cells) =
            nmea_position(line, kind).filter(|cells| cells.iter().any(|cell| !cell.is_empty()))
        {
            let point = degrees(&cells, 2).and_then(|east| Ok(Point::new(east, degrees(&cells, 0)?)));
            traces.add_or_skip(point, |error| error.at(source, range))?;
        }
    }
    traces.end_line()
}

pub(super) fn is_vbo(text: &str) -> bool {
    lines(text).take(HEAD_LINES).any(|(line, _)| line == VBO_COLUMNS)
}

pub(super) fn read_vbo(source: &Arc<Source>, traces: &mut Traces) -> Result<(), Diagnostic> {
    let mut lines = lines(source.text()).skip_while(|(line, _)| *line != VBO_COLUMNS).skip(1);
    let (names, heading) = lines.next().unwrap_or_default();
    let column = |wanted: &str| names.split_whitespace().position(|name| name == wanted);
    let (Some(west), Some(north)) = (column("long"), column("lat")) else {
        let error = Diagnostic::error("this log has no `lat` and `long`").at(source, heading);
        return Err(error.hint("export it again with the position among its channels"));
    };
    for (line, range) in lines.skip_while(|(line, _)| *line != "[data]").skip(1) {
        // A VBOX counts in minutes, and westwards.
        let degrees =
            |at| numbers::plain(line.split_whitespace().nth(at).unwrap_or_default()).map(|it| it / 60.0);
        let point = degrees(west).and_then(|west| Ok(Point::new(-west, degrees(north)?)));
        traces.add_or_skip(point, |error| error.at(source, range))?;
    }
    traces.end_line()
}

pub(super) fn read_tcx(source: &Arc<Source>, traces: &mut Traces) -> Result<(), Diagnostic> {
    let (mut east, mut north) = ("", "");
    xml::walk(source, |tag| {
        match tag {
            Tag::Close { name: "LongitudeDegrees", inside, .. } => east = &source.text()[inside],
            Tag::Close { name: "LatitudeDegrees", inside, .. } => north = &source.text()[inside],
            Tag::Close { name: "Position", parent: "Trackpoint", inside } => {
                let point =
                    numbers::plain(east).and_then(|east| Ok(Point::new(east, numbers::plain(north)?)));
                traces.add_or_skip(point, |error| error.at(source, inside))?;
            }
            Tag::Close { name: "Activity" | "Course", .. } => traces.end_line()?,
            Tag::Open { .. } | Tag::Close { .. } => {}
        }
        Ok(())
    })
}
