//! The tests that take minutes. `cargo test` leaves them out; `cargo test --test slow` and `.ci/run` run them.

mod recipes;
mod secrets;
mod soak;
mod strength;
#[allow(dead_code, reason = "the quick tests use the rest")]
#[path = "../suite/table.rs"]
mod table;
