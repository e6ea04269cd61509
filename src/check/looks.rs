//! What the pieces and the dice of a game look like.

use super::Rules;
use super::checker::Checker;
use crate::syntax::tree::Name;
use crate::track::{Colour, MarkRole};

/// The model that stands for a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceShape {
    Car,
    Bike,
    Bicycle,
    Tank,
    Boat,
    Pawn,
}

const SHAPES: &[(&str, PieceShape)] = &[
    ("car", PieceShape::Car),
    ("bike", PieceShape::Bike),
    ("bicycle", PieceShape::Bicycle),
    ("tank", PieceShape::Tank),
    ("boat", PieceShape::Boat),
    ("pawn", PieceShape::Pawn),
];

impl Checker<'_> {
    pub fn piece_shape(&mut self, shape: Option<&Name>) -> Option<PieceShape> {
        self.one_of(shape, "shape", SHAPES)
    }
}

impl Rules {
    /// The `shape` of a kind of piece. With none it has the shape that it is named after, if any; or else it is a car in a game
    /// with corner limits or pits, and otherwise a pawn.
    #[doc(hidden)]
    pub fn shape_of(&self, kind: &str) -> PieceShape {
        let declared = self.model.kinds.iter().find(|known| known.name == kind).and_then(|kind| kind.shape);
        let is_for_motors = |role| [MarkRole::Limit, MarkRole::PitLane, MarkRole::PitBox].contains(&role);
        let has_motors = self.marks().iter().filter_map(|mark| mark.role).any(is_for_motors);
        let namesake = SHAPES.iter().find(|(name, _)| *name == kind).map(|(_, shape)| *shape);
        declared.or(namesake).unwrap_or(if has_motors { PieceShape::Car } else { PieceShape::Pawn })
    }

    /// The `colour` of the die with this label, or else a colour that the label names.
    #[doc(hidden)]
    pub fn colour_of_die(&self, label: &str) -> Option<Colour> {
        let declared = self.model.dice.iter().find(|die| die.label == label).and_then(|die| die.colour);
        declared.or_else(|| label.split(' ').find_map(Colour::named))
    }
}
