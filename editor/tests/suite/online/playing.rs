//! Inviting, sitting down and playing.

use chicane::{Driver, FileKind, MatchView, Viewer, Waiting};
use chicane_editor::command::{Command, Origin, View};
use egui::Key;

use super::party::{COUNT, Venue, two_at};
use crate::session::Session;
use crate::table::DASH;
use crate::table_teaching::HOP;

/// How many cards of each car's hand a view shows.
fn cards_seen(view: &MatchView) -> Vec<usize> {
    let hands = view.table.piles.iter().filter(|pile| pile.name == "hand");
    hands.map(|hand| hand.cards.iter().flatten().map(|card| card.count).sum()).collect()
}

/// Takes the first option by keys: one Enter points at it, and the next takes it.
fn take_the_first(session: &mut Session) {
    let asked = session.wait_for_question().question.map(|question| question.id);
    session.key(Key::Enter);
    session.key(Key::Enter);
    session.wait_for_view("the answer", |view| view.question.as_ref().map(|question| question.id) != asked);
}

#[test]
fn friends_plan_at_the_same_time_and_each_sees_only_their_own_hand() {
    let venue = Venue::new();
    let mut ana = Session::with(&[]);
    ana.harness.state_mut().workshop.send(Command::Pick(FileKind::Rules, Origin::BuiltIn("redline".into())));
    ana.settle();
    ana.press("Play");
    ana.invite(venue.address);
    assert!(ana.shows("The link as a QR code") && ana.shows("works only on this computer"));
    let link = ana.table_link();

    let mut ben = Session::visiting(&link);
    ben.become_a_phone();
    ben.sees("Ana invites you to play.");
    ben.assert_no_button_is_cut_off();
    ben.sit_down("Ben");
    ana.start_with(&mut ben, "Ben");

    let (hers, his) = (ana.wait_for_question(), ben.wait_for_question());
    let drivers: Vec<Driver> = his.seats.iter().map(|seat| seat.driver).collect();
    assert_eq!(drivers, [Driver::Human, Driver::Human, Driver::Quick, Driver::Quick]);
    assert_eq!((cards_seen(&hers), cards_seen(&his)), (vec![6, 0, 0, 0], vec![0, 6, 0, 0]));
    assert!(ana.is_called_to_play() && ben.is_called_to_play());
    ben.assert_no_button_is_cut_off();

    let mut visitor = Session::visiting(&link);
    let seen = visitor.wait_for_view("the game", |_| true);
    assert_eq!((seen.viewer, cards_seen(&seen)), (Viewer::Onlooker, vec![0; 4]));
    visitor.sees("Waiting for Ana and Ben");
    assert!(!visitor.is_called_to_play());

    // The second seat need not wait for the first: a gear, and then a card.
    ana.key(Key::ArrowRight);
    take_the_first(&mut ben);
    take_the_first(&mut ben);
    ben.sees("Waiting for Ana");
    assert!(!ben.is_called_to_play());
    // What she pointed at before he answered is still pointed at.
    ana.wait_for_view("his answer", |view| view.waiting == Waiting::People(vec![0]));
    ana.key(Key::Enter);
    ana.sees("Play 1");
    take_the_first(&mut ana);
    visitor.wait_for_view("the cards", |view| view.log.iter().any(|line| line.text.contains(" plays ")));
}

#[test]
fn reasons_odds_and_how_to_play_work_at_a_seat() {
    let venue = Venue::new();
    let [mut ana, mut ben] = two_at(venue.address, DASH);
    ana.wait_for_question();
    ana.hover_for(ana.place_of("Fly"), "Cars have no wings.");
    // A 1 or a 2 on one die.
    ana.hover_for(ana.place_of("Gamble"), "33% to lose nerve");
    ben.key(Key::H);
    assert!(ben.shows("How to play Dash") && ben.shows("The first past 9 squares wins"));
}

#[test]
fn a_preview_lights_where_an_option_could_end() {
    let venue = Venue::new();
    let [mut ana, _ben] = two_at(venue.address, &HOP.replace("usually 1", "usually 2"));
    ana.wait_for_question();
    ana.hover_for(ana.place_of("Hop"), "May end on Home:3a: 33%");
    assert!(ana.shows("May end on Home:6a: 67% tyre wear 1"));
}

#[test]
fn a_move_is_taken_back_only_if_the_others_agree() {
    let venue = Venue::new();
    let [mut ana, mut ben] = two_at(venue.address, COUNT);
    ana.answer("Two");
    ana.wait_for_total(2);
    ana.press("Take back my move");
    ben.sees("Ana asks to take back their last move.");
    ana.sees("You have asked Ben");
    ben.press("Refuse");
    ben.wait_until("the end of her wish", |session| !session.shows("Ana asks"));
    ana.sees("Your move stands");
    ana.wait_for_total(2);

    ana.press("Take back my move");
    ben.sees("Ana asks to take back their last move.");
    ben.press("Agree");
    ben.wait_for_total(0);
    ana.answer("One");
    ben.wait_for_total(1);
    assert!(!ben.labels().iter().any(|label| label.contains("Ana") && label.contains("Two")));
}

#[test]
fn chat_stays_text_and_its_enter_makes_no_move() {
    let venue = Venue::new();
    let [mut ana, mut ben] = two_at(venue.address, COUNT);
    ben.become_a_phone();
    ana.wait_for_question();
    ana.key(Key::ArrowRight);
    ana.press("Chat");
    ana.fill_in("Say something", "<b>{total}</b> `1` & 2");
    ben.sees("Chat (1)");
    ben.press("Chat (1)");
    assert!(ben.shows("Ana: <b>{total}</b> `1` & 2") && !ben.shows("Chat (1)"));
    ben.assert_no_button_is_cut_off();
    ben.fill_in("Say something", "Your go");
    ana.sees("Ben: Your go");
    assert_eq!(ana.wait_for_question().table.fields[0].number, Some(0));

    // On a phone the chat covers the table.
    ana.press("One");
    ben.sees("It is your turn.");
    ben.press("To the table");
    ben.answer("Two");
    ana.wait_for_total(3);
}

#[test]
fn a_visit_leaves_the_visitor_s_own_work_and_race_alone() {
    let venue = Venue::new();
    let mut ana = Session::about_to_invite(COUNT);
    ana.invite(venue.address);
    // His own game has the same file name as hers.
    let mut ben = Session::setting_up(DASH);
    ben.play("Start the race");
    ben.play("Drive");
    ben.open_link(&ana.table_link());
    ben.sit_down("Ben");
    ana.start_with(&mut ben, "Ben");
    ben.press("How to play");
    ben.press("Show the rules file");
    assert_eq!(
        (ben.editor().view, ben.rules_text(), ben.read("game.rules")),
        (View::Rules, DASH.into(), DASH.into())
    );

    ana.answer("One");
    ben.wait_until("his turn", Session::is_called_to_play);
    ben.press("Race!");
    assert!(ben.shows("Move 3") && ben.shows("It is your turn at your online table."));
    assert_eq!(ben.game().moves_made(), 1);
    ben.press("Back to the table");
    ben.answer("Two");
    ana.wait_for_total(3);
}
