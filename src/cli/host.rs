//! What the terminal and the JSON table have in common.

use std::io::{self, BufRead, Read};

use super::Fallible;
use crate::odds::Odds;
use crate::play::{Action, Citation, Match, MatchView, Question};
use crate::record::{Championship, ChanceEvent, Line, LineKind, Viewer};
use crate::track::Track;

/// The side of the table that shows the match and asks the people.
pub(super) trait Host {
    /// Whose log it tells, if that of `audience` may be on a screen.
    fn reader(&self, audience: Viewer) -> Viewer;
    fn tell_line(&mut self, line: &Line<Citation>) -> Fallible;
    fn tell(&mut self, lines: &[Line<Citation>]) -> Fallible {
        lines.iter().filter(|line| line.kind != LineKind::Remark).try_for_each(|line| self.tell_line(line))
    }
    /// Has the screen passed to `seat`. `view` is what everybody may know.
    fn hand_over(&mut self, _view: &MatchView, _seat: usize) -> Fallible {
        Ok(())
    }
    fn choose(&mut self, table: &Table<'_>, question: &Question) -> Fallible<Answer>;
    fn roll(&mut self, _chance: &ChanceEvent, _can_undo: bool) -> Fallible<Answer> {
        Ok(Answer::Act(Action::Roll))
    }
    fn conclude(&mut self, _table: &Table<'_>) -> Fallible {
        Ok(())
    }
    fn standings(&mut self, championship: &Championship) -> Fallible;
    fn begin_next_race(&mut self) -> Fallible {
        Ok(())
    }
}

/// All that a host gets of a match: one view, the board, and what that viewer may ask.
pub(super) struct Table<'a> {
    pub view: &'a MatchView,
    play: &'a Match,
}

impl<'a> Table<'a> {
    pub fn new(play: &'a Match, view: &'a MatchView) -> Self {
        Self { view, play }
    }

    pub fn track(&self) -> Option<&Track> {
        self.play.game().track().map(AsRef::as_ref)
    }

    pub fn odds(&self, option: usize) -> Option<Odds> {
        self.play.odds(self.view.question.as_ref()?.decision.seat, option)
    }

    pub fn rules_in_force(&self) -> Vec<String> {
        self.play.rules_in_force()
    }
}

pub(super) enum Answer {
    Act(Action),
    Quit,
    EndOfInput,
}

/// The next line of standard input, trimmed; nothing at its end.
pub(super) fn read_line() -> io::Result<Option<String>> {
    /// No answer is this long, and a stream with no line ends must not fill the memory.
    const LONGEST: u64 = 1 << 16;
    let mut bytes = Vec::new();
    let length = io::stdin().lock().take(LONGEST).read_until(b'\n', &mut bytes)?;
    Ok((length > 0).then(|| crate::files::decode(&bytes).trim().to_owned()))
}
