//! How a bot that has been trained chooses: by what it has learnt, or by looking ahead if that has proved better.

use super::judge::Judge;
use super::quick::{self, Room};
use super::trained::{CARELESS, DECIDED, Policy, Thought};
use crate::engine::View;
use crate::random::Stream;

/// Where learning has failed, the `easy` bot takes one choice in this many at random.
const SLIPS: usize = 4;

pub(super) struct Mind<'a> {
    pub policy: &'a Policy,
    /// Only where learning has failed.
    pub look_ahead: Option<&'a Judge>,
    pub room: &'a mut Room,
    pub thought: &'a mut Thought,
}

impl Mind<'_> {
    #[inline]
    pub fn choose(&mut self, view: View<'_>, stream: &mut Stream) -> usize {
        match self.look_ahead {
            Some(judge) => quick::choose(view, judge, self.room, stream, quick::LEAVES),
            None => self.consider(view).draw(DECIDED, stream),
        }
    }

    pub fn choose_carelessly(&mut self, view: View<'_>, stream: &mut Stream) -> usize {
        match self.look_ahead {
            Some(_) if stream.below(SLIPS) == 0 => stream.below(view.option_count()),
            Some(_) => self.choose(view, stream),
            None => self.consider(view).draw(CARELESS, stream),
        }
    }

    #[inline]
    pub fn consider(&mut self, view: View<'_>) -> &mut Thought {
        self.policy.consider(view, self.thought);
        self.room.effort += self.thought.work();
        self.thought
    }
}
