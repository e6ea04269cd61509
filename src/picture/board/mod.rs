//! The picture of a board, as one list of shapes for the screen and for every kind of file.

mod frame;
mod map;
mod markings;
mod marks;
mod names;
mod row_lines;
mod scenery;
mod surface;

use kurbo::Rect;

use marks::Legend;

use super::{Layout, Look, Paint, Palette, Shape};
use crate::track::{MarkDeclaration, SquareId, Track};

/// A picture. Paint `ground`, then `shapes` in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub title: String,
    /// Holds every shape.
    pub bounds: Rect,
    pub ground: Paint,
    pub shapes: Vec<Shape>,
}

impl Scene {
    /// The road with its marks and names. A mark that is not `declared` gets a look that suits its value.
    pub fn new(track: &Track, layout: &Layout, declared: &[MarkDeclaration], palette: &Palette) -> Self {
        Self::with_looks(track, layout, &Look::of_all(track, declared), palette)
    }

    /// The road with its names, and no marks but these.
    pub fn with_looks(track: &Track, layout: &Layout, looks: &[Look], palette: &Palette) -> Self {
        Painter::new(track, layout, &Legend::new(track, looks), palette).board()
    }

    /// The same board as it is printed: with scenery, a border, a title and a legend.
    pub(super) fn framed(
        track: &Track,
        layout: &Layout,
        looks: &[Look],
        palette: &Palette,
        has_square_names: bool,
    ) -> Self {
        let legend = Legend::new(track, looks);
        Painter { has_square_names, ..Painter::new(track, layout, &legend, palette) }.framed_board()
    }

    /// The ground and the shapes, with the top left corner at the origin and `scale` units for each of ours.
    pub(super) fn shapes_from_origin(&self, scale: f64) -> impl Iterator<Item = Shape> {
        let offset = -self.bounds.origin().to_vec2() * scale;
        let ground = Shape::rectangle(self.bounds, self.ground);
        [ground].into_iter().chain(self.shapes.iter().cloned()).map(move |shape| shape.placed(scale, offset))
    }
}

/// Collects the shapes of a board. Sizes are given in lane widths, so that a board looks the same at any scale.
struct Painter<'a> {
    track: &'a Track,
    layout: &'a Layout,
    legend: &'a Legend<'a>,
    palette: &'a Palette,
    lane: f64,
    has_square_names: bool,
    shapes: Vec<Shape>,
    /// Where names and buildings stand on the ground.
    taken: Vec<Rect>,
}

impl<'a> Painter<'a> {
    fn new(track: &'a Track, layout: &'a Layout, legend: &'a Legend<'a>, palette: &'a Palette) -> Self {
        let (lane, shapes, taken) = (layout.lane_width(), Vec::new(), Vec::new());
        Self { track, layout, legend, palette, lane, has_square_names: false, shapes, taken }
    }

    fn board(&mut self) -> Scene {
        if self.track.is_map() {
            self.map();
        } else {
            self.circuit();
        }
        let road = self.layout.bounds().inset(1.3 * self.lane);
        Scene {
            title: self.track.name().to_owned(),
            bounds: self.taken.iter().fold(road, |bounds, name| bounds.union(*name)),
            ground: self.palette.ground,
            shapes: std::mem::take(&mut self.shapes),
        }
    }

    fn circuit(&mut self) {
        let (raised, low): (Vec<SquareId>, _) =
            self.track.square_ids().partition(|&id| self.layout.square(id).is_on_bridge);
        self.verges();
        self.corners();
        self.asphalt();
        self.squares(&low, false);
        self.bridges(&raised);
        self.squares(&raised, true);
        self.parapets();
        self.finish_lines();
        self.branch_arrows();
        self.exceptions();
        self.mark_arrows();
        self.row_line_signs();
        self.section_signs();
        self.section_names();
    }

    fn squares(&mut self, squares: &[SquareId], are_raised: bool) {
        self.mark_surfaces(squares);
        self.square_lines(squares);
        self.direction_arrows(squares);
        self.lane_change_arrows(squares);
        self.row_lines(are_raised);
        self.racing_lines(squares);
        self.grid(squares);
        self.mark_symbols(squares);
        if self.has_square_names {
            self.square_names(squares);
        }
    }

    /// The colour of a square with no marks.
    fn surface(&self) -> Paint {
        if self.track.is_map() { self.palette.field } else { self.palette.asphalt }
    }
}
