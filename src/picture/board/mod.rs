//! The picture of a board, as one list of shapes for the screen and for every kind of file.

mod decorations;
mod frame;
mod landscapes;
mod map;
mod markings;
mod marks;
mod names;
mod row_lines;
mod scenery;
mod surface;

use kurbo::Rect;

pub(super) use frame::LONGEST_ABOUT;
use marks::Legend;

use super::{Layout, Look, Paint, Palette, Pictures, Shape};
use crate::track::{ArtUse, Landscape, MarkDeclaration, SquareId, Track};

/// A picture. Paint `ground`, then `shapes` in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub title: String,
    /// Holds every shape, but for the scenery on a screen.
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
        Self::with_pictures(track, layout, looks, palette, &Pictures::default())
    }

    /// The same with the art and the pictures that the track names.
    pub fn with_pictures(
        track: &Track,
        layout: &Layout,
        looks: &[Look],
        palette: &Palette,
        pictures: &Pictures,
    ) -> Self {
        Subject { track, layout, looks, palette, pictures, has_square_names: false }
            .painted(|painter| painter.board())
    }

    /// The board of a race on a screen. Its scenery reaches beyond the scene's bounds to fill a screen of any shape, and its
    /// grid has no numbers, which would be taken for those of pieces or of steps.
    pub fn with_scenery(
        track: &Track,
        layout: &Layout,
        looks: &[Look],
        palette: &Palette,
        pictures: &Pictures,
    ) -> Self {
        Subject { track, layout, looks, palette, pictures, has_square_names: false }.painted(|painter| {
            painter.has_grid_numbers = false;
            let mut board = painter.board();
            painter.things_in_landscape(board.bounds.inset(0.3 * board.bounds.size().max_side()));
            board.shapes.splice(0..0, std::mem::take(&mut painter.shapes));
            board
        })
    }

    /// The ground and the shapes, with the top left corner at the origin and `scale` units for each of ours.
    pub(super) fn shapes_from_origin(&self, scale: f64) -> impl Iterator<Item = Shape> {
        let offset = -self.bounds.origin().to_vec2() * scale;
        let ground = Shape::rectangle(self.bounds, self.ground);
        [ground].into_iter().chain(self.shapes.iter().cloned()).map(move |shape| shape.placed(scale, offset))
    }
}

/// All that a picture of a board is made from.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub track: &'a Track,
    pub layout: &'a Layout,
    pub looks: &'a [Look],
    pub palette: &'a Palette,
    pub pictures: &'a Pictures,
    pub has_square_names: bool,
}

impl Subject<'_> {
    /// The board as it is hung up: with scenery, a border, and the title and a legend beneath.
    pub fn framed(&self) -> Scene {
        self.painted(|painter| painter.framed_board())
    }

    /// The board as it is printed on tiles: filling `ground` apart from the `unprinted` parts, with its title and legend
    /// in a free place. If there is none they come back as a picture of their own.
    pub fn for_tiles(&self, ground: Rect, unprinted: &[Rect]) -> (Scene, Option<Scene>) {
        self.painted(|painter| painter.tiled_board(ground, unprinted))
    }

    /// The outlines of all that the author has placed beside the road, and whether one of them is the whole ground.
    pub fn artwork(&self) -> (Vec<Rect>, bool) {
        self.painted(|painter| {
            painter.decorations_beneath();
            let art = painter.art().map(|art| art.bounds());
            (painter.taken.iter().copied().chain(art).collect(), art.is_some())
        })
    }

    fn painted<T>(&self, paint: impl FnOnce(&mut Painter<'_>) -> T) -> T {
        let Self { track, layout, looks, palette, pictures, has_square_names } = *self;
        let palette = &palette.within(track.file().landscape);
        let (legend, lane) = (&Legend::new(track, looks), layout.lane_width());
        let (shapes, taken) = (Vec::new(), Vec::new());
        paint(&mut Painter {
            track,
            layout,
            legend,
            palette,
            pictures,
            lane,
            has_square_names,
            has_grid_numbers: true,
            shapes,
            taken,
        })
    }
}

/// Collects the shapes of a board. Sizes are given in lane widths, so that a board looks the same at any scale.
struct Painter<'a> {
    track: &'a Track,
    layout: &'a Layout,
    legend: &'a Legend<'a>,
    palette: &'a Palette,
    pictures: &'a Pictures,
    lane: f64,
    has_square_names: bool,
    has_grid_numbers: bool,
    shapes: Vec<Shape>,
    /// Where names and buildings stand on the ground.
    taken: Vec<Rect>,
}

impl Painter<'_> {
    fn board(&mut self) -> Scene {
        let art = self.art();
        self.shapes.extend(art.clone());
        self.decorations_beneath();
        match self.track.file().background.as_ref().map(|background| background.print) {
            Some(ArtUse::Instead) if art.is_some() => {}
            _ if self.track.is_map() => self.map(),
            _ => self.circuit(),
        }
        self.lettering_on_top();
        let road = self.layout.bounds().inset(if art.is_some() { 0.0 } else { 1.3 * self.lane });
        let things = self.taken.iter().copied().chain(art.map(|art| art.bounds()));
        Scene {
            title: self.track.name().to_owned(),
            bounds: things.fold(road, |bounds, thing| bounds.union(thing)),
            ground: self.palette.ground,
            shapes: std::mem::take(&mut self.shapes),
        }
    }

    fn circuit(&mut self) {
        let (raised, low): (Vec<SquareId>, _) =
            self.track.square_ids().partition(|&id| self.layout.square(id).is_on_bridge);
        if self.art().is_none() {
            self.verges();
        }
        if self.track.file().landscape == Landscape::Circuit {
            self.corners();
        }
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
