//! The lines of a game's log, and who may read them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::diagnostic::Location;
use crate::engine::Keeper;
use crate::track::SquareId;

/// Whose eyes a game is seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Viewer {
    /// Someone who sees what lies open, and no hand.
    Onlooker,
    /// A player, who also sees their own secrets.
    Seat(usize),
    /// Someone who sees everything.
    Referee,
}

impl Viewer {
    pub(super) fn knows(self, keeper: Keeper) -> bool {
        match self {
            Viewer::Onlooker => keeper == Keeper::Everyone,
            Viewer::Seat(seat) => keeper.includes(seat),
            Viewer::Referee => true,
        }
    }
}

/// One line of the log. `Display` indents it as in a transcript.
///
/// In a [`MatchView`](crate::MatchView), its place in the rules is a [`Citation`](crate::Citation).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line<Place = Location> {
    /// What it tells of.
    pub kind: LineKind,
    /// The line itself.
    pub text: String,
    /// The name of the rule that it comes from.
    pub rule: Option<String>,
    /// The place in the rules that it comes from.
    pub location: Place,
    /// Whose turn it belongs to.
    pub seat: Option<usize>,
    /// The piece that it is about.
    pub piece: Option<usize>,
    /// How many moves had been made when it happened.
    pub moves_made: usize,
    /// What a table needs to show it.
    pub detail: Detail,
    /// How the length of a move came about, such as "3 rolled + 3 for top gear, blocked after 1". It is not in `text`.
    pub explanation: Option<String>,
}

/// What a line of the log tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LineKind {
    /// The title, a round, a new race or the result begins.
    Heading,
    /// A die was rolled.
    Roll,
    /// Cards changed piles.
    Cards,
    /// Somebody chose.
    Choice,
    /// A piece was placed, moved or set aside.
    Move,
    /// A rule fired.
    Rule,
    /// The rules said something.
    Say,
    /// A field with a label changed.
    Field,
    /// A piece finished or retired.
    Leave,
    /// A line of the final ranking.
    Result,
    /// The rules made a `remark`. Only a match's view has these.
    Remark,
}

/// The things that a line of the log is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Detail {
    /// The text says it all.
    None,
    /// A roll.
    Die {
        /// The die's label.
        die: String,
        /// A number, or the label of a row.
        face: String,
    },
    /// The labels of the cards, if the viewer saw them.
    Cards(Vec<String>),
    /// The squares that a piece went over, from where it stood.
    Path(Vec<SquareId>),
    /// A choice had only one option, and nobody was asked.
    OnlyOption,
    /// A field has changed.
    Change {
        /// The piece that has the field, if a piece does.
        piece: Option<usize>,
        /// In short, such as "Tyres −2".
        text: String,
        /// Whether a number has fallen.
        is_loss: bool,
    },
    /// A square's field has become true or false.
    OnSquare {
        /// The square.
        square: SquareId,
        /// The field's label, such as "Debris".
        label: String,
        /// What it is now.
        is_there: bool,
    },
    /// The pieces are set out for another race.
    NewRace {
        /// Whether the one before was a qualifying run.
        after_qualifying: bool,
    },
}

impl Line {
    pub(crate) fn placed<Place>(self, place: impl Fn(&Location) -> Place) -> Line<Place> {
        let Self { kind, text, rule, location, seat, piece, moves_made, detail, explanation } = self;
        Line { kind, text, rule, location: place(&location), seat, piece, moves_made, detail, explanation }
    }
}

impl<Place> fmt::Display for Line<Place> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indent = if self.kind == LineKind::Heading { "" } else { "  " };
        match &self.rule {
            Some(rule) => write!(f, "{indent}{} [{rule}]", self.text),
            None => write!(f, "{indent}{}", self.text),
        }
    }
}

/// A line as it is kept: in full, with what the others may read of it.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub line: Line,
    pub secret: Option<Secret>,
    /// Whether it only tells the players a part of what another entry tells the referee.
    pub is_for_players: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Secret {
    /// The seats that read the line in full.
    pub known_to: [Option<usize>; 2],
    /// What the others read, if anything.
    pub cover: Option<String>,
}

impl Secret {
    /// A line that only this seat reads, if any does.
    pub fn of(seat: Option<usize>) -> Self {
        Self { known_to: [seat, None], cover: None }
    }
}

impl Entry {
    pub fn read_by(&self, viewer: Viewer) -> Option<Line> {
        match (&self.secret, viewer) {
            (_, Viewer::Referee) if self.is_for_players => None,
            (None, _) | (_, Viewer::Referee) => Some(self.line.clone()),
            (Some(secret), Viewer::Seat(seat)) if secret.known_to.contains(&Some(seat)) => {
                Some(self.line.clone())
            }
            (Some(secret), _) => {
                Some(Line { text: secret.cover.clone()?, detail: Detail::None, ..self.line.clone() })
            }
        }
    }
}
