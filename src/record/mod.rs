//! A game with its history: the log, undo, saves, examples and championships.

mod championship;
mod decision;
pub mod examples;
mod game;
mod history;
mod how_to_play;
mod keep;
mod log;
mod moves;
mod narrator;
mod note;
mod save;
mod table;
mod usual_steps;
mod variant;

pub use championship::{Championship, Standing};
pub use decision::{ChanceEvent, Decision, ForbiddenOption, LegalOption, Outcome, Reason, Tally, WayOption};
pub use game::{Game, Status};
pub(crate) use history::Mover;
pub use how_to_play::{HowToPlay, Steps, TaughtTable, Term};
pub use log::{Detail, Line, LineKind, Viewer};
pub use note::Note;
pub use save::SAVE_EXTENSION;
pub(crate) use save::{SavedChampionship, SavedFile, SavedMatch};
pub use table::{CardView, FieldView, PieceView, PileView, PlayerView, TableView};
pub use variant::variant_of;
