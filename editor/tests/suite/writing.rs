//! Writing rules without being a programmer: recipes, new marks, tidying, explanations and completion.

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, Pos2};
use egui_kittest::kittest::Queryable;

use crate::session::{GAME, OVAL, Session};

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

#[test]
fn rain_goes_into_a_new_variant_of_a_built_in_game() {
    let mut session = Session::with(&[]);
    session.shortcut(Key::Num2);
    let base = session.editor().workshop.title(chicane::FileKind::Rules);
    session.press("Add a rule…");
    session.press("Limits fall by: more");
    session.press("Add");
    let text = session.rules_text();
    assert!(text.starts_with(&format!("language 2\ngame \"{base} with rain\" extends ")), "{text}");
    assert!(
        text.ends_with("\n\nrule rain \"Rain lowers every limit by 2\"\nchanges limit to limit - 2\n"),
        "{text}"
    );
    assert!(session.shows("Ready to play") && session.editor().workshop.game.document.is_unsaved());
}

#[test]
fn a_rule_goes_at_the_end_of_ones_own_file_and_is_undone_in_one_step() {
    let mut session = Session::with(&[("cup.rules", GAME)]);
    session.press("Add a rule…");
    session.press_containing("Catch-up");
    session.press("A house rule, off until it is ticked before a race");
    session.press("Add");
    assert!(session.rules_text()[GAME.len()..].starts_with("\noptional rule catch_up "));
    assert_eq!(session.editor().workshop.game.rules().unwrap().settings()[0].name, "catch_up");
    session.shortcut(Key::Z);
    assert_eq!(session.rules_text(), GAME);
}

#[test]
fn rules_with_errors_are_neither_added_to_nor_tidied() {
    let broken = format!("  {GAME}die d8 1 to 8\n");
    let mut session = Session::with(&[("cup.rules", &broken)]);
    session.press("Tidy");
    session.press("Add a rule…");
    assert!(session.shows("The rules have errors") && session.rules_text() == broken);
}

#[test]
fn another_mark_gets_a_name_a_look_an_effect_and_the_brush() {
    let mut session = Session::drawing(OVAL);
    session.press_containing("Another mark…");
    session.type_text("Deep sand");
    session.press("yellow");
    session.press("Stripes");
    session.press_containing("Cannot be entered");
    session.press("Add");
    let lines = "mark deep_sand \"Deep sand\", colour yellow, style stripes\n\
                 rule deep_sand_closed \"Deep sand: nobody may enter\"\nforbids step in drive when step.to has deep_sand\n";
    assert!(session.rules_text().ends_with(lines), "{}", session.rules_text());
    session.click_square("East:2a");
    assert_eq!(session.marked("deep_sand"), ["East:2a"]);
}

#[test]
fn after_a_dot_only_what_that_value_has_is_offered() {
    let mut session = Session::with(&[("wet.rules", VARIANT)]);
    session.press("Rules text");
    session.shortcut(Key::End);
    session.type_text("after turn when car.square.l");
    assert!(offers(&session, "limit") && offers(&session, "lane"), "{:?}", session.labels());
    assert!(!offers(&session, "laps") && !offers(&session, "low") && !offers(&session, "let"));
}

#[test]
fn a_companion_is_edited_and_checked_as_a_part_of_its_game() {
    let game = GAME.replace("players 1", "companion \"cup.companion\"\nplayers 1");
    let companion = "language 1\ncompanion of \"cup\"\nexample \"Fresh\" { expect car1.tyres == 7 }\n";
    let mut session = Session::with(&[("cup.companion.rules", companion), ("cup.rules", &game)]);
    session.press("Run examples");
    session.wait_until("the results", |session| session.shows("1 of 1 example failed"));
    session.press("Fresh");
    session.press("Edit this file");
    assert_eq!(session.rules_text(), companion);
    session.press("Run examples");
    session.wait_until("the results", |session| session.shows("1 of 1 example failed"));
    session.press("Fresh");
    session.type_text("car1.tyres == 8");
    session.wait_until("another run", |session| session.shows("The example passes"));
}
