//! Names stay text in every format, whatever they hold.

use std::collections::BTreeSet;

use chicane::playtest::{CsvWriter, Playtest, Version, to_html, to_json};
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use super::{DASH, LOOP, play, rules_text, version, version_of};

const NAME: &str = "=1+1 <b x='y'>&amp; </svg>";
const QUOTED: &str = "=\"Pits\", <i>";

/// The name is the game's title, a rule's sentence and an option; the quoted one is the track's and a section's.
fn awkward_versions() -> Vec<Version> {
    let body = format!(
        "{DASH}rule odd \"{NAME}\"\nafter turn {{ car chooses {{\n\"{NAME}\" {{ }}\n\"No\" {{ }}\n}} }}"
    );
    let board = LOOP.replace("\"Loop\"", &format!("'{QUOTED}'"));
    let awkward = version_of(&rules_text(&body).replace("Trial", NAME), Some(&board), 2);
    let plain = version(DASH, Some(LOOP), 2).program;
    awkward.against(plain.rules(), plain.track().cloned(), &[]).unwrap()
}

#[test]
fn the_web_page_is_well_formed_and_holds_names_as_text() {
    let page = to_html(&play(&awkward_versions(), 100, 1));
    let (mut reader, mut tags) = (quick_xml::Reader::from_str(&page), BTreeSet::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                for attribute in tag.attributes().map(Result::unwrap) {
                    assert!(
                        attribute.key.0 != b"href" || attribute.value.starts_with(b"#"),
                        "it needs no other file"
                    );
                }
                tags.insert(String::from_utf8(tag.name().0.to_vec()).unwrap());
            }
            Event::Eof => break,
            _ => {}
        }
    }
    assert!(
        tags.contains("polygon") && ["b", "i", "script"].iter().all(|tag| !tags.contains(*tag)),
        "{tags:?}"
    );
    let text = unescape(&page).unwrap();
    let expected = [
        format!("<h1>{NAME} at {QUOTED}<"),
        format!("<small>{NAME}<"),
        format!("<td>{NAME}<"),
        format!("<title>{QUOTED}:1a, "),
    ];
    expected.iter().for_each(|expected| assert!(text.contains(expected), "{expected}"));
}

#[test]
fn no_cell_of_the_csv_is_a_formula() {
    let (versions, mut bytes) = (awkward_versions(), Vec::new());
    let mut writer = CsvWriter::new(&mut bytes, &versions).unwrap();
    let mut playtest = Playtest::of(versions.clone(), 1, 2).unwrap();
    while playtest.games() < 2 {
        playtest.step();
        playtest.latest().for_each(|game| writer.write(game).unwrap());
    }
    writer.finish().unwrap();
    let rows: Vec<_> = csv::Reader::from_reader(&bytes[..]).into_records().map(Result::unwrap).collect();
    let starts: Vec<[&str; 2]> = rows.iter().map(|row| [&row[0], &row[1]]).collect();
    let label = &*format!("'{NAME}, {QUOTED}");
    assert_eq!(starts, [["1", label], ["1", "Trial, Loop"], ["2", label], ["2", "Trial, Loop"]]);
}

#[test]
fn the_json_keeps_its_fields_and_the_names() {
    let json: serde_json::Value = serde_json::from_str(&to_json(&play(&awkward_versions(), 100, 1))).unwrap();
    let keys = |object: &serde_json::Value| {
        object.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        keys(&json),
        "format label game track options seed games finished stalled faulted no_winner decisions rounds seats grid \
         figures rules choices squares findings starts bots compared"
    );
    assert_eq!(keys(&json["rounds"]), "mean low high min median max");
    assert_eq!(keys(&json["compared"][0]["seats"][0]), "name driver win_rate low high difference");
    assert_eq!(keys(&json["squares"]), "stops traffic blocked overtakes retirements rules");
    assert_eq!(
        (&json["game"], &json["track"], &json["rules"]["odd"]),
        (&NAME.into(), &QUOTED.into(), &200.into())
    );
}
