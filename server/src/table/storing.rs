//! Puts a table into the database, and takes it out again.
//!
//! Every move is stored by name, the bots' and the dice's too, so that a later release whose bots differ plays the same game.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use chicane::limits::Budgets;
use chicane::{Action, Command, Diagnostics, Match};
use chicane_protocol::{Design, Refusal, RefusalKind};
use serde::Serialize;

use super::bots::Thinking;
use super::people::fit_name;
use super::state::{Member, Start, State};
use super::{Arrival, Event, Opening, Services, Table, invalid, unplayable};
use crate::Limits;
use crate::digest::Digest;
use crate::store::{Change, StoreFailure, StoredTable, TableId};

/// What the database holds of a table.
#[derive(Default)]
pub struct Stored {
    /// Absent until it is first written, which marks the table as used.
    state: Option<State>,
    /// How many moves of the race in hand are there and still stand.
    moves: usize,
    /// Whether more are there, which have been taken back.
    has_surplus: bool,
}

impl Stored {
    pub fn keep_only(&mut self, moves: usize) {
        self.moves = self.moves.min(moves);
        self.has_surplus = true;
    }
}

impl Table {
    /// The table that an arrival asks for: the stored one, or else a new one if they have sent a game.
    pub fn wake(
        services: &Arc<Services>,
        events: Sender<Event>,
        arrival: &mut Arrival,
    ) -> Result<Self, Refusal> {
        let invitation = Digest::of(arrival.invitation);
        if let Some(stored) = services.store.find(invitation.clone())? {
            let table = stored.id;
            return Self::restore(services, events, stored).map_err(|error| {
                tracing::error!(table, %error, "cannot be taken up again");
                let message =
                    "The server cannot open this table. Nothing has been deleted: tell whoever runs it.";
                Refusal::new(RefusalKind::Unavailable, message)
            });
        }
        let Some(Opening { name, design }) = arrival.opening.take() else {
            let days = services.limits.idle_days;
            let message = format!(
                "There is no such table here. Its host may have deleted it, or nobody has been there for {days} days."
            );
            return Err(Refusal::new(RefusalKind::NoSuchTable, message));
        };
        let state = State::new(Member { name: fit_name(&name)?, key: Digest::of(arrival.key) }, &design);
        let play = try_out(&design, services)?;
        let id = services.store.create(invitation, json(&state), json(&design), services.limits.tables)?;
        let id =
            id.ok_or_else(|| Refusal::new(RefusalKind::Full, "This server has no room for another table."))?;
        tracing::info!(table = id, seats = design.seats.len(), "opened");
        let mut table = Self::new(id, services, events, state.clone(), design, play);
        table.stored.state = Some(state);
        Ok(table)
    }

    fn new(
        id: TableId,
        services: &Arc<Services>,
        events: Sender<Event>,
        state: State,
        design: Design,
        play: Match,
    ) -> Self {
        Self {
            id,
            services: Arc::clone(services),
            events,
            stored: Stored { moves: play.game().moves_made(), ..Stored::default() },
            state,
            design,
            play,
            notes: Vec::new(),
            chat: Default::default(),
            changes: Vec::new(),
            thinking: Thinking::default(),
            clients: BTreeMap::new(),
            is_deleted: false,
        }
    }

    /// An error goes into the log, so it quotes nothing of the table.
    fn restore(
        services: &Arc<Services>,
        events: Sender<Event>,
        stored: StoredTable,
    ) -> Result<Self, Box<dyn Error>> {
        let state: State = serde_json::from_str(&stored.state).map_err(|_| "its state is damaged")?;
        let design: Design = serde_json::from_str(&stored.design).map_err(|_| "its game is damaged")?;
        let mut play =
            set_out(&design, state.start.as_ref(), &services.limits).map_err(|_| "its rules are refused")?;
        for race in 0..=state.race {
            if race > 0 {
                play.apply(Command::by_host(Action::NextRace)).map_err(|_| "a race lacks its end")?;
            }
            if let Some(number) = stored.moves(race).into_iter().position(|line| !play.replay(line)) {
                return Err(format!("move {} of race {} cannot be made", number + 1, race + 1).into());
            }
        }
        play.resume(&state.drivers(), &state.unsaved);
        let mut table = Self::new(stored.id, services, events, state, design, play);
        table.notes = serde_json::from_str(&stored.notes).map_err(|_| "its notes are damaged")?;
        table.chat = stored.chat.iter().filter_map(|line| serde_json::from_str(line).ok()).collect();
        Ok(table)
    }

    /// Waits until all that has changed is on the disk.
    pub(super) fn store(&mut self) -> Result<(), StoreFailure> {
        let mut changes = std::mem::take(&mut self.changes);
        if self.state.start.is_some() {
            self.state.race = self.play.race();
            self.state.unsaved = self.play.unsaved();
        }
        let (from, made) = (self.stored.moves, self.play.game().moves_made());
        if from < made || self.stored.has_surplus {
            let lines = (from..made).map(|index| self.play.saved_move(index)).collect();
            changes.push(Change::Moves { race: self.state.race, from, lines });
        }
        if changes.is_empty() && self.stored.state.as_ref() == Some(&self.state) && !self.is_deleted {
            return Ok(());
        }
        changes.push(if self.is_deleted { Change::Delete } else { Change::State(json(&self.state)) });
        self.services.store.change(self.id, changes)?;
        self.stored = Stored { state: Some(self.state.clone()), moves: made, has_surplus: false };
        Ok(())
    }
}

/// The match of a design that has just been sent, if the server can take it.
pub fn try_out(design: &Design, services: &Services) -> Result<Match, Refusal> {
    let limits = &services.limits;
    if design.tracks.len() > limits.races {
        return Err(invalid(format!("A championship on this server has {} races at most.", limits.races)));
    }
    if services.store.size()?.megabytes >= limits.database_megabytes {
        return Err(Refusal::new(RefusalKind::Full, "This server has no room for another game."));
    }
    set_out(design, None, limits).map_err(unplayable)
}

pub fn set_out(design: &Design, start: Option<&Start>, limits: &Limits) -> Result<Match, Diagnostics> {
    let usual = Budgets::default();
    let record_bytes = limits.record_megabytes.saturating_mul(1_000_000).min(usual.record_bytes);
    let rules = design.read_rules()?.with_budgets(Budgets { record_bytes, ..usual });
    let mut setup = design.setup();
    if let Some(start) = start {
        setup.seats = start.seats.clone();
        setup.seed = start.seed;
    }
    Match::new(&rules, design.read_tracks()?, &setup)
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("text and numbers can always be written")
}
