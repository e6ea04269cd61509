//! Gives the lines of an edited text the ends that they were typed with, which the TOML library forgets.

use std::collections::{HashMap, VecDeque};

/// `edited`, with each line that `typed` has too ending as it does there, and the others as most lines do.
pub(super) fn restore(typed: &str, edited: &str) -> String {
    let (old, new) = (lines(typed), lines(edited));
    let count = |end: &&str| old.iter().filter(|line| line.1 == *end).count();
    let usual = ["\r", "\r\n", "\n"].into_iter().max_by_key(count).unwrap_or_default();
    // Many lines are alike, so those after the last change are paired from the end.
    let same_after = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old.0 == new.0).count();
    let (before, after) = old.split_at(old.len() - same_after);
    let mut ends: HashMap<&str, VecDeque<&str>> = HashMap::new();
    for (line, end) in before {
        ends.entry(line).or_default().push_back(end);
    }
    let mut text = String::with_capacity(edited.len());
    for (index, (line, written)) in new.iter().enumerate() {
        let own = match (index + same_after).checked_sub(new.len()) {
            Some(index) => Some(after[index].1),
            None => ends.get_mut(line).and_then(VecDeque::pop_front),
        };
        let end = own.filter(|end| !end.is_empty()).unwrap_or(usual);
        text.extend([*line, if written.is_empty() { "" } else { end }]);
    }
    text
}

/// Each line and its end. The last may have none.
fn lines(text: &str) -> Vec<(&str, &str)> {
    let lines = text.split_inclusive(if text.contains('\n') { '\n' } else { '\r' });
    lines.map(|line| line.split_at(line.trim_end_matches(['\r', '\n']).len())).collect()
}
