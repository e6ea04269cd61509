//! Shows where the option that is pointed at could end.

use std::collections::{BTreeMap, BTreeSet};

use chicane::diagnostic::words::join_some;
use chicane::{Landing, Preview};
use egui::{Align2, Color32, Rect, Stroke, Ui, vec2};

use super::squares::LIT;
use crate::board::{Board, Canvas, ink};
use crate::look::props::INK;
use crate::look::theme::{bold, rgb};

/// In screen points: a narrower square has no room for its chance.
pub const LETTERED_SQUARE: f32 = 22.0;
const CERTAIN: f64 = 0.995;
const MAY_COST: Color32 = rgb(0xf4e9a6);

/// Nothing if it is certain.
pub fn chance(preview: &Preview, landing: &Landing) -> Option<String> {
    (landing.probability < CERTAIN).then(|| percent(preview, landing))
}

/// Such as "17% each" or "33% to 100%". Nothing if all are certain.
pub fn chances(preview: &Preview, run: &[Landing]) -> Option<String> {
    let order = |one: &&Landing, other: &&Landing| one.probability.total_cmp(&other.probability);
    let (least, most) =
        (chance(preview, run.iter().min_by(order)?)?, percent(preview, run.iter().max_by(order)?));
    Some(match run.len() {
        1 => least,
        _ if least == most => format!("{least} each"),
        _ => format!("{least} to {}", most.trim_start_matches("about ")),
    })
}

fn percent(preview: &Preview, landing: &Landing) -> String {
    let about = if preview.is_estimate { "about " } else { "" };
    format!("{about}{:.0}%", (100.0 * landing.probability).max(1.0))
}

/// Such as "tyre wear 2", "free or tyre wear 1", "braking up to 7", or nothing.
pub fn cost(run: &[Landing]) -> String {
    let costs: &BTreeSet<String> = &run.iter().flat_map(|landing| landing.costs.iter().cloned()).collect();
    if costs.iter().all(String::is_empty) {
        return String::new();
    }
    if costs.len() > 2 {
        return span_of(costs);
    }
    let costs: Vec<&str> = costs.iter().map(|cost| if cost.is_empty() { "free" } else { cost }).collect();
    join_some(&costs, "or")
}

/// Whether their costs differ only in how much.
pub fn cost_the_same_things(one: &Landing, other: &Landing) -> bool {
    let things = |landing: &Landing| -> BTreeSet<String> {
        landing.costs.iter().map(|cost| cost.replace(|letter: char| letter.is_ascii_digit(), "")).collect()
    };
    things(one) == things(other)
}

/// Many costs in a few words: the least and the most of each thing that they count.
fn span_of(costs: &BTreeSet<String>) -> String {
    let mut amounts: BTreeMap<&str, Vec<Option<u32>>> = BTreeMap::new();
    for tally in costs.iter().flat_map(|cost| cost.split(", ")).filter(|tally| !tally.is_empty()) {
        let counted = tally.rsplit_once(' ').and_then(|(label, amount)| Some((label, amount.parse().ok()?)));
        let (label, amount) = counted.map_or((tally, None), |(label, amount)| (label, Some(amount)));
        amounts.entry(label).or_default().push(amount);
    }
    let spans = amounts.iter().map(|(label, amounts)| {
        let is_certain = amounts.len() == costs.len();
        match amounts.iter().flatten().min().zip(amounts.iter().flatten().max()) {
            None if is_certain => (*label).to_owned(),
            None => format!("perhaps {label}"),
            Some((_, most)) if !is_certain => format!("{label} up to {most}"),
            Some((least, most)) if least == most => format!("{label} {most}"),
            Some((least, most)) => format!("{label} {least} to {most}"),
        }
    });
    join_some(&spans.collect::<Vec<_>>(), "and")
}

pub fn may_be_free(landing: &Landing) -> bool {
    landing.costs.contains("")
}

/// Amber if its way always has a price, and pale if that is up to chance.
pub fn colour(landing: &Landing) -> Color32 {
    match may_be_free(landing) {
        _ if landing.is_harmless => LIT,
        true => MAY_COST,
        false => ink::AMBER,
    }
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
            cost(std::slice::from_ref(landing))
        );
        super::announce(ui, Rect::from_center_size(centre, vec2(0.0, 0.0)), said.trim_end());
    }
}
