//! The picks of a playtest, under the names that players know them by.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::counts::{Counter, Counts, option_at, option_index};
use crate::check::types::{NONE, Type};
use crate::compile::Program;
use crate::compile::program::Choice;
use crate::diagnostic::words;
use crate::engine::{Position, State};

/// How often each option of a `chooses` was taken when there was another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChoiceCount {
    /// Such as "gear in turn".
    pub name: String,
    pub options: Vec<(String, u64)>,
    /// Those that were never picked, with how often each was offered.
    pub shunned: Vec<(String, u64)>,
}

impl ChoiceCount {
    pub fn total(&self) -> u64 {
        self.options.iter().map(|(_, count)| count).sum()
    }

    /// At most `most` options in their own order, of which the last may stand for all the rarest.
    pub fn commonest(&self, most: usize) -> Vec<(String, u64)> {
        let mut places: Vec<usize> = (0..self.options.len()).collect();
        if places.len() <= most {
            return self.options.clone();
        }
        places.sort_by_key(|place| std::cmp::Reverse(self.options[*place].1));
        let rarest = places.split_off(most.saturating_sub(1));
        places.sort_unstable();
        let others =
            (words::count(rarest.len(), "other"), rarest.iter().map(|place| self.options[*place].1).sum());
        places.into_iter().map(|place| self.options[place].clone()).chain([others]).collect()
    }
}

/// Each choice that was ever made.
pub(super) fn all(program: &Program, counts: &Counts) -> Vec<ChoiceCount> {
    let Ok(state) = State::new(program) else { return Vec::new() };
    let by_name = |counters: &[Counter]| {
        let sites = program.tables.choices.iter().zip(counters);
        let options = sites.map(|(choice, counter)| options(choice, counter, state.position(program)));
        // An action may ask the same thing in several places, and two options may read alike.
        let asked = joined(program.choice_names().into_iter().zip(options), |all, more| all.extend(more));
        asked.into_iter().map(|(name, options)| (name, joined(options, |sum, count| *sum += count)))
    };
    let choices =
        by_name(&counts.picks).zip(by_name(&counts.offers)).map(|((name, options), (_, mut shunned))| {
            let picked: HashSet<&str> =
                options.iter().filter(|(_, picks)| *picks > 0).map(|(label, _)| &**label).collect();
            shunned.retain(|(label, _)| !picked.contains(&**label));
            ChoiceCount { name, options, shunned }
        });
    choices.filter(|choice| choice.total() > 0).collect()
}

/// How many options a choice has that are worth naming even if nobody picks them: a menu's, or a table's rows.
pub(super) fn listed(choice: &Choice, program: &Program) -> usize {
    match choice.ty.item() {
        Type::Row(table) => program.model().tables[*table].rows.len(),
        _ => choice.entries.len(),
    }
}

/// Joins the items that have the same name, and keeps their order.
fn joined<T: Default>(
    items: impl IntoIterator<Item = (String, T)>,
    join: impl Fn(&mut T, T),
) -> Vec<(String, T)> {
    let (mut places, mut joined) = (HashMap::new(), Vec::new());
    for (name, item) in items {
        let place = *places.entry(name.clone()).or_insert(joined.len());
        if place == joined.len() {
            joined.push((name, T::default()));
        }
        join(&mut joined[place].1, item);
    }
    joined
}

/// Every entry of a menu and every row of a table, and of other things those that were picked.
fn options(choice: &Choice, picks: &Counter, position: Position<'_>) -> Vec<(String, u64)> {
    let listed = listed(choice, position.program);
    let count = |index: usize| picks.get(index);
    let mut indexes: Vec<usize> = (0..listed as i32).map(option_index).collect();
    indexes.extend((0..picks.0.len()).filter(|index| count(*index) > 0));
    indexes.sort_by_key(|index| option_at(*index).unwrap_or(i32::MAX));
    indexes.dedup();
    let label = |option: i32| match (&choice.ty, choice.entries.get(option as usize)) {
        (_, Some(entry)) => entry.clone(),
        (Type::Way(_), _) if option != NONE => words::count(option as usize, "step"),
        (ty, _) => position.show(option, ty.item(), choice.unit),
    };
    indexes
        .into_iter()
        .map(|index| (option_at(index).map_or("others".to_owned(), label), count(index)))
        .collect()
}
