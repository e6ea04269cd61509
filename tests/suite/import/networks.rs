//! Maps that cut a circuit into many ways, among its pit lane and its other layouts.

use chicane::import::{choose, left_out};
use chicane::random::Stream;

use super::outlines;

/// Metres east and north.
type Way = (&'static str, Vec<(f64, f64)>);

/// A clockwise lap of 4,200 m in four ways, a link that cuts 800 m off it, an access road, and a pit lane that is
/// longer than the straight beside it. All but the lap's own ways meet it in the middle of a way.
fn circuit() -> Vec<Way> {
    let way =
        |name, points: &[(i32, i32)]| (name, points.iter().map(|&(x, y)| (x.into(), y.into())).collect());
    vec![
        way("Home", &[(0, 0), (0, 100), (0, 600), (0, 800), (0, 1200)]),
        way("North", &[(0, 1200), (400, 1200), (400, 800), (400, 400)]),
        way("East", &[(400, 400), (900, 400), (900, 0)]),
        way("South", &[(900, 0), (500, 0), (0, 0)]),
        way("Club link", &[(0, 800), (200, 820), (400, 800)]),
        way("Gate", &[(500, 0), (100, -300)]),
        way("Pit Lane", &[(0, 100), (40, 200), (40, 500), (0, 600)]),
    ]
}

fn degrees(&(east, north): &(f64, f64)) -> (f64, f64) {
    (10.0 + east / 55_597.5, 60.0 + north / 111_195.0)
}

fn geojson(ways: &[Way]) -> String {
    let feature = |(name, points): &Way| {
        let points: Vec<[f64; 2]> = points.iter().map(degrees).map(Into::into).collect();
        format!(
            r#"{{"properties": {{"name": "{name}", "highway": "raceway"}}, "geometry": {{"coordinates": {points:?}}}}}"#
        )
    };
    let fence = r#"{"properties": {"barrier": "fence"}, "geometry": {"coordinates": [[9, 59], [11, 61]]}}"#;
    format!(r#"{{"features": [{fence}, {}]}}"#, ways.iter().map(feature).collect::<Vec<_>>().join(","))
}

fn osm(ways: &[Way]) -> String {
    let id = |&(east, north): &(f64, f64)| (east * 10_000.0 + north) as i64;
    let mut text = "<osm>".to_owned();
    for (name, points) in ways {
        let stops: String = points.iter().map(|point| format!("<nd ref='{}'/>", id(point))).collect();
        text += &format!("<way>{stops}<tag k='highway' v='raceway'/><tag k='name' v='{name}'/></way>");
    }
    for point in ways.iter().flat_map(|(_, points)| points) {
        let (lon, lat) = degrees(point);
        text += &format!("<node id='{}' lat='{lat}' lon='{lon}'><tag k='name' v='Post'/></node>", id(point));
    }
    text + "</osm>"
}

#[test]
fn the_main_lap_is_found_among_ways_in_any_order_and_direction() {
    let mut random = Stream::new(19);
    for round in 0..60 {
        let mut ways = circuit();
        for index in 0..ways.len() {
            if random.below(2) == 0 {
                ways[index].1.reverse();
            }
            ways.swap(index, random.below(index + 1));
        }
        let found = outlines(&if round % 2 == 0 { geojson(&ways) } else { osm(&ways) });
        let lap = choose(&found, None).unwrap();
        assert_eq!(lap.description(), "Old airfield: a lap of 4.2 km", "{ways:?}");
        let others = &left_out(&found, lap).unwrap().notes[0];
        let others: Vec<&str> =
            others.lines().map(|line| line.trim_start().split_once("  ").unwrap().1).collect();
        let wanted = [
            "Pit Lane: an open line of 515 m",
            "Gate: an open line of 500 m",
            "Club link: an open line of 402 m",
        ];
        assert_eq!(others, wanted);
    }
}

#[test]
fn a_lap_runs_as_most_of_its_ways_do() {
    let mut ways = circuit();
    ways[0].1.reverse();
    let points = choose(&outlines(&geojson(&ways)), None).unwrap().points.clone();
    let area: f64 = points.windows(2).map(|pair| pair[0].to_vec2().cross(pair[1].to_vec2())).sum();
    assert!(area > 0.0, "clockwise on the page");
}

#[test]
fn ends_that_nearly_meet_are_joined_but_the_two_edges_of_a_road_are_not() {
    let mut ways = circuit();
    ways[1].1[0].0 += 6.0;
    assert!(choose(&outlines(&geojson(&ways)), None).unwrap().description().ends_with("a lap of 4.2 km"));
    let edges = outlines("<svg><path d='M0 0H1000V500'/><path d='M0 20H980V500'/></svg>");
    assert_eq!(edges.iter().map(|edge| edge.closed).collect::<Vec<_>>(), [false, false]);
}

#[test]
fn a_lap_with_a_way_missing_is_an_open_road() {
    let mut ways = circuit();
    ways.retain(|(name, _)| !matches!(*name, "East" | "Gate"));
    assert_eq!(
        choose(&outlines(&geojson(&ways)), None).unwrap().description(),
        "Old airfield: an open line of 3.3 km"
    );
}
