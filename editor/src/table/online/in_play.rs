//! The online table's place in the Play view: going to it, drawing it, and passing on what its panels ask for.

use std::sync::Arc;

use chicane::files::FileKind;
use chicane::{Diagnostics, MatchView};
use chicane_protocol::{Design, Phase, Request as ToServer};
use egui::{CentralPanel, Context, RichText, Ui};

use super::dialogs::Dialog;
use super::invite::InviteForm;
use super::lobby::Lobby;
use super::open_table::OpenTable;
use super::{Wish, edition, own_page, suit_fingers};
use crate::command::{Command, View};
use crate::look::widgets::{is_narrow, panel_frame};
use crate::online::{Client, Keyring, Standing, TableLink};
use crate::platform::Store;
use crate::table::chase::Chase;
use crate::table::request::Request;
use crate::table::{PlayView, form};
use crate::workshop::Workshop;

impl PlayView {
    /// Reads the keys to the user's online seats, and keeps new ones there.
    pub fn keep_seats_in(&mut self, store: &Store) {
        self.online.keyring = Keyring::load(store);
    }

    /// Goes to the table of a link, as whoever this device was there before.
    pub fn join(&mut self, ctx: &Context, link: TableLink, workshop: &Workshop) {
        let key = self.online.keyring.key_for(&link);
        let is_open = |table: &OpenTable| table.client.key == key && table.client.server == link.server;
        if !self.online.table.as_ref().is_some_and(is_open) {
            self.online.sit_at(OpenTable::new(Client::join(ctx, link.server, link.table, key)));
        }
        // What was opened before the link must not push the table aside afterwards.
        self.notice_openings(workshop);
        self.online.is_in_front = true;
    }

    /// What follows the `#` in the invitation to the table that is open.
    pub fn invitation_fragment(&self) -> Option<String> {
        Some(self.online.table.as_ref()?.client.invitation()?.fragment(own_page().as_ref()))
    }

    pub fn show_invitation(&mut self) {
        self.online.table.iter_mut().for_each(|table| table.controls.dialog = Some(Dialog::Invitation));
    }

    /// Talks to the server. It must go on whatever the window shows, and while that is hidden.
    pub fn keep_online(&mut self, ctx: &Context, workshop: &mut Workshop) {
        self.online.keep_up(ctx, workshop);
    }

    pub fn is_online(&self) -> bool {
        self.online.is_shown()
    }

    /// Whether the people at an online table are waiting for the user.
    pub fn is_awaited_online(&self) -> bool {
        self.online.table.as_ref().is_some_and(OpenTable::is_awaited)
    }

    /// The name of the game or the track of the online table, while that is in front.
    pub fn online_title(&self, kind: FileKind) -> Option<&str> {
        let table = self.online.table.as_ref().filter(|_| self.online.is_in_front)?;
        let edition = table.edition.as_ref()?;
        match kind {
            FileKind::Rules => Some(edition.rules.title()),
            FileKind::Track => {
                Some(table.race.as_ref().map_or(&edition.board, |race| &race.board).as_ref()?.track.name())
            }
        }
    }

    /// The race at the online table as the screen shows it, once all that has arrived has been acted out.
    pub fn online_view(&self) -> Option<&MatchView> {
        let race = self.online.table.as_ref()?.race.as_ref()?;
        (!race.is_busy()).then_some(&race.view)
    }

    /// Whether something that was done at the online table needs another frame to be sent.
    pub fn is_sending(&self) -> bool {
        self.online.table.as_ref().is_some_and(|table| table.client.is_holding_back())
    }

    /// For the start screen.
    pub fn list_online_tables(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        match self.online.show_list(ui) {
            Ok(Some(link)) => {
                self.join(ui.ctx(), link, workshop);
                workshop.send(Command::Show(View::Play));
            }
            Ok(None) => {}
            Err(failure) => workshop.complain(failure),
        }
    }

    /// What the set-up has been set to, with every seat free.
    fn design(&self, workshop: &Workshop) -> Result<Design, Diagnostics> {
        let play = self.form.begin(workshop)?;
        let tracks: Vec<Arc<_>> =
            play.game().track().into_iter().chain(&self.form.later_tracks).cloned().collect();
        Ok(edition::open_to_all(play.game().rules(), &tracks, self.form.setup.clone()))
    }

    pub(in crate::table) fn invite_friends(&mut self, workshop: &Workshop) -> Result<(), Diagnostics> {
        self.online.invite = Some(InviteForm::new(self.design(workshop)?, &self.online.keyring));
        Ok(())
    }

    pub(in crate::table) fn restart_online_table(&mut self, workshop: &Workshop) -> Result<(), Diagnostics> {
        let design = self.design(workshop)?;
        if let Some(table) = &mut self.online.table {
            table.controls.wishes.push(Wish::Restart(design));
            self.online.is_in_front = true;
        }
        Ok(())
    }

