//! Opens a set of saved games, and says of each whether it is a game of the version that is being tested.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::likeness::{are_alike, play_alike, setting_differences};
use crate::compile::{Driver, Program, Setup};
use crate::diagnostic::{Diagnostic, Diagnostics, Source, words};
use crate::record::{Game, Status};

/// A file that is said to hold a saved game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SaveFile {
    pub name: String,
    /// Or why it could not be read.
    pub text: Result<String, Diagnostic>,
}

/// A saved game that does not count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeftOut {
    /// Its file, and for a championship which race.
    pub name: String,
    pub reason: Unfit,
    /// The reason in words, with its particulars.
    pub text: String,
}

/// In the order in which they are looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unfit {
    Damaged,
    OtherRules,
    OtherTrack,
    NoPeople,
    Unfinished,
    OtherPlayers,
    OtherOptions,
    Repeated,
}

impl Unfit {
    /// For scripts.
    pub fn word(self) -> &'static str {
        match self {
            Self::Damaged => "damaged",
            Self::OtherRules => "other_rules",
            Self::OtherTrack => "other_track",
            Self::NoPeople => "no_people",
            Self::Unfinished => "unfinished",
            Self::OtherPlayers => "other_players",
            Self::OtherOptions => "other_options",
            Self::Repeated => "repeated",
        }
    }
}

type Refusal = (Unfit, String);

/// Games that people have finished by one game's rules and on one track, and the saves that hold something else.
#[derive(Default)]
pub struct Saves {
    pub(super) games: Vec<(String, Game)>,
    pub(super) left_out: Vec<LeftOut>,
}

impl Saves {
    /// Replays a file, and keeps each race in it that was played by the rules and on the track of `tested`.
    pub fn add(&mut self, file: SaveFile, tested: &Program) {
        for (name, race) in races(file) {
            match race.and_then(|game| refuse_other_game(&game, tested).map(|()| game)) {
                Ok(game) => self.games.push((name, game)),
                Err((reason, text)) => self.left_out.push(LeftOut { name, reason, text }),
            }
        }
    }

    /// The seats and the options that most of the games had, if more had those than the ones of `tested`.
    pub fn better_setup(&self, tested: &Program) -> Option<&Setup> {
        let programs = || self.games.iter().map(|(_, game)| &**game.program());
        let alike =
            |program: &Program| programs().filter(|other| refuse_other_setup(other, program).is_ok()).count();
        let usual = programs().rev().max_by_key(|program| alike(program))?;
        (alike(usual) > alike(tested)).then(|| usual.setup())
    }

    /// Leaves out the games that were set up in another way than `tested`, and all but one of those that are the same.
    pub(super) fn narrow_to(&mut self, tested: &Program) {
        let mut first_names: BTreeMap<(u64, Vec<i32>), String> = BTreeMap::new();
        for (name, game) in std::mem::take(&mut self.games) {
            let course = (game.setup().seed, game.answers().collect());
            let verdict =
                refuse_other_setup(game.program(), tested).and_then(|()| match first_names.get(&course) {
                    Some(first) => Err((Unfit::Repeated, format!("it is the same game as {first}"))),
                    None => Ok(()),
                });
            match verdict {
                Ok(()) => {
                    first_names.insert(course, name.clone());
                    self.games.push((name, game));
                }
                Err((reason, text)) => self.left_out.push(LeftOut { name, reason, text }),
            }
        }
    }
}

/// Each race of a file, under a name of its own.
fn races(SaveFile { name, text }: SaveFile) -> Vec<(String, Result<Game, Refusal>)> {
    let name = words::printable(&name).into_owned();
    let open = |text: String| -> Result<_, Diagnostics> {
        match Game::load_within(&Source::new(name.as_str(), text))? {
            (game, around, None) => Ok((game, around.championship)),
            (.., Some(damage)) => Err(damage.into()),
        }
    };
    let damaged = |errors: Diagnostics| {
        (Unfit::Damaged, errors.0.into_iter().next().map(|error| error.message).unwrap_or_default())
    };
    match text.map_err(Diagnostics::from).and_then(open) {
        Err(errors) => vec![(name, Err(damaged(errors)))],
        Ok((game, None)) => vec![(name, Ok(game))],
        Ok((last, Some(championship))) => {
            let earlier =
                championship.earlier_races.into_iter().map(|race| Ok(open(race).map_err(damaged)?.0));
            let races = earlier.chain([Ok(last)]).zip(1..);
            races.map(|(race, number)| (format!("{name}, race {number}"), race)).collect()
        }
    }
}

fn refuse_other_game(game: &Game, tested: &Program) -> Result<(), Refusal> {
    let track_name = game.track().map(|track| track.name());
    if !play_alike(game.rules(), tested.rules()) {
        let text = match game.rules().title() {
            title if title == tested.rules().title() => {
                "it was played by another version of the rules".to_owned()
            }
            title => format!("it is a game of {title}"),
        };
        Err((Unfit::OtherRules, text))
    } else if !are_alike(game.track().map(Arc::as_ref), tested.track().map(Arc::as_ref)) {
        let text = match track_name {
            Some(_) if track_name == tested.track().map(|track| track.name()) => {
                "it was played on another version of the track".to_owned()
            }
            Some(name) => format!("it was played on {name}"),
            None => "it was played with no track".to_owned(),
        };
        Err((Unfit::OtherTrack, text))
    } else if game.setup().seats.iter().all(|seat| seat.driver != Driver::Human) {
        Err((Unfit::NoPeople, "only bots played it".to_owned()))
    } else if game.status() != Status::Over {
        Err((Unfit::Unfinished, "it is not finished".to_owned()))
    } else {
        Ok(())
    }
}

/// Both are of the same rules.
fn refuse_other_setup(played: &Program, tested: &Program) -> Result<(), Refusal> {
    if played.seats() != tested.seats() {
        let text = format!("it had {}, not {}", words::count(played.seats(), "player"), tested.seats());
        return Err((Unfit::OtherPlayers, text));
    }
    match &setting_differences(played, tested)[..] {
        [] => Ok(()),
        settings => Err((Unfit::OtherOptions, format!("it had {}", words::join_some(settings, "and")))),
    }
}
