//! What the engine needs to keep secrets in play: the instructions, and the names and fields that they are about.

use std::ops::Range;

use crate::check::types::{FieldId, Type};
use crate::compile::op::{Label, Slot};
use crate::compile::program::LIST_FIELD;

#[derive(Debug, Default)]
pub(crate) struct Secrets {
    /// What each `Op::Secret` does.
    pub ops: Vec<SecretOp>,
    pub names: Vec<SecretName>,
    pub fields: Vec<SecretField>,
    pub reruns: Vec<Rerun>,
    /// Whether the parts of some `together` change a name that they share.
    pub shares_names: bool,
    /// Who knows all that the running statement has read.
    pub reading: Slot,
    /// The rerun that a guess is running, or `none` in play.
    pub guessing: Slot,
    /// Counts reruns as play passes them, so that a guess can take them in the same order.
    pub clock: Slot,
}

/// Names, fields and reruns are positions in [`Secrets`].
#[derive(Clone, Debug)]
#[rustfmt::skip]
pub(crate) enum SecretOp {
    // Each of these narrows `reading` to those who know what has just been read.
    ReadPile { pile: Slot },
    ReadName { name: usize },
    ReadField { field: usize, of: Slot },
    ReadDrawn { card: Slot, from: Slot, into: Slot },
    ReadSealed,                                             // what an earlier part of a `together` may have changed
    ReadAgain { earlier: Slot },                            // what `reading` was before a call
    Receive { name: usize, passed: Slot, source: Slot, rerun: usize },  // a parameter, from the name whose number was passed

    Chose { seat: Slot, secretly: bool },                   // a pick among secrets is the chooser's own secret
    EndRerun { rerun: usize },                              // its names are known to those in `reading`
    Wrote { field: usize, of: Slot },
    Laid { name: usize, from: Slot, into: Slot },           // the name's cards have changed piles
    Forget { names: Range<usize>, reruns: Range<usize> },   // their scope has ended

    RevealName { name: usize },
    RevealField { field: usize, of: Slot },
    RevealPile { pile: Slot },
}

/// A name that can hold a secret.
#[derive(Debug)]
pub(crate) struct SecretName {
    pub value: Slot,
    pub ty: Type,
    /// Who knows it now.
    pub keeper: Slot,
    /// The pile where its cards were last laid face down, and how many they were.
    pub pile: Slot,
    pub cards: Slot,
    /// The rerun that gave it its value.
    pub last_rerun: Slot,
    pub alias: Alias,
    /// The one name that it is wholly worked out from.
    pub follows: Option<usize>,
    /// Where to guess it, if it is a number.
    pub range: (i32, i32),
    /// Whether a loop is walking over it, so that it must keep its place and its length.
    pub is_walked: bool,
}

/// The name that another is only a second word for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Alias {
    None,
    Of(usize),
    /// Its number is in this slot, since it differs from call to call.
    Passed(Slot),
}

/// A `secret` or `hidden` field.
#[derive(Debug)]
pub(crate) struct SecretField {
    pub field: FieldId,
    pub column: Slot,
    /// Where its items lie, if it is a list.
    pub lists: Option<Slot>,
    /// For each owner, one of [`status`].
    pub statuses: Slot,
    /// For each owner, the seat that always sees it.
    pub seats: Vec<Option<usize>>,
    pub range: (i32, i32),
}

impl SecretField {
    /// The slots that hold one owner's value.
    pub fn slots(&self, of: usize) -> impl Iterator<Item = usize> + use<> {
        let items = self
            .lists
            .into_iter()
            .flat_map(move |lists| (0..LIST_FIELD).map(move |at| lists.index() + of * LIST_FIELD + at));
        std::iter::once(self.column.index() + of).chain(items)
    }
}

/// How much the others know of a concealed field.
pub(crate) mod status {
    /// They are not shown it, but could work it out from what they have seen.
    pub const PLAIN: i32 = 0;
    pub const CONCEALED: i32 = 1;
    pub const REVEALED: i32 = 2;
}

/// A stretch of code that gives secret names their values. Run again on a guess at the cards, it gives values that fit.
#[derive(Debug)]
pub(crate) struct Rerun {
    pub entry: Label,
    /// When play last passed it, or 0 outside its scope.
    pub time: Slot,
    pub names: Vec<usize>,
    /// Whether it may also leave its names as they were.
    pub is_conditional: bool,
    /// The fields of which it may be a secret whether it writes them, and whose.
    pub fields: Vec<usize>,
}
