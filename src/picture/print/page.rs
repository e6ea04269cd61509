//! A sheet of paper and the small things that are printed on many. Every size is in millimetres.

use kurbo::{Point, Rect, Size, Vec2};
use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::picture::{Paint, Shape, Text, Weight};

pub(super) const GREY: Paint = Paint::hex(0x666b72);
pub(super) const ACCENT: Paint = Paint::hex(0xb82d27);
pub(super) const HAIRLINE: f64 = 0.2;

/// A size of paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    A4,
    /// 297 by 420 mm.
    A3,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    #[doc(hidden)]
    pub const ALL: [Self; 3] = [Self::A4, Self::A3, Self::Letter];

    /// Such as "A4".
    pub fn name(self) -> &'static str {
        match self {
            Self::A4 => "A4",
            Self::A3 => "A3",
            Self::Letter => "Letter",
        }
    }

    /// Upright.
    pub(super) fn size(self) -> Size {
        match self {
            Self::A4 => Size::new(210.0, 297.0),
            Self::A3 => Size::new(297.0, 420.0),
            Self::Letter => Size::new(215.9, 279.4),
        }
    }
}

pub(super) struct Page {
    pub size: Size,
    /// A part of the board and where it is cut off. It goes beneath `shapes`.
    pub picture: Option<(Rect, Vec<Shape>)>,
    pub shapes: Vec<Shape>,
}

impl Page {
    pub fn new(size: Size) -> Self {
        Self { size, picture: None, shapes: Vec::new() }
    }

    /// One line that begins at `start`, made smaller if it is wider than `width`.
    pub fn write(&mut self, text: &str, start: Point, width: f64, style: Style) {
        self.shapes.push(Shape::Text(style.text(text, start).fitted(width).flush_left()));
    }

    /// All of `text` within `area`, wrapped and made as much smaller as that takes.
    pub fn fill_with_text(&mut self, text: &str, area: Rect, style: Style, is_centred: bool) {
        let sizes = std::iter::successors(Some(style.size), |size| Some(0.88 * size)).take(24);
        let mut tries =
            sizes.map(|size| Style { size, ..style }).map(|style| (style, style.lines(text, area.width())));
        let fits = |(style, lines): &(Style, Vec<String>)| {
            let is_narrow = |line: &String| style.text(line, Point::ZERO).width() <= area.width();
            lines.len() as f64 * 1.15 * style.size <= area.height() && lines.iter().all(is_narrow)
        };
        let (style, lines) = tries.find(fits).unwrap_or((style, vec![text.to_owned()]));
        for (index, line) in lines.iter().enumerate() {
            let y = area.center().y + (index as f64 - (lines.len() - 1) as f64 / 2.0) * 1.15 * style.size;
            match is_centred {
                true => self
                    .shapes
                    .push(Shape::Text(style.text(line, Point::new(area.center().x, y)).fitted(area.width()))),
                false => self.write(line, Point::new(area.x0, y), area.width(), style),
            }
        }
    }

    pub fn rule(&mut self, from: Point, to: Point, width: f64, paint: Paint) {
        self.shapes.push(Shape::line([from, to], width, paint));
    }

    /// A ruler that runs right from `start`, to check that the printer did not shrink the page.
    pub fn ruler(&mut self, start: Point, length: u32) {
        self.rule(start, start + Vec2::new(length.into(), 0.0), HAIRLINE, Paint::INK);
        for tick in 0..=length {
            let foot = start + Vec2::new(tick.into(), 0.0);
            let height = [(10, 2.6), (5, 1.8)]
                .iter()
                .find(|(every, _)| tick % every == 0)
                .map_or(1.0, |(_, height)| *height);
            self.rule(foot, foot - Vec2::new(0.0, height), 0.12, Paint::INK);
        }
        self.write(
            &format!("{length} mm"),
            start + Vec2::new(f64::from(length) + 2.0, -1.0),
            20.0,
            Style::SMALL,
        );
    }
}

/// A kind of lettering.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub size: f64,
    pub weight: Weight,
    pub paint: Paint,
}

impl Style {
    pub const TITLE: Self = Self { size: 9.0, weight: Weight::Bold, paint: Paint::INK };
    pub const HEADING: Self = Self { size: 4.4, weight: Weight::Bold, paint: ACCENT };
    pub const BODY: Self = Self { size: 3.4, weight: Weight::Regular, paint: Paint::INK };
    pub const STRONG: Self = Self { weight: Weight::Bold, ..Self::BODY };
    pub const SMALL: Self = Self { size: 2.7, weight: Weight::Regular, paint: GREY };

    pub fn text(self, text: &str, centre: Point) -> Text {
        Text::new(text, centre, self.size, self.weight, self.paint)
    }

    /// From one line to the next.
    pub fn leading(self) -> f64 {
        1.42 * self.size
    }

    /// `text` broken into lines no wider than `width`.
    pub fn lines(self, text: &str, width: f64) -> Vec<String> {
        self.text(text, Point::ZERO).wrapped(width).into_iter().map(|line| line.text).collect()
    }
}

/// Refuses a part of a PDF that needs more pages than anyone would print.
pub(super) fn check_page_count(pages: usize, part: &str, hint: &str) -> Result<(), Diagnostic> {
    if pages > limits::PAGES {
        return Err(
            Diagnostic::error(format!("{part} would take more than {} pages", limits::PAGES)).hint(hint)
        );
    }
    Ok(())
}
