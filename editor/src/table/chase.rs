//! On a board that is zoomed in, the camera goes where the action is.

use chicane::Driver;
use chicane::picture::bounds_of;
use egui::{Align, Button, Layout, Ui, UiBuilder, Vec2};
use kurbo::{Point, Size};

use super::landings::LETTERED_SQUARE;
use super::race::Race;
use super::{overview, pieces};
use crate::board::{Board, BoardView, Canvas};
use crate::look::Icon;
use crate::look::widgets::is_narrow;

/// In screen points, in a close-up: wide enough to read what is painted on a square.
const CLOSE_LANE_WIDTH: f32 = 34.0;
const SQUARES_AHEAD: usize = 10;
/// How briskly the camera catches up, per second.
const EAGERNESS: f32 = 6.0;

#[derive(Default)]
pub struct Chase {
    /// The move, and the option previewed, at which the camera arrived or was taken over. It is then the person's to move.
    settled_at: Option<(usize, Option<usize>)>,
    /// Whether the screen was narrow when it was last decided whether to begin in close-up.
    decided_for: Option<bool>,
}

impl Chase {
    pub fn show(&mut self, ui: &mut Ui, view: &mut BoardView, canvas: &Canvas, board: &Board, race: &Race) {
        overview::paint(ui, canvas, board, race);
        let previewing = race.shown_question().filter(|question| question.preview().is_some());
        let moment = Some((race.view.moves_made, previewing.and_then(|question| question.pointed_at)));
        let camera = canvas.camera;
        let Some(target) = action(board, race, camera.in_sight().size(), ui.time()) else { return };
        let corner =
            UiBuilder::new().max_rect(camera.screen.shrink(10.0)).layout(Layout::top_down(Align::Min));
        let (icon, label) =
            if view.is_held() { (Icon::FIT, "Whole board") } else { (Icon::SEARCH, "Close-up") };
        let is_worth_it = view.is_held() || camera.scale(board.lane_width()) < CLOSE_LANE_WIDTH * 0.8;
        // Whoever plays must be able to read the signs and the chances, and to hit a square.
        let is_cramped = camera.scale(board.lane_width()) < LETTERED_SQUARE
            && race.view.seats.iter().any(|seat| seat.driver == Driver::Human);
        let is_new = self.decided_for.replace(is_narrow(ui.ctx())) != Some(is_narrow(ui.ctx()));
        let begins_close = is_new && is_cramped && !view.is_held();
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
            self.settled_at = moment;
        }
        if self.settled_at != moment && !has_arrived {
            let by = -excess * (1.0 - (-EAGERNESS * ui.input(|input| input.stable_dt).min(0.1)).exp())
                / camera.zoom;
            view.pan(kurbo::Vec2::new(by.x.into(), by.y.into()));
            ui.request_repaint();
        }
    }
}

/// The middle of what a person is asked about, or else the piece that moved last.
fn action(board: &Board, race: &Race, in_sight: Size, now: f64) -> Option<Point> {
    let square_of = |piece: &usize| race.view.table.pieces[*piece].square;
    let asked = race.shown_question().and_then(|question| {
        let ends: Vec<Point> = question.destinations().map(|square| board.centre(square)).collect();
        let start = question.decision.piece.as_ref().and_then(square_of);
        // Whoever picks a speed needs to see what is coming.
        let ahead = std::iter::successors(start, |square| board.track.square(*square).next);
        let in_sight_from_it = ahead.take(if ends.is_empty() { SQUARES_AHEAD } else { 1 });
        let all: Vec<Point> =
            in_sight_from_it.map(|square| board.centre(square)).chain(ends.iter().copied()).collect();
        let whole = (!all.is_empty()).then(|| bounds_of(all))?;
        // Where a move ends matters more than where it begins.
        let fits = whole.width() < 0.8 * in_sight.width && whole.height() < 0.8 * in_sight.height;
        Some(if fits || ends.is_empty() { whole } else { bounds_of(ends) }.center())
    });
    let moving = || race.stage.latest_glide(now).map(|glide| pieces::along(board, glide, now));
    asked
        .or_else(moving)
        .or_else(|| Some(board.centre(race.view.table.standings.iter().find_map(square_of)?)))
}
