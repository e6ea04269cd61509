//! Links that have been sent must open in every later release. Never edit those in `tests/released`.

use std::fs;
use std::path::Path;

use chicane::{Driver, Match};

use super::opened;

fn read(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/2/links").join(name))
        .unwrap()
}

#[test]
fn a_version_1_game_still_plays_the_same() {
    let linked = opened(&read("game.link"));
    let mut setup = linked.game().setup().clone();
    setup.seats.iter_mut().for_each(|seat| seat.driver = Driver::Random);
    setup.seed = 1;
    let mut play = Match::new(linked.game().rules(), linked.tracks(), &setup).unwrap();
    play.play_on().unwrap();
    assert_eq!(play.game().transcript(), read("game.txt"));
}

#[test]
fn a_version_1_race_still_replays() {
    let saved =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/2/peloton.chicane"));
    assert_eq!(chicane::link::Link::read(&read("race.link")).unwrap().save().unwrap().text(), saved.unwrap());
    assert_eq!(opened(&read("race.link")).game().transcript(), read("../peloton.txt"));
}
