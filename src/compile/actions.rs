//! Compiles actions, their calls and their hooks.
//!
//! Each action has slots of its own. Only a call that can come back into its caller saves and restores them.

use super::Compiler;
use super::op::{Label, Op, Slot};
use super::program::{Call, Name};
use crate::check::code::{Condition, Expr, Hook, StatementKind, any_statement};
use crate::check::model::Action;
use crate::check::types::{ActionId, NONE};

#[derive(Default)]
pub(super) struct Calls {
    /// Where each action that is called begins, and the slot of its link, which its parameters follow.
    entries: Vec<Option<(Label, Slot)>>,
    /// Where each action that gives a value leaves it. This is not among the slots that a call restores.
    results: Vec<Option<Slot>>,
    pub give_values: bool,
    waiting: Vec<ActionId>,
    current: Option<ActionId>,
    /// Which actions can lead to the current one.
    leads_here: Vec<bool>,
}

impl Compiler<'_> {
    pub fn prepare_calls(&mut self) {
        let actions = &self.model.actions;
        self.tables.frames = vec![[0..0, 0..0]; actions.len()];
        self.calls = Calls {
            entries: vec![None; actions.len()],
            results: actions.iter().map(|action| action.result.map(|_| self.out.slot())).collect(),
            give_values: actions.iter().any(|action| action.result.is_some()),
            ..Calls::default()
        };
    }

    pub fn call(&mut self, action: ActionId, arguments: &[Expr]) {
        let (target, link) = *self.calls.entries[action.index()].get_or_insert_with(|| {
            self.calls.waiting.push(action);
            (self.out.label(), self.out.slots(1 + arguments.len(), 0))
        });
        let caller = self.calls.current.filter(|_| self.calls.leads_here[action.index()]);
        let mut values = self.arguments(action, arguments, caller.is_some());
        if let Some(caller) = caller {
            // An argument may be one of the very parameters that are about to be overwritten.
            values = values.into_iter().map(|from| self.result(None, |to| Op::Copy { to, from })).collect();
            self.out.emit(Op::Save { action: caller.0 });
        }
        for (index, value) in values.into_iter().enumerate() {
            self.copy(link.plus(1 + index), value);
        }
        self.out.emit(Op::Call { link, target });
        // An action that calls itself writes over its own names.
        if self.calls.current != Some(action) {
            self.tables.calls.push(Call { link, returns_to: self.out.here(), names: self.names_in_scope() });
        }
        self.allocations += usize::from(self.leaves_a_list(&self.model.actions[action]));
        if let Some(caller) = caller {
            self.out.emit(Op::Restore { action: caller.0 });
        }
    }

    pub fn call_for_value(&mut self, action: ActionId, arguments: &[Expr]) -> Slot {
        self.reading_on(action, |this| this.forgetting(|this| this.call(action, arguments)));
        let from = self.calls.results[action.index()].unwrap_or_default();
        self.result(None, |to| Op::Copy { to, from })
    }

    /// The latest few, which are all that a bot has use for.
    pub fn names_in_scope(&self) -> Vec<Name> {
        let latest = &self.in_scope[self.in_scope.len().saturating_sub(12)..];
        latest.iter().map(|&local| Name { local, slot: self.locals[local.index()] }).collect()
    }

    pub fn current_link(&self) -> Option<Slot> {
        self.calls.entries[self.calls.current?.index()].map(|(_, link)| link)
    }

    /// Compiles every action that has been called so far, and all that those call.
    pub fn called_actions(&mut self) {
        let mut callers = vec![Vec::new(); self.model.actions.len()];
        for (caller, action) in self.model.actions.iter().enumerate() {
            action.calls.iter().for_each(|callee| callers[callee.index()].push(caller));
        }
        while let Some(id) = self.calls.waiting.pop() {
            let Some((entry, link)) = self.calls.entries[id.index()] else { continue };
            self.calls.current = Some(id);
            self.calls.leads_here = leading_to(id, &callers);
            let (action, first) = (&self.model.actions[id], self.out.slots.len());
            self.out.place(entry);
            self.at(action.span, |this| this.weighed(|this| this.action(id, link)));
            self.tables.frames[id.index()] =
                [link.index()..link.index() + 1 + action.parameters.len(), first..self.out.slots.len()];
        }
        self.calls.current = None;
        self.out.origin.actor = None;
    }

    /// Whether its result lies on the heap, which its caller must then give back.
    fn leaves_a_list(&self, action: &Action) -> bool {
        action.result.is_some_and(|result| self.model.locals[result].ty.is_temporary())
    }

    fn action(&mut self, id: ActionId, link: Slot) {
        let action = &self.model.actions[id];
        if let Some(result) = action.result {
            self.locals[result.index()] = self.starting_at(NONE);
        }
        for (index, parameter) in action.parameters.iter().enumerate() {
            self.locals[parameter.index()] = link.plus(1 + index);
        }
        self.in_scope.clone_from(&action.parameters);
        self.out.origin.actor = action.parameters.first().and_then(|first| self.actor(*first));
        self.count_if_quiet(action, 1);
        self.releasing_unless(self.leaves_a_list(action), |this| {
            this.within_action(id, |this| {
                this.action_body(action);
                if let Some((result, to)) = action.result.zip(this.calls.results[id.index()]) {
                    this.begin_reading();
                    this.read_name(result);
                    this.copy(to, this.locals[result.index()]);
                }
            })
        });
        self.count_if_quiet(action, -1);
        self.out.emit(Op::Return { link });
    }

    fn count_if_quiet(&mut self, action: &Action, change: i32) {
        if action.is_quiet {
            let right = self.out.constant(change);
            self.out.emit(Op::Add { to: self.layout.quiet, left: self.layout.quiet, right });
        }
    }

    fn action_body(&mut self, action: &Action) {
        let (after, exit) = (self.out.label(), self.out.label());
        let needs_names = action.after.iter().any(|(_, needed)| *needed > action.parameters.len());
        let reached = needs_names.then(|| self.starting_at(action.top_level_names as i32));
        self.exits.on_return = after;
        self.exits.reached = reached;
        self.block(&action.opening);
        self.exits.on_return = exit;
        for hook in action.instead.iter().rev() {
            self.begin_reading();
            self.hook(hook, |this| this.out.emit(Op::Jump { target: exit }));
        }
        self.exits.on_return = after;
        self.block(&action.body);
        self.out.place(after);
        for (hook, needed) in &action.after {
            self.after(hook, reached.filter(|_| *needed > action.parameters.len()), *needed);
        }
        self.out.place(exit);
    }

    fn after(&mut self, hook: &Hook, reached: Option<Slot>, needed: usize) {
        let next = self.out.label();
        self.exits.on_return = next;
        self.exits.reached = None;
        if let Some(reached) = reached {
            let needed = self.out.constant(needed as i32);
            self.out.emit(Op::JumpIfLess { when: true, left: reached, right: needed, target: next });
        }
        if self.leaves_no_trace(&hook.body) {
            let entry = self.begin_rerun();
            self.unseen(&hook.body, Some(entry), |this| this.hook(hook, |_| {}));
        } else {
            self.begin_reading();
            self.hook(hook, |_| {});
        }
        self.out.place(next);
    }

    /// `then` follows the hook's body, and so runs only if it fired.
    pub fn hook(&mut self, hook: &Hook, then: impl FnOnce(&mut Self)) {
        self.when(&hook.condition, |this| {
            let mut says = |kind: &StatementKind| matches!(kind, StatementKind::Say(_));
            // A rule that always fires, or that has words of its own, would only clutter the log with its sentence.
            let quoted = hook.condition.when.is_some() && !any_statement(&hook.body, &mut says);
            this.out.emit(Op::Fire { rule: hook.condition.rule, quoted });
            this.block(&hook.body);
            then(this);
        });
    }

    /// Compiles `body` as part of the rule, to run if the condition holds. A rule not in force leaves no code.
    pub fn when(&mut self, condition: &Condition, body: impl FnOnce(&mut Self)) {
        if !self.in_force[condition.rule.index()] {
            return;
        }
        let (outer, skip) = (self.out.origin, self.out.label());
        self.out.origin.rule = Some(condition.rule);
        self.out.origin.span = condition.span;
        if let Some(when) = &condition.when {
            self.jump_if(false, when, skip);
        }
        body(self);
        self.out.place(skip);
        self.out.origin = outer;
    }
}

/// For each action, whether it is `goal` or calls it, directly or not.
fn leading_to(goal: ActionId, callers: &[Vec<usize>]) -> Vec<bool> {
    let (mut leads, mut open) = (vec![false; callers.len()], vec![goal.index()]);
    while let Some(action) = open.pop() {
        if !std::mem::replace(&mut leads[action], true) {
            open.extend(&callers[action]);
        }
    }
    leads
}
