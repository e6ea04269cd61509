//! Saved games: one JSON object a line, so that a file that is cut short is still good up to the cut.
//!
//! The first line is the set-up, then come the rules files and the track in full, and then each move by name. The rest
//! of a championship, and players' notes, are in the first line, where a reader that knows nothing of them passes them by.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::moves::Move;
use super::{Game, Note};
use crate::check::Rules;
use crate::compile::{Driver, Seat, Setup};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity, Source, words};
use crate::engine::Spelling;
use crate::files::{FileKind, Shelf};
use crate::syntax::tree::Feed;
use crate::track::Track;

/// The usual ending of a saved game's file, without the dot.
pub const SAVE_EXTENSION: &str = "chicane";

const FORMAT: u64 = 1;

/// All that the headings of every format have in common.
#[derive(Deserialize)]
struct Version {
    chicane_save: u64,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    chicane_save: u64,
    seed: u64,
    seats: Vec<SavedSeat>,
    settings: BTreeMap<String, i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    championship: Option<SavedChampionship>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Note>,
    /// How many lines of each kind follow. The moves stand last, where a file that grows has room to count them.
    rules: usize,
    tracks: usize,
    moves: usize,
}

/// What a match adds to the save of its race in hand.
#[derive(Default)]
pub(crate) struct SavedMatch {
    pub championship: Option<SavedChampionship>,
    pub notes: Vec<Note>,
}

/// What lies before and after one race of a championship.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedChampionship {
    pub seed: u64,
    /// Each is a whole saved game, since the rules may have been edited between races.
    pub earlier_races: Vec<String>,
    pub later_tracks: Vec<SavedFile>,
}

#[derive(Serialize, Deserialize)]
struct SavedSeat {
    name: String,
    colour: [u8; 3],
    driver: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedFile {
    file: String,
    text: String,
}

impl SavedFile {
    pub fn of(source: &Source) -> Self {
        // The folders say where the author keeps things, which is nobody else's business.
        let file = source.name().rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        Self { file, text: source.text().to_owned() }
    }

    pub fn into_source(self) -> Arc<Source> {
        Source::new(self.file, self.text)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedMove {
    Roll(String),
    Draw(String),
    Pick(String),
    Way { to: String, with: Vec<(String, String)> },
}

impl Game {
    /// The game up to here, with the full text of its rules and its track.
    pub fn save(&self) -> String {
        self.save_within(SavedMatch::default())
    }

    pub(crate) fn save_within(&self, SavedMatch { championship, notes }: SavedMatch) -> String {
        let Setup { seats, settings, seed } = self.setup();
        let heading = Heading {
            chicane_save: FORMAT,
            seed: *seed,
            seats: seats
                .iter()
                .map(|seat| SavedSeat {
                    name: seat.name.clone(),
                    colour: seat.colour,
                    driver: seat.driver.to_string(),
                })
                .collect(),
            settings: settings.clone(),
            championship,
            notes,
            rules: self.rules().files().len(),
            tracks: usize::from(self.track().is_some()),
            moves: self.made,
        };
        let sources = self.rules().files().iter().chain(self.track().map(|track| track.source()));
        let files = sources.map(|source| line(&SavedFile::of(source)));
        let moves = (0..self.made).map(|index| self.saved_move(index));
        [line(&heading)].into_iter().chain(files).chain(moves).collect()
    }

    /// The line of a save that holds one of the moves made.
    pub(crate) fn saved_move(&self, index: usize) -> String {
        let made = &self.moves[index];
        let Spelling { name, with } = made.spelling.clone();
        line(&match made.feed {
            _ if made.has_particulars() => SavedMove::Way { to: name, with },
            Feed::Picks => SavedMove::Pick(name),
            Feed::Rolls => SavedMove::Roll(name),
            Feed::Draws => SavedMove::Draw(name),
        })
    }

    /// Replays a saved game. It reads nothing but `source`.
    ///
    /// If the moves are damaged, it gives the game up to the last good one, with a warning that says so.
    pub fn load(source: &Arc<Source>) -> Result<(Self, Option<Diagnostic>), Diagnostics> {
        Self::load_within(source).map(|(game, _, damage)| (game, damage))
    }

    pub(crate) fn load_within(
        source: &Arc<Source>,
    ) -> Result<(Self, SavedMatch, Option<Diagnostic>), Diagnostics> {
        let mut lines = Lines { source, at: 0, last: 0..0 };
        let heading = lines.heading()?;
        let heading_line = lines.last.clone();
        let mut files = Vec::new();
        for _ in 0..heading.rules.saturating_add(heading.tracks) {
            let file: SavedFile =
                lines.read().ok_or_else(|| lines.damaged("its rules or its track cannot be read"))?;
            files.push(file.into_source());
        }
        if heading.rules == 0 {
            return Err(lines.damaged("it holds no rules").into());
        }
        let mut game = heading.set_out(files).map_err(|errors| {
            let in_the_save = |error: Diagnostic| match error.location {
                Some(_) => error.note(format!("this is the copy that is saved in {}", source.name())),
                None => error.at(source, heading_line.clone()),
            };
            Diagnostics(errors.0.into_iter().map(in_the_save).collect())
        })?;
        let around = SavedMatch { championship: heading.championship, notes: heading.notes };

        while game.made < heading.moves {
            if lines.read().and_then(|saved| game.replay(saved)).is_none() {
                let warning =
                    lines.damaged(&format!("move {} cannot be made", words::thousands(game.made + 1)));
                let hint = format!(
                    "the game opens after {} of its {}",
                    words::thousands(game.made),
                    words::count(heading.moves, "move")
                );
                return Ok((
                    game,
                    around,
                    Some(Diagnostic { severity: Severity::Warning, ..warning.hint(hint) }),
                ));
            }
        }
        let surplus = (!source.text()[lines.at..].trim().is_empty()).then(|| {
            lines.read::<IgnoredAny>();
            Diagnostic::warning("this saved game goes on after its last move")
                .at(source, lines.last.clone())
                .hint("the rest of the file is left out")
        });
        Ok((game, around, surplus))
    }

    /// Makes the move that one line of a save holds. Says whether it fits.
    pub(crate) fn replay_line(&mut self, line: &str) -> bool {
        serde_json::from_str(line).ok().and_then(|saved| self.replay(saved)).is_some()
    }

    fn replay(&mut self, saved: SavedMove) -> Option<()> {
        let (feed, name, with) = match saved {
            SavedMove::Roll(name) => (Some(Feed::Rolls), name, Vec::new()),
            SavedMove::Draw(name) => (Some(Feed::Draws), name, Vec::new()),
            SavedMove::Pick(name) => (Some(Feed::Picks), name, Vec::new()),
            // A way can be chosen, or drawn by lot. So can anything else that has a number after its name.
            SavedMove::Way { to, with } => (None, to, with),
        };
        let made = Move::named(&self.program, &self.state, &Spelling { name, with }).ok()?;
        feed.is_none_or(|feed| feed == made.feed).then(|| self.make(made).ok())?
    }
}

impl Heading {
    /// `files` are the rules files, of which there is at least one, and then the track.
    fn set_out(&self, mut files: Vec<Arc<Source>>) -> Result<Game, Diagnostics> {
        let track = files.get(self.rules).map(Track::parse).transpose()?.map(Arc::new);
        files.truncate(self.rules);
        let rules = Rules::from_files(files)?;
        let seats = self.seats.iter().map(|seat| Seat {
            name: seat.name.clone(),
            colour: seat.colour,
            // A bot of a later release leaves its seat to a person.
            driver: seat.driver.parse().unwrap_or(Driver::Human),
        });
        Game::new(
            &rules,
            track,
            &Setup { seats: seats.collect(), settings: self.settings.clone(), seed: self.seed },
        )
    }
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("text and numbers can always be written") + "\n"
}

struct Lines<'a> {
    source: &'a Arc<Source>,
    at: usize,
    last: Range<usize>,
}

impl Lines<'_> {
    /// The next object, if it is a `T`. An editor may have spread it over several lines.
    fn read<T: for<'de> Deserialize<'de>>(&mut self) -> Option<T> {
        let text = self.source.text();
        let start = text.len() - text[self.at..].trim_start().len();
        let mut objects = serde_json::Deserializer::from_str(&text[start..]).into_iter();
        let object = objects.next().and_then(Result::ok);
        let line = || text[start..].find(['\n', '\r']).unwrap_or(text.len() - start);
        self.at = start + if object.is_some() { objects.byte_offset() } else { line() };
        self.last = start..self.at;
        object
    }

