//! Seeded streams of chance that give the same numbers on every machine and in every release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// One stream of random numbers.
///
/// Only the generator's raw output is promised to stay the same, so everything else is derived here.
#[derive(Clone, Debug)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// The stream for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The stream that rolls the dice and draws the cards of the game with this seed.
    pub fn for_dice(seed: u64) -> Self {
        Self::new(scramble(seed, 0))
    }

    /// Any number.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to but not including `bound`. The bias is below `bound` in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        share(self.bits(), bound)
    }
}

/// A seed from the operating system that nobody can guess. Like those of [`derive`], it fits in 53 bits.
pub fn fresh_seed() -> u64 {
    getrandom::u64().expect("the operating system has a source of chance") >> 11
}

/// The seed of part `index` of a whole, such as one game of a playtest.
/// It fits in 53 bits, so that every JSON reader keeps it exact.
pub fn derive(seed: u64, index: u64) -> u64 {
    scramble(!seed, index) >> 11
}

/// The part of `total` that `fraction` is of 2^64, rounded down.
#[inline]
pub(crate) fn share(fraction: u64, total: usize) -> usize {
    ((u128::from(fraction) * total as u128) >> 64) as usize
}

/// A number that looks unrelated to that of any other seed or index.
#[inline]
pub(crate) fn scramble(seed: u64, index: u64) -> u64 {
    nth(nth(seed, 0), index)
}

/// The number at `index` of the SplitMix64 sequence that begins at `start`.
#[inline(always)]
pub(crate) fn nth(start: u64, index: u64) -> u64 {
    let mut z = start.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first two are SplitMix64's published outputs for the seed 1234567.
    #[test]
    fn the_streams_never_change() {
        assert_eq!(
            [nth(1_234_567, 0), nth(1_234_567, 1)],
            [6_457_827_717_110_365_317, 3_203_168_211_198_807_973]
        );
        let mut dice = Stream::for_dice(1);
        assert_eq!([(); 8].map(|()| 1 + dice.below(6)), [2, 3, 1, 3, 3, 2, 2, 3]);
    }
}
