//! `chicane tune`.

use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use super::output::{Output, inputs};
use super::simulate::{refuse_people, stop_at_ctrl_c, threads};
use super::table::{NamedGame, TableArguments};
use super::{Failure, Fallible, tell, warn};
use crate::bots::Bots;
use crate::compile::{Driver, Program};
use crate::diagnostic::words;
use crate::files::{FileKind, disk, portable_name};
use crate::playtest::Version;
use crate::playtest::tune::{Aim, Dial, Tuned, Tuning};

/// Search for the smallest change to a game's numbers that meets your aims
///
/// Trained bots play unless --seats says otherwise. It exits with 1 if the aims cannot be met. Ctrl-C stops, and shows
/// the best change so far.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  chicane tune pig --vary goal --aim rounds=5..6
  chicane tune gear-race monza --vary limit --aim rounds=30..32 -o tuned
  chicane tune trajectory --vary Model.top --aim model=0.5x..2x")]
pub(super) struct Arguments {
    /// The game
    rules: String,
    /// The track [default: the game's own]
    track: Option<String>,
    /// What may change: an option, a table, `Table.column`, `Table.row.column` or a mark. `laps=2..6` also gives a range
    #[arg(long, value_name = "NAME", required = true, num_args = 1.., value_delimiter = ',')]
    vary: Vec<String>,
    /// What to bring about, as in `rounds=20..30`, `retiring=0..10%`, `seats=45%..55%` or `grid=0.5x..2x` of a fair share
    #[arg(long, value_name = "FIGURE=LOW..HIGH", required = true, num_args = 1.., value_delimiter = ',')]
    aim: Vec<Aim>,
    #[command(flatten)]
    table: TableArguments,
    /// The most games for one try [default: 400 or more, by how fast the game is]
    #[arg(long, value_name = "N")]
    games: Option<NonZero<u64>>,
    /// How many games to play at once. The results are the same [default: one for each processor]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write a variant with the change, and its track, into this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Fallible {
    refuse_people(&arguments.table)?;
    let game = NamedGame::open(&arguments.rules)?;
    if game.linked.is_some() && arguments.output.is_some() {
        let message = "a variant cannot extend a link; `chicane unpack` gives its files, to tune instead";
        return Err(Failure::Usage(message.to_owned()));
    }
    let track = game.track(arguments.track.as_deref())?;
    let setup = game.table(&arguments.table).setup(&game.rules, |_| Driver::Trained)?;
    let version = Version::new(&game.rules, track, &setup)?;
    warn(version.program.warnings());
    let dials = Dial::named(&version.program, &arguments.vary)?;
    // A search takes minutes, so a folder that cannot be written must show before it.
    let files = arguments.output.as_deref().map(|folder| Files::new(folder, &version.program)).transpose()?;
    let tuning = Tuning {
        version,
        dials,
        aims: arguments.aim.clone(),
        games: arguments.games.map(NonZero::get),
        bots: Bots::default(),
        threads: threads(arguments.threads),
        stop: stop_at_ctrl_c(),
    };
    let spinner = ProgressBar::new_spinner();
    let tuned = tuning.run(&mut |doing| spinner.set_message(words::printable(&doing).into_owned()));
    spinner.finish_and_clear();
    let tuned = tuned?;
    let written = files.map(|files| files.write(&tuned, &arguments.rules));
    if arguments.json {
        writeln!(out, "{}", tuned.to_json())?;
    } else {
        write!(out, "{}", tuned.to_text())?;
    }
    written.transpose()?;
    if tuned.is_met { Ok(()) } else { Err(Failure::Reported) }
}

/// The variant, and its track under the same name.
struct Files {
    name: String,
    outputs: Vec<(PathBuf, Output)>,
}

impl Files {
    fn new(folder: &Path, program: &Program) -> Fallible<Self> {
        disk::make_folder(folder)?;
        let stem =
            Path::new(program.rules().sources()[0].name()).file_stem().unwrap_or_default().to_string_lossy();
        let name = portable_name(&format!("{stem}-tuned"));
        let inputs = inputs([program.rules()], program.track.as_deref());
        let kinds = [FileKind::Rules].into_iter().chain(program.track().map(|_| FileKind::Track));
        let paths = kinds.map(|kind| folder.join(format!("{name}.{}", kind.extension())));
        let outputs = paths
            .map(|path| Output::new(&path, &inputs).map(|output| (path, output)))
            .collect::<Fallible<_>>()?;
        Ok(Self { name, outputs })
    }

    /// `game` is what the command called the game.
    fn write(self, tuned: &Tuned, game: &str) -> Fallible {
        let program = &tuned.version.program;
        // A game on disk is named by its whole path, since the variant may lie anywhere.
        let path = program.rules().sources()[0].path().and_then(|path| std::path::absolute(path).ok());
        let extends = path.map_or(game.to_owned(), |path| path.to_string_lossy().replace('\\', "/"));
        let track = tuned.track_text()?.or_else(|| Some(program.track()?.source().text().to_owned()));
        let variant = tuned.variant(&extends, track.as_ref().map(|_| &*self.name));
        for ((path, mut output), text) in self.outputs.into_iter().zip([variant].into_iter().chain(track)) {
            output.write(text.as_bytes())?;
            tell(format_args!("Wrote {}", disk::shown(&path)));
        }
        Ok(())
    }
}
