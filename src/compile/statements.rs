//! Compiles instructions and loops.

use super::Compiler;
use super::op::{Op, PER_WORK, PieceAct, Slot};
use super::program::{Actor, step};
use super::secrets::tables::SecretOp;
use crate::check::code::{
    Arithmetic, Block, Expr, ExprKind, Statement, StatementKind, TextPart, any_statement,
};
use crate::check::types::{FieldId, LocalId, Type};

impl Compiler<'_> {
    pub fn block(&mut self, block: &Block) {
        let outer_names = self.in_scope.len();
        for statement in block {
            self.at(statement.span, |this| this.keeping_secrets(statement, |this| this.statement(statement)));
        }
        self.in_scope.truncate(outer_names);
    }

    fn statement(&mut self, statement: &Statement) {
        match &statement.kind {
            StatementKind::Let(local, value) => self.let_be(*local, value),
            StatementKind::Set(local, value) => self.value_into(value, self.locals[local.index()]),
            StatementKind::SetField { field, of, how, value } => {
                let reads_it = |formula: &Expr| {
                    formula.any(&mut |part| matches!(part.kind, ExprKind::Field(read, _) if read == *field))
                };
                let mut counts_from_it = |part: &Expr| {
                    matches!(part.kind, ExprKind::Arithmetic(how, ..) if !matches!(how, Arithmetic::Larger | Arithmetic::Smaller))
                        && reads_it(part)
                };
                if how.is_some() || value.any(&mut counts_from_it) {
                    self.tables.assignments.counted.insert(field.index());
                } else if !reads_it(value) {
                    self.tables.assignments.overwriting.insert(statement.span);
                }
                self.set_field(*field, of.as_ref(), *how, value)
            }
            StatementKind::Call(action, arguments) => self.forgetting(|this| this.call(*action, arguments)),
            StatementKind::If(branches, otherwise) => self.if_block(branches, otherwise),
            StatementKind::For { item, list, body } => {
                self.breakable(|this| this.for_each(*item, list, body))
            }
            StatementKind::Repeat(times, body) => self.breakable(|this| this.repeat(times.as_ref(), body)),
            StatementKind::Together { player, list, body } => self.together(*player, list, body),
            StatementKind::Choose(choice) => self.choice(choice),
            StatementKind::Menu(menu) => self.menu(menu),
            StatementKind::Hook(hook) => self.hook(hook, |_| {}),
            StatementKind::Draw { count, from, into } => self.deal(count.as_ref(), from, into.as_ref()),
            StatementKind::Put { cards, from, into } => self.put(cards, from.as_ref(), into.as_ref()),
            StatementKind::Place { piece, square, laps_from_here } => {
                let laps_from_here = *laps_from_here;
                let act = if square.is_some() {
                    PieceAct::Place { laps_from_here }
                } else {
                    PieceAct::PlaceOnGrid { laps_from_here }
                };
                self.piece_act(act, piece, square.as_ref());
            }
            StatementKind::Move { piece, travel, goal, underneath } => {
                self.move_piece(piece, *travel, goal, *underneath)
            }
            StatementKind::SetOwner { piece, owner } => {
                self.piece_act(PieceAct::SetOwner, piece, Some(owner))
            }
            StatementKind::SetAside(piece) => self.piece_act(PieceAct::SetAside, piece, None),
            StatementKind::Finish(piece) => self.piece_act(PieceAct::Finish, piece, None),
            StatementKind::Retire(piece) => self.piece_act(PieceAct::Retire, piece, None),
            StatementKind::Win(winners) => {
                let is_piece = matches!(winners.ty.item(), Type::Piece(_));
                let winners = self.value(winners);
                self.each_stored(winners, &mut |this, who| this.out.emit(Op::Win { is_piece, who }));
                self.out.emit(Op::Jump { target: self.exits.on_end });
            }
            StatementKind::Say(text) => _ = self.say(text),
            StatementKind::Remark(text) => {
                let message = self.say(text);
                self.tables.messages[message].is_remark = true;
            }
            StatementKind::Shuffle(pile) => {
                let pile = self.value(pile);
                self.out.emit(Op::ShufflePile { pile });
            }
            StatementKind::Reveal(value, text) => {
                self.reveal(value);
                self.say(text);
            }
            StatementKind::End => self.out.emit(Op::Jump { target: self.exits.on_end }),
            StatementKind::NextRace => self.out.emit(Op::Jump { target: self.exits.on_next_race }),
            StatementKind::Break => self.out.emit(Op::Jump { target: self.exits.on_break }),
            StatementKind::Return(reached) => {
                if let Some(slot) = self.exits.reached {
                    self.set(slot, *reached as i32);
                }
                self.out.emit(Op::Jump { target: self.exits.on_return });
            }
            StatementKind::Stop => {
                self.set(self.exits.step.plus(step::ENDS), 1);
                self.set(self.exits.step.plus(step::STOPS), 1);
                self.out.emit(Op::Jump { target: self.exits.on_stop });
            }
        }
    }

    fn let_be(&mut self, local: LocalId, value: &Expr) {
        let slot = self.out.slot();
        self.value_into(value, slot);
        self.locals[local.index()] = slot;
        self.in_scope.push(local);
    }

    /// Gives its message.
    fn say(&mut self, text: &[TextPart]) -> usize {
        let message = self.message_in_play(text);
        self.out.emit(Op::Say { message: message as u32 });
        message
    }

    pub fn set_field(&mut self, field: FieldId, of: Option<&Expr>, how: Option<Arithmetic>, value: &Expr) {
        let column = self.layout.fields[field.index()];
        let of = self.owner_slot(of);
        let secret = self.secret_field(field);
        let from = self.operand(value);
        if let Some(field) = secret.filter(|_| how.is_some()) {
            self.secret_op(SecretOp::ReadField { field, of });
        }
        self.out.emit(match how {
            _ if self.layout.field_lists[field.index()].is_some() => {
                Op::StoreList { told: true, field: field.0, of, from }
            }
            Some(how) => Op::Update { how, column, of, by: from },
            None => Op::Store { column, of, from },
        });
        if let Some(field) = secret {
            self.secret_op(SecretOp::Wrote { field, of });
        }
    }

    /// The owner of a field. Those of the game itself have one, whose number is 0.
    pub fn owner_slot(&mut self, of: Option<&Expr>) -> Slot {
        match of {
            Some(of) => self.value(of),
            None => self.out.constant(0),
        }
    }

    fn if_block(&mut self, branches: &[(Expr, Block)], otherwise: &Block) {
        let done = self.out.label();
        for (index, (condition, block)) in branches.iter().enumerate() {
            let next = self.out.label();
            self.jump_if(false, condition, next);
            self.block(block);
            if index + 1 < branches.len() || !otherwise.is_empty() {
                self.out.emit(Op::Jump { target: done });
            }
            self.out.place(next);
        }
        self.block(otherwise);
        self.out.place(done);
    }

    fn breakable(&mut self, compile: impl FnOnce(&mut Self)) {
        let exit = self.out.label();
        let outer = std::mem::replace(&mut self.exits.on_break, exit);
        self.forgetting(|this| {
            compile(this);
            this.out.place(exit);
        });
        self.exits.on_break = outer;
    }

    fn for_each(&mut self, name: LocalId, list: &Expr, body: &Block) {
        let unless_it_left = |this: &mut Self, item: Slot, turn: &mut dyn FnMut(&mut Self)| {
            if this.model.is_race_order(list) { this.if_racing(item, turn) } else { turn(this) }
        };
        if self.can_be_secret(name) {
            return self.each_secret(name, list, body, unless_it_left);
        }
        let mut turn = |this: &mut Self, item: Slot| {
            unless_it_left(this, item, &mut |this| this.turn_with(name, item, body))
        };
        // The body must not be able to change what the loop walks over.
        let is_own_pieces = matches!(list.kind, ExprKind::PiecesOf(..)) && !self.model.owners_change;
        if self.run_of(list).is_some() || matches!(list.kind, ExprKind::Range(..)) || is_own_pieces {
            self.each(list, true, &mut turn);
        } else {
            let snapshot = self.value(list);
            self.each_stored(snapshot, &mut turn);
        }
    }

    /// One turn of a loop, with its name standing for `item`.
    pub fn turn_with(&mut self, name: LocalId, item: Slot, body: &Block) {
        let is_changed =
            any_statement(body, &mut |kind| matches!(kind, StatementKind::Set(local, _) if *local == name));
        let slot = if is_changed { self.result(None, |to| Op::Copy { to, from: item }) } else { item };
        self.locals[name.index()] = slot;
        self.follow_name(name);
        self.turn_of(name, body);
    }

    /// The same for a name that has its slot.
    pub fn turn_of(&mut self, name: LocalId, body: &Block) {
        let outer = self.out.origin.actor;
        let actor = self.actor(name).filter(|_| outer.is_none());
        self.tables.turn_loops.extend(actor);
        self.out.origin.actor = outer.or(actor);
        self.in_scope.push(name);
        self.loop_body(body);
        self.in_scope.pop();
        self.out.origin.actor = outer;
    }

    pub fn actor(&self, name: LocalId) -> Option<Actor> {
        match self.model.locals[name].ty {
            Type::Piece(_) => Some(Actor::Piece(self.locals[name.index()])),
            Type::Player => Some(Actor::Player(self.locals[name.index()])),
            _ => None,
        }
    }

    /// Each turn gives back the heap that it took, unless it may hand a list on to the next.
    fn loop_body(&mut self, body: &Block) {
        let locals = &self.model.locals;
        if any_statement(
            body,
            &mut |kind| matches!(kind, StatementKind::Set(local, _) if locals[*local].ty.is_temporary()),
        ) {
            self.forgetting(|this| this.block(body));
        } else {
            self.releasing(|this| this.forgetting(|this| this.block(body)));
        }
    }

    /// Gives back whatever heap the code takes, if it takes any.
    pub fn releasing(&mut self, compile: impl FnOnce(&mut Self)) {
        self.releasing_unless(false, compile);
    }

    pub fn releasing_unless(&mut self, keeps_heap: bool, compile: impl FnOnce(&mut Self)) {
        let start = self.out.reserve();
        let allocations = self.allocations;
        compile(self);
        if self.allocations > allocations && !keeps_heap {
            let height = self.out.slot();
            self.out.fill(start, Op::Mark { height });
            self.out.emit(Op::Release { height });
        }
    }

    fn repeat(&mut self, times: Option<&Expr>, body: &Block) {
        if let Some(times) = times {
            let (one, times) = (self.out.constant(1), self.value(times));
            return self.each_number(one, times, &mut |this, _| this.loop_body(body));
        }
        let start = self.out.here();
        self.weighed(|this| this.loop_body(body));
        self.out.emit(Op::Loop { target: start });
    }

    /// Compiles code that can run any number of times. If it is long, each run counts as more work.
    pub fn weighed<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let (start, before) = (self.out.reserve(), self.out.size());
        let result = compile(self);
        let work = ((self.out.size() - before) / PER_WORK) as u32;
        if work > 2 {
            self.out.fill(start, Op::Spend { work });
        }
        result
    }
}
