//! `chicane import`.

use std::io::Write;
use std::path::PathBuf;

use super::output::{Output, inputs};
use super::table::NamedGame;
use super::{Fallible, tell, warn};
use crate::files::disk;
use crate::import::{Columns, ImportSettings, import_track};
use crate::limits;

/// Make a track from a circuit's outline: a map, a drawing, a lap logger's file or a table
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
    #[arg(long, value_name = "N", default_value_t = ImportSettings::default().lanes)]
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
    /// The column of a table that holds latitudes, by its heading or its number
    #[arg(long, value_name = "COLUMN", requires = "longitude", conflicts_with_all = ["x", "y"])]
    latitude: Option<String>,
    /// The column that holds longitudes
    #[arg(long, value_name = "COLUMN", requires = "latitude")]
    longitude: Option<String>,
    /// In place of those, the column that counts eastwards in any unit
    #[arg(long, value_name = "COLUMN", requires = "y")]
    x: Option<String>,
    /// The column that counts northwards
    #[arg(long, value_name = "COLUMN", requires = "x")]
    y: Option<String>,
    /// Make an open road, even if the line ends near its beginning
    #[arg(long, conflicts_with_all = ["closed", "start"])]
    open: bool,
    /// Make a lap, even if the line ends far from its beginning
    #[arg(long)]
    closed: bool,
    /// Place this game's marks [default: those of the built-in motor games]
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
  chicane import log.csv -o log.toml --latitude Breite --longitude Laenge
  chicane import circuits.geojson --circuit monza --rules gear-race -o monza.toml";

fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().replace(',', ".").parse().map(|number: f64| number / whole);
    share
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("give a share of the lap, such as 25% or 0.25")
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Fallible {
    let bytes = disk::read_bytes(&arguments.file, limits::IMPORT_BYTES)?;
    let rules = arguments.rules.as_deref().map(NamedGame::open).transpose()?.map(|game| game.rules);
    let inputs = [inputs(&rules, []), vec![arguments.file.clone()]].concat();
    let output = arguments.output.as_deref().map(|path| Output::new(path, inputs)).transpose()?;
    let settings = ImportSettings {
        title: arguments.name.clone(),
        circuit: arguments.circuit.clone(),
        columns: arguments.columns(),
        closed: (arguments.closed || arguments.open).then_some(arguments.closed),
        squares: arguments.squares,
        lanes: arguments.lanes,
        start: arguments.start,
        reverse: arguments.reverse,
    };
    let imported = import_track(&disk::shown(&arguments.file), &bytes, rules.as_ref(), &settings)?;
    warn(&imported.warnings);
    let text = imported.track.source().text();
    match output.zip(arguments.output.as_ref()) {
        Some((mut output, path)) => {
            output.write(text.as_bytes())?;
            writeln!(out, "Wrote {}: {}.", disk::shown(path), imported.summary)?;
        }
        None => {
            out.write_all(text.as_bytes())?;
            tell(imported.summary);
        }
    }
    Ok(())
}

impl Arguments {
    fn columns(&self) -> Option<Columns> {
        let degrees = self.longitude.clone().zip(self.latitude.clone());
        let plan = self.x.clone().zip(self.y.clone()).map(|(x, y)| Columns::Plan { x, y });
        degrees.map(|(longitude, latitude)| Columns::Degrees { longitude, latitude }).or(plan)
    }
}
