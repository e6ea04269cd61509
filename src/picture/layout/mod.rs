//! Where each square of a track lies, in the coordinates of the file's points.

mod automatic;
mod branches;
mod bridges;
mod curve;
mod faults;
mod main_road;
mod points;
mod road;

use kurbo::{Affine, Point, Rect, Vec2};

pub(super) use bridges::Bridge;
pub use faults::Faults;
pub(super) use main_road::MainRoad;
pub use road::{Road, Station};

use super::box_tree::BoxTree;
use super::geometry::unit;
use super::ribbon::Ribbon;
use crate::track::{Square, SquareId, Track};

/// The length of a square where no points say otherwise, and the distance between the points of a map.
const USUAL_SQUARE_LENGTH: f64 = 30.0;
/// The width of a lane over the length of a square, where the file gives no width.
pub const LANE_SHARE: f64 = 0.8;

/// The geometry of a track. It never decides play.
#[derive(Clone, Debug)]
pub struct Layout {
    lane_width: f64,
    roads: Vec<Road>,
    squares: Vec<SquareShape>,
    tree: BoxTree,
    /// Asphalt with no squares on it, where a branch meets the road or a lane ends.
    pub(super) aprons: Vec<Ribbon>,
    pub(super) bridges: Vec<Bridge>,
    /// By which it has been turned away from the file's points, clockwise in radians.
    pub(super) angle: f64,
}

/// Where one square lies.
#[derive(Clone, Debug)]
pub struct SquareShape {
    /// Its outline and its convex pieces.
    pub ribbon: Ribbon,
    pub centre: Point,
    /// The direction of travel at the centre, of length 1. On a map, the way over its finish line, or else north.
    pub heading: Vec2,
    /// Whether it passes over another part of the track.
    pub is_on_bridge: bool,
}

impl Layout {
    /// Lays out any track: what its file does not place is placed for it.
    pub fn new(track: &Track) -> Self {
        if track.is_map() {
            let side = track.file().lane_width.unwrap_or(USUAL_SQUARE_LENGTH);
            let (east, south) = track.map_line().and_then(|line| line.heading.on_map()).unwrap_or((0, -1));
            let heading = Vec2::new(east.into(), south.into());
            let squares = track.squares().iter().map(|square| cell(square, side, heading)).collect();
            return Self::of(side, Vec::new(), squares);
        }
        let (plans, lane_width) = points::plan_main_road(track);
        let mut roads = main_road::main_roads(track, plans, lane_width);
        let main = MainRoad::new(track, &roads);
        let mut aprons = main.tapers(lane_width);
        let branches = branches::lay_out(track, &main, lane_width, &mut aprons);
        roads.extend(branches);

        let squares = track.squares().iter().map(|square| {
            let (road, (from, to)) = (&roads[square.section], span(track, square));
            let left = f64::from(square.lane) * lane_width - road.half_width();
            let middle = road.at((from + to) / 2.0);
            SquareShape {
                ribbon: road.ribbon(from, to, left, left + lane_width),
                centre: middle.beside(left + lane_width / 2.0),
                heading: unit(middle.heading),
                is_on_bridge: false,
            }
        });
        let mut squares: Vec<SquareShape> = squares.collect();
        let bridges = bridges::raise(track, &roads, lane_width, &mut squares);
        Self { aprons, bridges, ..Self::of(lane_width, roads, squares) }
    }

    fn of(lane_width: f64, roads: Vec<Road>, squares: Vec<SquareShape>) -> Self {
        let tree = BoxTree::new(squares.iter().map(|square| square.ribbon.bounds()));
        Self { lane_width, roads, squares, tree, aprons: Vec::new(), bridges: Vec::new(), angle: 0.0 }
    }

    /// The same road, turned clockwise about the origin.
    pub(super) fn turned(mut self, angle: f64) -> Self {
        let rotation = Affine::rotate(angle);
        self.roads.iter_mut().for_each(|road| road.turn_about_origin(rotation));
        for square in &mut self.squares {
            square.centre = rotation * square.centre;
            square.heading = (rotation * square.heading.to_point()).to_vec2();
        }
        let ribbons = self.squares.iter_mut().map(|square| &mut square.ribbon).chain(&mut self.aprons);
        for ribbon in ribbons.chain(self.bridges.iter_mut().map(|bridge| &mut bridge.deck)) {
            ribbon.rungs.iter_mut().flatten().for_each(|point| *point = rotation * *point);
        }
        let tree = BoxTree::new(self.squares.iter().map(|square| square.ribbon.bounds()));
        Self { tree, angle: self.angle + angle, ..self }
    }

    /// The file's `lane_width`, or else 0.8 of the usual square's length. On a map, the side of a square.
    pub fn lane_width(&self) -> f64 {
        self.lane_width
    }

    /// The smallest rectangle that holds every square.
    pub fn bounds(&self) -> Rect {
        self.tree.bounds()
    }

    /// One for each of [`Track::sections`]; none for a map.
    pub fn roads(&self) -> &[Road] {
        &self.roads
    }

    /// The roads of the main sections, without the branches.
    pub(super) fn main_roads(&self, track: &Track) -> &[Road] {
        &self.roads[..track.main_sections().len()]
    }

    /// One for each of [`Track::squares`].
    pub fn squares(&self) -> &[SquareShape] {
        &self.squares
    }

    pub fn square(&self, id: SquareId) -> &SquareShape {
        &self.squares[id.index()]
    }

    /// The square that is seen at `point`.
    pub fn square_at(&self, point: Point) -> Option<SquareId> {
        self.squares_at(point).max_by_key(|&id| self.square(id).is_on_bridge)
    }

    /// Every square at `point`, also one under a bridge.
    pub fn squares_at(&self, point: Point) -> impl Iterator<Item = SquareId> {
        self.squares_near(Rect::from_points(point, point))
            .filter(move |&id| self.square(id).ribbon.contains(point))
    }

    /// The squares whose bounding rectangles touch `area`.
    pub fn squares_near(&self, area: Rect) -> impl Iterator<Item = SquareId> {
        self.tree.touching(area).map(|index| SquareId(index as u32))
    }
}

/// The fractions of its section at which a square begins and ends.
fn span(track: &Track, square: &Square) -> (f64, f64) {
    let squares = track.sections()[square.section].lanes[usize::from(square.lane)].len() as f64;
    (f64::from(square.number - 1) / squares, f64::from(square.number) / squares)
}

fn cell(square: &Square, side: f64, heading: Vec2) -> SquareShape {
    let centre = Point::new(f64::from(square.x) * side, f64::from(square.y) * side);
    let rung =
        |along: f64| [-0.5, 0.5].map(|across| centre + (heading * along + heading.turn_90() * across) * side);
    let ribbon = Ribbon { rungs: vec![rung(-0.5), rung(0.5)] };
    SquareShape { ribbon, centre, heading, is_on_bridge: false }
}
