//! What the kits of small games hold, worked out from their rules.

use super::*;
use crate::files::BuiltIns;

fn kit_of(body: &str) -> Kit {
    let text = format!("language 1\ngame \"Kit\"\nplayers 2 to 3\ntrack \"test-oval\"\n{body}");
    let rules =
        Rules::load(Source::new("kit.rules", text), &BuiltIns).unwrap_or_else(|errors| panic!("{errors}"));
    Kit::of(&rules, rules.default_track(&BuiltIns).unwrap().unwrap()).unwrap()
}

/// Such as "Deck: 4 Steady, 1 Joker", with a question mark where the numbers are a guess.
fn cards(kit: &Kit) -> Vec<String> {
    let deck = |deck: &Deck| {
        let cards: Vec<String> =
            deck.cards.iter().map(|(face, copies)| format!("{copies} {}", face.title)).collect();
        format!("{}: {}{}", deck.name, cards.join(", "), if deck.doubt.is_some() { "?" } else { "" })
    };
    kit.decks.iter().map(deck).collect()
}

#[test]
fn a_kit_holds_the_sentences_dice_tables_and_cards_of_its_game() {
    let kit = kit_of(
        r##"option laps = 2 from 1 to 9 "Laps"
        table Card {
          | name  | label    | speed | copies | own | colour    | text       |
          | five  | "Steady" | 5     | 4      | 1   | "#102030" |            |
          | joker | "Joker"  |       | 1      | 0   | "yellow"  | "Any gear" |
        }
        die orange = [2, 3, 3]
        die d6 = 1 to 6
        table Model {
          | name | front  | back   |
          | twin | orange | orange |
        }
        hidden pile deck of Card by copies
        player { secret pile hand of Card by own }
        action round { end }
        rule distance "A race lasts {laps} laps" after round { end }
        optional rule rain "It rains" after round { end }"##,
    );
    assert_eq!(kit.introduction, ["For 2 to 3 players."]);
    let sentences: Vec<_> = kit.lists[1..].iter().map(|list| list.sentences.concat()).collect();
    assert_eq!(sentences[..3], ["A race lasts 2 laps", "It rains", "Laps: 2 (from 1 to 9)"]);
    assert_eq!(
        (&kit.dice[0].faces[..], kit.dice[0].is_special),
        (&["2", "3", "3"].map(String::from)[..], true)
    );
    assert_eq!((kit.dice[0].copies, kit.dice[1].is_special), (2, false));
    assert_eq!(kit.tables[0].columns, ["Name", "Speed", "Copies", "Own", "Text"]);
    assert_eq!(kit.tables[0].rows[1], ["Joker", "", "1", "0", "Any gear"]);
    assert_eq!(
        cards(&kit),
        [
            "Red's hand: 1 Steady",
            "Blue's hand: 1 Steady",
            "Green's hand: 1 Steady",
            "The deck: 4 Steady, 1 Joker"
        ]
    );
    let [(steady, _), (joker, _)] = &kit.decks[3].cards[..] else { panic!() };
    assert_eq!((steady.colour, steady.figure.as_deref()), (Colour(0x10, 0x20, 0x30), Some("5")));
    assert_eq!(
        (Some(joker.colour), &joker.lines[..]),
        (Colour::named("yellow"), &["Any gear".to_owned()][..])
    );
    assert!(kit.decks.iter().all(|deck| deck.back == kit.decks[0].back), "a hand must not show in its backs");
    assert_eq!(kit.warnings, []);
}

#[test]
fn cards_are_counted_however_they_enter_play() {
    let kit = kit_of(
        r#"table Card {
          | name  |
          | fast  |
          | tired |
          | ghost |
        }
        player { pile deck of Card }
        action setup { for player in players { repeat 15 times { put fast into player.deck } } }
        action round {
          for player in players {
            let card = draw from player.deck
            put card into player.deck
            put tired into player.deck
          }
          if round_number == 4 { end }
        }"#,
    );
    let own = ["Red", "Blue", "Green"].map(|name| format!("{name}'s deck: 15 Fast"));
    assert_eq!(cards(&kit)[..3], own);
    assert_eq!(cards(&kit)[3..], ["Card supply: 12 Tired?", "Card spares: 1 Ghost?"]);
    assert_eq!(kit.warnings.len(), 2);
    assert!(kit.lists[0].sentences[3].starts_with("Card supply: 12 cards. The rules add tired during play"));
}

#[test]
fn each_piece_of_the_fullest_hand_gets_a_stand_and_a_dashboard_in_its_units() {
    let kit = kit_of(
        r#"option laps = 3 from 1 to 9
        unit kmh = 30 "km/h"
        table Tyres {
          | name |
          | soft |
          | hard |
        }
        piece car, (if count(players) == 2 then 2 else 1) each {
          speed = 0 "Speed" as kmh
          fuel = 3 "Fuel"
          tyres = hard "Tyres"
          unshown = 0
        }
        action setup { for car in cars { place car on grid } }
        action round {
          for car in cars { car.speed += 2; car.fuel -= 1 }
          if round_number == 2 or any(car in cars where car.laps >= laps) { end }
        }"#,
    );
    let names: Vec<&str> = kit.pieces.iter().map(|piece| &*piece.name).collect();
    assert_eq!(names, ["Red 1", "Red 2", "Blue 1", "Blue 2", "Green"]);
    assert_eq!(kit.dashboards.len(), 5);
    let gauges = kit.dashboards[0]
        .gauges
        .iter()
        .map(|it| format!("{}: {} from {}", it.label, it.boxes.join(" "), it.start));
    let wanted = [
        "Speed (km/h): 0 30 60 90 120 150 from 0",
        "Fuel: 0 1 2 3 from 3",
        "Tyres: soft hard from hard",
        "Laps done: 0 1 2 3 from 0",
    ];
    assert_eq!(gauges.collect::<Vec<_>>(), wanted);
}
