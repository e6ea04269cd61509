//! Compiles lists. Most are never built: the loop that would fill one and the loop that reads it become one.

use super::Compiler;
use super::members::DataColumn;
use super::op::{Derived, End, Label, Op, Slot};
use crate::check::code::{Arithmetic, Expr, ExprKind, Key, Property, Query, Summary};
use crate::check::types::{LocalId, NONE};

pub(super) type Body<'b, 'a> = &'b mut dyn FnMut(&mut Compiler<'a>, Slot);

impl<'a> Compiler<'a> {
    /// Emits a loop that runs `body` on each item. Without `in_order`, sorting may be left out.
    pub fn each(&mut self, list: &Expr, in_order: bool, body: Body<'_, 'a>) {
        if !self.has_room(list.span) {
            return;
        }
        if let Some(run) = self.run_of(list) {
            let (counter, last) =
                (self.starting_at(run.start as i32 - 1), self.out.constant(run.end as i32 - 1));
            return self.counting(counter, last, body);
        }
        match &list.kind {
            ExprKind::Range(first, last) => self.at(list.span, |this| {
                let (first, last) = (this.operand(first), this.operand(last));
                this.each_number(first, last, body);
            }),
            ExprKind::PiecesOf(kind, player) if self.model.owners_change => {
                let (player, all) = (self.value(player), self.layout.pieces_of_kind[kind.index()].clone());
                let (counter, last) =
                    (self.starting_at(all.start as i32 - 1), self.out.constant(all.end as i32 - 1));
                let (column, none) = (self.layout.owner, self.out.constant(NONE));
                self.counting(counter, last, &mut |this, piece| {
                    let (owner, target) =
                        (this.result(None, |to| Op::Load { to, column, of: piece }), this.out.label());
                    this.out.emit(Op::JumpIfEqual { when: false, left: owner, right: player, target });
                    this.out.emit(Op::JumpIfEqual { when: true, left: owner, right: none, target });
                    body(this, piece);
                    this.out.place(target);
                });
            }
            ExprKind::PiecesOf(kind, player) => {
                let player = self.value(player);
                let counter = self.look_up(None, DataColumn::BeforePieces(*kind), player);
                let last = self.look_up(None, DataColumn::LastPiece(*kind), player);
                self.counting(counter, last, body);
            }
            ExprKind::PiecesOn(square) => {
                let (square, done) = (self.value(square), self.out.label());
                self.skip_if_free(square, done);
                let piece = self.starting_at(-1);
                self.looping(piece, body, |target| Op::NextPieceOn { piece, square, target });
                self.out.place(done);
            }
            ExprKind::RaceOrder if !in_order => {
                let (counter, last) =
                    (self.starting_at(-1), self.out.constant(self.tables.pieces.len() as i32 - 1));
                self.counting(counter, last, &mut |this, piece| {
                    this.if_racing(piece, |this| body(this, piece))
                });
            }
            ExprKind::Query(query) if query.keys.is_empty() || !in_order => {
                self.each_passing(
                    query.item,
                    &query.list,
                    query.filter.as_ref(),
                    in_order,
                    &mut |this, item| {
                        let result = query.result.as_ref().map_or(item, |result| this.value(result));
                        body(this, result);
                    },
                );
            }
            ExprKind::List(items) if items.len() == 1 => {
                let item = self.value(&items[0]);
                body(self, item);
            }
            _ => {
                let list = self.value(list);
                self.each_stored(list, body);
            }
        }
    }

    fn each_passing(
        &mut self,
        name: LocalId,
        list: &Expr,
        filter: Option<&Expr>,
        in_order: bool,
        body: Body<'_, 'a>,
    ) {
        self.each(list, in_order, &mut |this, item| {
            this.locals[name.index()] = item;
            let skip = this.out.label();
            if let Some(filter) = filter {
                this.jump_if(false, filter, skip);
            }
            body(this, item);
            this.out.place(skip);
        });
    }

    pub fn each_stored(&mut self, list: Slot, body: Body<'_, 'a>) {
        let (cursor, item) = (self.out.slots(2, 0), self.out.slot());
        self.out.emit(Op::OpenList { cursor, list });
        self.looping(item, body, |target| Op::NextItem { item, cursor, target });
    }

    pub fn each_number(&mut self, first: Slot, last: Slot, body: Body<'_, 'a>) {
        // The sums copy both ends, which the body may change, and fault if either is `none`.
        let (minus_one, zero) = (self.out.constant(-1), self.out.constant(0));
        let counter = self.calculate(None, Arithmetic::Add, first, minus_one);
        let last = self.calculate(None, Arithmetic::Add, last, zero);
        self.counting(counter, last, body);
    }

    fn counting(&mut self, counter: Slot, last: Slot, body: Body<'_, 'a>) {
        self.looping(counter, body, |target| Op::NextNumber { counter, last, target });
    }

    pub fn looping(&mut self, item: Slot, body: Body<'_, 'a>, next: impl FnOnce(Label) -> Op) {
        let test = self.out.label();
        self.out.emit(Op::Jump { target: test });
        let start = self.out.here();
        self.weighed(|this| body(this, item));
        self.out.place(test);
        self.out.emit(next(start));
    }

    pub fn if_racing(&mut self, piece: Slot, body: impl FnOnce(&mut Self)) {
        let (column, skip) = (self.layout.racing, self.out.label());
        let test = self.result(None, |to| Op::Load { to, column, of: piece });
        self.out.emit(Op::JumpIf { when: false, test, target: skip });
        body(self);
        self.out.place(skip);
    }

