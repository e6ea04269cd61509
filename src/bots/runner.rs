//! Plays whole games between bots, keeping no record.

use super::{Bots, whim};
use crate::compile::{Driver, Program};
use crate::diagnostic::Diagnostic;
use crate::engine::{Fault, Pause, Position, State, View, Watcher};
use crate::random::Stream;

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
        let (start, drivers) =
            (State::new(program)?, program.setup.seats.iter().map(|seat| seat.driver).collect());
        Ok(Self { program, drivers, state: start.clone(), start, bots: Bots::default() })
    }

    /// Plays the very game that a [`Game`](crate::record::Game) with this seed and these bots would be.
    pub fn play(&mut self, seed: u64, watcher: &mut impl Watcher) -> Result<(), Fault> {
        let (program, state, mut dice) = (self.program, &mut self.state, Stream::for_dice(seed));
        state.clone_from(&self.start);
        loop {
            match state.advance(program, watcher)? {
                Pause::Round => {}
                Pause::Chance => state.settle(program, state.random_outcome(program, &mut dice), watcher),
                Pause::Decision { seat } => {
                    let whim = whim(seed, state.position(program).decisions());
                    let option = self.bots.decide(self.drivers[seat], View::new(program, state, seat), whim);
                    state.choose(program, option, watcher);
                }
                Pause::Over => return Ok(()),
            }
        }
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
