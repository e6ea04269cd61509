//! Hashes, and the two functions that the platform's library would round differently from machine to machine.

use std::f32::consts::{LN_2, LOG2_E};

/// A key for `value` within `key`.
#[inline(always)]
pub(super) fn mix(key: u32, value: u32) -> u32 {
    let mixed = (key.rotate_left(5) ^ value).wrapping_mul(0x9e37_79b1);
    mixed ^ (mixed >> 15)
}

/// A key for a name. Weights are found by names, and not by positions, so that they still fit after an edit.
pub(super) fn key_of(parts: &[&str]) -> u32 {
    let bytes = parts.iter().flat_map(|part| part.bytes().chain([0]));
    bytes.fold(1, |key, byte| mix(key, u32::from(byte)))
}

/// Keeps small numbers apart, and puts larger ones in ever wider groups.
#[inline]
pub(super) fn squash(number: i32) -> i32 {
    let size = number.unsigned_abs();
    if size < 8 {
        return number;
    }
    let power = size.ilog2();
    number.signum() * (2 + 2 * power + (size >> (power - 1) & 1)) as i32
}

/// e to a power of 0 or less, to about five digits.
#[inline]
pub(super) fn exp(power: f32) -> f32 {
    let doublings = power.max(-60.0) * LOG2_E;
    let whole = (doublings - 0.5) as i32;
    let rest = (doublings - whole as f32) * LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest / 120.0))));
    series * f32::from_bits(((whole + 127) as u32) << 23)
}

/// The natural logarithm of a number of 1 or more, to about four digits.
#[inline]
pub(super) fn ln(number: f32) -> f32 {
    let doublings = (number.to_bits() >> 23) as i32 - 127;
    let rest = f32::from_bits(number.to_bits() & 0x007f_ffff | 0x3f80_0000);
    let ratio = (rest - 1.0) / (rest + 1.0);
    let square = ratio * ratio;
    doublings as f32 * LN_2 + 2.0 * ratio * (1.0 + square * (1.0 / 3.0 + square * (0.2 + square / 7.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_platforms() {
        for tenths in 0..400 {
            let number = tenths as f32 / 10.0;
            assert!((exp(-number) / (-number).exp() - 1.0).abs() < 1e-4, "{number}");
            assert!((ln(1.0 + number) - number.ln_1p()).abs() < 1e-4, "{number}");
        }
    }

    #[test]
    fn squashing_keeps_the_order() {
        assert_eq!([-12, -7, 0, 7, 8, 11, 12, 16, 24, 32].map(squash), [-9, -7, 0, 7, 8, 8, 9, 10, 11, 12]);
    }
}
