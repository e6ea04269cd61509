//! `chicane play` and `chicane replay`: runs a match, and leaves the talking to a [`Host`].

use std::io::Write;
use std::path::PathBuf;

use super::host::{Answer, Host, Table};
use super::json::JsonHost;
use super::saving::{SaveFile, numbered};
use super::table::{NamedGame, TableArguments};
use super::terminal::Terminal;
use super::{Fallible, link, output, warn};
use crate::bots::Bots;
use crate::diagnostic::Diagnostic;
use crate::files::disk;
use crate::limits;
use crate::link::LinkKind;
use crate::play::{Action, Arrangement, Command, Match, MatchView, Waiting};
use crate::record::Viewer;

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
    flags: HostFlags,
}

/// Print a saved game, or play it on
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  chicane replay duel.chicane\n  chicane replay duel.chicane --resume --save duel.chicane"
)]
pub(super) struct ReplayArguments {
    /// A file that `--save` or the editor wrote, or a link to a race
    file: PathBuf,
    /// Play on from where it was saved, to the end of its championship
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    flags: HostFlags,
}

#[derive(clap::Args, Default)]
struct HostFlags {
    /// Keep the game in this file as it goes; a championship numbers one file for each race
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Who rolls the dice
    #[arg(long, value_enum, default_value_t, conflicts_with = "json")]
    dice: Dice,
    /// Talk in JSON, one object a line, so that a program can take the human seats
    #[arg(long)]
    json: bool,
    /// A golden transcript leaves the teams out, so that those written before there were any still pass.
    #[arg(skip)]
    is_golden: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq)]
enum Dice {
    /// Chicane does, by the seed
    #[default]
    Seeded,
    /// You do, and type in what they show
    Manual,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Fallible {
    let game = NamedGame::open(&arguments.rules)?;
    let tracks = game.tracks(&arguments.tracks)?;
    let setup =
        game.table(&arguments.table).unannounced_setup(&game.rules, |seat| game.usual_driver(seat))?;
    let inputs = output::inputs([&game.rules], tracks.iter().map(AsRef::as_ref));
    let is_championship = tracks.len() > 1;
    let play = Match::new(&game.rules, tracks, &setup)?;
    // The seed would tell people one another's cards, so they may have to wait for it.
    let may_see_seed = play.view(play.audience()).seed.is_some();
    let announce_seed = || arguments.table.announce_seed(&setup);
    if may_see_seed {
        announce_seed();
    }
    let save = arguments.flags.save.as_deref();
    let file_of_race = |race: usize| {
        let path = save.map(|path| if is_championship { numbered(path, race + 1) } else { path.to_owned() });
        path.map(|path| SaveFile::new(path, &inputs)).transpose()
    };
    let has_ended = host_match(play, &arguments.flags, &file_of_race, out);
    if !may_see_seed && (save.is_none() || matches!(has_ended, Ok(true))) {
        announce_seed();
    }
    has_ended.map(drop)
}

/// Plays a match between bots as `play` would, and saves nothing.
pub(super) fn print(play: Match, out: &mut impl Write) -> Fallible {
    host_match(play, &HostFlags { is_golden: true, ..HostFlags::default() }, &|_| Ok(None), out).map(drop)
}

pub(super) fn replay(arguments: &ReplayArguments, out: &mut impl Write) -> Fallible {
    let (play, damage) = match link::named(&arguments.file.to_string_lossy())? {
        None => Match::load(&disk::read(&arguments.file, limits::SAVE_BYTES)?)?,
        Some(link) if link.kind == LinkKind::Race => link.open()?,
        Some(_) => {
            let error = Diagnostic::error("this link holds a game to set up, and no race to replay");
            return Err(error.hint("give it to `chicane play`").into());
        }
    };
    let flags = &arguments.flags;
    let is_itself = |path: &PathBuf| disk::is_same_file(path, &arguments.file);
    let file_of_race = |_| {
        let open = |path: PathBuf| {
            if is_itself(&path) { Ok(SaveFile::resumed(path)) } else { SaveFile::new(path, &[]) }
        };
        flags.save.clone().map(open).transpose()
    };
    if damage.is_some() && flags.save.as_ref().is_some_and(is_itself) {
        warn(&damage);
        return Err(Diagnostic::error("saving over this file would lose the moves after the damage")
            .hint("give `--save` another name")
            .into());
    }
    if arguments.resume {
        warn(&damage);
        return host_match(play, flags, &file_of_race, out).map(drop);
    }
    let mut host = flags.host(out);
    let view = play.view(host.reader(if flags.json { play.audience() } else { Viewer::Referee }));
    host.tell(&view.log)?;
    if view.is_over() {
        host.conclude(&Table::new(&play, &play.view(Viewer::Onlooker)))?;
    }
    file_of_race(view.race)?.into_iter().try_for_each(|file| file.close(&play))?;
    warn(&damage);
    if damage.is_some() { Err(super::Failure::Reported) } else { Ok(()) }
}

impl HostFlags {
    fn host<'a>(&self, out: &'a mut impl Write) -> Box<dyn Host + 'a> {
        if self.json { Box::new(JsonHost::new(out)) } else { Box::new(Terminal::new(out, !self.is_golden)) }
    }
}

