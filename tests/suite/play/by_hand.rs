//! Gear Race by the interpreter and Gear Race written by hand are the same game.

#[path = "../../../benches/speed/by_hand.rs"]
mod race;

use chicane::random::Stream;
use chicane::{Driver, Game, Status, Viewer};

use self::race::{Race, Table, Way};
use crate::table::{built_in, built_in_track, enter, setup};

/// Answers the hand-written game at random, and insists that the interpreter is asking the same question.
struct Twin {
    game: Game,
    stream: Stream,
}

impl Twin {
    fn pick(&mut self, count: usize) -> usize {
        assert_eq!(self.game.decision().unwrap().options.len(), count);
        let index = self.stream.below(count);
        self.game.choose(index).unwrap();
        index
    }
}

impl Table for Twin {
    fn lot(&mut self, cars: &[usize]) -> usize {
        let index = self.stream.below(cars.len());
        let name = self.game.setup().seats[cars[index]].name.clone();
        enter(&mut self.game, &name);
        index
    }

    fn roll(&mut self) -> i32 {
        let pips = 1 + self.stream.below(6) as i32;
        enter(&mut self.game, &pips.to_string());
        pips
    }

    fn gear(&mut self, gears: std::ops::RangeInclusive<i32>) -> i32 {
        gears.start() + self.pick(gears.clone().count()) as i32
    }

    fn face(&mut self) -> i32 {
        1 + self.pick(6) as i32
    }

    fn way(&mut self, ways: &[Way]) -> usize {
        for (option, way) in self.game.decision().unwrap().options.iter().zip(ways) {
            let found = option.way.as_ref().unwrap();
            assert_eq!(
                (option.square.unwrap().index(), found.path.len(), &found.tallies[0].text),
                (way.square, way.steps as usize, &way.wear.to_string())
            );
        }
        self.pick(ways.len())
    }
}

#[test]
fn the_same_choices_and_dice_give_the_same_race() {
    let (rules, mut retired) = (built_in("gear-race"), 0);
    for seed in 0..150 {
        let track = built_in_track(["harbour-park", "eagle-ridge", "test-oval"][seed % 3]);
        let game = Game::new(&rules, Some(track.clone()), &setup(6, Driver::Human, 0, &[])).unwrap();
        let (mut twin, mut race) = (Twin { game, stream: Stream::new(seed as u64) }, Race::new(&track, 6));
        let winner = race.play(&mut twin);
        let view = twin.game.view(Viewer::Referee);
        assert_eq!(
            (twin.game.status(), view.round as i32, view.players[winner].has_won),
            (Status::Over, race.round, true)
        );
        for (piece, car) in view.pieces.iter().zip(&race.cars) {
            assert_eq!((piece.fields[0].number, piece.fields[2].number), (Some(car.tyres), car.time));
            retired += usize::from(piece.retired);
        }
    }
    assert!(retired > 20, "lapping was hardly tried");
}
