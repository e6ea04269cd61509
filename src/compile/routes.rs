//! Compiles a route, with all its rules, into the code of one step inside the engine's search.

use super::Compiler;
use super::layout::direction_bit;
use super::op::{Op, PER_WORK, Slot};
use super::program::{Actor, Route, step};
use crate::check::code::{Expr, StepPart};
use crate::check::types::RouteId;

impl Compiler<'_> {
    pub fn call_route(&mut self, id: RouteId, arguments: &[Expr]) -> Slot {
        let at = self.route_number(id);
        let Route { parameters, link, entry, step, .. } = self.tables.routes[at];
        // All are worked out first, since one of them may call this same route.
        let values: Vec<Slot> = arguments.iter().map(|argument| self.value(argument)).collect();
        for (index, value) in values.into_iter().enumerate() {
            self.copy(parameters.plus(index), value);
        }
        self.out.emit(Op::Call { link, target: entry });
        self.allocations += 1;
        self.result(None, |to| Op::Copy { to, from: step.plus(step::WAYS) })
    }

    pub fn step_part(&mut self, wish: Option<Slot>, id: RouteId, part: StepPart) -> Slot {
        let route = self.route_number(id) as u32;
        let offset = match part {
            StepPart::From => step::FROM,
            StepPart::To => step::TO,
            StepPart::ChangesLane => step::CHANGES_LANE,
            StepPart::CrossesLine => step::CROSSES_LINE,
            StepPart::Laps => return self.result(wish, |to| Op::StepLaps { to, route }),
            StepPart::Path => return self.result(wish, |to| Op::StepPath { to, route }),
        };
        self.tables.routes[route as usize].step.plus(offset)
    }

    /// Its place among the routes in use. The first call sets its slots aside.
    fn route_number(&mut self, id: RouteId) -> usize {
        if let Some(at) = self.tables.routes.iter().position(|route| route.declared == id) {
            return at;
        }
        let route = &self.model.routes[id];
        let counters = route.tallies.len() + route.notes.len();
        let step = self.out.slots(step::COUNTERS + counters, 0);
        let all = route.tallies.iter().chain(&route.notes).enumerate();
        let lists = all.filter(|(_, counter)| self.model.locals[counter.local].ty.is_temporary());
        self.tables.routes.push(Route {
            declared: id,
            step,
            parameters: self.out.slots(route.parameters.len(), 0),
            tallies: route.tallies.len(),
            counters,
            lists: lists.map(|(index, _)| step.plus(step::COUNTERS + index)).collect(),
            directions: route.along.iter().fold(0, |bits, direction| bits | direction_bit(*direction)),
            fewer_if_blocked: route.fewer_if_blocked,
            reads_path: route.reads_path,
            step_work: 0,
            link: self.out.slot(),
            entry: self.out.label(),
        });
        self.tables.routes.len() - 1
    }

    /// Compiles every route that has been called so far, and all that those call.
    pub fn called_routes(&mut self) {
        let mut at = 0;
        while let Some(route) = self.tables.routes.get(at) {
            self.at(self.model.routes[route.declared].span, |this| this.weighed(|this| this.route(at)));
            at += 1;
        }
    }

    fn route(&mut self, at: usize) {
        let Route { declared, step, parameters, link, entry, .. } = self.tables.routes[at];
        let (written, route) = (&self.model.routes[declared], at as u32);
        self.out.origin.actor = Some(Actor::Piece(parameters));
        self.out.place(entry);
        for (index, parameter) in written.parameters.iter().enumerate() {
            self.locals[parameter.index()] = parameters.plus(index);
        }
        if let Some((fewest, most)) = &written.steps {
            self.value_into(most, step.plus(step::MOST));
            match fewest {
                Some(fewest) => self.value_into(fewest, step.plus(step::FEWEST)),
                None => self.copy(step.plus(step::FEWEST), step.plus(step::MOST)),
            }
        }
        // In the order of the file, since one may start from another.
        let mut counters: Vec<_> = written.tallies.iter().chain(&written.notes).enumerate().collect();
        counters.sort_by_key(|(_, counter)| counter.local);
        for (index, counter) in counters {
            self.locals[counter.local.index()] = step.plus(step::COUNTERS + index);
            self.value_into(&counter.start, step.plus(step::COUNTERS + index));
        }
        let [body, stopped, keep, refuse, done] = [(); 5].map(|()| self.out.label());
        let steps = written.steps.as_ref().map_or(written.span, |(_, most)| most.span);
        self.at(steps, |this| this.out.emit(Op::BeginRoute { route }));
        self.out.place(refuse);
        self.out.emit(Op::NextStep { keep: false, route, target: body });
        self.out.emit(Op::Jump { target: done });

        self.out.place(body);
        let before = self.out.size();
        self.exits.step = step;
        self.exits.on_stop = stopped;
        self.forbid(&written.step_forbids, step.plus(step::TO), true, refuse);
        self.block(&written.each_step);
        self.out.place(stopped);
        if written.ending_forbids.iter().any(|condition| self.in_force[condition.rule.index()]) {
            let no_ending = self.out.label();
            self.out.emit(Op::JumpIf { when: false, test: step.plus(step::ENDS), target: keep });
            self.block(&written.ending);
            self.forbid(&written.ending_forbids, step.plus(step::TO), true, no_ending);
            self.out.emit(Op::Jump { target: keep });
            self.out.place(no_ending);
            self.set(step.plus(step::ENDS), 0);
        }
        self.out.place(keep);
        self.out.emit(Op::NextStep { keep: true, route, target: body });
        let compiled = &mut self.tables.routes[at];
        compiled.step_work = 1 + (self.out.size() - before + compiled.counters) / PER_WORK;
        self.out.place(done);
        self.out.emit(Op::Return { link });
    }
}
