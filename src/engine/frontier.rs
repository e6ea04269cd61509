//! What a route search has found so far: where a way can be after each step, and where it can end.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use super::position::items;
use crate::compile::program::{Route, step};
use crate::random;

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
}

/// The different lists that a search has met. Those with the same items must be the same number, for ways to merge.
#[derive(Debug, Default)]
pub(super) struct Lists {
    /// Most searches meet only a few, and most steps leave their list as it was.
    first: Vec<i32>,
    later: HashMap<Vec<i32>, i32>,
}

/// For keys that are hashes already.
#[derive(Default)]
struct AsItIs(u64);

/// Rows of equal width, of which no two in a layer are the same.
#[derive(Debug, Default)]
pub(super) struct Rows {
    pub cells: Vec<i32>,
    /// The node that each row was first reached from, and the steps that it took.
    pub origins: Vec<(u32, i32)>,
    layer_start: usize,
    /// By hash, once the layer is too long to scan.
    index: HashMap<u64, usize, BuildHasherDefault<AsItIs>>,
}

impl Lists {
    const SCANNED: usize = 16;

    pub fn clear(&mut self) {
        self.first.clear();
        self.later.clear();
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

impl Hasher for AsItIs {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, byte| hash.rotate_left(8) ^ u64::from(*byte));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}

impl Rows {
    const SCANNED: usize = 24;

    pub fn clear(&mut self) {
        self.cells.clear();
        self.origins.clear();
        self.begin_layer();
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.origins.len()
    }

    #[inline]
    pub fn begin_layer(&mut self) {
        self.layer_start = self.len();
        if !self.index.is_empty() {
            self.index.clear();
        }
    }

    #[inline(always)]
    pub fn push(&mut self, row: &[i32], origin: (u32, i32)) {
        // Rows are a few numbers long, for which this beats a call to `memcpy`.
        for cell in row {
            self.cells.push(*cell);
        }
        self.origins.push(origin);
    }

    #[inline(always)]
    pub fn merge(&mut self, row: &[i32], origin: (u32, i32)) {
        if self.len() - self.layer_start >= Self::SCANNED {
            return self.merge_by_hash(row, origin);
        }
        let mut rest = &self.cells[self.layer_start * row.len()..];
        while let Some((other, later)) = rest.split_at_checked(row.len()) {
            if other.iter().zip(row).all(|(left, right)| left == right) {
                return;
            }
            rest = later;
        }
        self.push(row, origin);
    }

    #[cold]
    fn merge_by_hash(&mut self, row: &[i32], origin: (u32, i32)) {
        let hash = |row: &[i32]| row.iter().fold(0, |hash, cell| random::nth(hash, *cell as u64));
        if self.index.is_empty() {
            let layer = self.cells.chunks_exact(row.len()).enumerate().skip(self.layer_start);
            self.index.extend(layer.map(|(at, row)| (hash(row), at)));
        }
        let new = self.len();
        let found = *self.index.entry(hash(row)).or_insert(new);
        if found == new || self.cells[found * row.len()..][..row.len()] != *row {
            self.push(row, origin);
        }
    }
}

impl Frontier {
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
