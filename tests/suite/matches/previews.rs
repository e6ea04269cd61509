//! Where an option could end, and what it would cost.

use std::collections::BTreeSet;

use chicane::{Driver, Game, Match};

use super::{answer, arrange, begin, people_at, question};
use crate::table::{built_in, built_in_track, enter, option, rules_from, setup, start, try_rules};

/// One car on a straight of one lane, whose fourth square has a limit of 4.
pub(super) fn on_a_straight(rules: &str, players: usize) -> Match {
    let track = crate::table::track_from(
        "format = 1\nname = \"Strip\"\nlanes = 1\n[[section]]\nname = \"Strip\"\nsquares = 40\nat.5a = { limit = 4 }\n",
    );
    let text = format!(
        "language 1\ngame \"Mine\" extends \"{rules}\"
         replace action setup {{ for car in cars {{ place car on (if car == first(cars) then \"Strip:1a\" else \"Strip:39a\") }} }}"
    );
    let rules = try_rules(&text).unwrap_or_else(|errors| panic!("{errors}"));
    let mut play =
        Match::from(Game::new(&rules, Some(track), &setup(players, Driver::Human, 0, &[])).unwrap());
    arrange(&mut play, |arrangement| arrangement.real_dice = true);
    play
}

/// Steps, sixths and costs.
fn previewed(play: &Match, option: usize) -> Vec<(usize, f64, String)> {
    let preview = play.preview(0, option).unwrap();
    assert!(!preview.is_estimate);
    let landings = preview.landings.into_iter();
    landings
        .map(|landing| {
            (landing.steps, (landing.probability * 6.0).round(), Vec::from_iter(landing.costs).join("|"))
        })
        .collect()
}

#[test]
fn a_preview_gives_each_square_its_chance_and_its_cost() {
    // Top gear is a die and 3, and each point above 4 wears a tyre.
    let top = (4..=9).map(|steps| {
        (steps, 1.0, if steps > 4 { format!("tyre wear {}", steps - 4) } else { String::new() })
    });
    assert_eq!(previewed(&on_a_straight("sprint-cup", 1), 2), top.collect::<Vec<_>>());
    // 1st gear is half the die. A rolled 1 can become any face, and so adds a sixth to each.
    let first = [(1, 2.0), (2, 3.0), (3, 3.0)].map(|(steps, sixths)| (steps, sixths, String::new()));
    let gear_race = on_a_straight("gear-race", 1);
    assert_eq!((previewed(&gear_race, 0), previewed(&gear_race, 1)), (Vec::new(), first.to_vec()));
}

/// In MotoGP a curve costs a check only at 8 or 9. With one lane the way is forced, and with two it is chosen.
#[test]
fn a_preview_tells_a_tally_that_costs_from_one_that_does_not() {
    for only_one_way in ["", "rule ahead \"Ahead\"\nforbids step in ride when step.changes_lane"] {
        let variant = format!(
            "language 1\ngame \"Test\" extends \"motogp\"\nreplace track \"test-oval\"\n{only_one_way}
             replace action setup {{
               place first(bikes) on \"Back straight:11a\"
               put [five, eight] from deck into first(players).hand
             }}"
        );
        let mut game = start(&try_rules(&variant).unwrap(), &setup(4, Driver::Human, 0, &[]));
        enter(&mut game, "5");
        let [five, eight] = ["five", "eight"].map(|card| option(&game, card));
        let play = Match::from(game);
        let harmless_curves = |card| -> BTreeSet<bool> {
            let landings = play.preview(0, card).unwrap().landings.into_iter();
            landings.filter(|it| it.costs.contains("through a curve")).map(|it| it.is_harmless).collect()
        };
        assert_eq!([five, eight].map(harmless_curves), [[true].into(), [false].into()]);
    }
}

#[test]
fn a_number_that_a_rule_sets_is_a_price_and_one_that_each_turn_notes_is_not() {
    let body = "players 1\ntrack \"test-oval\"\npiece car { speed = 0; misses = 0 }
        route drive(car, pace) { steps pace along ahead; tally far = true \"Far\" }
        action setup { place first(cars) on grid }
        action round { for car in cars { turn(car) }; end }
        action turn(car) { car chooses pace from 1 to 2; move car along first(drive(car, pace)); car.speed = pace }
        rule dizzy \"Dizzy\"\nafter turn when pace == 2 { car.misses = 1 }";
    let play = people_at(body, 1);
    assert_eq!([0, 1].map(|pace| play.preview(0, pace).unwrap().landings[0].is_harmless), [true, false]);
}

#[test]
fn a_preview_of_an_unseen_card_is_the_same_whichever_it_is() {
    let body = "players 1\ntrack \"test-oval\"\npiece car
        table Card {\n| name | speed | copies |\n| slow | 1 | 1 |\n| fast | 5 | 1 |\n}
        hidden pile deck of Card by copies\nhidden pile next of Card
        route drive(car, speed) { steps speed along ahead }
        action setup { place first(cars) on grid; draw from deck into next }
        action round {
          first(cars) chooses { \"Go\" { move first(cars) along first(drive(first(cars), first(next).speed)) } \"Stay\" { } }
        }";
    let previews = [0, 1].map(|card| {
        let mut game = start(&rules_from(body), &setup(1, Driver::Human, 0, &[]));
        game.enter(card).unwrap();
        Match::from(game).preview(0, 0).unwrap()
    });
    assert_eq!(previews[0], previews[1]);
    assert!(previews[0].is_estimate && previews[0].landings.len() == 2);
}

/// Both plan at once, and Blue, who leads, moves first.
pub(super) const PLANNED: &str = "players 2\ntrack \"test-oval\"\npiece car { pace = 0 \"Pace\" }
    route drive(car) { steps car.pace along ahead }
    action setup { place first(cars) on \"Back straight:1a\"; place last(cars) on \"Back straight:2b\" }
    action round {
      together for player in players { plan(player.car) }
      for car in race_order { turn(car) }
    }
    action plan(car) { car chooses pace from 1 to 3; car.pace = pace }
    action turn(car) { say \"{car} sets off\"; move car along first(drive(car)) }";

#[test]
fn a_choice_that_all_make_at_once_is_previewed_past_the_moves_of_the_others() {
    let (play, track) = (people_at(PLANNED, 2), built_in_track("test-oval"));
    let preview = play.preview(0, 2).unwrap();
    let squares: Vec<_> = preview
        .landings
        .iter()
        .map(|landing| (track.square_name(landing.square), landing.probability))
        .collect();
    assert_eq!((squares, preview.is_estimate), (vec![("Back straight:4a", 1.0)], true));
}

#[test]
fn the_cards_of_the_shipped_games_that_plan_at_once_have_previews() {
    for name in ["peloton", "redline"] {
        let rules = built_in(name);
        let mut seats = setup(4, Driver::Random, 1, &[]);
        seats.seats[0].driver = Driver::Human;
        let preview = begin(&rules, &seats).preview(0, 0).unwrap();
        assert!(preview.by_steps.iter().any(|landing| landing.steps > 0), "{name}");
    }
}

#[test]
fn a_distance_has_one_chance_however_many_lanes_lie_there() {
    let play = begin(&built_in("sprint-cup"), &setup(1, Driver::Human, 0, &[]));
    let preview = play.preview(0, 0).unwrap();
    let sixths: Vec<_> =
        preview.by_steps.iter().map(|landing| (landing.steps, (landing.probability * 6.0).round())).collect();
    assert_eq!(sixths, (1..=6).map(|steps| (steps, 1.0)).collect::<Vec<_>>());
    assert!(preview.landings.len() > 6);
}

#[test]
fn vector_race_warns_of_a_move_after_which_the_car_must_crash() {
    let mut play = begin(&built_in("vector-race"), &setup(1, Driver::Human, 0, &[]));
    let track = built_in_track("inkwell-ring");
    for _ in 0..10 {
        let options = question(&play, 0).decision.options;
        if let Some(doomed) = options.iter().position(|option| option.label.contains("a crash next turn")) {
            assert!(!play.game().transcript().contains("crashes"));
            answer(&mut play, 0, doomed);
            return assert!(play.game().transcript().contains("runs off, and crashes"));
        }
        let east = |option: &usize| track.square(options[*option].square.unwrap()).x;
        answer(&mut play, 0, (0..options.len()).max_by_key(east).unwrap());
    }
    panic!("a car that only speeds up was never warned");
}
