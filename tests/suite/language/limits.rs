//! Each limit of a rules file and of play, from both sides.

use std::fmt::Write;
use std::sync::Arc;

use chicane::limits::{self, Budgets};
use chicane::{Diagnostic, FileKind, Rules, Shelf, Source};

use super::diagnostics::{complaints, complaints_within};

/// `file(limit)` must play to its end, and `file(limit + 1)` get a located refusal with these words.
#[track_caller]
fn assert_limit(name: &str, limit: usize, words: &str, file: impl Fn(usize) -> String) {
    let whole = |size| format!("language 1\ngame \"Test\"\n{}", file(size));
    assert_eq!(complaints(&whole(limit)), "");
    let refusal = complaints(&whole(limit + 1));
    assert!(
        refusal.contains(words) && refusal.contains("--> test.rules:") && refusal.len() < 3000,
        "{refusal}"
    );
    insta::assert_snapshot!(format!("over_{name}"), refusal);
}

fn round(body: &str) -> String {
    format!("players 1\nstate {{ n = 0 }}\naction round {{\n{body}\nend }}\n")
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).fold(String::new(), |mut text, index| {
        writeln!(text, "{}", line(index)).unwrap();
        text
    })
}

fn cards(rows: usize) -> String {
    format!("table Card {{\n| name |\n{}}}\n", lines(rows, |at| format!("| r{at} |")))
}

/// `d{depth}(x)` is `x`, by way of a formula of about 2 to the power of `depth` parts.
fn doubling(depth: usize) -> String {
    "define d0(x) = x + 0\n".to_owned()
        + &lines(depth, |at| format!("define d{}(x) = d{at}(d{at}(x))", at + 1))
}

const MENU: &str = "first(players) chooses { \"a\" { } \"b\" { } }";
const CAR: &str = "track \"test-oval\"\npiece car\naction setup { place first(cars) on grid }\n";

#[test]
fn size_of_the_file() {
    assert_limit("file_size", limits::RULES_BYTES, "too large", |size| {
        format!("{}#{}", round(""), "x".repeat(size - 24 - round("").len()))
    });
}

#[test]
fn nesting() {
    assert_limit("brackets", limits::NESTING, "brackets are open", |depth| {
        round(&format!("n = {}1{}", "(".repeat(depth - 1), ")".repeat(depth - 1)))
    });
    assert_limit("braces", limits::NESTING, "brackets are open", |depth| {
        round(&format!("{}{}", "if n == 0 {".repeat(depth - 1), "}".repeat(depth - 1)))
    });
}

#[test]
fn depth_of_a_formula() {
    let limit = limits::EXPRESSION_DEPTH;
    assert_limit("sum", limit, "inside one another", |terms| {
        round(&format!("n = n{}", " + n".repeat(terms - 1)))
    });
    assert_limit("negations", limit, "inside one another", |terms| {
        round(&format!("let x = {}true", "not ".repeat(terms - 1)))
    });
    assert_limit("defines", limit, "inside one another", |depth| {
        round(&format!("n = d{}", depth - 2))
            + "define d0 = n\n"
            + &lines(depth - 2, |at| format!("define d{} = d{at}", at + 1))
    });
}

#[test]
fn far_beyond_the_limits_nothing_overflows_or_hangs() {
    let bodies = [
        format!("n = 1{}", " + 1".repeat(200_000)),
        format!("n = {}1", "-".repeat(500_000)),
        format!("n = {}", "if ".repeat(100_000)),
        format!("n = {}n", "draw from ".repeat(50_000)),
        format!("n = n{}", ".n".repeat(200_000)),
        format!("say {}", "\"{".repeat(100_000)),
        format!("n = {}1", "(".repeat(100_000)),
        format!("n = {}1", "if (".repeat(60)),
        format!("n = {}@", "if true then 1 else if ".repeat(60)),
        format!("let x = 0 to 99999\n{}", "for a in x { for b in x { n = a } }"),
        "first(players) chooses 30 cards from 1 to 60".to_owned(),
    ];
    for file in bodies.iter().map(|body| round(body)).chain([round("n = d60(n)") + &doubling(60)]) {
        let refusal = complaints(&format!("language 1\ngame \"Test\"\n{file}"));
        assert!(
            refusal.starts_with("error") && refusal.contains("--> test.rules:") && refusal.len() < 20_000,
            "{refusal}"
        );
    }
}

#[test]
fn declarations_and_names() {
    assert_limit("declarations", limits::DECLARATIONS, "things at most", |count| {
        round("") + &lines(count - 6, |at| format!("define d{at} = 1"))
    });
    assert_limit("names", limits::NAMES_IN_SCOPE, "names are in use", |count| {
        round(&lines(count, |at| format!("let x{at} = 1")))
    });
}

