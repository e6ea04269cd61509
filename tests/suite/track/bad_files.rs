//! What an author is told about a faulty track, and what is forgiven.

use chicane::diagnostic::{Diagnostics, Source};
use chicane::files::decode;
use chicane::track::{MarkKind, Track};

use super::{OVAL, declared, track};

/// Keeps the errors, or else the warnings, of each text. A text that begins with `+` follows a sound section.
fn check(name: &str, texts: &[&str]) {
    let report = |text: &&str| {
        let text = match text.strip_prefix('+') {
            Some(rest) => format!("lanes = 2\n[[section]]\nname = \"Turn 1\"\nsquares = [9, 7]\n{rest}"),
            None => (*text).to_owned(),
        };
        let messages = Track::parse(&Source::new("test.toml", &text))
            .map_or_else(|errors| errors, |track| Diagnostics(track.warnings().to_vec()));
        assert!(!messages.0.is_empty(), "nothing is said about {text}");
        messages.to_string()
    };
    insta::assert_snapshot!(name, texts.iter().map(report).collect::<Vec<_>>().join("\n\n"));
}

#[test]
fn slips_of_typing() {
    let deep = format!("+through = {}", "[".repeat(100_000));
    check(
        "typing",
        &[
            "name = “Monza”",
            "name = \"Monza”",
            "lane_width = 1,5",
            "+marks = { limit = 4,5 }",
            "closed = False",
            "lanes == 2",
            "+through = [[–5, 0]]",
            "+through = [[1; 2]]",
            "name = Monza",
            "name = Turn 1",
            "name = \"Monza",
            "lanes 2",
            "lanes: 2",
            "lanes =",
            "+marks = { red }",
            "+marks = { red = true",
            "+marks = { red = true wet = true }",
            "+through = [[0, 0]",
            "+through = [[0,, 0]]",
            "+squares = 4",
            "+at.1 = { a = 1 }\nat.1.b = 2",
            "[[section]",
            "[map",
            "+marks = { öl = true }",
            "+marks = { pit lane = true }",
            "[background]\npath = \"C:\\maps\\spa.png\"",
            "lanes = 2\rname = 'Mixed'\n",
            "lanes = 02",
            "+thro",
            &deep,
        ],
    );
}

#[test]
fn unknown_and_missing_keys() {
    check(
        "keys",
        &[
            "format = 3\nweather = 'wet'",
            "format = '1'",
            "Name = 'Monza'\nlanez = 2",
            "[[section]]\nname = 'A'\nsqares = 4",
            "+limit = 4",
            "+closed = false",
            "[[section]]",
            "[section]\nname = 'A'",
            "name = 'Empty'",
            "+[[branch]]\nname = 'B'\nsquares = 3",
            "+[background]\nscale = 2",
            "+[map]\nrows = '. .'",
        ],
    );
}

#[test]
fn values_of_the_wrong_kind() {
    check(
        "values",
        &[
            "lanes = 'two'\nclosed = 'no'\nname = 7\nlane_width = 0",
            "[[section]]\nname = ''\nsquares = 2.5",
            "[[section]]\nname = 'A'\nsquares = [3, 0]",
            "+lanes = 3\ninside = 'lift'\nalign = 1",
            "+through = [0, 0]",
            "+through = [[1,5, 2,5], [7], [nan, 0], [0, inf]]",
            "+marks = 'red'",
            "+marks = { a = 1.5, b = [1], c = 9999999999, grid = true }",
            "+at = 3",
            "+at.3A = { a = 1 }\nat.5-2 = { a = 1 }\nat.3 = 5",
            "+[background]\npath = 'a.png'\nopacity = 50",
        ],
    );
}

