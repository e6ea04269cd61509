//! The golden transcripts in `tests/golden`, through insta and through `chicane test`.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::chicane;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden")
}

#[test]
fn every_game_plays_as_its_golden_transcript() {
    for name in chicane::files::built_in_names(chicane::FileKind::Rules) {
        let golden = fs::read_to_string(folder().join(format!("{name}.snap"))).unwrap();
        let command = golden.lines().find(|line| line.starts_with("chicane play ")).unwrap();
        let ran = chicane(&folder(), command.trim_start_matches("chicane "), "");
        assert_eq!(ran.status, 0, "{}", ran.err);
        insta::with_settings!({ snapshot_path => folder(), prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, format!("{command}\n\n{}", ran.out));
        });
    }
}

#[test]
fn the_command_checks_the_same_files() {
    let ran = chicane(&folder(), "test .", "");
    assert!(ran.status == 0 && ran.out.contains("ok   gear-race.snap"), "{}", ran.out);
}

#[test]
fn a_change_gets_a_diff_until_it_is_accepted() {
    let project = TempDir::new().unwrap();
    let write = |name: &str, text: &str| fs::write(project.path().join(name), text).unwrap();
    write("short.rules", "language 1\ngame \"Short\" extends \"pig\"\nreplace option goal = 4");
    write("race.snap", "chicane play short --seats random --seed 3\r\n");
    assert_eq!(chicane(project.path(), "test . --update", "").status, 0);
    assert_eq!(chicane(project.path(), "test .", "").status, 0);

    write("short.rules", "language 1\ngame \"Short\" extends \"pig\"\nreplace option goal = 3");
    let ran = chicane(project.path(), "test .", "");
    assert_eq!(ran.status, 1);
    insta::assert_snapshot!("golden_diff", ran.out);
    assert_eq!(chicane(project.path(), "test race.snap --update", "").status, 0);
    assert_eq!(chicane(project.path(), "test .", "").status, 0);
}

#[test]
fn a_golden_file_can_only_play_and_only_with_bots_and_a_seed() {
    let project = TempDir::new().unwrap();
    let files = [
        ("a.snap", "chicane play pig --seats random"),
        ("b.snap", "chicane play pig --seats random --seed 1 --fast"),
        ("c.snap", "Dear diary"),
        ("d.snap", "chicane play pig --seats random --seed 1 --save planted"),
    ];
    files.iter().for_each(|(name, text)| fs::write(project.path().join(name), text).unwrap());
    let ran = chicane(project.path(), "test a.snap b.snap c.snap d.snap --update", "");
    assert!(ran.status == 1 && !project.path().join("planted").exists());
    insta::assert_snapshot!("golden_refusals", ran.err);
}
