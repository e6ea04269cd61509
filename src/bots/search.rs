//! The `search` bot: tries the trained bot's best few options over many deals and dice.
//!
//! Each trial deals the unseen cards anew, fixes the dice, and lets trained bots play a few rounds on from every option
//! still in the running. An option that is plainly worse than the best, or no different, drops out.

use super::mind::Mind;
use super::trained::Agent;
use crate::compile::Program;
use crate::engine::{Pause, State, View};
use crate::random::{self, Stream};

/// In the units of `Room::effort`; about a quarter of a second.
const EFFORT: usize = 25_000_000;
const MOST_CANDIDATES: usize = 6;
const FEWEST_TRIALS: usize = 32;
const MOST_TRIALS: usize = 2_048;
/// How many standard errors behind the best an option must be to drop out.
const CONFIDENCE: f32 = 2.5;
/// How many the best must be ahead of the trained bot's own choice to take its place.
const OVERRULING: f32 = 1.0;
const ROUNDS_AHEAD: usize = 4;
/// A piece that has left makes no more decisions, so the end of the game is worth waiting for.
const ROUNDS_TO_THE_FLAG: usize = 16;

struct Candidate {
    option: usize,
    /// One for each trial that it has been in.
    results: Vec<f32>,
    is_in_the_running: bool,
}

pub(super) fn choose(view: View<'_>, mind: &mut Mind<'_>, stream: &mut Stream) -> usize {
    let favourite = mind.choose(view, stream);
    let thought = mind.consider(view);
    let Some(agent) = thought.agent() else { return favourite };
    let mut options: Vec<usize> = (0..view.option_count()).filter(|option| *option != favourite).collect();
    options.sort_by(|one, other| thought.scores[*other].total_cmp(&thought.scores[*one]));
    let options = [favourite].into_iter().chain(options).take(MOST_CANDIDATES);
    let mut candidates: Vec<Candidate> =
        options.map(|option| Candidate { option, results: Vec::new(), is_in_the_running: true }).collect();

    let mut sample = mind.room.take();
    let mut state = mind.room.take();
    let start = mind.room.effort;
    for trial in 1..=MOST_TRIALS {
        view.sample(&mut sample, stream);
        let seed = stream.bits();
        for candidate in candidates.iter_mut().filter(|it| it.is_in_the_running) {
            state.clone_from(&sample);
            let trial = Trial { program: view.program(), seat: view.seat(), agent, seed };
            candidate.results.push(trial.play(candidate.option, &mut state, mind));
        }
        if trial >= FEWEST_TRIALS && trial.is_power_of_two() {
            thin_out(&mut candidates);
        }
        if mind.room.effort - start > EFFORT
            || candidates.iter().filter(|it| it.is_in_the_running).count() == 1
        {
            break;
        }
    }
    mind.room.give_back(sample);
    mind.room.give_back(state);
    let best = &candidates[best(&candidates)];
    if best.lead_over(&candidates[0]) > OVERRULING { best.option } else { favourite }
}

/// Of equals, the first.
fn best(candidates: &[Candidate]) -> usize {
    let total = |at: &usize| candidates[*at].results.iter().sum::<f32>();
    let running = (0..candidates.len()).rev().filter(|at| candidates[*at].is_in_the_running);
    running.max_by(|one, other| total(one).total_cmp(&total(other))).unwrap_or(0)
}

fn thin_out(candidates: &mut [Candidate]) {
    let best = best(candidates);
    for other in (0..candidates.len()).filter(|other| *other != best) {
        let is_alike = candidates[best].results == candidates[other].results;
        if is_alike || candidates[best].lead_over(&candidates[other]) >= CONFIDENCE {
            candidates[other].is_in_the_running = false;
        }
    }
}

impl Candidate {
    /// In standard errors. Both met the same luck in each trial, so their differences say more than their means do.
    fn lead_over(&self, other: &Self) -> f32 {
        let gaps = || self.results.iter().zip(&other.results).map(|(own, other)| own - other);
        gaps().sum::<f32>() / (gaps().map(|gap| gap * gap).sum::<f32>().sqrt() + 1e-9)
    }
}

struct Trial<'a> {
    program: &'a Program,
    seat: usize,
    agent: Agent,
    seed: u64,
}

impl Trial<'_> {
    /// What the agent earns by `option` in the next few rounds, with what it can expect after them.
    fn play(&self, option: usize, state: &mut State, mind: &mut Mind<'_>) -> f32 {
        let (program, policy) = (self.program, mind.policy);
        // Each seat has its own dice, so that an extra roll by one does not change the luck of the others.
        let streams = |first: usize| {
            (first..=first + program.seats()).map(|it| Stream::new(random::scramble(self.seed, it as u64)))
        };
        let mut dice: Vec<Stream> = streams(0).collect();
        let mut choices: Vec<Stream> = streams(dice.len()).collect();
        let mut ledger = policy.ledger(state.position(program));
        let mut rounds = 0;
        let gives_up_at = mind.room.effort + EFFORT / 16;
        state.choose(program, option, &mut ledger);
        let to_come = loop {
            let pause = mind.room.advance(program, state, &mut ledger);
            let position = state.position(program);
            let is_far_enough = rounds >= ROUNDS_AHEAD || mind.room.effort > gives_up_at;
            match pause {
                Ok(Pause::Over) => break policy.prices.of_result(position, self.seat),
                Err(_) => break 0.0,
                Ok(_) if rounds >= ROUNDS_TO_THE_FLAG || mind.room.effort > gives_up_at + EFFORT / 16 => {
                    break 0.0;
                }
                Ok(Pause::Round) => rounds += 1,
                Ok(Pause::Chance) => {
                    let dice = &mut dice[position.acting_seat().unwrap_or(program.seats())];
                    state.settle(program, state.random_outcome(program, dice), &mut ledger);
                }
                Ok(Pause::Decision { seat }) => {
                    let view = View::new(program, state, seat);
                    if is_far_enough && seat == self.seat && mind.consider(view).agent() == Some(self.agent) {
                        break policy.prospects(mind.thought);
                    }
                    let option = mind.choose(view, &mut choices[seat]);
                    state.choose(program, option, &mut ledger);
                }
            }
        };
        if policy.prices.heeds_points() {
            ledger.count_points(program, state);
        }
        policy.prices.of_deeds(&ledger.deeds(self.agent, state.position(program))) + to_come
    }
}
