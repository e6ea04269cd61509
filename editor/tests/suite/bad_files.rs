//! Other people's bad files, dropped on a window that holds unsaved work.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use chicane::files::FileKind;
use chicane::limits;
use egui::Key;

use crate::session::{GAME, OVAL, Session, png};

const MINE: &str = "# my unsaved note\n";

fn with_unsaved(kinds: &[FileKind]) -> Session {
    let mut session = Session::drawing(OVAL);
    // Noise may read as any script, and a real window draws a box for a letter that it lacks.
    session.harness.ctx.set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
    for &kind in kinds {
        let document = session.harness.state_mut().workshop.document_mut(kind);
        document.change("Typing", &format!("{}{MINE}", document.text()));
    }
    session.settle();
    session
}

impl Session {
    fn still_has_unsaved(&self, kind: FileKind) -> bool {
        let (document, first) =
            (self.editor().workshop.document(kind), [GAME, OVAL][usize::from(kind == FileKind::Track)]);
        document.is_unsaved() && document.text() == format!("{first}{MINE}")
    }

    /// Draw, Rules and the set-up in Play.
    fn look_round(&mut self) {
        [Key::Num1, Key::Num2, Key::Num3].into_iter().for_each(|view| self.shortcut(view));
    }

    fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |session| session.shows(text));
    }
}

/// `rest` begins on line 4.
fn game(rest: &str) -> Vec<u8> {
    format!("language 1\ngame \"Bad\"\nplayers 1\n{rest}").into_bytes()
}

fn round(body: &str) -> Vec<u8> {
    game(&format!("state {{ n = 0 }}\naction round {{ {body} }}\n"))
}

fn noise() -> Vec<u8> {
    (0..4000u32).map(|index| (index.wrapping_mul(2_654_435_761) >> 13) as u8).collect()
}

#[test]
fn rules_that_cannot_start_say_where_and_why() {
    let route = "piece car\naction setup { place first(cars) on grid }\n\
        route drive(car) { steps 200\ntally t = 0\n\
        each step { t = (if t > 999999 then 1 else 2 * t) + (if step.changes_lane then 1 else 0) } }\n\
        action round { first(cars) chooses way from drive(first(cars)) }";
    let mut session = with_unsaved(&[FileKind::Track]);
    fs::write(session.path("hen.rules"), "language 1\ngame \"Hen\" extends \"egg\"").unwrap();
    let cases = [
        ("nested", round(&format!("n = {}1", "(".repeat(5000))), "line 5: More than 64 brackets"),
        ("sum", round(&format!("n = 1{}", " + 1".repeat(5000))), "line 5: "),
        ("loop", game("action setup { repeat { } }\naction round { end }"), "line 4: This goes on and on"),
        ("recursion", game("action setup { setup() }\naction round { end }"), "line 4: "),
        ("endless", round("n = 1"), "line 5: "),
        ("crowd", game("piece car, 2000000000 each\naction round { end }"), "line 4: "),
        ("overflow", round("n = 2000000000\nn += n"), "line 6: "),
        ("route", game(route), "line 6: This route has to try more than"),
        ("newer", b"language 99\ngame \"Bad\"".to_vec(), "line 1: "),
        ("noise", noise(), "line 1: "),
    ];
    for (name, bytes, words) in cases {
        session.drop_file(&format!("{name}.rules"), &bytes);
        session.look_round();
        session.shortcut(Key::R);
        assert!(session.shows(&format!("{name}.rules, {words}")), "{name}: {:?}", session.labels());
        assert!(session.editor().table.game().is_none() && session.still_has_unsaved(FileKind::Track));
    }
    session.drop_file("egg.rules", b"language 1\ngame \"Egg\" extends \"hen\"");
    assert!(session.shows("hen.rules, line 2: "), "{:?}", session.labels());
    assert!(session.still_has_unsaved(FileKind::Track));
}

#[test]
fn rules_that_run_away_later_stop_in_the_example_at_the_table_and_in_the_lab() {
    let mut rules = round("first(players) chooses { \"Go\" { } \"Stay\" { } }\nrepeat { }");
    rules.extend(b"example \"Off we go\" {\npicks \"Go\"\nexpect n == 0 }");
    let mut session = with_unsaved(&[FileKind::Track]);
    session.drop_file("later.rules", &rules);
    session.key(Key::F5);
    session.wait_for("Line 6: This goes on and on");
    session.play("Race!");
    session.play("Go");
    assert!(session.shows("This goes on and on") && session.shows("Show line 6"));
    session.press("Lab");
    session.wait_for("Game 1: This goes on and on");
    assert!(session.still_has_unsaved(FileKind::Track));
}

#[test]
fn tracks_that_cannot_be_played_say_where_and_why() {
    let section = |rest: &str| format!("[[section]]\nname = 'A'\n{rest}\n").into_bytes();
    let cases = [
        ("nan", section("squares = 9\nthrough = [[0, 0], [nan, 5]]"), 4),
        ("dangling", section("squares = 9\n[[link]]\nfrom = 'A:1'\nto = 'B:1'"), 6),
        ("vast", section("squares = 65537\nlanes = 1"), 3),
        ("cut", OVAL.as_bytes()[..OVAL.find("[12, 9]").unwrap() + 3].to_vec(), 12),
        ("newer", format!("format = 3\n{OVAL}").into_bytes(), 1),
        ("long", section(&format!("squares = 0\n#{}", "x".repeat(limits::TRACK_BYTES - 99))), 3),
        ("noise", noise(), 1),
    ];
    let mut session = with_unsaved(&[FileKind::Rules]);
    for (name, bytes, line) in cases {
        session.drop_file(&format!("{name}.toml"), &bytes);
        assert!(session.shows(&format!("Line {line}: ")), "{name}: {:?}", session.labels());
        session.look_round();
        assert!(session.shows(&format!("{name}.toml, line {line}: ")), "{name}");
        assert!(session.still_has_unsaved(FileKind::Rules));
    }
}

