//! Names, seats, the host's powers, chat and notes.

use chicane::{Driver, Note, Viewer};
use chicane_protocol::{Holder, PersonId, Phase, RefusalKind, Request};

use crate::client::Client;
use crate::setting::{GAMBLE, assert_has_seen, begin, design, open, replayed, server};

fn holders(client: &mut Client) -> Vec<Holder> {
    client.catch_up().room().seats.iter().map(|place| place.holder).collect()
}

fn name(name: &str) -> Request {
    Request::Name { name: name.to_owned() }
}

fn chat(tag: u32, text: &str) -> Request {
    Request::Chat { tag, text: text.to_owned() }
}

fn note(tag: u32, moment: usize, text: &str) -> Request {
    Request::Note { tag, race: 0, moment, text: text.to_owned() }
}

#[test]
fn friends_take_seats_others_watch_and_bots_fill_the_rest() {
    let running = server();
    let mut host = open(running.address(), &design(GAMBLE, 3));
    let mut friend = host.visitor();
    assert_eq!((friend.room().you, friend.room().visitors), (None, 1));
    assert_eq!(friend.is_refused(Request::Sit { seat: None }), RefusalKind::NotAllowed);
    assert_eq!(friend.is_refused(name(" hOST ")), RefusalKind::Invalid);
    friend.does(name("Green"));
    friend.does(Request::Sit { seat: None });
    assert_eq!(host.is_refused(Request::Sit { seat: Some(0) }), RefusalKind::NotNow);
    assert_eq!(host.is_refused(Request::Sit { seat: Some(3) }), RefusalKind::Invalid);
    friend.does(Request::Sit { seat: Some(1) });
    host.does(Request::Sit { seat: None });
    host.does(Request::Sit { seat: None });
    assert_eq!(host.is_refused(Request::Start { bot: Driver::Human }), RefusalKind::Invalid);
    host.does(Request::Start { bot: Driver::Quick });

    let [first, second] = [0, 1].map(|id| Holder::Person(PersonId(id)));
    assert_eq!(holders(&mut friend), [first, second, Holder::Bot(Driver::Quick)]);
    assert_eq!(friend.log()[0], "Test, with Host, Green and Green 2");
    let mut latecomer = host.guest("Late");
    assert_eq!(latecomer.is_refused(Request::Sit { seat: None }), RefusalKind::NotNow);
    assert_eq!((latecomer.view().viewer, &latecomer.view().question), (Viewer::Onlooker, &None));
    drop(friend);
    host.wait_until(|host| !host.room().people[1].is_connected);
}

#[test]
fn a_key_brings_its_person_back_on_any_device_and_opens_one_table() {
    let running = server();
    let game = design(GAMBLE, 2);
    let [mut host, guest] = begin(running.address(), &game);
    host.choose(0);
    let mut phone = guest.again(running.address());
    let mut laptop = guest;
    assert_eq!(phone.question(), laptop.question());
    phone.choose(2);
    assert_eq!(laptop.catch_up().view(), phone.view());

    let mut repeat = Client::connect(running.address());
    repeat.key = host.key;
    repeat.try_to_open(&game).unwrap();
    assert_eq!((repeat.invitation, repeat.view()), (host.invitation, host.catch_up().view()));
}

#[test]
fn only_the_host_has_the_powers_of_one() {
    let running = server();
    let game = design(GAMBLE, 2);
    let [host, mut guest] = begin(running.address(), &game);
    let mut impostor = Client::connect(running.address());
    impostor.key = host.invitation.unwrap();
    impostor.try_to_join(host.invitation.unwrap()).unwrap();
    for request in [
        Request::Start { bot: Driver::Random },
        Request::HandSeat { seat: 0, to: Holder::Free },
        Request::NextRace { race: 1 },
        Request::End { game: 1 },
        Request::Restart { game: 1, design: game },
        Request::Save { game: 1 },
        Request::Delete,
    ] {
        assert_eq!(guest.is_refused(request.clone()), RefusalKind::NotAllowed);
        assert_eq!(impostor.is_refused(request), RefusalKind::NotAllowed);
    }
}

#[test]
fn a_seat_goes_to_a_bot_and_on_to_somebody_else_and_the_game_replays_the_same() {
    let running = server();
    let [mut host, mut guest] = begin(running.address(), &design(GAMBLE, 2));
    host.choose(0);
    let question = guest.question().id;
    host.does(Request::HandSeat { seat: 1, to: Holder::Bot(Driver::Quick) });
    assert_eq!(guest.is_refused(Request::Choose { question, option: 0 }), RefusalKind::NotAllowed);
    assert_eq!(guest.view().viewer, Viewer::Onlooker);
    host.choose(1);
    host.question();

    host.does(Request::HandSeat { seat: 1, to: Holder::Free });
    host.choose(2);
    let mut other = host.guest("Other");
    other.does(Request::Sit { seat: Some(1) });
    other.choose(0);
    let seated = Holder::Person(PersonId::HOST);
    assert_eq!(host.is_refused(Request::HandSeat { seat: 1, to: seated }), RefusalKind::Invalid);
    host.does(Request::HandSeat { seat: 1, to: Holder::Person(PersonId(1)) });
    host.choose(0);
    let asked = guest.question();

    let running = running.restarted();
    let [mut host, mut guest_again] = [host, guest].map(|person| person.again(running.address()));
    assert_eq!(guest_again.question(), asked);
    host.does(Request::End { game: 1 });
    assert_has_seen(guest_again.catch_up(), &replayed(&host.save(1)));
}

