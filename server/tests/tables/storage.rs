//! What the database keeps, through restarts, kills and releases.

use std::fs;

use chicane_protocol::{RefusalKind, Request};
use chicane_server::{Server, Settings};
use tempfile::TempDir;

use crate::client::Client;
use crate::process::{command, play_through_kills};
use crate::setting::{GAMBLE, begin, design, eventually, server, server_with};

#[test]
fn after_a_kill_every_confirmed_move_is_there_and_none_twice() {
    assert!(play_through_kills(1, 6, 2) >= 8);
}

#[test]
fn a_table_that_everybody_has_left_goes_from_memory_and_comes_back_as_it_was() {
    let running = server_with(|settings| settings.limits.linger_seconds = 0);
    let [mut host] = begin(running.address(), &design(GAMBLE, 2));
    host.choose(1);
    host.question();
    assert_eq!(running.server.live_tables(), 1);
    host.socket.close(None).unwrap();
    eventually(|| running.server.live_tables() == 0);
    for _ in 0..20 {
        assert_eq!(host.again(running.address()).view(), host.view());
    }
}

#[test]
fn a_table_is_deleted_once_it_has_been_idle_for_long_enough() {
    let running = server();
    let hosts = [(); 2].map(|()| begin::<1>(running.address(), &design(GAMBLE, 2)));
    let database = rusqlite::Connection::open(running.folder.path().join("tables.sqlite")).unwrap();
    database.execute("UPDATE tables SET used_at = used_at - (88 + id) * 86400", []).unwrap();
    let running = running.restarted();
    let [younger, older] =
        hosts.map(|[host]| Client::connect(running.address()).try_to_join(host.invitation.unwrap()));
    assert!(younger.is_ok());
    assert_eq!(older.unwrap_err().kind, RefusalKind::NoSuchTable);
    let left = "SELECT (SELECT count(*) FROM games), unixepoch() - used_at < 3600 FROM tables";
    assert_eq!(
        database.query_row(left, [], |row| row.try_into()).ok(),
        Some((1, true)),
        "a visit counts as a use"
    );
}

#[test]
fn a_move_that_cannot_be_stored_is_neither_confirmed_nor_shown() {
    let running = server();
    let [mut host, mut guest] = begin(running.address(), &design(GAMBLE, 2));
    let before = guest.catch_up().view().clone();
    let database = rusqlite::Connection::open(running.folder.path().join("tables.sqlite")).unwrap();
    let failure = "CREATE TRIGGER failure BEFORE UPDATE ON tables BEGIN SELECT raise(ABORT, 'no room'); END";
    database.execute(failure, []).unwrap();
    let stake = Request::Choose { question: host.question().id, option: 0 };
    assert_eq!(host.is_refused(stake.clone()), RefusalKind::Unavailable);
    while guest.hear().is_some() {}
    assert_eq!(*guest.view(), before);

    database.execute("DROP TRIGGER failure", []).unwrap();
    eventually(|| running.server.live_tables() == 0);
    assert_eq!(*guest.again(running.address()).view(), before);
    host.again(running.address()).does(stake);
}

#[test]
fn a_damaged_table_is_refused_and_left_alone() {
    let running = server();
    let [mut host] = begin(running.address(), &design(GAMBLE, 1));
    host.choose(0);
    host.question();
    let running = running.restarted();
    let database = rusqlite::Connection::open(running.folder.path().join("tables.sqlite")).unwrap();
    database.execute("UPDATE moves SET lines = replace(lines, 'pick', 'pock')", []).unwrap();
    let refusal = Client::connect(running.address()).try_to_join(host.invitation.unwrap()).unwrap_err();
    assert!(refusal.message.contains("Nothing has been deleted"));
    database.execute("UPDATE moves SET lines = replace(lines, 'pock', 'pick')", []).unwrap();
    assert_eq!(host.again(running.address()).view(), host.view());
}

#[test]
fn a_backup_of_a_running_server_opens_and_holds_no_token() {
    let running = server();
    let [mut host, guest] = begin(running.address(), &design(GAMBLE, 2));
    host.choose(2);
    host.wait_until(|host| host.view().moves_made == 2);
    let restored = TempDir::new().unwrap();
    let copy = restored.path().join("tables.sqlite");
    let back_up = || command(running.folder.path()).arg("--backup").arg(&copy).output().unwrap();
    assert!(back_up().status.success());
    assert!(!back_up().status.success(), "it writes over nothing");

    let bytes = fs::read(&copy).unwrap();
    for token in [host.key, guest.key, host.invitation.unwrap()] {
        for form in [&token.bytes()[..], token.reveal().as_bytes()] {
            assert!(!bytes.windows(form.len()).any(|window| window == form));
        }
    }
    let second = Server::start(Settings::new(restored.path())).unwrap();
    assert_eq!(host.again(second.address()).view(), host.view());
}

#[test]
fn a_folder_that_cannot_be_used_is_refused_with_the_reason() {
    let running = server();
    let why = |settings: &Settings| Server::start(settings.clone()).err().unwrap();
    assert!(why(&running.settings).ends_with("another server is using it"));
    drop(running.server);

    let file = running.folder.path().join("tables.sqlite");
    rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let newer = fs::read(&file).unwrap();
    assert!(why(&running.settings).contains("only a newer chicane-server"));
    assert_eq!(fs::read(&file).unwrap(), newer);
    fs::write(&file, "shopping list ".repeat(100)).unwrap();
    assert!(why(&running.settings).contains("not a database"));
}
