//! Imbalances that are planted in what the players begin with are found, and fair starts are not flagged.

use chicane::bots::Training;
use chicane::playtest::{Measure, Playtest, Report, Verdict, Version};
use chicane::{Bots, Driver};

use super::findings::texts;
use super::{LOOP, play, report, value, version};

/// The higher throw wins. A fast car adds 2, and so beats a slow one in 28 throws of 36, counting a tie as half.
const CARS: &str = r#"
table Model {
  | name | label  | bonus |
  | slow | "Slow" | 0     |
  | fast | "Fast" | 2     |
}
die lot = Model
die d6 = 1 to 6
player { model: Model = none "Car"; total = 0 }
action setup { for player in players { player.model = roll lot } }
action round {
  for player in players { player.total = roll d6 + player.model.bonus }
  end
}
rank player in players by highest player.total
"#;

/// Whoever throws heads first wins, and who begins is drawn by lot.
const TOSS: &str = r#"
die coin = 1 to 2
player { slot = 0 }
action setup { for player in shuffled(players) { player.slot = max(players.slot) + 1 } }
action round { for player in players sorted by lowest player.slot { if roll coin == 2 { win player } } }
"#;

fn wins(report: &Report, factor: &str, value: &str) -> f64 {
    let factor = report.factors.iter().find(|it| it.name == factor).unwrap_or_else(|| panic!("no {factor}"));
    factor.values.iter().find(|it| it.label == value).unwrap().wins.value
}

#[test]
fn a_better_car_is_found() {
    // Half of its races are against another fast car: (1/2 + 28/36) / 2 = 63.9%.
    let report = report(CARS, None, 2, 4_000);
    assert!((wins(&report, "model", "Fast") - 0.639).abs() < 0.02);
    let found = texts(&report, "start");
    assert!(
        found.len() == 1 && found[0].starts_with("Car: Fast wins 6") && found[0].ends_with("is 50%."),
        "{found:?}"
    );
    assert_eq!(report.findings.len(), 1);
}

#[test]
fn cars_that_differ_only_in_name_are_not_flagged_whatever_the_seed() {
    let fair = [version(&CARS.replace("| 2     |", "| 0     |"), None, 3)];
    for seed in 0..40 {
        let report = play(&fair, 200, seed).remove(0);
        assert_eq!((report.factors[1].values.len(), &report.findings[..]), (2, &[][..]), "seed {seed}");
    }
}

#[test]
fn the_first_mover_is_found_and_told_once() {
    let report = report(TOSS, None, 2, 3_000);
    assert!((wins(&report, "first", "Whoever moves first") - 2.0 / 3.0).abs() < 0.025);
    assert_eq!(report.findings.len(), 1, "{:?}", report.findings);
    assert!(report.findings[0].text.starts_with("Whoever moves first wins 6"));
}

/// Whoever throws heads first takes a race, so its opener does two times in three. Each player opens one of the two.
const TWO_LEGS: &str = r#"
die coin = 1 to 2
player { legs = 0 }
piece runner
action setup { for runner in runners { place runner on first(squares) } }
action round {
  let order = if sum(players.legs) == 0 then runners else reversed(runners)
  for runner in order { if roll coin == 2 { take_the_leg(runner) } }
}
action take_the_leg(runner) {
  finish runner
  runner.player.legs += 1
  if sum(players.legs) == 2 { end }
  next race
}
rank player in players by highest player.legs
"#;

#[test]
fn the_first_mover_of_a_race_is_found_though_taking_turns_makes_the_match_fair() {
    let report = report(TWO_LEGS, Some(LOOP), 2, 1_500);
    assert!((wins(&report, "first", "Whoever moves first") - 0.5).abs() < 0.025);
    assert!((wins(&report, "first_in_race", "Whoever moves first in a race") - 2.0 / 3.0).abs() < 0.025);
    let found = texts(&report, "start");
    assert!(found.len() == 1 && found[0].starts_with("Whoever moves first in a race wins 6"), "{found:?}");
}

#[test]
fn the_first_mover_of_a_race_is_left_out_where_only_one_race_is_run() {
    let report = report(&TWO_LEGS.replace("== 2 { end }", "== 1 { end }"), Some(LOOP), 2, 100);
    assert!(report.factors.iter().all(|factor| factor.name != "first_in_race"));
}

#[test]
fn a_choice_at_the_start_and_a_card_in_the_hand_are_found() {
    let game = r#"
table Card {
  | name | label | copies |
  | two  | "Two" | 7      |
  | ace  | "Ace" | 1      |
}
hidden pile deck of Card by copies
player { secret pile hand of Card "Hand"; total = 0 }
die d6 = 1 to 6
action setup {
  for player in players {
    draw 2 from deck into player.hand
    player chooses "Tyres" { "Soft" { }  "Hard" { } }
  }
}
action round {
  for player in players { player.total = roll d6 + (if ace in player.hand then 9 else 0) }
  end
}
rank player in players by highest player.total
"#;
    let report = report(game, None, 2, 1_000);
    assert_eq!(wins(&report, "hand", "one with Ace"), 1.0);
    assert!((wins(&report, "Tyres", "Soft") - 0.5).abs() < 0.04);
    let found = texts(&report, "start");
    assert!(found.len() == 1 && found[0].starts_with("Hand: one with Ace wins 100% of its"), "{found:?}");
}

