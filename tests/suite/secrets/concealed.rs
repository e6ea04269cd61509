//! Secret fields, secret choices and `reveal`.

use chicane::odds::{Precision, odds};
use chicane::{Driver, Game, Source, Viewer};

use crate::table::{assert_examples_pass, option, pick, rules_from, setup, start};

const BETS: &str = r#"
players 2
player { secret bet = 0 "Bet", coins = 0 "Coins" }
action round {
  for player in players {
    player secretly chooses bet from 1 to 4 "Your bet"
    player.bet = bet
  }
  for player in players { reveal player.bet }
  for player in players where player.bet == max(players.bet) { player.coins += 1 }
  first(players) chooses "Again?" { "Yes" { }  "No" { end } }
}
example "The higher bet wins a coin" {
  given player1.bet = 4
  picks 2, 3
  expect players.bet == [2, 3] and players.coins == [0, 1]
}
"#;

fn after(picks: &[&str]) -> Game {
    let mut game = start(&rules_from(BETS), &setup(2, Driver::Human, 0, &[]));
    picks.iter().for_each(|name| pick(&mut game, name));
    game
}

fn reds_bet(game: &Game, viewer: Viewer) -> (String, Option<i32>) {
    let field = game.view(viewer).players[0].fields[0].clone();
    (field.text, field.number)
}

fn log(game: &Game, viewer: Viewer) -> Vec<String> {
    game.log(viewer).into_iter().skip(2).map(|line| line.text).collect()
}

#[test]
fn a_secret_field_and_choice_show_to_their_owner_alone() {
    let game = after(&["3"]);
    assert!(game.has_secrets() && game.rules().warnings().is_empty());
    for viewer in [Viewer::Seat(0), Viewer::Referee] {
        assert_eq!(reds_bet(&game, viewer), ("3".to_owned(), Some(3)));
        assert_eq!(log(&game, viewer), ["Red chooses bet 3.", "Red's bet: 3 (was 0)."]);
    }
    for viewer in [Viewer::Seat(1), Viewer::Onlooker] {
        assert_eq!(reds_bet(&game, viewer), ("?".to_owned(), None));
        assert_eq!(log(&game, viewer), ["Red chooses in secret."]);
    }
}

#[test]
fn a_revealed_field_is_open_until_it_next_changes() {
    let mut game = after(&["3", "2"]);
    assert_eq!(
        log(&game, Viewer::Onlooker)[2..],
        ["Red's bet is 3.", "Blue's bet is 2.", "Red's coins: 1 (was 0)."]
    );
    assert_eq!(reds_bet(&game, Viewer::Seat(1)).1, Some(3));
    ["Yes", "3"].iter().for_each(|name| pick(&mut game, name));
    assert_eq!(reds_bet(&game, Viewer::Seat(1)).1, None);
}

/// A 2 is the highest bet, alone or not, against a 1 or a 2.
#[test]
fn the_odds_take_a_secret_bet_as_any_that_could_have_been_made() {
    let [one, other] =
        ["1", "4"].map(|bet| after(&[bet])).map(|game| odds(&game, option(&game, "2")).unwrap());
    let gains = one.chances.iter().find(|chance| chance.text == "for coins to go up").unwrap();
    assert!(
        one == other && one.precision == Precision::UnseenCards && (gains.probability - 0.5).abs() < 0.04,
        "{one}"
    );
}

#[test]
fn secret_fields_work_in_examples_and_saves() {
    assert_examples_pass(&rules_from(BETS));
    let game = after(&["3"]);
    let (loaded, _) = Game::load(&Source::new("bets.chicane", game.save())).unwrap();
    for viewer in [Viewer::Seat(0), Viewer::Seat(1)] {
        assert_eq!((loaded.view(viewer), log(&loaded, viewer)), (game.view(viewer), log(&game, viewer)));
    }
}

#[test]
fn a_hidden_field_of_a_square_shows_once_it_is_revealed() {
    let rules = rules_from(
        r#"players 1
        track "test-oval"
        square { hidden oil = 0 "Oil" }
        action round {
          first(squares).oil = 2
          first(players) chooses "Look?" { "Yes" { }  "No" { } }
          reveal first(squares).oil
          first(players) chooses "Done?" { "Yes" { end }  "No" { } }
        }"#,
    );
    let mut game = start(&rules, &setup(1, Driver::Human, 0, &[]));
    let oily = |game: &Game| [Viewer::Seat(0), Viewer::Referee].map(|viewer| game.view(viewer).squares.len());
    assert_eq!(oily(&game), [0, 1]);
    pick(&mut game, "Yes");
    assert_eq!(oily(&game), [1, 1]);
}
