//! Plays the games that a bot learns from, one at a time.

use std::sync::Arc;

use super::Training;
use super::average::Average;
use super::chart::Survey;
use super::contexts::Recipe;
use super::policy::{Policy, Thought};
use super::rewards::{Deeds, Ledger};
use super::update::Learner;
use crate::compile::Program;
use crate::compile::op::{Op, PieceAct};
use crate::engine::{Pause, State, View};
use crate::random::Stream;

/// A game is broken off when its notes hold this many numbers.
const LONGEST_NOTES: usize = 4_000_000;
/// Or after this many rounds, or three times the usual number if that is more.
const FEWEST_ROUNDS_ALLOWED: usize = 100;
/// A small game is learnt long before the work is used up: after this many decisions, and so many more for each
/// context that it has.
const LEAST_PRACTICE: f32 = 3_000.0;
const PRACTICE_FOR_A_CONTEXT: f32 = 600.0;
/// A bot that goes on from another begins at this age, with most of its exploring done.
const AGE_OF_A_WARM_START: f32 = 0.6;

pub(super) struct Trainer {
    pub policy: Policy,
    learner: Learner,
    average: Average,
    survey: Option<Survey>,
    /// Which choices' recipes are behind the ranges.
    is_stale: Vec<bool>,
    thought: Thought,
    state: State,
    stream: Stream,
    budget: usize,
    first_age: f32,
    rounds_allowed: usize,
    pieces_finish: bool,
    games: u64,
    /// A seat's in the game before.
    last_deeds: Deeds,
    decisions: usize,
    pub work: usize,
    /// From 0 to 1.
    pub progress: f32,
}

impl Trainer {
    pub fn new(program: &Program, training: Training, earlier: Option<&Policy>) -> Self {
        let mut policy = Policy::new(program);
        earlier.into_iter().for_each(|earlier| policy.inherit(earlier));
        let sites = policy.recipes.len();
        // A chart that has been inherited is better than the first ones of a new survey would be.
        let needs_survey = policy.senses.terrain.is_map()
            && !policy.senses.terrain.has_distances()
            && !policy.chart.knows_goal;
        Self {
            learner: Learner::new(sites),
            average: Average::new(),
            survey: needs_survey.then(Survey::default),
            is_stale: vec![false; sites],
            thought: Thought::default(),
            state: State::default(),
            stream: Stream::new(u64::from(earlier.is_some())),
            budget: training.work,
            first_age: if earlier.is_some() { AGE_OF_A_WARM_START } else { 0.0 },
            rounds_allowed: FEWEST_ROUNDS_ALLOWED.max(3 * policy.prices.length as usize),
            pieces_finish: program
                .code
                .iter()
                .any(|op| matches!(op, Op::Piece { act: PieceAct::Finish, .. })),
            games: u64::from(earlier.is_some()) * 20,
            last_deeds: Deeds::default(),
            decisions: 0,
            work: 0,
            progress: if sites == 0 || training.work == 0 { 1.0 } else { 0.0 },
            policy,
        }
    }

