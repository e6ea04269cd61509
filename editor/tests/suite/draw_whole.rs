//! What Draw does to a whole track: marking it again, turning it, decorating it, and lines across it.

use chicane::track::{Direction, MarkValue, Scenery, Shown};
use egui::{Key, PointerButton, vec2};

use crate::session::{GAME, OVAL, Session, png};

fn marked_again() -> Session {
    let mut session = Session::drawing(OVAL);
    session.press("Mark again");
    session
}

#[test]
fn mark_again_follows_the_road_and_reversing_takes_the_limits_to_the_new_entries() {
    let mut session = marked_again();
    assert_eq!(session.marked("red").len(), 2 * 21);
    let rows = |session: &Session| {
        let mut rows: Vec<String> =
            session.marked("limit").iter().map(|it| it[..it.find('=').unwrap() - 1].to_owned()).collect();
        rows.sort();
        rows.dedup();
        rows
    };
    assert_eq!(rows(&session), ["Back:10", "Home:10"]);
    session.press("Reverse");
    assert_eq!(rows(&session), ["Back:10", "Home:10"]);
    assert!(!session.shows("stops short"));
}

#[test]
fn a_section_that_loses_a_lane_keeps_the_racing_line_whole() {
    let mut session = Session::drawing(&OVAL.replace("through = [[", "at.b = { line = true }\nthrough = [["));
    let before = session.square("Home:5a");
    session.click_square("Back:5a");
    session.press("Lanes here: fewer");
    session.press("Drop them");
    assert_eq!(session.marked("line").iter().filter(|name| name.starts_with("Back")).count(), 10);
    assert!(!session.shows("stops short") && session.square("Home:5a").distance(before) < 0.5);
}

#[test]
fn a_gap_in_the_racing_line_is_reported() {
    let mut session = marked_again();
    let on_line = session.marked("line").into_iter().find(|name| name.starts_with("Back:5")).unwrap();
    session.press("Trajectory");
    session.click_square(&on_line);
    assert!(session.shows("“Trajectory” stops short at Back:4"));
}

#[test]
fn a_track_is_turned_mirrored_and_scaled() {
    let mut session = Session::drawing(OVAL);
    let size = |session: &Session| session.board().layout.bounds().size();
    let before = size(&session);
    for item in ["Turn a quarter right", "Mirror", "Larger"] {
        session.press("More…");
        session.press(item);
    }
    assert_eq!(session.sections(), ["Home 10/10", "East 9/12", "Back 10/10", "West 9/12"]);
    // The middle of the road grows by a tenth, and the two lanes stay 48 wide.
    assert!((size(&session).height - (1.1 * (before.width - 48.0) + 48.0)).abs() < 2.0);
    assert!(session.track_text().contains("# no marks yet"));
}

#[test]
fn text_scenery_and_a_picture_are_placed_moved_and_removed() {
    let mut session = Session::drawing(OVAL);
    session.key(Key::T);
    session.click(session.at(150.0, 70.0));
    session.fill_in("Its text", "Paddock");
    session.press("Lake");
    session.click(session.at(300.0, 130.0));
    session.drag(&[session.at(150.0, 70.0), session.at(120.0, 70.0), session.at(60.0, 70.0)]);
    let decorations = session.track().file().decorations.clone();
    assert_eq!(decorations[0].shows, Shown::Text("Paddock".to_owned(), None));
    assert!((decorations[0].at.x - 60.0).abs() < 2.0);
    assert_eq!(decorations[1].shows, Shown::Scenery(Scenery::Lake));
    session.key(Key::Delete);
    assert_eq!(session.track().file().decorations.len(), 1);

    std::fs::write(session.path("logo.png"), png(8, 8)).unwrap();
    session.press("Picture…");
    session.choose_file("logo.png");
    assert_eq!(session.track().file().decorations[1].picture(), Some("logo.png"));
    let shapes = &session.board().scene(false).shapes;
    assert!(shapes.iter().any(|shape| matches!(shape, chicane::picture::Shape::Picture { .. })));
}

#[test]
fn a_line_between_rows_is_painted_typed_on_and_rubbed_out() {
    let game = GAME.replace("mark jump", "mark corner: number \"Corner line\", between rows\nmark jump");
    let mut session = Session::with(&[("cup.rules", &game), ("track.toml", OVAL)]);
    session.press("Corner line");
    let between = session.square("Home:4a").lerp(session.square("Home:5a"), 0.4);
    session.click(between);
    session.type_text("3");
    session.key(Key::Enter);
    assert!(session.track_text().contains("before.5 = { corner = 3 }"), "{}", session.track_text());
    assert_eq!(session.track().lines()[0].marks["corner"], MarkValue::Number(3));
    session.drag_with(PointerButton::Secondary, &[between - vec2(0.0, 6.0), between + vec2(0.0, 6.0)]);
    assert_eq!(session.track_text(), OVAL);
}

#[test]
fn a_stroke_under_a_bridge_stays_on_its_road() {
    let eight = "lanes = 2\nlane_width = 24\nsection = [\n\
        { name = 'Under', squares = 10, through = [[-106, -106]] },\n\
        { name = 'East', squares = [17, 21], through = [[106, 106], [212, 150], [362, 0], [212, -150]] },\n\
        { name = 'Over', squares = 10, through = [[106, -106]] },\n\
        { name = 'West', squares = [21, 17], through = [[-106, 106], [-212, 150], [-362, 0], [-212, -150]] },\n]";
    for road in ["Under", "Over"] {
        let mut session = Session::drawing(eight);
        session.press("Red square");
        session.press("Square");
        session.drag_squares(&[&format!("{road}:2a"), &format!("{road}:9a")]);
        assert_eq!(session.marked("red"), (2..=9).map(|row| format!("{road}:{row}a")).collect::<Vec<_>>());
    }
}

#[test]
fn a_drag_on_a_map_places_its_finish_line() {
    let mut session = Session::drawing("[map]\nrows = '''\n. . . . .\n. _ _ _ .\n. . . . .\n'''\n");
    session.key(Key::F);
    session.drag_squares(&["c3", "e3"]);
    assert_eq!(
        (session.track().map_line().unwrap().heading, session.track().length()),
        (Direction::East, 12)
    );
}
