//! `chicane link` and `chicane unpack`, and links in place of the files of other commands.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::table::{NamedGame, TableArguments, setting};
use super::{Failure, Fallible, shell, tell, warn};
use crate::compile::Driver;
use crate::diagnostic::Diagnostic;
use crate::files::{FileKind, disk};
use crate::limits;
use crate::link::{Link, LinkKind, Project, Shared, Site, is_link};
use crate::play::Match;
use crate::record::SAVE_EXTENSION;

/// Print a link that holds a whole game, a position or a finished race
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  chicane link my-game --site https://example.org/chicane/
  chicane link gear-race monza --set laps=1 --players 6 --site https://example.org/chicane/
  chicane link duel.chicane --site https://example.org/chicane/")]
pub(super) struct Arguments {
    /// The game; or a saved game, ending in .chicane
    rules: String,
    /// The tracks, in order [default: the game's own]
    tracks: Vec<String>,
    /// The address of a Chicane site [default: none, so only the command and the editor can open the link]
    #[arg(long, value_name = "URL")]
    site: Option<Site>,
    /// How many play [default: as many as --seats names, or else as the game suggests]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Who takes each seat, as for `chicane play` [default: the visitor against quick bots]
    #[arg(long, value_delimiter = ',', value_name = "WHO,...")]
    seats: Vec<Driver>,
    /// Set an option, or switch a rule on or off, as in `--set laps=2` or `--set aquaplaning=true`
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    settings: Vec<(String, i32)>,
}

/// Write the files that a link holds into a new project
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  chicane unpack 'https://example.org/chicane/#game1.AAAB…' their-game
  chicane unpack message.txt their-game")]
pub(super) struct UnpackArguments {
    /// The link, or a text file that has it
    link: String,
    /// The folder to write to. No file in it is replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

/// The link that stands where a file might. A file of that very name comes first.
pub(super) fn named(argument: &str) -> Result<Option<Link>, Diagnostic> {
    let is_address = is_link(argument) || ["http://", "https://"].iter().any(|web| argument.starts_with(web));
    (is_address && !Path::new(argument).exists()).then(|| Link::read(argument)).transpose()
}

/// Prints a warning if some of its moves cannot be made.
pub(super) fn open(link: &Link) -> Fallible<Match> {
    let (play, damage) = link.open()?;
    warn(&damage);
    Ok(play)
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Fallible {
    let Shared { link, cautions } = arguments.share()?;
    warn(&cautions);
    if arguments.site.is_none() {
        tell("With no --site, no browser can open this link: only `chicane` and `chicane-editor` can.");
    }
    Ok(writeln!(out, "{}", link.address(arguments.site.as_ref()))?)
}

impl Arguments {
    fn share(&self) -> Fallible<Shared> {
        let changes_the_set_up = !self.tracks.is_empty()
            || self.players.is_some()
            || !self.seats.is_empty()
            || !self.settings.is_empty();
        let path = Path::new(&self.rules);
        let race = match named(&self.rules)? {
            Some(link) if changes_the_set_up || link.kind == LinkKind::Game => return self.share_game(),
            Some(link) => open(&link)?,
            None if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(SAVE_EXTENSION)) => {
                return self.share_game();
            }
            None if changes_the_set_up => {
                let message =
                    "a saved game has its own track, seats and options, so give only --site with it";
                return Err(Failure::Usage(message.to_owned()));
            }
            None => {
                let (play, damage) = Match::load(&disk::read(path, limits::SAVE_BYTES)?)?;
                warn(&damage);
                play
            }
        };
        Ok(Link::to_race(&race)?)
    }

    fn share_game(&self) -> Fallible<Shared> {
        let game = NamedGame::open(&self.rules)?;
        let table = TableArguments {
            players: self.players,
            seats: self.seats.clone(),
            seed: None,
            settings: self.settings.clone(),
        };
        let setup = game.table(&table).unannounced_setup(&game.rules, |seat| game.usual_driver(seat))?;
        Ok(Link::to_game(&game.rules, &game.tracks(&self.tracks)?, &setup)?)
    }
}

pub(super) fn run_unpack(arguments: &UnpackArguments, out: &mut impl Write) -> Fallible {
    let link = match named(&arguments.link)? {
        Some(link) => link,
        None => Link::read(disk::read(Path::new(&arguments.link), 4 * limits::LINK_LETTERS)?.text())?,
    };
    unpack(&link, &arguments.folder, out)
}

pub(super) fn unpack(link: &Link, folder: &Path, out: &mut impl Write) -> Fallible {
    let play = open(link)?;
    let kinds = [FileKind::Rules, FileKind::Track];
    // A command looks in all three places for a name, and a link on the disk counts even if it leads nowhere.
    let places = [folder.to_owned(), folder.join(kinds[0].folder()), folder.join(kinds[1].folder())];
    let exists = |name: &str| places.iter().any(|place| place.join(name).symlink_metadata().is_ok());
    let project = Project::copy_of(&play, None, &exists)?;
    for kind in kinds {
        for file in project.files(kind) {
            write(&folder.join(kind.folder()), file.name(), file.text(), out)?;
        }
    }

    let stem = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned();
    let game = stem(project.files(FileKind::Rules)[0].name());
    let mut next = vec!["chicane play".to_owned(), shell::quote(&game)];
    next.extend(project.files(FileKind::Track).iter().map(|track| shell::quote(&stem(track.name()))));
    let setup = play.game().setup();
    next.push(format!("--players {}", setup.seats.len()));
    next.extend(setup.settings.iter().map(|(name, value)| format!("--set {name}={value}")));
    let mut next = next.join(" ");
    if link.kind == LinkKind::Race {
        let numbered = (2..).map(|number| format!("{game}-{number}.{SAVE_EXTENSION}"));
        let mut names = std::iter::once(format!("{game}.{SAVE_EXTENSION}")).chain(numbered);
        let name = names.find(|name| !exists(name)).unwrap_or_default();
        write(folder, &name, &play.save(), out)?;
        next += &format!("\n  chicane replay {}", shell::quote(&name));
    }
    let folder = shell::quote(&folder.to_string_lossy());
    Ok(writeln!(out, "\nNext:\n  cd {folder}\n  {next}")?)
}

fn write(folder: &Path, name: &str, text: &str, out: &mut impl Write) -> Fallible {
    disk::make_folder(folder)?;
    let path = folder.join(name);
    disk::write(&path, text.as_bytes())?;
    Ok(writeln!(out, "Wrote {}", disk::shown(&path))?)
}
