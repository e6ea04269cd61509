//! Rules bound to a track, options and seats: the code, and the tables that it points into.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use super::board::Board;
use super::op::{Label, Op, Slot};
use super::secrets::tables::Secrets;
use super::setup::Setup;
use crate::check::model::Model;
use crate::check::types::{KindId, LocalId, MarkId, PileId, RouteId, RuleId, TableId, Type, UnitId};
use crate::check::{RuleSummary, Rules};
use crate::diagnostic::Diagnostic;
use crate::syntax::tree::{Span, Visibility};
use crate::track::Track;

/// A game ready to be played any number of times.
#[derive(Debug)]
pub struct Program {
    /// Differs from that of every other program made since Chicane started.
    pub(crate) identity: u64,
    pub(crate) rules: Rules,
    pub(crate) track: Option<Arc<Track>>,
    pub(crate) setup: Setup,
    pub(crate) options: Vec<i32>,
    pub(crate) in_force: Vec<bool>,
    pub(crate) warnings: Vec<Diagnostic>,

    pub(crate) code: Vec<Op>,
    /// The same as it is run: see `fusing`.
    pub(crate) fused_code: Vec<Op>,
    /// One for each instruction.
    pub(crate) origins: Vec<Origin>,
    /// The position of each label that the tables below hold.
    pub(crate) labels: Vec<u32>,
    /// Numbers that never change: cells, marks, owners.
    pub(crate) data: Vec<i32>,
    /// The lists in cells, with which the heap begins.
    pub(crate) heap: Vec<i32>,
    /// The state before any code has run.
    pub(crate) slots: Vec<i32>,
    pub(crate) layout: Layout,
    pub(crate) board: Board,
    pub(crate) tables: Tables,
}

/// What instructions point into by number.
#[derive(Debug, Default)]
pub(crate) struct Tables {
    /// Where play begins, once the code before it has set everything out.
    pub begin: Label,
    /// The code that works out each `define` that never changes, in the order in which they need one another.
    pub fixed_defines: Vec<Label>,
    /// Where each side of a sum or a comparison is written, by where the whole is and the slot of that side.
    pub operands: BTreeMap<(Span, Slot), Span>,
    pub texts: Vec<String>,
    /// By table, column and row.
    pub cells: Vec<Vec<Vec<i32>>>,
    pub dice: Vec<Die>,
    pub pieces: Vec<Piece>,
    pub piles: Vec<Pile>,
    pub choices: Vec<Choice>,
    pub calls: Vec<Call>,
    pub routes: Vec<Route>,
    /// The type of the items of each shuffle.
    pub shuffles: Vec<Type>,
    pub messages: Vec<Message>,
    /// For each sorting, whether each key puts the highest first.
    pub sortings: Vec<Vec<bool>>,
    /// The sorting of `rank`, and whether it ranks pieces.
    pub ranking: Option<(usize, bool)>,
    /// What `rank` looks at first, if that is a number. Bots play for it.
    pub first_rank_key: Option<Valuation>,
    /// The slots of each action: its link and parameters, and all the others.
    pub frames: Vec<[Range<usize>; 2]>,
    pub secrets: Secrets,
    pub changed_marks: Vec<ChangedMark>,
    pub figures: Vec<Formula>,
    pub scores: Vec<Valuation>,
    pub team: Option<Valuation>,
    /// The slot of each name of an action. One in a hook or a `define` has several, and this is the last.
    pub locals: Vec<Slot>,
    /// The name of each loop that gives pieces or players their turns.
    pub turn_loops: Vec<Actor>,
    pub prefers: Vec<Valuation>,
    /// The list of the racing pieces, if the game orders them in its own way.
    pub race_order: Option<Formula>,
    pub assignments: Assignments,
    /// One for each line of the example that the program was compiled for.
    pub example: Vec<Option<ExampleCode>>,
}

/// How the rules change fields. A number that is given a new value, as a speed is, is neither lost nor gained.
#[derive(Debug, Default)]
pub(crate) struct Assignments {
    /// The statements whose new value does not depend on the old one.
    pub overwriting: BTreeSet<Span>,
    /// The fields that are counted up or down, as by `tyres -= 1` or `tyres = max(0, tyres - 1)`.
    pub counted: BTreeSet<usize>,
}

impl Assignments {
    pub fn is_setting(&self, field: usize) -> bool {
        !self.counted.contains(&field)
    }
}

/// Where an instruction comes from.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Origin {
    pub span: Span,
    pub rule: Option<RuleId>,
    /// Whose turn it belongs to.
    pub actor: Option<Actor>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Actor {
    Piece(Slot),
    Player(Slot),
}

/// The slots of one owner's list in a field.
pub(crate) const LIST_FIELD: usize = 1 + crate::limits::FIELD_ITEMS;

/// The player or the piece that a slot belongs to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SlotOwner {
    Seat(u8),
    Piece(u8),
}

