//! The road itself: verges, kerbs, asphalt and bridges.

use super::Painter;
use crate::picture::geometry::{ease, fractions, unit};
use crate::picture::ribbon::Ribbon;
use crate::picture::{Paint, Road, Shape, Station};
use crate::track::SquareId;

/// In lane widths, as are all the sizes here.
const VERGE: f64 = 0.75;
const GRAVEL: f64 = 1.25;
const KERB: f64 = 0.26;
const KERB_BLOCK: f64 = 0.42;
const EDGE_LINE: f64 = 0.075;
const SQUARE_LINE: f64 = 0.036;
/// A bend of a smaller radius than this has a kerb.
const WIDEST_CORNER: f64 = 7.0;
/// Squares shown under one bridge. More lie there only in a tangle.
const MOST_BENEATH: usize = 64;

/// Where a road turns one way, tightly enough for a kerb.
struct Bend<'road> {
    road: &'road Road,
    /// -1 for left, 1 for right.
    outside: f64,
    /// One for each red block of the kerb: the fractions of the road at which it begins and ends.
    stretches: Vec<(f64, f64)>,
}

impl Bend<'_> {
    fn ends(&self) -> (f64, f64) {
        (self.stretches[0].0, self.stretches[self.stretches.len() - 1].1)
    }
}

