//! What the terminal and the JSON table have in common.

use std::io::{self, BufRead, Read};

use super::Outcome;
use crate::record::{Championship, Game};

/// The side of the table that shows the game and asks the people.
pub(super) trait Host {
    /// Tells whatever has happened since it last told.
    fn catch_up(&mut self, game: &Game) -> Outcome;
    fn choose(&mut self, game: &Game) -> Outcome<Answer>;
    fn roll(&mut self, _game: &Game) -> Outcome<Answer> {
        Ok(Answer::Seeded)
    }
    /// The game has gone back, or a new one begins.
    fn start_over(&mut self, game: &Game, undone: bool) -> Outcome;
    fn conclude(&mut self, game: &Game) -> Outcome;
    fn standings(&mut self, championship: &Championship) -> Outcome;
}

pub(super) enum Answer {
    Index(usize),
    Seeded,
    Undo,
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
