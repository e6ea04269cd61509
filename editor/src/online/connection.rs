//! A socket that comes back by itself. It goes by real time, since the window's stands still while it is hidden.

use chicane_protocol::{ClientMessage, Request, ServerMessage};
use egui::Context;

use crate::platform::{Socket, SocketEvent, Stopwatch};

/// A connection can die without a word, as when a phone changes networks. After this much silence it is tried.
const QUIET_SECONDS: f64 = 20.0;
/// How long a server may take to say anything at all, an upload included.
const PATIENCE_SECONDS: f64 = 30.0;
/// The pause after each failure in a row. The last is repeated.
const PAUSE_SECONDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// No other request has this id, so the reply is passed over.
const PING: u32 = u32::MAX;

pub struct Connection {
    address: String,
    /// Absent during the pause after a failure.
    socket: Option<Socket>,
    /// Whether the socket is still opening, or something has been sent and nothing heard since.
    is_expecting: bool,
    /// When the pause, the expecting or the silence began.
    since: Stopwatch,
    failures: usize,
}

pub enum Event {
    Opened,
    Message(ServerMessage),
    /// What was sent and not answered may or may not have arrived.
    Lost,
}

impl Connection {
    pub fn open(ctx: &Context, address: String) -> Self {
        let socket = Some(Socket::open(ctx, &address));
        Self { address, socket, is_expecting: true, since: Stopwatch::start(), failures: 0 }
    }

    /// How often it has failed since it last did its job.
    pub fn failures(&self) -> usize {
        self.failures
    }

    /// A socket that opens is not enough: a server that turns everybody away must not be asked ever faster.
    pub fn note_success(&mut self) {
        self.failures = 0;
    }

    pub fn send(&mut self, message: &ClientMessage) {
        let Some(socket) = &mut self.socket else { return };
        socket.send(message.write());
        if !std::mem::replace(&mut self.is_expecting, true) {
            self.since = Stopwatch::start();
        }
    }

    /// Closes the socket, and opens another after a pause.
    pub fn give_up(&mut self) {
        self.socket = None;
        self.failures += 1;
        self.since = Stopwatch::start();
    }

    /// Cuts a pause short.
    pub fn try_now(&mut self, ctx: &Context) {
        if self.socket.is_none() {
            *self = Self { failures: self.failures, ..Self::open(ctx, self.address.clone()) };
        }
    }

    /// To be called until it gives nothing. The window is then woken when there is more to do.
    pub fn next_event(&mut self, ctx: &Context) -> Option<Event> {
        while let Some(event) = self.socket.as_ref().and_then(Socket::next_event) {
            self.is_expecting = false;
            self.since = Stopwatch::start();
            match event {
                SocketEvent::Opened => return Some(Event::Opened),
                SocketEvent::Text(text) => {
                    // What cannot be read is news from a later release.
                    if let Ok(message) = ServerMessage::read(&text) {
                        return Some(Event::Message(message));
                    }
                }
                SocketEvent::Closed => {
                    self.give_up();
                    return Some(Event::Lost);
                }
            }
        }
        if self.seconds_left() <= 0.0 {
            if self.socket.is_none() {
                self.try_now(ctx);
            } else if self.is_expecting {
                self.give_up();
                return Some(Event::Lost);
            } else {
                self.send(&ClientMessage::new(PING, Request::Ping));
            }
        }
        ctx.request_repaint_after_secs(self.seconds_left().max(0.0) as f32);
        None
    }

    fn seconds_left(&self) -> f64 {
        let allowed = match self.socket {
            None => PAUSE_SECONDS[self.failures.clamp(1, PAUSE_SECONDS.len()) - 1],
            Some(_) if self.is_expecting => PATIENCE_SECONDS,
            Some(_) => QUIET_SECONDS,
        };
        allowed - self.since.seconds()
    }
}
