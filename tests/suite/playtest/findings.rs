//! Findings come up where there is something to find, and nowhere else.

use chicane::playtest::{Report, Version};
use chicane::{Driver, Setup};

use super::{COINS, DASH, LOOP, play, report, version};

const LEVEL_GRID: &str = "name = \"Level\"\nlanes = 4\n[[section]]\nname = \"Loop\"\nsquares = 20\n";

pub fn texts<'a>(report: &'a Report, kind: &str) -> Vec<&'a str> {
    report.findings.iter().filter(|finding| finding.kind == kind).map(|finding| &*finding.text).collect()
}

#[test]
fn an_unfair_track_is_flagged() {
    // Two squares ahead, pole wins with 26 of the 36 throws and ties with 4: 77.8%.
    let unfair = format!("{LOOP}at.20 = {{ grid = 1 }}\nat.18 = {{ grid = 2 }}\n");
    let report = report(DASH, Some(&unfair), 2, 100_000);
    assert_eq!(texts(&report, "grid"), ["Pole wins 78% of races; a fair share is 50%."]);
    assert_eq!(texts(&report, "seat"), ["Seat 1, Red, wins 78% of games; a fair share is 50%."]);
}

#[test]
fn a_fair_game_is_not_flagged_whatever_the_seed() {
    let fair = [version(DASH, Some(LEVEL_GRID), 4)];
    let reports: Vec<Report> = (0..100).map(|seed| play(&fair, 200, seed).remove(0)).collect();
    let looks_unfair = |report: &&Report| report.grid().iter().any(|place| place.estimate.low > 0.25);
    assert!(reports.iter().filter(looks_unfair).count() >= 3, "luck alone moves some 95% intervals off");
    assert_eq!(reports.iter().flat_map(|report| report.findings.clone()).collect::<Vec<_>>(), []);
}

#[test]
fn a_handful_of_games_proves_nothing() {
    assert_eq!(report(COINS, None, 2, 20).findings, []);
    assert_eq!(texts(&report(COINS, None, 2, 1000), "seat").len(), 1);
}

#[test]
fn what_is_never_used_is_named() {
    let game = format!(
        r#"{DASH}
mark closed
rule keep_out "Nobody may enter"
forbids step in drive when step.to has closed
rule miracle "A seven wins"
after turn when speed == 7 {{ win car }}
rule wave "Wave, or do not"
after turn {{ car chooses {{
  "Wave" {{ }}
  "Sulk" {{ }}
}} }}
"#
    );
    let branch = "[[branch]]\nname = \"Pit lane\"\nsquares = 4\nleaves = \"Loop:2\"\njoins = \"Loop:8\"\n";
    let closed = report(&game, Some(&format!("{LOOP}{branch}marks = {{ closed = true }}\n")), 2, 200);
    assert_eq!(texts(&closed, "unused_branch"), [""; 0], "the rules close it");
    assert_eq!(texts(&closed, "unused_rule"), ["The rule `miracle` never came into play."]);
    assert_eq!(texts(&closed, "unused_option"), [""; 0]);
    let open = report(&game, Some(&format!("{LOOP}{branch}")), 2, 200);
    assert_eq!(texts(&open, "unused_branch"), [""; 0]);
    assert_eq!(texts(&open, "unused_rule"), ["The rules `keep_out` and `miracle` never came into play."]);
}

#[test]
fn what_is_offered_and_never_taken_is_named_but_not_what_is_never_offered() {
    let game = format!(
        r#"{DASH}
table Tyres {{
  | name |
  | soft |
  | hard |
  | rain |
}}
mark slow
rule fitting "Tyres come last"
after turn {{ fit(car) }}
action fit(car) {{ car chooses tyres from Tyres where tyres != rain }}
prefer tyres in fit: if tyres == soft then 1 else 0
prefer way in turn: if way.end has slow then 0 else 1
"#
    );
    let branch = "[[branch]]\nname = \"Pit lane\"\nsquares = 7\nleaves = \"Loop:1\"\njoins = \"Loop:12\"\n";
    let program = version(&game, Some(&format!("{LOOP}{branch}marks = {{ slow = true }}\n")), 2).program;
    let quick =
        Version::new(program.rules(), program.track().cloned(), &Setup::new(2, Driver::Quick)).unwrap();
    let report = play(&[quick], 100, 1).remove(0);
    assert_eq!(texts(&report, "unused_branch"), ["Nobody uses the branch \"Pit lane\"."]);
    assert_eq!(texts(&report, "unused_option"), ["Nobody picks \"hard\" at `tyres in fit`."]);
    assert!(report.skill.in_words.starts_with("Quick bots") && report.skill.tells_of_balance);
}

#[test]
fn retirements_are_news_unless_they_are_how_the_game_is_decided() {
    let retiring = |rule: &str| {
        let game = DASH.replace("  end\n", &format!("  {rule}\n  end\n"));
        texts(&report(&game, Some(LEVEL_GRID), 4, 300), "retiring").len()
    };
    assert_eq!(retiring("repeat 3 times { retire last(race_order) }"), 0);
    assert_eq!(retiring("for car in race_order { if roll d6 > 2 { retire car } }"), 1);
}

#[test]
fn a_difference_is_told_only_where_there_is_one() {
    let game =
        format!("{COINS}optional rule tails \"Tails wins too\"\nafter turn when side == 1 {{ win player }}");
    let coins = version(&game, None, 2);
    let against = |settings: &[(String, i32)]| {
        play(&coins.clone().against(coins.program.rules(), None, settings).unwrap(), 1000, 1).remove(1)
    };
    assert_eq!(texts(&against(&[]), "difference"), ["No clear difference between Trial A and Trial B."]);
    let changed = against(&[("tails".to_owned(), 1)]);
    let told = texts(&changed, "difference");
    assert!(
        told[0].starts_with("Rounds: from 1.") && told[0].ends_with("(tails=false) to 1.0 (tails=true).")
    );
    assert!(told[1].starts_with("Wins of Red: from 6") && told[1].ends_with("to 100.0% (tails=true)."));
}

#[test]
fn a_jam_is_a_trouble_spot_only_where_blocked_moves_are_common() {
    let board = format!(
        "{LOOP}[[section]]\nname = \"Straight\"\nsquares = 40\n[[section]]\nname = \"Bend\"\nsquares = 5\n"
    );
    let game = r#"
piece car
action setup {
  place first(cars) on "START"
  place last(cars) on "Bend:3"
}
action round {
  let way = first(drive(first(cars)))
  move first(cars) along way
  if way.steps == 0 { win first(cars) }
}
route drive(car) { steps 1, fewer if blocked }
rule no_sharing "One car to a square"
forbids step in drive when any(step.to.pieces)
"#;
    let spots =
        |start| texts(&report(&game.replace("START", start), Some(&board), 2, 60), "trouble_spot").join(" ");
    // One move in 8 is blocked, or one in 62.
    assert_eq!(spots("Straight:35"), "Bend sees 100% of all blocked moves.");
    assert_eq!(spots("Loop:1"), "");
}
