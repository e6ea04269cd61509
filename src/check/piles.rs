//! Checks what is particular to piles: how many cards they begin with, their two ends, and `shuffle`.

use super::checker::{Checker, Frame, Place};
use super::code::{Expr, ExprKind, StatementKind, Summary};
use super::formulas::expr;
use super::model::{Copies, CopiesFormula};
use super::types::{PileId, Type};
use crate::syntax::tree::{End, Formula, FormulaKind, Holder, Name, Span};

impl Checker<'_> {
    /// What follows `by`: a column, or a formula of the row, its columns and the pile's owner.
    pub fn copies(&mut self, id: PileId, written: &Formula) -> Option<Copies> {
        let pile = &self.model.piles[id];
        let table = pile.table;
        let span = written.span;
        if let FormulaKind::Name(text) = &written.kind
            && (!self.globals.contains_key(text)
                || self.model.tables[table].columns.iter().any(|column| column.name == *text))
        {
            return self.count_column(table, &Name { text: text.clone(), span }).map(Copies::Column);
        }
        let owner = match (pile.holder, pile.kind) {
            (_, Some(kind)) => Some((self.model.kinds[kind].name.clone(), Type::Piece(Some(kind)))),
            (Holder::Player, None) => Some(("player".to_owned(), Type::Player)),
            (Holder::Piece | Holder::State | Holder::Square, None) => None,
        };
        let known = &self.model.tables[table];
        let row = known.name.to_lowercase();
        let columns: Vec<_> =
            known.columns.iter().map(|column| (column.name.clone(), column.ty.clone())).collect();
        self.within(Frame::pure(Place::Formula, "the number of cards"), |this| {
            let mut bind = |(text, ty): (String, Type)| {
                let name = this.new_local(&text, ty);
                this.frame.scope.push(name);
                name
            };
            let columns = columns.into_iter().map(&mut bind).collect();
            let row = bind((row, Type::Row(table)));
            let owner = owner.map(bind);
            let (count, touched) = this.watching(|this| this.number(written));
            if touched.state {
                this.fail(
                    span,
                    "the number of cards cannot depend on the game so far",
                    "`put` them in `action setup`",
                );
            }
            Some(Copies::Formula(CopiesFormula { row, owner, columns, count }))
        })
    }

    /// A pile to draw from or to put into, which may name one of its ends. `like` is the pile at the other side.
    pub fn pile_or_end(&mut self, written: &Formula, like: Option<&Expr>) -> Expr {
        let (end, pile) = match &written.kind {
            FormulaKind::End(end, pile) => (Some(*end), &**pile),
            _ => (None, written),
        };
        let pile = match like {
            Some(like) => self.typed(pile, &like.ty),
            None => self.pile_value(pile),
        };
        if end.is_some() {
            self.must_be_ordered(&pile, "has no top and no bottom");
        }
        let ty = pile.ty.clone();
        if end == Some(End::Bottom) { expr(ExprKind::Bottom(Box::new(pile)), ty, written.span) } else { pile }
    }

    /// The pile that `put` or `remove` picks its cards from.
    pub fn pile_to_pick_from(&mut self, written: &Formula) -> Expr {
        match &written.kind {
            FormulaKind::End(..) => self.fail(
                written.span,
                "a card that is named is taken from wherever it lies",
                "name the pile alone; for whichever card lies at that end, use `draw`",
            ),
            _ => self.pile_value(written),
        }
    }

    /// `top of pile` as a value.
    pub fn card_at_end(&mut self, end: End, pile: &Formula, span: Span) -> Expr {
        let pile = self.pile_value(pile);
        self.must_be_ordered(&pile, "has no top and no bottom");
        let cards = self.opened(pile);
        let ty = cards.ty.item().clone();
        let summary = if end == End::Top { Summary::First } else { Summary::Last };
        expr(ExprKind::Summary(summary, Box::new(cards)), ty, span)
    }

    pub fn shuffle(&mut self, pile: &Formula) -> StatementKind {
        let pile = self.pile_value(pile);
        self.must_be_ordered(&pile, "needs no shuffling: each card is drawn from it by chance");
        StatementKind::Shuffle(pile)
    }

    fn must_be_ordered(&mut self, pile: &Expr, so_it: &str) {
        if let ExprKind::Pile(id, _) = pile.kind
            && !self.model.piles[id].is_ordered
        {
            let name = &self.model.piles[id].name;
            let hint = format!("to keep its cards in order, declare it as `ordered pile {name}`");
            self.fail(pile.span, format!("`{name}` is not ordered, so it {so_it}"), hint);
        }
    }
}
