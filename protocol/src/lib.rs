//! What an online table's server and its clients say to each other: JSON, one message to a WebSocket text frame.
//!
//! A client sends [`Request`]s. Each gets one [`Reply`], after whatever [`News`] it has caused. The first request opens a
//! table or joins one, and all later ones are about that table. `docs/server.md` describes the whole.

mod news;
mod refusal;
mod request;
mod token;

use serde::{Deserialize, Serialize};

pub use news::{
    Chat, Fault, Holder, News, Person, PersonId, Phase, Place, Reply, Room, TakeBack, ViewUpdate,
};
pub use refusal::{Refusal, RefusalKind};
pub use request::{Design, File, Request};
pub use token::Token;

/// A server answers this version and every earlier one. New kinds of message, and new fields, do not change it.
pub const VERSION: u32 = 1;
/// Where the socket is, beside the site.
pub const SOCKET_PATH: &str = "/ws";
/// Letters in a person's name.
pub const NAME_LETTERS: usize = 40;
/// Letters in a line of chat, or in a note.
pub const TEXT_LETTERS: usize = 500;

/// What a client sends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClientMessage {
    pub protocol: u32,
    /// Any number of the client's choosing. The reply repeats it.
    pub id: u32,
    pub request: Request,
}

/// What a server sends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ServerMessage {
    Reply {
        id: u32,
        reply: Reply,
    },
    /// The request has changed nothing. With no `id` it is about a message that could not be read, or about the connection.
    Refused {
        id: Option<u32>,
        refusal: Refusal,
    },
    News(News),
}

/// All that the messages of every version have in common.
#[derive(Default, Deserialize)]
struct Envelope {
    protocol: Option<u32>,
    id: Option<u32>,
}

impl ClientMessage {
    pub fn new(id: u32, request: Request) -> Self {
        Self { protocol: VERSION, id, request }
    }

    /// Takes any text. A refusal comes with the `id` if that much can be read, and quotes nothing, since it might be a key.
    pub fn read(text: &str) -> Result<Self, (Option<u32>, Refusal)> {
        let Envelope { protocol, id } = serde_json::from_str(text).unwrap_or_default();
        if protocol.is_some_and(|version| version > VERSION) {
            let message = "This server is older than your Chicane. Ask whoever runs it to update it.";
            return Err((id, Refusal::new(RefusalKind::Version, message)));
        }
        serde_json::from_str(text).map_err(|error| {
            let message = format!(
                "The server cannot read this message, at line {}, column {}. It speaks protocol {VERSION}.",
                error.line(),
                error.column()
            );
            (id, Refusal::new(RefusalKind::Unreadable, message))
        })
    }

    pub fn write(&self) -> String {
        serde_json::to_string(self).expect("text and numbers can always be written")
    }
}

impl ServerMessage {
    /// A client passes over what it cannot read: that is news from a later release.
    pub fn read(text: &str) -> Result<Self, serde_json::Error> {
        serde_json::from_str(text)
    }

    pub fn write(&self) -> String {
        serde_json::to_string(self).expect("text and numbers can always be written")
    }
}
