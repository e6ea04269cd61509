//! `chicane simulate`.

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};

use super::output::{Output, inputs};
use super::table::{TableArguments, open_rules, open_track, setting};
use super::{Failure, Outcome, shell, tell, warn};
use crate::compile::Driver;
use crate::diagnostic::words;
use crate::files::disk;
use crate::playtest::{self, CsvWriter, Playtest, PlaytestStage, Report, Version};

/// Have bots play a game many times, and report what happened
///
/// The seats play at random unless --seats says otherwise. Ctrl-C stops, and reports on the games so far.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  chicane simulate gear-race monza --seats quick --html monza.html
  chicane simulate sprint-cup --against sprint-cup-wet
  chicane simulate gear-race --sweep durability=4..12")]
pub(super) struct Arguments {
    /// The game
    rules: String,
    /// The track [default: the game's own]
    track: Option<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "1000")]
    games: NonZero<u64>,
    #[command(flatten)]
    table: TableArguments,
    /// How many games to play at once. The results are the same [default: one for each processor]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    /// Also write a line for each game to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write the report, with charts and heat maps, as one web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Compare with another game or variant, on the same seeds
    #[arg(long, value_name = "RULES")]
    against: Option<String>,
    /// Compare with another track
    #[arg(long, value_name = "TRACK")]
    against_track: Option<String>,
    /// Compare with another value of an option or a rule
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    against_set: Vec<(String, i32)>,
    /// Try several values of an option, as in `laps=1..5` or `laps=2,4,8`; `laps` alone tries its whole range
    #[arg(long, value_name = "NAME=VALUES", value_parser = sweep)]
    #[arg(conflicts_with_all = ["against", "against_track", "against_set"])]
    sweep: Option<(String, Vec<i32>)>,
}

static STOP: AtomicBool = AtomicBool::new(false);

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Outcome {
    if arguments.table.seats.contains(&Driver::Human) {
        return Err(Failure::Usage(
            "only bots can take a playtest's seats: random, quick or search".to_owned(),
        ));
    }
    let versions = arguments.versions()?;
    let [table, page] = arguments.outputs(&versions)?;
    let threads = arguments.threads.or_else(|| std::thread::available_parallelism().ok());
    let mut playtest =
        Playtest::of(versions.clone(), versions[0].program.setup().seed, arguments.games.get())?
            .with_threads(threads.map_or(1, NonZero::get));
    let played = arguments.play(&mut playtest, &versions, table);
    if playtest.games() == 0 {
        return played;
    }

    // A file that cannot be written must not cost the report, nor a closed pipe the file.
    let reports = playtest.reports();
    let page = page.map(|mut page| page.write(playtest::to_html(&reports).as_bytes()));
    let printed = arguments.print(&reports, out);
    let failed =
        reports.iter().enumerate().find_map(|(index, report)| Some((index, report.first_failure.as_ref()?)));
    if let Some((index, (number, why))) = failed {
        let command = arguments.command_to_replay(index, &reports[index], *number);
        tell(format_args!("\n{why}\n\nTo see that game:\n  {command}"));
    }
    played?;
    page.transpose()?;
    if failed.is_some() { Err(Failure::Reported) } else { printed }
}

impl Arguments {
    fn versions(&self) -> Outcome<Vec<Version>> {
        let rules = open_rules(&self.rules)?;
        let track = open_track(&rules, self.track.as_deref())?;
        let version = Version::new(&rules, track.clone(), &self.table.setup(&rules, |_| Driver::Random)?)?;
        warn(version.program.warnings());
        if let Some((name, values)) = &self.sweep {
            let option = rules.settings().into_iter().find(|option| option.name == *name);
            let (low, high) = option.and_then(|option| option.bounds).unwrap_or((0, 1));
            let values = if values.is_empty() { &Version::values_within(low..=high) } else { values };
            return Ok(version.sweep(name, values)?);
        }
        if self.against.is_none() && self.against_track.is_none() && self.against_set.is_empty() {
            return Ok(vec![version]);
        }
        let rules = self.against.as_deref().map_or(Ok(rules), open_rules)?;
        let track = match (&self.against_track, &self.track, &self.against) {
            (None, Some(_), _) | (None, _, None) => track,
            (name, ..) => open_track(&rules, name.as_deref())?,
        };
        let versions = version.against(&rules, track, &self.against_set)?;
        let known = versions[0].program.warnings();
        warn(versions[1].program.warnings().iter().filter(|warning| !known.contains(warning)));
        Ok(versions)
    }

