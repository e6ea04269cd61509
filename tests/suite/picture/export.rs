//! The files that a board is saved as.

use std::path::Path;

use chicane::diagnostic::Diagnostics;
use chicane::limits;
use chicane::picture::{Export, ExportSettings, Format, Palette, Paper, Scene, Shape, Text, Weight, export};
use chicane::track::Track;
use kurbo::{Point, Rect};
use resvg::tiny_skia::Pixmap;
use resvg::usvg::{self, Node};

use crate::track::{OVAL, shipped, track};

fn oval(settings: &ExportSettings) -> Export {
    export(&track(OVAL), &[], None, settings).unwrap()
}

/// The usual settings with one change.
pub fn changed(format: Format, change: impl FnOnce(&mut ExportSettings)) -> ExportSettings {
    let mut settings = ExportSettings::new(format);
    change(&mut settings);
    settings
}

/// The width and height of each page, in whole millimetres.
pub fn page_sizes(pdf: &[u8]) -> Vec<[i32; 2]> {
    let text = String::from_utf8_lossy(pdf);
    let size = |rest: &str| {
        let numbers: Vec<f64> =
            rest.split(['[', ']']).nth(1).unwrap().split(' ').map(|it| it.parse().unwrap()).collect();
        [numbers[2], numbers[3]].map(|points| (points * 25.4 / 72.0).round() as i32)
    };
    text.split("/MediaBox").skip(1).map(size).collect()
}

#[test]
fn a_square_of_an_svg_measures_what_was_asked() {
    let svg = oval(&changed(Format::Svg, |it| it.square_mm = 16.0)).bytes;
    // At 25.4 dots an inch, a dot is a millimetre.
    let tree = usvg::Tree::from_data(&svg, &usvg::Options { dpi: 25.4, ..Default::default() }).unwrap();
    let mut nodes: Vec<&Node> = tree.root().children().iter().collect();
    if let [Node::Group(scaled)] = nodes[..] {
        nodes = scaled.children().iter().collect();
    }
    let sizes = nodes.iter().map(|node| node.abs_bounding_box());
    let straight_squares =
        sizes.filter(|it| (it.width() - 20.0).abs() < 0.05 && (it.height() - 16.0).abs() < 0.05);
    // 28 rows of two lanes, and the pit lane's seven squares with their fills.
    assert!(straight_squares.count() >= 28 * 2 + 7);
}

#[test]
fn a_png_has_the_size_that_was_asked_and_no_clear_pixel() {
    let png = oval(&changed(Format::Png, |it| {
        it.pixels = 777;
        it.palette = Palette::DARK;
    }));
    let picture = Pixmap::decode_png(&png.bytes).unwrap();
    assert_eq!(png.summary, format!("a picture of 777 x {} pixels", picture.height()));
    assert!(picture.width() == 777 && picture.pixels().iter().all(|pixel| pixel.is_opaque()));
}

#[test]
fn an_svg_and_a_png_show_the_same() {
    let png = Pixmap::decode_png(&oval(&changed(Format::Png, |it| it.pixels = 600)).bytes).unwrap();
    let tree =
        usvg::Tree::from_data(&oval(&ExportSettings::new(Format::Svg)).bytes, &usvg::Options::default())
            .unwrap();
    let (mut svg, scale) = (png.clone(), 600.0 / tree.size().width());
    svg.fill(resvg::tiny_skia::Color::WHITE);
    resvg::render(&tree, usvg::Transform::from_scale(scale, scale), &mut svg.as_mut());
    let unlike = png.data().iter().zip(svg.data()).filter(|(a, b)| a.abs_diff(**b) > 40).count();
    assert!(unlike < png.data().len() / 1000, "{unlike} values differ");
}

#[test]
fn a_pdf_has_pages_of_its_paper_or_one_of_the_board() {
    for (paper, upright) in [(Paper::A4, [210, 297]), (Paper::A3, [297, 420]), (Paper::Letter, [216, 279])] {
        let pdf = oval(&changed(Format::Pdf, |it| it.paper = paper));
        let pages = page_sizes(&pdf.bytes);
        assert!(pdf.summary.ends_with(&format!(
            "{} sheets of {}, {} pages in all",
            pages.len() - 1,
            paper.name(),
            pages.len()
        )));
        assert!(pages.iter().all(|&size| size == upright || size == [upright[1], upright[0]]));
    }
    let poster = |square_mm| {
        page_sizes(
            &oval(&changed(Format::Pdf, |it| {
                it.square_mm = square_mm;
                it.is_poster = true;
            }))
            .bytes,
        )
    };
    let (small, large) = (poster(10.0), poster(30.0));
    assert_eq!((small.len(), large.len()), (1, 1));
    // The margins are 11 mm each, whatever the scale.
    assert!((3 * (small[0][0] - 22) - (large[0][0] - 22)).abs() <= 2);
}

