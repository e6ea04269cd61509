//! Writes stretches as named sections with round numbers.

use kurbo::{Point, TranslateScale};

use super::road::LANE_WIDTH;
use super::stretches::{Shape, Stretch};
use crate::import::curve::Curve;
use crate::track::{SectionEntry, SquareCount, TrackFile};

/// A track with one section for each stretch of `centre_line`. `placing` leads from squares to the file's units.
pub(super) fn bare_track(
    name: &str,
    stretches: &[Stretch],
    centre_line: &Curve,
    placing: TranslateScale,
) -> TrackFile {
    // As few decimals as keep a point within a fortieth of a square.
    let parts_of_one = 10_f64.powf((20.0 / placing.scale).log10().ceil().max(0.0));
    let place =
        |point: Point| (((placing * point).to_vec2() * parts_of_one).round() / parts_of_one).to_point();
    let section = |(stretch, name): (&Stretch, String)| {
        let squares = if stretch.has_equal_lanes() {
            SquareCount::Each(stretch.rows.len() as u32)
        } else {
            SquareCount::PerLane(stretch.squares.iter().map(|&count| count as u32).collect())
        };
        SectionEntry {
            inside: (stretch.shape == Shape::Corner && stretch.squares.len() > 1).then_some(stretch.side),
            through: stretch.through.iter().copied().map(place).collect(),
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
    TrackFile {
        closed: centre_line.closed,
        lane_width: Some((placing.scale * LANE_WIDTH * parts_of_one).round() / parts_of_one),
        sections,
        ..TrackFile::new(name, stretches[0].squares.len() as u8)
    }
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
