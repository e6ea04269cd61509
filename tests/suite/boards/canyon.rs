use std::collections::{BTreeMap, VecDeque};

use chicane::track::{MarkValue, SquareId, Track};

use super::board;

/// Steps from `from` to each point that a tank can reach.
fn distances(track: &Track, from: SquareId) -> BTreeMap<SquareId, usize> {
    let mut found = BTreeMap::from([(from, 0)]);
    let mut waiting = VecDeque::from([from]);
    while let Some(here) = waiting.pop_front() {
        for link in &track.square(here).links {
            if !track.square(link.to).marks.contains_key("canyon") && !found.contains_key(&link.to) {
                found.insert(link.to, found[&here] + 1);
                waiting.push_back(link.to);
            }
        }
    }
    found
}

#[test]
fn the_map_is_the_same_for_both_tanks() {
    let track = board("canyon");
    assert_eq!(track.squares().len(), 11 * 9);
    for square in track.squares() {
        let opposite =
            track.squares().iter().find(|other| (other.x, other.y) == (12 - square.x, 10 - square.y));
        let mut expected = square.marks.clone();
        if let Some(MarkValue::Number(seat)) = expected.get_mut("start") {
            *seat = 3 - *seat;
        }
        assert_eq!(opposite.unwrap().marks, expected, "{}", square.name);
    }
}

#[test]
fn every_point_can_be_reached_but_the_canyon_makes_a_detour() {
    let track = board("canyon");
    let point = |name| track.find(name).unwrap();
    assert_eq!(track.square(point("b2")).marks["start"], MarkValue::Number(1));
    let open = track.squares().iter().filter(|square| !square.marks.contains_key("canyon")).count();
    assert_eq!(distances(&track, point("b2")).len(), open);
    // Three apart as a shell flies.
    assert_eq!(distances(&track, point("f3"))[&point("i3")], 9);
}
