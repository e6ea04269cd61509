//! `chicane test`: examples, and golden transcripts.
//!
//! A golden transcript is a `.snap` file that holds a `chicane play` command and then what it printed. With a header
//! between `---` lines it is also an insta snapshot, which is how `cargo test` checks the same files.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Parser;
use similar::TextDiff;

use super::play::{self, Manner};
use super::table::{find_track, open_rules};
use super::{Failure, Outcome, tell};
use crate::check::Rules;
use crate::compile::Driver;
use crate::diagnostic::{Diagnostic, Source, words};
use crate::files::{Disk, FileKind, Shelf, disk};
use crate::limits;
use crate::record::examples::run_examples;

const COMMAND: &str = "chicane play ";
const HEADER: &str = "---\nsource: chicane test\n---\n";

/// Run a game's examples, and compare golden transcripts
#[derive(clap::Args)]
#[command(after_help = "\
A golden transcript is a .snap file whose first line is a command such as
  chicane play my-game --seats random --seed 1
`--update` fills in what that prints; from then on, any change to it fails the test.

Examples:
  chicane test .
  chicane test gear-race
  chicane test tests/race.snap --update")]
pub(super) struct Arguments {
    /// Rules files, golden transcripts, folders that hold them, or built-in games
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Accept what the golden transcripts' games print now
    #[arg(long)]
    update: bool,
}

#[derive(Parser)]
#[command(name = "chicane play", no_binary_name = true, disable_help_flag = true)]
struct GoldenCommand {
    #[command(flatten)]
    play: play::Arguments,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Outcome {
    let (mut tally, mut files) = (Tally::default(), Vec::new());
    arguments.paths.iter().try_for_each(|path| gather(path, &mut files))?;
    for path in files {
        let outcome = match has_ending(&path, "snap") {
            true => golden(&path, arguments.update, arguments.paths.contains(&path), &mut tally, out),
            false => examples(&path, &mut tally, out),
        };
        match outcome {
            Err(Failure::Input(diagnostics)) => {
                writeln!(out, "FAIL {}", path.display())?;
                tell(format_args!("{diagnostics}\n"));
                tally.failed += 1;
            }
            other => other?,
        }
    }
    writeln!(out, "{} passed, {} failed", tally.passed, tally.failed)?;
    if tally.failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// Fills in a new golden transcript.
pub(super) fn record(path: &Path) -> Outcome {
    golden(path, true, true, &mut Tally::default(), &mut std::io::sink())
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

/// Hidden folders and links to folders are passed over: a link can lead round in a circle.
fn gather(path: &Path, files: &mut Vec<PathBuf>) -> Outcome {
    if !path.is_dir() {
        files.push(path.to_owned());
        return Ok(());
    }
    let entries = std::fs::read_dir(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries: Vec<PathBuf> = entries
        .map_err(|error| disk::failure("read", path, &error))?
        .iter()
        .map(|entry| entry.path())
        .collect();
    entries.sort();
    for entry in entries
        .iter()
        .filter(|entry| !entry.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")))
    {
        let is_test = has_ending(entry, FileKind::Rules.extension()) || has_ending(entry, "snap");
        if if entry.is_dir() { !entry.is_symlink() } else { is_test } {
            gather(entry.strip_prefix(".").unwrap_or(entry), files)?;
        }
    }
    Ok(())
}

fn examples(path: &Path, tally: &mut Tally, out: &mut impl Write) -> Outcome {
    let results = run_examples(&open_rules(&path.to_string_lossy())?, &Disk);
    let failed = results.iter().filter(|result| result.failure.is_some()).count();
    for result in &results {
        if let Some(failure) = &result.failure {
            writeln!(out, "FAIL {}: {}\n{failure}\n", path.display(), result.title)?;
        }
    }
    if failed == 0 {
        writeln!(out, "ok   {} ({})", path.display(), words::count(results.len(), "example"))?;
    }
    (tally.passed, tally.failed) = (tally.passed + results.len() - failed, tally.failed + failed);
    Ok(())
}

/// Other programs keep `.snap` files too, so one that has no command is only an error if it was `named`.
fn golden(path: &Path, update: bool, named: bool, tally: &mut Tally, out: &mut impl Write) -> Outcome {
    let file = Source::at_path(path, disk::read(path, limits::SAVE_BYTES)?.text().replace("\r\n", "\n"));
    let text = file.text();
    let header =
        text.strip_prefix("---\n").and_then(|rest| rest.find("\n---\n")).map_or(0, |length| length + 9);
    let (command, expected) = text[header..].split_once('\n').unwrap_or((&text[header..], ""));
    let refuse = |message: String| Diagnostic::error(message).at(&file, header..header + command.len());
    let Some(arguments) = command.trim().strip_prefix(COMMAND) else {
        let error = refuse("a golden transcript begins with its command".to_owned())
            .hint("such as `chicane play my-game --seats random --seed 1`");
        return if named { Err(error.into()) } else { Ok(()) };
    };
    let arguments = GoldenCommand::try_parse_from(split(arguments)).map_err(|error| {
        refuse(error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned())
    })?;
    let table = &arguments.play.table;
    if table.seed.is_none() || table.seats.is_empty() || table.seats.contains(&Driver::Human) {
        return Err(refuse("this game would not be the same each time".to_owned())
            .hint("give it a `--seed`, and bots as its `--seats`")
            .into());
    }
    let printed = transcript(&arguments.play, &file).map_err(|failure| match failure {
        Failure::Usage(message) => refuse(message).into(),
        other => other,
    })?;
    let (expected, printed) = (format!("{}\n", expected.trim()), format!("{}\n", printed.trim()));
    if expected != printed && !update {
        writeln!(out, "FAIL {}: the game has changed", path.display())?;
        let diff =
            TextDiff::configure().timeout(std::time::Duration::from_secs(2)).diff_lines(&expected, &printed);
        let diff = diff.unified_diff().header("before", "now").to_string();
        diff.lines().take(40).try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(
            out,
            "{}If the change is right, run this again with --update.\n",
            if diff.lines().count() > 40 { "...\n" } else { "" }
        )?;
        tally.failed += 1;
        return Ok(());
    }
    if expected != printed {
        let header = if header == 0 { HEADER } else { &text[..header] };
        disk::write(path, format!("{header}{}\n\n{printed}", command.trim()).as_bytes())?;
    }
    tally.passed += 1;
    Ok(writeln!(out, "{} {}", if expected == printed { "ok  " } else { "new " }, path.display())?)
}

/// What the command prints. Its files are looked for from `file`, and it saves nothing, whatever it asks.
fn transcript(arguments: &play::Arguments, file: &Source) -> Outcome<String> {
    let rules = Rules::load(Disk.find(FileKind::Rules, &arguments.rules, Some(file))?, &Disk)?;
    let tracks = play::each_track(&arguments.tracks, |name| Ok(find_track(&rules, name, Some(file))?))?;
    let mut printed = Vec::new();
    play::season(
        &rules,
        tracks,
        &arguments.table.setup(&rules, |_| Driver::Random)?,
        &Manner::default(),
        &mut printed,
    )?;
    Ok(String::from_utf8_lossy(&printed).into_owned())
}

/// At spaces, except within double quotes.
fn split(command: &str) -> Vec<&str> {
    let parts = command.split('"').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 0 { part.split_whitespace().collect() } else { vec![part] })
        .collect()
}
