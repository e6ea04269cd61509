//! The outline of a game: each action, and under it its rules in the order in which they fire.

use std::sync::Arc;

use chicane::check::{OutlineAction, OutlineHook};
use chicane::diagnostic::Location;
use egui::text::LayoutJob;
use egui::{Atom, Button, FontId, Galley, RichText, ScrollArea, TextFormat, Ui, vec2};

use crate::look::Palette;
use crate::look::theme::bold;
use crate::look::widgets::{caption, list_row};

/// In letters. The whole of it is a click away.
const LONGEST_SENTENCE: usize = 200;
/// The room for a rule's number, the padding and the scroll bar.
const BESIDE_THE_TEXT: f32 = 48.0;

/// Gives the place of the line that was clicked.
pub fn show(ui: &mut Ui, outline: &[OutlineAction]) -> Option<Location> {
    let mut clicked = None;
    caption(ui, "Rules in firing order");
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding = vec2(6.0, 4.0);
        for action in outline {
            let name = RichText::new(&action.name).font(bold(13.5)).color(Palette::of(ui).accent_text);
            if list_row(ui, false, name, action.kind).clicked() {
                clicked = Some(action.location.clone());
            }
            for (number, hook) in (1..).zip(&action.hooks) {
                let number = RichText::new(format!("{number:>2}")).monospace().size(11.0).weak();
                let row = Button::new((number, describe(ui, hook), Atom::grow())).frame_when_inactive(false);
                if ui.add(row.min_size(vec2(ui.available_width(), 0.0))).clicked() {
                    clicked = Some(hook.location.clone());
                }
            }
            ui.add_space(if action.hooks.is_empty() { 0.0 } else { 8.0 });
        }
    });
    clicked
}

/// Wrapped to the panel, clear of its scroll bar.
fn describe(ui: &Ui, hook: &OutlineHook) -> Arc<Galley> {
    let palette = Palette::of(ui);
    let rule = &hook.rule;
    let house_rule = if rule.optional { " (house rule)" } else { "" };
    let mut sentence: String = rule.sentence.chars().take(LONGEST_SENTENCE).collect();
    if sentence.len() < rule.sentence.len() {
        sentence.push('…');
    }
    let mut job = LayoutJob::simple(
        sentence,
        FontId::proportional(12.5),
        palette.text,
        ui.available_width() - BESIDE_THE_TEXT,
    );
    let detail = format!("\n{}{house_rule}: {}", rule.name, hook.hook);
    job.append(&detail, 0.0, TextFormat::simple(FontId::monospace(10.5), palette.faint));
    ui.painter().layout_job(job)
}
