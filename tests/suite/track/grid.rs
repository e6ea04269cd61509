//! The pole starts in front on every kind of track, and a stored track that says otherwise is warned of.

use chicane::track::edit::{Edit, apply};
use chicane::{ImportSettings, Track, import_track};

use super::{names, track};

const STAGGERED: &str = include_str!("files/staggered.toml");
const ROAD: &str = "lanes = 2\nclosed = false\n[[section]]\nname = 'A'\nsquares = 40\n";

fn first(track: &Track, pieces: usize) -> Vec<&str> {
    names(track, track.grid()[..pieces].to_vec())
}

fn newest(text: &str) -> Track {
    track(&apply(track(text).source(), &[Edit::NewestFormat]).unwrap().text)
}

#[test]
fn the_rest_of_a_staggered_grid_stands_behind_its_last_square() {
    let staggered = newest(STAGGERED);
    assert_eq!(first(&staggered, 7)[3..], ["Grid:2a", "Grid:2b", "Grid:1b", "Grid:1a"]);
    assert_eq!(
        staggered.check_grid(6).unwrap().message,
        "the grid has 4 squares, but a full game has 6 pieces"
    );
    assert_eq!(staggered.check_grid(4), None);
}

#[test]
fn an_open_road_starts_with_the_pole_in_front() {
    let road = newest(ROAD);
    assert_eq!(first(&road, 3), ["A:6a", "A:6b", "A:5a"]);
    assert!(road.check_grid(12).is_none() && road.check_grid(13).is_some());
    let imported =
        import_track("road.svg", include_bytes!("files/road.svg"), None, &ImportSettings::default());
    let imported = imported.unwrap().track;
    let distances: Vec<i32> = imported.grid()[..6].iter().map(|&id| imported.square(id).distance).collect();
    assert_eq!(distances, [5, 5, 4, 4, 3, 3]);
}

#[test]
fn format_1_keeps_its_grid() {
    assert_eq!(first(&track(STAGGERED), 6)[4..], ["Grid:5a", "Grid:4b"]);
    assert_eq!(first(&track(ROAD), 3), ["A:1a", "A:1b", "A:2a"]);
    assert_eq!(track(ROAD).check_grid(2), None);
}

#[cfg(feature = "cli")]
#[test]
fn check_says_how_to_put_the_pole_in_front() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("order.rules", include_str!("files/order.rules")),
        ("staggered.toml", STAGGERED),
        ("road.toml", ROAD),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for (track, said) in
        [("staggered.toml", "the grid has 4 squares"), ("road.toml", "the piece on pole starts at the back")]
    {
        let warned = crate::command::chicane(folder.path(), &format!("check order.rules {track}"), "").err;
        assert!(warned.contains(said) && warned.contains("write `format = 2`"), "{warned}");
    }
}
