use chicane::track::Track;

use super::board;
use crate::racing::{assert_unbroken_line, assert_usable_pits, has, limits, whole_turns};

/// Each real circuit's length in kilometres, and its whole turns to the right in a lap. Figures from F1DB (CC BY 4.0).
const CIRCUITS: [(&str, f64, i32); 19] = [
    ("bahrain", 5.4, 1),
    ("catalunya", 4.7, 1),
    ("hungaroring", 4.4, 1),
    ("interlagos", 4.3, -1),
    ("istanbul", 5.3, -1),
    ("jerez", 4.4, 1),
    ("losail", 5.4, 1),
    ("melbourne", 5.3, 1),
    ("monaco", 3.3, 1),
    ("monza", 5.8, 1),
    ("nurburgring", 5.1, 1),
    ("sepang", 5.5, 1),
    ("shanghai", 5.5, 1),
    ("silverstone", 5.1, 1),
    ("singapore", 5.1, -1),
    ("spa", 7.0, 1),
    ("suzuka", 5.8, 0),
    ("valencia", 5.4, 1),
    ("yas-marina", 5.6, -1),
];

fn circuits() -> impl Iterator<Item = Track> {
    CIRCUITS.iter().map(|(name, ..)| board(name))
}

#[test]
fn a_longer_circuit_has_more_squares() {
    for (name, kilometres, _) in CIRCUITS {
        let length = board(name).length();
        assert!((70..=130).contains(&length), "{name}: {length}");
        assert!((f64::from(length) - (60.0 + 10.0 * kilometres)).abs() <= 8.0, "{name}: {length}");
    }
}

#[test]
fn each_runs_the_right_way_round() {
    for (name, _, turns) in CIRCUITS {
        assert_eq!(whole_turns(&board(name)), turns, "{name}");
    }
}

#[test]
fn sixteen_start_on_the_straight() {
    for track in circuits() {
        for id in &track.grid()[..16] {
            let square = track.square(*id);
            assert_eq!(track.file().sections[square.section].through.len(), 1, "{}", track.name());
            assert!(!has(square, "red"), "{}", track.name());
        }
    }
}

#[test]
fn a_quarter_to_a_third_of_the_lap_is_red() {
    for track in circuits() {
        let sections =
            track.sections().iter().filter(|section| has(track.square(section.lanes[0][0]), "red"));
        let red = sections.map(|section| section.length()).sum::<usize>() as f64 / f64::from(track.length());
        assert!((0.24..=0.34).contains(&red), "{}: {red}", track.name());
    }
}

#[test]
fn limits_are_few_and_far_enough_apart_to_be_driven() {
    for track in circuits() {
        let (name, limits) = (track.name(), limits(&track));
        assert!((4..=6).contains(&limits.len()) && limits[0].0 >= 8, "{name}: {limits:?}");
        assert!(limits.iter().all(|(_, limit)| (3..=7).contains(limit)), "{name}: {limits:?}");
        assert!(limits.windows(2).all(|two| two[1].0 - two[0].0 >= 10), "{name}: {limits:?}");
    }
}

#[test]
fn the_trajectory_is_unbroken_and_passes_the_pits() {
    for track in circuits() {
        assert_unbroken_line(&track);
        assert_usable_pits(&track);
    }
}
