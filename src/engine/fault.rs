//! What can go wrong in play, and its wording.

use super::{Reasons, State};
use crate::check::types::NONE;
use crate::compile::Program;
use crate::compile::op::Op;
use crate::diagnostic::{Diagnostic, words};
use crate::limits::{self, Budgets};

/// A game that cannot go on, at the instruction that found it so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(super) problem: Problem,
    pub(super) at: u32,
}

pub(super) type Fallible<T = ()> = Result<T, Problem>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Problem {
    MissingNumber,
    MissingThing,
    DividedByZero,
    NumberTooLarge,
    ListTooLong,
    FieldTooLong,
    OutOfMemory,
    TooMuchWork,
    CallsTooDeep,
    TooManyRounds,
    TooManyDecisions,
    TooLongAGame,
    NoOption,
    NoChooser,
    NotOnTrack,
    WrongWay,
    GridFull,
    StepsOutOfRange,
    TooManyWays,
    NeedsMap,
    WrongDirection,
    CardNotThere,
    TooManyCards,
    OrderedPileFull,
    CardIsShuffled,
    NotTheirs,
}

impl Fault {
    /// Whether nothing went wrong, except that the game never ended.
    pub fn is_stall(&self) -> bool {
        matches!(self.problem, Problem::TooManyRounds | Problem::TooManyDecisions | Problem::TooLongAGame)
    }

    /// Words the fault. `state` is the state that it happened in.
    pub fn explain(&self, program: &Program, state: &State) -> Diagnostic {
        let (message, hint) = self.problem.words(&program.rules.budgets);
        let hint = self.stand_in(program, state).unwrap_or(hint);
        let (model, origin) = (program.model(), program.origins[self.at as usize]);
        let mut diagnostic = model.error(origin.span, message).hint(hint);
        if self.problem == Problem::NoOption {
            diagnostic.notes.extend(Reasons::of(program, state).in_words(program, state));
        }
        let position = super::Position { at: self.at as usize, ..state.position(program) };
        let when = match position.round() {
            0 => "during the set-up".to_owned(),
            round => format!("in round {}", words::thousands(round)),
        };
        let who = position.actor_name().map(|name| format!(", to {name}")).unwrap_or_default();
        let rule =
            origin.rule.map(|rule| format!(", in the rule `{}`", model.rules[rule].name)).unwrap_or_default();
        diagnostic.note(format!("this happened {when}{who}{rule}"))
    }

    /// Which part of a sum or a comparison was `none`, and what to write there.
    fn stand_in(&self, program: &Program, state: &State) -> Option<String> {
        let (at, model) = (self.at as usize, program.model());
        let (Op::Add { left, right, .. }
        | Op::Calculate { left, right, .. }
        | Op::JumpIfLess { left, right, .. }
        | Op::Update { of: left, by: right, .. }) = program.code[at]
        else {
            return None;
        };
        let whole = program.origins[at].span;
        let missing = [left, right].into_iter().filter(|slot| state.slots[slot.index()] == NONE);
        let part = missing.filter_map(|slot| program.tables.operands.get(&(whole, slot))).next();
        let written = part.map(|part| model.written(*part));
        let after =
            written.and_then(|written| model.written(whole).strip_prefix(written)).map(str::trim_start);
        let is_changed =
            after.is_some_and(|after| ["+=", "-=", "*="].iter().any(|sign| after.starts_with(sign)));
        match written {
            _ if self.problem != Problem::MissingNumber => None,
            Some(written) if !is_changed => {
                Some(format!("say what to use instead, as in `{written} otherwise 0`"))
            }
            _ if is_changed || matches!(program.code[at], Op::Update { .. }) => {
                Some("what this changes is `none`: give it a number first, with `=`".to_owned())
            }
            _ => None,
        }
    }
}

