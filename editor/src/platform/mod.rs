//! All that the editor asks of the computer: files, file dialogs, clocks, background jobs and a store of its own.
//!
//! No other module reaches any of these, which a test checks. Another platform, such as a browser, needs only its own
//! version of the names below.

mod clock;
mod file_dialog;
pub mod files;
mod jobs;
mod store;
mod watch;
mod window;

pub use clock::Stopwatch;
pub use file_dialog::{FileAnswer, FileDialog, FileQuestion};
pub use files::Files;
pub use jobs::{Job, processors};
pub use store::{Slot, Store, usual_home};
pub use watch::Watch;
pub use window::open_window;
