//! Joins lines that meet into one: a map cuts a circuit into many, in any order and direction, among its other layouts.

use std::collections::{BTreeMap, HashMap, HashSet};

use kurbo::{Point, Vec2};

use super::traces::Trace;
use crate::picture::geometry::{length_through, turn};

/// Two loose ends meet if they are no further apart than this share of the longer of their lines.
const GAP: f64 = 0.02;
/// Each loose end is compared with each, so with more than this only ends that coincide are joined.
const MOST_LOOSE_ENDS: usize = 2_000;
/// No lap turns more sharply than this at a junction, or across a gap.
const SHARPEST_JOIN: f64 = 100_f64.to_radians();
/// A ring shorter than this share of the longest open way is a loop beside the road, and no lap.
const SHORTEST_LAP: f64 = 0.5;
/// Steps of the search through one network. A real one is exhausted long before.
const EFFORT: usize = 200_000;

/// `traces` with each network of lines replaced by its longest lap, or else its longest way, and what is left of it.
///
/// `across` is the length of one unit of x in units of y.
pub(super) fn join(traces: Vec<Trace>, across: f64) -> Vec<Trace> {
    let mut network = Network::new(&traces, across);
    network.bridge_gaps();
    let mut joined: Vec<(usize, Trace)> = Vec::new();
    for pieces in network.groups() {
        let way = network.main_way(&pieces);
        joined.push((network.pieces[pieces[0]].trace, network.trace_along(&way, &traces)));
        let used: HashSet<usize> = way.iter().map(|end| end.piece).collect();
        for piece in pieces.iter().filter(|piece| !used.contains(piece)).map(|&piece| &network.pieces[piece])
        {
            let names = traces[piece.trace].names.clone();
            let points = piece.points.to_vec();
            joined.push((piece.trace, Trace { names, points, is_incidental: true, ..Trace::default() }));
        }
    }
    joined.extend(traces.into_iter().enumerate().filter(|(_, trace)| !can_join(trace)));
    joined.sort_by_key(|(place, _)| *place);
    joined.into_iter().map(|(_, trace)| trace).collect()
}

fn can_join(trace: &Trace) -> bool {
    !trace.is_incidental && trace.points.first() != trace.points.last()
}

/// A stretch of one line between two junctions.
struct Piece<'a> {
    trace: usize,
    points: &'a [Point],
    length: f64,
    /// The junction at its first point and at its last.
    junctions: [usize; 2],
    /// The direction into it from each.
    inwards: [Vec2; 2],
}

/// One end of a piece. A way is the ends by which it enters its pieces.
#[derive(Clone, Copy, PartialEq, Eq)]
struct End {
    piece: usize,
    /// 0 for its first point and 1 for its last.
    side: usize,
}

impl End {
    fn other(self) -> Self {
        Self { side: 1 - self.side, ..self }
    }
}

struct Network<'a> {
    pieces: Vec<Piece<'a>>,
    /// The ends that meet at each.
    junctions: Vec<Vec<End>>,
    across: f64,
}

/// The longest of the ways tried so far.
#[derive(Default)]
struct Longest {
    length: f64,
    way: Vec<End>,
}

impl Longest {
    fn offer(&mut self, length: f64, way: &[End]) {
        // The same way from another start has the same length but for rounding.
        if length > self.length * (1.0 + 1e-9) || self.way.is_empty() {
            self.length = length;
            self.way = way.to_vec();
        }
    }
}

