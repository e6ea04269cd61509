//! Playtests, against games small enough to work out by hand.

mod bots;
mod command;
mod exact;
mod findings;
mod formats;
mod limits;
mod people;
mod root;
mod running;
mod starts;
mod tune;

use std::sync::Arc;

use chicane::check::Rules;
use chicane::compile::{Driver, Setup};
use chicane::diagnostic::Source;
use chicane::files::BuiltIns;
use chicane::playtest::{Measure, Playtest, Report, Version};

use crate::track::track;

/// The first to toss heads wins. So the first seat wins 1/2 + 1/8 + ... = 2/3 of games, and as three rounds in
/// four are the last, a game takes 4/3 rounds.
const COINS: &str = r#"
die coin = 1 to 2
action round { for player in players { turn(player) } }
action turn(player) { let side = roll coin }
rule heads "Heads wins"
after turn when side == 2 { win player }
"#;

/// Each car moves one throw, and the furthest wins.
const DASH: &str = r#"
die d6 = 1 to 6
piece car { }
action setup { for car in cars { place car on grid } }
action round {
  for car in cars { turn(car) }
  end
}
action turn(car) {
  let speed = roll d6
  car chooses way from drive(car, speed)
  move car along way
}
route drive(car, speed) { steps speed }
rank car in cars by highest car.distance
"#;

/// The grid is `Loop:20`, `Loop:19` and so on, and `Loop:1` has distance 0.
const LOOP: &str = "name = \"Loop\"\n[[section]]\nname = \"Loop\"\nsquares = 20\n";

fn rules_text(body: &str) -> String {
    format!("language 1\ngame \"Trial\"\nplayers 1 to 6\n{body}")
}

fn version_of(text: &str, board: Option<&str>, players: usize) -> Version {
    let rules =
        Rules::load(Source::new("trial.rules", text), &BuiltIns).unwrap_or_else(|errors| panic!("{errors}"));
    let board = board.map(|text| Arc::new(track(text)));
    Version::new(&rules, board, &Setup::new(players, Driver::Random))
        .unwrap_or_else(|errors| panic!("{errors}"))
}

fn version(body: &str, board: Option<&str>, players: usize) -> Version {
    version_of(&rules_text(body), board, players)
}

fn play(versions: &[Version], games: u64, seed: u64) -> Vec<Report> {
    let mut playtest = Playtest::of(versions.to_vec(), seed, games).unwrap();
    playtest.finish();
    playtest.reports()
}

fn report(body: &str, board: Option<&str>, players: usize, games: u64) -> Report {
    play(&[version(body, board, players)], games, 1).remove(0)
}

fn value(report: &Report, measure: Measure) -> f64 {
    report.figure(measure).unwrap_or_else(|| panic!("no {measure:?}")).estimate.value
}
