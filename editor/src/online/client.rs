//! One person's line to one table. It joins again after every break, and keeps each request until it is answered.

use chicane_protocol::{
    ClientMessage, Design, News, Refusal, RefusalKind, Reply, Request, ServerMessage, Token,
};
use egui::Context;

use super::connection::{Connection, Event};
use super::{ServerAddress, TableLink};
use crate::platform::Stopwatch;

/// The id of the request that opens or joins the table.
const GREETING: u32 = 0;
/// How long nothing is sent after the server has said that it is too much.
const HOLD_SECONDS: f64 = 1.0;

pub struct Client {
    pub server: ServerAddress,
    pub key: Token,
    /// Opens the table until that is done, and from then on joins it.
    greeting: Request,
    connection: Connection,
    is_joined: bool,
    /// Why the server last turned the connection away.
    refusal: Option<Refusal>,
    /// Oldest first, each with its id if it has been sent over this connection.
    unanswered: Vec<(Option<u32>, Request)>,
    last_id: u32,
    held_since: Option<Stopwatch>,
}

pub enum Heard {
    /// A connection begins, on which the server tells everything anew.
    Beginning,
    News(News),
    Reply(Request, Reply),
    Refused(Request, Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing<'a> {
    Connecting,
    Joined,
    /// It goes on trying.
    CutOff(Option<&'a Refusal>),
}

impl Client {
    /// Opens a new table, as its host.
    pub fn open(ctx: &Context, server: ServerAddress, name: String, design: Design) -> Self {
        let key = Token::fresh();
        Self::new(ctx, server, key, Request::Open { key, name, design })
    }

    pub fn join(ctx: &Context, server: ServerAddress, table: Token, key: Token) -> Self {
        Self::new(ctx, server, key, Request::Join { table, key })
    }

    fn new(ctx: &Context, server: ServerAddress, key: Token, greeting: Request) -> Self {
        Self {
            connection: Connection::open(ctx, server.socket()),
            server,
            key,
            greeting,
            is_joined: false,
            refusal: None,
            unanswered: Vec::new(),
            last_id: GREETING,
            held_since: None,
        }
    }

    /// The link for everybody, once the table is open.
    pub fn invitation(&self) -> Option<TableLink> {
        let Request::Join { table, .. } = self.greeting else { return None };
        Some(TableLink { server: self.server.clone(), table, key: None })
    }

    pub fn standing(&self) -> Standing<'_> {
        match self.connection.failures() {
            _ if self.is_joined => Standing::Joined,
            0 => Standing::Connecting,
            _ => Standing::CutOff(self.refusal.as_ref()),
        }
    }

    pub fn try_now(&mut self, ctx: &Context) {
        self.connection.try_now(ctx);
    }

    /// It is sent as soon as it can be. Asking again for what is still unanswered, as by a double click, adds nothing.
    pub fn ask(&mut self, request: Request) {
        if !self.unanswered().any(|other| *other == request) {
            self.unanswered.push((None, request));
            self.send_what_is_due();
        }
    }

    pub fn unanswered(&self) -> impl Iterator<Item = &Request> {
        self.unanswered.iter().map(|(_, request)| request)
    }

    /// Whether a request is waiting for the answer to an earlier one.
    pub fn is_holding_back(&self) -> bool {
        self.is_joined && self.unanswered.iter().any(|(id, _)| id.is_none())
    }

    /// To be called until it gives nothing. It fails if the server will never let this client in.
    pub fn listen(&mut self, ctx: &Context) -> Result<Option<Heard>, Refusal> {
        while let Some(event) = self.connection.next_event(ctx) {
            let heard = match event {
                Event::Opened => {
                    self.connection.send(&ClientMessage::new(GREETING, self.greeting.clone()));
                    Some(Heard::Beginning)
                }
                Event::Lost => {
                    self.note_loss();
                    None
                }
                Event::Message(ServerMessage::News(news)) => Some(Heard::News(news)),
                Event::Message(ServerMessage::Reply { id, reply }) => self.take_reply(id, reply),
                Event::Message(ServerMessage::Refused { id, refusal }) => self.take_refusal(id, refusal)?,
            };
            if heard.is_some() {
                return Ok(heard);
            }
        }
        self.held_since = self.held_since.filter(|since| since.seconds() < HOLD_SECONDS);
        if self.held_since.is_some() {
            ctx.request_repaint_after_secs(HOLD_SECONDS as f32);
        }
        self.send_what_is_due();
        Ok(None)
    }

    /// Changes go one at a time, so that they keep their order even if one must be repeated. Questions wait for nothing.
    fn send_what_is_due(&mut self) {
        if !self.is_joined || self.held_since.is_some() {
            return;
        }
        let mut is_change_under_way = false;
        for (id, request) in &mut self.unanswered {
            let is_change = !matches!(request, Request::Preview { .. } | Request::Odds { .. });
            if id.is_none() && !(is_change && is_change_under_way) {
                self.last_id += 1;
                *id = Some(self.last_id);
                self.connection.send(&ClientMessage::new(self.last_id, request.clone()));
            }
            is_change_under_way |= is_change;
        }
    }

    fn note_loss(&mut self) {
        self.is_joined = false;
        // The server carries out every other request once at most. This one could take back a second move.
        self.unanswered.retain(|(_, request)| *request != Request::TakeBack);
        self.unanswered.iter_mut().for_each(|(id, _)| *id = None);
    }

    fn position_of(&self, id: u32) -> Option<usize> {
        self.unanswered.iter().position(|(sent_as, _)| *sent_as == Some(id))
    }

    fn take_reply(&mut self, id: u32, reply: Reply) -> Option<Heard> {
        if let (GREETING, Reply::Joined { table }) = (id, &reply) {
            // A server must not turn this key into one for another table.
            if self.invitation().is_none() {
                self.greeting = Request::Join { table: *table, key: self.key };
            }
            self.is_joined = true;
            self.refusal = None;
            self.connection.note_success();
            return None;
        }
        let (_, request) = self.unanswered.remove(self.position_of(id)?);
        Some(Heard::Reply(request, reply))
    }

    fn take_refusal(&mut self, id: Option<u32>, refusal: Refusal) -> Result<Option<Heard>, Refusal> {
        let may_pass =
            matches!(refusal.kind, RefusalKind::TooFast | RefusalKind::Full | RefusalKind::Unavailable);
        if refusal.is_final() || !self.is_joined && !may_pass {
            return Err(refusal);
        }
        let is_about_connection =
            id.is_none_or(|id| id == GREETING) || refusal.kind == RefusalKind::Unavailable;
        if is_about_connection {
            self.connection.give_up();
            self.note_loss();
            self.refusal = Some(refusal);
            return Ok(None);
        }
        let Some(position) = id.and_then(|id| self.position_of(id)) else { return Ok(None) };
        if refusal.kind == RefusalKind::TooFast {
            self.unanswered[position].0 = None;
            self.held_since = Some(Stopwatch::start());
            return Ok(None);
        }
        let (_, request) = self.unanswered.remove(position);
        if matches!(request, Request::Name { .. }) {
            // What waits behind a name needs it, and would only be refused too.
            self.unanswered.retain(|(id, _)| id.is_some());
        }
        Ok(Some(Heard::Refused(request, refusal)))
    }
}
