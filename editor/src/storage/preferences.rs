//! What the editor remembers between runs.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::look::theme::Appearance;

const FILE: &str = "preferences.json";
const RECENT_FILES: usize = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub appearance: Appearance,
    /// Newest first.
    pub recent: Vec<PathBuf>,
}

impl Preferences {
    /// A missing or damaged file gives the defaults.
    pub fn load(home: Option<&Path>) -> Self {
        home.and_then(|home| super::read_json(&home.join(FILE))).unwrap_or_default()
    }

    /// No work is at stake, so a failure is not worth a message.
    pub fn store(&self, home: Option<&Path>) {
        if let Some(home) = home {
            super::write_json(&home.join(FILE), self).ok();
        }
    }

    pub fn note_recent(&mut self, path: &Path) {
        self.recent.retain(|known| known != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(RECENT_FILES);
    }
}
