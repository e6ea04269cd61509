//! What to play and what to compare it with.

use std::path::PathBuf;
use std::sync::Arc;

use chicane::check::Rules;
use chicane::compile::{Driver, Setup};
use chicane::diagnostic::Diagnostics;
use chicane::files::FileKind;
use chicane::playtest::Version;
use chicane::track::Track;

use crate::platform::{Files, files};
use crate::settings::{self, Chosen};
use crate::workshop::Workshop;

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub games: u64,
    /// Absent for the game's usual number.
    pub players: Option<usize>,
    pub driver: Driver,
    pub seed: u64,
    pub settings: Chosen,
    pub comparison: Comparison,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Comparison {
    Nothing,
    /// The rules and the track that were tested before the latest change.
    Earlier,
    /// The game that this one extends.
    Base,
    /// A game or a track of the user's own.
    File(FileKind, PathBuf),
    /// Two values of the option of this name, or with `sweep` all from one to the other.
    Values {
        name: String,
        low: i32,
        high: i32,
        sweep: bool,
    },
    /// Positions in the catalogue.
    Game(usize),
    Track(usize),
}

impl Default for Plan {
    fn default() -> Self {
        let (settings, comparison) = (Chosen::new(), Comparison::Nothing);
        Self { games: 1_000, players: None, driver: Driver::Trained, seed: 1, settings, comparison }
    }
}

impl Plan {
    /// Drops all that was chosen for one game, when another is opened.
    pub fn forget_game(&mut self) {
        self.players = None;
        self.settings.clear();
        self.comparison = Comparison::Nothing;
    }

    /// The workshop's game on its track, with these seats and settings.
    pub fn version(&self, workshop: &Workshop) -> Result<Version, Diagnostics> {
        let rules = workshop.game.sound()?;
        let mut setup = Setup::new(self.players(rules), self.driver);
        setup.settings.clone_from(&self.settings);
        settings::keep_valid(&mut setup.settings, rules);
        setup.seed = self.seed;
        Version::new(rules, workshop.track_for(rules)?, &setup)
    }

    /// `version` with whatever it is to be compared with, which comes first so that differences read as mine less that.
    pub fn versions(
        &self,
        version: Version,
        earlier: Option<&Version>,
        workshop: &Workshop,
    ) -> Result<Vec<Version>, Diagnostics> {
        let (program, catalogue) = (version.program.clone(), &workshop.catalogue);
        match (&self.comparison, earlier) {
            (Comparison::Nothing, _) | (Comparison::Earlier, None) => Ok(vec![version]),
            (Comparison::Earlier, Some(Version { program: earlier, .. })) => {
                let pair = version.against(earlier.rules(), earlier.track().cloned(), &[])?.into_iter().rev();
                let relabel =
                    |(version, label): (Version, &str)| Version { label: label.to_owned(), ..version };
                Ok(pair.zip(["Before", "Now"]).map(relabel).collect())
            }
            (Comparison::Values { name, low, high, sweep: true }, _) => {
                version.sweep(name, &Version::values_within(*low.min(high)..=*low.max(high)))
            }
            (Comparison::Values { name, low, high, .. }, _) => version.sweep(name, &[*low, *high]),
            (Comparison::Base, _) => match program.rules().base() {
                Some(base) => against_game(version, &base?),
                None => Ok(vec![version]),
            },
            (Comparison::Game(index), _) => against_game(version, &catalogue.games[*index].rules),
            (Comparison::Track(index), _) => {
                against(version, program.rules(), Some(catalogue.tracks[*index].track.clone()))
            }
            (Comparison::File(kind, path), _) => {
                let source = files::read_text(path, kind.byte_limit())?;
                match kind {
                    FileKind::Rules => against_game(version, &Rules::load(source, &Files)?),
                    FileKind::Track => {
                        against(version, program.rules(), Some(Arc::new(Track::parse(&source)?)))
                    }
                }
            }
        }
    }

    pub fn players(&self, rules: &Rules) -> usize {
        self.players.filter(|players| rules.players().contains(players)).unwrap_or(rules.usual_players())
    }
}

/// On the same track, if both have one.
fn against_game(mine: Version, rules: &Rules) -> Result<Vec<Version>, Diagnostics> {
    let track = match mine.program.track() {
        _ if !rules.needs_track() => None,
        Some(track) => Some(Arc::clone(track)),
        None => rules.default_track(&Files)?,
    };
    against(mine, rules, track)
}

fn against(mine: Version, rules: &Rules, track: Option<Arc<Track>>) -> Result<Vec<Version>, Diagnostics> {
    Ok(mine.against(rules, track, &[])?.into_iter().rev().collect())
}
