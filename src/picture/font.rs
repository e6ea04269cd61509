//! The embedded font, so that a picture is the same on every machine, and stand-ins for the letters that it lacks.

use std::sync::LazyLock;

use kurbo::{Affine, BezPath, Point};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::files::fonts::{self, SystemFont};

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
    face: &'static Face<'static>,
    id: GlyphId,
    /// How far the next letter stands to the right, at size 1.
    advance: f64,
}

/// A font of this computer for a letter that the embedded one lacks. Scripts whose letters join up or run leftwards get
/// none, since they would come out wrong one by one.
fn stand_in(letter: char, weight: Weight) -> Option<&'static SystemFont> {
    let needs_shaping =
        matches!(letter, '\u{590}'..='\u{109f}' | '\u{1780}'..='\u{1cff}' | '\u{fb1d}'..='\u{fefc}');
    let is_lacking = weight.face().glyph_index(letter).is_none();
    (is_lacking && !needs_shaping && !letter.is_control()).then(|| fonts::with_letter(letter))?
}

/// The fonts of this computer that `text` needs, each as its file and the index of the face in it. It is for a window
/// that sets the text of a scene itself.
pub fn system_fonts_for(text: &str) -> impl Iterator<Item = (&'static [u8], u32)> {
    let fonts = text
        .chars()
        .filter(|letter| !letter.is_ascii())
        .filter_map(|letter| stand_in(letter, Weight::Regular));
    fonts.map(|font| (font.file, font.index))
}

/// One glyph for each character. One that no font has is an empty box.
fn glyphs(text: &str, weight: Weight) -> impl Iterator<Item = Glyph> {
    text.chars().map(move |letter| {
        let face = stand_in(letter, weight).map_or(weight.face(), |font| &font.face);
        let id = face.glyph_index(letter).unwrap_or_default();
        let advance = f64::from(face.glyph_hor_advance(id).unwrap_or(0)) / f64::from(face.units_per_em());
        Glyph { face, id, advance }
    })
}

/// Whether the embedded font is all that `text` is set in.
pub(super) fn is_embedded(text: &str, weight: Weight) -> bool {
    text.chars().all(|letter| stand_in(letter, weight).is_none())
}

/// The letters of `text` that no font has.
pub(super) fn missing(text: &str, weight: Weight) -> impl Iterator<Item = char> {
    text.chars().zip(glyphs(text, weight)).filter(|(_, glyph)| glyph.id.0 == 0).map(|(letter, _)| letter)
}

/// The width of a line at size 1.
pub(super) fn width(text: &str, weight: Weight) -> f64 {
    glyphs(text, weight).map(|glyph| glyph.advance).sum()
}

/// The outlines of a line at size 1, which begins at the origin on its baseline.
pub(super) fn outlines(text: &str, weight: Weight) -> BezPath {
    let mut pen = Pen { path: BezPath::new(), placement: Affine::IDENTITY };
    let mut across = 0.0;
    for glyph in glyphs(text, weight) {
        let scale = 1.0 / f64::from(glyph.face.units_per_em());
        pen.placement = Affine::scale_non_uniform(scale, -scale).then_translate((across, 0.0).into());
        glyph.face.outline_glyph(glyph.id, &mut pen);
        across += glyph.advance;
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