#[test]
fn the_role_that_wins_for_its_team_is_found() {
    let game = r#"
table Role {
  | name     | label      | pace |
  | helper   | "Helper"   | 1    |
  | sprinter | "Sprinter" | 4    |
}
die d3 = 1 to 3
piece rider, one per Role each
action setup { for rider in riders { place rider on first(squares) } }
action round {
  for rider in shuffled(riders) { repeat rider.pace + roll d3 times { move rider to rider.square.next } }
  end
}
rank rider in riders by highest rider.distance
"#;
    let report = report(game, Some(LOOP), 2, 300);
    assert_eq!([wins(&report, "role", "Sprinter"), wins(&report, "role", "Helper")], [0.5, 0.0]);
    assert_eq!(texts(&report, "start"), ["Role: Sprinter wins 50% of its 600 starts; a fair share is 25%."]);
}

#[test]
fn a_pursuit_has_no_pole_and_names_the_rider_who_moves_first() {
    let game = r#"
piece rider { slot = 0 }
action setup {
  let order = shuffled(riders)
  place first(order) on "Loop:1"
  place last(order) on "Loop:11", laps from here
  last(order).slot = 1
}
action round { for rider in riders sorted by lowest rider.slot { turn(rider) } }
action turn(rider) {
  repeat 5 times { move rider to rider.square.next }
  if rider.laps == 1 { win rider }
}
"#;
    let report = report(game, Some(LOOP), 2, 200);
    assert!(report.grid().is_empty());
    assert_eq!(texts(&report, "start"), ["Whoever moves first wins 100% of games; a fair share is 50%."]);
}

#[test]
fn racers_that_nobody_owns_and_a_games_own_figures_are_reported() {
    let game = r#"
table Snail {
  | name  | pace |
  | brown | 1    |
  | green | 2    |
}
unit halves = 1 / 2 "m"
piece snail, one per Snail
action setup {
  place first(snails) on "Loop:3"
  place last(snails) on "Loop:1"
}
action round {
  for snail in snails { repeat snail.pace times { move snail to snail.square.next } }
  if round_number == 5 { win first(players) }
}
figure lead = first(snails).distance - last(snails).distance "Brown's lead" as halves
figure is_long = round_number > 3
"#;
    let report = report(game, Some(LOOP), 2, 10);
    assert_eq!([wins(&report, "racer", "Green"), wins(&report, "racer", "Brown")], [1.0, 0.0]);
    // Brown ends on 7 and green on 10. Green draws level in round 2, and is ahead for the first time in round 3.
    assert_eq!([Measure::Overtakes, Measure::Margin].map(|it| value(&report, it)), [1.0, 3.0]);
    let own = |key: &str| {
        let figure = report.figures.iter().find(|it| it.key.as_deref() == Some(key)).unwrap();
        (&*figure.label, figure.measure.show(figure.estimate.value))
    };
    assert_eq!(own("lead"), ("Brown's lead (m)", "-1.5".to_owned()));
    assert_eq!(own("is_long").1, "100.0%");
}

#[test]
fn a_rival_that_nobody_owns_can_win_but_makes_no_choices() {
    let game = r#"
piece car, 1 rivals { grip = 0 }
action setup {
  for car in cars {
    place car on grid
    car chooses grip from 1 to 2
    car.grip = grip
  }
}
action round {
  finish first(car in cars where car.player == none)
  end
}
"#;
    let report = report(game, Some(LOOP), 2, 10);
    assert_eq!((report.decisions, report.no_winner, value(&report, Measure::Seat(0))), (20, 0, 0.0));
    assert_eq!(report.factors.iter().find(|it| it.name == "racer").unwrap().values[0].wins.value, 1.0);
}

#[test]
fn a_finding_says_whether_it_holds_with_weaker_and_stronger_bots() {
    // The first seat starts 2 up. Nobody who has learnt the game takes nothing, but a careless bot does.
    let game = r#"
die d6 = 1 to 6
player { total = 0 }
action round {
  let player = first(players)
  player chooses { "Roll" { player.total = roll d6 + 2 }  "Rest" { } }
  last(players).total = roll d6
  end
}
rank player in players by highest player.total
"#;
    let program = version(game, None, 2).program;
    let trained = Version::new(program.rules(), None, &chicane::Setup::new(2, Driver::Trained)).unwrap();
    let mut playtest =
        Playtest::with_bots(vec![trained], 1, 400, &Bots::with_training(Training::BRIEF)).unwrap();
    playtest.finish();
    let report = playtest.reports().remove(0);
    let verdicts = |kind| report.findings.iter().find(|it| it.kind == kind).unwrap().verdicts;
    assert_eq!(verdicts("seat"), [Some(Verdict::Holds); 2]);
    assert_eq!(verdicts("unused_option"), [Some(Verdict::Fails), Some(Verdict::Holds)]);
    assert!(report.findings[0].in_full().ends_with("(Holds with weaker and stronger bots.)"));
    assert!(report.skill.in_words.starts_with("Trained bots came out ahead of quick ones"));
}
