//! The pieces on the board: where they stand, and how they get there.

mod figure;

use std::collections::BTreeMap;

use chicane::track::SquareId;
use egui::{Color32, Pos2, Stroke, vec2};
use kurbo::{Point, Vec2};

use super::race::Race;
use super::stage::Glide;
use crate::board::{Board, Canvas};

/// In screen points: any smaller, and the number could not be read.
const SMALLEST_RADIUS: f32 = 10.0;
/// A model is long and thin, and so may reach this much further than a round counter.
const NOSE: f32 = 1.3;
/// How far above the one below it a piece of a stack is drawn, in radii.
const LIFT: f32 = 1.1;

pub fn paint(canvas: &Canvas, board: &Board, race: &Race, now: f64) {
    let radius = (canvas.camera.scale(board.lane_width()) * 0.42).clamp(SMALLEST_RADIUS, 30.0);
    let chooser = race.shown_question().and_then(|asked| asked.decision.piece);
    if let Some(glide) = race.stage.latest_glide(now).filter(|_| chooser.is_none()) {
        let behind =
            glide.path.iter().take(glide.steps_done(now) as usize + 1).map(|square| board.centre(*square));
        let trail = behind.chain([along(board, glide, now)]).map(|point| canvas.camera.to_screen(point));
        let mut trail: Vec<Pos2> = trail.collect();
        trail.dedup_by(|one, other| one.distance(*other) < 1.0);
        let colour = race.token(None, Some(glide.piece)).colour;
        canvas.painter.line(trail, Stroke::new(radius * 0.5, colour.gamma_multiply(0.7)));
    }

    let mut crowds: BTreeMap<(SquareId, bool), Vec<usize>> = BTreeMap::new();
    let mut places = Vec::new();
    for &index in race.view.table.standings.iter().rev() {
        let piece = &race.view.table.pieces[index];
        match (race.stage.glide_of(index, now), piece.square) {
            (Some(glide), _) => {
                places.push((index, canvas.camera.to_screen(along(board, glide, now)), radius))
            }
            (None, Some(square)) => crowds.entry((square, piece.aside)).or_default().push(index),
            (None, None) => {}
        }
    }
    for ((square, is_aside), crowd) in crowds {
        let centre =
            canvas.camera.to_screen(if is_aside { verge(board, square) } else { board.centre(square) });
        if is_aside {
            let tether = [centre, canvas.camera.to_screen(board.centre(square))];
            canvas.painter.extend(egui::Shape::dashed_line(
                &tether,
                Stroke::new(1.5, Color32::WHITE),
                3.0,
                2.0,
            ));
        }
        let height = |piece: usize| race.view.table.pieces[piece].height;
        if crowd.iter().any(|piece| height(*piece) > 0) {
            // The standings put the top of a stack first, so these go from the bottom up, and each covers the one below.
            let lifted =
                |piece: &usize| (*piece, centre - vec2(0.0, height(*piece) as f32 * radius * LIFT), radius);
            places.splice(0..0, crowd.iter().map(lifted));
            continue;
        }
        let radius = if crowd.len() > 1 { (radius * 0.72).max(SMALLEST_RADIUS - 1.0) } else { radius };
        let heading = board.layout.square(square).heading;
        let ahead = vec2(heading.x as f32, heading.y as f32);
        for (rank, &piece) in crowd.iter().enumerate() {
            // Two abreast, and further pairs behind them.
            let abreast =
                if rank + 1 == crowd.len() && rank % 2 == 0 { 0.0 } else { (rank % 2) as f32 - 0.5 } * 0.72;
            let forward = (rank / 2) as f32 - (crowd.len().div_ceil(2) - 1) as f32 / 2.0;
            let forward = forward * NOSE;
            places.insert(
                0,
                (piece, centre + (ahead.rot90() * abreast + ahead * forward) * radius * 1.85, radius),
            );
        }
    }
    places.sort_by_key(|(piece, ..)| Some(*piece) == chooser);
    for &(piece, centre, radius) in &places {
        let reach = figure::heading(board, race, piece, now) * f64::from(radius * NOSE);
        figure::paint(&canvas.painter, race, piece, centre, reach);
        // A ring round it would look like a limit sign.
        if Some(piece) == chooser {
            let is_free = |side: &f32| {
                let spot = centre + vec2(0.0, side * (radius + 6.0));
                places.iter().all(|(other, at, reach)| *other == piece || at.distance(spot) > *reach)
            };
            let side = [-1.0, 1.0].into_iter().find(is_free).unwrap_or(-1.0);
            let tip = centre + vec2(0.0, side * radius * 1.05);
            let pointer = vec![tip, tip + side * vec2(7.0, 11.0), tip + side * vec2(-7.0, 11.0)];
            let colour = race.token(None, Some(piece)).colour;
            canvas.painter.add(egui::Shape::convex_polygon(
                pointer,
                colour,
                Stroke::new(1.5, Color32::WHITE),
            ));
        }
    }
}

/// Where a gliding piece is.
pub fn along(board: &Board, glide: &Glide, now: f64) -> Point {
    let done = glide.steps_done(now);
    let centre = |step: usize| board.centre(glide.path[step.min(glide.path.len() - 1)]);
    centre(done as usize).lerp(centre(done as usize + 1), done.fract())
}

/// The nearest spot beside the road, or a corner of the square if there is none.
fn verge(board: &Board, square: SquareId) -> Point {
    let shape = board.layout.square(square);
    let right = Vec2::new(-shape.heading.y, shape.heading.x) * board.lane_width();
    let mut spots = [1.1, -1.1, 2.1, -2.1, 3.1, -3.1].into_iter().map(|lanes| shape.centre + right * lanes);
    let free = spots.find(|spot| board.square_at(*spot).is_none()).filter(|_| !board.track.is_map());
    free.unwrap_or(shape.centre + (right + shape.heading * board.lane_width()) * 0.35)
}
