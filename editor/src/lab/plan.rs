//! What to play and what to compare it with.

use chicane::check::Rules;
use chicane::compile::{Driver, Setup};
use chicane::diagnostic::Diagnostics;
use chicane::playtest::Version;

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
        Self { games: 1_000, players: None, driver: Driver::Quick, seed: 1, settings, comparison }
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

    /// `version` with whatever it is to be compared with.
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
            (Comparison::Game(index), _) => {
                let game = &catalogue.games[*index];
                let own = game.track.map(|track| &catalogue.tracks[track].track);
                let track = program.track().or(own).filter(|_| game.rules.needs_track());
                version.against(&game.rules, track.cloned(), &[])
            }
            (Comparison::Track(index), _) => {
                version.against(program.rules(), Some(catalogue.tracks[*index].track.clone()), &[])
            }
        }
    }

    pub fn players(&self, rules: &Rules) -> usize {
        self.players.filter(|players| rules.players().contains(players)).unwrap_or(rules.usual_players())
    }
}
