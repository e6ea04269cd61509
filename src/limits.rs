//! Every limit on what a file may ask for. A limit only ever rises, so that stored files keep opening.

use serde::{Deserialize, Serialize};

/// Bytes in one rules file.
pub const RULES_BYTES: usize = 1 << 20;
/// Brackets and braces open at once.
pub const NESTING: usize = 64;
/// Depth of one formula; each `+` of `a + b + ...` counts.
pub const EXPRESSION_DEPTH: usize = 256;
/// Files that one game extends, directly or not.
pub const EXTENDS_DEPTH: usize = 16;
/// Declarations, fields, columns and hooks in a game, with all that it extends.
pub const DECLARATIONS: usize = 5_000;
/// Names known at one place in an action.
pub const NAMES_IN_SCOPE: usize = 1_000;
/// Letters in one quoted text of a rules file.
pub const TEXT_LETTERS: usize = 2_000;
/// Times that one action is running inside itself.
pub const CALL_DEPTH: usize = 200;
/// Seats at the table.
pub const PLAYERS: usize = 64;
/// Pieces of all kinds together.
pub const PIECES: usize = 256;
/// Cards of one table.
pub const CARDS: usize = 100_000;
/// Places in an ordered pile, beyond one for each card of its table that the game begins with.
pub const SPARE_PLACES: usize = 100;
/// Piles in a game, counting one for each player or piece that has it.
pub const PILES: usize = 2_048;
/// Faces of one die.
pub const DIE_FACES: usize = 10_000;
/// Items in one list, and so options in one choice.
pub const LIST_ITEMS: usize = 100_000;
/// Items in a list that is kept in a field.
pub const FIELD_ITEMS: usize = 100;
/// Numbers in a game's state, lists included.
pub const STATE_NUMBERS: usize = 1 << 22;
/// Instructions in a compiled game.
pub const INSTRUCTIONS: usize = 1 << 20;
/// Steps in one way.
pub const ROUTE_STEPS: usize = 1_000;
/// Different positions that one route search may visit.
pub const ROUTE_NODES: usize = 250_000;
/// Work between two decisions. A call or a turn of a short loop is 1, and whatever takes longer counts for more.
pub const WORK_BETWEEN_DECISIONS: usize = 10_000_000;
/// Work before a game counts as stalled.
pub const WORK_IN_A_GAME: usize = 100_000_000;
/// What a game's log and moves may take, with the copies that are made to write them.
pub const RECORD_BYTES: usize = 512 << 20;
/// Rounds before a game counts as stalled.
pub const ROUNDS: usize = 10_000;
/// Decisions before a game counts as stalled.
pub const DECISIONS: usize = 1_000_000;
/// Values in one sweep of a playtest.
pub const VERSIONS: usize = 32;
/// Squares on the heat maps of all a game's rules together. Later rules get none.
pub const RULE_HEAT_SQUARES: usize = 1 << 20;

/// The limits on how long a game may run. A test lowers them, so as to reach them quickly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budgets {
    pub work_between_decisions: usize,
    pub work_in_a_game: usize,
    pub record_bytes: usize,
    pub rounds: usize,
    pub decisions: usize,
}

impl Default for Budgets {
    fn default() -> Self {
        Self {
            work_between_decisions: WORK_BETWEEN_DECISIONS,
            work_in_a_game: WORK_IN_A_GAME,
            record_bytes: RECORD_BYTES,
            rounds: ROUNDS,
            decisions: DECISIONS,
        }
    }
}

/// Bytes in one track file.
pub const TRACK_BYTES: usize = 4 << 20;
/// Dots and opening braces in one track file. Each can begin a TOML table, which takes a kilobyte to read.
pub const TRACK_TABLES: usize = 500_000;
/// Lanes in one section.
pub const LANES: usize = 16;
/// Squares in one track.
pub const SQUARES: usize = 65_536;
/// Steps out of one square.
pub const LINKS_FROM_SQUARE: usize = 64;
/// Different marks in one track.
pub const MARK_NAMES: usize = 256;
/// Marks on all the squares of one track together.
pub const MARKS: usize = 500_000;
/// Letters in a name: of a track, a section, a mark, a seat, or anything in a rules file.
pub const NAME_LETTERS: usize = 100;
/// Points that one track is drawn through.
pub const POINTS: usize = 20_000;
/// How far from zero a point of a track may lie, each way.
pub const COORDINATE: usize = 100_000_000;
/// Pixels along the longer side of an exported PNG.
pub const PICTURE_PIXELS: usize = 12_000;
/// The length of all the lines and edges of an exported board, in widths of the board.
pub const PICTURE_LINES: usize = 5_000;
/// Points that an exported board is drawn with.
pub const PICTURE_POINTS: usize = 15_000_000;
/// The same on a web page, and in a PDF, where a shape counts on each page that shows it.
pub const DOCUMENT_POINTS: usize = 5_000_000;
/// Pages of each part of a PDF: the board, the reference sheet and the cards.
pub const PAGES: usize = 200;

/// Bytes in a saved game: room for the moves of the longest record, and for its files however they must be escaped.
pub const SAVE_BYTES: usize = 1 << 30;
const _: () = assert!(SAVE_BYTES > RECORD_BYTES + 18 * ((1 + EXTENDS_DEPTH) * RULES_BYTES + TRACK_BYTES));
/// Letters in the fragment of a link. Browsers take an address of about a megabyte.
pub const LINK_LETTERS: usize = 1_000_000;
/// Bytes in the saved game that a link unpacks to.
pub const LINK_BYTES: usize = 4 << 20;
/// Races of a championship in one link.
pub const LINK_RACES: usize = 32;
/// Bytes in an outline to import, or in a background image.
pub const IMPORT_BYTES: usize = 64 << 20;
/// Points in one file of outlines.
pub const IMPORT_POINTS: usize = 2_000_000;
/// Separate lines in one file of outlines.
pub const IMPORT_OUTLINES: usize = 10_000;
/// Brackets or tags open at once in a file of outlines. The JSON reader stops at this depth by itself.
pub const IMPORT_NESTING: usize = 127;
/// The size of a coordinate in a file of outlines.
pub const IMPORT_COORDINATE: f64 = 1e9;
/// Squares along a track that is fitted to an outline.
pub const IMPORT_SQUARES: usize = 2_000;
/// Times that such a track crosses itself.
pub const IMPORT_BRIDGES: usize = 32;
