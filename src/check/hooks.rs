//! Checks rules, and puts each hook at the places where it fires.

use super::checker::{Checker, Frame, Place};
use super::code::{Block, Condition, ExprKind, Hook, Statement, StatementKind, TextPart};
use super::model::Rule;
use super::types::{ActionId, LocalId, RuleId};
use crate::diagnostic::words;
use crate::syntax::tree::{self, HookKind, Name};

impl<'a> Checker<'a> {
    pub fn rule(&mut self, rule: &'a tree::Rule) {
        let id = RuleId::at(self.model.rules.len());
        if rule.hooks.is_empty() {
            let message = format!("the rule `{}` does nothing", rule.name.text);
            self.warn(
                rule.name.span,
                message,
                "follow it with `forbids`, `changes`, `instead of` or `after`",
            );
        }
        if self.model.options.iter().any(|option| option.name == rule.name.text) {
            let message = format!("an option is called `{}` too", rule.name.text);
            self.fail(
                rule.name.span,
                message,
                "rules and options are both set by name, so give one another name",
            );
        }
        let mut sentence =
            self.within(Frame::pure(Place::Formula, "a text"), |this| this.text(&rule.sentence));
        for part in &mut sentence {
            let TextPart::Value(value, _) = part else { continue };
            if let ExprKind::Define(define, _) = value.kind {
                value.kind = self.model.defines[define].body.kind.clone();
            }
            if !matches!(value.kind, ExprKind::Option(_) | ExprKind::Constant(_)) {
                let hint = "it can show an option, or a `define` that is a plain number; for anything else use `say`";
                self.fail(value.span, "a rule's sentence stays the same all through a game", hint);
            }
        }
        self.written.hooks.extend(rule.hooks.iter().map(|hook| (id, hook)));
        self.model.rules.push(Rule {
            name: rule.name.text.clone(),
            span: rule.name.span,
            optional: rule.optional,
            sentence,
            changes_a_mark: false,
        });
    }

    /// The hooks of one kind on the action or route being checked, in firing order.
    pub fn hooks_here(&mut self, wanted: impl Fn(&HookKind) -> bool) -> Vec<(RuleId, &'a tree::Hook)> {
        let target = match self.frame.place {
            Place::Action(action) => &self.model.actions[action].name,
            Place::Route(route) => &self.model.routes[route].name,
            _ => return Vec::new(),
        };
        let hooks =
            self.written.hooks.iter().filter(|(_, hook)| wanted(&hook.kind) && hook.target.text == *target);
        let hooks: Vec<_> = hooks.copied().collect();
        self.placed.extend(hooks.iter().map(|(_, hook)| hook.span));
        hooks.into_iter().filter(|(_, hook)| self.has_room(hook.span)).collect()
    }

    pub fn note_offered(&mut self, name: String) {
        if let Place::Action(action) = self.frame.place {
            self.offered.entry(action).or_default().insert(name);
        }
    }

    /// Notes a name that has just got its value, and gives the `changes` hooks on it.
    pub fn just_bound(&mut self, local: LocalId) -> Block {
        if self.frame.in_hook || !matches!(self.frame.place, Place::Action(_)) {
            return Vec::new();
        }
        if self.frame.blocks_deep == 0 {
            self.frame.top_level = self.frame.scope.len();
        }
        let name = self.model.locals[local].name.clone();
        let hooks =
            self.hooks_here(|kind| matches!(kind, HookKind::Changes(changed) if changed.text == name));
        self.note_offered(name);
        let hooks = hooks.into_iter().map(|(rule, hook)| Statement {
            kind: StatementKind::Hook(Box::new(self.hook(rule, hook))),
            span: hook.span,
        });
        hooks.collect()
    }

    pub fn hook_condition(&mut self, rule: RuleId, hook: &tree::Hook) -> Condition {
        let outer = std::mem::replace(&mut self.frame.in_hook, true);
        let when = hook.when.as_ref().map(|when| self.condition(when));
        self.frame.in_hook = outer;
        Condition { rule, when, span: hook.span }
    }

