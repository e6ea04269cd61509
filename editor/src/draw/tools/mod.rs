//! The tools of Draw. Each turns what the pointer does into edits, and paints its own handles and previews.

mod branch;
mod brush;
mod cut;
mod decorate;
mod ground;
mod pen;
mod row_line;
mod shape;

use chicane::track::{MarkDeclaration, SquareId};
use egui::{Key, Ui};
use kurbo::Point;

use crate::board::{Board, Canvas};
use crate::look::Icon;

pub use branch::BranchTool;
pub use brush::{Brush, Paint};
pub use cut::{CutTool, Purpose as CutPurpose};
pub use decorate::{DecorateTool, added as added_decoration};
pub use ground::{ImageTool, MapLineTool, PointsTool};
pub use pen::Pen;
pub use shape::ShapeTool;

/// Screen points within which a handle counts as hit.
const REACH: f32 = 10.0;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Shape,
    Pen,
    Split,
    Finish,
    Grid,
    Branch,
    Points,
    Image,
    /// The finish line of a map.
    MapLine,
    Decorate,
    Eraser,
    /// The brush of the mark with this name.
    Brush(String),
}

/// A tool's entry in the tool box.
pub struct Listing {
    pub tool: Tool,
    pub icon: Icon,
    pub label: &'static str,
    pub key: Key,
}

const fn listing(tool: Tool, icon: Icon, label: &'static str, key: Key) -> Listing {
    Listing { tool, icon, label, key }
}

pub const SHAPE: Listing = listing(Tool::Shape, Icon::ARROW, "Shape", Key::V);
pub const PEN: Listing = listing(Tool::Pen, Icon::PEN, "Draw the road", Key::D);
pub const SPLIT: Listing = listing(Tool::Split, Icon::CUT, "Split", Key::S);
pub const FINISH: Listing = listing(Tool::Finish, Icon::FLAG, "Finish line", Key::F);
pub const GRID: Listing = listing(Tool::Grid, Icon::GRID, "Starting grid", Key::G);
pub const BRANCH: Listing = listing(Tool::Branch, Icon::BRANCH, "Add pit lane", Key::P);
pub const POINTS: Listing = listing(Tool::Points, Icon::MAP, "Points and gaps", Key::V);
pub const IMAGE: Listing = listing(Tool::Image, Icon::IMAGE, "Move image", Key::I);
pub const MAP_LINE: Listing = listing(Tool::MapLine, Icon::FLAG, "Finish line", Key::F);
pub const DECORATE: Listing = listing(Tool::Decorate, Icon::PEN, "Decorate", Key::T);
pub const ERASER: Listing = listing(Tool::Eraser, Icon::ERASER, "Eraser", Key::E);

/// What the pointer does in this frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Hover,
    Click,
    DoubleClick,
    /// The first frame of a drag.
    Grab,
    Drag,
    Release,
}

/// The pointer, as a tool sees it. Throughout a drag, a tool's edits start from the track as it was at the grab.
pub struct Hand<'a> {
    pub ui: &'a Ui,
    pub canvas: &'a Canvas,
    pub marks: &'a [MarkDeclaration],
    pub phase: Phase,
    pub at: Point,
    /// Every place that the pointer has passed since the button went down, the first and the present included.
    pub trail: &'a [Point],
    pub shift: bool,
    /// Whether it is the right button.
    pub secondary: bool,
}

impl Hand<'_> {
    pub fn is_dragging(&self) -> bool {
        matches!(self.phase, Phase::Grab | Phase::Drag | Phase::Release)
    }

    pub fn is_click(&self) -> bool {
        matches!(self.phase, Phase::Click | Phase::DoubleClick)
    }

    /// Where the button went down.
    pub fn origin(&self) -> Point {
        self.trail.first().copied().unwrap_or(self.at)
    }

    /// So many screen points, in the track's units.
    pub fn span(&self, points: f32) -> f64 {
        f64::from(points / self.canvas.camera.zoom)
    }

    /// The trail with no gaps wider than `step`, however fast the pointer moved.
    pub fn fine_trail(&self, step: f64) -> Vec<Point> {
        let step = step.max(self.span(1.0));
        let between = self.trail.windows(2).flat_map(|pair| {
            let parts = (pair[0].distance(pair[1]) / step).ceil().clamp(1.0, 4096.0);
            (1..=parts as usize).map(move |part| pair[0].lerp(pair[1], part as f64 / parts))
        });
        std::iter::once(self.origin()).chain(between).collect()
    }
}

/// The square of the main road that is nearest to `point`, if one is within two lanes of it.
fn road_square_near(board: &Board, point: Point) -> Option<SquareId> {
    let track = &board.track;
    let is_main = |id: &SquareId| !track.sections()[track.square(*id).section].is_branch;
    let distance = |id: &SquareId| board.centre(*id).distance(point);
    let nearest = || track.square_ids().filter(is_main).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let near = || nearest().filter(|id| distance(id) < 2.0 * board.lane_width());
    board.square_at(point).filter(is_main).or_else(near)
}
