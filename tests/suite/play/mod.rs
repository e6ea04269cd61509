//! Playing: the shipped games, route search, laps, history, secrets, odds and bots.

mod bots;
mod by_hand;
mod games;
mod history;
mod laps;
mod odds;
mod released;
mod routes;
mod secrets;
