//! Many seeded games of everything, with the invariants watched throughout.

use std::sync::Arc;

use chicane::bots::Runner;
use chicane::compile::Program;
use chicane::engine::{Event, Position, Watcher};
use chicane::files::built_in_names;
use chicane::{Bots, BuiltIns, Driver, FileKind, Status, Track, Viewer};

use crate::table::{built_in, built_in_track, setup, start, step};

/// Checks, as it happens, what must hold in every shipped game.
struct Inspector<'a> {
    track: Option<&'a Track>,
    /// How many pieces may block a square, by whether it is red or has a square beside it.
    room: fn(bool) -> usize,
    /// How often each piece may move along a way in a round, and how often each has.
    moves: Option<Vec<usize>>,
    is_fair_value: fn(i32) -> bool,
    pit_stops: usize,
}

impl Watcher for Inspector<'_> {
    fn see(&mut self, event: Event, position: Position<'_>) {
        let pieces = 0..position.piece_count();
        match event {
            Event::Stored { column, of, .. } => {
                assert!(position.stored(column, of).is_none_or(self.is_fair_value))
            }
            Event::Moved { piece, way: Some(_) } => self.moves.iter_mut().for_each(|moves| moves[piece] += 1),
            Event::SetAside { piece } => {
                self.pit_stops += usize::from(
                    self.track.unwrap().square(position.square(piece).unwrap()).marks.contains_key("pit_box"),
                )
            }
            Event::Round => {
                if let Some(moves) = &mut self.moves {
                    assert!(
                        position.round() == 1
                            || pieces.clone().all(|piece| moves[piece] == 1
                                || moves[piece] == 0 && position.square(piece).is_none())
                    );
                    *moves = vec![0; pieces.len()];
                }
            }
            _ => {}
        }
        // A car that runs into a lapped one shares its square until that one retires, before the next roll or choice.
        if let (Event::Rolled { .. } | Event::Drew { .. } | Event::Round, Some(track)) = (event, self.track) {
            let blocked: Vec<_> = pieces
                .filter(|piece| !position.is_aside(*piece))
                .filter_map(|piece| position.square(piece))
                .collect();
            for id in &blocked {
                let (square, there) =
                    (track.square(*id), blocked.iter().filter(|other| *other == id).count());
                assert!(
                    there == 1
                        || there
                            <= (self.room)(square.marks.contains_key("red") || !square.beside.is_empty()),
                    "{}",
                    square.name
                );
            }
        }
    }
}

/// Plays games to their ends. Gives how many pieces finished, and how many pit stops were made.
fn soak(game: &str, track: Option<Arc<Track>>, players: usize, driver: Driver, games: u64) -> (usize, usize) {
    let program = Program::new(&built_in(game), track.clone(), &setup(players, driver, 0, &[])).unwrap();
    let room: fn(bool) -> usize = match game {
        _ if game.starts_with("cycling") || game == "caravan" => |_| 16,
        _ if game.starts_with("motogp") => |narrow| if narrow { 1 } else { 2 },
        _ => |_| 1,
    };
    let is_fair_value: fn(i32) -> bool = match game {
        // A bike that is out scores −5, and a Sprint Cup car retires once its tyres are below zero.
        _ if game.starts_with("motogp") => |value| value >= 0 || value == -5,
        _ if game.starts_with("sprint-cup") => |_| true,
        // Contact and over-revving can take the last of the bodywork in one turn.
        "six-gears" => |value| value >= -1,
        // Coins can be owed, and a speed west or north is negative.
        "caravan" | "vector-race" => |_| true,
        _ => |value| value >= 0,
    };
    let mut inspector = Inspector {
        track: track.as_deref(),
        room,
        moves: (game == "motogp").then(Vec::new),
        is_fair_value,
        pit_stops: 0,
    };
    let (mut runner, mut finished) = (Runner::new(&program).unwrap(), 0);
    for seed in 0..games {
        if let Err(fault) = runner.play(seed, &mut inspector) {
            panic!("{game}, seed {seed}: {}", runner.explain(fault));
        }
        finished += (0..runner.position().piece_count())
            .filter(|piece| runner.position().place(*piece).is_some())
            .count();
    }
    (finished, inspector.pit_stops)
}

fn circuits() -> Vec<Arc<Track>> {
    let tracks = built_in_names(FileKind::Track).into_iter().map(built_in_track);
    let has_limits = |track: &Track| track.squares().iter().any(|square| square.marks.contains_key("limit"));
    let circuits: Vec<_> =
        tracks.filter(|track| track.is_closed() && track.length() >= 60 && has_limits(track)).collect();
    assert_eq!(circuits.len(), 17 + 2 + 2);
    circuits
}

fn at_both_table_sizes(games: impl Fn(&str) -> bool) {
    for name in built_in_names(FileKind::Rules).into_iter().filter(|name| games(name)) {
        let rules = built_in(name);
        for players in [*rules.players().start(), *rules.players().end()] {
            soak(name, rules.default_track(&BuiltIns).unwrap(), players, Driver::Random, 1000);
        }
    }
}

#[test]
fn the_bike_games_finish_a_thousand_times_at_both_table_sizes() {
    at_both_table_sizes(|name| name.starts_with("motogp"));
}

#[test]
fn the_formula_one_games_finish_a_thousand_times_at_both_table_sizes() {
    at_both_table_sizes(|name| name.starts_with("trajectory"));
}

#[test]
fn the_other_games_finish_a_thousand_times_at_both_table_sizes() {
    at_both_table_sizes(|name| !name.starts_with("motogp") && !name.starts_with("trajectory"));
}

#[test]
fn each_circuit_finishes_a_hundred_times_with_each_motor_game() {
    for track in circuits() {
        for game in ["gear-race", "motogp", "trajectory"] {
            soak(game, Some(Arc::clone(&track)), 4, Driver::Random, 100);
        }
    }
}

#[test]
fn quick_cars_get_home_on_every_circuit_with_their_pit_stops() {
    for track in circuits() {
        let (finished, _) = soak("gear-race", Some(Arc::clone(&track)), 4, Driver::Quick, 10);
        assert!(finished >= 34, "Gear Race at {}: {finished} of 40", track.name());
        let (finished, pit_stops) = soak("trajectory", Some(Arc::clone(&track)), 4, Driver::Quick, 5);
        assert!(
            finished >= 17 && pit_stops >= finished,
            "Trajectory at {}: {finished} of 20, {pit_stops} stops",
            track.name()
        );
    }
}

#[test]
fn the_bike_game_always_has_92_cards() {
    for (seed, players) in (2..=8).enumerate() {
        let mut game = start(&built_in("motogp"), &setup(players, Driver::Random, seed as u64, &[]));
        while step(&mut game, &mut Bots::default()).unwrap() {
            let viewer = if let Status::Decision { seat } = game.status() {
                Viewer::Seat(seat)
            } else {
                Viewer::Referee
            };
            assert_eq!(game.view(viewer).piles.iter().map(|pile| pile.size).sum::<usize>(), 92);
        }
    }
}
