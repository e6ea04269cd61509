//! Where a piece could end if an option is taken: before the die is rolled, or the way is chosen.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Match;
use crate::check::types::{NONE, Type};
use crate::compile::Program;
use crate::engine::{Chance, Event, Pause, Position, State, View, Watcher};
use crate::random::Stream;
use crate::track::SquareId;

/// In the engine's units; about a twentieth of a second.
const MOST_WORK: usize = 2_000_000;
/// Dice, cards and choices between an option and its move.
const MOST_DEPTH: usize = 8;
/// How often what a seat cannot see is dealt anew.
const DEALS: u64 = 8;

/// Where the next move could end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Preview {
    /// The nearest first. Empty if the option leads to no move before somebody else acts.
    pub landings: Vec<Landing>,
    /// Whether the chances rest on what the seat cannot see.
    pub is_estimate: bool,
}

/// A square where a move could end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Landing {
    /// The square.
    pub square: SquareId,
    /// The fewest steps that lead there.
    pub steps: usize,
    /// The chance that the seat can end there, if it chooses with that in mind.
    pub probability: f64,
    /// What the way there would tally, such as "tyre wear 2". If that depends on the dice, each that may come of them; a way
    /// that tallies nothing is the empty text.
    pub costs: BTreeSet<String>,
}

type Landings = BTreeMap<SquareId, Landing>;

impl Match {
    /// Where an option of the question that `seat` has in hand could lead, from what that seat may know.
    ///
    /// Nothing if there is no such option, or if there are too many cases to look at.
    pub fn preview(&self, seat: usize, option: usize) -> Option<Preview> {
        let game = self.asking(seat)?;
        let (program, view) = (&*game.program, View::new(&game.program, &game.state, seat));
        if option >= view.option_count() {
            return None;
        }
        let deals = if program.conceals_anything() { DEALS } else { 1 };
        let mut explorer = Explorer { program, seat, work: MOST_WORK, has_drawn_unseen: false };
        let mut found = Vec::new();
        for deal in 0..deals {
            let mut state = State::default();
            view.sample(&mut state, &mut Stream::new(deal));
            found.push(explorer.after(&state, 0, |state, watcher| state.choose(program, option, watcher))?);
        }
        let is_estimate = explorer.has_drawn_unseen || found.iter().any(|landings| *landings != found[0]);
        let mut all = Landings::new();
        for landings in found {
            merge(&mut all, landings, |so_far, more| so_far + more / deals as f64);
        }
        let mut landings: Vec<Landing> = all.into_values().collect();
        landings.sort_by_key(|landing| landing.steps);
        Some(Preview { landings, is_estimate })
    }
}

struct Explorer<'a> {
    program: &'a Program,
    seat: usize,
    work: usize,
    has_drawn_unseen: bool,
}

/// Notes the first move of a piece, whoever owns it.
#[derive(Default)]
struct FirstMove(Option<(Option<usize>, Landing)>);

impl Watcher for FirstMove {
    fn see(&mut self, event: Event, position: Position<'_>) {
        if let (Event::Moved { piece, way }, None) = (event, &self.0) {
            let straight = || position.square(piece).map(|square| certain(square, 0, String::new()));
            self.0 = way
                .map(|way| landing(position, way))
                .or_else(straight)
                .map(|landing| (position.owner(piece), landing));
        }
    }
}

impl Explorer<'_> {
    /// The landings that follow an answer to the pause at which `state` stands.
    fn after(
        &mut self,
        state: &State,
        depth: usize,
        answer: impl FnOnce(&mut State, &mut FirstMove),
    ) -> Option<Landings> {
        let (program, mut next, mut first_move) = (self.program, state.clone(), FirstMove::default());
        answer(&mut next, &mut first_move);
        let pause = next.advance(program, &mut first_move);
        self.work = self
            .work
            .checked_sub(20 + next.size() / 16 + next.work_done().saturating_sub(state.work_done()))?;
        if let Some((owner, landing)) = first_move.0 {
            let is_own = owner.is_none_or(|owner| owner == self.seat);
            return Some(is_own.then_some((landing.square, landing)).into_iter().collect());
        }
        let is_own_turn = next.position(program).acting_seat().is_none_or(|seat| seat == self.seat);
        match pause {
            Ok(Pause::Chance) if is_own_turn && depth < MOST_DEPTH => self.at_chance(&next, depth + 1),
            Ok(Pause::Decision { seat }) if seat == self.seat && depth < MOST_DEPTH => {
                self.at_choice(&next, depth + 1)
            }
            Ok(Pause::Chance | Pause::Decision { .. } | Pause::Round | Pause::Over) | Err(_) => {
                Some(Landings::new())
            }
        }
    }

    fn at_chance(&mut self, state: &State, depth: usize) -> Option<Landings> {
        let program = self.program;
        if let Some(Chance::Draw { from, .. }) = state.chance(program) {
            self.has_drawn_unseen |= View::new(program, state, self.seat).is_unseen(from);
        }
        let outcomes = state.outcomes(program);
        let total: f64 = outcomes.iter().map(|(_, weight)| f64::from(*weight)).sum();
        let mut all = Landings::new();
        for (outcome, weight) in outcomes {
            let landings =
                self.after(state, depth, |state, watcher| state.settle(program, outcome, watcher))?;
            merge(&mut all, landings, |so_far, more| so_far + more * f64::from(weight) / total);
        }
        Some(all)
    }

    /// Of several options that lead to a square, the player can take the likeliest, and of those the cheapest.
    fn at_choice(&mut self, state: &State, depth: usize) -> Option<Landings> {
        let program = self.program;
        let is_way = matches!(state.choice(program)?.ty, Type::Way(_));
        self.work = self.work.checked_sub(20 * state.option_count())?;
        let mut all = Landings::new();
        for (index, &option) in state.options().iter().enumerate() {
            let landings = match is_way && option != NONE {
                true => vec![landing(state.position(program), option)],
                false => self
                    .after(state, depth, |state, watcher| state.choose(program, index, watcher))?
                    .into_values()
                    .collect(),
            };
            for landing in landings {
                if all.get(&landing.square).is_none_or(|known| landing.is_better_than(known)) {
                    all.insert(landing.square, landing);
                }
            }
        }
        Some(all)
    }
}

impl Landing {
    /// A shorter account of what it costs is a cheaper one, as far as a game can be known from outside.
    fn is_better_than(&self, other: &Self) -> bool {
        let cost = |landing: &Self| landing.costs.iter().map(|cost| (cost.len(), cost.clone())).max();
        self.probability > other.probability
            || self.probability == other.probability && cost(self) < cost(other)
    }
}

fn certain(square: SquareId, steps: usize, cost: String) -> Landing {
    Landing { square, steps, probability: 1.0, costs: BTreeSet::from([cost]) }
}

fn landing(position: Position<'_>, way: i32) -> Landing {
    let in_brackets = position.show_tallies(way);
    let cost = in_brackets.strip_prefix(" (").and_then(|rest| rest.strip_suffix(')')).unwrap_or_default();
    certain(position.way(way).end(), position.way(way).steps(), cost.to_owned())
}

/// `chance` joins the probability so far with that of the new landing.
fn merge(all: &mut Landings, more: Landings, chance: impl Fn(f64, f64) -> f64) {
    for (square, mut landing) in more {
        let known = all.entry(square).or_insert(Landing {
            square,
            steps: landing.steps,
            probability: 0.0,
            costs: BTreeSet::new(),
        });
        known.steps = known.steps.min(landing.steps);
        known.probability = chance(known.probability, landing.probability);
        known.costs.append(&mut landing.costs);
    }
}
