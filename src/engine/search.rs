//! Route search: walks the track a step at a time, and merges ways that nothing can tell apart.
//!
//! The route's own code judges each step. This side hands it the next step to try, and keeps what it accepts.

use super::fault::{Fallible, Problem};
use super::frontier::{Frontier, PLACE, Stepped};
use super::machine::Machine;
use super::{Watcher, straight};
use crate::check::types::NONE;
use crate::compile::op::Slot;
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
        let (position, piece) = (self.position(), self.get(route.parameters) as usize);
        let standing = position.standing().iter().filter(|square| **square != NONE);
        let taken = standing.fold(0, |taken, square| taken | 1 << (square & 63));
        let here = self.program.board.squares[square as usize].distance;
        let ridden_offset = position.counted_for_laps(piece, position.distance(piece)) - here;
        let search = &mut self.searches[number];
        search.taken = taken;
        search.ridden_offset = ridden_offset;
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
        let width = PLACE + route.counters;
        search.nodes.keep_first(1, width);
        search.ways.clear();
        if may_stay {
            search.ways.push(&search.standing, (0, 0));
            search.ways.begin_layer();
        }
        search.steps = 0;
        search.node = 0;
        search.layer_end = 1;
        let aim = self.slots[route.step.index() + step::AIM];
        search.links =
            if search.most > 0 { search.links_to_try(self.program, route, width, aim) } else { 0..0 };
    }

    /// Keeps the step just tried, or not, and sets out the next. Says whether there is one.
    #[inline(always)]
    pub fn next_step(&mut self, number: usize, keep: bool) -> Fallible<bool> {
        let route = &self.program.tables.routes[number];
        let is_unchanged = |slot: &Slot| self.searches[number].lists.began_with(self.get(*slot));
        if keep && !route.lists.iter().all(is_unchanged) {
            self.intern_lists(number)?;
        }
        let search = &mut self.searches[number];
        match search.step(self.program, route, &mut self.slots[route.step.index()..], keep, self.work)? {
            Stepped::On if route.lists.is_empty() => self.heap.truncate(search.heap_height),
            Stepped::On => {}
            Stepped::NoMore => return self.end_search(number),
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
        self.heap.resize(path + steps as usize, row[0]);
        let earlier = self.heap[path..].iter_mut().rev().skip(1);
        earlier.zip(search.squares_back_from(parent, route)).for_each(|(place, square)| *place = square);
        Ok(())
    }

    #[inline(never)]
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
    #[inline(never)]
    pub fn step_laps(&self, number: usize) -> i32 {
        let route = &self.program.tables.routes[number];
        let (piece, position) = (self.get(route.parameters) as usize, self.position());
        let (to, crossings) =
            (self.get(route.step.plus(step::TO)), self.get(route.step.plus(step::CROSSINGS)));
        position.laps_at(piece, position.distance_after(piece, to, crossings))
    }
}
