//! The order in which a choice of ways is listed. The rules find the shortest first, which is seldom what a player wants.

use std::cmp::Reverse;

use chicane::record::{Decision, LegalOption, TableView};
use chicane::{Question, SquareId, Track};

/// The question as the table lists it, and the place that each of its options was asked in.
pub fn as_listed(asked: &Question, table: &TableView, track: Option<&Track>) -> (Question, Vec<usize>) {
    let order = best_first(&asked.decision, table, track);
    let mut listed = asked.clone();
    listed.decision.options = order.iter().map(|option| asked.decision.options[*option].clone()).collect();
    (listed, order)
}

/// The furthest way first, and of those the one that tallies least. On a map with no line or goal they go as one reads.
/// Any other choice keeps its order.
fn best_first(decision: &Decision, table: &TableView, track: Option<&Track>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..decision.options.len()).collect();
    let start = decision.piece.and_then(|piece| table.pieces[piece].square);
    if let Some((track, start)) = track.zip(start)
        && decision.options.iter().all(|option| option.way.is_some())
    {
        order.sort_by_cached_key(|option| {
            let option = &decision.options[*option];
            let point = option.square.filter(|_| track.is_map()).map(|end| track.square(end));
            (Reverse(rows_gained(track, start, option)), price(option), point.map(|point| (point.y, point.x)))
        });
    }
    order
}

fn rows_gained(track: &Track, start: SquareId, option: &LegalOption) -> i64 {
    let lap = if track.is_closed() { i64::from(track.length()) } else { 0 };
    let path = option.way.iter().flat_map(|way| &way.path);
    let distances: Vec<i64> =
        [&start].into_iter().chain(path).map(|square| track.square(*square).distance.into()).collect();
    // A step over the line is a short one forwards, not a long one back.
    let step = |rows: i64| if 2 * rows.abs() > lap { rows - lap * rows.signum() } else { rows };
    distances.windows(2).map(|pair| step(pair[1] - pair[0])).sum()
}

/// A shorter text is a smaller number.
fn price(option: &LegalOption) -> (usize, Vec<(usize, &str)>) {
    let tallies = option.way.iter().flat_map(|way| &way.tallies).filter(|tally| !tally.is_blank);
    (tallies.clone().count(), tallies.map(|tally| (tally.text.len(), tally.text.as_str())).collect())
}
