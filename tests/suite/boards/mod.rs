//! The built-in boards keep the promises that their games rely on.

mod canyon;
mod velodrome;

use chicane::files::{FileKind, built_in};
use chicane::track::Track;

fn board(name: &str) -> Track {
    Track::parse(&built_in(FileKind::Track, name).unwrap()).unwrap_or_else(|error| panic!("{error}"))
}
