//! The ways in which a line can give a secret away, and their wording.

use crate::check::model::Model;
use crate::diagnostic::{Diagnostic, Severity};
use crate::syntax::tree::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Leak {
    Said,
    Stored,
    /// It settles who acts, where a piece goes, or anything else that happens in the open.
    Seen,
    /// It settles whether, or how often, something happens in the open.
    Decides,
    /// It settles how many cards move, or between which piles.
    Cards,
    Order,
    ToChooser,
    ToOwner,
    NotAsked,
    NothingToChoose,
    /// An entry of a secret menu does something in the open.
    Entry,
    /// A pick or a roll that everybody sees is then concealed.
    Announced,
    /// The parts of a `together` all change one name.
    Shared,
    /// It is half of a formula whose other half calls an action.
    HalfWorkedOut,
    TooTangled,
}

const REVEAL: &str =
    "if everyone is meant to know, `reveal` the secret first, or put the card where all can see it";

impl Leak {
    pub fn warning(self, model: &Model, span: Span) -> Diagnostic {
        let is_roll = model.written(span).to_lowercase().starts_with("roll ");
        let (message, hint) = match self {
            Self::Said => ("this tells everyone a secret", REVEAL),
            Self::Stored => (
                "this puts a secret into a field that everyone can see",
                "write `secret` in front of the field, or `reveal` the secret first",
            ),
            Self::Seen => ("everyone sees what this does, and it depends on a secret", REVEAL),
            Self::Decides => ("this secret decides something that everyone sees", REVEAL),
            Self::Cards => {
                ("everyone sees how many cards move and where to, and that depends on a secret", REVEAL)
            }
            Self::Order => {
                ("the race order is there for all to see, but depends on a secret", "sort by open fields")
            }
            Self::ToChooser => (
                "this shows a secret to the player who chooses, and it may not be theirs",
                "use their own cards here; to take another's card unseen, `draw` it",
            ),
            Self::ToOwner => (
                "this shows a secret to the owner of the field, and it may not be theirs",
                "write `hidden` in front of the field, which not even its owner sees, or `reveal` the secret first",
            ),
            Self::NotAsked => (
                "a player with only one option is not asked here, which tells the others about a secret",
                "begin the file with `language 2`, which always asks where the options depend on a secret",
            ),
            Self::NothingToChoose => (
                "everyone sees when there is nothing to choose here, and that depends on a secret",
                "offer a way to pass instead of the `else`, as in `chooses 0 to 1 cards from ...`",
            ),
            Self::Entry => (
                "everyone can tell which entry of this secret menu was picked, by what it does",
                "let each entry only change a name or a `secret` field, and act on that later",
            ),
            Self::Announced if is_roll => (
                "everyone sees this roll, though it is then kept as a secret",
                "for chance that stays secret, `draw` from a `hidden` pile",
            ),
            Self::Announced => {
                ("everyone sees this pick, though it is then kept as a secret", "write `secretly chooses`")
            }
            Self::Shared => (
                "every player's part changes this name, so what one does can depend on another's sealed choice",
                "give each player a field for it, and put those together after the `together`",
            ),
            Self::HalfWorkedOut => (
                "this secret is not kept from the bots and the odds while the action after it runs",
                "call the action first, as in `let bonus = throw(car)`, and use the name here",
            ),
            Self::TooTangled => (
                "these rules are too tangled to follow every secret, so one may slip out",
                "pass secrets through fewer actions and `define`s",
            ),
        };
        Diagnostic { severity: Severity::Warning, ..model.error(span, message).hint(hint) }
    }
}
