//! `chicane simulate`, as a user runs it.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use super::rules_text;
use crate::command::{Ran, chicane};

#[test]
fn one_thread_and_two_write_the_same_bytes() {
    let folder = TempDir::new().unwrap();
    let [one, two] = [1, 2].map(|threads| {
        let files = "--json --csv games.csv --html report.html";
        let Ran { status, out: json, .. } = chicane(
            folder.path(),
            &format!("simulate gear-race --games 60 --players 6 --seed 1 --threads {threads} {files}"),
            "",
        );
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        (status, json, read("games.csv"), read("report.html"))
    });
    assert!(one == two);
    let json: Value = serde_json::from_str(&one.1).unwrap();
    assert_eq!((one.0, &json["finished"], one.2.lines().count()), (0, &60.into(), 61));
    let headings = "game,version,seed,ending,rounds,decisions,winners,winning_grid,starters,finishers,retirements,\
                    moves,blocked,overtakes,lead_changes,margin,halfway_leader_won\n";
    assert!(one.2.starts_with(headings));
}

#[test]
fn the_printed_command_runs_into_the_same_fault() {
    let game = r#"
option unlucky = 1 from 1 to 100
die d100 = 1 to 100
action round {
  for player in players {
    player chooses bonus from 0 to 9
    if round_down(1000 / (roll d100 + bonus - unlucky)) == 20 { win player }
  }
}"#;
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("risky.rules"), rules_text(game)).unwrap();
    let Ran { status, out: json, err: said } = chicane(
        folder.path(),
        "simulate risky.rules --games 50 --seed 3 --seats random,quick,random --set unlucky=30 --json",
        "",
    );
    let seed = serde_json::from_str::<Value>(&json).unwrap()["faulted"][0].as_u64().unwrap();
    let command = said.lines().last().unwrap().trim().strip_prefix("chicane ").unwrap();
    assert_eq!(
        command,
        format!("play risky.rules --players 3 --seats random,quick,random --set unlucky=30 --seed {seed}")
    );
    let Ran { status: replayed, err: said_again, .. } = chicane(folder.path(), command, "");
    let when = said.lines().find(|line| line.contains("this happened in round")).unwrap();
    assert_eq!((status, replayed), (1, 1));
    assert!(said_again.contains("this divides by zero") && said_again.contains(when), "{said_again}");
}

#[test]
fn versions_are_labelled_with_what_differs() {
    let folder = TempDir::new().unwrap();
    let labels = |arguments: &str| {
        let Ran { out: json, err: said, .. } =
            chicane(folder.path(), &format!("simulate {arguments} --games 2 --seed 1 --json"), "");
        let json: Value = serde_json::from_str(&json).expect(&said);
        let versions = [&json].into_iter().chain(json["compared"].as_array().unwrap());
        versions.map(|version| version["label"].as_str().unwrap()).collect::<Vec<_>>().join(" | ")
    };
    assert_eq!(labels("pig --against-set goal=50"), "goal=100 | goal=50");
    assert_eq!(labels("pig --sweep goal=10..12"), "goal=10 | goal=11 | goal=12");
    assert_eq!(
        labels("pig --sweep goal=15..60").replace("goal=", ""),
        "15 | 20 | 25 | 30 | 35 | 40 | 45 | 50 | 55 | 60"
    );
    assert_eq!(labels("pig --sweep enough"), "enough=false | enough=true");
    assert_eq!(labels("gear-race --against-track eagle-ridge"), "Harbour Park | Eagle Ridge");
    assert_eq!(
        labels("gear-race test-oval --against sprint-cup --set durability=3"),
        "Gear Race | Sprint Cup"
    );
}

#[test]
fn a_variant_is_compared_with_its_base_as_mine_less_that() {
    let folder = TempDir::new().unwrap();
    let base = "option length = 3 from 1 to 9\naction round { if round_number == length { end } }";
    fs::write(folder.path().join("base.rules"), rules_text(base)).unwrap();
    let mine = "language 1\ngame \"Mine\" extends \"base\"\nreplace option length = 5 from 1 to 9\n";
    fs::write(folder.path().join("mine.rules"), mine).unwrap();
    let run =
        |arguments: &str| chicane(folder.path(), &format!("simulate --games 60 --seed 1 {arguments}"), "");
    for arguments in ["mine --against", "mine --against base", "base --against mine"] {
        let text = run(arguments).out;
        assert!(text.contains("Rounds: from 3.0 (Trial) to 5.0 (Mine).") && text.contains("+2.00"), "{text}");
    }
    // In JSON the game that was named first comes first, and each holds its own difference from the other.
    let json: Value = serde_json::from_str(&run("mine --against --json").out).unwrap();
    let difference = |version: &Value| version["rounds"]["difference"]["mean"].as_f64();
    assert_eq!([difference(&json), difference(&json["compared"][0])], [Some(2.0), Some(-2.0)]);
    assert!(run("base --against").err.contains("Trial extends no other game"));
}

#[test]
fn random_seats_are_said_to_tell_nothing_of_balance() {
    let text =
        chicane(TempDir::new().unwrap().path(), "simulate pig --games 5 --seed 1 --set goal=20", "").out;
    assert!(text.lines().nth(2).unwrap().ends_with("the figures tell nothing of balance."), "{text}");
    assert!(text.ends_with("  chicane simulate pig --seats trained --set goal=20\n"), "{text}");
}

#[test]
fn what_cannot_be_done_is_refused() {
    let folder = TempDir::new().unwrap();
    let many: Vec<String> = (10..43).map(|goal| goal.to_string()).collect();
    let refusals = [
        "--seats human".to_owned(),
        "--sweep gaol".to_owned(),
        "--sweep goal=5..20".to_owned(),
        "--sweep goal=20..10".to_owned(),
        format!("--sweep goal={}", many.join(",")),
        "--csv nowhere/games.csv".to_owned(),
    ];
    let said = refusals.map(|arguments| {
        let Ran { status, out: report, err: said } =
            chicane(folder.path(), &format!("simulate pig --seed 1 {arguments}"), "");
        assert_eq!(report, "");
        format!("{arguments}: exit {status}\n{said}")
    });
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn a_page_that_cannot_be_written_does_not_cost_the_report() {
    let Ran { status, out: report, err: said } =
        chicane(TempDir::new().unwrap().path(), "simulate pig --seed 1 --html nowhere/report.html", "");
    assert!(status == 1 && report.contains("Wins by seat") && said.contains("cannot write"), "{said}");
}
