//! Files that cannot be read get a located message, and no file gets a panic.

use chicane::diagnostic::Diagnostic;
use chicane::import::{self, FitSettings, Outline};
use chicane::limits;
use chicane::random::Stream;

fn read(name: &str, text: &str) -> Result<Vec<Outline>, Diagnostic> {
    Ok(import::read(&import::unpack(name, text.as_bytes())?, None)?.outlines)
}

fn refusals(name: &str, texts: &[&str]) -> String {
    let messages: Vec<String> =
        texts.iter().map(|text| read(name, text).expect_err(text).to_string()).collect();
    messages.join("\n\n")
}

#[test]
fn files_of_other_kinds() {
    let texts =
        [" \n", "PK\u{3}\u{4}doc.kml", "\u{89}PNG\0\0", "<html></html>", "Dear Sir,\nhere is my track."];
    insta::assert_snapshot!(refusals("lap", &texts));
}

#[test]
fn geojson() {
    insta::assert_snapshot!(refusals(
        "lap.geojson",
        &[
            "{\"coordinates\": [[9.1, 45.2],\n[9.2, 4",
            "{\"coordinates\": [[9.1, 45.2] [9.2, 45.3]]}",
            "{\"coordinates\": [[9.1, 45.2], [9.2]]}",
            "{\"coordinates\": [[9.1, 45.2], [9.2, null]]}",
            "{\"coordinates\": [[34.84, 136.54], [34.85, 136.53]]}",
            "{\"coordinates\": [[512000, 45], [512100, 46]]}",
            "{\"coordinates\": [[9.1, 45.2], [9.1, 45.2]]}",
        ]
    ));
}

#[test]
fn xml() {
    insta::assert_snapshot!(refusals(
        "lap.xml",
        &[
            "<gpx><trk>\n<trkpt lat=\"45\" lo",
            "<gpx><trk></gpx>",
            "<gpx><trkpt lat=\"45\"/></gpx>",
            "<gpx><trkpt lat=\"NaN\" lon=\"9\"/></gpx>",
            "<kml><coordinates>9.1,45.2 9,2,45,3</coordinates></kml>",
            "<svg><path d=\"M0 0 L10 ten\"/></svg>",
            "<svg><path d=\"M0 0 A1e300 1e300 0 1 1 5 5\"/></svg>",
            "<svg><path d=\"M0 0a20 20 0 0 1 0 1e-320\"/></svg>",
            "<svg><polygon points=\"0,9e990 9,9 0,9\"/></svg>",
            "<svg><circle r=\"5\" transform=\"spin(3)\"/></svg>",
            "<svg><circle r=\"5\" transform=\"scale(1e20)\"/></svg>",
            "<svg><circle r=\"1e30\"/></svg>",
            "<svg><g id=\"a\"><use href=\"#a\"/></g></svg>",
            "<osm><way><nd ref=\"1\"/><nd ref=\"2\"/></way></osm>",
        ]
    ));
}

#[test]
fn tables_that_leave_a_doubt() {
    insta::assert_snapshot!(refusals(
        "lap.csv",
        &[
            "45.618,9.281\n45.622,9.282\n45.624,9.290",
            "1,0,0\n2,50,0\n3,50,80",
            "x;y\n0;0\n998;40\n1,200;80",
            "x;y\n0,5;0\n10.25;40",
            "x,y\n0,5,10,5",
            "x,y\n0,0\n50,n/a",
            "x,y\n0,0\n50",
            "x,y\n0,0\n\"50,0\n50,80\n",
            "lat;lon\n45 37 12;9 16 52",
        ]
    ));
}

/// Checks that `file(limit)` is read and `file(limit + 1)` is not, and returns the message.
fn refusal_beyond(limit: usize, file: impl Fn(usize) -> String) -> String {
    read("large", &file(limit)).unwrap();
    let refusal = read("large", &file(limit + 1)).unwrap_err();
    assert!(refusal.location.is_some());
    refusal.message
}

