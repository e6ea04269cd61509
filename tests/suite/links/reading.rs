//! Links as they arrive: whole, mangled, cut short, or made to do harm.

use chicane::link::{Link, LinkKind, Site, is_link};
use chicane::{BuiltIns, Driver, Match};

use super::{game_link, site};
use crate::table::{built_in, built_in_track, setup};

fn address() -> String {
    game_link(&built_in("sprint-cup-wet"), &[built_in_track("test-oval")], &[])
}

fn refusal(text: &str) -> String {
    let error = Link::read(text).and_then(|link| link.save()).unwrap_err();
    assert!(error.hint.is_some());
    error.message
}

#[test]
fn what_chat_and_mail_do_to_a_link_does_no_harm() {
    let address = address();
    let broken = |every: usize, with: &str| {
        let lines = address.as_bytes().chunks(every).map(|line| std::str::from_utf8(line).unwrap());
        lines.collect::<Vec<_>>().join(with)
    };
    let all_escaped: String = address.bytes().map(|byte| format!("%{byte:02X}")).collect();
    let mangled = [
        format!("Try this: {address}. It is good!"),
        format!("(<{address}>), or #2 of the list"),
        format!("[{}…]({address})", &address[..50]),
        format!("https://mail.example.org/safe?url={all_escaped}&data=05"),
        address.replace('#', "%23"),
        address.replace('_', "\\_").replace('-', "\\-"),
        broken(31, "\r\n"),
        broken(72, "\n> "),
        broken(75, "=\r\n"),
        broken(40, "%0A"),
        broken(20, "\u{200b}"),
    ];
    let whole = Link::read(&address).unwrap();
    for text in mangled {
        assert!(is_link(&text), "{text}");
        assert_eq!(Link::read(&text).as_ref(), Ok(&whole), "{text}");
    }
    assert!(address.ends_with('A'));
}

#[test]
fn a_link_that_is_cut_anywhere_says_so() {
    let address = address();
    let letters_at = address.find("#game1.").unwrap() + "#game1.".len();
    for end in 0..address.len() {
        let expected = if end < letters_at { "this address holds no game" } else { "this link is cut short" };
        assert!(refusal(&address[..end]).starts_with(expected), "{end}");
    }
    assert_eq!(refusal(&address[..address.len() - 30]), "this link is cut short by 30 letters");
}

#[test]
fn a_changed_letter_is_never_taken_for_another_game() {
    let address = address();
    // The last letters are only there to end it well.
    for at in address.find("#game1.").unwrap() + "#game1.".len()..address.len() - 4 {
        let mut changed = address.clone();
        changed.replace_range(at..=at, if address[at..].starts_with('x') { "y" } else { "x" });
        let message = refusal(&changed);
        assert!(message.contains("damaged") || message.contains("cut short"), "{at}: {message}");
    }
}

#[test]
fn a_later_version_and_other_addresses_are_told_apart() {
    assert_eq!(refusal(&address().replace("#game1.", "#game2.")), "this link was made by a newer Chicane");
    for other in ["https://example.org/#table1.abc", "game1.rules", "#race2026", "my #game.rules"] {
        assert!(!is_link(other), "{other}");
    }
}

#[test]
fn too_much_is_refused_on_both_sides() {
    let too_long = " ".repeat(chicane::limits::LINK_BYTES + 1);
    assert_eq!(Link::packing(LinkKind::Race, &too_long).unwrap_err().message, "this is too much for a link");

    let rules = built_in("sprint-cup");
    let track = rules.default_track(&BuiltIns).unwrap().unwrap();
    let season = |races| Match::new(&rules, vec![track.clone(); races], &setup(2, Driver::Random, 1, &[]));
    assert!(Link::to_race(&season(chicane::limits::LINK_RACES).unwrap()).unwrap().link.open().is_ok());
    assert!(Link::to_race(&season(chicane::limits::LINK_RACES + 1).unwrap()).is_err());
}

#[test]
fn a_site_is_taken_as_people_type_it() {
    for typed in [" https://example.org/chicane/ ", "example.org/chicane/", &address()] {
        assert_eq!(typed.parse(), Ok(site()));
    }
    assert!("http://localhost:8000".parse::<Site>().is_ok());
    for wrong in
        ["", "my site", "chicane", "javascript://x.y", "file:///tmp/a.html", "https://", "a.b/\u{1b}[2J"]
    {
        assert!(wrong.parse::<Site>().is_err(), "{wrong}");
    }
}
