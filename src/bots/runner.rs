//! Plays whole games between bots, keeping no record.

use super::{BotSeeds, Bots};
use crate::compile::{Driver, Program};
use crate::diagnostic::Diagnostic;
use crate::engine::{Answers, Fault, Pause, Position, State, View, Watcher};
use crate::random::{self, Stream};

/// Plays one program again and again. Clone it for each thread: the clones share what the bots have learnt.
#[derive(Clone)]
pub struct Runner<'a> {
    program: &'a Program,
    drivers: Vec<Driver>,
    start: State,
    state: State,
    bots: Bots,
}

impl<'a> Runner<'a> {
    /// The seats are driven as the program's set-up says; a person's seat plays at random.
    pub fn new(program: &'a Program) -> Result<Self, Diagnostic> {
        Ok(Self::from_start(program, State::new(program)?, Bots::default()))
    }

    /// `start` is the program's state before its set-up.
    pub fn from_start(program: &'a Program, start: State, bots: Bots) -> Self {
        let drivers = program.setup.seats.iter().map(|seat| seat.driver).collect();
        Self { program, drivers, state: start.clone(), start, bots }
    }

    /// Plays the very game that a [`Game`](crate::record::Game) with this seed and these bots would be.
    pub fn play(&mut self, seed: u64, watcher: &mut impl Watcher) -> Result<(), Fault> {
        let (program, state) = (self.program, &mut self.state);
        let mut answers = ChanceAnswers {
            dice: Stream::for_dice(seed),
            bot_seeds: BotSeeds::of(seed),
            ready: (usize::MAX, 0),
            drivers: &self.drivers,
        };
        state.clone_from(&self.start);
        self.bots.room.effort = 0;
        loop {
            match state.advance_with(program, watcher, &mut answers)? {
                Pause::Round => {}
                Pause::Chance => {
                    state.settle(program, state.random_outcome(program, &mut answers.dice), watcher)
                }
                Pause::Decision { seat } => {
                    let seed = answers.bot_seeds.at(state.position(program).decisions());
                    let option = self.bots.decide(self.drivers[seat], View::new(program, state, seat), seed);
                    state.choose(program, option, watcher);
                }
                Pause::Over => return Ok(()),
            }
        }
    }

    /// The work of the last game, with its bots' thinking.
    pub fn work(&self) -> usize {
        self.state.work_done() + self.bots.room.effort
    }

    /// The game's own figures, as the last game has left them.
    pub fn figures(&mut self) -> Result<Vec<Option<i32>>, Fault> {
        self.state.figures(self.program)
    }

    /// The last game, where it ended.
    pub fn position(&self) -> Position<'_> {
        self.state.position(self.program)
    }

    /// Words the fault that the last game ended in.
    pub fn explain(&self, fault: Fault) -> Diagnostic {
        fault.explain(self.program, &self.state)
    }
}

/// Rolls the dice and plays the random seats without stopping the engine.
struct ChanceAnswers<'a> {
    dice: Stream,
    bot_seeds: BotSeeds,
    /// A decision's number and its seed, worked out ahead so that the engine need not wait for it.
    ready: (usize, u64),
    drivers: &'a [Driver],
}

impl Answers for ChanceAnswers<'_> {
    #[inline(always)]
    fn roll(&mut self, faces: &[i32]) -> Option<i32> {
        Some(faces[self.dice.below(faces.len())])
    }

    #[inline(always)]
    fn pick(&mut self, seat: usize, options: usize, decisions: usize) -> Option<usize> {
        if self.drivers[seat] != Driver::Random {
            return None;
        }
        if self.ready.0 != decisions {
            std::hint::cold_path();
            self.ready.1 = self.bot_seeds.at(decisions);
        }
        let (_, seed) = std::mem::replace(&mut self.ready, (decisions + 1, self.bot_seeds.at(decisions + 1)));
        Some(random::share(seed, options))
    }

    #[inline(always)]
    fn pauses_at_rounds(&self) -> bool {
        false
    }
}
