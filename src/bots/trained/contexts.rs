//! Turns signals into contexts: the situations, fine and coarse, for each of which a learner keeps weights.
//!
//! A signal is used once it has been seen to vary, so the contexts grow as the learner gets further into the game.

use super::maths::mix;
use super::senses::Senses;
use super::signals::Role;
use crate::check::types::NONE;

const MOST_CONTEXTS: usize = 160;
const MOST_BROAD: usize = 32;
/// How many pairs of signals get contexts: fewer on a road, where each already goes with the place.
const PAIRS_ON_A_ROAD: usize = 10;
const PAIRS_OFF_A_ROAD: usize = 28;

/// The values that a signal has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub low: i32,
    pub high: i32,
    pub was_missing: bool,
}

/// How the contexts of one choice are made from its signals.
#[derive(Clone, Debug, Default)]
pub(super) struct Recipe {
    /// The signals that it needs.
    pub signals: Vec<usize>,
    /// Those that are leads.
    pub leads: Vec<usize>,
    /// Signals at some grain: a position in `Senses::signals`, how many bits to drop, and a key.
    parts: Vec<(usize, u32, u32)>,
    /// Positions in `parts`, of those that are contexts alone, in twos, and in greater numbers.
    singles: Vec<usize>,
    /// How many of the first contexts are broad: met so often that they can be paired with every feature.
    pub broad: usize,
    pairs: Vec<[usize; 2]>,
    tuples: Vec<Vec<usize>>,
    bias: u32,
}

impl Range {
    pub const UNSEEN: Self = Self { low: i32::MAX, high: i32::MIN, was_missing: false };

    /// Says whether the contexts must be made anew.
    #[inline]
    pub fn include(&mut self, value: i32) -> bool {
        if (self.low..=self.high).contains(&value) || value == NONE && self.was_missing {
            return false;
        }
        let before = (self.has_varied(), self.width().checked_ilog2());
        if value == NONE {
            self.was_missing = true;
        } else {
            self.low = self.low.min(value);
            self.high = self.high.max(value);
        }
        before != (self.has_varied(), self.width().checked_ilog2())
    }

    fn has_varied(&self) -> bool {
        self.low < self.high || self.low == self.high && self.was_missing
    }

    fn width(&self) -> u32 {
        if self.low < self.high { self.high.abs_diff(self.low) } else { 0 }
    }

    /// The fewest bits to drop, two at a time, for it to have fewer than `values` values.
    fn grain(&self, values: u32) -> u32 {
        (0..30).step_by(2).find(|bits| self.width() >> bits < values).unwrap_or(30)
    }
}

impl Recipe {
    pub fn new(senses: &Senses, site: usize, ranges: &[Range]) -> Self {
        let site = &senses.sites[site];
        let signals: Vec<usize> =
            site.signals.iter().copied().filter(|it| ranges[*it].has_varied()).collect();
        let with = |role| signals.iter().copied().filter(move |signal| senses.signals[*signal].role == role);
        let mut recipe = Self { leads: with(Role::Lead).collect(), bias: site.key, ..Self::default() };
        let mut parts = Vec::new();
        let mut part = |signal: usize, values: u32| {
            let is_case = matches!(senses.signals[signal].role, Role::Square | Role::Area | Role::Case);
            let bits = if is_case { 0 } else { ranges[signal].grain(values) };
            let part = (signal, bits, mix(senses.signals[signal].key, bits));
            parts.iter().position(|other| *other == part).unwrap_or_else(|| {
                parts.push(part);
                parts.len() - 1
            })
        };
        let broad =
            with(Role::Own).chain(with(Role::Rival)).chain(with(Role::Lead)).chain(with(Role::Distance));
        recipe.singles.extend(broad.take(MOST_BROAD).map(|signal| part(signal, 16)));
        recipe.broad = 1 + recipe.singles.len();
        for single in signals.iter().flat_map(|signal| [32, 8].map(|values| (*signal, values))) {
            let single = part(single.0, single.1);
            if !recipe.singles.contains(&single) {
                recipe.singles.push(single);
            }
        }
        for own in with(Role::Own) {
            let places = with(Role::Area).chain(with(Role::Distance));
            recipe.pairs.extend(places.map(|place| [part(place, 16), part(own, 16)]));
        }
        let paired: Vec<usize> = with(Role::Own).chain(with(Role::Rival)).collect();
        let most = if senses.terrain.is_road() { PAIRS_ON_A_ROAD } else { PAIRS_OFF_A_ROAD };
        let pairs = (0..paired.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
        recipe.pairs.extend(pairs.take(most).map(|pair| pair.map(|at| part(paired[at], 32))));
        if paired.len() > 2 && paired.len() * (paired.len() - 1) / 2 <= most {
            recipe.tuples.push(paired.iter().map(|signal| part(*signal, 16)).collect());
        }
        if (1..=4).contains(&with(Role::Own).count()) {
            for place in with(Role::Square).chain(with(Role::Area)) {
                recipe.tuples.push(with(Role::Own).chain([place]).map(|signal| part(signal, 16)).collect());
            }
        }
        recipe.singles.truncate(MOST_CONTEXTS / 2);
        recipe.pairs.truncate(MOST_CONTEXTS - recipe.singles.len());
        Self { signals, parts, ..recipe }
    }

    /// Fills `contexts`. `values` has one for each of the program's signals, and `keys` is room to work in.
    #[inline]
    pub fn apply(&self, values: &[i32], keys: &mut Vec<u32>, contexts: &mut Vec<u32>) {
        keys.clear();
        keys.extend(self.parts.iter().map(|(signal, bits, key)| mix(*key, (values[*signal] >> bits) as u32)));
        contexts.clear();
        contexts.push(self.bias);
        contexts.extend(self.singles.iter().map(|part| keys[*part]));
        contexts.extend(self.pairs.iter().map(|[one, other]| mix(keys[*one], keys[*other])));
        contexts
            .extend(self.tuples.iter().map(|parts| parts.iter().fold(1, |key, part| mix(key, keys[*part]))));
    }
}
