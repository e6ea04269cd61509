//! Adds up the results of one version's games.

use super::counts::Counter;
use super::statistics::{Products, Sums};
use super::{Ending, GameResult, Measure};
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
    /// With each measure's sums go its products with the first version's, on the same seeds.
    pub measures: Vec<(Measure, Sums, Products)>,
    /// One for each of the `DISTINCTIONS`.
    pub notable: [Option<GameResult>; DISTINCTIONS.len()],
}

impl Totals {
    pub fn new(program: &Program) -> Self {
        let measures = Measure::all(program).into_iter();
        let measures = measures.map(|measure| (measure, Sums::default(), Products::default())).collect();
        Self { measures, ..Self::default() }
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
        self.no_winner += u64::from(game.winners == 0);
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
