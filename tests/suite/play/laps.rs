//! Laps and the race order, against a count of the times that each piece has crossed the line.

use std::cmp::Reverse;
use std::sync::Arc;

use chicane::random::Stream;
use chicane::record::Detail;
use chicane::{Bots, Driver, Game, SquareId, Track, Viewer};

use super::routes::random_track;
use crate::table::{built_in_track, rules_from, setup, step, track_from};

const RULES: &str = r#"
players 4
piece car { position = 0 }
die d6 = 1 to 6
action setup { for car in cars { place car on grid } }
action round {
  for car in cars {
    if roll d6 <= 2 {
      repeat 3 times { move car to car.square.previous }
    } else {
      let speed = roll d6
      car chooses way from drive(car, speed)
      move car along way
    }
    for n in 1 to 4 { race_order[n].position = n }
  }
  if round_number == 60 { end }
}
route drive(car, speed) { steps speed }
"#;

/// Gives how often a piece reversed over the line, and how often one crossed it in a branch.
fn check(track: Arc<Track>, seed: u64) -> (usize, usize) {
    let mut game =
        Game::new(&rules_from(RULES), Some(track.clone()), &setup(4, Driver::Random, seed, &[])).unwrap();
    let link = |from: SquareId, to: SquareId| track.square(from).links.iter().find(|link| link.to == to);
    // Each piece's square, crossings, and when it came. The grid is behind the line.
    let mut cars: Vec<(SquareId, i32, usize)> =
        track.grid()[..4].iter().enumerate().map(|(at, square)| (*square, -1, at)).collect();
    let (mut read, mut clock, mut reversed, mut in_branch) = (game.log_from(Viewer::Referee, 0).1, 4, 0, 0);
    while step(&mut game, &mut Bots::default()).unwrap() {
        let (lines, end) = game.log_from(Viewer::Referee, read);
        read = end;
        let mut has_moved = false;
        for line in lines {
            let (Detail::Path(path), Some(piece)) = (line.detail, line.piece) else { continue };
            let car = &mut cars[piece];
            if let [back] = path[..] {
                let crosses = track.square(back).progress > track.square(car.0).progress;
                car.1 -= i32::from(crosses);
                reversed += usize::from(crosses);
            }
            for step in path.windows(2).filter(|step| link(step[0], step[1]).unwrap().crosses_line) {
                car.1 += 1;
                in_branch += usize::from(track.sections()[track.square(step[0]).section].is_branch);
            }
            car.0 = *path.last().unwrap();
            car.2 = clock;
            clock += 1;
            has_moved = true;
        }
        let mut order = [0, 1, 2, 3];
        order.sort_by_key(|car| {
            let (square, crossings, came) = cars[*car];
            (Reverse((crossings, track.square(square).progress)), track.square(square).from_inside, came)
        });
        for (index, piece) in game.view(Viewer::Referee).pieces.iter().enumerate() {
            let (square, crossings, _) = cars[index];
            assert_eq!((piece.square, piece.laps), (Some(square), crossings.max(0)), "seed {seed}");
            assert_eq!(
                piece.distance,
                crossings * track.length() + track.square(square).distance,
                "seed {seed}"
            );
            assert!(
                !has_moved || order[piece.fields[0].number.unwrap() as usize - 1] == index,
                "seed {seed}"
            );
        }
    }
    (reversed, in_branch)
}

#[test]
fn through_unequal_corners_and_pit_lanes_and_after_reversing_over_the_line() {
    let mut stream = Stream::new(11);
    let counts: Vec<_> =
        (0..40).map(|seed| check(track_from(&random_track(&mut stream, true)), seed)).collect();
    assert!(counts.iter().map(|(reversed, _)| reversed).sum::<usize>() > 100);
    assert!(counts.iter().map(|(_, in_branch)| in_branch).sum::<usize>() > 100);
}

#[test]
fn on_a_figure_of_eight() {
    let reversed: usize = (0..5).map(|seed| check(built_in_track("suzuka"), seed).0).sum();
    assert!(reversed > 0);
}

/// The inside lane's second square ends at 2/3 of the corner: past the outside's third, and short of its fourth.
#[test]
fn squares_of_unequal_lanes_are_ordered_by_their_front_edges() {
    let example = r#"
        players 3
        track "test-oval"
        piece car
        action setup { for car in cars { place car on grid } }
        action round { end }
        example "" {
          given car1.square = "Turn 1:3a", car2.square = "Turn 1:2b", car3.square = "Turn 1:4a"
          expect race_order == [car3, car2, car1] and cars.distance == [12, 13, 13]
          given car1.square = "Turn 1:5a", car2.square = "Turn 1:3b"
          expect race_order == [car2, car1, car3]
        }"#;
    crate::table::assert_examples_pass(&rules_from(example));
}

#[test]
fn an_open_road_is_one_lap_whatever_the_option_says() {
    let game = Game::new(
        &crate::table::built_in("gear-race"),
        Some(built_in_track("hill-climb")),
        &setup(2, Driver::Quick, 1, &[]),
    );
    let view = crate::table::play_out(game.unwrap()).view(Viewer::Referee);
    assert!(view.laps == Some(1) && view.pieces.iter().all(|piece| piece.laps == 1 && piece.place.is_some()));
}
