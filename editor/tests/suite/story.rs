//! A newcomer's first two minutes, through clicks, drags and keys alone.

use egui::{Key, pos2};

use crate::session::{GAME, Session};

#[test]
fn a_newcomer_draws_marks_saves_reopens_and_races() {
    let mut session = Session::with(&[("cup.rules", GAME)]);
    session.press("Start screen");
    session.press("New track");
    session.press("Mark it ready to race");
    let corners =
        [(330.0, 560.0), (900.0, 560.0), (940.0, 330.0), (720.0, 380.0), (620.0, 180.0), (300.0, 220.0)];
    corners.iter().chain(&corners[..1]).for_each(|&(x, y)| session.click(pos2(x, y)));
    assert!(session.track().is_closed() && session.marked("red").is_empty());

    let names = |session: &Session, section: usize, lane: usize| -> Vec<String> {
        let squares = &session.track().sections()[section].lanes[lane];
        squares.iter().map(|&id| session.track().square(id).name.clone()).collect()
    };
    let (straight, corner) = (names(&session, 0, 1), names(&session, 1, 0));
    session.press("Red square");
    session.drag_squares(&corner.iter().map(String::as_str).collect::<Vec<_>>());
    session.press("Corner limit");
    session.click_square(straight.last().unwrap());
    session.type_text("4");
    session.key(Key::Enter);
    session.press("Add pit lane");
    session.drag_squares(&[&straight[0], &straight[3], &straight[7]]);
    session.fill_in("Track name", "Kitchen Ring");
    session.shortcut(Key::S);
    session.choose_file("kitchen-ring");

    let mut session = Session::in_folder(&session.folder, &["cup.rules", "kitchen-ring.toml"]);
    assert_eq!(session.track().name(), "Kitchen Ring");
    let mut whole_corner = [corner, names(&session, 1, 1)].concat();
    whole_corner.sort();
    assert_eq!(session.marked("red"), whole_corner);
    assert_eq!(session.marked("limit").len(), 2);
    assert!(session.marked("limit").contains(&format!("{}=4", straight.last().unwrap())));
    assert_eq!((session.marked("pit_lane").len(), session.marked("pit_box").len()), (6, 2));

    session.press("Race!");
    assert_eq!(session.game().track().unwrap().name(), "Kitchen Ring");
    session.finish_race();
    assert!(session.shows(" wins"));
}
