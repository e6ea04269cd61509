//! A database and a conversation of release 2, which every later release must understand.

use std::fs;
use std::path::PathBuf;

use chicane::{Note, Waiting};
use chicane_protocol::{Phase, RefusalKind, Request, ServerMessage, Token};
use chicane_server::{Server, Settings};
use serde_json::Value;
use tempfile::TempDir;

use crate::client::Client;
use crate::setting::{assert_has_seen, play_to_the_end, replayed, server};

pub fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../tests/released/2/server", name].iter().collect()
}

pub fn lines(name: &str) -> Vec<String> {
    fs::read_to_string(sample(name)).unwrap().lines().map(str::to_owned).collect()
}

/// Its table has had one game, and is in a Redline race where the guest has planned and the host has not.
#[test]
fn the_database_opens_whole_and_its_game_goes_on() {
    let folder = TempDir::new().unwrap();
    fs::copy(sample("tables.sqlite"), folder.path().join("tables.sqlite")).unwrap();
    let mut settings = Settings::new(folder.path());
    settings.limits.idle_days = 1_000_000;
    settings.limits.messages_per_second = 1_000_000;
    let server = Server::start(settings).unwrap();
    let tokens: Vec<Token> = lines("tokens.txt").iter().map(|line| line[..32].parse().unwrap()).collect();
    let mut people = [tokens[1], tokens[2]].map(|key| {
        let mut person = Client::connect(server.address());
        person.key = key;
        person.try_to_join(tokens[0]).unwrap();
        person
    });

    let [host, guest] = &mut people;
    let then: Value = serde_json::from_str(&lines("view.json").concat()).unwrap();
    assert_is_within(&then["table"], &serde_json::to_value(&guest.view().table).unwrap());
    assert_eq!((host.room().game, &host.view().waiting), (2, &Waiting::People(vec![0])));
    assert_eq!((guest.room().your_seat(), guest.chat[0].text.as_str()), (Some(1), "Good luck"));
    assert_eq!(guest.notes[0].text, "This corner feels unfair");
    assert_eq!(replayed(&host.save(1)).notes(), [Note::new(0, 2, "Host", "A fine roll")]);

    play_to_the_end(&mut people, 6);
    assert_eq!(people[0].room().phase, Phase::Over);
    let play = replayed(&people[0].save(2));
    assert_has_seen(&people[1], &play);
}

#[test]
fn the_requests_are_still_carried_out() {
    let running = server();
    let mut client = Client::connect(running.address());
    for text in lines("requests.jsonl") {
        // One person alone has nothing to consent to, no later race, and no second table to join.
        let has_no_occasion =
            ["\"consent\"", "\"next_race\"", "\"join\""].iter().any(|kind| text.contains(kind));
        if text.contains("\"question\"") {
            client.question();
        }
        client.send_text(&text);
        match client.next_answer().unwrap().1 {
            Ok(_) => assert!(!has_no_occasion),
            Err(refusal) => {
                assert!(has_no_occasion && refusal.kind != RefusalKind::Unreadable, "{text}: {refusal:?}")
            }
        }
    }
    assert!(client.ask(Request::Ping).unwrap_err().is_final(), "the last has deleted the table");
}

/// So a client of that release finds all that it needs in what a server sends today, and the other way round.
#[test]
fn what_the_server_sent_is_still_read_and_written_with_every_field() {
    for text in lines("answers.jsonl") {
        let today = ServerMessage::read(&text).unwrap().write();
        assert_is_within(&serde_json::from_str(&text).unwrap(), &serde_json::from_str(&today).unwrap());
    }
}

/// The same, but that objects may have gained fields.
fn assert_is_within(old: &Value, new: &Value) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().for_each(|(name, old)| assert_is_within(old, new.get(name).expect(name)));
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_is_within(old, new));
        }
        (Value::Number(old), Value::Number(new)) => {
            assert!((old.as_f64().unwrap() - new.as_f64().unwrap()).abs() < 1e-9)
        }
        _ => assert_eq!(old, new),
    }
}
