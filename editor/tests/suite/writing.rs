//! Writing rules without being a programmer: tidying, explanations and completion.

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, Pos2};
use egui_kittest::kittest::Queryable;

use crate::session::{GAME, Session};

const VARIANT: &str = "language 2\ngame \"Wet\" extends \"sprint-cup\"\nrule spray \"Spray\"\nafter turn when count(cars) > speed { }\n";

/// The middle of a letter, by its line and column from 1.
fn letter(session: &Session, line: usize, column: usize) -> Pos2 {
    let pane = session.harness.get_by_role_and_label(Role::MultilineTextInput, "Rules text").rect();
    let width = session.harness.ctx.fonts_mut(|fonts| fonts.glyph_width(&egui::FontId::monospace(13.5), 'm'));
    pane.min + egui::vec2(56.0 + (column as f32 - 0.5) * width, 10.0 + (line as f32 - 0.5) * 19.0)
}

fn point_at(session: &mut Session, line: usize, column: usize) {
    session.harness.event(Event::PointerMoved(letter(session, line, column)));
    session.wait(1.0);
}

#[test]
fn tidying_is_one_step_and_keeps_the_cursor_at_its_word() {
    let untidy = format!("{GAME}define   a=1\n\n\n\ndefine b=2");
    let mut session = Session::with(&[("cup.rules", &untidy)]);
    session.press("Rules text");
    session.shortcut(Key::End);
    session.press("Tidy");
    session.type_text("5");
    assert_eq!(&session.rules_text()[GAME.len()..], "define a = 1\n\ndefine b = 25\n");
    session.wait(1.0);
    session.shortcut(Key::Z);
    session.shortcut(Key::Z);
    assert_eq!(session.rules_text(), untidy);
}

#[test]
fn pointing_explains_a_word_and_ctrl_click_leads_into_the_base_game_and_back() {
    let mut session = Session::with(&[("wet.rules", VARIANT)]);
    point_at(&mut session, 4, 2);
    assert!(session.shows("Makes a rule act when an action ends."));
    point_at(&mut session, 4, 18);
    assert!(session.shows("How many items a list or a pile has."));
    point_at(&mut session, 4, 33);
    assert!(session.shows("A name in turn, on line") && session.shows("let speed = roll d6"));

    let at = letter(&session, 4, 33);
    for pressed in [true, false] {
        let click = Event::PointerButton {
            pos: at,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Modifiers::COMMAND,
        };
        session.harness.event_modifiers(click, Modifiers::COMMAND);
    }
    session.settle();
    assert!(session.shows("to read only") && session.shows("sprint-cup.rules"));
    session.press("Back to wet.rules");
    assert_eq!(session.rules_text(), VARIANT);
}

#[test]
fn completion_offers_only_what_fits_the_place() {
    let mut session = Session::with(&[("wet.rules", VARIANT)]);
    session.press("Rules text");
    session.shortcut(Key::End);
    session.type_text("after turn when car.square has pi");
    assert!(offers(&session, "pit_lane") && offers(&session, "pit_box"), "{:?}", session.labels());
    assert!(!offers(&session, "pit_gear") && !offers(&session, "piece") && !offers(&session, "pieces"));
}

fn offers(session: &Session, word: &str) -> bool {
    session.labels().iter().any(|label| label.starts_with(&format!("{word} ")))
}
