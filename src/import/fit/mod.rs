//! Fits a track to a line of points: smooths it, eases it until the road fits, cuts it into sections and marks them.

mod ease;
mod furnish;
mod road;
mod sections;
mod smooth;
mod start;
mod stretches;

use std::iter;

use kurbo::{Point, TranslateScale};
use serde::{Deserialize, Serialize};

use super::curve::{Curve, bounds, extent};
use crate::diagnostic::{Diagnostic, Source, words};
use crate::limits;
use crate::picture::Layout;
use crate::track::{MarkDeclaration, Track, TrackFile};
use ease::Eased;
use furnish::Marks;
use road::Road;

/// What to make of a line of points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FitSettings {
    /// The track's title.
    pub name: String,
    /// A lap, rather than an open road.
    pub closed: bool,
    /// Squares along the longest lane; absent for as many as the shape needs.
    pub squares: Option<usize>,
    /// Lanes all the way round.
    pub lanes: usize,
    /// Where the line stands, as a share of the lap from the first point and in the points' own order; absent for a
    /// straight near the first point. An open road always starts at an end.
    pub start: Option<f64>,
    /// Whether to race against the order of the points.
    pub reverse: bool,
    /// Whether the track stays where the points are. Otherwise it moves to the origin and gets squares 30 long.
    pub keep_coordinates: bool,
    /// The marks to choose from. The first with each role is used, and a role that none has is left out.
    pub marks: Vec<MarkDeclaration>,
    /// Which of them to place.
    pub furnish: Furnishings,
}

/// Which marks [`fit`] places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Furnishings {
    /// The curve mark on the tightest corners.
    pub curves: bool,
    /// Limits before the slowest corners.
    pub limits: bool,
    /// A trajectory.
    pub line: bool,
    /// A pit lane with its boxes.
    pub pit_lane: bool,
}

impl Furnishings {
    /// Ready to race.
    pub const ALL: Self = Self { curves: true, limits: true, line: true, pit_lane: true };
    /// Bare sections.
    pub const NONE: Self = Self { curves: false, limits: false, line: false, pit_lane: false };
}

impl FitSettings {
    /// Refuses what no shape could be fitted with. Whatever else [`fit`] refuses is the fault of the points.
    pub fn check(&self) -> Result<(), Diagnostic> {
        if !(1..=limits::LANES).contains(&self.lanes) {
            return Err(Diagnostic::error(format!(
                "a track cannot have {}",
                words::count(self.lanes, "lane")
            ))
            .hint(format!("choose from 1 to {}", limits::LANES)));
        }
        let fewest = Road::new(0, self.lanes).fewest_squares();
        if let Some(squares) =
            self.squares.filter(|squares| !(fewest..=limits::IMPORT_SQUARES).contains(squares))
        {
            let (squares, lanes) = (words::count(squares, "square"), words::count(self.lanes, "lane"));
            return Err(Diagnostic::error(format!("a track of {lanes} cannot be fitted with {squares}"))
                .hint(format!("choose from {fewest} to {}", words::thousands(limits::IMPORT_SQUARES))));
        }
        if self.start.is_some_and(|share| !(0.0..=1.0).contains(&share)) {
            return Err(Diagnostic::error("the start must lie on the lap").hint("choose from 0% to 100%"));
        }
        Ok(())
    }
}

impl Default for FitSettings {
    fn default() -> Self {
        Self {
            name: "New track".to_owned(),
            closed: true,
            squares: None,
            lanes: 2,
            start: None,
            reverse: false,
            keep_coordinates: true,
            marks: Vec::new(),
            furnish: Furnishings::ALL,
        }
    }
}

/// The length of a square in a track that does not keep its coordinates.
const SQUARE_LENGTH: f64 = 30.0;
/// A shorter lap has no room for a pit lane.
const SHORTEST_LAP_WITH_PITS: usize = 30;
/// Times that the road is given more room, before the drawing with the fewest faults has to do.
const ATTEMPTS: usize = 5;
/// What all the attempts together may cost, in pairs of points compared: a few seconds.
const EFFORT: usize = 50_000_000;
/// Drawing one square and looking for its faults costs about as much as comparing this many pairs.
const EFFORT_OF_A_SQUARE: usize = 300;

