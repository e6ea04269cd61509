//! Odds, against values worked out by hand.

use chicane::odds::{Precision, Reach, Topic, odds};
use chicane::{Driver, Game, Status};

use crate::table::{built_in, enter, option, pick, rules_from, setup, start, try_rules};

#[track_caller]
fn assert_chance(game: &Game, name: &str, text: &str, expected: f64) {
    let odds = odds(game, option(game, name)).unwrap();
    let found =
        odds.chances.iter().find(|chance| chance.text == text).map_or(0.0, |chance| chance.probability);
    assert!(odds.precision == Precision::Exact && (found - expected).abs() < 1e-9, "{odds}");
}

/// A bike with a 9 to play towards Turn 2 of Test Oval, which is red.
fn bike_with_a_nine(strength: i32) -> Game {
    let variant = r#"language 1
        game "Test" extends "motogp"
        replace track "test-oval"
        replace action setup {
          place first(bikes) on "Back straight:6a"
          put [nine, five, five] from deck into first(players).hand
        }"#;
    let mut game =
        start(&try_rules(variant).unwrap(), &setup(4, Driver::Human, 0, &[("first_strength", strength)]));
    enter(&mut game, "5");
    pick(&mut game, "nine");
    game
}

#[test]
fn two_checks_lose_strength_48_times_in_100() {
    let game = bike_with_a_nine(6);
    assert_chance(&game, "Turn 2:1a", "to lose strength", 1.0 - (26.0f64 / 36.0).powi(2));
    let odds = odds(&game, 0).unwrap();
    assert!(odds.to_string().contains("48% to lose strength"));
    let amounts: Vec<&str> = odds.chances.iter().filter_map(|chance| chance.amount.as_deref()).collect();
    assert_eq!(amounts, ["−1 to −2"]);
}

/// At strength 1 the 9 is prohibited too, and two failures in the three checks put the bike out.
#[test]
fn three_checks_can_put_a_bike_out() {
    let (fail, pass) = (10.0 / 36.0, 26.0 / 36.0);
    assert_chance(
        &bike_with_a_nine(1),
        "Turn 2:1a",
        "to be out",
        3.0 * fail * fail * pass + fail * fail * fail,
    );
}

#[test]
fn a_gear_gives_the_chance_of_each_movement() {
    let game = start(&built_in("gear-race"), &setup(1, Driver::Human, 0, &[]));
    assert_chance(&game, "first", "to be asked: Move 2", 2.0 / 6.0);
    assert_chance(&game, "first", "to be asked: Turn the 1 to any face", 1.0 / 6.0);
}

/// The second player's turn has no choice in it, so it runs before anybody is asked again.
#[test]
fn what_a_rival_does_in_their_own_turn_is_no_part_of_the_odds() {
    let rules = try_rules(
        r#"language 2
        game "Jab"
        players 2
        die d6 = 1 to 6
        player { nerve = 5 "Nerve", pace = 0 "Pace" }
        action round { for player in players { turn(player) } }
        action turn(player) {
          if player.number == 2 { player.pace += roll d6; return }
          player chooses { "Jab" { player.nerve -= 1; hit(last(players)) }  "Wait" { } }
        }
        action hit(player) { if roll d6 == 6 { player.nerve -= 1 } }
        rule spurt "A fast start is applauded"
        after turn when player.pace == 6 { player.pace += 1 }"#,
    );
    let game = start(&rules.unwrap(), &setup(2, Driver::Human, 0, &[]));
    let told = |name: &str| odds(&game, option(&game, name)).unwrap().to_string();
    assert_eq!(told("Jab"), "100% to lose nerve\n17% for Blue to lose nerve\n");
    assert_eq!(told("Wait"), "Nothing is at stake in this turn.\n");
}

#[test]
fn what_the_next_round_takes_is_no_part_of_the_odds() {
    let rules = rules_from(
        r#"players 1
        die d6 = 1 to 6
        player { food = 9 "Food", nerve = 5 "Nerve" }
        action round { for player in players { player.food -= 1; turn(player) } }
        action turn(player) { player chooses { "Dare" { if roll d6 > 4 { player.nerve -= 1 } }  "Wait" { } } }"#,
    );
    let game = start(&rules, &setup(1, Driver::Human, 0, &[]));
    assert_eq!(odds(&game, option(&game, "Dare")).unwrap().to_string(), "33% to lose nerve\n");
}

