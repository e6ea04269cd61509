//! One way that things can go after a choice, and whether that hangs on anything the chooser cannot know.

use std::collections::BTreeSet;

use super::facts::Fact;
use super::turn::Turn;
use crate::compile::Program;
use crate::engine::{Chance, Event, Nobody, Position, State, View, Watcher};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Future {
    pub state: State,
    pub seen: Seen,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Seen {
    pub seat: usize,
    pub turn: Turn,
    pub facts: BTreeSet<Fact>,
    /// A new race resets the pieces' fields, which is no loss or gain.
    pub new_race: bool,
    pub turn_has_ended: bool,
    /// How many more choices the seat has made.
    pub later_choices: usize,
    /// The piles whose cards here are only one guess among several.
    guessed: BTreeSet<usize>,
    /// Whether the seat's own names can hold such cards.
    has_drawn_a_guess: bool,
    /// Where the rules first looked at a guess.
    pub looked_at: Option<usize>,
    /// Whether anything has happened since.
    pub rests_on_a_guess: bool,
}

impl Watcher for Seen {
    fn see(&mut self, event: Event, position: Position<'_>) {
        self.turn.see(event, position);
        match event {
            Event::Looked { keeper, pile } => {
                let is_unknown = !keeper.includes(self.seat) || self.has_drawn_a_guess;
                if pile.map_or(is_unknown, |pile| self.guessed.contains(&pile)) {
                    self.looked_at.get_or_insert(position.at);
                }
                return;
            }
            Event::Forbade { .. } => return,
            Event::Fired { rule, quoted: true } if !self.turn.has_given_way(self.seat, position) => {
                _ = self.facts.insert(Fact::Fired(rule))
            }
            Event::Left { piece, finished, .. } => _ = self.facts.insert(Fact::Left { piece, finished }),
            Event::Round | Event::Branch { .. } => self.turn_has_ended = true,
            Event::NextRace => {
                self.new_race = true;
                self.turn_has_ended = true;
            }
            Event::Put { from: Some(from), .. } => self.rests_on_a_guess |= self.guessed.contains(&from),
            // Only the top or bottom card of an ordered pile is drawn with no chance event.
            Event::Drew { from, into, .. } if self.guessed.contains(&from) => {
                let unseen = into.filter(|into| !position.pile_keeper(*into).includes(self.seat));
                self.guessed.extend(unseen);
                self.rests_on_a_guess |= unseen.is_none();
            }
            Event::Refilled { pile }
                if position.program.tables.piles[pile]
                    .refill
                    .is_some_and(|from| self.guessed.contains(&from)) =>
            {
                self.guessed.insert(pile);
                self.rests_on_a_guess |= position.pile_keeper(pile).includes(self.seat);
            }
            _ => {}
        }
        self.rests_on_a_guess |= self.looked_at.is_some();
    }
}

impl Future {
    /// Begins at a sample of what the seat sees.
    pub fn new(view: View<'_>, sample: State) -> Self {
        let guessed = (0..view.program().tables.piles.len()).filter(|pile| !view.can_tell(*pile)).collect();
        let turn = Turn::of(view.seat(), sample.position(view.program()));
        Self { state: sample, seen: Seen { seat: view.seat(), turn, guessed, ..Seen::default() } }
    }

    pub fn after_choosing(&self, program: &Program, option: usize) -> Self {
        let mut next = self.clone();
        next.state.choose(program, option, &mut Nobody);
        next
    }

    /// What the chance event in hand can lead to, each with its probability.
    pub fn after_chance(&self, program: &Program) -> Vec<(Self, f64)> {
        match self.state.chance(program) {
            Some(Chance::Draw { from, into }) => self.after_draw(program, from, into),
            _ => weighed(self.state.outcomes(program), |outcome| self.settled(program, outcome)),
        }
    }

    fn settled(&self, program: &Program, outcome: i32) -> Self {
        let mut next = self.clone();
        next.state.settle(program, outcome, &mut Nobody);
        next
    }

    fn after_draw(&self, program: &Program, from: usize, into: Option<usize>) -> Vec<(Self, f64)> {
        let position = self.state.position(program);
        let view = View::new(program, &self.state, self.seen.seat);
        let is_guessed = self.seen.guessed.contains(&from);
        let stays_unseen = view.is_unseen(from) && into.is_some_and(|into| view.is_unseen(into));
        if stays_unseen || (is_guessed && !(view.is_unseen(from) && view.is_well_mixed(from))) {
            // Any one card will do, until the rules look at it.
            let mut next = self.settled(program, self.state.outcome_at(program, 0));
            if is_guessed || self.state.outcomes(program).len() > 1 {
                let is_concealed = |pile: &usize| position.pile_keeper(*pile).is_lasting();
                next.seen.guessed.extend(into.into_iter().chain([from]));
                next.seen.has_drawn_a_guess |= !stays_unseen;
                next.seen.rests_on_a_guess |= !into.iter().chain([&from]).all(is_concealed) || into.is_none();
            }
            return vec![(next, 1.0)];
        }
        if !is_guessed {
            return weighed(self.state.outcomes(program), |card| self.settled(program, card));
        }
        // The card could be any of those that the seat cannot tell apart, wherever this guess has dealt them.
        let copies = |card: usize| view.pool_of(from).map(|pile| position.loose(pile)[card] as u32).sum();
        let cards = (0..position.loose(from).len()).map(|card| (card as i32, copies(card)));
        weighed(cards.filter(|(_, copies)| *copies > 0).collect(), |card| {
            let holds = |pile: &usize| position.loose(*pile)[card as usize] > 0;
            let mut next = self.clone();
            if let Some(holder) = view.pool_of(from).find(holds).filter(|_| !holds(&from)) {
                next.state.exchange(program, card, holder, from);
            }
            next.state.settle(program, card, &mut Nobody);
            next
        })
    }
}

fn weighed(outcomes: Vec<(i32, u32)>, after: impl Fn(i32) -> Future) -> Vec<(Future, f64)> {
    let total: f64 = outcomes.iter().map(|(_, weight)| f64::from(*weight)).sum();
    outcomes.into_iter().map(|(outcome, weight)| (after(outcome), f64::from(weight) / total)).collect()
}
