//! The arguments that say who plays what, and on which track.

use std::sync::Arc;

use super::{Failure, Fallible, tell, warn};
use crate::check::Rules;
use crate::compile::{Driver, Setup};
use crate::diagnostic::{Diagnostics, Source, words};
use crate::files::{Disk, FileKind, Shelf};
use crate::track::Track;

#[derive(clap::Args, Clone)]
pub(super) struct TableArguments {
    /// How many play [default: as many as --seats names, or else as the game suggests]
    #[arg(long, value_name = "N")]
    pub players: Option<usize>,
    /// Who takes each seat: human, random, quick, easy, trained or search. One word fills every seat
    #[arg(long, value_delimiter = ',', value_name = "WHO,...")]
    pub seats: Vec<Driver>,
    /// The same seed gives the same dice [default: a new one, which is printed when it gives no secret away]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Set an option, or switch a rule on or off, as in `--set laps=2` or `--set aquaplaning=true`
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    pub settings: Vec<(String, i32)>,
}

impl TableArguments {
    /// `usual` gives the driver of each seat if `--seats` does not.
    pub fn setup(&self, rules: &Rules, usual: impl Fn(usize) -> Driver) -> Fallible<Setup> {
        self.unannounced_setup(rules, usual).inspect(|setup| self.announce_seed(setup))
    }

    /// Prints the seed, if it was drawn.
    pub fn announce_seed(&self, setup: &Setup) {
        if self.seed.is_none() {
            tell(format_args!("seed {}", setup.seed));
        }
    }

    pub fn unannounced_setup(&self, rules: &Rules, usual: impl Fn(usize) -> Driver) -> Fallible<Setup> {
        let named = (self.seats.len() > 1).then_some(self.seats.len());
        let players = self.players.or(named).unwrap_or(rules.usual_players());
        if let Some(named) = named.filter(|named| *named != players) {
            return Err(Failure::Usage(format!(
                "--seats names {}, but --players says {players}",
                words::count(named, "seat")
            )));
        }
        let mut setup = Setup::new(players, Driver::Human);
        for (index, seat) in setup.seats.iter_mut().enumerate() {
            seat.driver =
                self.seats.get(index).or(self.seats.first()).copied().unwrap_or_else(|| usual(index));
        }
        setup.settings.extend(self.settings.iter().cloned());
        setup.seed = self.seed.unwrap_or_else(crate::random::fresh_seed);
        Ok(setup)
    }
}

pub(super) fn setting(text: &str) -> Result<(String, i32), String> {
    let (name, value) = text.split_once('=').unwrap_or((text, "true"));
    let value = match value.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" => 1,
        "false" | "no" | "off" => 0,
        number => number.parse().map_err(|_| "the value is a whole number, `true` or `false`")?,
    };
    Ok((name.trim().to_owned(), value))
}

/// Checks a game, and prints its warnings.
pub(super) fn open_rules(name: &str) -> Fallible<Rules> {
    Ok(Rules::open(name, &Disk).inspect(|rules| warn(rules.warnings()))?)
}

/// The track of this name, or else the game's own. Prints its warnings.
pub(super) fn open_track(rules: &Rules, name: Option<&str>) -> Fallible<Option<Arc<Track>>> {
    let track = find_track(rules, name, None)?;
    warn(track.iter().flat_map(|track| track.warnings()));
    Ok(track)
}

/// `from` is the file that names the track, if it is not the command line.
pub(super) fn find_track(
    rules: &Rules,
    name: Option<&str>,
    from: Option<&Source>,
) -> Result<Option<Arc<Track>>, Diagnostics> {
    match name {
        Some(name) => Ok(Some(Arc::new(Track::parse(&Disk.find(FileKind::Track, name, from)?)?))),
        None => rules.default_track(&Disk),
    }
}
