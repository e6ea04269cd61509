//! Checks routes, each when its first call has shown what its parameters are.

use super::checker::{Checker, Frame, Place, Progress, Touched, unknown};
use super::code::{Expr, ExprKind, Statement, StatementKind, StepPart};
use super::declarations::label;
use super::formulas::expr;
use super::model::{Bearing, Counter, Reach, Route};
use super::types::{RouteId, Type};
use crate::syntax::tree::{self, Formula, FormulaKind, Name, Operator, Span, Steps};

const BEARINGS: &[(&str, Bearing)] = &[
    ("ahead", Bearing::Ahead),
    ("diagonal", Bearing::Diagonal),
    ("back", Bearing::Back),
    ("diagonal_back", Bearing::DiagonalBack),
    ("sideways", Bearing::Sideways),
    ("north", Bearing::North),
    ("south", Bearing::South),
    ("east", Bearing::East),
    ("west", Bearing::West),
    ("northeast", Bearing::NorthEast),
    ("northwest", Bearing::NorthWest),
    ("southeast", Bearing::SouthEast),
    ("southwest", Bearing::SouthWest),
];

/// Where the points of the compass begin among them.
const COMPASS: usize = 5;

/// A route within a route is checked within it too, and takes this much more stack than a formula.
const ROUTE_DEPTH: usize = 32;

impl<'a> Checker<'a> {
    pub fn declare_route(&mut self, route: &'a tree::Route) {
        self.written.routes.push(route);
        self.model.routes.push(Route {
            name: route.name.text.clone(),
            span: route.name.span,
            ..Route::default()
        });
    }

    pub fn use_route(&mut self, id: RouteId, name: &Name, arguments: &[Formula], span: Span) -> Expr {
        self.uses_track(span);
        if !self.has_arguments(name, arguments.len(), &self.written.routes[id.index()].parameters) {
            return unknown(span);
        }
        let mut arguments = self.arguments(arguments, &self.model.routes[id].parameters.clone());
        if let Some(first) = arguments.first().filter(|first| !matches!(first.ty, Type::Piece(_))) {
            self.mismatch(
                first,
                "a piece",
                "a route starts from the square of the first thing in its brackets",
            );
            // The others are probably out of place too, and would only mislead.
            arguments.fill(unknown(span));
        }
        if !self.goes_down_to(self.depth + ROUTE_DEPTH, span) {
            return unknown(span);
        }
        let Some(touched) = self.route(id, &arguments) else {
            return self.fail(
                name.span,
                format!("the route `{}` needs itself", name.text),
                "a route's rules can use other routes only",
            );
        };
        self.touched.add(Touched { state: true, ..touched });
        expr(ExprKind::Route(id, arguments), Type::list_of(Type::Way(id)), span)
    }

    /// Checks a route, once. Gives nothing if it is in the middle of being checked.
    pub fn route(&mut self, id: RouteId, arguments: &[Expr]) -> Option<Touched> {
        match self.route_states.get(&id) {
            Some(Progress::Begun) => return None,
            Some(Progress::Done(touched)) => return Some(*touched),
            None => self.route_states.insert(id, Progress::Begun),
        };
        let written = self.written.routes[id.index()];
        let scope = self.parameters(&written.parameters, arguments);
        self.model.routes[id].parameters.clone_from(&scope);
        self.depth += ROUTE_DEPTH;
        let frame = Frame { scope, ..Frame::pure(Place::Route(id), "a route") };
        let ((), touched) = self.within(frame, |this| this.watching(|this| this.route_body(id, written)));
        self.depth -= ROUTE_DEPTH;
        self.route_states.insert(id, Progress::Done(touched));
        Some(touched)
    }

    fn route_body(&mut self, id: RouteId, written: &tree::Route) {
        let span = written.name.span;
        if written.parameters.is_empty() {
            self.fail(
                span,
                "a route needs a piece to start from",
                format!("write it like `route {}(car, speed)`", written.name.text),
            );
        }
        match &written.steps {
            Some(steps) => self.steps(id, steps),
            None => drop(self.fail(
                span,
                "this route does not say how far it goes",
                "add a line like `steps speed`",
            )),
        }
        for (is_tally, field) in &written.counters {
            let counter = self.counter(field);
            let route = &mut self.model.routes[id];
            if *is_tally { route.tallies.push(counter) } else { route.notes.push(counter) }
        }
        self.bind(&Name { text: "step".to_owned(), span }, Type::Step(id));
        self.model.routes[id].each_step =
            written.each_step.iter().flat_map(|block| self.block(block)).collect();
        self.model.routes[id].step_forbids = self.forbids("step", false);
        let ending = self.bind(&Name { text: "ending".to_owned(), span }, Type::Square);
        self.frame.at_end = true;
        self.model.routes[id].at_end = written.at_end.iter().flat_map(|block| self.block(block)).collect();
        self.model.routes[id].ending_forbids = self.forbids("ending", false);
        self.warn_of_unjudged_standing(id);
        let last_square = expr(ExprKind::Step(id, StepPart::To), Type::Square, span);
        self.model.routes[id].ending =
            vec![Statement { kind: StatementKind::Let(ending, last_square), span }];
    }

    fn steps(&mut self, id: RouteId, steps: &Steps) {
        let (reach, along, fewer_if_blocked) = match steps {
            Steps::Counted { count, along, fewer_if_blocked } => {
                let reach = match &count.kind {
                    FormulaKind::Binary(Operator::To, fewest, most) => {
                        Reach::Steps { fewest: Some(self.number(fewest)), most: self.number(most) }
                    }
                    _ => Reach::Steps { fewest: None, most: self.number(count) },
                };
                let named: Vec<_> =
                    along.iter().filter_map(|name| self.one_of(Some(name), "direction", BEARINGS)).collect();
                let along = if named.is_empty() { vec![Bearing::Ahead, Bearing::Diagonal] } else { named };
                (reach, along, *fewer_if_blocked)
            }
            Steps::Jump(rows) => (Reach::Jump(self.number(rows)), vec![Bearing::NextRow], true),
            Steps::Straight(targets) => {
                let targets = self.value_like(targets, &Type::Square);
                let targets = self.as_list(targets);
                let compass = BEARINGS[COMPASS..].iter().map(|(_, bearing)| *bearing);
                (
                    Reach::Straight(self.require(targets, &Type::list_of(Type::Square))),
                    compass.collect(),
                    false,
                )
            }
        };
        let route = &mut self.model.routes[id];
        route.reach = Some(reach);
        route.along = along;
        route.fewer_if_blocked = fewer_if_blocked;
    }

    fn counter(&mut self, field: &tree::Field) -> Counter {
        let declared = self.type_of_field(field);
        let start = self.typed(&field.start, declared.as_ref().unwrap_or(&Type::Nothing));
        let local = self.bind_new(&field.name, declared.unwrap_or_else(|| start.ty.clone()));
        // Only now is it known what a counter that starts as `none` will be given.
        let fleeting = match self.model.locals[local].ty.item() {
            Type::Way(_) => Some(("way", "end")),
            Type::Step(_) => Some(("step", "to")),
            _ => None,
        };
        if let Some((what, part)) = fleeting {
            self.fail(
                start.span,
                format!("a tally or a note cannot hold a {what}"),
                format!("keep its `.{part}` instead"),
            );
        }
        self.model.locals[local].unit = self.find_unit(field.unit.as_ref());
        Counter { local, label: label(field.label.as_ref(), &field.name), start }
    }
}
