//! Finds the lap in a trace: one that ends where it began, or a log that goes round and round.

use kurbo::Point;

use super::curve::{Curve, extent};

/// How far one lap may run from another, as a share of the circuit's size.
const STRAY: f64 = 0.025;
/// A trace whose ends are closer than this share of its length is a lap.
const GAP: f64 = 0.06;

/// Removes each lone point that lies far from both its neighbours, as when a logger loses its signal.
pub(super) fn remove_spikes(points: &mut Vec<Point>) {
    const FAR: f64 = 30.0;
    const FAR_END: f64 = 5.0;
    points.dedup();
    let mut steps: Vec<f64> = points.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
    if steps.len() < 50 {
        return;
    }
    let middle = steps.len() / 2;
    let usual = *steps.select_nth_unstable_by(middle, f64::total_cmp).1;
    let is_spike = |three: &[Point]| {
        three[0].distance(three[1]).min(three[1].distance(three[2]))
            > FAR * usual.max(three[0].distance(three[2]))
    };
    let mut spikes = std::iter::once(false).chain(points.windows(3).map(is_spike).collect::<Vec<_>>());
    points.retain(|_| spikes.next() != Some(true));
    // An end has one neighbour, and may be the end of a long straight: it must lie far from everything.
    let inner = extent(&points[1..points.len() - 1]);
    if points[points.len() - 1].distance(points[points.len() - 2]) > FAR_END * inner {
        points.pop();
    }
    if points[0].distance(points[1]) > FAR_END * inner {
        points.remove(0);
    }
}

/// Whether a trace of one lap at most comes back to its beginning.
pub(super) fn closes(trace: &Curve) -> bool {
    let gap = trace.points[0].distance(trace.points[trace.steps()]);
    // The corners of a polygon are far apart, and so are its first and its last.
    let longest_step = trace.step_lengths().into_iter().fold(0.0, f64::max);
    trace.points.len() > 3 && gap <= (GAP * trace.length()).max(longest_step * 1.01) && trace.winding() > 2.5
}

/// One lap of an open `trace` that runs over its own path; nothing if it does not.
pub(super) fn one_lap(trace: &Curve) -> Option<Vec<Point>> {
    const TRIES: usize = 16;
    let stray = STRAY * extent(&trace.points);
    // Fine enough to tell one pass from another, but never far more work than the file was to read.
    let steps =
        ((trace.length() / stray * 8.0) as usize).clamp(1, (8 * trace.points.len()).clamp(500, 500_000));
    let log = Log { even: trace.resampled(steps), stray };
    let mut laps: Vec<(usize, usize)> = (0..TRIES)
        .map(|part| steps * part / TRIES)
        .filter_map(|from| Some((from, log.return_to(from)?)))
        .collect();
    // Some laps go through the pits or off the road. Of those of the usual length, the first is nearest the line.
    laps.sort_by_key(|(from, to)| to - from);
    let usual = laps.get(laps.len().checked_sub(1)? / 2).map(|(from, to)| to - from)?;
    let (from, to) =
        laps.into_iter().filter(|(from, to)| (to - from).abs_diff(usual) * 100 <= usual).min()?;
    // The lap ends a little beside its beginning; spreading that along it leaves no kink.
    let drift = log.even.points[to] - log.even.points[from];
    let share = |index: usize| (index - from) as f64 / (to - from) as f64;
    Some((from..to).map(|index| log.even.points[index] - drift * share(index)).collect())
}

struct Log {
    even: Curve,
    stray: f64,
}

impl Log {
    /// The next time that the log passes point `from` and goes on the same way.
    fn return_to(&self, from: usize) -> Option<usize> {
        const CHECKS: usize = 12;
        let points = &self.even.points;
        let distance = |index: usize| points[index].distance(points[from]);
        let mut at = from;
        loop {
            let left = (at..points.len()).find(|&index| distance(index) > 8.0 * self.stray)?;
            let back = (left..points.len()).find(|&index| distance(index) < self.stray)?;
            let pass = (back..points.len()).take_while(|&index| distance(index) < self.stray);
            at = pass.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
            // A bridge or a neighbouring straight soon leads elsewhere. A lap that merely closes is no log.
            let followed = ((at - from) / 6).min(points.len() - 1 - at);
            let keeps_to_it = |check: usize| {
                let on = followed * check / CHECKS;
                points[at + on].distance(points[from + on]) < 2.0 * self.stray
            };
            if points[at].distance(points[at + followed]) > 2.0 * self.stray && (1..=CHECKS).all(keeps_to_it)
            {
                return Some(at);
            }
        }
    }
}
