//! Lets people at their own screens answer a `together` in any order.
//!
//! The engine runs the parts in seat order, and none can see what another has done. So each person plays their part on a
//! copy of the game that has skipped to it, while the game itself waits. When the last has answered, the game is given the
//! answers in seat order. It thus never learns in which order they came.

use std::collections::{BTreeMap, VecDeque};

use super::Match;
use crate::diagnostic::Diagnostic;
use crate::record::{Decision, Game, Status};

/// The people's parts of the `together` that is open, by seat.
#[derive(Clone, Debug, Default)]
pub(super) struct Parts {
    /// The move at which the `together` began.
    began_at: usize,
    by_seat: BTreeMap<usize, Part>,
}

#[derive(Clone, Debug)]
struct Part {
    /// The copy at the part's first question.
    start: Game,
    /// The copy at the question in hand, until the part is over.
    asking: Option<Game>,
    answers: VecDeque<(Decision, usize)>,
}

impl Parts {
    pub fn are_open(&self) -> bool {
        !self.by_seat.is_empty()
    }

    pub fn close(&mut self) {
        self.by_seat.clear();
    }

    pub fn asking(&self, seat: usize) -> Option<&Game> {
        self.by_seat.get(&seat)?.asking.as_ref()
    }

    pub fn seats_asked(&self) -> Vec<usize> {
        self.by_seat.keys().copied().filter(|seat| self.asking(*seat).is_some()).collect()
    }

    fn hold_answers(&self) -> bool {
        self.by_seat.values().any(|part| !part.answers.is_empty())
    }

    /// The seat and the option of each answer that is held.
    pub fn answers(&self) -> impl Iterator<Item = (usize, usize)> {
        self.by_seat.iter().flat_map(|(seat, part)| part.answers.iter().map(|(_, option)| (*seat, *option)))
    }

    pub fn answer(&mut self, seat: usize, option: usize) -> Result<(), Diagnostic> {
        let Some(part) = self.by_seat.get_mut(&seat) else { return Ok(()) };
        let Some(decision) = part.asking.as_ref().and_then(Game::decision) else { return Ok(()) };
        if option >= decision.options.len() {
            return Err(Diagnostic::error(format!("there is no option {option}")));
        }
        part.answers.push_back((decision, option));
        // What follows a part in its copy is not the real game, so a fault counts only once the game itself meets it.
        part.asking = part.asking.take().and_then(|mut copy| {
            copy.choose(option).ok()?;
            at_next_question(copy, seat, self.began_at)
        });
        Ok(())
    }

    /// An answer can be changed until the last person has given theirs.
    pub fn can_take_back(&self, seat: usize) -> bool {
        !self.seats_asked().is_empty() && self.by_seat.get(&seat).is_some_and(|part| !part.answers.is_empty())
    }

    pub fn take_back(&mut self, seat: usize) {
        let Some(part) = self.by_seat.get_mut(&seat) else { return };
        let mut answers = std::mem::take(&mut part.answers);
        answers.pop_back();
        part.asking = Some(part.start.clone());
        for (_, option) in answers {
            self.answer(seat, option).expect("answers that were given once can be given again");
        }
    }
}

/// Rolls and draws until `seat` is asked; nothing if its part ends first.
fn at_next_question(mut copy: Game, seat: usize, began_at: usize) -> Option<Game> {
    loop {
        copy.together().filter(|together| together.seat == seat && together.began_at == began_at)?;
        match copy.status() {
            Status::Chance => copy.roll_apart().ok()?,
            Status::Decision { .. } => return Some(copy),
            Status::Over => return None,
        }
    }
}

impl Match {
    /// People who share a screen, or real dice, take their turns one after another anyway.
    pub(super) fn plays_parts_apart(&self) -> bool {
        let is_in_one_place =
            self.arrangement.one_screen || self.arrangement.real_dice || self.arrangement.real_cards;
        self.has_distant_seats || !is_in_one_place && self.people().nth(1).is_some()
    }

    /// Whether people have given answers that the game has yet to get. A match that is taken up again while a die or a bot
    /// is next has them aside, until its parts open.
    pub(super) fn holds_answers(&self) -> bool {
        self.parts.hold_answers() || !self.answers_to_restore.is_empty()
    }

    /// Closes the parts of a `together` that is over, and opens them when the first person is asked in the next.
    pub(super) fn settle_parts(&mut self) {
        let together = self.game.together().filter(|_| self.plays_parts_apart());
        if together.is_none_or(|together| together.began_at != self.parts.began_at) {
            self.parts.close();
        }
        let Some(together) = together.filter(|_| !self.parts.are_open()) else { return };
        let Some(first) = self.first_asked() else { return };
        let parts = self.people().filter_map(|seat| {
            let copy = if seat == first { self.game.clone() } else { self.game.skipped_to_part(seat)? };
            let start = at_next_question(copy, seat, together.began_at)?;
            Some((seat, Part { asking: Some(start.clone()), start, answers: VecDeque::new() }))
        });
        self.parts = Parts { began_at: together.began_at, by_seat: parts.collect() };
        for (seat, option) in std::mem::take(&mut self.answers_to_restore) {
            // A seat whose answer no longer fits is simply asked again.
            self.parts.answer(seat, option).ok();
        }
    }

    /// If the answer does not fit or runs into a fault, this seat and those after it are asked again.
    pub(super) fn play_held_answer(&mut self, seat: usize) -> Result<(), Diagnostic> {
        let held = self.parts.by_seat.get_mut(&seat).and_then(|part| part.answers.pop_front());
        let held = held.filter(|(asked, _)| self.game.decision().as_ref() == Some(asked));
        let Some((_, option)) = held else {
            self.withdraw_questions();
            return Ok(());
        };
        self.game.choose(option).inspect_err(|_| self.withdraw_questions())
    }
}
