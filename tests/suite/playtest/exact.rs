//! The figures, against answers that were derived by hand.

use chicane::playtest::{Measure, Report, Subject};

use super::{COINS, DASH, LOOP, play, report, value, version};

/// No dice. After each round the cars have these distances, from -1, -2 and -3 on the grid:
///
/// | round | 1  | 2       | 3  | 4  | 5        | 6  | 7        |
/// | car 1 | 2  | 5       | 8  | 11 | 14       | 17 | 20, home |
/// | car 2 | 0  | 4       | 10 | 18 | 28, home |
/// | car 3 | -2 | -1, out |
const SCRIPT: &str = r#"
piece car { }
action setup { for car in cars { place car on grid } }
action round { for car in cars where car.racing { turn(car) } }
action turn(car) {
  let speed = [3, 2 * round_number, 1][car.player.number]
  car chooses way from drive(car, speed)
  move car along way
}
route drive(car, speed) { steps speed }
rule breakdown "The third car breaks down"
after turn when car.player.number == 3 and round_number == 2 { retire car }
rule flag "One lap"
after turn when car.laps >= 1 { finish car }
rule last_car "The race ends when the track is empty"
after round when count(race_order) == 0 { end }
"#;

/// For four rounds the second car wants three squares, and finds the first in its way after one.
const QUEUE: &str = r#"
piece car { }
action setup { for car in cars { place car on grid } }
action round {
  for car in cars { turn(car) }
  if round_number == 4 { end }
}
action turn(car) {
  car chooses way from drive(car, [1, 3][car.player.number])
  move car along way
}
route drive(car, speed) { steps speed, fewer if blocked }
rule no_sharing "One car to a square"
forbids step in drive when count(step.to.pieces) > 0
"#;

/// Twice the interval is about four standard errors.
#[track_caller]
fn assert_estimates(report: &Report, measure: Measure, truth: f64) {
    let estimate = report.figure(measure).unwrap().estimate;
    let width = estimate.high - estimate.low;
    assert!((estimate.value - truth).abs() < width && width < 0.05 * truth, "{measure:?}: {estimate:?}");
}

fn squares(report: &Report, subject: Subject) -> Vec<(&str, u64)> {
    let (track, map) = (report.program.track().unwrap(), report.heat_map(&subject).unwrap());
    let squares = track.squares().iter().zip(&map.counts).filter(|(_, count)| **count > 0);
    squares.map(|(square, count)| (&*square.name, *count)).collect()
}

#[test]
fn the_first_to_toss_heads() {
    let report = report(COINS, None, 2, 20_000);
    assert_estimates(&report, Measure::Seat(0), 2.0 / 3.0);
    assert_estimates(&report, Measure::Rounds, 4.0 / 3.0);
    // The variance of the rounds is (1/4) / (3/4)², so the interval is 2 × 1.96 × (2/3) / √20,000 wide.
    let rounds = report.figure(Measure::Rounds).unwrap().estimate;
    assert!(((rounds.high - rounds.low) / 0.018_48 - 1.0).abs() < 0.05, "{rounds:?}");
    assert_eq!((report.finished(), report.no_winner, report.rules[0].fired), (20_000, 0, 20_000));
    assert_eq!(report.length_range().unwrap()[..2], [1, 1]);
    assert!(report.figure(Measure::LeadChanges).is_none() && report.heat_maps.is_empty());
}

#[test]
fn nineteen_intervals_in_twenty_hold_the_truth() {
    let coins = [version(COINS, None, 2)];
    let reports: Vec<Report> = (0..1000).map(|seed| play(&coins, 200, seed).remove(0)).collect();
    for (measure, truth) in [(Measure::Seat(0), 2.0 / 3.0), (Measure::Rounds, 4.0 / 3.0)] {
        let estimates = reports.iter().map(|report| report.figure(measure).unwrap().estimate);
        let hits = estimates.filter(|estimate| (estimate.low..estimate.high).contains(&truth)).count();
        assert!((925..=975).contains(&hits), "{measure:?}: {hits}");
    }
}

#[test]
fn a_shared_win_is_split() {
    // Pole is one square ahead: it wins with 21 of the 36 throws, and ties with 5.
    let report = report(DASH, Some(LOOP), 2, 20_000);
    assert_estimates(&report, Measure::Grid(0), 23.5 / 36.0);
    assert_eq!(value(&report, Measure::Seat(0)), value(&report, Measure::Grid(0)));
    assert!((value(&report, Measure::Seat(0)) + value(&report, Measure::Seat(1)) - 1.0).abs() < 1e-12);
    // The mean of |1 + a - b| over the 36 throws.
    assert_estimates(&report, Measure::Margin, 76.0 / 36.0);
}

#[test]
fn a_scripted_race() {
    use Measure::*;
    let report = report(SCRIPT, Some(LOOP), 3, 10);
    let expected = [
        (Rounds, 7.0),
        (Finishing, 2.0 / 3.0),
        (Retiring, 1.0 / 3.0),
        (LeadChanges, 1.0),
        (Overtakes, 3.0),
        (Blocked, 0.0),
        (Margin, 14.0),
        (HalfwayLeaderWins, 0.0),
        (Grid(0), 0.0),
        (Grid(1), 1.0),
        (Seat(1), 1.0),
    ];
    assert_eq!(expected.map(|(measure, _)| (measure, value(&report, measure))), expected);
    // The second car passes in round 3. In round 4 the first, which moves first, passes it and is passed again.
    assert_eq!(squares(&report, Subject::Overtakes), [("Loop:9a", 10), ("Loop:11a", 10), ("Loop:12a", 10)]);
    assert_eq!(squares(&report, Subject::Retirements), [("Loop:20a", 10)]);
    assert_eq!(squares(&report, Subject::Rule("breakdown".into())), [("Loop:20a", 10)]);
    assert_eq!(squares(&report, Subject::Rule("flag".into())), [("Loop:1a", 10), ("Loop:9a", 10)]);
    let total = |subject| squares(&report, subject).iter().map(|(_, count)| count).sum::<u64>();
    assert_eq!((total(Subject::Stops), total(Subject::Traffic)), (10 * (7 + 5 + 2), 10 * (21 + 30 + 2)));
    let rules: Vec<_> = report.rules.iter().map(|rule| (rule.fired, rule.games)).collect();
    assert_eq!(rules, [(10, 10), (20, 10), (10, 10)]);
}

