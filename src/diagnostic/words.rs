//! Small helpers for wording messages.

use std::borrow::Cow;

/// The candidate that `name` is most likely a slip for.
pub fn nearest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<String> {
    /// Edit distance is quadratic, and nobody misspells a name this long.
    const LONGEST: usize = 100;
    let wanted = name.to_lowercase();
    let allowed = wanted.chars().count().div_ceil(3).min(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.as_ref() != name && candidate.as_ref().len().max(name.len()) <= LONGEST)
        .map(|candidate| (strsim::osa_distance(&wanted, &candidate.as_ref().to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed && *distance < wanted.chars().count())
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate.as_ref().to_owned())
}

/// "a, b and c", with `last` as the last joining word.
pub fn join<S: AsRef<str>>(items: impl IntoIterator<Item = S>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.pop() {
        None => String::new(),
        Some(only) if items.is_empty() => only,
        Some(final_item) => format!("{} {last} {final_item}", items.join(", ")),
    }
}

/// How many items [`join_some`] shows.
pub const SOME: usize = 10;

/// Like [`join`], but a long list ends in "and 12 more".
pub fn join_some<S: AsRef<str>>(items: &[S], last: &str) -> String {
    let more = (items.len() > SOME).then(|| format!("{} more", thousands(items.len() - SOME)));
    join(items.iter().take(SOME).map(AsRef::as_ref).chain(more.as_deref()), last)
}

/// "1 lane" or "2 lanes".
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

/// "2 players" or "1 to 6 players".
pub fn players(range: std::ops::RangeInclusive<usize>) -> String {
    let (fewest, most) = range.into_inner();
    if fewest == most { count(most, "player") } else { format!("{fewest} to {most} players") }
}

/// "65,536".
pub fn thousands(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", thousands(number / 1000), number % 1000)
    }
}

/// "a car" or "an engine".
pub fn with_article(noun: &str) -> String {
    let vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U']);
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

/// "1st", "2nd", "11th".
pub fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// "Pit lane" for `pit_lane`.
pub fn label_from_name(name: &str) -> String {
    let spaced = name.replace('_', " ");
    let mut letters = spaced.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// The text with a full stop, unless it ends a sentence already.
pub fn as_sentence(text: &str) -> String {
    if text.is_empty() || text.ends_with(['.', '!', '?', ':']) { text.to_owned() } else { format!("{text}.") }
}

/// "after 1 lap" for "after 1 laps", which a text such as "after {laps} laps" may come to.
pub fn in_singular(text: &str) -> String {
    const DISTANCES: [&str; 4] = ["laps", "squares", "spaces", "rows"];
    let mut words: Vec<String> = text.split(' ').map(str::to_owned).collect();
    for at in 1..words.len() {
        let noun = words[at].trim_end_matches(|letter: char| letter.is_ascii_punctuation());
        if words[at - 1] == "1" && DISTANCES.contains(&noun) {
            let ending = noun.len() - 1;
            words[at].remove(ending);
        }
    }
    words.join(" ")
}

/// "tyre wear" for the label "Tyre wear", but "DRS zone" as it is.
pub fn within_sentence(label: &str) -> String {
    let mut letters = label.chars();
    match (letters.next(), letters.clone().next()) {
        (Some(first), Some(second)) if second.is_lowercase() => first.to_lowercase().chain(letters).collect(),
        _ => label.to_owned(),
    }
}

/// "Debris" or "No debris".
pub fn there_or_not(label: &str, is_there: bool) -> String {
    if is_there { label.to_owned() } else { format!("No {}", within_sentence(label)) }
}

/// `text` with each control or direction character spelt out, as `\u001b`. Within the quotes of JSON or TOML, that
/// still means the same.
pub fn printable(text: &str) -> Cow<'_, str> {
    spell_out(text, |_| false)
}

/// The same, but tabs and line ends stay.
pub fn printable_lines(text: &str) -> Cow<'_, str> {
    spell_out(text, |rest| rest.starts_with(['\t', '\n']) || rest.starts_with("\r\n"))
}

fn spell_out(text: &str, stays: impl Fn(&str) -> bool) -> Cow<'_, str> {
    let is_unsafe = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let mut spelt = String::new();
    let mut done = 0;
    for (at, letter) in text.char_indices().filter(|&(at, letter)| is_unsafe(letter) && !stays(&text[at..])) {
        spelt += &format!("{}\\u{:04x}", &text[done..at], u32::from(letter));
        done = at + letter.len_utf8();
    }
    if done == 0 { Cow::Borrowed(text) } else { Cow::Owned(spelt + &text[done..]) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_name_is_suggested() {
        assert_eq!(nearest("tires", ["speed", "tyres"]).as_deref(), Some("tyres"));
        assert_eq!(nearest("GEAR", ["Gear"]).as_deref(), Some("Gear"));
        assert_eq!(nearest("fuel", ["speed", "tyres"]), None);
        assert_eq!(nearest("x", ["y"]), None);
    }

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!(join(["a", "b", "c"], "or"), "a, b or c");
        assert_eq!(count(1_000_020, "step"), "1,000,020 steps");
        assert_eq!([1, 12, 22, 113].map(ordinal), ["1st", "12th", "22nd", "113th"]);
    }
}
