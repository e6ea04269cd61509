//! `chicane tune`, on games small enough to solve exactly.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{LOOP, rules_text};
use crate::command::{Ran, chicane};

/// The first seat adds 5 to its throw, and the second the handicap. With n between them, and a tie counted as half,
/// the second wins (10 − n)² / 200 of the games: 12.5% as it is, 32% with a handicap of 3, 40.5% with 4 and 50% with 5.
const HANDICAP: &str = r#"
option handicap = 0 from 0 to 12 "Handicap"
die d10 = 1 to 10
player { total = 0 }
action round {
  for player in players { player.total = roll d10 + [5, handicap][player.number] }
  end
}
rank player in players by highest player.total
"#;

fn tune(game: &str, arguments: &str) -> (TempDir, Ran) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("trial.rules"), rules_text(game)).unwrap();
    let ran = chicane(folder.path(), &format!("tune trial.rules {arguments} --seed 1"), "");
    (folder, ran)
}

fn parse(ran: &Ran) -> Value {
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}", ran.err))
}

#[test]
fn it_finds_the_smallest_change_and_writes_a_variant_that_has_it() {
    let (folder, ran) = tune(HANDICAP, "--vary handicap --aim seats=36%..64% --games 1200 --json -o out");
    let answer = parse(&ran);
    assert_eq!(
        (ran.status, &answer["met"], &answer["options"]),
        (0, &json!(true), &json!({ "handicap": 4 }))
    );
    let second = &answer["aims"][1];
    assert!((second["before"]["mean"].as_f64().unwrap() - 0.125).abs() < 0.025);
    assert!((second["after"]["mean"].as_f64().unwrap() - 0.405).abs() < 0.03);
    assert!(answer["text"].as_str().unwrap().contains("no smaller one does"));
    let variant = parse(&chicane(folder.path(), "simulate out/trial-tuned.rules --games 1 --json", ""));
    assert_eq!(variant["options"], answer["options"]);
}

#[test]
fn it_says_when_the_aims_cannot_be_met_and_when_they_are_already() {
    let (_, ran) = tune(HANDICAP, "--vary handicap=0..2 --aim seat2=0.45..0.55 --games 400");
    assert!(
        ran.status == 1 && ran.out.contains("The aims cannot be met by varying these numbers."),
        "{}",
        ran.out
    );
    assert!(ran.out.contains("handicap      0    2") && ran.out.contains("missed"), "{}", ran.out);
    let (_, ran) = tune(HANDICAP, "--vary handicap --aim length=1..2 --games 100");
    assert!(ran.status == 0 && ran.out.contains("The game meets the aims as it is."), "{}", ran.out);
}

#[test]
fn it_evens_out_the_cars_of_a_table() {
    // Only equal bonuses give every car 44% or more, and from 10, 10 and 7 the least change is 3 sevenths.
    let game = r#"
table Model {
  | name | label   | bonus | note |
  | red  | "Red"   | 10    |      |
  | blue | "Blue"  | 10    | 1    |
  | grey | "Grey"  | 7     |      |
}
die lot = Model
die d3 = 1 to 3
player { model: Model = none "Car"; total = 0 }
action setup { for player in players { player.model = roll lot } }
action round {
  for player in players { player.total = roll d3 + player.model.bonus }
  end
}
rank player in players by highest player.total
"#;
    let (folder, ran) = tune(game, "--vary Model.bonus --aim car=0.88x..1.12x --games 800 --json -o .");
    assert_eq!(parse(&ran)["changes"], json!([{ "name": "Model.grey.bonus", "from": 7, "to": 10 }]));
    let variant = fs::read_to_string(folder.path().join("trial-tuned.rules")).unwrap();
    assert!(variant.contains("  | grey | \"Grey\" | 10    |      |\n"), "{variant}");
}

#[test]
fn it_changes_the_value_of_a_mark_and_keeps_the_rest_of_the_track() {
    // The car takes 20 rounds, less those that the boost saves.
    let game = r#"
mark boost: number, from 1 to 9
piece car
action setup { place first(cars) on "Loop:1" }
action round {
  let car = first(cars)
  repeat 1 + (car.square.boost otherwise 0) times { move car to car.square.next }
  if car.laps == 1 { win car }
}
"#;
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("trial.rules"), rules_text(game)).unwrap();
    fs::write(folder.path().join("loop.toml"), format!("{LOOP}at.5 = {{ boost = 1 }}  # downhill\n"))
        .unwrap();
    let line =
        "tune trial.rules loop.toml --vary boost --aim rounds=12..15 --games 10 --seed 1 --json -o out";
    assert_eq!(parse(&chicane(folder.path(), line, ""))["changes"][0]["to"], 5);
    let track = fs::read_to_string(folder.path().join("out/trial-tuned.toml")).unwrap();
    assert!(track.contains("boost = 5 }  # downhill"), "{track}");
    let variant = parse(&chicane(folder.path(), "simulate out/trial-tuned.rules --games 1 --json", ""));
    assert_eq!(variant["rounds"]["mean"], 15.0);
}

#[test]
fn what_cannot_be_tuned_is_refused() {
    let refusals = [
        "--vary handycap --aim rounds=1..2",
        "--vary handicap=3..99 --aim rounds=1..2",
        "--vary handicap=5 --aim rounds=1..2",
        "--vary handicap --aim round=1..2",
        "--vary handicap --aim rounds=2..1",
        "--vary handicap --aim rounds=1x..2x",
        "--vary handicap --aim rounds",
    ];
    let said = refusals.map(|arguments| {
        let (_, ran) = tune(HANDICAP, arguments);
        format!("{arguments}: exit {}\n{}{}", ran.status, ran.out, ran.err)
    });
    insta::assert_snapshot!(said.join("\n"));
}
