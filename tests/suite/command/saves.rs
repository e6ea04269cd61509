//! `play --save`, and the seeds that it draws.

use std::io::{BufRead, BufReader};

use tempfile::TempDir;

use super::{chicane, command};

#[test]
fn a_championship_is_resumed_from_the_file_of_its_latest_race() {
    let folder = TempDir::new().unwrap();
    let run = |line: &str, answers: usize| chicane(folder.path(), line, &"1\n".repeat(answers));
    let play = "play sprint-cup test-oval test-oval test-oval --seats human,random --seed 1 --set laps=1";
    let standings = |out: &str| out[out.rfind("Standings after").unwrap()..].to_owned();
    let whole = run(play, 500);
    let first_race = whole.out[..whole.out.find("Standings after").unwrap()].matches("\n> ").count();
    assert!(run(&format!("{play} --save cup.chicane"), first_race + 2).err.contains("the input ended"));
    assert_eq!(standings(&run("replay cup-2.chicane --resume", 500).out), standings(&whole.out));
    assert_eq!(standings(&whole.out).matches(", ").count(), 1 + 2 * 2, "three races in each of two rows");
}

#[test]
fn saving_refuses_the_rules_and_keeps_an_earlier_game_unless_it_is_the_one_resumed() {
    let folder = TempDir::new().unwrap();
    let run = |line: &str| chicane(folder.path(), line, "1\nquit\n");
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).ok();
    let rules = "language 1\ngame \"Mine\" extends \"pig\"\n";
    std::fs::write(folder.path().join("mine.rules"), rules).unwrap();
    assert_eq!(run("play mine.rules --seed 1 --save mine.rules").status, 2);
    assert_eq!(read("mine.rules").unwrap(), rules);

    run("play mine --seed 1 --save game.chicane");
    let first = read("game.chicane");
    assert!(run("play mine --seed 2 --save game.chicane").err.contains("is kept as game.chicane.bak"));
    assert_eq!(read("game.chicane.bak"), first);
    assert_eq!(run("replay game.chicane --resume --save game.chicane").err, "");
    assert_eq!(read("game.chicane.2.bak"), None);
}

#[test]
fn a_save_of_more_than_64_mb_opens() {
    let folder = TempDir::new().unwrap();
    let played = chicane(folder.path(), "play pig --seats random --seed 1 --save pig.chicane", "");
    let path = folder.path().join("pig.chicane");
    let mut bytes = std::fs::read(&path).unwrap();
    bytes.resize(72 << 20, b' ');
    std::fs::write(&path, &bytes).unwrap();
    assert_eq!(chicane(folder.path(), "replay pig.chicane", "").out, played.out);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_a_bots_game_so_far() {
    let folder = TempDir::new().unwrap();
    let rules = "language 1\ngame \"Long\"\nplayers 1\n\
        action round { repeat 50 times { first(players) chooses n from 1 to 9 } }";
    std::fs::write(folder.path().join("long.rules"), rules).unwrap();
    let mut child =
        command(folder.path(), "play long --seats random --seed 1 --save long.chicane").spawn().unwrap();
    // The pipe stays open and fills up, so that the game cannot end first.
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let seen: Vec<String> = lines.by_ref().take(120).collect();
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let replayed = chicane(folder.path(), "replay long.chicane", "");
    assert!(replayed.status == 0 && replayed.out.starts_with(&seen.join("\n")), "{}", replayed.err);
}

#[test]
fn a_drawn_seed_is_large_and_is_kept_back_while_it_would_give_cards_away() {
    let folder = TempDir::new().unwrap();
    let run = |line: &str, input: &str| chicane(folder.path(), line, input);
    let seed = |line: &str, input: &str| {
        run(line, input).err.trim().strip_prefix("seed ").map(|seed| seed.parse::<u64>().unwrap())
    };
    // Each is below a million million once in 9,000 times.
    assert!((0..3).any(|_| seed("play pig", "quit\n").unwrap() > 1_000_000_000_000));
    assert_eq!(seed("play motogp --seats human,random --save later.chicane", "quit\n"), None);
    assert!(seed("play motogp test-oval --seats human,random --set laps=1", &"1\n".repeat(500)).is_some());
}
