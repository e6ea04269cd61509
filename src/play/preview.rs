//! Where a piece could end if an option is taken: before the die is rolled, or the way is chosen.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Match;
use super::first_move::{FirstMove, Planner, end_of};
use crate::check::types::{NONE, Type};
use crate::compile::Program;
use crate::engine::{Chance, Pause, State, View};
use crate::random::Stream;
use crate::track::SquareId;

/// In the engine's units; about a twentieth of a second.
const MOST_WORK: usize = 2_000_000;
/// Dice, cards and choices between an option and its move.
const MOST_DEPTH: usize = 8;
/// How often what a seat cannot see is dealt anew.
const DEALS: u64 = 8;
/// The same in a `together`, where each deal also guesses what the others choose.
const DEALS_IN_TOGETHER: u64 = 32;
/// Fewer deals than this would tell nothing.
const FEWEST_DEALS: usize = 4;

/// Where the next move could end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Preview {
    /// The nearest first. Empty if the option leads to no move before somebody else acts. After a `together`, they are those of
    /// the piece's move in this round, if the others choose at random.
    pub landings: Vec<Landing>,
    /// One landing for each number of steps, with the chance of ending on any square that far away.
    #[doc(hidden)]
    #[serde(default)]
    pub by_steps: Vec<Landing>,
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
    /// Whether nothing comes of those tallies: no number is counted, no card passes and no die is rolled for them.
    #[serde(default)]
    pub is_harmless: bool,
}

/// What a chance is counted for. Those of squares side by side may or may not add up, so distances have their own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    Square(SquareId),
    Steps(usize),
}

type Landings = BTreeMap<Target, Landing>;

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
        let position = game.state.position(program);
        let piece = game.state.choice(program)?.piece.map(|piece| position.get(piece) as usize);
        let planner = position.is_in_together().then_some(Planner { seat, piece });
        let deals = match planner {
            Some(_) => DEALS_IN_TOGETHER,
            None if program.conceals_anything() => DEALS,
            None => 1,
        };
        let stream = Stream::new(0);
        let mut explorer =
            Explorer { program, seat, planner, stream, work: MOST_WORK, has_drawn_unseen: false };
        let mut found = Vec::new();
        for deal in 0..deals {
            let mut state = State::default();
            explorer.stream = Stream::new(deal);
            view.sample(&mut state, &mut explorer.stream);
            match explorer.after(&state, 0, |state, watcher| state.choose(program, option, watcher)) {
                Some(landings) => found.push(landings),
                None if found.len() >= FEWEST_DEALS => break,
                None => return None,
            }
        }
        let is_estimate = planner.is_some()
            || explorer.has_drawn_unseen
            || found.iter().any(|landings| *landings != found[0]);
        let (mut all, deals) = (Landings::new(), found.len() as f64);
        for landings in found {
            merge(&mut all, landings, |so_far, more| so_far + more / deals);
        }
        let mut preview = Preview { landings: Vec::new(), by_steps: Vec::new(), is_estimate };
        for (target, landing) in all {
            match target {
                Target::Square(_) => preview.landings.push(landing),
                Target::Steps(_) => preview.by_steps.push(landing),
            }
        }
        preview.landings.sort_by_key(|landing| landing.steps);
        Some(preview)
    }
}

struct Explorer<'a> {
    program: &'a Program,
    seat: usize,
    planner: Option<Planner>,
    /// Answers for everybody but the planner.
    stream: Stream,
    work: usize,
    has_drawn_unseen: bool,
}

