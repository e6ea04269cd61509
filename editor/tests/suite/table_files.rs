//! What leads to and from the table: edits, kept tests, saves and championships.

use chicane::files::{Disk, FileKind};
use chicane::record::examples::run_examples;
use chicane::record::{Status, Viewer};
use chicane_editor::command::View;
use egui::Key;

use crate::session::{GAME, OVAL, Session};
use crate::table::{DASH, racing};

fn edit(session: &mut Session, kind: FileKind, old: &str, new: &str) {
    let document = session.harness.state_mut().workshop.document_mut(kind);
    document.change("Edit", &document.text().replace(old, new));
    session.settle();
}

#[test]
fn an_edit_is_raced_with_the_same_seed_in_one_click() {
    let mut session = racing(DASH);
    session.play("Gamble");
    let first = session.game().transcript();
    session.play("Race!");
    assert_eq!(session.game().transcript(), first, "with no edit, the race goes on");

    edit(&mut session, FileKind::Rules, "steps 3", "steps 5");
    edit(&mut session, FileKind::Track, "Plain Oval", "New Oval");
    assert!(session.shows("The rules and the track have changed"));
    session.play("Race again with the same seed");
    session.play("Gamble");
    assert_eq!(session.game().transcript(), first.replace("Plain Oval", "New Oval"));
    assert!(session.shows("Home:6a") && !session.shows("have changed"));

    session.pick("This race", "Back to the race before");
    assert_eq!(session.game().transcript(), first);
}

#[test]
fn rules_with_an_error_are_raced_as_they_last_worked_and_the_table_says_so() {
    let mut session = Session::setting_up(DASH);
    edit(&mut session, FileKind::Rules, "car.nerve -= 1", "car.nerv -= 1");
    session.play("Race!");
    assert_eq!(session.game().rules().sources()[0].text(), DASH);
    assert!(session.shows("this is the last version that had none"));
    session.press("Show the errors");
    assert!(session.editor().view == View::Rules && session.shows("has no nerv"));
}

#[test]
fn rules_that_never_worked_are_not_raced() {
    let mut session = Session::with(&[("game.rules", &DASH.replace("car.nerve -= 1", "car.nerv -= 1"))]);
    session.play("Race!");
    assert!(session.editor().table.game().is_none());
    session.press_containing("game.rules, line 18: A car has no nerv");
    assert_eq!(session.editor().view, View::Rules);
}

const QUESTION: &str = "Save this race?";

#[test]
fn quitting_asks_about_a_race_only_while_it_has_moves_to_lose() {
    let asks_on_quitting = |prepare: fn(&mut Session)| {
        let mut session = racing(DASH);
        prepare(&mut session);
        session.shortcut(Key::Q);
        session.shows(QUESTION)
    };
    assert!(!asks_on_quitting(|_| {}));
    assert!(asks_on_quitting(|session| session.play("Gamble")));
    assert!(!asks_on_quitting(Session::finish_race));
    assert!(!asks_on_quitting(|session| {
        session.play("Gamble");
        session.shortcut(Key::S);
        session.choose_file("evening");
    }));
}

#[test]
fn an_unsaved_race_gives_way_to_another_only_after_a_question() {
    let mut session = racing(DASH);
    session.play("Gamble");
    let first = session.game().save();
    session.pick("This race", "Race again with a new seed");
    session.play("Cancel");
    assert_eq!(session.game().save(), first);

    session.press("New race…");
    session.press("Start the race");
    session.press("Save…");
    session.choose_file("first");
    assert_eq!((session.read("first.chicane"), session.game().moves_made()), (first.clone(), 0));

    session.wait_for_table();
    session.play("Drive");
    session.drop_file("again.chicane", first.as_bytes());
    session.wait_until("the question", |session| session.shows(QUESTION));
    session.play("Discard");
    assert_eq!(session.game().save(), first);
}

#[test]
fn a_kept_game_is_an_example_that_passes_until_the_rules_change() {
    let mut session = racing(DASH);
    session.finish_race();
    session.press("Keep this as a test…");
    session.fill_in("Title of the test", "A \"first\" dash");
    assert!(session.rules_text().starts_with(DASH) && session.rules_text().contains("track \"track.toml\""));
    let passes = |session: &Session| -> Vec<bool> {
        assert!(!session.editor().workshop.game.is_broken(), "{}", session.rules_text());
        let results = run_examples(session.editor().workshop.game.rules().unwrap(), &Disk);
        results.iter().map(|result| result.failure.is_none()).collect()
    };
    assert_eq!(passes(&session), [true]);
    session.press("Play");
    assert!(!session.shows("have changed"));
    edit(&mut session, FileKind::Rules, "nerve = 20", "nerve = 30");
    assert_eq!(passes(&session), [false]);
}

fn saved_after_two_turns() -> Session {
    let mut session = racing(GAME);
    session.pick("Speed", "Instant");
    (0..2).for_each(|_| session.play(&session.game().decision().unwrap().options[0].label));
    session.shortcut(Key::S);
    session.choose_file("evening");
    session
}

#[test]
fn a_save_opens_from_the_command_line_without_its_rules_or_track_and_is_played_on() {
    let first = saved_after_two_turns();
    ["game.rules", "track.toml"].iter().for_each(|name| std::fs::remove_file(first.path(name)).unwrap());
    let mut session = Session::in_folder(&first.folder, &["evening.chicane"]);
    session.wait_for_table();
    assert_eq!(session.editor().view, View::Play);
    assert_eq!(session.game().transcript(), first.game().transcript());
    session.finish_race();
    assert_eq!(session.game().track().unwrap().name(), "Plain Oval");
}

#[test]
fn a_save_is_among_the_recent_files() {
    let first = saved_after_two_turns();
    let mut session = Session::in_folder(&first.folder, &[]);
    session.press_containing("evening.chicane");
    session.wait_for_table();
    assert_eq!(session.game().transcript(), first.game().transcript());
}

#[test]
fn a_damaged_save_that_is_dropped_opens_up_to_its_last_good_move() {
    let mut session = saved_after_two_turns();
    let (text, moves) = (session.read("evening.chicane"), session.game().moves_made());
    session.drop_file("cut.chicane", &text.as_bytes()[..text.len() - 4]);
    session.wait_for_table();
    assert_eq!(session.game().moves_made(), moves - 1);
    assert!(session.shows(&format!("This saved game is damaged: move {moves} cannot be made")));

    session.drop_file("letter.chicane", b"Dear Sir");
    session.wait_for_table();
    assert!(session.shows("is not a saved game"));
    assert_eq!(session.game().moves_made(), moves - 1);
}

#[test]
fn a_championship_adds_up_its_races_and_counts_a_repeated_one_once() {
    let mut session = Session::setting_up(&format!(
        "{}score player: if player.rank == 1 then 111 else 40\n",
        DASH.replace("in race_order", "in cars")
    ));
    std::fs::write(session.path("second.toml"), OVAL.replace("Plain Oval", "Second Oval")).unwrap();
    session.pick("Add a race", "From a file…");
    session.choose_file("second.toml");
    session.play("Start the championship");
    session.finish_race();
    session.play("Again with the same seed");
    session.finish_race();
    assert!(session.shows("Race 1 of 2"));
    session.play("Next race: Second Oval");
    assert_ne!(session.game().status(), Status::Over);
    session.finish_race();
    // Both cars move three squares a turn, and Red moves first.
    assert!(session.game().view(Viewer::Onlooker).players[0].has_won);
    assert!(session.shows("Red wins the championship") && session.shows("222") && session.shows("80"));
}
