//! What the host does: chooses a server, hands seats over, saves, and restarts with changed rules.

use std::fs;

use chicane::link::Link;
use chicane::{BuiltIns, Driver, FileKind, Rules, Setup, Source, Viewer, Waiting};
use egui::Event;

use super::party::{COUNT, Venue, two_at};
use super::wire::Wire;
use crate::session::{GAME, OVAL, Session};

#[test]
fn the_desktop_asks_for_a_server_until_one_answers_and_then_remembers_it() {
    let venue = Venue::new();
    let dead_end = Wire::to(venue.address);
    dead_end.lead_to(None);
    let mut ana = Session::about_to_invite(COUNT);
    ana.press("Invite friends");
    ana.fill_in("Your name", "Ana");
    ana.fill_in("Address of the server", "my server");
    assert!(ana.shows("This is not the address of a server."));
    ana.fill_in("Address of the server", &dead_end.address.to_string());
    ana.sees(&format!("No Chicane server answers at {}.", dead_end.address));
    ana.fill_in("Address of the server", &format!("http://{}/", venue.address));
    ana.sees("you, host");
    let first = ana.table_link();

    let mut ana = Session::in_folder(&ana.folder.clone(), &["game.rules"]);
    ana.press("Play");
    ana.press("Invite friends");
    assert!(!ana.shows("Address of the server"));
    ana.press("Open the table");
    ana.sees("you, host");
    assert!(ana.shows("Ana") && ana.table_link() != first);
}

#[test]
fn a_seat_is_handed_to_a_watcher_and_then_to_a_bot() {
    let venue = Venue::new();
    let [mut ana, mut ben] = two_at(venue.address, COUNT);
    ana.answer("One");
    ana.choose(&["This table", "Invite more friends…"]);
    let mut cy = Session::visiting(&ana.table_link());
    ana.press("Close");
    cy.sees("At this table");
    cy.fill_in("Your name", "Cy");
    ana.press("People");
    ana.sees("Watching: Cy");
    ana.choose(&["Hand seat 2 to", "Cy"]);
    ben.wait_for_view("the loss of his seat", |view| {
        view.viewer == Viewer::Onlooker && view.question.is_none()
    });
    assert!(ben.shows("You are watching.") && !ben.is_called_to_play());
    cy.answer("Two");
    ana.wait_for_total(3);
    ana.sees("as Ben");

    ana.choose(&["Hand seat 2 to", "Random bot"]);
    ana.press("Close");
    ana.answer("One");
    let view = ana.wait_for_view("the bot's move", |view| view.table.fields[0].number > Some(4));
    assert_eq!((view.seats[1].driver, view.waiting), (Driver::Random, Waiting::People(vec![0])));
}

#[test]
fn the_host_gets_the_save_and_its_notes_lie_on_the_timeline() {
    let venue = Venue::new();
    let [mut ana, mut ben] = two_at(venue.address, &COUNT.replace("goal = 7", "goal = 4"));
    ana.answer("One");
    ben.wait_for_question();
    ben.press("Pin a note to this moment");
    ben.fill_in("Note", "I cannot win from here");
    ana.sees("Ben notes: I cannot win from here");
    ben.answer("One");
    ana.answer("Two");
    ben.sees("Ana wins");
    assert!(!ben.shows("Save the game…"));
    ana.sees("Ana wins");
    ana.press("Save the game…");
    ana.sees("File name:");
    ana.choose_file("evening.chicane");

    let mut reader = Session::in_folder(&ana.folder, &["evening.chicane"]);
    reader.sees("Ben notes: I cannot win from here");
    assert_eq!(reader.game().moves_made(), 3);
    reader.press("Note at move 1: I cannot win from here");
    assert_eq!(reader.game().moves_made(), 1);
    reader.press("Step back");
    assert!(!reader.shows("Ben notes:"));
    reader.press("Players' notes");
    reader.press_containing("Ben notes: I cannot win from here");
    assert_eq!(reader.game().moves_made(), 1);
}

