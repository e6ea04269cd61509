//! What has been learnt, and how it chooses.

use std::sync::Arc;

use super::chart::Chart;
use super::contexts::{Range, Recipe};
use super::features::Features;
use super::maths::exp;
use super::options::Describer;
use super::reach::Reach;
use super::rewards::{Ledger, Prices};
use super::scene::{Agent, Scene};
use super::senses::Senses;
use crate::check::types::NONE;
use crate::compile::Program;
use crate::compile::op::Op;
use crate::engine::{Position, State, View};
use crate::random::Stream;

pub(super) const ACTOR_WEIGHTS: usize = 1 << 16;
pub(super) const CRITIC_WEIGHTS: usize = 1 << 16;

/// How sharply a bot draws among its options. Those that score about the same stay a matter of chance, so that a rival
/// cannot count on a bluff or a bid.
pub const DECIDED: f32 = 6.0;
/// It then often takes a worse option, though seldom a ruinous one.
pub const CARELESS: f32 = 0.8;

/// A table of weights in which any number is a position.
#[derive(Clone)]
pub(super) struct Weights<const N: usize>(pub Box<[f32; N]>);

#[derive(Debug)]
pub struct Policy {
    pub(super) senses: Arc<Senses>,
    /// One for each signal.
    pub(super) ranges: Vec<Range>,
    /// One for each choice. They follow from the ranges.
    pub(super) recipes: Vec<Recipe>,
    pub(super) actor: Weights<ACTOR_WEIGHTS>,
    pub(super) critic: Weights<CRITIC_WEIGHTS>,
    pub(super) chart: Arc<Chart>,
    pub prices: Prices,
}

/// Room to think about one decision in, kept so that thinking allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Thought {
    /// For the game as the seat knows it. Nothing is read from anywhere else.
    known: State,
    pub(super) notes: Notes,
    /// For each option. They are scores at first, and then shares that add up to 1.
    pub scores: Vec<f32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    pub site: usize,
    pub agent: Option<Agent>,
    /// By signal.
    pub values: Vec<i32>,
    pub contexts: Vec<u32>,
    pub features: Features,
    /// The work that it took, in the engine's units.
    pub work: usize,
    keys: Vec<u32>,
    gaps: Vec<i32>,
    reach: Reach,
    worths: Vec<f32>,
}

impl Policy {
    /// One that knows nothing yet.
    pub(super) fn new(program: &Program) -> Self {
        let senses = Senses::new(program);
        let mut policy = Self {
            ranges: vec![Range::UNSEEN; senses.signals.len()],
            recipes: Vec::new(),
            senses: Arc::new(senses),
            actor: Weights::filled(0.0),
            critic: Weights::filled(0.0),
            chart: Arc::default(),
            prices: Prices::new(),
        };
        policy.make_recipes();
        policy
    }

    pub(super) fn make_recipes(&mut self) {
        let sites = 0..self.senses.sites.len();
        self.recipes = sites.map(|site| Recipe::new(&self.senses, site, &self.ranges)).collect();
    }

    /// Scores each option.
    #[inline]
    pub fn consider(&self, view: View<'_>, thought: &mut Thought) {
        let Thought { known, notes, scores } = thought;
        let signals = |site: usize| &self.recipes[site].signals[..];
        notes.take(&self.senses, &self.chart, view, known, signals);
        self.score(notes, scores);
    }

    #[inline]
    pub(super) fn score(&self, notes: &mut Notes, scores: &mut Vec<f32>) {
        let Notes { values, keys, contexts, features, worths, work, .. } = notes;
        self.recipes[notes.site].apply(values, keys, contexts);
        let broad = &contexts[..self.recipes[notes.site].broad];
        worths.clear();
        worths.extend(features.all.iter().map(|feature| {
            if feature.scale == 0.0 {
                return 0.0;
            }
            let contexts = if feature.is_main { &contexts[..] } else { broad };
            *work += 1 + contexts.len() / 8;
            feature.scale * self.actor.sum(contexts, feature.offset)
        }));
        scores.clear();
        let score =
            |held: &[(u32, f32)]| held.iter().map(|(at, amount)| worths[*at as usize] * amount).sum::<f32>();
        scores.extend(features.options().map(score));
        *work += contexts.len() / 4;
    }

    /// What the agent of the decision last considered can expect from here on.
    pub fn prospects(&self, thought: &Thought) -> f32 {
        let notes = &thought.notes;
        self.value(&notes.contexts, &self.leads(notes).collect::<Vec<_>>())
    }

    /// Each lead's key and size, from about −1 to 1.
    pub(super) fn leads(&self, notes: &Notes) -> impl Iterator<Item = (u32, f32)> {
        let known = self.recipes[notes.site].leads.iter().filter(|lead| notes.values[**lead] != NONE);
        known
            .map(|lead| (self.senses.signals[*lead].key, (notes.values[*lead] as f32 / 8.0).clamp(-2.0, 2.0)))
    }

