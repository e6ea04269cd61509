//! Damaged copies of the shipped files are refused or used, and never panic; nor does what fuzzing has found.

#[path = "../../fuzz/src/damage.rs"]
mod damage;
#[path = "../../fuzz/src/readers.rs"]
mod readers;

use chicane::files::{built_in, built_in_names, decode};
use chicane::random::Stream;
use chicane::{Driver, FileKind};

use crate::table::{self, setup, start};

/// How many of `copies` damaged copies of each text `reader` could use.
fn usable(texts: &[String], copies: usize, reader: fn(&str) -> bool) -> usize {
    let mut stream = Stream::new(1);
    let all = texts.iter().flat_map(|text| std::iter::repeat_n(text, copies));
    all.filter(|text| reader(&damage::damaged(text, &mut stream))).count()
}

fn shipped(kind: FileKind) -> Vec<String> {
    built_in_names(kind).iter().map(|name| built_in(kind, name).unwrap().text().to_owned()).collect()
}

#[test]
fn rules() {
    let without_examples = |text: String| text.split("\nexample ").next().unwrap().to_owned();
    let texts: Vec<String> = shipped(FileKind::Rules).into_iter().map(without_examples).collect();
    assert!(usable(&texts, 40, readers::rules) > 30);
}

#[test]
fn tracks() {
    assert!(usable(&shipped(FileKind::Track), 8, readers::track) > 20);
}

#[test]
fn saves() {
    let game = start(&table::built_in("sprint-cup"), &setup(2, Driver::Random, 1, &[("laps", 1)]));
    assert!(usable(&[table::play_out(game).save()], 200, readers::save) > 80);
}

#[test]
fn links() {
    let game = start(&table::built_in("sprint-cup-wet"), &setup(2, Driver::Random, 1, &[]));
    let address = chicane::link::Link::to_race(&game.clone().into()).unwrap().link.address(None);
    assert!(readers::link(&address));
    assert!(usable(&[game.save(), address], 8, readers::link) > 0);
}

/// Each file in `tests/found` begins with the name of its reader, and once made Chicane panic or hang.
#[test]
fn what_fuzzing_has_found() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/found");
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let verdicts = paths.iter().map(|path| {
        let name = path.file_name().unwrap().to_str().unwrap();
        let text = decode(&std::fs::read(path).unwrap());
        if text.contains("\nexample ") {
            table::assert_examples_pass(&table::try_rules(&text).unwrap());
        }
        let reader = match name.split('-').next() {
            Some("rules") => readers::rules,
            Some("track") => readers::track,
            Some("save") => readers::save,
            Some("link") => readers::link,
            _ => readers::outline,
        };
        format!("{name}: {}\n", if reader(&text) { "used" } else { "refused" })
    });
    insta::assert_snapshot!(verdicts.collect::<String>());
}
