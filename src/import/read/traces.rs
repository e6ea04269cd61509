//! Gathers the lines that a reader finds, within the limits, and brings them onto the page.

use std::collections::BTreeSet;
use std::mem;

use kurbo::Point;

use crate::diagnostic::{Diagnostic, words};
use crate::import::outline::Outline;
use crate::limits;

/// What the two numbers of a point mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Frame {
    /// Longitude, then latitude.
    #[default]
    Globe,
    /// y points up, as on a plan.
    Plan,
    /// y points down, as on a track.
    Page,
}

#[derive(Debug, Default)]
struct Trace {
    names: Vec<String>,
    points: Vec<Point>,
}

/// Errors come without a location: the reader knows where it is.
#[derive(Debug, Default)]
pub(super) struct Traces {
    pub frame: Frame,
    finished: Vec<Trace>,
    current: Vec<Point>,
    /// Waypoints, which make the line if the file holds no other.
    loose: Vec<Point>,
    points_seen: usize,
}

impl Traces {
    /// Adds a point to the line being read.
    pub fn add(&mut self, point: Point) -> Result<(), Diagnostic> {
        self.points_seen += 1;
        if self.points_seen > limits::IMPORT_POINTS {
            return Err(too_many_points());
        }
        check_point(point, self.frame)?;
        self.current.push(point);
        Ok(())
    }

    /// Ends the line being read, if there is one.
    pub fn end_line(&mut self) -> Result<(), Diagnostic> {
        if self.current.len() < 2 {
            self.loose.append(&mut self.current);
        } else if self.finished.len() < limits::IMPORT_OUTLINES {
            self.finished.push(Trace { names: Vec::new(), points: mem::take(&mut self.current) });
        } else {
            let most = words::count(limits::IMPORT_OUTLINES, "line");
            return Err(Diagnostic::error(format!("this file holds more than {most}"))
                .hint("save the circuit in a file of its own"));
        }
        Ok(())
    }

    /// How many lines have ended.
    pub fn count(&self) -> usize {
        self.finished.len()
    }

    /// Gives these names, the best first, to each line from number `first` on that has none yet.
    pub fn name_from<S: AsRef<str>>(&mut self, first: usize, names: &[S]) {
        let names: Vec<String> =
            names.iter().map(|name| tidy(name.as_ref())).filter(|name| !name.is_empty()).collect();
        for trace in self.finished[first..].iter_mut().filter(|trace| trace.names.is_empty()) {
            trace.names.clone_from(&names);
        }
    }

    /// One outline for each different line. `fallback` names those that the file does not.
    pub fn into_outlines(mut self, fallback: &str) -> Vec<Outline> {
        if self.finished.is_empty() && self.frame != Frame::Page && self.loose.len() > 2 {
            self.finished.push(Trace { names: Vec::new(), points: self.loose });
        }
        // A drawing often holds its line twice, wide and narrow.
        let mut seen = BTreeSet::new();
        let bits = |point: &Point| (point.x.to_bits(), point.y.to_bits());
        self.finished.retain(|trace| seen.insert(trace.points.iter().map(bits).collect::<Vec<_>>()));
        // Maps cut a road into pieces that follow each other.
        self.finished.dedup_by(|next, kept| {
            let goes_on =
                kept.points.last() == next.points.first() && kept.points.last() != kept.points.first();
            if goes_on && next.points.last() != next.points.first() {
                kept.points.append(&mut next.points);
            }
            next.points.is_empty()
        });
        let frame = self.frame;
        let outline = |mut trace: Trace| {
            if trace.names.is_empty() {
                trace.names.push(tidy(fallback));
            }
            Outline::new(trace.names, onto_page(trace.points, frame))
        };
        self.finished.into_iter().filter_map(outline).collect()
    }
}

pub(super) fn too_many_points() -> Diagnostic {
    Diagnostic::error(format!("this file holds more than {}", words::count(limits::IMPORT_POINTS, "point")))
        .hint("keep one circuit, or a few laps of a log")
}

fn check_point(point: Point, frame: Frame) -> Result<(), Diagnostic> {
    if !(point.x.abs() <= limits::IMPORT_COORDINATE && point.y.abs() <= limits::IMPORT_COORDINATE) {
        Err(Diagnostic::error("this point is too far away to draw").hint("correct it or remove it"))
    } else if frame == Frame::Globe && point.y.abs() > 90.0 {
        Err(Diagnostic::error(format!("{} is not a latitude", point.y))
            .hint("latitudes run from -90 to 90; have latitude and longitude changed places?"))
    } else if frame == Frame::Globe && point.x.abs() > 360.0 {
        Err(Diagnostic::error(format!("{} is not a longitude", point.x))
            .hint("longitudes run from -180 to 180"))
    } else {
        Ok(())
    }
}

/// One short line, with nothing in it that a terminal would obey.
fn tidy(name: &str) -> String {
    const LONGEST: usize = 80;
    let start: String = name.trim_start().chars().take(LONGEST).collect();
    let parts = start.split(|letter: char| letter.is_whitespace() || letter.is_control());
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

fn onto_page(mut points: Vec<Point>, frame: Frame) -> Vec<Point> {
    if frame == Frame::Globe {
        // A logger with no signal writes zeros.
        if points.iter().any(|point| point.to_vec2().hypot() > 1.0) {
            points.retain(|point| *point != Point::ZERO);
        }
        let centre = points[points.len() / 2];
        points.iter_mut().for_each(|point| *point = seen_from_above(*point, centre));
    }
    if frame != Frame::Page {
        points.iter_mut().for_each(|point| point.y = -point.y);
    }
    points
}

/// Metres east and north of `centre`, looking straight down on it. This holds at any latitude and across the date line.
fn seen_from_above(point: Point, centre: Point) -> Point {
    const EARTH_RADIUS: f64 = 6_371_000.0;
    let (sin_east, cos_east) = (point.x - centre.x).to_radians().sin_cos();
    let (sin_north, cos_north) = point.y.to_radians().sin_cos();
    let (sin_centre, cos_centre) = centre.y.to_radians().sin_cos();
    Point::new(
        EARTH_RADIUS * cos_north * sin_east,
        EARTH_RADIUS * (cos_centre * sin_north - sin_centre * cos_north * cos_east),
    )
}
