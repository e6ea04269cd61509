//! Lays out the piles with the cards that they begin with, and compiles what is done to them.

use super::Compiler;
use super::op::{End, Op, Slot};
use super::program::Pile;
use crate::check::code::{Expr, ExprKind};
use crate::check::model::{self, Copies};
use crate::check::types::{NONE, PileId, Type};
use crate::diagnostic::words;
use crate::limits;
use crate::syntax::tree::{Holder, Visibility};

impl Compiler<'_> {
    /// Pieces of other kinds get one too, which stays empty, so that a piece's number finds its pile.
    pub fn make_piles(&mut self, declared: PileId) {
        let pile = &self.model.piles[declared];
        let seats = self.seats_of(pile.holder);
        if self.tables.piles.len() + seats.len() > limits::PILES {
            let message = format!("a game can have {} at most", words::count(limits::PILES, "pile"));
            return self.fail(pile.span, message, "a pile counts once for each player or piece");
        }
        let rows = self.model.tables[pile.table].rows.len();
        let room = if pile.is_ordered { self.room_for(pile) } else { 0 };
        let width = if pile.is_ordered { 2 * rows + 2 * room } else { rows };
        let [first, revealed, skewed] =
            [width, 1, 1].map(|width| self.at(pile.span, |this| this.owned(pile.holder, width, 0)));
        self.layout.first_pile[declared.index()] = self.tables.piles.len();
        for (owner, seat) in seats.into_iter().enumerate() {
            let start = first.index() + owner * width;
            let order = start + width - 2 * room;
            let made = Pile {
                declared,
                counts: start..start + rows,
                loose: order - rows..order,
                order: order..order + room,
                keepers: order + room..order + 2 * room,
                visibility: pile.visibility,
                seat,
                piece: (pile.holder == Holder::Piece).then_some(owner),
                refill: None,
                revealed: revealed.plus(owner),
                skewed: skewed.plus(owner),
            };
            if self.out.too_large.is_none() {
                let cards = self.first_cards(pile, owner);
                self.fill_pile(&made, &cards);
            }
            self.tables.piles.push(made);
        }
    }

    /// An ordered pile has a place for each card of its table that the game begins with, and some to spare.
    fn room_for(&mut self, pile: &model::Pile) -> usize {
        let mut room = limits::SPARE_PLACES;
        for other in self.model.piles.iter().filter(|other| other.table == pile.table && other.by.is_some()) {
            for owner in 0..self.seats_of(other.holder).len() {
                room += self.first_cards(other, owner).iter().sum::<i32>() as usize;
            }
        }
        room
    }

    /// An open pile begins in the order of its table, and a concealed one shuffled.
    fn fill_pile(&mut self, pile: &Pile, counts: &[i32]) {
        let slots = &mut self.out.slots;
        slots[pile.counts.clone()][..counts.len()].copy_from_slice(counts);
        let is_shuffled = pile.visibility != Visibility::Open;
        if is_shuffled {
            slots[pile.loose.clone()][..counts.len()].copy_from_slice(counts);
        }
        let cards = (0..).zip(counts).flat_map(|(card, count)| std::iter::repeat_n(card, *count as usize));
        for (place, card) in slots[pile.order.clone()].iter_mut().zip(cards) {
            *place = if is_shuffled { NONE } else { card };
        }
    }

    /// How many of each row one owner's pile begins with; nothing if it begins empty.
    fn first_cards(&mut self, pile: &model::Pile, owner: usize) -> Vec<i32> {
        let is_its_own = pile.holder != Holder::Piece || Some(self.tables.pieces[owner].kind) == pile.kind;
        let formula = match pile.by.as_ref().filter(|_| is_its_own) {
            None => return Vec::new(),
            Some(Copies::Column(column)) => return self.copies(pile.table, *column),
            Some(Copies::Formula(formula)) => formula,
        };
        let mut total = 0;
        let mut counts = Vec::new();
        for row in 0..self.model.tables[pile.table].rows.len() {
            self.known_names.insert(formula.row, row as i32);
            self.known_names.extend(formula.owner.map(|name| (name, owner as i32)));
            for (column, name) in formula.columns.iter().enumerate() {
                let cell = self.tables.cells[pile.table.index()][column][row];
                self.known_names.insert(
                    *name,
                    if cell == NONE && self.model.locals[*name].ty == Type::Number { 0 } else { cell },
                );
            }
            // A formula that is long, for a table that is long, for each of many owners, must stop somewhere.
            formula.count.any(&mut |part| !self.has_room(part.span));
            let count = if self.has_room(pile.span) { self.settled(&formula.count) } else { 0 };
            counts.push(self.counted(count, &mut total, formula.count.span));
        }
        self.known_names.clear();
        counts
    }

    pub fn deal(&mut self, count: Option<&Expr>, from: &Expr, into: Option<&Expr>) {
        let Some(count) = count else {
            self.draw(from, into);
            return;
        };
        let count = self.value(count);
        let [one, none] = [1, NONE].map(|value| self.out.constant(value));
        let [from_end, into_end] = [Some(from), into].map(end_of);
        let from = self.value(from);
        let into = self.value_or_none(into);
        let done = self.out.label();
        self.each_number(one, count, &mut |this, _| {
            let card = this.result(None, |to| Op::Draw { to, from, into, from_end, into_end });
            this.out.emit(Op::JumpIfEqual { when: true, left: card, right: none, target: done });
        });
        self.out.place(done);
    }

    pub fn draw(&mut self, from: &Expr, into: Option<&Expr>) -> Slot {
        let [from_end, into_end] = [Some(from), into].map(end_of);
        let from = self.value(from);
        let into = self.value_or_none(into);
        let card = self.result(None, |to| Op::Draw { to, from, into, from_end, into_end });
        self.read_drawn(card, from, into);
        card
    }

    pub fn put(&mut self, cards: &Expr, from: Option<&Expr>, into: Option<&Expr>) {
        let end = end_of(into);
        let slot = self.value(cards);
        let from = self.value_or_none(from);
        let into = self.value_or_none(into);
        self.out.emit(Op::Put { many: cards.ty.is_temporary(), end, cards: slot, from, into });
        self.laid(cards, from, into);
    }

    /// Stops the game before the first or last card of a pile is read, if that has been shuffled.
    pub fn look_at_end(&mut self, list: &Expr, end: End) {
        if let ExprKind::Cards(pile) = &list.kind
            && self.model.piles.iter().any(|pile| pile.is_ordered)
            && !pile.any(&mut |part| {
                matches!(
                    part.kind,
                    ExprKind::Roll(_) | ExprKind::Draw(..) | ExprKind::Shuffled(_) | ExprKind::Call(..)
                )
            })
        {
            let pile = self.value(pile);
            self.out.emit(Op::LookAtEnd { pile, end });
        }
    }
}

fn end_of(pile: Option<&Expr>) -> End {
    if pile.is_some_and(|pile| matches!(pile.kind, ExprKind::Bottom(_))) { End::Bottom } else { End::Top }
}
