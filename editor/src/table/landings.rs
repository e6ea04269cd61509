//! Shows where the option that is pointed at could end.

use chicane::diagnostic::words::join_some;
use chicane::{Landing, Preview};
use egui::{Align2, Color32, Rect, Stroke, Ui, vec2};

use super::squares::LIT;
use crate::board::{Board, Canvas, ink};
use crate::look::props::INK;
use crate::look::theme::bold;

/// In screen points: a narrower square has no room for its chance.
pub const LETTERED_SQUARE: f32 = 22.0;
const CERTAIN: f64 = 0.995;

/// Nothing if it is certain.
pub fn chance(preview: &Preview, landing: &Landing) -> Option<String> {
    (landing.probability < CERTAIN).then(|| percent(preview, landing))
}

fn percent(preview: &Preview, landing: &Landing) -> String {
    let about = if preview.is_estimate { "about " } else { "" };
    format!("{about}{:.0}%", (100.0 * landing.probability).max(1.0))
}

/// Such as "tyre wear 2", "free or tyre wear 1", or nothing.
pub fn cost(landing: &Landing) -> String {
    if landing.costs.iter().all(String::is_empty) {
        return String::new();
    }
    let costs: Vec<&str> =
        landing.costs.iter().map(|cost| if cost.is_empty() { "free" } else { cost }).collect();
    join_some(&costs, "or")
}

/// Amber if its way tallies something.
pub fn colour(landing: &Landing) -> Color32 {
    if cost(landing).is_empty() { LIT } else { ink::AMBER }
}

/// The likelier a square, the stronger its colour.
pub fn light(ui: &Ui, canvas: &Canvas, board: &Board, preview: &Preview) {
    let likeliest =
        preview.landings.iter().map(|landing| landing.probability).fold(f64::MIN_POSITIVE, f64::max);
    let side = canvas.camera.scale(board.lane_width());
    for landing in &preview.landings {
        let strength = 0.45 + 0.4 * (landing.probability / likeliest) as f32;
        canvas.fill_square(board, landing.square, colour(landing).gamma_multiply(strength));
        canvas.outline_square(board, landing.square, Stroke::new(1.0, Color32::WHITE));
        let centre = canvas.camera.to_screen(board.centre(landing.square));
        if side >= LETTERED_SQUARE && landing.probability < CERTAIN {
            let chance = format!("{:.0}%", (100.0 * landing.probability).max(1.0));
            canvas.painter.text(
                centre,
                Align2::CENTER_CENTER,
                chance,
                bold((side * 0.33).clamp(9.0, 14.0).round()),
                INK,
            );
        }
        let said = format!(
            "May end on {}: {} {}",
            board.track.square_name(landing.square),
            percent(preview, landing),
            cost(landing)
        );
        super::announce(ui, Rect::from_center_size(centre, vec2(0.0, 0.0)), said.trim_end());
    }
}
