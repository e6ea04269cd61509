//! The online table: the same panels, fed by a seat at a server, with a lobby before them and people round them.
//!
//! It lies over the user's own race and documents, and never takes their place. Its panels answer with `Wish`es.

mod bar;
mod chat;
mod dialogs;
mod edition;
mod in_play;
mod invite;
mod link_card;
mod list;
mod lobby;
mod open_table;
mod seats;
mod status;
mod strips;
mod wishes;

use egui::{Align2, Context, Key, Response, TextEdit, Ui, UserAttentionType, ViewportCommand};

use super::race::Race;
use crate::command::Command;
use crate::look::Palette;
use crate::look::widgets::{is_narrow, primary_button};
use crate::online::{Keyring, KnownTable, ServerAddress};
use crate::platform::page;
use crate::workshop::Workshop;
use invite::InviteForm;
use link_card::LinkCard;
use list::Glances;
use open_table::OpenTable;
use wishes::{Controls, Wish, fresh_tag};

#[derive(Default)]
pub struct Online {
    keyring: Keyring,
    table: Option<OpenTable>,
    /// Why the table that was open is gone, until that has been read.
    failure: Option<String>,
    /// Whether Play shows the online table, and not the user's own race or its set-up.
    is_in_front: bool,
    invite: Option<InviteForm>,
    glances: Glances,
    /// What the keyring was last told of the table.
    remembered: Option<KnownTable>,
    was_awaited: bool,
}

/// The page that this editor runs in, if it is one that a link can lead to.
fn own_page() -> Option<ServerAddress> {
    ServerAddress::parse(&page::address()?).ok()
}

fn suit_fingers(ui: &mut Ui) {
    if is_narrow(ui.ctx()) {
        ui.spacing_mut().interact_size.y = 36.0;
    }
}

/// As wide as there is room, and high enough for a finger.
fn text_field(ui: &mut Ui, field: TextEdit<'_>, name: &str) -> Response {
    let field = field.margin(egui::vec2(8.0, 8.0)).align(Align2::LEFT_CENTER).desired_width(f32::INFINITY);
    ui.add(field).accessible_name(name)
}

fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

impl Online {
    pub(super) fn is_shown(&self) -> bool {
        self.is_in_front && (self.table.is_some() || self.failure.is_some())
    }

    /// Lets the user's own race, or its set-up, come to the front. The table stays open behind it.
    pub(super) fn step_back(&mut self) {
        self.is_in_front = false;
    }

    /// The race that is in front, if it is an online one.
    pub(super) fn shown_race(&mut self) -> Option<&mut Race> {
        self.table.as_mut().filter(|_| self.is_in_front)?.race.as_mut()
    }

    pub(super) fn is_hosting(&self) -> bool {
        self.table.as_ref().is_some_and(OpenTable::is_host)
    }

    fn sit_at(&mut self, mut table: OpenTable) {
        table.controls.name = self.keyring.name().to_owned();
        table.controls.invitation = table.client.invitation().as_ref().map(LinkCard::of);
        self.glances.forget(table.client.key);
        self.table = Some(table);
        self.failure = None;
        self.remembered = None;
        self.is_in_front = true;
    }

    fn keep_up(&mut self, ctx: &Context, workshop: &mut Workshop) {
        self.glances.keep_up(ctx);
        if let Some(table) = self.invite.as_mut().and_then(|form| form.keep_up(ctx, workshop)) {
            self.invite = None;
            if own_page().as_ref() != Some(&table.client.server) {
                self.keyring.remember_server(&table.client.server);
            }
            self.sit_at(table);
        }
        self.follow_table(ctx, workshop);
        let is_awaited = self.table.as_ref().is_some_and(OpenTable::is_awaited);
        if is_awaited && !self.was_awaited && !ctx.input(|input| input.focused) {
            ctx.send_viewport_cmd(ViewportCommand::RequestUserAttention(UserAttentionType::Informational));
        }
        self.was_awaited = is_awaited;
    }

    fn follow_table(&mut self, ctx: &Context, workshop: &mut Workshop) {
        let Some(table) = &mut self.table else { return };
        let kept_up = table.keep_up(ctx, workshop);
        if table.is_deleted {
            let forgotten = self.remembered.take().map(|known| self.keyring.forget(&known.private_link()));
            forgotten.and_then(Result::err).into_iter().for_each(|failure| workshop.complain(failure));
            workshop.send(Command::Say("The table is deleted".to_owned()));
            self.table = None;
        } else if let Err(failure) = kept_up {
            self.failure = Some(failure);
            self.table = None;
        } else if let Some(known) = table.as_known().filter(|known| self.remembered.as_ref() != Some(known)) {
            if let Err(failure) = self.keyring.remember(known.clone()) {
                let hint = "this device cannot keep your seat, so keep the link from This table, Continue on another device";
                workshop.complain(failure.hint(hint));
            }
            self.remembered = Some(known);
        }
    }

    /// Above the user's own race, the way back to the table.
    pub(super) fn show_way_back(&mut self, ui: &mut Ui) {
        let Some(table) = &self.table else { return };
        let text = if table.is_awaited() {
            "It is your turn at your online table."
        } else {
            "Your online table is open."
        };
        let button = |ui: &mut Ui| primary_button(ui, "Back to the table").clicked();
        self.is_in_front |= strips::strip(ui, "way back", Palette::of(ui).accent, text, button);
    }

    pub(super) fn show_invite_form(&mut self, ctx: &Context) {
        self.invite.take_if(|form| !form.show(ctx));
    }
}