    fn heading(&mut self) -> Result<Heading, Diagnostic> {
        let version: Option<Version> = self.read();
        match version.map(|version| version.chicane_save) {
            Some(FORMAT) => {
                self.at = 0;
                self.read().ok_or_else(|| self.damaged("its set-up cannot be read"))
            }
            Some(format) => Err(Diagnostic::error(format!("this game is saved in format {format}"))
                .at(self.source, self.last.clone())
                .hint("a newer Chicane may open it")),
            None if self.source.text()[self.last.clone()].contains("chicane_save") => {
                Err(self.damaged("its set-up cannot be read"))
            }
            // It may be any private file, so none of it is quoted.
            None => Err(Diagnostic::error(format!(
                "`{}` is not a saved game",
                words::printable(self.source.name())
            ))
            .hint("`chicane play --save FILE` writes one")),
        }
    }

    fn damaged(&self, how: &str) -> Diagnostic {
        let hint = if self.last.is_empty() {
            "the file ends too soon"
        } else {
            "this line has been changed or cut short"
        };
        Diagnostic::error(format!("this saved game is damaged: {how}"))
            .at(self.source, self.last.clone())
            .hint(hint)
    }
}

impl Rules {
    /// Checks the texts that [`Rules::files`] gave. It reads nothing else.
    #[doc(hidden)]
    pub fn from_files(files: Vec<Arc<Source>>) -> Result<Self, Diagnostics> {
        let first = files.first().cloned().ok_or_else(|| Diagnostic::error("the game has no rules file"))?;
        Self::load(first, &InOrder { files, last: Cell::new(0) })
    }
}

/// The rules files of a save. They stand in the order in which the rules ask for them, so their names do not matter.
struct InOrder {
    files: Vec<Arc<Source>>,
    last: Cell<usize>,
}

impl Shelf for InOrder {
    fn find(&self, kind: FileKind, name: &str, _from: Option<&Source>) -> Result<Arc<Source>, Diagnostic> {
        self.last.set(self.last.get() + 1);
        let next = self.files.get(self.last.get()).filter(|_| kind == FileKind::Rules);
        next.cloned().ok_or_else(|| Diagnostic::error(format!("the saved game does not hold `{name}`")))
    }
}
