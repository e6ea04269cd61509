//! Threads, stops and failures change nothing but what they must.

use chicane::check::Rules;
use chicane::compile::{Driver, Setup};
use chicane::files::{BuiltIns, FileKind, built_in_names};
use chicane::playtest::{Measure, Playtest, PlaytestStage, Version, to_html, to_json, to_text};

use super::{COINS, play, report, value, version};

#[test]
fn every_built_in_game_gives_the_same_bytes_on_any_number_of_threads() {
    for name in built_in_names(FileKind::Rules) {
        let rules = Rules::open(name, &BuiltIns).unwrap();
        let (track, setup) =
            (rules.default_track(&BuiltIns).unwrap(), Setup::new(rules.usual_players(), Driver::Random));
        let versions = [Version::new(&rules, track, &setup).unwrap()];
        let [one, three] = [1, 3].map(|threads| {
            let mut playtest = Playtest::of(versions.to_vec(), 7, 4).unwrap().with_threads(threads);
            let mut games = Vec::new();
            while playtest.stage() != PlaytestStage::Done {
                playtest.step();
                games.extend(playtest.latest().flatten().cloned());
            }
            let reports = playtest.reports();
            (games, to_json(&reports), to_text(&reports), to_html(&reports))
        });
        assert!(one == three && one.0.len() == 4, "{name}");
    }
}

#[test]
fn a_stop_keeps_exactly_the_first_games() {
    let coins = [version(COINS, None, 2)];
    let mut playtest = Playtest::of(coins.to_vec(), 1, u64::MAX).unwrap().with_threads(2);
    while playtest.games() < 500 {
        playtest.step();
    }
    assert_eq!(to_json(&playtest.reports()), to_json(&play(&coins, playtest.games(), 1)));
}

#[test]
fn failed_games_are_listed_and_left_out_of_the_figures() {
    let game = r#"
die d3 = 1 to 3
state { fate = 0 }
action setup { fate = roll d3 }
action round { if round_down(2 / (fate - 1)) == 1 { win first(players) } }
"#;
    let report = report(game, None, 1, 60);
    let counts = [report.faulted.len() as u64, report.stalled.len() as u64, report.finished()];
    assert!(
        counts.iter().all(|count| (8..=32).contains(count)) && counts.iter().sum::<u64>() == 60,
        "{counts:?}"
    );
    assert_eq!((value(&report, Measure::Rounds), value(&report, Measure::Seat(0))), (1.0, 1.0));
    assert_eq!(report.first_failure.as_ref().unwrap().0, report.faulted[0].min(report.stalled[0]));
    assert_eq!(
        report.findings.iter().map(|finding| finding.kind).collect::<Vec<_>>(),
        ["stalled", "faulted"]
    );
}

#[test]
fn only_a_long_run_of_slow_failures_is_given_up() {
    let verdict = |game: &str, games| {
        let mut playtest = Playtest::of(vec![version(game, None, 1)], 1, games).unwrap();
        while playtest.step() && playtest.games() < 11 {}
        (playtest.stage(), playtest.games())
    };
    // Each of these takes a tenth of the work that a whole game may.
    let endless = "action round { repeat { } }";
    assert_eq!(verdict(endless, 101), (PlaytestStage::GaveUp, 10));
    assert_eq!(verdict(endless, 100), (PlaytestStage::Playing, 11));
    assert_eq!(verdict("action round { }", 11), (PlaytestStage::Done, 11));
}

#[test]
fn a_playtest_in_which_nothing_finishes_still_has_a_report() {
    let reports = play(&[version("action round { }", None, 1)], 2, 1);
    assert!(to_text(&reports).contains("2 of 2 games never ended."));
    assert!(to_html(&reports).contains("has not ended after 10,000 rounds"));
    assert!(to_json(&reports).contains(r#""rounds":{"mean":null"#));
}
