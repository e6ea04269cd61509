//! The platform of a web page. What the browser offers only to scripts is done in `web/site/`, and reached through
//! `script`.

mod file_dialog;
pub mod files;
mod mirror;
pub mod page;
mod script;
mod store;
mod watch;
mod window;
pub mod work;

pub use file_dialog::FileDialog;
pub use store::{Slot, Store, usual_home};
pub use watch::Watch;
pub use window::{open_window, set_title};
