//! What the server tells a client.

use chicane::{Driver, HowToPlay, MatchView, Note, Odds, Preview};
use serde::{Deserialize, Serialize};

use crate::{Design, Token};

/// The answer to a request that has been carried out. Whatever it changed is on the server's disk by then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Done,
    /// To `Open` and `Join`, after the news that tell of the whole table. `table` is the invitation.
    Joined {
        table: Token,
    },
    /// Nothing if there are too many cases to look at.
    Preview {
        question: usize,
        option: usize,
        preview: Option<Preview>,
    },
    Odds {
        question: usize,
        option: usize,
        odds: Option<Odds>,
    },
    /// The text of a `.chicane` file.
    Save {
        game: u32,
        text: String,
    },
}

/// On joining a client gets each of these in this order, the view and the notes only once a game has begun. After that it gets
/// them as they change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum News {
    /// What is played. Any view and notes of an earlier game no longer stand. A view's `race` says which track is in use.
    Game {
        number: u32,
        design: Box<Design>,
        how_to_play: Box<HowToPlay>,
    },
    Room(Box<Room>),
    View(Box<ViewUpdate>),
    /// All the notes of this game. A note's `moves_made` is a moment of the receiver's view.
    Notes(Vec<Note>),
    /// Lines that follow those already sent on this connection.
    Chat(Vec<Chat>),
}

/// People are numbered from 0, the host, in the order in which they gave their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PersonId(pub usize);

impl PersonId {
    pub const HOST: Self = Self(0);
}

/// Who is at the table, and what it is doing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    /// The number of the game in hand, from 1.
    pub game: u32,
    pub phase: Phase,
    /// The receiver, once they have given a name.
    pub you: Option<PersonId>,
    /// By their ids.
    pub people: Vec<Person>,
    /// Connections of those who have given no name.
    pub visitors: usize,
    pub seats: Vec<Place>,
    pub take_back: Option<TakeBack>,
    /// What has stopped the bots and the dice. Taking a move back, or handing a seat over, lets them try again.
    pub fault: Option<Fault>,
    /// How many percent of the game the bots have learnt, while they are at it.
    pub learning: Option<u8>,
    /// The games whose saves the host can have.
    pub saves: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// People take their seats.
    Gathering,
    Playing,
    /// The last race has been played to its end.
    Over,
    /// The host has ended it before that.
    Ended,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub is_connected: bool,
}

/// A seat, and who has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// What the game calls it: the name of whoever had it at the start, or else the design's.
    pub name: String,
    pub colour: [u8; 3],
    pub holder: Holder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    /// Anybody may take it. A game waits for it as it would for a person.
    Free,
    Person(PersonId),
    Bot(Driver),
}

/// A wish to take a choice back, with all that has followed it. It lapses when anybody chooses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TakeBack {
    pub number: u32,
    pub seat: usize,
    /// The seats that have yet to agree.
    pub awaited: Vec<usize>,
}

/// A fault in the rules. It can quote hidden values, so while a game that has any is played, only its happening is told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub message: String,
    /// As the command prints it, with its line and caret.
    pub details: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chat {
    pub from: PersonId,
    /// Their name at the time.
    pub name: String,
    pub text: String,
    /// Seconds since 1970.
    pub time: u64,
}

/// The receiver's view, as a seat or else as an onlooker, with only the new lines of its log.
///
/// A count of moves could tell of hidden ones. So each `moves_made` in it counts *moments* instead: the rolls, choices and
/// dealings of cards that this viewer has read of. It has no seed until the game is over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ViewUpdate {
    /// How many lines of the log stand as they were, before those of `view`.
    pub kept: usize,
    /// Whether the game has not simply gone on: the receiver has joined or changed seats, or a move has been taken back.
    /// Its lines are then history, and not to be acted out.
    pub is_jump: bool,
    pub view: MatchView,
}

impl ViewUpdate {
    /// The whole view, given the one before it.
    pub fn after(self, earlier: Option<MatchView>) -> MatchView {
        let Self { kept, mut view, .. } = self;
        let mut log = earlier.map(|earlier| earlier.log).unwrap_or_default();
        log.truncate(kept);
        log.append(&mut view.log);
        view.log = log;
        view
    }
}

impl Room {
    pub fn is_host(&self) -> bool {
        self.you == Some(PersonId::HOST)
    }

    pub fn your_seat(&self) -> Option<usize> {
        let you = Holder::Person(self.you?);
        self.seats.iter().position(|place| place.holder == you)
    }
}
