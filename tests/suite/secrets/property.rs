//! Two games that differ only in what a seat cannot see give it the same view, log, reasons, odds and bot choice.

use std::ops::Range;

use chicane::limits::Budgets;
use chicane::{Driver, Rules};

use super::{generator, twins};
use crate::table::try_rules;

/// The generated games about which `check` has something to say, or nothing.
fn games(seeds: Range<u64>, are_warned_of: bool) -> impl Iterator<Item = (u64, String, Rules)> {
    let games = seeds.map(|seed| {
        let text = generator::game(seed);
        let rules = try_rules(&text).unwrap_or_else(|errors| panic!("{errors}\n{text}"));
        // A small budget keeps the odds to a few trials, which would show a secret just as well.
        (seed, text, rules.with_budgets(Budgets { work_between_decisions: 4_000, ..Budgets::default() }))
    });
    games.filter(move |(.., rules)| rules.warnings().is_empty() != are_warned_of)
}

#[test]
fn a_game_that_check_passes_keeps_every_secret() {
    let mut compared = 0;
    for (seed, text, rules) in games(0..40, false) {
        let findings = twins::compare(&rules, seed, &[Driver::Random, Driver::Quick]);
        assert!(findings.leak.is_none(), "game {seed}:\n{text}\n{}", findings.leak.unwrap());
        compared += findings.decisions;
    }
    assert!(compared >= 40, "only {compared} decisions were compared");
}

/// Without this, the test above could pass by comparing too little.
#[test]
fn the_comparison_notices_the_leaks_that_check_warns_of() {
    let mut leaking =
        games(0..200, true).filter(|(seed, _, rules)| twins::compare(rules, *seed, &[]).leak.is_some());
    assert!(leaking.nth(2).is_some());
}
