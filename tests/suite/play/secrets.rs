//! Two games that differ only in what a seat cannot see look the same to it in every way.

use chicane::bots::Training;
use chicane::odds::odds;
use chicane::{Bots, Driver, Game, Status, Viewer};

use crate::table::{built_in, enter, pick, rules_from, setup, start};

/// All that a seat can learn at its decision, and what each bot would do there.
fn all_that_shows(game: &Game, with_search: bool) -> String {
    let Status::Decision { seat } = game.status() else { panic!("nobody is choosing") };
    let (decision, viewer) = (game.decision().unwrap(), Viewer::Seat(seat));
    let odds: Vec<_> = (0..decision.options.len().min(3)).map(|option| odds(game, option)).collect();
    let drivers = [Driver::Random, Driver::Quick, Driver::Trained]
        .into_iter()
        .chain(with_search.then_some(Driver::Search));
    let bots: Vec<_> =
        drivers.map(|driver| Bots::with_training(Training::BRIEF).choose(game, driver)).collect();
    let log: Vec<_> = game.log(viewer).into_iter().map(|line| (line.text, line.detail)).collect();
    let forbidden: Vec<_> = game.forbidden().into_iter().map(|forbidden| forbidden.label).collect();
    format!("{:#?}", (game.view(viewer), game.view(Viewer::Onlooker), log, decision, forbidden, odds, bots))
}

/// Deals Red and Blue their hands, and everyone else the first cards that there are.
fn dealt(seed: u64, hands: [[&str; 10]; 2]) -> Game {
    let mut game = start(&built_in("motogp"), &setup(4, Driver::Human, seed, &[("laps", 1)]));
    hands.iter().flatten().for_each(|card| enter(&mut game, card));
    ["6", "7"].iter().flat_map(|card| [card; 10]).for_each(|card| enter(&mut game, card));
    game
}

const BLUE: [&str; 10] = ["5", "5", "5", "6", "6", "8", "8", "9", "9", "9"];

#[test]
fn a_bid_laid_in_secret_shows_nowhere() {
    let reds = [(["5"; 10], "[five, five, five]"), (["9"; 10], "[nine, nine, nine]")];
    for seed in 0..3 {
        let [one, other] = reds.map(|(hand, bid)| {
            let mut game = dealt(seed, [hand, BLUE]);
            // A hand of ten equal cards has one option, and is asked all the same.
            (0..2).for_each(|_| pick(&mut game, bid));
            all_that_shows(&game, seed == 0)
        });
        assert_eq!(one, other);
    }
}

#[test]
fn another_hand_and_the_cards_put_away_show_nowhere_in_the_race() {
    let kept = [("5", "Wild"), ("9", "5")];
    for seed in 0..3 {
        let [one, other] = kept.map(|(kept, put_away)| {
            let mut game = dealt(seed, [["8", "8", "8", "5", "5", "8", kept, kept, kept, kept], BLUE]);
            let bids =
                ["[five, five, eight]", "[eight, eight, eight]", "[nine, nine, nine]", "[five, five, five]"];
            bids.into_iter()
                .chain(["[six, six, six]"; 2])
                .chain(["[seven, seven, seven]"; 2])
                .for_each(|bid| pick(&mut game, bid));
            // Ties, the cards put away, and the first draw of the race.
            let draws =
                ["8", "9", "5", "6", "7"].into_iter().chain([put_away; 4]).chain(["7"; 4]).chain(["9"]);
            draws.for_each(|card| enter(&mut game, card));
            assert_eq!(game.status(), Status::Decision { seat: 1 });
            all_that_shows(&game, seed == 0)
        });
        assert_eq!(one, other);
    }
}

const GUESS: &str = r#"
players 2
table Card {
  | name  | copies |
  | heads | 1      |
  | tails | 1      |
}
player { secret pile hand of Card by copies, sign: Card = none }
option at_once = false
action round {
  let hider = first(players)
  let seeker = last(players)
  if at_once {
    together for player in players {
      player chooses sign from Card
      player.sign = sign
    }
    win if hider.sign == seeker.sign then seeker else hider
  }
  hider chooses card from hider.hand
  seeker chooses guess from Card
  win if guess == card then seeker else hider
}
"#;

#[test]
fn a_card_that_is_chosen_but_not_yet_shown_stays_secret() {
    for (seed, at_once) in (0..8).zip([0, 1].into_iter().cycle()) {
        let [one, other] = ["heads", "tails"].map(|card| {
            let mut game = start(&rules_from(GUESS), &setup(2, Driver::Human, seed, &[("at_once", at_once)]));
            pick(&mut game, card);
            all_that_shows(&game, seed < 2)
        });
        assert_eq!(one, other);
    }
}

#[test]
fn what_was_chosen_together_is_told_once_all_have_chosen() {
    let mut game = start(&rules_from(GUESS), &setup(2, Driver::Human, 0, &[("at_once", 1)]));
    let is_told =
        |game: &Game| game.log(Viewer::Seat(1)).iter().any(|line| line.text == "Red chooses tails.");
    pick(&mut game, "tails");
    assert!(!is_told(&game));
    pick(&mut game, "heads");
    assert!(is_told(&game));
}

/// Each player's deck has one card, so a bot that mixed the two decks would see a risk where there is none.
#[test]
fn personal_decks_do_not_mix() {
    let rules = rules_from(
        r#"
        players 2
        table Card {
          | name |
          | good |
          | bad  |
        }
        player { hidden pile deck of Card, secret pile hand of Card }
        action setup { put good into first(players).deck; put bad into last(players).deck; for p in players { draw from p.deck into p.hand } }
        action round {
          first(players) chooses {
            "Call" { win if bad in last(players).hand then first(players) else last(players) }
            "Fold" { end }
          }
        }"#,
    );
    let mut game = start(&rules, &setup(2, Driver::Human, 0, &[]));
    (0..2).for_each(|_| game.roll().unwrap());
    assert_eq!(odds(&game, 0).unwrap().to_string(), "100% to win\n");
}