/// A track along `points`, which may be a few clicks, a shaky sketch or a whole survey. y points down.
pub fn fit(points: &[Point], settings: &FitSettings) -> Result<TrackFile, Diagnostic> {
    settings.check()?;
    let (rough, to_outline) = normalised(points, settings.closed)?;
    let mut road =
        Road::new(settings.squares.unwrap_or_else(|| squares_needed(&rough, settings.lanes)), settings.lanes);
    let marks = Marks::new(settings, settings.closed && road.squares >= SHORTEST_LAP_WITH_PITS);
    let (original, scale) = centre_line(&rough, road, settings)?;
    if original.crossings().len() > limits::IMPORT_BRIDGES {
        let message = format!("this line crosses itself more than {} times", limits::IMPORT_BRIDGES);
        return Err(Diagnostic::error(message).hint("keep one lap of one circuit"));
    }
    let pits = marks.has_pits().then(|| start::pit_side(&original, road));

    // A file's few points only come near the eased line, so the drawing itself has the last word.
    let mut eased = Eased { curve: original, scale };
    let mut best: Option<(usize, Track)> = None;
    let mut effort = EFFORT;
    for _ in 0..ATTEMPTS {
        let Some(roomier) = ease::ease(eased, road, pits, &mut effort) else { break };
        eased = roomier;
        let stretches = stretches::stretches(&eased.curve, road);
        let placing = if settings.keep_coordinates {
            to_outline * TranslateScale::scale(eased.scale.recip())
        } else {
            TranslateScale::scale(SQUARE_LENGTH)
                * TranslateScale::translate(-bounds(&eased.curve.points).origin().to_vec2())
        };
        let bare = sections::bare_track(&settings.name, &stretches, &eased.curve, placing);
        for pits in iter::once(pits).chain(pits.map(|side| Some(side.opposite()))) {
            let mut file = bare.clone();
            pits.into_iter().for_each(|side| marks.add_pit_lane(&mut file, &stretches, road, side));
            effort = effort.saturating_sub(EFFORT_OF_A_SQUARE * road.squares * road.lanes);
            match count_faults(&file) {
                Some((0, track)) => return marks.placed_on(&track),
                Some((faults, track)) if best.as_ref().is_none_or(|(fewest, _)| faults < *fewest) => {
                    best = Some((faults, track))
                }
                _ => {}
            }
        }
        road = road.roomier();
    }
    marks.placed_on(&best.ok_or_else(|| does_not_fit(road))?.1)
}

/// The smooth line in squares, from the start and the way of the race, and how much larger it is than `rough`.
fn centre_line(rough: &Curve, road: Road, settings: &FitSettings) -> Result<(Curve, f64), Diagnostic> {
    let mut curve = smooth::smooth(rough, road);
    if let Some(share) = settings.start.filter(|_| settings.closed) {
        start::begin_at_share(&mut curve, rough, share);
    }
    if settings.reverse {
        curve.points[usize::from(settings.closed)..].reverse();
    }
    let scale = road.scale_to_squares(&mut curve);
    if !scale.is_normal() {
        return Err(too_few_points(settings.closed));
    }
    if settings.closed && settings.start.is_none() {
        start::begin_on_straight(&mut curve);
    }
    Ok((curve, scale))
}

/// The track and how many of its squares overlap or are crushed; nothing if the file is no track at all.
fn count_faults(file: &TrackFile) -> Option<(usize, Track)> {
    let track = Track::parse(&Source::new(&file.name, file.to_toml())).ok()?;
    let faults = Layout::new(&track).faults();
    Some((faults.overlapping.len() + faults.crushed.len(), track))
}

/// The points round the origin, 1 across, and the way back to where they were.
fn normalised(points: &[Point], closed: bool) -> Result<(Curve, TranslateScale), Diagnostic> {
    if !points.iter().all(|point| point.is_finite()) {
        return Err(Diagnostic::error("one of the points is not a pair of numbers"));
    }
    let (centre, size) = (bounds(points).center(), extent(points));
    let unit: Vec<Point> = points.iter().map(|point| ((*point - centre) / size).to_point()).collect();
    let curve = Curve::thinned(&unit, closed, 0.002).filter(|_| size.is_normal() && centre.is_finite());
    Ok((curve.ok_or_else(|| too_few_points(closed))?, TranslateScale::new(centre.to_vec2(), size)))
}

/// Enough for the corners to leave room for straights: some 70 for an oval, and 130 for a street circuit.
fn squares_needed(rough: &Curve, lanes: usize) -> usize {
    let winding = smooth::smooth(rough, Road::new(120, 2)).winding();
    let squares = Road::new(0, lanes.max(2)).squares_to_turn(36.0 + 1.25 * winding);
    ((squares / 10.0).round() as usize * 10).min(limits::IMPORT_SQUARES)
}

fn too_few_points(closed: bool) -> Diagnostic {
    Diagnostic::error(if closed {
        "a lap needs at least three different points"
    } else {
        "a road needs at least two different points"
    })
}

fn does_not_fit(road: Road) -> Diagnostic {
    let (squares, lanes) = (words::count(road.squares, "square"), words::count(road.lanes, "lane"));
    Diagnostic::error(format!("this shape is too tangled for {squares} of {lanes}"))
        .hint("try more squares or fewer lanes, or an outline that crosses itself less")
}
