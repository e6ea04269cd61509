//! Hands secrets on: to the parameters of an action, the turns of a loop and the parts of a `together`.

use super::tables::{Alias, SecretOp};
use crate::check::code::{Block, Expr};
use crate::check::secrets::assigned_from_outside;
use crate::check::types::{ActionId, LocalId, NONE};
use crate::compile::Compiler;
use crate::compile::op::{Derived, Op, Slot};

/// A name that the parts of a `together` share, and the one that keeps its value from before.
pub(in crate::compile) struct Shared {
    name: usize,
    before: usize,
}

impl Compiler<'_> {
    /// Works a value out into a name of its own, which the rules have no word for.
    fn unnamed(&mut self, value: &Expr, compile: impl FnOnce(&mut Self, Slot)) -> usize {
        let slot = self.out.slot();
        let entry = self.begin_rerun();
        compile(self, slot);
        let name = self.new_name(slot, &value.ty);
        self.end_rerun(entry, vec![name]);
        name
    }

    fn passed_slot(&mut self, parameter: LocalId) -> Slot {
        *self.secrets.passed.entry(parameter).or_insert_with(|| self.out.slot())
    }

    /// The values of a call's arguments. If the call can come back into its caller, they stand on their own.
    pub fn arguments(&mut self, action: ActionId, arguments: &[Expr], comes_back: bool) -> Vec<Slot> {
        let is_followed = !self.model.secrecy.traceless.contains(&action);
        let mut passed = Vec::new();
        let mut values = Vec::new();
        for (parameter, argument) in self.model.actions[action].parameters.iter().zip(arguments) {
            if !is_followed || !self.can_be_secret(*parameter) {
                values.push(self.value(argument));
                continue;
            }
            let name = self.unnamed(argument, |this, slot| this.value_into(argument, slot));
            let alias = if comes_back { Alias::None } else { self.alias_of(argument) };
            let entry = &mut self.tables.secrets.names[name];
            entry.alias = alias;
            entry.range = self.model.secrecy.name_ranges.get(parameter).copied().unwrap_or_default();
            values.push(entry.value);
            passed.push((*parameter, name));
        }
        for (parameter, name) in passed {
            let slot = self.passed_slot(parameter);
            self.set(slot, name as i32);
        }
        values
    }

    /// Compiles the body of an action, whose parameters have their slots.
    pub fn within_action(&mut self, action: ActionId, compile: impl FnOnce(&mut Self)) {
        self.secrets.unseen = self.model.secrecy.traceless.contains(&action);
        self.forgetting(|this| {
            for parameter in &this.model.actions[action].parameters {
                this.receive(*parameter);
            }
            this.model.actions[action].result.into_iter().for_each(|result| _ = this.follow_name(result));
            compile(this);
        });
        self.secrets.unseen = false;
    }

    /// Compiles a call in the middle of a formula, which has read both what it had before and what the action gives.
    pub fn reading_on(&mut self, action: ActionId, call: impl FnOnce(&mut Self)) {
        if !self.follows_names() || self.model.secrecy.traceless.contains(&action) {
            return call(self);
        }
        let from = self.tables.secrets.reading;
        let earlier = self.result(None, |to| Op::Copy { to, from });
        call(self);
        self.secret_op(SecretOp::ReadAgain { earlier });
    }

    fn receive(&mut self, parameter: LocalId) {
        let Some(name) = self.follow_name(parameter) else { return };
        let passed = self.passed_slot(parameter);
        let source = self.out.slots(1, NONE);
        if !self.model.secrecy.reassigned.contains(&parameter) {
            self.tables.secrets.names[name].alias = Alias::Passed(source);
        }
        let entry = self.begin_rerun();
        self.secret_op(SecretOp::Receive { name, passed, source, rerun: self.tables.secrets.reruns.len() });
        self.end_rerun(entry, vec![name]);
    }

    /// A loop whose name can be secret. `around` puts each turn inside whatever decides if it is taken.
    pub fn each_secret(
        &mut self,
        name: LocalId,
        list: &Expr,
        body: &Block,
        around: impl Fn(&mut Self, Slot, &mut dyn FnMut(&mut Self)),
    ) {
        let walked = self.unnamed(list, |this, slot| {
            let items = this.value(list);
            this.derive(Some(slot), Derived::Duplicate, items);
        });
        let entry = &mut self.tables.secrets.names[walked];
        entry.is_walked = true;
        entry.range = self.model.secrecy.name_ranges.get(&name).copied().unwrap_or_default();
        let list = entry.value;

        let cursor = self.out.slots(2, 0);
        let item = self.out.slot();
        self.out.emit(Op::OpenList { cursor, list });
        let mut turn = |this: &mut Self| {
            let entry = this.begin_rerun();
            this.secret_op(SecretOp::ReadName { name: walked });
            this.out.emit(Op::Peek { to: item, part: 0, of: cursor });
            this.locals[name.index()] = item;
            let names = this.follow_name(name).into_iter().collect();
            this.end_rerun(entry, names);
            this.turn_of(name, body);
        };
        self.looping(item, &mut |this, item| around(this, item, &mut turn), |target| Op::NextItem {
            item,
            cursor,
            target,
        });
    }

    /// Keeps the values of the names that the parts of a `together` will change.
    pub fn share_names(&mut self, body: &Block) -> Vec<Shared> {
        let mut shared = Vec::new();
        for (local, _) in assigned_from_outside(body) {
            let Some(&name) = self.secrets.names.get(&local) else { continue };
            let slot = self.out.slot();
            let entry = self.begin_rerun();
            self.read_name(local);
            self.copy(slot, self.locals[local.index()]);
            let before = self.new_name(slot, &self.model.locals[local].ty);
            self.end_rerun(entry, vec![before]);
            self.tables.secrets.shares_names = true;
            shared.push(Shared { name, before });
        }
        shared
    }

    /// As a part begins, its player knows those names only as they were before. A guess takes them so.
    pub fn seal_names(&mut self, shared: &[Shared]) {
        for &Shared { name, before } in shared {
            let entry = self.begin_rerun();
            let in_play = self.out.label();
            let this_one = self.out.constant(self.tables.secrets.reruns.len() as i32);
            let guessing = self.tables.secrets.guessing;
            self.out.emit(Op::JumpIfEqual { when: false, left: guessing, right: this_one, target: in_play });
            self.copy(self.tables.secrets.names[name].value, self.tables.secrets.names[before].value);
            self.out.place(in_play);
            self.secret_op(SecretOp::ReadName { name });
            self.secret_op(SecretOp::ReadSealed);
            self.end_rerun(entry, vec![name]);
        }
    }
}
