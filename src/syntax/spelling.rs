//! Writes names and text so that the grammar reads them back as they were.

use pest::Parser;

use super::{Grammar, Rule};

/// `text` between quotes, with nothing in it taken for a `{hole}` or for its end.
pub fn quoted(text: &str) -> String {
    let escaped = text
        .chars()
        .flat_map(|letter| "\"“”„{}\\".contains(letter).then_some('\\').into_iter().chain([letter]));
    format!(
        "\"{}\"",
        escaped.map(|letter| if letter.is_control() { ' ' } else { letter }).collect::<String>()
    )
}

/// Whether the whole of `text` can be a name.
pub fn is_name(text: &str) -> bool {
    Grammar::parse(Rule::name, text).is_ok_and(|name| name.as_str() == text)
}
