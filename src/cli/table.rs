//! The arguments that say who plays what, and on which track.

use std::sync::Arc;

use super::{Failure, Fallible, link, tell, warn};
use crate::check::Rules;
use crate::compile::{Driver, Setup};
use crate::diagnostic::{Diagnostic, words};
use crate::files::{Disk, FileKind, Shelf};
use crate::play::Match;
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

/// What RULES stands for: a file or a built-in, or a link, which also brings its tracks, seats and options.
pub(super) struct NamedGame {
    pub rules: Rules,
    pub linked: Option<Match>,
}

impl NamedGame {
    /// Checks the game, and prints its warnings.
    pub fn open(name: &str) -> Fallible<Self> {
        let linked = link::named(name)?.as_ref().map(link::open).transpose()?;
        let rules = match &linked {
            Some(play) => play.game().rules().clone(),
            None => Rules::open(name, &Disk)?,
        };
        warn(rules.warnings());
        Ok(Self { rules, linked })
    }

    /// The track of this name, or else the game's own. Prints its warnings.
    pub fn track(&self, name: Option<&str>) -> Fallible<Option<Arc<Track>>> {
        let track = match (name, &self.linked) {
            (Some(name), _) => Some(named_track(name)?),
            (None, Some(play)) => play.game().track().cloned(),
            (None, None) => self.rules.default_track(&Disk)?,
        };
        warn(track.iter().flat_map(|track| track.warnings()));
        Ok(track)
    }

    /// The same for the races of a championship.
    pub fn tracks(&self, names: &[String]) -> Fallible<Vec<Arc<Track>>> {
        match &self.linked {
            Some(play) if names.is_empty() => Ok(play.tracks()),
            _ => Ok(each_track(names, |name| self.track(name))?.into_iter().flatten().collect()),
        }
    }

    /// The arguments, with a link's number of players and its options where they say nothing.
    pub fn table(&self, given: &TableArguments) -> TableArguments {
        let mut table = given.clone();
        if let Some(setup) = self.linked.as_ref().map(|play| play.game().setup()) {
            table.players = given.players.or((given.seats.len() <= 1).then_some(setup.seats.len()));
            table.settings.splice(..0, setup.settings.clone());
        }
        table
    }

    /// Who takes a seat unless `--seats` says: as in the link, or else one person against quick bots.
    pub fn usual_driver(&self, seat: usize) -> Driver {
        match self.linked.as_ref().and_then(|play| play.game().setup().seats.get(seat)) {
            Some(linked) => linked.driver,
            None if seat == 0 => Driver::Human,
            None => Driver::Quick,
        }
    }
}

/// The tracks that are named, or else the game's own.
pub(super) fn each_track<T>(
    names: &[String],
    open: impl Fn(Option<&str>) -> Fallible<T>,
) -> Fallible<Vec<T>> {
    if names.is_empty() { Ok(vec![open(None)?]) } else { names.iter().map(|name| open(Some(name))).collect() }
}

/// What TRACK stands for: a file, a built-in, or the track of a link.
pub(super) fn named_track(name: &str) -> Fallible<Arc<Track>> {
    let Some(link) = link::named(name)? else {
        return Ok(Arc::new(Track::parse(&Disk.find(FileKind::Track, name, None)?)?));
    };
    let refusal = || Diagnostic::error("the game in this link is played without a track");
    Ok(link::open(&link)?.game().track().cloned().ok_or_else(refusal)?)
}
