//! Checks `name(...)` in a formula: the author's `define`s, and the built-in functions.

use super::checker::{Checker, Frame, Global, Instance, Place, Progress, unknown};
use super::code::{Arithmetic, Expr, ExprKind, Property, Query, Summary};
use super::formulas::expr;
use super::model::Define;
use super::types::{DefineId, RouteId, Type};
use crate::diagnostic::words;
use crate::syntax::tree::{Formula, FormulaKind, Name, Operator, Span};

pub(super) const FUNCTIONS: &[&str] = &[
    "abs",
    "ahead",
    "all",
    "any",
    "behind",
    "count",
    "first",
    "gap",
    "last",
    "max",
    "min",
    "remainder",
    "reversed",
    "round_down",
    "round_up",
    "shuffled",
    "sum",
];

impl Checker<'_> {
    pub fn call(&mut self, name: &Name, arguments: &[Formula], span: Span) -> Expr {
        let route = self.model.routes.iter().position(|route| route.name == name.text);
        let define = match self.globals.get(&name.text) {
            // `define count = 3` leaves `count(...)` to the built-in.
            Some(&Global::Define(at))
                if !self.written.defines[at].parameters.is_empty()
                    || arguments.is_empty()
                    || !FUNCTIONS.contains(&&*name.text) =>
            {
                Some(at)
            }
            _ => None,
        };
        match (define, route) {
            (None, None) if self.gives_a_value(name) => self.value_of_action(name, arguments, span),
            (None, None) => self.built_in_call(name, arguments, span),
            _ if self.frame.place == Place::Constant => self.not_constant(name),
            (Some(define), _) => self.use_define(define, name, arguments, span),
            (_, Some(route)) => self.use_route(RouteId::at(route), name, arguments, span),
        }
    }

    /// Says whether a call gives as many values as are needed.
    pub fn has_arguments(&mut self, name: &Name, given: usize, needed: &[impl AsRef<str>]) -> bool {
        if given != needed.len() {
            let message =
                format!("`{}` needs {}, not {given}", name.text, words::count(needed.len(), "value"));
            let needed: Vec<&str> = needed.iter().map(AsRef::as_ref).collect();
            self.fail(name.span, message, format!("write it like `{}({})`", name.text, needed.join(", ")));
        }
        given == needed.len()
    }

    pub fn use_define(&mut self, index: usize, name: &Name, arguments: &[Formula], span: Span) -> Expr {
        let parameters = &self.written.defines[index].parameters;
        if !self.has_arguments(name, arguments.len(), parameters) {
            return unknown(span);
        }
        let arguments: Vec<Expr> = arguments.iter().map(|argument| self.value(argument)).collect();
        let types = arguments.iter().map(|argument| argument.ty.clone()).collect();
        let Some(instance) = self.instance(index, types) else {
            return self.fail(
                name.span,
                format!("`{}` is defined in terms of itself", name.text),
                "use `repeat` in an action instead",
            );
        };
        if !self.goes_down_to(self.depth + instance.height, span) {
            return unknown(span);
        }
        self.touched.add(instance.touched);
        expr(ExprKind::Define(instance.id, arguments), self.model.defines[instance.id].body.ty.clone(), span)
    }

    /// Checks a `define` for these argument types, once. Gives nothing if it is in the middle of being checked.
    pub fn instance(&mut self, index: usize, types: Vec<Type>) -> Option<Instance> {
        let mut others = self.define_states.range((index, Vec::new())..(index + 1, Vec::new()));
        if others.any(|(_, progress)| matches!(progress, Progress::Begun)) {
            return None;
        }
        let key = (index, types);
        if let Some(Progress::Done(instance)) = self.define_states.get(&key) {
            return Some(*instance);
        }
        self.define_states.insert(key.clone(), Progress::Begun);
        let written = self.written.defines[index];
        let deepest = std::mem::replace(&mut self.deepest, self.depth);
        let ((parameters, body), touched) = self.within(Frame::pure(Place::Formula, "a `define`"), |this| {
            let parameters =
                written.parameters.iter().zip(&key.1).map(|(name, ty)| this.bind_new(name, ty.clone()));
            let parameters: Vec<_> = parameters.collect();
            this.watching(|this| (parameters, this.value(&written.body)))
        });
        let instance = Instance {
            id: DefineId::at(self.model.defines.len()),
            touched,
            height: self.deepest - self.depth,
        };
        self.deepest = self.deepest.max(deepest);
        self.model.defines.push(Define {
            name: written.name.text.clone(),
            fixed: parameters.is_empty() && !touched.state,
            parameters,
            body,
            mark: None,
        });
        self.define_states.insert(key, Progress::Done(instance));
        Some(instance)
    }

    fn built_in_call(&mut self, name: &Name, arguments: &[Formula], span: Span) -> Expr {
        let function = name.text.as_str();
        let calculate = |operation, left, right| {
            expr(ExprKind::Arithmetic(operation, Box::new(left), Box::new(right)), Type::Number, span)
        };
        match (function, arguments) {
            ("min" | "max", [left, right]) => {
                let operation = if function == "min" { Arithmetic::Smaller } else { Arithmetic::Larger };
                calculate(operation, self.number(left), self.number(right))
            }
            ("min" | "max", [_, _, _, ..]) => {
                let items = arguments.iter().map(|argument| self.number(argument)).collect();
                self.of_list(function, expr(ExprKind::List(items), Type::list_of(Type::Number), span), span)
            }
            ("abs", [number]) => calculate(
                Arithmetic::Difference,
                self.number(number),
                expr(ExprKind::Constant(0), Type::Number, span),
            ),
            ("remainder", [left, right]) => {
                calculate(Arithmetic::Remainder, self.number(left), self.number(right))
            }
            (
                "round_up" | "round_down",
                [Formula { kind: FormulaKind::Binary(Operator::Divide, left, right), .. }],
            ) => {
                let operation =
                    if function == "round_up" { Arithmetic::DivideUp } else { Arithmetic::DivideDown };
                calculate(operation, self.number(left), self.number(right))
            }
            ("round_up" | "round_down", _) => self.fail(
                span,
                format!("`{function}` needs one division"),
                format!("write it like `{function}((a + b) / 2)`"),
            ),
            ("gap", [from, to]) => expr(
                ExprKind::Gap(Box::new(self.whereabouts(from)), Box::new(self.whereabouts(to))),
                Type::Number,
                span,
            ),
            ("ahead" | "behind", [from, count]) => {
                let (from, mut count) = (self.whereabouts(from), self.number(count));
                if function == "behind" {
                    count = calculate(
                        Arithmetic::Subtract,
                        expr(ExprKind::Constant(0), Type::Number, span),
                        count,
                    );
                }
                expr(ExprKind::Ahead(Box::new(from), Box::new(count)), Type::Square, span)
            }
            ("ahead" | "behind", _) => {
                self.has_arguments(name, arguments.len(), &["square", "3"]);
                unknown(span)
            }
            ("abs" | "remainder" | "gap", _) => {
                self.has_arguments(
                    name,
                    arguments.len(),
                    if function == "abs" { &["a"] } else { &["a", "b"] },
                );
                unknown(span)
            }
            (_, [list]) if FUNCTIONS.contains(&function) => {
                // How many cards a pile has is no secret.
                let (secret, value) = (self.touched.secret, self.value(list));
                let counts_pile = function == "count" && matches!(value.ty, Type::Pile { .. });
                let list = self.require_list(value);
                self.touched.secret &= secret || !counts_pile;
                self.of_list(function, list, span)
            }
            _ if FUNCTIONS.contains(&function) => {
                self.has_arguments(name, arguments.len(), &["list"]);
                unknown(span)
            }
            _ => self.unknown_function(name),
        }
    }

    fn of_list(&mut self, function: &str, list: Expr, span: Span) -> Expr {
        let (list_type, item) = (list.ty.clone(), list.ty.item().clone());
        let summary = |summary, list, ty| expr(ExprKind::Summary(summary, Box::new(list)), ty, span);
        let numbers = Type::list_of(Type::Number);
        match function {
            "count" => summary(Summary::Count, list, Type::Number),
            "sum" => summary(Summary::Sum, self.require(list, &numbers), Type::Number),
            "min" => summary(Summary::Min, self.require(list, &numbers), Type::Number),
            "max" => summary(Summary::Max, self.require(list, &numbers), Type::Number),
            "first" => summary(Summary::First, list, item),
            "last" => summary(Summary::Last, list, item),
            "any" if item == Type::Truth => {
                summary(Summary::Any, self.those_that_are(true, list), Type::Truth)
            }
            "any" => summary(Summary::Any, list, Type::Truth),
            "all" => {
                let exceptions = summary(Summary::Any, self.exceptions(list), Type::Truth);
                expr(ExprKind::Not(Box::new(exceptions)), Type::Truth, span)
            }
            "reversed" => expr(ExprKind::Reversed(Box::new(list)), list_type, span),
            _ => {
                self.may_act("a shuffle", span);
                expr(ExprKind::Shuffled(Box::new(list)), list_type, span)
            }
        }
    }

    /// The items that keep `all(...)` from holding.
    fn exceptions(&mut self, mut list: Expr) -> Expr {
        if *list.ty.item() == Type::Truth {
            return self.those_that_are(false, list);
        }
        if let ExprKind::Query(query) = &mut list.kind
            && let Some(filter) = query.filter.take()
        {
            query.filter = Some(expr(ExprKind::Not(Box::new(filter)), Type::Truth, list.span));
            return list;
        }
        self.mismatch(&list, "a condition on each item", "write it like `all(car in cars where car.racing)`")
    }

    fn those_that_are(&mut self, truth: bool, list: Expr) -> Expr {
        let (item, span, ty) = (self.new_local("", Type::Truth), list.span, list.ty.clone());
        let is_true = expr(ExprKind::Local(item), Type::Truth, span);
        let filter =
            Some(if truth { is_true } else { expr(ExprKind::Not(Box::new(is_true)), Type::Truth, span) });
        expr(
            ExprKind::Query(Box::new(Query { item, list, filter, keys: Vec::new(), result: None })),
            ty,
            span,
        )
    }

    /// A square, or a piece or a line for its square.
    fn whereabouts(&mut self, formula: &Formula) -> Expr {
        let value = self.value_like(formula, &Type::Square);
        if matches!(value.ty, Type::Piece(_)) {
            self.touched.state = true;
            return expr(ExprKind::Property(Property::Square, Box::new(value)), Type::Square, formula.span);
        }
        if value.ty == Type::Line {
            return expr(
                ExprKind::Property(Property::LineSquare, Box::new(value)),
                Type::Square,
                formula.span,
            );
        }
        self.require(value, &Type::Square)
    }

    fn unknown_function(&mut self, name: &Name) -> Expr {
        if self.model.actions.iter().any(|action| action.name == name.text) {
            let message = format!("`{}` is an action, which gives no value", name.text);
            return self.fail(
                name.span,
                message,
                "call it on a line of its own, or end it with a line like `return 3`",
            );
        }
        let mut known: Vec<String> = FUNCTIONS.iter().map(|name| (*name).to_owned()).collect();
        known.extend(self.written.defines.iter().map(|define| define.name.text.clone()));
        known.extend(self.model.routes.iter().map(|route| route.name.clone()));
        let hint = format!("add `define {}(...) = ...`", name.text);
        self.fail_name(name, format!("there is no formula or route called `{}`", name.text), known, hint)
    }
}
