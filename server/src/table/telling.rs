//! Tells each client what has changed since it was last told. Nothing of a game leaves the server but through here, a
//! lookup, a fault or a save.

use std::collections::VecDeque;

use chicane::{Note, Viewer};
use chicane_protocol::{News, Person, PersonId, Phase, Place, Room, ServerMessage, TakeBack};

use super::lookups::Lookup;
use super::screen::Screen;
use super::{ConnectionId, Table, unavailable};
use crate::digest::Digest;
use crate::outbox::Outbox;

/// A connection to a table, and what it has been told.
pub struct Client {
    pub outbox: Outbox,
    pub key: Digest,
    pub screen: Option<Screen>,
    pub has_notes: bool,
    pub lookups: VecDeque<Lookup>,
    has_view: bool,
    game: Option<u32>,
    room: Option<Room>,
    /// The number of the last line.
    chat: Option<u32>,
}

impl Client {
    pub fn new(outbox: Outbox, key: Digest) -> Self {
        Self {
            outbox,
            key,
            screen: None,
            has_notes: false,
            lookups: VecDeque::new(),
            has_view: false,
            game: None,
            room: None,
            chat: None,
        }
    }
}

/// However a table goes, even by a panic, its clients must learn of it and join again.
impl Drop for Client {
    fn drop(&mut self) {
        self.outbox.close(unavailable());
    }
}

impl Table {
    pub(super) fn views_have_changed(&mut self) {
        self.clients.values_mut().for_each(|client| client.has_view = false);
    }

    /// A reply follows the news that its request has caused.
    pub(super) fn tell(&mut self, mut reply: Option<(ConnectionId, ServerMessage)>) {
        let room = self.room();
        let mut clients = std::mem::take(&mut self.clients);
        for (connection, client) in &mut clients {
            let mut messages: Vec<_> =
                self.news_for(client, &room).into_iter().map(ServerMessage::News).collect();
            messages.extend(reply.take_if(|(to, _)| to == connection).map(|(_, reply)| reply));
            client.outbox.send(&messages);
        }
        self.clients = clients;
    }

    fn news_for(&self, client: &mut Client, room: &Room) -> Vec<News> {
        let mut news = Vec::new();
        let number = self.state.game;
        if client.game.replace(number) != Some(number) {
            let how_to_play = Box::new(self.play.game().how_to_play());
            news.push(News::Game { number, design: Box::new(self.design.clone()), how_to_play });
        }
        let you = self.state.person_with(&client.key);
        let room = Room { you, ..room.clone() };
        if client.room.as_ref() != Some(&room) {
            news.push(News::Room(Box::new(room.clone())));
            client.room = Some(room);
        }
        if self.state.phase != Phase::Gathering {
            news.extend(self.race_for(client, you.and_then(|you| self.state.seat_of(you))));
        }
        let latest = self.chat.back().map_or(0, |line| line.number);
        let read = client.chat.replace(latest);
        if read != Some(latest) {
            let unread = self.chat.iter().filter(|line| Some(line.number) > read);
            news.push(News::Chat(unread.map(|line| line.chat.clone()).collect()));
        }
        news
    }

    fn race_for(&self, client: &mut Client, seat: Option<usize>) -> Vec<News> {
        let viewer = seat.map_or(Viewer::Onlooker, Viewer::Seat);
        client.screen.take_if(|screen| screen.viewer != viewer);
        let is_new = client.screen.is_none();
        let screen = client.screen.get_or_insert_with(|| Screen::new(viewer));
        let mut news = Vec::new();
        if !std::mem::replace(&mut client.has_view, true) || is_new {
            let can_take_back = seat.is_some_and(|seat| self.can_take_back(seat));
            let update = screen.update(&self.play, self.state.phase, can_take_back);
            news.extend(update.map(|update| News::View(Box::new(update))));
        }
        if !std::mem::replace(&mut client.has_notes, true) || is_new {
            let as_seen = |note: &Note| {
                let moment =
                    if note.race == self.play.race() { screen.moment_at(note.moves_made) } else { 0 };
                Note::new(note.race, moment, &note.author, &note.text)
            };
            news.push(News::Notes(self.notes.iter().map(|pinned| as_seen(&pinned.note)).collect()));
        }
        news
    }

    /// As a visitor sees it.
    fn room(&self) -> Room {
        let state = &self.state;
        let connected: Vec<_> = self.clients.values().map(|client| state.person_with(&client.key)).collect();
        let people = state.people.iter().enumerate().map(|(id, member)| Person {
            name: member.name.clone(),
            is_connected: connected.contains(&Some(PersonId(id))),
        });
        let seats = state
            .start
            .as_ref()
            .map_or_else(|| self.named_seats(&state.holders), |start| start.seats.clone());
        let places = seats.into_iter().zip(&state.holders);
        Room {
            game: state.game,
            phase: state.phase,
            you: None,
            people: people.collect(),
            visitors: connected.iter().filter(|person| person.is_none()).count(),
            seats: places
                .map(|(seat, holder)| Place { name: seat.name, colour: seat.colour, holder: *holder })
                .collect(),
            take_back: state.vote.as_ref().map(|vote| TakeBack {
                number: state.votes_held,
                seat: vote.seat,
                awaited: vote.awaited.clone(),
            }),
            // That a player has tried an option which runs into a fault is their own business until the end.
            fault: self.fault().filter(|_| state.is_halted || state.is_finished()),
            learning: self.thinking.learning,
            saves: state.saves(),
        }
    }
}
