//! Numbers the options of a question, and finds the one that was typed.

use std::collections::BTreeSet;

use super::Question;
use crate::record::Decision;

#[derive(Clone, Debug)]
pub struct Menu {
    /// The number that each option's label is, as 120 is for "120 km/h".
    own_numbers: Vec<Option<i64>>,
    /// The number in front of each option.
    pub keys: Vec<i64>,
}

impl Menu {
    /// Options are numbered from 1, unless that would put one's number in front of another. They then keep their own.
    pub fn new(question: &Question) -> Self {
        Self::numbered(question, number_of)
    }

    /// For keys that act at once, with no list to read first: "2nd" and "2, with red" also keep their numbers.
    pub fn for_keys(question: &Question) -> Self {
        Self::numbered(question, |label| number_of(label).or_else(|| number_in_first_word(label)))
    }

    fn numbered(question: &Question, number_of: fn(&str) -> Option<i64>) -> Self {
        let options = &question.decision.options;
        let mut taken = BTreeSet::new();
        let own_numbers: Vec<Option<i64>> = options
            .iter()
            .map(|option| number_of(&option.label).filter(|number| taken.insert(*number)))
            .collect();
        let forbidden = question.forbidden.iter().filter(|forbidden| forbidden.square.is_none());
        taken.extend(forbidden.filter_map(|forbidden| number_of(&forbidden.label)));
        let places = 1..=options.len() as i64;
        let clashes = places
            .clone()
            .zip(&own_numbers)
            .any(|(place, own)| taken.contains(&place) && *own != Some(place));
        let mut free = (1..).filter(|number| !taken.contains(number));
        let keys = if clashes {
            own_numbers.iter().filter_map(|own| own.or_else(|| free.next())).collect()
        } else {
            places.collect()
        };
        Self { own_numbers, keys }
    }

    /// The option that has this number in front of it, or else as its label.
    pub fn option_showing(&self, number: i64) -> Option<usize> {
        let keyed = self.keys.iter().position(|key| *key == number);
        keyed.or_else(|| self.own_numbers.iter().position(|own| *own == Some(number)))
    }

    /// The number to write beside an option, unless its label is one already.
    pub fn hint(&self, option: usize) -> Option<i64> {
        self.own_numbers[option].is_none().then_some(self.keys[option])
    }

    /// Whether more digits after these could name an option.
    pub fn has_a_longer_number(&self, digits: &str) -> bool {
        let mut numbers = self.keys.iter().chain(self.own_numbers.iter().flatten()).map(i64::to_string);
        numbers.any(|number| number.len() > digits.len() && number.starts_with(digits))
    }

    /// The option that shows this number, or else the only one with these words, which are in small letters.
    ///
    /// A script cannot read the list, so from one, a number that no option shows counts down the list.
    pub fn find(&self, decision: &Decision, typed: &str, is_from_script: bool) -> Option<usize> {
        let Ok(number) = typed.parse::<i64>() else { return named(decision, typed) };
        let counted = || {
            (1..=self.keys.len() as i64).position(|place| place == number).or_else(|| named(decision, typed))
        };
        self.option_showing(number).or_else(|| counted().filter(|_| is_from_script))
    }
}

fn named(decision: &Decision, typed: &str) -> Option<usize> {
    let options = decision.options.iter().enumerate();
    let mut named = options
        .filter(|(_, option)| [&option.label, &option.name].iter().any(|name| name.to_lowercase() == typed))
        .map(|(index, _)| index);
    named.next().filter(|_| named.next().is_none())
}

/// The number that a label begins with, if no other follows. A price in brackets is no part of it.
fn number_of(label: &str) -> Option<i64> {
    let label = label.split_once(" (").map_or(label, |(option, _price)| option);
    let (first, rest) = label.split_once(' ').unwrap_or((label, ""));
    first.parse().ok().filter(|_| !rest.contains(|letter: char| letter.is_ascii_digit()))
}

/// The same for a number with letters or a comma joined to it.
fn number_in_first_word(label: &str) -> Option<i64> {
    let (digits, rest) = label.split_at(label.find(|letter: char| !letter.is_ascii_digit())?);
    digits.parse().ok().filter(|_| !rest.contains(|letter: char| letter.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::number_of;

    #[test]
    fn an_option_with_a_price_keeps_its_number() {
        let labels = ["2 (1 heat)", "120 km/h", "1, 2 and 3", "Push (1 heat)"];
        assert_eq!(labels.map(number_of), [Some(2), Some(120), None, None]);
    }
}
