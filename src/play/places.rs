//! Squares and ways as a player sees them, rather than by the names that files give them.

use std::collections::BTreeMap;

use super::{Citation, Question};
use crate::record::{ForbiddenOption, LegalOption, TableView};
use crate::track::{SquareId, Track};

/// Such as "left lane"; nothing where the road has only one.
fn lane(track: &Track, square: SquareId) -> Option<String> {
    let square = track.square(square);
    let lanes = track.sections().get(square.section)?.lanes.len();
    Some(match usize::from(square.lane) {
        _ if lanes < 2 => return None,
        0 => "left lane".to_owned(),
        lane if lane + 1 == lanes => "right lane".to_owned(),
        _ if lanes == 3 => "middle lane".to_owned(),
        lane => format!("lane {} from the left", lane + 1),
    })
}

/// Such as "Turn 8, left lane". The points of a map keep their names, which are written along its edges.
pub fn place(track: &Track, square: SquareId) -> String {
    let Some(section) = track.sections().get(track.square(square).section).filter(|_| !track.is_map()) else {
        return track.square_name(square).to_owned();
    };
    lane(track, square).map_or_else(|| section.name.clone(), |lane| format!("{}, {lane}", section.name))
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
        let plain = |option: &LegalOption| {
            let (track, square, way) = (track?, option.square?, option.way.as_ref()?);
            let tallies = option.label.strip_prefix(track.square_name(square))?;
            Some(match way.path.len() {
                0 => format!("Stay here{tallies}"),
                _ if track.is_map() => format!("{}{tallies}", offset(track, start?, square)),
                steps => format!("{steps} to {}{tallies}", place(track, square)),
            })
        };
        let labels: Vec<Option<String>> = self.decision.options.iter().map(plain).collect();
        let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
        labels.iter().flatten().for_each(|label| *counts.entry(label).or_default() += 1);
        let labels = labels.iter().zip(&self.decision.options).map(|(label, option)| match label {
            Some(label) if counts[label] == 1 => label.clone(),
            Some(label) => format!("{label}, on {}", option.name),
            None => option.label.clone(),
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
