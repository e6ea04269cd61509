//! The editor knows whose it is: what was open, which files are the user's, and what goes with what.

use std::fs;

use chicane::files::FileKind;
use chicane_editor::command::View;
use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::session::{GAME, OVAL, Session};

fn titles(session: &Session) -> [String; 2] {
    [FileKind::Rules, FileKind::Track].map(|kind| session.editor().workshop.title(kind))
}

fn pick(session: &mut Session, picker: &str, title: &str) {
    session.press(picker);
    // It may lie below the end of the menu.
    session.harness.get_all_by_label(title).next_back().unwrap().click_accesskit();
    session.settle();
    session.key(Key::Escape);
}

fn top_of(session: &Session, label: &str) -> f32 {
    session.harness.get_all_by_label(label).next_back().unwrap().rect().top()
}

#[test]
fn the_editor_reopens_what_it_had_unless_that_is_gone() {
    let mut session = Session::drawing(OVAL);
    session.press("Rules");
    let again = Session::in_folder(&session.folder, &[]);
    assert_eq!(
        (titles(&again), again.editor().view),
        (["Test Cup", "Plain Oval"].map(String::from), View::Rules)
    );

    fs::remove_file(session.path("track.toml")).unwrap();
    let again = Session::in_folder(&session.folder, &[]);
    assert_eq!((&*titles(&again)[0], again.editor().view), ("Test Cup", View::Start));
    assert!(!again.shows("Dismiss"));
}

#[test]
fn my_games_and_tracks_come_first_with_the_rest_of_their_project() {
    let mut session = Session::with(&[]);
    for folder in ["rules", "tracks"] {
        fs::create_dir(session.path(folder)).unwrap();
    }
    fs::write(session.path("rules/cup.rules"), GAME).unwrap();
    fs::write(session.path("tracks/other.toml"), OVAL.replace("Plain Oval", "Never Opened")).unwrap();
    session.drop_file("tracks/ring.toml", OVAL.as_bytes());
    session.shortcut(Key::H);
    session.wait_until("the tiles", |session| session.shows("Never Opened"));
    let order = ["Test Cup", "Plain Oval", "Gear Race"].map(|label| top_of(&session, label));
    assert!(order[0] == order[1] && order[1] < order[2], "{order:?}");

    session.press("Never Opened");
    assert_eq!((&*titles(&session)[1], session.editor().view), ("Never Opened", View::Draw));
    session.press("Track");
    assert!(top_of(&session, "Plain Oval") < top_of(&session, "Bahrain"));
}

#[test]
fn a_track_remembers_its_game_unless_it_comes_with_another() {
    let mut session = Session::with(&[("track.toml", OVAL)]);
    fs::write(session.path("cup.rules"), GAME).unwrap();
    pick(&mut session, "Game", "Gear Race");
    // A game that cannot be played on it is only a slip.
    pick(&mut session, "Game", "Two Tanks");
    assert_eq!(titles(&Session::in_folder(&session.folder, &["track.toml"])), ["Gear Race", "Plain Oval"]);
    assert_eq!(titles(&Session::in_folder(&session.folder, &["cup.rules", "track.toml"]))[0], "Test Cup");
    assert_eq!(titles(&Session::in_folder(&session.folder, &["track.toml"]))[0], "Test Cup");
}

#[test]
fn a_game_s_tile_keeps_my_circuit_only_if_it_can_be_played_there() {
    let mut session = Session::with(&[("track.toml", OVAL)]);
    for (tile, track) in [("Gear Race", "Plain Oval"), ("Two Tanks", "Canyon")] {
        session.shortcut(Key::H);
        session.wait_until("the tiles", |session| session.shows("Mine"));
        session.harness.get_by_label(tile).click_accesskit();
        session.settle();
        assert_eq!(titles(&session), [tile, track]);
    }
}

#[test]
fn a_pairing_that_cannot_work_says_why_and_offers_two_that_do() {
    for (offer, pair) in [
        ("Play it on Canyon", ["Two Tanks", "Canyon"]),
        ("Play Sprint Cup here", ["Sprint Cup", "Plain Oval"]),
    ] {
        let mut session = Session::with(&[("track.toml", OVAL)]);
        pick(&mut session, "Game", "Two Tanks");
        session.press("Race!");
        assert!(session.editor().table.game().is_none());
        assert!(session.shows("Two Tanks is played on a map, and Plain Oval is a road."));
        session.press(offer);
        assert_eq!(titles(&session), pair);
        session.press("Race!");
        assert!(session.editor().table.game().is_some());
    }
}

#[test]
fn a_fault_that_a_missing_mark_would_cause_is_told_before_the_race() {
    let boxed =
        GAME.replace("place car on grid", "place car on first(square in squares where square has limit)");
    let mut session = Session::with(&[("cup.rules", &boxed), ("track.toml", OVAL)]);
    session.press("Play");
    assert!(session.shows("Test Cup cannot be played on Plain Oval") && session.shows("“Corner limit”"));
}