#[test]
fn the_grid_is_that_of_the_last_race() {
    // A first race of one round lines the cars up the other way round.
    let heats = SCRIPT.replace(
        "for car in cars { place",
        "for car in (if heat == 1 then reversed(cars) else cars) { place",
    ) + "state { heat = 1 }\nrule qualifying \"One round first\"\nafter round when heat == 1 {\n heat = 2\n next race\n}";
    let report = report(&heats, Some(LOOP), 3, 10);
    let found = [Measure::Rounds, Measure::Grid(1), Measure::LeadChanges, Measure::Overtakes]
        .map(|it| value(&report, it));
    assert_eq!(found, [8.0, 1.0, 1.0, 3.0]);
}

#[test]
fn qualifying_is_no_part_of_the_rounds() {
    let heats = SCRIPT.to_owned()
        + "state { heat = 1 }\nrule trial \"Two rounds first\"\nafter round when heat == 1 and round_number == 2 {\n heat = 2\n next race\n}\n";
    let rounds = |game: &str| value(&report(game, Some(LOOP), 3, 1), Measure::Rounds);
    assert_eq!(rounds(&format!("{heats}qualifying when heat == 1")), 7.0);
    // A file that does not say so is qualifying while only some of its cars run.
    let alone = heats
        .replace("for car in cars { place", "for car in cars where heat == 2 or car == first(cars) { place");
    assert_eq!([rounds(&alone), rounds(&heats)], [7.0, 9.0]);
}

#[test]
fn a_move_square_by_square_overtakes_like_one_along_a_way() {
    let by_hand = SCRIPT.replace(
        "  car chooses way from drive(car, speed)\n  move car along way\n",
        "  repeat speed times { move car to car.square.next }\n",
    );
    assert_ne!(by_hand, SCRIPT);
    let overtakes = |game: &str| value(&report(game, Some(LOOP), 3, 1), Measure::Overtakes);
    assert_eq!(overtakes(&by_hand), overtakes(SCRIPT));
}

#[test]
fn a_choice_of_one_inside_together_is_no_decision() {
    let game = "action round {\n together for player in players { player chooses n from 1 to player.number }\n end\n}";
    let report = report(game, None, 2, 50);
    assert_eq!((report.decisions, report.choices[0].total()), (50, 50));
}

#[test]
fn a_queue_is_blocked_and_its_rule_counts_once_a_move() {
    let report = report(QUEUE, Some(LOOP), 2, 1);
    assert_eq!((value(&report, Measure::Blocked), report.no_winner), (0.5, 1));
    assert_eq!(
        squares(&report, Subject::Blocks),
        [("Loop:1a", 1), ("Loop:2a", 1), ("Loop:3a", 1), ("Loop:20a", 1)]
    );
    let refused = [("Loop:1a", 1), ("Loop:2a", 1), ("Loop:3a", 1), ("Loop:4a", 1)];
    assert_eq!(squares(&report, Subject::Rule("no_sharing".into())), refused);
    assert_eq!((report.rules[0].fired, report.rules[0].forbade), (0, 4));
    assert!(report.choices.is_empty() && report.decisions == 0, "a way with no other is no choice");
}

#[test]
fn each_option_is_counted_whatever_its_value() {
    let game = r#"
action round {
  for player in players { turn(player) }
  end
}
action turn(player) { player chooses stake from [-3, 0, 7, 9, 1000000] }
rule modest "No sevens or nines"
forbids stake in turn when stake == 7 or stake == 9
"#;
    let report = report(game, None, 1, 3000);
    let (labels, counts): (Vec<_>, Vec<u64>) = report.choices[0].options.iter().cloned().unzip();
    assert_eq!(labels, ["-3", "0", "others"]);
    assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    assert_eq!((report.decisions, report.rules[0].forbade), (3000, 3000));
}

#[test]
fn the_same_seeds_take_the_luck_out_of_a_difference() {
    let game = r#"
option extra = 0 from 0 to 9
die d6 = 1 to 6
state { last_round = 0 }
action setup { last_round = roll d6 + extra }
action round { if round_number == last_round { end } }
"#;
    let reports = play(&version(game, None, 1).sweep("extra", &[0, 2, 5]).unwrap(), 200, 1);
    assert_eq!(
        reports.iter().map(|report| &*report.label).collect::<Vec<_>>(),
        ["extra=0", "extra=2", "extra=5"]
    );
    for (report, extra) in reports[1..].iter().zip([2.0, 5.0]) {
        let rounds = report.figure(Measure::Rounds).unwrap();
        let difference = rounds.difference.unwrap();
        assert!(rounds.estimate.high - rounds.estimate.low > 0.4);
        // No game differed in having a winner, which leaves room for 1.96² / (200 + 1.96²) of them to.
        let no_winner = report.figure(Measure::NoWinner).unwrap().difference.unwrap();
        assert!(no_winner.value == 0.0 && (no_winner.high - 0.018_845).abs() < 1e-6, "{no_winner:?}");
        assert!(
            (difference.low - extra).abs() < 1e-6 && (difference.high - extra).abs() < 1e-6,
            "{difference:?}"
        );
    }
}
