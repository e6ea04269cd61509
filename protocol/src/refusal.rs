//! Why the server has not done what it was asked.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    pub kind: RefusalKind,
    /// Whole sentences, for the person at the screen.
    pub message: String,
    /// If the rules or the track are at fault: the errors as the command prints them, with their lines and carets.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub details: Option<String>,
}

/// What a program needs to know of a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RefusalKind {
    /// It is no message of this protocol.
    Unreadable,
    /// The server is older than the client.
    Version,
    /// The table never was, or has been deleted.
    NoSuchTable,
    /// It is for the host, or for a seat that the sender does not have.
    NotAllowed,
    /// It does not fit the state of the table.
    NotNow,
    /// The question has been answered or withdrawn. A move that is sent twice gets this, so a client need not show it.
    Stale,
    /// A name, a text or a number cannot be used.
    Invalid,
    /// The rules or the track have an error, or have run into a fault.
    Rules,
    /// A limit on size.
    TooLarge,
    /// A limit on rate. The same request may succeed a little later.
    TooFast,
    /// A limit on tables, connections, people or notes.
    Full,
    /// The server is stopping, or cannot store anything just now, or has given up on this connection. Join again.
    Unavailable,
    /// A kind from a later release.
    #[serde(other)]
    Other,
}

impl Refusal {
    pub fn new(kind: RefusalKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), details: None }
    }

    /// Whether connecting again is of no use.
    pub fn is_final(&self) -> bool {
        matches!(self.kind, RefusalKind::Version | RefusalKind::NoSuchTable)
    }
}