#[test]
fn a_number_that_is_counted_down_is_lost_however_that_is_written_and_one_that_is_capped_is_not() {
    for (change, text, topic) in [
        ("-= 1", "to lose tyres", Topic::Number),
        ("= player.tyres - 1", "to lose tyres", Topic::Number),
        ("= max(0, player.tyres - 1)", "to lose tyres", Topic::Number),
        ("= round_down(player.tyres / 2)", "to lose tyres", Topic::Number),
        ("= min(player.tyres, 3)", "for tyres to go down", Topic::Setting),
        ("= 2", "for tyres to go down", Topic::Setting),
    ] {
        let rules = rules_from(&format!(
            r#"players 1
            player {{ tyres = 6 "Tyres" }}
            action round {{ for player in players {{
              player chooses {{ "Skid" {{ player.tyres {change} }}  "Pit" {{ player.tyres = 6 }} }}
            }} }}"#
        ));
        let game = start(&rules, &setup(1, Driver::Human, 0, &[]));
        let chances = odds(&game, option(&game, "Skid")).unwrap().chances;
        assert_eq!((chances[0].text.as_str(), chances[0].topic), (text, topic), "{change}");
    }
}

/// The rival's two dice, and the search for its ways after each throw, are too much to follow.
#[test]
fn a_point_that_gives_a_shot_says_so() {
    let variant = r#"language 1
        game "Test" extends "two-tanks"
        replace action setup { place first(tanks) on "b2"; place last(tanks) on "e3" }"#;
    let mut game = start(&try_rules(variant).unwrap(), &setup(2, Driver::Human, 0, &[]));
    ["1", "5"].into_iter().for_each(|face| enter(&mut game, face));
    let hit = "for Blue's damage marker to go down";
    assert_chance(&game, "b3", hit, 1.0);
    assert_chance(&game, "b1", hit, 0.0);
}

/// Finishing second ends the game, and staying on the track would only put that off.
#[test]
fn the_best_play_finishes_even_if_a_rival_then_wins() {
    let rules = rules_from(
        r#"players 2
        track "test-oval"
        piece car
        action setup { for car in cars { place car on grid }; finish last(cars) }
        action round { for car in race_order { turn(car) }; if count(race_order) == 0 { end } }
        action turn(car) {
          car chooses gear from 1 to 2
          car chooses { "Wait" { }  "Cross" { finish car } }
        }"#,
    );
    let game = start(&rules, &setup(2, Driver::Human, 0, &[]));
    assert_chance(&game, "1", "to finish", 1.0);
    assert_chance(&game, "1", "for the game to end, won by Blue", 1.0);
}

const DRAW_TWO: &str = r#"
players 2
table Card {
  | name  | copies |
  | ace   | 2      |
  | blank | 4      |
}
hidden pile deck of Card by copies
player { secret pile hand of Card }
die d100 = 1 to 100
state { total = 0 }
action setup { for player in players { draw from deck into player.hand } }
action round {
  let me = first(players)
  me chooses {
    "Draw" {
      draw 2 from deck into me.hand
      if ace in me.hand { win me }
    }
    "Peek" { if ace in last(players).hand { win me } }
    "Roll" { repeat 6 times { total = total * 10 + roll d100 }; if remainder(total, 2) == 0 { win me } }
  }
  end
}
"#;

fn after_the_deal(rivals_card: &str) -> Game {
    let mut game = start(&rules_from(DRAW_TWO), &setup(2, Driver::Human, 0, &[]));
    ["blank", rivals_card].into_iter().for_each(|card| enter(&mut game, card));
    assert_eq!(game.status(), Status::Decision { seat: 0 });
    game
}

/// Five cards are unseen, two of them aces, whatever the rival really holds.
#[test]
fn a_draw_counts_all_the_cards_that_the_seat_has_not_seen() {
    for rivals_card in ["ace", "blank"] {
        assert_chance(&after_the_deal(rivals_card), "Draw", "to win", 1.0 - 3.0 / 5.0 * 2.0 / 4.0);
    }
}

#[test]
fn estimates_say_that_they_are() {
    let game = after_the_deal("ace");
    for (name, precision, expected) in
        [("Peek", Precision::UnseenCards, 0.4), ("Roll", Precision::TooLarge, 0.5)]
    {
        let odds = odds(&game, option(&game, name)).unwrap();
        assert_eq!(odds.precision, precision);
        assert!(
            (odds.chances[0].probability - expected).abs() < 0.05 && odds.to_string().contains("estimates"),
            "{odds}"
        );
    }
}

