//! What counts as getting on, on a map. Nothing says where a map's race leads, so it is learnt from the moves played.
//!
//! Until a piece has reached the goal, getting on is getting further from the start, by the shortest chain of moves
//! seen so far. After that it is getting nearer to a move that has reached the goal.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::terrain::Terrain;

/// Lengths are counted in this many parts of a square.
const PARTS: u32 = 16;
/// Later moves are not noted, so that memory stays bounded.
const MOST_MOVES: usize = 1 << 18;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Chart {
    /// How far on each square is, where that is known. Empty if the game is no race across a map.
    pub progress: Vec<Option<f32>>,
    /// Whether progress is counted up to the goal, which is at 0.
    pub knows_goal: bool,
}

/// The moves seen so far, as the squares that they went from and to.
#[derive(Debug, Default)]
pub(super) struct Survey {
    starts: BTreeSet<usize>,
    moves: BTreeSet<(usize, usize)>,
    last_moves: BTreeSet<(usize, usize)>,
    /// How much it held when it was last charted.
    charted: usize,
}

impl Chart {
    pub fn gain(&self, from: usize, to: usize) -> Option<f32> {
        Some((*self.progress.get(to)?)? - (*self.progress.get(from)?)?)
    }
}

impl Survey {
    pub fn start(&mut self, square: usize) {
        self.starts.insert(square);
    }

    pub fn moved(&mut self, from: usize, to: usize, reached_goal: bool) {
        let moves = if reached_goal { &mut self.last_moves } else { &mut self.moves };
        if moves.len() < MOST_MOVES {
            moves.insert((from, to));
        }
    }

    pub fn size(&self) -> usize {
        self.moves.len() + 64 * self.last_moves.len()
    }

    /// A new chart, if enough has been seen since the last to be worth the work.
    pub fn chart(&mut self, terrain: &Terrain) -> Option<Chart> {
        if self.size() <= self.charted + self.charted / 32 {
            return None;
        }
        self.charted = self.size();
        let goals: BTreeSet<usize> = self.last_moves.iter().map(|(_, to)| *to).collect();
        // A game that can be won anywhere is a fight, and no race.
        if goals.len() > 4 + terrain.places.len() / 6 {
            return Some(Chart::default());
        }
        let length = |from: usize, to: usize| {
            let (from, to) = (&terrain.places[from], &terrain.places[to]);
            let [across, down] = [from.x - to.x, from.y - to.y].map(|steps| steps as f32);
            ((across * across + down * down).sqrt() * PARTS as f32) as u32
        };
        let knows_goal = !goals.is_empty();
        let mut links = vec![Vec::new(); terrain.places.len()];
        for &(from, to) in &self.moves {
            let (near, far) = if knows_goal { (to, from) } else { (from, to) };
            links[near].push((length(from, to), far));
        }
        let sources = match knows_goal {
            true => self.last_moves.iter().map(|&(from, to)| (length(from, to), from)).collect(),
            false => self.starts.iter().map(|start| (0, *start)).collect(),
        };
        let sign = if knows_goal { -1.0 } else { 1.0 };
        let in_squares = |parts: Option<u32>| Some(sign * parts? as f32 / PARTS as f32);
        Some(Chart {
            progress: shortest_ways(&links, sources).into_iter().map(in_squares).collect(),
            knows_goal,
        })
    }
}

/// By Dijkstra's method. Links and sources are each a length and a square.
fn shortest_ways(links: &[Vec<(u32, usize)>], sources: Vec<(u32, usize)>) -> Vec<Option<u32>> {
    let mut lengths = vec![None; links.len()];
    let mut open: BinaryHeap<_> = sources.into_iter().map(Reverse).collect();
    while let Some(Reverse((length, square))) = open.pop() {
        if lengths[square].is_none() {
            lengths[square] = Some(length);
            open.extend(
                links[square].iter().map(|(more, next)| Reverse((length.saturating_add(*more), *next))),
            );
        }
    }
    lengths
}