#[test]
fn every_built_in_track_prints_without_a_warning_and_always_alike() {
    for track in shipped() {
        let svg = export(&track, &[], None, &ExportSettings::new(Format::Svg)).unwrap();
        assert_eq!(svg.warnings, [], "{}", track.name());
        assert!(String::from_utf8(svg.bytes).unwrap().contains(&format!("aria-label=\"{}\"", track.name())));
    }
    assert!(oval(&ExportSettings::new(Format::Pdf)).bytes == oval(&ExportSettings::new(Format::Pdf)).bytes);
}

#[test]
fn what_cannot_be_exported_is_refused() {
    let long = track("closed = false\n[[section]]\nname = 'A'\nsquares = 900");
    let refusals = [
        changed(Format::Pdf, |it| it.square_mm = f64::NAN),
        changed(Format::Pdf, |it| it.square_mm = 200.0),
        changed(Format::Pdf, |it| {
            it.square_mm = 200.0;
            it.is_poster = true;
        }),
        changed(Format::Pdf, |it| it.sheets = Some(0)),
        changed(Format::Pdf, |it| it.bleed_mm = 11.0),
        changed(Format::Png, |it| it.pixels = limits::PICTURE_PIXELS as u32 + 1),
    ];
    let errors = refusals.iter().map(|settings| export(&long, &[], None, settings).unwrap_err());
    insta::assert_snapshot!(Diagnostics(
        errors.chain(Format::of_path(Path::new("board.jpg")).err()).collect()
    ));
    assert_eq!(Format::of_path(Path::new("BOARD.PDF")), Ok(Format::Pdf));
}

#[test]
fn a_faulty_drawing_and_a_missing_letter_are_warned_of() {
    let text =
        OVAL.replace("lanes = 2", "lanes = 2\nlane_width = 70").replace("Test Oval", "\u{5d0}\u{10fffd} <&>");
    let svg = export(&track(&text), &[], None, &ExportSettings::new(Format::Svg)).unwrap();
    assert!(usvg::Tree::from_data(&svg.bytes, &usvg::Options::default()).is_ok());
    insta::assert_snapshot!(Diagnostics(svg.warnings));
}

#[test]
fn a_tangle_is_refused_and_a_busy_board_is_not() {
    let jumps =
        |squares| track(&format!("[[section]]\nname = 'A'\nsquares = {squares}\nmarks = {{ back = 'A:1' }}"));
    assert!(export(&jumps(1000), &[], None, &ExportSettings::new(Format::Svg)).is_ok());
    insta::assert_snapshot!(export(&jumps(8000), &[], None, &ExportSettings::new(Format::Svg)).unwrap_err());
}

#[test]
fn lines_and_points_are_limited() {
    let (paint, bounds) = (Palette::LIGHT.text, Rect::new(0.0, 0.0, 1.0, 1.0));
    let is_allowed =
        |shapes| Scene { title: String::new(), bounds, ground: paint, shapes }.check_effort().is_ok();
    let line = |points| Shape::Line { points, is_closed: false, width: 0.1, paint };
    let to_and_fro =
        |times: usize| vec![line((0..=times).map(|end| Point::new((end % 2) as f64, 0.0)).collect())];
    assert!(
        is_allowed(to_and_fro(limits::PICTURE_LINES)) && !is_allowed(to_and_fro(limits::PICTURE_LINES + 1))
    );

    // A letter counts as 60 points, and each of the two shapes as 4 more.
    let drawn_with = |points: usize| {
        let text = "x".repeat((points - 8) / 60);
        let text = Text { text, centre: Point::ZERO, size: 0.0, angle: 0.0, weight: Weight::Bold, paint };
        vec![Shape::Text(text), line(vec![Point::ZERO; (points - 8) % 60])]
    };
    assert!(
        is_allowed(drawn_with(limits::PICTURE_POINTS)) && !is_allowed(drawn_with(limits::PICTURE_POINTS + 1))
    );
}

