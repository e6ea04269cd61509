//! How well the bots play: `quick` against chance, and `trained` against a player who has solved the game.

use chicane::{Bots, BuiltIns, Driver, Game, Rules, Setup, Status};

use crate::table::{self, built_in, win_rate};

const GOAL: usize = 100;
const GAMES: u64 = 20_000;

/// For Pig: the chance of winning for the player to move, by their bank, their rival's and the pot.
struct Solution(Vec<f64>);

impl Solution {
    /// Banks only grow, so each two are solved after all greater ones, by going round until they settle.
    fn new() -> Self {
        let mut solution = Self(vec![0.5; GOAL * GOAL * GOAL]);
        for sum in (0..2 * GOAL - 1).rev() {
            let banks = (0..GOAL).filter(|own| sum.checked_sub(*own).is_some_and(|rival| rival < GOAL));
            for own in std::iter::repeat_n(banks, 24).flatten() {
                for pot in (0..GOAL - own).rev() {
                    let [roll, hold] = solution.options(own, sum - own, pot);
                    solution.0[(own * GOAL + sum - own) * GOAL + pot] = roll.max(hold);
                }
            }
        }
        solution
    }

    fn chance(&self, own: usize, rival: usize, pot: usize) -> f64 {
        if own + pot >= GOAL { 1.0 } else { self.0[(own * GOAL + rival) * GOAL + pot] }
    }

    fn options(&self, own: usize, rival: usize, pot: usize) -> [f64; 2] {
        let rolls: f64 = (2..=6).map(|pips| self.chance(own, rival, pot + pips)).sum();
        [(1.0 - self.chance(rival, own, 0) + rolls) / 6.0, 1.0 - self.chance(rival, own + pot, 0)]
    }
}

/// Whether the bot wins a game in its seat. The dice are thrown here, to keep count of the pot.
fn bot_wins(
    start: &Game,
    seat: usize,
    bots: &mut Bots,
    solution: &Solution,
    dice: &mut chicane::random::Stream,
) -> bool {
    let mut game = start.clone();
    let mut banks = [0, 0];
    let mut pot = 0;
    while let Status::Decision { seat: mover } = game.status() {
        let [roll, hold] = solution.options(banks[mover], banks[1 - mover], pot);
        let option = if mover == seat {
            bots.choose(&game, Driver::Trained).unwrap()
        } else {
            usize::from(hold > roll)
        };
        game.choose(option).unwrap();
        if option == 1 {
            banks[mover] += std::mem::take(&mut pot);
            continue;
        }
        let face = dice.below(6);
        game.enter(face).unwrap();
        pot = if face == 0 { 0 } else { pot + face + 1 };
        if banks[mover] + pot >= GOAL {
            return mover == seat;
        }
    }
    panic!("the game stopped with nobody at the goal");
}

#[test]
fn the_trained_bot_wins_48_games_of_pig_in_100_against_perfect_play() {
    let solution = Solution::new();
    // The first player's well-known edge.
    assert!((solution.chance(0, 0, 0) - 0.5306).abs() < 1e-4);
    let start =
        Game::new(&Rules::open("pig", &BuiltIns).unwrap(), None, &Setup::new(2, Driver::Human)).unwrap();
    let mut bots = Bots::default();
    let mut dice = chicane::random::Stream::new(1);
    let wins = (0..GAMES)
        .filter(|game| bot_wins(&start, *game as usize % 2, &mut bots, &solution, &mut dice))
        .count();
    println!("the trained bot won {wins} of {GAMES} games");
    assert!(wins as f64 >= 0.48 * GAMES as f64, "{wins}");
}

#[test]
fn quick_beats_random_in_every_game() {
    for name in table::GAMES {
        let rate = win_rate(&built_in(name), Driver::Quick, Driver::Random, 60);
        assert!(rate >= 0.75, "{name}: {rate}");
    }
}
