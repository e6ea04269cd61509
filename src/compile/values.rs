//! Compiles a formula for its value.

use super::Compiler;
use super::members::DataColumn;
use super::op::{Derived, Op, Slot};
use super::program::{Formula, Message, MessagePart};
use super::secrets::tables::SecretOp;
use crate::check::code::{Arithmetic, Expr, ExprKind, Global, TextPart};
use crate::check::types::{DefineId, KindId, NONE};
use crate::check::walk::holes;
use crate::syntax::tree::Span;

impl Compiler<'_> {
    /// The slot that holds the value: a new one, or the name's or constant's own.
    pub fn value(&mut self, expr: &Expr) -> Slot {
        self.value_in(expr, None)
    }

    pub fn value_into(&mut self, expr: &Expr, to: Slot) {
        let from = self.value_in(expr, Some(to));
        self.copy(to, from);
    }

    /// The value of one side of a sum or a comparison, noted so that a fault can name it.
    pub fn operand(&mut self, expr: &Expr) -> Slot {
        let slot = self.value(expr);
        self.tables.operands.insert((self.out.origin.span, slot), expr.span);
        slot
    }

    pub fn copy(&mut self, to: Slot, from: Slot) {
        if to != from {
            self.out.emit(Op::Copy { to, from });
        }
    }

    pub fn set(&mut self, to: Slot, value: i32) {
        let from = self.out.constant(value);
        self.copy(to, from);
    }

    /// A new slot that starts with this value each time the code runs.
    pub fn starting_at(&mut self, value: i32) -> Slot {
        let slot = self.out.slot();
        self.set(slot, value);
        slot
    }

    /// Emits one instruction that writes to `wish`, or else to a new slot.
    pub fn result(&mut self, wish: Option<Slot>, op: impl FnOnce(Slot) -> Op) -> Slot {
        let to = wish.unwrap_or_else(|| self.out.slot());
        self.out.emit(op(to));
        to
    }

    pub fn derive(&mut self, wish: Option<Slot>, what: Derived, of: Slot) -> Slot {
        self.allocations +=
            usize::from(!matches!(what, Derived::Length | Derived::PileSize | Derived::CountOn));
        self.result(wish, |to| Op::Derive { what, to, of })
    }

    pub fn derived(&mut self, what: Derived, of: &Expr) -> Slot {
        let of = self.value(of);
        self.derive(None, what, of)
    }

    pub fn calculate(&mut self, wish: Option<Slot>, how: Arithmetic, left: Slot, right: Slot) -> Slot {
        self.result(wish, |to| {
            if how == Arithmetic::Add {
                Op::Add { to, left, right }
            } else {
                Op::Calculate { how, to, left, right }
            }
        })
    }

    /// `wish` is used only if it is written last, since the formula may still read its old value.
    fn value_in(&mut self, expr: &Expr, wish: Option<Slot>) -> Slot {
        if !self.has_room(expr.span) {
            return Slot::default();
        }
        match self.constant(expr) {
            Some(value) => self.out.constant(value),
            None => self.at(expr.span, |this| this.unfolded(expr, wish)),
        }
    }

    fn unfolded(&mut self, expr: &Expr, wish: Option<Slot>) -> Slot {
        match &expr.kind {
            ExprKind::Constant(_)
            | ExprKind::Option(_)
            | ExprKind::InForce(_)
            | ExprKind::Global(Global::TrackLength)
            | ExprKind::Text(_) => {
                let value = self.settled(expr);
                self.out.constant(value)
            }
            ExprKind::SquareNamed(name) => {
                let square = self.square_named(name, expr.span);
                self.out.constant(square)
            }
            ExprKind::Numbered(kind, number) => {
                let thing = self.numbered(*kind, *number, expr.span);
                self.out.constant(thing)
            }
            ExprKind::Local(local) => {
                self.read_name(*local);
                self.locals[local.index()]
            }
            ExprKind::Global(Global::GameOver) => self.layout.over,
            ExprKind::Global(Global::Winner) => self.layout.winner,
            ExprKind::Global(Global::RoundNumber) => self.layout.round,
            ExprKind::Field(field, of) if let Some(secret) = self.secret_field(*field) => {
                let of = self.owner_slot(of.as_deref());
                let column = self.layout.fields[field.index()];
                self.secret_op(SecretOp::ReadField { field: secret, of });
                if self.layout.field_lists[field.index()].is_none() {
                    return self.result(wish, |to| Op::Load { to, column, of });
                }
                self.allocations += 1;
                self.result(wish, |to| Op::LoadList { to, field: field.0, of })
            }
            ExprKind::Bottom(pile) => self.value(pile),
            ExprKind::Field(field, of) => self.field(wish, *field, of.as_deref()),
            ExprKind::Pile(pile, None) => self.out.constant(self.layout.first_pile[pile.index()] as i32),
            ExprKind::Pile(pile, Some(of)) => self.cell_of(wish, DataColumn::Piles(*pile), of),
            ExprKind::Column(table, column, of) => self.cell_of(wish, DataColumn::Cells(*table, *column), of),
            ExprKind::Mark(mark, of) => self.cell_of(wish, DataColumn::Mark(*mark), of),
            ExprKind::Property(property, of) => self.property(wish, *property, of),
            ExprKind::Step(route, part) => self.step_part(wish, *route, *part),
            ExprKind::Has(..)
            | ExprKind::Not(_)
            | ExprKind::And(..)
            | ExprKind::Or(..)
            | ExprKind::Compare(..)
            | ExprKind::Contains { .. } => self.truth(wish, expr),
            ExprKind::Arithmetic(how, left, right) => {
                let (left, right) = (self.operand(left), self.operand(right));
                self.calculate(wish, *how, left, right)
            }
            ExprKind::Gap(from, until) => {
                let (from, until) = (self.value(from), self.value(until));
                self.result(wish, |to| Op::Gap { to, from, until })
            }
            ExprKind::Ahead(from, count) => {
                let (from, count) = (self.value(from), self.value(count));
                self.result(wish, |to| Op::Ahead { to, from, count })
            }
            ExprKind::Index(list, position) => {
                let (list, position) = (self.value(list), self.value(position));
                self.result(wish, |to| Op::Item { to, list, position })
            }
            ExprKind::Otherwise(value, stand_in) => self.otherwise(value, stand_in),
            ExprKind::If(parts) => self.if_value(wish, parts),
            ExprKind::Define(define, arguments) if let Some(value) = self.tabulated(*define, arguments) => {
                value
            }
            ExprKind::Define(define, arguments) => match self.fixed_defines[define.index()] {
                Some(fixed) => {
                    self.out.emit(Op::JumpIf { when: false, test: fixed.is_ready, target: fixed.fault });
                    fixed.value
                }
                None => {
                    let body = self.inline(*define, arguments);
                    self.value_in(body, wish)
                }
            },
            ExprKind::Summary(summary, list) => self.summary(*summary, list, expr),
            ExprKind::Route(route, arguments) => self.call_route(*route, arguments),
            ExprKind::Call(action, arguments) => self.call_for_value(*action, arguments),
            ExprKind::Roll(die) => {
                let die = self.value(die);
                self.result(wish, |to| Op::Roll { to, die })
            }
            ExprKind::Draw(from, into) => self.draw(from, into.as_deref()),
            ExprKind::Cards(pile) => {
                let pile = self.value(pile);
                self.read_pile(pile);
                self.derive(None, Derived::Cards, pile)
            }
            ExprKind::Related(relation, of) => self.derived(Derived::Related(*relation), of),
            ExprKind::Reversed(list) => self.derived(Derived::Reversed, list),
            ExprKind::Shuffled(list) => self.shuffled(list),
            ExprKind::Handfuls(parts) => self.handfuls(parts),
            ExprKind::RaceOrder => self.race_order(),
            ExprKind::List(items) => self.list_of(items),
            ExprKind::Join(left, right) => self.joined(left, right),
            ExprKind::Query(query) if !query.keys.is_empty() => self.sorted(query),
            ExprKind::Query(_)
            | ExprKind::Range(..)
            | ExprKind::Rows(_)
            | ExprKind::Players
            | ExprKind::Pieces(_)
            | ExprKind::PiecesOf(..)
            | ExprKind::PiecesOn(_)
            | ExprKind::Lines
            | ExprKind::Squares => self.collected(expr),
        }
    }

    /// `car2` or `player2`, which only this table of players can find.
    fn numbered(&mut self, kind: Option<KindId>, number: usize, span: Span) -> i32 {
        let all = kind.map_or(0..self.seats(), |kind| self.layout.pieces_of_kind[kind.index()].clone());
        if number >= all.len() {
            let message =
                format!("there is no `{}`: this example has {}", self.model.written(span), all.len());
            self.fail(span, message, "say how many play with a line like `players 3`");
            return NONE;
        }
        (all.start + number) as i32
    }

    fn square_named(&mut self, name: &str, span: Span) -> i32 {
        if let Some(square) = self.track.and_then(|track| track.find(name)) {
            return square.0 as i32;
        }
        let message = format!(
            "{} has no square `{name}`",
            self.track.map_or("a game with no track", |track| track.name())
        );
        let error = self
            .model
            .error(span, message)
            .hint("a square is named like \"Turn 1:2b\": its section, row and lane");
        self.error.get_or_insert(error.suggest(name, self.squares().iter().map(|square| &square.name)));
        NONE
    }

    fn otherwise(&mut self, value: &Expr, stand_in: &Expr) -> Slot {
        let (result, none, done) = (self.out.slot(), self.out.constant(NONE), self.out.label());
        self.value_into(value, result);
        self.out.emit(Op::JumpIfEqual { when: false, left: result, right: none, target: done });
        self.value_into(stand_in, result);
        self.out.place(done);
        result
    }

    fn if_value(&mut self, wish: Option<Slot>, [condition, then, otherwise]: &[Expr; 3]) -> Slot {
        if let Some(holds) = self.constant(condition) {
            return self.value_in(if holds > 0 { then } else { otherwise }, wish);
        }
        let (result, other, done) =
            (wish.unwrap_or_else(|| self.out.slot()), self.out.label(), self.out.label());
        self.jump_if(false, condition, other);
        self.value_into(then, result);
        self.out.emit(Op::Jump { target: done });
        self.out.place(other);
        self.value_into(otherwise, result);
        self.out.place(done);
        result
    }

    /// Gives the parameters of a `define` these arguments, and gives its body to compile in place.
    pub fn inline<'m>(&mut self, define: DefineId, arguments: &[Expr]) -> &'m Expr
    where
        Self: 'm,
    {
        let define = &self.model.defines[define];
        let slots: Vec<Slot> = arguments.iter().map(|argument| self.value(argument)).collect();
        for (parameter, slot) in define.parameters.iter().zip(slots) {
            self.locals[parameter.index()] = slot;
        }
        &define.body
    }

    pub fn value_or_none(&mut self, expr: Option<&Expr>) -> Slot {
        match expr {
            Some(expr) => self.value(expr),
            None => self.out.constant(NONE),
        }
    }

    /// Compiles code that play never reaches, to be run on its own when somebody asks.
    pub fn on_its_own(&mut self, compile: impl FnOnce(&mut Self) -> Slot) -> Formula {
        let (start, allocations) = (self.out.position(), self.allocations);
        let entry = self.out.here();
        let result = self.weighed(compile);
        self.out.emit(Op::Halt);
        self.out.move_aside(start);
        self.allocations = allocations;
        Formula { entry, result }
    }

    /// A text of the game's own. Its formulas also run as the game passes it, so that a fault in one is reported.
    pub fn message_in_play(&mut self, text: &[TextPart]) -> usize {
        for hole in holes(text) {
            if self.model.is_corrected(hole.span) {
                self.value(hole);
            }
        }
        self.message(text)
    }

    pub fn message(&mut self, text: &[TextPart]) -> usize {
        let mut parts = Vec::new();
        let code = self.on_its_own(|this| {
            parts.extend(text.iter().map(|part| match part {
                TextPart::Plain(plain) => MessagePart::Plain(plain.clone()),
                TextPart::Value(value, unit) => {
                    MessagePart::Value(this.value(value), value.ty.clone(), *unit)
                }
            }));
            Slot::default()
        });
        self.tables.messages.push(Message { entry: code.entry, parts, is_remark: false });
        self.tables.messages.len() - 1
    }
}