    /// The CSV file and the web page.
    fn outputs(&self, versions: &[Version]) -> Outcome<[Option<Output>; 2]> {
        let whole = |path: &Option<PathBuf>| std::path::absolute(path.as_ref()?).ok();
        if self.csv.as_deref().is_some_and(|path| !disk::is_stream(path))
            && whole(&self.csv) == whole(&self.html)
        {
            return Err(Failure::Usage(
                "--csv and --html name one file; give one of them another name".to_owned(),
            ));
        }
        let programs = || versions.iter().map(|version| &version.program);
        let inputs = inputs(
            programs().map(|program| &program.rules),
            programs().filter_map(|program| program.track.as_deref()),
        );
        let output =
            |path: &Option<PathBuf>| path.as_deref().map(|path| Output::new(path, &inputs)).transpose();
        Ok([output(&self.csv)?, output(&self.html)?])
    }

    /// Fails if the CSV file cannot be written.
    fn play(&self, playtest: &mut Playtest, versions: &[Version], table: Option<Output>) -> Outcome {
        let cannot_write = |error| disk::failure("write", self.csv.as_deref().unwrap_or("".as_ref()), &error);
        let draft = table.as_ref().map(Output::begin_table).transpose()?;
        let csv = draft.as_ref().map(|draft| CsvWriter::new(draft, versions));
        let (mut csv, mut written) = (csv.transpose().map_err(cannot_write)?, Ok(()));
        // Without the handler, Ctrl-C simply ends the program, as a second one does.
        let _unhandled = ctrlc::set_handler(|| {
            if STOP.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
        let style = ProgressStyle::with_template("{bar:32} {human_pos} of {human_len} games, {eta} to go");
        let bar =
            ProgressBar::new(self.games.get()).with_style(style.unwrap_or(ProgressStyle::default_bar()));
        let start = Instant::now();
        while playtest.stage() == PlaytestStage::Playing && !STOP.load(Ordering::Relaxed) {
            playtest.step();
            bar.set_position(playtest.games());
            let lines = csv.as_mut().map(|csv| playtest.latest().try_for_each(|game| csv.write(game)));
            if let Some(Err(error)) = lines {
                csv = None;
                written = Err(error);
            }
        }
        let ending = match playtest.stage() {
            PlaytestStage::Playing => "stopped after",
            PlaytestStage::Done => "played",
            PlaytestStage::GaveUp => "no game finishes, so gave up after",
        };
        bar.finish_and_clear();
        let games = words::count(playtest.games() as usize, "game");
        tell(format_args!("{ending} {games} in {:.1} s", start.elapsed().as_secs_f64()));
        written.and(csv.map_or(Ok(()), CsvWriter::finish)).map_err(cannot_write)?;
        Ok(table.zip(draft.as_ref()).map_or(Ok(()), |(mut table, draft)| table.finish_table(draft))?)
    }

    fn print(&self, reports: &[Report], out: &mut impl Write) -> Outcome {
        if self.json {
            return Ok(writeln!(out, "{}", playtest::to_json(reports))?);
        }
        write!(out, "{}", playtest::to_text(reports))?;
        if let Some(notable) = reports[0].notable.first().filter(|_| reports.len() == 1) {
            let command = self.command_to_replay(0, &reports[0], notable.game.number);
            writeln!(out, "\nTo see a game, give its seed:\n  {command}")?;
        }
        if self.table.seats.is_empty() {
            writeln!(out, "\nThese bots chose at random. `--seats quick` gives more realistic figures.")?;
        }
        Ok(())
    }

    fn command_to_replay(&self, version: usize, report: &Report, game: u64) -> String {
        let rules = self.against.as_ref().filter(|_| version > 0).unwrap_or(&self.rules);
        let track = self.against_track.as_ref().filter(|_| version > 0).or(self.track.as_ref());
        let (players, drivers) = (report.program.seats(), report.drivers());
        let files: Vec<String> = [rules].into_iter().chain(track).map(|name| shell::quote(name)).collect();
        let settings: String = report.settings().iter().map(|setting| format!(" --set {setting}")).collect();
        let (files, seats, seed) = (files.join(" "), drivers.join(","), report.seed_of_game(game));
        format!("chicane play {files} --players {players} --seats {seats}{settings} --seed {seed}")
    }
}

/// With no values, the list is empty.
fn sweep(text: &str) -> Result<(String, Vec<i32>), String> {
    let Some((name, list)) = text.split_once('=') else { return Ok((text.trim().to_owned(), Vec::new())) };
    let value = |text: &str| {
        setting(&format!("={text}"))
            .map(|(_, value)| value)
            .map_err(|_| "write the values like `laps=1..5` or `laps=2,4,8`".to_owned())
    };
    let values = match list.split_once("..") {
        Some((low, high)) => Version::values_within(value(low)?..=value(high)?),
        None => list.split(',').map(value).collect::<Result<_, _>>()?,
    };
    if values.len() < 2 {
        return Err("a sweep needs two values or more, the lowest first, as in `laps=1..5`".to_owned());
    }
    Ok((name.trim().to_owned(), values))
}
