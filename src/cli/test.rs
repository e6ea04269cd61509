//! `chicane test`: finds the examples and the golden transcripts, and counts how they did.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::table::NamedGame;
use super::{Failure, Fallible, golden, tell};
use crate::diagnostic::{Diagnostic, words};
use crate::files::{Disk, FileKind, disk, is_companion};
use crate::link::Project;
use crate::record::examples::run_examples;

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
    /// Rules files, golden transcripts, folders that hold them, built-in games, or links
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Accept what the golden transcripts' games print now
    #[arg(long)]
    update: bool,
}

/// As in `tests/golden`.
const DEEPEST_TEST_FOLDER: usize = 2;

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Fallible {
    let (mut tally, mut files) = (Tally::default(), Vec::new());
    for named in &arguments.paths {
        let mut found = Vec::new();
        gather(named, &[FileKind::Rules.extension(), "snap"], &mut found)?;
        // A companion's examples are run with its game.
        found.retain(|path| path == named || !is_companion(path));
        let project = project_of(named);
        files.extend(found.into_iter().map(|path| (path, project)));
    }
    if files.is_empty() {
        return Err(Diagnostic::error("there are no rules files or golden transcripts here")
            .hint("go to your project's folder, or name it")
            .into());
    }
    for (path, project) in files {
        let outcome = match has_ending(&path, "snap") {
            true => golden::compare(
                &path,
                arguments.update.then_some(project),
                arguments.paths.contains(&path),
                out,
            )
            .map(|passed| {
                tally.passed += usize::from(passed == Some(true));
                tally.failed += usize::from(passed == Some(false));
            }),
            false => examples(&path, &mut tally, out),
        };
        match outcome {
            Err(Failure::Input(diagnostics)) => {
                writeln!(out, "FAIL {}", disk::shown(&path))?;
                tell(format_args!("{diagnostics}\n"));
                tally.failed += 1;
            }
            other => other?,
        }
    }
    writeln!(out, "{} passed, {} failed", tally.passed, tally.failed)?;
    if tally.failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// The nearest folder on the way to `named` that has rules, or else the one that `named` is or lies in.
fn project_of(named: &Path) -> &Path {
    let folder = if named.is_dir() { named } else { named.parent().unwrap_or(named) };
    let has_rules = |folder: &&Path| {
        let mut entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
        folder.join(FileKind::Rules.folder()).is_dir()
            || entries.any(|entry| has_ending(&entry.path(), FileKind::Rules.extension()))
    };
    folder.ancestors().take(DEEPEST_TEST_FOLDER + 1).find(has_rules).unwrap_or(folder)
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

/// Hidden folders and links to folders are passed over: a link can lead round in a circle.
pub(super) fn gather(path: &Path, endings: &[&str], files: &mut Vec<PathBuf>) -> Fallible {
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
        let is_wanted = endings.iter().any(|ending| has_ending(entry, ending));
        if if entry.is_dir() { !entry.is_symlink() } else { is_wanted && !disk::is_stream(entry) } {
            gather(entry.strip_prefix(".").unwrap_or(entry), endings, files)?;
        }
    }
    Ok(())
}

fn examples(path: &Path, tally: &mut Tally, out: &mut impl Write) -> Fallible {
    let game = NamedGame::open(&path.to_string_lossy())?;
    let (results, name) = match game.linked.as_ref().map(Project::of).transpose()? {
        Some(project) => (run_examples(&project.rules()?, &project), game.rules.title().to_owned()),
        None => (run_examples(&game.rules, &Disk), disk::shown(path)),
    };
    let failed = results.iter().filter(|result| result.failure.is_some()).count();
    for result in &results {
        if let Some(failure) = &result.failure {
            writeln!(out, "FAIL {name}: {}\n{failure}\n", result.title)?;
        }
    }
    if failed == 0 {
        writeln!(out, "ok   {name} ({})", words::count(results.len(), "example"))?;
    }
    tally.passed += results.len() - failed;
    tally.failed += failed;
    Ok(())
}
