//! Edits to a track's text: what they change, and all that they leave alone.

use chicane::diagnostic::Source;
use chicane::track::edit::{Edit, Edited, apply};
use chicane::track::{Background, BranchEntry, MarkValue, SectionEntry, SquareCount, Track};
use kurbo::Point;
use similar::{ChangeTag, TextDiff};

const OVAL: &str = r#"# Drawn on a napkin.
name   = 'Napkin'   # working title
lanes = 2

[[section]]
name = "Home"
squares = 6
through = [[0, 0]]

# The only hard corner.
[[section]]
name = "Hairpin"
squares = [5, 3]            # outside first
through = [
  [300.0, 0],  # braking point
  [360, 6_0],
]
marks = { red = true }
at.3a = { limit = 5 }       # tested twice
at.2b = { limit = 4, jump = "Back:2a" }

[[section]]
name = "Back"
squares = 4
through = [[300, 120], [0, 120]]

[[branch]]
name = "Pits"
leaves = "Back:4b"
joins = "Home:3b"
squares = 3
"#;

const MAP: &str = r##"[map]
rows = """
1 . #
. . #
"""
legend = { "#" = { rock = true }, "1" = { start = 1 } }  # two so far
"##;

fn track(text: &str) -> Track {
    Track::parse(&Source::new("test.toml", text)).unwrap()
}

fn edited(text: &str, edits: &[Edit]) -> Edited {
    apply(&Source::new("test.toml", text), edits).unwrap()
}

/// The lines that the edits remove and add.
fn changes(text: &str, edits: &[Edit]) -> Vec<String> {
    let after = edited(text, edits).text;
    let diff = TextDiff::from_lines(text, &after);
    let changed = diff.iter_all_changes().filter(|change| change.tag() != ChangeTag::Equal);
    changed.map(|change| format!("{}{}", change.tag(), change.value().trim_end())).collect()
}

fn mark(text: &str, name: &str, squares: &[&str], value: Option<MarkValue>) -> Edit {
    let squares = squares.iter().map(|square| track(text).find(square).unwrap()).collect();
    Edit::Mark { name: name.to_owned(), squares, value }
}

fn marked(text: &str, name: &str) -> Vec<String> {
    let track = track(text);
    let squares = track.squares().iter().filter(|square| square.marks.contains_key(name));
    let mut names: Vec<String> = squares.map(|square| square.name.clone()).collect();
    names.sort();
    names
}

fn resize(usual_lanes: u8, lengths: [&[u32]; 4]) -> Edit {
    Edit::Resize { usual_lanes, lane_lengths: lengths.map(<[u32]>::to_vec).to_vec() }
}

#[test]
fn an_edit_that_changes_nothing_keeps_every_byte() {
    assert_eq!(edited(OVAL, &[Edit::Name("Napkin".to_owned())]).text, OVAL);
}

#[test]
fn a_changed_value_keeps_its_comment_and_its_spacing() {
    assert_eq!(
        changes(OVAL, &[Edit::Name("Serviette".to_owned())]),
        ["-name   = 'Napkin'   # working title", "+name   = \"Serviette\"   # working title"]
    );
}

#[test]
fn moving_a_point_changes_one_number() {
    let through = vec![Point::new(300.0, -12.5), Point::new(360.0, 60.0)];
    assert_eq!(
        changes(OVAL, &[Edit::Points { road: 1, through }]),
        ["-  [300.0, 0],  # braking point", "+  [300.0, -12.5],  # braking point"]
    );
}

#[test]
fn windows_line_ends_stay() {
    let edit = [mark(OVAL, "oil", &["Home:2a"], Some(MarkValue::Flag))];
    assert_eq!(
        edited(&OVAL.replace('\n', "\r\n"), &edit).text,
        edited(OVAL, &edit).text.replace('\n', "\r\n")
    );
}

#[test]
fn each_line_keeps_its_own_end() {
    let edit = [mark(OVAL, "oil", &["Home:2a"], Some(MarkValue::Flag))];
    let mixed =
        |text: &str| text.replacen('\n', "\r\n", 3).replace("\n\n[[branch]]\n", "\n\r\n[[branch]]\r\n");
    let old_mac = |text: &str| text.replace('\n', "\r");
    for retyped in [mixed, old_mac] {
        assert_eq!(edited(&retyped(OVAL), &edit).text, retyped(&edited(OVAL, &edit).text));
    }
}

