//! What has been chosen for the next race, and whether it can be played.

use std::sync::Arc;

use chicane::check::Rules;
use chicane::compile::{Driver, Program, Seat, Setup};
use chicane::diagnostic::{Diagnostic, Diagnostics};
use chicane::record::Game;
use chicane::track::Track;
use egui::Context;

use crate::board::Board;
use crate::settings;
use crate::workshop::Workshop;

pub struct Form {
    pub setup: Setup,
    /// The tracks of a championship, after the one that is open.
    pub later_tracks: Vec<Arc<Track>>,
    /// The game that the seats were laid for.
    opening: Option<u64>,
    /// The version of the workshop and the set-up that were last tried, and what is wrong or doubtful in them.
    tried: Option<(u64, Setup, usize)>,
    pub problems: Vec<Diagnostic>,
    /// The open track as the race will show it.
    pub board: Option<Arc<Board>>,
}

impl Default for Form {
    fn default() -> Self {
        let setup = Setup::new(1, Driver::Human);
        Self {
            setup,
            later_tracks: Vec::new(),
            opening: None,
            tried: None,
            problems: Vec::new(),
            board: None,
        }
    }
}

/// A seed that is short enough to tell a friend. The moment of a click is as good as a die.
pub fn fresh_seed(ctx: &Context) -> u64 {
    chicane::random::derive(ctx.time().to_bits(), 0) % 1_000_000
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
    /// Keeps the form right for the open game. Another game keeps the people, and has its own options.
    pub fn suit(&mut self, ctx: &Context, workshop: &Workshop) {
        let Some(rules) = workshop.game.rules() else { return };
        if self.opening.replace(workshop.game.opening()) != self.opening {
            let people = self.setup.seats.iter().rposition(|seat| seat.driver == Driver::Human);
            seat_so_many(&mut self.setup, rules.usual_players().max(people.map_or(0, |last| last + 1)));
            self.setup.settings.clear();
            self.setup.seed = fresh_seed(ctx);
            self.later_tracks.clear();
        }
        fit_to(&mut self.setup, rules);
    }

    /// The first game of what has been set up.
    pub fn game(&self, workshop: &Workshop) -> Result<Game, Diagnostics> {
        let rules = workshop.game.playable()?;
        let track = workshop.track_for(rules)?;
        // A track that does not suit the game should come out now, and not after three races.
        for later in &self.later_tracks {
            Program::new(rules, Some(Arc::clone(later)), &self.setup)?;
        }
        Game::new(rules, track, &self.setup)
    }

    /// Finds the problems and the board again, if anything has changed.
    pub fn try_out(&mut self, workshop: &Workshop) {
        let trial = Some((workshop.version(), self.setup.clone(), self.later_tracks.len()));
        if self.tried.as_ref().is_none_or(|(version, ..)| *version != workshop.version()) {
            let open = workshop.track.board();
            self.board = open.map(|open| Board::for_play(Arc::clone(&open.track), workshop.game.marks()));
        }
        if self.tried != trial {
            self.problems =
                self.game(workshop).map_or_else(|errors| errors.0, |game| game.program().warnings().to_vec());
            self.tried = trial;
        }
    }
}
