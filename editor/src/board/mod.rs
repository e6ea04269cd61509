//! A track on screen: the same scene that is printed, under a camera that pans and zooms.

mod camera;
mod canvas;
pub(crate) mod ink;
mod picture;
mod triangles;

use std::sync::{Arc, OnceLock};

use chicane::diagnostic::words::count;
use chicane::picture::{Layout, Look, Palette, Pictures, Road, Scene, Shape};
use chicane::track::{MarkDeclaration, SquareId, Track};
use kurbo::Point;

use crate::picture_files;

pub use camera::Camera;
pub use canvas::{BoardView, Canvas, ask_for_zoom};
pub use picture::Thumbnail;

/// A track with its geometry, and its picture in the light theme and the dark.
pub struct Board {
    pub track: Arc<Track>,
    pub layout: Layout,
    /// What it is drawn with.
    pub marks: Vec<MarkDeclaration>,
    pub pictures: Pictures,
    purpose: Purpose,
    scenes: [OnceLock<Scene>; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Look,
    Draw,
    Play,
}

/// In widths of the board. A circuit has about five.
const LONGEST_ROAD: f64 = 200.0;
/// How much of an image that is traced a map's bare points cover, of 255.
const TRACING_PAPER: u8 = 50;

impl Board {
    /// The track as a game that declares these marks sees it.
    pub fn new(track: Arc<Track>, marks: &[MarkDeclaration]) -> Arc<Self> {
        Self::laid_out(track, marks, Purpose::Look)
    }

    /// The same, but a map lets the image that is traced show through.
    pub fn for_drawing(track: Arc<Track>, marks: &[MarkDeclaration]) -> Arc<Self> {
        Self::laid_out(track, marks, Purpose::Draw)
    }

    /// The track with no marks but a game's own, since the others mean nothing in a race.
    pub fn for_play(track: Arc<Track>, marks: &[MarkDeclaration]) -> Arc<Self> {
        Self::laid_out(track, marks, Purpose::Play)
    }

    fn laid_out(track: Arc<Track>, marks: &[MarkDeclaration], purpose: Purpose) -> Arc<Self> {
        let (layout, marks) = (Layout::new(&track), marks.to_vec());
        // Draw shows the background by itself, faintly and beneath the road.
        let pictures = match purpose {
            Purpose::Draw => Pictures::of_decorations(&track, &picture_files::open),
            Purpose::Look | Purpose::Play => Pictures::of_track(&track, &picture_files::open),
        };
        Arc::new(Self { track, layout, marks, pictures, purpose, scenes: Default::default() })
    }

    pub fn scene(&self, dark: bool) -> &Scene {
        self.scenes[usize::from(dark)].get_or_init(|| {
            let mut palette = if dark { Palette::DARK } else { Palette::LIGHT };
            if self.is_a_tangle() {
                return self.bare_line(&palette);
            }
            if self.purpose == Purpose::Draw && self.track.file().background.is_some() {
                palette.field.opacity = TRACING_PAPER;
            }
            // In Draw it would hide the image that is traced, and jump about with every drag.
            let scene =
                if self.purpose == Purpose::Play { Scene::with_scenery } else { Scene::with_pictures };
            scene(&self.track, &self.layout, &self.looks(), &palette, &self.pictures)
        })
    }

    /// Whether the road lies over itself so often that painting it would hold the window up.
    pub fn is_a_tangle(&self) -> bool {
        let length: f64 = self.layout.roads().iter().map(Road::length).sum();
        length > LONGEST_ROAD * self.layout.bounds().size().max_side()
    }

    /// No more than the points of each road, joined.
    fn bare_line(&self, palette: &Palette) -> Scene {
        let bounds = self.layout.bounds();
        let points = self.layout.roads().iter().flat_map(Road::through).copied().collect();
        let width = bounds.size().max_side() / 600.0;
        let line = Shape::Line { points, is_closed: false, width, paint: palette.text };
        Scene { title: self.track.name().to_owned(), bounds, ground: palette.ground, shapes: vec![line] }
    }

    /// How each mark is drawn: the game's first, then the others that the track has.
    pub fn looks(&self) -> Vec<Look> {
        if self.purpose != Purpose::Play {
            Look::of_all(&self.track, &self.marks)
        } else {
            Look::of_declared(&self.marks)
        }
    }

    pub fn lane_width(&self) -> f64 {
        self.layout.lane_width()
    }

    pub fn centre(&self, square: SquareId) -> Point {
        self.layout.square(square).centre
    }

    pub fn square_at(&self, point: Point) -> Option<SquareId> {
        self.layout.square_at(point)
    }

    /// The shape of a section or a branch, by its position in [`Track::sections`].
    pub fn road(&self, road: usize) -> &Road {
        &self.layout.roads()[road]
    }

    /// The points that a section or a branch passes through. A map has none.
    pub fn through(&self, road: usize) -> Vec<Point> {
        self.layout.roads().get(road).map(|road| road.through().to_vec()).unwrap_or_default()
    }

    /// The squares that a stroke through `points` touches, in order. Where it passes under a bridge or over one, it
    /// stays on the road that it came by.
    pub fn squares_along(&self, points: impl IntoIterator<Item = Point>) -> Vec<SquareId> {
        /// Squares no further apart than this lie on one stretch of road.
        const NEAR: i32 = 3;
        let apart = |one: SquareId, other: SquareId| {
            let rows = (self.track.square(one).distance - self.track.square(other).distance).abs();
            rows.min(self.track.length() - rows)
        };
        let is_raised = |id: SquareId| self.layout.square(id).is_on_bridge;
        let mut touched: Vec<SquareId> = Vec::new();
        for point in points {
            let top = self.square_at(point);
            let next = match touched.last() {
                Some(&last)
                    if top
                        .is_some_and(|top| apart(top, last) > NEAR && is_raised(top) != is_raised(last)) =>
                {
                    self.layout.squares_at(point).find(|&id| apart(id, last) <= NEAR)
                }
                _ => top,
            };
            touched.extend(next);
        }
        touched.dedup();
        touched
    }
}

/// Such as "98 squares, 2 lanes".
pub fn size_in_words(track: &Track) -> String {
    match &track.file().map {
        Some(map) => format!("{} by {} points", map.rows.first().map_or(0, Vec::len), map.rows.len()),
        None => {
            let lanes = track.sections().iter().map(|section| section.lanes.len()).max().unwrap_or(0);
            format!("{}, {}", count(track.length() as usize, "square"), count(lanes, "lane"))
        }
    }
}
