//! Edits that rewrite much of a track: they keep its play, its other sections' places and its comments.

use chicane::picture::Layout;
use chicane::track::edit::{Edit, apply};
use chicane::track::{Background, Decoration, Shown, Track};
use kurbo::{Affine, Point};

use super::{OVAL, square, steps, track};

const FORMS: &str = include_str!("files/forms.toml");
const INLINE: &str = include_str!("files/inline-array.toml");

fn after(text: &str, edits: &[Edit]) -> String {
    apply(track(text).source(), edits).unwrap().text
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<&str> =
        text.lines().filter_map(|line| Some(line.split_once('#')?.1.trim())).collect();
    comments.sort_unstable();
    comments
}

fn centre(track: &Track, name: &str) -> Point {
    Layout::new(track).square(track.find(name).unwrap()).centre
}

#[test]
fn a_drag_in_a_list_of_sections_changes_only_its_point() {
    let drag = Edit::Points { road: 2, through: vec![Point::new(310.0, 120.0)] };
    assert_eq!(after(INLINE, &[drag]), INLINE.replace("[[300, 120]]", "[[310, 120]]"));
}

#[test]
fn every_comment_outlives_an_edit_that_only_rearranges() {
    let edits = [
        Edit::Reverse,
        Edit::Transform(Affine::FLIP_X),
        Edit::Merge { section: 1 },
        Edit::Split { section: 0, after: vec![2, 2] },
        Edit::StartAt { section: 2 },
    ];
    for (text, edit) in
        [FORMS, INLINE].into_iter().flat_map(|text| edits.iter().map(move |edit| (text, edit)))
    {
        let edited = after(text, std::slice::from_ref(edit));
        assert_eq!(comments(&edited), comments(text), "{edit:?}\n{edited}");
    }
    let reversed = after(FORMS, &[Edit::Reverse]);
    assert!(
        reversed.lines().any(|line| line.contains("limit = 4") && line.ends_with("# why four")),
        "{reversed}"
    );
}

#[test]
fn turning_and_scaling_move_every_square_and_change_no_step() {
    let oval = track(OVAL);
    let transform = Affine::rotate(0.7).then_scale(3.0);
    let turned = track(&after(OVAL, &[Edit::Transform(transform)]));
    for square in oval.squares() {
        assert!(
            centre(&turned, &square.name).distance(transform * centre(&oval, &square.name)) < 1.0,
            "{}",
            square.name
        );
        assert_eq!(steps(&turned, &square.name), steps(&oval, &square.name));
    }
}

#[test]
fn a_mirror_swaps_the_lanes_and_keeps_each_mark_on_its_square() {
    let (oval, mirrored) = (track(OVAL), track(&after(OVAL, &[Edit::Transform(Affine::FLIP_X)])));
    for (old, new) in [("Turn 1:3a", "Turn 1:3b"), ("Turn 1:2b", "Turn 1:2a"), ("Pit lane:5", "Pit lane:5")] {
        assert_eq!(square(&oval, old).marks, square(&mirrored, new).marks);
        assert!(centre(&mirrored, new).distance(Affine::FLIP_X * centre(&oval, old)) < 0.5, "{old}");
    }
    assert_eq!(mirrored.file().branches[0].leaves, "Grid straight:1a");
}

#[test]
fn the_image_and_the_decorations_go_along_and_text_stays_readable() {
    let background =
        Background { offset: Point::new(10.0, 20.0), scale: 2.0, angle: 30.0, ..Background::new("plan.png") };
    let text = Decoration::new(Shown::Text("Paddock".to_owned(), None), Point::new(50.0, 60.0));
    let dressed = after(OVAL, &[Edit::Background(Some(background.clone())), Edit::Decorations(vec![text])]);
    for transform in [Affine::FLIP_X, Affine::FLIP_Y, Affine::rotate(0.5).then_scale(2.0)] {
        let file = track(&after(&dressed, &[Edit::Transform(transform)])).file().clone();
        let pixel = Point::new(100.0, 40.0);
        let moved = file.background.unwrap().placement() * pixel;
        assert!(moved.distance(transform * (background.placement() * pixel)) < 1.0);
        assert!(file.decorations[0].at.distance(transform * Point::new(50.0, 60.0)) < 1.0);
        assert!(file.decorations[0].angle.abs() < 30.0);
    }
}

#[test]
fn a_section_that_gains_a_lane_moves_no_other() {
    let text = OVAL.replace("lanes = 2", "lanes = 2\nlane_width = 24");
    let oval = track(&text);
    for section in 0..oval.main_sections().len() {
        let mut lane_lengths: Vec<Vec<u32>> = oval.file().lane_lengths().collect();
        let last = lane_lengths[section][1];
        lane_lengths[section].push(last);
        let wider = track(&after(&text, &[Edit::Resize { usual_lanes: 2, lane_lengths }]));
        for square in oval
            .squares()
            .iter()
            .filter(|it| it.section != section && it.section < oval.main_sections().len())
        {
            assert!(
                centre(&wider, &square.name).distance(centre(&oval, &square.name)) < 1e-6,
                "{}",
                square.name
            );
        }
    }
}
