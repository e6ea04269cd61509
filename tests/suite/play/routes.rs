//! Route search, which merges ways, offers exactly what trying every path does.

use std::collections::BTreeSet;
use std::fmt::Write;

use chicane::random::Stream;
use chicane::track::MarkValue;
use chicane::{Driver, Game, SquareId, Status, Track, Viewer};

use crate::table::{rules_from, setup, track_from};

const RULES: &str = r#"
players 5
option fewest = 1
option most = 1
option tyres = 1
mark limit: number
mark red
piece car
action setup {
  for car in cars { place car on first(shuffled(squares)) }
}
action round {
  let car = first(cars)
  car chooses way from drive(car) + drive(car)
}
route drive(car) {
  steps fewest to most, fewer if blocked
  tally wear = 0
  tally corners = []
  note swerved = false
  each step {
    swerved = step.changes_lane
    if step.to has limit {
      wear += max(0, most - step.to.limit)
      corners += step.to.limit
    }
    if wear > tyres { stop }
  }
}
rule weave "" forbids step in drive when swerved and step.changes_lane
rule share "" forbids step in drive when any(step.to.pieces)
rule park "" forbids ending in drive when ending has red
"#;

/// Its square, steps, wear and corners.
type Way = (SquareId, usize, i32, Vec<i32>);

/// A lap or an open road of uneven sections with random marks, and often a branch.
pub fn random_track(stream: &mut Stream, closed: bool) -> String {
    let (mut text, sections) =
        (format!("format = 1\nname = \"Random\"\nclosed = {closed}\n"), 3 + stream.below(3));
    for section in 0..sections {
        let (lanes, shortest, growth) = (1 + stream.below(3), 3 + stream.below(3), stream.below(3));
        let mut squares: Vec<usize> = (0..lanes).map(|lane| shortest + lane * growth).collect();
        if stream.below(2) == 0 {
            squares.reverse();
        }
        writeln!(text, "[[section]]\nname = \"S{section}\"\nlanes = {lanes}\nsquares = {squares:?}").unwrap();
        writeln!(
            text,
            "at.1{} = {{ limit = {} }}",
            char::from(b'a' + stream.below(lanes) as u8),
            1 + stream.below(6)
        )
        .unwrap();
        writeln!(
            text,
            "at.{}{} = {{ red = true }}",
            2 + stream.below(2),
            char::from(b'a' + stream.below(lanes) as u8)
        )
        .unwrap();
    }
    let (leaves, joins) = if closed { (sections - 1, 0) } else { (0, 1) };
    writeln!(
        text,
        "[[branch]]\nname = \"Pit\"\nleaves = \"S{leaves}:1a\"\njoins = \"S{joins}:3a\"\nsquares = {}",
        1 + stream.below(9)
    )
    .unwrap();
    text
}

struct BruteForce<'a> {
    track: &'a Track,
    traffic: Vec<SquareId>,
    most: usize,
    tyres: i32,
    /// Every legal ending, with whether it was cut short by `stop` or by the end of the road.
    found: BTreeSet<(Way, bool)>,
}

impl BruteForce<'_> {
    fn walk(&mut self, (square, steps, wear, corners): Way, swerved: bool) {
        for link in self.track.square(square).links.iter().filter(|link| !(swerved && link.changes_lane)) {
            if self.traffic.contains(&link.to) {
                continue;
            }
            let (to, mut way) = (self.track.square(link.to), (link.to, steps + 1, wear, corners.clone()));
            if let Some(MarkValue::Number(limit)) = to.marks.get("limit") {
                way.2 += (self.most as i32 - limit).max(0);
                way.3.push(*limit);
            }
            let stops =
                way.2 > self.tyres || !self.track.is_closed() && to.distance == self.track.length() - 1;
            if !to.marks.contains_key("red") {
                self.found.insert((way.clone(), stops));
            }
            if !stops && way.1 < self.most {
                self.walk(way, link.changes_lane);
            }
        }
    }
}

#[test]
fn merged_search_offers_what_brute_force_does() {
    let (rules, mut stream, mut blocked, mut branching) = (rules_from(RULES), Stream::new(7), 0, 0);
    for seed in 0..600 {
        let track = track_from(&random_track(&mut stream, seed % 4 != 0));
        let (most, tyres) = (1 + stream.below(9), stream.below(8) as i32);
        let fewest = if seed % 3 == 0 { 1 + stream.below(most) } else { most };
        let settings = [("fewest", fewest as i32), ("most", most as i32), ("tyres", tyres)];
        let mut game =
            Game::new(&rules, Some(track.clone()), &setup(5, Driver::Human, seed, &settings)).unwrap();
        while game.status() == Status::Chance {
            game.roll().unwrap();
        }
        let traffic: Vec<SquareId> =
            game.view(Viewer::Referee).pieces.iter().filter_map(|piece| piece.square).collect();
        let start = (traffic[0], 0, 0, Vec::new());
        let mut brute = BruteForce {
            track: &track,
            traffic,
            most,
            tyres,
            found: BTreeSet::from([(start.clone(), false)]),
        };
        brute.walk(start.clone(), false);
        let mut expected: Vec<Way> = brute
            .found
            .iter()
            .filter(|(way, stops)| *stops || way.1 >= fewest)
            .map(|(way, _)| way.clone())
            .collect();
        if expected.is_empty() {
            let longest = brute.found.iter().map(|(way, _)| way.1).max().unwrap();
            expected =
                brute.found.iter().filter(|(way, _)| way.1 == longest).map(|(way, _)| way.clone()).collect();
            blocked += 1;
        }

        // The rules offer each way twice, so that a single one is still asked for.
        let options = game.decision().unwrap().options;
        let offered = options[..options.len() / 2].iter().map(|option| {
            let way = option.way.as_ref().unwrap();
            let squares: Vec<SquareId> = [start.0].into_iter().chain(way.path.iter().copied()).collect();
            assert!(
                squares.windows(2).all(|step| track
                    .square(step[0])
                    .links
                    .iter()
                    .any(|link| link.to == step[1]))
            );
            let corners = way.tallies[1]
                .text
                .split(|letter: char| !letter.is_ascii_digit())
                .filter_map(|limit| limit.parse().ok());
            (
                *squares.last().unwrap(),
                way.path.len(),
                way.tallies[0].text.parse().unwrap(),
                corners.collect(),
            )
        });
        let mut offered: Vec<Way> = offered.collect();
        offered.sort();
        assert_eq!(offered, expected, "seed {seed}");
        branching += usize::from(offered.len() > 3);
    }
    assert!(blocked > 30 && branching > 100, "{blocked} blocked, {branching} branching");
}
