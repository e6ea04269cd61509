//! The one game loop: commands, views, `together` in any order, and saves of a whole match.

mod commands;
mod hosting;
mod previews;
mod saves;
mod standings;
mod story;
mod teaching;
mod together;
mod views;

use chicane::{Arrangement, BuiltIns, Driver, Match, Question, Rules, Setup, Source, Viewer};

use crate::table::{rules_from, setup};

/// Each bets on a die that they have yet to roll.
const GAMBLE: &str = "players 1 to 3
    die d6 = 1 to 6
    player { purse = 0 \"Purse\" }
    action round {
      for player in players {
        player chooses stake from 1 to 3 \"Stake\"
        player.purse += stake * roll d6
      }
      if round_number == 1000 { end }
    }";

/// Played up to where a person is first needed.
fn begin(rules: &Rules, setup: &Setup) -> Match {
    let mut play = Match::new(rules, rules.default_track(&BuiltIns).unwrap(), setup).unwrap();
    play.play_on().unwrap();
    play
}

fn people_at(body: &str, people: usize) -> Match {
    begin(&rules_from(body), &setup(people, Driver::Human, 1, &[]))
}

fn arrange(play: &mut Match, change: impl FnOnce(&mut Arrangement)) {
    let mut arrangement = play.arrangement();
    change(&mut arrangement);
    play.arrange(arrangement);
}

#[track_caller]
fn question(play: &Match, seat: usize) -> Question {
    play.view(Viewer::Seat(seat)).question.expect("the seat is asked")
}

#[track_caller]
fn answer(play: &mut Match, seat: usize, option: usize) {
    play.apply(question(play, seat).answer(option)).unwrap();
    play.play_on().unwrap();
}

fn reopened(text: &str) -> Match {
    let (play, damage) = Match::load(&Source::new("game.chicane", text)).unwrap();
    assert_eq!(damage, None);
    play
}
