//! What is told of one piece or player: how far it has got, and its fields.

use chicane::diagnostic::words::ordinal;
use chicane::record::{FieldView, PieceView};
use egui::text::LayoutJob;
use egui::{FontId, TextFormat, Ui};

use super::race::Race;
use crate::look::Palette;
use crate::look::theme::bold;

/// How far a piece has got.
pub fn progress(race: &Race, piece: &PieceView) -> String {
    match (piece.place, race.view.table.laps_of_this_run()) {
        _ if piece.retired => "Out".to_owned(),
        (Some(place), _) if piece.rank.is_some_and(|rank| rank != place) => {
            format!("{} over the line", ordinal(place))
        }
        (Some(_), _) => "Finished".to_owned(),
        // It has won in some other way than at the line.
        _ if piece.square.is_none() || piece.rank == Some(1) => String::new(),
        (_, Some(laps)) => format!("Lap {}/{laps}", piece.lap_of(laps)),
        _ if race.board.as_ref().is_some_and(|board| board.track.is_closed()) => {
            format!("Lap {}", piece.laps.max(0) + 1)
        }
        _ => String::new(),
    }
}

/// Fields in a line, such as "Tyres 8  Gear 3rd".
pub fn dashboard<'a>(ui: &Ui, fields: impl Iterator<Item = &'a FieldView>) -> LayoutJob {
    let (palette, mut job) = (Palette::of(ui), LayoutJob::default());
    let unbroken = |text: &str| text.replace(' ', "\u{a0}");
    for field in fields {
        let gap = if job.is_empty() { "" } else { "   " };
        let label = format!("{gap}{}\u{a0}", unbroken(&field.label));
        job.append(&label, 0.0, TextFormat::simple(FontId::proportional(11.5), palette.faint));
        job.append(&unbroken(&field.text), 0.0, TextFormat::simple(bold(11.5), palette.text));
    }
    job
}

/// As many whole fields as fit in what is left of the line.
pub fn short_dashboard(ui: &mut Ui, fields: &[FieldView]) {
    let (total, room) = (FieldView::on_dashboard(fields).count(), ui.available_width());
    let lines = (1..=total).map(|shown| {
        let mut line = dashboard(ui, FieldView::on_dashboard(fields).take(shown));
        if shown < total {
            line.append("  …", 0.0, TextFormat::simple(FontId::proportional(11.5), Palette::of(ui).faint));
        }
        ui.painter().layout_job(line)
    });
    if let Some(line) = lines.take_while(|line| line.size().x <= room).last() {
        ui.label(line);
    }
}

/// A piece with all its fields, for a tooltip.
pub fn describe_piece(ui: &mut Ui, race: &Race, index: usize) {
    let piece = &race.view.table.pieces[index];
    ui.horizontal(|ui| {
        race.token(None, Some(index)).show(ui, 20.0);
        ui.label(&piece.name);
        ui.weak(progress(race, piece));
    });
    ui.label(dashboard(ui, FieldView::on_dashboard(&piece.fields)));
}
