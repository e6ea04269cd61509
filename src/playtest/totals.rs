//! Adds up the results of one version's games.

use super::counts::Counter;
use super::factors::FactorSums;
use super::starts::Factor;
use super::statistics::{Products, Sums};
use super::{Ending, Estimate, GameResult, Measure};
use crate::compile::Program;

/// A way in which one game can stand out. Of equal games the first is kept.
type Distinction = (&'static str, fn(&GameResult) -> Option<i64>);

pub(super) const DISTINCTIONS: [Distinction; 4] = [
    ("Shortest", |game| Some(-(game.rounds as i64))),
    ("Longest", |game| Some(game.rounds as i64)),
    ("Most lead changes", |game| Some(game.race.as_ref()?.lead_changes? as i64)),
    ("Widest margin", |game| Some(game.race.as_ref()?.margin? as i64)),
];

#[derive(Debug, Default)]
pub(super) struct Totals {
    pub games: u64,
    pub no_winner: u64,
    pub decisions: u64,
    /// The numbers of the games.
    pub stalled: Vec<u64>,
    pub faulted: Vec<u64>,
    /// How many finished games took each number of rounds.
    pub lengths: Counter,
    /// How many had each number of retirements.
    pub retirements: Counter,
    /// The names of the game's own figures.
    own_figures: Vec<String>,
    /// One for each of `Factor::all`.
    pub factors: Vec<FactorSums>,
    /// With each measure's sums go its products with the first version's, on the same seeds.
    pub measures: Vec<(Measure, Sums, Products)>,
    /// One for each of the `DISTINCTIONS`.
    pub notable: [Option<GameResult>; DISTINCTIONS.len()],
}

impl Totals {
    pub fn new(program: &Program) -> Self {
        let measures = Measure::all(program).into_iter();
        let measures = measures.map(|measure| (measure, Sums::default(), Products::default())).collect();
        let own_figures = program.model().figures.iter().map(|figure| figure.name.clone()).collect();
        Self {
            measures,
            own_figures,
            factors: vec![FactorSums::default(); Factor::all(program).len()],
            ..Self::default()
        }
    }

    /// `base` is the first version's game with the same seed, unless this is the first version.
    pub fn add(&mut self, game: &GameResult, base: Option<&GameResult>) {
        self.games += 1;
        self.decisions += game.decisions;
        match game.ending {
            Ending::Stalled => return self.stalled.push(game.number),
            Ending::Faulted => return self.faulted.push(game.number),
            Ending::Finished => {}
        }
        self.no_winner += u64::from(!game.has_winner);
        game.race.iter().for_each(|race| self.retirements.add(race.retirements as usize));
        for holding in &game.holdings {
            self.factors[holding.factor].add(holding, game.winners.count_ones());
        }
        self.lengths.add(game.rounds as usize);
        let base = base.filter(|base| base.ending == Ending::Finished);
        for (measure, sums, products) in &mut self.measures {
            let Some(sample) = measure.sample(game) else { continue };
            sums.add(sample);
            if let Some(paired) = base.and_then(|base| measure.sample(base)) {
                products.add(paired, sample);
            }
        }
        for (best, (_, score)) in self.notable.iter_mut().zip(DISTINCTIONS) {
            if score(game) > best.as_ref().and_then(score) {
                *best = Some(game.clone());
            }
        }
    }

    pub fn finished(&self) -> u64 {
        self.games - (self.stalled.len() + self.faulted.len()) as u64
    }

    pub fn sums(&self, wanted: Measure) -> Option<&Sums> {
        self.measures
            .iter()
            .find(|(measure, sums, _)| *measure == wanted && sums.games > 0)
            .map(|(_, sums, _)| sums)
    }
}

/// Two versions that have played the same seeds, of which one is the first.
pub(super) struct Pairing<'a> {
    pub own: &'a Totals,
    pub base: &'a Totals,
    pub base_label: &'a str,
    /// Whether `own` is the first, so that it is `base` that holds the products of their games.
    pub is_turned_round: bool,
}

impl Pairing<'_> {
    /// `own` less `base`, with an interval of `width` standard errors.
    pub fn difference(&self, measure: Measure, width: f64) -> Option<Estimate> {
        let later = if self.is_turned_round { self.base } else { self.own };
        // Two games' own figures need not be the same ones.
        if matches!(measure, Measure::Own { .. }) && self.own.own_figures != self.base.own_figures {
            return None;
        }
        let (_, _, products) = later.measures.iter().find(|(other, ..)| *other == measure)?;
        let products = if self.is_turned_round { products.turned_round() } else { *products };
        Some(measure.difference(self.own.sums(measure)?, self.base.sums(measure)?, &products, width))
    }
}