#[test]
fn letters_of_a_name_and_of_a_text() {
    assert_limit("name", limits::NAME_LETTERS, "too long", |letters| {
        round(&format!("let {} = 1", "é".repeat(letters)))
    });
    assert_limit("text", limits::TEXT_LETTERS, "too long", |letters| {
        round(&format!("say \"{}\"", "é".repeat(letters)))
    });
}

#[test]
fn players_pieces_cards_and_faces() {
    assert_limit("players", limits::PLAYERS, "cannot play", |count| {
        format!("players {count}\naction round {{ end }}")
    });
    assert_limit("pieces", limits::PIECES, "that many", |count| {
        round("") + &format!("piece car, {count} each")
    });
    assert_limit("faces", limits::DIE_FACES, "these faces", |count| {
        round("n = roll big") + &format!("die big = 1 to {count}")
    });
    assert_limit("cards", limits::CARDS, "this many", |count| {
        round("draw from deck")
            + &format!("table Card {{\n| name | n |\n| ace | {count} |\n}}\npile deck of Card by n")
    });
    assert_limit("piles", limits::PILES, "piles at most", |count| {
        round("") + &cards(1) + &lines(count, |at| format!("pile p{at} of Card"))
    });
    assert_limit("field_list", limits::FIELD_ITEMS, "cannot keep", |count| {
        round(&format!("first(players).kept = 1 to {count}")) + "player { kept: list of number = [] }"
    });
    assert_limit("list", limits::LIST_ITEMS, "list of more than", |count| {
        round(&format!("let all = 1 to {count}"))
    });
}

#[test]
fn calls_rounds_and_work() {
    assert_limit("calls", limits::CALL_DEPTH, "calls itself", |depth| {
        round("dive()") + &format!("action dive {{ if n < {depth} {{ n += 1; dive() }} }}")
    });
    assert_limit("rounds", limits::ROUNDS, "has not ended", |rounds| {
        format!("players 1\naction round {{ if round_number == {rounds} {{ end }} }}")
    });
    // The call of `round` is one of them.
    assert_limit("work", limits::WORK_BETWEEN_DECISIONS, "goes on and on", |work| {
        round(&format!("repeat {} times {{ }}", work - 1 - 100))
    });
}

#[test]
fn steps_of_a_route() {
    assert_limit("steps", limits::ROUTE_STEPS, "steps", |steps| {
        round(&format!("let ways = drive(first(cars), {steps})")) + CAR + "route drive(car, n) { steps n }"
    });
}

#[test]
fn work_in_a_whole_game() {
    // It is the decision after the 11th turn of 9.2 million that finds more than 100 million done.
    assert_limit("game_work", 11, "too much working out", |turns| {
        round(&format!("repeat {turns} times {{ repeat 9200000 times {{ }}; {MENU} }}"))
    });
}

/// Each of these would run for minutes if a turn of its loop counted as little as any other.
#[test]
fn a_slow_turn_of_a_loop_counts_for_more() {
    let (endless, deck) =
        (|body: &str| round(&format!("repeat {{ {body} }}")), cards(20_000) + "pile deck of Card");
    let route = |parts: &str| {
        endless("let ways = drive(first(cars))")
            + CAR
            + &format!("route drive(car) {{ steps 900\n{parts} }}\n")
    };
    let files = [
        endless("n = d14(n)") + &doubling(14),
        endless("long()") + "action long { n = d14(n) }\n" + &doubling(14),
        route("note k = 0\neach step { k = d14(k) }") + &doubling(14),
        route("note all = 1 to 100000"),
        endless("n = count(deck)") + &deck,
        endless("for card in deck { }") + &deck,
        endless("put r1 into deck; remove r1 from deck") + &deck,
        round("let ones = 1 for x in 1 to 100000\nrepeat { first(players) chooses one from ones }"),
    ];
    for file in files {
        let budgets = Budgets { work_between_decisions: 500_000, ..Budgets::default() };
        let refusal = complaints_within(&format!("language 1\ngame \"Test\"\n{file}"), budgets);
        assert!(refusal.starts_with("error: this goes on and on"), "{refusal}");
    }
}

#[test]
fn decisions_in_a_game() {
    let said = |decisions: usize| {
        let file = format!(
            "language 1\ngame \"Test\"\n{}",
            round(&format!("repeat {decisions} times {{ {MENU} }}"))
        );
        complaints_within(&file, Budgets { decisions: 50, ..Budgets::default() })
    };
    assert_eq!(said(50), "");
    insta::assert_snapshot!("over_decisions", said(51));
}

