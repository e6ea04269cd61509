//! What is stored of a table, as JSON. These are a released format: a new field needs a default, or a migration.

use chicane::play::Unsaved;
use chicane::{Driver, Note, Seat};
use chicane_protocol::{Chat, Design, Fault, Holder, PersonId, Phase};
use serde::{Deserialize, Serialize};

use crate::digest::Digest;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// The number of the game in hand, from 1.
    pub game: u32,
    pub phase: Phase,
    /// By their ids.
    pub people: Vec<Member>,
    /// By seat.
    pub holders: Vec<Holder>,
    /// Absent while people gather.
    pub start: Option<Start>,
    pub race: usize,
    pub unsaved: Unsaved,
    pub vote: Option<Vote>,
    pub votes_held: u32,
    /// The latest in this game, whole.
    pub fault: Option<Fault>,
    /// Whether that has stopped the bots and the dice.
    pub is_halted: bool,
    /// The earlier games that were begun, and so have a save.
    pub earlier_saves: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub name: String,
    pub key: Digest,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    pub seed: u64,
    /// The names stay as they are whoever takes a seat over, since the log and even a move can hold them.
    pub seats: Vec<Seat>,
}

/// On taking back the last choice of a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vote {
    pub seat: usize,
    pub awaited: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PinnedNote {
    pub from: PersonId,
    pub tag: u32,
    pub note: Note,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChatLine {
    /// From 1.
    pub number: u32,
    pub tag: u32,
    pub chat: Chat,
}

impl State {
    pub fn new(host: Member, design: &Design) -> Self {
        Self {
            game: 1,
            phase: Phase::Gathering,
            people: vec![host],
            holders: design.seats.iter().map(holder_by_design).collect(),
            start: None,
            race: 0,
            unsaved: Unsaved { questions: vec![0; design.seats.len()], answers: Vec::new() },
            vote: None,
            votes_held: 0,
            fault: None,
            is_halted: false,
            earlier_saves: Vec::new(),
        }
    }

    /// The same people before another game, each in the seat that they had, if it is still there.
    pub fn before_next_game(&self, design: &Design) -> Self {
        let mut next = Self::new(self.people[0].clone(), design);
        next.game = self.game + 1;
        next.people = self.people.clone();
        for (new, old) in next.holders.iter_mut().zip(&self.holders) {
            if let Holder::Person(_) = old {
                *new = *old;
            }
        }
        // An answer that comes late must fit no question of the new game.
        next.unsaved.questions.fill(self.unsaved.questions.iter().max().map_or(0, |latest| latest + 1));
        next.votes_held = self.votes_held;
        next.earlier_saves =
            self.earlier_saves.iter().copied().chain(self.start.as_ref().map(|_| self.game)).collect();
        next
    }

    pub fn person_with(&self, key: &Digest) -> Option<PersonId> {
        self.people.iter().position(|member| member.key == *key).map(PersonId)
    }

    pub fn seat_of(&self, person: PersonId) -> Option<usize> {
        self.holders.iter().position(|holder| *holder == Holder::Person(person))
    }

    pub fn drivers(&self) -> Vec<Driver> {
        self.holders.iter().copied().map(driver).collect()
    }

    /// Whether nothing more will be played in this game, so that its secrets can be told.
    pub fn is_finished(&self) -> bool {
        matches!(self.phase, Phase::Over | Phase::Ended)
    }

    /// The games whose saves the host can have.
    pub fn saves(&self) -> Vec<u32> {
        self.earlier_saves.iter().copied().chain(self.is_finished().then_some(self.game)).collect()
    }
}

pub fn driver(holder: Holder) -> Driver {
    match holder {
        Holder::Free | Holder::Person(_) => Driver::Human,
        Holder::Bot(bot) => bot,
    }
}

fn holder_by_design(seat: &Seat) -> Holder {
    if seat.driver == Driver::Human { Holder::Free } else { Holder::Bot(seat.driver) }
}
