//! A game, a position or a finished race as an address, whose fragment holds all of it, so that no server stores anything.
//!
//! What a link holds is a saved game, packed. So it has the whole text of its rules and tracks, plays the same when a
//! built-in changes, and reads no file when it is opened. `docs/sharing.md` gives the format.

mod address;
mod cautions;
mod packing;
mod project;

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

pub use address::{Site, is_link};
pub use project::Project;

use crate::check::Rules;
use crate::compile::{Seat, Setup};
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::limits;
use crate::play::Match;
use crate::track::Track;

/// What a link opens on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    /// The set-up of a game. Its save has no moves, and its seed is not used.
    Game,
    /// A position, or a finished race.
    Race,
}

/// All that the fragment of a link holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub kind: LinkKind,
    /// A saved game, compressed.
    pub packed: Vec<u8>,
}

/// A link that has just been made, with what its sender should know before sending it.
#[derive(Clone, Debug)]
pub struct Shared {
    pub link: Link,
    /// What it gives away, and what it leaves out.
    pub cautions: Vec<Diagnostic>,
}

impl Link {
    /// A link to the set-up of a race on each of `tracks`. It keeps the options and who plays each seat, but neither
    /// the players' names, nor the seed, nor the folders in which the author keeps things.
    pub fn to_game(rules: &Rules, tracks: &[Arc<Track>], setup: &Setup) -> Result<Shared, Diagnostics> {
        let seats = setup.seats.iter().enumerate().map(|(index, seat)| Seat::numbered(index, seat.driver));
        let setup = Setup { seats: seats.collect(), settings: setup.settings.clone(), seed: 0 };
        // Errors should point into the author's own files.
        let as_written = Match::new(rules, tracks.iter().cloned(), &setup)?;
        let project = Project::of(&as_written)?;
        let play = Match::new(&project.rules()?, project.tracks()?, &setup)?;
        let cautions = cautions::missing_pictures(&as_written).into_iter().collect();
        Ok(Shared { link: Self::packing(LinkKind::Game, &play.save())?, cautions })
    }

    /// A link to the match as it stands, with all that its save would hold.
    pub fn to_race(play: &Match) -> Result<Shared, Diagnostics> {
        let cautions = cautions::secrets(play).into_iter().chain(cautions::missing_pictures(play)).collect();
        Ok(Shared { link: Self::packing(LinkKind::Race, &play.save())?, cautions })
    }

    /// A link that holds this saved game. It refuses one that could not be opened again for its size.
    pub fn packing(kind: LinkKind, save: &str) -> Result<Self, Diagnostic> {
        let fits = save.len() <= limits::LINK_BYTES && races_in(save) <= limits::LINK_RACES;
        let packed = fits.then(|| packing::pack(save.as_bytes()));
        match packed.filter(|packed| address::letters_for(packed.len()) <= limits::LINK_LETTERS) {
            Some(packed) => Ok(Self { kind, packed }),
            None => Err(Diagnostic::error("this is too much for a link").hint("send it as a file instead")),
        }
    }

    /// The saved game that it holds.
    pub fn save(&self) -> Result<Arc<Source>, Diagnostic> {
        let save = packing::unpack(&self.packed)?;
        if races_in(&save) > limits::LINK_RACES {
            return Err(too_much(&format!("{} races", limits::LINK_RACES)));
        }
        Ok(Source::new("the link", save))
    }

    /// Replays what it holds. A warning says if that could only be done in part.
    pub fn open(&self) -> Result<(Match, Option<Diagnostic>), Diagnostics> {
        Match::load(&self.save()?)
    }
}

fn too_much(limit: &str) -> Diagnostic {
    Diagnostic::error(format!("this link unpacks to more than {limit}, which is too much for a link"))
        .hint("ask its sender for the files instead")
}

/// Each race has a budget of work to itself, and a thousand alike pack into a few letters.
fn races_in(save: &str) -> usize {
    #[derive(Deserialize)]
    struct Heading {
        championship: OtherRaces,
    }
    #[derive(Deserialize)]
    struct OtherRaces {
        earlier_races: Vec<IgnoredAny>,
        later_tracks: Vec<IgnoredAny>,
    }
    match serde_json::Deserializer::from_str(save.trim_start()).into_iter().next() {
        Some(Ok(Heading { championship })) => {
            championship.earlier_races.len() + 1 + championship.later_tracks.len()
        }
        Some(Err(_)) | None => 1,
    }
}
