//! Reads a `route`.

use super::Rule;
use super::reader::{Fillers, Parts, Read, Reader};
use super::tree::{Route, Steps};

pub(super) const ROUTE_PARTS: Fillers<Route> = &[
    (Rule::steps, Reader::steps),
    (Rule::jumps, |this, parts, route| {
        let rows = this.chain(parts.need(Rule::chain))?;
        this.set_steps(Steps::Jump(rows), parts, route)
    }),
    (Rule::straight, |this, parts, route| {
        let targets = this.formula(parts.need(Rule::formula))?;
        this.set_steps(Steps::Straight(targets), parts, route)
    }),
    (Rule::tally, |this, parts, route| this.counter(true, parts, route)),
    (Rule::note, |this, parts, route| this.counter(false, parts, route)),
    (Rule::each_step, |this, parts, route| {
        route.each_step.push(this.block(parts.need(Rule::block))?);
        Ok(())
    }),
    (Rule::at_end, |this, parts, route| {
        route.at_end.push(this.block(parts.need(Rule::block))?);
        Ok(())
    }),
];

impl Reader {
    pub fn route(&mut self, parts: &mut Parts<'_>) -> Read<Route> {
        let mut route = Route {
            name: self.name(parts.need(Rule::name)),
            parameters: self.parameters(parts),
            steps: None,
            counters: Vec::new(),
            each_step: Vec::new(),
            at_end: Vec::new(),
        };
        self.fill(ROUTE_PARTS, parts, &mut route)?;
        Ok(route)
    }

    fn steps(&mut self, parts: &mut Parts<'_>, route: &mut Route) -> Read<()> {
        let steps = Steps::Counted {
            count: self.chain(parts.need(Rule::chain))?,
            along: self.names(parts),
            fewer_if_blocked: parts.has(Rule::k_fewer),
        };
        self.set_steps(steps, parts, route)
    }

    fn set_steps(&self, steps: Steps, parts: &Parts<'_>, route: &mut Route) -> Read<()> {
        if route.steps.replace(steps).is_some() {
            let error = self.error(parts.whole.span(), "this route has already said how far it goes");
            return Err(error.hint("keep one of the two lines"));
        }
        Ok(())
    }

    fn counter(&mut self, is_tally: bool, parts: &mut Parts<'_>, route: &mut Route) -> Read<()> {
        route.counters.push((is_tally, self.field(parts.need(Rule::field))?));
        Ok(())
    }
}