impl Problem {
    fn words(self, budgets: &Budgets) -> (String, String) {
        let plain = |message: &str, hint: &str| (message.to_owned(), hint.to_owned());
        let over = |what: &str, limit, noun, hint: &str| {
            (format!("{what} {}", words::count(limit, noun)), hint.to_owned())
        };
        match self {
            Self::MissingNumber => plain(
                "this needs a number, but got `none`",
                "say what to use instead, as in `... otherwise 0`",
            ),
            Self::MissingThing => {
                plain("something here is `none`", "check for that first, as in `if ... != none`")
            }
            Self::DividedByZero => plain("this divides by zero", "check for 0 first"),
            Self::NumberTooLarge => {
                plain("this number has grown too large", "numbers go up to about two thousand million")
            }
            Self::ListTooLong => {
                over("this makes a list of more than", limits::LIST_ITEMS, "item", "narrow it down")
            }
            Self::FieldTooLong => over(
                "a field cannot keep a list of more than",
                limits::FIELD_ITEMS,
                "item",
                "keep a count, or use a pile",
            ),
            Self::OutOfMemory => {
                plain("the game's lists have grown too large", "build fewer or shorter lists")
            }
            Self::TooMuchWork => {
                plain("this goes on and on, and nobody gets to choose", "does a `repeat` lack its `break`?")
            }
            Self::CallsTooDeep => over(
                "this calls itself more than",
                limits::CALL_DEPTH,
                "time",
                "use `repeat`, or a `when` that stops it",
            ),
            Self::TooManyRounds => over(
                "the game has not ended after",
                budgets.rounds,
                "round",
                "does a rule ever say `win` or `end`?",
            ),
            Self::TooManyDecisions => over(
                "the game has not ended after",
                budgets.decisions,
                "decision",
                "does a rule ever say `win` or `end`?",
            ),
            Self::TooLongAGame => plain(
                "the game has not ended, and has taken too much working out",
                "does a rule ever say `win` or `end`? If so, shorten its loops or its routes",
            ),
            Self::NoOption => plain(
                "there is nothing to choose",
                "say what happens then, with `else { ... }` after the choice",
            ),
            Self::NoChooser => plain(
                "no player is here to choose",
                "the one who chooses is `none`, or a piece that nobody owns",
            ),
            Self::NotOnTrack => {
                plain("this piece is not on the track", "`place` it first, or check `.racing`")
            }
            Self::WrongWay => {
                plain("this way starts from another square", "move along a way before moving the piece again")
            }
            Self::GridFull => {
                plain("the grid has no free square", "use a longer track, or `place` pieces on a square")
            }
            Self::StepsOutOfRange => over(
                "a way must have from 0 to",
                limits::ROUTE_STEPS,
                "step",
                "keep it in range, as in `max(0, speed)`",
            ),
            Self::TooManyWays => over(
                "this route has to try more than",
                limits::ROUTE_NODES,
                "position",
                "use fewer tallies and notes, or fewer steps",
            ),
            Self::NeedsMap => {
                plain("only a map has straight lines to follow", "on a road, use `steps` or `jumps`")
            }
            Self::WrongDirection => plain(
                "the square lies the other way, and this track is no lap to go round",
                "leave out `forward` or `back`",
            ),
            Self::CardNotThere => plain("that card is not in the pile", "check with `card in pile` first"),
            Self::TooManyCards => {
                over("a pile cannot hold more than", limits::CARDS, "card", "take the cards `from` a pile")
            }
            Self::OrderedPileFull => over(
                "an ordered pile has room for all the cards that the game begins with, and a further",
                limits::SPARE_PLACES,
                "card",
                "begin with the cards in a pile, as in `pile supply of Card by copies`, and take them `from` there",
            ),
            Self::CardIsShuffled => plain(
                "this card has been shuffled, and is not settled until it is drawn",
                "`draw` it to look at it, and then `put` it back",
            ),
            Self::NotTheirs => plain(
                "in `together`, each player can only use their own things",
                "do this after the `together`",
            ),
        }
    }
}
