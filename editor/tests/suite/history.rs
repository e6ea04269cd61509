//! Any run of edits leaves a sound track, and undoes to the very bytes that it began with.

use chicane::diagnostic::Source;
use chicane::files::{FileKind, built_in};
use chicane::random::Stream;
use chicane::track::edit::{Edit, apply, draft};
use chicane::track::{Background, BranchEntry, MarkValue, SectionEntry, Side, SquareCount, SquareId, Track};
use chicane_editor::document::Document;
use kurbo::Point;

const ODDLY_TYPED: &str = "name='Odd'\r\nlanes=2 # two\r\n\
    [[section]]\r\nname='A'\r\nsquares=6\r\n[section.at.2a]\r\nred=true # why not\r\n[section.marks]\r\nline=true\r\n\
    [[branch]]\r\nname='P'\r\nleaves='A:1a'\r\njoins='B:2a'\r\nsquares=[3,4]\r\n\
    [[section]]\r\nname='B'\r\nsquares=[3,4,5]\r\nat={2={limit=3},a={jump='P:1b'},1-3={red=true},2b={red=false}}\r\n\
    [[link]]\r\nfrom='B:1c'\r\nto='A:3a'";

/// Mostly sensible, and now and then out of range.
fn any_edit(stream: &mut Stream, track: &Track) -> Edit {
    let road = stream.below(track.sections().len() + 1);
    let square = |stream: &mut Stream| SquareId(stream.below(track.squares().len()) as u32);
    let point =
        |stream: &mut Stream| Point::new(stream.below(900) as f64 / 2.0, stream.below(600) as f64 - 99.0);
    let names = ["Bend", "Turn 1", "Zoë's \"#1\"", "", "a:b", "A"];
    let name = names[stream.below(names.len())].to_owned();
    let mut lane_lengths: Vec<Vec<u32>> = track.file().lane_lengths().collect();
    match stream.below(20) {
        0 => Edit::Name(name),
        1 => Edit::Rename { road, name },
        2 => Edit::Points { road, through: (0..stream.below(9)).map(|_| point(stream)).collect() },
        3 => Edit::Inside { road, side: [None, Some(Side::Left), Some(Side::Right)][stream.below(3)] },
        4 => Edit::Closed(stream.below(3) > 0),
        5 | 6 => {
            if let Some(lanes) = lane_lengths.get_mut(road) {
                *lanes = (0..stream.below(4)).map(|_| stream.below(9) as u32).collect();
            }
            Edit::Resize { usual_lanes: 1 + stream.below(3) as u8, lane_lengths }
        }
        7 => {
            let lanes = lane_lengths.get(road).into_iter().flatten();
            Edit::Split {
                section: road,
                after: lanes.map(|&length| stream.below(length as usize) as u32).collect(),
            }
        }
        8 => Edit::Merge { section: road },
        9 => Edit::StartAt { section: road },
        10 => Edit::Reverse,
        11 => {
            let [leaves, joins] = [(); 2].map(|()| track.square(square(stream)).name.clone());
            Edit::AddBranch(BranchEntry {
                leaves,
                joins,
                road: SectionEntry::new(name, SquareCount::Each(3)),
            })
        }
        12 => Edit::BranchEnds { road, leaves: square(stream), joins: square(stream) },
        13 => Edit::RemoveBranch { road },
        14 => Edit::MapSize { columns: stream.below(14), rows: stream.below(14) },
        15 => Edit::MapPoints {
            places: vec![(stream.below(9), stream.below(9))],
            present: stream.below(2) == 0,
        },
        16 => {
            let background = Background { scale: 0.25, offset: point(stream), ..Background::new(name) };
            Edit::Background(Some(background).filter(|_| stream.below(2) == 0))
        }
        _ => {
            let values = [
                ("red", MarkValue::Flag),
                ("limit", MarkValue::Number(stream.below(2) as i32)),
                ("jump", MarkValue::Square(square(stream))),
            ];
            let (name, value) = values[stream.below(3)];
            let first = square(stream).index();
            let squares = track.square_ids().skip(first).take(stream.below(24)).step_by(1 + stream.below(2));
            Edit::Mark {
                name: name.to_owned(),
                squares: squares.collect(),
                value: Some(value).filter(|_| stream.below(3) > 0),
            }
        }
    }
}

