//! `chicane play` and `chicane replay`: runs games, and leaves the talking to a [`Host`].

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::host::{Answer, Host};
use super::json::JsonHost;
use super::table::{TableArguments, open_rules, open_track};
use super::terminal::Terminal;
use super::{Outcome, warn};
use crate::bots::Bots;
use crate::check::Rules;
use crate::compile::{Driver, Setup};
use crate::diagnostic::Diagnostic;
use crate::files::disk;
use crate::limits;
use crate::record::{Championship, Game, Status};
use crate::track::Track;

/// Play a game in the terminal; with several tracks, a championship
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  chicane play gear-race --players 4
  chicane play two-tanks --seats human,search --save duel.chicane
  chicane play motogp jerez losail --seats quick --seed 7")]
pub(super) struct Arguments {
    /// The game
    pub rules: String,
    /// The tracks, in order [default: the game's own]
    pub tracks: Vec<String>,
    #[command(flatten)]
    pub table: TableArguments,
    #[command(flatten)]
    manner: Manner,
}

/// Print a saved game, or play it on
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  chicane replay duel.chicane\n  chicane replay duel.chicane --resume --save duel.chicane"
)]
pub(super) struct ReplayArguments {
    /// A file that `--save` or the editor wrote
    file: PathBuf,
    /// Play on from where it was saved
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    manner: Manner,
}

#[derive(clap::Args, Default)]
pub(super) struct Manner {
    /// Keep the game in this file as it goes; a championship numbers one file for each race
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Who rolls the dice
    #[arg(long, value_enum, default_value_t, conflicts_with = "json")]
    dice: Dice,
    /// Talk in JSON, one object a line, so that a program can take the human seats
    #[arg(long)]
    json: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq)]
enum Dice {
    /// Chicane does, by the seed
    #[default]
    Seeded,
    /// You do, and type in what they show
    Manual,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Outcome {
    let rules = open_rules(&arguments.rules)?;
    let tracks = each_track(&arguments.tracks, |name| open_track(&rules, name))?;
    let setup =
        arguments.table.setup(&rules, |seat| if seat == 0 { Driver::Human } else { Driver::Quick })?;
    season(&rules, tracks, &setup, &arguments.manner, out)
}

/// The tracks that are named, or else the game's own.
pub(super) fn each_track<T>(names: &[String], open: impl Fn(Option<&str>) -> Outcome<T>) -> Outcome<Vec<T>> {
    if names.is_empty() { Ok(vec![open(None)?]) } else { names.iter().map(|name| open(Some(name))).collect() }
}

/// Plays a game on each track. The first has the set-up's own seed.
pub(super) fn season(
    rules: &Rules,
    tracks: Vec<Option<Arc<Track>>>,
    setup: &Setup,
    manner: &Manner,
    out: &mut impl Write,
) -> Outcome {
    let (mut host, mut championship, races) = (manner.host(out), Championship::default(), tracks.len());
    for (race, track) in tracks.into_iter().enumerate() {
        let mut game = Game::new(rules, track, &Championship::setup_of_race(setup, race))?;
        warn(game.program().warnings());
        let save =
            manner.save.as_ref().map(|path| if races > 1 { numbered(path, race + 1) } else { path.clone() });
        if !sit_down(&mut game, &mut *host, manner.dice, save.as_deref())? {
            return Ok(());
        }
        if races > 1 {
            championship.add(&game)?;
            host.standings(&championship)?;
        }
    }
    Ok(())
}

pub(super) fn replay(arguments: &ReplayArguments, out: &mut impl Write) -> Outcome {
    let (mut game, damage) = Game::load(&disk::read(&arguments.file, limits::SAVE_BYTES)?)?;
    let manner = &arguments.manner;
    let is_itself = |path: &PathBuf| path.canonicalize().ok() == arguments.file.canonicalize().ok();
    if damage.is_some() && manner.save.as_ref().is_some_and(is_itself) {
        warn(&damage);
        return Err(Diagnostic::error("saving over this file would lose the moves after the damage")
            .hint("give `--save` another name")
            .into());
    }
    if arguments.resume {
        warn(&damage);
        return sit_down(&mut game, &mut *manner.host(out), manner.dice, manner.save.as_deref()).map(drop);
    }
    if manner.json {
        let mut host = manner.host(out);
        host.catch_up(&game)?;
        if game.status() == Status::Over {
            host.conclude(&game)?;
        }
    } else {
        out.write_all(game.transcript().as_bytes())?;
    }
    manner.save.iter().try_for_each(|path| disk::write(path, game.save().as_bytes()))?;
    warn(&damage);
    if damage.is_some() { Err(super::Failure::Reported) } else { Ok(()) }
}

impl Manner {
    fn host<'a>(&self, out: &'a mut impl Write) -> Box<dyn Host + 'a> {
        if self.json { Box::new(JsonHost::new(out)) } else { Box::new(Terminal::new(out)) }
    }
}

/// Plays until the game ends or the people leave, and says whether it ended. However it stops, the game is saved.
fn sit_down(game: &mut Game, host: &mut dyn Host, dice: Dice, save: Option<&Path>) -> Outcome<bool> {
    let keep = |game: &Game| save.iter().try_for_each(|path| disk::write(path, game.save().as_bytes()));
    keep(game)?;
    let ended = host.start_over(game, false).and_then(|()| play(game, host, dice, &keep));
    keep(game)?;
    ended
}

fn play(
    game: &mut Game,
    host: &mut dyn Host,
    dice: Dice,
    keep: &dyn Fn(&Game) -> Result<(), Diagnostic>,
) -> Outcome<bool> {
    let mut bots = Bots::default();
    loop {
        host.catch_up(game)?;
        let status = game.status();
        let answer = match status {
            Status::Over => return host.conclude(game).map(|()| true),
            Status::Decision { seat } => match bots.choose(game, game.setup().seats[seat].driver) {
                Some(option) => Answer::Index(option),
                None => keep(game).map(|()| host.choose(game))??,
            },
            Status::Chance if dice == Dice::Manual => keep(game).map(|()| host.roll(game))??,
            Status::Chance => Answer::Seeded,
        };
        match answer {
            Answer::Index(index) if status == Status::Chance => game.enter(index)?,
            Answer::Index(index) => game.choose(index)?,
            Answer::Seeded => game.roll()?,
            Answer::Undo => {
                game.undo();
                host.start_over(game, true)?;
            }
            Answer::Quit => return Ok(false),
            Answer::EndOfInput => {
                return Err(Diagnostic::error("the input ended before the game did")
                    .hint("to watch bots play, add `--seats quick`")
                    .into());
            }
        }
    }
}

/// `season.chicane` becomes `season-2.chicane`.
fn numbered(path: &Path, race: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{race}"));
    if let Some(ending) = path.extension() {
        name.extend([".".as_ref(), ending]);
    }
    path.with_file_name(name)
}
