//! What every motor circuit must offer, whether it was drawn or imported.

use chicane::track::{MarkValue, Square, SquareId, Track};
use kurbo::Point;

pub fn has(square: &Square, mark: &str) -> bool {
    square.marks.contains_key(mark)
}

/// Whole turns to the right in a lap: 1 if it runs clockwise on the page, -1 if anticlockwise, 0 for a figure of eight.
pub fn whole_turns(track: &Track) -> i32 {
    let points: Vec<Point> =
        track.file().sections.iter().flat_map(|section| section.through.clone()).collect();
    let step = |index: usize| points[(index + 1) % points.len()] - points[index % points.len()];
    let turn = |index: usize| step(index).cross(step(index + 1)).atan2(step(index).dot(step(index + 1)));
    ((0..points.len()).map(turn).sum::<f64>() / std::f64::consts::TAU).round() as i32
}

/// Each limit's distance from the line and its value, having checked that it holds across a row of equal lanes, or
/// across the end of a section.
pub fn limits(track: &Track) -> Vec<(i32, i32)> {
    let mut limits = Vec::new();
    for square in track.squares() {
        let Some(&MarkValue::Number(limit)) = square.marks.get("limit") else { continue };
        let lanes = &track.sections()[square.section].lanes;
        let is_last = square.number as usize == lanes[usize::from(square.lane)].len();
        for lane in lanes {
            assert!(is_last || lane.len() == lanes[0].len(), "{}: {}", track.name(), square.name);
            let beside = track.square(lane[if is_last { lane.len() } else { square.number as usize } - 1]);
            assert_eq!(beside.marks.get("limit"), square.marks.get("limit"), "{}", track.name());
        }
        limits.push((square.distance, limit));
    }
    limits.dedup();
    limits
}

/// Follows the trajectory round the lap: it never forks, never changes lane twice running, and leaves no square out.
pub fn assert_unbroken_line(track: &Track) {
    let on_line: Vec<SquareId> = track.square_ids().filter(|id| has(track.square(*id), "line")).collect();
    let mut here = on_line[0];
    let mut changes = Vec::new();
    while changes.is_empty() || here != on_line[0] {
        let square = track.square(here);
        let onward: Vec<_> = square.links.iter().filter(|link| on_line.contains(&link.to)).collect();
        assert_eq!(onward.len(), 1, "{}: after {}", track.name(), square.name);
        changes.push(onward[0].changes_lane);
        assert!(changes.len() <= on_line.len(), "{}", track.name());
        here = onward[0].to;
    }
    assert_eq!(changes.len(), on_line.len(), "{}", track.name());
    changes.push(changes[0]);
    assert!(!changes.windows(2).any(|two| two[0] && two[1]), "{}", track.name());
}

/// The pit lane leaves and joins the trajectory, skips no limit, and has a row of boxes after the line.
pub fn assert_usable_pits(track: &Track) {
    let name = track.name();
    let pits = track.sections().iter().find(|section| section.is_branch).expect(name);
    let (leaves, joins) = pits.ends.map(|(from, to)| (track.square(from), track.square(to))).unwrap();
    assert!(
        has(leaves, "line") && has(joins, "line") && leaves.lane == joins.lane,
        "{}",
        track.source().text()
    );
    assert!(leaves.distance > joins.distance, "{name}: the pit lane spans the line");
    assert!(limits(track).iter().all(|(at, _)| (joins.distance..=leaves.distance).contains(at)), "{name}");

    let lane: Vec<&Square> = pits.lanes[0].iter().map(|id| track.square(*id)).collect();
    assert!(lane.iter().all(|square| has(square, "pit_lane")), "{name}");
    let boxes: Vec<usize> = (0..lane.len()).filter(|&index| has(lane[index], "pit_box")).collect();
    assert!(boxes.len() >= 4 && boxes[0] >= 2 && boxes[boxes.len() - 1] - boxes[0] < boxes.len(), "{name}");
    let is_past_the_line = |index: usize| lane[..index].iter().any(|square| square.links[0].crosses_line);
    assert!(is_past_the_line(boxes[0]), "{name}");
}
