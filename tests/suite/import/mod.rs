//! From an outline file to a track.

mod bad_files;
#[cfg(feature = "cli")]
mod command;
mod fit;
mod formats;
mod laps;
mod marking;
mod networks;
mod real_files;
mod tables;

use chicane::diagnostic::Source;
use chicane::import::{self, Outline};
use kurbo::Point;

/// A clockwise lap in metres east and north, shaped like an L so that a mirror image or a half turn would show.
const ELL: [(f64, f64); 6] =
    [(0.0, 0.0), (0.0, 1200.0), (400.0, 1200.0), (400.0, 400.0), (900.0, 400.0), (900.0, 0.0)];

fn outlines(text: &str) -> Vec<Outline> {
    import::read(&Source::new("old-airfield.txt", text), None)
        .unwrap_or_else(|error| panic!("{error}"))
        .outlines
}

fn outline(text: &str) -> Outline {
    let mut found = outlines(text);
    assert_eq!(found.len(), 1);
    found.remove(0)
}

/// One piece of text for each corner of [`ELL`].
fn each_corner(write: impl Fn(f64, f64) -> String, between: &str) -> String {
    ELL.map(|(east, north)| write(east, north)).join(between)
}

/// The same with longitudes and latitudes, at 60° north, where a degree is 111,195 m northwards and half that eastwards.
fn each_position(write: impl Fn(f64, f64) -> String, between: &str) -> String {
    each_corner(|east, north| write(10.0 + east / 55_597.5, 60.0 + north / 111_195.0), between)
}

/// Checks that `outline` is [`ELL`] to within a metre, with north at the top of the page.
#[track_caller]
fn assert_is_ell(outline: &Outline) {
    assert!(outline.closed && outline.points.len() >= ELL.len(), "{outline:?}");
    for (point, (east, north)) in outline.points.iter().zip(ELL.iter().cycle()) {
        let from_first = (*point - outline.points[0]).to_point();
        assert!(from_first.distance(Point::new(*east, -north)) < 1.0, "{outline:?}");
    }
}
