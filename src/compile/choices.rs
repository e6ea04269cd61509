//! Compiles `chooses` and `together`.

use super::Compiler;
use super::op::{Derived, Label, Op, Slot};
use super::program::{Choice, Privacy};
use super::secrets::tables::SecretOp;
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
        site.privacy = match site.privacy {
            Privacy::Public if local.secret => Privacy::Cards,
            Privacy::Public if self.can_be_secret(choice.chosen) => Privacy::FollowsOptions,
            privacy => privacy,
        };
        site.prices = vec![choice.price.as_ref().map(|price| self.message(price))];
        site.advice = choice.advice.as_ref().map(|advice| self.on_its_own(|this| this.value(advice)));
        let Choice { chosen, seat, start, .. } = site;
        self.ask(
            site,
            &choice.question,
            |this| this.set(chosen, crate::check::types::NONE),
            |this| {
                if let Some(name) = this.follow_name(choice.chosen) {
                    this.secret_op(SecretOp::Chose { seat, secretly: choice.question.secretly });
                    this.end_rerun(start, vec![name]);
                }
            },
        );
        self.in_scope.push(choice.chosen);
    }

    pub fn menu(&mut self, menu: &Menu) {
        let mut site = self.site(&menu.question);
        site.entries = menu.entries.iter().map(|entry| entry.label.clone()).collect();
        site.prices =
            menu.entries.iter().map(|entry| entry.price.as_ref().map(|price| self.message(price))).collect();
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
        let Choice { chosen, seat, start, .. } = site;
        let is_unseen =
            menu.question.secretly && menu.entries.iter().all(|entry| self.leaves_no_trace(&entry.body));
        self.ask(
            site,
            &menu.question,
            |_| {},
            |this| {
                if is_unseen {
                    this.secret_op(SecretOp::Chose { seat, secretly: true });
                    let statements = menu.entries.iter().flat_map(|entry| &entry.body);
                    this.unseen(statements, Some(start), |this| this.entry_taken(menu, chosen));
                } else {
                    this.entry_taken(menu, chosen);
                }
            },
        );
    }

    /// Runs the body of the entry whose position is in `chosen`.
    fn entry_taken(&mut self, menu: &Menu, chosen: Slot) {
        let Some((last, others)) = menu.entries.split_last() else { return };
        let done = self.out.label();
        for (index, entry) in others.iter().enumerate() {
            let this_one = self.out.constant(index as i32);
            let next = self.out.label();
            self.out.emit(Op::JumpIfEqual { when: false, left: chosen, right: this_one, target: next });
            self.block(&entry.body);
            self.out.emit(Op::Jump { target: done });
            self.out.place(next);
        }
        self.block(&last.body);
        self.out.place(done);
    }

    fn site(&mut self, question: &Question) -> Choice {
        let chooser = self.value(&question.chooser);
        self.note_qualifying();
        let owners = self.layout.owner;
        let piece = matches!(question.chooser.ty, Type::Piece(_)).then_some(chooser);
        let offer_can_be_secret = self.model.secrecy.secret_offers.contains(&question.chooser.span);
        Choice {
            subject: question.subject.clone(),
            action: question.action.clone(),
            seat: piece.map_or(chooser, |of| self.result(None, |to| Op::Load { to, column: owners, of })),
            piece,
            chosen: self.out.slot(),
            ty: Type::Number,
            unit: None,
            entries: Vec::new(),
            prices: Vec::new(),
            prompt: self.message_in_play(&question.prompt),
            start: self.begin_rerun(),
            always_asks: question
                .always_asks(self.model.language(question.chooser.span), offer_can_be_secret),
            has_else: question.fallback.is_some(),
            privacy: if question.secretly { Privacy::Secret } else { Privacy::Public },
            advice: None,
            names: self.names_in_scope(),
            link: self.current_link(),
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

    /// `unanswered` runs before the `else`; `answered` runs after an answer.
    fn ask(
        &mut self,
        site: Choice,
        question: &Question,
        unanswered: impl FnOnce(&mut Self),
        answered: impl FnOnce(&mut Self),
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
        answered(self);
        self.out.place(done);
    }

    pub fn together(&mut self, name: LocalId, list: &Expr, body: &Block) {
        let (players, player) = (self.value(list), self.out.slot());
        self.forgetting(|this| {
            let shared = this.share_names(body);
            this.out.emit(Op::BeginTogether { players });
            let mut part = |this: &mut Self, player| {
                this.seal_names(&shared);
                this.turn_with(name, player, body);
            };
            this.looping(player, &mut part, |target| Op::NextBranch { player, target });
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
