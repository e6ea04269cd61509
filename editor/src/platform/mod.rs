//! All that the editor asks of the computer: files, file dialogs, clocks, sockets, background jobs and a store of its own.
//!
//! No other module reaches any of these, which a test checks. `desktop` and `browser` have the same names, and one of
//! them is built.

#[cfg(target_arch = "wasm32")]
mod browser;
mod clock;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod jobs;
mod question;
mod socket;

#[cfg(target_arch = "wasm32")]
use browser as system;
pub use clock::Stopwatch;
#[cfg(not(target_arch = "wasm32"))]
use desktop as system;
pub use files::Files;
pub use jobs::{Chore, Job};
pub use question::{FileAnswer, FileQuestion};
pub use socket::{Socket, SocketEvent};
pub use system::{FileDialog, Slot, Store, Watch, files, open_window, page, set_title, usual_home};

pub const IS_BROWSER: bool = cfg!(target_arch = "wasm32");

/// A file that was picked or dropped in a browser.
pub struct Arrival {
    pub name: String,
    /// Absent if it is a folder, or too large.
    pub bytes: Option<Vec<u8>>,
}

/// Why a browser does not keep what it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageTrouble {
    Full,
    Refused,
}
