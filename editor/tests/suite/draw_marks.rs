//! The brushes, maps, and the image to trace.

use chicane::picture::Shape;
use egui::{Key, PointerButton};

use crate::session::{GAME, OVAL, Session, png};

#[test]
fn a_flag_is_painted_by_a_fast_drag_toggled_by_a_click_and_rubbed_out_by_the_right_button() {
    let mut session = Session::drawing(OVAL);
    session.press("Red square");
    session.press("Square");
    session.drag_squares(&["Home:2a", "Home:6a"]);
    assert_eq!(session.marked("red"), ["Home:2a", "Home:3a", "Home:4a", "Home:5a", "Home:6a"]);
    session.click_square("Home:2a");
    session.drag_with(PointerButton::Secondary, &[session.square("Home:5a"), session.square("Home:8a")]);
    assert_eq!(session.marked("red"), ["Home:3a", "Home:4a"]);
    (0..3).for_each(|_| session.shortcut(Key::Z));
    assert_eq!(session.track_text(), OVAL);

    session.press("Section");
    session.click_square("East:4b");
    assert_eq!(session.marked("red").len(), 21);
    assert!(session.track_text().contains("marks = { red = true }"));
}

#[test]
fn a_limit_is_typed_on_a_row_or_a_square() {
    let mut session = Session::drawing(OVAL);
    session.key(Key::Num2);
    session.click_square("Home:9a");
    session.type_text("1");
    session.type_text("2");
    session.key(Key::Enter);
    assert_eq!(session.marked("limit"), ["Home:9a=12", "Home:9b=12"]);
    session.shortcut(Key::Z);
    assert_eq!(session.track_text(), OVAL);

    session.press("Square");
    session.click_square("East:3b");
    session.type_text("4");
    session.click_square("Back:3a");
    session.type_text("6");
    session.key(Key::Enter);
    assert_eq!(session.marked("limit"), ["Back:3a=6", "East:3b=4"]);
}

#[test]
fn a_trajectory_keeps_to_one_square_of_each_row() {
    let mut session = Session::drawing(OVAL);
    session.press("Trajectory");
    session.drag_squares(&["Home:1a", "Home:4a"]);
    session.drag_squares(&["Home:3b", "Home:5b"]);
    assert_eq!(session.marked("line"), ["Home:1a", "Home:2a", "Home:3b", "Home:4b", "Home:5b"]);
}

#[test]
fn a_mark_that_names_a_square_is_dragged_to_it_and_the_eraser_takes_everything() {
    let mut session = Session::drawing(OVAL);
    session.press("Jump");
    session.drag_squares(&["Home:3b", "Home:6b", "Back:2a"]);
    session.click_square("Home:4b");
    session.click_square("West:1a");
    assert_eq!(session.marked("jump"), ["Home:3b>Back:2a", "Home:4b>West:1a"]);
    session.press("Red square");
    session.press("Square");
    session.click_square("Home:3b");
    session.key(Key::E);
    session.drag_squares(&["Home:2b", "Home:5b"]);
    assert_eq!(session.track_text(), OVAL);
}

#[test]
fn the_grid_is_placed_in_order_and_closes_up() {
    let mut session = Session::drawing(OVAL);
    session.press("Starting grid");
    ["West:9b", "West:11a", "West:7b", "West:11a"].iter().for_each(|square| session.click_square(square));
    assert_eq!(session.marked("grid"), ["West:7b=2", "West:9b=1"]);
    assert!(session.shows("The grid has 2 squares, but a full game has 4 pieces"));
    session.press("Back to automatic");
    assert_eq!(session.track_text(), OVAL);
}

#[test]
fn a_new_mark_in_the_rules_is_a_new_brush_at_once() {
    let mut session = Session::drawing(OVAL);
    assert!(!session.shows("Oil slick"));
    session.press("Rules");
    session.press("Rules text");
    session.shortcut(Key::End);
    session.type_text("mark oil \"Oil slick\", colour black, style stripes");
    session.press("Draw");
    session.press("Oil slick");
    session.click_square("Back:3a");
    assert_eq!(session.marked("oil"), ["Back:3a"]);
    let look = session.board().looks().into_iter().find(|look| look.name == "oil").unwrap();
    assert_eq!(look.style, chicane::track::MarkStyle::Stripes);
}

