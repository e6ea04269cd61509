//! Each limit on a playtest, from both sides.

use chicane::limits;
use chicane::playtest::{Subject, to_html};

use super::{COINS, DASH, report, version};

#[test]
fn values_in_a_sweep() {
    let game = version(&format!("option stake = 1 from 1 to 99\n{COINS}"), None, 2);
    let sweep = |values: usize| game.sweep("stake", &Vec::from_iter(1..=values as i32));
    assert_eq!(sweep(limits::VERSIONS).unwrap().len(), limits::VERSIONS);
    assert!(sweep(limits::VERSIONS + 1).is_err());
}

#[test]
fn rules_with_a_heat_map() {
    let most = limits::RULE_HEAT_SQUARES / limits::SQUARES;
    let rules: String = (0..=most).map(|rule| format!("rule r{rule} \"R\" after turn {{ }}\n")).collect();
    let largest = format!("[[section]]\nname = 'A'\nsquares = {}", limits::SQUARES);
    let report = report(&format!("{DASH}{rules}"), Some(&largest), 1, 1);
    let has_map = |rule: usize| report.heat_map(&Subject::Rule(format!("r{rule}"))).is_some();
    assert!(has_map(most - 1) && !has_map(most));
    assert_eq!(report.rules[most].fired, 1);
}

#[test]
fn a_tangle_or_too_much_detail_is_left_off_the_web_page() {
    let is_drawn = |squares: usize, value: &str| {
        let board = format!("[[section]]\nname = 'A'\nsquares = {squares}\nmarks.m = {value}");
        let page = to_html(&[report(DASH, Some(&board), 2, 1)]);
        assert!(page.contains("Where pieces stop"));
        assert_ne!(page.contains("<polygon"), page.contains("too tangled to draw"));
        page.contains("<polygon")
    };
    assert!(is_drawn(80, "'A:1'") && !is_drawn(8000, "'A:1'"));
    assert!(is_drawn(80, "1234567890") && !is_drawn(8000, "1234567890"));
}
