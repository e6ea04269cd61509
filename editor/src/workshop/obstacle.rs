//! Whether the game can be played on the track at all, found out before anybody sits down.

use std::sync::Arc;

use chicane::bots::Bots;
use chicane::check::Rules;
use chicane::compile::{Driver, Setup};
use chicane::diagnostic::Diagnostic;
use chicane::diagnostic::words::join;
use chicane::record::{Game, Status};
use chicane::track::Track;

use super::{BuiltInGame, Workshop};
use crate::look::messages::foremost;

/// Enough to set out the pieces and give everybody a turn or two.
const TRIAL_MOVES: usize = 60;

impl Workshop {
    /// Why the game does not work on this track, if it does on its own. Faults that it has anywhere are the rules' affair.
    pub fn obstacle(&self) -> Option<&Diagnostic> {
        self.obstacle.get_or_init(|| self.find_obstacle()).as_ref()
    }

    fn find_obstacle(&self) -> Option<Diagnostic> {
        let rules = self.game.rules().filter(|rules| rules.needs_track())?;
        let track = &self.track.sound().ok()?.track;
        let own = self.game.own_track().filter(|own| own.file() != track.file())?;
        let (game, place) = (rules.title(), track.name());
        if self.is_for_another_kind_of_board() {
            let [wanted, found] = [own, track].map(|track| if track.is_map() { "a map" } else { "a road" });
            return Some(Diagnostic::warning(format!(
                "{game} is played on {wanted}, and {place} is {found}"
            )));
        }
        let fault = trial(rules, track).err().filter(|_| trial(rules, own).is_ok())?;
        let has = |track: &Track, name: &str| track.file().all_marks().any(|used| used.name == name);
        let lacking = rules.marks().iter().filter(|mark| has(own, &mark.name) && !has(track, &mark.name));
        let lacking: Vec<String> = lacking.map(|mark| format!("“{}”", mark.label)).collect();
        let obstacle = Diagnostic::error(format!("{game} cannot be played on {place}: {}", fault.message));
        Some(match lacking.is_empty() {
            true => obstacle,
            false => obstacle.hint(format!("no square has {}, which Draw can paint", join(lacking, "or"))),
        })
    }

    /// Whether the game's own track is a map and this one a road, or the other way round.
    pub fn is_for_another_kind_of_board(&self) -> bool {
        let pair = self.game.own_track().zip(self.track.file());
        pair.is_some_and(|(own, file)| own.is_map() != file.map.is_some())
    }

    /// The built-in game that suits the track best, unless that is the open one.
    pub fn another_game_for_track(&self) -> Option<&'static BuiltInGame> {
        let game = self.catalogue.game_for(self.track.file()?)?;
        (!self.game.document.is_file_of(&game.rules.sources()[0])).then_some(game)
    }
}

fn trial(rules: &Rules, track: &Arc<Track>) -> Result<(), Diagnostic> {
    let setup = Setup::new(rules.usual_players(), Driver::Random);
    let mut game = Game::new(rules, Some(Arc::clone(track)), &setup).map_err(foremost)?;
    for _ in 0..TRIAL_MOVES {
        match game.status() {
            Status::Over => break,
            Status::Chance => game.roll()?,
            Status::Decision { .. } => {
                let option = Bots::choose_at_random(&game).unwrap_or(0);
                game.choose(option)?;
            }
        }
    }
    Ok(())
}
