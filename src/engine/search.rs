//! Route search: walks the track a step at a time, and merges ways that nothing can tell apart.
//!
//! The route's own code judges each step. This side hands it the next step to try, and keeps what it accepts.

use super::Watcher;
use super::fault::{Fallible, Problem};
use super::frontier::{Frontier, PLACE};
use super::machine::Machine;
use crate::check::types::NONE;
use crate::compile::program::{Route, step};
use crate::limits;

/// A search that took more numbers than this gives its room back, since a game can have many routes.
const ROOM_KEPT: usize = 1 << 14;

impl<W: Watcher> Machine<'_, W> {
    #[inline(never)]
    pub fn begin_route(&mut self, number: usize) -> Fallible {
        let route = &self.program.tables.routes[number];
        let (fewest, most) = (self.get(route.step.plus(step::FEWEST)), self.get(route.step.plus(step::MOST)));
        let square = self.get(self.program.layout.square.plus(self.thing(route.parameters)?));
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
        self.set(route.step.plus(step::TO), square);
        self.set(route.step.plus(step::CROSSINGS), 0);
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
        self.start_from_the_first_node(number);
        self.spend(self.searches[number].links.len() * route.step_work)
    }

    fn start_from_the_first_node(&mut self, number: usize) {
        let (route, search) = (&self.program.tables.routes[number], &mut self.searches[number]);
        search.nodes.cells.truncate(PLACE + route.counters);
        search.nodes.origins.truncate(1);
        search.nodes.begin_layer();
        search.ways.clear();
        if search.fewest <= 0 {
            search.ways.push(&search.nodes.cells[..PLACE + route.tallies], (0, 0));
            search.ways.begin_layer();
        }
        let links = self.program.board.squares[search.nodes.cells[0] as usize].links.clone();
        search.steps = 0;
        search.node = 0;
        search.layer_end = 1;
        search.links = if search.most > 0 { links } else { 0..0 };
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
            let origin = (search.node as u32, search.steps + 1);
            if slots[step::ENDS] > 0 {
                search.ways.merge(&counters[..PLACE + route.tallies], origin);
            }
            match slots[step::STOPS] {
                0 if route.reads_path => search.nodes.push(counters, origin),
                0 => search.nodes.merge(counters, origin),
                _ => {}
            }
        }
        let link = loop {
            match search.links.next() {
                Some(link) if board.links[link as usize].direction & route.directions != 0 => {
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
            search.links = board.squares[search.nodes.cells[search.node * width] as usize].links.clone();
            let work = 1 + search.links.len() * route.step_work;
            *self.work = self.work.checked_sub(work).ok_or(Problem::TooMuchWork)?;
        };
        let (node, steps) = (&search.nodes.cells[search.node * width..][..width], search.steps + 1);
        slots[step::ENDS] = i32::from(steps >= search.fewest || link.ends_road);
        slots[step::STOPS] = i32::from(steps == search.most || link.ends_road);
        slots[step::FROM] = node[0];
        slots[step::CHANGES_LANE] = i32::from(link.changes_lane);
        slots[step::CROSSES_LINE] = i32::from(link.crosses_line);
        counters[0] = link.to;
        counters[1] = node[1] + i32::from(link.crosses_line);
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
            self.start_from_the_first_node(number);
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
            let (list, lists) = (self.slots[slot.index()], &mut self.searches[number].lists);
            let items = super::position::items(self.heap, list);
            self.slots[slot.index()] =
                lists.get(items).copied().unwrap_or_else(|| *lists.entry(items.to_vec()).or_insert(list));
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
