//! Importing from end to end: the bytes of a file go in, and a track comes out.

use std::f64::consts::PI;

use super::{Columns, FitSettings, Reading, about_the_file, choose, fit, left_out, read, unpack};
use crate::check::Rules;
use crate::diagnostic::{Diagnostic, Diagnostics, Source, words};
use crate::picture::geometry::turn;
use crate::picture::{Layout, default_marks};
use crate::track::Track;

/// What to make of an outline. The default suits most files.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImportSettings {
    /// The track's title; absent for the name in the file.
    pub title: Option<String>,
    /// One of several circuits in the file, by its number or its name.
    pub circuit: Option<String>,
    /// The columns of a table that hold its points; absent for those with the usual headings.
    pub columns: Option<Columns>,
    /// A lap, or an open road; absent for a lap if the line ends near its beginning.
    pub closed: Option<bool>,
    /// Squares in a lap; absent for as many as the shape needs.
    pub squares: Option<usize>,
    /// Lanes all the way round.
    pub lanes: usize,
    /// How far round the outline the line stands, from 0 to 1; absent for a straight.
    pub start: Option<f64>,
    /// Whether to race against the order of the file's points.
    pub reverse: bool,
}

impl Default for ImportSettings {
    fn default() -> Self {
        let lanes = FitSettings::default().lanes;
        Self {
            title: None,
            circuit: None,
            columns: None,
            closed: None,
            squares: None,
            lanes,
            start: None,
            reverse: false,
        }
    }
}

/// A track made from an outline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// Its [source](Track::source) is the text to save.
    pub track: Track,
    /// Its name, size and direction, in a line.
    pub summary: String,
    /// What was left out, or may not be as its author meant.
    pub warnings: Vec<Diagnostic>,
}

/// Makes a track from the `bytes` of an outline, in a file that messages call `file_name`.
///
/// It gets the marks of `rules`, or those of the built-in motor games.
pub fn import_track(
    file_name: &str,
    bytes: &[u8],
    rules: Option<&Rules>,
    settings: &ImportSettings,
) -> Result<Import, Diagnostics> {
    let source = unpack(file_name, bytes)?;
    let Reading { outlines, mut warnings } = read(&source, settings.columns.as_ref())?;
    let outline = choose(&outlines, settings.circuit.as_deref())?;
    warnings.extend(left_out(&outlines, outline).filter(|_| settings.circuit.is_none()));
    let settings = FitSettings {
        name: settings.title.clone().unwrap_or_else(|| outline.name.clone()),
        closed: settings.closed.unwrap_or(outline.closed),
        squares: settings.squares,
        lanes: settings.lanes,
        start: settings.start,
        reverse: settings.reverse,
        keep_coordinates: false,
        marks: rules.map_or(default_marks(), Rules::marks).to_vec(),
        ..FitSettings::default()
    };
    settings.check()?;
    let file = fit(&outline.points, &settings).map_err(|error| about_the_file(error, &source))?;
    let track = Track::parse(&Source::new(&settings.name, file.to_toml()))?;
    let layout = Layout::new(&track);
    warnings.extend(doubts(&settings, &layout));
    Ok(Import { summary: summary(&track, &layout), warnings, track })
}

fn doubts(settings: &FitSettings, layout: &Layout) -> Vec<Diagnostic> {
    let mut doubts = Vec::new();
    if settings.marks.iter().all(|mark| mark.role.is_none()) {
        doubts.push(
            Diagnostic::warning("the track has no marks, since the game does not say what its marks mean")
                .hint("add `means curve`, `means limit`, `means line`, `means pit_lane` or `means pit_box` to a `mark`"),
        );
    }
    if settings.start.is_some() && !settings.closed {
        doubts.push(
            Diagnostic::warning("this line is an open road, which starts at an end whatever `--start` says")
                .hint("add `--closed` to make a lap of it"),
        );
    }
    if !layout.faults().is_empty() {
        doubts.push(
            Diagnostic::warning("some squares overlap or are crushed")
                .hint("try more `--squares` or another `--start`, or move the points in the editor"),
        );
    }
    doubts
}

/// Such as "Monza, 90 squares of 2 lanes, clockwise".
fn summary(track: &Track, layout: &Layout) -> String {
    let left_lane = track.main_sections().iter().flat_map(|section| &section.lanes[0]);
    let headings: Vec<_> = left_lane.map(|id| layout.square(*id).heading).collect();
    let course = match headings.windows(2).map(|two| turn(two[0], two[1])).sum::<f64>() {
        _ if !track.is_closed() => "an open road",
        turned if turned > PI => "clockwise",
        turned if turned < -PI => "anticlockwise",
        _ => "a figure of eight",
    };
    let squares = words::count(track.length() as usize, "square");
    format!("{}, {squares} of {}, {course}", track.name(), words::count(track.file().lanes.into(), "lane"))
}
