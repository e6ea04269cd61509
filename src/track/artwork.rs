//! What an author adds to the picture of a board. None of it affects play.

use kurbo::{Affine, Point};

use super::marks::Colour;

/// A picture to trace over in the editor, or to print as the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Background {
    /// Relative to the track file.
    pub path: String,
    /// Units of the points to one pixel.
    pub scale: f64,
    /// Where its top left corner lies.
    pub offset: Point,
    /// Clockwise about that corner, in degrees.
    pub angle: f64,
    /// Whether its rows run leftwards from that corner.
    pub is_mirrored: bool,
    /// In the editor, from 0 to 1.
    pub opacity: f64,
    pub print: ArtUse,
}

/// What becomes of the background outside the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArtUse {
    Never,
    /// It is the ground, and the road is drawn on it.
    Beneath,
    /// It is the whole board.
    Instead,
}

/// A `[[decoration]]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Decoration {
    pub shows: Shown,
    /// Its middle.
    pub at: Point,
    /// The height of its letters, or else its width, in lane widths.
    pub size: f64,
    /// Clockwise, in degrees.
    pub angle: f64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shown {
    /// With no colour it takes that of the board's names.
    Text(String, Option<Colour>),
    /// A path relative to the track file.
    Picture(String),
    Scenery(Scenery),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scenery {
    Tree,
    Woods,
    Lake,
    Grandstand,
}

impl Background {
    /// Upright at the origin, and only for tracing.
    pub fn new(path: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            scale: 1.0,
            offset: Point::ZERO,
            angle: 0.0,
            is_mirrored: false,
            opacity: 0.5,
            print: ArtUse::Never,
        }
    }

    /// From its pixels to the track's points.
    pub fn placement(&self) -> Affine {
        Affine::scale_non_uniform(if self.is_mirrored { -self.scale } else { self.scale }, self.scale)
            .then_rotate(self.angle.to_radians())
            .then_translate(self.offset.to_vec2())
    }
}

impl Decoration {
    /// Upright, and of the usual size.
    pub fn new(shows: Shown, at: Point) -> Self {
        let size = match shows {
            Shown::Text(..) | Shown::Scenery(Scenery::Tree) => 1.0,
            Shown::Picture(_) | Shown::Scenery(Scenery::Woods | Scenery::Lake | Scenery::Grandstand) => 5.0,
        };
        Self { shows, at, size, angle: 0.0 }
    }

    /// The path of its picture, if it is one.
    pub fn picture(&self) -> Option<&str> {
        if let Shown::Picture(path) = &self.shows { Some(path) } else { None }
    }
}

/// What the whole board lies in. It changes no rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Landscape {
    /// A motor circuit: kerbs, gravel, grandstands, a lake and woods.
    #[default]
    Circuit,
    /// A road through the same country, with nothing built for motors.
    Country,
    Desert,
    /// Indoors, on boards, before grandstands.
    Arena,
    /// The road on bare ground.
    None,
}

impl Landscape {
    pub const ALL: [Self; 5] = [Self::Circuit, Self::Country, Self::Desert, Self::Arena, Self::None];
}
