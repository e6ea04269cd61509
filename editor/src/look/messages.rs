//! Errors, warnings and all-clears as the window words and shows them.

use chicane::diagnostic::{Diagnostic, Diagnostics, words};
use egui::text::LayoutJob;
use egui::{Align, Atom, Button, FontId, Response, TextFormat, Ui, Vec2, vec2};

use super::{Icon, Palette};

/// The one failure to tell of where there is no room for a list.
pub fn foremost(failures: Diagnostics) -> Diagnostic {
    let first = failures.0.into_iter().min_by_key(|failure| failure.severity);
    first.unwrap_or_else(|| Diagnostic::error("this could not be done"))
}

/// A diagnostic as a sentence or two, for places with no room for its caret.
pub fn in_words(diagnostic: &Diagnostic) -> String {
    let sentences = [Some(&diagnostic.message), diagnostic.hint.as_ref()];
    sentences.into_iter().flatten().map(|text| sentence(text)).collect::<Vec<_>>().join(" ")
}

/// A message with a capital letter and a full stop.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    words::as_sentence(&(capital + letters.as_str()))
}

/// A message in which what stands between backticks is set as code.
pub fn with_code(ui: &Ui, message: &str) -> LayoutJob {
    let palette = Palette::of(ui);
    let plain =
        TextFormat { valign: Align::Center, ..TextFormat::simple(FontId::proportional(13.0), palette.text) };
    let code = TextFormat {
        font_id: FontId::monospace(12.0),
        background: palette.text.gamma_multiply(0.09),
        ..plain.clone()
    };
    let mut job = LayoutJob::default();
    for (part, format) in message.split('`').zip([plain, code].iter().cycle()) {
        job.append(part, 0.0, format.clone());
    }
    job
}

/// One line of a list of problems.
pub fn problem_row(ui: &mut Ui, diagnostic: &Diagnostic, place: &str) -> Response {
    let palette = Palette::of(ui);
    let icon = match diagnostic.is_error() {
        true => Icon::ERROR.coloured(palette.error),
        false => Icon::WARNING.coloured(palette.warning),
    };
    let row = Button::new((icon, with_code(ui, &format!("{place}{}", in_words(diagnostic))), Atom::grow()));
    ui.add(row.wrap().frame_when_inactive(false).min_size(vec2(ui.available_width(), 0.0)))
}

/// A tick and a few words that say that all is well.
pub fn all_clear(ui: &mut Ui, text: &str) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(16.0), egui::Sense::hover());
        Icon::TICK.paint(ui.painter(), rect, Palette::of(ui).good);
        ui.label(text);
    });
}
