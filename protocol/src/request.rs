//! What a client can ask for.

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane::{Diagnostics, Driver, Rules, Seat, Setup, Source, Track};
use serde::{Deserialize, Serialize};

use crate::{Holder, Token};

/// No request names the sender's seat: the server knows it from their key.
///
/// After a lost connection, any request but [`Request::TakeBack`] can be sent again, and is carried out once at most.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Opens a table and joins it as its host. The client makes `key` for this table alone, with [`Token::fresh`].
    /// The same key always opens the same table.
    Open {
        key: Token,
        name: String,
        design: Design,
    },
    /// Joins the table of an invitation. A key that the table knows brings its person back; with a fresh one, the sender watches.
    Join {
        table: Token,
        key: Token,
    },
    /// Is answered at any time, to show that the connection is alive.
    Ping,

    /// Gives or changes the sender's name, without which they can only watch.
    Name {
        name: String,
    },
    /// Takes a free seat, or with none the first that is free. Before the start it also changes seats.
    Sit {
        seat: Option<usize>,
    },
    /// Leaves the sender's seat free.
    Stand,
    /// `tag` is a number that the sender has not used before, such as a random one, so that a repeat is not said twice.
    Chat {
        tag: u32,
        text: String,
    },
    /// Pins a note to a moment of the race in hand: the `moves_made` of the sender's view, or of one of its lines.
    Note {
        tag: u32,
        race: usize,
        moment: usize,
        text: String,
    },

    /// Answers the question with this `Question::id`. No seat is asked two questions with one id, whatever happens to the table.
    Choose {
        question: usize,
        option: usize,
    },
    Preview {
        question: usize,
        option: usize,
    },
    Odds {
        question: usize,
        option: usize,
    },
    /// Asks to take back the sender's last choice. It is done at once if nobody else has a seat.
    TakeBack,
    /// Answers the [`TakeBack`](crate::TakeBack) with this number. One no ends it, and whoever asked may say no too.
    Consent {
        take_back: u32,
        agrees: bool,
    },

    /// The host begins the game, and gives each free seat to `bot`.
    Start {
        bot: Driver,
    },
    /// The host gives a seat to a bot or to a person who has none, or frees it for whoever takes it.
    HandSeat {
        seat: usize,
        to: Holder,
    },
    /// The host begins this race of a championship, counted from 0.
    NextRace {
        race: usize,
    },
    /// The host ends the game with this number for everybody, so that its save can be had.
    End {
        game: u32,
    },
    /// The host ends the game with this number, and sets the table for another. People keep their seats; of `design.seats`,
    /// a person's stays theirs. It waits for [`Request::Start`].
    Restart {
        game: u32,
        design: Design,
    },
    /// The host asks for the save of one of [`Room::saves`](crate::Room::saves), with its notes.
    Save {
        game: u32,
    },
    /// The host removes the table from the server, with its saves, chat and notes.
    Delete,
}

/// A game as its host has set it up. It has no seed: the server chooses that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Design {
    /// The game's own file, then those that it extends, and then their companions.
    pub rules: Vec<File>,
    /// One for each race; none for a game without a board.
    pub tracks: Vec<File>,
    pub settings: BTreeMap<String, i32>,
    /// A seat whose driver is `human` is free until somebody takes it.
    pub seats: Vec<Seat>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub text: String,
}

impl Design {
    pub fn new(rules: &Rules, tracks: &[Arc<Track>], setup: &Setup) -> Self {
        Self {
            rules: rules.files().iter().map(|source| File::of(source)).collect(),
            tracks: tracks.iter().map(|track| File::of(track.source())).collect(),
            settings: setup.settings.clone(),
            seats: setup.seats.clone(),
        }
    }

    /// Checks the rules. It reads nothing but their texts.
    pub fn read_rules(&self) -> Result<Rules, Diagnostics> {
        Rules::from_files(self.rules.iter().map(File::source).collect())
    }

    pub fn read_tracks(&self) -> Result<Vec<Arc<Track>>, Diagnostics> {
        self.tracks.iter().map(|file| Track::parse(&file.source()).map(Arc::new)).collect()
    }

    /// With seed 0.
    pub fn setup(&self) -> Setup {
        let mut setup = Setup::new(0, Driver::Human);
        setup.seats = self.seats.clone();
        setup.settings = self.settings.clone();
        setup
    }
}

impl File {
    fn of(source: &Source) -> Self {
        // The folders say where the author keeps things, which is nobody else's business.
        let name = source.name().rsplit(['/', '\\']).next().unwrap_or_default();
        Self { name: name.to_owned(), text: source.text().to_owned() }
    }

    pub fn source(&self) -> Arc<Source> {
        Source::new(self.name.as_str(), self.text.as_str())
    }
}
