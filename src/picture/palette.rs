//! The colours of a board.

use serde::{Deserialize, Serialize};

use crate::track::Colour;

/// A colour that may let what lies beneath show through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Paint {
    pub colour: Colour,
    /// From 0 for clear to 255 for solid.
    pub opacity: u8,
}

impl Paint {
    pub(super) const WHITE: Self = Self::hex(0xffffff);
    pub(super) const INK: Self = Self::hex(0x1d2126);

    pub(super) const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self { colour: Colour(red, green, blue), opacity: 255 }
    }

    /// The same colour, covering this share of what lies beneath.
    pub(super) fn faded(self, share: f64) -> Self {
        Self { opacity: (f64::from(self.opacity) * share) as u8, ..self }
    }

    /// This colour with a share of `other` stirred in.
    pub(super) fn mixed(self, other: Self, share: f64) -> Self {
        let mix = |a: u8, b: u8| (f64::from(a) * (1.0 - share) + f64::from(b) * share).round() as u8;
        let (Colour(red, green, blue), to) = (self.colour, other.colour);
        Self { colour: Colour(mix(red, to.0), mix(green, to.1), mix(blue, to.2)), ..self }
    }

    /// Its grey on a black and white printer, from 0 for black to 1 for white.
    pub fn grey(self) -> f64 {
        let Colour(red, green, blue) = self.colour;
        (0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue)) / 255.0
    }

    /// Black or white, whichever reads better on this colour.
    pub(super) fn lettering(self) -> Self {
        if self.grey() > 0.56 { Self::INK } else { Self::WHITE }
    }

    /// This colour, lightened or darkened until it can be told from `beneath` even in grey.
    pub(super) fn standing_out_from(self, beneath: Self) -> Self {
        const LEAST_DIFFERENCE: f64 = 0.2;
        // A colour that is meant to be dark stays so, if the road leaves room for that.
        let Colour(red, green, blue) = self.colour;
        let stays_dark = red.max(green).max(blue) < 150 && beneath.grey() > LEAST_DIFFERENCE;
        let extreme = if stays_dark || beneath.lettering() == Self::INK { Self::hex(0) } else { Self::WHITE };
        let tints = (0..=20).map(|step| self.mixed(extreme, f64::from(step) / 20.0));
        tints
            .into_iter()
            .find(|tint| (tint.grey() - beneath.grey()).abs() >= LEAST_DIFFERENCE)
            .unwrap_or(self)
    }
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        Self { colour, opacity: 255 }
    }
}

/// The colours of a board, apart from those of its marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Palette {
    /// What the road lies on.
    #[doc(hidden)]
    pub ground: Paint,
    /// The strip of ground along the road.
    #[doc(hidden)]
    pub verge: Paint,
    #[doc(hidden)]
    pub asphalt: Paint,
    /// The lines between squares.
    #[doc(hidden)]
    pub lines: Paint,
    /// The edges of the road, the grid and the arrows.
    #[doc(hidden)]
    pub markings: Paint,
    #[doc(hidden)]
    pub kerb: Paint,
    #[doc(hidden)]
    pub gravel: Paint,
    /// The squares of a map.
    #[doc(hidden)]
    pub field: Paint,
    /// Names on the ground, and the title.
    #[doc(hidden)]
    pub text: Paint,
    /// The border of a printed board, and its legend.
    #[doc(hidden)]
    pub panel: Paint,
    /// Absent on a board with no scenery.
    #[doc(hidden)]
    pub trees: Option<Paint>,
}

impl Palette {
    /// By day.
    pub const LIGHT: Self = Self {
        ground: Paint::hex(0xb7cf94),
        verge: Paint::hex(0xcfe0ae),
        asphalt: Paint::hex(0x454a53),
        lines: Paint::hex(0xc9cdd3),
        markings: Paint::hex(0xfbfaf5),
        kerb: Paint::hex(0xc8322b),
        gravel: Paint::hex(0xe9dcb4),
        field: Paint::hex(0xeadfc0),
        text: Paint::hex(0x22321f),
        panel: Paint::hex(0xf8f4e8),
        trees: Some(Paint::hex(0x6f9a5c)),
    };

    /// By night.
    pub const DARK: Self = Self {
        ground: Paint::hex(0x18241f),
        verge: Paint::hex(0x21322a),
        asphalt: Paint::hex(0x3c414a),
        lines: Paint::hex(0x8d949e),
        markings: Paint::hex(0xe4e6e3),
        kerb: Paint::hex(0xc23b34),
        gravel: Paint::hex(0x474433),
        field: Paint::hex(0x3a382e),
        text: Paint::hex(0xcfdccb),
        panel: Paint::hex(0x101714),
        trees: Some(Paint::hex(0x2b4634)),
    };

    /// On white, to save ink.
    pub const PLAIN: Self = Self {
        ground: Paint::WHITE,
        verge: Paint::WHITE,
        asphalt: Paint::hex(0xf4f4f4),
        lines: Paint::hex(0x55595f),
        markings: Paint::INK,
        kerb: Paint::hex(0xc8322b),
        gravel: Paint::WHITE,
        field: Paint::WHITE,
        text: Paint::INK,
        panel: Paint::WHITE,
        trees: None,
    };
}