    /// Plays a game from `start`, and learns from it.
    pub fn practise(&mut self, program: &Program, start: &State) {
        let age = self.first_age + (1.0 - self.first_age) * self.progress;
        let senses = Arc::clone(&self.policy.senses);
        let chart = Arc::clone(&self.policy.chart);
        let mut survey = self.survey.take();
        let mut state = std::mem::take(&mut self.state);
        state.clone_from(start);
        let mut ledger = Ledger::new(state.position(program), &senses, &chart, survey.as_mut());
        let is_sound = self.play(program, &mut state, &mut ledger, age);
        ledger.count_points(program, &mut state);
        let position = state.position(program);
        self.games += 1;
        self.work += 100 + state.size() / 16 + state.work_done() - start.work_done();
        ledger.close(position, self.pieces_finish);
        // A fault is for the playtest to find, so the bot must not learn to avoid it.
        if is_sound {
            self.policy.prices.adjust(&ledger, position, self.games, &mut self.last_deeds);
            self.work += self.learner.learn(&mut self.policy, &ledger, position, age);
        }
        self.learner.forget_game();
        self.rounds_allowed = match self.policy.prices.length as usize {
            0 if !position.is_over() => self.rounds_allowed.saturating_mul(2),
            usual => FEWEST_ROUNDS_ALLOWED.max(3 * usual),
        };
        if let Some(survey) = &mut survey
            && let Some(chart) = survey.chart(&self.policy.senses.terrain)
        {
            self.work += survey.size() + self.policy.senses.terrain.places.len();
            self.policy.chart = Arc::new(chart);
        }
        self.survey = survey;
        self.state = state;
        self.decisions += 1;
        let needed = LEAST_PRACTICE + PRACTICE_FOR_A_CONTEXT * self.learner.contexts_met as f32;
        let done = (self.work as f32 / self.budget as f32).max(self.decisions as f32 / needed);
        self.progress = done.clamp(self.progress, 1.0);
        self.average.follow(&self.policy.actor, self.progress);
        if self.progress >= 1.0 {
            self.policy.actor.clone_from(&self.average.weights);
        }
    }

    /// Says whether the game was free of faults. It may have been broken off.
    fn play(&mut self, program: &Program, state: &mut State, ledger: &mut Ledger<'_>, age: f32) -> bool {
        loop {
            match state.advance(program, ledger) {
                Ok(Pause::Round) if state.position(program).rounds_in_all() <= self.rounds_allowed => {}
                Ok(Pause::Chance) => {
                    state.settle(program, state.random_outcome(program, &mut self.stream), ledger)
                }
                Ok(Pause::Decision { .. }) if state.option_count() == 1 => state.choose(program, 0, ledger),
                Ok(Pause::Decision { seat }) if self.learner.size() < LONGEST_NOTES => {
                    let option = self.explore(View::new(program, state, seat));
                    if self.policy.prices.heeds_points() {
                        ledger.count_points(program, state);
                    }
                    if let Some(agent) = self.thought.agent() {
                        let deeds = ledger.deeds(agent, state.position(program));
                        self.learner.note(&self.policy, &self.thought, option, (seat, agent), deeds, age);
                    }
                    state.choose(program, option, ledger);
                }
                Ok(Pause::Round | Pause::Decision { .. } | Pause::Over) => return true,
                Err(fault) => return fault.is_stall(),
            }
        }
    }

    fn explore(&mut self, view: View<'_>) -> usize {
        let (policy, thought) = (&mut self.policy, &mut self.thought);
        thought.take_full_notes(policy, view);
        let site = thought.notes.site;
        for &signal in &policy.senses.sites[site].signals {
            if policy.ranges[signal].include(thought.notes.values[signal]) {
                self.is_stale.fill(true);
            }
        }
        if std::mem::take(&mut self.is_stale[site]) {
            policy.recipes[site] = Recipe::new(&policy.senses, site, &policy.ranges);
            self.work += 2_000;
        }
        policy.score(&mut thought.notes, &mut thought.scores);
        self.work += thought.work() + thought.notes.features.size();
        self.decisions += 1;
        thought.draw(1.0, &mut self.stream)
    }
}

impl Policy {
    /// Takes over all that still fits from a bot of much the same game.
    fn inherit(&mut self, earlier: &Self) {
        self.actor.0.copy_from_slice(&earlier.actor.0[..]);
        self.critic.0.copy_from_slice(&earlier.critic.0[..]);
        self.prices = earlier.prices;
        let known = earlier.senses.signals.iter().map(|signal| signal.key).zip(&earlier.ranges);
        let known: std::collections::BTreeMap<_, _> = known.collect();
        for (signal, range) in self.senses.signals.iter().zip(&mut self.ranges) {
            *range = known.get(&signal.key).map_or(*range, |known| **known);
        }
        let squares = |policy: &Self| {
            policy.senses.terrain.places.iter().map(|it| (it.key, it.marks)).collect::<Vec<_>>()
        };
        if squares(self) == squares(earlier) {
            self.chart = Arc::clone(&earlier.chart);
        }
        self.make_recipes();
    }
}