#[test]
fn why_not_names_the_rule_for_an_option_and_for_a_square() {
    let variant = "language 1\ngame \"Test\" extends \"sprint-cup\"\n\
                   replace action setup { place first(cars) on \"Pit lane:1a\"; place last(cars) on \"Grid straight:1a\"; set last(cars) aside }";
    let game = start(&try_rules(variant).unwrap(), &setup(2, Driver::Human, 0, &[]));
    let reasons = |game: &Game| -> Vec<_> {
        game.forbidden()
            .into_iter()
            .map(|forbidden| (forbidden.label, forbidden.reasons[0].sentence.clone()))
            .collect()
    };
    assert_eq!(reasons(&game), [("top".to_owned(), "No top gear in the pit lane".to_owned())]);

    let variant = "language 1\ngame \"Test\" extends \"sprint-cup\"\n\
                   replace action setup { place first(cars) on \"Turn 2:5b\"; place last(cars) on \"Grid straight:2a\" }\n\
                   race_order by lowest car.player.number";
    let mut game = start(&try_rules(variant).unwrap(), &setup(2, Driver::Human, 0, &[]));
    pick(&mut game, "low");
    enter(&mut game, "2");
    assert_eq!(
        reasons(&game),
        [("Grid straight:2a".to_owned(), "You may not enter an occupied square".to_owned())]
    );
}

/// 210 km/h is 120 over the Rettifilo's limit, which draws a strong card, and two of those six are crashes.
#[test]
fn a_speed_at_monza_shows_what_the_move_after_it_must_risk() {
    let variant = r#"language 1
        game "Test" extends "trajectory"
        replace action setup {
          let car = first(cars)
          car.player.model = RR; car.tyres = soft; car.due = 9; car.speed = 3
          place car on "Main straight:10b"
        }"#;
    let mut game = start(&try_rules(variant).unwrap(), &setup(1, Driver::Human, 0, &[]));
    ["4", "5"].into_iter().for_each(|face| enter(&mut game, face));
    assert_chance(&game, "7", "to be out", 2.0 / 6.0);
    let odds = odds(&game, option(&game, "7")).unwrap();
    assert_eq!(
        (odds.reach, odds.notes()),
        (Reach::WholeTurn, vec!["This is the best that you can still do."])
    );
}

const TWO_DOORS: &str = r#"
players 2
track "test-oval"
die d6 = 1 to 6
table Card {
  | name  | copies |
  | left  | 1      |
  | right | 1      |
}
hidden pile deck of Card by copies
piece car { secret pile hand of Card }
action setup {
  for car in cars { place car on grid }
  draw from deck into last(cars).hand
}
action round { turn(first(cars)); last(cars) chooses { "Go on" { }  "Stop" { end } } }
action turn(car) {
  car chooses {
    "Risk" { car chooses most from 2 to 4; if roll d6 <= most { retire car } }
    "Guess" { car chooses door from Card; if door in last(cars).hand { win car } }
    "Dither" { repeat { car chooses { "More" { }  "Done" { break } } } }
    "Offer" { last(cars) chooses { "Ram" { retire car }  "Wave" { } } }
    "Rest" { }
  }
}
"#;

fn odds_of_a_door(name: &str) -> chicane::Odds {
    let mut game = start(&rules_from(TWO_DOORS), &setup(2, Driver::Human, 0, &[]));
    enter(&mut game, "left");
    odds(&game, option(&game, name)).unwrap()
}

#[test]
fn later_choices_of_the_turn_are_made_as_well_as_they_can_be() {
    assert_eq!(
        odds_of_a_door("Risk").to_string(),
        "33% to be out\nThis is the best that you can still do.\n"
    );
    assert_eq!(odds_of_a_door("Rest").to_string(), "Nothing is at stake in this turn.\n");
}

#[test]
fn a_later_choice_does_not_see_through_the_cards() {
    let odds = odds_of_a_door("Guess");
    assert!(
        odds.precision == Precision::UnseenCards && (odds.chances[0].probability - 0.5).abs() < 0.04,
        "{odds}"
    );
}

#[test]
fn odds_that_stop_short_of_the_end_of_the_turn_say_so() {
    assert_eq!(odds_of_a_door("Dither").to_string(), "Your turn can go on further than these odds look.\n");
    assert_eq!(odds_of_a_door("Offer").to_string(), "The rest depends on what the others choose.\n");
}

/// Everyone saw an ace go into the deck after the deal, so the unseen cards are not all equally likely to be there.
#[test]
fn a_deck_that_is_not_well_mixed_gives_no_exact_odds() {
    let rules =
        DRAW_TWO.replace("player.hand } }\naction round", "player.hand }; put ace into deck }\naction round");
    let mut game = start(&rules_from(&rules), &setup(2, Driver::Human, 0, &[]));
    ["blank", "blank"].into_iter().for_each(|card| enter(&mut game, card));
    assert_eq!(odds(&game, option(&game, "Draw")).unwrap().precision, Precision::UnseenCards);
}
