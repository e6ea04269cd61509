//! The chances of what follows a choice, to the end of the chooser's turn and on to the next decision.

mod counter;
mod facts;
mod future;
mod prospect;
mod turn;

use std::fmt;

use serde::{Deserialize, Serialize};

use self::counter::{Counter, Uncountable};
use self::facts::Fact;
use self::prospect::{Prospect, ROUNDING};
use crate::engine::View;
use crate::record::{Game, Status};

/// How many later choices of one turn are thought through.
const CHOICES_AHEAD: usize = 4;
/// What came about in every trial of an estimate is still not certain.
const NEARLY_CERTAIN: f64 = 0.999;

/// What may follow a choice. `Display` gives a line for each, and then its [notes](Odds::notes).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Odds {
    /// In a fixed order: pieces, players, rules, and what the seat is asked next.
    pub chances: Vec<Consequence>,
    /// How far they can be trusted.
    pub precision: Precision,
    /// Whether the player has more to choose in this turn, and is taken to choose the best.
    pub assumes_best_play: bool,
    /// How far into the player's turn they look.
    pub reach: Reach,
}

/// One thing that may follow a choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Consequence {
    /// Above 0, and at most 1.
    pub probability: f64,
    /// Words that follow the percentage, such as "to lose strength".
    pub text: String,
    /// By how much a number changes if it does, such as "−2" or "+1 to +6".
    #[serde(default)]
    pub amount: Option<String>,
    #[doc(hidden)]
    #[serde(default)]
    pub topic: Topic,
}

/// What a consequence is about, for a screen with room for only some. The weightiest comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// Somebody wins, finishes or is out, or the rules cannot go on.
    Result,
    #[default]
    Number,
    /// A number that the rules only ever set, such as a gear.
    Setting,
    Rule,
    NextQuestion,
}

/// How far some odds look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reach {
    /// To the end of the player's turn, and on to the next decision unless too many dice come before it.
    WholeTurn,
    /// Until another player must choose, with the turn not yet played out.
    OthersChoose,
    /// Through some of the player's choices, of which the turn has too many to follow.
    PartOfTurn,
}

/// How some odds were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Precision {
    /// Every outcome was counted.
    Exact,
    /// There are too many outcomes to count, so these are estimates.
    TooLarge,
    /// The rules look at cards or other secrets that the seat cannot see, so these are estimates.
    UnseenCards,
}

/// The odds of an option of the decision in hand, from what its seat may know; nothing if there is no such option.
pub fn odds(game: &Game, option: usize) -> Option<Odds> {
    let Status::Decision { seat } = game.status() else { return None };
    let view = View::new(&game.program, &game.state, seat);
    if option >= view.option_count() {
        return None;
    }
    let (prospect, precision) = furthest_prospect(&mut Counter::new(view, option))?;
    let position = game.state.position(&game.program);
    let piece = game.state.choice(&game.program)?.piece.map(|piece| position.get(piece) as usize);
    let reach = match prospect {
        Prospect { is_cut_short: true, .. } => Reach::PartOfTurn,
        Prospect { waits_for_others: true, .. } => Reach::OthersChoose,
        _ => Reach::WholeTurn,
    };
    let most = if precision == Precision::Exact { 1.0 } else { NEARLY_CERTAIN };
    // That the same question always comes next is no news.
    let is_news =
        |(fact, probability): &(Fact, f64)| !matches!(fact, Fact::Asked(_)) || *probability < 1.0 - ROUNDING;
    let facts: Vec<(Fact, f64)> = prospect.chances.into_iter().filter(is_news).collect();
    let chances = facts.chunk_by(|(one, _), (other, _)| one.is_like(other)).map(|alike| {
        let (fact, greatest) = (&alike[0].0, &alike[alike.len() - 1].0);
        Consequence {
            probability: rounded(alike.iter().map(|(_, probability)| probability).sum()).min(most),
            text: fact.words(position, seat, piece),
            amount: fact.amounts(greatest, position),
            topic: fact.topic(&game.program),
        }
    });
    Some(Odds { chances: chances.collect(), precision, assumes_best_play: prospect.has_chosen, reach })
}

/// Counts one choice further each time. An estimate of the whole turn is worth more than a count of a part of it.
fn furthest_prospect(counter: &mut Counter<'_>) -> Option<(Prospect, Precision)> {
    let mut counted = None;
    for choices_ahead in 0..=CHOICES_AHEAD {
        let precision = match counter.count(choices_ahead) {
            Ok(prospect) if !prospect.is_cut_short => return Some((prospect, Precision::Exact)),
            Ok(prospect) => {
                counted = Some((prospect, Precision::Exact));
                continue;
            }
            Err(Uncountable::TooLarge) => Precision::TooLarge,
            Err(Uncountable::Secret) => Precision::UnseenCards,
        };
        let mut estimate =
            |choices_ahead| counter.estimate(choices_ahead).map(|prospect| (prospect, precision));
        return estimate(CHOICES_AHEAD).or(counted).or_else(|| estimate(0));
    }
    counted
}

/// Drops the last digits, which depend on the order in which the cases were added up, and so might on a secret.
fn rounded(probability: f64) -> f64 {
    const STEPS: f64 = (1u64 << 40) as f64;
    if probability < ROUNDING { probability } else { (probability * STEPS).round() / STEPS }
}

impl Odds {
    /// The sentences that say what the chances take for granted, and how far they can be trusted.
    pub fn notes(&self) -> Vec<&'static str> {
        let is_safe = self.chances.is_empty() && self.reach == Reach::WholeTurn;
        let play = match (is_safe, self.assumes_best_play) {
            (true, _) if self.precision != Precision::Exact => {
                Some("Little or nothing is at stake in this turn.")
            }
            (true, false) => Some("Nothing is at stake in this turn."),
            (true, true) => Some("Nothing is at stake in this turn, if you go on as well as you can."),
            (false, true) if !self.chances.is_empty() => Some("This is the best that you can still do."),
            (false, _) => None,
        };
        let reach = match self.reach {
            Reach::WholeTurn => None,
            Reach::OthersChoose => Some("The rest depends on what the others choose."),
            Reach::PartOfTurn => Some("Your turn can go on further than these odds look."),
        };
        let trust = match self.precision {
            Precision::Exact => None,
            Precision::TooLarge => Some("These are estimates: there are too many outcomes to count exactly."),
            Precision::UnseenCards => {
                Some("These are estimates: they depend on cards or secrets that you cannot see.")
            }
        };
        [play, reach, trust].into_iter().flatten().collect()
    }
}

/// Such as "48% to lose strength". Only what is certain is 100%.
impl fmt::Display for Consequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.probability {
            tiny if tiny < 0.005 => write!(f, "under 1% {}", self.text),
            nearly if (0.995..1.0 - ROUNDING).contains(&nearly) => write!(f, "over 99% {}", self.text),
            probability => write!(f, "{:.0}% {}", 100.0 * probability, self.text),
        }
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chances.iter().try_for_each(|chance| writeln!(f, "{chance}"))?;
        self.notes().into_iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}
