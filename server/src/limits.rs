//! How much a server takes on. Each limit is a flag, and `docs/server.md` lists them all.

use clap::Parser;

#[derive(Clone, Debug, Parser)]
#[command(next_help_heading = "Limits")]
#[non_exhaustive]
pub struct Limits {
    /// Bytes in a message that carries rules and tracks
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    pub upload_bytes: usize,
    /// Bytes in any other message
    #[arg(long, value_name = "N", default_value_t = 8_000)]
    pub message_bytes: usize,
    /// Messages a second on one connection, which can save up five seconds' worth
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    pub messages_per_second: u32,
    /// Games that one address can send in an hour
    #[arg(long, value_name = "N", default_value_t = 120)]
    pub uploads_per_hour: u32,
    /// Sockets that are open at once
    #[arg(long, value_name = "N", default_value_t = 4_000)]
    pub connections: usize,
    /// The same from one address
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub connections_per_address: usize,
    /// People with names at one table, and also connections to it
    #[arg(long, value_name = "N", default_value_t = 80)]
    pub people: usize,
    /// Tables in the database
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    pub tables: usize,
    /// Tables in memory
    #[arg(long, value_name = "N", default_value_t = 1_000)]
    pub live_tables: usize,
    /// The size of the database from which no new game is taken
    #[arg(long, value_name = "N", default_value_t = 4_000)]
    pub database_megabytes: usize,
    /// Games at one table, one after another
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub games: u32,
    /// Races in a championship
    #[arg(long, value_name = "N", default_value_t = 30)]
    pub races: usize,
    /// What the log and the moves of one race may take
    #[arg(long, value_name = "N", default_value_t = 64)]
    pub record_megabytes: usize,
    /// Notes on one game
    #[arg(long, value_name = "N", default_value_t = 200)]
    pub notes: usize,
    /// Lines of chat that a table keeps, the latest
    #[arg(long, value_name = "N", default_value_t = 200)]
    pub chat_lines: usize,
    /// Previews and odds that one connection can be waiting for
    #[arg(long, value_name = "N", default_value_t = 16)]
    pub lookups: usize,
    /// Bytes that can wait for a client that does not read them, before it is cut off
    #[arg(long, value_name = "N", default_value_t = 500_000)]
    pub backlog_bytes: usize,
    /// How long a connection can be silent, or at no table, before it is closed
    #[arg(long, value_name = "N", default_value_t = 90, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub silent_seconds: u64,
    /// How long a table stays in memory once everybody has left
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub linger_seconds: u64,
    /// How long a table that nobody visits is kept
    #[arg(long, value_name = "N", default_value_t = 90)]
    pub idle_days: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self::parse_from(["limits"])
    }
}
