//! The table of a game that has no board: the players' mats, and the dice and cards between them.

use chicane::compile::Seat;
use chicane::{FieldView, Waiting};
use egui::{Align, Align2, Color32, Layout, Rect, RichText, Stroke, Ui, UiBuilder, vec2};

use super::race::Race;
use super::spread;
use crate::look::props::Token;
use crate::look::theme::{bold, rgb, seat_colour};
use crate::look::widgets::card_frame;

const GAP: f32 = 12.0;

fn lay_cloth(ui: &Ui) {
    ui.painter().rect_filled(ui.max_rect(), 0, rgb(if ui.visuals().dark_mode { 0x16372b } else { 0x2f7a58 }));
}

/// The table before the game, with the seats round it.
pub fn show_seats(ui: &Ui, seats: &[Seat]) {
    lay_cloth(ui);
    let (painter, centre) = (ui.painter(), ui.max_rect().center());
    painter.text(
        centre,
        Align2::CENTER_CENTER,
        "This game needs no board",
        bold(15.0),
        Color32::from_white_alpha(170),
    );
    for (index, Seat { name, colour, .. }) in seats.iter().enumerate() {
        let turn = std::f32::consts::TAU * (0.25 + index as f32 / seats.len() as f32);
        let place = centre + egui::Vec2::angled(turn) * ui.max_rect().size() * 0.3;
        Token { colour: seat_colour(*colour), number: Some(index + 1) }.paint(painter, place, 22.0);
        painter.text(place + vec2(0.0, 28.0), Align2::CENTER_TOP, name, bold(14.0), Color32::WHITE);
    }
}

pub fn show(ui: &mut Ui, race: &Race) {
    lay_cloth(ui);
    let room = ui.max_rect();
    let (players, inner) = (&race.view.table.players, room.shrink(24.0));
    let width = ((inner.width() + GAP) / players.len() as f32 - GAP).min(190.0);
    let left = inner.center().x - ((width + GAP) * players.len() as f32 - GAP) / 2.0;
    let acting = race.shown_question().map(|asked| asked.decision.seat);
    let acting = acting.or_else(|| match &race.view.waiting {
        Waiting::People(seats) if !race.is_busy() => seats.first().copied(),
        _ => None,
    });
    let acting = acting.or_else(|| race.view.log.last()?.seat).filter(|_| !race.view.is_over());
    for (seat, player) in players.iter().enumerate() {
        let mat =
            Rect::from_min_size((left + (width + GAP) * seat as f32, inner.top()).into(), vec2(width, 200.0));
        let ui = &mut ui.new_child(UiBuilder::new().id_salt(seat).max_rect(mat));
        let edge = if acting == Some(seat) { race.colour(Some(seat)) } else { Color32::TRANSPARENT };
        card_frame(ui).stroke(Stroke::new(3.0, edge)).show(ui, |ui| {
            ui.vertical_centered(|ui| {
                race.token(Some(seat), None).show(ui, 28.0);
                ui.add(egui::Label::new(RichText::new(&player.name).font(bold(14.0))).truncate());
                for field in FieldView::on_dashboard(&player.fields).take(2) {
                    ui.label(RichText::new(&field.text).font(bold(28.0)));
                    ui.label(RichText::new(&field.label).small().weak());
                }
            });
        });
    }
    let (seat, piece) = race.stage.actor;
    let props = &race.stage.props;
    if !props.is_empty() {
        let size = vec2((props.len() as f32 * 77.0).min(inner.width()), 96.0);
        let middle = Rect::from_center_size(inner.lerp_inside(vec2(0.5, 0.68)), size);
        let above = middle.center_top() - vec2(0.0, 4.0);
        let name = race.name(seat, piece);
        ui.painter().text(above, Align2::CENTER_BOTTOM, name, bold(14.0), Color32::WHITE);
        let row = UiBuilder::new().max_rect(middle).layout(Layout::left_to_right(Align::Center));
        spread::show(&mut ui.new_child(row), props, 72.0);
    }
}
