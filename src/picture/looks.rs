//! How each mark is drawn: as its game declares, or else as suits its role or its kind of value.

use std::collections::{BTreeMap, HashSet};

use super::text::cut_short;
use crate::limits;
use crate::track::{
    Colour, GRID_MARK, MarkDeclaration, MarkKind, MarkRole, MarkStyle, MarkValue, Square, Track,
};

/// For marks with no colour of their own, in turn. They differ in grey as well.
const SPARE_COLOURS: [Colour; 6] = [
    Colour(0xd9, 0x53, 0x45),
    Colour(0xf2, 0xc2, 0x3e),
    Colour(0x4f, 0x9d, 0xde),
    Colour(0x9c, 0xd6, 0x7e),
    Colour(0xb0, 0x7c, 0xd8),
    Colour(0x6f, 0xd6, 0xd0),
];
/// For flags with no style and no role, in turn.
const SPARE_STYLES: [MarkStyle; 5] =
    [MarkStyle::Fill, MarkStyle::Fill, MarkStyle::Stripes, MarkStyle::Box, MarkStyle::Dot];

/// The look of one mark, with nothing left open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Look {
    pub name: String,
    pub label: String,
    pub kind: MarkKind,
    pub is_between_rows: bool,
    pub colour: Colour,
    pub style: MarkStyle,
    pub sign: Option<String>,
    pub times: i32,
    pub is_finish: bool,
}

impl Look {
    /// The looks of the declared marks, in their order. A name that is declared twice keeps its first.
    pub fn of_declared(declared: &[MarkDeclaration]) -> Vec<Self> {
        let (mut colours, mut styles) = (SPARE_COLOURS.iter().cycle(), SPARE_STYLES.iter().cycle());
        let mut seen = HashSet::from([GRID_MARK]);
        let look = |mark: &MarkDeclaration| {
            let usual = mark.role.map(look_of_role);
            let style = mark.style.or(usual.map(|(style, _)| style)).or_else(|| match mark.kind {
                MarkKind::Flag if mark.is_between_rows => Some(MarkStyle::Line),
                MarkKind::Flag if mark.sign.is_none() => styles.next().copied(),
                MarkKind::Flag | MarkKind::Number => Some(MarkStyle::Sign),
                MarkKind::Square => Some(MarkStyle::Dot),
            });
            let colour = mark.colour.or(usual.map(|(_, colour)| colour)).or_else(|| colours.next().copied());
            Self {
                name: mark.name.clone(),
                label: mark.label.clone(),
                kind: mark.kind,
                is_between_rows: mark.is_between_rows,
                colour: colour.unwrap_or(SPARE_COLOURS[0]),
                style: style.unwrap_or(MarkStyle::Fill),
                sign: mark.sign.as_deref().map(|sign| cut_short(sign, limits::NAME_LETTERS)),
                times: mark.times,
                is_finish: mark.role == Some(MarkRole::Finish),
            }
        };
        declared.iter().filter(|mark| seen.insert(&mark.name)).map(look).collect()
    }

    /// The looks of the declared marks, and then of the others that `track` has.
    pub fn of_all(track: &Track, declared: &[MarkDeclaration]) -> Vec<Self> {
        let on_squares = track.squares().iter().flat_map(|square| &square.marks).map(|mark| (mark, false));
        let on_lines = track.lines().iter().flat_map(|line| &line.marks).map(|mark| (mark, true));
        let mut first_uses: BTreeMap<&String, (MarkValue, bool)> = BTreeMap::new();
        for ((name, value), is_between_rows) in on_squares.chain(on_lines) {
            first_uses.entry(name).or_insert((*value, is_between_rows));
        }
        let undeclared =
            first_uses.into_iter().filter(|(name, _)| declared.iter().all(|mark| mark.name != **name));
        let others = undeclared.map(|(name, (value, is_between_rows))| {
            let kind = match value {
                MarkValue::Flag => MarkKind::Flag,
                MarkValue::Number(_) => MarkKind::Number,
                MarkValue::Square(_) => MarkKind::Square,
            };
            let role = (kind == MarkKind::Flag && runs_all_the_way(track, name)).then_some(MarkRole::Line);
            MarkDeclaration { is_between_rows, role, ..MarkDeclaration::new(name, kind) }
        });
        Self::of_declared(&declared.iter().cloned().chain(others).collect::<Vec<_>>())
    }

    /// What is printed on a square that holds `value`.
    pub(super) fn caption(&self, value: MarkValue) -> Option<String> {
        let sign = self.sign.as_deref().unwrap_or_default();
        match value {
            MarkValue::Number(number) => Some(format!("{sign}{}", i64::from(number) * i64::from(self.times))),
            _ if self.sign.is_none() && self.style == MarkStyle::Sign => {
                Some(self.label.chars().take(1).collect())
            }
            _ => self.sign.clone(),
        }
    }
}

/// Whether the squares with a mark make one path along the whole road.
fn runs_all_the_way(track: &Track, mark: &str) -> bool {
    let is_marked = |square: &&Square| square.marks.contains_key(mark);
    let marked = || track.squares().iter().filter(is_marked);
    let is_dead_end = |square: &&Square| !square.links.iter().any(|link| is_marked(&track.square(link.to)));
    let length = track.length() as usize;
    !track.is_map()
        && (length * 2 / 3..=length).contains(&marked().count())
        && marked().filter(is_dead_end).count() <= 1
}

fn look_of_role(role: MarkRole) -> (MarkStyle, Colour) {
    match role {
        MarkRole::Curve => (MarkStyle::Fill, Colour(0xcf, 0x54, 0x47)),
        MarkRole::Limit => (MarkStyle::Sign, Colour(0xc8, 0x25, 0x20)),
        MarkRole::Line => (MarkStyle::Line, Colour(0xf7, 0xd1, 0x54)),
        MarkRole::PitLane => (MarkStyle::Fill, Colour(0x6c, 0x86, 0xa3)),
        MarkRole::PitBox => (MarkStyle::Box, Colour(0xf7, 0xd1, 0x54)),
        MarkRole::Finish => (MarkStyle::Stripes, Colour(0xf7, 0xd1, 0x54)),
    }
}
