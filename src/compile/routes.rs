//! Compiles a route, with all its rules, into the code of one step inside the engine's search.

use super::Compiler;
use super::board;
use super::op::{Derived, Label, Op, PER_WORK, Slot};
use super::program::{Actor, Route, step};
use crate::check::code::{Condition, Expr, StepPart};
use crate::check::model::Reach;
use crate::check::types::{NONE, RouteId};
use crate::syntax::tree::Span;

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
            StepPart::Number => step::NUMBER,
            StepPart::Crossed => return self.result(wish, |to| Op::StepLines { to, route }),
            StepPart::Laps if self.stepping.is_some() => {
                self.tables.routes[route as usize].reads_laps = true;
                step::LAPS
            }
            StepPart::Laps => return self.result(wish, |to| Op::StepLaps { to, route }),
            StepPart::Path => return self.result(wish, |to| Op::StepPath { to, route }),
        };
        self.tables.routes[route as usize].step.plus(offset)
    }

    /// Jumps to `target` if the search already knows that no piece blocks `square`.
    pub fn skip_if_free(&mut self, square: Slot, target: Label) {
        let step = self.stepping.map(|route| self.tables.routes[route].step);
        if let Some(step) = step.filter(|step| square == step.plus(step::TO)) {
            self.out.emit(Op::JumpIf { when: false, test: step.plus(step::MAY_BE_TAKEN), target });
        }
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
            bearings: board::bits(&route.along),
            is_straight: matches!(route.reach, Some(Reach::Straight(_))),
            fewer_if_blocked: route.fewer_if_blocked,
            reads_path: route.reads_path,
            reads_laps: false,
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
        let written = &self.model.routes[declared];
        self.out.origin.actor = Some(Actor::Piece(parameters));
        self.out.place(entry);
        for (index, parameter) in written.parameters.iter().enumerate() {
            self.locals[parameter.index()] = parameters.plus(index);
        }
        match &written.reach {
            Some(Reach::Steps { fewest: None, most } | Reach::Jump(most)) => {
                self.value_into(most, step.plus(step::MOST));
                self.copy(step.plus(step::FEWEST), step.plus(step::MOST));
                self.search_ways(at, most.span);
            }
            Some(Reach::Steps { fewest: Some(fewest), most }) => {
                self.value_into(most, step.plus(step::MOST));
                self.value_into(fewest, step.plus(step::FEWEST));
                self.search_ways(at, most.span);
            }
            Some(Reach::Straight(targets)) => self.search_each_line(at, targets),
            None => {}
        }
        self.out.emit(Op::Return { link });
    }

    /// One search for each target, of which each finds one way or none.
    fn search_each_line(&mut self, at: usize, targets: &Expr) {
        let step = self.tables.routes[at].step;
        let (squares, none) = (self.derived(Derived::Distinct, targets), self.out.constant(NONE));
        let ways = self.collecting(|this| {
            this.each_stored(squares, &mut |this, square| {
                let skip = this.out.label();
                this.out.emit(Op::JumpIfEqual { when: true, left: square, right: none, target: skip });
                this.copy(step.plus(step::AIM), square);
                this.search_ways(at, targets.span);
                this.each_stored(step.plus(step::WAYS), &mut Self::push);
                this.out.place(skip);
            });
        });
        self.copy(step.plus(step::WAYS), ways);
    }

    /// Leaves the ways in `step::WAYS`. `reach` is where the route says how far it goes.
    fn search_ways(&mut self, at: usize, reach: Span) {
        let Route { declared, step, .. } = self.tables.routes[at];
        let (written, route) = (&self.model.routes[declared], at as u32);
        // In the order of the file, since one may start from another.
        let mut counters: Vec<_> = written.tallies.iter().chain(&written.notes).enumerate().collect();
        counters.sort_by_key(|(_, counter)| counter.local);
        for (index, counter) in counters {
            self.locals[counter.local.index()] = step.plus(step::COUNTERS + index);
            self.value_into(&counter.start, step.plus(step::COUNTERS + index));
        }
        let [body, stopped, refuse, done] = [(); 4].map(|()| self.out.label());
        self.at(reach, |this| this.out.emit(Op::BeginRoute { route }));
        self.way_of_no_steps(at);
        self.out.place(refuse);
        self.out.emit(Op::NextStep { keep: false, route, target: body });
        self.out.emit(Op::Jump { target: done });

        self.out.place(body);
        let before = self.out.size();
        self.exits.step = step;
        self.exits.on_stop = stopped;
        self.stepping = Some(at);
        self.forbid(&written.step_forbids, step.plus(step::TO), true, refuse);
        self.block(&written.each_step);
        self.out.place(stopped);
        self.ending(at);
        self.stepping = None;
        self.out.emit(Op::NextStep { keep: true, route, target: body });
        let compiled = &mut self.tables.routes[at];
        compiled.step_work = 1 + (self.out.size() - before + compiled.counters) / PER_WORK;
        self.out.place(done);
    }

    /// If the way may end after this step, works out `at end`, and clears `step::ENDS` unless the rules allow it.
    fn ending(&mut self, at: usize) {
        let Route { declared, step, parameters, .. } = self.tables.routes[at];
        let written = &self.model.routes[declared];
        let is_jump = matches!(written.reach, Some(Reach::Jump(_)));
        let is_judged = written.ending_forbids.iter().any(|condition| self.in_force[condition.rule.index()]);
        if !is_jump && !is_judged && written.at_end.is_empty() {
            return;
        }
        let (refuse, done, square) = (self.out.label(), self.out.label(), step.plus(step::TO));
        self.out.emit(Op::JumpIf { when: false, test: step.plus(step::ENDS), target: done });
        if is_jump {
            let piece = self.starting_at(-1);
            let mut is_another = |this: &mut Self, left| {
                this.out.emit(Op::JumpIfEqual { when: false, left, right: parameters, target: refuse })
            };
            self.looping(piece, &mut is_another, |target| Op::NextPieceOn { piece, square, target });
        }
        if !written.at_end.is_empty() {
            self.out.emit(Op::GoOn { route: at as u32 });
        }
        self.block(&written.ending);
        self.block(&written.at_end);
        self.judge_ending(step, &written.ending_forbids, refuse, done);
    }

    fn judge_ending<'c>(
        &mut self,
        step: Slot,
        forbids: impl IntoIterator<Item = &'c Condition>,
        refuse: Label,
        done: Label,
    ) {
        for condition in forbids {
            self.forbid(std::slice::from_ref(condition), step.plus(step::TO), true, refuse);
        }
        self.out.emit(Op::Jump { target: done });
        self.out.place(refuse);
        self.set(step.plus(step::ENDS), 0);
        self.out.place(done);
    }

    /// The same for staying put, which `fewer if blocked` falls back on whatever the rules say.
    fn way_of_no_steps(&mut self, at: usize) {
        let Route { declared, step, .. } = self.tables.routes[at];
        let (model, written) = (self.model, &self.model.routes[declared]);
        let judges = |condition: &&Condition| {
            self.in_force[condition.rule.index()] && model.judges_standing(written, condition)
        };
        let forbids: Vec<&Condition> = written.ending_forbids.iter().filter(judges).collect();
        if forbids.is_empty() && written.at_end.is_empty() {
            return;
        }
        let [refuse, judged, skip] = [(); 3].map(|()| self.out.label());
        let test = step.plus(step::ENDS);
        if !written.fewer_if_blocked {
            self.out.emit(Op::JumpIf { when: false, test, target: skip });
        }
        self.block(&written.ending);
        self.block(&written.at_end);
        self.out.emit(Op::JumpIf { when: false, test, target: judged });
        self.judge_ending(step, forbids, refuse, judged);
        self.out.emit(Op::Stand { route: at as u32 });
        self.out.place(skip);
    }
}