fn marks_in_all(track: &Track) -> usize {
    track.squares().iter().map(|square| square.marks.len()).sum()
}

/// All that a board is drawn from.
fn described(track: &Track) -> String {
    let file = track.file();
    let points: Vec<_> = file.roads().map(|road| &road.through).collect();
    format!(
        "{:?}",
        (points, file.lane_width, &file.background, track.sections(), track.squares(), track.grid())
    )
}

/// What each kind of edit promises about the marks.
fn check_marks(edit: &Edit, before: &Track, after: &Track, dropped: &[String]) {
    let marks = |track: &Track| track.squares().iter().map(|square| square.marks.clone()).collect::<Vec<_>>();
    match edit {
        Edit::Mark { name, squares, value } => {
            let mut wanted = marks(before);
            for square in squares {
                wanted[square.index()].remove(name);
                wanted[square.index()].extend(value.map(|value| (name.clone(), value)));
            }
            assert_eq!(marks(after), wanted);
        }
        Edit::Name(_)
        | Edit::Rename { .. }
        | Edit::Points { .. }
        | Edit::Inside { .. }
        | Edit::Background(_) => {
            assert_eq!(marks(after), marks(before));
        }
        Edit::Split { .. } | Edit::Merge { .. } | Edit::StartAt { .. } | Edit::Reverse => {
            assert_eq!((marks_in_all(after), dropped), (marks_in_all(before), &[][..]));
        }
        Edit::Resize { .. } => {
            for (old, new) in
                before.squares().iter().filter_map(|old| Some((old, after.square(after.find(&old.name)?))))
            {
                let is_accounted_for = |mark| {
                    new.marks.contains_key(mark) || dropped.contains(&format!("`{mark}` on {}", old.name))
                };
                assert!(old.marks.keys().all(is_accounted_for), "{}", old.name);
            }
        }
        _ => {}
    }
}

#[test]
fn any_edits_keep_their_promises_and_undo_to_the_original_bytes() {
    let built_ins =
        ["test-oval", "canyon", "hill-climb"].map(|name| built_in(FileKind::Track, name).unwrap());
    let originals = [&built_ins[..], &[Source::new("odd.toml", ODDLY_TYPED)]].concat();
    let mut made = 0;
    for seed in 0..120 {
        let (original, mut stream) = (&originals[seed % originals.len()], Stream::new(seed as u64));
        let mut document = Document::new(FileKind::Track, original);
        let mut versions = vec![document.file_text()];
        for _ in 0..30 {
            let before = Track::parse(&document.source()).unwrap();
            let edit = any_edit(&mut stream, &before);
            let Ok(edited) = apply(&document.source(), std::slice::from_ref(&edit)) else { continue };
            let after = Track::parse(&Source::new("edited.toml", &edited.text));
            let after = after.unwrap_or_else(|errors| panic!("seed {seed}, {edit:?}: {errors}"));
            check_marks(&edit, &before, &after, &edited.dropped);
            let drafted = draft(&before, std::slice::from_ref(&edit)).unwrap();
            assert_eq!(described(&drafted), described(&after), "seed {seed}, {edit:?}");
            document.change("Edit", &edited.text);
            versions.push(document.file_text());
        }
        versions.dedup();
        made += versions.len() - 1;
        for version in versions.iter().rev() {
            assert_eq!(document.file_text(), *version, "seed {seed}");
            document.undo();
        }
        assert_eq!((document.file_text().as_str(), document.is_unsaved()), (original.text(), false));
        while document.redo().is_some() {}
        assert_eq!(Some(&document.file_text()), versions.last());
    }
    assert!(made > 1000, "only {made} edits changed anything");
}
