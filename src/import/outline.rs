//! A line read from a file, and the choice among several.

use kurbo::Point;

use super::curve::{Curve, extent};
use super::laps;
use crate::diagnostic::{Diagnostic, words};
use crate::picture::geometry::length_through;

/// One circuit or road of a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// What the file calls it, or else the file's own name.
    pub name: String,
    /// Its place or its id, where the file gives them.
    pub other_names: Vec<String>,
    /// One lap at most, with y pointing down. Latitudes and longitudes have become metres.
    pub points: Vec<Point>,
    /// Whether it comes back to its beginning.
    pub closed: bool,
}

impl Outline {
    /// Nothing if the points make no line. The first of `names` is the main one.
    pub(super) fn new(mut names: Vec<String>, mut points: Vec<Point>) -> Option<Self> {
        laps::remove_spikes(&mut points);
        let trace = Curve::thinned(&points, false, extent(&points) / 2000.0)?;
        let (points, closed) = match laps::one_lap(&trace) {
            Some(lap) => (lap, true),
            None => (points, laps::closes(&trace)),
        };
        Some(Self { name: names.remove(0), other_names: names, points, closed })
    }

    /// Its name, with the others in brackets.
    pub fn label(&self) -> String {
        if self.other_names.is_empty() {
            self.name.clone()
        } else {
            format!("{} ({})", self.name, self.other_names.join(", "))
        }
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.other_names)
    }

    fn length(&self) -> f64 {
        length_through(&self.points)
    }
}

/// The outline that `wanted` names: by its number from 1, by a name, or by part of one. With nothing wanted, the only
/// outline, or one that dwarfs the rest, as a circuit does its pit lane. An error lists the choices.
pub fn choose<'a>(outlines: &'a [Outline], wanted: Option<&str>) -> Result<&'a Outline, Diagnostic> {
    const DWARFS: f64 = 3.0;
    let all: Vec<usize> = (0..outlines.len()).collect();
    let keep = |test: &dyn Fn(&Outline) -> bool| -> Vec<usize> {
        all.iter().copied().filter(|&index| test(&outlines[index])).collect()
    };
    let Some(wanted) = wanted.map(str::trim) else {
        let longest = outlines.iter().map(Outline::length).fold(0.0, f64::max);
        return match keep(&|outline| outline.length() * DWARFS > longest)[..] {
            [only] => Ok(&outlines[only]),
            _ => Err(listing(
                format!("this file holds {}", words::count(all.len(), "circuit")),
                outlines,
                &all,
            )),
        };
    };
    if let Some(numbered) =
        wanted.parse::<usize>().ok().and_then(|number| outlines.get(number.checked_sub(1)?))
    {
        return Ok(numbered);
    }
    let lower = wanted.to_lowercase();
    let mut found = keep(&|outline| outline.names().any(|name| name.to_lowercase() == lower));
    if found.is_empty() {
        found = keep(&|outline| outline.names().any(|name| name.to_lowercase().contains(&lower)));
    }
    match found[..] {
        [only] => Ok(&outlines[only]),
        [] => Err(listing(format!("this file holds no circuit called `{wanted}`"), outlines, &all)
            .suggest(wanted, outlines.iter().flat_map(Outline::names))),
        _ => Err(listing(
            format!("`{wanted}` could mean {}", words::count(found.len(), "circuit")),
            outlines,
            &found,
        )),
    }
}

fn listing(message: String, outlines: &[Outline], indexes: &[usize]) -> Diagnostic {
    const MOST_LISTED: usize = 100;
    let line = |&index: &usize| format!("{:>3}  {}", index + 1, outlines[index].label());
    let mut lines: Vec<String> = indexes.iter().take(MOST_LISTED).map(line).collect();
    if indexes.len() > MOST_LISTED {
        lines.push(format!("and {} more", words::thousands(indexes.len() - MOST_LISTED)));
    }
    Diagnostic::error(message)
        .hint("choose one with `--circuit`, by its number or its name")
        .note(lines.join("\n"))
}
