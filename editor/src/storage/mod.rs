//! What the editor puts into its store: preferences, and work that is not saved yet. Also a project as an archive.

pub mod archive;
mod preferences;
mod recovery;

pub use preferences::{Desk, Preferences};
pub use recovery::{Recovered, Recovery};
