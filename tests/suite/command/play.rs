//! `chicane play` and `chicane replay`.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use serde_json::Value;
use tempfile::TempDir;

use super::{chicane, command};
use crate::table::GAMES;

#[test]
fn a_person_can_ask_about_the_game_and_take_a_move_back() {
    let input = "banana\nodds 2\ntable\n2nd\n3\nwhy\n1\nwhy\nundo\nquit\n";
    let ran = chicane(&std::env::temp_dir(), "play gear-race --players 1 --seed 1 --dice manual", input);
    assert_eq!(ran.status, 0);
    insta::assert_snapshot!("terminal", ran.out);
}

#[test]
fn a_qualifying_lap_is_not_given_the_laps_of_the_race() {
    let asked = |qualifying: bool| {
        let arguments =
            format!("play trajectory --seed 2 --seats human,random --set qualifying={qualifying}");
        chicane(&std::env::temp_dir(), &arguments, "1\ntable\nquit\n").out
    };
    assert!(asked(false).contains("lap 1 of 8"));
    let qualifying = asked(true);
    assert!(qualifying.contains("Red: on ") && !qualifying.contains("of 8"), "{qualifying}");
}

#[test]
fn a_person_can_play_each_game_to_its_end() {
    for game in GAMES {
        let ran = chicane(
            &std::env::temp_dir(),
            &format!("play {game} --seed 2 --seats human,random"),
            &"1\n".repeat(3000),
        );
        assert!(ran.status == 0 && ran.out.contains("\n  1st "), "{game}: {}", ran.err);
    }
}

/// Plays by the protocol, taking the last option each time, after one wrong answer.
fn json_game(arguments: &str) -> Vec<Value> {
    let mut child = command(&std::env::temp_dir(), &format!("play {arguments} --json")).spawn().unwrap();
    let (mut input, mut messages) = (child.stdin.take().unwrap(), Vec::<Value>::new());
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        let message: Value = serde_json::from_str(&line.unwrap()).unwrap();
        if let Some(options) = message["options"].as_array() {
            let has_erred = messages.iter().any(|message| message["type"] == "error");
            writeln!(input, "{}", options.len() - usize::from(has_erred)).unwrap();
        }
        messages.push(message);
    }
    assert!(child.wait().unwrap().success());
    messages
}

#[test]
fn a_program_can_take_a_seat() {
    let messages = json_game("gear-race --seats human,quick --seed 1 --set laps=1");
    let error = messages.iter().position(|message| message["type"] == "error").unwrap();
    assert_eq!(messages[error - 1], messages[error + 1]);
    let way = messages.iter().find(|message| message["options"][0]["path"].is_array()).unwrap();
    insta::assert_snapshot!("json_choose", serde_json::to_string_pretty(way).unwrap());
    let end = messages.last().unwrap();
    assert_eq!(
        (&end["type"], &end["ranking"][0]["rank"], &end["ranking"][1]["won"]),
        (&"end".into(), &1.into(), &false.into())
    );
}

#[test]
fn json_shows_a_seat_no_cards_but_its_own() {
    let messages = json_game("motogp --seats human,human,quick,quick --seed 1 --set laps=1");
    for message in messages.iter().filter(|message| message["type"] == "choose") {
        for pile in message["view"]["piles"].as_array().unwrap() {
            let is_open = ["discards", "wild_cards"].contains(&pile["name"].as_str().unwrap());
            assert_eq!(pile["cards"].is_object(), is_open || pile["seat"] == message["seat"], "{pile}");
        }
    }
    let draws: Vec<&str> = messages
        .iter()
        .filter_map(|message| message["text"].as_str())
        .filter(|text| text.contains(" draws "))
        .collect();
    assert!(
        draws.len() > 50 && draws.iter().all(|text| text.contains(" card") || text.contains("discards")),
        "{draws:?}"
    );
}

#[test]
fn a_save_outlives_its_rules_and_plays_on_as_the_game_would_have() {
    let folder = TempDir::new().unwrap();
    let run = |line: &str, input: &str| chicane(folder.path(), line, input);
    assert_eq!(run("new própria", "").status, 0);
    let play = "play própria/rules/própria.rules --seats human,quick --seed 4 --set laps=1";
    assert_eq!(run(&format!("{play} --save whole.chicane"), &"1\n".repeat(200)).status, 0);
    let stopped = run(&format!("{play} --save half.chicane"), "1\n1\n1\n");
    assert!(stopped.status == 1 && stopped.err.contains("the input ended"));

    fs::remove_dir_all(folder.path().join("própria")).unwrap();
    assert_eq!(run("replay half.chicane --resume --save half.chicane", &"1\n".repeat(200)).status, 0);
    let whole = run("replay whole.chicane", "");
    assert!(whole.status == 0 && whole.out.contains("\n  1st "));
    assert_eq!(run("replay half.chicane", "").out, whole.out);

    let save = fs::read_to_string(folder.path().join("whole.chicane")).unwrap();
    fs::write(folder.path().join("cut.chicane"), &save[..save.len() - 100]).unwrap();
    let cut = run("replay cut.chicane", "");
    assert!(
        cut.status == 1
            && cut.err.contains("damaged")
            && cut.out.len() > 500
            && whole.out.starts_with(&cut.out)
    );
    let before = std::fs::read(folder.path().join("cut.chicane")).unwrap();
    assert!(run("replay cut.chicane --resume --save cut.chicane", "").err.contains("would lose the moves"));
    assert_eq!(std::fs::read(folder.path().join("cut.chicane")).unwrap(), before);
}

