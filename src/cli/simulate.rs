//! `chicane simulate`.

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};

use super::output::{Output, inputs};
use super::table::{NamedGame, TableArguments, setting};
use super::{Failure, Fallible, saves, shell, tell, warn};
use crate::check::Rules;
use crate::compile::Driver;
use crate::diagnostic::words;
use crate::files::disk;
use crate::playtest::{self, CsvWriter, People, Playtest, PlaytestStage, Report, Version};

/// Have bots play a game many times, and report what happened
///
/// The seats play at random unless --seats says otherwise. Ctrl-C stops, and reports on the games so far.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  chicane simulate gear-race monza --seats trained --html monza.html
  chicane simulate sprint-cup-wet --against
  chicane simulate gear-race --sweep durability=4..12
  chicane simulate my-game.rules --saves game-night/")]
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
    /// Do not play again with weaker and stronger bots to see whether the findings of trained ones hold
    #[arg(long)]
    no_checks: bool,
    /// Compare with another game, on the same seeds. With no name, compare a variant with the game that it extends
    #[arg(long, value_name = "RULES")]
    against: Option<Option<String>>,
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
    /// Show people's figures beside the bots', from these saved games or folders of them
    ///
    /// The bots are then trained ones, with the players and options of most of the saves, unless you say otherwise.
    #[arg(long, value_name = "PATH", num_args = 1..)]
    #[arg(conflicts_with_all = ["against", "against_track", "against_set", "sweep"])]
    saves: Vec<PathBuf>,
}

const BAR_STEPS: u64 = 1_000;

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Fallible {
    refuse_people(&arguments.table)?;
    let save_files = saves::find(&arguments.saves)?;
    let mut versions = arguments.versions()?;
    let [table, page] = arguments.outputs(&versions, &save_files)?;
    let people = arguments.people(&save_files, &mut versions[0])?;
    let stop = stop_at_ctrl_c();
    let playtest = Playtest::of(versions.clone(), versions[0].program.setup().seed, arguments.games.get())?;
    let playtest = playtest.with_threads(threads(arguments.threads)).with_stop(&stop);
    let mut playtest = if arguments.no_checks { playtest.without_checks() } else { playtest };
    let played = arguments.play(&mut playtest, &versions, table);
    if playtest.games() == 0 {
        return played;
    }

    // A file that cannot be written must not cost the report, nor a closed pipe the file.
    let mut reports = playtest.reports();
    reports[0].people = people;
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

pub(super) fn refuse_people(table: &TableArguments) -> Fallible {
    if table.seats.contains(&Driver::Human) {
        let message = "only bots can take a playtest's seats: random, quick, easy, trained or search";
        return Err(Failure::Usage(message.to_owned()));
    }
    Ok(())
}

pub(super) fn threads(asked: Option<NonZero<usize>>) -> usize {
    asked.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get)
}

