//! Bots play to win, and play fair.

use chicane::Driver;

use crate::table::{rules_from, setup, win_rate};

#[test]
fn quick_is_sensible_with_no_advice() {
    for name in ["pig", "two-tanks", "sprint-cup"] {
        let text = chicane::files::built_in(chicane::FileKind::Rules, name)
            .unwrap()
            .text()
            .replace("\ncompanion ", "\n# ");
        let rate = win_rate(&crate::table::try_rules(&text).unwrap(), Driver::Quick, Driver::Random, 200);
        assert!(rate >= 0.7, "{name}: {rate}");
    }
}

/// Whoever could see the die would win every time; by chance it is one in six.
#[test]
fn no_bot_guesses_an_unrolled_die_better_than_chance() {
    let rules = rules_from(
        "players 2\ndie d6 = 1 to 6\naction round { for player in players { player chooses guess from 1 to 6; if guess == roll d6 { win player }; end } }",
    );
    // Only the first seat guesses, which halves the rate. Each bound is three standard deviations above that.
    for (driver, games, bound) in
        [(Driver::Random, 2000, 0.101), (Driver::Quick, 2000, 0.101), (Driver::Search, 60, 0.19)]
    {
        let rate = win_rate(&rules, driver, Driver::Random, games);
        assert!(rate > 0.0 && rate < bound, "{driver}: {rate}");
    }
}

/// Taking one now loses, which only shows after the rival's turn.
#[test]
fn search_sees_past_its_own_turn() {
    let rules = rules_from(
        "players 2\nstate { left = 6 }\nplayer { taken = 0 }\nprefer player: 0 - player.taken\n\
         action round { for player in players { player chooses n from 1 to min(3, left); left -= n; player.taken += n; if left == 0 { win player } } }",
    );
    assert!(win_rate(&rules, Driver::Search, Driver::Quick, 4) >= 0.5);
    let game = crate::table::start(&rules, &setup(2, Driver::Human, 0, &[]));
    let choice = |driver| chicane::Bots::default().choose(&game, driver);
    assert_eq!((choice(Driver::Quick), choice(Driver::Search)), (Some(0), Some(1)));
}