#[test]
fn marks_are_written_as_briefly_as_a_person_would() {
    let put = |squares| changes(OVAL, &[mark(OVAL, "oil", squares, Some(MarkValue::Flag))]);
    assert_eq!(put(&["Home:2a"]), ["+at.2a = { oil = true }"]);
    assert_eq!(put(&["Home:2a", "Home:2b"]), ["+at.2 = { oil = true }"]);
    assert_eq!(put(&["Home:2b", "Home:3b", "Home:4b"]), ["+at.2-4b = { oil = true }"]);
    assert_eq!(put(&["Hairpin:1b", "Hairpin:2b", "Hairpin:3b"]), ["+at.b = { oil = true }"]);
    assert_eq!(put(&["Pits:1a", "Pits:2a", "Pits:3a"]), ["+marks = { oil = true }"]);
    assert_eq!(
        put(&["Hairpin:3a"]),
        [
            "-at.3a = { limit = 5 }       # tested twice",
            "+at.3a = { limit = 5, oil = true }       # tested twice"
        ]
    );
}

#[test]
fn rubbing_out_one_square_of_a_section_and_painting_it_again_restores_the_text() {
    let rub_out = [mark(OVAL, "red", &["Hairpin:1a"], None)];
    assert_eq!(changes(OVAL, &rub_out), ["+at.1a = { red = false }"]);
    let paint = [mark(OVAL, "red", &["Hairpin:1a"], Some(MarkValue::Flag))];
    assert_eq!(edited(&edited(OVAL, &rub_out).text, &paint).text, OVAL);
}

#[test]
fn renaming_a_section_renames_what_points_into_it() {
    assert_eq!(
        changes(OVAL, &[Edit::Rename { road: 2, name: "Far side".to_owned() }]),
        [
            "-at.2b = { limit = 4, jump = \"Back:2a\" }",
            "+at.2b = { limit = 4, jump = \"Far side:2a\" }",
            "-name = \"Back\"",
            "+name = \"Far side\"",
            "-leaves = \"Back:4b\"",
            "+leaves = \"Far side:4b\"",
        ]
    );
}

#[test]
fn an_edit_that_would_break_the_track_is_refused() {
    let refusal = |edit| apply(&Source::new("test.toml", OVAL), &[edit]).unwrap_err().message;
    assert_eq!(
        refusal(Edit::Rename { road: 2, name: "Home".to_owned() }),
        "two parts of the track are called `Home`"
    );
    assert_eq!(refusal(Edit::Merge { section: 2 }), "a section cannot reach across the finish line");
    assert_eq!(
        refusal(Edit::Split { section: 1, after: vec![4, 3] }),
        "there is no room to split the section here"
    );
    assert_eq!(refusal(Edit::Closed(false)), "a branch must join the road ahead of where it leaves");
    assert_eq!(refusal(Edit::RemoveBranch { road: 0 }), "the track has no such branch");
}

#[test]
fn a_resize_names_the_marks_that_it_drops() {
    let grown = edited(OVAL, &[resize(2, [&[6, 6], &[6, 3], &[4, 4], &[3]])]);
    assert!(grown.dropped.is_empty());
    assert!(marked(&grown.text, "red").contains(&"Hairpin:6a".to_owned()));
    assert!(edited(OVAL, &[resize(2, [&[6, 6], &[3, 2], &[4, 4], &[3]])]).dropped.is_empty());

    let shrunk = edited(OVAL, &[resize(2, [&[6, 6], &[2, 2], &[1, 1], &[3]])]);
    assert_eq!(shrunk.dropped, ["`jump` on Hairpin:2b", "`limit` on Hairpin:3a"]);
    assert_eq!(marked(&shrunk.text, "limit"), ["Hairpin:2b"]);
    assert!(shrunk.text.contains("leaves = \"Back:1b\""));
}

