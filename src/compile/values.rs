//! Compiles a formula for its value.

use super::Compiler;
use super::op::{Derived, Op, Slot};
use super::program::{Formula, Message, MessagePart, way};
use crate::check::code::{Arithmetic, Expr, ExprKind, Global, Property, TextPart};
use crate::check::types::{DefineId, KindId, MarkId, NONE, PileId, TableId};
use crate::syntax::tree::{Holder, Span};
use crate::track::{MarkKind, MarkValue, SquareId};

/// A column of numbers that never change. Each is made when it is first needed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DataColumn {
    Cells(TableId, usize),
    Mark(MarkId),
    Has(MarkId),
    Property(Property),
    Piles(PileId),
    /// Each player's pieces of a kind are a run. These hold the piece before it, and its last.
    BeforePieces(KindId),
    LastPiece(KindId),
}

impl Compiler<'_> {
    /// The slot that holds the value: a new one, or the name's or constant's own.
    pub fn value(&mut self, expr: &Expr) -> Slot {
        self.value_in(expr, None)
    }

    pub fn value_into(&mut self, expr: &Expr, to: Slot) {
        let from = self.value_in(expr, Some(to));
        self.copy(to, from);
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
            ExprKind::Text(_) | ExprKind::SquareNamed(_) | ExprKind::Numbered(..) => {
                let value = self.named(expr);
                self.out.constant(value)
            }
            ExprKind::Local(local) => self.locals[local.index()],
            ExprKind::Global(Global::GameOver) => self.layout.over,
            ExprKind::Global(Global::Winner) => self.layout.winner,
            ExprKind::Global(_) => self.layout.round,
            ExprKind::Field(field, None) => self.layout.fields[field.index()],
            ExprKind::Field(field, Some(of)) => self.load(wish, self.layout.fields[field.index()], of),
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
            | ExprKind::Contains { .. } => self.truth(expr),
            ExprKind::Arithmetic(how, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.calculate(wish, *how, left, right)
            }
            ExprKind::Gap(from, until) => {
                let (from, until) = (self.value(from), self.value(until));
                self.result(wish, |to| Op::Gap { to, from, until })
            }
            ExprKind::Index(list, position) => {
                let (list, position) = (self.value(list), self.value(position));
                self.result(wish, |to| Op::Item { to, list, position })
            }
            ExprKind::Otherwise(value, stand_in) => self.otherwise(value, stand_in),
            ExprKind::If(parts) => self.if_value(wish, parts),
            ExprKind::Define(define, arguments) => match self.define_slots[define.index()] {
                Some(slot) => slot,
                None => {
                    let body = self.inline(*define, arguments);
                    self.value_in(body, wish)
                }
            },
            ExprKind::Summary(summary, list) => self.summary(*summary, list, expr),
            ExprKind::Route(route, arguments) => self.call_route(*route, arguments),
            ExprKind::Roll(die) => {
                let die = self.value(die);
                self.result(wish, |to| Op::Roll { to, die })
            }
            ExprKind::Draw(from, into) => self.draw(from, into.as_deref()),
            _ => self.list(expr),
        }
    }

    /// Something that the rules name, but that only this track or this table of players can find.
    fn named(&mut self, expr: &Expr) -> i32 {
        match &expr.kind {
            ExprKind::SquareNamed(name) => self.square_named(name, expr.span),
            ExprKind::Numbered(kind, number) => {
                let all =
                    kind.map_or(0..self.seats(), |kind| self.layout.pieces_of_kind[kind.index()].clone());
                if *number >= all.len() {
                    let message = format!(
                        "there is no `{}`: this example has {}",
                        self.model.written(expr.span),
                        all.len()
                    );
                    self.fail(expr.span, message, "say how many play with a line like `players 3`");
                    return NONE;
                }
                (all.start + number) as i32
            }
            _ => self.settled(expr),
        }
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

    fn load(&mut self, wish: Option<Slot>, column: Slot, of: &Expr) -> Slot {
        let of = self.value(of);
        self.result(wish, |to| Op::Load { to, column, of })
    }

    fn cell_of(&mut self, wish: Option<Slot>, column: DataColumn, of: &Expr) -> Slot {
        let of = self.value(of);
        self.look_up(wish, column, of)
    }

    pub fn look_up(&mut self, wish: Option<Slot>, column: DataColumn, of: Slot) -> Slot {
        let column = self.data_column(column);
        self.result(wish, |to| Op::Lookup { to, column, of })
    }

    fn property(&mut self, wish: Option<Slot>, property: Property, of: &Expr) -> Slot {
        let layout = &self.layout;
        let part = match property {
            Property::Square => return self.load(wish, layout.square, of),
            Property::Distance => return self.load(wish, layout.distance, of),
            Property::Laps => return self.load(wish, layout.laps, of),
            Property::Place => return self.load(wish, layout.place, of),
            Property::Racing => return self.load(wish, layout.racing, of),
            Property::Arrived => return self.load(wish, layout.arrived, of),
            Property::PieceRank => return self.load(wish, layout.piece_rank, of),
            Property::PlayerRank => return self.load(wish, layout.seat_rank, of),
            Property::Steps => way::STEPS,
            Property::End => way::END,
            Property::Tally(index) => way::TALLIES + index,
            _ => return self.cell_of(wish, DataColumn::Property(property), of),
        };
        let of = self.value(of);
        self.result(wish, |to| Op::Peek { to, part: part as u32, of })
    }

    pub fn data_column(&mut self, column: DataColumn) -> u32 {
        if let Some(first) = self.columns.get(&column) {
            return *first;
        }
        let values = self.column_values(column);
        let first = self.out.column(values.into_iter());
        self.columns.insert(column, first);
        first
    }

    fn column_values(&mut self, column: DataColumn) -> Vec<i32> {
        let (model, squares, pieces) = (self.model, self.squares().iter(), self.tables.pieces.iter());
        let number = |index: Option<usize>| index.map_or(NONE, |index| index as i32);
        let square = |id: Option<SquareId>| number(id.map(SquareId::index));
        match column {
            DataColumn::Cells(table, at) => self.tables.cells[table.index()][at].clone(),
            DataColumn::Has(mark) => {
                squares.map(|square| i32::from(square.marks.contains_key(&model.marks[mark].name))).collect()
            }
            DataColumn::Mark(mark) => {
                let mark = &model.marks[mark];
                let values = squares.map(|on| match on.marks.get(&mark.name) {
                    found if mark.kind == MarkKind::Flag => i32::from(found.is_some()),
                    Some(MarkValue::Number(value)) => *value,
                    Some(MarkValue::Square(id)) => square(Some(*id)),
                    _ => NONE,
                });
                values.collect()
            }
            DataColumn::Piles(pile) => {
                let owners =
                    if model.piles[pile].holder == Holder::Piece { pieces.len() } else { self.seats() };
                (0..owners).map(|owner| (self.layout.first_pile[pile.index()] + owner) as i32).collect()
            }
            DataColumn::BeforePieces(kind) | DataColumn::LastPiece(kind) => {
                let all = self.layout.pieces_of_kind[kind.index()].clone();
                let each = all.clone().filter(|piece| self.tables.pieces[*piece].owner == Some(0)).count();
                let past = usize::from(column == DataColumn::LastPiece(kind));
                (0..self.seats()).map(|seat| (all.start + (seat + past) * each) as i32 - 1).collect()
            }
            DataColumn::Property(Property::Owner) => pieces.map(|piece| number(piece.owner)).collect(),
            DataColumn::Property(Property::PieceRow(table)) => pieces
                .map(|piece| number(piece.row.filter(|(of, _)| *of == table).map(|(_, row)| row)))
                .collect(),
            DataColumn::Property(Property::Number) => (1..=self.seats() as i32).collect(),
            DataColumn::Property(Property::Lane) => {
                squares.map(|square| i32::from(square.lane) + 1).collect()
            }
            DataColumn::Property(Property::Next) => squares.map(|from| square(from.next)).collect(),
            DataColumn::Property(Property::Previous) => squares.map(|from| square(from.previous)).collect(),
            DataColumn::Property(Property::X) => squares.map(|square| square.x).collect(),
            DataColumn::Property(Property::Y) => squares.map(|square| square.y).collect(),
            DataColumn::Property(_) => {
                let sections = self.track.map_or(&[][..], |track| track.sections());
                squares.map(|square| self.text_number(&sections[square.section].name)).collect()
            }
        }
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

    pub fn draw(&mut self, from: &Expr, into: Option<&Expr>) -> Slot {
        let (from, into) = (self.value(from), self.value_or_none(into));
        self.result(None, |to| Op::Draw { to, from, into })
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
        self.tables.messages.push(Message { entry: code.entry, parts });
        self.tables.messages.len() - 1
    }
}
