//! The `search` bot: Monte Carlo over sampled states.
//!
//! Each trial deals the unseen cards anew, fixes the dice, and lets `quick` bots play a few rounds on from every option
//! still in the running. The weaker half drops out at each stage, so most trials go to the close calls,
//! and an option that is plainly worse than the best, or no different, drops out at once.

use super::judge::{DECISIVE, Judge};
use super::learning::success;
use super::quick::{self, RaceEnd, Room};
use crate::compile::Program;
use crate::engine::{Nobody, Pause, State, View};
use crate::random::Stream;

/// In the units of `Room::effort`; about a quarter of a second.
const EFFORT: usize = 28_000_000;
const FEWEST_TRIALS: usize = 32;
const MOST_TRIALS: usize = 3_000;
/// How many standard errors behind the best an option must be to drop out early.
const CONFIDENCE: f64 = 2.5;
const ROUNDS_AHEAD: usize = 4;
/// Once a piece has finished, the end is worth playing out.
const ROUNDS_TO_THE_FLAG: usize = 12;
/// What the bots inside a trial may look at for each option.
const LEAVES: usize = 1;

/// How a trial ended for the seat.
#[derive(Clone, Copy)]
enum Ending {
    /// From −1 to 1.
    Decided(f64),
    /// Its lead over the others, in the judge's units.
    Open(f64),
}

pub(super) fn choose(view: View<'_>, judge: &Judge, room: &mut Room, stream: &mut Stream) -> usize {
    // `quick`'s choice comes first, and so wins ties.
    let favourite = quick::choose(view, judge, room, stream, quick::LEAVES);
    let others = (0..view.option_count()).filter(|option| *option != favourite);
    let mut runners: Vec<(usize, Vec<Ending>)> =
        [favourite].into_iter().chain(others).map(|option| (option, Vec::new())).collect();
    let stages = runners.len().next_power_of_two().ilog2() as usize;
    let (mut sample, mut state, start) = (room.take(), room.take(), room.effort);
    for stage in 1..=stages {
        let mut trials = 0;
        while runners.len() > 1 && trials < MOST_TRIALS && room.effort - start < EFFORT * stage / stages {
            view.sample(&mut sample, stream);
            let seed = stream.bits();
            for (option, endings) in runners.iter_mut() {
                if room.effort - start > 2 * EFFORT {
                    break;
                }
                state.clone_from(&sample);
                state.choose(view.program(), *option, &mut Nobody);
                endings.push(play_on(view.program(), &mut state, view.seat(), judge, room, seed));
            }
            trials += 1;
            if trials >= FEWEST_TRIALS && trials.is_power_of_two() {
                sort_and_thin_out(&mut runners);
            }
        }
        sort_and_thin_out(&mut runners);
        runners.truncate(1 << (stages - stage));
    }
    room.give_back(sample);
    room.give_back(state);
    runners[0].0
}

fn play_on(
    program: &Program,
    state: &mut State,
    seat: usize,
    judge: &Judge,
    room: &mut Room,
    seed: u64,
) -> Ending {
    // Each seat has its own dice, so that an extra roll by one does not change the luck of the others.
    let mut dice: Vec<Stream> =
        (0..=program.seats()).map(|seat| Stream::new(crate::random::scramble(seed, seat as u64))).collect();
    let (mut choices, mut end, mut rounds, start) =
        (Stream::new(seed), RaceEnd { seat, ..RaceEnd::default() }, 0, room.effort);
    while room.effort - start < EFFORT / 8 {
        let pause = room.advance(program, state, &mut end);
        let position = state.position(program);
        match pause {
            None => return Ending::Decided(-1.0),
            Some(Pause::Over) => {
                return Ending::Decided(
                    (success(position, seat) + if position.has_won(seat) { 1.0 } else { -1.0 }) / 2.0,
                );
            }
            // Sooner is better, for a race against the clock.
            _ if end.happened => {
                return Ending::Decided(
                    (end.achieved / DECISIVE).clamp(-1.0, 1.0) * (1.0 - rounds as f64 / 50.0),
                );
            }
            Some(Pause::Chance) => {
                let dice = &mut dice[position.acting_seat().unwrap_or(program.seats())];
                state.settle(program, state.random_outcome(program, dice), &mut Nobody);
            }
            Some(Pause::Decision { seat }) => {
                let option =
                    quick::choose(View::new(program, state, seat), judge, room, &mut choices, LEAVES);
                state.choose(program, option, &mut Nobody);
            }
            Some(Pause::Round) => {
                rounds += 1;
                let flag_is_out = (0..position.piece_count()).any(|piece| position.place(piece).is_some());
                if rounds > if flag_is_out { ROUNDS_TO_THE_FLAG } else { ROUNDS_AHEAD } {
                    break;
                }
            }
        }
    }
    let rivals = (program.seats() - 1).max(1) as f64;
    let weight = |other| if other == seat { 1.0 } else { -1.0 / rivals };
    Ending::Open(room.counting(state, |state| {
        (0..program.seats()).map(|other| judge.worth(program, state, other) * weight(other)).sum()
    }))
}

/// Puts the best option first, and drops those that the trials have shown to be no better.
///
/// A lead has no natural scale, so it is measured against how the leads of these trials are spread.
fn sort_and_thin_out(runners: &mut Vec<(usize, Vec<Ending>)>) {
    let median = |mut values: Vec<f64>| {
        values.sort_by(f64::total_cmp);
        values.get(values.len() / 2).copied().unwrap_or(0.0)
    };
    let leads = || {
        runners
            .iter()
            .flat_map(|(_, endings)| endings)
            .filter_map(|ending| if let Ending::Open(lead) = ending { Some(*lead) } else { None })
    };
    let centre = median(leads().collect());
    let scale = 8.0 * median(leads().map(|lead| (lead - centre).abs()).collect()) + 1e-9;
    let reward = |ending: &Ending| match *ending {
        Ending::Decided(reward) => reward,
        Ending::Open(lead) => (lead - centre) / ((lead - centre).abs() + scale),
    };
    let mean = |endings: &[Ending]| {
        if endings.is_empty() { -1.0 } else { endings.iter().map(reward).sum::<f64>() / endings.len() as f64 }
    };
    let mut rated: Vec<_> = runners.drain(..).map(|runner| (mean(&runner.1), runner)).collect();
    rated.sort_by(|(one, _), (other, _)| other.total_cmp(one));

    let best = rated[0].1.1.clone();
    // Both met the same luck in each trial, so their differences say much more than their means do.
    let is_beaten = |endings: &[Ending]| {
        let gaps = || best.iter().zip(endings).map(|(best, other)| reward(best) - reward(other));
        let (sum, squares): (f64, f64) = (gaps().sum(), gaps().map(|gap| gap * gap).sum());
        endings.len() >= FEWEST_TRIALS && sum >= CONFIDENCE * squares.sqrt()
    };
    let rated =
        rated.into_iter().enumerate().filter(|(place, (_, (_, endings)))| *place == 0 || !is_beaten(endings));
    runners.extend(rated.map(|(_, (_, runner))| runner));
}
