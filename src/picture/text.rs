//! A line of text, and how it is fitted and wrapped.

use kurbo::{Affine, Point, Vec2};

use super::font::{self, Weight};
use super::palette::Paint;

/// A line with more letters would have to be set too small to read.
const LONGEST_LINE: usize = 300;

/// `text`, ending in dots if it has more than `letters`.
pub(super) fn cut_short(text: &str, letters: usize) -> String {
    text.char_indices().nth(letters).map_or_else(|| text.to_owned(), |(at, _)| format!("{}...", &text[..at]))
}

/// One line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub text: String,
    /// The middle of its width and of the height of its capitals.
    pub centre: Point,
    /// The size of the font.
    pub size: f64,
    /// Clockwise about the centre, in radians.
    pub angle: f64,
    pub weight: Weight,
    pub paint: Paint,
}

impl Text {
    pub(super) fn new(
        text: impl Into<String>,
        centre: Point,
        size: f64,
        weight: Weight,
        paint: Paint,
    ) -> Self {
        Self { text: text.into(), centre, size, angle: 0.0, weight, paint }
    }

    pub(super) fn width(&self) -> f64 {
        font::width(&self.text, self.weight) * self.size
    }

    /// Made smaller, if need be, to be no wider than `width`.
    pub(super) fn fitted(mut self, width: f64) -> Self {
        if self.text.len() > LONGEST_LINE {
            self.text = cut_short(&self.text, LONGEST_LINE);
        }
        Self { size: self.size * (width / self.width().max(1e-12)).min(1.0), ..self }
    }

    /// Moved so that it begins where its middle was.
    pub(super) fn flush_left(self) -> Self {
        Self { centre: self.centre + Vec2::new(self.width() / 2.0, 0.0), ..self }
    }

    /// Broken between words into lines no wider than `width`, all still at one place.
    pub(super) fn wrapped(&self, width: f64) -> Vec<Self> {
        let measure = |text: &str| font::width(text, self.weight) * self.size;
        let (mut lines, mut used): (Vec<String>, f64) = (Vec::new(), 0.0);
        let words = self.text.split_whitespace().flat_map(|word| {
            // A word that would have to be set at under half its size is broken anywhere, as Chinese is.
            let is_too_long = measure(word) > 2.0 * width || word.chars().any(|letter| letter >= '\u{2e80}');
            let parts = word.split_inclusive(move |_| is_too_long);
            std::iter::once(" ").chain(std::iter::repeat("")).zip(parts)
        });
        for (gap, word) in words {
            used += measure(gap) + measure(word);
            match lines.last_mut() {
                Some(line) if used <= width => line.extend([gap, word]),
                _ => {
                    lines.push(word.to_owned());
                    used = measure(word);
                }
            }
        }
        lines.into_iter().map(|text| Self { text, ..*self }.fitted(width)).collect()
    }

    /// Takes a line set at size 1, which begins at the origin on its baseline, to its place.
    pub(super) fn placement(&self) -> Affine {
        let to_start = Vec2::new(-font::width(&self.text, self.weight), font::CAPITAL_HEIGHT) / 2.0;
        Affine::translate(to_start)
            .then_scale(self.size)
            .then_rotate(self.angle)
            .then_translate(self.centre.to_vec2())
    }
}
