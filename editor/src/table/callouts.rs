//! What befalls a piece, shown where it stands: a number lost or gained, a rule, a card, a hit, the flag.

use std::ops::Range;

use chicane::diagnostic::words::label_from_name;
use chicane::{Citation, Detail, Line, LineKind, SquareId, TableView};
use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::results::paint_chequered_flag;
use crate::board::{Board, Canvas};
use crate::look::props::INK;
use crate::look::theme::{bold, rgb};

/// What the rules say is left to the log if it is longer.
const LONGEST_TEXT: usize = 40;
const LOSS: Color32 = rgb(0xd6372c);

pub struct Callout {
    pub square: SquareId,
    pub text: String,
    pub tone: Tone,
    /// The kind and the rule of the line that it comes from.
    pub kind: LineKind,
    pub rule: Option<String>,
    /// Where the piece stands whose turn has harmed this one.
    pub struck_from: Option<SquareId>,
    /// In the window's seconds.
    pub during: Range<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    News,
    Loss,
    Finish,
}

/// The piece that a line is news about, and that news.
pub fn news_in(line: &Line<Citation>, table: &TableView) -> Option<(usize, String, Tone)> {
    let (text, tone) = match (&line.detail, line.kind) {
        (Detail::Change { piece, text, is_loss }, _) => {
            return Some(((*piece)?, text.clone(), if *is_loss { Tone::Loss } else { Tone::News }));
        }
        // A card that is only a number lies in the tray, and the move shows it.
        (Detail::Cards(cards), _) if cards.len() == 1 && cards[0].parse::<i32>().is_err() => {
            (cards[0].clone(), Tone::News)
        }
        (_, LineKind::Leave) if table.pieces[line.piece?].retired => ("Out".to_owned(), Tone::Loss),
        (_, LineKind::Leave) => ("Finished".to_owned(), Tone::Finish),
        (_, LineKind::Rule) => (label_from_name(line.rule.as_ref()?), Tone::News),
        (_, LineKind::Say | LineKind::Remark) => (line.text.trim_end_matches('.').to_owned(), Tone::News),
        _ => return None,
    };
    Some((line.piece?, text, tone)).filter(|(_, text, _)| text.chars().count() <= LONGEST_TEXT)
}

/// The nearest place within `room` where a bubble covers no other: above them, or below where there is no room above.
fn free_place(bubble: Rect, room: Rect, taken: &[Rect]) -> Rect {
    let bubble =
        Rect::from_center_size(room.shrink2(bubble.size() / 2.0).clamp(bubble.center()), bubble.size());
    let rows = 2 * taken.len() as i32;
    let places = (0..=rows)
        .map(|row| -row)
        .chain(1..=rows)
        .map(|row| bubble.translate(vec2(0.0, row as f32 * (bubble.height() + 3.0))));
    let mut free = places.filter(|place| {
        room.expand(1.0).contains_rect(*place) && taken.iter().all(|other| !other.intersects(*place))
    });
    free.next().unwrap_or(bubble)
}

/// Each rises a little, and fades.
pub fn paint(ui: &Ui, canvas: &Canvas, board: &Board, callouts: &[Callout]) {
    let now = ui.time();
    let mut taken: Vec<Rect> = Vec::new();
    for callout in callouts.iter().filter(|callout| callout.during.contains(&now)) {
        let age = ((now - callout.during.start) / (callout.during.end - callout.during.start)) as f32;
        let mut painter = canvas.painter.clone();
        painter.multiply_opacity((4.0 * (1.0 - age)).min(1.0));
        let centre = canvas.camera.to_screen(board.centre(callout.square));
        if let Some(from) = callout.struck_from {
            let from = canvas.camera.to_screen(board.centre(from));
            painter.line_segment(
                [from, from.lerp(centre, (8.0 * age).min(1.0))],
                Stroke::new(3.0, rgb(0xffd23f)),
            );
            for ray in (0..10).map(|ray| Vec2::angled(ray as f32 * std::f32::consts::TAU / 10.0)) {
                let reach = 26.0 * (5.0 * age).min(1.0);
                painter.line_segment(
                    [centre + ray * reach * 0.55, centre + ray * reach],
                    Stroke::new(2.5, LOSS),
                );
            }
        }
        let (fill, ink) =
            if callout.tone == Tone::Loss { (LOSS, Color32::WHITE) } else { (Color32::WHITE, INK) };
        let galley = painter.layout_no_wrap(callout.text.clone(), bold(12.0), ink);
        let flag = if callout.tone == Tone::Finish { 22.0 } else { 0.0 };
        let foot = centre - vec2(0.0, 18.0 + 8.0 * age);
        let bubble = Align2::CENTER_BOTTOM.anchor_size(foot, galley.size() + vec2(12.0 + flag, 5.0));
        let bubble = free_place(bubble, canvas.response.rect, &taken);
        taken.push(bubble);
        painter.rect(bubble, 6, fill, Stroke::new(1.0, INK), StrokeKind::Outside);
        if callout.tone == Tone::Finish {
            paint_chequered_flag(
                &painter,
                Rect::from_min_size(bubble.min + vec2(6.0, 3.0), vec2(17.5, 14.0)),
            );
        }
        painter.galley(bubble.min + vec2(6.0 + flag, 2.5), galley, ink);
        let struck = if callout.struck_from.is_some() { ", struck" } else { "" };
        let said = format!("At {}{struck}: {}", board.track.square_name(callout.square), callout.text);
        super::announce(ui, Rect::from_center_size(centre, Vec2::ZERO), &said);
    }
}
