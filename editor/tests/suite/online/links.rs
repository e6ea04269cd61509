//! Addresses, links, and the file that keeps the keys.

use std::fs;
use std::path::Path;

use chicane_editor::online::{Keyring, KnownTable, ServerAddress, TableLink};
use chicane_editor::platform::Store;
use tempfile::TempDir;

const TABLE: &str = "0123456789abcdef0123456789abcdef";
const KEY: &str = "fedcba9876543210fedcba9876543210";

fn released(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/released/2/online").join(name))
        .unwrap()
}

#[test]
fn an_address_is_understood_as_people_give_it() {
    let sockets = [
        ("races.example.org", "wss://races.example.org/ws"),
        (" HTTPS://Races.Example.org/ ", "wss://races.example.org/ws"),
        ("https://example.org/club/index.html?from=mail#table1.0", "wss://example.org/club/ws"),
        ("example.org:443", "wss://example.org:443/ws"),
        ("192.0.2.7:8080", "ws://192.0.2.7:8080/ws"),
        ("localhost", "ws://localhost/ws"),
        ("http://[::1]:8080/", "ws://[::1]:8080/ws"),
    ];
    for (typed, socket) in sockets {
        assert_eq!(ServerAddress::parse(typed).unwrap().socket(), socket, "{typed}");
    }
    for typed in [
        "",
        "my server",
        "file:///home",
        "ftp://example.org",
        "https://example.org@example.net",
        "http://:80",
    ] {
        assert_eq!(
            ServerAddress::parse(typed).unwrap_err().message,
            "this is not the address of a server",
            "{typed}"
        );
    }
    let is_only_here = |typed| ServerAddress::parse(typed).unwrap().is_only_here();
    assert_eq!(
        ["localhost:80", "http://[::1]", "[::1]:80", "example.org"].map(is_only_here),
        [true, true, true, false]
    );
}

#[test]
fn released_links_open_and_are_written_the_same() {
    let text = released("links.txt");
    let [invitation, private, elsewhere] = text.lines().collect::<Vec<_>>()[..] else {
        panic!("three links")
    };
    let server = ServerAddress::parse("https://races.example.org").unwrap();
    let page = ServerAddress::parse("https://example.net/chicane/").unwrap();
    let link = TableLink { server, table: TABLE.parse().unwrap(), key: None };
    let own = TableLink { key: Some(KEY.parse().unwrap()), ..link.clone() };
    for (text, link, page) in
        [(invitation, &link, None), (private, &own, None), (elsewhere, &link, Some(&page))]
    {
        assert_eq!((&TableLink::parse(text, None).unwrap(), link.text(page).as_str()), (link, text));
        assert_eq!(&TableLink::parse(&format!("Race #2 tonight (<{text}>).\nDo come!"), None).unwrap(), link);
    }
    assert_eq!(
        TableLink::parse(&format!("#table1.{TABLE}"), Some("https://races.example.org/")).unwrap(),
        link
    );
}

#[test]
fn a_damaged_link_says_so_and_quotes_no_key() {
    let whole = format!("https://example.org/#table1.{TABLE}.private.{KEY}");
    for damaged in [&whole[..whole.len() - 1], &whole[..40], &whole["https://example.org/".len()..]] {
        assert!(TableLink::is_in(damaged));
        let message = TableLink::parse(damaged, None).unwrap_err().message;
        assert_eq!(message, "this link to a table has been cut short or changed");
    }
    assert!(
        TableLink::parse(&whole.replace("table1", "table2"), None)
            .unwrap_err()
            .message
            .contains("newer Chicane")
    );
    assert!(!TableLink::is_in("https://example.org/#table-of-contents"));
}

#[test]
fn the_released_keyring_opens_and_one_that_cannot_be_read_is_not_overwritten() {
    let home = TempDir::new().unwrap();
    let (file, store) = (home.path().join("online.json"), Store::in_folder(Some(home.path().to_owned())));
    fs::write(&file, released("online.json")).unwrap();
    let mut keyring = Keyring::load(&store);
    let invitation = TableLink::parse(released("links.txt").lines().next().unwrap(), None).unwrap();
    assert_eq!(keyring.key_for(&invitation).reveal(), KEY);
    assert_eq!((keyring.name(), keyring.server()), ("Red", Some(&invitation.server)));
    // A key goes to no server but its own.
    let imitation = TableLink { server: ServerAddress::parse("example.net").unwrap(), ..invitation };
    assert_ne!(keyring.key_for(&imitation).reveal(), KEY);

    let later = released("online.json").replace(r#""format": 1"#, r#""format": 2"#);
    fs::write(&file, &later).unwrap();
    let renamed = KnownTable { title: "Another".to_owned(), ..keyring.tables()[0].clone() };
    assert!(keyring.remember(renamed).unwrap_err().message.contains("newer Chicane"));
    assert_eq!(fs::read_to_string(&file).unwrap(), later);
}