#[test]
fn the_largest_track_opens() {
    let mut session = with_unsaved(&[FileKind::Rules]);
    session.drop_file("largest.toml", b"[[section]]\nname = 'A'\nsquares = [32768, 32768]");
    assert_eq!(session.track().squares().len(), limits::SQUARES);
    assert!(session.shows("32,768 squares, 2 lanes") && session.still_has_unsaved(FileKind::Rules));
}

#[test]
fn a_scribble_is_drawn_as_a_bare_line() {
    let points: String =
        (0..2000).map(|index| format!("[{}, {}],", index * 37 % 101, index * 53 % 103)).collect();
    let mut session = with_unsaved(&[FileKind::Rules]);
    session.drop_file(
        "scribble.toml",
        format!("[[section]]\nname = 'A'\nsquares = 5000\nthrough = [{points}]").as_bytes(),
    );
    assert!(session.shows("too tangled to draw") && session.still_has_unsaved(FileKind::Rules));
    assert_eq!(session.board().scene(true).shapes.len(), 1);
}

#[test]
fn a_track_whose_image_is_bad_opens_without_it() {
    let whole = png(300, 200);
    // The size stands at byte 16, and the checksum of its chunk at byte 29.
    let mut vast = whole.clone();
    vast[16..24].copy_from_slice(&[0, 0, 0x4e, 0x20, 0, 0, 0x4e, 0x20]);
    vast[29..33].copy_from_slice(&[0x6c, 0x12, 0xd1, 0x6e]);
    let cases = [
        ("cut", &whole[..whole.len() / 2], "It is damaged"),
        ("noise", &noise()[..], "It is damaged"),
        ("vast", &vast[..], "It has more than 128 million pixels"),
    ];
    let mut session = with_unsaved(&[FileKind::Rules]);
    for (name, bytes, words) in cases {
        fs::write(session.path(&format!("{name}.png")), bytes).unwrap();
        session.drop_file(
            &format!("{name}.toml"),
            format!("{OVAL}[background]\npath = '{name}.png'").as_bytes(),
        );
        session.wait_for(&format!("{name}.png. {words}"));
        assert!(session.track().length() == 44 && session.still_has_unsaved(FileKind::Rules));
    }
}

#[test]
fn other_bad_files_get_a_notice_and_replace_nothing() {
    let mut session = with_unsaved(&[FileKind::Rules, FileKind::Track]);
    session.play("Race!");
    let save = session.game().save();
    let cases = [
        ("noise.exe", noise(), "Cannot open"),
        ("noise.png", noise(), "Cannot show the image"),
        ("noise.gpx", noise(), "noise.gpx is not a text file"),
        (
            "cut.geojson",
            b"{\"type\": \"LineString\",\n\"coordinates\": [[0, 0], [1".to_vec(),
            "cut.geojson, line 2: ",
        ),
        ("nested.svg", format!("<svg>{}", "<g>".repeat(5000)).into_bytes(), "nested.svg, line 1: "),
        ("huge.toml", vec![b' '; limits::TRACK_BYTES + 1], "is too large"),
        ("noise.chicane", noise(), "noise.chicane is not a saved game"),
        (
            "cut.chicane",
            save.as_bytes()[..save.find("action round").unwrap()].to_vec(),
            "cut.chicane, line 2: ",
        ),
        (
            "newer.chicane",
            save.replace("\"chicane_save\":1", "\"chicane_save\":2").into_bytes(),
            "newer.chicane, line 1: ",
        ),
    ];
    for (name, bytes, words) in cases {
        session.drop_file(name, &bytes);
        session.wait_for("Dismiss");
        assert!(session.shows(words), "{name}: {:?}", session.labels());
        session.press("Dismiss");
    }
    for name in ["theirs.rules", "theirs.toml"] {
        session.drop_file(name, &noise());
        session.press("Cancel");
    }
    assert!(session.still_has_unsaved(FileKind::Rules) && session.still_has_unsaved(FileKind::Track));
    assert_eq!(session.game().save(), save);
}

fn files_in(folder: PathBuf) -> BTreeMap<PathBuf, Vec<u8>> {
    match fs::read_dir(&folder) {
        Ok(entries) => entries.flat_map(|entry| files_in(entry.unwrap().path())).collect(),
        Err(_) => [(folder.clone(), fs::read(folder).unwrap())].into(),
    }
}

#[test]
fn opening_writes_nothing_but_the_list_of_recent_files() {
    let mut first = Session::drawing(OVAL);
    first.play("Race!");
    let traced = format!("{OVAL}[background]\npath = 'plan.png'");
    let variant = b"language 1\r\ngame \"Theirs\" extends \"cup\"\r\n".to_vec();
    let files = [
        ("plan.png", png(50, 20)),
        ("traced.toml", traced.into_bytes()),
        ("theirs.rules", variant),
        ("evening.chicane", first.game().save().into_bytes()),
    ];
    files.iter().for_each(|(name, bytes)| fs::write(first.path(name), bytes).unwrap());
    let (folder, recent) = (first.folder.clone(), first.path("home").join("preferences.json"));
    drop(first);
    let others = || {
        files_in(folder.path().to_owned()).into_iter().filter(|(path, _)| *path != recent).collect::<Vec<_>>()
    };
    let before = others();

    let mut session = Session::in_folder(&folder, &["traced.toml", "theirs.rules", "evening.chicane"]);
    session.wait_for_table();
    session.look_round();
    session.wait(5.0);
    drop(session);
    assert!(others() == before);
}