impl Explorer<'_> {
    /// The landings that follow an answer to the pause at which `state` stands.
    fn after(
        &mut self,
        state: &State,
        depth: usize,
        answer: impl FnOnce(&mut State, &mut FirstMove),
    ) -> Option<Landings> {
        let (program, mut next) = (self.program, state.clone());
        let mut first_move = FirstMove::new(self.planner);
        answer(&mut next, &mut first_move);
        let mut pause = next.advance(program, &mut first_move);
        while first_move.seen.is_none()
            && self.answer_for_others(&mut next, pause.as_ref().ok(), &mut first_move)
        {
            self.work = self.work.checked_sub(20)?;
            pause = next.advance(program, &mut first_move);
        }
        self.pay_for(state, &next)?;
        let is_harmless = first_move.is_harmless(pause.as_ref().ok(), next.position(program));
        if let Some((piece, mut landing)) = first_move.seen {
            landing.is_harmless |= is_harmless;
            let is_own = next.position(program).owner(piece).is_none_or(|owner| owner == self.seat);
            return Some(if is_own { landing.for_each_target() } else { Landings::new() });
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

    fn pay_for(&mut self, state: &State, next: &State) -> Option<()> {
        let work = 20 + next.size() / 16 + next.work_done().saturating_sub(state.work_done());
        self.work = self.work.checked_sub(work)?;
        Some(())
    }

    /// Tries one of the ways that are on offer.
    fn is_harmless(&mut self, state: &State, option: usize) -> Option<bool> {
        let (mut next, mut first_move) = (state.clone(), FirstMove::new(None));
        next.choose(self.program, option, &mut first_move);
        let pause = next.advance(self.program, &mut first_move);
        self.pay_for(state, &next)?;
        Some(first_move.is_harmless(pause.as_ref().ok(), next.position(self.program)))
    }

    /// Answers at random a pause that lies between a planner's choice and their move. Says whether this was one.
    fn answer_for_others(
        &mut self,
        state: &mut State,
        pause: Option<&Pause>,
        watcher: &mut FirstMove,
    ) -> bool {
        let (program, position) = (self.program, state.position(self.program));
        let Some(planner) = self.planner else { return false };
        match pause {
            // Cards drawn while planning are too many to go through, and the deal has left them to chance anyway.
            Some(Pause::Chance)
                if position.is_in_together()
                    || !planner.is(position.acting_seat(), position.acting_piece()) =>
            {
                let outcome = state.random_outcome(program, &mut self.stream);
                state.settle(program, outcome, watcher);
                true
            }
            Some(Pause::Decision { seat }) if !planner.is(Some(*seat), position.acting_piece()) => {
                let option = self.stream.below(state.option_count());
                state.choose(program, option, watcher);
                true
            }
            Some(Pause::Chance | Pause::Decision { .. } | Pause::Round | Pause::Over) | None => false,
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
        let stream = self.stream.clone();
        for (index, &option) in state.options().iter().enumerate() {
            // Each option meets the same guesses, or the best of them would be merely the luckiest.
            self.stream = stream.clone();
            let landings = match is_way && option != NONE {
                true => {
                    let mut landing = end_of(state.position(program), option);
                    landing.is_harmless = landing.is_harmless || self.is_harmless(state, index)?;
                    landing.for_each_target()
                }
                false => self.after(state, depth, |state, watcher| state.choose(program, index, watcher))?,
            };
            for (target, landing) in landings {
                if all.get(&target).is_none_or(|known| landing.is_better_than(known)) {
                    all.insert(target, landing);
                }
            }
        }
        Some(all)
    }
}

impl Landing {
    fn for_each_target(self) -> Landings {
        Landings::from([(Target::Square(self.square), self.clone()), (Target::Steps(self.steps), self)])
    }

    /// A shorter account of what it costs is a cheaper one, as far as a game can be known from outside.
    fn is_better_than(&self, other: &Self) -> bool {
        let cost = |landing: &Self| {
            (!landing.is_harmless, landing.costs.iter().map(|cost| (cost.len(), cost.clone())).max())
        };
        self.probability > other.probability
            || self.probability == other.probability && cost(self) < cost(other)
    }
}

/// `chance` joins the probability so far with that of the new landing.
fn merge(all: &mut Landings, more: Landings, chance: impl Fn(f64, f64) -> f64) {
    for (target, mut landing) in more {
        let known = all.entry(target).or_insert(Landing {
            square: landing.square,
            steps: landing.steps,
            probability: 0.0,
            costs: BTreeSet::new(),
            is_harmless: true,
        });
        known.steps = known.steps.min(landing.steps);
        known.probability = chance(known.probability, landing.probability);
        known.is_harmless &= landing.is_harmless;
        known.costs.append(&mut landing.costs);
    }
}
