//! "Invite friends": asks for a name, and for a server if none is known, and opens a table there.

use chicane_protocol::{Design, Request};
use egui::{Context, RichText, TextEdit, Ui};

use super::open_table::OpenTable;
use super::seats::ask_for_name;
use super::{is_entered, text_field};
use crate::look::Palette;
use crate::look::dialog::{dialog, dialog_buttons};
use crate::look::messages::{in_words, with_code};
use crate::look::widgets::{caption, primary_button};
use crate::online::{Client, Keyring, ServerAddress, Standing};
use crate::workshop::Workshop;

pub struct InviteForm {
    design: Design,
    name: String,
    /// Absent while the user is asked for an address.
    server: Option<ServerAddress>,
    address: String,
    /// The table, until the server has opened it.
    opening: Option<OpenTable>,
    failure: Option<String>,
    /// Whether the keys have yet to be sent to its first field.
    is_new: bool,
}

impl InviteForm {
    pub fn new(design: Design, keyring: &Keyring) -> Self {
        // Whether a page came from a server shows only when that is tried.
        let server = keyring.server().cloned().or_else(super::own_page);
        let address = keyring.server().map(ToString::to_string).unwrap_or_default();
        Self {
            design,
            name: keyring.name().to_owned(),
            server,
            address,
            opening: None,
            failure: None,
            is_new: true,
        }
    }

    /// Gives the table once it is open, with its host on their way to the first seat.
    pub fn keep_up(&mut self, ctx: &Context, workshop: &mut Workshop) -> Option<OpenTable> {
        let table = self.opening.as_mut()?;
        let failure = table.keep_up(ctx, workshop).err();
        if failure.is_none() && table.client.invitation().is_some() {
            table.client.ask(Request::Sit { seat: None });
            return self.opening.take();
        }
        self.failure = match table.client.standing() {
            _ if failure.is_some() => failure,
            Standing::Connecting | Standing::Joined => return None,
            Standing::CutOff(Some(refusal)) => Some(refusal.message.clone()),
            Standing::CutOff(None) => {
                self.server = None;
                Some(format!("No Chicane server answers at {}.", table.client.server.name()))
            }
        };
        self.opening = None;
        None
    }

    /// Says whether it stays open.
    pub fn show(&mut self, ctx: &Context) -> bool {
        let (is_cancelled, escaped) = dialog(ctx, "Invite friends", 420.0, |ui| {
            super::suit_fingers(ui);
            ui.label("The rules, the track and the options go to a server, and you get a link. Friends need only a browser.");
            let is_entered = ui.add_enabled_ui(self.opening.is_none(), |ui| self.fields(ui)).inner;
            if let Some(failure) = &self.failure {
                ui.horizontal_top(|ui| {
                    crate::look::Icon::ERROR.show(ui, Palette::of(ui).error);
                    ui.add(egui::Label::new(with_code(ui, failure)).wrap());
                });
            }
            let is_filled_in =
                !self.name.trim().is_empty() && (self.server.is_some() || !self.address.trim().is_empty());
            let is_ready = is_filled_in && self.opening.is_none();
            dialog_buttons(ui, |ui| {
                let label = if self.opening.is_some() { "Opening…" } else { "Open the table" };
                if ui.add_enabled_ui(is_ready, |ui| primary_button(ui, label)).inner.clicked()
                    || is_entered && is_ready
                {
                    self.open(ctx);
                }
                ui.button("Cancel").clicked()
            })
        });
        !(is_cancelled || escaped)
    }

    /// Says whether Enter was pressed in one.
    fn fields(&mut self, ui: &mut Ui) -> bool {
        caption(ui, "Your name");
        let name = ask_for_name(ui, &mut self.name);
        self.is_new &= !ui.memory(|memory| memory.has_focus(name.id));
        if self.is_new {
            name.request_focus();
        }
        caption(ui, "Server");
        if let Some(server) = self.server.clone() {
            ui.horizontal(|ui| {
                if ui.button("Use another").clicked() {
                    self.server = None;
                }
                ui.add(egui::Label::new(server.name()).truncate());
            });
            return is_entered(&name);
        }
        let field = TextEdit::singleline(&mut self.address).hint_text("https://races.example.org");
        let field = text_field(ui, field, "Address of the server");
        let help = "Ask whoever runs one for its address, or start chicane-server yourself: it prints its own. You are asked only once.";
        ui.label(RichText::new(help).small().weak());
        is_entered(&name) || is_entered(&field)
    }

    fn open(&mut self, ctx: &Context) {
        self.failure = None;
        match self.server.clone().map_or_else(|| ServerAddress::parse(&self.address), Ok) {
            Ok(server) => {
                let client = Client::open(ctx, server, self.name.trim().to_owned(), self.design.clone());
                self.opening = Some(OpenTable::new(client));
            }
            Err(failure) => self.failure = Some(in_words(&failure)),
        }
    }
}
