//! Two games that differ only in what a seat cannot see give it the same view, log, reasons, odds and bot choice.

use chicane::Driver;

use super::{generator, twins};

#[test]
fn a_game_that_check_passes_keeps_every_secret() {
    let compared = twins::assert_secrets_are_kept(0..90, generator::game, &[Driver::Random, Driver::Quick]);
    assert!(compared >= 90, "only {compared} decisions were compared");
}

/// The easy bot draws by the same scores as the trained one, and a small change in them shows more often.
#[test]
fn trained_bots_keep_them_too() {
    let compared = twins::assert_secrets_are_kept(0..30, generator::game, &[Driver::Easy, Driver::Trained]);
    assert!(compared >= 30, "only {compared} decisions were compared");
}

/// Without this, the tests above could pass by comparing too little.
#[test]
fn the_comparison_notices_the_leaks_that_check_warns_of() {
    let games = (0..200).map(|seed| (seed, twins::checked(&generator::game(seed))));
    let mut leaking = games.filter(|(seed, rules)| {
        !rules.warnings().is_empty() && twins::compare(rules, *seed, &[]).leak.is_some()
    });
    assert!(leaking.nth(2).is_some());
}
