//! What has been chosen for the next race, and whether it can be played.

use std::path::PathBuf;
use std::sync::Arc;

use chicane::check::Rules;
use chicane::compile::{Driver, Seat, Setup};
use chicane::diagnostic::{Diagnostic, Diagnostics};
use chicane::play::Match;
use chicane::random::fresh_seed;
use chicane::track::Track;

use super::how_to_play::Page;
use crate::board::Board;
use crate::settings;
use crate::workshop::Workshop;

/// The seats of a first race, if the game has so many.
const FULL_GRID: usize = 6;

pub struct Form {
    pub setup: Setup,
    /// The seed, if one was typed. Otherwise it is drawn at the start, and nobody can know the cards.
    pub seed: Option<u64>,
    /// The tracks of a championship, after the one that is open.
    pub later_tracks: Vec<Arc<Track>>,
    /// A game that came by link, which is set up in place of the workshop's.
    pub linked: Option<Match>,
    /// Where a link's game has been copied to, and how it was set up.
    pub for_copy: Option<(PathBuf, Box<Self>)>,
    /// The game that the seats were laid for.
    opening: Option<u64>,
    /// The game and the new circuit that a short first race has been set up for.
    first_race_of: Option<[u64; 2]>,
    /// The version of the workshop and the set-up that were last tried, and what is wrong or doubtful in them.
    tried: Option<(u64, Setup, usize)>,
    pub problems: Vec<Diagnostic>,
    /// Absent while the game cannot begin.
    pub how_to_play: Option<Page>,
    /// The open track as the race will show it.
    pub board: Option<Arc<Board>>,
}

impl Default for Form {
    fn default() -> Self {
        let setup = Setup::new(1, Driver::Human);
        Self {
            setup,
            seed: None,
            later_tracks: Vec::new(),
            linked: None,
            for_copy: None,
            opening: None,
            first_race_of: None,
            tried: None,
            problems: Vec::new(),
            how_to_play: None,
            board: None,
        }
    }
}

/// Drops what the rules no longer allow.
pub fn fit_to(setup: &mut Setup, rules: &Rules) {
    seat_so_many(setup, setup.seats.len().clamp(*rules.players().start(), *rules.players().end()));
    settings::keep_valid(&mut setup.settings, rules);
}

pub fn seat_so_many(setup: &mut Setup, players: usize) {
    setup.seats.truncate(players);
    setup.seats.extend((setup.seats.len()..players).map(|seat| Seat::numbered(seat, Driver::Quick)));
}

impl Form {
    pub fn of_link(play: Match) -> Self {
        let game = play.game();
        Self {
            setup: game.setup().clone(),
            later_tracks: play.tracks().into_iter().skip(1).collect(),
            board: game.track().map(|track| Board::for_play(Arc::clone(track), game.rules().marks())),
            linked: Some(play),
            ..Self::default()
        }
    }

    /// The rules that are being set up, or else what is wrong with them.
    pub fn rules<'a>(&'a self, workshop: &'a Workshop) -> Result<&'a Rules, Diagnostics> {
        self.linked.as_ref().map_or_else(|| workshop.game.playable(), |play| Ok(play.game().rules()))
    }

    /// Keeps the form right for the open game. Another game keeps the people, and has its own options.
    pub fn suit(&mut self, workshop: &Workshop) {
        let Some(rules) = workshop.game.rules().filter(|_| self.linked.is_none()) else { return };
        if self.opening.replace(workshop.game.opening()) != self.opening {
            let people = self.setup.seats.iter().rposition(|seat| seat.driver == Driver::Human);
            seat_so_many(&mut self.setup, rules.usual_players().max(people.map_or(0, |last| last + 1)));
            self.setup.settings.clear();
            self.seed = None;
            self.later_tracks.clear();
        }
        self.suit_new_circuit(rules, workshop);
        let open = workshop.game.document.path();
        if let Some((_, linked)) = self.for_copy.take_if(|(copy, _)| open == Some(copy.as_path())) {
            self.setup = linked.setup;
            self.later_tracks = linked.later_tracks;
        }
        fit_to(&mut self.setup, rules);
    }

    /// Somebody who has just drawn a circuit wants to see it raced: one lap, with a crowd. A game's usual length is
    /// for its own track, and on a longer one may leave nobody running.
    fn suit_new_circuit(&mut self, rules: &Rules, workshop: &Workshop) {
        let is_circuit = workshop.track.board().is_some_and(|board| !board.track.is_map());
        let pair =
            (workshop.track.is_new() && is_circuit && rules.needs_track()).then(|| workshop.openings());
        if std::mem::replace(&mut self.first_race_of, pair) == pair {
            return;
        }
        for setting in rules.settings().into_iter().filter(|setting| setting.counts_laps) {
            match pair {
                Some(_) => self
                    .setup
                    .settings
                    .insert(setting.name.clone(), 1.max(*settings::range(&setting).start())),
                None => self.setup.settings.remove(&setting.name),
            };
        }
        if pair.is_some() {
            let players = self.setup.seats.len().max(FULL_GRID);
            seat_so_many(&mut self.setup, players);
        }
    }

    /// What has been set up, with the seed that was typed or else a new one.
    pub fn begin(&self, workshop: &Workshop) -> Result<Match, Diagnostics> {
        let rules = self.rules(workshop)?;
        let track = match &self.linked {
            Some(play) => play.game().track().cloned(),
            None => workshop.track_for(rules)?,
        };
        let mut setup = self.setup.clone();
        setup.seed = self.seed.unwrap_or_else(fresh_seed);
        Match::new(rules, track.into_iter().chain(self.later_tracks.clone()), &setup)
    }

    /// Finds the problems and the board again, if anything has changed.
    pub fn try_out(&mut self, workshop: &Workshop) {
        let trial = Some((workshop.version(), self.setup.clone(), self.later_tracks.len()));
        let has_changed = self.tried.as_ref().is_none_or(|(version, ..)| *version != workshop.version());
        if has_changed && self.linked.is_none() {
            let open = workshop.track.board();
            self.board = open.map(|open| Board::for_play(Arc::clone(&open.track), workshop.game.marks()));
        }
        if self.tried != trial {
            let begun = self.begin(workshop);
            self.how_to_play = begun.as_ref().ok().map(Page::of);
            self.problems =
                begun.map_or_else(|errors| errors.0, |play| play.game().program().warnings().to_vec());
            self.tried = trial;
        }
    }
}
