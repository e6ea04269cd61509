//! How squares are named: `Turn 1:2b` on a road and `c4` on a map.

use std::fmt;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// A row of a section, written `2`, or one square of it, written `2b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// From 1, along the lane.
    pub number: u32,
    /// From 0 for lane `a`; absent for every lane.
    pub lane: Option<u8>,
}

impl Place {
    /// Reads `2` or `2b`. Each place has one spelling, so `02` and `2B` are not places.
    pub fn parse(text: &str) -> Option<Self> {
        let (digits, lane) = match text.bytes().last()? {
            letter @ b'a'..=b'z' => (&text[..text.len() - 1], Some(letter - b'a')),
            _ => (text, None),
        };
        Some(Self { number: counting_number(digits)?, lane })
    }

    /// The full name of this place in the section called `section`.
    pub fn name_in(self, section: &str) -> String {
        format!("{section}:{self}")
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.number)?;
        self.lane.map_or(Ok(()), |lane| write!(f, "{}", lane_letter(lane)))
    }
}

/// A whole lane of a section, written `b`, or several rows, written `2-7` or `2-7b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The first and the last number; absent for the whole length.
    pub numbers: Option<(u32, u32)>,
    /// From 0 for lane `a`; absent for every lane.
    pub lane: Option<u8>,
}

impl Run {
    pub fn parse(text: &str) -> Option<Self> {
        if let [letter @ b'a'..=b'z'] = text.as_bytes() {
            return Some(Self { numbers: None, lane: Some(letter - b'a') });
        }
        let (first, last) = text.split_once('-')?;
        let (first, last) = (counting_number(first)?, Place::parse(last)?);
        (first <= last.number).then_some(Self { numbers: Some((first, last.number)), lane: last.lane })
    }

    /// The positions, from 0, that it takes in of a lane `length` long.
    pub(super) fn within(self, lane: u8, length: usize) -> Range<usize> {
        let (first, last) = self.numbers.unwrap_or((1, u32::MAX));
        let end = if self.covers(first, lane) { length.min(last as usize) } else { 0 };
        end.min(first as usize - 1)..end
    }

    /// Whether it takes in square `number` of `lane`.
    pub fn covers(self, number: u32, lane: u8) -> bool {
        self.lane.is_none_or(|own| own == lane)
            && self.numbers.is_none_or(|(first, last)| (first..=last).contains(&number))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.numbers.map_or(Ok(()), |(first, last)| write!(f, "{first}-{last}"))?;
        self.lane.map_or(Ok(()), |lane| write!(f, "{}", lane_letter(lane)))
    }
}

/// One spelling of a name: with single spaces, and each accent joined to its letter, as macOS does not always save it.
pub(super) fn single_spaced(text: &str) -> String {
    let is_gap = |letter: char| letter.is_whitespace() || letter.is_control();
    let words = text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if words.is_ascii() { words } else { words.nfc().collect() }
}

pub(super) fn lane_letter(lane: u8) -> char {
    char::from(b'a' + lane % 26)
}

/// The letters of a map's column, counted from 0, as a spreadsheet has them: `a` to `z`, then `aa`.
pub fn column_letters(column: usize) -> String {
    let mut letters = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    letters.push(lane_letter((column % 26) as u8));
    letters
}

/// The column and row, from 0, of a name such as `c4`.
pub(super) fn map_position(name: &str) -> Option<(usize, usize)> {
    let (letters, digits) = name.split_at(name.find(|letter: char| !letter.is_ascii_lowercase())?);
    let column = letters
        .bytes()
        .try_fold(0usize, |sum, letter| sum.checked_mul(26)?.checked_add(usize::from(letter - b'a') + 1))?;
    Some((column.checked_sub(1)?, counting_number(digits)? as usize - 1))
}

fn counting_number(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|_| digits.starts_with(|first| ('1'..='9').contains(&first)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_has_one_spelling() {
        assert_eq!(Place::parse("12b"), Some(Place { number: 12, lane: Some(1) }));
        assert_eq!(Place::parse("3"), Some(Place { number: 3, lane: None }));
        for wrong in ["", "b", "0a", "03", "+3", "3B", "3ab", "3é", "99999999999"] {
            assert_eq!(Place::parse(wrong), None, "{wrong}");
        }
    }

    #[test]
    fn columns_are_lettered_as_in_a_spreadsheet() {
        assert_eq!([0, 25, 26, 701, 702].map(column_letters), ["a", "z", "aa", "zz", "aaa"]);
        assert_eq!(["c4", "aa1", "4", "c0"].map(map_position), [Some((2, 3)), Some((26, 0)), None, None]);
    }
}