#[test]
fn a_map_is_sized_painted_and_given_starts() {
    let game = GAME.replace("mark jump: square \"Jump\"", "mark start: number \"Start\"");
    let mut session = Session::with(&[("cup.rules", &game.replace("test-oval", "test-map"))]);
    session.press("File");
    session.press("New map");
    session.fill_in("Columns", "4");
    session.fill_in("Rows", "3");
    session.drag_squares(&["c1", "d1"]);
    session.press("Red square");
    session.drag_squares(&["b1", "b3"]);
    session.press("Start");
    for square in ["a1", "d3"] {
        session.click_square(square);
        session.key(Key::Enter);
    }
    assert!(session.track_text().contains("1 r _ _\n. r . .\n. r . 2\n"), "{}", session.track_text());
    session.press("Columns: fewer");
    assert!(session.shows("start on d3"));
}

#[test]
fn an_image_is_dropped_moved_and_stays_in_reach_of_the_saved_track() {
    let mut session = Session::with(&[("cup.rules", GAME)]);
    session.shortcut(Key::N);
    session.drop_file("plan.png", &png(50, 20));
    let background =
        |session: &Session| session.editor().workshop.track.file().unwrap().background.clone().unwrap();
    // It fills the width of the blank page, 1,000 by 700.
    assert_eq!((background(&session).scale, background(&session).offset), (20.0, (0.0, 150.0).into()));

    session.press("Move image");
    session.drag(&[session.at(500.0, 300.0), session.at(600.0, 300.0)]);
    assert!((background(&session).offset.x - 100.0).abs() < 1.5);
    session.fill_in("Scale", "10");
    assert_eq!(background(&session).scale, 10.0);
    session.shortcut(Key::S);
    session.choose_file("traced.toml");
    assert!(session.read("traced.toml").contains("path = \"plan.png\""));
    assert!(!session.shows("Cannot show the image"));

    session.drop_file("broken.jpg", b"\xff\xd8\xff nonsense");
    assert!(session.shows("Cannot show the image"));
    assert_eq!(background(&session).path, "plan.png");
}

#[test]
fn a_motor_game_is_offered_the_others_marks_and_a_limit_may_be_typed_as_its_sign_shows_it() {
    let variant = "language 1\ngame \"Mine\" extends \"trajectory\"\n";
    let mut session = Session::with(&[("mine.rules", variant), ("track.toml", OVAL)]);
    session.press("Red square");
    session.click_square("Back:2a");
    assert_eq!(session.marked("red"), ["Back:2a", "Back:2b"]);
    session.press("Speed limit");
    session.click_square("Home:9a");
    session.type_text("120");
    assert_eq!(session.marked("limit"), ["Home:9a=4", "Home:9b=4"]);
}

#[test]
fn an_image_shows_through_the_points_of_a_map() {
    let mut session = Session::with(&[("cup.rules", GAME)]);
    session.press("File");
    session.press("New map");
    let is_solid = |session: &Session| {
        let scene = session.board().scene(false);
        scene.shapes.iter().any(|shape| matches!(shape, Shape::Polygon { paint, .. } if paint.opacity > 128))
    };
    assert!(is_solid(&session));
    session.drop_file("plan.png", &png(50, 20));
    assert!(!is_solid(&session));
}

#[test]
fn points_are_dragged_back_into_a_map_and_named_meanwhile() {
    let mut session =
        Session::drawing("name = \"Gaps\"\n[map]\nrows = \"\"\"\n. _ _\n. . .\n. _ _\n\"\"\"\n");
    let down = session.square("a3") - session.square("a2");
    let (from, to) = (session.square("b2") + down, session.square("c2") + down);
    session.button(from, PointerButton::Primary, true);
    session.harness.hover_at(to);
    session.settle();
    assert!(session.shows("c3"));
    session.button(to, PointerButton::Primary, false);
    session.settle();
    assert!(session.track_text().contains(". _ _\n. . .\n. . .\n"), "{}", session.track_text());
}

#[test]
fn half_a_jump_is_given_up_when_squares_come_or_go() {
    let mut session = Session::drawing(OVAL);
    session.press("Jump");
    session.click_square("West:9b");
    session.press("Lanes: fewer");
    session.click_square("Home:1a");
    assert!(session.marked("jump").is_empty());
    session.click_square("Home:5a");
    assert_eq!(session.marked("jump"), ["Home:1a>Home:5a"]);
}
