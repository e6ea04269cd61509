//! Straight lines across a map, from point to neighbouring point.

use std::ops::Range;

use crate::compile::Program;
use crate::compile::program::Route;
use crate::track::{Square, Track};

fn ends(program: &Program, from: i32, to: i32) -> Option<(&Track, &Square, &Square)> {
    let track = program.track.as_deref().filter(|track| track.is_map())?;
    Some((track, &track.squares()[from as usize], &track.squares()[to as usize]))
}

/// The steps of the line, of which a diagonal is one. Nothing unless the track is a map.
pub(super) fn length(program: &Program, from: i32, to: i32) -> Option<i32> {
    let (_, from, to) = ends(program, from, to)?;
    Some((to.x - from.x).abs().max((to.y - from.y).abs()))
}

/// The link from `square` for this step of the line, as a range of one link or none.
#[inline(never)]
pub(super) fn link(
    program: &Program,
    route: &Route,
    [from, to]: [i32; 2],
    square: i32,
    step: i32,
) -> Range<u32> {
    let link =
        point(program, from, to, step).and_then(|next| program.board.link(square, next, route.bearings));
    link.map_or(0..0, |link| link as u32..link as u32 + 1)
}

/// The point nearest to the line after so many steps, unless the map has a gap there. A tie goes towards the end.
fn point(program: &Program, from: i32, to: i32, steps: i32) -> Option<i32> {
    let length = length(program, from, to)?.max(1);
    let (track, from, to) = ends(program, from, to)?;
    let part = |whole: i32| whole.signum() * ((2 * steps * whole.abs() + length) / (2 * length));
    track.point_at(from.x + part(to.x - from.x), from.y + part(to.y - from.y)).map(|point| point.0 as i32)
}
