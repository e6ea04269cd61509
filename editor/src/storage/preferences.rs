//! What the editor remembers between runs.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::look::theme::Appearance;
use crate::platform::Store;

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
    pub fn load(store: &Store) -> Self {
        store.read(FILE).and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
    }

    /// No work is at stake, so a failure is not worth a message.
    pub fn store(&self, store: &Store) {
        if let Ok(json) = serde_json::to_vec_pretty(self) {
            store.write(FILE, &json).ok();
        }
    }

    pub fn note_recent(&mut self, path: &Path) {
        self.recent.retain(|known| known != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(RECENT_FILES);
    }
}
