//! What only shows when the game and the track are put together.

use std::sync::Arc;

use chicane::compile::{Driver, Program, Setup};
use chicane::diagnostic::Diagnostic;
use chicane::engine::State;

use super::Workshop;

#[derive(Default)]
pub struct Pairing {
    /// Errors in the rules, such as the name of a square that this track lacks.
    pub errors: Vec<Diagnostic>,
    /// With every seat taken.
    pub most_pieces: Option<usize>,
}

impl Workshop {
    /// Worked out when it is first asked for after a change.
    pub fn pairing(&self) -> &Pairing {
        self.pairing.get_or_init(|| {
            let (Some(rules), Some(board)) = (self.game.rules(), self.track.board()) else {
                return Pairing::default();
            };
            let setup = Setup::new(*rules.players().end(), Driver::Human);
            match Program::new(rules, rules.needs_track().then(|| Arc::clone(&board.track)), &setup) {
                Ok(program) => {
                    let pieces =
                        State::new(&program).ok().map(|state| state.position(&program).piece_count());
                    Pairing { errors: Vec::new(), most_pieces: pieces }
                }
                Err(mut errors) => {
                    // The track's own list of problems already has those that lie in its text.
                    errors.0.retain(|error| {
                        error.location.as_ref().is_none_or(|at| at.source != *board.track.source())
                    });
                    Pairing { errors: errors.0, most_pieces: None }
                }
            }
        })
    }
}
