//! Golden transcripts.
//!
//! One is a `.snap` file that holds a `chicane play` command and then what it printed. With a header between `---`
//! lines it is also an insta snapshot, which is how `cargo test` checks the same files.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use clap::Parser;
use clap::error::{ContextKind, ErrorKind};
use similar::TextDiff;

use super::table::each_track;
use super::{Failure, Fallible, play, shell};
use crate::check::Rules;
use crate::compile::Driver;
use crate::diagnostic::{Diagnostic, Source};
use crate::files::{Disk, FileKind, Shelf, disk};
use crate::limits;
use crate::play::Match;
use crate::track::Track;

const COMMAND: &str = "chicane play ";
const HEADER: &str = "---\nsource: chicane test\n---\n";

#[derive(Parser)]
#[command(name = "chicane play", no_binary_name = true, disable_help_flag = true)]
struct GoldenCommand {
    #[command(flatten)]
    play: play::Arguments,
}

/// Fills in a new golden transcript.
pub(super) fn record(path: &Path) -> Fallible {
    compare(path, path.parent(), true, &mut std::io::sink()).map(drop)
}

/// Says whether the game is still the same.
///
/// With `update_within`, a change is accepted, unless a link leads out of that folder. Other programs keep `.snap`
/// files too, so one that has no command is only an error if it was `named`.
pub(super) fn compare(
    path: &Path,
    update_within: Option<&Path>,
    named: bool,
    out: &mut impl Write,
) -> Fallible<Option<bool>> {
    let file = Source::at_path(path, disk::read(path, limits::SAVE_BYTES)?.text().replace("\r\n", "\n"));
    let text = file.text();
    let header =
        text.strip_prefix("---\n").and_then(|rest| rest.find("\n---\n")).map_or(0, |length| length + 9);
    let (command, expected) = text[header..].split_once('\n').unwrap_or((&text[header..], ""));
    let refuse = |message: String| Diagnostic::error(message).at(&file, header..header + command.len());
    let Some(arguments) = command.trim().strip_prefix(COMMAND) else {
        let error = Diagnostic::error(format!("`{}` is not a golden transcript", disk::shown(path)))
            .hint("one begins with its command, such as `chicane play my-game --seats random --seed 1`");
        return if named { Err(error.into()) } else { Ok(None) };
    };
    let arguments =
        GoldenCommand::try_parse_from(shell::split(arguments)).map_err(|error| refuse(explain(&error)))?;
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
    if expected != printed && update_within.is_none() {
        writeln!(out, "FAIL {}: the game has changed", disk::shown(path))?;
        let diff =
            TextDiff::configure().timeout(std::time::Duration::from_secs(2)).diff_lines(&expected, &printed);
        let diff = diff.unified_diff().header("before", "now").to_string();
        diff.lines().take(40).try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(
            out,
            "{}If the change is right, run this again with --update.\n",
            if diff.lines().count() > 40 { "...\n" } else { "" }
        )?;
        return Ok(Some(false));
    }
    if let Some(folder) = update_within.filter(|_| expected != printed) {
        refuse_a_way_out(path, folder)?;
        let header = if header == 0 { HEADER } else { &text[..header] };
        disk::write(path, format!("{header}{}\n\n{printed}", command.trim()).as_bytes())?;
    }
    writeln!(out, "{} {}", if expected == printed { "ok  " } else { "new " }, disk::shown(path))?;
    Ok(Some(true))
}

/// A stranger's project may hold a link to any file of the user's.
fn refuse_a_way_out(path: &Path, folder: &Path) -> Result<(), Diagnostic> {
    let real = |path: &Path| {
        Path::new(".").join(path).canonicalize().map_err(|error| disk::failure("read", path, &error))
    };
    if real(path)?.starts_with(real(folder)?) {
        return Ok(());
    }
    let message =
        format!("`{}` is not updated, because a link leads it out of the project", disk::shown(path));
    Err(Diagnostic::error(message).hint("put a copy of the file in place of the link"))
}

fn explain(error: &clap::Error) -> String {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (argument, value) = (part(ContextKind::InvalidArg), part(ContextKind::InvalidValue));
    match error.kind() {
        ErrorKind::UnknownArgument => format!("`chicane play` has no `{argument}`"),
        ErrorKind::MissingRequiredArgument => "this command names no game".to_owned(),
        ErrorKind::ArgumentConflict => format!("`{argument}` is given twice, or does not go with the rest"),
        _ if value.is_empty() => format!("`{argument}` needs a value"),
        _ => format!("`{argument}` cannot be `{value}`"),
    }
}

/// What the command prints. Its files are looked for from `file`, and it saves nothing, whatever it asks.
fn transcript(arguments: &play::Arguments, file: &Source) -> Fallible<String> {
    let rules = Rules::load(Disk.find(FileKind::Rules, &arguments.rules, Some(file))?, &Disk)?;
    let tracks = each_track(&arguments.tracks, |name| match name {
        Some(name) => Ok(Some(Arc::new(Track::parse(&Disk.find(FileKind::Track, name, Some(file))?)?))),
        None => Ok(rules.default_track(&Disk)?),
    })?;
    let mut printed = Vec::new();
    let setup = arguments.table.setup(&rules, |_| Driver::Random)?;
    play::print(Match::new(&rules, tracks.into_iter().flatten(), &setup)?, &mut printed)?;
    Ok(String::from_utf8_lossy(&printed).into_owned())
}
