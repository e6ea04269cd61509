//! Reads a `route`.

use super::Rule;
use super::reader::{Fillers, Parts, Read, Reader};
use super::tree::{Route, Steps};

pub(super) const ROUTE_PARTS: Fillers<Route> = &[
    (Rule::steps, Reader::steps),
    (Rule::tally, |this, parts, route| this.counter(true, parts, route)),
    (Rule::note, |this, parts, route| this.counter(false, parts, route)),
    (Rule::each_step, |this, parts, route| {
        route.each_step.push(this.block(parts.need(Rule::block))?);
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
        };
        self.fill(ROUTE_PARTS, parts, &mut route)?;
        Ok(route)
    }

    fn steps(&mut self, parts: &mut Parts<'_>, route: &mut Route) -> Read<()> {
        if route.steps.is_some() {
            return Err(self
                .error(parts.whole.span(), "a route has one `steps` line")
                .hint("keep one of them"));
        }
        route.steps = Some(Steps {
            count: self.chain(parts.need(Rule::chain))?,
            along: self.names(parts),
            fewer_if_blocked: parts.has(Rule::k_fewer),
        });
        Ok(())
    }

    fn counter(&mut self, is_tally: bool, parts: &mut Parts<'_>, route: &mut Route) -> Read<()> {
        route.counters.push((is_tally, self.field(parts.need(Rule::field))?));
        Ok(())
    }
}