/// Plays until the last race ends or the people leave, and says whether it ended. However it stops, it is saved.
fn host_match(
    mut play: Match,
    flags: &HostFlags,
    file_of_race: &dyn Fn(usize) -> Fallible<Option<SaveFile>>,
    out: &mut impl Write,
) -> Fallible<bool> {
    play.arrange(Arrangement { one_screen: true, real_dice: flags.dice == Dice::Manual, real_cards: false });
    let host = &mut *flags.host(out);
    loop {
        warn(play.game().program().warnings());
        train_bots(&play);
        let view = play.view(host.reader(play.audience()));
        let mut file = file_of_race(view.race)?;
        file.iter_mut().try_for_each(|file| file.keep(&play))?;
        let has_ended = host_race(&mut play, view, host, &mut file);
        file.into_iter().try_for_each(|file| file.close(&play))?;
        warn(&play.game().hidden_fault());
        if !has_ended? {
            return Ok(false);
        }
        play.championship()?.iter().try_for_each(|championship| host.standings(championship))?;
        if play.waiting() != Waiting::NextRace {
            return Ok(true);
        }
        play.apply(Command::by_host(Action::NextRace))?;
        host.begin_next_race()?;
    }
}

/// Shows how far they have got, if that takes a while and there is a terminal to show it on.
fn train_bots(play: &Match) {
    let mut spinner = None;
    Bots::train_table(play.game(), |share| {
        let message = format!("The bots are learning the game: {:.0}%", 100.0 * share);
        spinner.get_or_insert_with(indicatif::ProgressBar::new_spinner).set_message(message);
    });
    spinner.iter().for_each(indicatif::ProgressBar::finish_and_clear);
}

/// `view` is that of the log's reader, who has been told nothing yet.
fn host_race(
    play: &mut Match,
    mut view: MatchView,
    host: &mut dyn Host,
    file: &mut Option<SaveFile>,
) -> Fallible<bool> {
    host.tell(&view.log)?;
    loop {
        if view.is_over() {
            host.conclude(&Table::new(play, &play.view_since(Viewer::Onlooker, view.bookmark)))?;
            return Ok(true);
        }
        if !play.step()? {
            let Some(command) = ask(play, &view, host)? else { return Ok(false) };
            play.apply(command)?;
        }
        file.iter_mut().try_for_each(|file| file.keep(play))?;
        let told = view.follow(play.view_since(view.viewer, view.bookmark));
        host.tell(&view.log[told..])?;
    }
}

/// What the people do next; nothing if they leave.
fn ask(play: &Match, view: &MatchView, host: &mut dyn Host) -> Fallible<Option<Command>> {
    if let Some(seat) = view.hand_over_to {
        host.hand_over(view, seat)?;
        return Ok(Some(Command::by_seat(seat, Action::Uncover)));
    }
    let screen = (play.screen() != view.viewer).then(|| play.view_since(play.screen(), view.bookmark));
    let view = screen.as_ref().unwrap_or(view);
    let answer = match (&view.question, &view.chance) {
        (Some(question), _) => host.choose(&Table::new(play, view), question)?,
        (None, Some(chance)) => host.roll(chance, view.can_undo)?,
        (None, None) => Answer::Quit,
    };
    match (answer, &view.question) {
        (Answer::Act(Action::Choose(option)), Some(question)) => Ok(Some(question.answer(option))),
        (Answer::Act(action), _) => Ok(Some(Command::by_host(action))),
        (Answer::Quit, _) => Ok(None),
        (Answer::EndOfInput, _) => Err(Diagnostic::error("the input ended before the game did")
            .hint("to watch bots play, add `--seats quick`")
            .into()),
    }
}
