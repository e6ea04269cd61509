//! The reference says what the program does.

use chicane::diagnostic::words::thousands;
use chicane::limits;
use chicane::picture::Layout;

use super::track;

const REFERENCE: &str = include_str!("../../../docs/tracks.md");

#[test]
fn every_track_in_the_reference_loads_and_draws_cleanly() {
    let blocks: Vec<&str> =
        REFERENCE.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert_eq!(blocks.len(), 9);
    for block in blocks {
        let track = track(block);
        assert_eq!(track.warnings(), [], "{block}");
        assert_eq!(Layout::new(&track).faults(), Default::default(), "{block}");
    }
}

#[test]
fn the_reference_gives_the_real_limits() {
    let table = REFERENCE.split("## Limits").nth(1).unwrap();
    let stated: Vec<&str> =
        table.lines().filter_map(|row| row.split('|').nth(2)).skip(2).map(str::trim).collect();
    let real = [
        limits::TRACK_BYTES,
        limits::TRACK_TABLES,
        limits::LANES,
        limits::SQUARES,
        limits::LINKS_FROM_SQUARE,
        limits::MARK_NAMES,
        limits::MARKS,
        limits::NAME_LETTERS,
        limits::POINTS,
        limits::COORDINATE,
    ];
    assert_eq!(stated, real.map(thousands));
}
