//! How the game on the table is related to the rules and the track that are open in the workshop.

use std::sync::Arc;

use chicane::check::Rules;
use chicane::diagnostic::{Diagnostics, Source};
use chicane::record::Game;
use chicane::track::Track;

use crate::workshop::Workshop;

/// A saved game or a championship may bring rules or a track of its own, which no edit changes.
pub struct Sources {
    rules: Option<Opened>,
    track: Option<Opened>,
    has_track: bool,
}

/// A document of the workshop, and what it said when the game began.
struct Opened {
    opening: u64,
    sources: Vec<Arc<Source>>,
}

impl Opened {
    fn find(opening: u64, open: &[Arc<Source>], played: &[Arc<Source>]) -> Option<Self> {
        say_the_same(open, played).then(|| Self { opening, sources: open.to_vec() })
    }
}

fn say_the_same(these: &[Arc<Source>], those: &[Arc<Source>]) -> bool {
    these.iter().map(|source| source.text()).eq(those.iter().map(|source| source.text()))
}

fn rules_sources(workshop: &Workshop) -> &[Arc<Source>] {
    workshop.game.rules().map_or(&[], |rules| rules.sources())
}

fn track_sources(workshop: &Workshop) -> &[Arc<Source>] {
    workshop.track.board().map_or(&[], |board| std::slice::from_ref(board.track.source()))
}

impl Sources {
    pub fn new(game: &Game, workshop: &Workshop) -> Self {
        let track = game.track().map(|track| std::slice::from_ref(track.source()));
        Self {
            rules: Opened::find(workshop.game.opening(), rules_sources(workshop), game.rules().sources()),
            track: track
                .and_then(|track| Opened::find(workshop.track.opening(), track_sources(workshop), track)),
            has_track: track.is_some(),
        }
    }

    fn open_rules(&self, workshop: &Workshop) -> Option<&Opened> {
        self.rules.as_ref().filter(|rules| rules.opening == workshop.game.opening())
    }

    fn open_track(&self, workshop: &Workshop) -> Option<&Opened> {
        self.track.as_ref().filter(|track| track.opening == workshop.track.opening())
    }

    /// Whether the game began from the rules and the track that are open, whatever they say by now.
    pub fn is_of(&self, workshop: &Workshop) -> bool {
        self.open_rules(workshop).is_some() && (!self.has_track || self.open_track(workshop).is_some())
    }

    /// Whether the open rules are those that the game is played by.
    pub fn has_same_rules(&self, workshop: &Workshop) -> bool {
        self.open_rules(workshop).is_some_and(|rules| say_the_same(&rules.sources, rules_sources(workshop)))
    }

    /// What has been edited since the game began, as the start of a sentence.
    pub fn change(&self, workshop: &Workshop) -> Option<&'static str> {
        let rules = self.open_rules(workshop).is_some() && !self.has_same_rules(workshop);
        let track = self.open_track(workshop);
        match (rules, track.is_some_and(|track| !say_the_same(&track.sources, track_sources(workshop)))) {
            (true, true) => Some("The rules and the track have changed"),
            (true, false) => Some("The rules have changed"),
            (false, true) => Some("The track has changed"),
            (false, false) => None,
        }
    }

    /// Takes the open rules for the game's own, after an edit that cannot change how they play.
    pub fn accept_rules(&mut self, workshop: &Workshop) {
        self.rules.iter_mut().for_each(|rules| rules.sources = rules_sources(workshop).to_vec());
    }

    /// The game's rules and track, with the edits that have been made since.
    pub fn latest(
        &self,
        game: &Game,
        workshop: &Workshop,
    ) -> Result<(Rules, Option<Arc<Track>>), Diagnostics> {
        let rules = self.open_rules(workshop).map_or(Ok(game.rules()), |_| workshop.game.playable())?;
        let track = self.open_track(workshop).map(|_| workshop.track.sound()).transpose()?;
        Ok((rules.clone(), track.map(|board| &board.track).or(game.track()).cloned()))
    }
}
