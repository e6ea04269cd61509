//! Chicane: a workshop for tabletop race games.

pub mod bots;
pub mod check;
#[cfg(feature = "cli")]
pub mod cli;
pub mod compile;
pub mod diagnostic;
pub mod engine;
pub mod files;
pub mod import;
pub mod limits;
pub mod odds;
pub mod picture;
pub mod playtest;
pub mod random;
pub mod record;
pub mod syntax;
pub mod track;

pub use bots::Bots;
pub use check::{RuleSummary, Rules, Setting};
pub use compile::{Driver, Seat, Setup};
pub use diagnostic::{Diagnostic, Diagnostics, Location, Severity, Source};
pub use files::{BuiltIns, Disk, FileKind, Shelf};
pub use record::{Game, Status, Viewer};
pub use track::{SquareId, Track};
