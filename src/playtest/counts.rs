//! What happened in the games of a playtest, counted by rule, option and square.

use crate::check::types::NONE;
use crate::compile::Program;

/// Options further from zero than this are counted together, so that memory stays bounded.
const FURTHEST_OPTION: i32 = 1 << 16;

/// Counts by position, in a list that is only as long as it has had to be.
#[derive(Clone, Debug, Default)]
pub(super) struct Counter(pub Vec<u64>);

impl Counter {
    #[inline(always)]
    pub fn add(&mut self, index: usize) {
        *at(&mut self.0, index) += 1;
    }

    pub fn get(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    fn merge(&mut self, other: &Self) {
        other.0.iter().enumerate().for_each(|(index, count)| *at(&mut self.0, index) += count);
    }
}

#[inline(always)]
pub(super) fn at(list: &mut Vec<u64>, index: usize) -> &mut u64 {
    #[cold]
    fn grow(list: &mut Vec<u64>, index: usize) {
        list.resize(index + 1, 0);
    }
    if index >= list.len() {
        grow(list, index);
    }
    &mut list[index]
}

/// What has happened in all the games so far. Merging two is adding them, so the order never matters.
#[derive(Clone, Debug, Default)]
pub(super) struct Counts {
    pub rules: Vec<RuleCounts>,
    /// For each choice, by `option_index`.
    pub picks: Vec<Counter>,
    /// The same for how often each row or menu entry was offered beside others. It is only kept up until all of them
    /// have been picked.
    pub offers: Vec<Counter>,
    /// For each section of the track, how many choices could have taken a piece onto it, if it is a branch.
    pub invitations: Counter,
    /// By square, like the next four.
    pub stops: Counter,
    pub traffic: Counter,
    pub blocks: Counter,
    pub overtakes: Counter,
    pub retirements: Counter,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RuleCounts {
    pub fired: u64,
    /// Once for each choice that it narrowed, however many options or steps it struck out.
    pub forbade: u64,
    pub games: u64,
    pub squares: Counter,
}

impl Counts {
    pub fn new(program: &Program) -> Self {
        Self {
            rules: vec![RuleCounts::default(); program.in_force.len()],
            picks: vec![Counter::default(); program.tables.choices.len()],
            offers: vec![Counter::default(); program.tables.choices.len()],
            ..Self::default()
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for (rule, other) in self.rules.iter_mut().zip(&other.rules) {
            rule.fired += other.fired;
            rule.forbade += other.forbade;
            rule.games += other.games;
            rule.squares.merge(&other.squares);
        }
        self.picks.iter_mut().zip(&other.picks).for_each(|(picks, other)| picks.merge(other));
        self.offers.iter_mut().zip(&other.offers).for_each(|(offers, other)| offers.merge(other));
        self.invitations.merge(&other.invitations);
        self.stops.merge(&other.stops);
        self.traffic.merge(&other.traffic);
        self.blocks.merge(&other.blocks);
        self.overtakes.merge(&other.overtakes);
        self.retirements.merge(&other.retirements);
    }
}

/// Where an option is counted: `none` first, then all that are far from zero, then 0, -1, 1, -2 and so on.
#[inline(always)]
pub(super) fn option_index(option: i32) -> usize {
    match option {
        0..=FURTHEST_OPTION => 2 + 2 * option as usize,
        NONE => 0,
        _ if (-FURTHEST_OPTION..0).contains(&option) => 1 + 2 * option.unsigned_abs() as usize,
        _ => 1,
    }
}

/// The option that is counted at `index`, unless that stands for many.
pub(super) fn option_at(index: usize) -> Option<i32> {
    match index as i32 {
        0 => Some(NONE),
        1 => None,
        index if index % 2 == 0 => Some(index / 2 - 1),
        index => Some(-(index / 2)),
    }
}
