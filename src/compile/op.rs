//! The instruction set. Every operand is a slot of the state, constants included.

use crate::check::code::{Arithmetic, Relation};
use crate::check::types::RuleId;
pub use crate::syntax::tree::End;
use crate::syntax::tree::Travel;

/// A position in the state's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(pub u32);

/// A place in the code. While compiling it is a name; in a finished instruction, a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Label(pub u32);

impl Slot {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn plus(self, offset: usize) -> Slot {
        Slot(self.0 + offset as u32)
    }
}

/// One instruction. Most write their result to the slot `to`.
///
/// A list is a position in the heap, where its length stands before its items. `none` counts as an empty list.
/// Reading a field of `none` gives `none`; calculating with it is a fault.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Op {
    // Values
    /// Copies a slot.
    Copy { to: Slot, from: Slot },
    /// Adds, which is too common to go through `Calculate`.
    Add { to: Slot, left: Slot, right: Slot },
    /// Any other sum of two numbers.
    Calculate { how: Arithmetic, to: Slot, left: Slot, right: Slot },
    /// Reads a field from a column of the state.
    Load { to: Slot, column: Slot, of: Slot },
    /// Reads a cell or a mark from a column of the program's data.
    Lookup { to: Slot, column: u32, of: Slot },
    /// Reads a part of a way from the heap.
    Peek { to: Slot, part: u32, of: Slot },
    /// Writes a field.
    Store { column: Slot, of: Slot, from: Slot },
    /// `+=` and its kin, on a field.
    Update { how: Arithmetic, column: Slot, of: Slot, by: Slot },
    /// Copies the list in a field to the heap.
    LoadList { to: Slot, field: u32, of: Slot },
    /// Copies a list into a field; its first value is not `told` as an event.
    StoreList { told: bool, field: u32, of: Slot, from: Slot },
    /// Gives a run of fields their first value, with no event.
    Fill { first: Slot, count: u32, from: Slot },
    /// Counts the squares forward from one square to another.
    Gap { to: Slot, from: Slot, until: Slot },
    /// Finds the square so many ahead of another in its lane.
    Ahead { to: Slot, from: Slot, count: Slot },

    // Jumps. Each test jumps if it comes out as `when`.
    /// Goes on at `target`.
    Jump { target: Label },
    /// Jumps backwards, and so counts as work.
    Loop { target: Label },
    /// Tests a truth; `none` is false.
    JumpIf { when: bool, test: Slot, target: Label },
    /// Tests whether two values are the same.
    JumpIfEqual { when: bool, left: Slot, right: Slot, target: Label },
    /// Tests whether one number is below another.
    JumpIfLess { when: bool, left: Slot, right: Slot, target: Label },
    /// Tests whether a square has a mark.
    JumpIfMarked { when: bool, column: u32, of: Slot, target: Label },
    /// Counts work, before long code that can run again and again.
    Spend { work: u32 },
    /// Jumps, and notes in `link` where to come back to.
    Call { link: Slot, target: Label },
    /// Goes back to where `link` says.
    Return { link: Slot },
    /// Pushes an action's slots, before a call that may come back into it.
    Save { action: u32 },
    /// Pops them again.
    Restore { action: u32 },

    // Loops. Each `Next` jumps to its body for as long as there is another item.
    /// Counts up to `last`.
    NextNumber { counter: Slot, last: Slot, target: Label },
    /// Points `cursor` before a list's first item, and the slot after `cursor` at its last.
    OpenList { cursor: Slot, list: Slot },
    /// Takes the next item of an opened list.
    NextItem { item: Slot, cursor: Slot, target: Label },
    /// Finds the next piece that blocks a square.
    NextPieceOn { piece: Slot, square: Slot, target: Label },

    // Lists
    /// Notes the height of the stack, where the items of a new list will be pushed.
    Begin { height: Slot },
    /// Pushes an item or a key.
    Push { value: Slot },
    /// Makes a list of what was pushed.
    Collect { to: Slot, height: Slot },
    /// Makes a sorted list of items that were each pushed with their keys.
    Sort { to: Slot, height: Slot, keys: u32 },
    /// Has the engine work out one value from another.
    Derive { what: Derived, to: Slot, of: Slot },
    /// Reads the item at a position, from 1.
    Item { to: Slot, list: Slot, position: Slot },
    /// Compares two lists.
    SameItems { to: Slot, left: Slot, right: Slot },
    /// Lists every handful of a list. `sizes` holds the fewest items, and the slot after it the most.
    Handfuls { to: Slot, list: Slot, sizes: Slot },
    /// Notes the height of the heap.
    Mark { height: Slot },
    /// Gives back the heap above that height.
    Release { height: Slot },
    /// Gives back all of it but one list.
    Keep { list: Slot, height: Slot },

    // Routes
    /// Starts a search from the square of the route's piece.
    BeginRoute { route: u32 },
    /// Takes the tallies and the verdict of the way of no steps.
    Stand { route: u32 },
    /// Keeps the step just tried for longer ways, before `at end` changes its tallies.
    GoOn { route: u32 },
    /// Keeps the step just tried, or not, and jumps to the route's code with the next, if there is one.
    NextStep { keep: bool, route: u32, target: Label },
    /// Works out `step.laps`.
    StepLaps { to: Slot, route: u32 },
    /// Lists the squares of the way so far.
    StepPath { to: Slot, route: u32 },
    /// Lists the marked lines that the step crosses.
    StepLines { to: Slot, route: u32 },

    // Pauses
    /// Adds an option to the next decision.
    Offer { option: Slot },
    /// Offers all the entries of a menu.
    OfferEntries { count: u32 },
    /// Takes an entry off again.
    Withdraw { option: Slot },
    /// Waits for one of the options to be taken, or jumps if there is none.
    Choose { choice: u32, target: Label },
    /// Stops the game at a choice with no option and no `else`.
    NoOption { choice: u32 },
    /// Waits for a die.
    Roll { to: Slot, die: Slot },
    /// Waits for a card, unless the pile is empty or that end of it is settled.
    Draw { from_end: End, into_end: End, to: Slot, from: Slot, into: Slot },
    /// Waits for each item of a list in turn to be drawn by lot; `settled` counts those that have been.
    Shuffle { list: Slot, settled: Slot, shuffle: u32 },
    /// Begins a round.
    Round,
    /// Stays here: the game has ended.
    Over,
    /// Ends a formula that was run on its own.
    Halt,

    // The game
    /// Tells that a rule fires, and whether the log quotes its sentence.
    Fire { rule: RuleId, quoted: bool },
    /// Tells that a rule forbids an option or a step, and jumps past it.
    Forbid { in_route: bool, rule: RuleId, option: Slot, target: Label },
    /// Tells that the rules say something.
    Say { message: u32 },
    /// Moves a card, or a list of them, between piles.
    Put { many: bool, end: End, cards: Slot, from: Slot, into: Slot },
    /// Makes the cards of an ordered pile loose.
    ShufflePile { pile: Slot },
    /// Stops the game if the card at that end of a pile is left to chance.
    LookAtEnd { end: End, pile: Slot },
    /// Keeps track of who knows what: see `SecretOp`.
    Secret { op: u32 },
    /// Places, moves or removes a piece.
    Piece { act: PieceAct, piece: Slot, with: Slot },
    /// Starts a `together` for a list of players.
    BeginTogether { players: Slot },
    /// Ends one player's part of it, and jumps to the body with the next, if there is one.
    NextBranch { player: Slot, target: Label },
    /// Clears the track and the pieces' piles.
    NextRace { first: bool },
    /// Names a winner.
    Win { is_piece: bool, who: Slot },
    /// Ranks everyone. The items of `rank` were pushed with their keys.
    Conclude { height: Slot },

    // Fused. Only `fusing` makes these, and each does what the instructions that it stands for would do.
    /// `JumpIf` or `JumpIfEqual`, against a constant.
    Test { of: Slot, test: Test },
    /// `JumpIfLess` against a constant.
    TestNumber { of: Slot, test: Test },
    TestMark { column: u32, of: Slot, test: Test },
    /// Like the next four, it leaves a value of `none` for the next instruction to test.
    LoadAndTest { to: Slot, column: Slot, of: Slot, test: Test },
    LookupAndTest { to: Slot, column: u32, of: Slot, test: Test },
    PeekAndTest { to: Slot, part: u32, of: Slot, test: Test },
    AddAndTest { to: Slot, left: Slot, right: Slot, test: Test },
    RollAndTest { to: Slot, die: Slot, test: Test },
    LoadAndCompare { to: Slot, column: Slot, of: Slot, when: bool, left: Slot, right: Slot, target: Label },
    LoadTwo { to: [Slot; 2], column: [Slot; 2], of: [Slot; 2] },
    AddAndLoop { to: Slot, left: Slot, right: Slot, target: Label },
    CopyAndJump { to: Slot, from: Slot, target: Label },
    CopyAndCall { to: Slot, from: Slot, link: Slot, target: Label },
    CopyTwo { to: [Slot; 2], from: [Slot; 2], target: Label },
}

