//! The instruction set. Every operand is a slot of the state, constants included.

use crate::check::code::{Arithmetic, Relation};
use crate::check::types::{NONE, RuleId};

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

/// A list is a position in the heap, where its length stands before its items. `none` counts as an empty list.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Op {
    // Values. Reading a field of `none` gives `none`; calculating with it is a fault.
    Copy { to: Slot, from: Slot },
    Add { to: Slot, left: Slot, right: Slot },
    Calculate { how: Arithmetic, to: Slot, left: Slot, right: Slot },
    Load { to: Slot, column: Slot, of: Slot },              // a field, from the state
    Lookup { to: Slot, column: u32, of: Slot },             // a cell or a mark, from the program's data
    Peek { to: Slot, part: u32, of: Slot },                 // a part of a way, from the heap
    Store { column: Slot, of: Slot, from: Slot },
    Update { how: Arithmetic, column: Slot, of: Slot, by: Slot },   // `+=` and its kin, on a field
    Fill { first: Slot, count: u32, from: Slot },
    Gap { to: Slot, from: Slot, until: Slot },

    // Jumps. Each test jumps if it comes out as `when`.
    Jump { target: Label },
    Loop { target: Label },                                 // backwards, so it counts as work
    JumpIf { when: bool, test: Slot, target: Label },
    JumpIfEqual { when: bool, left: Slot, right: Slot, target: Label },
    JumpIfLess { when: bool, left: Slot, right: Slot, target: Label },
    JumpIfMarked { when: bool, column: u32, of: Slot, target: Label },
    Spend { work: u32 },                                    // before long code that can run again and again
    Call { link: Slot, target: Label },
    Return { link: Slot },
    Save { action: u32 },                                   // its slots, before a call that may come back into it
    Restore { action: u32 },

    // Loops. Each jumps to its body for as long as there is another item.
    NextNumber { counter: Slot, last: Slot, target: Label },
    OpenList { cursor: Slot, list: Slot },                  // the slot after the cursor holds the end
    NextItem { item: Slot, cursor: Slot, target: Label },
    NextPieceOn { piece: Slot, square: Slot, target: Label },

    // Lists. One is built by pushing its items on the stack.
    Begin { height: Slot },
    Push { value: Slot },
    Collect { to: Slot, height: Slot },
    Sort { to: Slot, height: Slot, keys: u32 },             // each item was pushed with its keys
    Derive { what: Derived, to: Slot, of: Slot },
    Item { to: Slot, list: Slot, position: Slot },
    SameItems { to: Slot, left: Slot, right: Slot },
    Handfuls { to: Slot, list: Slot, sizes: Slot },         // the fewest, and in the next slot the most
    Mark { height: Slot },                                  // of the heap
    Release { height: Slot },
    Keep { list: Slot, height: Slot },                      // releases all but this list

    // Routes. The code between these runs once for each step tried.
    BeginRoute { route: u32 },
    NextStep { keep: bool, route: u32, target: Label },     // `keep` accepts the step just tried
    StepLaps { to: Slot, route: u32 },
    StepPath { to: Slot, route: u32 },

    // Pauses
    Offer { option: Slot },
    OfferEntries { count: u32 },                            // all of a menu
    Withdraw { option: Slot },
    Choose { choice: u32, target: Label },                  // jumps if nothing was offered
    NoOption { choice: u32 },
    Roll { to: Slot, die: Slot },
    Draw { to: Slot, from: Slot, into: Slot },
    Shuffle { list: Slot, settled: Slot, shuffle: u32 },
    Round,
    Over,
    Halt,                                                   // the end of a formula that was run on its own

    // The game
    Fire { rule: RuleId, quoted: bool },                    // whether the log quotes its sentence
    Forbid { in_route: bool, rule: RuleId, option: Slot, target: Label },
    Say { message: u32 },
    Put { many: bool, cards: Slot, from: Slot, into: Slot },
    Piece { act: PieceAct, piece: Slot, with: Slot },
    BeginTogether { players: Slot },
    NextBranch { player: Slot, target: Label },
    NextRace { first: bool },
    Win { is_piece: bool, who: Slot },
    Conclude { height: Slot },                              // the items of `rank` were pushed with their keys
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
    MoveAlong,
    MoveTo,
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
            _ => None,
        }
    }
}

/// The result, or nothing if an operand is `none`, the divisor is zero or the result is too large.
#[inline]
pub fn calculate(how: Arithmetic, left: i32, right: i32) -> Option<i32> {
    let divide_down = |left: i32, right: i32| {
        Some(left.checked_div(right)? - i32::from(left % right != 0 && (left < 0) != (right < 0)))
    };
    let result = match how {
        // These two pass over `none`, as they do in a list.
        Arithmetic::Larger => return Some(left.max(right)),
        Arithmetic::Smaller => {
            return Some(if left == NONE || right == NONE { left.max(right) } else { left.min(right) });
        }
        _ if left == NONE || right == NONE => None,
        Arithmetic::Add => left.checked_add(right),
        Arithmetic::Subtract => left.checked_sub(right),
        Arithmetic::Multiply => left.checked_mul(right),
        Arithmetic::DivideDown => divide_down(left, right),
        Arithmetic::DivideUp => divide_down(-left, right).map(|quotient| -quotient),
        Arithmetic::Remainder => {
            divide_down(left, right).map(|quotient| left.wrapping_sub(quotient.wrapping_mul(right)))
        }
        Arithmetic::Difference => left.checked_sub(right).and_then(i32::checked_abs),
    };
    result.filter(|result| *result != NONE)
}
