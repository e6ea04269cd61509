//! Decides which change to try next.
//!
//! It probes each dial once, and then follows what the tries so far predict until one meets the aims. That one is cut
//! back, a dial at a time. Where the smaller changes are few and the games cheap, all of them are then tried too.

use super::slopes::Slopes;
use super::{Dial, Reading};

/// The search gives up after this many tries in a row, and one for each dial, that come no nearer.
const PATIENCE: usize = 5;
const MOST_GUESSES: usize = 60;
/// The most changes to try one by one, and the most work that they may be expected to take: about half a minute.
const MOST_IN_A_SWEEP: usize = 200;
const WORK_IN_A_SWEEP: u64 = 3_000_000_000;

#[derive(Clone, Debug)]
pub(super) struct Try {
    pub values: Vec<i32>,
    /// Empty if the game does not work with these values.
    pub readings: Vec<Reading>,
    pub is_met: bool,
    miss: f64,
    work: u64,
}

#[derive(Clone)]
pub(super) struct Search<'a> {
    dials: &'a [Dial],
    /// The game as it is comes first.
    tries: Vec<Try>,
    /// Whether every change that is smaller than the best has been tried; or every change, if none meets the aims.
    pub is_exhaustive: bool,
}

/// Gives nothing once the search has been stopped.
type TryOut<'a> = &'a mut dyn FnMut(&[i32]) -> Option<Try>;

impl Try {
    pub fn new(values: Vec<i32>, readings: Vec<Reading>, work: u64) -> Self {
        let misses = readings.iter().map(|reading| reading.miss(reading.estimate.value, 0.0));
        let miss = if readings.is_empty() { f64::INFINITY } else { misses.sum() };
        Self { values, is_met: miss == 0.0, readings, miss, work }
    }
}

/// How great a change these values are in all.
pub(super) fn change(dials: &[Dial], values: &[i32]) -> f64 {
    dials.iter().zip(values).map(|(dial, value)| dial.change(*value)).sum()
}

impl<'a> Search<'a> {
    pub fn new(dials: &'a [Dial], first: Try) -> Self {
        Self { dials, tries: vec![first], is_exhaustive: false }
    }

    pub fn first(&self) -> &Try {
        &self.tries[0]
    }

    pub fn tries(&self) -> usize {
        self.tries.len() - 1
    }

    pub fn add(&mut self, tried: Try) {
        self.tries.push(tried);
    }

    /// The smallest change that meets the aims, or else the one that comes nearest.
    pub fn best(&self) -> &Try {
        let order = |it: &Try| (it.miss, change(self.dials, &it.values));
        self.tries
            .iter()
            .reduce(|best, next| if order(next) < order(best) { next } else { best })
            .unwrap_or(self.first())
    }

    /// Takes back that a change meets the aims.
    pub fn reject(&mut self, values: &[i32]) {
        for rejected in self.tries.iter_mut().filter(|it| it.values == values) {
            rejected.is_met = false;
            rejected.miss = f64::MIN_POSITIVE;
        }
    }

    pub fn run(&mut self, try_out: TryOut) {
        let mut stages = || {
            self.probe(try_out)?;
            self.follow_the_slopes(try_out)?;
            self.cut_back(try_out)?;
            self.sweep(try_out)
        };
        self.is_exhaustive = stages() == Some(true);
    }

    fn meets(&mut self, values: &[i32], try_out: TryOut) -> Option<bool> {
        if let Some(known) = self.tries.iter().find(|it| it.values == values) {
            return Some(known.is_met);
        }
        self.add(try_out(values)?);
        self.tries.last().map(|last| last.is_met)
    }

    fn probe(&mut self, try_out: TryOut) -> Option<()> {
        for (index, dial) in self.dials.iter().enumerate() {
            let [down, up] =
                [dial.range.start(), dial.range.end()].map(|end| i64::from(*end) - i64::from(dial.original));
            let room = if up >= -down { up } else { down };
            // Doubling is a bold change, but not for a number that is tiny beside its range, as 0 is.
            let bold = i64::from(dial.original).abs().max(room.abs() / 4);
            let step = (room.abs() / 2).min(bold).max(1) * room.signum();
            let mut values = self.first().values.clone();
            values[index] =
                ((i64::from(dial.original) + step) as i32).clamp(*dial.range.start(), *dial.range.end());
            if !self.first().is_met {
                self.meets(&values, try_out)?;
            }
        }
        Some(())
    }

    fn follow_the_slopes(&mut self, try_out: TryOut) -> Option<()> {
        let mut in_vain = 0;
        for _ in 0..MOST_GUESSES {
            let best = self.best();
            if best.is_met || in_vain > PATIENCE + self.dials.len() {
                break;
            }
            let (miss, slopes) = (best.miss, Slopes::around(best, &self.tries, self.dials));
            let Some(values) = slopes.next_try(|values| self.tries.iter().all(|it| it.values != values))
            else {
                break;
            };
            self.meets(&values, try_out)?;
            in_vain = if self.best().miss < miss { 0 } else { in_vain + 1 };
        }
        Some(())
    }

    /// Halves the way back to each dial's original value, for as long as the aims are still met.
    fn cut_back(&mut self, try_out: TryOut) -> Option<()> {
        for (index, dial) in self.dials.iter().enumerate() {
            let mut values = self.best().values.clone();
            let (mut enough, mut too_little) = (values[index], dial.original);
            values[index] = too_little;
            if !self.best().is_met || self.meets(&values, try_out)? {
                continue;
            }
            while enough.abs_diff(too_little) > 1 {
                values[index] = enough.midpoint(too_little);
                if dial.allows(values[index]) && self.meets(&values, try_out)? {
                    enough = values[index];
                } else {
                    too_little = values[index];
                }
            }
        }
        Some(())
    }

    /// Says whether the smaller changes were few enough to try.
    fn sweep(&mut self, try_out: TryOut) -> Option<bool> {
        let limit = if self.best().is_met { change(self.dials, &self.best().values) } else { f64::INFINITY };
        let work = self.tries.iter().map(|it| it.work).sum::<u64>() / self.tries.len() as u64;
        let Some(mut smaller) =
            self.changes_below(limit, MOST_IN_A_SWEEP.min((WORK_IN_A_SWEEP / (work + 1)) as usize))
        else {
            return Some(false);
        };
        smaller.sort_by(|one, other| change(self.dials, one).total_cmp(&change(self.dials, other)));
        for values in smaller {
            if self.meets(&values, try_out)? {
                break;
            }
        }
        Some(true)
    }

    /// Nothing if there are more than `most`.
    fn changes_below(&self, limit: f64, most: usize) -> Option<Vec<Vec<i32>>> {
        let mut all = vec![Vec::new()];
        for dial in self.dials {
            let reach = (limit * f64::from(dial.original.unsigned_abs().max(1))) as i32;
            let low = dial.original.saturating_sub(reach).max(*dial.range.start());
            let high = dial.original.saturating_add(reach).min(*dial.range.end());
            let values = (low..=high).filter(|value| *value != dial.original).chain([dial.original]);
            let longer =
                all.iter().flat_map(|start| values.clone().map(|value| [&start[..], &[value]].concat()));
            all = longer.filter(|values| change(self.dials, values) < limit).take(most + 1).collect();
            if all.len() > most {
                return None;
            }
        }
        Some(all)
    }
}