/// Where to go on, by whether a value lies from `low` to `low + span`.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub low: i32,
    pub span: u32,
    pub inside: Label,
    pub outside: Label,
}

/// About this many instructions, or numbers read, take as long as one unit of work.
pub const PER_WORK: usize = 16;

/// A value that the engine works out from one other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Derived {
    Length,
    Duplicate,
    Reversed,
    Distinct,
    Cards,
    PileSize,
    CountOn,
    RaceOrder,
    Related(Relation),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceAct {
    PlaceOnGrid { laps_from_here: bool },
    Place { laps_from_here: bool },
    Move { travel: Travel, underneath: bool },
    SetOwner,
    SetAside,
    Finish,
    Retire,
    GivenSquare,
    GivenLaps,
}

impl Op {
    pub(super) fn target(&mut self) -> Option<&mut Label> {
        match self {
            Op::Jump { target }
            | Op::Loop { target }
            | Op::JumpIf { target, .. }
            | Op::JumpIfEqual { target, .. }
            | Op::JumpIfLess { target, .. }
            | Op::JumpIfMarked { target, .. }
            | Op::Call { target, .. }
            | Op::NextNumber { target, .. }
            | Op::NextItem { target, .. }
            | Op::NextPieceOn { target, .. }
            | Op::NextStep { target, .. }
            | Op::Choose { target, .. }
            | Op::Forbid { target, .. }
            | Op::NextBranch { target, .. } => Some(target),
            Op::Copy { .. }
            | Op::Add { .. }
            | Op::Calculate { .. }
            | Op::Load { .. }
            | Op::Lookup { .. }
            | Op::Peek { .. }
            | Op::Store { .. }
            | Op::Update { .. }
            | Op::Fill { .. }
            | Op::LoadList { .. }
            | Op::StoreList { .. }
            | Op::Gap { .. }
            | Op::Ahead { .. }
            | Op::Stand { .. }
            | Op::GoOn { .. }
            | Op::StepLines { .. }
            | Op::Spend { .. }
            | Op::Return { .. }
            | Op::Save { .. }
            | Op::Restore { .. }
            | Op::OpenList { .. }
            | Op::Begin { .. }
            | Op::Push { .. }
            | Op::Collect { .. }
            | Op::Sort { .. }
            | Op::Derive { .. }
            | Op::Item { .. }
            | Op::SameItems { .. }
            | Op::Handfuls { .. }
            | Op::Mark { .. }
            | Op::Release { .. }
            | Op::Keep { .. }
            | Op::BeginRoute { .. }
            | Op::StepLaps { .. }
            | Op::StepPath { .. }
            | Op::Offer { .. }
            | Op::OfferEntries { .. }
            | Op::Withdraw { .. }
            | Op::NoOption { .. }
            | Op::Roll { .. }
            | Op::Draw { .. }
            | Op::Shuffle { .. }
            | Op::Round
            | Op::Over
            | Op::Halt
            | Op::Fire { .. }
            | Op::Say { .. }
            | Op::Put { .. }
            | Op::ShufflePile { .. }
            | Op::LookAtEnd { .. }
            | Op::Secret { .. }
            | Op::Piece { .. }
            | Op::BeginTogether { .. }
            | Op::NextRace { .. }
            | Op::Win { .. }
            | Op::Conclude { .. } => None,
            // The jumps of fused instructions are settled when they are made.
            Op::Test { .. }
            | Op::TestNumber { .. }
            | Op::TestMark { .. }
            | Op::LoadAndTest { .. }
            | Op::LookupAndTest { .. }
            | Op::PeekAndTest { .. }
            | Op::AddAndTest { .. }
            | Op::RollAndTest { .. }
            | Op::LoadAndCompare { .. }
            | Op::LoadTwo { .. }
            | Op::AddAndLoop { .. }
            | Op::CopyAndJump { .. }
            | Op::CopyAndCall { .. }
            | Op::CopyTwo { .. } => None,
        }
    }
}
