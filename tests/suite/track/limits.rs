//! Each limit on a track, from both sides.

use chicane::diagnostic::Source;
use chicane::limits;
use chicane::picture::{Layout, Palette, Scene};
use chicane::track::Track;

use super::{square, track};

/// The text for `limit` makes a track, and the text for one more is refused with a message that is kept.
fn check(name: &str, limit: usize, text: impl Fn(usize) -> String) {
    let at_limit = track(&text(limit));
    let layout = Layout::new(&at_limit);
    assert!(Scene::new(&at_limit, &layout, &[], &Palette::LIGHT).bounds.is_finite());
    let errors = Track::parse(&Source::new("test.toml", text(limit + 1))).unwrap_err();
    insta::assert_snapshot!(name, errors);
}

fn section(rest: impl std::fmt::Display) -> String {
    format!("[[section]]\nname = 'A'\n{rest}\n")
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn bytes() {
    let start = section("squares = 9");
    check("bytes", limits::TRACK_BYTES, |bytes| start.clone() + &"#".repeat(bytes - start.len()));
}

#[test]
fn dots_and_braces() {
    check("tables", limits::TRACK_TABLES, |count| {
        section(format!("squares = 9\n#{}\nmarks = {{}}", ".".repeat(count - 1)))
    });
}

#[test]
fn lanes() {
    check("lanes", limits::LANES, |lanes| section(format!("squares = 9\nlanes = {lanes}")));
    check("listed_lanes", limits::LANES, |lanes| section(format!("squares = {:?}", vec![9; lanes])));
}

#[test]
fn squares() {
    check("squares", limits::SQUARES, |squares| section(format!("squares = [30000, {}]", squares - 30000)));
    check("map_points", limits::SQUARES, |points| format!("[map]\nrows = '''\n{}'''", ".\n".repeat(points)));
}

#[test]
fn links_from_a_square() {
    let link = |index| format!("[[link]]\nfrom = 'A:1'\nto = 'A:{}'", index + 3);
    check("links", limits::LINKS_FROM_SQUARE, |links| section("squares = 200") + &lines(links - 1, link));
}

#[test]
fn marks() {
    let mark = |index| format!("marks.m{index} = true");
    check("mark_names", limits::MARK_NAMES, |names| section("squares = 9") + &lines(names, mark));
    check("marks", limits::MARKS, |marks| {
        section("squares = 5000")
            + &lines(99, mark)
            + &format!("at.1-4999.x = true\nat.1-{}.y = true", marks - 499_999)
    });
}

#[test]
fn letters_in_a_name() {
    check("name", limits::NAME_LETTERS, |letters| {
        format!("name = '{}'\n{}", "é".repeat(letters), section("squares = 9"))
    });
}

#[test]
fn points() {
    let point = |index| format!("[{}, {}],", index * 37 % 101, index * 53 % 103);
    check("points", limits::POINTS, |points| {
        section(format!("squares = 5000\nthrough = [\n{}]", lines(points, point)))
    });
    check("coordinate", limits::COORDINATE, |far| {
        section(format!("squares = 9\nthrough = [[0, 0], [{far}, 5]]"))
    });
}

#[test]
fn positions_stay_exact_on_the_largest_track() {
    let lap = track(
        "section = [{ name = 'A', squares = [16381, 16383] }]
         branch = [{ name = 'B', leaves = 'A:9000a', joins = 'A:8999a', squares = [16369, 16384] }]",
    );
    let progress = |name: &str| square(&lap, name).progress;
    assert_eq!(progress("B:16369a"), progress("B:16384b"));
    assert!(progress("A:9000a") < progress("B:1b") && progress("B:1b") < progress("B:1a"));
    assert!(progress("A:8998a") < progress("B:16384b") && progress("B:16384b") < progress("A:8999a"));
}
