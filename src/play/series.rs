//! The races of a match before and after the one in hand, and the save that holds them all.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Match, Rewind, Waiting};
use crate::bots::Bots;
use crate::compile::{Program, Setup};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity, Source};
use crate::record::{Championship, Game, SavedChampionship, SavedFile, SavedMatch, Status};
use crate::track::Track;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Series {
    /// That of the first race, from which the others' follow.
    pub seed: u64,
    /// The races that are over, as saved games, and their points. The one in hand may yet be undone.
    earlier_races: Vec<Arc<str>>,
    pub points: Championship,
    #[serde(with = "crate::wire")]
    pub later_tracks: Vec<Arc<Track>>,
}

impl Series {
    pub fn new(seed: u64, later_tracks: Vec<Arc<Track>>) -> Self {
        Self { seed, earlier_races: Vec::new(), points: Championship::default(), later_tracks }
    }

    /// A track that does not suit the game should come out now, and not after three races.
    pub fn check(&self, game: &Game) -> Result<(), Diagnostics> {
        for track in &self.later_tracks {
            Program::new(game.rules(), Some(Arc::clone(track)), game.setup())?;
        }
        Ok(())
    }

    /// The race in hand, counted from 0.
    pub fn race(&self) -> usize {
        self.earlier_races.len()
    }

    pub fn has_another_race(&self) -> bool {
        !self.later_tracks.is_empty()
    }

    fn is_championship(&self) -> bool {
        self.race() > 0 || self.has_another_race()
    }

    fn saved(&self) -> Option<SavedChampionship> {
        self.is_championship().then(|| SavedChampionship {
            seed: self.seed,
            earlier_races: self.earlier_races.iter().map(|race| race.to_string()).collect(),
            later_tracks: self.later_tracks.iter().map(|track| SavedFile::of(track.source())).collect(),
        })
    }

    /// Nothing if any of it is damaged.
    fn load(saved: SavedChampionship) -> Option<Self> {
        let tracks =
            saved.later_tracks.into_iter().map(|file| Track::parse(&file.into_source()).ok().map(Arc::new));
        let mut series = Self::new(saved.seed, tracks.collect::<Option<_>>()?);
        for race in saved.earlier_races {
            let (game, _) = Game::load(&Source::new("an earlier race", race.as_str())).ok()?;
            series.points.add(&game).ok()?;
            series.earlier_races.push(race.into());
        }
        Some(series)
    }
}

impl Match {
    /// The standings of a championship, which count the race in hand once it is over; nothing for a single race.
    pub fn championship(&self) -> Result<Option<Championship>, Diagnostic> {
        if !self.series.is_championship() {
            return Ok(None);
        }
        let mut points = self.series.points.clone();
        if self.game.status() == Status::Over {
            points.add(&self.game)?;
        }
        Ok(Some(points))
    }

    /// The track of the race in hand, and those of the races after it.
    #[doc(hidden)]
    pub fn tracks(&self) -> Vec<Arc<Track>> {
        self.game.track().into_iter().chain(&self.series.later_tracks).cloned().collect()
    }

    pub(super) fn begin_next_race(&mut self) -> Result<(), Diagnostics> {
        let Some(points) = self.championship()?.filter(|_| self.waiting() == Waiting::NextRace) else {
            return Err(Diagnostic::error("no race is waiting to begin").into());
        };
        let first = Setup { seed: self.series.seed, ..self.game.setup().clone() };
        let setup = Championship::setup_of_race(&first, self.series.race() + 1);
        let next = Game::new(self.game.rules(), self.series.later_tracks.first().cloned(), &setup)?;
        self.series.earlier_races.push(self.game.save().into());
        self.series.later_tracks.remove(0);
        self.series.points = points;
        self.game = next;
        self.bots = Bots::default();
        self.rewinds.push(Rewind { moves: 0, log_before: 0 });
        self.withdraw_questions();
        Ok(())
    }

    /// This match with `game` in place of the race in hand, such as the same race by edited rules.
    #[doc(hidden)]
    pub fn with_race(&self, game: Game) -> Self {
        let mut series = self.series.clone();
        if series.race() == 0 {
            series.seed = game.setup().seed;
        }
        let mut again = Self::within(series, game);
        again.notes = self.notes.iter().filter(|note| note.race < self.series.race()).cloned().collect();
        again.arrange(self.arrangement);
        again
    }

    /// The whole match up to here, with every secret, its notes, and the full text of its rules and tracks.
    ///
    /// [`Game::load`] finds the race in hand in it. Answers to a `together` that others have yet to answer are left out.
    pub fn save(&self) -> String {
        self.game.save_within(SavedMatch { championship: self.series.saved(), notes: self.notes.clone() })
    }

    /// Replays what [`Match::save`] or [`Game::save`] wrote. It reads nothing but `source`.
    ///
    /// If the save is damaged, it gives what is still good of it, with a warning that says so.
    pub fn load(source: &Arc<Source>) -> Result<(Self, Option<Diagnostic>), Diagnostics> {
        let (game, SavedMatch { championship, notes }, damage) = Game::load_within(source)?;
        let (play, damage) = match championship.map(Series::load) {
            None => (Self::from(game), damage),
            Some(Some(series)) => (Self::within(series, game), damage),
            Some(None) => {
                let error = Diagnostic::error("this saved game is damaged: its other races cannot be read")
                    .at(source, 0..1)
                    .hint("it opens as a single race");
                (Self::from(game), Some(Diagnostic { severity: Severity::Warning, ..error }))
            }
        };
        Ok((Self { notes, ..play }, damage))
    }
}
