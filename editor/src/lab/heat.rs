//! A heat map laid over a board.

use std::sync::Arc;

use chicane::playtest::{HeatMap, Report, Subject};
use chicane::track::{Colour, MarkDeclaration, Track};
use egui::{Color32, Rect, Sense, Ui, vec2};

use crate::board::{Board, BoardView, Canvas};
use crate::look::fields::drop_down;
use crate::look::theme::paint_colour;

/// The map of `subject`, or else the report's first.
pub fn chosen<'a>(report: &'a Report, subject: &Subject) -> Option<&'a HeatMap> {
    report.heat_map(subject).or(report.heat_maps.first())
}

pub fn picker(ui: &mut Ui, report: &Report, subject: &mut Subject, width: f32) {
    let Some(shown) = chosen(report, subject).map(|map| &map.subject) else { return };
    let mut picked = shown;
    drop_down(
        ui,
        "Heat map",
        width,
        &mut picked,
        report.heat_maps.iter().map(|map| (&map.subject, map.subject.label())),
    );
    if picked != shown {
        subject.clone_from(picked);
    }
}

/// A board with no colours but the heat's.
pub fn board(track: &Arc<Track>, declared: &[MarkDeclaration]) -> Arc<Board> {
    Board::new(Arc::clone(track), &HeatMap::grey_marks(track, declared, Colour(0x8d, 0x94, 0x9e)))
}

/// Over the whole of each square of a [`board`].
pub fn paint(view: &BoardView, canvas: &Canvas, board: &Board, map: &HeatMap) {
    canvas.fill_all(canvas.squares_in_sight(board).filter_map(|square| {
        let inside = board.layout.square(square).ribbon.inset(0.07 * board.lane_width());
        Some((inside, paint_colour(map.paint(square)?)))
    }));
    view.raise_lettering(canvas);
}

/// As a spot in the middle of each square, with a dark rim, so that a square's own colour still shows around it.
pub fn paint_spots(view: &BoardView, canvas: &Canvas, board: &Board, map: &HeatMap) {
    const RIM: Color32 = Color32::from_rgb(0x22, 0x25, 0x2b);
    for (inset, is_rim) in [(0.24, true), (0.28, false)] {
        canvas.fill_all(canvas.squares_in_sight(board).filter_map(|square| {
            let heat = RIM.blend(paint_colour(map.paint(square)?));
            Some((
                board.layout.square(square).ribbon.inset(inset * board.lane_width()),
                if is_rim { RIM } else { heat },
            ))
        }));
    }
    view.raise_lettering(canvas);
}

/// The scale of colours, from seldom to often.
pub fn legend(ui: &mut Ui) {
    const STEPS: usize = 16;
    let (rect, _) = ui.allocate_exact_size(vec2(80.0, 10.0), Sense::hover());
    let step = vec2(rect.width() / STEPS as f32, rect.height());
    for index in 0..STEPS {
        let part = Rect::from_min_size(rect.min + vec2(step.x * index as f32, 0.0), step);
        ui.painter().rect_filled(part, 0, paint_colour(HeatMap::ramp(index as f64 / (STEPS - 1) as f64)));
    }
}
