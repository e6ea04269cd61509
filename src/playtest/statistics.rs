//! Estimates and their intervals, from sums of whole numbers.
//!
//! Every figure is a ratio: each game adds an amount and what that is out of, such as 2 retirements of 6 starters,
//! or 14 rounds in 1 game. The games are independent, and what happens within one is not, so the spread is always
//! taken between games (the delta method).

use serde::{Deserialize, Serialize};

/// Standard errors on each side of a 95% interval.
pub(super) const USUAL_WIDTH: f64 = 1.959_963_984_540_054;
/// Fewer games than this say nothing of how much a mean varies.
const FEWEST_FOR_SPREAD: u64 = 5;

/// A figure with its interval. The ends are infinite if there were too few games to tell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The best guess. A share goes from 0 to 1.
    pub value: f64,
    /// The lower end of the 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// One game's amount, and what it is out of.
pub(super) type Sample = [i64; 2];

/// The sums of each part of one sample times each part of another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Products([[i128; 2]; 2]);

impl Products {
    /// With left and right exchanged.
    pub fn turned_round(self) -> Self {
        let [[amounts, mixed], [other_mixed, wholes]] = self.0;
        Self([[amounts, other_mixed], [mixed, wholes]])
    }

    #[inline]
    pub fn add(&mut self, left: Sample, right: Sample) {
        for (row, left) in self.0.iter_mut().zip(left) {
            for (sum, right) in row.iter_mut().zip(right) {
                *sum += i128::from(left) * i128::from(right);
            }
        }
    }

    fn covariance(&self, left: &Sums, right: &Sums) -> f64 {
        let [[amounts, mixed], [other_mixed, wholes]] = self.0.map(|row| row.map(|sum| sum as f64));
        let residuals = amounts - right.ratio() * mixed - left.ratio() * other_mixed
            + left.ratio() * right.ratio() * wholes;
        residuals / (left.whole as f64 * right.whole as f64)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sums {
    /// Those that the figure applies to.
    pub games: u64,
    amount: i128,
    whole: i128,
    squares: Products,
}

impl Sums {
    #[inline]
    pub fn add(&mut self, sample: Sample) {
        self.games += 1;
        self.amount += i128::from(sample[0]);
        self.whole += i128::from(sample[1]);
        self.squares.add(sample, sample);
    }

    /// The sum of what the amounts were out of.
    pub fn whole(&self) -> i128 {
        self.whole
    }

    pub fn ratio(&self) -> f64 {
        self.amount as f64 / self.whole as f64
    }

    fn variance(&self) -> f64 {
        self.squares.covariance(self, self)
    }

    /// With Student's interval, as wide as `width` standard errors would be for very many games.
    pub fn mean(&self, width: f64) -> Estimate {
        around(self.ratio(), self.variance(), self.games, width)
    }

    /// With Wilson's interval, which stays between 0 and 1 and is never empty.
    pub fn share(&self, width: f64) -> Estimate {
        let (value, variance) = (self.ratio(), self.variance());
        // As many tosses of a coin as would vary this much. Games that were all alike count as one toss each.
        let is_alike = variance * (self.games as f64) < 1e-12;
        let tosses = if is_alike { self.games as f64 } else { value * (1.0 - value) / variance };
        wilson(value, tosses, width)
    }

    /// This figure less that of `base`. `products` pairs the games that had the same seed, `base` on the left.
    pub fn difference(&self, base: &Self, products: &Products, width: f64) -> Estimate {
        let variance = self.variance() + base.variance() - 2.0 * products.covariance(base, self);
        around(self.ratio() - base.ratio(), variance, self.games.min(base.games), width)
    }
}

/// The standard errors that luck exceeds, one way or the other, with this small chance.
pub(super) fn width_for(chance: f64) -> f64 {
    // Hastings' approximation, which is good to 0.003.
    let root = (-2.0 * (chance / 2.0).ln()).sqrt();
    root - (2.30753 + 0.27061 * root) / (1.0 + (0.99229 + 0.04481 * root) * root)
}

pub(super) fn wilson(value: f64, tosses: f64, width: f64) -> Estimate {
    let pull = width * width / tosses;
    let middle = (value + pull / 2.0) / (1.0 + pull);
    let half = (pull * value * (1.0 - value) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    Estimate { value, low: (middle - half).clamp(0.0, value), high: (middle + half).clamp(value, 1.0) }
}

fn around(value: f64, variance: f64, games: u64, width: f64) -> Estimate {
    let freedom = games as f64 - 1.0;
    // The first terms of Fisher's expansion of Student's t.
    let square = width * width;
    let first = (square + 1.0) / 4.0;
    let second = (5.0 * square * square + 16.0 * square + 3.0) / 96.0;
    let student = width * (1.0 + (first + second / freedom) / freedom);
    let half = match games {
        ..FEWEST_FOR_SPREAD => f64::INFINITY,
        _ => student * (variance.max(0.0) * games as f64 / freedom).sqrt(),
    };
    Estimate { value, low: value - half, high: value + half }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sums(samples: impl IntoIterator<Item = Sample>) -> Sums {
        let mut sums = Sums::default();
        samples.into_iter().for_each(|sample| sums.add(sample));
        sums
    }

    #[track_caller]
    fn assert_near(estimate: Estimate, expected: [f64; 3]) {
        let found = [estimate.value, estimate.low, estimate.high];
        assert!(
            found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.004),
            "{found:?}"
        );
    }

    #[test]
    fn a_share_has_wilsons_interval() {
        let wins = |count: i64| sums((0..20).map(|game| [i64::from(game < count), 1])).share(USUAL_WIDTH);
        // (p + z²/2n ± z √(p(1 - p)/n + z²/4n²)) / (1 + z²/n), with n = 20.
        assert_near(wins(5), [0.25, 0.1119, 0.4687]);
        assert_near(wins(0), [0.0, 0.0, 0.1611]);
        assert_near(wins(20), [1.0, 0.8389, 1.0]);
    }

    #[test]
    fn pieces_that_retire_together_count_as_one_observation() {
        let pile_ups = sums((0..20).map(|game| [if game < 5 { 6 } else { 0 }, 6]));
        assert_near(pile_ups.share(USUAL_WIDTH), [0.25, 0.1119, 0.4687]);
    }

    #[test]
    fn a_mean_has_students_interval() {
        // 1 to 10 have a standard error of 0.9574, and t is 2.262 for nine degrees of freedom.
        assert_near(sums((1..=10).map(|rounds| [rounds, 1])).mean(USUAL_WIDTH), [5.5, 3.334, 7.666]);
        assert_eq!(sums([[3, 1], [4, 1]]).mean(USUAL_WIDTH).high, f64::INFINITY);
    }

    #[test]
    fn a_paired_difference_has_only_the_spread_of_the_differences() {
        let pairs = || (1..=10).map(|game| ([1000 * game, 1], [1001 * game, 1]));
        let mut products = Products::default();
        pairs().for_each(|(base, other)| products.add(base, other));
        let (base, other) = (sums(pairs().map(|pair| pair.0)), sums(pairs().map(|pair| pair.1)));
        assert_near(other.difference(&base, &products, USUAL_WIDTH), [5.5, 3.334, 7.666]);
    }

    #[test]
    fn widths_match_the_normal_table() {
        for (chance, width) in [(0.05, 1.960), (0.001, 3.291), (0.000_01, 4.417)] {
            assert!((width_for(chance) - width).abs() < 0.004, "{chance}");
        }
    }
}
