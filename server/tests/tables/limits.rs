//! Each limit, and tables that behave badly beside those that do not.

use chicane::Driver;
use chicane_protocol::{Holder, Refusal, RefusalKind, Reply, Request};
use chicane_server::Limits;
use clap::CommandFactory;

use crate::client::Client;
use crate::setting::{GAMBLE, Running, begin, design, eventually, open, server, server_with, shipped};

fn limited(lower: impl FnOnce(&mut Limits)) -> Running {
    server_with(|settings| lower(&mut settings.limits))
}

fn refusal_to_open(running: &Running) -> Refusal {
    Client::connect(running.address()).try_to_open(&design(GAMBLE, 2)).unwrap_err()
}

/// The last thing that the server says before it closes the connection.
fn farewell(client: &mut Client) -> RefusalKind {
    let (id, outcome) = client.next_answer().unwrap();
    assert_eq!((id, client.hear()), (None, None));
    outcome.unwrap_err().kind
}

#[test]
fn the_manual_gives_every_limit_as_the_program_has_it() {
    let manual = include_str!("../../../docs/server.md");
    for limit in Limits::command().get_arguments() {
        let usual: usize = limit.get_default_values()[0].to_str().unwrap().parse().unwrap();
        let row = format!(
            "| `--{}` | {} |",
            limit.get_long().unwrap(),
            chicane::diagnostic::words::thousands(usual)
        );
        assert!(manual.contains(&row), "{row}");
    }
}

#[test]
fn size_of_uploads_and_of_other_messages() {
    let running = limited(|limits| {
        limits.upload_bytes = 2_000;
        limits.message_bytes = 200;
    });
    let mut host = open(running.address(), &design(GAMBLE, 2));
    assert_eq!(host.is_refused(Request::Chat { tag: 0, text: "a".repeat(200) }), RefusalKind::TooLarge);
    host.does(Request::Chat { tag: 0, text: "a".repeat(100) });
    host.send(Request::Restart { game: 1, design: shipped("motogp") });
    assert_eq!(farewell(&mut host), RefusalKind::TooLarge);
}

#[test]
fn rate_of_messages() {
    let running = limited(|limits| limits.messages_per_second = 1);
    let mut client = Client::connect(running.address());
    let taken = (0..100).take_while(|_| client.ask(Request::Ping).is_ok()).count();
    assert!((5..100).contains(&taken) && client.heard[taken].contains("too_fast"));
    assert!((0..5).any(|_| client.ask(Request::Ping).is_ok()), "it passes");
}

#[test]
fn rate_of_uploads() {
    let running = limited(|limits| limits.uploads_per_hour = 1);
    let mut host = open(running.address(), &design(GAMBLE, 2));
    assert_eq!(refusal_to_open(&running).kind, RefusalKind::TooFast);
    assert_eq!(
        host.is_refused(Request::Restart { game: 1, design: design(GAMBLE, 2) }),
        RefusalKind::TooFast
    );
}

#[test]
fn connections_in_all_and_from_one_address() {
    let running = server_with(|settings| {
        settings.is_behind_proxy = true;
        settings.limits.connections = 2;
        settings.limits.connections_per_address = 1;
    });
    // These addresses are only the text of a header, as a proxy would write it.
    let from = |list| Client::connect_with(running.address(), &[("x-forwarded-for", list)]).unwrap();
    let mut first = from("2001:db8::1");
    first.does(Request::Ping);
    assert_eq!(farewell(&mut from("192.0.2.9, 2001:db8::2")), RefusalKind::Full);
    let mut second = from("192.0.2.1");
    second.does(Request::Ping);
    assert_eq!(farewell(&mut from("192.0.2.2")), RefusalKind::Full);
    drop(first);
    eventually(|| running.server.connections() == 1);
    from("2001:db8::2").does(Request::Ping);
}

