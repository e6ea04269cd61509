//! The server, as its clients and whoever runs it meet it. Every server here listens on loopback.

mod client;
mod games;
mod limits;
mod messages;
mod migrations;
mod moves;
mod mutation;
mod process;
mod released;
mod room;
mod running;
mod secrets;
mod setting;
mod storage;
