//! The notes that players have pinned to moments of a race: in its log, and on its timeline.

use chicane::Note;
use egui::text::LayoutJob;
use egui::{
    Button, FontId, Frame, Id, Label, Margin, Popup, Rect, ScrollArea, Sense, TextFormat, Ui, Vec2, pos2,
};

use super::race::Race;
use super::request::Request;
use crate::look::theme::bold;
use crate::look::{Icon, Palette};

pub const PIN: Icon = Icon("M12 21C8 16 5 13 5 9.5A7 7 0 0 1 19 9.5C19 13 16 16 12 21ZM12 8V11");

fn text_of(ui: &Ui, note: &Note) -> LayoutJob {
    let colour = Palette::of(ui).text;
    let mut text =
        LayoutJob::single_section(format!("{} notes: ", note.author), TextFormat::simple(bold(12.5), colour));
    text.append(&note.text, 0.0, TextFormat::simple(FontId::proportional(12.5), colour));
    text
}

/// The notes of the race in hand that the log has yet to show, the latest first.
pub struct InLog<'a>(Vec<&'a Note>);

impl<'a> InLog<'a> {
    /// Those from the moment at which the log on the screen begins, up to the present.
    pub fn from(race: &'a Race, first_moment: usize) -> Self {
        let moments = first_moment..=race.view.moves_made;
        let is_due = |note: &&Note| note.race == race.view.race && moments.contains(&note.moves_made);
        let mut notes: Vec<&Note> = race.notes.iter().filter(is_due).collect();
        notes.sort_by_key(|note| note.moves_made);
        notes.reverse();
        Self(notes)
    }

    /// Shows those that were pinned before this moment.
    pub fn show_before(&mut self, ui: &mut Ui, moment: usize) {
        while let Some(note) = self.0.pop_if(|note| note.moves_made < moment) {
            let palette = Palette::of(ui);
            let frame = Frame::new().fill(palette.tint(palette.warning)).corner_radius(5);
            frame
                .inner_margin(Margin::symmetric(7, 4))
                .show(ui, |ui| ui.add(Label::new(text_of(ui, note)).wrap()));
        }
    }

    pub fn show_the_rest(&mut self, ui: &mut Ui) {
        self.show_before(ui, usize::MAX);
    }
}

/// A pin above the timeline for each note, which leads to its moment.
pub fn on_timeline(ui: &Ui, slider: Rect, race: &Race, requests: &mut Vec<Request>) {
    // The handle stops short of either end by its radius.
    let rail = slider.x_range().shrink(slider.height() / 2.5);
    let known = race.view.moves_known;
    for (index, note) in race.notes.iter().enumerate().filter(|(_, note)| is_in_reach(race, note)) {
        let x = egui::lerp(rail, note.moves_made as f32 / known.max(1) as f32);
        let rect = Rect::from_center_size(pos2(x, slider.top() + 2.0), Vec2::splat(14.0));
        PIN.paint(ui.painter(), rect, Palette::of(ui).warning);
        let pin = ui.interact(rect, Id::unique(("pin", index)), Sense::click());
        let name = format!("Note at move {}: {}", note.moves_made, note.text);
        pin.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
        let pin = pin.on_hover_ui(|ui| _ = ui.label(text_of(ui, note)));
        requests.extend(pin.clicked().then(|| Request::go_to(note.moves_made)));
    }
}

/// A button that lists them all, those of a championship's earlier races included.
pub fn menu(ui: &mut Ui, race: &Race, requests: &mut Vec<Request>) {
    if race.notes.is_empty() {
        return;
    }
    let button =
        ui.add(Button::new((PIN.atom(), race.notes.len().to_string()))).accessible_name("Players' notes");
    Popup::menu(&button).show(|ui| {
        ui.set_width(320.0);
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            for note in &race.notes {
                let place = match note.race == race.view.race {
                    true => format!("move {}", note.moves_made),
                    false => format!("race {}", note.race.saturating_add(1)),
                };
                let item = Button::new(text_of(ui, note))
                    .right_text(egui::RichText::new(place).small().weak())
                    .wrap();
                requests.extend(
                    ui.add_enabled(is_in_reach(race, note), item)
                        .clicked()
                        .then(|| Request::go_to(note.moves_made)),
                );
            }
        });
    });
}

fn is_in_reach(race: &Race, note: &Note) -> bool {
    note.race == race.view.race && note.moves_made <= race.view.moves_known
}
