//! The strip above a race's set-up that says why the game and the track do not go together, and offers what does.

use chicane::files::FileKind;
use egui::{Panel, Ui};

use crate::command::{Command, Origin};
use crate::look::messages::{in_words, with_code};
use crate::look::widgets::{panel_frame, primary_button};
use crate::look::{Icon, Palette};
use crate::workshop::Workshop;

pub fn show(ui: &mut Ui, workshop: &Workshop) -> Option<Command> {
    let obstacle = workshop.obstacle()?;
    let palette = Palette::of(ui);
    let frame = panel_frame(ui).fill(palette.tint(palette.warning));
    let mut command = None;
    Panel::top("mismatch").frame(frame).resizable(false).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            Icon::WARNING.show(ui, palette.warning);
            ui.label(with_code(ui, &in_words(obstacle)));
        });
        ui.horizontal_wrapped(|ui| {
            if let Some(own) = workshop.game.own_track()
                && primary_button(ui, &format!("Play it on {}", own.name())).clicked()
            {
                command = workshop.own_track_as_document().map(|own| Command::Adopt(Box::new(own), None));
            }
            if let Some(game) = workshop.another_game_for_track()
                && ui.button(format!("Play {} here", game.rules.title())).clicked()
            {
                command = Some(Command::Pick(FileKind::Rules, Origin::BuiltIn(game.name.to_owned())));
            }
        });
    });
    command
}
