//! Squares and ways as a player sees them, rather than by the names that files give them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Citation, Question};
use crate::record::{ForbiddenOption, LegalOption, TableView};
use crate::track::{Square, SquareId, Track};

/// Such as "left lane", or "inside lane" in a bend; nothing where the road has only one.
fn lane(track: &Track, square: &Square) -> Option<String> {
    let section = track.sections().get(square.section)?;
    let lanes = section.lanes.len();
    let is_bend = section.lanes.iter().any(|lane| lane.len() != section.length())
        || track.file().sections.iter().any(|entry| entry.name == section.name && entry.inside.is_some());
    let (from_first, first, last) =
        if is_bend { (square.from_inside, "inside", "outside") } else { (square.lane, "left", "right") };
    Some(match usize::from(from_first) {
        _ if lanes < 2 => return None,
        0 => format!("{first} lane"),
        lane if lane + 1 == lanes => format!("{last} lane"),
        _ if lanes == 3 => "middle lane".to_owned(),
        lane => format!("lane {} from the {first}", lane + 1),
    })
}

/// Such as "Turn 8, left lane". The points of a map keep their names, which are written along its edges.
pub fn place(track: &Track, square: SquareId) -> String {
    in_words(track, square, false)
}

/// Such as "Turn 8, square 5, left lane", which fits no other.
pub fn exact_place(track: &Track, square: SquareId) -> String {
    in_words(track, square, true)
}

/// The text with each name such as `Turn 8:5a` put as its [`exact_place`].
pub fn with_plain_places(track: &Track, mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((name, square)) = first_square_named(track, text) {
        plain += &text[..name.start];
        plain += &exact_place(track, square);
        text = &text[name.end..];
    }
    plain + text
}

fn first_square_named(track: &Track, text: &str) -> Option<(Range<usize>, SquareId)> {
    text.match_indices(':').find_map(|(colon, _)| {
        let place = text[colon + 1..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        let sections = track.sections().iter().map(|section| section.name.as_str());
        let section = sections.filter(|name| text[..colon].ends_with(name)).map(str::len).max()?;
        let name = colon - section..colon + 1 + place;
        Some((name.clone(), track.find(&text[name])?))
    })
}

fn in_words(track: &Track, square: SquareId, is_exact: bool) -> String {
    let square = track.square(square);
    let Some(section) = track.sections().get(square.section).filter(|_| !track.is_map()) else {
        return square.name.clone();
    };
    // The name of the only section would say nothing.
    let has_others = track.sections().len() > 1;
    let name = has_others.then(|| section.name.clone());
    let number = (is_exact || !has_others).then(|| format!("square {}", square.number));
    [name, number, lane(track, square)].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// Such as "2 right, 1 up".
fn offset(track: &Track, from: SquareId, to: SquareId) -> String {
    let (from, to) = (track.square(from), track.square(to));
    let axes = [(to.x - from.x, "left", "right"), (to.y - from.y, "up", "down")].into_iter();
    let parts = axes
        .filter(|(by, ..)| *by != 0)
        .map(|(by, back, on)| format!("{} {}", by.abs(), if by < 0 { back } else { on }));
    let parts: Vec<String> = parts.collect();
    if parts.is_empty() { "Stay here".to_owned() } else { parts.join(", ") }
}

impl Question {
    /// A label for each option, in which a way says how far and where, such as "4 to Turn 8, left lane (tyre wear 2)".
    #[doc(hidden)]
    pub fn plain_labels(&self, table: &TableView, track: Option<&Track>) -> Vec<String> {
        let start = self.decision.piece.and_then(|piece| table.pieces[piece].square);
        let plain = |option: &LegalOption, place: fn(&Track, SquareId) -> String| {
            let (track, square) = (track?, option.square?);
            let tallies = option.label.strip_prefix(track.square_name(square))?;
            Some(match option.way.as_ref().map(|way| way.path.len()) {
                None => format!("{}{tallies}", exact_place(track, square)),
                Some(0) => format!("Stay here{tallies}"),
                Some(_) if track.is_map() => {
                    format!("{} to {}{tallies}", offset(track, start?, square), track.square_name(square))
                }
                Some(steps) => format!("{steps} to {}{tallies}", place(track, square)),
            })
        };
        let options = &self.decision.options;
        let short: Vec<Option<String>> = options.iter().map(|option| plain(option, place)).collect();
        let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
        short.iter().flatten().for_each(|label| *counts.entry(label).or_default() += 1);
        let mut given: BTreeMap<String, usize> = BTreeMap::new();
        let labels = short.iter().zip(options).map(|(label, option)| match label {
            None => option.label.clone(),
            Some(label) if counts[label] == 1 => label.clone(),
            Some(label) => {
                let exact = plain(option, exact_place).unwrap_or_else(|| label.clone());
                match *given.entry(exact.clone()).and_modify(|times| *times += 1).or_insert(1) {
                    1 => exact,
                    times => format!("{exact}, way {times}"),
                }
            }
        });
        labels.collect()
    }

    /// Whether a player could have wanted this. Below nothing, where no option is, lies only what a formula left over.
    #[doc(hidden)]
    pub fn is_worth_showing(&self, forbidden: &ForbiddenOption<Citation>) -> bool {
        let is_negative = |label: &str| {
            label.strip_prefix('-').is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
        };
        !is_negative(&forbidden.label)
            || self.decision.options.iter().any(|option| is_negative(&option.label))
    }
}
