//! The cards of a kit, as a user prints them.

use std::fs;

use tempfile::TempDir;

use super::export::page_sizes;
use crate::command::{Ran, chicane};

/// What the command says, and how many pages it writes.
fn kit(rules: &str, flags: &str) -> (Ran, usize) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.rules"), rules).unwrap();
    let ran = chicane(
        folder.path(),
        format!("export test-oval -o kit.pdf --rules game.rules --poster {flags}").trim(),
        "",
    );
    assert_eq!(ran.status, 0, "{}", ran.err);
    (ran, page_sizes(&fs::read(folder.path().join("kit.pdf")).unwrap()).len())
}

#[test]
fn long_text_is_printed_whole_or_else_warned_of() {
    let long = include_str!("../track/files/long-cards.rules");
    let is_cut =
        |ran: &Ran, card: &str| ran.err.contains(&format!("the text of the card “{card}” does not fit"));
    let (mini, _) = kit(&long.replace("ENDWORD", &"and on ".repeat(40)), "");
    assert!(is_cut(&mini, "Storm") && !is_cut(&mini, "One"), "{}", mini.err);
    let (poker, _) = kit(long, "--cards poker");
    assert!(!is_cut(&poker, "Storm") && !is_cut(&poker, "One"), "{}", poker.err);
}

#[test]
fn the_size_the_bleed_and_the_backs_decide_the_pages() {
    let rules = "language 1\ngame \"Cards\"\nplayers 2\ntrack \"test-oval\"\ntable Card {\n| name | copies |\n| five | 18 |\n}\n\
        hidden pile deck of Card by copies\naction round { end }\n";
    // The poster and the reference sheet come first. A4 holds 16 mini cards, 9 poker cards, or 6 of those with a bleed.
    for (flags, pages) in [("", 4), ("--no-backs", 2), ("--cards poker", 4), ("--cards poker --bleed 3", 6)] {
        assert_eq!(kit(rules, flags).1, 2 + pages, "{flags}");
    }
    assert!(kit(rules, "").0.out.contains("print pages 3 to 6 on both sides"));
}

#[test]
fn the_board_shows_the_signs_that_a_rule_set_for_the_print_changes() {
    let folder = TempDir::new().unwrap();
    let rules = "language 1\ngame \"Wet\" extends \"sprint-cup\"\n\
        optional rule rain \"Rain adds 50 to every limit\"\nchanges limit to limit + 50\n";
    fs::write(folder.path().join("wet.rules"), rules).unwrap();
    let has_signs = |flags: &str| {
        let ran = chicane(folder.path(), &format!("export test-oval --rules wet.rules -o {flags}"), "");
        assert_eq!(ran.status, 0, "{}", ran.err);
        let svg = fs::read_to_string(folder.path().join("board.svg")).unwrap();
        ["54", "55"].map(|sign| svg.contains(&format!("aria-label=\"{sign}\"")))
    };
    assert_eq!([has_signs("board.svg"), has_signs("board.svg --set rain=true")], [[false; 2], [true; 2]]);
}
