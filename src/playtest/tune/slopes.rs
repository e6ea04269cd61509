//! Predicts the figures of a change that has not been tried, by straight lines through the best try so far.

use super::Dial;
use super::search::{Try, change};

/// Shrinks the slopes that the tries say little about.
const RIDGE: f64 = 1e-3;
/// It aims this share of an aim's width inside each end, since predictions and tries both err.
const MARGIN: f64 = 0.15;
/// How much change is worth it to come one width of an aim nearer.
const URGENCY: f64 = 10.0;
const MOST_MOVES: usize = 200;

pub(super) struct Slopes<'a> {
    anchor: &'a Try,
    dials: &'a [Dial],
    /// For each of the anchor's readings, its rise over the whole range of each dial.
    slopes: Vec<Vec<f64>>,
}

impl<'a> Slopes<'a> {
    /// By least squares, in which nearer tries count for more.
    pub fn around(anchor: &'a Try, tries: &[Try], dials: &'a [Dial]) -> Self {
        let mut slopes = Self { anchor, dials, slopes: Vec::new() };
        for reading in &anchor.readings {
            let rises = tries.iter().filter_map(|other| {
                let same = other
                    .readings
                    .iter()
                    .find(|it| (&it.figure, &it.label) == (&reading.figure, &reading.label))?;
                Some((slopes.offsets(&other.values).collect(), same.estimate.value - reading.estimate.value))
            });
            let fitted = fit(&rises.collect::<Vec<_>>(), dials.len());
            slopes.slopes.push(fitted);
        }
        slopes
    }

    fn offsets(&self, values: &[i32]) -> impl Iterator<Item = f64> {
        let pairs = values.iter().zip(&self.anchor.values).zip(self.dials);
        pairs.map(|((value, anchor), dial)| (f64::from(*value) - f64::from(*anchor)) / f64::from(width(dial)))
    }

    fn cost(&self, values: &[i32]) -> f64 {
        let misses = self.anchor.readings.iter().zip(&self.slopes).map(|(reading, slopes)| {
            let rise: f64 = self.offsets(values).zip(slopes).map(|(offset, slope)| offset * slope).sum();
            reading.miss(reading.estimate.value + rise, MARGIN)
        });
        URGENCY * misses.sum::<f64>() + change(self.dials, values)
    }

    /// The values that promise most, or else the best of their neighbours that is new.
    pub fn next_try(&self, is_new: impl Fn(&[i32]) -> bool) -> Option<Vec<i32>> {
        let cheapest = |all: Vec<Vec<i32>>| {
            let costed = all.into_iter().map(|values| (self.cost(&values), values));
            costed.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, values)| values)
        };
        let mut values = self.anchor.values.clone();
        for _ in 0..MOST_MOVES {
            match cheapest(self.neighbours(&values)).filter(|next| self.cost(next) < self.cost(&values)) {
                Some(next) => values = next,
                None => break,
            }
        }
        if is_new(&values) {
            return Some(values);
        }
        let mut near = [self.neighbours(&values), self.neighbours(&self.anchor.values)].concat();
        near.retain(|values| is_new(values));
        cheapest(near)
    }

    /// Those that differ in one dial, by a power of two. A line is trusted for half of a dial's range.
    fn neighbours(&self, values: &[i32]) -> Vec<Vec<i32>> {
        let mut all = Vec::new();
        for (index, dial) in self.dials.iter().enumerate() {
            let trust = (width(dial) / 2).max(2);
            let steps = (0..=trust.ilog2().min(30)).flat_map(|power| [1 << power, -(1 << power)]);
            for value in steps.map(|step| values[index].saturating_add(step)) {
                if dial.allows(value) && value.abs_diff(self.anchor.values[index]) <= trust {
                    all.push([&values[..index], &[value], &values[index + 1..]].concat());
                }
            }
        }
        all
    }
}

fn width(dial: &Dial) -> u32 {
    dial.range.end().abs_diff(*dial.range.start()).max(1)
}

/// The slopes that best turn each point's offsets into its rise, by Gauss-Seidel sweeps.
fn fit(points: &[(Vec<f64>, f64)], dials: usize) -> Vec<f64> {
    let weights: Vec<f64> = points
        .iter()
        .map(|(offsets, _)| 1.0 / (0.05 + offsets.iter().map(|it| it * it).sum::<f64>()))
        .collect();
    let mut errors: Vec<f64> = points.iter().map(|(_, rise)| *rise).collect();
    let mut slopes = vec![0.0; dials];
    for dial in (0..100).flat_map(|_| 0..dials) {
        let offsets = || points.iter().zip(&weights).map(|((offsets, _), weight)| (offsets[dial], weight));
        let spread: f64 = offsets().map(|(offset, weight)| weight * offset * offset).sum();
        let pull: f64 = offsets().zip(&errors).map(|((offset, weight), error)| weight * offset * error).sum();
        let step = (pull - RIDGE * slopes[dial]) / (spread + RIDGE);
        slopes[dial] += step;
        errors.iter_mut().zip(offsets()).for_each(|(error, (offset, _))| *error -= step * offset);
    }
    slopes
}