/// A flag that the first Ctrl-C sets. The second ends the program, as the first does if no handler can be had.
pub(super) fn stop_at_ctrl_c() -> Arc<AtomicBool> {
    let stop = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&stop);
    let _unhandled = ctrlc::set_handler(move || {
        if flag.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
    stop
}

fn base_of(rules: &Rules) -> Fallible<Rules> {
    let title = rules.title();
    let refusal = || Failure::Usage(format!("{title} extends no other game, so name one after --against"));
    Ok(rules.base().ok_or_else(refusal)??)
}

impl Arguments {
    fn versions(&self) -> Fallible<Vec<Version>> {
        let game = NamedGame::open(&self.rules)?;
        let track = game.track(self.track.as_deref())?;
        // Beside people, bots that play at random would differ in everything.
        let driver = if self.saves.is_empty() { Driver::Random } else { Driver::Trained };
        let setup = game.table(&self.table).setup(&game.rules, |_| driver)?;
        let version = Version::new(&game.rules, track.clone(), &setup)?;
        warn(version.program.warnings());
        if let Some((name, values)) = &self.sweep {
            let option = game.rules.settings().into_iter().find(|option| option.name == *name);
            let (low, high) = option.and_then(|option| option.bounds).unwrap_or((0, 1));
            let values = if values.is_empty() { &Version::values_within(low..=high) } else { values };
            return Ok(version.sweep(name, values)?);
        }
        if self.against.is_none() && self.against_track.is_none() && self.against_set.is_empty() {
            return Ok(vec![version]);
        }
        let other = match &self.against {
            Some(Some(name)) => NamedGame::open(name)?,
            Some(None) => NamedGame { rules: base_of(&game.rules)?, ..game },
            None => game,
        };
        let track = match (&self.against_track, &self.track, &self.against) {
            (None, Some(_), _) | (None, _, None) => track,
            (name, ..) => other.track(name.as_deref())?,
        };
        let mut versions = version.against(&other.rules, track, &self.against_set)?;
        // The game that was named first is the author's, unless the other is a variant of it.
        versions[1].is_baseline = self.against.is_some() && !versions[1].extends(&versions[0]);
        let known = versions[0].program.warnings();
        warn(versions[1].program.warnings().iter().filter(|warning| !known.contains(warning)));
        Ok(versions)
    }

    /// Sums up the saves. If no flag has said how `tested` is set up, it becomes as most of them were.
    fn people(&self, save_files: &[PathBuf], tested: &mut Version) -> Fallible<Option<People>> {
        if save_files.is_empty() {
            return Ok(None);
        }
        let saves = saves::replay(save_files, tested);
        let TableArguments { players, seats, settings, .. } = &self.table;
        if players.is_none() && seats.len() < 2 && settings.is_empty() {
            *tested = saves::as_most_were_played(tested.clone(), &saves)?;
        }
        Ok(Some(People::of(saves, &tested.program)))
    }

    /// The CSV file and the web page.
    fn outputs(&self, versions: &[Version], save_files: &[PathBuf]) -> Fallible<[Option<Output>; 2]> {
        let whole = |path: &Option<PathBuf>| std::path::absolute(path.as_ref()?).ok();
        if self.csv.as_deref().is_some_and(|path| !disk::is_stream(path))
            && whole(&self.csv) == whole(&self.html)
        {
            return Err(Failure::Usage(
                "--csv and --html name one file; give one of them another name".to_owned(),
            ));
        }
        let programs = || versions.iter().map(|version| &version.program);
        let mut inputs = inputs(
            programs().map(|program| &program.rules),
            programs().filter_map(|program| program.track.as_deref()),
        );
        inputs.extend_from_slice(save_files);
        let output =
            |path: &Option<PathBuf>| path.as_deref().map(|path| Output::new(path, &inputs)).transpose();
        Ok([output(&self.csv)?, output(&self.html)?])
    }

    /// Fails if the CSV file cannot be written.
    fn play(&self, playtest: &mut Playtest, versions: &[Version], table: Option<Output>) -> Fallible {
        let cannot_write = |error| disk::failure("write", self.csv.as_deref().unwrap_or("".as_ref()), &error);
        let draft = table.as_ref().map(Output::begin_table).transpose()?;
        let csv = draft.as_ref().map(|draft| CsvWriter::new(draft, versions));
        let (mut csv, mut written) = (csv.transpose().map_err(cannot_write)?, Ok(()));
        let style = ProgressStyle::with_template("{bar:32} {msg}").unwrap_or(ProgressStyle::default_bar());
        let bar = ProgressBar::new(BAR_STEPS).with_style(style);
        let start = Instant::now();
        let mut has_more = true;
        while has_more {
            bar.set_position((playtest.progress() * BAR_STEPS as f64) as u64);
            bar.set_message(playtest.doing());
            has_more = playtest.step();
            let lines = csv.as_mut().map(|csv| playtest.latest().try_for_each(|game| csv.write(game)));
            if let Some(Err(error)) = lines {
                csv = None;
                written = Err(error);
            }
        }
        let ending = match playtest.stage() {
            PlaytestStage::Training | PlaytestStage::Playing => "stopped after",
            PlaytestStage::Checking | PlaytestStage::Done => "played",
            PlaytestStage::GaveUp => "no game finishes, so gave up after",
        };
        bar.finish_and_clear();
        let games = words::count(playtest.games() as usize, "game");
        tell(format_args!("{ending} {games} in {:.1} s", start.elapsed().as_secs_f64()));
        written.and(csv.map_or(Ok(()), CsvWriter::finish)).map_err(cannot_write)?;
        Ok(table.zip(draft.as_ref()).map_or(Ok(()), |(mut table, draft)| table.finish_table(draft))?)
    }

    fn print(&self, reports: &[Report], out: &mut impl Write) -> Fallible {
        let advice =
            reports.iter().any(|report| !report.skill.tells_of_balance).then(|| self.command_for_balance());
        let advice =
            advice.map(|command| format!("Random bots tell nothing of balance. For that:\n  {command}"));
        if self.json {
            advice.into_iter().for_each(tell);
            return Ok(writeln!(out, "{}", playtest::to_json(reports))?);
        }
        write!(out, "{}", playtest::to_text(reports))?;
        if let Some(notable) = reports[0].notable.first().filter(|_| reports.len() == 1) {
            let command = self.command_to_replay(0, &reports[0], notable.game.number);
            writeln!(out, "\nTo see a game, give its seed:\n  {command}")?;
        }
        Ok(advice.iter().try_for_each(|advice| writeln!(out, "\n{advice}"))?)
    }

    /// The same playtest with trained bots.
    fn command_for_balance(&self) -> String {
        let mut words = vec!["chicane simulate".to_owned(), shell::quote(&self.rules)];
        words.extend(self.track.as_deref().map(shell::quote));
        words.push("--seats trained".to_owned());
        let named = Some(self.table.seats.len()).filter(|seats| *seats > 1);
        words.extend(self.table.players.or(named).map(|players| format!("--players {players}")));
        words.extend(self.table.settings.iter().map(|(name, value)| format!("--set {name}={value}")));
        words.extend(self.against_set.iter().map(|(name, value)| format!("--against-set {name}={value}")));
        words.extend(
            self.against_track.iter().map(|track| format!("--against-track {}", shell::quote(track))),
        );
        words.extend(self.sweep.iter().map(|(name, values)| {
            let values: Vec<String> = values.iter().map(i32::to_string).collect();
            format!("--sweep {name}={}", values.join(",")).trim_end_matches('=').to_owned()
        }));
        if let Some(other) = &self.against {
            words.push("--against".to_owned());
            words.extend(other.as_deref().map(shell::quote));
        }
        words.extend(self.saves.iter().map(|path| format!("--saves {}", shell::quote(&disk::shown(path)))));
        words.join(" ")
    }

    fn command_to_replay(&self, version: usize, report: &Report, game: u64) -> String {
        let rules = match self.against.as_ref().filter(|_| version > 0) {
            Some(Some(name)) => name.clone(),
            Some(None) => {
                let base = &report.program.rules().sources()[0];
                base.path().map_or(base.name().trim_end_matches(".rules").to_owned(), disk::shown)
            }
            None => self.rules.clone(),
        };
        let track = self.against_track.as_ref().filter(|_| version > 0).or(self.track.as_ref());
        let (players, drivers) = (report.program.seats(), report.drivers());
        let files: Vec<String> = [&rules].into_iter().chain(track).map(|name| shell::quote(name)).collect();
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
