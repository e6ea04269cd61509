//! Messages that make no sense.

use chicane_protocol::{RefusalKind, Request};
use tokio_tungstenite::tungstenite::Message;

use crate::client::Client;
use crate::setting::{GAMBLE, begin, design, server};

#[test]
fn a_bad_message_is_refused_and_the_connection_goes_on() {
    let running = server();
    let [mut host] = begin(running.address(), &design(GAMBLE, 1));
    let deep = format!(r#"{{"protocol":1,"id":5,"request":{}"#, "[".repeat(100_000));
    for (text, id, kind) in [
        ("", None, RefusalKind::Unreadable),
        ("hello", None, RefusalKind::Unreadable),
        (r#"{"id":1,"request":"ping"}"#, Some(1), RefusalKind::Unreadable),
        (r#"{"protocol":1,"id":2,"request":"cheat"}"#, Some(2), RefusalKind::Unreadable),
        (
            r#"{"protocol":1,"id":3,"request":{"choose":{"question":0,"option":-1}}}"#,
            Some(3),
            RefusalKind::Unreadable,
        ),
        (
            r#"{"protocol":1,"id":4,"request":{"join":{"table":"1","key":"2"}}}"#,
            Some(4),
            RefusalKind::Unreadable,
        ),
        (&deep, None, RefusalKind::Unreadable),
        (r#"{"protocol":2,"id":6,"request":"teleport"}"#, Some(6), RefusalKind::Version),
    ] {
        host.send_text(text);
        let (answered, outcome) = host.next_answer().unwrap();
        assert_eq!((answered, outcome.unwrap_err().kind), (id, kind), "{text:.80}");
    }
    host.socket.send(Message::binary(vec![0xff, 0])).unwrap();
    assert_eq!(host.next_answer().unwrap().1.unwrap_err().kind, RefusalKind::Unreadable);
    host.choose(0);
}

#[test]
fn a_game_that_cannot_be_played_opens_no_table() {
    let running = server();
    let mut client = Client::connect(running.address());
    assert_eq!(client.is_refused(Request::Stand), RefusalKind::NotNow);
    let mut designs = [(); 5].map(|()| design(GAMBLE, 2));
    designs[0].rules.clear();
    designs[1].seats.clear();
    designs[2].seats[0].name = "two\nlines".to_owned();
    designs[3].settings.insert("laps".to_owned(), 3);
    designs[4].tracks = designs[4].rules.clone();
    for design in designs {
        let refusal = client.try_to_open(&design).unwrap_err();
        assert!(refusal.message.starts_with("This game cannot be played: "), "{refusal:?}");
    }
    client.try_to_open(&design(GAMBLE, 2)).unwrap();
}

#[test]
fn rules_that_are_nested_as_deeply_as_they_may_be_fit_the_stack() {
    let running = server();
    let sum = format!("{}1{}{}", "(".repeat(60), ")".repeat(60), " + 1".repeat(180));
    let [mut host] = begin(running.address(), &design(&GAMBLE.replace("stake * roll d6", &sum), 2));
    let question = host.question().id;
    host.ask(Request::Odds { question, option: 0 }).unwrap();
    host.choose(0);
    assert_eq!(host.view().table.players[0].fields[0].number, Some(181));
}
