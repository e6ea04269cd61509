//! All that the editor asks of the computer: files, file dialogs, clocks, background jobs and a store of its own.
//!
//! No other module reaches any of these, which a test checks.

mod clock;
mod desktop;
mod jobs;
mod question;

pub use clock::Stopwatch;
pub use desktop::{FileDialog, Slot, Store, Watch, files, open_window, page, usual_home};
pub use files::Files;
pub use jobs::{Job, processors};
pub use question::{FileAnswer, FileQuestion};