/// Each figure of the manual's table, with the words around it, is the one that the code holds.
#[test]
fn the_manual_gives_each_limit_as_it_is() {
    let page = include_str!("../../../docs/language.md");
    let table = page.split("\n## Limits\n").nth(1).unwrap().split("\n## ").next().unwrap();
    let rows: Vec<&str> = table.lines().filter(|line| line.starts_with('|')).skip(2).collect();
    let mut rows = rows.join("\n");
    let megabytes = |bytes: usize| bytes >> 20;
    for (figure, words) in [
        (megabytes(limits::RULES_BYTES), " MB; "),
        (limits::DECLARATIONS, " declarations"),
        (limits::INSTRUCTIONS, " parts with"),
        (limits::NAME_LETTERS, " letters in a name"),
        (limits::TEXT_LETTERS, " in a text"),
        (limits::NESTING, " brackets"),
        (limits::EXPRESSION_DEPTH, " parts of a formula"),
        (limits::EXTENDS_DEPTH, " files extended"),
        (limits::NAMES_IN_SCOPE, " names at once"),
        (limits::PLAYERS, " players"),
        (limits::PIECES, " pieces"),
        (limits::PILES, " piles"),
        (limits::CARDS, " cards of a table"),
        (limits::DIE_FACES, " faces"),
        (limits::SPARE_PLACES, " cards more"),
        (limits::LIST_ITEMS, " items;"),
        (limits::FIELD_ITEMS, " in a field"),
        (limits::STATE_NUMBERS, " numbers in the whole game"),
        (limits::ROUTE_STEPS, " steps"),
        (limits::ROUTE_NODES, " positions"),
        (limits::WORK_BETWEEN_DECISIONS, " units of work;"),
        (limits::CALL_DEPTH, " deep in itself"),
        (limits::ROUNDS, " rounds"),
        (limits::DECISIONS, " decisions or"),
        (limits::WORK_IN_A_GAME, " units of work, after"),
        (limits::WORK_IN_A_GAME, " units of work together"),
        (megabytes(limits::RECORD_BYTES), " MB, where"),
        (megabytes(limits::SAVE_BYTES), " MB |"),
    ] {
        let stated = format!(" {}{words}", chicane::diagnostic::words::thousands(figure));
        assert!(rows.contains(&stated), "the manual does not say `{stated}`");
        rows = rows.replacen(&stated, " ", 1);
    }
    let is_a_figure = |letter: char| letter.is_ascii_digit();
    assert!(!rows.replace("two decisions", "").contains(is_a_figure), "a figure is not tested: {rows}");
}

#[test]
fn the_record_of_a_game() {
    // A choice among 100,000 counts as just over 5 MB.
    assert_limit("record", 106, "too long to record", |choices| {
        round(&format!("repeat {choices} times {{ first(players) chooses x from 1 to 100000 }}"))
    });
}

#[test]
fn what_is_too_large_in_other_ways() {
    let table = |columns: usize, rows: usize| {
        let headings = lines(columns, |at| format!(" c{at} |")).replace('\n', "");
        format!(
            "table Card {{\n| name |{headings}\n{}}}\n",
            lines(rows, |at| format!("| r{at} |{}", "|".repeat(columns)))
        )
    };
    let hooks = lines(2000, |at| format!("rule r{at} \"\" changes x in round {{ }}"));
    let cases = [
        ("state", round("") + &table(0, 20_000) + "piece car, 256 each { pile hand of Card }"),
        ("table", round("") + &table(0, 20_000) + "extend " + &table(300, 0)),
        ("inlined_defines", round("n = d30(n)") + &doubling(30)),
        ("inlined_hooks", round(&"if true { let x = 1 }\n".repeat(600)) + &hooks),
    ];
    for (name, file) in cases {
        insta::assert_snapshot!(
            format!("over_{name}"),
            complaints(&format!("language 1\ngame \"Test\"\n{file}"))
        );
    }
}

/// File `n` extends file `n - 1`; file 0 extends `bottom`, if that is given.
struct Ladder(Option<usize>);

impl Shelf for Ladder {
    fn find(&self, _: FileKind, name: &str, _: Option<&Source>) -> Result<Arc<Source>, Diagnostic> {
        let rest = match name.parse::<usize>().unwrap().checked_sub(1).or(self.0) {
            Some(below) => format!("extends \"{below}\""),
            None => "\nplayers 1\naction round { end }".to_owned(),
        };
        Ok(Source::new(name, format!("language 1\ngame \"Test\" {rest}")))
    }
}

#[test]
fn extends() {
    assert!(Rules::open(&limits::EXTENDS_DEPTH.to_string(), &Ladder(None)).is_ok());
    insta::assert_snapshot!(
        "extends_too_deep",
        Rules::open(&(limits::EXTENDS_DEPTH + 1).to_string(), &Ladder(None)).unwrap_err()
    );
    insta::assert_snapshot!("extends_in_a_circle", Rules::open("2", &Ladder(Some(2))).unwrap_err());
}
