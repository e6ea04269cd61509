//! What a route search has found so far: where a way can be after each step, and where it can end.

use std::collections::HashMap;
use std::ops::Range;

use super::fault::{Fallible, Problem};
use super::position::items;
use super::rows::Rows;
use super::straight;
use crate::compile::Program;
use crate::compile::program::{Route, step};
use crate::limits;

/// The square and the crossings, before the counters.
pub(super) const PLACE: usize = step::COUNTERS - step::TO;

#[derive(Debug, Default)]
pub(super) struct Frontier {
    /// Where a way can be after so many steps: its square, crossings, tallies and notes.
    pub nodes: Rows,
    /// Where a way can end: its square, crossings and tallies.
    pub ways: Rows,
    /// The steps taken by the nodes that are being continued.
    pub steps: i32,
    /// The node being continued, and the first node of the next layer.
    pub node: usize,
    pub layer_end: usize,
    /// Its links that are still to be tried.
    pub links: Range<u32>,
    pub fewest: i32,
    pub most: i32,
    /// Whether this is the second search of `fewer if blocked`, in which a way may end anywhere.
    pub blocked: bool,
    /// The way of no steps, as a row of `ways`.
    pub standing: Vec<i32>,
    pub heap_height: usize,
    pub lists: Lists,
    /// For each square that a piece blocks, the bit of its number's remainder.
    pub taken: u64,
    /// Added to a square's distance and to the laps crossed, this gives how far the piece will have ridden.
    pub ridden_offset: i32,
}

/// The different lists that a search has met. Those with the same items must be the same number, for ways to merge.
#[derive(Debug, Default)]
pub(super) struct Lists {
    /// Most searches meet only a few, and most steps leave their list as it was.
    first: Vec<i32>,
    later: HashMap<Vec<i32>, i32>,
}

/// What a search has come to after a step.
pub(super) enum Stepped {
    /// The next step is set out in the route's slots.
    On,
    NoMore,
}

impl Lists {
    const SCANNED: usize = 16;

    pub fn clear(&mut self) {
        self.first.clear();
        self.later.clear();
    }

    /// Whether it is the list that the search began with, which most steps leave as it is.
    #[inline(always)]
    pub fn began_with(&self, list: i32) -> bool {
        self.first.first() == Some(&list)
    }

    /// The first list that had the items of this one.
    #[inline]
    pub fn first_like(&mut self, list: i32, heap: &[i32]) -> i32 {
        if self.first.contains(&list) {
            return list;
        }
        let wanted = items(heap, list);
        if let Some(known) = self.first.iter().find(|known| items(heap, **known).iter().eq(wanted)) {
            return *known;
        }
        if self.first.len() < Self::SCANNED {
            self.first.push(list);
            return list;
        }
        self.later.get(wanted).copied().unwrap_or_else(|| *self.later.entry(wanted.to_vec()).or_insert(list))
    }
}

impl Frontier {
    /// Keeps the step just tried, or not, and sets out the next in `slots`, which begin with the route's `step`.
    #[inline(never)]
    pub fn step(
        &mut self,
        program: &Program,
        route: &Route,
        slots: &mut [i32],
        keep: bool,
        work: &mut usize,
    ) -> Fallible<Stepped> {
        // With the width a constant, rows are hashed, compared and copied without loops.
        match route.counters {
            0 => self.step_with_rows_of(PLACE, program, route, slots, keep, work),
            1 => self.step_with_rows_of(PLACE + 1, program, route, slots, keep, work),
            2 => self.step_with_rows_of(PLACE + 2, program, route, slots, keep, work),
            3 => self.step_with_rows_of(PLACE + 3, program, route, slots, keep, work),
            4 => self.step_with_rows_of(PLACE + 4, program, route, slots, keep, work),
            more => self.step_with_rows_of(PLACE + more, program, route, slots, keep, work),
        }
    }

    #[inline(always)]
    fn step_with_rows_of(
        &mut self,
        width: usize,
        program: &Program,
        route: &Route,
        slots: &mut [i32],
        keep: bool,
        work: &mut usize,
    ) -> Fallible<Stepped> {
        let (board, (slots, row)) = (&program.board, slots[..step::TO + width].split_at_mut(step::TO));
        if keep {
            if slots[step::ENDS] > 0 {
                self.ways.merge(&row[..PLACE + route.tallies], (self.node as u32, self.steps + 1));
            }
            if slots[step::STOPS] == 0 {
                self.go_on_from(row, route);
            }
        }
        let link = loop {
            match self.links.next().map(|link| &board.links[link as usize]) {
                Some(link) if link.bearing & route.bearings != 0 => break link,
                Some(_) => continue,
                None => self.node += 1,
            }
            if self.node == self.nodes.len() {
                return Ok(Stepped::NoMore);
            }
            if self.nodes.len() + self.ways.len() > limits::ROUTE_NODES {
                return Err(Problem::TooManyWays);
            }
            if self.node == self.layer_end {
                self.steps += 1;
                self.layer_end = self.nodes.len();
                self.nodes.begin_layer();
                self.ways.begin_layer();
            }
            self.links = self.links_to_try(program, route, width, slots[step::AIM]);
            *work = work.checked_sub(1 + self.links.len() * route.step_work).ok_or(Problem::TooMuchWork)?;
        };
        let (node, steps) = (&self.nodes.cells[self.node * width..][..width], self.steps + 1);
        slots[step::ENDS] = i32::from((steps >= self.fewest) | link.ends_road);
        slots[step::STOPS] = i32::from((steps == self.most) | link.ends_road);
        slots[step::FROM] = node[0];
        slots[step::CHANGES_LANE] = i32::from(link.changes_lane);
        slots[step::CROSSES_LINE] = i32::from(link.crossings > 0);
        slots[step::NUMBER] = steps;
        slots[step::MAY_BE_TAKEN] = (self.taken >> (link.to & 63) & 1) as i32;
        row[0] = link.to;
        row[1] = node[1] + i32::from(link.crossings);
        row[PLACE..].copy_from_slice(&node[PLACE..]);
        if route.reads_laps {
            let distance = board.squares[link.to as usize].distance + row[1] * board.length;
            slots[step::LAPS] = board.laps(distance + self.ridden_offset);
        }
        Ok(Stepped::On)
    }

    /// The links out of the node that is being continued.
    #[inline(always)]
    pub fn links_to_try(&self, program: &Program, route: &Route, width: usize, aim: i32) -> Range<u32> {
        let square = self.nodes.cells[self.node * width];
        if !route.is_straight {
            return program.board.squares[square as usize].links.clone();
        }
        straight::link(program, route, [self.nodes.cells[0], aim], square, self.steps + 1)
    }

    /// Adds the step just tried to the next layer.
    #[inline(always)]
    pub fn go_on_from(&mut self, row: &[i32], route: &Route) {
        let origin = (self.node as u32, self.steps + 1);
        if route.reads_path { self.nodes.push(row, origin) } else { self.nodes.merge(row, origin) }
    }

    /// The squares of a node and of those before it, back to the start.
    pub fn squares_back_from(&self, node: u32, route: &Route) -> impl Iterator<Item = i32> {
        let width = PLACE + route.counters;
        let nodes = std::iter::successors(Some(node as usize), |node| {
            (*node > 0).then(|| self.nodes.origins[*node].0 as usize)
        });
        nodes.map(move |node| self.nodes.cells[node * width])
    }
}