    pub fn hook(&mut self, rule: RuleId, hook: &tree::Hook) -> Hook {
        let condition = self.hook_condition(rule, hook);
        let own_names = std::mem::replace(&mut self.frame.own_names, self.frame.scope.len());
        let in_loop = std::mem::replace(&mut self.frame.in_loop, false);
        let in_hook = std::mem::replace(&mut self.frame.in_hook, true);
        let body = match (&hook.kind, &hook.new_value) {
            (HookKind::Changes(name), Some(value)) => {
                let target = tree::Formula {
                    kind: tree::FormulaKind::Name(name.text.clone()),
                    span: name.span,
                    depth: 1,
                };
                let kind = tree::StatementKind::Assign { target, operator: None, value: value.clone() };
                self.block(&[tree::Statement { kind, span: hook.span.to(value.span) }])
            }
            _ => self.block(&hook.body),
        };
        self.frame.own_names = own_names;
        self.frame.in_loop = in_loop;
        self.frame.in_hook = in_hook;
        Hook { condition, body }
    }

    /// Reports each hook and each `prefer ... in ...` that found no place to fire.
    pub fn stray_hooks(&mut self) {
        for (_, hook) in self.written.hooks.clone() {
            if !self.placed.contains(&hook.span) && self.has_room(hook.span) {
                self.stray(&hook.kind, &hook.target);
            }
        }
        for advice in self.written.advice.clone() {
            if let Some(action) =
                advice.action.as_ref().filter(|_| !self.placed.contains(&advice.subject.span))
            {
                self.stray(&HookKind::Forbids(advice.subject.clone()), action);
            }
        }
    }

    fn stray(&mut self, kind: &HookKind, target: &Name) {
        if let HookKind::Changes(name) = kind
            && let Some(mark) = self.find_mark(name)
        {
            let message = format!("`{}` is a mark, which belongs to no action or route", name.text);
            return drop(self.fail(name.span.to(target.span), message, self.how_to_change(mark)));
        }
        if self.model.routes.iter().any(|route| route.name == target.text) {
            let message =
                format!("`{}` is a route, so a rule can only forbid its `step` or its `ending`", target.text);
            let hint = "to count something along the way, use a `tally`";
            return match kind {
                HookKind::Forbids(name) => {
                    drop(self.fail_name(name, message, vec!["step".into(), "ending".into()], hint))
                }
                _ => drop(self.fail(target.span, message, hint)),
            };
        }
        let Some(action) = self.model.actions.iter().position(|action| action.name == target.text) else {
            let actions = self.model.actions.iter().map(|action| action.name.clone());
            let known: Vec<String> =
                actions.chain(self.model.routes.iter().map(|route| route.name.clone())).collect();
            let hint = format!(
                "the game has {}",
                words::join(known.iter().take(12).map(|name| format!("`{name}`")), "and")
            );
            return drop(self.fail_name(
                target,
                format!("there is no action or route called `{}`", target.text),
                known,
                hint,
            ));
        };
        let offered = self.offered.get(&ActionId::at(action)).into_iter().flatten();
        let (entries, names): (Vec<String>, Vec<String>) =
            offered.cloned().partition(|name| name.starts_with('"'));
        match kind {
            HookKind::ForbidsEntry(entry) => {
                let message = format!("no menu in `{}` has \"{}\"", target.text, entry.text);
                let hint = format!("it has {}", words::join_some(&entries, "and"));
                self.fail_name(
                    entry,
                    message,
                    Vec::new(),
                    if entries.is_empty() { "it has no menu".to_owned() } else { hint },
                );
            }
            HookKind::Forbids(name) => {
                let message = format!("nobody chooses `{}` in `{}`", name.text, target.text);
                let known = if names.contains(&name.text) { Vec::new() } else { names };
                self.fail_name(name, message, known, "name what follows `chooses`");
            }
            HookKind::Changes(name) => {
                let message = format!("`{}` has no `{}` to change", target.text, name.text);
                self.fail_name(name, message, names, "name one of its parameters, `let`s or choices");
            }
            HookKind::ChangesMark | HookKind::Instead | HookKind::After => {}
        }
    }
}
