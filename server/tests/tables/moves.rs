//! Choosing, choosing at the same time, taking back, and faults.

use chicane::{Driver, Waiting};
use chicane_protocol::{Holder, Phase, RefusalKind, Request};

use crate::client::Client;
use crate::setting::{BIDS, GAMBLE, assert_has_seen, begin, design, replayed, server};

fn consent(client: &mut Client, agrees: bool) {
    let take_back = client.catch_up().room().take_back.as_ref().unwrap().number;
    client.does(Request::Consent { take_back, agrees });
}

#[test]
fn a_move_counts_only_from_its_own_seat_and_only_once() {
    let running = server();
    let [mut host, mut guest] = begin(running.address(), &design(GAMBLE, 2));
    let mut watcher = host.guest("Watcher");
    let question = host.question().id;
    let stake = Request::Choose { question, option: 1 };
    assert_eq!(guest.is_refused(stake.clone()), RefusalKind::Stale);
    assert_eq!(watcher.is_refused(stake.clone()), RefusalKind::NotAllowed);
    assert_eq!(watcher.is_refused(Request::TakeBack), RefusalKind::NotAllowed);
    guest.send_text(r#"{"protocol":1,"id":9,"request":{"choose":{"seat":0,"question":0,"option":0}}}"#);
    assert_eq!(guest.next_answer().unwrap().1.unwrap_err().kind, RefusalKind::Stale);
    assert_eq!(host.is_refused(Request::Choose { question, option: 3 }), RefusalKind::Invalid);
    assert_eq!(host.is_refused(Request::Choose { question: question + 1, option: 0 }), RefusalKind::Stale);

    host.does(stake.clone());
    assert_eq!(host.is_refused(stake.clone()), RefusalKind::Stale);
    guest.choose(0);
    assert_eq!(host.is_refused(stake), RefusalKind::Stale, "not even when the host is asked again");
    let question = host.question().id;
    host.does(Request::End { game: 1 });
    assert_eq!(host.is_refused(Request::Choose { question, option: 0 }), RefusalKind::Stale);
    assert_eq!(replayed(&host.save(1)).game().moves_made(), 4);
}

#[test]
fn simultaneous_choices_are_made_in_any_order_and_outlast_the_server() {
    let running = server();
    let [mut host, mut guest] = begin(running.address(), &design(BIDS, 3));
    assert_eq!(host.view().waiting, Waiting::People(vec![0, 1]));
    guest.choose(3);
    guest.choose(4);
    host.choose(5);
    assert_eq!(guest.catch_up().view().waiting, Waiting::People(vec![0]));

    let running = running.restarted();
    let [mut host_again, mut guest_again] = [&host, &guest].map(|person| person.again(running.address()));
    assert_eq!((host_again.view(), guest_again.view()), (host.view(), guest.view()));
    host_again.choose(6);
    guest_again.question();
    let log = guest_again.log();
    assert!(
        log.contains(&"Guest 1 chooses closing 5.") && log.contains(&"Host chooses opening 6."),
        "{log:?}"
    );
}

#[test]
fn handing_a_seat_over_in_the_middle_of_them_costs_nobody_else_an_answer() {
    let running = server();
    let [mut host, mut guest] = begin(running.address(), &design(BIDS, 2));
    guest.choose(3);
    let asked = guest.question();
    host.does(Request::HandSeat { seat: 0, to: Holder::Bot(Driver::Random) });
    assert_eq!(guest.question(), asked);
    guest.choose(4);
    guest.question();
    assert!(guest.log().contains(&"Guest 1 chooses opening 4."));
}

#[test]
fn taking_a_move_back_needs_the_consent_of_all_the_others_and_does_not_roll_again() {
    let running = server();
    let [mut host, mut second, mut third] = begin(running.address(), &design(GAMBLE, 4));
    assert_eq!(host.is_refused(Request::TakeBack), RefusalKind::NotNow);
    let before = host.view().clone();
    host.choose(0);
    let after = host.view().log.clone();
    second.choose(1);
    second.does(Request::Note { tag: 1, race: 0, moment: 4, text: "oops".to_owned() });

    host.does(Request::TakeBack);
    consent(&mut second, true);
    consent(&mut third, false);
    assert_eq!(second.is_refused(Request::Consent { take_back: 1, agrees: true }), RefusalKind::Stale);
    assert_eq!((host.catch_up().view().moves_made, &host.room().take_back), (4, &None));

    host.does(Request::TakeBack);
    consent(&mut host, true);
    consent(&mut third, true);
    assert_eq!(third.is_refused(Request::Consent { take_back: 1, agrees: true }), RefusalKind::Stale);
    let running = running.restarted();
    let [mut host, mut second, mut third] =
        [host, second, third].map(|person| person.again(running.address()));
    assert_eq!(host.room().take_back.as_ref().unwrap().awaited, [1]);
    let question = third.question().id;
    consent(&mut second, true);
    host.catch_up();
    assert_eq!((&host.view().log, &host.view().table), (&before.log, &before.table));
    assert_eq!(host.notes[0].moves_made, 0);
    assert_eq!(third.is_refused(Request::Choose { question, option: 0 }), RefusalKind::Stale);

    let running = running.restarted();
    let mut host = host.again(running.address());
    host.choose(0);
    assert_eq!(host.view().log, after);
    host.does(Request::End { game: 1 });
    assert_has_seen(&host.again(running.address()), &replayed(&host.save(1)));
}

#[test]
fn moves_that_were_stored_together_are_taken_back_from_their_middle() {
    let running = server();
    let [mut host, mut guest] = begin(running.address(), &design(BIDS, 2));
    for _ in 0..2 {
        guest.choose(1);
        host.choose(2);
    }
    guest.does(Request::TakeBack);
    consent(&mut host, true);
    assert_eq!(guest.question().decision.prompt, "Closing");

    let running = running.restarted();
    let [mut host, mut guest_again] = [&host, &guest].map(|person| person.again(running.address()));
    assert_eq!(guest_again.view(), guest.view());
    guest_again.choose(8);
    let running = running.restarted();
    host = host.again(running.address());
    assert!(host.log().contains(&"Guest 1 chooses closing 9."), "{:?}", host.log());
}

#[test]
fn the_wish_lapses_when_play_goes_on_and_bots_are_not_asked() {
    let running = server();
    let [mut host, mut guest] = begin(running.address(), &design(GAMBLE, 2));
    host.choose(0);
    host.does(Request::TakeBack);
    guest.choose(0);
    assert_eq!(guest.room().take_back, None);

    host.does(Request::HandSeat { seat: 1, to: Holder::Bot(Driver::Random) });
    host.does(Request::TakeBack);
    assert_eq!((host.view().moves_made, host.view().can_undo), (0, false));
}

#[test]
fn a_simultaneous_answer_is_taken_back_alone() {
    let running = server();
    let [mut host, mut guest] = begin(running.address(), &design(BIDS, 2));
    guest.choose(0);
    host.choose(0);
    guest.does(Request::TakeBack);
    consent(&mut host, true);
    assert_eq!(
        [guest.question(), host.question()].map(|asked| asked.decision.prompt),
        ["Opening", "Closing"]
    );
}

#[test]
fn a_fault_stops_the_table_until_the_move_is_taken_back() {
    let running = server();
    let rules = "players 1\ndie d6 = 1 to 6\nplayer { purse = 0 }
        action round { for player in players {
          player chooses parts from 0 to 2 \"Parts\"
          player.purse += round_down((roll d6) / parts)
        } }";
    let [mut host] = begin(running.address(), &design(rules, 1));
    host.choose(0);
    let fault = host.wait_until(|host| host.room().fault.is_some()).room().fault.clone().unwrap();
    assert!(fault.details.unwrap().contains("(roll d6) / parts"));
    host.does(Request::TakeBack);
    host.choose(1);
    assert_eq!((host.room().phase, &host.room().fault), (Phase::Playing, &None));
}
