//! Each format gives the same outline.

use chicane::import::choose;

use super::{assert_is_ell, each_corner, each_position, outline, outlines};

fn positions() -> String {
    format!("[{}]", each_position(|east, north| format!("[{east}, {north}, 12]"), ", "))
}

#[test]
fn geojson_lines_and_polygons_are_read_at_any_depth() {
    let line = format!(r#"{{"coordinates": {}, "type": "LineString"}}"#, positions());
    let polygon = format!(r#"{{"type": "MultiPolygon", "coordinates": [[{}]]}}"#, positions());
    let feature =
        format!(r#"{{"geometry": {polygon}, "properties": {{"id": "xx-1", "Name": "Nörth Loop"}}}}"#);
    let collection =
        format!(r#"{{"name": "all", "bbox": [1, 2, 3, 4], "features": [{{"geometry": null}}, {feature}]}}"#);
    for text in [&line, &polygon, &feature, &collection] {
        assert_is_ell(&outline(text));
    }
    assert_eq!(outline(&line).label(), "Old airfield");
    assert_eq!(outline(&collection).label(), "Nörth Loop (xx-1)");
}

#[test]
fn separate_points_make_a_line_if_there_is_no_other() {
    let points =
        each_position(|east, north| format!(r#"{{"geometry": {{"coordinates": [{east}, {north}]}}}}"#), ",");
    assert_is_ell(&outline(&format!(r#"{{"features": [{points}]}}"#)));
}

#[test]
fn geojson_in_metres_says_so() {
    let metres = each_corner(|east, north| format!("[{}, {}]", east + 5e5, north + 6e6), ",");
    assert_is_ell(&outline(&format!(r#"{{"crs": {{"type": "name"}}, "coordinates": [{metres}]}}"#)));
}

#[test]
fn a_road_cut_into_pieces_is_joined() {
    let pieces = "[[[0, 0], [0, 0.0107919], [0.0035973, 0.0107919]], \
        [[0.0035973, 0.0107919], [0.0035973, 0.0035973], [0.0080939, 0.0035973], [0.0080939, 0], [0, 0]]]";
    assert_is_ell(&outline(&format!(r#"{{"type": "MultiLineString", "coordinates": {pieces}}}"#)));
}

#[test]
fn a_gpx_track_runs_through_its_segments_and_past_waypoints() {
    let points = each_position(
        |lon, lat| format!("<trkpt lon='{lon}' lat='{lat}'><name>p</name></trkpt>"),
        "</trkseg><trkseg>",
    );
    let found = outline(&format!(
        "<?xml version='1.0'?><gpx><wpt lat='61' lon='11'/><trk><name>Kart &amp; Co</name><trkseg>{points}</trkseg></trk></gpx>"
    ));
    assert_is_ell(&found);
    assert_eq!(found.name, "Kart & Co");
}

#[test]
fn a_logger_without_signal_adds_no_point() {
    let points =
        each_position(|lon, lat| format!("<rtept lat='{lat}' lon='{lon}'/>"), "<rtept lat='0' lon='0'/>");
    assert_is_ell(&outline(&format!("<gpx><rte>{points}</rte></gpx>")));
}

#[test]
fn kml_paths_and_recorded_tracks_are_read() {
    let path = each_position(|east, north| format!("{east}, {north},0"), " \n\t");
    let track = each_position(|east, north| format!("<gx:coord>{east} {north} 5</gx:coord>"), "");
    for line in [
        format!("<LineString><coordinates>{path}</coordinates></LineString>"),
        format!("<gx:Track>{track}</gx:Track>"),
    ] {
        let pin = "<Placemark><name>Pin</name><Point><coordinates>10,60</coordinates></Point></Placemark>";
        let found = outline(&format!(
            "<kml><Document><name>Places</name>{pin}<Placemark><name><![CDATA[A & B]]></name>{line}</Placemark></Document></kml>"
        ));
        assert_is_ell(&found);
        assert_eq!(found.name, "A & B");
    }
}

#[test]
fn the_date_line_does_not_tear_a_circuit() {
    let across = each_position(|east, north| format!("{north},{}", (east + 349.995) % 360.0 - 180.0), "\n");
    assert_is_ell(&outline(&format!("lat,lon\n{across}")));
}

#[test]
fn svg_shapes_are_read_where_their_transforms_put_them() {
    let corners = each_corner(|east, north| format!("{east},{north}"), " ");
    for drawing in [
        r#"<rect width="9000" height="9000"/><path d="m5 5v-1200h400v800h500v400z"/>"#.to_owned(),
        r#"<path stroke-width="20" d="M0 0V-1200H400V-400H900V0Z"/><path d="M0 0V-1200H400V-400H900V0Z"/>"#
            .to_owned(),
        format!(r#"<g transform="scale(2 -2)"><polygon transform="scale(.5)" points="{corners}"/></g>"#),
        format!(
            r##"<defs><polygon id="lap" points="{corners}"/></defs><use xlink:href="#lap" transform="scale(1,-1)"/>"##
        ),
        r#"<g style="display: none"><circle r="5000"/></g><path d="M0 0V-1200H400V-400H900V0Z"/>"#.to_owned(),
    ] {
        assert_is_ell(choose(&outlines(&format!("<svg>{drawing}</svg>")), None).unwrap());
    }
}

#[test]
fn svg_arcs_are_round() {
    let ring = outline(r#"<svg><path d="M100 0a100 100 0 0 1-200 0a100 100 0 0 1 200 0"/></svg>"#);
    assert!(ring.closed && ring.points[5].y > 0.0);
    assert!(ring.points.iter().all(|point| (point.to_vec2().hypot() - 100.0).abs() < 0.1));
}

#[test]
fn one_of_several_circuits_is_chosen_by_number_or_by_name() {
    let circuit = |name, size| format!(r#"<circle inkscape:label="{name}" r="{size}"/>"#);
    let drawing = [circuit("Club", 50), circuit("Club Extended", 60), circuit("Grand Prix", 90)].concat();
    let found = outlines(&format!("<svg>{drawing}</svg>"));
    let chosen = |wanted| choose(&found, wanted).map(|outline| outline.name.as_str());
    assert_eq!(
        ["2", "club", "prix"].map(|wanted| chosen(Some(wanted)).unwrap()),
        ["Club Extended", "Club", "Grand Prix"]
    );
    let refusals = [None, Some("clu"), Some("Grand Pirx"), Some("4")]
        .map(|wanted| chosen(wanted).unwrap_err().to_string());
    insta::assert_snapshot!(refusals.join("\n\n"));
}

#[test]
fn a_circuit_is_chosen_over_its_pit_lane() {
    let found = outlines(r#"<svg><path d="M30 0v-400"/><path d="M0 0V-1200H400V-400H900V0Z"/></svg>"#);
    assert_is_ell(choose(&found, None).unwrap());
}

#[test]
fn lap_loggers_own_formats_are_read() {
    let nmea = |degrees: f64| 100.0 * degrees.trunc() + 60.0 * degrees.fract();
    let sentences = each_position(
        |east, north| {
            let (north, west) = (nmea(north), nmea(20.0 - east));
            format!(
                "$GPRMC,120000,A,{north:.5},N,{west:.5},W,20,0,010120,,*00\r\n$GPGGA,120000,{north:.5},N,{west:.5},W,1"
            )
        },
        "\r\n$GPRMC,120001,V,,,,,,,010120,,*00\r\n",
    );
    let rows = each_position(
        |east, north| format!("009 120000.00 {:+.5} {:+.5} 80", north * 60.0, east * -60.0),
        "\n",
    );
    let points = each_position(
        |east, north| {
            let place = format!(
                "<LatitudeDegrees>{north}</LatitudeDegrees><LongitudeDegrees>{east}</LongitudeDegrees>"
            );
            format!("<Trackpoint><Position>{place}</Position></Trackpoint>")
        },
        "<Trackpoint/></Lap><Lap>",
    );
    for text in [
        sentences,
        format!(
            "File created today\n\n[header]\nlatitude\n\n[column names]\nsats time lat long velocity\n\n[data]\n{rows}"
        ),
        format!("<TrainingCenterDatabase><Activity><Lap>{points}</Lap></Activity></TrainingCenterDatabase>"),
    ] {
        assert_is_ell(&outline(&text));
    }
}
