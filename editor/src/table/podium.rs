//! The pictures of a result: the podium, and the chart of positions by round.

use chicane::diagnostic::words::{count, ordinal};
use egui::{Align2, CornerRadius, FontId, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::race::Race;
use crate::look::Palette;
use crate::look::props::{INK, Token, inscribe, place};
use crate::look::theme::{bold, rgb};
use crate::look::widgets::caption;

/// Gold, silver and bronze.
pub const MEDALS: [u32; 3] = [0xf2c744, 0xc9ced6, 0xd99a62];
const STEP_WIDTH: f32 = 92.0;
/// Where each step stands, the winner's first. Ties can make more than three.
const SIDES: [f32; 5] = [0.0, -1.0, 1.0, 2.0, -2.0];

/// `ranked` holds each seat with its rank, best first. Those who share a rank stand equally high.
pub fn show(ui: &mut Ui, race: &Race, ranked: &[(usize, usize)]) {
    let medallists = ranked.partition_point(|(_, rank)| *rank <= MEDALS.len());
    let top = &ranked[..medallists.min(SIDES.len())];
    let step_width = STEP_WIDTH.min(ui.available_width() / top.len().max(1) as f32);
    let names: Vec<String> = top
        .iter()
        .map(|(seat, rank)| format!("{} {}", ordinal(*rank), race.name(Some(*seat), None)))
        .collect();
    let room = place(
        ui,
        vec2(ui.available_width(), 112.0),
        &format!("Podium: {}", names.join(", ")),
        Sense::hover(),
    )
    .rect;
    let middle =
        room.center().x - step_width * SIDES[..top.len()].iter().sum::<f32>() / top.len().max(1) as f32;
    for (&(seat, rank), side) in top.iter().zip(SIDES) {
        let level = rank.clamp(1, MEDALS.len()) - 1;
        let foot = pos2(middle + side * step_width, room.bottom());
        let step =
            Align2::CENTER_BOTTOM.anchor_size(foot, vec2(step_width - 3.0, 54.0 - 14.0 * level as f32));
        ui.painter().rect_filled(step, CornerRadius { nw: 5, ne: 5, sw: 0, se: 0 }, rgb(MEDALS[level]));
        ui.painter().text(step.center(), Align2::CENTER_CENTER, rank, bold(19.0), INK);
        // The seat's number would be read as a place.
        Token { number: None, ..race.token(Some(seat), None) }.paint(
            ui.painter(),
            step.center_top() - vec2(0.0, 18.0),
            15.0,
        );
        let name = Rect::from_center_size(step.center_top() - vec2(0.0, 45.0), vec2(step_width - 6.0, 18.0));
        inscribe(
            ui.painter(),
            name,
            &race.name(Some(seat), None).replace(' ', "\u{a0}"),
            13.0,
            Palette::of(ui).text,
        );
    }
}

/// A line for each piece, from the grid on the left to the result on the right. Nothing if nobody ever changed places.
pub fn chart(ui: &mut Ui, race: &Race) {
    let rounds = &race.view.order_by_round;
    if rounds.windows(2).all(|pair| pair[0] == pair[1]) {
        return;
    }
    caption(ui, "Positions by round");
    let (pieces, last) = (rounds[0].len(), rounds.len() - 1);
    let row_height = (170.0 / pieces as f32).clamp(13.0, 22.0);
    let name = format!("Chart of positions over {}", count(last, "round"));
    let room =
        place(ui, vec2(ui.available_width(), row_height * pieces as f32 + 16.0), &name, Sense::hover()).rect;
    let (left, right) = (room.left() + 24.0, room.right() - 12.0);
    let point = |round: usize, position: usize| {
        pos2(
            egui::lerp(left..=right, round as f32 / last as f32),
            room.top() + row_height * (position as f32 + 0.5),
        )
    };
    let (painter, palette, small) = (ui.painter(), Palette::of(ui), FontId::proportional(10.0));
    for position in 0..pieces {
        painter.hline(left..=right, point(0, position).y, Stroke::new(1.0, palette.line));
        painter.text(
            point(0, position) - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            position + 1,
            small.clone(),
            palette.faint,
        );
    }
    for round in (0..=last).step_by(last.div_ceil(8)) {
        let label = if round == 0 { "Start".to_owned() } else { round.to_string() };
        painter.text(
            pos2(point(round, 0).x, room.bottom()),
            Align2::CENTER_BOTTOM,
            label,
            small.clone(),
            palette.faint,
        );
    }
    // The winner is painted last, and so lies on top. A very long race is thinned to what the chart can show.
    let sampled = (0..last).step_by(last.div_ceil(300)).chain([last]);
    for &piece in rounds[last].iter().rev() {
        let position = |round: usize| rounds[round].iter().position(|other| *other == piece);
        let line: Vec<Pos2> =
            sampled.clone().filter_map(|round| Some(point(round, position(round)?))).collect();
        let (token, end) = (race.token(None, Some(piece)), line[line.len() - 1]);
        painter.line(line, Stroke::new(2.0, token.colour));
        token.paint(painter, end, (row_height / 2.0).min(9.0));
    }
}