#[test]
fn limits_hold_from_both_sides() {
    let messages = [
        refusal_beyond(limits::IMPORT_POINTS, |count| {
            format!("<kml><coordinates>{}9,9</coordinates></kml>", "8,8 ".repeat(count - 1))
        }),
        refusal_beyond(limits::IMPORT_OUTLINES, |count| {
            format!("<svg>{}</svg>", "<line x2='9' stroke='red'/>".repeat(count))
        }),
        refusal_beyond(limits::IMPORT_NESTING, |depth| {
            format!(
                "<svg>{}<line x2='9' stroke='red'/>{}</svg>",
                "<g>".repeat(depth - 2),
                "</g>".repeat(depth - 2)
            )
        }),
        refusal_beyond(limits::IMPORT_NESTING, |depth| {
            format!("{{\"coordinates\": {}[1, 1], [2, 2]{}}}", "[".repeat(depth - 2), "]".repeat(depth - 2))
        }),
        refusal_beyond(limits::IMPORT_COORDINATE as usize, |far| format!("x,y\n0,0\n{far},0")),
    ];
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn damaged_files_are_read_or_refused() {
    const FILES: [&str; 5] = [
        r#"{"features": [{"properties": {"name": "é"}, "geometry": {"coordinates": [[9, 45], [9.1, 45], [9, 45.1], [9, 45]]}}]}"#,
        "<gpx><trk><name>é</name><trkpt lat='45' lon='9'/><trkpt lat='45.1' lon='9'/><trkpt lat='45' lon='9.1'/></trk></gpx>",
        "<kml><Placemark><name>é</name><coordinates>9,45,0 9.1,45 9,45.1 9,45</coordinates></Placemark></kml>",
        "<svg><g transform='rotate(30)'><path id='é' d='M0 0h90a20 20 0 0 1 0 40c-9 0-40 30-90 0z'/><use href='#é'/></g></svg>",
        "Title é\nx;y\n0;0\n\"90,5\";0\n90;1.040,25\n0;40\n",
    ];
    const SCRAPS: [&str; 14] = ["", "0", "-", "9e99", ",", ".", "\"", "<", ">", "[", "]", "\n", "ü", "z"];
    let mut chance = Stream::new(1);
    let (mut read_anyway, mut refused) = (0, 0);
    for round in 0..500 {
        let mut text = FILES[round % FILES.len()].to_owned();
        for _ in 0..=chance.below(2) {
            let from = text.floor_char_boundary(chance.below(text.len()));
            let to = text.ceil_char_boundary(from + chance.below(4));
            text.replace_range(from..to, SCRAPS[chance.below(SCRAPS.len())]);
        }
        let fitted = read("damaged", &text).and_then(|found| {
            let settings =
                FitSettings { closed: found[0].closed, squares: Some(20), ..FitSettings::default() };
            import::fit(&found[0].points, &settings)
        });
        match fitted {
            Ok(file) => read_anyway += usize::from(crate::track::track(&file.to_toml()).length() == 20),
            Err(refusal) => refused += usize::from(refusal.to_string().starts_with("error: ")),
        }
    }
    assert!(read_anyway > 50 && refused > 50 && read_anyway + refused == 500, "{read_anyway}, {refused}");
}

#[test]
fn a_small_file_that_unfolds_into_a_huge_one_is_refused() {
    let level = |level: usize| {
        format!("<g id='g{}'>{}</g>", level + 1, format!("<use href='#g{level}'/>").repeat(10))
    };
    let levels: String = (0..9).map(level).collect();
    let line = format!("<path id='g0' d='M0 0{}'/>", "h1".repeat(5_000));
    let refusal = read("copies.svg", &format!("<svg>{line}{levels}</svg>")).unwrap_err();
    assert_eq!(refusal.message, "this file holds more than 2,000,000 points");

    // Gzip files may follow each other, and each of these holds a megabyte.
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packer, &[b' '; 1 << 20]).unwrap();
    let packed = packer.finish().unwrap().repeat((limits::IMPORT_BYTES >> 20) + 1);
    assert_eq!(
        import::unpack("lap.svgz", &packed).unwrap_err().message,
        "`lap.svgz` unpacks to more than 64 MB"
    );
}
