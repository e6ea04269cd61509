//! What a game says about a mark: its kind of value, its look and its meaning.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::diagnostic::words::label_from_name;

/// A `mark` line of a rules file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MarkDeclaration {
    /// Its key in a track file.
    pub name: String,
    /// What brushes and legends call it.
    pub label: String,
    pub kind: MarkKind,
    /// It lies on the line between two rows, rather than on squares.
    pub is_between_rows: bool,
    /// Absent if the game leaves it to the picture.
    pub colour: Option<Colour>,
    /// Absent if the game leaves it to the picture.
    pub style: Option<MarkStyle>,
    /// A letter or short word to print on the square.
    pub sign: Option<String>,
    /// What the importer and the pit lane tool use the mark for.
    pub role: Option<MarkRole>,
    /// A number is shown multiplied by this, such as squares a move as km/h.
    pub times: i32,
    /// The lowest and highest number that suit the game.
    pub range: Option<(i32, i32)>,
}

impl MarkDeclaration {
    /// A mark of squares that leaves its look to the picture.
    pub fn new(name: &str, kind: MarkKind) -> Self {
        Self {
            name: name.to_owned(),
            label: label_from_name(name),
            kind,
            is_between_rows: false,
            colour: None,
            style: None,
            sign: None,
            role: None,
            times: 1,
            range: None,
        }
    }
}

/// The kind of value that a mark holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MarkKind {
    Flag,
    Number,
    Square,
}

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Colour(pub u8, pub u8, pub u8);

impl Colour {
    /// Reads `#cc3333` or `#c33`.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8));
        match digits.collect::<Option<Vec<u8>>>()?[..] {
            [r, g, b] => Some(Self(r * 17, g * 17, b * 17)),
            [r, r2, g, g2, b, b2] => Some(Self(r * 16 + r2, g * 16 + g2, b * 16 + b2)),
            _ => None,
        }
    }
}

impl fmt::Display for Colour {
    /// As the web writes it: `#c8322b`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

/// How a marked square is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MarkStyle {
    /// The whole square takes the colour.
    Fill,
    /// A round sign with the number or the sign's text.
    Sign,
    /// A line through the marked squares, from each to the next.
    Line,
    /// A painted box within the square.
    Box,
    /// A dot in the middle.
    Dot,
    /// Diagonal stripes.
    Stripes,
}

/// What a mark stands for on a real circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MarkRole {
    Curve,
    Limit,
    Line,
    PitLane,
    PitBox,
    /// The squares past the finish of an open road that goes on beyond it.
    Finish,
}
