//! Talking to the server of an online table: addresses and links, the connection, and the keys to one's seats.
//!
//! Nothing here draws. `table::online` does, and believes a view only if it is within the race's [`Bounds`].

mod address;
mod bounds;
mod client;
mod connection;
mod keyring;
mod link;

pub use address::ServerAddress;
pub use bounds::{Bounds, is_chance};
pub use client::{Client, Heard, Standing};
pub use keyring::{Keyring, KnownTable};
pub use link::TableLink;
