//! Gathers the lines that a reader finds, within the limits, and brings them onto the page.

use std::mem;

use kurbo::{Point, Vec2};

use super::network;
use crate::diagnostic::{Diagnostic, words};
use crate::import::curve::{bounds, extent};
use crate::import::outline::Outline;
use crate::limits;
use crate::picture::geometry::length_through;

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

/// One line as the file has it.
#[derive(Clone, Debug, Default)]
pub(super) struct Trace {
    pub names: Vec<String>,
    pub points: Vec<Point>,
    /// A map says that it is a race track, rather than a fence or a street.
    pub is_raceway: bool,
    /// It is not what the file is about: a pit lane, a background, or what is left of a map beside its main lap.
    pub is_incidental: bool,
}

/// What a map says about a line, by the keys of OpenStreetMap.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tags {
    pub is_raceway: bool,
    is_pit_lane: bool,
}

impl Tags {
    pub const KEYS: [&str; 3] = ["highway", "raceway", "service"];

    pub fn note(&mut self, key: &str, value: &str) {
        self.is_raceway |= key == "highway" && value == "raceway";
        self.is_pit_lane |= key != "highway" && names_the_pits(value);
    }
}

/// One point in this many may be unreadable. More means that the file has been misunderstood.
const POINTS_FOR_A_BAD_ONE: usize = 10;

/// Errors come without a location: the reader knows where it is.
#[derive(Debug, Default)]
pub(super) struct Traces {
    pub frame: Frame,
    finished: Vec<Trace>,
    current: Vec<Point>,
    /// Waypoints, which make the line if the file holds no other.
    loose: Vec<Point>,
    points_seen: usize,
    /// What is wrong with the first point that was passed over, and how many were.
    bad_points: Option<(Diagnostic, usize)>,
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

    /// The same for a point of a log, in which a few may be unreadable. `locate` says where it stands.
    pub fn add_or_skip(
        &mut self,
        point: Result<Point, Diagnostic>,
        locate: impl FnOnce(Diagnostic) -> Diagnostic,
    ) -> Result<(), Diagnostic> {
        match point.and_then(|point| check_point(point, self.frame).map(|()| point)) {
            Ok(point) => return self.add(point),
            Err(error) => self.bad_points.get_or_insert_with(|| (locate(error), 0)).1 += 1,
        }
        Ok(())
    }

    /// A warning if a few points were passed over, and the first one's error if many were.
    pub fn warn_of_bad_points(&mut self) -> Result<Option<Diagnostic>, Diagnostic> {
        let Some((first, count)) = self.bad_points.take() else { return Ok(None) };
        if count * POINTS_FOR_A_BAD_ONE > self.points_seen + count {
            return Err(first);
        }
        let mut warning =
            Diagnostic::warning(format!("left out {} that cannot be read", words::count(count, "point")));
        warning.location = first.location;
        Ok(Some(warning.hint(first.message)))
    }

    /// Ends the line being read, if there is one.
    pub fn end_line(&mut self) -> Result<(), Diagnostic> {
        if self.current.len() < 2 {
            self.loose.append(&mut self.current);
        } else if self.finished.len() < limits::IMPORT_OUTLINES {
            self.finished.push(Trace { points: mem::take(&mut self.current), ..Trace::default() });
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
            trace.is_incidental |= names.iter().any(|name| names_the_pits(name));
        }
    }

    /// Gives these tags to each line from number `first` on.
    pub fn tag_from(&mut self, first: usize, tags: Tags) {
        for trace in &mut self.finished[first..] {
            trace.is_raceway |= tags.is_raceway;
            trace.is_incidental |= tags.is_pit_lane;
        }
    }

    /// The lines that have ended.
    pub fn lines_mut(&mut self) -> &mut [Trace] {
        &mut self.finished
    }

    /// One outline for each different line. `fallback` names those that the file does not.
    pub fn into_outlines(mut self, fallback: &str) -> Vec<Outline> {
        if self.finished.is_empty() && self.frame != Frame::Page && self.loose.len() > 2 {
            self.finished.push(Trace { points: self.loose, ..Trace::default() });
        }
        // An export of a whole map holds every fence and street as well.
        if self.finished.iter().any(|trace| trace.is_raceway) {
            self.finished.retain(|trace| trace.is_raceway);
        }
        let frame = self.frame;
        let latitude = self.finished.first().filter(|_| frame == Frame::Globe).map(|trace| trace.points[0].y);
        let across = latitude.map_or(1.0, |latitude| latitude.to_radians().cos());
        let outline = |mut trace: Trace| {
            if trace.names.is_empty() {
                trace.names.push(tidy(fallback));
            }
            let outline = Outline::new(trace.names, onto_page(trace.points, frame))?;
            Some(Outline {
                is_in_metres: frame == Frame::Globe,
                is_incidental: trace.is_incidental,
                ..outline
            })
        };
        network::join(without_doubles(self.finished), across).into_iter().filter_map(outline).collect()
    }
}

/// A drawing often holds its line twice, wide and narrow, and not always to the last digit.
fn without_doubles(traces: Vec<Trace>) -> Vec<Trace> {
    const ALIKE: f64 = 0.01;
    let mut kept: Vec<([f64; 7], Trace)> = Vec::new();
    for trace in traces {
        let (area, length) = (bounds(&trace.points), length_through(&trace.points));
        let weighted = |pair: &[Point]| pair[0].midpoint(pair[1]).to_vec2() * pair[0].distance(pair[1]);
        let middle = trace.points.windows(2).map(weighted).fold(Vec2::ZERO, |sum, it| sum + it) / length;
        let measures = [area.x0, area.y0, area.x1, area.y1, middle.x, middle.y, length / 4.0];
        let tolerance = ALIKE * extent(&trace.points);
        let is_alike = |other: &[f64; 7]| other.iter().zip(measures).all(|(a, b)| (a - b).abs() <= tolerance);
        match kept.iter_mut().find(|(other, _)| is_alike(other)) {
            Some((_, first)) if first.is_incidental && !trace.is_incidental => *first = trace,
            Some(_) => {}
            None => kept.push((measures, trace)),
        }
    }
    kept.into_iter().map(|(_, trace)| trace).collect()
}

fn names_the_pits(name: &str) -> bool {
    let letters: String = name.to_lowercase().chars().filter(|letter| letter.is_alphabetic()).collect();
    let phrases = ["pitlane", "pitentry", "pitexit", "pitroad", "boxengasse", "voiedesstands", "corsiabox"];
    matches!(&*letters, "pit" | "pits") || phrases.iter().any(|phrase| letters.contains(phrase))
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
