//! `chicane import`.

use std::f64::consts::PI;
use std::io::Write;
use std::path::PathBuf;

use super::output::{Output, inputs};
use super::table::open_rules;
use super::{Outcome, tell, warn};
use crate::diagnostic::{Diagnostic, Source, words};
use crate::files::disk;
use crate::import::{self, FitSettings};
use crate::limits;
use crate::picture::Layout;
use crate::picture::geometry::turn;
use crate::track::Track;

/// Make a track from a circuit's outline in GeoJSON, GPX, KML, CSV or SVG
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The outline
    file: PathBuf,
    /// The track file to write [default: print it]
    #[arg(short, long, value_name = "TRACK.toml")]
    output: Option<PathBuf>,
    /// Squares in a lap [default: as many as the shape needs]
    #[arg(long, value_name = "N")]
    squares: Option<usize>,
    /// Lanes all the way round
    #[arg(long, value_name = "N", default_value_t = FitSettings::default().lanes)]
    lanes: usize,
    /// Race against the order of the file's points
    #[arg(long)]
    reverse: bool,
    /// How far round the outline the line stands, such as 25% or 0.25 [default: on a straight]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    start: Option<f64>,
    /// One of several circuits in the file, by its number or its name
    #[arg(long, value_name = "NAME")]
    circuit: Option<String>,
    /// Make an open road, even if the line ends near its beginning
    #[arg(long, conflicts_with_all = ["closed", "start"])]
    open: bool,
    /// Make a lap, even if the line ends far from its beginning
    #[arg(long)]
    closed: bool,
    /// Place this game's marks [default: those of the built-in games]
    #[arg(long)]
    rules: Option<String>,
    /// The track's title [default: the name in the file]
    #[arg(long, value_name = "TITLE")]
    name: Option<String>,
}

const EXAMPLES: &str = "\
Examples:
  chicane import lap.gpx -o kart-track.toml
  chicane import drawing.svg -o park.toml --squares 80 --reverse --start 25%
  chicane import circuits.geojson --circuit monza --rules gear-race -o monza.toml";

fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().replace(',', ".").parse().map(|number: f64| number / whole);
    share
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("give a share of the lap, such as 25% or 0.25")
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Outcome {
    let source = disk::read(&arguments.file, limits::IMPORT_BYTES)?;
    let rules = arguments.rules.as_deref().map(open_rules).transpose()?;
    let inputs = [inputs(&rules, []), vec![arguments.file.clone()]].concat();
    let output = arguments.output.as_deref().map(|path| Output::new(path, inputs)).transpose()?;
    let outlines = import::read(&source)?;
    let outline = import::choose(&outlines, arguments.circuit.as_deref())?;
    let settings = FitSettings {
        name: arguments.name.clone().unwrap_or_else(|| outline.name.clone()),
        closed: arguments.closed || (outline.closed && !arguments.open),
        squares: arguments.squares,
        lanes: arguments.lanes,
        start: arguments.start,
        reverse: arguments.reverse,
        keep_coordinates: false,
        marks: match &rules {
            Some(rules) => rules.marks().to_vec(),
            None => import::built_in_marks(),
        },
        ..FitSettings::default()
    };
    settings.check()?;
    let fitted = import::fit(&outline.points, &settings);
    let text = fitted.map_err(|error| import::about_the_file(error, &source))?.to_toml();
    let track = Track::parse(&Source::new(&settings.name, &text))?;
    let layout = Layout::new(&track);
    warn(&doubts(&settings, &layout));
    match output.zip(arguments.output.as_ref()) {
        Some((mut output, path)) => {
            output.write(text.as_bytes())?;
            writeln!(out, "Wrote {}: {}.", disk::shown(path), summary(&track, &layout))?;
        }
        None => {
            out.write_all(text.as_bytes())?;
            tell(summary(&track, &layout));
        }
    }
    Ok(())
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
