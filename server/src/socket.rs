//! One connection: it reads requests within the limits, passes them to its table one at a time, and sends what comes back.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Sender;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use chicane::diagnostic::words::thousands;
use chicane_protocol::{ClientMessage, Refusal, RefusalKind, Reply, Request, ServerMessage, Token};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::oneshot;
use tokio::time::{Instant, interval_at, sleep, timeout, timeout_at};

use crate::Shared;
use crate::digest::invitation_of;
use crate::gate::{Allowance, Crowded};
use crate::outbox::{Collector, Outbox, Outgoing, answer, outbox};
use crate::table::{Arrival, ConnectionId, Event, Opening, unavailable};

/// How many seconds' worth of messages can come at once.
const BURST_SECONDS: u32 = 5;
/// How long a farewell may take.
const FAREWELL_TIME: Duration = Duration::from_secs(1);

static CONNECTIONS_MADE: AtomicU64 = AtomicU64::new(0);

struct Connection {
    id: ConnectionId,
    address: IpAddr,
    shared: Arc<Shared>,
    outbox: Outbox,
    rate: Allowance,
    table: Option<Sender<Event>>,
}

pub async fn serve(socket: WebSocket, address: IpAddr, shared: Arc<Shared>) {
    let limits = &shared.settings.limits;
    let (mut sink, mut stream) = socket.split();
    let _pass = match shared.sockets.enter(address) {
        Ok(pass) => pass,
        Err(crowded) => {
            let message = match crowded {
                Crowded::Server => "This server has as many players as it can take. Try again later.",
                Crowded::Address => {
                    "Too many connections come from your network. Close some tabs, and try again."
                }
            };
            say_farewell(&mut sink, Refusal::new(RefusalKind::Full, message)).await;
            return hear_out(&mut stream).await;
        }
    };
    let (outbox, collector) = outbox(limits.backlog_bytes);
    let burst = f64::from(limits.messages_per_second) * f64::from(BURST_SECONDS);
    let mut connection = Connection {
        id: CONNECTIONS_MADE.fetch_add(1, Ordering::Relaxed),
        address,
        shared: Arc::clone(&shared),
        outbox: outbox.clone(),
        rate: Allowance::new(burst, Duration::from_secs(BURST_SECONDS.into())),
        table: None,
    };
    let mut is_stopping = shared.is_stopping.subscribe();
    let listen = async {
        let why = tokio::select! {
            why = connection.listen(&mut stream) => why,
            _ = is_stopping.wait_for(|is_stopping| *is_stopping) => Some(unavailable()),
        };
        if let Some(why) = why {
            outbox.close(why);
            sleep(FAREWELL_TIME).await;
        }
    };
    let speak = speak(&mut sink, collector, Duration::from_secs(limits.silent_seconds));
    let has_said_farewell = tokio::select! {
        () = outbox.overflow() => {
            tracing::info!("cut off a client that does not read");
            false
        }
        () = listen => false,
        has_spoken = speak => has_spoken,
    };
    drop(connection);
    if has_said_farewell && !*shared.is_stopping.borrow() {
        hear_out(&mut stream).await;
    }
}

/// Sends what comes into the outbox, and says whether it has got as far as a farewell.
///
/// A client's answers to its pings show that it is still there. One that only writes is given up after `silence` too, since
/// the answers to its own pings would pile up outside the outbox.
async fn speak(
    sink: &mut SplitSink<WebSocket, Message>,
    mut collector: Collector,
    silence: Duration,
) -> bool {
    let mut pings = interval_at(Instant::now() + silence / 3, silence / 3);
    loop {
        let frames = tokio::select! {
            _ = pings.tick() => vec![Message::Ping(Default::default())],
            outgoing = collector.next() => match outgoing {
                Some(Outgoing::Messages(texts)) => texts.into_iter().map(Message::text).collect(),
                Some(Outgoing::Farewell(why)) => return say_farewell(sink, why).await,
                None => return false,
            },
        };
        if !send(sink, frames, silence).await {
            return false;
        }
    }
}

/// Says whether all were sent in time.
async fn send(sink: &mut SplitSink<WebSocket, Message>, frames: Vec<Message>, patience: Duration) -> bool {
    let mut frames = futures_util::stream::iter(frames).map(Ok);
    matches!(timeout(patience, sink.send_all(&mut frames)).await, Ok(Ok(())))
}

async fn say_farewell(sink: &mut SplitSink<WebSocket, Message>, refusal: Refusal) -> bool {
    let why = Message::text(ServerMessage::Refused { id: None, refusal }.write());
    send(sink, vec![why, Message::Close(None)], FAREWELL_TIME).await
}

/// Closing a socket that has something unread in it can destroy the farewell on its way.
async fn hear_out(stream: &mut SplitStream<WebSocket>) {
    let until_closed = async {
        loop {
            match stream.next().await {
                Some(Ok(Message::Close(_))) => return,
                Some(Ok(_)) => {}
                Some(Err(_)) | None => std::future::pending().await,
            }
        }
    };
    timeout(FAREWELL_TIME, until_closed).await.ok();
}

