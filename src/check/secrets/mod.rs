//! Follows secrets through a checked game: finds the names that can hold one, and the lines that give one away.
//!
//! This pass says only what *can* be secret. Who knows a value in one game at one moment is worked out in play, by
//! the instructions that the compiler adds where this pass asks for them.

mod choices;
mod formulas;
mod knowledge;
mod statements;
mod traces;
mod warnings;

use std::collections::{BTreeMap, BTreeSet};

pub use traces::{assigned_from_outside, is_traceless};

use self::knowledge::{Keeper, Knowledge};
use self::warnings::Leak;
use super::code::{Expr, StatementKind};
use super::model::Model;
use super::types::{ActionId, FieldId, LocalId, PileId};
use crate::diagnostic::Diagnostic;
use crate::syntax::tree::{Span, Visibility};

/// How many formulas and statements may be looked at, in all passes together.
const MOST_WORK: usize = 20_000_000;

/// What the compiler needs to know to keep a game's secrets.
#[derive(Debug, Default)]
pub struct Secrecy {
    /// Whether the game has anything to conceal. If not, all the rest is empty.
    pub matters: bool,
    /// The names that can hold a secret. With each, the one name that it is wholly worked out from, if there is one.
    pub names: BTreeMap<LocalId, Option<LocalId>>,
    /// The names that are given a new value somewhere.
    pub reassigned: BTreeSet<LocalId>,
    /// The actions that nobody can see running: see [`is_traceless`].
    pub traceless: BTreeSet<ActionId>,
    /// The concealed fields that those write.
    pub written_unseen: BTreeSet<FieldId>,
    /// The choosers, by where they are written, whose options can depend on a secret.
    pub secret_offers: BTreeSet<Span>,
    /// The least and the most that the file suggests for a secret number, as a basis for guessing it.
    pub name_ranges: BTreeMap<LocalId, (i32, i32)>,
    pub field_ranges: BTreeMap<FieldId, (i32, i32)>,
}

/// Goes over the actions again and again, until nothing more is learnt of any.
struct Flow<'a> {
    model: &'a Model,
    found: Secrecy,
    leaks: BTreeSet<(Span, Leak)>,
    /// What can be known at the line being followed.
    now: Knowledge,
    /// The same where each action begins, over all its calls, and where each loop begins another turn.
    at_entry: BTreeMap<ActionId, Knowledge>,
    at_next_turn: BTreeMap<(ActionId, usize), Knowledge>,
    /// The parameters that an action has not shown by the time that it ends, on some path.
    unshown: BTreeSet<LocalId>,
    /// The piles that a card can enter or leave unseen. What any other hidden pile holds, everyone can work out.
    mixed: BTreeSet<PileId>,
    /// Who knows what each action gives back, in its own words, if that can be a secret.
    results: BTreeMap<ActionId, Keeper>,
    has_learnt: bool,

    action: ActionId,
    /// How many loops of this action have been met.
    loops: usize,
    at_break: Option<Knowledge>,
    at_return: Option<Knowledge>,
    /// Names that are only another word for an earlier one.
    aliases: BTreeMap<LocalId, LocalId>,
    /// Names whose value everybody saw being picked or rolled, and where.
    seen_at: BTreeMap<LocalId, Span>,
    /// Names that hold several items that a player has picked.
    handfuls: BTreeSet<LocalId>,
    /// Whether each `define` reads anything concealed by itself.
    define_pries: Vec<bool>,
    work: usize,
}

/// Gives what it has found, and a warning for each line that makes a secret public.
pub(super) fn follow(model: &Model) -> (Secrecy, Vec<Diagnostic>) {
    let matters = model.has_together
        || model.piles.iter().any(|pile| pile.visibility != Visibility::Open)
        || model.fields.iter().any(|field| field.visibility != Visibility::Open)
        || model.has_secret_choice;
    let mut found = Secrecy { matters, ..Secrecy::default() };
    if !matters {
        return (found, Vec::new());
    }
    for statement in model.actions.iter().flat_map(|action| action.blocks()).flatten() {
        statement.visit(&mut |inner| {
            if let StatementKind::Set(local, _) = inner.kind {
                found.reassigned.insert(local);
            }
        });
    }
    found.traceless = traces::traceless_actions(model);
    for statement in found.traceless.iter().flat_map(|id| model.actions[*id].blocks()).flatten() {
        statement.visit(&mut |inner| {
            if let StatementKind::SetField { field, .. } = inner.kind {
                found.written_unseen.insert(field);
            }
        });
    }

    let mut flow = Flow::new(model, found);
    flow.settle();
    let warnings = flow.leaks.iter().map(|(span, leak)| leak.warning(model, *span)).collect();
    (flow.found, warnings)
}

impl<'a> Flow<'a> {
    fn new(model: &'a Model, found: Secrecy) -> Self {
        let actions = (0..model.actions.len()).map(ActionId::at);
        let roots = actions.filter(|id| ["setup", "round"].contains(&&*model.actions[*id].name));
        Self {
            model,
            found,
            leaks: BTreeSet::new(),
            now: Knowledge::default(),
            at_entry: roots.map(|id| (id, Knowledge::default())).collect(),
            at_next_turn: BTreeMap::new(),
            unshown: BTreeSet::new(),
            mixed: formulas::mixed_from_the_start(model),
            results: BTreeMap::new(),
            has_learnt: true,
            action: ActionId::at(0),
            loops: 0,
            at_break: None,
            at_return: None,
            aliases: BTreeMap::new(),
            seen_at: BTreeMap::new(),
            handfuls: BTreeSet::new(),
            define_pries: formulas::prying_defines(model),
            work: 0,
        }
    }

    fn settle(&mut self) {
        while std::mem::take(&mut self.has_learnt) && self.has_work_left() {
            // Only the last pass knows enough to tell what leaks.
            self.leaks.clear();
            for id in (0..self.model.actions.len()).map(ActionId::at) {
                self.follow_action(id);
            }
        }
        self.now = Knowledge::default();
        for key in self.model.race_order.iter().flat_map(|(_, keys)| keys) {
            self.must_be_public(&key.value, Leak::Order);
        }
        if !self.has_work_left() {
            self.leaks.insert((self.model.actions[self.action].span, Leak::TooTangled));
        }
    }

    fn has_work_left(&self) -> bool {
        self.work < MOST_WORK
    }

    fn must_be_public(&mut self, value: &Expr, leak: Leak) {
        if self.secret_of(value).is_some_and(|secret| secret.is_lasting()) {
            self.leaks.insert((value.span, leak));
        }
    }
}
