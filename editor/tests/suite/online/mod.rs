//! Online tables: several editors round a real server, on loopback.

mod coming_back;
mod hosting;
mod links;
mod party;
mod playing;
mod strange_server;
mod wire;
