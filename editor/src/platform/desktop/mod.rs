//! The platform of a program that is installed on a computer.

mod file_dialog;
pub mod files;
pub mod page;
mod store;
mod watch;
mod window;
pub mod work;

pub use file_dialog::FileDialog;
pub use store::{Slot, Store, usual_home};
pub use watch::Watch;
pub use window::{open_window, set_title};
