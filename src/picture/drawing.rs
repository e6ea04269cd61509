//! Enough of a track's geometry for another front end to show it, and to put pieces on it.

use kurbo::Point;

use super::{Layout, Look, Palette, Pictures, Scene, default_marks};
use crate::check::Rules;
use crate::track::{SquareId, Track};

/// The width of a lane in a [`Drawing`], whatever the units of the track's points.
const LANE_WIDTH: f64 = 20.0;

/// A picture of a track, and where each square lies in it.
///
/// A point is `[across, down]` from the top left corner, and a lane is 20 wide.
#[derive(Clone, Debug)]
pub struct Drawing {
    layout: Layout,
    scene: Scene,
}

/// Where one square lies in a [`Drawing`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SquareOutline {
    /// The corners of a polygon round it.
    pub outline: Vec<[f64; 2]>,
    /// Where a piece stands.
    pub centre: [f64; 2],
    /// The direction of travel, of length 1. On a map, the way over its finish line, or else north.
    pub heading: [f64; 2],
    /// Whether it passes over other squares.
    pub is_on_bridge: bool,
}

impl Drawing {
    /// Draws `track` with the marks of `rules`, or with all of its marks if no game is given.
    pub fn new(track: &Track, rules: Option<&Rules>, palette: &Palette) -> Self {
        let layout = Layout::new(track);
        let looks = match rules {
            Some(rules) => Look::of_declared(rules.marks()),
            None => Look::of_all(track, default_marks()),
        };
        let scene = Scene::with_pictures(
            track,
            &layout,
            &looks,
            palette,
            &Pictures::of_track(track, &Pictures::from_disk),
        );
        Self { layout, scene }
    }

    /// Its width and its height.
    pub fn size(&self) -> [f64; 2] {
        let size = self.scene.bounds.size() * self.scale();
        [size.width, size.height]
    }

    /// The picture as an SVG file, whose `viewBox` has the drawing's own coordinates.
    pub fn to_svg(&self) -> String {
        self.scene.to_svg(self.scale())
    }

    /// Where a square lies; nothing if the track has no such square.
    pub fn square(&self, id: SquareId) -> Option<SquareOutline> {
        let shape = self.layout.squares().get(id.index())?;
        let place = |point: Point| {
            let placed = (point - self.scene.bounds.origin()) * self.scale();
            [placed.x, placed.y]
        };
        Some(SquareOutline {
            outline: shape.ribbon.outline().into_iter().map(place).collect(),
            centre: place(shape.centre),
            heading: [shape.heading.x, shape.heading.y],
            is_on_bridge: shape.is_on_bridge,
        })
    }

    /// The square that is seen at a point.
    pub fn square_at(&self, [across, down]: [f64; 2]) -> Option<SquareId> {
        self.layout.square_at(self.scene.bounds.origin() + Point::new(across, down).to_vec2() / self.scale())
    }

    fn scale(&self) -> f64 {
        LANE_WIDTH / self.layout.lane_width()
    }
}
