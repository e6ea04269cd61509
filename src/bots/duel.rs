//! A short match that says how well a bot plays a game: a trained one against `quick`, or `quick` against `random`.

use std::cmp::Ordering;

use super::judge::Judge;
use super::quick::{self, Room};
use super::trained::{DECIDED, Policy, Thought};
use crate::compile::Program;
use crate::engine::{Nobody, Pause, Position, State, View};
use crate::random::Stream;

const MOST_GAMES: u32 = 200;
/// A game that takes this many times the work allowed for them all is broken off, and not counted.
const OVERRUN: usize = 2;

/// How a bot did against the next simpler kind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Duel {
    pub games: u32,
    /// The sum over the games of the share of its rivals that it beat. A tie counts half.
    pub ahead: f32,
}

impl Duel {
    /// `quick` against `random`, for about this much work.
    pub(crate) fn of_quick(program: &Program, work: usize) -> Self {
        let Ok(start) = State::new(program) else { return Self::default() };
        let mut duellists = Duellists::new(start, work);
        duellists.play(program, None, work);
        duellists.duel
    }

    pub fn share(&self) -> Option<f64> {
        (self.games > 0).then(|| f64::from(self.ahead) / f64::from(self.games))
    }

    /// By two and a half standard errors, and by enough to matter.
    pub(super) fn is_clearly_lost(&self) -> bool {
        self.share().is_some_and(|share| share < 0.4 && 0.5 - share > 1.25 / f64::from(self.games).sqrt())
    }
}

pub(super) struct Duellists {
    pub duel: Duel,
    start: State,
    judge: Option<Judge>,
    room: Room,
    thought: Thought,
    played: u32,
    budget: usize,
}

impl Duellists {
    pub fn new(start: State, budget: usize) -> Self {
        let (room, thought) = Default::default();
        Self { duel: Duel::default(), start, judge: None, room, thought, played: 0, budget }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let by_work = (self.room.effort + 1) as f32 / (self.budget + 1) as f32;
        by_work.max(self.played as f32 / MOST_GAMES as f32).min(1.0)
    }

    /// Plays games for about this much work. With no `policy`, it is `quick` that is tried.
    pub fn play(&mut self, program: &Program, policy: Option<&Policy>, work: usize) {
        let until = self.room.effort + work;
        while self.progress() < 1.0 && self.room.effort < until {
            self.played += 1;
            let ahead = if program.seats() == 1 {
                self.in_turn(program, policy)
            } else {
                self.at_one_table(program, policy)
            };
            if let Some(ahead) = ahead {
                self.duel.games += 1;
                self.duel.ahead += ahead;
            }
        }
    }

    /// The bots take every other seat, and change places from game to game.
    fn at_one_table(&mut self, program: &Program, policy: Option<&Policy>) -> Option<f32> {
        let parity = self.played as usize % 2;
        let end = self.game(program, policy, |seat| seat % 2 == parity)?;
        let ranks = |parity| {
            (0..program.seats())
                .filter(move |seat| seat % 2 == parity)
                .map(|seat| end.position(program).seat_rank(seat))
        };
        let pairs = || ranks(parity).flat_map(|own| ranks(1 - parity).map(move |rival| rival.cmp(&own)));
        Some(pairs().map(points).sum::<f32>() / pairs().count() as f32)
    }

    /// In a game for one, each plays with the same dice, and the sooner win is the better.
    fn in_turn(&mut self, program: &Program, policy: Option<&Policy>) -> Option<f32> {
        let result =
            |position: Position<'_>| position.has_won(0).then(|| usize::MAX - position.rounds_in_all());
        let own = result(self.game(program, policy, |_| true)?.position(program));
        Some(points(own.cmp(&result(self.game(program, policy, |_| false)?.position(program)))))
    }

    fn game(
        &mut self,
        program: &Program,
        policy: Option<&Policy>,
        is_tried: impl Fn(usize) -> bool,
    ) -> Option<State> {
        let judge = self.judge.get_or_insert_with(|| Judge::new(program));
        let mut state = self.start.clone();
        let mut dice = Stream::for_dice(self.played.into());
        let mut choices = Stream::new(self.played.into());
        while self.room.effort < OVERRUN * self.budget {
            match self.room.advance(program, &mut state, &mut Nobody).ok()? {
                Pause::Round => {}
                Pause::Chance => state.settle(program, state.random_outcome(program, &mut dice), &mut Nobody),
                Pause::Decision { seat } => {
                    let view = View::new(program, &state, seat);
                    let option = match (is_tried(seat), policy) {
                        _ if view.option_count() == 1 => 0,
                        (true, Some(policy)) => {
                            policy.consider(view, &mut self.thought);
                            self.room.effort += self.thought.work();
                            self.thought.draw(DECIDED, &mut choices)
                        }
                        (true, None) | (false, Some(_)) => {
                            quick::choose(view, judge, &mut self.room, &mut choices, quick::LEAVES)
                        }
                        (false, None) => choices.below(view.option_count()),
                    };
                    state.choose(program, option, &mut Nobody);
                }
                Pause::Over => return Some(state),
            }
        }
        None
    }
}

fn points(result: Ordering) -> f32 {
    (1.0 + f32::from(result as i8)) / 2.0
}