impl<'a> Network<'a> {
    /// Cuts the lines wherever one ends on another.
    fn new(traces: &'a [Trace], across: f64) -> Self {
        let key = |point: &Point| ((point.x + 0.0).to_bits(), (point.y + 0.0).to_bits());
        let open = || traces.iter().enumerate().filter(|(_, trace)| can_join(trace));
        let mut junction_at = HashMap::new();
        for (index, trace) in open() {
            for point in [&trace.points[0], &trace.points[trace.points.len() - 1]] {
                let next = junction_at.len();
                junction_at.entry(key(point)).or_insert((next, HashSet::new())).1.insert(index);
            }
        }
        let mut network = Self { pieces: Vec::new(), junctions: vec![Vec::new(); junction_at.len()], across };
        for (index, trace) in open() {
            let last = trace.points.len() - 1;
            // A log that passes its own first point again is not cut there.
            let cut_at = |(at, point): (usize, &Point)| {
                let (junction, ending) = junction_at.get(&key(point))?;
                (at == 0 || at == last || !ending.contains(&index)).then_some((at, *junction))
            };
            let cuts: Vec<(usize, usize)> = trace.points.iter().enumerate().filter_map(cut_at).collect();
            for pair in cuts.windows(2) {
                network.add_piece(index, &trace.points[pair[0].0..=pair[1].0], [pair[0].1, pair[1].1]);
            }
        }
        network
    }

    fn add_piece(&mut self, trace: usize, points: &'a [Point], junctions: [usize; 2]) {
        let mut flat: Vec<Point> = points.iter().map(|point| self.flat(*point)).collect();
        flat.dedup();
        let [first, second, ..] = flat[..] else { return };
        let inwards = [second - first, flat[flat.len() - 2] - flat[flat.len() - 1]];
        for (side, junction) in junctions.into_iter().enumerate() {
            self.junctions[junction].push(End { piece: self.pieces.len(), side });
        }
        self.pieces.push(Piece { trace, points, length: length_through(&flat), junctions, inwards });
    }

    fn flat(&self, point: Point) -> Point {
        Point::new(point.x * self.across, point.y)
    }

    fn junction(&self, end: End) -> usize {
        self.pieces[end.piece].junctions[end.side]
    }

    /// Whether a car that leaves one piece by `out` can drive on into another by `into`.
    fn carries_on(&self, out: End, into: End) -> bool {
        let inwards = |end: End| self.pieces[end.piece].inwards[end.side];
        turn(-inwards(out), inwards(into)).abs() <= SHARPEST_JOIN
    }

