//! `chicane import`, as a user runs it.

use std::fs;

use tempfile::TempDir;

use super::each_position;
use crate::command::{Ran, chicane};
use crate::racing::{assert_unbroken_line, assert_usable_pits, has, limits};
use crate::track::track;

/// A folder that holds `lap.csv`.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let rows = each_position(|east, north| format!("{north};{east}").replace('.', ","), "\r\n");
    fs::write(folder.path().join("lap.csv"), format!("\u{feff}Latitude;Longitude\r\n{rows}")).unwrap();
    folder
}

#[test]
fn an_imported_track_is_ready_to_race() {
    let folder = folder();
    let Ran { status, out: said, err: warned } =
        chicane(folder.path(), "import lap.csv -o lap.toml --squares 60 --lanes 3 --reverse --start 10%", "");
    assert_eq!(
        (status, &*said, &*warned),
        (0, "Wrote lap.toml: Lap, 60 squares of 3 lanes, anticlockwise.\n", "")
    );
    let written = track(&fs::read_to_string(folder.path().join("lap.toml")).unwrap());
    assert_eq!(limits(&written).len(), 3);
    assert!(written.squares().iter().any(|square| has(square, "red")));
    assert_unbroken_line(&written);
    assert_usable_pits(&written);
    let Ran { status, err: warned, .. } =
        chicane(folder.path(), "play gear-race lap.toml --seats random --seed 1", "");
    assert_eq!((status, &*warned), (0, ""));
}

#[test]
fn the_game_decides_the_marks_and_their_range() {
    let folder = folder();
    let game = "language 1\ngame \"Rally\" extends \"pig\"\nmark care: number, means limit, from 40 to 40\n";
    fs::write(folder.path().join("rally.rules"), game).unwrap();
    let Ran { status, out: text, err: warned } =
        chicane(folder.path(), "import lap.csv --rules rally.rules --squares 72 --name Forest", "");
    assert_eq!((status, &*warned), (0, "Forest, 72 squares of 2 lanes, clockwise\n"));
    let rally = track(&text);
    let marks: Vec<String> =
        rally.file().all_marks().map(|mark| format!("{} {}", mark.name, mark.value)).collect();
    assert_eq!(marks, ["care 40"; 4]);

    let gear_race = track(&chicane(folder.path(), "import lap.csv --rules gear-race", "").out);
    assert!(
        limits(&gear_race).iter().all(|(_, limit)| (3..=6).contains(limit)) && !limits(&gear_race).is_empty()
    );
}

#[test]
fn doubts_and_refusals_are_told_and_nothing_is_lost() {
    let folder = folder();
    fs::write(folder.path().join("road.csv"), "x,y\n0,0\n500,0\n900,300").unwrap();
    fs::write(folder.path().join("eight.csv"), "x,y\n0,0\n900,300\n900,0\n0,300\n0,0").unwrap();
    let scribble: String = (0..60).map(|at| format!("{},{}\n", at * 37 % 101, at * 53 % 103)).collect();
    fs::write(folder.path().join("scribble.csv"), scribble).unwrap();
    fs::write(folder.path().join("kept.toml"), "my work").unwrap();
    let runs = [
        "import lap.csv -o new.toml --rules pig --open --squares 50",
        "import road.csv -o new.toml --start 0.5 --squares 50",
        "import road.csv -o new.toml --closed --squares 50",
        "import eight.csv -o new.toml --start 18% --squares 80",
        "import lap.csv -o kept.toml --squares 5",
        "import scribble.csv -o kept.toml",
        "import missing.gpx -o kept.toml",
        "import lap.csv -o ./lap.csv",
        "import lap.csv --start 25",
    ];
    let told = runs.map(|arguments| {
        let Ran { status, out: said, err: warned } = chicane(folder.path(), arguments, "");
        format!("$ chicane {arguments}\n{warned}{said}exit {status}\n")
    });
    insta::assert_snapshot!(told.join("\n"));
    assert_eq!(fs::read_to_string(folder.path().join("kept.toml")).unwrap(), "my work");
}

#[test]
fn a_file_may_be_so_large() {
    let folder = folder();
    // One of zeros is soon read, and takes no room on the disk.
    let refusal = |bytes: usize| {
        fs::File::create(folder.path().join("large")).unwrap().set_len(bytes as u64).unwrap();
        chicane(folder.path(), "import large", "").err
    };
    assert!(refusal(chicane::limits::IMPORT_BYTES).contains("is not a text file"));
    assert!(refusal(chicane::limits::IMPORT_BYTES + 1).contains("is too large"));
}
