//! Ordered piles, prices and quiet things in the log, the odds, the bots and saves. `tests/rules/piles.rules` has more.

use chicane::odds::{Precision, odds};
use chicane::{Bots, Driver, Game, Source, Viewer};

use crate::table::{enter, option, pick, rules_from, setup, start};

const GAME: &str = r#"
players 2
table Card {
  | name | copies |
  | ace  | 1      |
  | king | 3      |
}
hidden ordered pile deck of Card by copies
ordered pile discards of Card
quiet pile tray of Card
player { secret pile hand of Card, coins = 3 "Coins" }
action round { for player in players { turn(player) } }
action turn(player) {
  player chooses {
    "Peek" showing "1 coin" {
      player.coins -= 1
      draw 2 from deck into player.hand
      player chooses card from player.hand "On top"
      put card from player.hand into deck
      put all from player.hand into bottom of deck
    }
    "Call" { if (draw from deck into discards) == ace { win player } }
    "Burn" { draw from bottom of deck into discards; shuffle deck }
    "Buy" {
      player chooses amount from 0 to 3 showing "{2 * amount} coins"
      player.coins -= 2 * amount
    }
    "Tidy" { put king into tray; tidy(player) }
  }
}
quiet action tidy(player) { player.coins += 1; put all from tray into discards; put ace into discards; say "Tidied" }
rule credit "You cannot pay with more than you have"
forbids amount in turn when 2 * amount > player.coins
"#;

fn game() -> Game {
    start(&rules_from(GAME), &setup(2, Driver::Human, 0, &[]))
}

fn log(game: &Game, viewer: Viewer) -> Vec<String> {
    game.log(viewer).into_iter().skip(2).map(|line| line.text).collect()
}

/// Red looks at an ace and a king, and leaves this one on top and the other underneath.
fn stacked(on_top: &str) -> Game {
    let mut game = game();
    pick(&mut game, "Peek");
    ["ace", "king"].into_iter().for_each(|card| enter(&mut game, card));
    pick(&mut game, on_top);
    game
}

#[test]
fn only_the_player_who_stacked_a_deck_knows_its_order() {
    let [ace_up, ace_down] = ["ace", "king"].map(|card| {
        let game = stacked(card);
        (
            log(&game, Viewer::Seat(1)),
            odds(&game, option(&game, "Call")).unwrap(),
            Bots::default().choose(&game, Driver::Quick),
        )
    });
    assert_eq!(ace_up, ace_down);
    assert_eq!(ace_up.0[3..], ["Red puts 1 card into the deck.", "Red puts 1 card under the deck."]);
    assert!(
        ace_up.1.precision == Precision::UnseenCards && (ace_up.1.chances[0].probability - 0.25).abs() < 0.04
    );

    let mut game = stacked("ace");
    ["Buy", "0"].into_iter().for_each(|name| pick(&mut game, name));
    assert_eq!(odds(&game, option(&game, "Call")).unwrap().to_string(), "100% to win\n");
    assert_eq!(Bots::default().choose(&game, Driver::Quick), Some(option(&game, "Call")));
}

#[test]
fn an_order_is_saved_and_a_shuffle_undoes_it() {
    let (mut game, _) = Game::load(&Source::new("game.chicane", stacked("ace").save())).unwrap();
    pick(&mut game, "Burn");
    let told = log(&game, Viewer::Onlooker);
    assert_eq!(
        told[6..8],
        ["Blue draws king from the bottom of the deck into the discards.", "Shuffled: the deck."]
    );
    assert_eq!(odds(&game, option(&game, "Call")).unwrap().to_string(), "33% to win\n");
}

#[test]
fn a_price_stands_beside_its_option_unless_that_is_free() {
    let mut game = game();
    let labels = |game: &Game| {
        game.decision().unwrap().options.into_iter().map(|option| option.label).collect::<Vec<_>>()
    };
    assert_eq!(labels(&game)[..2], ["Peek (1 coin)", "Call"]);
    pick(&mut game, "Buy");
    assert_eq!(labels(&game), ["0", "1 (2 coins)"]);
    assert_eq!(game.decision().unwrap().options[1].price.as_deref(), Some("2 coins"));
    assert_eq!(game.forbidden()[0].label, "2 (4 coins)");
    pick(&mut game, "1");
    assert_eq!(log(&game, Viewer::Onlooker)[1], "Red chooses amount 1 (2 coins).");
    assert_eq!(
        Game::load(&Source::new("game.chicane", game.save())).unwrap().0.transcript(),
        game.transcript()
    );
}

#[test]
fn what_is_quiet_happens_without_a_line_but_for_what_it_says() {
    let mut game = game();
    ["Tidy", "Buy", "1"].into_iter().for_each(|name| pick(&mut game, name));
    assert_eq!(
        log(&game, Viewer::Referee)[..3],
        ["Red chooses \"Tidy\".", "Tidied.", "Blue chooses \"Buy\"."]
    );
    let view = game.view(Viewer::Onlooker);
    let discards = view.piles.iter().find(|pile| pile.name == "discards").unwrap();
    let from_the_top: Vec<&str> = discards.cards.iter().flatten().map(|card| &*card.name).collect();
    assert_eq!((view.players[0].fields[0].number, from_the_top), (Some(4), vec!["ace", "king"]));
}
