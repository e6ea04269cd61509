//! Text, pictures and scenery of an author's own, and art that is printed as the board.

use std::fs;
use std::io::Cursor;
use std::sync::Arc;

use chicane::{Diagnostics, Export, ExportSettings, Format, Source, Track, export_board};
use image::{ImageFormat, Rgb, RgbImage};
use tempfile::TempDir;

use super::export::changed;
use crate::track::OVAL;

const MAGENTA: Rgb<u8> = Rgb([255, 0, 255]);

/// A project with a magenta picture of 40 by 20 in three formats.
fn project() -> TempDir {
    let folder = TempDir::new().unwrap();
    ["tracks", "art"].iter().for_each(|name| fs::create_dir(folder.path().join(name)).unwrap());
    for (name, format) in
        [("a.png", ImageFormat::Png), ("a.jpg", ImageFormat::Jpeg), ("a.webp", ImageFormat::WebP)]
    {
        let mut bytes = Cursor::new(Vec::new());
        RgbImage::from_pixel(40, 20, MAGENTA).write_to(&mut bytes, format).unwrap();
        fs::write(folder.path().join("art").join(name), bytes.into_inner()).unwrap();
    }
    folder
}

fn exported(folder: &TempDir, added: &str, settings: &ExportSettings) -> Export {
    let source = Source::at_path(&folder.path().join("tracks/oval.toml"), format!("{OVAL}\n{added}"));
    export_board(&Arc::new(Track::parse(&source).unwrap()), None, settings).unwrap()
}

/// The percentage of the picture that is magenta, and that is asphalt.
fn shares(folder: &TempDir, added: &str) -> [usize; 2] {
    let file = exported(folder, added, &changed(Format::Png, |it| it.pixels = 240));
    assert_eq!(file.warnings, []);
    let picture = image::load_from_memory(&file.bytes).unwrap().into_rgb8();
    [MAGENTA, Rgb([0x45, 0x4a, 0x53])].map(|colour| {
        let is_it = |pixel: &&Rgb<u8>| pixel.0.iter().zip(colour.0).all(|(a, b)| a.abs_diff(b) < 6);
        100 * picture.pixels().filter(is_it).count() / picture.pixels().count()
    })
}

#[test]
fn art_is_printed_beneath_the_road_or_in_its_place() {
    let folder = project();
    let art = |print: &str| {
        format!("[background]\npath = '../art/a.png'\nscale = 20\noffset = [-250, -150]\nprint = '{print}'")
    };
    let [never, beneath, instead] = ["never", "beneath", "instead"].map(|print| shares(&folder, &art(print)));
    assert!(never[0] == 0 && never[1] > 3, "{never:?}");
    assert!(beneath[0] > 40 && beneath[1] > 3, "{beneath:?}");
    assert!(instead[0] > beneath[0] && instead[1] == 0, "{instead:?}");
}

#[test]
fn decorations_are_in_every_kind_of_file() {
    let folder = project();
    for name in ["a.png", "a.jpg", "a.webp"] {
        let added = format!(
            "[[decoration]]\npicture = '../art/{name}'\nat = [150, -120]\nsize = 8\n\
             [[decoration]]\ntext = 'Paddock'\nat = [150, 60]\nangle = 10\n\
             [[decoration]]\nscenery = 'woods'\nat = [400, -100]"
        );
        assert!(shares(&folder, &added)[0] >= 3, "{name}");
        let svg =
            String::from_utf8(exported(&folder, &added, &ExportSettings::new(Format::Svg)).bytes).unwrap();
        assert!(svg.contains("href=\"data:image/") && svg.contains("aria-label=\"Paddock\""));
        let pdf = exported(&folder, &added, &changed(Format::Pdf, |it| it.is_poster = true)).bytes;
        assert!(String::from_utf8_lossy(&pdf).contains("/Image"));
    }
}

#[test]
fn a_picture_that_is_missing_damaged_or_outside_the_project_is_left_out_with_a_warning() {
    let folder = project();
    fs::write(folder.path().join("art/torn.png"), "no picture").unwrap();
    let whole = folder.path().join("art/a.png");
    let upwards = format!("../../{}/art/a.png", folder.path().file_name().unwrap().display());
    let outside = "keep it in the project's folder";
    for (path, why) in [
        ("gone.png", "cannot read"),
        ("../art/torn.png", "damaged"),
        (&whole.to_string_lossy(), outside),
        (&upwards, outside),
    ] {
        let file = exported(
            &folder,
            &format!("[[decoration]]\npicture = '{path}'\nat = [0, 0]"),
            &ExportSettings::new(Format::Svg),
        );
        assert!(file.warnings[0].hint.as_ref().unwrap().contains(why), "{}", file.warnings[0]);
        assert!(!String::from_utf8(file.bytes).unwrap().contains("<image"));
    }
}

#[test]
fn a_decoration_that_cannot_be_drawn_is_explained() {
    let wrong = [
        "at = [0, 0]",
        "text = 'A'",
        "scenery = 'forest'\nat = [0, 0]",
        "text = 'A'\nat = [0, 0]\nsize = 0\ncolour = 'teal'",
    ];
    let errors = wrong.iter().flat_map(|entry| {
        Track::parse(&Source::new("art.toml", format!("[[decoration]]\n{entry}\n"))).unwrap_err().0
    });
    insta::assert_snapshot!(Diagnostics(errors.collect()));
}
