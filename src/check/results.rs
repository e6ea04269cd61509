//! Checks the values that actions give back.
//!
//! Each such action has a name of its own for the result, which `return` sets, and whose type is learnt like any other.

use super::checker::{Checker, Place, unknown};
use super::code::{Expr, ExprKind, StatementKind};
use super::formulas::expr;
use super::types::{LocalId, Type};
use crate::syntax::tree::{self, Formula, Name, Span, StatementKind as Written};

impl Checker<'_> {
    pub fn result_of(&mut self, action: &tree::Action) -> Option<LocalId> {
        returns_a_value(&action.body).then(|| self.learning_local(&action.name, Type::Nothing))
    }

    pub fn gives_a_value(&self, name: &Name) -> bool {
        self.find_action(&name.text).is_some_and(|action| self.model.actions[action].result.is_some())
    }

    pub fn value_of_action(&mut self, name: &Name, arguments: &[Formula], span: Span) -> Expr {
        self.may_act("an action", span);
        let Some(StatementKind::Call(action, arguments)) = self.call_action(name, arguments) else {
            return unknown(span);
        };
        let ty = self.model.actions[action]
            .result
            .map_or(Type::Unknown, |result| self.model.locals[result].ty.clone());
        expr(ExprKind::Call(action, arguments), ty, span)
    }

    pub fn leave_action(&mut self, value: Option<&Formula>, span: Span) -> Option<StatementKind> {
        let leave = StatementKind::Return(self.frame.top_level);
        let (Some(value), Place::Action(action)) = (value, self.frame.place) else { return Some(leave) };
        let Some(result) = self.model.actions[action].result else {
            let message = format!("`{}` gives no value back", self.model.actions[action].name);
            return self.misplace(span, &message, "write `return` alone");
        };
        let value = self.typed(value, &self.model.locals[result].ty.clone());
        self.learn(result, &value.ty);
        Some(StatementKind::one_after_another([StatementKind::Set(result, value), leave], span))
    }
}

/// `return (a + b)` reads like a call of an action named `return`, which an older file may have.
pub(super) fn bracketed_result<'a>(name: &Name, arguments: &'a [Formula]) -> Option<&'a Formula> {
    let [value] = arguments else { return None };
    name.text.eq_ignore_ascii_case("return").then_some(value)
}

fn returns_a_value(block: &[tree::Statement]) -> bool {
    block.iter().any(|statement| match &statement.kind {
        Written::Return(value) => value.is_some(),
        Written::Call(name, arguments) => bracketed_result(name, arguments).is_some(),
        kind => kind.blocks().into_iter().any(|inner| returns_a_value(inner)),
    })
}
