//! Compiles a condition as jumps, so that its value is never stored.

use super::Compiler;
use super::members::DataColumn;
use super::op::{Derived, Label, Op, Slot};
use crate::check::code::{Comparison, Expr, ExprKind, Summary};
use crate::check::types::Type;

impl Compiler<'_> {
    /// Jumps to `target` if the condition comes out as `when`, and otherwise goes on.
    pub fn jump_if(&mut self, when: bool, condition: &Expr, target: Label) {
        if !self.has_room(condition.span) {
            return;
        }
        match self.constant(condition) {
            Some(value) if (value > 0) == when => self.out.emit(Op::Jump { target }),
            Some(_) => {}
            None => self.at(condition.span, |this| this.test(when, condition, target)),
        }
    }

    pub fn truth(&mut self, wish: Option<Slot>, condition: &Expr) -> Slot {
        let (result, fails, done) =
            (wish.unwrap_or_else(|| self.out.slot()), self.out.label(), self.out.label());
        self.jump_if(false, condition, fails);
        self.set(result, 1);
        self.out.emit(Op::Jump { target: done });
        self.out.place(fails);
        self.set(result, 0);
        self.out.place(done);
        result
    }

    fn test(&mut self, when: bool, condition: &Expr, target: Label) {
        match &condition.kind {
            ExprKind::Not(inner) => self.jump_if(!when, inner, target),
            ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                // The value of the left side that settles the whole.
                let settles = matches!(condition.kind, ExprKind::Or(..));
                let done = self.out.label();
                self.jump_if(settles, left, if when == settles { target } else { done });
                self.jump_if(when, right, target);
                self.out.place(done);
            }
            ExprKind::Compare(how, left, right) => self.compare(when, *how, left, right, target),
            ExprKind::Has(mark, square) => {
                let (of, column) = (self.value(square), self.data_column(DataColumn::Has(*mark)));
                self.out.emit(Op::JumpIfMarked { when, column, of, target });
            }
            ExprKind::Contains { list, item } => {
                let wanted = self.value(item);
                self.search(when, list, target, |item, found| Op::JumpIfEqual {
                    when: true,
                    left: item,
                    right: wanted,
                    target: found,
                });
            }
            // Whether a pile is empty is no secret, so its cards are not looked at.
            ExprKind::Summary(Summary::Any, list) if let ExprKind::Cards(pile) = &list.kind => {
                let test = self.derived(Derived::PileSize, pile);
                self.out.emit(Op::JumpIf { when, test, target });
            }
            ExprKind::Summary(Summary::Any, list) => {
                self.search(when, list, target, |_, found| Op::Jump { target: found })
            }
            ExprKind::Define(define, arguments) if let Some(test) = self.tabulated(*define, arguments) => {
                self.out.emit(Op::JumpIf { when, test, target });
            }
            ExprKind::Define(define, arguments) if self.fixed_defines[define.index()].is_none() => {
                let body = self.inline(*define, arguments);
                self.jump_if(when, body, target);
            }
            _ => {
                let test = self.value(condition);
                self.out.emit(Op::JumpIf { when, test, target });
            }
        }
    }

    /// Tests whether the list has an item at which `look` jumps.
    fn search(&mut self, when: bool, list: &Expr, target: Label, look: impl Fn(Slot, Label) -> Op) {
        let found = if when { target } else { self.out.label() };
        self.each(list, false, &mut |this, item| this.out.emit(look(item, found)));
        if !when {
            self.out.emit(Op::Jump { target });
            self.out.place(found);
        }
    }

    fn compare(&mut self, when: bool, how: Comparison, left: &Expr, right: &Expr, target: Label) {
        let of_lists = matches!((&left.ty, &right.ty), (Type::List(_), Type::List(_)));
        let (left, right) = (self.operand(left), self.operand(right));
        let op = match how {
            _ if of_lists => {
                let test = self.result(None, |to| Op::SameItems { to, left, right });
                Op::JumpIf { when: when == (how == Comparison::Equal), test, target }
            }
            Comparison::Equal => Op::JumpIfEqual { when, left, right, target },
            Comparison::NotEqual => Op::JumpIfEqual { when: !when, left, right, target },
            Comparison::Less => Op::JumpIfLess { when, left, right, target },
            Comparison::GreaterOrEqual => Op::JumpIfLess { when: !when, left, right, target },
            Comparison::Greater => Op::JumpIfLess { when, left: right, right: left, target },
            Comparison::LessOrEqual => Op::JumpIfLess { when: !when, left: right, right: left, target },
        };
        self.out.emit(op);
    }
}
