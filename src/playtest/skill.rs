//! How well a playtest's bots play, which says how far its figures can be trusted.

use serde::{Deserialize, Serialize};

use super::Estimate;
use super::statistics::{USUAL_WIDTH, wilson};
use super::trial::Trial;
use crate::bots::Duel;
use crate::compile::Driver;
use crate::diagnostic::words;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Skill {
    pub in_words: String,
    /// False if some seat chose at random, in a game that has choices.
    pub tells_of_balance: bool,
    /// The simpler bot that these were tried against, in how many games, and how often they came out ahead.
    pub trial: Option<(Driver, u32, Estimate)>,
}

impl Skill {
    pub(super) fn of(trial: &Trial) -> Self {
        let program = &trial.version.program;
        let drives =
            |drivers: &[Driver]| program.setup().seats.iter().any(|seat| drivers.contains(&seat.driver));
        let plain = |words: &str, tells_of_balance| Self {
            in_words: words.to_owned(),
            tells_of_balance,
            trial: None,
        };
        if trial.totals.decisions == 0 {
            return plain("Nobody had a choice to make, so the bots make no difference.", true);
        }
        if drives(&[Driver::Random, Driver::Human]) {
            let who = if trial.version.driver().is_some() { "These bots" } else { "Some of these bots" };
            return plain(
                &format!(
                    "{who} chose at random. That finds faults, but the figures tell nothing of balance."
                ),
                false,
            );
        }
        let (who, rival, duel, ending) = match trial.bots.duel() {
            Some((duel, true)) => {
                ("Trained bots", Driver::Quick, duel, ", so they look one turn ahead as those do")
            }
            Some((duel, false)) if drives(&[Driver::Easy]) => {
                ("Trained bots", Driver::Quick, duel, "; easy ones play worse")
            }
            Some((duel, false)) => ("Trained bots", Driver::Quick, duel, ""),
            None => {
                let ending = ". They look only one turn ahead, so check any finding with trained bots";
                ("Quick bots", Driver::Random, trial.duel.unwrap_or_default(), ending)
            }
        };
        let Some(ahead) = ahead(duel) else {
            return plain(&format!("{who} have not been tried against {rival} ones{ending}."), true);
        };
        let [value, low, high] = [ahead.value, ahead.low, ahead.high].map(|share| (100.0 * share).round());
        let games = words::count(duel.games as usize, "game");
        let in_words = format!(
            "{who} came out ahead of {rival} ones {value}% of the time ({low}% to {high}%, in {games}){ending}."
        );
        Self { in_words, tells_of_balance: true, trial: Some((rival, duel.games, ahead)) }
    }
}

fn ahead(duel: Duel) -> Option<Estimate> {
    Some(wilson(duel.share()?, duel.games.into(), USUAL_WIDTH))
}