    /// Takes what the shared panels ask of an online race. Gives back what means the same as at any table.
    pub(in crate::table) fn carry_out_online(&mut self, now: f64, request: Request) -> Option<Request> {
        let Some(table) = self.online.table.as_mut().filter(|_| self.online.is_in_front) else {
            return Some(request);
        };
        let (is_host, game) = (table.is_host(), table.room.as_ref().map(|room| room.game));
        let wish = match (request, &mut table.race) {
            (Request::Control(control), Some(race)) => {
                race.obey(control, now, self.settings);
                return None;
            }
            (Request::ShowCited(citation), Some(race)) => {
                return citation.location(&race.rules).map(Request::ShowRule);
            }
            (request @ (Request::ShowRule(_) | Request::HowToPlay), _) => return Some(request),
            (Request::Race, _) => {
                self.online.step_back();
                return Some(Request::Race);
            }
            (Request::PinNote(moment), _) => Wish::PinNote(moment),
            (Request::NextRace, Some(race)) if is_host => {
                Wish::Ask(ToServer::NextRace { race: race.view.race + 1 })
            }
            (Request::RaceWithNewSeed, _) if is_host => Wish::StartAgain,
            (Request::SetUp, _) if is_host => Wish::SetUp,
            (Request::Save, _) if is_host => Wish::Save(game?),
            // The rest needs the whole match, or is the host's.
            _ => return None,
        };
        table.controls.wishes.push(wish);
        None
    }

    pub(in crate::table) fn show_online(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        let ctx = &ui.ctx().clone();
        let Some(table) =
            self.online.table.as_mut().filter(|table| table.room.is_some() && table.edition.is_some())
        else {
            return self.show_the_wait(ui, workshop);
        };
        table.meet_new_letters(ctx);
        if std::mem::take(&mut table.controls.has_new_board) {
            self.board.fit();
            self.chase = Chase::default();
        }
        let is_newcomer =
            table.room.as_ref().is_some_and(|room| room.you.is_none() && room.phase == Phase::Playing);
        if !std::mem::replace(&mut table.controls.has_welcomed, true) && is_newcomer {
            table.controls.dialog = Some(Dialog::People);
        }
        if table.controls.take_back.has_failed(ctx) {
            workshop.send(Command::Say("Your move stands".to_owned()));
        }
        table.show_strips(ui, workshop);
        table.show_bar(ui, &mut self.settings);
        let is_chat_open = table.controls.chat.is_open;
        if is_chat_open {
            table.show_chat(ui);
        }
        match (&table.race, &table.edition, &table.room) {
            _ if is_chat_open && is_narrow(ctx) => {}
            (None, Some(edition), Some(room)) => {
                Lobby { edition, room, controls: &mut table.controls }.show(ui, &mut self.board)
            }
            _ => self.show_race(ui, workshop),
        }
        self.grant_wishes(ctx, workshop);
    }

    fn grant_wishes(&mut self, ctx: &Context, workshop: &mut Workshop) {
        let Some(table) = &mut self.online.table else { return };
        table.show_dialog(ctx);
        if self.is_teaching {
            let page = table.race.as_ref().map(|race| &race.how_to_play);
            let page = page.or(table.edition.as_ref().map(|edition| &edition.how_to_play));
            self.is_teaching = page.is_some_and(|page| page.show_as_dialog(ctx, &mut self.requests));
        }
        table.run_errands();
        for wish in std::mem::take(&mut table.controls.wishes) {
            ctx.request_repaint();
            match table.grant(ctx, wish, workshop) {
                Some(Wish::HowToPlay) => self.is_teaching = true,
                Some(Wish::SetUp) => {
                    let seats =
                        table.room.as_ref().map_or(0, |room| room.seats.len().min(chicane::limits::PLAYERS));
                    form::seat_so_many(&mut self.form.setup, seats);
                    self.is_setting_up = true;
                    self.online.is_in_front = false;
                }
                Some(Wish::Close) => return self.close_online_table(workshop),
                Some(_) | None => {}
            }
        }
    }

    fn close_online_table(&mut self, workshop: &mut Workshop) {
        self.online.table = None;
        self.online.failure = None;
        self.board.fit();
        workshop.send(Command::Show(View::Start));
    }

    /// Until the server has told of the table, or after it has said that it never will.
    fn show_the_wait(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        let client = self.online.table.as_ref().map(|table| &table.client);
        let (heading, text) = match client.map(|client| (client.standing(), client.server.name())) {
            None => ("This table cannot be played", self.online.failure.clone().unwrap_or_default()),
            Some((Standing::Connecting | Standing::Joined, server)) => {
                ("Joining the table…", format!("It is at {server}."))
            }
            Some((Standing::CutOff(refusal), server)) => {
                let silence = format!("The server at {server} does not answer.");
                (
                    "Joining the table…",
                    format!("{} Trying again…", refusal.map_or(&silence, |refusal| &refusal.message)),
                )
            }
        };
        let contents = |ui: &mut Ui| {
            suit_fingers(ui);
            ui.add_space(ui.available_height() * 0.3);
            ui.heading(heading);
            ui.label(RichText::new(text).weak());
            ui.button("Go to the start screen").clicked()
        };
        if CentralPanel::default()
            .frame(panel_frame(ui))
            .show(ui, |ui| ui.vertical_centered(contents).inner)
            .inner
        {
            self.close_online_table(workshop);
        }
    }
}
