//! Numbers the options of a question, and finds the one that was typed.

use std::collections::BTreeSet;

use crate::play::Question;

pub(super) struct Menu<'a> {
    question: &'a Question,
    /// The number that each option's label is, as 120 is for "120 km/h".
    own_numbers: Vec<Option<i64>>,
    /// The number in front of each option.
    pub keys: Vec<i64>,
}

impl<'a> Menu<'a> {
    /// Options are numbered from 1, unless that would put one's number in front of another. They then keep their own.
    pub fn new(question: &'a Question) -> Self {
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
        Self { question, own_numbers, keys }
    }

    /// The option that shows this number, or else the only one with these words.
    ///
    /// A script cannot read the list, so from one, a number that no option shows counts down the list.
    pub fn find(&self, typed: &str, is_from_script: bool) -> Option<usize> {
        let Ok(number) = typed.parse::<i64>() else { return self.named(typed) };
        let shown = self.keys.iter().position(|key| *key == number);
        let shown = shown.or_else(|| self.own_numbers.iter().position(|own| *own == Some(number)));
        if shown.is_some() || !is_from_script {
            return shown;
        }
        (1..=self.keys.len() as i64).position(|place| place == number).or_else(|| self.named(typed))
    }

    fn named(&self, typed: &str) -> Option<usize> {
        let options = self.question.decision.options.iter().enumerate();
        let mut named = options
            .filter(|(_, option)| {
                [&option.label, &option.name].iter().any(|name| name.to_lowercase() == typed)
            })
            .map(|(index, _)| index);
        named.next().filter(|_| named.next().is_none())
    }
}

/// The number that a label begins with, if no other follows.
fn number_of(label: &str) -> Option<i64> {
    let (first, rest) = label.split_once(' ').unwrap_or((label, ""));
    first.parse().ok().filter(|_| !rest.contains(|letter: char| letter.is_ascii_digit()))
}
