//! Marks between rows, and corners in which every step gains a row.

use chicane::diagnostic::{Diagnostics, Source};
use chicane::picture::{Layout, Palette, Scene, Shape};
use chicane::random::Stream;
use chicane::track::edit::{Edit, apply};
use chicane::track::{
    Diagonals, MarkChange, MarkDeclaration, MarkKind, MarkValue, MarkedThing, SquareId, Track, WrittenValue,
};

use super::{declared, names, random_circuit, square, steps, track};

const LAP: &str = r#"lanes = 2

[[section]]
name = "Home"
squares = 8
before.1 = { lap_card = true }

[[section]]
name = "Turn"
squares = [6, 4]
before.1 = { corner = 5 }   # the entry
before.3 = { corner = 2 }

[[section]]
name = "Back"
squares = 8

[[section]]
name = "Last"
squares = [6, 4]

[[branch]]
name = "Cut"
leaves = "Home:7b"
joins = "Back:2b"
squares = 4
before.1 = { toll = 1 }

[[link]]
from = "Home:8a"
to = "Back:1a"
"#;

fn crossed(track: &Track, from: &str, to: &str) -> Vec<String> {
    let link = square(track, from).links.iter().find(|link| Some(link.to) == track.find(to)).unwrap();
    track.lines_crossed(track.find(from).unwrap(), link).map(|line| line_name(track, line)).collect()
}

fn line_name(track: &Track, line: usize) -> String {
    let line = &track.lines()[line];
    format!("{}:{}", track.sections()[line.section].name, line.row)
}

fn lines_after(edits: &[Edit]) -> (Vec<String>, Vec<String>) {
    let edited = apply(&Source::new("lap.toml", LAP), edits).unwrap();
    let track = track(&edited.text);
    ((0..track.lines().len()).map(|line| line_name(&track, line)).collect(), edited.dropped)
}

#[test]
fn a_step_crosses_the_lines_between_its_squares() {
    let lap = track(LAP);
    assert_eq!(lap.lines()[1].marks["corner"], MarkValue::Number(5));
    assert_eq!(crossed(&lap, "Last:6a", "Home:1b"), ["Home:1"]);
    assert_eq!(crossed(&lap, "Home:8a", "Turn:1b"), ["Turn:1"]);
    // Lane b's squares end at rows 1.5, 3, 4.5 and 6, so its second is the first past the line at 2.
    assert_eq!(["1b", "2b", "3b", "4b"].map(|at| square(&lap, &format!("Turn:{at}")).row), [2, 3, 5, 6]);
    assert_eq!(names(&lap, lap.squares_past(1, 3)), ["Turn:3a", "Turn:2b"]);
    assert_eq!(crossed(&lap, "Turn:2a", "Turn:2b"), ["Turn:3"]);
    assert!(crossed(&lap, "Turn:1b", "Turn:2a").is_empty());
    assert_eq!(crossed(&lap, "Home:8a", "Back:1a"), ["Turn:1", "Turn:3"]);
    assert_eq!(crossed(&lap, "Home:7b", "Cut:1"), ["Cut:1"]);
    assert!(crossed(&lap, "Cut:4", "Back:2b").is_empty());
}

#[test]
fn every_way_round_the_main_road_crosses_each_line_once() {
    let mut random = Stream::new(14);
    for round in 0..200 {
        let mut file = random_circuit(&mut random);
        file.branches.clear();
        file.diagonals = [Diagonals::Nearest, Diagonals::NextRow][round % 2];
        for section in &mut file.sections {
            let rows = section.lane_lengths(1).into_iter().max().unwrap() as usize;
            section.mark_before(1 + random.below(rows) as u32, "corner", Some(WrittenValue::Number(3)));
        }
        let lap = track(&file.to_toml());
        let (mut at, mut laps, mut met) = (SquareId(0), 0, Vec::new());
        while laps < 3 {
            let links = &lap.square(at).links;
            let link = links[random.below(links.len())];
            met.extend(lap.lines_crossed(at, &link));
            laps += usize::from(link.crosses_line);
            at = link.to;
        }
        let lines = lap.lines().len();
        assert!(met.len() >= 2 * lines, "{}", file.to_toml());
        assert!(met.windows(2).all(|pair| pair[1] == (pair[0] + 1) % lines), "{}", file.to_toml());
    }
}

/// The fewest and the most squares on a way through an open road.
fn way_lengths(road: &Track) -> (usize, usize) {
    let mut onward = vec![(1, 1); road.squares().len()];
    for id in road.square_ids().rev() {
        let ways = road.steps_from(id).map(|to| onward[to.index()]).map(|(few, many)| (few + 1, many + 1));
        onward[id.index()] = ways.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((1, 1));
    }
    let firsts = road.squares_past(0, 1).map(|id| onward[id.index()]);
    firsts.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap()
}

