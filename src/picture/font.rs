//! The embedded font, so that a picture is the same on every machine.

use std::sync::LazyLock;

use kurbo::{Affine, BezPath, Point};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// The height of a capital letter at size 1.
pub(super) const CAPITAL_HEIGHT: f64 = 0.714;

/// How heavy the letters are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

impl Weight {
    /// The TrueType file, for a window that sets the text of a scene itself.
    pub fn font_file(self) -> &'static [u8] {
        match self {
            Self::Regular => notosans::REGULAR_TTF,
            Self::Bold => notosans::BOLD_TTF,
        }
    }

    fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
            [Weight::Regular, Weight::Bold]
                .map(|weight| Face::parse(weight.font_file(), 0).expect("the embedded font is sound"))
        });
        &FACES[self as usize]
    }
}

/// One letter of a line.
struct Glyph {
    id: GlyphId,
    /// How far the next letter stands to the right, at size 1.
    advance: f64,
}

/// One glyph for each character. One that the font lacks is an empty box.
fn glyphs(text: &str, weight: Weight) -> impl Iterator<Item = Glyph> {
    let face = weight.face();
    text.chars().map(move |letter| {
        let id = face.glyph_index(letter).unwrap_or_default();
        Glyph {
            id,
            advance: f64::from(face.glyph_hor_advance(id).unwrap_or(0)) / f64::from(face.units_per_em()),
        }
    })
}

/// The letters of `text` that the font lacks.
pub(super) fn missing(text: &str, weight: Weight) -> impl Iterator<Item = char> {
    text.chars().filter(move |&letter| weight.face().glyph_index(letter).is_none())
}

/// The width of a line at size 1.
pub(super) fn width(text: &str, weight: Weight) -> f64 {
    glyphs(text, weight).map(|glyph| glyph.advance).sum()
}

/// The outlines of a line at size 1, which begins at the origin on its baseline.
pub(super) fn outlines(text: &str, weight: Weight) -> BezPath {
    let face = weight.face();
    let scale = 1.0 / f64::from(face.units_per_em());
    let mut pen = Pen { path: BezPath::new(), placement: Affine::scale_non_uniform(scale, -scale) };
    for glyph in glyphs(text, weight) {
        face.outline_glyph(glyph.id, &mut pen);
        pen.placement = pen.placement.then_translate((glyph.advance, 0.0).into());
    }
    pen.path
}

struct Pen {
    path: BezPath,
    placement: Affine,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> Point {
        self.placement * Point::new(x.into(), y.into())
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.at(x1, y1), self.at(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.curve_to(self.at(x1, y1), self.at(x2, y2), self.at(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
