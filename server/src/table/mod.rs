//! One table. For each event it changes its match, has the change stored, and only then tells its clients.

mod bots;
mod hosting;
mod lookups;
mod moves;
mod people;
mod screen;
mod state;
mod storing;
mod telling;

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use chicane::{Diagnostics, Match};
use chicane_protocol::{Design, Refusal, RefusalKind, Reply, Request, ServerMessage, Token};
use tokio::sync::oneshot;

use self::bots::{Thinking, Thought};
use self::lookups::{Lookup, Wanted};
use self::state::{ChatLine, PinnedNote, State};
use self::storing::Stored;
use self::telling::Client;
use crate::Limits;
use crate::digest::Digest;
use crate::outbox::{Outbox, answer};
use crate::store::{Change, Store, StoreFailure, TableId};
use crate::threads::Thinkers;

/// What all tables use.
pub struct Services {
    pub limits: Limits,
    pub store: Store,
    pub bots: Thinkers,
    /// Apart from the bots', so that a preview never waits in a queue behind other tables' training.
    pub lookups: Thinkers,
}

pub type ConnectionId = u64;

pub enum Event {
    Arrived(Box<Arrival>),
    Request { from: ConnectionId, id: u32, request: Request, done: oneshot::Sender<()> },
    Left(ConnectionId),
    Thought(Box<Thought>),
    LookedUp { to: ConnectionId, id: u32, reply: Option<Reply> },
    Stop,
}

/// A connection that asks to join a table, or to open it.
pub struct Arrival {
    pub connection: ConnectionId,
    pub outbox: Outbox,
    /// That of its request.
    pub id: u32,
    pub invitation: Token,
    pub key: Token,
    pub opening: Option<Opening>,
    pub admitted: oneshot::Sender<Result<(), Refusal>>,
}

pub struct Opening {
    pub name: String,
    pub design: Design,
}

pub struct Table {
    id: TableId,
    services: Arc<Services>,
    /// The way back here, for the thinkers.
    events: Sender<Event>,
    state: State,
    design: Design,
    /// Before the start it only shows that the design can be played, and teaches it.
    play: Match,
    notes: Vec<PinnedNote>,
    chat: VecDeque<ChatLine>,
    stored: Stored,
    /// What must be stored besides the state and the moves.
    changes: Vec<Change>,
    thinking: Thinking,
    clients: BTreeMap<ConnectionId, Client>,
    is_deleted: bool,
}

/// Whatever a request leads to, but for its news.
type Outcome = Result<Reply, Refusal>;

impl Table {
    pub fn id(&self) -> TableId {
        self.id
    }

    pub fn is_in_use(&self) -> bool {
        !self.clients.is_empty() || self.thinking.is_under_way()
    }

    /// Says whether the table stays in memory. If not, its clients join again, and find it as it was last stored.
    pub fn handle(&mut self, event: Event) -> ControlFlow<()> {
        match event {
            Event::Arrived(arrival) => self.admit(*arrival),
            Event::Request { from, id, request, done } => {
                let reply =
                    self.carry_out(from, id, request).transpose().map(|outcome| (from, answer(id, outcome)));
                self.settle(reply)?;
                done.send(()).ok();
                ControlFlow::Continue(())
            }
            Event::Left(connection) => {
                self.clients.remove(&connection);
                self.settle(None)
            }
            Event::Thought(thought) => {
                self.take_in(*thought);
                self.settle(None)
            }
            Event::LookedUp { to, id, reply } => {
                self.finish_lookup(to, id, reply);
                ControlFlow::Continue(())
            }
            Event::Stop => ControlFlow::Break(()),
        }
    }

    fn admit(&mut self, arrival: Arrival) -> ControlFlow<()> {
        let Arrival { connection, outbox, id, invitation, key, admitted, .. } = arrival;
        let key = Digest::of(key);
        if let Err(refusal) = self.make_room_for(&key) {
            admitted.send(Err(refusal)).ok();
            return ControlFlow::Continue(());
        }
        self.clients.insert(connection, Client::new(outbox, key));
        self.settle(Some((connection, answer(id, Ok(Reply::Joined { table: invitation })))))?;
        admitted.send(Ok(())).ok();
        ControlFlow::Continue(())
    }

    /// Gives no reply yet if a thinker is to find it.
    fn carry_out(&mut self, from: ConnectionId, id: u32, request: Request) -> Result<Option<Reply>, Refusal> {
        let done = |()| Reply::Done;
        let outcome: Outcome = match request {
            Request::Open { .. } | Request::Join { .. } => {
                Err(not_now("This connection is at a table already."))
            }
            Request::Ping => Ok(Reply::Done),
            Request::Name { name } => self.give_name(from, &name).map(done),
            Request::Sit { seat } => self.sit(from, seat).map(done),
            Request::Stand => self.stand(from).map(done),
            Request::Chat { tag, text } => self.say(from, tag, &text).map(done),
            Request::Note { tag, race, moment, text } => self.pin(from, tag, race, moment, &text).map(done),
            Request::Choose { question, option } => self.choose(from, question, option).map(done),
            Request::Preview { question, option } => {
                return self
                    .look_up(from, Lookup { id, question, option, wanted: Wanted::Preview })
                    .map(|()| None);
            }
            Request::Odds { question, option } => {
                return self
                    .look_up(from, Lookup { id, question, option, wanted: Wanted::Odds })
                    .map(|()| None);
            }
            Request::TakeBack => self.ask_to_take_back(from).map(done),
            Request::Consent { take_back, agrees } => self.consent(from, take_back, agrees).map(done),
            Request::Start { bot } => self.for_host(from)?.start(bot).map(done),
            Request::HandSeat { seat, to } => self.for_host(from)?.hand_seat(seat, to).map(done),
            Request::NextRace { race } => self.for_host(from)?.begin_race(race).map(done),
            Request::End { game } => self.for_host(from)?.end(game).map(done),
            Request::Restart { game, design } => self.for_host(from)?.restart(game, design).map(done),
            Request::Save { game } => self.for_host(from)?.save(game).map(|text| Reply::Save { game, text }),
            Request::Delete => {
                self.for_host(from)?.is_deleted = true;
                Ok(Reply::Done)
            }
        };
        outcome.map(Some)
    }

    fn settle(&mut self, reply: Option<(ConnectionId, ServerMessage)>) -> ControlFlow<()> {
        self.play_on();
        if self.store().is_err() {
            return ControlFlow::Break(());
        }
        self.tell(reply);
        if self.is_deleted {
            tracing::info!(table = self.id, "deleted");
            let why = Refusal::new(RefusalKind::NoSuchTable, "The host has deleted this table.");
            self.clients.values().for_each(|client| client.outbox.close(why.clone()));
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}

pub fn unavailable() -> Refusal {
    let message =
        "The server cannot go on just now. Every move that it has confirmed is kept; join again in a moment.";
    Refusal::new(RefusalKind::Unavailable, message)
}

impl From<StoreFailure> for Refusal {
    fn from(_: StoreFailure) -> Self {
        unavailable()
    }
}

fn not_now(message: &str) -> Refusal {
    Refusal::new(RefusalKind::NotNow, message)
}

fn invalid(message: impl Into<String>) -> Refusal {
    Refusal::new(RefusalKind::Invalid, message)
}

/// For errors that come before any chance, and so can quote no secret.
fn unplayable(errors: Diagnostics) -> Refusal {
    let first = errors.0.iter().find(|error| error.is_error()).map_or("", |error| &error.message);
    let message = format!("This game cannot be played: {first}.");
    Refusal { details: Some(errors.to_string()), ..Refusal::new(RefusalKind::Rules, message) }
}
