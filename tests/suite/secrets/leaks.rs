//! Small games whose secrets once came out, each with its right value.

use std::fs;

use chicane::odds::{Precision, odds};
use chicane::{Bots, Driver, Game, Rules, Source, Status, Viewer};

use crate::table::{enter, option, pick, play_out, rules_from, setup, start, try_rules};

fn stored(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/faults/secrets/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn rules(name: &str) -> Rules {
    try_rules(&stored(&format!("{name}.rules"))).unwrap()
}

/// Plays up to the first decision, entering these cards.
fn dealt(rules: &Rules, cards: &[&str]) -> Game {
    let mut game = start(rules, &setup(2, Driver::Human, 0, &[]));
    cards.iter().for_each(|card| enter(&mut game, card));
    game
}

fn log(game: &Game, seat: usize) -> Vec<String> {
    game.log(Viewer::Seat(seat)).into_iter().skip(1).map(|line| line.text).collect()
}

fn warnings(rules: &Rules) -> Vec<(usize, &str)> {
    let line = |location: &chicane::Location| location.line_and_column().0;
    rules
        .warnings()
        .iter()
        .map(|warning| (line(warning.location.as_ref().unwrap()), &*warning.message))
        .collect()
}

const FOUR: [&str; 4] = ["ace", "king", "jack", "ten"];

/// Each of four cards is laid in turn, and the guess must not follow it: so it is right exactly one time in four.
#[test]
fn a_bot_cannot_guess_a_card_that_is_passed_to_an_action() {
    let (rules, mut bots) = (rules("bot-peeks"), Bots::default());
    let right = FOUR.iter().filter(|card| {
        let mut game = dealt(&rules, &FOUR);
        pick(&mut game, card);
        bots.choose(&game, Driver::Quick) == Some(option(&game, card))
    });
    assert_eq!(right.count(), 1);
}

#[test]
fn the_odds_of_guessing_a_card_are_a_quarter_however_it_is_handed_on() {
    let original = stored("guess.rules");
    let asked = "player chooses named from Card\n  if named == card";
    let ways = [
        asked,
        "let copy = card\n  player chooses named from Card\n  if named == copy",
        "let all_down = [card]\n  player chooses named from Card\n  if named in all_down",
        "let found = ace\n  for c in hider.down { found = c }\n  player chooses named from Card\n  if named == found",
        "let hit = false\n  if card == jack { hit = true }\n  player chooses named from Card\n  if hit",
    ];
    for way in ways {
        let mut game = dealt(&try_rules(&original.replace(asked, way)).unwrap(), &FOUR);
        pick(&mut game, "jack");
        let odds = odds(&game, option(&game, "jack")).unwrap();
        let wins = odds.chances.iter().find(|chance| chance.text == "to win").unwrap();
        assert_eq!(odds.precision, Precision::UnseenCards);
        assert!((wins.probability - 0.25).abs() < 0.03, "{way}\n{odds}");
    }
}

const HANDS: [&str; 6] = ["ace", "ace", "ace", "king", "king", "jack"];

#[test]
fn a_card_picked_from_a_list_that_was_passed_on_is_not_logged() {
    let mut game = dealt(&rules("paramlist"), &HANDS);
    pick(&mut game, "king");
    assert_eq!(
        log(&game, 0)[1..],
        ["Blue draws 3 cards from the deck.", "Round 1", "Blue puts 1 card into Blue's down."]
    );
    assert!(log(&game, 1).contains(&"Blue chooses king.".to_owned()));
}

#[test]
fn a_forced_pick_reads_like_a_free_one() {
    let rules = rules("paramcard");
    let forced = dealt(&rules, &[&HANDS[..], &["king"]].concat());
    let mut free = dealt(&rules, &[&HANDS[..], &["ace"]].concat());
    pick(&mut free, "Keep");
    assert_eq!(log(&forced, 0), log(&free, 0));
    assert_eq!(log(&forced, 1).last().unwrap(), "Blue can only choose \"Keep\".");
}

/// To ask in `language 1` would add a move to stored games.
#[test]
fn a_forced_pick_that_rests_on_a_secret_is_warned_of_and_then_asked() {
    assert_eq!(warnings(&rules("paramcard")).iter().map(|(line, _)| *line).collect::<Vec<_>>(), [16]);
    let newer = try_rules(&stored("paramcard.rules").replace("language 1", "language 2")).unwrap();
    assert_eq!(warnings(&newer), []);
    assert_eq!(dealt(&newer, &[&HANDS[..], &["king"]].concat()).status(), Status::Decision { seat: 1 });
}

#[test]
fn a_rule_that_a_secret_sets_off_is_quoted_to_its_keeper_alone() {
    for body in ["", "p.got += 1"] {
        let rule = format!("rule lucky \"Kings are lucky\"\nafter ask when card == king {{ {body} }}\n");
        let game = dealt(
            &try_rules(&(stored("paramcard.rules") + &rule)).unwrap(),
            &[&HANDS[..], &["king"]].concat(),
        );
        let reads_it = |seat| log(&game, seat).contains(&"Blue: Kings are lucky.".to_owned());
        assert_eq!([reads_it(0), reads_it(1)], [false, true]);
    }
}

#[test]
fn the_second_bidder_learns_nothing_through_a_shared_name() {
    let rules = rules("bids");
    let mut game = dealt(&rules, &[]);
    pick(&mut game, "7");
    assert_eq!(game.decision().unwrap().prompt, "Bid (highest so far: 0)");
    assert_eq!(warnings(&rules).iter().map(|(line, _)| *line).collect::<Vec<_>>(), [10]);
}

#[test]
fn a_shared_name_misleads_no_bot_and_still_counts_in_the_end() {
    let rules = rules_from(
        r#"players 2
        action round {
          let highest = 0
          let leader = first(players)
          together for p in players {
            p chooses bid from 1 to 9
            if bid > highest { highest = bid; leader = p }
          }
          if highest > 7 { end }
          win leader
        }"#,
    );
    let [low, high] = ["2", "6"].map(|bid| {
        let mut game = dealt(&rules, &[]);
        pick(&mut game, bid);
        let given = (odds(&game, 3), Bots::default().choose(&game, Driver::Quick));
        pick(&mut game, "4");
        (given, game.view(Viewer::Onlooker).players[0].has_won)
    });
    assert_eq!(low.0, high.0);
    assert_eq!([low.1, high.1], [false, true]);
}

#[test]
fn an_open_pick_that_goes_into_a_secret_pile_is_warned_of() {
    let message = "everyone sees this pick, though it is then kept as a secret";
    assert_eq!(warnings(&rules("secret-bet-announced")), [(12, message)]);

    let mended =
        try_rules(&stored("secret-bet-announced.rules").replace("chooses", "secretly chooses")).unwrap();
    let mut game = dealt(&mended, &[]);
    pick(&mut game, "lotus");
    assert_eq!(warnings(&mended), []);
    assert_eq!(log(&game, 1)[1..], ["Red chooses in secret.", "Red puts 1 card into Red's bet."]);
}

/// These were saved by release 1, which asked nobody for a forced pick and told the referee of each pick.
#[test]
fn games_that_leaked_replay_and_play_as_they_did() {
    for name in ["paramcard", "paramlist", "bids"] {
        let (saved, damage) = Game::load(&Source::new(name, stored(&format!("{name}.chicane")))).unwrap();
        assert_eq!((saved.status(), damage), (Status::Over, None));
        assert_eq!(saved.transcript(), stored(&format!("{name}.txt")));
        assert_eq!(play_out(start(&rules(name), saved.setup())).transcript(), saved.transcript());
    }
}