    /// Builds on the heap a list that `each` can walk without one.
    pub fn collected(&mut self, list: &Expr) -> Slot {
        self.collecting(|this| this.each(list, true, &mut Self::push))
    }

    pub fn list_of(&mut self, items: &[Expr]) -> Slot {
        // A roll among the items pauses the game, which must not happen half-way through a list.
        let items: Vec<Slot> = items.iter().map(|item| self.value(item)).collect();
        self.collecting(|this| items.into_iter().for_each(|item| this.push(item)))
    }

    pub fn joined(&mut self, left: &Expr, right: &Expr) -> Slot {
        let sides = [self.value(left), self.value(right)];
        self.collecting(|this| sides.into_iter().for_each(|side| this.each_stored(side, &mut Self::push)))
    }

    pub fn shuffled(&mut self, items: &Expr) -> Slot {
        let list = self.derived(Derived::Duplicate, items);
        let settled = self.starting_at(0);
        self.out.emit(Op::Shuffle { list, settled, shuffle: self.tables.shuffles.len() as u32 });
        self.tables.shuffles.push(items.ty.item().clone());
        list
    }

    pub fn handfuls(&mut self, [list, fewest, most]: &[Expr; 3]) -> Slot {
        let (list, sizes) = (self.value(list), self.out.slots(2, 0));
        self.value_into(fewest, sizes);
        self.value_into(most, sizes.plus(1));
        self.allocations += 1;
        self.result(None, |to| Op::Handfuls { to, list, sizes })
    }

    pub fn sorted(&mut self, query: &Query) -> Slot {
        let sorting = self.sorting(&query.keys, |this| {
            this.each_passing(query.item, &query.list, query.filter.as_ref(), true, &mut |this, item| {
                let result = query.result.as_ref().map_or(item, |result| this.value(result));
                this.push_with_keys(result, &query.keys);
            });
        });
        self.sort(sorting)
    }

    pub fn push(&mut self, value: Slot) {
        self.out.emit(Op::Push { value });
    }

    pub fn collecting(&mut self, push: impl FnOnce(&mut Self)) -> Slot {
        let height = self.result(None, |height| Op::Begin { height });
        push(self);
        self.allocations += 1;
        self.result(None, |to| Op::Collect { to, height })
    }

    /// `push` must push each item with its keys. Gives where they begin on the stack, and the sorting's number.
    pub fn sorting(&mut self, keys: &[Key], push: impl FnOnce(&mut Self)) -> (Slot, usize) {
        let height = self.result(None, |height| Op::Begin { height });
        push(self);
        self.tables.sortings.push(keys.iter().map(|key| key.highest).collect());
        (height, self.tables.sortings.len() - 1)
    }

    fn sort(&mut self, (height, keys): (Slot, usize)) -> Slot {
        self.allocations += 1;
        self.result(None, |to| Op::Sort { to, height, keys: keys as u32 })
    }

    pub fn push_with_keys(&mut self, item: Slot, keys: &[Key]) {
        self.push(item);
        for key in keys {
            let value = match &key.value.kind {
                // Squares of unequal lanes can share a distance and still not be level.
                ExprKind::Property(Property::Distance, piece) => {
                    let (of, column) = (self.value(piece), self.layout.progress);
                    self.result(None, |to| Op::Load { to, column, of })
                }
                _ => self.value(&key.value),
            };
            self.push(value);
        }
    }

    /// The game's own order sorts the usual one, which therefore breaks its ties.
    pub fn race_order(&mut self) -> Slot {
        let usual = self.derive(None, Derived::RaceOrder, Slot::default());
        let Some((name, keys)) = &self.model.race_order else { return usual };
        let sorted = self.sorting(keys, |this| {
            this.each_stored(usual, &mut |this, piece| {
                this.locals[name.index()] = piece;
                this.push_with_keys(piece, keys);
            });
        });
        self.sort(sorted)
    }

    pub fn summary(&mut self, summary: Summary, list: &Expr, whole: &Expr) -> Slot {
        let (start, how) = match (summary, &list.kind) {
            (Summary::Any, _) => return self.truth(None, whole),
            (Summary::Count, ExprKind::Cards(pile)) => return self.derived(Derived::PileSize, pile),
            (Summary::Count, ExprKind::PiecesOn(square)) => return self.derived(Derived::CountOn, square),
            (Summary::Count, ExprKind::Local(_) | ExprKind::Property(..) | ExprKind::Related(..)) => {
                return self.derived(Derived::Length, list);
            }
            (Summary::Count | Summary::Sum, _) => (0, Arithmetic::Add),
            (Summary::Min, _) => (NONE, Arithmetic::Smaller),
            (Summary::Max, _) => (NONE, Arithmetic::Larger),
            (Summary::First | Summary::Last, _) => {
                return self.first_or_last(summary == Summary::First, list);
            }
        };
        let total = self.starting_at(start);
        self.each(list, false, &mut |this, item| {
            let item = if summary == Summary::Count { this.out.constant(1) } else { item };
            let skip = this.out.label();
            if summary == Summary::Sum {
                let none = this.out.constant(NONE);
                this.out.emit(Op::JumpIfEqual { when: true, left: item, right: none, target: skip });
            }
            this.at(whole.span, |this| this.calculate(Some(total), how, total, item));
            this.out.place(skip);
        });
        total
    }

    fn first_or_last(&mut self, first: bool, list: &Expr) -> Slot {
        self.look_at_end(list, if first { End::Top } else { End::Bottom });
        let (result, done) = (self.starting_at(NONE), self.out.label());
        self.each(list, true, &mut |this, item| {
            this.copy(result, item);
            if first {
                this.out.emit(Op::Jump { target: done });
            }
        });
        self.out.place(done);
        result
    }
}
