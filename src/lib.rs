//! Chicane: a workshop for tabletop race games.
//!
//! [`Rules`] and a [`Track`] make a [`Game`], which stands at a pause until it is given a choice or a roll. [`Bots`] can
//! choose, [`odds`](fn@odds) tells what may follow, and [`Game::save`] keeps it all. Whatever goes wrong comes as a
//! [`Diagnostic`] that points into a file. A [`Match`] runs a game or a championship for people and bots, and gives each
//! seat a view of its own.
//!
//! ```
#![doc = include_str!("../examples/race.rs")]
//! ```
//!
//! What is documented here keeps working in every later release. The hidden modules serve the editor, and may change.

#[doc(hidden)]
pub mod bots;
#[doc(hidden)]
pub mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod compile;
#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod import;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod link;
#[doc(hidden)]
pub mod odds;
#[doc(hidden)]
pub mod picture;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod playtest;
#[doc(hidden)]
pub mod random;
#[doc(hidden)]
pub mod recipes;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod syntax;
#[doc(hidden)]
pub mod tasks;
#[doc(hidden)]
pub mod track;
#[doc(hidden)]
pub mod wire;

#[doc(inline)]
pub use self::{
    bots::Bots,
    check::{RuleSummary, Rules, Setting},
    compile::{Driver, Seat, Setup},
    diagnostic::{Diagnostic, Diagnostics, Location, Severity, Source},
    files::{BuiltIns, Disk, FileKind, Shelf},
    import::{Columns, Import, ImportSettings, import_track},
    odds::{Consequence, Odds, Precision, Reach, odds},
    picture::{
        CardSize, Drawing, Export, ExportSettings, Format, Palette, Paper, SquareOutline, export_board,
    },
    play::{
        Action, Arrangement, Bookmark, Citation, Command, Landing, Match, MatchView, Preview, Question,
        Waiting,
    },
    playtest::{Estimate, Finding, Playtest, PlaytestStage, Summary},
    record::{
        CardView, Championship, ChanceEvent, Decision, Detail, FieldView, ForbiddenOption, Game, HowToPlay,
        LegalOption, Line, LineKind, Note, Outcome, PieceView, PileView, PlayerView, Reason, Standing,
        Status, Steps, TableView, Tally, TaughtTable, Term, Viewer, WayOption,
    },
    track::{SquareId, Track},
};
