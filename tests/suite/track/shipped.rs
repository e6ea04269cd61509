//! The built-in tracks.

use chicane::picture::Layout;
use chicane::track::{SquareId, Track};

use super::shipped;

#[test]
fn every_built_in_track_loads_and_draws_cleanly() {
    for track in shipped() {
        assert_eq!(track.warnings(), [], "{}", track.name());
        assert_eq!(Layout::new(&track).faults(), Default::default(), "{}", track.name());
    }
}

/// The fewest and the most limits on any way along the main road from `from` to the line or the end.
fn limits_met(track: &Track, from: SquareId) -> (usize, usize) {
    let mut met = vec![(0, 0); track.squares().len()];
    for id in track.square_ids().rev() {
        let square = track.square(id);
        let stays = |to: SquareId| !track.sections()[track.square(to).section].is_branch;
        let onward = square
            .links
            .iter()
            .filter(|link| !link.crosses_line && stays(link.to))
            .map(|link| met[link.to.index()]);
        let (fewest, most) = onward.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let here = usize::from(square.marks.contains_key("limit"));
        met[id.index()] = (fewest + here, most + here);
    }
    met[from.index()]
}

#[test]
fn no_limit_of_a_gear_race_track_can_be_dodged_or_met_twice() {
    for (name, corners) in [("Harbour Park", 4), ("Eagle Ridge", 5), ("Hill Climb", 4)] {
        let track = shipped().find(|track| track.name() == name).unwrap();
        assert_eq!(limits_met(&track, SquareId(0)), (corners, corners), "{name}");
    }
}
