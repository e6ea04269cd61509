//! A second front end imports, draws and exports a track with nothing but the root of the crate.

use std::sync::Arc;

use chicane::{
    BuiltIns, Drawing, ExportSettings, Format, ImportSettings, Palette, Paper, Rules, Source, Track,
    export_board, import_track,
};

const ELLIPSE: &[u8] =
    br#"<svg xmlns="http://www.w3.org/2000/svg"><ellipse rx="300" ry="120" fill="none" stroke="red"/></svg>"#;

#[test]
fn an_outline_becomes_a_track_a_drawing_and_a_kit() {
    let rules = Rules::open("sprint-cup", &BuiltIns).unwrap();
    let mut settings = ImportSettings::default();
    settings.squares = Some(60);
    let imported = import_track("village-green.svg", ELLIPSE, Some(&rules), &settings).unwrap();
    assert_eq!(imported.summary, "Village green, 60 squares of 2 lanes, clockwise");
    assert_eq!(imported.warnings, []);
    let track = Arc::new(Track::parse(&Source::new("saved.toml", imported.track.source().text())).unwrap());

    let drawing = Drawing::new(&track, Some(&rules), &Palette::DARK);
    let [width, height] = drawing.size();
    for id in track.square_ids() {
        let square = drawing.square(id).unwrap();
        assert_eq!(drawing.square_at(square.centre), Some(id));
        assert!(square.outline.iter().all(|[x, y]| (0.0..width).contains(x) && (0.0..height).contains(y)));
    }
    let [left, right] = ["a", "b"].map(|lane| {
        drawing.square(track.find(&format!("{}{lane}", first_row(&track))).unwrap()).unwrap().centre
    });
    assert!(((left[0] - right[0]).hypot(left[1] - right[1]) - 20.0).abs() < 0.5);
    assert!(drawing.to_svg().contains(&format!("viewBox=\"0 0 {}", width as u32)));

    let mut settings = ExportSettings::new(Format::Pdf);
    settings.paper = Paper::A3;
    let kit = export_board(&track, Some(&rules), &settings).unwrap();
    assert!(kit.bytes.starts_with(b"%PDF") && kit.summary.contains("of A3"), "{}", kit.summary);
}

fn first_row(track: &Track) -> &str {
    track.square_name(track.square_ids().next().unwrap()).trim_end_matches(['a', 'b'])
}

#[test]
fn a_file_with_no_line_is_refused_by_its_name() {
    let errors = import_track("notes.csv", b"", None, &ImportSettings::default()).unwrap_err();
    assert_eq!(errors.0[0].message, "`notes.csv` is empty");
}
