//! What holds for every track.

use chicane::diagnostic::Source;
use chicane::picture::{Layout, Palette, Scene};
use chicane::random::Stream;
use chicane::track::{Direction, SquareId, Track, TrackFile};

use super::{random_circuit, shipped, track};

fn random_tracks() -> impl Iterator<Item = Track> {
    let mut random = Stream::new(7);
    (0..500).map(move |_| track(&random_circuit(&mut random).to_toml()))
}

#[test]
fn weaving_never_beats_the_inside_lane() {
    let two = (1..=12).flat_map(|a| (1..=12).map(move |b| vec![a, b]));
    let three = two.clone().flat_map(|lanes| (1..=12).map(move |c| [lanes.clone(), vec![c]].concat()));
    for lanes in two.chain(three) {
        let corner = track(&format!("closed = false\n[[section]]\nname = 'Corner'\nsquares = {lanes:?}"));
        let mut to_end = vec![0; corner.squares().len()];
        for id in corner.square_ids().rev() {
            to_end[id.index()] =
                1 + corner.square(id).links.iter().map(|link| to_end[link.to.index()]).min().unwrap_or(0);
        }
        let shortest = corner.sections()[0].lanes.iter().map(|lane| to_end[lane[0].index()]).min();
        assert_eq!(shortest, lanes.iter().copied().min(), "{lanes:?}");
    }
}

#[test]
fn steps_within_a_section_follow_the_fractions() {
    for track in random_tracks() {
        for section in track.sections() {
            // Edges in 420ths of the section, which every lane of up to seven squares divides.
            let edges = |id: SquareId| {
                let square = track.square(id);
                let length = 420 / section.lanes[usize::from(square.lane)].len() as u32;
                ((square.number - 1) * length, square.number * length)
            };
            for id in section.lanes.concat() {
                let (square, (back, front)) = (track.square(id), edges(id));
                let lanes = (0u8..).zip(&section.lanes).filter(|(lane, _)| lane.abs_diff(square.lane) == 1);
                let overlaps = |other: &SquareId| edges(*other).0 < front && edges(*other).1 > back;
                let beside: Vec<_> =
                    lanes.clone().flat_map(|(_, lane)| lane.iter().copied().filter(overlaps)).collect();
                assert_eq!(square.beside, beside);
                if front < 420 {
                    let ahead = lanes
                        .filter_map(|(_, lane)| lane.iter().copied().find(|&other| edges(other).1 > front));
                    let diagonals = square.links.iter().filter(|link| link.changes_lane).map(|link| link.to);
                    assert!(diagonals.eq(ahead), "{}", square.name);
                }
            }
        }
    }
}

#[test]
fn every_step_goes_forwards_and_crosses_the_line_when_progress_starts_again() {
    for track in random_tracks() {
        for (id, square) in track.square_ids().zip(track.squares()) {
            let context = format!("{} of\n{}", square.name, track.source().text());
            assert_eq!(track.find(&square.name), Some(id));
            assert!((0..track.length()).contains(&square.distance), "{context}");
            assert_eq!(
                (square.links[0].direction, Some(square.links[0].to)),
                (Direction::Ahead, square.next)
            );
            for (index, link) in square.links.iter().enumerate() {
                let to = track.square(link.to);
                assert_eq!(link.crosses_line, to.progress <= square.progress, "{context}");
                assert!(link.crosses_line || to.distance >= square.distance, "{context}");
                assert!(square.links[..index].iter().all(|earlier| earlier.to != link.to), "{context}");
            }
        }
    }
}

#[test]
fn the_grid_is_the_main_road_backwards_from_the_line() {
    for track in random_tracks() {
        let main = track.squares().iter().filter(|square| !track.sections()[square.section].is_branch);
        assert_eq!(track.grid().len(), main.count());
        let order = |&id| (-i64::from(track.square(id).progress), track.square(id).from_inside);
        assert!(track.grid().iter().map(order).is_sorted_by(|a, b| a < b));
        assert_eq!(track.square(track.grid()[0]).distance, track.length() - 1);
    }
}

#[test]
fn a_file_that_is_written_reads_back_the_same() {
    let mut random = Stream::new(3);
    for file in (0..100).map(|_| random_circuit(&mut random)).chain(shipped().map(|it| it.file().clone())) {
        assert_eq!(TrackFile::parse(&Source::new("copy.toml", file.to_toml())).unwrap(), file);
    }
}

/// Set `TRACK_MUTATIONS` for a longer run.
#[test]
fn a_damaged_track_is_drawn_or_refused_with_a_place() {
    const SCRAPS: &[&str] = &[
        "0",
        "1",
        "-1",
        "16",
        "17",
        "900",
        "1e-300",
        "99999999",
        "nan",
        "[",
        "]",
        "[]",
        "{",
        "}",
        "\"",
        "'''",
        ",",
        "=",
        ":",
        ".",
        "\n",
        "\r",
        "\u{a0}",
        "é",
        "“",
        "#",
        "_",
        "a",
        "z",
        "false",
        "[[0, 0]]",
        "\nclosed = false\n",
        "\nlanes = 5\n",
        "\nalign = 'centre'\n",
        "\nlane_width = 1e-7\n",
        "\nthrough = [[0, 0], [0, 0]]\n",
        "\nat.2-99b = { grid = 1 }\n",
        "\n[[link]]\nfrom = 'Main straight:1a'\nto = 'Pit lane:2'\n",
    ];
    let mut random = Stream::new(11);
    let mut texts: Vec<String> = shipped().map(|track| track.source().text().to_owned()).collect();
    texts.extend((0..10).map(|_| random_circuit(&mut random).to_toml()));
    let rounds = std::env::var("TRACK_MUTATIONS").map_or(1000, |rounds| rounds.parse().unwrap());
    let mut drawn = 0;
    for _ in 0..rounds {
        let text = &texts[random.below(texts.len())];
        let mut words: Vec<&str> = text.split_inclusive(|letter: char| !letter.is_alphanumeric()).collect();
        for _ in 0..=random.below(3) {
            let at = random.below(words.len());
            let line_end =
                words[at..].iter().position(|word| word.ends_with('\n')).map_or(at, |end| at + end);
            match random.below(5) {
                0 => words[at] = "",
                1 => words[at] = words[random.below(words.len())],
                2 => words.insert(at, SCRAPS[random.below(SCRAPS.len())]),
                3 => words.insert(line_end + 1, SCRAPS[random.below(SCRAPS.len())]),
                _ => words.truncate(line_end + 1),
            }
        }
        let text = words.concat();
        match Track::parse(&Source::new("damaged.toml", &text)) {
            Ok(track) => {
                let layout = Layout::new(&track);
                assert!(layout.faults().crushed.len() <= track.squares().len());
                let scene = Scene::new(&track, &layout, &[], &Palette::LIGHT);
                assert!(scene.shapes.iter().all(|shape| shape.bounds().is_finite()), "{text}");
                drawn += 1;
            }
            Err(errors) => {
                assert!(errors.0.iter().all(|error| error.location.is_some()), "{text}");
                assert!(errors.to_string().starts_with("error: "), "{text}");
            }
        }
    }
    assert!(drawn > rounds / 20, "only {drawn} of the damaged tracks reached the layout");
}