impl Connection {
    /// Gives why the server ends the connection, or nothing if the client has.
    async fn listen(&mut self, stream: &mut SplitStream<WebSocket>) -> Option<Refusal> {
        let limits = self.shared.settings.limits.clone();
        let silence = Duration::from_secs(limits.silent_seconds);
        let mut deadline = Instant::now() + silence;
        loop {
            let Ok(frame) = timeout_at(deadline, stream.next()).await else {
                return Some(Refusal::new(
                    RefusalKind::Unavailable,
                    "This connection has been idle for too long.",
                ));
            };
            let is_in_time = self.rate.take(1.0);
            match frame? {
                Ok(Message::Text(text)) => match self.read(&text, is_in_time) {
                    Ok(message) => {
                        if let Err(why) = self.carry_out(message).await {
                            return Some(why);
                        }
                    }
                    Err((id, refusal)) => self.outbox.send(&[ServerMessage::Refused { id, refusal }]),
                },
                Ok(Message::Binary(_)) => {
                    let refusal = Refusal::new(RefusalKind::Unreadable, "The server reads only text.");
                    self.outbox.send(&[ServerMessage::Refused { id: None, refusal }]);
                }
                Ok(Message::Ping(_) | Message::Pong(_)) => {}
                Ok(Message::Close(_)) => return None,
                Err(error) => return self.broken(error),
            }
            if self.table.is_some() {
                deadline = Instant::now() + silence;
            }
            if !is_in_time {
                // A flood then waits in its sender's buffers, and costs nothing here.
                sleep(Duration::from_secs(1) / limits.messages_per_second / 2).await;
            }
        }
    }

    fn broken(&self, error: axum::Error) -> Option<Refusal> {
        match *error.into_inner().downcast::<tungstenite::Error>().ok()? {
            tungstenite::Error::Capacity(_) => {
                let most = thousands(self.shared.settings.limits.upload_bytes);
                let message =
                    format!("That is too much to send. This server takes {most} bytes of rules and tracks.");
                Some(Refusal::new(RefusalKind::TooLarge, message))
            }
            tungstenite::Error::Io(_) => None,
            _ => Some(Refusal::new(
                RefusalKind::Unreadable,
                "The server cannot read what comes on this connection.",
            )),
        }
    }

    fn read(&self, text: &str, is_in_time: bool) -> Result<ClientMessage, (Option<u32>, Refusal)> {
        let message = ClientMessage::read(text)?;
        let limits = &self.shared.settings.limits;
        let is_upload = matches!(message.request, Request::Open { .. } | Request::Restart { .. });
        let refuse = |kind, why: String| Err((Some(message.id), Refusal::new(kind, why)));
        if !is_in_time {
            refuse(
                RefusalKind::TooFast,
                "That was too much at once. Wait a moment, and try again.".to_owned(),
            )
        } else if !is_upload && text.len() > limits.message_bytes {
            refuse(
                RefusalKind::TooLarge,
                format!("A message can have {} bytes.", thousands(limits.message_bytes)),
            )
        } else if is_upload && !self.shared.uploads.take_one(self.address) {
            let most = limits.uploads_per_hour;
            refuse(
                RefusalKind::TooFast,
                format!("This server takes {most} games an hour from you. Try again later."),
            )
        } else {
            Ok(message)
        }
    }

    /// Waits until the table has dealt with it, so that no queue grows there. An error ends the connection.
    async fn carry_out(&mut self, ClientMessage { id, request, .. }: ClientMessage) -> Result<(), Refusal> {
        match (request, &self.table) {
            (Request::Ping, _) => self.outbox.send(&[answer(id, Ok(Reply::Done))]),
            (Request::Open { key, name, design }, None) => {
                return self.arrive(id, invitation_of(key), key, Some(Opening { name, design })).await;
            }
            (Request::Join { table, key }, None) => return self.arrive(id, table, key, None).await,
            (_, None) => {
                let refusal = Refusal::new(RefusalKind::NotNow, "Open a table or join one first.");
                self.outbox.send(&[answer(id, Err(refusal))]);
            }
            (request, Some(table)) => {
                let (done, is_done) = oneshot::channel();
                table.send(Event::Request { from: self.id, id, request, done }).ok();
                is_done.await.map_err(|_| unavailable())?;
            }
        }
        Ok(())
    }

    async fn arrive(
        &mut self,
        id: u32,
        invitation: Token,
        key: Token,
        opening: Option<Opening>,
    ) -> Result<(), Refusal> {
        let (admitted, is_admitted) = oneshot::channel();
        let outbox = self.outbox.clone();
        let arrival = Arrival { connection: self.id, outbox, id, invitation, key, opening, admitted };
        let outcome = match self.shared.tables.bring(arrival) {
            Ok(table) => {
                // From now on the table must hear of it if this connection ends.
                self.table = Some(table);
                is_admitted.await.map_err(|_| unavailable())?
            }
            Err(refusal) => Err(refusal),
        };
        if let Err(refusal) = outcome {
            self.table = None;
            self.outbox.send(&[answer(id, Err(refusal))]);
        }
        Ok(())
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Some(table) = &self.table {
            table.send(Event::Left(self.id)).ok();
        }
    }
}