/// Where the engine's own numbers lie in the state. A column has one slot for each piece, or each player.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub square: Slot,
    /// The square that the piece blocks: none while it is set aside.
    pub standing: Slot,
    pub distance: Slot,
    /// Like the distance, but exact enough to tell any two squares apart that are not level.
    pub progress: Slot,
    /// The distance from which its laps are counted.
    pub start: Slot,
    pub laps: Slot,
    pub place: Slot,
    pub racing: Slot,
    pub arrived: Slot,
    pub retired: Slot,
    pub owner: Slot,
    pub piece_rank: Slot,
    pub seat_rank: Slot,
    /// For each player, a `Branch`.
    pub branches: Slot,
    /// The column of each of the author's fields. For a list it holds the length.
    pub fields: Vec<Slot>,
    /// For a field that is a list, `LIST_FIELD` slots for each owner, laid out like a list on the heap.
    pub field_lists: Vec<Option<Slot>>,
    /// The number of the first pile of each declaration; the piles of its other owners follow.
    pub first_pile: Vec<usize>,
    pub pieces_of_kind: Vec<Range<usize>>,

    /// Whose each of the first slots is. All that a player may change in `together` lies there.
    pub owners: Vec<SlotOwner>,
    /// A second copy of those slots, in a game that has a `together`.
    pub shadow: Option<Slot>,
    /// For each pile, and last for the box, a number that it shares with those that it has passed cards to unseen.
    /// With a `together`, two more such rows follow: as they were when it began, and with its ended parts.
    pub pools: Slot,

    pub round: Slot,
    /// How many `quiet` actions are running.
    pub quiet: Slot,
    /// What `qualifying when` came to at the latest round or choice.
    pub qualifying: Slot,
    pub rounds_in_all: Slot,
    pub decisions: Slot,
    pub arrivals: Slot,
    pub finishers: Slot,
    /// For each action, how deep it is in itself.
    pub call_depths: Slot,
    /// The heap below this is never given back. It holds the lists that never change, and those of a guess.
    pub heap_floor: Slot,
    /// The player whose part of a `together` is running.
    pub branch: Slot,
    pub over: Slot,
    pub has_winner: Slot,
    /// The winner, if there is exactly one.
    pub winner: Slot,
}

#[derive(Debug)]
pub(crate) struct Die {
    pub faces: Vec<i32>,
}

#[derive(Debug)]
pub(crate) struct Piece {
    pub kind: KindId,
    /// At the start of a race. [`Layout::owner`] has it now.
    pub owner: Option<usize>,
    pub is_rival: bool,
    pub stacks: bool,
    pub row: Option<(TableId, usize)>,
    pub name: String,
    /// As an example names it: `car2`.
    pub key: String,
}

/// One owner's pile.
#[derive(Debug)]
pub(crate) struct Pile {
    pub declared: PileId,
    /// How many it holds of each row of its table.
    pub counts: Range<usize>,
    /// How many of those have no settled place. Unless the pile is ordered, these are the same slots.
    pub loose: Range<usize>,
    /// If it is ordered, the card at each place from the top, and who knows that it is there.
    pub order: Range<usize>,
    pub keepers: Range<usize>,
    pub visibility: Visibility,
    pub seat: Option<usize>,
    pub piece: Option<usize>,
    pub refill: Option<usize>,
    /// Whether everyone has been shown its cards since they last changed.
    pub revealed: Slot,
    /// Whether more is known of its cards than that they are any of its pool's.
    pub skewed: Slot,
}

impl Pile {
    #[inline]
    pub fn is_ordered(&self) -> bool {
        !self.order.is_empty()
    }

    /// All the slots that hold its cards.
    pub fn slots(&self) -> Range<usize> {
        self.counts.start..self.keepers.end
    }
}

/// One `chooses` in the rules.
#[derive(Debug)]
pub(crate) struct Choice {
    /// The name of what is chosen, or a menu's question, and of the action where it is.
    pub subject: String,
    pub action: String,
    pub seat: Slot,
    pub piece: Option<Slot>,
    pub chosen: Slot,
    pub ty: Type,
    pub unit: Option<UnitId>,
    /// The labels of a menu, whose options are positions in this.
    pub entries: Vec<String>,
    pub prompt: usize,
    /// The message that stands beside each entry of a menu, or else the one for all options.
    pub prices: Vec<Option<usize>>,
    /// From here to the `Choose` the code is pure, and can be run again to find out why.
    pub start: Label,
    /// Taking the only option at once would show that there was no other.
    pub always_asks: bool,
    pub has_else: bool,
    pub privacy: Privacy,
    pub advice: Option<Formula>,
    /// The names known here, in the order in which they got their values.
    pub names: Vec<Name>,
    /// The link of its action, which says who called that.
    pub link: Option<Slot>,
}

/// A parameter, a `let`, a loop's item or something chosen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Name {
    pub local: LocalId,
    pub slot: Slot,
}

/// One place where an action is called, so that a bot which chooses there can see the caller's names.
#[derive(Debug)]
pub(crate) struct Call {
    pub link: Slot,
    pub returns_to: Label,
    pub names: Vec<Name>,
}

