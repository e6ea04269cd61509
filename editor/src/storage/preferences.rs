//! What the editor remembers between runs.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::command::{Origin, View};
use crate::look::theme::Appearance;
use crate::platform::Store;

const FILE: &str = "preferences.json";
const RECENT_FILES: usize = 24;
const TRACKS_WITH_GAMES: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub appearance: Appearance,
    /// Newest first.
    pub recent: Vec<PathBuf>,
    /// What was last open.
    pub desk: Option<Desk>,
    /// The site that links lead to, as it was typed. A browser has no need of it.
    pub site: String,
    /// The game that each track was last used with, newest first.
    games_of_tracks: Vec<(PathBuf, Origin)>,
}

/// The open game and track, where they can be opened again, and the view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Desk {
    pub game: Option<Origin>,
    pub track: Option<Origin>,
    pub view: View,
}

impl Preferences {
    /// A missing or damaged file gives the defaults.
    pub fn load(store: &Store) -> Self {
        Self::stored(store).unwrap_or_default()
    }

    fn stored(store: &Store) -> Option<Self> {
        serde_json::from_slice(&store.read(FILE)?).ok()
    }

    /// Makes a change on top of what other windows have stored. No work is at stake, so a failure gets no message.
    pub fn change(&mut self, store: &Store, change: impl FnOnce(&mut Self)) {
        if let Some(stored) = Self::stored(store) {
            *self = stored;
        }
        change(self);
        if let Ok(json) = serde_json::to_vec_pretty(self) {
            store.write(FILE, &json).ok();
        }
    }

    pub fn note_recent(&mut self, path: &Path) {
        self.recent.retain(|known| known != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(RECENT_FILES);
    }

    pub fn game_of(&self, track: &Path) -> Option<&Origin> {
        self.games_of_tracks.iter().find(|(known, _)| known == track).map(|(_, game)| game)
    }

    pub fn note_game_of(&mut self, track: &Path, game: Origin) {
        self.games_of_tracks.retain(|(known, _)| known != track);
        self.games_of_tracks.insert(0, (track.to_owned(), game));
        self.games_of_tracks.truncate(TRACKS_WITH_GAMES);
    }
}
