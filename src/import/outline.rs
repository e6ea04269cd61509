//! A line read from a file, and the choice among several.

use kurbo::Point;
use serde::{Deserialize, Serialize};

use super::curve::{Curve, extent};
use super::laps;
use crate::diagnostic::{Diagnostic, words};
use crate::picture::geometry::length_through;

/// One circuit or road of a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    pub(super) is_in_metres: bool,
    /// A pit lane, a background or another layout, which is taken only if it is asked for.
    pub(super) is_incidental: bool,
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
        Some(Self {
            name: names.remove(0),
            other_names: names,
            points,
            closed,
            is_in_metres: false,
            is_incidental: false,
        })
    }

    /// Its name, with the others in brackets.
    pub fn label(&self) -> String {
        if self.other_names.is_empty() {
            self.name.clone()
        } else {
            format!("{} ({})", self.name, self.other_names.join(", "))
        }
    }

    /// Such as "Club: a lap of 1.2 km".
    pub fn description(&self) -> String {
        let length = match self.length() {
            metres if self.is_in_metres && metres >= 1000.0 => format!("{:.1} km", metres / 1000.0),
            metres if self.is_in_metres => format!("{metres:.0} m"),
            length => words::count(length.round() as usize, "unit"),
        };
        format!("{}: {} of {length}", self.label(), if self.closed { "a lap" } else { "an open line" })
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.other_names)
    }

    fn length(&self) -> f64 {
        length_through(&self.points)
    }
}

/// The outline that `wanted` names: by its number from 1, by a name, or by part of one. With nothing wanted, the only
/// outline, one that dwarfs the rest, or the only lap among shorter open lines. An error lists the choices.
pub fn choose<'a>(outlines: &'a [Outline], wanted: Option<&str>) -> Result<&'a Outline, Diagnostic> {
    const DWARFS: f64 = 2.0;
    let all: Vec<usize> = (0..outlines.len()).collect();
    let keep = |test: &dyn Fn(&Outline) -> bool| -> Vec<usize> {
        all.iter().copied().filter(|&index| test(&outlines[index])).collect()
    };
    let Some(wanted) = wanted.map(str::trim) else {
        let are_all_incidental = outlines.iter().all(|outline| outline.is_incidental);
        let counts = |outline: &&Outline| are_all_incidental || !outline.is_incidental;
        let longest = outlines.iter().filter(counts).max_by(|a, b| a.length().total_cmp(&b.length()));
        let (most, is_lap) = longest.map_or((0.0, false), |outline| (outline.length(), outline.closed));
        let is_rival = |outline: &Outline| {
            counts(&outline) && outline.length() * DWARFS > most && (outline.closed || !is_lap)
        };
        return match keep(&is_rival)[..] {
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

/// A warning that lists the other lines of a file, if it has any beside `chosen`.
pub fn left_out(outlines: &[Outline], chosen: &Outline) -> Option<Diagnostic> {
    const MOST_LISTED: usize = 10;
    let mut others: Vec<usize> =
        (0..outlines.len()).filter(|&at| !std::ptr::eq(&outlines[at], chosen)).collect();
    others.sort_by(|&a, &b| outlines[b].length().total_cmp(&outlines[a].length()));
    let message =
        format!("took {}, and left out {}", chosen.description(), words::count(others.len(), "other line"));
    let warning =
        Diagnostic::warning(message).hint("to take another, give `--circuit` its number or its name");
    (!others.is_empty()).then(|| warning.note(list(outlines, &others, MOST_LISTED)))
}

fn listing(message: String, outlines: &[Outline], indexes: &[usize]) -> Diagnostic {
    const MOST_LISTED: usize = 100;
    Diagnostic::error(message).hint("choose one with `--circuit`, by its number or its name").note(list(
        outlines,
        indexes,
        MOST_LISTED,
    ))
}

fn list(outlines: &[Outline], indexes: &[usize], most: usize) -> String {
    let line = |&index: &usize| format!("{:>3}  {}", index + 1, outlines[index].description());
    let mut lines: Vec<String> = indexes.iter().take(most).map(line).collect();
    if indexes.len() > most {
        lines.push(format!("and {} more", words::thousands(indexes.len() - most)));
    }
    lines.join("\n")
}