/// Who learns what was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Privacy {
    Public,
    /// Only the chooser, if in this game the options depended on a secret.
    FollowsOptions,
    /// Only the chooser: they are plainly concealed cards, which the line that lays them down will name.
    Cards,
    /// Only the chooser, since the rules say `secretly`.
    Secret,
}

#[derive(Debug)]
pub(crate) struct Route {
    pub declared: RouteId,
    /// The slots of `step`, followed by the tallies and the notes.
    pub step: Slot,
    pub parameters: Slot,
    pub tallies: usize,
    pub counters: usize,
    /// The slots of the tallies and notes that are lists.
    pub lists: Vec<Slot>,
    /// A bit for each kind of step that it takes.
    pub bearings: u16,
    /// Whether it follows a straight line to the square in `step::AIM`.
    pub is_straight: bool,
    pub fewer_if_blocked: bool,
    pub reads_path: bool,
    /// Whether its steps read `step::LAPS`.
    pub reads_laps: bool,
    /// The work of trying one step.
    pub step_work: usize,
    pub link: Slot,
    pub entry: Label,
}

/// Offsets from [`Route::step`]. From `TO` on they are what makes two ways the same.
pub(crate) mod step {
    pub const WAYS: usize = 0;
    pub const FEWEST: usize = 1;
    pub const MOST: usize = 2;
    /// Whether the way may end after this step.
    pub const ENDS: usize = 3;
    /// Whether it can go no further.
    pub const STOPS: usize = 4;
    pub const FROM: usize = 5;
    pub const CHANGES_LANE: usize = 6;
    pub const CROSSES_LINE: usize = 7;
    pub const NUMBER: usize = 8;
    pub const AIM: usize = 9;
    pub const LAPS: usize = 10;
    /// Unless this is set, no piece blocks the square.
    pub const MAY_BE_TAKEN: usize = 11;
    pub const TO: usize = 12;
    /// How often the way has crossed the line, less how often it has crossed it backwards.
    pub const CROSSINGS: usize = 13;
    pub const COUNTERS: usize = 14;
}

/// Offsets within a way on the heap. The squares entered follow the tallies.
pub(crate) mod way {
    pub const ROUTE: usize = 0;
    pub const PIECE: usize = 1;
    pub const START: usize = 2;
    pub const STEPS: usize = 3;
    /// Whether `fewer if blocked` found it.
    pub const BLOCKED: usize = 4;
    pub const END: usize = 5;
    pub const CROSSINGS: usize = 6;
    pub const TALLIES: usize = 7;
}

/// Text whose values are worked out only when somebody reads it.
#[derive(Debug)]
pub(crate) struct Message {
    pub entry: Label,
    pub parts: Vec<MessagePart>,
    pub is_remark: bool,
}

#[derive(Debug)]
pub(crate) enum MessagePart {
    Plain(String),
    Value(Slot, Type, Option<UnitId>),
}

/// Pure code that can be run on its own at any pause.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Formula {
    pub entry: Label,
    pub result: Slot,
}

/// A mark that rules change.
#[derive(Debug)]
pub(crate) struct ChangedMark {
    pub mark: MarkId,
    /// Where `formula` expects the square or the line.
    pub bearer: Slot,
    pub formula: Formula,
    /// What it reads as on each when no rule changes it.
    pub painted: Vec<i32>,
}

#[derive(Debug)]
pub(crate) struct Valuation {
    /// The kind of piece, or none for players.
    pub kind: Option<KindId>,
    pub subject: Slot,
    pub formula: Formula,
}

#[derive(Debug)]
pub(crate) struct ExampleCode {
    pub formula: Formula,
    /// For an `expect`, messages that tell the values that it compared.
    pub sides: Vec<usize>,
}

impl Program {
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn track(&self) -> Option<&Arc<Track>> {
        self.track.as_ref()
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn seats(&self) -> usize {
        self.setup.seats.len()
    }

    /// Marks that the game looks for and the track lacks.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Every rule in file order, with this game's options in its sentence, and whether it is in force.
    pub fn rule_summaries(&self) -> Vec<(RuleSummary, bool)> {
        self.model().summaries(&self.options).into_iter().zip(self.in_force.iter().copied()).collect()
    }

    /// Each `chooses` of the rules, such as "gear in turn", in the order in which events number them.
    pub fn choice_names(&self) -> Vec<String> {
        self.tables.choices.iter().map(|choice| format!("{} in {}", choice.subject, choice.action)).collect()
    }

    /// Roughly the work of compiling it.
    pub(crate) fn size(&self) -> usize {
        4 * (self.code.len() + self.board.links.len()) + (self.slots.len() + self.data.len()) / 4
    }

    pub(crate) fn model(&self) -> &Model {
        &self.rules.model
    }

    pub(crate) fn at(&self, label: Label) -> usize {
        self.labels[label.0 as usize] as usize
    }
}
