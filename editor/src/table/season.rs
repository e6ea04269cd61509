//! A championship in progress: its tracks, and the points of the races that are behind it.

use std::sync::Arc;

use chicane::compile::Setup;
use chicane::diagnostic::Diagnostic;
use chicane::record::{Championship, Game};
use chicane::track::Track;

#[derive(Clone)]
pub struct Season {
    tracks: Vec<Arc<Track>>,
    first_setup: Setup,
    /// The races before the one on the table, which may yet be undone or raced again.
    pub points: Championship,
}

impl Season {
    /// A championship that begins with `first`; nothing if no race follows it.
    pub fn new(first: &Game, later: &[Arc<Track>]) -> Option<Self> {
        let tracks = [std::slice::from_ref(first.track()?), later].concat();
        let first_setup = first.setup().clone();
        (!later.is_empty()).then(|| Self { tracks, first_setup, points: Championship::default() })
    }

    /// The championship once `game` has been counted.
    pub fn after(&self, game: &Game) -> Result<Self, Diagnostic> {
        let mut season = self.clone();
        season.points.add(game)?;
        Ok(season)
    }

    fn race(&self) -> usize {
        self.points.races().len()
    }

    /// Where the race in hand is held; nothing once all have been counted.
    pub fn track(&self) -> Option<Arc<Track>> {
        self.tracks.get(self.race()).cloned()
    }

    pub fn next_track(&self) -> Option<&Track> {
        self.tracks.get(self.race() + 1).map(Arc::as_ref)
    }

    pub fn setup(&self) -> Setup {
        Championship::setup_of_race(&self.first_setup, self.race())
    }

    /// Such as "Race 2 of 5".
    pub fn progress(&self) -> String {
        format!("Race {} of {}", self.race() + 1, self.tracks.len())
    }
}
