//! Compiles `chooses` and `together`.

use super::Compiler;
use super::members::DataColumn;
use super::op::{Derived, Label, Op, Slot};
use super::program::Choice;
use crate::check::code::{self, Block, Condition, Expr, ExprKind, Menu, Question};
use crate::check::types::{LocalId, Type};

impl Compiler<'_> {
    pub fn choice(&mut self, choice: &code::Choice) {
        let mut site = self.site(&choice.question);
        let mut offer = |this: &mut Self, option: Slot| {
            this.locals[choice.chosen.index()] = option;
            let skip = this.out.label();
            this.forbid(&choice.forbids, option, false, skip);
            this.out.emit(Op::Offer { option });
            this.out.place(skip);
        };
        if is_distinct(&choice.options) {
            self.each(&choice.options, true, &mut offer);
        } else {
            let all = self.value(&choice.options);
            let distinct = self.derive(None, Derived::Distinct, all);
            self.each_stored(distinct, &mut offer);
        }
        let local = &self.model.locals[choice.chosen];
        self.locals[choice.chosen.index()] = site.chosen;
        site.ty = local.ty.clone();
        site.unit = local.unit;
        site.private = local.secret;
        site.advice = choice.advice.as_ref().map(|advice| self.on_its_own(|this| this.value(advice)));
        let chosen = site.chosen;
        self.ask(
            site,
            &choice.question,
            |this| this.set(chosen, crate::check::types::NONE),
            |this, _| {
                if let Some(pile) = pile_behind(&choice.options) {
                    this.keep_secret(choice.chosen, pile);
                }
            },
        );
    }

    pub fn menu(&mut self, menu: &Menu) {
        let mut site = self.site(&menu.question);
        site.entries = menu.entries.iter().map(|entry| entry.label.clone()).collect();
        self.out.emit(Op::OfferEntries { count: menu.entries.len() as u32 });
        for (index, entry) in menu.entries.iter().enumerate().filter(|(_, entry)| !entry.forbids.is_empty()) {
            let (option, withdraw) = (self.out.constant(index as i32), self.out.label());
            self.forbid(&entry.forbids, option, false, withdraw);
            let (target, start) = (self.out.here(), self.out.position());
            self.out.place(withdraw);
            self.out.emit(Op::Withdraw { option });
            self.out.emit(Op::Jump { target });
            self.out.move_aside(start);
        }
        let chosen = site.chosen;
        self.ask(
            site,
            &menu.question,
            |_| {},
            |this, done| {
                for (index, entry) in menu.entries.iter().enumerate() {
                    if index + 1 == menu.entries.len() {
                        return this.block(&entry.body);
                    }
                    let (this_one, next) = (this.out.constant(index as i32), this.out.label());
                    this.out.emit(Op::JumpIfEqual {
                        when: false,
                        left: chosen,
                        right: this_one,
                        target: next,
                    });
                    this.block(&entry.body);
                    this.out.emit(Op::Jump { target: done });
                    this.out.place(next);
                }
            },
        );
    }

    fn site(&mut self, question: &Question) -> Choice {
        let chooser = self.value(&question.chooser);
        let piece = matches!(question.chooser.ty, Type::Piece(_)).then_some(chooser);
        Choice {
            subject: question.subject.clone(),
            action: question.action.clone(),
            seat: piece.map_or(chooser, |piece| self.look_up(None, DataColumn::Owner, piece)),
            piece,
            chosen: self.out.slot(),
            ty: Type::Number,
            unit: None,
            entries: Vec::new(),
            prompt: self.message(&question.prompt),
            start: self.out.here(),
            always_asks: question.reads_secret,
            private: false,
            advice: None,
        }
    }

    /// Jumps to `target` if one of the rules forbids `option`.
    pub fn forbid(&mut self, forbids: &[Condition], option: Slot, in_route: bool, target: Label) {
        for condition in forbids {
            self.when(condition, |this| {
                this.out.emit(Op::Forbid { in_route, rule: condition.rule, option, target })
            });
        }
    }

    /// `unanswered` runs before the `else`; `answered` runs after an answer, and may jump to the label that it gets.
    fn ask(
        &mut self,
        site: Choice,
        question: &Question,
        unanswered: impl FnOnce(&mut Self),
        answered: impl FnOnce(&mut Self, Label),
    ) {
        let (choice, nothing, done) = (self.tables.choices.len() as u32, self.out.label(), self.out.label());
        self.tables.choices.push(site);
        self.out.emit(Op::Choose { choice, target: nothing });
        let start = self.out.position();
        self.out.place(nothing);
        unanswered(self);
        match &question.fallback {
            Some(fallback) => self.block(fallback),
            None => self.out.emit(Op::NoOption { choice }),
        }
        self.out.emit(Op::Jump { target: done });
        self.out.move_aside(start);
        answered(self, done);
        self.out.place(done);
    }

    pub fn together(&mut self, name: LocalId, list: &Expr, body: &Block) {
        let (players, player) = (self.value(list), self.out.slot());
        self.out.emit(Op::BeginTogether { players });
        self.looping(player, &mut |this, player| this.turn_with(name, player, body), |target| {
            Op::NextBranch { player, target }
        });
    }
}

/// Whether the list can never hold the same item twice.
fn is_distinct(list: &Expr) -> bool {
    use ExprKind::{Handfuls, Pieces, PiecesOf, PiecesOn, Players, RaceOrder, Range, Route, Rows, Squares};
    match &list.kind {
        ExprKind::Query(query) => query.result.is_none() && is_distinct(&query.list),
        kind => matches!(
            kind,
            Range(..)
                | Rows(_)
                | Players
                | Pieces(_)
                | PiecesOf(..)
                | PiecesOn(_)
                | RaceOrder
                | Squares
                | Route(..)
                | Handfuls(_)
        ),
    }
}

/// The pile that a choice's cards come from.
fn pile_behind(options: &Expr) -> Option<&Expr> {
    match &options.kind {
        ExprKind::Cards(pile) => Some(pile),
        ExprKind::Handfuls(parts) => pile_behind(&parts[0]),
        ExprKind::Query(query) if query.result.is_none() => pile_behind(&query.list),
        _ => None,
    }
}
