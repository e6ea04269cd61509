//! What waits to be sent on one connection. Putting something in never blocks, and what is inside is bounded.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use chicane_protocol::{Refusal, Reply, ServerMessage};
use tokio::sync::{Notify, mpsc};

pub enum Outgoing {
    /// Messages that belong together, such as all that a newcomer is told.
    Messages(Vec<String>),
    /// The connection is closed after this.
    Farewell(Refusal),
}

#[derive(Clone)]
pub struct Outbox {
    sender: mpsc::UnboundedSender<Outgoing>,
    backlog: Arc<Backlog>,
}

/// The socket's end of an outbox.
pub struct Collector {
    receiver: mpsc::UnboundedReceiver<Outgoing>,
    backlog: Arc<Backlog>,
}

#[derive(Default)]
struct Backlog {
    bytes: AtomicUsize,
    most: usize,
    /// A view builds on the one before, so once a message has been left out, all later ones must be.
    has_overflowed: AtomicBool,
    overflow: Notify,
}

pub fn outbox(most_bytes: usize) -> (Outbox, Collector) {
    let (sender, receiver) = mpsc::unbounded_channel();
    let backlog = Arc::new(Backlog { most: most_bytes, ..Backlog::default() });
    (Outbox { sender, backlog: Arc::clone(&backlog) }, Collector { receiver, backlog })
}

pub fn answer(id: u32, outcome: Result<Reply, Refusal>) -> ServerMessage {
    match outcome {
        Ok(reply) => ServerMessage::Reply { id, reply },
        Err(refusal) => ServerMessage::Refused { id: Some(id), refusal },
    }
}

impl Outbox {
    /// Messages of any size are taken unless too much is waiting already, so that a long log can always be sent.
    pub fn send(&self, messages: &[ServerMessage]) {
        let is_full = self.backlog.bytes.load(Ordering::Relaxed) >= self.backlog.most;
        if self.backlog.has_overflowed.fetch_or(is_full, Ordering::Relaxed) || is_full {
            return self.backlog.overflow.notify_one();
        }
        if !messages.is_empty() {
            let texts: Vec<String> = messages.iter().map(ServerMessage::write).collect();
            self.backlog.bytes.fetch_add(self.backlog.weight(&texts), Ordering::Relaxed);
            self.sender.send(Outgoing::Messages(texts)).ok();
        }
    }

    pub fn close(&self, why: Refusal) {
        self.sender.send(Outgoing::Farewell(why)).ok();
    }

    /// Ends once a message has had to be left out. The connection must then be cut.
    pub async fn overflow(&self) {
        self.backlog.overflow.notified().await;
    }
}

impl Collector {
    pub async fn next(&mut self) -> Option<Outgoing> {
        let outgoing = self.receiver.recv().await?;
        if let Outgoing::Messages(texts) = &outgoing {
            self.backlog.bytes.fetch_sub(self.backlog.weight(texts), Ordering::Relaxed);
        }
        Some(outgoing)
    }
}

impl Backlog {
    /// A long log must leave room for the news that come before the socket has had the time to collect it.
    fn weight(&self, texts: &[String]) -> usize {
        texts.iter().map(String::len).sum::<usize>().min(self.most.div_ceil(2))
    }
}
