//! On a board that is zoomed in, the camera goes where the action is.

use chicane::picture::bounds_of;
use egui::{Align, Button, Layout, Ui, UiBuilder, Vec2};
use kurbo::Point;

use super::pieces;
use super::race::Race;
use crate::board::{Board, BoardView, Canvas};
use crate::look::Icon;
use crate::look::widgets::is_narrow;

/// In screen points, in a close-up: wide enough to read what is painted on a square.
const CLOSE_LANE_WIDTH: f32 = 38.0;
/// How briskly the camera catches up, per second.
const EAGERNESS: f32 = 6.0;

#[derive(Default)]
pub struct Chase {
    /// The move at which the camera arrived or was taken over, after which it is the person's to move.
    settled_at: Option<usize>,
    has_begun: bool,
}

impl Chase {
    pub fn show(&mut self, ui: &mut Ui, view: &mut BoardView, canvas: &Canvas, board: &Board, race: &Race) {
        let (camera, moves) = (canvas.camera, Some(race.view.moves_made));
        let Some(target) = action(board, race, ui.time()) else { return };
        let corner =
            UiBuilder::new().max_rect(camera.screen.shrink(10.0)).layout(Layout::top_down(Align::Min));
        let (icon, label) =
            if view.is_held() { (Icon::FIT, "Whole board") } else { (Icon::SEARCH, "Close-up") };
        let is_worth_it = view.is_held() || camera.scale(board.lane_width()) < CLOSE_LANE_WIDTH * 0.8;
        // On a phone, the squares of a whole circuit are too small to read or to tap.
        let is_cramped = is_narrow(ui.ctx()) && camera.scale(board.lane_width()) < CLOSE_LANE_WIDTH * 0.5;
        let begins_close = !std::mem::replace(&mut self.has_begun, true) && is_cramped && !view.is_held();
        if begins_close
            || is_worth_it && ui.new_child(corner).add(Button::new((icon.atom(), label))).clicked()
        {
            let size = camera.screen.size() * (0.92 * board.lane_width() as f32 / CLOSE_LANE_WIDTH);
            match view.is_held() {
                true => view.fit(),
                false => view
                    .look_at(kurbo::Rect::from_center_size(target, (f64::from(size.x), f64::from(size.y)))),
            }
            return ui.request_repaint();
        }
        let (place, middle) = (camera.to_screen(target), camera.screen.shrink2(camera.screen.size() * 0.38));
        let excess: Vec2 = place - middle.clamp(place);
        let has_arrived = excess.length() < 2.0;
        if !view.is_held() || canvas.response.dragged() || has_arrived && !race.is_busy() {
            self.settled_at = moves;
        }
        if self.settled_at != moves && !has_arrived {
            let by = -excess * (1.0 - (-EAGERNESS * ui.input(|input| input.stable_dt).min(0.1)).exp())
                / camera.zoom;
            view.pan(kurbo::Vec2::new(by.x.into(), by.y.into()));
            ui.request_repaint();
        }
    }
}

/// The middle of what a person is asked about, or else the piece that moved last.
fn action(board: &Board, race: &Race, now: f64) -> Option<Point> {
    let square_of = |piece: &usize| race.view.table.pieces[*piece].square;
    let asked = race.shown_question().and_then(|question| {
        let squares =
            question.decision.piece.iter().filter_map(square_of).chain(question.by_square.keys().copied());
        let points: Vec<Point> = squares.map(|square| board.centre(square)).collect();
        (!points.is_empty()).then(|| bounds_of(points).center())
    });
    let moving = || race.stage.latest_glide(now).map(|glide| pieces::along(board, glide, now));
    asked
        .or_else(moving)
        .or_else(|| Some(board.centre(race.view.table.standings.iter().find_map(square_of)?)))
}
