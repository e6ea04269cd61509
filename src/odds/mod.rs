//! The exact chances of what follows a choice, up to the next decision.

mod counter;
mod facts;

use std::fmt;

use self::counter::{Counter, EXACT_EFFORT, Totals};
use self::facts::Fact;
use crate::engine::View;
use crate::random::Stream;
use crate::record::{Game, Status};

/// How many deals of the unseen cards must agree for the odds to count as independent of them.
const DEALS: u64 = 4;

/// What may follow a choice. `Display` gives a line for each.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// In a fixed order: pieces, players, rules, and what the seat is asked next.
    pub chances: Vec<Consequence>,
    /// How far they can be trusted.
    pub precision: Precision,
}

/// One thing that may follow a choice.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Consequence {
    /// Above 0, and at most 1.
    pub probability: f64,
    /// Words that follow the percentage, such as "to lose strength".
    pub text: String,
}

/// How some odds were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precision {
    /// Every outcome was counted.
    Exact,
    /// There are too many outcomes to count, so these are estimates.
    TooLarge,
    /// The rules look at cards that the seat cannot see, so these are estimates.
    UnseenCards,
}

/// The odds of an option of the decision in hand, from what its seat may know; nothing if there is no such option.
pub fn odds(game: &Game, option: usize) -> Option<Odds> {
    let Status::Decision { seat } = game.status() else { return None };
    let view = View::new(&game.program, &game.state, seat);
    if option >= view.option_count() {
        return None;
    }
    let deals = if (0..game.program.tables.piles.len()).any(|pile| view.is_unseen(pile)) { DEALS } else { 1 };
    let counter = Counter { view, option };
    let counted: Option<Vec<Totals>> =
        (0..deals).map(|deal| counter.count(&mut Stream::new(deal), EXACT_EFFORT / deals as usize)).collect();
    let agree = |one: &Totals, other: &Totals| {
        one.keys().eq(other.keys()) && one.values().zip(other.values()).all(|(a, b)| (a - b).abs() < 1e-9)
    };
    let (totals, precision) = match counted {
        Some(mut all) if all.iter().all(|totals| agree(totals, &all[0])) => {
            (all.swap_remove(0), Precision::Exact)
        }
        Some(_) => (counter.estimate(), Precision::UnseenCards),
        None => (counter.estimate(), Precision::TooLarge),
    };
    let (position, piece) = (game.state.position(&game.program), game.state.choice(&game.program)?.piece);
    let piece = piece.map(|piece| position.get(piece) as usize);
    // That the same question always comes next is no news.
    let news = totals
        .into_iter()
        .filter(|(fact, probability)| !matches!(fact, Fact::Asked(_)) || *probability < 1.0 - 1e-9);
    let chances = news.map(|(fact, probability)| Consequence {
        probability: probability.min(1.0),
        text: fact.words(position, seat, piece),
    });
    Some(Odds { chances: chances.collect(), precision })
}

/// Such as "48% to lose strength". Only what is certain is 100%.
impl fmt::Display for Consequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.probability {
            tiny if tiny < 0.005 => write!(f, "under 1% {}", self.text),
            nearly if (0.995..1.0 - 1e-9).contains(&nearly) => write!(f, "over 99% {}", self.text),
            probability => write!(f, "{:.0}% {}", 100.0 * probability, self.text),
        }
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chances.iter().try_for_each(|chance| writeln!(f, "{chance}"))?;
        f.write_str(match self.precision {
            Precision::Exact if self.chances.is_empty() => "Nothing is at stake before the next decision.\n",
            Precision::Exact => "",
            Precision::TooLarge => "These are estimates: there are too many outcomes to count exactly.\n",
            Precision::UnseenCards => "These are estimates: they depend on cards that you cannot see.\n",
        })
    }
}
