//! A stranger's project stays in its folder.

use super::chicane;
use super::outputs::Folder;

const SECRET: &str = "name = \"hunter2\"\ntoken = hunter2\n";
const PLAY: &str = "chicane play pig --seats random --seed 1 --set goal=10\n";

/// All that a command printed, which must have failed.
fn refusal(folder: &Folder, line: &str) -> String {
    let ran = chicane(&folder.path().join("project"), line, "");
    assert_eq!(ran.status, 1, "{line}: {}{}", ran.out, ran.err);
    ran.out + &ran.err
}

#[test]
fn a_file_that_is_not_rules_or_a_track_is_never_quoted() {
    let folder = Folder::with(&[
        ("secret", SECRET),
        ("other.toml", SECRET),
        ("project/base.rules", "language 1\ngame \"A\" extends \"../secret\""),
        ("project/track.rules", "language 1\ngame \"A\" extends \"sprint-cup\"\nreplace track \"../other\""),
        ("project/game.snap", "chicane play ../secret --seats random --seed 1"),
        ("project/track.snap", "chicane play sprint-cup ../secret --seats random --seed 1"),
        ("project/other.snap", SECRET),
    ]);
    let cases = [
        ("check base.rules", "secret` is not a game"),
        ("check track.rules", "other.toml` is not a track"),
        ("check ../other.toml", "other.toml` is not a track"),
        ("test game.snap", "secret` is not a game"),
        ("test track.snap", "secret` is not a track"),
        ("test other.snap", "`other.snap` is not a golden transcript"),
    ];
    for (line, message) in cases {
        let said = refusal(&folder, line);
        assert!(said.contains(message) && !said.contains("hunter2"), "{line}: {said}");
    }
}

#[test]
fn a_game_or_a_track_full_of_mistakes_is_still_quoted() {
    let folder = Folder::with(&[
        ("project/a.rules", "gaem Monza"),
        ("project/a.txt", "Game “Monza”\nplayers Monza"),
        ("project/a.toml", "name = Monza\n[[Section]]"),
    ]);
    for line in ["check a.rules", "check a.txt", "check a.toml"] {
        assert!(refusal(&folder, line).contains("Monza"), "{line}");
    }
}

#[test]
fn text_with_no_sign_of_its_encoding_gets_advice() {
    let folder = Folder::with(&[]);
    let wide: Vec<u8> = "game \"Wide\"".encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("project/wide.rules", wide);
    assert!(refusal(&folder, "check wide.rules").contains("save it again as plain text in UTF-8"));
}

#[cfg(unix)]
#[test]
fn links_lead_neither_reading_nor_updating_out_of_the_project() {
    let folder = Folder::with(&[
        ("secret", SECRET),
        ("mine/race.snap", PLAY),
        ("project/rules/a.rules", "language 1\ngame \"A\" extends \"pig\""),
        ("project/kept/own.txt", PLAY),
    ]);
    let link = |to: &str, name: &str| std::os::unix::fs::symlink(to, folder.path().join(name)).unwrap();
    link("../mine/race.snap", "project/out.snap");
    link("../mine", "project/tests");
    link("kept/own.txt", "project/in.snap");
    link("../secret", "project/bait.rules");
    for line in
        ["test --update", "test out.snap --update", "test tests --update", "test tests/race.snap --update"]
    {
        let said = refusal(&folder, line);
        assert!(said.contains("a link leads it out of the project") && !said.contains("hunter2"), "{said}");
        assert_eq!(folder.read("mine/race.snap"), PLAY);
    }
    assert!(folder.read("project/kept/own.txt").contains("wins"));

    // The user's own link to a whole project is no way out of it.
    link("mine", "shortcut");
    folder.run("test shortcut --update");
    assert!(folder.read("mine/race.snap").contains("wins"));
}

#[cfg(unix)]
#[test]
fn control_and_direction_characters_never_reach_the_terminal() {
    let bait = "\x1b]0;x\x07\u{9b}2J\u{202e}\r";
    let folder = Folder::with(&[
        (&format!("project/a{bait}\nb.rules"), "game"),
        ("project/race.snap", &format!("{PLAY}\nbefore{}after", bait.trim_end())),
    ]);
    folder.run("play pig --seats random --seed 1 --set goal=10 --save project/s.chicane");
    let escaped = serde_json::to_string(&format!("Red{bait}")).unwrap();
    let save = folder.read("project/s.chicane");
    assert!(save.contains("\"Red\""));
    folder.write("project/s.chicane", save.replacen("\"Red\"", &escaped, 1));

    for line in ["test .", "replay s.chicane", "replay s.chicane --json", &format!("list a{bait}")] {
        let ran = chicane(&folder.path().join("project"), line, "");
        let said = ran.out + &ran.err;
        assert!(
            !said.is_empty() && !said.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}', '\r']),
            "{line}: {said:?}"
        );
        assert!(!said.contains("\nb.rules"), "{said:?}");
    }
    assert!(refusal(&folder, "test race.snap").contains(r"-before\u001b]0;x\u0007\u009b2J\u202eafter"));
}

#[cfg(unix)]
#[test]
fn a_new_project_has_no_file_that_windows_takes_for_a_device() {
    let folder = Folder::with(&[]);
    folder.run("new con --from pig");
    assert!(folder.read("con/rules/my-con.rules").contains("extends \"pig\""));
    folder.run("test con");
}
