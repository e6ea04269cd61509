//! What happens in play, as ids and numbers, and who is told of it.

use super::{Keeper, Position};
use crate::check::types::RuleId;

/// Something that has just happened. Pieces, squares, piles and choices are positions in the program's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Round,
    NextRace,
    Rolled {
        die: usize,
        face: i32,
    },
    /// `into` is absent if the card leaves play.
    Drew {
        card: i32,
        from: usize,
        into: Option<usize>,
    },
    /// One card has changed piles. An absent pile is the box.
    Put {
        card: i32,
        from: Option<usize>,
        into: Option<usize>,
    },
    Refilled {
        pile: usize,
    },
    PileShuffled {
        pile: usize,
    },
    /// An item has been drawn by lot; the last of a shuffle has no event.
    Shuffled {
        item: i32,
    },
    /// `forced` if it was the only option, and nobody was asked.
    Chose {
        choice: usize,
        option: i32,
        forced: bool,
    },
    Fired {
        rule: RuleId,
        quoted: bool,
    },
    /// A rule has forbidden an option of the next `Chose`, or with `in_route` a step to the square `option`.
    Forbade {
        rule: RuleId,
        option: i32,
        in_route: bool,
    },
    /// The rules have read something that not everyone knows: the cards of a pile, or else a name or a field.
    Looked {
        keeper: Keeper,
        pile: Option<usize>,
    },
    Said {
        message: usize,
    },
    /// A field has been written; `column` is its first slot.
    Stored {
        column: usize,
        of: i32,
        old: i32,
    },
    Placed {
        piece: usize,
    },
    /// With the way that it took, unless it was moved straight to a square.
    Moved {
        piece: usize,
        way: Option<i32>,
    },
    /// A piece has been taken along by one below it, which has just `Moved`.
    Carried {
        piece: usize,
        by: usize,
    },
    /// A piece that has just `Moved` has gone to the bottom of a stack.
    WentUnder {
        piece: usize,
    },
    /// A piece has a new owner, or none.
    ChangedHands {
        piece: usize,
    },
    SetAside {
        piece: usize,
    },
    /// A piece has finished or retired from `square`.
    Left {
        piece: usize,
        square: usize,
        finished: bool,
    },
    /// A seat's part of a `together` begins; with no seat, all parts have ended.
    Branch {
        seat: Option<usize>,
    },
}

/// Is told of each event. Watching never changes play.
pub trait Watcher {
    fn see(&mut self, event: Event, position: Position<'_>);

    /// Is shown what a choice offered, just before its [`Event::Chose`].
    #[inline(always)]
    fn offered(&mut self, _choice: usize, _options: &[i32], _position: Position<'_>) {}

    /// Lets through what this rule forbids. Only "why not?" does, on a copy of the game.
    #[inline(always)]
    fn waives(&self, _rule: RuleId) -> bool {
        false
    }
}

/// The watcher that costs nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nobody;

impl Watcher for Nobody {
    #[inline(always)]
    fn see(&mut self, _event: Event, _position: Position<'_>) {}
}
