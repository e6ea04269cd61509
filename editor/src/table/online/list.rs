//! The start screen's list of one's online tables, with whose turn it is at each.

use std::collections::HashMap;

use chicane::Waiting;
use chicane::diagnostic::words::join_some;
use chicane_protocol::{News, RefusalKind, Room, Token};
use egui::{Align, Context, Label, Layout, Popup, RichText, Ui, vec2};

use super::{Online, status};
use crate::look::theme::bold;
use crate::look::widgets::{card_frame, icon_button, primary_button};
use crate::look::{Icon, Palette};
use crate::online::{Client, Heard, KnownTable, Standing, TableLink};
use crate::platform::Stopwatch;

/// A table is not asked again sooner.
const FRESH_SECONDS: f64 = 60.0;
/// Older tables are not asked at all, and are listed only on request.
const MOST_LISTED: usize = 6;

/// How each table stood when it was last asked. One is asked at a time, and only while the list is on the screen.
#[derive(Default)]
pub struct Glances {
    by_key: HashMap<Token, (String, Stopwatch)>,
    under_way: Option<Glance>,
    lists_all: bool,
}

struct Glance {
    client: Client,
    room: Option<Room>,
    waiting: Option<Waiting>,
}

impl Glance {
    /// Gives how the table stands, once that is known.
    fn keep_up(&mut self, ctx: &Context) -> Option<String> {
        loop {
            match self.client.listen(ctx) {
                Ok(Some(Heard::News(News::Room(room)))) => self.room = Some(*room),
                Ok(Some(Heard::News(News::View(update)))) => self.waiting = Some(update.view.waiting),
                Ok(Some(_)) => {}
                Ok(None) => break,
                Err(refusal) if refusal.kind == RefusalKind::NoSuchTable => {
                    return Some("No longer on its server".to_owned());
                }
                Err(refusal) => return Some(refusal.message),
            }
        }
        match self.client.standing() {
            Standing::Connecting => None,
            Standing::Joined => Some(
                self.room
                    .as_ref()
                    .map(|room| status::in_brief(room, self.waiting.as_ref()))
                    .unwrap_or_default(),
            ),
            Standing::CutOff(_) => Some("Its server does not answer".to_owned()),
        }
    }
}

impl Glances {
    pub fn keep_up(&mut self, ctx: &Context) {
        let Some(glance) = &mut self.under_way else { return };
        if let Some(status) = glance.keep_up(ctx) {
            self.by_key.insert(glance.client.key, (status, Stopwatch::start()));
            self.under_way = None;
            ctx.request_repaint();
        }
    }

    /// What was learnt of a table no longer holds once it has been played at.
    pub fn forget(&mut self, key: Token) {
        self.by_key.remove(&key);
    }

    fn status(&mut self, ctx: &Context, table: &KnownTable) -> String {
        let known = self.by_key.get(&table.key);
        if self.under_way.is_none() && known.is_none_or(|(_, since)| since.seconds() > FRESH_SECONDS) {
            let client = Client::join(ctx, table.server.clone(), table.table, table.key);
            self.under_way = Some(Glance { client, room: None, waiting: None });
        }
        known.map(|(status, _)| status.clone()).unwrap_or_default()
    }
}

enum Picked {
    Open,
    Forget,
}

impl Online {
    /// Gives the link of the table that is picked.
    pub(super) fn show_list(&mut self, ui: &mut Ui) -> Result<Option<TableLink>, chicane::Diagnostic> {
        let tables = self.keyring.tables();
        if tables.is_empty() {
            return Ok(None);
        }
        ui.heading("My online tables");
        let mut picked = None;
        let listed = if self.glances.lists_all { tables.len() } else { MOST_LISTED };
        for (index, known) in tables.iter().enumerate().take(listed) {
            let open = self.table.as_ref().filter(|table| table.client.key == known.key);
            let status = match open.and_then(|table| Some((table.room.as_ref()?, table.waiting()))) {
                Some((room, waiting)) => status::in_brief(room, waiting),
                None if index < MOST_LISTED => self.glances.status(ui.ctx(), known),
                None => String::new(),
            };
            let row = ui.push_id(index, |ui| show_row(ui, known, &status)).inner;
            picked = picked.or(row.map(|row| (row, known.private_link())));
        }
        self.glances.lists_all |= listed < tables.len() && ui.link("Show older tables").clicked();
        ui.add_space(18.0);
        match picked {
            Some((Picked::Open, link)) => Ok(Some(link)),
            Some((Picked::Forget, link)) => {
                self.table.take_if(|table| Some(table.client.key) == link.key);
                self.keyring.forget(&link).map(|()| None)
            }
            None => Ok(None),
        }
    }
}

fn show_row(ui: &mut Ui, table: &KnownTable, status: &str) -> Option<Picked> {
    let mut picked = None;
    let is_my_turn = status == status::YOUR_TURN;
    let part = table.name.as_ref().map_or("Watching".to_owned(), |name| format!("As {name}"));
    let company = (!table.company.is_empty()).then(|| format!(", with {}", join_some(&table.company, "and")));
    let contents = |ui: &mut Ui| {
        let forget = icon_button(ui, Icon::CROSS, &format!("Forget {}", table.title));
        Popup::menu(&forget).show(|ui| {
            ui.set_max_width(240.0);
            ui.add(Label::new("This device will no longer be able to play your seat.").wrap());
            picked = ui.button("Forget this table").clicked().then_some(Picked::Forget);
        });
        ui.spacing_mut().button_padding = vec2(16.0, 8.0);
        let open = if is_my_turn { primary_button(ui, "Play") } else { ui.button("Open") };
        if open.accessible_name(format!("Open {}", table.title)).clicked() {
            picked = Some(Picked::Open);
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let palette = Palette::of(ui);
            ui.add(Label::new(RichText::new(&table.title).font(bold(13.5))).truncate());
            ui.add(Label::new(RichText::new(part + &company.unwrap_or_default()).small().weak()).truncate());
            let colour = if is_my_turn { palette.accent_text } else { palette.faint };
            ui.add(Label::new(RichText::new(status).font(bold(11.5)).color(colour)).truncate());
        });
    };
    card_frame(ui).show(ui, |ui| {
        let size = vec2(ui.available_width().min(560.0), 48.0);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), contents);
    });
    picked
}