#[test]
fn the_same_people_play_again_by_changed_rules_and_each_game_keeps_its_save() {
    let running = server();
    let [mut host, mut guest] = begin(running.address(), &design(GAMBLE, 2));
    let question = host.question().id;
    guest.does(note(1, 0, "too few stakes"));
    let refusal =
        host.ask(Request::Restart { game: 1, design: design("players 2\naction round { sya 1 }", 2) });
    assert!(refusal.unwrap_err().details.unwrap().contains("test.rules:4:"));
    assert_eq!(host.room().phase, Phase::Playing);

    let changed = design(&GAMBLE.replace("1 to 3", "1 to 5"), 3);
    let restart = Request::Restart { game: 1, design: changed.clone() };
    host.does(restart.clone());
    assert_eq!(host.is_refused(restart), RefusalKind::Stale);
    assert_eq!(holders(&mut guest)[1..], [Holder::Person(PersonId(1)), Holder::Free]);
    assert_eq!((guest.room().phase, &guest.game.as_ref().unwrap().0), (Phase::Gathering, &changed));
    host.does(Request::Start { bot: Driver::Random });
    assert_eq!(host.is_refused(Request::Choose { question, option: 0 }), RefusalKind::Stale);
    assert_eq!(host.question().decision.options.len(), 5);
    assert_eq!((host.notes.len(), &host.room().saves[..]), (0, &[1][..]));

    let running = running.restarted();
    let mut host = host.again(running.address());
    assert_eq!(host.question().decision.options.len(), 5);
    assert_eq!(replayed(&host.save(1)).notes(), [Note::new(0, 0, "Guest 1", "too few stakes")]);
    assert_eq!(host.is_refused(Request::Save { game: 2 }), RefusalKind::NotNow);
}

#[test]
fn notes_are_pinned_to_their_moments_and_travel_in_the_save() {
    let running = server();
    let [mut host, mut guest] = begin(running.address(), &design(GAMBLE, 2));
    host.choose(2);
    let after_the_roll = guest.catch_up().view().moves_made;
    guest.choose(0);
    guest.does(note(7, after_the_roll, "this roll feels unfair"));
    guest.does(note(7, after_the_roll, "this roll feels unfair"));
    let elsewhere = Request::Note { tag: 8, race: 1, moment: 0, text: "early".to_owned() };
    assert_eq!(guest.is_refused(elsewhere), RefusalKind::NotNow);
    host.does(Request::End { game: 1 });
    host.does(note(7, usize::MAX, "good game"));

    // Each turn is a choice and a roll.
    let expected =
        [Note::new(0, 2, "Guest 1", "this roll feels unfair"), Note::new(0, 4, "Host", "good game")];
    assert_eq!(guest.catch_up().notes, expected);
    assert_eq!(replayed(&host.save(1)).notes(), expected);
}

#[test]
fn names_and_chat_stay_text() {
    let running = server();
    let mut host = open(running.address(), &design(GAMBLE, 2));
    let odd = "<b>{purse}</b>'); DROP TABLE chat;-- \"é🏍";
    let mut guest = host.guest(odd);
    guest.does(Request::Sit { seat: None });
    guest.does(chat(1, odd));
    guest.does(chat(1, odd));
    guest.does(chat(2, " two\r\nlines\u{1b}[2J\u{202e}back\0"));
    for unfit in [name(" \n"), name(&"n".repeat(41)), chat(3, ""), chat(3, &"é".repeat(501))] {
        assert_eq!(guest.is_refused(unfit), RefusalKind::Invalid);
    }
    assert_eq!(host.visitor().is_refused(chat(1, "who am I?")), RefusalKind::NotAllowed);
    host.does(Request::Start { bot: Driver::Random });

    let running = running.restarted();
    let back = host.again(running.address());
    assert_eq!(back.chat, host.chat);
    let said: Vec<_> = back.chat.iter().map(|line| (line.name.as_str(), line.text.as_str())).collect();
    assert_eq!(said, [(odd, odd), (odd, "two lines [2J back")]);
    assert_eq!(back.log()[0], format!("Test, with {odd} and Blue"));
}

#[test]
fn a_deleted_table_is_gone_for_everybody() {
    let running = server();
    let [mut host, mut guest] = begin(running.address(), &design(GAMBLE, 2));
    host.does(Request::Delete);
    assert!(guest.next_answer().unwrap().1.unwrap_err().is_final());
    let running = running.restarted();
    let refusal = Client::connect(running.address()).try_to_join(host.invitation.unwrap()).unwrap_err();
    assert_eq!(refusal.kind, RefusalKind::NoSuchTable);
}