#[test]
fn another_lane_everywhere_changes_only_what_must_change() {
    assert_eq!(
        changes(OVAL, &[resize(3, [&[6, 6, 6], &[5, 3, 2], &[4, 4, 4], &[3]])]),
        [
            "-lanes = 2",
            "+lanes = 3",
            "-squares = [5, 3]            # outside first",
            "+squares = [5, 3, 2]            # outside first",
        ]
    );
}

#[test]
fn splitting_and_merging_leave_marks_where_they_lie() {
    let split = edited(OVAL, &[Edit::Split { section: 1, after: vec![2, 1] }]);
    assert!(split.dropped.is_empty());
    assert_eq!(marked(&split.text, "limit"), ["Hairpin 2:1a", "Hairpin 2:1b"]);
    assert_eq!(marked(&split.text, "red").len(), 8);
    assert!(split.text.find("Hairpin 2").unwrap() < split.text.find("name = \"Back\"").unwrap());

    let merged = edited(OVAL, &[Edit::Merge { section: 0 }]).text;
    assert_eq!(marked(&merged, "limit"), ["Home:8b", "Home:9a"]);
    assert_eq!(marked(&merged, "red").len(), 8);
    assert_eq!(track(&merged).length(), track(OVAL).length());
}

#[test]
fn moving_the_line_moves_a_section_with_its_comments() {
    let moved = edited(OVAL, &[Edit::StartAt { section: 1 }]).text;
    assert!(
        moved.contains("lanes = 2\n\n# The only hard corner.\n[[section]]\nname = \"Hairpin\""),
        "{moved}"
    );
    assert_eq!(edited(&moved, &[Edit::StartAt { section: 2 }]).text, OVAL);
}

#[test]
fn reversing_mirrors_lanes_rows_points_and_branches() {
    let text = edited(OVAL, &[Edit::Reverse]).text;
    assert_eq!(marked(&text, "limit"), ["Hairpin:2a", "Hairpin:3b"]);
    assert!(text.contains("jump = \"Back:3b\""));
    assert!(text.contains("leaves = \"Home:4a\"\njoins = \"Back:1a\""));
    let reversed = track(&text);
    let points = |section: usize| {
        reversed.file().sections[section].through.iter().map(|p| (p.x, p.y)).collect::<Vec<_>>()
    };
    assert_eq!(points(0), [(0.0, 0.0), (0.0, 120.0)]);
    assert_eq!(points(1), [(300.0, 120.0), (360.0, 60.0)]);
    assert_eq!(points(2), [(300.0, 0.0)]);
}

#[test]
fn new_tables_go_where_they_belong_and_leave_no_trace_when_removed() {
    let road = SectionEntry::new("Pits", SquareCount::Each(2));
    let branch = BranchEntry { leaves: "Home:1a".to_owned(), joins: "Home:5a".to_owned(), road };
    let background = Background { scale: 2.0, ..Background::new("plan.png") };
    let added = edited(OVAL, &[Edit::AddBranch(branch), Edit::Background(Some(background))]).text;
    assert!(added.starts_with(OVAL), "{added}");
    assert_eq!(track(&added).sections()[4].name, "Pits 2");
    assert_eq!(edited(&added, &[Edit::RemoveBranch { road: 4 }, Edit::Background(None)]).text, OVAL);
}

#[test]
fn a_map_reuses_symbols_and_invents_telling_ones() {
    assert_eq!(changes(MAP, &[mark(MAP, "rock", &["b2"], Some(MarkValue::Flag))]), ["-. . #", "+. # #"]);
    let text = edited(MAP, &[mark(MAP, "start", &["a2"], Some(MarkValue::Number(2)))]).text;
    assert!(text.contains("1 . #\n2 . #\n"), "{text}");
    assert!(text.ends_with("\"1\" = { start = 1 }, 2 = { start = 2 } }  # two so far\n"), "{text}");
}

#[test]
fn a_smaller_map_names_the_marks_that_it_drops() {
    let smaller = edited(MAP, &[Edit::MapSize { columns: 2, rows: 3 }]);
    assert_eq!(smaller.dropped, ["`rock` on c1", "`rock` on c2"]);
    assert!(smaller.text.contains("1 .\n. .\n. .\n"));
    let holed = edited(MAP, &[Edit::MapPoints { places: vec![(1, 0)], present: false }]).text;
    assert!(track(&holed).find("b1").is_none());
}
