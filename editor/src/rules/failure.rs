//! An example that failed: what it expected, what it got, and the game that led there.

use chicane::diagnostic::Location;
use chicane::record::examples::ExampleResult;
use egui::{Atom, Button, CollapsingHeader, Label, RichText, Ui, vec2};

use crate::document::Document;
use crate::look::messages::{in_words, place_of, sentence, with_code};
use crate::look::theme::bold;
use crate::look::widgets::card_frame;
use crate::look::{Icon, Palette};

/// Gives the place of the failure if it was clicked.
pub fn show(ui: &mut Ui, result: &ExampleResult, own: &Document) -> Option<Location> {
    let error = result.failure.as_ref()?.0.first()?;
    let card = |ui: &mut Ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 18.0;
        let title = RichText::new(&result.title).font(bold(13.0));
        let title = Button::new((Icon::ERROR.coloured(Palette::of(ui).error), title, Atom::grow()));
        let title = ui.add(title.frame(false).wrap()).on_hover_text("Go to the line that failed");
        let place = place_of(error, Some(own));
        match error.location.as_ref().and_then(expectation).zip(error.hint.as_ref()) {
            Some((expected, got)) => {
                row(ui, "", &(place + &sentence(&error.message)));
                row(ui, "Expected", &format!("`{expected}`"));
                row(ui, "Got", got);
            }
            None => row(ui, "", &(place + &in_words(error))),
        }
        for note in &error.notes {
            match note.split_once(":\n") {
                Some((heading, lines)) => {
                    let heading = CollapsingHeader::new(sentence(heading).trim_end_matches('.'));
                    heading.show(ui, |ui| ui.add(Label::new(RichText::new(lines).weak()).selectable(true)));
                }
                None => row(ui, "", &sentence(note)),
            }
        }
        title.clicked()
    };
    let is_clicked = card_frame(ui).inner_margin(8).show(ui, card).inner;
    is_clicked.then(|| error.location.as_ref().unwrap_or(&result.location).clone())
}

/// What follows `expect` in the line of `at`, if it is such a line.
fn expectation(at: &Location) -> Option<&str> {
    let text = at.source.text();
    let bytes = &at.range;
    let start = text[..bytes.start].rfind('\n').map_or(0, |end| end + 1);
    let end = text[bytes.end..].find(['\n', '#', ';', '}']).map_or(text.len(), |length| bytes.end + length);
    let (_, expected) = text[start..end].rsplit_once("expect ")?;
    Some(expected.trim())
}

fn row(ui: &mut Ui, label: &str, text: &str) {
    ui.horizontal_top(|ui| {
        ui.add_space(23.0);
        if !label.is_empty() {
            ui.allocate_ui(vec2(62.0, 16.0), |ui| (ui.set_min_width(62.0), ui.weak(label)));
        }
        ui.add(Label::new(with_code(ui, text)).wrap().selectable(true));
    });
}
