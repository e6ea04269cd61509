//! A playtest by a program that knows only the crate's root.

use chicane::{BuiltIns, Driver, Playtest, PlaytestStage, Rules, Setup, Source};

fn playtest(body: &str, games: u64) -> Playtest {
    let rules = Rules::load(Source::new("trial.rules", super::rules_text(body)), &BuiltIns).unwrap();
    Playtest::new(&rules, None, &Setup::new(2, Driver::Random), games).unwrap()
}

#[test]
fn a_playtest_gives_progress_figures_and_findings() {
    let mut playtest = playtest(super::COINS, 2_000).with_threads(2);
    assert!(playtest.step() && playtest.stage() == PlaytestStage::Playing && playtest.progress() < 0.5);
    playtest.finish();
    let summary = playtest.summary();
    assert_eq!((playtest.stage(), summary.games(), summary.finished()), (PlaytestStage::Done, 2_000, 2_000));
    assert!((summary.wins(0).unwrap().value - 2.0 / 3.0).abs() < 0.04);
    assert!((summary.figure("rounds").unwrap().value - 4.0 / 3.0).abs() < 0.05);
    assert_eq!((summary.figure("overtakes"), summary.wins(2)), (None, None));
    assert_eq!(summary.findings()[0].kind, "seat");
    for format in [summary.to_text(), summary.to_json(), summary.to_html()] {
        assert!(format.contains(&summary.findings()[0].text));
    }
}

#[test]
fn a_hopeless_playtest_gives_up_and_says_why() {
    let mut playtest = playtest("action round { repeat { } }", 1_000);
    playtest.finish();
    let summary = playtest.summary();
    assert_eq!((playtest.stage(), summary.games(), summary.finished()), (PlaytestStage::GaveUp, 10, 0));
    assert!(summary.first_failure().unwrap().1.location.is_some());
}
