//! What a server needs of a match: seats that change hands, and a way to put it away and take it up again exactly as it was.

use serde::{Deserialize, Serialize};

use super::{Match, Waiting};
use crate::compile::Driver;
use crate::record::Status;

/// What a match holds besides its moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unsaved {
    /// For each seat, the id of its present or next question.
    pub questions: Vec<usize>,
    /// The seats and options of the answers to a `together` that the game has yet to be given.
    pub answers: Vec<(usize, usize)>,
}

#[doc(hidden)]
impl Match {
    pub fn unsaved(&self) -> Unsaved {
        let answers = self.answers_to_restore.iter().copied().chain(self.parts.answers());
        Unsaved { questions: self.questions_behind.clone(), answers: answers.collect() }
    }

    /// Makes a move that [`Match::saved_move`] gave, and says whether it fits. [`Match::resume`] must follow the last.
    pub fn replay(&mut self, line: &str) -> bool {
        self.parts.close();
        self.game.replay_line(line)
    }

    /// The line of a save that holds one of the moves made in the race in hand.
    pub fn saved_move(&self, index: usize) -> String {
        self.game.saved_move(index)
    }

    /// Goes on with these drivers, each person at their own screen.
    ///
    /// From now on every part of a `together` has its own dice, so that they fall alike whoever has the seats.
    pub fn resume(&mut self, drivers: &[Driver], unsaved: &Unsaved) {
        self.drivers.iter_mut().zip(drivers).for_each(|(old, new)| *old = *new);
        self.questions_behind.iter_mut().zip(&unsaved.questions).for_each(|(old, new)| *old = *new);
        self.has_distant_seats = true;
        self.parts.close();
        self.answers_to_restore = unsaved.answers.clone();
        self.settle();
    }

    /// Gives a seat to a bot or to a person. What the others have answered in a `together` stands; its own part begins again.
    pub fn hand_over(&mut self, seat: usize, driver: Driver) {
        if self.drivers[seat] == driver {
            return;
        }
        let mut drivers = self.drivers.clone();
        drivers[seat] = driver;
        let mut unsaved = self.unsaved();
        unsaved.questions[seat] += 1;
        unsaved.answers.retain(|(answerer, _)| *answerer != seat);
        self.resume(&drivers, &unsaved);
    }

    /// The bot that the next [step](Match::step) asks, if it asks one.
    pub fn next_bot(&self) -> Option<Driver> {
        let Status::Decision { seat } = self.game.status() else { return None };
        Some(self.drivers[seat]).filter(|driver| *driver != Driver::Human && self.waiting() == Waiting::Step)
    }

    /// [`Bots::prepare`](crate::Bots::prepare), for the [next bot](Match::next_bot).
    pub fn prepare_next_bot(&mut self) -> Option<f32> {
        let driver = self.next_bot()?;
        self.bots.prepare(&self.game, driver)
    }

    /// The race in hand, counted from 0.
    pub fn race(&self) -> usize {
        self.series.race()
    }

    /// Whether anything is kept from anybody, so that the words of a fault could give it away.
    pub fn conceals_anything(&self) -> bool {
        self.game.program.conceals_anything()
    }
}
