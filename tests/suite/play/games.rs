//! The shipped games do what their rulebooks say.

use std::collections::BTreeSet;

use chicane::files::built_in_names;
use chicane::record::examples::{run_examples, run_examples_without};
use chicane::{BuiltIns, FileKind};

use crate::table::{assert_examples_pass, built_in};

/// These three are for reading, and are played in the golden transcripts.
const TEACHING_GAMES: [&str; 3] = ["pig", "sprint-cup", "sprint-cup-wet"];

fn full_games() -> impl Iterator<Item = &'static str> {
    built_in_names(FileKind::Rules).into_iter().filter(|name| !TEACHING_GAMES.contains(name))
}

#[test]
fn every_example_passes_and_no_game_has_a_warning() {
    full_games().chain(["sprint-cup"]).for_each(|name| assert_examples_pass(&built_in(name)));
    for name in built_in_names(FileKind::Rules) {
        assert_eq!(built_in(name).warnings(), []);
    }
}

#[test]
fn dropping_any_rule_fails_an_example_of_its_game() {
    let mut untested = Vec::new();
    for name in full_games() {
        let rules = built_in(name);
        for rule in rules.rules().iter().filter(|rule| rule.location.source == rules.sources()[0]) {
            if run_examples_without(&rules, &BuiltIns, Some(&rule.name))
                .iter()
                .all(|result| result.failure.is_none())
            {
                untested.push(format!("{name}: {}", rule.name));
            }
        }
    }
    assert_eq!(untested, Vec::<String>::new());
}

/// An example's title begins with the numbers of the lines of `docs/games.md` that it shows.
#[test]
fn every_numbered_line_has_an_example() {
    let cycling = ["cycling", "cycling-sprint", "cycling-pursuit", "cycling-points", "cycling-elimination"];
    let games: [(&[&str], u32); 5] = [
        (&["gear-race"], 16),
        (&["motogp"], 20),
        (&["trajectory"], 17),
        (&["two-tanks"], 12),
        (&cycling, 14),
    ];
    for (files, lines) in games {
        let results = files.iter().flat_map(|name| run_examples(&built_in(name), &BuiltIns));
        let numbers = |title: String| {
            title
                .split('.')
                .next()
                .unwrap()
                .split(", ")
                .filter_map(|number| number.parse().ok())
                .collect::<Vec<u32>>()
        };
        assert_eq!(
            results.flat_map(|result| numbers(result.title)).collect::<BTreeSet<_>>(),
            (1..=lines).collect(),
            "{files:?}"
        );
    }
}
