//! The slow work of the editor, as data.
//!
//! A [`Task`] holds all that its work needs, and reaches no file, clock or thread but through its [`Environment`]. The
//! desktop runs it on a thread as it is. A browser sends it to a worker as bytes, where [`serve`] runs it.

mod examples;
mod importing;
mod lab;
mod pictures;
mod table;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use examples::RunExamples;
pub use importing::{FitTrack, ReadOutlines};
pub use lab::{BalanceNews, FindBalance, PlaytestNews, ReadSaves, RunPlaytest, WriteReport};
pub use pictures::{DecodePicture, ExportBoard, Pixels};
pub use table::{CountOdds, FindPreview, PlayOn, Played};

use crate::diagnostic::Diagnostic;
use crate::wire;

pub trait Task: Listed + Serialize + DeserializeOwned + Send + 'static {
    /// What it says on the way. A worker is stopped without warning, so this also holds whatever is worth keeping then.
    type Progress: Serialize + DeserializeOwned + Send + 'static;
    type Output: Serialize + DeserializeOwned + Send + 'static;

    fn run(self, environment: &Environment<'_, Self::Progress>) -> Self::Output;
}

/// What a task may use of the place where it runs.
pub struct Environment<'a, Progress> {
    pub tell: &'a dyn Fn(Progress),
    /// Since any fixed moment. It says when to report, and never changes a result.
    pub seconds: &'a dyn Fn() -> f64,
    pub threads: usize,
    /// Set once nobody wants the result.
    pub stop: Arc<AtomicBool>,
}

/// A task that [`serve`] knows.
pub trait Listed {
    const NAME: &'static str;
}

macro_rules! list_tasks {
    ($($task:ident),* $(,)?) => {
        $(impl Listed for $task {
            const NAME: &'static str = stringify!($task);
        })*

        /// Runs the task of this name from its bytes, on this thread alone. Its progress and its output are bytes too.
        ///
        /// This is the only way from a browser to any task's work, so a page that does not call it holds none of that code.
        pub fn serve(
            name: &str,
            input: &[u8],
            tell: &dyn Fn(Vec<u8>),
            seconds: &dyn Fn() -> f64,
        ) -> Result<Vec<u8>, Diagnostic> {
            match name {
                $(stringify!($task) => serve_as::<$task>(input, tell, seconds),)*
                _ => Err(Diagnostic::error(format!("there is no task `{name}`")).hint("load the page again")),
            }
        }
    };
}

list_tasks!(
    CountOdds,
    DecodePicture,
    ExportBoard,
    FindBalance,
    FindPreview,
    FitTrack,
    PlayOn,
    ReadOutlines,
    ReadSaves,
    RunExamples,
    RunPlaytest,
    WriteReport,
);

fn serve_as<T: Task>(
    input: &[u8],
    tell: &dyn Fn(Vec<u8>),
    seconds: &dyn Fn() -> f64,
) -> Result<Vec<u8>, Diagnostic> {
    let task: T = wire::from_bytes(input)?;
    let tell = |progress| tell(wire::to_bytes(&progress).expect("a task's progress can be written"));
    wire::to_bytes(&task.run(&Environment { tell: &tell, seconds, threads: 1, stop: Arc::default() }))
}
