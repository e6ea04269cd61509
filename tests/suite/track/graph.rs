//! Links, distances and the grid of small tracks, worked out by hand.

use chicane::diagnostic::Source;
use chicane::track::{Direction, MarkValue, Side, TrackFile};

use super::{OVAL, names, square, steps, track};

#[test]
fn the_oval_has_the_steps_of_its_unequal_corner() {
    let oval = track(OVAL);
    assert_eq!((oval.length(), oval.squares().len(), oval.warnings().len()), (38, 81, 0));
    assert_eq!(steps(&oval, "Main straight:10a"), ["Turn 1:1a", "~Turn 1:1b"]);
    assert_eq!(steps(&oval, "Turn 1:1a"), ["Turn 1:2a", "~Turn 1:1b"]);
    assert_eq!(steps(&oval, "Turn 1:2b"), ["Turn 1:3b", "~Turn 1:4a"]);
    assert_eq!(
        names(&oval, square(&oval, "Turn 1:2b").beside.clone()),
        ["Turn 1:2a", "Turn 1:3a", "Turn 1:4a"]
    );
    assert_eq!(["1b", "2b", "3b"].map(|at| square(&oval, &format!("Turn 1:{at}")).distance), [11, 13, 14]);
    assert_eq!(square(&oval, "Turn 1:3b").progress, square(&oval, "Turn 1:5a").progress);
    assert_eq!(square(&oval, "Turn 2:2b").marks["limit"], MarkValue::Number(5));
    assert_eq!(
        names(&oval, oval.grid()[..3].to_vec()),
        ["Grid straight:4b", "Grid straight:4a", "Grid straight:3b"]
    );
    assert_eq!(oval.grid().len(), 74);
}

#[test]
fn a_pit_lane_spans_the_line() {
    let oval = track(OVAL);
    assert_eq!(steps(&oval, "Grid straight:1b"), ["Grid straight:2b", "~Grid straight:2a", "Pit lane:1a"]);
    assert_eq!(steps(&oval, "Grid straight:4a"), ["|Main straight:1a", "|~Main straight:1b"]);
    assert_eq!(steps(&oval, "Pit lane:3a"), ["|Pit lane:4a"]);
    assert_eq!(steps(&oval, "Pit lane:7a"), ["Main straight:5b"]);
    let distances: Vec<i32> = (1..=7).map(|at| square(&oval, &format!("Pit lane:{at}")).distance).collect();
    assert_eq!(distances, [35, 36, 37, 0, 1, 2, 3]);
}

fn narrowing(align: &str) -> String {
    format!(
        "section = [{{ name = 'Wide', squares = 2, lanes = 3, inside = 'right' }},
                    {{ name = 'Narrow', squares = 2, lanes = 1 {align} }}]"
    )
}

#[test]
fn a_narrow_section_lines_up_with_the_inside_unless_it_says_otherwise() {
    let inside = track(&narrowing(""));
    for lane in ["a", "b", "c"] {
        assert_eq!(steps(&inside, &format!("Wide:2{lane}")), ["Narrow:1a"]);
    }
    assert_eq!(steps(&inside, "Narrow:2a"), ["|Wide:1c", "|~Wide:1b"]);
    assert_eq!(steps(&track(&narrowing(", align = 'left'")), "Narrow:2a"), ["|Wide:1a", "|~Wide:1b"]);
    let centred = track(&narrowing(", align = 'centre'"));
    assert_eq!(steps(&centred, "Narrow:2a"), ["|Wide:1b", "|~Wide:1a", "|~Wide:1c"]);
    assert_eq!(names(&centred, square(&centred, "Wide:1a").previous), ["Narrow:2a"]);
}

#[test]
fn a_straight_takes_the_inside_of_the_next_corner() {
    let text = "lanes = 2
        section = [{ name = 'A', squares = 3 }, { name = 'B', squares = [2, 3] }, { name = 'C', squares = 3 },
                   { name = 'D', squares = [3, 2] }, { name = 'E', squares = 3 }]";
    let insides =
        |text: &str| track(text).sections().iter().map(|section| section.inside).collect::<Vec<_>>();
    assert_eq!(insides(text), [Side::Left, Side::Left, Side::Right, Side::Right, Side::Left]);
    assert_eq!(insides(&format!("closed = false\n{text}"))[4], Side::Right);
}

