//! Tells the code that nobody can see running from the code that leaves a trace.
//!
//! Traceless code only changes names and concealed fields. A secret may decide whether it runs, and stay a secret.

use std::collections::BTreeSet;

use crate::check::code::{Block, Expr, ExprKind, Statement, StatementKind, any_statement};
use crate::check::model::{Action, Model};
use crate::check::types::{ActionId, LocalId};
use crate::syntax::tree::Visibility;

/// The ways out that stay within the code in question.
#[derive(Clone, Copy, Default)]
struct Exits {
    may_break: bool,
    may_return: bool,
}

struct Traces<'a> {
    model: &'a Model,
    traceless: &'a BTreeSet<ActionId>,
}

/// Whether these statements leave no trace, and always run to their end.
pub fn is_traceless(model: &Model, traceless: &BTreeSet<ActionId>, statements: &[Statement]) -> bool {
    Traces { model, traceless }.block(statements, Exits::default())
}

/// Starts from the hope that every action is traceless, so that one that calls itself can be.
pub(super) fn traceless_actions(model: &Model) -> BTreeSet<ActionId> {
    let all: BTreeSet<ActionId> = (0..model.actions.len()).map(ActionId::at).collect();
    let mut callers = vec![Vec::new(); model.actions.len()];
    for id in &all {
        model.actions[*id].calls.iter().for_each(|callee| callers[callee.index()].push(*id));
    }
    let hopeful = Traces { model, traceless: &all };
    let mut visible: Vec<ActionId> =
        all.iter().copied().filter(|id| !hopeful.action(&model.actions[*id])).collect();
    let mut traceless = all;
    while let Some(id) = visible.pop() {
        if traceless.remove(&id) {
            visible.extend(&callers[id.index()]);
        }
    }
    traceless
}

impl Traces<'_> {
    fn action(&self, action: &Action) -> bool {
        // Chicane calls these two itself, so no line stands around them that could answer for their secrets.
        !["setup", "round"].contains(&&*action.name)
            && (action.result.is_none() || only_works_out(action))
            && action.blocks().all(|block| self.block(block, Exits { may_break: false, may_return: true }))
    }

    fn block(&self, block: &[Statement], exits: Exits) -> bool {
        block.iter().all(|statement| self.statement(statement, exits))
    }

    fn statement(&self, statement: &Statement, exits: Exits) -> bool {
        let inside = |exits| statement.blocks().into_iter().all(|block| self.block(block, exits));
        let is_unseen = match &statement.kind {
            StatementKind::Let(..) | StatementKind::Set(..) => true,
            StatementKind::SetField { field, .. } => self.model.fields[*field].visibility != Visibility::Open,
            StatementKind::Call(action, _) => self.traceless.contains(action),
            StatementKind::If(..) | StatementKind::Hook(_) => inside(exits),
            StatementKind::For { .. } | StatementKind::Repeat(..) => {
                inside(Exits { may_break: true, ..exits })
            }
            StatementKind::Break => exits.may_break,
            StatementKind::Return(_) => exits.may_return,
            // Whatever is added to the language leaves a trace until it is known not to.
            _ => false,
        };
        is_unseen && !statement.formulas().into_iter().any(|formula| self.pauses(formula))
    }

    /// Whether working it out takes a die, a card, a lot, or an action that leaves a trace.
    fn pauses(&self, formula: &Expr) -> bool {
        formula.any(&mut |part| match part.kind {
            ExprKind::Call(action, _) => !self.traceless.contains(&action),
            ExprKind::Roll(_) | ExprKind::Draw(..) | ExprKind::Shuffled(_) => true,
            _ => false,
        })
    }
}

/// Whether it changes no field and fires no rule, so that a formula may call it as it would a `define`.
fn only_works_out(action: &Action) -> bool {
    let mut acts = |kind: &StatementKind| {
        matches!(kind, StatementKind::SetField { .. } | StatementKind::Call(..) | StatementKind::Hook(_))
    };
    action.instead.is_empty()
        && action.after.is_empty()
        && !action.blocks().any(|block| any_statement(block, &mut acts))
}

/// The names that a block changes, but that were bound before it, each with the first statement to do so.
pub fn assigned_from_outside(block: &Block) -> Vec<(LocalId, &Statement)> {
    let mut met = BTreeSet::new();
    let mut assigned = Vec::new();
    for statement in block {
        statement.visit(&mut |inner| match &inner.kind {
            StatementKind::Let(bound, _)
            | StatementKind::For { item: bound, .. }
            | StatementKind::Together { player: bound, .. } => _ = met.insert(*bound),
            StatementKind::Choose(choice) => _ = met.insert(choice.chosen),
            StatementKind::Set(name, _) if met.insert(*name) => assigned.push((*name, inner)),
            _ => {}
        });
    }
    assigned
}
