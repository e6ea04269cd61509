//! Checks actions, each when its first call has shown what its parameters are.

use super::checker::{Checker, Frame, Place};
use super::code::{Expr, StatementKind};
use super::model::Action;
use super::types::{ActionId, LocalId, RouteId, Type};
use crate::syntax::tree::{self, Formula, HookKind, Name, Span};
use crate::syntax::vocabulary;

impl<'a> Checker<'a> {
    pub fn declare_action(&mut self, action: &'a tree::Action) {
        self.written.actions.push(action);
        let result = self.result_of(action);
        self.model.actions.push(Action {
            name: action.name.text.clone(),
            span: action.name.span,
            is_quiet: action.is_quiet,
            result,
            ..Action::default()
        });
    }

    pub fn find_action(&self, name: &str) -> Option<ActionId> {
        self.model.actions.iter().position(|action| action.name == name).map(ActionId::at)
    }

    /// Checks `setup` and `round` and all that they call, and then whatever is left over.
    pub fn actions(&mut self, title: Span) {
        for name in ["setup", "round"] {
            match self.find_action(name) {
                Some(id) if self.written.actions[id.index()].parameters.is_empty() => self.reach(id, &[]),
                Some(id) => {
                    let message = format!("Chicane itself calls `{name}`, and gives it nothing");
                    self.fail(self.model.actions[id].span, message, "remove the brackets");
                    self.reach(id, &[]);
                }
                None if name == "round" => {
                    self.fail(
                        title,
                        "the game has no `round`",
                        "add `action round { ... }`, which is repeated until the game ends",
                    );
                }
                None => {}
            }
        }
        self.check_waiting();
    }

    /// What nothing uses is still checked, with its parameters' types guessed from their names.
    pub fn leftovers(&mut self) {
        let sound = !self.diagnostics.iter().any(|found| found.is_error());
        for id in (0..self.model.actions.len()).map(ActionId::at) {
            if !self.reached_actions.contains(&id) {
                let name = &self.written.actions[id.index()].name;
                if sound && name.span.file == 0 {
                    self.warn(
                        name.span,
                        format!("nothing calls `{}`", name.text),
                        "call it from `round`, or remove it",
                    );
                }
                self.reach(id, &[]);
                self.check_waiting();
            }
        }
        for index in 0..self.model.routes.len() {
            self.route(RouteId::at(index), &[]);
        }
        for index in 0..self.written.defines.len() {
            if self.define_states.range((index, Vec::new())..(index + 1, Vec::new())).next().is_none() {
                self.instance(index, vec![Type::Unknown; self.written.defines[index].parameters.len()]);
            }
        }
    }

    fn reach(&mut self, id: ActionId, arguments: &[Expr]) {
        if self.reached_actions.insert(id) {
            self.model.actions[id].parameters =
                self.parameters(&self.written.actions[id.index()].parameters, arguments);
            self.waiting.push_back(id);
        }
    }

    /// Locals for the parameters of an action or a route, typed by the arguments of its first call.
    pub fn parameters(&mut self, names: &[Name], arguments: &[Expr]) -> Vec<LocalId> {
        let types: Vec<Type> = (names.iter().enumerate())
            .map(|(at, name)| {
                let given = arguments.get(at).map(|argument| argument.ty.clone());
                given.or_else(|| self.type_named(&name.text)).unwrap_or(Type::Unknown)
            })
            .collect();
        self.within(Frame::default(), |this| {
            names.iter().zip(types).map(|(name, ty)| this.bind_new(name, ty)).collect()
        })
    }

    /// The arguments of a call, which must fit the parameters if an earlier call has typed them.
    pub fn arguments(&mut self, arguments: &[Formula], parameters: &[LocalId]) -> Vec<Expr> {
        let checked = arguments.iter().enumerate().map(|(at, argument)| {
            let wanted =
                parameters.get(at).map_or(Type::Nothing, |local| self.model.locals[*local].ty.clone());
            // Any kind of piece will do, since a field that its kind lacks is only `none`.
            let wanted = if matches!(wanted, Type::Piece(_)) { Type::Piece(None) } else { wanted };
            let value = self.typed(argument, &wanted);
            if parameters.len() > at && *wanted.item() == Type::Nothing && *value.ty.item() != Type::Nothing {
                let hint = "in the first call, give a name declared like `let best: car = none`";
                return self.fail(
                    value.span,
                    "an earlier call gave an empty value here, so its kind is not known",
                    hint,
                );
            }
            value
        });
        checked.collect()
    }

    pub fn call_action(&mut self, name: &Name, arguments: &[Formula]) -> Option<StatementKind> {
        let Some(id) = self.find_action(&name.text) else {
            let mut known: Vec<String> =
                self.model.actions.iter().map(|action| action.name.clone()).collect();
            let instructions = vocabulary::instruction_words();
            known.extend(instructions.iter().map(|word| (*word).to_owned()));
            let hint = match instructions.contains(&name.text.as_str()) {
                true => {
                    format!("the built-in `{}` takes no brackets, and needs the rest of its line", name.text)
                }
                false => format!("add `action {}(...) {{ ... }}`", name.text),
            };
            let known = if instructions.contains(&name.text.as_str()) { Vec::new() } else { known };
            self.fail_name(name, format!("there is no action called `{}`", name.text), known, hint);
            return None;
        };
        if !self.has_arguments(name, arguments.len(), &self.written.actions[id.index()].parameters) {
            return None;
        }
        let arguments = self.arguments(arguments, &self.model.actions[id].parameters.clone());
        self.reach(id, &arguments);
        if let Place::Action(caller) = self.frame.place {
            self.model.actions[caller].calls.insert(id);
        }
        Some(StatementKind::Call(id, arguments))
    }

    fn check_waiting(&mut self) {
        while let Some(id) = self.waiting.pop_front() {
            let scope = self.model.actions[id].parameters.clone();
            self.within(Frame { place: Place::Action(id), scope, ..Frame::default() }, |this| {
                this.action(id)
            });
        }
    }

    fn action(&mut self, id: ActionId) {
        let opening = self.model.actions[id]
            .parameters
            .clone()
            .into_iter()
            .flat_map(|local| self.just_bound(local))
            .collect();
        self.frame.top_level = self.frame.scope.len();
        let instead = self.hooks_here(|kind| matches!(kind, HookKind::Instead));
        let instead = instead.into_iter().map(|(rule, hook)| self.hook(rule, hook)).collect();
        let body = self.statements(&self.written.actions[id.index()].body);
        self.frame.late_changes = Some(Vec::new());
        let after =
            self.hooks_here(|kind| matches!(kind, HookKind::After)).into_iter().map(|(rule, hook)| {
                self.frame.mentioned = 0;
                (self.hook(rule, hook), self.frame.mentioned)
            });
        let after = after.collect();
        for (local, span) in self.frame.late_changes.take().unwrap_or_default() {
            let (name, action) = (&self.model.locals[local].name, &self.model.actions[id].name);
            let hint = format!("to change it in time, write `changes {name} in {action}`");
            self.warn(
                span,
                format!("this changes `{name}` when `{action}` is over, which has no effect"),
                &hint,
            );
        }
        let action = &mut self.model.actions[id];
        action.opening = opening;
        action.instead = instead;
        action.body = body;
        action.after = after;
        action.top_level_names = self.frame.top_level;
    }
}
