//! What differs from one landscape to another: the colours, and what stands in a desert.

use std::f64::consts::TAU;

use kurbo::{Point, Rect, Vec2};

use super::Painter;
use crate::picture::geometry::fractions;
use crate::picture::ribbon::Ribbon;
use crate::picture::{Paint, Palette, Shape};
use crate::random::Stream;
use crate::track::{Colour, Landscape, Track};

/// Places across the board where something may lie in the sand.
const MOST_SPOTS_ACROSS: f64 = 60.0;

impl Palette {
    /// The colour in which a mark of this colour is painted on a track, and that of the squares round it.
    #[doc(hidden)]
    pub fn mark_and_surface(self, colour: Colour, track: &Track) -> [Colour; 2] {
        let palette = self.within(track.file().landscape);
        let surface = if track.is_map() { palette.field } else { palette.asphalt };
        [Paint::from(colour).standing_out_from(surface).colour, surface.colour]
    }

    /// These colours as they are in a landscape. A palette that saves ink is the same in all.
    pub(super) fn within(self, landscape: Landscape) -> Self {
        let is_night = self.ground.grey() < 0.5;
        let by_day_or_night = |day, night| Paint::hex(if is_night { night } else { day });
        match landscape {
            _ if self.trees.is_none() => self,
            Landscape::Circuit | Landscape::Country | Landscape::None => self,
            Landscape::Desert => Self {
                ground: by_day_or_night(0xe3c78f, 0x2e261a),
                verge: by_day_or_night(0xedd8ab, 0x3a3121),
                asphalt: by_day_or_night(0xb08d5a, 0x8a6d42),
                lines: by_day_or_night(0xf1e2bb, 0xcdb68a),
                field: by_day_or_night(0xf1e2bb, 0x4a402c),
                text: by_day_or_night(0x44331a, 0xe6d8b8),
                ..self
            },
            Landscape::Arena => Self {
                ground: by_day_or_night(0xc3ccd6, 0x1a2029),
                verge: by_day_or_night(0x8fc1e0, 0x24445c),
                asphalt: by_day_or_night(0x94683c, 0x70502f),
                lines: by_day_or_night(0xe9d6b8, 0xbfa783),
                text: by_day_or_night(0x1f2a38, 0xd0d9e4),
                ..self
            },
        }
    }
}

impl Painter<'_> {
    /// Dunes, rocks and a few cactuses.
    pub(super) fn desert(&mut self, ground: Rect, green: Paint, random: &mut Stream) {
        let spacing = (1.5 * self.lane).max(ground.size().max_side() / MOST_SPOTS_ACROSS);
        let mut chance = || random.below(1000) as f64 / 1000.0;
        for row in 0..(ground.height() / spacing) as u32 {
            for column in 0..(ground.width() / spacing) as u32 {
                let cell = Vec2::new(f64::from(column) + chance(), f64::from(row) + chance());
                let (centre, size) = (ground.origin() + cell * spacing, (0.6 + 0.5 * chance()) * self.lane);
                let (what, turn) = (chance(), TAU * chance());
                match what {
                    _ if what > 0.42 || !self.is_vacant(centre, size, 0.9, ground) => {}
                    ..0.24 => self.dune(centre, size),
                    ..0.35 => self.rock(centre, 0.36 * size, turn),
                    _ => self.cactus(centre, 0.42 * size, green),
                }
            }
        }
    }

    fn dune(&mut self, centre: Point, size: f64) {
        let rung = |along: f64| {
            let bow = 4.0 * along * (1.0 - along);
            [0.34, 0.12].map(|rise| centre + Vec2::new(2.0 * along - 1.0, 0.2 - rise * bow) * size)
        };
        let ribbon = Ribbon { rungs: fractions(12).map(rung).collect() };
        self.shapes.push(Shape::Ribbon { ribbon, paint: self.palette.ground.mixed(self.palette.text, 0.11) });
    }

    fn rock(&mut self, centre: Point, radius: f64, turn: f64) {
        let corners = [0.0, 0.9, 2.2, 3.1, 4.1, 5.3].map(|angle| Vec2::from_angle(turn + angle) * radius);
        for (share, shift, shade) in [(1.0, 0.0, 0.42), (0.66, -0.16, 0.26)] {
            let points =
                corners.map(|corner| centre + corner * share + Vec2::new(shift, shift) * radius).into();
            self.shapes
                .push(Shape::Polygon { points, paint: self.palette.ground.mixed(self.palette.text, shade) });
        }
    }

    /// Seen from the side, as on an old map.
    fn cactus(&mut self, centre: Point, size: f64, paint: Paint) {
        let limbs: [&[(f64, f64)]; 3] = [
            &[(0.0, 1.0), (0.0, -0.9)],
            &[(0.0, 0.35), (-0.55, 0.35), (-0.55, -0.3)],
            &[(0.0, 0.1), (0.55, 0.1), (0.55, -0.55)],
        ];
        for limb in limbs {
            let points: Vec<Point> = limb.iter().map(|&point| centre + Vec2::from(point) * size).collect();
            self.shapes.push(Shape::Disc { centre: points[points.len() - 1], radius: 0.16 * size, paint });
            self.shapes.push(Shape::line(points, 0.32 * size, paint));
        }
    }
}