#[test]
fn a_forwarded_address_counts_only_behind_a_proxy() {
    let running = limited(|limits| limits.connections_per_address = 1);
    let mut first = Client::connect(running.address());
    first.does(Request::Ping);
    let mut second = Client::connect_with(running.address(), &[("x-forwarded-for", "192.0.2.1")]).unwrap();
    assert_eq!(farewell(&mut second), RefusalKind::Full);
}

#[test]
fn tables_in_the_database_and_in_memory() {
    for lower in [|limits: &mut Limits| limits.tables = 1, |limits: &mut Limits| limits.live_tables = 1] {
        let running = limited(lower);
        let host = open(running.address(), &design(GAMBLE, 2));
        assert_eq!(refusal_to_open(&running).kind, RefusalKind::Full);
        host.guest("Welcome");
    }
    assert_eq!(refusal_to_open(&limited(|limits| limits.database_megabytes = 0)).kind, RefusalKind::Full);
}

#[test]
fn people_at_a_table_but_there_is_always_room_for_its_players() {
    let running = limited(|limits| limits.people = 2);
    let [mut host, guest] = begin(running.address(), &design(GAMBLE, 2));
    let invitation = host.invitation.unwrap();
    assert_eq!(
        Client::connect(running.address()).try_to_join(invitation).unwrap_err().kind,
        RefusalKind::Full
    );
    drop((guest.again(running.address()), guest));
    host.wait_until(|host| !host.room().people[1].is_connected);
    assert_eq!(host.visitor().is_refused(Request::Name { name: "Third".to_owned() }), RefusalKind::Full);

    let _tabs: Vec<Client> = (1..8).map(|_| host.again(running.address())).collect();
    let mut ninth = Client::connect(running.address());
    ninth.key = host.key;
    assert_eq!(ninth.try_to_join(invitation).unwrap_err().kind, RefusalKind::Full);
}

#[test]
fn games_races_notes_and_chat() {
    let running = limited(|limits| {
        limits.games = 2;
        limits.races = 1;
        limits.notes = 1;
        limits.chat_lines = 2;
    });
    let [mut host] = begin(running.address(), &design(GAMBLE, 1));
    let note = |tag| Request::Note { tag, race: 0, moment: 0, text: "hm".to_owned() };
    host.does(note(1));
    assert_eq!(host.is_refused(note(2)), RefusalKind::Full);
    (1..=3).for_each(|tag| host.does(Request::Chat { tag, text: tag.to_string() }));
    let mut two_races = shipped("sprint-cup");
    two_races.tracks.push(two_races.tracks[0].clone());
    assert_eq!(host.is_refused(Request::Restart { game: 1, design: two_races }), RefusalKind::Invalid);
    host.does(Request::Restart { game: 1, design: design(GAMBLE, 1) });
    assert_eq!(host.is_refused(Request::Restart { game: 2, design: design(GAMBLE, 1) }), RefusalKind::Full);

    assert_eq!(host.visitor().chat, host.chat[1..]);
    let running = running.restarted();
    assert_eq!(host.again(running.address()).chat, host.chat[1..]);
}

#[test]
fn previews_and_odds_that_are_awaited() {
    let running = limited(|limits| limits.lookups = 0);
    let [mut host] = begin(running.address(), &design(GAMBLE, 1));
    let question = host.question().id;
    assert_eq!(host.is_refused(Request::Odds { question, option: 0 }), RefusalKind::TooFast);

    let running = server();
    let [mut host] = begin(running.address(), &design(GAMBLE, 1));
    let ids = [0, 1, 2].map(|option| host.send(Request::Odds { question, option }));
    for id in ids {
        assert!(
            matches!(host.next_answer(), Some((Some(to), Ok(Reply::Odds { odds: Some(_), .. }))) if to == id)
        );
    }
}

#[test]
fn a_connection_that_is_silent_or_at_no_table_is_closed_but_not_one_that_answers_pings() {
    let running = limited(|limits| limits.silent_seconds = 3);
    let silent = open(running.address(), &design(GAMBLE, 2));
    let mut reading = silent.visitor();
    let mut tableless = Client::connect(running.address());
    reading.wait_until(|guest| !guest.room().people[0].is_connected);
    reading.does(Request::Ping);
    assert_eq!(tableless.next_answer().unwrap().1.unwrap_err().kind, RefusalKind::Unavailable);
}

