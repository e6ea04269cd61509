//! Opens tight corners and moves close stretches apart, until the road fits everywhere.
//!
//! A board's road is some ten times wider than a real one, so nearly every real circuit needs this. Pushes are spread
//! along the road, widely at first, so that a whole stretch moves aside and keeps its shape.

use std::f64::consts::PI;

use kurbo::Vec2;

use super::road::{PIT_WIDTH, Road, side_of};
use super::start::is_by_pits;
use crate::import::curve::{Curve, divide};
use crate::limits;
use crate::track::Side;

/// A centre line with room for its road, measured in squares.
pub(super) struct Eased {
    pub curve: Curve,
    /// How much larger it is than the outline.
    pub scale: f64,
}

const ROUNDS: usize = 600;
/// Corners open gradually, so that the sides of a thin hairpin part before its tip is cut off.
const OPENING_ROUNDS: usize = 40;
/// The share of the clearance, or of the radius, that may be missing at the end.
const TOLERANCE: f64 = 0.04;
/// More neighbours than this for each point is a scribble.
const MOST_NEIGHBOURS: usize = 100;

/// Moving one point costs about as much as comparing this many pairs.
const EFFORT_OF_A_POINT: usize = 20;

/// Nothing if the shape cannot be made to fit with the `effort` that is left.
pub(super) fn ease(so_far: Eased, road: Road, pits: Option<Side>, effort: &mut usize) -> Option<Eased> {
    let Eased { mut curve, mut scale } = so_far;
    let steps = curve.steps();
    for round in 0..ROUNDS {
        let places = divide(&curve.step_lengths(), steps);
        curve = curve.through(&places);
        scale *= road.scale_to_squares(&mut curve);
        if !scale.is_normal() {
            return None;
        }

        let room = Room { road, pits, step: curve.even_step() };
        let pairs = curve.near_pairs(road.clearance() + PIT_WIDTH, curve.points.len() * MOST_NEIGHBOURS)?;
        *effort = effort.checked_sub(pairs.len() + EFFORT_OF_A_POINT * steps)?;
        let pushes = room.pushes(&curve, pairs)?;
        let crowding = pushes.iter().map(|push| push.hypot()).fold(0.0, f64::max) / road.clearance();
        let too_tight =
            |index| curve.turn(index).abs() > room.sharpest_turn(&curve, index) * (1.0 + TOLERANCE);
        if crowding < TOLERANCE && !(0..curve.points.len()).any(too_tight) {
            return Some(Eased { curve, scale });
        }

        let spread = road.least_radius() * (0.8 + 3.5 * (-(round as f64) / 120.0).exp());
        let moves = curve.blur(&pushes, spread / room.step);
        for (point, push) in curve.points.iter_mut().zip(moves) {
            // Small moves, so that no stretch jumps over another.
            *point += push * (room.step / 4.0 / push.hypot()).min(0.4);
        }
        room.open_corners(&mut curve, ((round + 1) as f64 / OPENING_ROUNDS as f64).min(1.0));
    }
    None
}

/// How much room each point of an evenly stepped curve needs.
struct Room {
    road: Road,
    pits: Option<Side>,
    step: f64,
}

impl Room {
    fn has_pits_on(&self, curve: &Curve, index: usize, side: Side) -> bool {
        self.pits == Some(side) && is_by_pits(curve, index, self.step)
    }

    fn sharpest_turn(&self, curve: &Curve, index: usize) -> f64 {
        let round_the_pits = self.has_pits_on(curve, index, side_of(curve.turn(index)));
        self.step
            / if round_the_pits { self.road.clearance() + 1.5 * PIT_WIDTH } else { self.road.least_radius() }
    }

    /// Moves each point that turns too sharply towards the line between its neighbours.
    fn open_corners(&self, curve: &mut Curve, strictness: f64) {
        for _ in 0..4 {
            let relief = |index: usize| {
                let excess = curve.turn(index).abs() - self.sharpest_turn(curve, index) / strictness;
                if excess <= 0.0 {
                    return Vec2::ZERO;
                }
                let [before, after] = [-1, 1].map(|offset| curve.points[curve.shifted(index, offset)]);
                (before.midpoint(after) - curve.points[index]) * (0.8 * excess / curve.turn(index).abs())
            };
            let moves: Vec<Vec2> = (0..curve.points.len()).map(relief).collect();
            curve.points.iter_mut().zip(moves).for_each(|(point, relief)| *point += relief);
        }
    }

    /// For each point, the move that would clear it of the stretch that crowds it most. `pairs` lie near each other.
    fn pushes(&self, curve: &Curve, pairs: Vec<(usize, usize)>) -> Option<Vec<Vec2>> {
        let bridges: Vec<_> = pairs.iter().copied().filter(|&(a, b)| curve.crosses(a, b)).collect();
        if bridges.len() > limits::IMPORT_BRIDGES {
            return None;
        }
        // A point between two stretches is pushed from both sides, and may only move by the difference.
        let mut from_each_side = vec![[Vec2::ZERO; 2]; curve.points.len()];
        for (first, second) in pairs {
            let apart = curve.points[second] - curve.points[first];
            let shortfall = self.wanted_gap(curve, first, second, &bridges) - apart.hypot();
            if shortfall <= 0.0 {
                continue;
            }
            for (index, away) in [(first, -apart), (second, apart)] {
                let heading = curve.heading(index);
                let away = if away.hypot() > 1e-9 { away.normalize() } else { heading.turn_90() };
                let strongest = &mut from_each_side[index][side_of(heading.cross(away)) as usize];
                if shortfall > strongest.hypot() {
                    *strongest = away * shortfall;
                }
            }
        }
        Some(from_each_side.into_iter().map(|[left, right]| left + right).collect())
    }

    fn wanted_gap(&self, curve: &Curve, first: usize, second: usize, bridges: &[(usize, usize)]) -> f64 {
        let along = |from: usize, to: usize| curve.offset(from, to).abs() as f64 * self.step;
        let half_circle = PI * self.road.least_radius();
        if along(first, second) < half_circle {
            return 0.0;
        }
        let pits_face = |index: usize, other: usize| {
            let side = curve.heading(index).cross(curve.points[other] - curve.points[index]);
            self.has_pits_on(curve, index, side_of(side))
        };
        let pits_between = along(first, second) > 1.5 * half_circle
            && (pits_face(first, second) || pits_face(second, first));
        let gap = self.road.clearance() + if pits_between { PIT_WIDTH } else { 0.0 };
        // Near a bridge the two roads need only part as they do when they cross at a good angle.
        let at_bridge = |(one, other): (usize, usize)| {
            let behind = along(first, one);
            let is_near = 0.8 * (behind - self.step) < gap;
            is_near.then(|| 0.8 * (behind.hypot(along(second, other)) - self.step))
        };
        bridges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).filter_map(at_bridge).fold(gap, f64::min)
    }
}