#[test]
fn the_same_table_restarts_with_edited_rules_and_the_old_game_can_still_be_saved() {
    let venue = Venue::new();
    let [mut ana, mut ben] = two_at(venue.address, COUNT);
    ana.answer("Two");
    ben.wait_for_total(2);
    let edited = COUNT.replace(r#""Two" { total += 2 }"#, r#""Five" { total += 5 }"#);
    ana.harness.state_mut().workshop.document_mut(FileKind::Rules).change("Edit", &edited);
    ana.sees("The rules have changed since this table was set.");
    ana.press("Restart with the changes");
    ana.press("Restart");
    ben.sees("The game begins when Ana starts it.");
    ana.sees("Start the game");
    assert!(!ana.shows("The rules have changed"));
    ana.start_with(&mut ben, "Ben");
    ana.answer("Five");
    ben.wait_for_total(5);
    assert_eq!(ben.wait_for_question().viewer, Viewer::Seat(1));

    ana.choose(&["This table", "Save game 1…"]);
    ana.sees("File name:");
    ana.choose_file("first.chicane");
    assert!(ana.read("first.chicane").contains("total += 2"));
}

#[test]
fn the_set_up_changes_the_options_and_the_lobby_adds_a_seat() {
    let venue = Venue::new();
    let mut ana = Session::about_to_invite(COUNT);
    ana.invite(venue.address);
    ana.press("Number of seats: more");
    ana.sees("Take seat 3");
    ana.choose(&["This table", "Change the game…"]);
    ana.press("Goal: more");
    ana.press("Restart the online table");
    ana.sees("Start the game");
    ana.press("Start the game");
    assert_eq!(ana.wait_for_question().seats.len(), 3);
    ana.choose(&["This table", "Save the game…"]);
    ana.press("End it and save");
    ana.sees("File name:");
    ana.choose_file("short.chicane");
    assert!(ana.read("short.chicane").contains(r#""goal":8"#) && ana.shows("Ana has ended this game."));
}

#[test]
fn a_deleted_table_says_so_to_its_guests() {
    let venue = Venue::new();
    let [mut ana, mut ben] = two_at(venue.address, COUNT);
    ana.choose(&["This table", "Delete the table…"]);
    ana.press("Delete it");
    ana.sees("The table is deleted");
    assert!(!ana.read("home/online.json").contains("Count"));
    ben.sees("This table cannot be played");
    ben.press("Go to the start screen");
    ben.sees("No longer on its server");
}

#[test]
fn a_game_that_came_by_link_goes_to_a_table_and_share_then_gives_the_invitation() {
    let venue = Venue::new();
    let rules = Rules::load(Source::new("count.rules", COUNT), &BuiltIns).unwrap();
    let game = Link::to_game(&rules, &[], &Setup::new(2, Driver::Random)).unwrap().link.address(None);
    let mut ana = Session::visiting(&game);
    ana.sees("came by link");
    ana.invite(venue.address);
    assert!(!ana.shows("came by link"));
    let invitation = ana.table_link();

    let mut ben = Session::with(&[]);
    ben.harness.event(Event::Paste(format!("Come and race: {invitation}!")));
    ben.sit_down("Ben");
    ana.start_with(&mut ben, "Ben");
    ben.press("Share");
    assert_eq!(ben.table_link(), invitation);
    ben.press("Close");
    ben.open_link(&game);
    ben.sees("Your online table is open.");
}

#[test]
fn the_host_leads_everybody_to_the_next_race_of_a_championship() {
    let venue = Venue::new();
    let mut ana = Session::about_to_invite(&GAME.replace("car.laps >= 1", "true"));
    fs::write(ana.path("second.toml"), OVAL.replace("Plain Oval", "Second Oval")).unwrap();
    ana.choose(&["Add a race", "From a file…"]);
    ana.choose_file("second.toml");
    ana.invite(venue.address);
    let mut ben = Session::visiting(&ana.table_link());
    ben.sees("Test Cup, 2 races");
    ana.choose(&["Hand seat 1 to", "Random bot"]);
    ana.press("Start the game");
    ben.sees("The host chooses what comes next.");
    ana.sees("Next race");
    ana.press_containing("Next race");
    ben.wait_for_view("the second race", |view| view.race == 1);
    assert_eq!(ben.editor().title(), "Test Cup at Second Oval – Chicane");
}

#[test]
fn a_fault_in_the_rules_is_told_and_loses_no_move() {
    let venue = Venue::new();
    let [mut ana, mut ben] =
        two_at(venue.address, &COUNT.replace("total += 2", "total += round_down(2 / (total - 1))"));
    ana.answer("One");
    ben.answer("Two");
    ben.sees("zero");
    ben.answer("One");
    ana.wait_for_total(2);
}