#[test]
fn a_client_that_does_not_read_is_cut_off_and_the_table_plays_on() {
    let running = limited(|limits| limits.backlog_bytes = 100_000);
    let [mut host, mut guest] = begin(running.address(), &shipped("motogp"));
    host.does(Request::End { game: 1 });
    // Some 40 MB, which is more than the system's buffers hold.
    for _ in 0..2_000 {
        host.send(Request::Save { game: 1 });
    }
    guest.wait_until(|guest| !guest.room().people[0].is_connected);
    eventually(|| running.server.connections() == 1);
    assert!(host.again(running.address()).save(1).contains("chicane_save"));
}

#[test]
fn people_who_join_at_once_are_not_cut_off_though_the_table_takes_more_to_tell_than_may_wait() {
    let running = limited(|limits| limits.backlog_bytes = 12_000);
    let table = open(running.address(), &shipped("motogp")).invitation.unwrap();
    for _ in 0..10 {
        let mut visitors = [(); 4].map(|()| Client::connect(running.address()));
        for visitor in &mut visitors {
            visitor.send(Request::Join { table, key: visitor.key });
        }
        for visitor in &mut visitors {
            assert_eq!(visitor.next_answer(), Some((Some(1), Ok(Reply::Joined { table }))));
            assert!(visitor.catch_up().heard[0].len() > 12_000);
        }
    }
}

#[test]
fn a_game_without_an_end_stops_at_the_size_of_its_record() {
    let running = limited(|limits| limits.record_megabytes = 1);
    let endless =
        "players 1\ndie d6 = 1 to 6\naction round { repeat { let pips = roll d6\n say \"{pips}\" } }";
    let [mut host] = begin(running.address(), &design(endless, 1));
    host.wait_until(|host| host.room().fault.is_some());
    assert!(host.room().fault.as_ref().unwrap().message.contains("too long to record"));
}

#[test]
fn a_runaway_game_delays_no_other_table() {
    let running = server();
    let runaway = "players 1\nplayer { count = 0 }
        action round { for player in players {
          player chooses { \"Stop\" { end }  \"Spin\" { repeat { player.count = 1 - player.count } } }
        } }";
    // More than there are threads for the network on a small machine.
    let mut hosts = [(); 3].map(|()| begin::<1>(running.address(), &design(runaway, 1)));
    let [mut calm] = begin(running.address(), &design(GAMBLE, 2));
    for [host] in &mut hosts {
        let question = host.question().id;
        for _ in 0..200 {
            host.send(Request::Choose { question, option: 1 });
        }
    }
    (0..10).for_each(|_| calm.choose(0));
    for [host] in &mut hosts {
        assert_eq!(host.next_answer().unwrap().1.unwrap_err().kind, RefusalKind::Rules);
        host.socket.get_ref().set_nonblocking(true).unwrap();
        assert!(std::iter::from_fn(|| host.next_answer()).count() < 199, "they are still spinning");
    }
}

#[test]
fn a_bot_that_is_learning_delays_neither_another_table_nor_its_own() {
    let running = server();
    let mut game = shipped("motogp");
    game.seats[0].driver = Driver::Search;
    game.seats[1].driver = Driver::Search;
    let mut host = open(running.address(), &game);
    host.ask(Request::Start { bot: Driver::Search }).unwrap();
    host.wait_until(|host| host.room().learning.is_some());

    let [mut calm] = begin(running.address(), &design(GAMBLE, 2));
    (0..5).for_each(|_| calm.choose(0));
    host.ask(Request::Chat { tag: 0, text: "take your time".to_owned() }).unwrap();
    assert!(host.room().learning.is_some());
    host.ask(Request::HandSeat { seat: 0, to: Holder::Free }).unwrap();
    host.does(Request::End { game: 1 });
    assert_eq!(host.room().learning, None);
}