#[test]
fn an_open_road_ends_and_starts_from_its_first_squares() {
    let road = track("closed = false\nlanes = 2\n[[section]]\nname = 'A'\nsquares = 3\nat.2b = { grid = 1 }");
    assert!(steps(&road, "A:3a").is_empty() && square(&road, "A:1a").previous.is_none());
    assert_eq!(names(&road, road.grid().to_vec()), ["A:2b", "A:1a", "A:1b", "A:2a", "A:3a", "A:3b"]);
}

#[test]
fn a_square_overrides_its_row_and_a_row_its_section() {
    let road = track(
        "lanes = 2\n[[section]]\nname = 'A'\nsquares = 3\nat.2b = { n = 3, wet = false }\nat.2 = { n = 2 }
        marks = { n = 1, wet = true }\nat.3a = { jump = 'A:1b' }",
    );
    let numbers = ["A:1a", "A:2a", "A:2b"].map(|name| square(&road, name).marks["n"]);
    assert_eq!(numbers, [1, 2, 3].map(MarkValue::Number));
    assert!(!square(&road, "A:2b").marks.contains_key("wet"));
    assert_eq!(square(&road, "A:3a").marks["jump"], MarkValue::Square(road.find("A:1b").unwrap()));
}

const RUNS: &str = "[[section]]\nname = 'A'\nsquares = [4, 3]\nat.3a = { x = false }\nat.2-4a = { x = true }
    at.b = { y = true }\nat.3-4 = { z = true }";

#[test]
fn a_run_marks_a_lane_or_several_rows() {
    let lap = track(RUNS);
    let marked = |mark| names(&lap, lap.square_ids().filter(|&id| lap.square(id).marks.contains_key(mark)));
    assert_eq!(marked("x"), ["A:2a", "A:4a"]);
    assert_eq!(marked("y"), ["A:1b", "A:2b", "A:3b"]);
    assert_eq!(marked("z"), ["A:3a", "A:4a", "A:3b"]);
}

const LINKED: &str = "lanes = 2\nsection = [{ name = 'A', squares = 10 }]
    link = [{ from = 'A:9a', to = 'A:2a' }, { from = 'A:5a', to = 'A:3b', kind = 'diagonal' },
            { from = 'A:5a', to = 'A:6b', kind = 'none' }, { from = 'A:1a', to = 'A:8a', crosses_line = false }]";

#[test]
fn written_links_add_and_remove_steps() {
    let lap = track(LINKED);
    assert_eq!(steps(&lap, "A:9a"), ["A:10a", "~A:10b", "|A:2a"]);
    assert_eq!(steps(&lap, "A:5a"), ["A:6a", "~A:3b"]);
    assert_eq!(steps(&lap, "A:1a"), ["A:2a", "~A:2b", "A:8a"]);
}

const MAP: &str =
    "[map]\nrows = '''\n1 . #\n. _ .\n'''\nlegend = { '#' = { wall = true }, 1 = { start = 1 } }";

#[test]
fn a_map_links_each_point_to_its_neighbours() {
    let map = track(MAP);
    assert!(map.is_map() && !map.is_closed() && map.find("b2").is_none());
    assert_eq!(names(&map, map.square_ids()), ["a1", "b1", "c1", "a2", "c2"]);
    let corner = square(&map, "c1");
    assert_eq!((corner.x, corner.y, corner.marks["wall"]), (3, 1, MarkValue::Flag));
    assert_eq!(steps(&map, "c1"), ["c2", "b1"]);
    assert_eq!([corner.links[0].direction, corner.links[1].direction], [Direction::South, Direction::West]);
}

#[test]
fn a_written_file_reads_back_the_same() {
    let unfinished = "about = 'It\"s new'\nsketch = [[1, 2]]\nlane_width = 1.5\n[background]\npath = 'C:\\a b.png'\noffset = [-1, 2.5]";
    for text in [OVAL, RUNS, LINKED, MAP, &narrowing(", align = 'centre'"), unfinished] {
        let file = TrackFile::parse(&Source::new("a.toml", text)).unwrap();
        assert_eq!(TrackFile::parse(&Source::new("b.toml", file.to_toml())).unwrap(), file);
    }
}
