//! The little models that stand for pieces, seen from above, and the looks of dice.

use std::f64::consts::TAU;

use kurbo::{Affine, Point, Vec2};

use super::{Paint, Shape};
use crate::check::PieceShape;
use crate::check::types::Type;
use crate::compile::Program;
use crate::track::Colour;

const RUBBER: Paint = Paint::hex(0x16181c);
const STEEL: Paint = Paint::hex(0x9aa1ab);
/// The width of the light rim that sets a figure off from any road, as a share of its reach.
const RIM: f64 = 0.085;

/// What one kind of die looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DieLook {
    /// Absent for plain ivory.
    pub colour: Option<Colour>,
    /// Whether all its faces could be pips. A die that goes up to 12 shows its 4 as a figure too.
    pub has_pips: bool,
}

impl DieLook {
    pub const PLAIN: Self = Self { colour: None, has_pips: true };

    /// Each die of a game, by its label.
    pub fn of_all(program: &Program) -> Vec<(String, Self)> {
        let dice = program.model().dice.iter().zip(&program.tables.dice);
        dice.map(|(die, cast)| {
            let is_numbered = *die.faces.ty.item() == Type::Number;
            let has_pips = !is_numbered || cast.faces.iter().all(|face| (1..=6).contains(face));
            (die.label.clone(), Self { colour: program.rules.colour_of_die(&die.label), has_pips })
        })
        .collect()
    }
}

/// A convex patch of a figure. The figure lies within 1 of the origin, and faces along x.
struct Part(Vec<Point>, Paint);

impl PieceShape {
    /// Whether it turns with the road. A pawn stands upright, whichever way it goes.
    pub fn has_a_front(self) -> bool {
        self != Self::Pawn
    }

    /// The figure in a player's colour, with its middle at `centre` and its nose at `centre + reach`. That middle is plain
    /// colour, with room for a number about two thirds of `reach` high.
    pub fn shapes(self, colour: Colour, centre: Point, reach: Vec2) -> Vec<Shape> {
        let reach = if self.has_a_front() { reach } else { Vec2::new(reach.length(), 0.0) };
        let place = Affine::new([reach.x, reach.y, -reach.y, reach.x, centre.x, centre.y]);
        let parts = self.parts(colour.into());
        let placed = |part: &Part| part.0.iter().map(|&point| place * point).collect::<Vec<_>>();
        let edges = [(3.4, Paint::INK.faded(0.3)), (2.0, Paint::WHITE)];
        let rims = edges.into_iter().flat_map(|(width, paint)| {
            parts.iter().map(move |part| Shape::outline(placed(part), width * RIM * reach.length(), paint))
        });
        rims.chain(parts.iter().map(|part| Shape::Polygon { points: placed(part), paint: part.1 })).collect()
    }

    fn parts(self, body: Paint) -> Vec<Part> {
        let dark = body.mixed(Paint::INK, 0.4);
        let light = body.mixed(Paint::WHITE, 0.55);
        let mut parts = Vec::new();
        match self {
            Self::Car => {
                parts.extend(both_sides(|side| slab((-0.76, -0.32), side * 0.44, 0.15, RUBBER)));
                parts.extend(both_sides(|side| slab((0.3, 0.68), side * 0.4, 0.125, RUBBER)));
                parts.push(slab((0.78, 0.98), 0.0, 0.44, dark));
                parts.push(slab((-1.0, -0.8), 0.0, 0.4, dark));
                parts.push(tapered(&[(-0.82, 0.16), (-0.3, 0.38), (0.22, 0.38), (0.98, 0.07)], body));
                parts.push(oval((0.45, 0.0), (0.12, 0.12), light));
            }
            Self::Bike => {
                parts.push(slab((0.55, 1.0), 0.0, 0.09, RUBBER));
                parts.push(slab((-1.0, -0.5), 0.0, 0.12, RUBBER));
                parts.push(slab((0.46, 0.57), 0.0, 0.44, RUBBER));
                parts.push(tapered(&[(-0.8, 0.08), (-0.2, 0.26), (0.5, 0.28), (0.8, 0.1)], dark));
                parts.push(oval((-0.04, 0.0), (0.44, 0.38), body));
                parts.push(oval((0.46, 0.0), (0.2, 0.18), light));
            }
            Self::Bicycle => {
                parts.push(slab((-1.0, 1.0), 0.0, 0.05, RUBBER));
                parts.push(slab((0.62, 0.69), 0.0, 0.34, STEEL));
                parts.extend(both_sides(|side| slab((0.1, 0.74), side * 0.29, 0.06, dark)));
                parts.push(oval((-0.42, 0.0), (0.2, 0.24), RUBBER));
                parts.push(oval((-0.02, 0.0), (0.42, 0.36), body));
                parts.push(oval((0.46, 0.0), (0.19, 0.14), light));
            }
            Self::Tank => {
                parts.extend(both_sides(|side| slab((-0.8, 0.66), side * 0.48, 0.16, RUBBER)));
                for tread in [-0.62, -0.35, -0.08, 0.19, 0.46] {
                    parts.extend(both_sides(|side| slab((tread, tread + 0.06), side * 0.5, 0.1, STEEL)));
                }
                parts.push(slab((-0.7, 0.56), 0.0, 0.42, dark));
                parts.push(slab((0.2, 1.0), 0.0, 0.08, light));
                parts.push(oval((0.0, 0.0), (0.42, 0.38), body));
            }
            Self::Boat => {
                parts
                    .push(tapered(&[(-0.9, 0.32), (-0.2, 0.46), (0.3, 0.42), (0.7, 0.25), (1.0, 0.0)], dark));
                parts.push(tapered(&[(-0.78, 0.25), (-0.2, 0.37), (0.3, 0.33), (0.8, 0.05)], body));
                parts.push(slab((0.38, 0.48), 0.0, 0.2, light));
            }
            Self::Pawn => {
                let cone = [(-0.17, -0.4), (0.17, -0.4), (0.5, 0.55), (-0.5, 0.55)];
                parts.push(oval((0.0, 0.55), (0.54, 0.2), dark));
                parts.push(Part(cone.map(Point::from).into(), body));
                parts.push(oval((0.0, -0.56), (0.3, 0.3), body));
                parts.push(oval((-0.09, -0.65), (0.08, 0.08), light));
            }
        }
        parts
    }
}

fn both_sides(part: impl Fn(f64) -> Part) -> [Part; 2] {
    [part(-1.0), part(1.0)]
}

fn slab((back, front): (f64, f64), middle: f64, half_width: f64, paint: Paint) -> Part {
    let (left, right) = (middle - half_width, middle + half_width);
    Part([(back, left), (front, left), (front, right), (back, right)].map(Point::from).into(), paint)
}

/// A body with these half widths, from its tail to its nose.
fn tapered(profile: &[(f64, f64)], paint: Paint) -> Part {
    let left = profile.iter().map(|&(along, out)| Point::new(along, -out.max(0.02)));
    let right = profile.iter().rev().map(|&(along, out)| Point::new(along, out.max(0.02)));
    Part(left.chain(right).collect(), paint)
}

fn oval(centre: (f64, f64), (long, wide): (f64, f64), paint: Paint) -> Part {
    const CORNERS: u8 = 20;
    let round = (0..CORNERS).map(|corner| Vec2::from_angle(TAU * f64::from(corner) / f64::from(CORNERS)));
    Part(round.map(|unit| Point::from(centre) + Vec2::new(unit.x * long, unit.y * wide)).collect(), paint)
}
