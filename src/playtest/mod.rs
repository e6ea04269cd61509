//! Has bots play many games, and sums them up.
//!
//! A [`Playtest`] plays one or more [`Version`]s of a game on the same seeds. Its [`Report`]s are plain data, from
//! which the text, the JSON, the web page and the editor's view are all made.

mod counts;
mod json;
mod measure;
mod outcome;
mod race;
mod report;
mod run;
mod statistics;
mod text;
mod totals;

pub use json::to_json;
pub use measure::Measure;
pub use outcome::{Ending, Outcome};
pub use report::{ChoiceCount, Figure, HeatMap, Notable, Report, RuleCount, Subject};
pub use run::{Playtest, Version};
pub use statistics::Estimate;
pub use text::to_text;
