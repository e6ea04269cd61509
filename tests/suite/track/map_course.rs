//! Distances and laps on a map, worked out by hand.

use chicane::diagnostic::{Diagnostics, Source};
use chicane::track::Track;
use chicane::track::edit::{Edit, apply};

use super::{names, steps, track};

fn ring(course: &str) -> String {
    format!(
        "[map]\nrows = '''\n. . . . .\n. _ _ _ .\n. . . . .\n. . . . G\n'''\nlegend.G = {{ home = true }}\n{course}\n"
    )
}

const LAP: &str = "line = 'c4'\nheading = 'east'";

fn distances(map: &Track) -> Vec<i32> {
    map.squares().iter().map(|square| square.distance).collect()
}

#[test]
fn a_lap_counts_the_steps_still_to_go_to_the_line() {
    let map = track(&ring(LAP));
    assert_eq!(names(&map, map.map_line().unwrap().points.clone()), ["c3", "c4"]);
    // From c3 a lap takes 12 steps, and from c4 one more.
    assert_eq!((map.is_closed(), map.length()), (true, 13));
    assert_eq!(distances(&map), [9, 8, 7, 6, 5, 10, 4, 11, 12, 1, 2, 3, 11, 12, 0, 1, 2]);
    assert_eq!(steps(&map, "b3"), ["b4", "|c3", "a3"]);
    let back = map.square(map.find("c3").unwrap()).links.iter().filter(|link| link.crosses_line_backwards);
    assert_eq!(names(&map, back.map(|link| link.to)), ["b3"]);
    assert_eq!(names(&map, map.grid()[..4].to_vec()), ["b3", "b4", "a3", "a4"]);
}

#[test]
fn a_straight_move_passes_the_line_only_between_its_ends() {
    let map = track(&ring(LAP));
    let crossings = |(from, to)| map.map_line_crossings(map.find(from).unwrap(), map.find(to).unwrap());
    let moves = [("a4", "e3"), ("d4", "b3"), ("a3", "b4"), ("e1", "a1"), ("a2", "d4"), ("a1", "e3")];
    assert_eq!(moves.map(crossings), [1, -1, 0, 0, 1, 0]);
    let south = track(&ring("line = 'a2'\nheading = 'south'"));
    assert_eq!(south.map_line_crossings(south.find("a1").unwrap(), south.find("a4").unwrap()), 1);
    assert_eq!(south.map_line_crossings(south.find("e1").unwrap(), south.find("e4").unwrap()), 0);
}

#[test]
fn a_goal_is_the_end_of_an_open_race() {
    let map = track(&ring("goal = 'home'"));
    assert_eq!((map.is_closed(), map.has_an_end(), map.length()), (false, true, 8));
    assert_eq!(distances(&map), [0, 1, 2, 3, 4, 1, 5, 2, 3, 4, 5, 6, 3, 4, 5, 6, 7]);
    assert_eq!(names(&map, map.grid()[..1].to_vec()), ["a1"]);
}

#[test]
fn a_map_with_neither_has_no_distances() {
    let map = track(&ring(""));
    assert_eq!((map.is_closed(), map.has_an_end(), map.length()), (false, false, 0));
    assert!(distances(&map).iter().all(|&distance| distance == 0));
}

#[test]
fn the_line_goes_with_its_point() {
    let rub_out = Edit::MapPoints { places: vec![(2, 3)], present: false };
    let edited = apply(&Source::new("ring.toml", ring(LAP)), &[rub_out]).unwrap();
    assert_eq!(edited.dropped, ["the finish line"]);
    assert!(!track(&edited.text).is_closed());
}

#[test]
fn a_course_that_cannot_be_raced_is_explained() {
    let parse = |course: &str| Track::parse(&Source::new("ring.toml", ring(course)));
    let wrong =
        ["line = 'c4'", "line = 'c2'\nheading = 'east'", "line = 'c4'\nheading = 'east'\ngoal = 'home'"];
    let mut said: Vec<_> = wrong.into_iter().flat_map(|course| parse(course).unwrap_err().0).collect();
    for doubtful in ["line = 'c4'\nheading = 'south'", "goal = 'flag'"] {
        let map = parse(doubtful).unwrap();
        assert_eq!(map.length(), 0);
        said.extend_from_slice(map.warnings());
    }
    insta::assert_snapshot!(Diagnostics(said));
}
