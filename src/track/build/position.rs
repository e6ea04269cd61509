//! Exact positions along the lap.

use std::cmp::Ordering;

/// How far an edge lies past the line, in squares of the longest lanes: `whole + part / of`.
///
/// `of` is at most the product of four lane lengths. The limit on squares keeps that within 64 bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    whole: u32,
    part: u64,
    of: u64,
}

impl Position {
    /// The front edge of square `number` in a lane of `squares`, in a section `length` long that begins at `start`.
    pub fn front_edge(start: u32, length: u32, number: u32, squares: u32) -> Self {
        Self::fraction(u128::from(length) * u128::from(number), squares.into()).plus(start)
    }

    /// The position `share / of` of the way from here to `end`, which lies ahead.
    pub fn towards(self, end: Self, share: u64, of: u64) -> Self {
        let scaled = |position: Self, other: Self| {
            (u128::from(position.whole) * u128::from(position.of) + u128::from(position.part))
                * u128::from(other.of)
        };
        let sum = scaled(self, end) * u128::from(of - share) + scaled(end, self) * u128::from(share);
        Self::fraction(sum, u128::from(self.of) * u128::from(end.of) * u128::from(of))
    }

    pub fn plus(self, squares: u32) -> Self {
        Self { whole: self.whole + squares, ..self }
    }

    /// The same place within the first lap, and whether the line lay between.
    pub fn within_lap(self, length: u32) -> (Self, bool) {
        let is_past = self.distance() >= length as i32;
        (Self { whole: if is_past { self.whole - length } else { self.whole }, ..self }, is_past)
    }

    /// The distance of a square with this front edge: that of the longest lane's square beside the edge.
    pub fn distance(self) -> i32 {
        self.whole as i32 - i32::from(self.part == 0)
    }

    fn fraction(above: u128, below: u128) -> Self {
        Self { whole: (above / below) as u32, part: (above % below) as u64, of: below as u64 }
    }
}

impl Ord for Position {
    fn cmp(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| u128::from(a.part) * u128::from(b.of);
        self.whole.cmp(&other.whole).then_with(|| cross(self, other).cmp(&cross(other, self)))
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Position {}
