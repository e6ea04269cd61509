//! One piece on the board, as the model that its rules ask for, facing the way that it goes.

use chicane::picture::Shape;
use chicane::record::Detail;
use chicane::track::Colour;
use egui::{Align2, Painter, Pos2, Stroke};
use kurbo::{Point, Vec2};

use crate::board::Board;
use crate::look::props::legible_on;
use crate::look::theme::{bold, paint_colour};
use crate::table::race::Race;

/// How far back the log is searched for a piece's last move on a map.
const LINES_REMEMBERED: usize = 400;

/// `reach` is from the piece's middle to its nose, in screen points.
pub fn paint(painter: &Painter, race: &Race, piece: usize, centre: Pos2, reach: Vec2) {
    let token = race.token(None, Some(piece));
    let shape = race.rules.shape_of(&race.view.table.pieces[piece].kind);
    let colour = Colour(token.colour.r(), token.colour.g(), token.colour.b());
    let on_screen =
        |points: Vec<Point>| points.iter().map(|at| Pos2::new(at.x as f32, at.y as f32)).collect();
    for part in shape.shapes(colour, Point::new(centre.x.into(), centre.y.into()), reach) {
        if let Shape::Polygon { points, paint } = part {
            painter.add(egui::Shape::convex_polygon(on_screen(points), paint_colour(paint), Stroke::NONE));
        } else if let Shape::Line { points, width, paint, .. } = part {
            painter.add(egui::Shape::closed_line(
                on_screen(points),
                Stroke::new(width as f32, paint_colour(paint)),
            ));
        }
    }
    if let Some(number) = token.number {
        let reach = reach.length() as f32;
        let size = (reach * if number < 10 { 0.7 } else { 0.56 }).round();
        let place = centre + egui::vec2(0.0, if shape.has_a_front() { 0.0 } else { 0.24 * reach });
        painter.text(place, Align2::CENTER_CENTER, number, bold(size), legible_on(token.colour));
    }
}

/// Along the road. On a map, the way that it last went, or else towards the middle.
pub fn heading(board: &Board, race: &Race, piece: usize, now: f64) -> Vec2 {
    let towards =
        |from: Point, to: Point| Some(to - from).filter(|way| way.length() > 1e-9).map(Vec2::normalize);
    let on_the_way = race.stage.glide_of(piece, now).map(|glide| {
        let step = (glide.steps_done(now) as usize).min(glide.path.len().saturating_sub(2));
        (
            glide.path[step],
            glide.path[(step + 1).min(glide.path.len() - 1)],
            glide.steps_done(now) - step as f64,
        )
    });
    let square = race.view.table.pieces[piece].square;
    let found = match (board.track.is_map(), on_the_way) {
        (false, Some((from, to, share))) => {
            let [from, to] = [from, to].map(|square| board.layout.square(square).heading);
            towards(Point::ZERO, from.lerp(to, share).to_point())
        }
        (false, None) => square.map(|square| board.layout.square(square).heading),
        (true, Some((from, to, _))) => towards(board.centre(from), board.centre(to)),
        (true, None) => {
            let lines = race.view.log.iter().rev().take(LINES_REMEMBERED);
            let last_step = lines.filter(|line| line.piece == Some(piece)).find_map(|line| {
                let Detail::Path(path) = &line.detail else { return None };
                let [from, to] = path.last_chunk()?;
                towards(board.centre(*from), board.centre(*to))
            });
            let inwards = || towards(board.centre(square?), board.layout.bounds().center());
            last_step.or_else(|| inwards().map(|way| Vec2::new(way.x.signum(), 0.0)))
        }
    };
    found.unwrap_or(Vec2::new(1.0, 0.0))
}
