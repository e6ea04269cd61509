//! A seat outlasts a closed window, a broken connection, a stopped server and a change of device.

use chicane::Viewer;

use super::party::{COUNT, Venue, two_at};
use super::wire::Wire;
use crate::session::Session;

#[test]
fn the_invitation_and_the_start_screen_lead_back_to_one_s_seat() {
    let venue = Venue::new();
    let [mut ana, ben] = two_at(venue.address, COUNT);
    let home = ben.folder.clone();
    drop(ben);
    ana.answer("Two");
    ana.sees("Ben is away.");
    ana.choose(&["This table", "Invite more friends…"]);
    let link = ana.table_link();

    let mut ben = Session::in_folder(&home, &[]);
    ben.open_link(&link);
    assert_eq!(ben.wait_for_question().viewer, Viewer::Seat(1));
    drop(ben);

    let mut ben = Session::in_folder(&home, &[]);
    ben.sees("Your turn");
    assert!(ben.shows("My online tables") && ben.shows("As Ben, with Ana"));
    ben.press("Open Count");
    ben.answer("One");
    ana.wait_for_total(3);
    ben.choose(&["This table", "Close the table here"]);
    ben.sees("Waiting for Ana");
    ben.choose(&["Forget Count", "Forget this table"]);
    assert!(!ben.shows("My online tables") && !ben.read("home/online.json").contains("Count"));
}

#[test]
fn only_the_private_link_carries_a_seat_to_another_device() {
    let venue = Venue::new();
    let [mut ana, mut ben] = two_at(venue.address, COUNT);
    ben.choose(&["This table", "Invite more friends…"]);
    let invitation = ben.table_link();
    ben.press("Close");
    ben.choose(&["This table", "Continue on another device…"]);
    assert!(ben.shows("Keep this link to yourself."));
    let private = ben.table_link();
    assert!(private.starts_with(&format!("{invitation}.private.")));

    let mut tablet = Session::visiting(&invitation);
    assert_eq!(tablet.wait_for_view("the game", |_| true).viewer, Viewer::Onlooker);
    tablet.open_link(&private);
    ana.answer("One");
    tablet.answer("Two");
    ben.wait_for_total(3);
    // From now on the invitation is enough there too.
    tablet.choose(&["This table", "Close the table here"]);
    tablet.open_link(&invitation);
    assert_eq!(tablet.wait_for_view("the game", |_| true).viewer, Viewer::Seat(1));
}

#[test]
fn a_move_whose_answer_is_lost_counts_once() {
    let venue = Venue::new();
    let wire = Wire::to(venue.address);
    let mut ana = Session::about_to_invite(COUNT);
    ana.invite(wire.address);
    let mut ben =
        Session::visiting(&ana.table_link().replace(&wire.address.to_string(), &venue.address.to_string()));
    ben.sit_down("Ben");
    ana.start_with(&mut ben, "Ben");
    ana.wait_for_question();
    wire.lose_answers();
    ana.press("Two");
    // He answers too, so that her move comes again when she is asked the same thing once more.
    ben.answer("One");
    ben.wait_for_total(3);
    wire.cut();
    assert_eq!(ana.wait_for_question().table.fields[0].number, Some(3));
    ana.press("One");
    ana.wait_for_total(4);
    ben.wait_for_total(4);
    assert!(!ana.shows("Dismiss"), "{:?}", ana.labels());
}

#[test]
fn a_move_and_a_word_wait_for_a_server_that_is_down() {
    let mut venue = Venue::new();
    let wire = Wire::to(venue.address);
    let [mut ana, mut ben] = two_at(wire.address, COUNT);
    ana.wait_for_question();
    wire.lead_to(None);
    venue.stop();
    ana.sees("Trying again…");
    ana.press("Two");
    assert!(ana.shows("Your move will be sent."));
    ana.press("Chat");
    ana.fill_in("Say something", "Are you there?");
    venue.start_again();
    wire.lead_to(Some(venue.address));
    ana.sees("Ana: Are you there?");
    assert!(!ana.shows("Trying again…"));
    ben.wait_for_total(2);
    ben.sees("Chat (1)");
}
