//! Compiles the `given` and `expect` lines of an example, each to be run on its own.

use super::Compiler;
use super::op::{Derived, End, Op, PieceAct, Slot};
use super::program::ExampleCode;
use crate::check::code::{Expr, ExprKind, TextPart};
use crate::check::model::{Example, ExampleLine, Given};
use crate::check::types::NONE;

impl Compiler<'_> {
    pub fn example(&mut self, example: &Example) {
        for line in &example.lines {
            let code = match line {
                ExampleLine::Given(given) => {
                    let formula = self.on_its_own(|this| {
                        this.given(given);
                        Slot::default()
                    });
                    Some(ExampleCode { formula, sides: Vec::new() })
                }
                ExampleLine::Expect(condition) => {
                    let mut sides = Vec::new();
                    self.sides(condition, &mut sides);
                    Some(ExampleCode { formula: self.on_its_own(|this| this.value(condition)), sides })
                }
                ExampleLine::Feed(..) | ExampleLine::Forbidden(..) | ExampleLine::Allowed(_) => None,
            };
            self.tables.example.push(code);
        }
    }

    fn given(&mut self, given: &Given) {
        match given {
            Given::Field { field, of, value } => {
                self.at(value.span, |this| this.set_field(*field, of.as_ref(), None, value))
            }
            Given::Square { piece, square } => {
                self.at(piece.span, |this| this.piece_act(PieceAct::GivenSquare, piece, Some(square)))
            }
            Given::Laps { piece, laps } => {
                self.at(piece.span, |this| this.piece_act(PieceAct::GivenLaps, piece, Some(laps)))
            }
            Given::Owner { piece, owner } => {
                self.at(piece.span, |this| this.piece_act(PieceAct::SetOwner, piece, Some(owner)))
            }
            Given::Round(number) => self.value_into(number, self.layout.round),
            Given::Pile { pile, cards } => self.at(pile.span, |this| {
                let (new, pile, nowhere) = (this.value(cards), this.value(pile), this.out.constant(NONE));
                let old = this.derive(None, Derived::Cards, pile);
                this.out.emit(Op::Put { many: true, end: End::Top, cards: old, from: pile, into: nowhere });
                this.out.emit(Op::Put { many: true, end: End::Top, cards: new, from: nowhere, into: pile });
            }),
        }
    }

    /// A message for each value that a failed `expect` should show.
    fn sides(&mut self, condition: &Expr, sides: &mut Vec<usize>) {
        match &condition.kind {
            ExprKind::Not(inner) => self.sides(inner, sides),
            ExprKind::And(left, right)
            | ExprKind::Or(left, right)
            | ExprKind::Compare(_, left, right)
            | ExprKind::Contains { item: left, list: right } => {
                self.sides(left, sides);
                self.sides(right, sides);
            }
            ExprKind::Has(_, square) => self.sides(square, sides),
            ExprKind::Constant(_)
            | ExprKind::Text(_)
            | ExprKind::SquareNamed(_)
            | ExprKind::Numbered(..)
            | ExprKind::List(_) => {}
            _ => {
                let name = TextPart::Plain(format!("`{}` is ", self.model.written(condition.span)));
                sides.push(self.message(&[name, TextPart::Value(condition.clone(), None)]));
            }
        }
    }
}
