//! The tools that shape a track.

use chicane::track::Side;
use egui::{Event, Key, Modifiers, PointerButton, pos2, vec2};
use kurbo::Point;

use crate::session::{GAME, OVAL, Session};

fn points(session: &Session, road: usize) -> Vec<Point> {
    session.track().file().roads().nth(road).unwrap().through.clone()
}

fn assert_near(point: Point, x: f64, y: f64) {
    assert!(point.distance(Point::new(x, y)) < 1.5, "{point} is not near ({x}, {y})");
}

fn marked_oval() -> String {
    OVAL.replace(
        "through = [[300, 0], [400, 100]]",
        "through = [[300, 0], [400, 100]]\nat.12a = { limit = 4 }",
    )
}

fn blank() -> Session {
    let mut session = Session::with(&[("cup.rules", GAME)]);
    session.shortcut(Key::N);
    session
}

#[test]
fn a_freehand_loop_becomes_a_marked_circuit_with_fewer_squares_inside() {
    let mut session = blank();
    // Clockwise on screen, and a little past its beginning, as a hand does it.
    let shaky = |step: u8| {
        let angle = f32::from(step) * std::f32::consts::TAU / 60.0;
        let corner = |along: f32| along.signum() * along.abs().powf(0.45);
        pos2(600.0 + 300.0 * corner(angle.cos()), 390.0 + 170.0 * corner(angle.sin()) + f32::from(step % 3))
    };
    session.drag(&(0..=62).map(shaky).collect::<Vec<_>>());
    let track = session.track();
    assert!(track.is_closed() && track.file().sketch.is_empty());
    let corners: Vec<_> =
        track.sections().iter().filter(|it| it.lanes[0].len() != it.lanes.last().unwrap().len()).collect();
    assert!(corners.len() >= 2, "{:?}", session.sections());
    assert!(corners.iter().all(|corner| corner.lanes[1].len() < corner.lanes[0].len()));
    assert!(["red", "limit", "line", "pit_box"].iter().all(|mark| !session.marked(mark).is_empty()));
    assert!(session.board().layout.faults().is_empty());
}

#[test]
fn clicked_points_can_end_as_an_open_road() {
    let mut session = blank();
    for at in
        [pos2(250.0, 600.0), pos2(900.0, 560.0), pos2(320.0, 330.0), pos2(500.0, 120.0), pos2(900.0, 180.0)]
    {
        session.click(at);
    }
    session.key(Key::Backspace);
    assert_eq!(session.editor().workshop.track.file().unwrap().sketch.len(), 4);
    assert!(session.shows("The road is not finished"));
    session.press("Finish as an open road");
    assert!(!session.track().is_closed());
    session.press("A closed lap");
    assert!(session.track().is_closed());
}

#[test]
fn dragging_a_point_is_one_step_and_moves_no_mark() {
    let mut session = Session::drawing(&marked_oval());
    session.drag(&[
        session.at(400.0, 100.0),
        session.at(410.0, 90.0),
        session.at(380.0, 110.0),
        session.at(370.0, 120.0),
    ]);
    assert_near(points(&session, 1)[1], 370.0, 120.0);
    assert_eq!(session.marked("limit"), ["East:12a=4"]);
    assert_eq!(session.sections(), ["Home 10/10", "East 12/9", "Back 10/10", "West 12/9"]);
    session.shortcut(Key::Z);
    assert_eq!(session.track_text(), marked_oval());
    session.harness.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    session.settle();
    assert_near(points(&session, 1)[1], 370.0, 120.0);
}

#[test]
fn escape_gives_up_a_drag() {
    let mut session = Session::drawing(OVAL);
    session.button(session.at(400.0, 100.0), PointerButton::Primary, true);
    session.harness.hover_at(session.at(350.0, 100.0));
    session.settle();
    assert!(session.shows("East:"), "the road has not followed the pointer");
    session.key(Key::Escape);
    session.button(session.at(340.0, 100.0), PointerButton::Primary, false);
    session.settle();
    assert_eq!(session.track_text(), OVAL);
    assert_eq!(session.editor().workshop.track.document.redo_label(), None);
}

#[test]
fn points_are_added_by_double_click_or_by_pulling_the_road_and_deleted_by_key() {
    let mut session = Session::drawing(OVAL);
    session.double_click(session.at(150.0, 6.0));
    assert_near(points(&session, 0)[1], 150.0, 0.0);
    session.key(Key::Delete);
    assert_eq!(session.track_text(), OVAL);

    session.drag(&[session.at(100.0, 205.0), session.at(100.0, 180.0), session.at(100.0, 165.0)]);
    assert_near(points(&session, 2)[1], 100.0, 160.0);
}

