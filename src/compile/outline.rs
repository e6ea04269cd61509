//! The outline of every game: set things out, `setup`, `round` after `round`, and the ranking at the end.

use super::op::{Op, Slot};
use super::program::Valuation;
use super::{Compiler, FixedDefine};
use crate::check::code::Expr;
use crate::check::model::{self, Example};
use crate::check::types::{ActionId, LocalId, Type};
use crate::syntax::tree::Holder;

impl Compiler<'_> {
    pub fn whole_game(&mut self, example: Option<&Example>) {
        self.prepare_calls();
        let [begin, on_next_race, on_end] = [(); 3].map(|()| self.out.label());
        self.tables.begin = begin;
        self.exits.on_next_race = on_next_race;
        self.exits.on_end = on_end;
        let find =
            |name: &str| self.model.actions.iter().position(|action| action.name == name).map(ActionId::at);
        let (setup, round) = (find("setup"), find("round"));
        self.out.origin.span = round.map(|round| self.model.actions[round].span).unwrap_or_default();

        self.fixed_defines();
        self.out.emit(Op::Mark { height: self.layout.heap_floor });
        self.first_values([Holder::State, Holder::Player]);
        self.out.emit(Op::NextRace { first: true });
        self.first_values([Holder::Piece, Holder::Square]);
        self.out.emit(Op::Halt);

        self.out.place(on_next_race);
        self.out.emit(Op::NextRace { first: false });
        self.first_values([Holder::Piece, Holder::Square]);
        self.out.place(begin);
        setup.into_iter().for_each(|setup| self.call(setup, &[]));
        let rounds = self.out.here();
        self.note_qualifying();
        self.out.emit(Op::Round);
        round.into_iter().for_each(|round| self.call(round, &[]));
        self.out.emit(Op::Jump { target: rounds });

        self.out.place(on_end);
        self.conclusion();
        self.tables.scores = self.model.scores.iter().map(|score| self.valuation(score)).collect();
        let rank = self.model.rank.as_ref();
        let first_key = rank.and_then(|rank| Some((rank.item, &rank.keys.first()?.value)));
        self.tables.first_rank_key = first_key
            .filter(|(_, key)| key.ty == Type::Number)
            .map(|(item, key)| self.formula_about(item, key));
        self.tables.team = self.model.team.as_ref().map(|team| self.valuation(team));
        self.tables.prefers = self.model.prefers.iter().map(|prefer| self.valuation(prefer)).collect();
        self.tables.race_order = self.model.race_order.as_ref().map(|_| self.on_its_own(Self::race_order));
        let figures = self.model.figures.iter();
        self.tables.figures =
            figures.map(|figure| self.on_its_own(|this| this.value(&figure.formula))).collect();
        self.changed_marks();
        example.into_iter().for_each(|example| self.example(example));
        self.called_actions();
        self.called_routes();
        self.tables.locals.clone_from(&self.locals);
    }

    /// A `define` that never changes is worked out once. Each comes after those that it uses.
    fn fixed_defines(&mut self) {
        for (index, define) in self.model.defines.iter().enumerate() {
            if !define.fixed || self.define_constants[index].is_some() {
                continue;
            }
            let start = self.out.position();
            let (value, is_ready, link) = (self.out.slot(), self.out.slot(), self.out.slot());
            let target = self.out.here();
            let height = self.result(None, |height| Op::Mark { height });
            self.value_into(&define.body, value);
            self.out.emit(match define.body.ty.is_temporary() {
                true => Op::Keep { list: value, height },
                false => Op::Release { height },
            });
            self.out.emit(Op::Return { link });

            self.tables.fixed_defines.push(self.out.here());
            self.out.emit(Op::Call { link, target });
            self.set(is_ready, 1);
            self.out.emit(Op::Halt);

            // It faults in the same way again, unless all that it lacked was its share of the work.
            let fault = self.out.here();
            self.out.emit(Op::Call { link, target });
            self.at(define.body.span, |this| this.out.emit(Op::Spend { work: u32::MAX }));
            self.out.move_aside(start);
            self.fixed_defines[index] = Some(FixedDefine { value, is_ready, fault });
        }
    }

    fn first_values(&mut self, holders: [Holder; 2]) {
        for (index, field) in
            self.model.fields.iter().enumerate().filter(|(_, field)| holders.contains(&field.holder))
        {
            for (kind, start) in &field.starts {
                let owners = match (kind, field.holder) {
                    (Some(kind), _) => self.layout.pieces_of_kind[kind.index()].clone(),
                    (_, Holder::Player) => 0..self.seats(),
                    (_, Holder::Square) => 0..self.squares().len(),
                    _ => 0..1,
                };
                let (first, from) = (self.layout.fields[index].plus(owners.start), self.value(start));
                if field.ty.is_temporary() {
                    let [first, last] =
                        [owners.start as i32, owners.end as i32 - 1].map(|end| self.out.constant(end));
                    let store = |of| Op::StoreList { told: false, field: index as u32, of, from };
                    self.at(start.span, |this| {
                        this.each_number(first, last, &mut |this, of| this.out.emit(store(of)))
                    });
                } else {
                    self.out.emit(Op::Fill { first, count: owners.len() as u32, from });
                }
            }
        }
    }

    pub fn note_qualifying(&mut self) {
        if let Some(condition) = &self.model.qualifying {
            self.releasing(|this| this.value_into(condition, this.layout.qualifying));
        }
    }

    fn conclusion(&mut self) {
        let mut height = Slot::default();
        if let Some(rank) = &self.model.rank {
            let (first_row, sorting) = self.sorting(&rank.keys, |this| {
                this.each(&rank.among, true, &mut |this, item| {
                    this.locals[rank.item.index()] = item;
                    this.push_with_keys(item, &rank.keys);
                });
            });
            height = first_row;
            self.tables.ranking = Some((sorting, matches!(rank.among.ty.item(), Type::Piece(_))));
        }
        self.out.emit(Op::Conclude { height });
        self.out.emit(Op::Over);
    }

    fn valuation(&mut self, valuation: &model::Valuation) -> Valuation {
        self.formula_about(valuation.subject, &valuation.formula)
    }

    fn formula_about(&mut self, name: LocalId, formula: &Expr) -> Valuation {
        let subject = self.out.slot();
        self.locals[name.index()] = subject;
        let kind = if let Type::Piece(kind) = self.model.locals[name].ty { kind } else { None };
        Valuation { kind, subject, formula: self.on_its_own(|this| this.value(formula)) }
    }
}
