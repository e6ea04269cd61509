//! A rules file means the same however Notepad or Word has saved it.

use chicane::files::{built_in, decode};
use chicane::{Driver, FileKind};

use crate::table::{assert_examples_pass, play_out, rules_from, setup, start, try_rules};

fn transcript(text: &str) -> String {
    let rules = try_rules(text).unwrap_or_else(|errors| panic!("{errors}"));
    assert_examples_pass(&rules);
    play_out(start(&rules, &setup(3, Driver::Random, 1, &[("laps", 1)]))).transcript()
}

#[test]
fn every_usual_way_to_save_a_file_gives_the_same_game() {
    let clean =
        built_in(FileKind::Rules, "gear-race").unwrap().text().replace("Gear Race", "Grand Prix à Nîmes");
    let curly = clean
        .split('"')
        .enumerate()
        .map(|(at, part)| if at % 2 == 1 { format!("“{part}”") } else { part.to_owned() });
    let utf16: Vec<u8> =
        [0xfeff].into_iter().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let windows: Vec<u8> = clean.chars().map(|letter| letter as u8).collect();
    let forms = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace("  ", "\t"),
        clean.replace(' ', "\u{a0}").replace("test-oval", "test-oval.toml"),
        clean.trim_end().to_owned(),
        clean.replace(" - ", " – ").replace(">=", "≥"),
        clean.replace("\naction ", "\nAction ").replace("\nrule ", "\nRule ").replace("  if ", "  If "),
        curly.collect(),
        decode(&[b"\xef\xbb\xbf", clean.as_bytes()].concat()),
        decode(&utf16),
        decode(&windows),
    ];
    let expected = transcript(&clean);
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(transcript(form), expected, "form {index}");
    }
}

#[test]
fn names_may_be_in_any_script() {
    let rules = rules_from(
        "players 1\nstate { température = 1, 速度 = 2 }\naction round { température += 速度; end }\nexample \"Ё\" { expect température == 3 }",
    );
    assert_examples_pass(&rules);
}

#[test]
fn an_accent_may_be_one_character_or_two() {
    assert_examples_pass(&rules_from(
        "players 1\nstate { d\u{e9}g\u{e2}ts = 1 }\naction round { de\u{301}ga\u{302}ts += 1; end }
         example \"Both\" { expect d\u{e9}g\u{e2}ts == 2 and \"\u{e9}\" == \"e\u{301}\" }",
    ));
}

#[test]
fn an_error_has_the_same_place_with_any_line_ends() {
    for line_end in ["\n", "\r\n", "\r"] {
        let errors = try_rules(
            &"language 1\ngame \"T\"\nplayers 1\naction round { nothing() }".replace('\n', line_end),
        );
        assert_eq!(errors.unwrap_err().0[0].location.as_ref().unwrap().line_and_column(), (4, 16));
    }
}

#[test]
fn a_text_cannot_give_orders_to_the_terminal() {
    let rules = rules_from("players 1\naction round { say \"a\u{1b}[2Jb\"; end }");
    assert!(start(&rules, &setup(1, Driver::Random, 1, &[])).transcript().contains("a [2Jb."));
}

#[test]
fn keywords_are_free_for_names() {
    let body = "players 1\nstate { end = 1, move = 2, times = 3 }\naction place(draw) { let roll = draw; end = roll + move + times }\n\
                action round { place(4); end }\nexample \"Names\" { expect end == 9 }";
    assert_examples_pass(&rules_from(body));
}