#[test]
fn weaving_is_no_longer_than_the_outside_nor_shorter_than_the_inside_if_diagonals_gain_a_row() {
    let corner = |diagonals: &str, lanes: [usize; 3]| {
        track(&format!("closed = false\n{diagonals}\n[[section]]\nname = 'T'\nsquares = {lanes:?}"))
    };
    assert_eq!(way_lengths(&corner("", [8, 6, 5])), (5, 12));
    let strict = corner("diagonals = 'next_row'", [8, 6, 5]);
    assert_eq!(steps(&strict, "T:1b"), ["T:2b", "~T:3a", "~T:2c"]);
    for outside in 1..14 {
        for middle in 1..=outside {
            for inside in 1..=middle {
                let corner = corner("diagonals = 'next_row'", [outside, middle, inside]);
                assert_eq!(way_lengths(&corner), (inside, outside), "{outside} {middle} {inside}");
            }
        }
    }
}

#[test]
fn lines_stay_where_they_lie_through_edits() {
    let split = Edit::Split { section: 1, after: vec![2, 1] };
    assert_eq!(lines_after(&[split]).0, ["Home:1", "Turn:1", "Turn 2:1", "Cut:1"]);
    assert_eq!(lines_after(&[Edit::Merge { section: 0 }]).0, ["Home:1", "Home:9", "Home:11", "Cut:1"]);
    assert_eq!(lines_after(&[Edit::Reverse]).0, ["Last:1", "Turn:5", "Home:1", "Cut:4"]);
    let lane_lengths = vec![vec![8, 8], vec![2, 2], vec![8, 8], vec![6, 4], vec![4]];
    let (lines, dropped) = lines_after(&[Edit::Resize { usual_lanes: 2, lane_lengths }]);
    assert_eq!(lines, ["Home:1", "Turn:1", "Cut:1"]);
    assert_eq!(dropped, ["`corner` on the line before Turn:3"]);
}

#[test]
fn painting_a_line_changes_only_its_entry() {
    let paint = |row, value| Edit::MarkLines { name: "corner".to_owned(), lines: vec![(1, row)], value };
    let text = |edit| apply(&Source::new("lap.toml", LAP), &[edit]).unwrap().text;
    assert_eq!(text(paint(1, Some(MarkValue::Number(4)))), LAP.replace("corner = 5", "corner = 4"));
    assert_eq!(text(paint(3, None)), LAP.replace("before.3 = { corner = 2 }\n", ""));
    let added = LAP.replace("corner = 2 }\n", "corner = 2 }\nbefore.6 = { corner = true }\n");
    assert_eq!(text(paint(6, Some(MarkValue::Flag))), added);
}

#[test]
fn a_line_is_drawn_across_the_road_with_the_number_that_it_now_has() {
    let lap = track(LAP);
    let corner = MarkDeclaration { is_between_rows: true, ..declared("corner", MarkKind::Number) };
    let layout = Layout::new(&lap);
    let bar = layout.line_before(&lap, 1, 1);
    assert!((bar[0].distance(bar[bar.len() - 1]) - 2.0 * layout.lane_width()).abs() < 1e-6);
    let signs = |lap: &Track| {
        let shapes = Scene::new(lap, &layout, std::slice::from_ref(&corner), &Palette::LIGHT).shapes;
        assert!(shapes.iter().any(|shape| matches!(shape, Shape::Line { points, .. } if *points == bar)));
        let is_near = |centre| [bar[0], bar[2]].iter().any(|end| end.distance(centre) < layout.lane_width());
        let signs = shapes.into_iter().filter_map(|shape| match shape {
            Shape::Text(text) if is_near(text.centre) && text.text.len() == 1 => Some(text.text),
            _ => None,
        });
        signs.collect::<Vec<_>>()
    };
    assert_eq!(signs(&lap), ["5"]);
    let rain =
        MarkChange { on: MarkedThing::Line(1), mark: "corner".to_owned(), value: Some(MarkValue::Number(4)) };
    assert_eq!(signs(&lap.with_changed_marks(&[rain])), ["4"]);
}

#[test]
fn a_line_that_cannot_be_is_explained() {
    let road = |entry: &str| {
        Source::new("road.toml", format!("closed = false\n[[section]]\nname = 'A'\nsquares = 4\n{entry}\n"))
    };
    let wrong = ["before.5.corner = 3", "before.2a.corner = 3", "before.2.jump = 'A:4'", "before.2.grid = 1"];
    let mut said: Vec<_> = wrong.iter().flat_map(|entry| Track::parse(&road(entry)).unwrap_err().0).collect();
    let doubtful = Track::parse(&road("before.1.limit = 3\nat.2.corner = 3")).unwrap();
    said.extend_from_slice(doubtful.warnings());
    let corner = MarkDeclaration { is_between_rows: true, ..declared("corner", MarkKind::Number) };
    said.extend(doubtful.check_marks(&[corner, declared("limit", MarkKind::Number)]));
    insta::assert_snapshot!(Diagnostics(said));
}
