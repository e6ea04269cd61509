//! Where squares are put.

use chicane::picture::{Layout, SquareShape};
use chicane::random::Stream;
use chicane::track::{Track, TrackFile};
use kurbo::Point;

use crate::track::{OVAL, random_circuit, shipped, track};

fn shape(track: &Track, name: &str) -> SquareShape {
    Layout::new(track).square(track.find(name).unwrap()).clone()
}

#[track_caller]
fn assert_near(point: Point, x: f64, y: f64) {
    assert!(point.distance(Point::new(x, y)) < 0.1, "{point:?} is not ({x}, {y})");
}

#[test]
fn the_oval_lies_on_its_points() {
    let oval = track(OVAL);
    assert!((Layout::new(&oval).lane_width() - 24.0).abs() < 1e-9);
    assert_near(shape(&oval, "Main straight:1a").centre, 15.0, -12.0);
    assert_near(shape(&oval, "Back straight:14b").centre, -105.0, 108.0);
    // The corner is a half circle of radius 60 round (300, 60).
    assert_near(shape(&oval, "Turn 1:3a").centre, 372.0, 60.0);
    assert_near(shape(&oval, "Turn 1:2b").heading.to_point(), 0.0, 1.0);
    assert!((shape(&oval, "Turn 1:1b").centre.distance(Point::new(300.0, 60.0)) - 48.0).abs() < 0.1);
}

#[test]
fn a_pit_lane_runs_on_the_side_of_the_lane_that_it_leaves() {
    // Half the road, a gap of 0.35 lanes and half the pit lane.
    assert_near(shape(&track(OVAL), "Pit lane:4").centre, 15.0, 44.4);
    assert_near(
        shape(&track(&OVAL.replace(":1b", ":1a").replace(":5b", ":5a")), "Pit lane:4").centre,
        15.0,
        -44.4,
    );
}

#[test]
fn every_square_is_found_at_its_centre() {
    for track in shipped() {
        let layout = Layout::new(&track);
        for id in track.square_ids() {
            let seen = layout.square_at(layout.square(id).centre).unwrap();
            assert!(seen == id || layout.square(seen).is_on_bridge, "{}", track.square(id).name);
            assert!(layout.squares_at(layout.square(id).centre).any(|found| found == id));
        }
        assert_eq!(layout.square_at(layout.bounds().inset(1.0).origin()), None);
    }
}

pub const EIGHT: &str = "lanes = 2\nlane_width = 24\nsection = [
    { name = 'Under', squares = 10, through = [[-100, 100]] },
    { name = 'East', squares = 16, through = [[100, -100], [340, 0]] },
    { name = 'Over', squares = 10, through = [[100, 100]] },
    { name = 'West', squares = 16, through = [[-100, -100], [-340, 0]] }]";

#[test]
fn a_crossing_is_a_bridge_and_no_overlap() {
    let eight = track(EIGHT);
    let layout = Layout::new(&eight);
    assert!(layout.faults().is_empty());
    let raised =
        eight.square_ids().filter(|&id| layout.square(id).is_on_bridge).map(|id| &eight.square(id).name);
    assert!(
        raised.eq(["4a", "4b", "5a", "5b", "6a", "6b", "7a", "7b"].map(|at| format!("Over:{at}")).iter())
    );
    assert!(eight.square(layout.square_at(Point::new(12.0, 1.0)).unwrap()).name.starts_with("Over"));
}

#[test]
fn roads_too_close_overlap_and_corners_too_tight_crush() {
    let narrow = track(
        &OVAL
            .replace(", 120]", ", 40]")
            .replace("[360, 60]", "[320, 20]")
            .replace("[-180, 60]", "[-140, 20]"),
    );
    let faults = Layout::new(&narrow).faults();
    let id = |name| narrow.find(name).unwrap();
    assert!(faults.overlapping.contains(&(id("Main straight:10b"), id("Back straight:1b"))));
    assert!(!faults.overlapping.iter().any(|(first, _)| *first == id("Main straight:8a")));
    assert!(faults.crushed.contains(&id("Turn 1:2b")) && !faults.crushed.contains(&id("Turn 1:2a")));
}

#[test]
fn each_square_meets_the_next_whatever_the_lanes() {
    let mut random = Stream::new(2);
    for round in 0..300 {
        let file = TrackFile { branches: Vec::new(), closed: round % 3 > 0, ..random_circuit(&mut random) };
        let track = track(&file.to_toml());
        let layout = Layout::new(&track);
        for (id, square) in track.square_ids().zip(track.squares()) {
            let Some(next) = square.next else { continue };
            let shift = track.sections()[square.section].lane_shift;
            if track.square(next).number > 1
                || i32::from(square.lane) + shift == i32::from(track.square(next).lane)
            {
                let gap = layout
                    .square(id)
                    .ribbon
                    .point(1.0, 0.0)
                    .distance(layout.square(next).ribbon.point(0.0, 0.0));
                assert!(gap < 0.02 * layout.lane_width(), "{} of\n{}", square.name, file.to_toml());
            }
        }
    }
}

#[test]
fn a_track_without_its_points_is_laid_out_cleanly() {
    for drawn in shipped().filter(|track| !track.is_map()) {
        let mut file = drawn.file().clone();
        file.sections.iter_mut().for_each(|section| section.through.clear());
        assert_eq!(Layout::new(&track(&file.to_toml())).faults(), Default::default(), "{}", drawn.name());
    }
}

#[test]
fn a_section_without_points_is_put_between_its_neighbours() {
    let road = OVAL.split("[[branch]]").next().unwrap();
    for points in
        ["[[0, 0]]", "[[300, 0], [360, 60]]", "[[300, 120]]", "[[-120, 120], [-180, 60]]", "[[-120, 0]]"]
    {
        let oval = track(&road.replace(&format!("through = {points}"), ""));
        assert_eq!(Layout::new(&oval).faults(), Default::default(), "without {points}");
        assert!(shape(&oval, "Back straight:7a").centre.y > shape(&oval, "Main straight:4a").centre.y + 48.0);
    }
}

#[test]
fn the_chosen_points_draw_the_same_track_when_they_are_written() {
    let bare: String =
        OVAL.lines().filter(|line| !line.starts_with("through")).flat_map(|line| [line, "\n"]).collect();
    for text in [bare.clone(), format!("closed = false\n{}", bare.split("[[branch]]").next().unwrap())] {
        let (mut file, before) = (track(&text).file().clone(), Layout::new(&track(&text)));
        file.lane_width = Some(before.lane_width());
        let entries = file.sections.iter_mut().chain(file.branches.iter_mut().map(|branch| &mut branch.road));
        entries.zip(before.roads()).for_each(|(entry, road)| entry.through = road.through().to_vec());
        for (before, after) in before.squares().iter().zip(Layout::new(&track(&file.to_toml())).squares()) {
            assert_near(after.centre, before.centre.x, before.centre.y);
        }
    }
}
