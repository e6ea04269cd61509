//! Has bots play many games, and sums them up.
//!
//! A [`Playtest`] plays one or more [`Version`]s of a game on the same seeds. Its [`Report`]s are plain data, from
//! which the text, the JSON, the web page and the editor's view are all made.

mod batch;
mod choices;
mod counts;
mod cross_check;
mod csv;
mod factors;
mod findings;
mod game_result;
mod heat;
mod html;
mod json;
mod measure;
mod observer;
mod passing;
mod people;
mod race;
mod report;
mod run;
mod skill;
mod starts;
mod statistics;
mod summary;
mod tables;
mod text;
mod totals;
mod trial;
pub mod tune;
mod version;

pub use choices::ChoiceCount;
pub use csv::CsvWriter;
pub use factors::{FactorWins, ValueWins};
pub use findings::{Finding, Verdict};
pub use game_result::{Ending, GameResult};
pub use heat::{HeatMap, Subject};
pub use html::to_html;
pub use json::to_json;
pub use measure::Measure;
pub use people::{LeftOut, People, PeopleBeside, SaveFile, Saves, Unfit};
pub use report::{Figure, Notable, Report, RuleCount, baseline_first};
pub use run::{Playtest, PlaytestStage};
pub use skill::Skill;
pub use statistics::Estimate;
pub use summary::Summary;
pub use tables::{Table, shared_figures};
pub use text::to_text;
pub use version::Version;
