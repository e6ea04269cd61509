//! `chicane new`, `check`, `list` and the help.

use std::fs;

use tempfile::TempDir;

use super::chicane;

#[test]
fn a_new_project_checks_tests_and_plays_at_once() {
    for game in chicane::files::built_in_names(chicane::FileKind::Rules) {
        let folder = TempDir::new().unwrap();
        assert_eq!(chicane(folder.path(), &format!("new mine --from {game}"), "").status, 0);
        for line in ["check mine", "test .", "play mine --seats random --seed 2"] {
            let ran = chicane(&folder.path().join("mine"), line, "");
            assert_eq!(ran.status, 0, "{game}: {line}\n{}{}", ran.out, ran.err);
        }
        assert_eq!(chicane(folder.path(), "new mine", "").status, 1);
    }
}

#[test]
fn a_file_is_looked_for_beside_its_asker_then_in_the_project_then_among_the_built_ins() {
    let folder = TempDir::new().unwrap();
    let write = |path: &str, text: &str| {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    let track =
        |name: &str| format!("format = 1\nname = \"{name}\"\n[[section]]\nname = \"Lap\"\nsquares = 20\n");
    let place = || chicane(folder.path(), "check rules/sprint-cup.rules", "").out;
    write(
        "rules/sprint-cup.rules",
        "language 1\ngame \"Mine\" extends \"sprint-cup\"\nreplace track \"monza\"",
    );
    assert!(place().starts_with("Mine at Monza"));
    write("tracks/monza.toml", &track("Project"));
    assert!(place().starts_with("Mine at Project"));
    write("rules/monza.toml", &track("Beside"));
    assert!(place().starts_with("Mine at Beside"));
}

#[test]
fn check_lists_errors_on_standard_error() {
    let folder = TempDir::new().unwrap();
    fs::write(
        folder.path().join("wet.rules"),
        "language 1\ngame \"Wet\" extends \"sprint-cup\"\ndrop rule flg\ndefine x = y",
    )
    .unwrap();
    let ran = chicane(folder.path(), "check wet.rules", "");
    assert!(
        ran.status == 1
            && ran.out.is_empty()
            && ran.err.contains("wet.rules:3:11")
            && ran.err.contains("wet.rules:4:12"),
        "{}",
        ran.err
    );
    let ran = chicane(folder.path(), "check trajectory test-oval", "");
    assert!(ran.status == 0 && ran.err.contains("`line`") && ran.out.contains("warning"), "{}", ran.err);
}

#[test]
fn the_list_the_help_and_the_completions_name_what_there_is() {
    let out = |line: &str| chicane(&std::env::temp_dir(), line, "").out;
    assert!(
        out("list").contains("Gear Race, 1 to 6 players")
            && out("list").contains("Velodrome, 30 squares a lap")
    );
    for name in ["new", "check", "play", "replay", "test", "simulate", "import", "export"] {
        assert!(out(&format!("{name} --help")).contains(&format!("  chicane {name} ")), "{name}");
        assert!(out("completions bash").contains(name));
    }
}

#[test]
fn a_project_is_found_from_the_folders_around_it_and_its_slips_are_named() {
    let home = TempDir::new().unwrap();
    chicane(home.path(), "new turbo", "");
    let project = home.path().join("turbo");
    for folder in [home.path(), &project.join("tracks")] {
        assert_eq!(chicane(folder, "check turbo", "").out, "Turbo at Test Oval is fine.\n");
    }
    assert!(chicane(&project, "check trubo", "").err.contains("did you mean `turbo`?"));
    assert!(chicane(&project.join("tracks"), "test", "").err.contains("no rules files"));

    let track = project.join("tracks").join("turbo.toml");
    std::fs::write(&track, std::fs::read_to_string(&track).unwrap().replace("limit = 4", "limt = 4"))
        .unwrap();
    assert!(chicane(&project, "check turbo", "").err.contains("did you mean `limit`?"));
}
