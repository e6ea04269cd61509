//! The built-in boards keep the promises that their games rely on.

mod canyon;
mod circuits;
mod velodrome;

use chicane::files::{FileKind, built_in, built_in_names};
use chicane::picture::{Faults, Layout};
use chicane::track::Track;

fn board(name: &str) -> Track {
    Track::parse(&built_in(FileKind::Track, name).unwrap()).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn no_built_in_board_draws_a_warning() {
    for name in built_in_names(FileKind::Track).into_iter().filter(|name| *name != "test-oval") {
        assert_eq!(board(name).warnings(), [], "{name}");
    }
}

#[test]
fn no_built_in_board_has_overlapping_or_crushed_squares() {
    for name in built_in_names(FileKind::Track) {
        assert_eq!(Layout::new(&board(name)).faults(), Faults::default(), "{name}");
    }
}

#[test]
fn only_suzuka_has_a_bridge() {
    let has_bridge =
        |name: &&str| Layout::new(&board(name)).squares().iter().any(|square| square.is_on_bridge);
    assert_eq!(
        built_in_names(FileKind::Track).into_iter().filter(has_bridge).collect::<Vec<_>>(),
        ["suzuka"]
    );
}
