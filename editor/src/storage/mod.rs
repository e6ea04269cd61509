//! What the editor puts into its store: preferences, and work that is not saved yet.

mod preferences;
mod recovery;

pub use preferences::Preferences;
pub use recovery::{Recovered, Recovery};
