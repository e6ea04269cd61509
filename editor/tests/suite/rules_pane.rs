//! The Rules view.

use std::fs;

use egui::Key;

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
    session
        .click(egui_kittest::kittest::Queryable::get_by_label(&session.harness, "Test Cup").rect().center());
    assert!(session.rules_text().contains("game \"My Test Cup\" extends \"cup.rules\""));
    let variant = session.rules_text();

    session.press_containing("A car finishes after one lap");
    session.type_text("overwritten");
    assert!(session.shows("to read only"));
    session.press("Back to my-test-cup.rules");
    assert_eq!(session.rules_text(), variant);

    fs::write(session.path("cup.rules"), GAME.replace("after one lap", "at the flag")).unwrap();
    session.wait_until("the base to reload", |session| session.shows("A car finishes at the flag"));
}