    #[inline]
    pub(super) fn value(&self, contexts: &[u32], leads: &[(u32, f32)]) -> f32 {
        self.critic.sum(contexts, 0)
            + leads.iter().map(|(key, size)| self.critic.get(*key) * size).sum::<f32>()
    }

    /// Watches a game from `position` on, for [`Policy::prices`].
    pub fn ledger(&self, position: Position<'_>) -> Ledger<'_> {
        Ledger::new(position, &self.senses, &self.chart, None)
    }
}

impl Thought {
    /// The same as the first half of [`Policy::consider`], but with every signal, whether it has varied or not.
    #[inline]
    pub(super) fn take_full_notes(&mut self, policy: &Policy, view: View<'_>) {
        let signals = |site: usize| &policy.senses.sites[site].signals[..];
        self.notes.take(&policy.senses, &policy.chart, view, &mut self.known, signals);
    }

    pub fn agent(&self) -> Option<Agent> {
        self.notes.agent
    }

    pub fn work(&self) -> usize {
        self.notes.work
    }

    /// Draws an option, the likelier the higher its score. The greater `sharpness`, the surer it is to be the best.
    #[inline]
    pub fn draw(&mut self, sharpness: f32, stream: &mut Stream) -> usize {
        let best = self.scores.iter().copied().fold(f32::MIN, f32::max);
        self.scores.iter_mut().for_each(|score| *score = exp(sharpness * (*score - best)));
        let part = 1.0 / self.scores.iter().sum::<f32>();
        self.scores.iter_mut().for_each(|score| *score *= part);
        let mut left = (stream.bits() >> 40) as f32 / (1 << 24) as f32;
        let drawn = self.scores.iter().position(|share| {
            left -= share;
            left < 0.0
        });
        // Rounding may leave a little over.
        drawn.or_else(|| self.scores.iter().position(|share| *share >= part)).unwrap_or(0)
    }
}

impl Notes {
    #[inline]
    fn take<'a>(
        &mut self,
        senses: &Senses,
        chart: &Chart,
        view: View<'_>,
        known: &mut State,
        signals: impl Fn(usize) -> &'a [usize],
    ) {
        let program = view.program();
        let position = view.known(known);
        let Op::Choose { choice, .. } = program.code[position.at] else { return };
        self.site = choice as usize;
        let choice = &program.tables.choices[self.site];
        let scene = Scene::new(position, &senses.terrain, choice, view.seat());
        self.agent = Some(scene.agent);
        self.values.resize(senses.signals.len(), NONE);
        for &signal in signals(self.site) {
            self.values[signal] = senses.signals[signal].source.read(&scene, &senses.tables).unwrap_or(NONE);
        }
        self.gaps.clear();
        if let Some(place) = scene.place {
            self.gaps.extend(scene.others(scene.piece).map(|(_, other)| senses.terrain.gap(place, other)));
            self.gaps.sort_unstable();
        }
        self.reach.begin(&scene);
        self.features.begin(senses.sites[self.site].key);
        let mut describer = Describer {
            scene: &scene,
            senses,
            chart,
            gaps: &self.gaps,
            reach: &mut self.reach,
            features: &mut self.features,
        };
        view.options()
            .iter()
            .for_each(|option| describer.option(*option, &choice.ty, !choice.entries.is_empty()));
        self.features.end();
        let crowd = position.piece_count() * (2 + view.option_count()) / 4;
        self.work = 30 + signals(self.site).len() + self.features.size() + crowd;
    }
}

impl<const N: usize> Weights<N> {
    pub fn filled(weight: f32) -> Self {
        // An array this large must not be built on the stack.
        Self(vec![weight; N].try_into().unwrap_or_else(|_| unreachable!("the list has N items")))
    }

    #[inline(always)]
    pub fn get(&self, at: u32) -> f32 {
        self.0[at as usize % N]
    }

    /// Of the weights at `offset` from each of `places`.
    #[inline(always)]
    pub fn sum(&self, places: &[u32], offset: u32) -> f32 {
        let weight = |place: &u32| self.get(place.wrapping_add(offset));
        // Four sums at once keep the processor from waiting for each addition.
        let (fours, rest) = places.as_chunks::<4>();
        let mut sums = [rest.iter().map(weight).sum::<f32>(), 0.0, 0.0, 0.0];
        for four in fours {
            sums = std::array::from_fn(|at| sums[at] + weight(&four[at]));
        }
        (sums[0] + sums[1]) + (sums[2] + sums[3])
    }

    #[inline(always)]
    pub fn get_mut(&mut self, at: u32) -> &mut f32 {
        &mut self.0[at as usize % N]
    }
}

impl<const N: usize> std::fmt::Debug for Weights<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{N} weights")
    }
}
