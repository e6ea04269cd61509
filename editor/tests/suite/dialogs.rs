//! The dialogs that import and export.

use crate::session::{GAME, Session};

const TWO_CIRCUITS: &str = r#"{"type": "FeatureCollection", "features": [
  {"type": "Feature", "properties": {"name": "Square Park"}, "geometry": {"type": "LineString",
   "coordinates": [[0, 0], [0.01, 0], [0.01, 0.01], [0, 0.01], [0, 0]]}},
  {"type": "Feature", "properties": {"name": "Long Meadow"}, "geometry": {"type": "LineString",
   "coordinates": [[1, 0], [1.02, 0], [1.02, 0.006], [1, 0.006], [1, 0]]}}]}"#;

fn wait_for_preview(session: &mut Session, size: &str) {
    session.wait_until("the preview", |session| session.shows(size));
}

#[test]
fn a_dropped_outline_is_previewed_set_up_and_imported() {
    let mut session = Session::with(&[("cup.rules", GAME)]);
    session.drop_file("parks.geojson", TWO_CIRCUITS.as_bytes());
    wait_for_preview(&mut session, " squares, 2 lanes");
    session.press("Circuit");
    session.press_containing("Long Meadow: a lap of 5.8 km");
    session.fill_in("Squares a lap", "90");
    session.press("Lanes of the import: more");
    session.press("Race the other way round");
    session.press("Trajectory");
    wait_for_preview(&mut session, "90 squares, 3 lanes");

    let preview = egui_kittest::kittest::Queryable::get_by_label(&session.harness, "Board").rect();
    let on_top_straight = |session: &Session| session.shows("Choose for me");
    for down in (0..preview.height() as usize / 2).step_by(12) {
        if !on_top_straight(&session) {
            session.click(preview.center_top() + egui::vec2(0.0, down as f32));
        }
    }
    wait_for_preview(&mut session, "90 squares, 3 lanes");
    session.press("Import");

    let (track, board) = (session.track(), session.board());
    assert_eq!((track.name(), track.length()), ("Long Meadow", 90));
    assert!(session.marked("line").is_empty() && !session.marked("red").is_empty());
    assert!(session.editor().workshop.track.document.is_unsaved());
    // The file goes anticlockwise, so reversed it runs east along the top, where the line was put.
    let first = board.layout.square(track.sections()[0].lanes[0][0]);
    assert!(first.heading.x > 0.9 && first.centre.y < board.layout.bounds().center().y);
}

#[test]
fn the_board_is_exported_as_tiles_or_as_a_picture() {
    let mut session = Session::drawing(crate::session::OVAL);
    session.shortcut(egui::Key::P);
    session.press("Letter");
    session.press("With the game's rules and cards");
    wait_for_preview(&mut session, "sheets of Letter");
    session.press("Save…");
    session.choose_file("board");
    assert!(std::fs::read(session.path("board.pdf")).unwrap().starts_with(b"%PDF"));

    session.shortcut(egui::Key::P);
    session.press("PNG, for a virtual tabletop");
    session.fill_in("Pixels", "640");
    wait_for_preview(&mut session, "A picture of 640 x");
    session.press("Save…");
    session.choose_file("board");
    assert_eq!(image::open(session.path("board.png")).unwrap().width(), 640);
}
