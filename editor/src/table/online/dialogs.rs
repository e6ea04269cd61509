//! The dialogs of an online table.

use chicane_protocol::{Design, Request, TEXT_LETTERS};
use egui::{Context, Label, RichText, ScrollArea, TextEdit, Ui};

use super::link_card::LinkCard;
use super::open_table::OpenTable;
use super::{Wish, fresh_tag, is_entered, seats, text_field};
use crate::look::Palette;
use crate::look::dialog::{ask, dialog, dialog_buttons};
use crate::look::widgets::primary_button;

pub enum Dialog {
    People,
    Invitation,
    OwnLink(LinkCard),
    Note {
        race: usize,
        moment: usize,
        text: String,
    },
    Fault(String),
    /// The host must agree to end a game that is under way.
    Restart(Design),
    EndAndSave,
    Delete,
}

impl OpenTable {
    pub(super) fn show_dialog(&mut self, ctx: &Context) {
        let (Some(room), controls) = (&self.room, &mut self.controls) else { return };
        let Some(shown) = &mut controls.dialog else { return };
        let (game, wishes) = (room.game, &mut controls.wishes);
        let stays_open = match shown {
            Dialog::People => {
                let had_wishes = wishes.len();
                let stays_open =
                    page(ctx, "At this table", |ui| seats::show(ui, room, &mut controls.name, wishes));
                // A newcomer has come to play or to watch, and not to look at this list.
                stays_open && (room.you.is_some() || wishes.len() == had_wishes)
            }
            Dialog::Invitation => page(ctx, "Invite friends", |ui| {
                ui.label("Whoever has this link can take a free seat, or watch.");
                controls.invitation.iter_mut().for_each(|card| card.show(ui));
            }),
            Dialog::OwnLink(card) => page(ctx, "Continue on another device", |ui| {
                let powers = if room.is_host() {
                    "play as you, see your cards and act as the host"
                } else {
                    "play as you and see your cards"
                };
                let warning = format!("Keep this link to yourself. Whoever opens it can {powers}.");
                ui.label(RichText::new(warning).color(Palette::of(ui).warning));
                card.show(ui);
            }),
            Dialog::Note { race, moment, text } => {
                let is_pinned = ask_for_note(ctx, text);
                if is_pinned == Some(true) {
                    let text = text.trim().to_owned();
                    wishes.push(Wish::Ask(Request::Note {
                        tag: fresh_tag(),
                        race: *race,
                        moment: *moment,
                        text,
                    }));
                }
                is_pinned.is_none()
            }
            Dialog::Fault(details) => page(ctx, "The fault in the rules", |ui| {
                let text = Label::new(RichText::new(details.as_str()).monospace()).extend().selectable(true);
                ScrollArea::horizontal().show(ui, |ui| ui.add(text));
            }),
            Dialog::Restart(design) => {
                let text =
                    "This ends the game for everybody. They keep their seats, and you can still save it.";
                let answer = ask(ctx, "Restart the table?", text, &["Restart", "Cancel"]);
                wishes.extend(
                    (answer == Some(0)).then(|| Wish::Ask(Request::Restart { game, design: design.clone() })),
                );
                answer.is_none()
            }
            Dialog::EndAndSave => {
                let text =
                    "A save shows every hand and the dice to come, so the game must end for everybody first.";
                let answer = ask(ctx, "End the game?", text, &["End it and save", "Cancel"]);
                wishes.extend((answer == Some(0)).then_some(Wish::EndAndSave));
                answer.is_none()
            }
            Dialog::Delete => {
                let text = "The server forgets its games, notes and chat, and its links stop working. Save first what you want to keep.";
                let answer = ask(ctx, "Delete the table?", text, &["Delete it", "Cancel"]);
                wishes.extend((answer == Some(0)).then_some(Wish::Ask(Request::Delete)));
                answer.is_none()
            }
        };
        if !stays_open {
            controls.dialog = None;
        }
    }
}

/// A dialog that only needs closing. Says whether it stays open.
fn page(ctx: &Context, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let height = (ctx.content_rect().height() - 180.0).max(120.0);
    let (is_closed, escaped) = dialog(ctx, title, 400.0, |ui| {
        super::suit_fingers(ui);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, contents);
        dialog_buttons(ui, |ui| ui.button("Close").clicked())
    });
    !(is_closed || escaped)
}

/// Gives whether to pin it, once that is decided.
fn ask_for_note(ctx: &Context, text: &mut String) -> Option<bool> {
    let (answer, escaped) = dialog(ctx, "Pin a note", 420.0, |ui| {
        ui.label("Everybody here can read it, and it stays at this moment in the saved game.");
        let field = TextEdit::singleline(text).char_limit(TEXT_LETTERS).hint_text("This corner feels unfair");
        let field = text_field(ui, field, "Note");
        let is_entered = is_entered(&field);
        if ui.memory(|memory| memory.focused().is_none()) && text.is_empty() {
            field.request_focus();
        }
        let has_text = !text.trim().is_empty();
        dialog_buttons(ui, |ui| {
            let is_pinned = ui.add_enabled_ui(has_text, |ui| primary_button(ui, "Pin it")).inner.clicked();
            let is_cancelled = ui.button("Cancel").clicked();
            (is_pinned || is_entered && has_text).then_some(true).or(is_cancelled.then_some(false))
        })
    });
    answer.or(escaped.then_some(false))
}
