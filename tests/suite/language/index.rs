//! From a use to its declaration, and what fits at a place. A `§` marks the place.

use chicane::syntax::glossary;
use chicane::syntax::index::{Found, Index, Wanted};
use chicane::{BuiltIns, Source};

const HEAD: &str = "language 1\ngame \"Wet\" extends \"sprint-cup\"\n";

/// The file and the line that declare the name at the mark.
#[track_caller]
fn declared(marked: &str) -> String {
    let marked = format!("{HEAD}{marked}");
    let source = Source::new("wet.rules", marked.replace('§', ""));
    match Index::new(&source, &BuiltIns).word_at(&source, marked.find('§').unwrap()).unwrap().1 {
        Found::Declared(found) => {
            let line = found.line().split('#').next().unwrap().trim_end();
            format!("{}: {line}", found.location.source.name().trim_end_matches(".rules"))
        }
        Found::Keyword(word) => format!("keyword {}", word.text),
        Found::Undeclared(name, _) => format!("undeclared {name}"),
    }
}

#[test]
fn a_use_leads_into_the_base_game() {
    let hook = |text: &str| declared(&format!("rule r \"R\"\n{text}"));
    assert_eq!(hook("after §turn { }"), "sprint-cup: action turn(car) {");
    assert_eq!(hook("after turn when §speed > 3 { }"), "sprint-cup: let speed = roll d6 + gear.bonus");
    assert_eq!(hook("forbids step in drive when §speed > 3"), "sprint-cup: route drive(car, speed) {");
    assert_eq!(hook("forbids §gear in turn"), "sprint-cup: car chooses gear from Gear \"Pick a gear\"");
    assert_eq!(hook("after turn { car.§tyres = way.wear }"), "sprint-cup: piece car { tyres = 8 \"Tyres\" }");
    assert_eq!(hook("after turn { car.tyres = way.§wear }"), "sprint-cup: tally wear = 0 \"Tyre wear\"");
    assert_eq!(hook("after turn when gear == §top { }"), "sprint-cup: | top    | 3     |");
    assert_eq!(hook("after turn when gear.§bonus > 1 { }"), "sprint-cup: | name   | bonus |");
    assert_eq!(hook("after turn { say \"{§cars}\" }"), "sprint-cup: piece car { tyres = 8 \"Tyres\" }");
    assert_eq!(hook("after turn when car.§racing { }"), "undeclared racing");
    assert_eq!(hook("after turn §when true { }"), "keyword when");
    assert_eq!(
        declared("replace option §laps = 2"),
        "sprint-cup: option laps = 3 from 1 to 30 \"Laps\", means laps"
    );
    assert_eq!(declared("replace option laps = 2\ndefine n = §laps"), "wet: replace option laps = 2");
    assert!(declared("drop rule §no_weaving").starts_with("sprint-cup: rule no_weaving"));
}

#[test]
fn a_local_name_hides_others_only_within_its_reach() {
    let action = "action a {\nif true {\nlet laps = 1\nsay \"{ONE}\"\n}\nlet n = count(\nlaps in cars where TWO.racing\n) + THREE\n}";
    let at = |place: &str| {
        let marked = action.replace(place, "§laps");
        declared(&marked.replace("ONE", "1").replace("TWO", "laps").replace("THREE", "1"))
    };
    assert_eq!(at("ONE"), "wet: let laps = 1");
    assert_eq!(at("TWO"), "wet: laps in cars where laps.racing");
    assert!(at("THREE").starts_with("sprint-cup: option laps"));
}

#[test]
fn it_survives_errors_even_in_the_same_declaration() {
    assert_eq!(declared("define grip = 1 +* 2\ndefine n = §grip"), "wet: define grip = 1 +* 2");
    assert_eq!(declared("action a(bike) {\n  let n = = 3\n  move §bike"), "wet: action a(bike) {");
    assert_eq!(declared("action a(bike) {\n  let n = = 3\n  heat = §n +\n}"), "wet: let n = = 3");
    assert_eq!(declared("state { heat = 1,5 }\ndefine n = §heat"), "wet: state { heat = 1,5 }");
    assert_eq!(
        declared("rule r \"R\"\nafter turn when §speed is 3 {"),
        "sprint-cup: let speed = roll d6 + gear.bonus"
    );
}

/// The keywords and names that fit at the end of `text` and begin with `typed`.
fn fitting(text: &str, typed: &str) -> Vec<String> {
    let before = format!("{HEAD}{text}");
    let source = Source::new("wet.rules", format!("{before}{typed}"));
    let index = Index::new(&source, &BuiltIns);
    let fitting = index.fitting(&source, before.len(), typed);
    let names = fitting.names.iter().map(|found| found.name.as_str()).filter(|name| name.starts_with(typed));
    let mut all: Vec<String> =
        fitting.keywords.iter().map(|word| word.text).chain(names).map(str::to_owned).collect();
    all.sort();
    all.dedup();
    all
}

#[test]
fn only_what_fits_the_place_is_offered() {
    assert_eq!(fitting("", "ru"), ["rule"]);
    assert_eq!(fitting("", "af"), [""; 0]);
    assert_eq!(fitting("rule r \"R\"\n", "af"), ["after"]);
    assert_eq!(fitting("rule r \"R\"\nafter ", "tu"), ["turn"]);
    assert_eq!(fitting("rule r \"R\"\nafter turn ", ""), ["when"]);
    assert_eq!(fitting("rule r \"R\"\nafter turn when ", "sp"), ["speed"]);
    assert_eq!(fitting("rule r \"R\"\nafter round when ", "sp"), [""; 0]);
    assert_eq!(fitting("rule r \"R\"\nafter turn when car.square has ", "pit"), ["pit_box", "pit_lane"]);
    assert_eq!(fitting("rule r \"R\"\nafter turn {\n  ", "ret"), ["retire", "return"]);
    assert_eq!(fitting("rule r \"R\"\nafter turn {\n  ", "tu"), ["turn"]);
    assert_eq!(fitting("rule r \"R\"\nafter turn {\n  let n = ", "tu"), [""; 0]);
    assert_eq!(fitting("rule r \"R\"\nafter turn {\n  move car ", "a"), ["along"]);
    assert_eq!(fitting("drop rule ", "no"), ["no_sharing", "no_weaving"]);
    assert_eq!(fitting("rule ", "no"), [""; 0]);
}

#[test]
fn every_built_in_name_is_explained_and_every_fixed_word_is_one() {
    let mut names = crate::table::rules_from("players 1\naction round { end }").names();
    let places = [Wanted::Value, Wanted::Member(Vec::new())];
    names.retain(|name| name != "round" && places.iter().all(|at| glossary::explain(name, at).is_none()));
    assert!(names.is_empty(), "add a line to src/syntax/glossary.txt for each of {names:?}");

    let mut lines = "players 1\naction round { end }\n".to_owned();
    for (keyword, kind) in [("colour", ""), ("style", ""), ("means", ": number")] {
        for word in glossary::names(&Wanted::Fixed(keyword), "mark") {
            lines += &format!(
                "mark {keyword}_{word}{}, {keyword} {word}\n",
                if word == "limit" { kind } else { "" }
            );
        }
    }
    lines += &format!(
        "piece car\nroute go(car) {{ steps 1 along {} }}",
        glossary::names(&Wanted::Fixed("along"), "route").join(", ")
    );
    assert!(crate::table::rules_from(&lines).marks().len() >= 22);
}
