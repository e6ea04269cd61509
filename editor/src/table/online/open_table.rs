//! The online table that is open: what its server has told of it. Nothing is believed that a panel could trip over.

use chicane::{Action, MatchView, Note, Waiting};
use chicane_protocol::{Chat, Design, News, Phase, Refusal, RefusalKind, Reply, Request, Room, ViewUpdate};
use egui::Context;

use super::Controls;
use super::dialogs::Dialog;
use super::edition::Edition;
use crate::command::{Command, PathRequest, Purpose};
use crate::look::messages::{foremost, in_words};
use crate::look::theme::add_fonts_for;
use crate::online::{Bounds, Client, Heard, KnownTable, Standing, is_chance};
use crate::table::feed::Feed;
use crate::table::race::Race;
use crate::table::remote_seat::{Errand, RemoteSeat};
use crate::workshop::Workshop;

const MOST_CHAT_LINES: usize = 300;
const MISFIT: &str =
    "The server has sent something that does not fit this game. It may be newer than this Chicane.";

pub struct OpenTable {
    pub client: Client,
    pub edition: Option<Edition>,
    pub room: Option<Room>,
    /// Absent until the game has begun.
    pub race: Option<Race>,
    present: Option<Present>,
    pub notes: Vec<Note>,
    pub chat: Vec<Chat>,
    /// How many lines the server has told on this connection, some of which `chat` may have let go.
    pub chat_told: usize,
    /// Whether the server has carried out the host's wish to delete it.
    pub is_deleted: bool,
    pub controls: Controls,
}

/// The game as the server last told it, which the screen may still be catching up with.
struct Present {
    race: usize,
    bounds: Bounds,
    waiting: Waiting,
    question: Option<usize>,
}

impl OpenTable {
    pub fn new(client: Client) -> Self {
        Self {
            client,
            edition: None,
            room: None,
            race: None,
            present: None,
            notes: Vec::new(),
            chat: Vec::new(),
            chat_told: 0,
            is_deleted: false,
            controls: Controls::default(),
        }
    }

    pub fn is_host(&self) -> bool {
        self.room.as_ref().is_some_and(Room::is_host)
    }

    /// Whether the others are waiting for this person's move, or for their consent.
    pub fn is_awaited(&self) -> bool {
        let Some(room) = self.room.as_ref().filter(|room| room.phase == Phase::Playing) else { return false };
        let has_answered = self.client.unanswered().any(|request| matches!(request, Request::Choose { .. }));
        let is_asked = self.present.as_ref().is_some_and(|present| present.question.is_some());
        is_asked && !has_answered || super::status::needs_my_consent(room)
    }

    pub fn waiting(&self) -> Option<&Waiting> {
        self.present.as_ref().map(|present| &present.waiting)
    }

    /// What this device should remember of the table, once the server has told all of it.
    pub fn as_known(&self) -> Option<KnownTable> {
        let room = self.room.as_ref().filter(|_| self.client.standing() == Standing::Joined)?;
        let me = room.you.map(|you| you.0);
        let others = room.people.iter().enumerate().filter(|(person, _)| Some(*person) != me);
        Some(KnownTable {
            server: self.client.server.clone(),
            table: self.client.invitation()?.table,
            key: self.client.key,
            title: self.edition.as_ref()?.title(),
            name: me.and_then(|me| room.people.get(me)).map(|person| person.name.clone()),
            company: others.map(|(_, person)| person.name.clone()).collect(),
        })
    }

    /// Sends what the panels have asked for, and takes in all that has arrived. It fails with why the table cannot go on.
    pub fn keep_up(&mut self, ctx: &Context, workshop: &mut Workshop) -> Result<(), String> {
        self.run_errands();
        while let Some(heard) = self.client.listen(ctx).map_err(explain)? {
            match heard {
                Heard::Beginning => self.chat_told = 0,
                Heard::News(news) => self.take_news(ctx, news, workshop)?,
                Heard::Reply(Request::Delete, _) => self.is_deleted = true,
                Heard::Reply(request, reply) => self.take_reply(&request, reply, workshop),
                Heard::Refused(request, refusal) => self.take_refusal(&request, refusal, workshop),
            }
        }
        let is_host = self.is_host();
        if let Some(race) = &mut self.race {
            race.notes.clone_from(&self.notes);
        }
        self.seat().into_iter().for_each(|seat| seat.is_host = is_host);
        Ok(())
    }

    pub fn run_errands(&mut self) {
        for errand in self.seat().map(RemoteSeat::take_errands).unwrap_or_default() {
            self.client.ask(match errand {
                Errand::Answer(command) => match (command.question, command.action) {
                    (Some(question), Action::Choose(option)) => Request::Choose { question, option },
                    _ => continue,
                },
                Errand::Preview { question, option } => Request::Preview { question, option },
                Errand::Odds { question, option } => Request::Odds { question, option },
            });
        }
    }

    fn seat(&mut self) -> Option<&mut RemoteSeat> {
        match &mut self.race.as_mut()?.feed {
            Feed::Remote(seat) => Some(seat),
            Feed::Local(_) => None,
        }
    }

