//! Refuses a picture that would take minutes to paint, and could not be made out afterwards.

use std::f64::consts::TAU;

use super::geometry::length_through;
use super::{Scene, Shape};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::thousands;
use crate::limits;

/// Beginning a shape costs as much as this many of its points.
const POINTS_OF_A_SHAPE: usize = 4;
/// Of its four curves.
const POINTS_OF_A_DISC: usize = 13;
/// So that a board may have some hundreds.
const POINTS_OF_A_PICTURE: usize = 10_000;
const POINTS_OF_A_LETTER: usize = 60;

impl Scene {
    /// Whether it can be written to a file. The error has no location.
    pub fn check_effort(&self) -> Result<(), Diagnostic> {
        let lines = self.shapes.iter().map(Shape::edge_length).sum::<f64>() / self.bounds.size().max_side();
        if lines > limits::PICTURE_LINES as f64 {
            return Err(Diagnostic::error("this track is drawn in too great a tangle to export")
                .hint("its roads and arrows cross the board thousands of times"));
        }
        check_points(self.point_count(), limits::PICTURE_POINTS, "export", "give it fewer squares or marks")
    }

    /// What it costs to write, in points.
    pub fn point_count(&self) -> usize {
        self.shapes.iter().map(Shape::point_count).sum()
    }
}

pub(super) fn check_points(points: usize, most: usize, verb: &str, hint: &str) -> Result<(), Diagnostic> {
    if points > most {
        let note =
            format!("it would be drawn with {} points, of {} at most", thousands(points), thousands(most));
        return Err(Diagnostic::error(format!("this track has too much detail to {verb}"))
            .hint(hint)
            .note(note));
    }
    Ok(())
}

impl Shape {
    /// What it costs to write, in points.
    pub(super) fn point_count(&self) -> usize {
        let own = match self {
            Self::Polygon { points, .. } | Self::Line { points, .. } => points.len(),
            Self::Ribbon { ribbon, .. } => 2 * ribbon.rungs.len(),
            Self::Disc { .. } => POINTS_OF_A_DISC,
            Self::Picture { .. } => POINTS_OF_A_PICTURE,
            Self::Text(text) => POINTS_OF_A_LETTER * text.text.chars().count(),
        };
        POINTS_OF_A_SHAPE + own
    }

    /// What it costs to paint. A large area has long edges, so they stand for that too.
    fn edge_length(&self) -> f64 {
        match self {
            Self::Polygon { points, .. } | Self::Line { points, .. } => length_through(points),
            Self::Ribbon { ribbon, .. } => length_through(&ribbon.outline()),
            Self::Disc { radius, .. } => TAU * radius,
            Self::Picture { .. } => 50.0 * self.bounds().size().max_side(),
            Self::Text(text) => text.size * text.text.chars().count() as f64,
        }
    }
}
