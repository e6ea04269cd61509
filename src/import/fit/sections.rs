//! Writes stretches as named sections with round numbers.

use kurbo::Point;

use super::road::Hand;
use super::stretches::{Shape, Stretch};
use crate::import::curve::Curve;
use crate::track::{SectionEntry, Side, SquareCount};

/// As few decimals as keep a point within a twentieth of a square.
#[derive(Clone, Copy)]
pub(super) struct Precision {
    parts_of_one: f64,
}

impl Precision {
    pub fn for_squares_of(length: f64) -> Self {
        Self { parts_of_one: 10_f64.powf((10.0 / length).log10().ceil().max(0.0)) }
    }

    pub fn round(self, point: Point) -> Point {
        ((point.to_vec2() * self.parts_of_one).round() / self.parts_of_one).to_point()
    }

    pub fn round_down(self, length: f64) -> f64 {
        (length * self.parts_of_one + 1e-6).floor() / self.parts_of_one
    }
}

/// One section for each stretch of `centre_line`, its points moved by `place`.
pub(super) fn sections(
    stretches: &[Stretch],
    centre_line: &Curve,
    place: impl Fn(Point) -> Point,
) -> Vec<SectionEntry> {
    let section = |(stretch, name): (&Stretch, String)| {
        let squares = if stretch.has_equal_lanes() {
            SquareCount::Each(stretch.rows.len() as u32)
        } else {
            SquareCount::PerLane(stretch.squares.iter().map(|&count| count as u32).collect())
        };
        let side = if stretch.hand == Hand::Left { Side::Left } else { Side::Right };
        SectionEntry {
            inside: (stretch.shape == Shape::Corner && stretch.squares.len() > 1).then_some(side),
            through: stretch.through.iter().copied().map(&place).collect(),
            ..SectionEntry::new(name, squares)
        }
    };
    let mut sections: Vec<_> =
        stretches.iter().zip(names(stretches, centre_line.closed)).map(section).collect();
    if let (false, Some(last), Some(end)) =
        (centre_line.closed, sections.last_mut(), centre_line.points.last())
    {
        last.through.push(place(*end));
    }
    sections
}

fn names(stretches: &[Stretch], closed: bool) -> Vec<String> {
    let last = stretches.len() - 1;
    let mut counts = [0; 3];
    let name = |(index, stretch): (usize, &Stretch)| {
        let word = match stretch.shape {
            Shape::Corner => "Turn",
            _ if index == 0 => return if closed { "Main straight" } else { "Start" }.to_owned(),
            _ if index == last => return if closed { "Grid" } else { "Finish" }.to_owned(),
            Shape::Bend => "Bend",
            Shape::Straight => "Straight",
        };
        let count = &mut counts[stretch.shape as usize];
        *count += 1;
        format!("{word} {count}")
    };
    stretches.iter().enumerate().map(name).collect()
}
