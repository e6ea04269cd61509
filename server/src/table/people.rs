//! Names, seats, chat and notes: what anybody at a table can do.

use std::time::SystemTime;

use chicane::Note;
use chicane_protocol::{Chat, Holder, NAME_LETTERS, PersonId, Phase, Refusal, RefusalKind, TEXT_LETTERS};

use super::state::{ChatLine, Member, PinnedNote, driver};
use super::storing::json;
use super::{ConnectionId, Table, invalid, not_now};
use crate::digest::Digest;
use crate::store::Change;

/// How many tabs and devices one key can have at a table.
const CONNECTIONS_OF_A_PERSON: usize = 8;

impl Table {
    pub(super) fn person(&self, connection: ConnectionId) -> Result<PersonId, Refusal> {
        let person = self.clients.get(&connection).and_then(|client| self.state.person_with(&client.key));
        person.ok_or_else(|| Refusal::new(RefusalKind::NotAllowed, "Say what your name is first."))
    }

    pub(super) fn seat(&self, connection: ConnectionId) -> Result<usize, Refusal> {
        let seat = self.person(connection).ok().and_then(|person| self.state.seat_of(person));
        seat.ok_or_else(|| {
            Refusal::new(RefusalKind::NotAllowed, "You are watching: only a player can do that.")
        })
    }

    /// However many watch, the host and the players always get in.
    pub(super) fn make_room_for(&self, key: &Digest) -> Result<(), Refusal> {
        let person = self.state.person_with(key);
        let is_needed =
            person.is_some_and(|person| person == PersonId::HOST || self.state.seat_of(person).is_some());
        if self.clients.values().filter(|client| client.key == *key).count() >= CONNECTIONS_OF_A_PERSON {
            Err(Refusal::new(
                RefusalKind::Full,
                "You have this table open in too many places. Close one of them.",
            ))
        } else if !is_needed && self.clients.len() >= self.services.limits.people {
            Err(self.too_many_people())
        } else {
            Ok(())
        }
    }

    fn too_many_people(&self) -> Refusal {
        let most = self.services.limits.people;
        Refusal::new(RefusalKind::Full, format!("This table is full: it has room for {most} people."))
    }

    pub(super) fn give_name(&mut self, from: ConnectionId, name: &str) -> Result<(), Refusal> {
        let name = fit_name(name)?;
        let key = self.clients[&from].key.clone();
        let is_taken = |other: &Member| other.key != key && other.name.to_lowercase() == name.to_lowercase();
        if self.state.people.iter().any(is_taken) {
            return Err(invalid(format!(
                "Somebody here is called {name} already. If that is you, open your own link; if not, choose another name."
            )));
        }
        match self.state.person_with(&key) {
            Some(PersonId(known)) => self.state.people[known].name = name,
            None if self.state.people.len() >= self.services.limits.people => {
                return Err(self.too_many_people());
            }
            None => self.state.people.push(Member { name, key }),
        }
        Ok(())
    }

    pub(super) fn sit(&mut self, from: ConnectionId, wanted: Option<usize>) -> Result<(), Refusal> {
        let person = self.person(from)?;
        let own = self.state.seat_of(person);
        if own.is_some() && (wanted.is_none() || wanted == own) {
            return Ok(());
        }
        if own.is_some() && self.state.phase == Phase::Playing {
            return Err(not_now("You cannot change seats during a game."));
        }
        let first_free = || self.state.holders.iter().position(|holder| *holder == Holder::Free);
        let seat =
            wanted.or_else(first_free).ok_or_else(|| not_now("No seat is free, but you can watch."))?;
        if self.holder(seat)? != Holder::Free {
            return Err(not_now("That seat is taken."));
        }
        own.into_iter().for_each(|own| self.give_seat(own, Holder::Free));
        self.give_seat(seat, Holder::Person(person));
        Ok(())
    }

    pub(super) fn stand(&mut self, from: ConnectionId) -> Result<(), Refusal> {
        let own = self.state.seat_of(self.person(from)?);
        own.into_iter().for_each(|own| self.give_seat(own, Holder::Free));
        Ok(())
    }

    pub(super) fn holder(&self, seat: usize) -> Result<Holder, Refusal> {
        self.state.holders.get(seat).copied().ok_or_else(|| invalid("This game has no such seat."))
    }

    pub(super) fn give_seat(&mut self, seat: usize, holder: Holder) {
        self.state.holders[seat] = holder;
        if self.state.phase == Phase::Playing {
            self.play.hand_over(seat, driver(holder));
            self.change_course();
        }
    }

    pub(super) fn say(&mut self, from: ConnectionId, tag: u32, text: &str) -> Result<(), Refusal> {
        let from = self.person(from)?;
        let text = fit_text(text)?;
        if self.chat.iter().any(|line| line.chat.from == from && line.tag == tag) {
            return Ok(());
        }
        let time = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        let chat = Chat { from, name: self.state.people[from.0].name.clone(), text, time };
        let line = ChatLine { number: self.chat.back().map_or(0, |last| last.number) + 1, tag, chat };
        let lines_kept = self.services.limits.chat_lines.max(1);
        self.changes.push(Change::Chat { number: line.number, line: json(&line), lines_kept });
        self.chat.push_back(line);
        self.chat.drain(..self.chat.len().saturating_sub(lines_kept));
        Ok(())
    }

    pub(super) fn pin(
        &mut self,
        connection: ConnectionId,
        tag: u32,
        race: usize,
        moment: usize,
        text: &str,
    ) -> Result<(), Refusal> {
        let from = self.person(connection)?;
        let text = fit_text(text)?;
        if self.notes.iter().any(|pinned| pinned.from == from && pinned.tag == tag) {
            return Ok(());
        }
        let Some(screen) = self.clients[&connection].screen.as_ref().filter(|_| race == self.play.race())
        else {
            return Err(not_now("A note can only be pinned to the race that is on the table."));
        };
        let most = self.services.limits.notes;
        if self.notes.len() >= most {
            return Err(Refusal::new(
                RefusalKind::Full,
                format!("This game has its {most} notes. Use the chat."),
            ));
        }
        let note = Note::new(race, screen.moves_at(moment), &self.state.people[from.0].name, text);
        self.notes.push(PinnedNote { from, tag, note });
        self.notes_have_changed();
        Ok(())
    }

    pub(super) fn notes_have_changed(&mut self) {
        self.changes.push(Change::Notes { game: self.state.game, notes: json(&self.notes) });
        self.clients.values_mut().for_each(|client| client.has_notes = false);
    }
}

pub fn fit_name(name: &str) -> Result<String, Refusal> {
    let name = one_line(name);
    match name.chars().count() {
        1..=NAME_LETTERS => Ok(name),
        _ => Err(invalid(format!("A name has from 1 to {NAME_LETTERS} letters."))),
    }
}

fn fit_text(text: &str) -> Result<String, Refusal> {
    let text = one_line(text);
    match text.chars().count() {
        1..=TEXT_LETTERS => Ok(text),
        _ => Err(invalid(format!("Write from 1 to {TEXT_LETTERS} letters."))),
    }
}

/// Without what would steer a terminal, or turn the text around it back to front. All else stays as it was typed.
fn one_line(text: &str) -> String {
    let steers = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let words = text.split(|letter: char| letter.is_whitespace() || steers(letter));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