#[test]
fn a_new_map_brings_a_game_that_starts_on_its_grid() {
    let mut session = Session::drawing(OVAL);
    session.press("File");
    session.press("New map");
    assert_eq!(titles(&session), ["Two Tanks", "New map"]);
    session.press("Starting grid");
    session.click_square("b2");
    session.click_square("k7");
    session.press("Race!");
    let placed = |session: &Session| -> Vec<String> {
        let Some(game) = session.editor().table.game() else { return Vec::new() };
        let squares = game.view(chicane::Viewer::Referee).pieces.into_iter().filter_map(|piece| piece.square);
        squares.map(|square| session.track().square_name(square).to_owned()).collect()
    };
    session.wait_until("the tanks", |session| placed(session).len() == 2);
    let log = session.editor().table.game().unwrap().transcript();
    assert!(log.contains("starts on b2") && log.contains("starts on k7"), "{log}");
}

#[test]
fn the_header_names_the_race_on_the_table() {
    let rules = chicane::Rules::open("gear-race", &chicane::BuiltIns).unwrap();
    let track = rules.default_track(&chicane::BuiltIns).unwrap();
    let save =
        chicane::Game::new(&rules, track, &chicane::Setup::new(2, chicane::Driver::Human)).unwrap().save();
    let mut session = Session::drawing(OVAL);
    let header = |session: &Session| {
        ["Game", "Track"].map(|picker| {
            let mut nodes = session.harness.get_all_by_label(picker);
            nodes.find_map(|node| node.accesskit_node().description()).unwrap()
        })
    };
    session.drop_file("friend.chicane", save.as_bytes());
    session.wait_until("the race", |session| session.editor().table.game().is_some());
    assert_eq!(header(&session), ["Gear Race", "Harbour Park"]);
    session.press("Draw");
    assert_eq!(header(&session), ["Test Cup", "Plain Oval"]);
}

#[test]
fn draw_says_when_the_game_ignores_the_brush_in_hand() {
    let mut session = Session::with(&[("track.toml", OVAL)]);
    session.press("Corner limit");
    assert!(!session.shows("ignores"));
    session.press("Red square");
    assert!(session.shows("Sprint Cup ignores “Red square”. It counts in "), "{:?}", session.labels());
}

#[test]
fn the_first_race_on_a_new_circuit_is_one_lap_with_a_full_grid_and_has_a_winner() {
    let mut session = Session::with(&[]);
    session.shortcut(Key::N);
    for (x, y) in [(100.0, 600.0), (900.0, 600.0), (850.0, 100.0), (500.0, 350.0), (150.0, 100.0)] {
        session.click(session.at(x, y));
    }
    session.key(Key::Enter);
    session.press("Race!");
    let mut setup = session.game().setup().clone();
    assert_eq!((setup.seats.len(), setup.settings.get("laps")), (6, Some(&1)));

    setup.seats[0].driver = chicane::Driver::Random;
    setup.seed = 1;
    let mut race =
        chicane::Match::new(session.game().rules(), session.game().track().cloned(), &setup).unwrap();
    race.play_on().unwrap();
    let table = race.view(chicane::Viewer::Onlooker).table;
    assert!(table.round < 30 && table.players.iter().any(|player| player.has_won), "round {}", table.round);
}

#[test]
fn no_way_on_appears_under_the_last_click() {
    let rules = r#"language 1
game "Once"
players 1
action round {
  for player in players {
    player chooses "Go?" {
      "Yes" { win player }
      "No" { end }
    }
  }
}"#;
    let mut session = Session::setting_up(rules);
    session.play("Start the race");
    let click = session.place_of("Yes");
    session.play("Yes");
    assert!(session.shows("Race again"));
    session.click(click);
    assert_eq!(session.game().status(), chicane::Status::Over);
}

#[test]
fn qualifying_can_be_left_to_a_bot_which_hands_back_for_the_race() {
    let mut session =
        Session::setting_up("language 1\ngame \"Short\" extends \"trajectory\"\nreplace players 2");
    session.press("Start the race");
    session.pick("Speed", "Instant");
    session.wait_for_table();
    session.play("Leave qualifying to a bot");
    let table = session.game().view(chicane::Viewer::Referee);
    assert_eq!(session.game().status(), chicane::Status::Decision { seat: 0 });
    assert!(table.pieces.iter().all(|piece| piece.square.is_some()) && table.round <= 1);
    assert!(!session.shows("Leave qualifying"));
}

#[test]
fn the_scenery_is_chosen_in_draw_and_stands_round_the_race() {
    let mut session = Session::drawing(OVAL);
    session.pick("Scenery", "Desert");
    assert!(session.track_text().contains("scenery = \"desert\""), "{}", session.track_text());
    let in_play = chicane_editor::board::Board::for_play(std::sync::Arc::clone(&session.board().track), &[]);
    let (in_play, in_draw) = (in_play.scene(false), session.board().scene(false));
    assert!(in_play.ground == in_draw.ground && in_play.shapes.len() > in_draw.shapes.len());
}

#[test]
fn each_of_a_player_s_pieces_wears_the_number_in_its_name() {
    let mut session = Session::setting_up(&crate::table::DASH.replace("piece car {", "piece car, 2 each {"));
    session.play("Start the race");
    let (squares, screen) = (session.on_table("Home:1a"), &session.harness.output().shapes);
    let worn = screen.iter().filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) if text.pos.distance(squares) < 30.0 => text.galley.text().parse::<u8>().ok(),
        _ => None,
    });
    let mut worn: Vec<u8> = worn.collect();
    worn.sort_unstable();
    assert_eq!(worn, [1, 1, 2, 2]);
}
