//! Errors, warnings and all-clears as the window words and shows them.

use std::path::Path;

use chicane::diagnostic::{Diagnostic, Diagnostics, Location, words};
use egui::text::LayoutJob;
use egui::{Align, Atom, Button, FontId, Id, Panel, Response, TextFormat, Ui, vec2};

use super::widgets::{panel_frame, primary_button};
use super::{Icon, Palette};
use crate::document::Document;
use crate::paths;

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

/// The same with its place in front, as `place_of` words it. Gives that place when it is clicked.
pub fn located_row(ui: &mut Ui, diagnostic: &Diagnostic, own: Option<&Document>) -> Option<Location> {
    let row = problem_row(ui, diagnostic, &place_of(diagnostic, own));
    let row = if diagnostic.notes.is_empty() { row } else { row.on_hover_text(diagnostic.notes.join("\n")) };
    row.clicked().then(|| diagnostic.location.clone())?
}

/// Such as "wet.rules, line 12: ", without the file if that is the `own` one that is being looked at.
pub fn place_of(diagnostic: &Diagnostic, own: Option<&Document>) -> String {
    let Some(at) = &diagnostic.location else { return String::new() };
    match at.line_and_column() {
        (line, _) if own.is_some_and(|own| own.is_file_of(&at.source)) => format!("Line {line}: "),
        (line, _) => format!("{}, line {line}: ", paths::file_name(Path::new(at.source.name()))),
    }
}

/// A line of warning along the top of `ui`. Gives whether its button was clicked.
pub fn banner(ui: &mut Ui, icon: Icon, text: &str, button: &str) -> bool {
    let row = |ui: &mut Ui| {
        icon.show(ui, Palette::of(ui).warning);
        ui.label(text);
        primary_button(ui, button).clicked()
    };
    let panel = Panel::top(Id::unique(("banner", button))).frame(panel_frame(ui)).resizable(false);
    panel.show(ui, |ui| ui.horizontal(row).inner).inner
}

/// A tick and a few words that say that all is well.
pub fn all_clear(ui: &mut Ui, text: &str) {
    ui.horizontal(|ui| {
        Icon::TICK.show(ui, Palette::of(ui).good);
        ui.label(text);
    });
}
