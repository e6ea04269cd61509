//! Checks the operators between two values: sums, comparisons and `in`.

use super::checker::Checker;
use super::code::{Arithmetic, Comparison, Expr, ExprKind};
use super::formulas::expr;
use super::types::Type;
use crate::syntax::tree::{Formula, FormulaKind, Operator, Span};

impl Checker<'_> {
    pub fn binary(
        &mut self,
        operator: Operator,
        left: &Formula,
        right: &Formula,
        like: &Type,
        span: Span,
    ) -> Expr {
        match operator {
            Operator::And | Operator::Or => {
                let make = if operator == Operator::And { ExprKind::And } else { ExprKind::Or };
                expr(
                    make(Box::new(self.typed(left, &Type::Truth)), Box::new(self.typed(right, &Type::Truth))),
                    Type::Truth,
                    span,
                )
            }
            Operator::Equal => self.equality(Comparison::Equal, left, right, span),
            Operator::NotEqual => self.equality(Comparison::NotEqual, left, right, span),
            Operator::Less => self.ordering(Comparison::Less, left, right, span),
            Operator::LessOrEqual => self.ordering(Comparison::LessOrEqual, left, right, span),
            Operator::Greater => self.ordering(Comparison::Greater, left, right, span),
            Operator::GreaterOrEqual => self.ordering(Comparison::GreaterOrEqual, left, right, span),
            Operator::In => self.membership(left, right, span),
            Operator::NotIn => {
                expr(ExprKind::Not(Box::new(self.membership(left, right, span))), Type::Truth, span)
            }
            Operator::To => {
                let kind = ExprKind::Range(Box::new(self.number(left)), Box::new(self.number(right)));
                expr(kind, Type::list_of(Type::Number), span)
            }
            Operator::Otherwise => {
                let left = self.value_like(left, like);
                let right = self.value_like(right, &left.ty);
                let ty = self.common_type(&left.ty, &right, "`otherwise` gives a stand-in of the same kind");
                expr(ExprKind::Otherwise(Box::new(left), Box::new(right)), ty, span)
            }
            Operator::Divide => {
                let written = self.model.written(span);
                let written = if written.len() > 40 { "a / b" } else { written };
                let hint = format!("write `round_down({written})` or `round_up({written})`");
                self.fail(span, "a division must say how it rounds", hint)
            }
            Operator::Add | Operator::Subtract | Operator::Multiply => {
                let left = self.value_like(left, like);
                self.arithmetic(operator, left, right, span)
            }
        }
    }

    /// `+`, `-` or `*`. Adding to a list makes a longer list.
    pub fn arithmetic(&mut self, operator: Operator, left: Expr, right: &Formula, span: Span) -> Expr {
        if operator == Operator::Add && matches!(left.ty, Type::List(_) | Type::Pile { .. }) {
            let left = self.opened(left);
            let right = self.value_like(right, left.ty.item());
            let right = self.as_list(right);
            let ty = self.common_type(&left.ty, &right, "a list holds one kind of value");
            return expr(ExprKind::Join(Box::new(left), Box::new(right)), ty, span);
        }
        let operation = match operator {
            Operator::Add => Arithmetic::Add,
            Operator::Subtract => Arithmetic::Subtract,
            _ => Arithmetic::Multiply,
        };
        let (left, right) = (self.require(left, &Type::Number), self.number(right));
        expr(ExprKind::Arithmetic(operation, Box::new(left), Box::new(right)), Type::Number, span)
    }

    fn equality(&mut self, comparison: Comparison, left: &Formula, right: &Formula, span: Span) -> Expr {
        let (left, right) = if self.needs_context(left) {
            let right = self.value(right);
            (self.value_like(left, &right.ty), right)
        } else {
            let left = self.value(left);
            let left = self.opened(left);
            let right = self.value_like(right, &left.ty);
            (left, right)
        };
        let right = self.opened(right);
        if left.ty.join(&right.ty).is_none() {
            let (one, other) = (self.model.describe(&left.ty), self.model.describe(&right.ty));
            let hint = match (&left.ty, &right.ty) {
                (Type::Row(_), Type::Text) | (Type::Text, Type::Row(_)) => {
                    "a row's name stands without quotes"
                }
                _ => "they can never be equal",
            };
            return self.fail(span, format!("this compares {one} with {other}"), hint);
        }
        self.comparison(comparison, left, right, span)
    }

    fn ordering(&mut self, comparison: Comparison, left: &Formula, right: &Formula, span: Span) -> Expr {
        if let FormulaKind::Binary(
            Operator::Less | Operator::LessOrEqual | Operator::Greater | Operator::GreaterOrEqual,
            ..,
        ) = left.kind
        {
            return self.fail(
                span,
                "a comparison has two sides, not three",
                "write it like `1 < x and x < 5`",
            );
        }
        let (left, right) = (self.number(left), self.number(right));
        self.comparison(comparison, left, right, span)
    }

    fn comparison(&mut self, comparison: Comparison, left: Expr, right: Expr, span: Span) -> Expr {
        self.note_laps_compared(&left, &right);
        let (left, right) = self.none_as_false(left, right, span);
        expr(ExprKind::Compare(comparison, Box::new(left), Box::new(right)), Type::Truth, span)
    }

    fn membership(&mut self, item: &Formula, list: &Formula, span: Span) -> Expr {
        let (item, list) = if self.needs_context(item) {
            let list = self.list(list);
            (self.value_like(item, list.ty.item()), list)
        } else {
            let item = self.value(item);
            let list = self.value_like(list, &Type::list_of(item.ty.clone()));
            (item, self.require_list(list))
        };
        self.common_type(list.ty.item(), &item, "it can never be in that list");
        expr(ExprKind::Contains { list: Box::new(list), item: Box::new(item) }, Type::Truth, span)
    }

    /// Whether only the other side of a comparison can tell what this means.
    fn needs_context(&self, formula: &Formula) -> bool {
        match &formula.kind {
            FormulaKind::Text(_) => true,
            FormulaKind::Name(name) => {
                self.rows.contains_key(name)
                    && !self.frame.scope.iter().any(|local| self.model.locals[*local].name == *name)
            }
            _ => false,
        }
    }
}
