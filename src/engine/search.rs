//! Route search: walks the track a step at a time, and merges ways that nothing can tell apart.
//!
//! The route's own code judges each step. This side hands it the next step to try, and keeps what it accepts.

use std::ops::Range;

use super::fault::{Fallible, Problem};
use super::frontier::{Frontier, PLACE};
use super::machine::Machine;
use super::{Watcher, straight};
use crate::check::types::NONE;
use crate::compile::Program;
use crate::compile::program::{Route, step};
use crate::limits;

/// A search that took more numbers than this gives its room back, since a game can have many routes.
const ROOM_KEPT: usize = 1 << 14;

impl<W: Watcher> Machine<'_, W> {
    #[inline(never)]
    pub fn begin_route(&mut self, number: usize) -> Fallible {
        let route = &self.program.tables.routes[number];
        let square = self.get(self.program.layout.square.plus(self.thing(route.parameters)?));
        if route.is_straight && square != NONE {
            let steps = straight::length(self.program, square, self.get(route.step.plus(step::AIM)));
            self.slots[route.step.index()..][step::FEWEST..=step::MOST].fill(steps.ok_or(Problem::NeedsMap)?);
        }
        let (fewest, most) = (self.get(route.step.plus(step::FEWEST)), self.get(route.step.plus(step::MOST)));
        match (fewest.min(most), most) {
            _ if square == NONE => return Err(Problem::NotOnTrack),
            (NONE, _) => return Err(Problem::MissingNumber),
            (_, most) if !(0..=limits::ROUTE_STEPS as i32).contains(&most) => {
                return Err(Problem::StepsOutOfRange);
            }
            _ => {}
        }
        if self.searches.len() <= number {
            self.searches.resize_with(number + 1, Frontier::default);
        }
        // The route's code may judge the way of no steps first.
        let slots = &mut self.slots[route.step.index()..][..step::COUNTERS];
        slots[step::ENDS] = i32::from(fewest <= 0);
        slots[step::FROM] = square;
        slots[step::TO] = square;
        for zero in [step::CHANGES_LANE, step::CROSSES_LINE, step::NUMBER, step::CROSSINGS] {
            slots[zero] = 0;
        }
        if !route.lists.is_empty() {
            self.searches[number].lists.clear();
            self.intern_lists(number)?;
        }
        let search = &mut self.searches[number];
        search.fewest = fewest;
        search.most = most;
        search.blocked = false;
        search.heap_height = self.heap.len();
        search.nodes.clear();
        search.nodes.push(&self.slots[route.step.index() + step::TO..][..PLACE + route.counters], (0, 0));
        self.stand(number)?;
        self.spend(self.searches[number].links.len() * route.step_work)
    }

    /// Takes the way of no steps as the route's slots have it, and starts the search from there.
    #[inline(never)]
    pub fn stand(&mut self, number: usize) -> Fallible {
        self.intern_lists(number)?;
        let (route, search) = (&self.program.tables.routes[number], &mut self.searches[number]);
        search.standing.clear();
        search.standing.extend(&self.slots[route.step.index() + step::TO..][..PLACE + route.tallies]);
        self.start_from_the_first_node(number, self.get(route.step.plus(step::ENDS)) > 0);
        Ok(())
    }

    /// Keeps the step just tried as a place to go on from, so that what follows concerns only the way that ends here.
    #[inline(never)]
    pub fn go_on(&mut self, number: usize) -> Fallible {
        self.intern_lists(number)?;
        let (route, search) = (&self.program.tables.routes[number], &mut self.searches[number]);
        let slots = &mut self.slots[route.step.index()..][..step::COUNTERS + route.counters];
        if std::mem::replace(&mut slots[step::STOPS], 1) == 0 {
            search.go_on_from(&slots[step::TO..], route);
        }
        Ok(())
    }

    fn start_from_the_first_node(&mut self, number: usize, may_stay: bool) {
        let (route, search) = (&self.program.tables.routes[number], &mut self.searches[number]);
        search.nodes.cells.truncate(PLACE + route.counters);
        search.nodes.origins.truncate(1);
        search.nodes.begin_layer();
        search.ways.clear();
        if may_stay {
            search.ways.push(&search.standing, (0, 0));
            search.ways.begin_layer();
        }
        search.steps = 0;
        search.node = 0;
        search.layer_end = 1;
        let aim = self.slots[route.step.index() + step::AIM];
        search.links = if search.most > 0 { links_to_try(self.program, route, search, aim) } else { 0..0 };
    }

    /// Keeps the step just tried, or not, and sets out the next. Says whether there is one.
    #[inline(always)]
    pub fn next_step(&mut self, number: usize, keep: bool) -> Fallible<bool> {
        let (route, board) = (&self.program.tables.routes[number], &self.program.board);
        if keep && !route.lists.is_empty() {
            self.intern_lists(number)?;
        }
        let (search, width) = (&mut self.searches[number], PLACE + route.counters);
        let (slots, counters) = self.slots[route.step.index()..][..step::TO + width].split_at_mut(step::TO);
        if keep {
            if slots[step::ENDS] > 0 {
                search.ways.merge(&counters[..PLACE + route.tallies], (search.node as u32, search.steps + 1));
            }
            if slots[step::STOPS] == 0 {
                search.go_on_from(counters, route);
            }
        }
        let link = loop {
            match search.links.next() {
                Some(link) if board.links[link as usize].bearing & route.bearings != 0 => {
                    break board.links[link as usize];
                }
                Some(_) => continue,
                None => search.node += 1,
            }
            if search.node == search.nodes.len() {
                return self.end_search(number);
            }
            if search.nodes.len() + search.ways.len() > limits::ROUTE_NODES {
                return Err(Problem::TooManyWays);
            }
            if search.node == search.layer_end {
                search.steps += 1;
                search.layer_end = search.nodes.len();
                search.nodes.begin_layer();
                search.ways.begin_layer();
            }
            search.links = links_to_try(self.program, route, search, slots[step::AIM]);
            let work = 1 + search.links.len() * route.step_work;
            *self.work = self.work.checked_sub(work).ok_or(Problem::TooMuchWork)?;
        };
        let (node, steps) = (&search.nodes.cells[search.node * width..][..width], search.steps + 1);
        slots[step::ENDS] = i32::from(steps >= search.fewest || link.ends_road);
        slots[step::STOPS] = i32::from(steps == search.most || link.ends_road);
        slots[step::FROM] = node[0];
        slots[step::CHANGES_LANE] = i32::from(link.changes_lane);
        slots[step::CROSSES_LINE] = i32::from(link.crossings > 0);
        slots[step::NUMBER] = steps;
        counters[0] = link.to;
        counters[1] = node[1] + i32::from(link.crossings);
        for (counter, value) in counters[PLACE..].iter_mut().zip(&node[PLACE..]) {
            // Keeps this short loop from becoming a call to `memcpy`.
            *counter = std::hint::black_box(*value);
        }
        if route.lists.is_empty() {
            self.heap.truncate(search.heap_height);
        }
        Ok(true)
    }

    #[inline(never)]
    fn end_search(&mut self, number: usize) -> Fallible<bool> {
        let (route, search) = (&self.program.tables.routes[number], &mut self.searches[number]);
        if search.ways.len() == 0 && route.fewer_if_blocked {
            search.fewest = 0;
            search.blocked = true;
            self.start_from_the_first_node(number, true);
            return self.next_step(number, false);
        }
        let longest = search.ways.origins.last().map_or(0, |(_, steps)| *steps);
        let shortest = if search.blocked { longest } else { 0 };
        let height = self.stack.len();
        for way in 0..search.ways.len() {
            if self.searches[number].ways.origins[way].1 >= shortest {
                self.stack.push(self.heap.len() as i32);
                self.store_way(number, route, way)?;
            }
        }
        if self.searches[number].nodes.cells.len() > ROOM_KEPT {
            self.searches[number] = Frontier::default();
        }
        let ways = self.collect(height)?;
        self.set(route.step.plus(step::WAYS), ways);
        Ok(false)
    }

    /// Lays a way out on the heap, in the order of `program::way`.
    fn store_way(&mut self, number: usize, route: &Route, way: usize) -> Fallible {
        let (parent, steps) = self.searches[number].ways.origins[way];
        self.may_allocate(steps as usize + route.tallies)?;
        let search = &self.searches[number];
        let row = &search.ways.cells[way * (PLACE + route.tallies)..][..PLACE + route.tallies];
        self.heap.extend([number as i32, self.slots[route.parameters.index()], search.nodes.cells[0], steps]);
        self.heap.push(i32::from(search.blocked));
        self.heap.extend_from_slice(row);
        let path = self.heap.len();
        self.heap
            .extend([row[0]].into_iter().chain(search.squares_back_from(parent, route)).take(steps as usize));
        self.heap[path..].reverse();
        Ok(())
    }

    fn intern_lists(&mut self, number: usize) -> Fallible {
        for slot in &self.program.tables.routes[number].lists {
            self.spend(2 + self.position().items(self.get(*slot)).len() / 4)?;
            self.slots[slot.index()] =
                self.searches[number].lists.first_like(self.slots[slot.index()], self.heap);
        }
        Ok(())
    }

    #[inline(never)]
    pub fn path_so_far(&mut self, number: usize) -> Fallible<i32> {
        let (route, height) = (&self.program.tables.routes[number], self.stack.len());
        // The first values of a route's tallies are worked out before its search begins.
        if let Some(search) = self.searches.get(number).filter(|search| search.node < search.nodes.len()) {
            self.stack.extend(search.squares_back_from(search.node as u32, route));
        }
        self.stack[height..].reverse();
        self.collect(height)
    }

    #[inline(never)]
    pub fn lines_of_step(&mut self, number: usize) -> Fallible<i32> {
        let (route, height) = (&self.program.tables.routes[number], self.stack.len());
        let (from, to) = (self.get(route.step.plus(step::FROM)), self.get(route.step.plus(step::TO)));
        self.stack.extend(self.program.board.lines_between(from, to, route.bearings));
        self.collect(height)
    }

    /// The laps that the piece will have done on reaching `step.to`.
    #[inline]
    pub fn step_laps(&self, number: usize) -> i32 {
        let route = &self.program.tables.routes[number];
        let (piece, position) = (self.get(route.parameters) as usize, self.position());
        let (to, crossings) =
            (self.get(route.step.plus(step::TO)), self.get(route.step.plus(step::CROSSINGS)));
        position.laps_at(piece, position.distance_after(piece, to, crossings))
    }
}

/// The links out of the node that is being continued.
#[inline(always)]
fn links_to_try(program: &Program, route: &Route, search: &Frontier, aim: i32) -> Range<u32> {
    let square = search.nodes.cells[search.node * (PLACE + route.counters)];
    if !route.is_straight {
        return program.board.squares[square as usize].links.clone();
    }
    let next = straight::point(program, search.nodes.cells[0], aim, search.steps + 1);
    let link = next.and_then(|next| program.board.link(square, next, route.bearings));
    link.map_or(0..0, |link| link as u32..link as u32 + 1)
}
