//! Saving after a choice, and undoing it, early in a game and late.

use std::hint::black_box;

use chicane::play::GrowingSave;
use chicane::{Action, BuiltIns, Command, Driver, Match, Rules, Setup, Source};

use crate::Bench;

const RULES: &str = "language 1\ngame \"Long\"\nplayers 1\ndie d6 = 1 to 6\nplayer { purse = 0 \"Purse\" }\n\
    action round { first(players) chooses stake from 1 to 3; first(players).purse += stake * roll d6 }";

pub fn time(bench: &mut Bench) {
    let rules = Rules::load(Source::new("long.rules", RULES), &BuiltIns).expect("the rules are sound");
    for (name, choices) in [("500", 500), ("5,000", 5_000)] {
        let mut play = Match::new(&rules, None, &Setup::new(1, Driver::Human)).expect("the game starts");
        (0..choices).for_each(|_| choose(&mut play));
        let mut save = GrowingSave::default();
        save.update(&play).expect("the game is not too long");
        // Sixteen choices with their rolls are once round the distance between two snapshots.
        bench.time(&format!("choose, save and undo after {name} choices"), |_| {
            for _ in 0..16 {
                choose(&mut play);
                black_box(save.update(&play).expect("the game is not too long"));
            }
            for _ in 0..16 {
                play.apply(Command::by_host(Action::Undo)).expect("there is a choice to take back");
                black_box(save.update(&play).expect("the game is not too long"));
            }
            16
        });
    }
}

fn choose(play: &mut Match) {
    play.apply(Command::by_seat(0, Action::Choose(0))).expect("the seat is asked");
    play.play_on().expect("the die is rolled");
}