impl Painter<'_> {
    pub(super) fn verges(&mut self) {
        for road in self.layout.roads() {
            let reach = road.half_width() + VERGE * self.lane;
            // A disc at each end closes the hairline between two sections, and rounds off a dead end.
            for end in [0.0, 1.0] {
                self.shapes.push(Shape::Disc {
                    centre: road.at(end).point,
                    radius: reach,
                    paint: self.palette.verge,
                });
            }
            self.shapes.push(Shape::Ribbon {
                ribbon: road.ribbon(0.0, 1.0, -reach, reach),
                paint: self.palette.verge,
            });
        }
    }

    /// Gravel, and over it the kerbs.
    pub(super) fn corners(&mut self) {
        let roads = self.layout.main_roads(self.track).iter().zip(self.track.sections());
        let bends: Vec<Bend> = roads.flat_map(|(road, section)| self.bends(road, section.length())).collect();
        if self.art().is_none() {
            bends.iter().filter(|bend| bend.stretches.len() > 3).for_each(|bend| self.gravel(bend));
        }
        bends.iter().filter(|bend| bend.stretches.len() > 1).for_each(|bend| self.kerbs(bend));
    }

    fn bends<'road>(&self, road: &'road Road, squares: usize) -> Vec<Bend<'road>> {
        if road.centre_line().nth(2).is_none() {
            return Vec::new();
        }
        let pairs = ((road.length() / (2.0 * KERB_BLOCK * self.lane)).round() as usize).clamp(1, 4 * squares);
        let edges: Vec<Station> = fractions(pairs).map(|fraction| road.at(fraction)).collect();
        let with_outside = |pair: &[Station]| {
            let (from, to) = (pair[0].fraction, pair[1].fraction);
            let turn = road.turn_between(from, to);
            let is_tight = turn.abs() * WIDEST_CORNER * self.lane > pair[0].point.distance(pair[1].point);
            ((from, to), is_tight.then(|| -turn.signum()))
        };
        let stretches: Vec<_> = edges.windows(2).map(with_outside).collect();
        let bends = stretches.chunk_by(|a, b| a.1 == b.1).filter_map(|run| {
            Some(Bend {
                road,
                outside: run[0].1?,
                stretches: run.iter().map(|(stretch, _)| *stretch).collect(),
            })
        });
        bends.collect()
    }

    /// A bed round the outside.
    fn gravel(&mut self, bend: &Bend) {
        let (road, (from, to)) = (bend.road, bend.ends());
        let rung = |along: f64| {
            let depth = GRAVEL * self.lane * (4.0 * along * (1.0 - along)).powf(0.6);
            let station = road.at(from + (to - from) * along);
            [0.0, depth].map(|out| station.beside(bend.outside * (road.half_width() + out)))
        };
        let rungs = fractions((5 * bend.stretches.len()).clamp(24, 200)).map(|at| rung(ease(at))).collect();
        self.shapes.push(Shape::Ribbon { ribbon: Ribbon { rungs }, paint: self.palette.gravel });
    }

    fn kerbs(&mut self, bend: &Bend) {
        let (near, far) = (bend.road.half_width(), bend.road.half_width() + KERB * self.lane);
        for side in [-1.0, 1.0] {
            let band = |(from, to), paint| Shape::Ribbon {
                ribbon: bend.road.ribbon(from, to, side * near, side * far),
                paint,
            };
            let middle = |&(from, to): &(f64, f64)| (0.75 * from + 0.25 * to, 0.25 * from + 0.75 * to);
            self.shapes.push(band(bend.ends(), Paint::WHITE));
            self.shapes.extend(bend.stretches.iter().map(|stretch| band(middle(stretch), self.palette.kerb)));
        }
    }

    /// All the edge lines go under all the asphalt, so that only the outer edge of the whole shows.
    pub(super) fn asphalt(&mut self) {
        let roads = self
            .layout
            .roads()
            .iter()
            .map(|road| road.ribbon(0.0, 1.0, -road.half_width(), road.half_width()));
        let surfaces: Vec<Ribbon> = self.layout.aprons.iter().cloned().chain(roads).collect();
        let edge = |ribbon: &Ribbon| {
            Shape::outline(ribbon.outline(), 2.0 * EDGE_LINE * self.lane, self.palette.markings)
        };
        self.shapes.extend(surfaces.iter().map(edge));
        self.shapes
            .extend(surfaces.into_iter().map(|ribbon| Shape::Ribbon { ribbon, paint: self.palette.asphalt }));
    }

    pub(super) fn square_lines(&mut self, squares: &[SquareId]) {
        let outline = |&id| {
            Shape::outline(
                self.layout.square(id).ribbon.outline(),
                SQUARE_LINE * self.lane,
                self.palette.lines,
            )
        };
        self.shapes.extend(squares.iter().map(outline));
    }

    pub(super) fn bridges(&mut self, raised: &[SquareId]) {
        for bridge in &self.layout.bridges {
            for (reach, side) in [0.55, 0.4, 0.25].into_iter().flat_map(|reach| [(reach, 0), (reach, 1)]) {
                let rungs = bridge.deck.rungs.iter().map(|rung| {
                    let out = unit(rung[side] - rung[1 - side]) * reach * self.lane;
                    [rung[side], rung[side] + out]
                });
                self.shapes.push(Shape::Ribbon {
                    ribbon: Ribbon { rungs: rungs.collect() },
                    paint: Paint::INK.faded(0.16),
                });
            }
        }
        let deck = |&id| Shape::Ribbon {
            ribbon: self.layout.square(id).ribbon.clone(),
            paint: self.palette.asphalt,
        };
        self.shapes.extend(raised.iter().map(deck));
    }

    /// What `deck` hides of a square: its outline in dots, thicker in its colour if it has one.
    fn square_beneath(&mut self, id: SquareId, deck: &Ribbon) {
        let ribbon = &self.layout.square(id).ribbon;
        let colour = Some(self.colour_of(id)).filter(|colour| *colour != self.surface());
        let rim = colour.map(|colour| (ribbon.inset(0.09 * self.lane), 0.08, colour));
        for (shape, width, paint) in [(ribbon.clone(), 0.03, self.palette.lines)].into_iter().chain(rim) {
            let mut outline = shape.outline();
            outline.push(outline[0]);
            let dashes = Shape::dashes(&outline, 0.07 * self.lane, width * self.lane, paint);
            self.shapes.extend(dashes.into_iter().filter(|dash| deck.contains(dash.bounds().center())));
        }
    }

    /// The walls of each bridge, and the squares beneath, which pieces still stand on.
    pub(super) fn parapets(&mut self) {
        for bridge in &self.layout.bridges {
            let inner_deck = bridge.deck.inset(0.05 * self.lane);
            let near = self.layout.squares_near(bridge.deck.bounds());
            let beneath: Vec<SquareId> =
                near.filter(|&id| !self.layout.square(id).is_on_bridge).take(MOST_BENEATH).collect();
            beneath.iter().for_each(|&id| self.square_beneath(id, &inner_deck));
            for side in [0, 1] {
                let mut wall: Vec<_> = bridge.deck.edge(side).collect();
                let splay = |along: f64, onwards: f64| {
                    let rung = bridge.deck.rung_at(along);
                    let right = unit(rung[1] - rung[0]) * 0.3 * self.lane;
                    rung[side] + right * (2.0 * side as f64 - 1.0) - right.turn_90() * onwards
                };
                wall.insert(0, splay(0.0, -1.0));
                wall.push(splay(1.0, 1.0));
                self.shapes.push(Shape::line(wall.clone(), 0.2 * self.lane, Paint::INK));
                self.shapes.push(Shape::line(wall, 0.12 * self.lane, Paint::hex(0xe6e3da)));
            }
            // Signs are small and towards a corner, so that they neither hide the deck's own nor pass for them.
            for (id, square) in beneath.into_iter().map(|id| (id, self.layout.square(id))) {
                if inner_deck.comes_within(0.2 * self.lane, square.centre) {
                    self.symbols_of(id, &square.ribbon.inset(0.06 * self.lane), 0.2, 0.5);
                }
            }
        }
    }
}
