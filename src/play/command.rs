//! What people can do to a match, and who may do it.

use serde::{Deserialize, Serialize};

use super::{Match, Rewind, Waiting};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::record::{Line, Mover, Viewer};

/// An action, and who takes it. A server need only check that `seat` is that of the sender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Command {
    /// Absent for the host, who runs the table and answers for no seat.
    pub seat: Option<usize>,
    /// What is done.
    pub action: Action,
    /// The [`Question::id`](super::Question::id) that it answers. If that is no longer asked, the command is refused.
    #[serde(default)]
    pub question: Option<usize>,
}

/// What can be done to a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// A seat answers its question with the option at this index.
    Choose(usize),
    /// A seat says that the shared screen has been handed to it.
    Uncover,
    /// The host says which outcome a real die or card shows. A seat may, for a die.
    Enter(usize),
    /// The same, but the seed decides after all.
    Roll,
    /// Takes back the last choice, die or card that a person gave, without rolling again. A seat may take back only its
    /// own choice, and only until another person has acted on it.
    Undo,
    /// The host makes what was undone again, up to where people were next asked.
    Redo,
    /// The host goes back or forward to where so many moves of this race had been made.
    GoTo(usize),
    /// The host goes back by one roll, choice or move.
    StepBack,
    /// The host goes forward by one of them, among the moves that were undone.
    StepForward,
    /// The host begins the next race of a championship.
    NextRace,
}

impl Command {
    /// An action of a seat.
    pub fn by_seat(seat: usize, action: Action) -> Self {
        Self { seat: Some(seat), action, question: None }
    }

    /// An action of the host.
    pub fn by_host(action: Action) -> Self {
        Self { seat: None, action, question: None }
    }
}

impl Match {
    /// Carries a command out. One that is refused, or that runs into a fault in the rules, changes nothing.
    pub fn apply(&mut self, command: Command) -> Result<(), Diagnostics> {
        self.check(command)?;
        let made = self.game.moves_made();
        match (command.action, command.seat) {
            (Action::Choose(option), Some(seat)) => self.choose(seat, option)?,
            (Action::Uncover, Some(seat)) => self.uncovered = Some(seat),
            (Action::Choose(_) | Action::Uncover, None) => {
                return Err(Diagnostic::error("only a seat can do that").into());
            }
            (Action::Enter(outcome), _) => self.game.enter(outcome)?,
            (Action::Roll, _) => self.game.roll()?,
            (Action::Undo, seat) => self.undo(seat)?,
            (_, Some(_)) => return Err(Diagnostic::error("only the host can do that").into()),
            (Action::Redo, None) => {
                let known = self.game.moves_known();
                self.go_to((made + 1..known).find(|index| self.was_asked(*index)).unwrap_or(known));
            }
            (Action::GoTo(moves), None) => self.go_to(moves),
            (Action::StepBack, None) => self.go_to(self.last_landmark()),
            (Action::StepForward, None) => self.go_to_next_landmark(),
            (Action::NextRace, None) => self.begin_next_race()?,
        }
        self.settle();
        Ok(())
    }

    /// Refuses what is not being asked for, or not of this seat.
    fn check(&self, Command { seat, action, question }: Command) -> Result<(), Diagnostic> {
        let is_entry = matches!(action, Action::Enter(_) | Action::Roll);
        if is_entry && self.waiting() != Waiting::Entry {
            return Err(Diagnostic::error("no real die or card is being asked for"));
        }
        let Some(seat) = seat else { return Ok(()) };
        if !self.people().any(|person| person == seat) {
            return Err(Diagnostic::error("no person has that seat"));
        }
        if is_entry && !self.game.is_rolling() {
            return Err(Diagnostic::error("only the host can say which card was drawn"));
        }
        if matches!(action, Action::Choose(_) | Action::Uncover) && self.asking(seat).is_none() {
            let name = &self.game.setup().seats[seat].name;
            return Err(Diagnostic::error(format!("{name} has nothing to choose just now")));
        }
        if question.is_some_and(|id| id != self.questions_behind[seat]) {
            return Err(Diagnostic::error("that question is no longer being asked"));
        }
        Ok(())
    }

    fn choose(&mut self, seat: usize, option: usize) -> Result<(), Diagnostic> {
        if self.parts.are_open() {
            self.parts.answer(seat, option)?;
        } else {
            self.game.choose(option)?;
        }
        self.questions_behind[seat] += 1;
        Ok(())
    }

    fn was_asked(&self, index: usize) -> bool {
        self.is_for_people(self.game.made_by(index))
    }

    /// The moves made that people gave.
    fn moves_asked(&self) -> impl DoubleEndedIterator<Item = usize> {
        let asks =
            self.people().next().is_some() || self.arrangement.real_dice || self.arrangement.real_cards;
        (0..if asks { self.game.moves_made() } else { 0 }).filter(|index| self.was_asked(*index))
    }

    /// Whether [`Action::Undo`] has anything to take back for a seat, or else for the host.
    pub(super) fn can_undo(&self, seat: Option<usize>) -> bool {
        let Some(seat) = seat else {
            return self.holds_answers() || self.moves_asked().next().is_some();
        };
        if self.holds_answers() {
            return self.parts.can_take_back(seat);
        }
        self.moves_asked().next_back().is_some_and(|last| self.game.made_by(last) == Mover::Seat(seat))
    }

    fn undo(&mut self, seat: Option<usize>) -> Result<(), Diagnostic> {
        if !self.can_undo(seat) {
            return Err(Diagnostic::error("there is nothing to take back"));
        }
        match seat {
            Some(seat) if self.holds_answers() => {
                self.parts.take_back(seat);
                self.questions_behind[seat] += 1;
            }
            None if self.holds_answers() => self.withdraw_questions(),
            Some(_) | None => {
                let last = self.moves_asked().next_back();
                self.go_to(last.unwrap_or(0));
            }
        }
        Ok(())
    }

    fn go_to(&mut self, moves: usize) {
        let is_back = moves < self.game.moves_made();
        self.game.go_to(moves);
        self.withdraw_questions();
        if is_back {
            self.rewinds.push(Rewind { moves, log_before: self.game.log_is_settled_before() });
        }
    }

    /// Whatever people were being asked no longer stands, and nobody can be taken to hold the screen.
    pub(super) fn withdraw_questions(&mut self) {
        self.parts.close();
        self.answers_to_restore.clear();
        self.uncovered = None;
        self.questions_behind.iter_mut().for_each(|count| *count += 1);
    }

    /// The latest earlier move with a roll, a choice or a journey. The search looks ever further back.
    fn last_landmark(&self) -> usize {
        let made = self.game.moves_made();
        let mut reach = 16;
        loop {
            let lines = self.game.log_from_move(Viewer::Onlooker, made.saturating_sub(reach));
            match lines.iter().rfind(|line| line.moves_made < made && line.is_landmark()) {
                Some(line) => return line.moves_made,
                None if reach >= made => return 0,
                None => reach *= 2,
            }
        }
    }

    fn go_to_next_landmark(&mut self) {
        let mut read = self.end_of_log();
        while self.game.moves_made() < self.game.moves_known() {
            self.go_to(self.game.moves_made() + 1);
            let (lines, end) = self.game.log_from(Viewer::Onlooker, read);
            read = end;
            if lines.iter().any(Line::is_landmark) {
                break;
            }
        }
    }
}
