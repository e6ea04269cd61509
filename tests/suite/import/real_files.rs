//! Files as mapping programs, drawing programs and lap loggers really write them. Each holds one lap.

use std::fs;
use std::path::Path;

use chicane::import::{self, ImportSettings, Outline, Reading, import_track};
use chicane::picture::bounds_of;
use kurbo::Point;

fn bytes(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/import/outlines").join(name)).unwrap()
}

fn reading(name: &str) -> Reading {
    let source = import::unpack(name, &bytes(name)).unwrap();
    import::read(&source, None).unwrap_or_else(|error| panic!("{error}"))
}

fn lap(name: &str) -> Outline {
    let lap = import::choose(&reading(name).outlines, None)
        .unwrap_or_else(|error| panic!("{name}: {error}"))
        .clone();
    assert!(lap.closed, "{name}");
    lap
}

/// Its points, with the box round them centred on the origin and 1 wide.
fn shape(outline: &Outline) -> Vec<Point> {
    let bounds = bounds_of(outline.points.iter().copied());
    outline.points.iter().map(|point| ((*point - bounds.center()) / bounds.width()).to_point()).collect()
}

/// How far the points of either lie from the nearest of the other, at most.
fn difference(one: &[Point], other: &[Point]) -> f64 {
    let furthest = |from: &[Point], to: &[Point]| {
        let nearest = |point: &Point| to.iter().map(|other| other.distance(*point)).fold(f64::MAX, f64::min);
        from.iter().map(nearest).fold(0.0, f64::max)
    };
    furthest(one, other).max(furthest(other, one))
}

#[test]
fn every_file_of_the_same_circuit_gives_its_shape() {
    let plain = shape(&lap("ref.svgz"));
    let mirrored: Vec<Point> = plain.iter().map(|point| Point::new(-point.x, point.y)).collect();
    assert!(difference(&plain, &mirrored) > 0.07, "a mirror image would show");
    let drawings = [
        "css-hidden-silent",
        "path-background-silent",
        "sectors-relative",
        "use-forward",
        "drawn-twice",
        "layer-labels",
    ];
    let maps = ["osm-shuffled.geojson", "osm-long-way-silent.geojson", "crs-last.geojson", "earth.kmz"];
    let logs = [
        "multitrack.kml",
        "overlay.kml",
        "cdata-coords.kml",
        "track-empty-coord.kml",
        "racechrono-v3.csv",
        "nan.csv",
        "1251.gpx",
    ];
    let names = drawings.map(|name| format!("{name}.svg")).into_iter();
    for name in names.chain(maps.into_iter().chain(logs).map(str::to_owned)) {
        // The points of the drawing lie up to 0.08 apart, and those of a log between them.
        assert!(difference(&shape(&lap(&name)), &plain) < 0.045, "{name}");
    }
}

#[test]
fn lengths_in_centimetres_and_millimetres_are_converted() {
    let bounds = bounds_of(lap("units.svg").points);
    assert!((bounds.width() / bounds.height() - 2.0).abs() < 0.01);
}

#[test]
fn a_hemisphere_in_a_column_of_its_own_gives_the_sign() {
    // From 97.647000 W to 97.647499 W is 48 m westwards at this latitude.
    let points = lap("hemisphere.csv").points;
    assert!((points[1].x - points[0].x + 48.0).abs() < 1.0);
}

#[test]
fn the_declared_encoding_is_obeyed() {
    assert_eq!(lap("1251.gpx").name, "Сочи");
}

#[test]
fn what_is_left_out_is_said() {
    let told =
        ["layer-labels.svg", "path-background-silent.svg", "nan.csv", "drawn-twice.svg", "racechrono-v3.csv"]
            .map(|name| {
                let mut settings = ImportSettings::default();
                settings.squares = Some(40);
                let imported = import_track(name, &bytes(name), None, &settings).unwrap();
                let warnings: String =
                    imported.warnings.iter().map(|warning| format!("{warning}\n")).collect();
                format!("{warnings}{}\n", imported.summary)
            });
    insta::assert_snapshot!(told.join("\n"));
}
