//! The Rules view.

use std::fs;

use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::session::{GAME, Session};

fn at_the_end(game: &str) -> Session {
    let mut session = Session::with(&[("cup.rules", game)]);
    session.press("Rules text");
    session.shortcut(Key::End);
    session
}

#[test]
fn an_error_shows_after_a_pause_while_the_last_good_version_stays() {
    let mut session = at_the_end(GAME);
    session.type_text("rule wear \"Wear\" after turn { car.tires -= 1 }");
    assert!(session.shows("Ready to play"));
    session.wait(1.0);
    assert!(session.shows("Races use the last version"));
    assert_eq!(session.editor().workshop.game.rules().unwrap().rules().len(), 2);

    session.press_containing("Did you mean tyres?");
    session.type_text("tyres");
    session.wait(1.0);
    assert_eq!(session.editor().workshop.game.rules().unwrap().rules().len(), 3);
    session.shortcut(Key::Z);
    session.shortcut(Key::Z);
    assert_eq!(session.rules_text(), GAME);
}

#[test]
fn names_complete_and_new_lines_keep_their_indent() {
    let mut session = at_the_end(GAME);
    session.type_text("action mend(car) {");
    session.key(Key::Enter);
    session.type_text("car.ty");
    session.key(Key::Tab);
    session.type_text(" = 8");
    session.key(Key::Enter);
    session.type_text("}");
    assert_eq!(&session.rules_text()[GAME.len()..], "action mend(car) {\n  car.tyres = 8\n}");
}

#[test]
fn find_steps_through_the_matches_and_leaves_one_selected() {
    let mut session = Session::with(&[("cup.rules", GAME)]);
    session.shortcut(Key::F);
    session.type_text("PIT_BOX");
    assert!(session.shows("1 of 2"));
    session.key(Key::Enter);
    assert!(session.shows("2 of 2"));
    session.key(Key::Escape);
    session.type_text("?");
    assert_eq!(session.rules_text(), GAME.replace("means pit_box", "means ?"));
}

#[test]
fn the_outline_of_a_new_variant_leads_into_its_base_which_reloads() {
    let mut session = Session::with(&[("cup.rules", GAME)]);
    session.shortcut(Key::H);
    session.press("New variant");
    // The menu lies to the left of the game's own tile.
    let places = session.harness.get_all_by_label("Test Cup").map(|node| node.rect().center());
    let in_the_menu = places.min_by(|one, other| one.x.total_cmp(&other.x)).unwrap();
    session.click(in_the_menu);
    let variant = session.rules_text();
    assert!(variant.contains("game \"My Test Cup\" extends \"cup.rules\""), "{variant}");

    session.press_containing("A car finishes after one lap");
    session.type_text("overwritten");
    assert!(session.shows("to read only"));
    session.press("Back to my-test-cup.rules");
    assert_eq!(session.rules_text(), variant);

    fs::write(session.path("cup.rules"), GAME.replace("after one lap", "at the flag")).unwrap();
    session.wait_until("the base to reload", |session| session.shows("A car finishes at the flag"));
}

#[test]
fn a_failing_example_shows_what_it_found_and_runs_again_when_mended() {
    let example = "example \"Fresh tyres\" {\n  players 1\n  rolls 1\n  expect car1.tyres == 7\n}\n";
    let mut session = Session::with(&[("cup.rules", &format!("{GAME}{example}"))]);
    session.press("Run examples");
    session.wait_until("the results", |session| session.shows("1 of 1 example failed"));
    let level = |text| session.harness.get_by_label(text).rect().top().round();
    assert_eq!((level("Expected"), level("Got")), (level("car1.tyres == 7"), level("car1.tyres is 8")));
    assert!(session.shows("Line 33: This does not hold."));
    session.press("The game so far");
    assert!(session.shows("Red rolls 1"));
    session.press("Fresh tyres");
    session.type_text("car1.tyres == 8");
    session.wait_until("another run", |session| session.shows("The example passes"));
}

#[test]
fn a_square_that_the_track_lacks_is_a_problem_in_both_views() {
    let game =
        format!("{GAME}rule trap \"Trap\"\nafter turn when car.square == \"Turn 1:1a\" {{ retire car }}\n");
    let mut session = Session::with(&[("cup.rules", &game), ("track.toml", crate::session::OVAL)]);
    session.press_containing("Turn 1:1a");
    assert!(session.shows("It cannot be played on this track"));
    session.type_text("\"East:1a\"");
    session.wait(1.0);
    assert!(session.shows("Ready to play"));
}

#[test]
fn a_long_sentence_stays_within_the_outline() {
    let sentence = format!("{} {}", "W".repeat(90), "and so on ".repeat(50));
    let session = Session::with(&[("cup.rules", &GAME.replace("A car finishes after one lap", &sentence))]);
    let row = |text| session.harness.get_by_label_contains(text).rect();
    let (long, short) = (row("flag: after turn"), row("last_car: after round"));
    assert!(long.right() <= 1280.0 && long.width() == short.width() && long.height() < 160.0, "{long}");
}

#[test]
fn a_game_whose_own_track_is_missing_says_so_and_plays_on_another() {
    let mut session = Session::with(&[("cup.rules", &GAME.replace("test-oval", "garden"))]);
    assert!(session.shows("Line 4: There is no track called garden."));
    session.play("Race!");
    assert_eq!(session.game().track().unwrap().name(), "Test Oval");
}