    /// Joins the loose ends that nearly meet, the nearest first.
    fn bridge_gaps(&mut self) {
        let loose: Vec<End> =
            self.junctions.iter().filter(|ends| ends.len() == 1).map(|ends| ends[0]).collect();
        if loose.len() > MOST_LOOSE_ENDS {
            return;
        }
        let place = |end: End| {
            let points = self.pieces[end.piece].points;
            self.flat(points[end.side * (points.len() - 1)])
        };
        let mut gaps = Vec::new();
        for (index, &one) in loose.iter().enumerate() {
            for &other in loose[..index].iter().filter(|other| other.piece != one.piece) {
                let gap = place(one).distance(place(other));
                let allowed = GAP * self.pieces[one.piece].length.max(self.pieces[other.piece].length);
                // What rounding leaves between two lines may lie at any corner.
                if gap <= allowed && (gap <= allowed / 100.0 || self.carries_on(one, other)) {
                    gaps.push((gap, one, other));
                }
            }
        }
        gaps.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, one, other) in gaps {
            let (kept, emptied) = (self.junction(other), self.junction(one));
            if self.junctions[kept].len() == 1 && self.junctions[emptied].len() == 1 {
                self.junctions[emptied].clear();
                self.junctions[kept].push(one);
                self.pieces[one.piece].junctions[one.side] = kept;
            }
        }
    }

    /// The pieces that hang together, each group in the file's order.
    fn groups(&self) -> Vec<Vec<usize>> {
        let mut is_reached = vec![false; self.junctions.len()];
        let mut groups = Vec::new();
        for piece in &self.pieces {
            let mut group = Vec::new();
            let mut waiting = vec![piece.junctions[0]];
            while let Some(junction) = waiting.pop() {
                if !std::mem::replace(&mut is_reached[junction], true) {
                    let ends = &self.junctions[junction];
                    group.extend(ends.iter().filter(|end| end.side == 0).map(|end| end.piece));
                    waiting.extend(ends.iter().map(|end| self.junction(end.other())));
                }
            }
            group.sort_unstable();
            groups.extend((!group.is_empty()).then_some(group));
        }
        groups
    }

    /// The longest lap through some of a group's pieces, or else the longest way.
    fn main_way(&self, group: &[usize]) -> Vec<End> {
        let ends = group.iter().flat_map(|&piece| [0, 1].map(|side| End { piece, side }));
        let mut starts: Vec<End> =
            ends.filter(|&end| self.junctions[self.junction(end)].len() != 2).collect();
        starts.insert(0, End { piece: group[0], side: 0 });
        let effort = (EFFORT / starts.len()).max(2 * group.len());
        let (mut lap, mut open) = (Longest::default(), Longest::default());
        for &start in starts.iter().take(EFFORT.div_ceil(effort)) {
            self.search(start, effort, &mut lap, &mut open);
        }
        if lap.length >= SHORTEST_LAP * open.length && !lap.way.is_empty() { lap.way } else { open.way }
    }

    /// Tries the ways that begin at `start` and use no piece twice.
    fn search(&self, start: End, effort: usize, lap: &mut Longest, open: &mut Longest) {
        let may_follow = |last: End, next: End| {
            self.junctions[self.junction(next)].len() == 2 || self.carries_on(last.other(), next)
        };
        let mut way: Vec<End> = Vec::new();
        let mut used = HashSet::new();
        // Each holds the pieces before it, and their length.
        let mut waiting = vec![(start, 0, 0.0)];
        for _ in 0..effort {
            let Some((end, depth, before)) = waiting.pop() else { return };
            for dropped in way.drain(depth..) {
                used.remove(&dropped.piece);
            }
            way.push(end);
            used.insert(end.piece);
            let (length, reached) = (before + self.pieces[end.piece].length, self.junction(end.other()));
            if reached == self.junction(start) && may_follow(end, start) {
                lap.offer(length, &way);
            }
            let onward = self.junctions[reached].iter();
            let onward = onward.filter(|next| !used.contains(&next.piece) && may_follow(end, **next));
            let height = waiting.len();
            waiting.extend(onward.map(|&next| (next, depth + 1, length)));
            if waiting.len() == height {
                open.offer(length, &way);
            }
        }
        open.offer(way.iter().map(|end| self.pieces[end.piece].length).sum(), &way);
    }

    /// One line along `way`. It runs as most of its length does in the file, and a lap begins with its earliest piece.
    fn trace_along(&self, way: &[End], traces: &[Trace]) -> Trace {
        let length = |end: &End| self.pieces[end.piece].length;
        let whole: f64 = way.iter().map(length).sum();
        let mut way = way.to_vec();
        if 2.0 * way.iter().filter(|end| end.side == 1).map(length).sum::<f64>() > whole {
            way = way.into_iter().rev().map(End::other).collect();
        }
        let is_lap = self.junction(way[0]) == self.junction(way[way.len() - 1].other());
        let earliest = (0..way.len()).min_by_key(|&index| way[index].piece).filter(|_| is_lap);
        way.rotate_left(earliest.unwrap_or(0));

        let mut points: Vec<Point> = Vec::new();
        let mut by_name: BTreeMap<&String, f64> = BTreeMap::new();
        for end in &way {
            let piece = &self.pieces[end.piece];
            match end.side {
                0 => points.extend(piece.points),
                _ => points.extend(piece.points.iter().rev()),
            }
            if let Some(name) = traces[piece.trace].names.first() {
                *by_name.entry(name).or_default() += piece.length;
            }
        }
        points.extend(is_lap.then_some(points[0]));
        points.dedup();
        // A map names each piece after its corner, and that is no name for the whole.
        let names =
            match way.iter().all(|end| self.pieces[end.piece].trace == self.pieces[way[0].piece].trace) {
                true => traces[self.pieces[way[0].piece].trace].names.clone(),
                false => by_name
                    .into_iter()
                    .filter(|(_, length)| 2.0 * length > whole)
                    .map(|it| it.0.clone())
                    .collect(),
            };
        Trace { names, points, ..Trace::default() }
    }
}