/// What the terminal prints for the game that has this after its title.
fn printed(body: &str, input: &str) -> String {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.rules"), format!("language 1\ngame \"Test\"\nplayers 1\n{body}"))
        .unwrap();
    let ran = chicane(folder.path(), "play game --seed 1", input);
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out
}

#[test]
fn a_typed_number_means_the_option_that_shows_that_number() {
    let choose = |options: &str, typed: &str| {
        printed(
            &format!("action round {{ first(players) chooses n from {options}; say \"Took {{n}}\"; end }}"),
            typed,
        )
    };
    assert!(choose("[3, 4, 5, 9]", "3").contains("  3) 3\n  4) 4\n  5) 5\n  9) 9\n"));
    let cases = [
        ("[3, 4, 5, 9]", "3", "3"),
        ("[3, 4, 5, 9]", "9", "9"),
        ("[3, 4, 5, 9]", "1", "3"),
        ("0 to 2", "1", "1"),
        ("[-1, 1]", "-1", "-1"),
        ("[50, 60]", "2", "60"),
        ("[50, 60]", "50", "50"),
        (r#"["Stay", "1 square"]"#, "1", "1 square"),
        (r#"["Stay", "1 square"]"#, "2", "Stay"),
    ];
    for (options, typed, taken) in cases {
        assert!(choose(options, typed).contains(&format!("Took {taken}.")), "{typed} of {options}");
    }
}

#[test]
fn each_piece_s_hand_stands_beside_its_name() {
    let body = "table Card {\n| name | copies |\n| a | 2 |\n| b | 2 |\n}
        piece rider, 2 each { secret pile hand of Card by copies }
        action round { remove a from first(riders).hand; for rider in riders { rider chooses card from rider.hand }; end }";
    let out = printed(body, "1\n1\n");
    assert!(out.contains("\nRed 1: hand a, b ×2\nRed 2: hand a ×2, b ×2\n"), "{out}");
    assert!(out.contains("\nRed 2: hand a ×2, b ×2\nRed 1: hand a, b ×2\n"), "{out}");
}

#[test]
fn undo_takes_back_a_typed_die() {
    let ran =
        chicane(&std::env::temp_dir(), "play pig --seed 1 --dice manual", "undo\nroll\n6\nundo\n2\nquit\n");
    assert!(ran.out.contains("There is nothing to take back."));
    assert!(
        ran.out.contains("Back to the last choice.\nRed rolls d6. Type") && ran.out.contains("Red rolls 2."),
        "{}",
        ran.out
    );
}

#[test]
fn several_tracks_make_a_championship() {
    let folder = TempDir::new().unwrap();
    let ran = chicane(
        folder.path(),
        "play motogp jerez losail --seats quick --seed 1 --set laps=1 --save season.chicane",
        "",
    );
    assert!(
        ran.out.contains("Standings after Jerez and Losail") && ran.out.contains("By piece"),
        "{}",
        ran.err
    );
    assert!(chicane(folder.path(), "replay season-2.chicane", "").out.starts_with("Table MotoGP at Losail"));
}

#[test]
fn a_run_without_a_seed_prints_the_one_that_it_drew() {
    let first = chicane(&std::env::temp_dir(), "play pig --seats random", "");
    let seed = first.err.trim().strip_prefix("seed ").unwrap();
    assert_eq!(
        chicane(&std::env::temp_dir(), &format!("play pig --seats random --seed {seed}"), "").out,
        first.out
    );
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let mut child =
        command(&std::env::temp_dir(), "play motogp --seats random --seed 1 --players 8").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn wrong_input_exits_with_1_and_wrong_usage_with_2() {
    let cases = [
        ("play gear-rase", 1),
        ("play pig --players 9 --seed 1", 1),
        ("play pig --set gaol=5 --seed 1", 1),
        ("play pig --set goal=5 --seed 1", 1),
        ("replay nothing.chicane", 1),
        ("play pig --players 3 --seats human,quick", 2),
        ("play pig --seats clever", 2),
        ("play pig --set goal=1,5", 2),
    ];
    let said = cases.map(|(line, status)| {
        let ran = chicane(&std::env::temp_dir(), line, "");
        assert_eq!((ran.status, ran.out.as_str()), (status, ""), "{line}");
        format!("$ chicane {line}\n{}", ran.err)
    });
    insta::assert_snapshot!("refusals", said.join("\n"));
}