    fn take_news(&mut self, ctx: &Context, news: News, workshop: &Workshop) -> Result<(), String> {
        match news {
            News::Game { number, design, .. } => self.take_game(number, *design, workshop)?,
            News::Room(room) => {
                room.people.iter().for_each(|person| self.controls.unmet_letters += &person.name);
                self.controls.take_back.follow(&room);
                self.room = Some(*room);
            }
            News::View(update) => self.take_view(*update, workshop)?,
            News::Notes(notes) => {
                notes.iter().for_each(|note| self.controls.unmet_letters += &note.text);
                self.notes = notes;
            }
            News::Chat(lines) => {
                lines.iter().for_each(|line| self.controls.unmet_letters += &line.text);
                if self.chat_told == 0 {
                    self.chat.clear();
                }
                self.chat_told += lines.len();
                self.chat.extend(lines);
                self.chat.drain(..self.chat.len().saturating_sub(MOST_CHAT_LINES));
            }
        }
        // Fonts can be added only while a frame is drawn, and plain letters need none.
        self.controls.unmet_letters.retain(|letter| !letter.is_ascii());
        ctx.request_repaint();
        Ok(())
    }

    /// Adds the fonts that names and chat need, such as one for Japanese.
    pub fn meet_new_letters(&mut self, ctx: &Context) {
        add_fonts_for(ctx, &std::mem::take(&mut self.controls.unmet_letters));
    }

    /// After a break in the connection the same game is told again, and the table stays as it is.
    fn take_game(&mut self, number: u32, design: Design, workshop: &Workshop) -> Result<(), String> {
        if self.edition.as_ref().is_some_and(|known| known.number == number && known.design == design) {
            return Ok(());
        }
        let edition = Edition::read(number, design, workshop).map_err(|errors| {
            format!(
                "This table's game cannot be read here, and may need a newer Chicane. {}",
                in_words(&foremost(errors))
            )
        })?;
        self.edition = Some(edition);
        self.race = None;
        self.present = None;
        self.notes.clear();
        self.controls.has_new_board = true;
        Ok(())
    }

    fn take_view(&mut self, update: ViewUpdate, workshop: &Workshop) -> Result<(), String> {
        let view = &update.view;
        let (race, waiting) = (view.race, view.waiting.clone());
        let question = view.question.as_ref().map(|question| question.id);
        self.controls.take_back.has_jumped |= update.is_jump;
        let bounds = match self.present.as_ref().filter(|present| present.race == race) {
            Some(&Present { bounds, .. }) if bounds.hold(view) => {
                self.seat().ok_or(MISFIT)?.receive(update);
                bounds
            }
            Some(_) => return Err(MISFIT.to_owned()),
            None => self.begin_race(update.after(None), workshop).ok_or(MISFIT)?,
        };
        self.present = Some(Present { race, bounds, waiting, question });
        Ok(())
    }

    fn begin_race(&mut self, view: MatchView, workshop: &Workshop) -> Option<Bounds> {
        let blank = self.edition.as_ref()?.set_out(view.race).ok()?;
        let bounds = Some(Bounds::of(blank.game())).filter(|bounds| bounds.hold(&view))?;
        self.race = Some(Race::fed_by(RemoteSeat::default().into(), &blank, view, None, workshop));
        self.controls.has_new_board = true;
        Some(bounds)
    }

    fn take_reply(&mut self, request: &Request, reply: Reply, workshop: &mut Workshop) {
        let bounds = self.present.as_ref().map(|present| present.bounds);
        match (reply, self.seat()) {
            (Reply::Preview { question, option, preview }, Some(seat)) => {
                let preview =
                    preview.filter(|preview| bounds.is_some_and(|bounds| bounds.hold_preview(preview)));
                seat.receive_preview(question, option, preview);
            }
            (Reply::Odds { question, option, odds }, Some(seat)) => {
                let odds =
                    odds.filter(|odds| odds.chances.iter().all(|chance| is_chance(chance.probability)));
                seat.receive_odds(question, option, odds);
            }
            // Only a save that was asked for may put a file dialog before the user.
            (Reply::Save { game, text }, _) if *request == (Request::Save { game }) => {
                let name = format!(
                    "{} online {game}",
                    self.edition.as_ref().map_or("", |edition| edition.rules.title())
                );
                let (ending, purpose) = (chicane::record::SAVE_EXTENSION, Purpose::Write(text.into_bytes()));
                workshop.send(Command::AskPath(PathRequest::to_write(
                    "Save the game",
                    &name,
                    ending,
                    purpose,
                )));
            }
            (Reply::Done | Reply::Joined { .. } | Reply::Save { .. }, _)
            | (Reply::Preview { .. } | Reply::Odds { .. }, None) => {}
        }
    }

    fn take_refusal(&mut self, request: &Request, refusal: Refusal, workshop: &mut Workshop) {
        match (request, self.seat()) {
            (&Request::Preview { question, option }, Some(seat)) => {
                return seat.receive_preview(question, option, None);
            }
            (&Request::Odds { question, option }, Some(seat)) => {
                return seat.receive_odds(question, option, None);
            }
            (&Request::Choose { question, .. }, Some(seat)) => seat.withdraw_answer(question),
            // What was typed is not lost.
            (Request::Chat { text, .. }, _) => self.controls.chat.draft.insert_str(0, text),
            (&Request::Note { race, moment, ref text, .. }, _) => {
                self.controls.dialog.get_or_insert(Dialog::Note { race, moment, text: text.clone() });
            }
            _ => {}
        }
        if refusal.kind != RefusalKind::Stale {
            workshop.complain(chicane::Diagnostic::error(explain(refusal)));
        }
    }
}

fn explain(refusal: Refusal) -> String {
    let first_error = refusal.details.as_deref().and_then(|details| details.lines().next());
    format!("{} {}", refusal.message, first_error.unwrap_or_default()).trim_end().to_owned()
}