#[test]
fn the_largest_png_is_made() {
    let bounds = Rect::new(0.0, 0.0, 1000.0, 1.0);
    let strip = Scene { title: String::new(), bounds, ground: Palette::LIGHT.ground, shapes: Vec::new() };
    let png = strip.to_png(limits::PICTURE_PIXELS as u32).unwrap();
    assert_eq!(Pixmap::decode_png(&png).unwrap().width() as usize, limits::PICTURE_PIXELS);
}

#[test]
fn an_endless_word_is_cut_short() {
    let wordy = track(&format!("about = '{}'\n[[section]]\nname = 'A'\nsquares = 9", "W".repeat(100_000)));
    let file = export(&wordy, &[], None, &ExportSettings::new(Format::Svg)).unwrap();
    assert_eq!(file.warnings[0].message, "only the first 600 letters of `about` are printed");
    assert_eq!(String::from_utf8(file.bytes).unwrap().matches('W').count(), 600);
}

/// The sheets and the width of a square that a summary gives.
fn sheets_and_square(summary: &str) -> (usize, f64) {
    let after =
        |word: &str| summary.split(word).nth(1).and_then(|rest| rest.split(' ').next()).unwrap_or("20");
    (after(" mm on ").parse().unwrap(), after("with squares ").parse().unwrap())
}

#[test]
fn a_board_is_fitted_to_so_many_sheets_as_large_as_it_can_be() {
    let monza = shipped().find(|track| track.name().contains("Monza")).unwrap();
    let fitted = |track: &Track, sheets| {
        let file = export(track, &[], None, &changed(Format::Pdf, |it| it.sheets = Some(sheets))).unwrap();
        let (used, square_mm) = sheets_and_square(&file.summary);
        assert!(used <= sheets && page_sizes(&file.bytes).len() <= used + 1, "{}", file.summary);
        square_mm
    };
    let [two, six] = [2, 6].map(|sheets| fitted(&monza, sheets));
    assert!(six > 1.4 * two, "{two} and {six}");

    // Lying corner to corner, this road would need a square of paper; turned, it fits along one sheet.
    let slant = track(
        "closed = false\nlane_width = 24\n[[section]]\nname = 'A'\nsquares = 10\nthrough = [[0, 0], [212, 212]]",
    );
    // With a lane and a half of ground at each end it is 15.5 lanes long, and a sheet has room for 275 mm.
    assert!(fitted(&slant, 1) >= 17.7);
}

#[test]
fn no_sheet_is_printed_for_grass_alone() {
    let ring = "lane_width = 24\n[[section]]\nname = 'A'\nsquares = 150\nthrough = [[0, 0], [716, 716], [0, 1432], [-716, 716]]";
    let file = export(&track(ring), &[], None, &ExportSettings::new(Format::Pdf)).unwrap();
    // It is 1,273 mm across, which is 5 by 8 sheets. A ring touches no more than the 22 of their rim and one
    // more in each corner.
    assert!(sheets_and_square(&file.summary).0 <= 26, "{}", file.summary);
}

#[test]
fn an_open_road_with_no_points_is_folded() {
    let section = |index: usize| {
        format!("[[section]]\nname = 'S{index}'\nsquares = 10\nmarks.hill = {}\n", index % 3 == 1)
    };
    let stage = format!("closed = false\nlanes = 2\n{}", (0..8).map(section).collect::<String>());
    let file = export(&track(&stage), &[], None, &ExportSettings::new(Format::Pdf)).unwrap();
    assert!(sheets_and_square(&file.summary).0 <= 8 && file.warnings.is_empty(), "{}", file.summary);
}

#[test]
fn a_name_in_japanese_is_drawn_with_a_system_font_or_else_warned_of() {
    let svg =
        export(&track(&OVAL.replace("Test Oval", "鈴鹿")), &[], None, &ExportSettings::new(Format::Svg))
            .unwrap();
    let has_font = chicane::picture::system_fonts_for("鈴鹿").count() == 2;
    assert_eq!(svg.warnings.len(), usize::from(!has_font));
    let text = String::from_utf8(svg.bytes).unwrap();
    let title = text.lines().find(|line| line.contains("aria-label=\"鈴鹿\"")).unwrap();
    // An empty box has two contours, and each of these letters far more corners than that.
    assert_eq!(title.matches(['L', 'Q', 'C']).count() > 40, has_font);
}
