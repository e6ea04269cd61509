//! Estimates and their intervals, from sums of whole numbers.
//!
//! Every figure is a ratio: each game adds an amount and what that is out of, such as 2 retirements of 6 starters,
//! or 14 rounds in 1 game. The games are independent, and what happens within one is not, so the spread is always
//! taken between games (the delta method).

/// Standard errors on each side of a 95% interval.
pub(super) const USUAL_WIDTH: f64 = 1.959_963_984_540_054;
/// Fewer games than this say nothing of how much a mean varies.
const FEWEST_FOR_SPREAD: u64 = 5;

/// A figure with its interval. The ends are infinite if there were too few games to tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// One game's amount, and what it is out of.
pub(super) type Sample = [u64; 2];

/// The sums of each part of one sample times each part of another.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Products([[u128; 2]; 2]);

impl Products {
    #[inline]
    pub fn add(&mut self, left: Sample, right: Sample) {
        for (row, left) in self.0.iter_mut().zip(left) {
            for (sum, right) in row.iter_mut().zip(right) {
                *sum += u128::from(left) * u128::from(right);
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

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sums {
    /// Those that the figure applies to.
    pub games: u64,
    amount: u128,
    whole: u128,
    squares: Products,
}

impl Sums {
    #[inline]
    pub fn add(&mut self, sample: Sample) {
        self.games += 1;
        self.amount += u128::from(sample[0]);
        self.whole += u128::from(sample[1]);
        self.squares.add(sample, sample);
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