#[test]
fn squares_that_do_not_exist() {
    let branch = |leaves: &str, joins: &str| {
        format!("+[[branch]]\nname = 'Pits'\nsquares = 2\nleaves = '{leaves}'\njoins = '{joins}'")
    };
    let link = |rest: &str| format!("+[[link]]\nfrom = 'Turn 1:1a'\n{rest}");
    check(
        "squares",
        &[
            "+at.8b = { a = 1 }\nat.10 = { a = 1 }\nat.1c = { a = 1 }",
            "+at.2-8b = { a = true }",
            "+marks = { limit = '5' }",
            "+[[section]]\nname = 'Turn 1'\nsquares = 2",
            &branch("turn 1:2a", "Turn 1:5B"),
            &branch("Turn 1", "Hairpin:1a"),
            &branch("Turn 1:2", "Pits:1a"),
            &branch("Turn 1:9a", "Turn 1:7b"),
            &branch("Turn 1:3a", "Turn 1:1a"),
            &link("to = 'Turn 1:1a'"),
            &link("to = 'Turn 1:9a'"),
            &link("to = 'Turn 1:3a'\nkind = 'north'"),
            &link("to = 'Turn 1:3a'\nkind = 'none'"),
            "closed = false\nsection = [{ name = 'A', squares = 5 }]\nlink = [{ from = 'A:4', to = 'A:1', crosses_line = true }]",
            "+at.9a = { grid = 1 }\nat.7b = { grid = 1 }",
        ],
    );
}

#[test]
fn faulty_maps() {
    check(
        "maps",
        &[
            "[map]\nrows = '''\n. . .\n. .\n'''",
            "[map]\nrows = '''\n. . .\n. x .\n'''",
            "[map]\nrows = '_ _'",
            "[map]\nrows = '. . .'\n[[link]]\nfrom = 'a1'\nto = 'c1'",
            "[map]\nrows = '. .'\n[[link]]\nfrom = 'a1'\nto = 'e7'\nkind = 'east'",
        ],
    );
}

#[test]
fn a_number_across_unequal_lanes() {
    check(
        "rows",
        &["+at.1 = { limit = 4 }", "+at.8 = { limit = 4 }", "+at.2a = { limit = 4 }\nat.6b = { limit = 4 }"],
    );
    let level = "[[section]]\nname = 'A'\nsquares = [6, 4]\nat.3a = { limit = 4 }\nat.2b = { limit = 4 }\nat.1 = { red = true }";
    assert_eq!(track(level).warnings(), []);
}

#[test]
fn marks_that_the_game_declares_otherwise() {
    let marks = [
        declared("red", MarkKind::Number),
        declared("limit", MarkKind::Number),
        declared("pit_lane", MarkKind::Square),
        declared("pitbox", MarkKind::Flag),
        declared("oil", MarkKind::Flag),
    ];
    insta::assert_snapshot!(Diagnostics(track(OVAL).check_marks(&marks)));
    assert_eq!(track(OVAL).check_marks(&marks[1..2]), []);
}

#[test]
fn a_file_from_a_word_processor_reads_the_same() {
    let clean = OVAL.replace("Turn 1", "Döttinger Höhe");
    let latin: Vec<u8> = clean.chars().map(|letter| letter as u8).collect();
    let wide: Vec<u8> =
        "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let forms = [
        clean.replace('\n', "\r\n"),
        clean.replace(' ', "\u{a0}"),
        clean.replace(' ', "\u{202f}"),
        clean.replace(" = ", "\t=\t"),
        clean.replace("Grid straight:", "Grid  straight:"),
        clean.trim_end().to_owned(),
        clean.replace('\n', "\r"),
        clean.replace('ö', "o\u{308}"),
        format!("\u{feff}{clean}"),
        decode(&latin),
        decode(&wide),
    ];
    for form in forms {
        assert_eq!(track(&form).file(), track(&clean).file(), "{form}");
    }
}

#[test]
fn the_path_of_a_background_keeps_its_unusual_spaces() {
    let lap =
        track("section = [{ name = 'A', squares = 5 }]\nbackground.path\u{a0}= 'Shot 9.41\u{202f}AM.png'");
    assert_eq!(lap.file().background.as_ref().unwrap().path, "Shot 9.41\u{202f}AM.png");
}

#[test]
fn a_line_of_rules_in_a_track() {
    let errors = Track::parse(&Source::new("test.toml", "name = 'Ring'\nmark oil \"Oil\"")).unwrap_err();
    insta::assert_snapshot!(errors);
}