#[test]
fn a_band_selects_several_points_which_move_together() {
    let mut session = Session::drawing(OVAL);
    session.harness.event(Event::ModifiersChanged(Modifiers::SHIFT));
    let (from, to) = (session.at(260.0, -60.0), session.at(440.0, 240.0));
    session.harness.hover_at(from);
    for (pos, pressed) in [(from, true), (to, false)] {
        session.harness.hover_at(pos);
        session.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::SHIFT,
        });
    }
    session.harness.event(Event::ModifiersChanged(Modifiers::NONE));
    session.settle();
    session.drag(&[session.at(300.0, 0.0), session.at(240.0, 0.0)]);
    assert_near(points(&session, 1)[1], 340.0, 100.0);
    assert_near(points(&session, 2)[0], 240.0, 200.0);
    assert_near(points(&session, 3)[0], 0.0, 200.0);
}

#[test]
fn a_track_typed_with_no_points_gets_them_at_the_first_drag() {
    let typed: String =
        OVAL.lines().filter(|line| !line.starts_with("through")).map(|line| format!("{line}\n")).collect();
    let mut session = Session::drawing(&typed);
    let (first, far) = (session.board().through(0)[0], session.board().through(2)[0]);
    session.drag(&[session.at(first.x, first.y), session.at(first.x + 20.0, first.y)]);
    assert_near(points(&session, 0)[0], first.x + 20.0, first.y);
    assert_near(points(&session, 2)[0], far.x, far.y);
}

#[test]
fn sections_split_merge_and_take_new_names() {
    let mut session = Session::drawing(OVAL);
    session.key(Key::S);
    session.click(session.at(120.0, 5.0));
    assert_eq!(session.sections()[..2], ["Home 4/4", "Home 2 6/6"]);
    assert_near(points(&session, 1)[0], 120.0, 0.0);
    session.wait(1.0);
    session.click(session.at(122.0, 5.0));
    assert_eq!(session.track_text(), OVAL);

    session.key(Key::V);
    session.click_square("East:3a");
    session.fill_in("Section name", "Parabolica");
    assert_eq!(session.sections()[1], "Parabolica 12/9");
    session.fill_in("Section name", "Back");
    assert!(session.shows("Two parts of the track are called Back"));
    assert_eq!(session.sections()[1], "Parabolica 12/9");
}

#[test]
fn the_right_button_offers_what_fits_the_place() {
    let mut session = Session::drawing(OVAL);
    session.drag_with(PointerButton::Secondary, &[session.at(90.0, 205.0)]);
    session.press("Split here");
    assert_eq!(session.sections()[2..4], ["Back 7/7", "Back 2 3/3"]);
}

#[test]
fn a_resize_that_would_drop_a_mark_asks_first() {
    let mut session = Session::drawing(&marked_oval());
    session.click_square("East:3a");
    session.press("Lane b, right: more");
    assert_eq!(session.sections()[1], "East 12/10");
    session.press("Lane a, left: fewer");
    assert!(session.shows("limit on East:12a"));
    session.press("Cancel");
    assert_eq!(session.marked("limit"), ["East:12a=4"]);
    session.press("Squares: fewer");
    session.press("Drop them");
    assert_eq!(session.sections()[1], "East 11/9");
    assert!(session.marked("limit").is_empty());
}

#[test]
fn another_lane_is_shorter_still_on_the_inside_of_a_corner() {
    let mut session = Session::drawing(OVAL);
    session.press("Lanes: more");
    // Half a turn makes each lane π lane widths shorter: 2.5 squares, rounded up.
    assert_eq!(session.sections(), ["Home 10/10/10", "East 12/9/6", "Back 10/10/10", "West 12/9/6"]);
    session.click_square("Home:5a");
    session.press("Lanes here: fewer");
    assert_eq!(session.sections()[0], "Home 10/10");
}

#[test]
fn even_out_fits_the_squares_to_the_shape() {
    let mut session = Session::drawing(&OVAL.replace("squares = 10", "squares = 4").replace("[12, 9]", "7"));
    assert!(session.shows("Squares are stretched in Home and Back"));
    session.press("Even out");
    // A half circle of radius 100 has lanes of 112π and 88π, which hold 11.7 and 9.2 squares of 30.
    assert_eq!(session.sections(), ["Home 10/10", "East 12/9", "Back 10/10", "West 12/9"]);
}

