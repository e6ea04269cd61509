//! What stands around the road on a board: mown grass, a lake, woods and grandstands.

use std::f64::consts::TAU;

use kurbo::{Point, Rect, Vec2};

use super::Painter;
use crate::picture::geometry::fractions;
use crate::picture::layout::MainRoad;
use crate::picture::ribbon::Ribbon;
use crate::picture::{Paint, Shape};
use crate::random::{Stream, derive};
use crate::track::Landscape;

/// Places across the board where a tree may stand, so that a huge board costs no more than a large one.
const MOST_TREES_ACROSS: f64 = 90.0;
/// Stretches of road at which a grandstand is tried.
const STAND_SITES: usize = 40;
const MOST_STANDS: usize = 3;
const WATER: Paint = Paint::hex(0x78b4d6);
const CROWD: [Paint; 5] = [
    Paint::hex(0xd9534a),
    Paint::hex(0xf2c23e),
    Paint::hex(0x4f86c6),
    Paint::hex(0xfbfaf5),
    Paint::hex(0x33414f),
];

impl Painter<'_> {
    pub(super) fn landscape(&mut self, ground: Rect) {
        let is_a_lawn = self.track.file().landscape == Landscape::Circuit && !self.track.is_map();
        if is_a_lawn && self.palette.trees.is_some() && self.art().is_none() {
            self.mow(ground);
        }
        self.things_in_landscape(ground);
    }

    /// All but the stripes of the grass, which would show where the ground ends.
    pub(super) fn things_in_landscape(&mut self, ground: Rect) {
        let Some(trees) = self.palette.trees.filter(|_| self.art().is_none()) else { return };
        let random = &mut Stream::new(u64::from(self.track.length().unsigned_abs()));
        let (has_stands, has_nature) = match self.track.file().landscape {
            Landscape::Circuit => (true, !self.track.is_map()),
            Landscape::Country => (false, true),
            Landscape::Arena => (true, false),
            Landscape::Desert => return self.desert(ground, trees, random),
            Landscape::None => return,
        };
        if has_stands && !self.track.is_map() {
            self.grandstands(ground, random);
        }
        if has_nature {
            self.lake(ground, random);
            self.woods(ground, trees, random);
        }
    }

    fn mow(&mut self, ground: Rect) {
        let stripes = (ground.width() / (1.6 * self.lane)).clamp(1.0, 200.0) as usize | 1;
        let edges: Vec<f64> = fractions(stripes).map(|at| ground.x0 + at * ground.width()).collect();
        let paint = self.palette.ground.mixed(self.palette.verge, 0.2);
        self.shapes.extend(
            edges
                .chunks_exact(2)
                .map(|pair| Shape::rectangle(Rect { x0: pair[0], x1: pair[1], ..ground }, paint)),
        );
    }

    pub(super) fn is_vacant(&self, point: Point, radius: f64, road_gap: f64, ground: Rect) -> bool {
        let area = Rect::from_center_size(point, (2.0 * radius, 2.0 * radius));
        ground.contains_rect(area.inset(0.1 * self.lane))
            && !self.taken.iter().any(|taken| taken.overlaps(area))
            && self.is_off_road(point, radius + road_gap * self.lane)
    }

    /// Stands go beside straight road, as near the line as there is room, and well apart.
    fn grandstands(&mut self, ground: Rect, random: &mut Stream) {
        let main = MainRoad::new(self.track, self.layout.roads());
        let lap = f64::from(self.track.length());
        let mut built: Vec<Point> = Vec::new();
        for (site, side) in (0..STAND_SITES).flat_map(|site| [(site, -1.0), (site, 1.0)]) {
            let position = lap * (site as f64 / STAND_SITES as f64);
            let across = main.across(position);
            let station = across.station;
            let is_straight = [-2.0, 2.0]
                .iter()
                .all(|on| main.across(position + on).station.heading.dot(station.heading) > 0.99);
            let is_apart = built.iter().all(|other| other.distance(station.point) > 12.0 * self.lane);
            let (half, depth) = (station.heading * 2.6 * self.lane, 1.25 * self.lane);
            let front = across.edge(side) + 1.25 * self.lane;
            let rung = |end: Vec2| [front, front + depth].map(|out| station.beside(side * out) + end);
            let stand = Ribbon { rungs: vec![rung(-half), rung(half)] };
            let spots = || fractions(6).map(|along| stand.point(along, 0.5));
            if built.len() < MOST_STANDS
                && is_straight
                && is_apart
                && spots().all(|spot| self.is_vacant(spot, depth / 2.0, 0.9, ground))
            {
                self.taken
                    .extend(spots().map(|spot| Rect::from_center_size(spot, (1.3 * depth, 1.3 * depth))));
                self.grandstand(&stand, random);
                built.push(station.point);
            }
        }
    }

    /// `stand` has the road on its left.
    pub(super) fn grandstand(&mut self, stand: &Ribbon, random: &mut Stream) {
        const SEATS: usize = 34;
        let patch = |along: (f64, f64), out: (f64, f64), paint| {
            let points = [(along.0, out.0), (along.1, out.0), (along.1, out.1), (along.0, out.1)];
            Shape::Polygon { points: points.map(|(along, out)| stand.point(along, out)).into(), paint }
        };
        let tone = |paint: Paint| paint.mixed(self.palette.ground, 0.25);
        self.shapes.push(
            patch((0.0, 1.0), (0.0, 1.0), Paint::INK.faded(0.2))
                .placed(1.0, Vec2::new(0.1, 0.13) * self.lane),
        );
        self.shapes.push(patch((0.0, 1.0), (0.0, 1.0), tone(self.palette.lines)));
        for (seat, row) in
            (0..SEATS).filter(|seat| seat % 7 != 6).flat_map(|seat| (0..4).map(move |row| (seat, row)))
        {
            let centre = stand.point((seat as f64 + 1.0) / (SEATS + 1) as f64, 0.1 + 0.125 * f64::from(row));
            let paint = CROWD.get(random.below(CROWD.len() + 1));
            self.shapes.extend(paint.map(|&paint| Shape::Disc {
                centre,
                radius: 0.0106 * stand.length(),
                paint: tone(paint),
            }));
        }
        for panel in 0..11 {
            let paint = tone(if panel % 2 == 0 { self.palette.markings } else { self.palette.kerb });
            self.shapes.push(patch(
                (f64::from(panel) / 11.0, f64::from(panel + 1) / 11.0),
                (0.58, 1.0),
                paint,
            ));
        }
    }

    /// Fills the roomiest open place, if there is one, with water.
    fn lake(&mut self, ground: Rect, random: &mut Stream) {
        let sites = || {
            fractions(24).flat_map(|x| {
                fractions(24)
                    .map(move |y| ground.origin() + Vec2::new(x * ground.width(), y * ground.height()))
            })
        };
        let roomiest = [3.6, 3.0, 2.4, 1.9].into_iter().find_map(|size| {
            let vacant = sites().filter(|&site| self.is_vacant(site, size * self.lane, 1.3, ground));
            let inmost =
                vacant.min_by(|a, b| a.distance(ground.center()).total_cmp(&b.distance(ground.center())))?;
            Some((inmost, size * self.lane))
        });
        if let Some((centre, radius)) = roomiest {
            self.water(centre, radius, random);
        }
    }

    pub(super) fn water(&mut self, centre: Point, radius: f64, random: &mut Stream) {
        let phases = [(); 2].map(|()| random.below(628) as f64 / 100.0);
        let water = self.palette.ground.mixed(WATER, 0.3 + 0.6 * self.palette.ground.grey());
        for (share, paint) in [(1.0, self.palette.verge), (0.92, water), (0.7, water.mixed(WATER, 0.45))] {
            let shore = |angle: f64| {
                let bays =
                    0.74 + 0.17 * (2.0 * angle + phases[0]).sin() + 0.09 * (3.0 * angle + phases[1]).sin();
                [centre, centre + Vec2::from_angle(angle) * radius * (bays + share - 1.0)]
            };
            let ribbon = Ribbon { rungs: fractions(72).map(|at| shore(at * TAU)).collect() };
            if share == 1.0 {
                let wedges =
                    ribbon.rungs.iter().step_by(4).map(|[_, shore]| Rect::from_points(centre, *shore));
                self.taken.extend(wedges);
            }
            self.shapes.push(Shape::Ribbon { ribbon, paint });
        }
    }

    fn woods(&mut self, ground: Rect, leaves: Paint, random: &mut Stream) {
        let spacing = (0.85 * self.lane).max(ground.size().max_side() / MOST_TREES_ACROSS);
        let seed = random.bits();
        let mut chance = || random.below(1000) as f64 / 1000.0;
        let mut trees: Vec<(Point, f64, f64)> = Vec::new();
        let columns = 0..(ground.width() / spacing) as u32;
        for (column, row) in
            (0..(ground.height() / spacing) as u32).flat_map(|row| columns.clone().map(move |it| (it, row)))
        {
            let cell = Vec2::new(f64::from(column) + chance(), f64::from(row) + chance());
            let (centre, radius) = (ground.origin() + cell * spacing, (0.36 + 0.3 * chance()) * self.lane);
            let is_wooded = chance() < 0.012 + (woodland(seed, cell / 5.5) - 0.54) * 7.0 || chance() < 0.012;
            if is_wooded && self.is_vacant(centre, radius, 1.5, ground) {
                trees.push((centre, radius, chance()));
            }
        }
        self.trees(&trees, leaves);
    }

    /// Each has its middle, its radius, and a shade from 0 to 1.
    pub(super) fn trees(&mut self, trees: &[(Point, f64, f64)], leaves: Paint) {
        let shadow = self.palette.ground.mixed(Paint::INK, 0.14);
        let shadows = trees.iter().map(|&(at, radius, _)| Shape::Disc {
            centre: at + Vec2::new(0.14, 0.18) * radius,
            radius: 0.95 * radius,
            paint: shadow,
        });
        self.shapes.extend(shadows);
        for &(centre, radius, shade) in trees {
            let paint = leaves.mixed(Paint::INK, 0.2 * shade);
            let boughs = (0..6).map(|bough| {
                centre + Vec2::from_angle(TAU * (shade + f64::from(bough) / 6.0)) * 0.52 * radius
            });
            self.shapes.extend(boughs.map(|centre| Shape::Disc { centre, radius: 0.46 * radius, paint }));
            let lit = paint.mixed(self.palette.verge, 0.2);
            self.shapes.push(Shape::Disc {
                centre: centre - Vec2::new(0.1, 0.13) * radius,
                radius: 0.52 * radius,
                paint: lit,
            });
        }
    }
}

/// From 0 to 1, changing slowly from place to place, so that trees stand in groups.
fn woodland(seed: u64, at: Vec2) -> f64 {
    let corner = |across: u64, down: u64| {
        (derive(derive(seed, at.x as u64 + across), at.y as u64 + down) % 1000) as f64 / 1000.0
    };
    let between = |from: f64, to: f64, share: f64| from + (to - from) * share;
    let row = |down| between(corner(0, down), corner(1, down), at.x.fract());
    between(row(0), row(1), at.y.fract())
}
