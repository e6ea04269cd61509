//! What is played at an online table, read from the texts that the server has sent and from nothing else.

use std::sync::Arc;

use chicane::{Diagnostics, Driver, Match, Rules, Setup, Track};
use chicane_protocol::Design;

use crate::board::Board;
use crate::table::form;
use crate::table::how_to_play::Page;
use crate::table::sources::Sources;
use crate::workshop::Workshop;

pub struct Edition {
    /// A table's games are numbered from 1.
    pub number: u32,
    pub design: Design,
    pub rules: Rules,
    tracks: Vec<Arc<Track>>,
    /// Set out and never played: the server has the real one.
    first_race: Match,
    pub board: Option<Arc<Board>>,
    pub how_to_play: Page,
    pub sources: Sources,
}

impl Edition {
    pub fn read(number: u32, design: Design, workshop: &Workshop) -> Result<Self, Diagnostics> {
        let (rules, tracks) = (design.read_rules()?, design.read_tracks()?);
        let first_race = Match::new(&rules, tracks.first().cloned(), &design.setup())?;
        Ok(Self {
            number,
            design,
            board: tracks.first().map(|track| Board::for_play(Arc::clone(track), rules.marks())),
            how_to_play: Page::of(&first_race),
            sources: Sources::new(first_race.game(), workshop),
            rules,
            tracks,
            first_race,
        })
    }

    /// Such as "Sprint Cup at Test Oval".
    pub fn title(&self) -> String {
        match &self.tracks[..] {
            [] => self.rules.title().to_owned(),
            [track] => format!("{} at {}", self.rules.title(), track.name()),
            tracks => format!("{}, {} races", self.rules.title(), tracks.len()),
        }
    }

    /// One of its races, counted from 0, as it stands before the first move.
    pub fn set_out(&self, race: usize) -> Result<Match, Diagnostics> {
        Match::new(&self.rules, self.tracks.get(race).cloned(), &self.design.setup())
    }

    /// The same game with the edits that have since been made in the workshop.
    pub fn edited(&self, workshop: &Workshop) -> Result<Design, Diagnostics> {
        let (rules, track) = self.sources.latest(self.first_race.game(), workshop)?;
        let tracks: Vec<Arc<Track>> = track.into_iter().chain(self.tracks.iter().skip(1).cloned()).collect();
        let mut setup = self.design.setup();
        form::fit_to(&mut setup, &rules);
        Ok(open_to_all(&rules, &tracks, setup))
    }

    pub fn with_seats(&self, seats: usize) -> Design {
        let mut setup = self.design.setup();
        form::seat_so_many(&mut setup, seats);
        open_to_all(&self.rules, &self.tracks, setup)
    }
}

/// Whoever comes may take any seat. Bots get those that are left at the start.
pub fn open_to_all(rules: &Rules, tracks: &[Arc<Track>], mut setup: Setup) -> Design {
    setup.seats.iter_mut().for_each(|seat| seat.driver = Driver::Human);
    Design::new(rules, tracks, &setup)
}