#[test]
fn the_finish_line_moves_and_the_direction_reverses() {
    let mut session = Session::drawing(&marked_oval());
    let limit = session.square("East:12a");
    session.press("Finish line");
    session.click(session.at(210.0, 195.0));
    assert_eq!(session.sections(), ["Back 2 7/7", "West 12/9", "Home 10/10", "East 12/9", "Back 3/3"]);
    session.press("Reverse");
    assert_eq!(session.sections(), ["Back 3/3", "East 9/12", "Home 10/10", "West 9/12", "Back 2 7/7"]);
    assert_eq!(session.track().sections()[1].inside, Side::Left);
    assert_eq!(session.marked("limit"), ["East:1b=4"]);
    assert!(session.square("East:1b").distance(limit) < 1.0);
}

#[test]
fn a_pit_lane_is_one_drag_in_either_direction_and_is_then_shaped() {
    let mut session = Session::drawing(OVAL);
    session.press("Add pit lane");
    session.drag_squares(&["Home:9b", "Home:5b", "Home:2b"]);
    let branch = &session.track().file().branches[0];
    assert_eq!((&*branch.leaves, &*branch.joins), ("Home:2b", "Home:9b"));
    assert_eq!(session.marked("pit_lane").len(), 6);
    assert_eq!(session.marked("pit_box"), ["Pit lane:3a", "Pit lane:4a"]);

    let point = session.board().through(4)[0];
    session.drag(&[session.at(point.x, point.y), session.at(point.x, point.y + 25.0)]);
    assert_near(points(&session, 4)[0], point.x, point.y + 25.0);
    session.drag_squares(&["Home:9b", "Home:10b"]);
    assert_eq!(session.track().file().branches[0].joins, "Home:10b");
    session.press("Remove");
    assert_eq!(session.track_text(), OVAL);
}

#[test]
fn a_gesture_across_the_infield_gives_a_short_cut_of_that_shape() {
    let mut session = Session::drawing(OVAL);
    session.key(Key::P);
    session.drag(&[session.square("Home:6b"), session.at(240.0, 100.0), session.square("Back:5b")]);
    let branch = &session.track().file().branches[0];
    assert_eq!((&*branch.leaves, &*branch.joins), ("Home:6b", "Back:5b"));
    // Two legs of 116 make 7.7 steps of 30, so seven squares lie between the ends.
    assert_eq!(session.sections()[4], "Short cut 7");
    assert!(session.marked("pit_lane").is_empty() && session.marked("pit_box").is_empty());
    assert!(branch.road.through.iter().all(|point| point.x > 190.0));
}

#[test]
fn the_view_pans_zooms_and_fits() {
    let mut session = Session::drawing(OVAL);
    let (home, back) = (session.square("Home:1a"), session.square("Back:1a"));
    let infield = session.at(150.0, 100.0);
    session.drag(&[infield, infield + vec2(20.0, 0.0), infield + vec2(60.0, 0.0)]);
    assert!(session.square("Home:1a").distance(home + vec2(60.0, 0.0)) < 1.0);
    session.press_containing("Zoom in");
    assert!(
        (session.square("Home:1a").distance(session.square("Back:1a")) / home.distance(back) - 1.4).abs()
            < 0.01
    );
    session.shortcut(Key::Num0);
    assert!(session.square("Home:1a").distance(home) < 0.1);
    assert_eq!(session.track_text(), OVAL);
}

#[test]
fn a_problem_is_listed_and_a_click_goes_to_its_place() {
    let cut = |from: &str, to: &str| {
        format!("\n[[link]]\nfrom = \"Back:4{from}\"\nto = \"Back:5{to}\"\nkind = \"none\"\n")
    };
    let mut session =
        Session::drawing(&[OVAL, &cut("a", "a"), &cut("a", "b"), &cut("b", "a"), &cut("b", "b")].concat());
    session.press_containing("The track cannot be lapped: no way leads on from Back:4b");
    assert!(session.square("Back:4b").distance(session.editor().draw.view.camera().screen.center()) < 1.0);

    let mut session = Session::drawing(&OVAL.replace("200]", "30]").replace("100]", "15]"));
    assert!(session.shows("Squares overlap in Home"));
    session.press_containing("No square has “Red square”");
    session.click_square("Home:5a");
    assert_eq!(session.marked("red"), ["Home:5a", "Home:5b"]);
}

#[test]
fn an_idle_window_asks_for_no_frames() {
    let mut session = Session::drawing(OVAL);
    session.drag(&[session.at(400.0, 100.0), session.at(380.0, 100.0)]);
    for view in [Key::Num1, Key::Num2, Key::H] {
        session.shortcut(view);
        if view == Key::Num2 {
            session.press("Rules text");
            session.type_text(" ");
        }
        session.wait(8.0);
        let root = &session.harness.output().viewport_output[&egui::ViewportId::ROOT];
        assert_eq!(
            root.repaint_delay,
            std::time::Duration::MAX,
            "{:?}",
            session.harness.ctx.repaint_causes()
        );
    }
}
