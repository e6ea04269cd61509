//! Keeps a save up to date by changing only its end, so that a long game costs no more to save than a short one.

use super::Match;
use crate::diagnostic::Diagnostic;
use crate::limits;

/// The room for the number of moves, which ends the first line.
const COUNT_DIGITS: usize = 10;

/// Follows one [`Match`], and says what to change in the file that holds it.
#[derive(Debug, Default)]
pub struct GrowingSave {
    /// The race that the file holds, once there is a file.
    race: Option<usize>,
    /// How often the match had gone back at the last look.
    rewinds: usize,
    /// How many notes the file holds. They are in its first line, so one more means writing it anew.
    notes: usize,
    count_at: usize,
    /// The length of the file with no moves, with one, and so on.
    lengths: Vec<usize>,
}

/// How to bring a save up to date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveUpdate {
    Whole(String),
    Edits(Vec<SaveEdit>),
}

/// One change to a save. If they are made in order, the file opens wherever they stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveEdit {
    /// Writes over the bytes from `at` on, or adds to the end.
    Write { at: usize, text: String },
    /// Cuts the file to this length.
    Cut(usize),
}

impl GrowingSave {
    /// The bytes in the file once all edits so far are made.
    pub fn length(&self) -> usize {
        self.lengths.last().copied().unwrap_or(0)
    }

    /// What has changed since the last call. It refuses to let the file grow too large to open.
    pub fn update(&mut self, play: &Match) -> Result<SaveUpdate, Diagnostic> {
        let update = if self.race == Some(play.series.race()) && self.notes == play.notes.len() {
            SaveUpdate::Edits(self.changes(play))
        } else {
            SaveUpdate::Whole(self.begin(play))
        };
        self.rewinds = play.rewinds.len();
        if self.length() > limits::SAVE_BYTES {
            self.race = None;
            return Err(Diagnostic::error("this championship has grown too long to save")
                .hint("play fewer races in one go"));
        }
        Ok(update)
    }

    fn begin(&mut self, play: &Match) -> String {
        let moves = play.game.moves_made();
        let mut text = play.save();
        let brace = text.find("}\n").expect("a save begins with a line of JSON");
        self.count_at = brace - moves.to_string().len();
        text.replace_range(self.count_at..brace, &count(moves));
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        self.lengths = line_ends[line_ends.len() - 1 - moves..].to_vec();
        self.race = Some(play.series.race());
        self.notes = play.notes.len();
        text
    }

    /// The count never promises more moves than the file holds.
    fn changes(&mut self, play: &Match) -> Vec<SaveEdit> {
        let saved = self.lengths.len() - 1;
        let kept = play.rewinds[self.rewinds..].iter().map(|rewind| rewind.moves).fold(saved, usize::min);
        let made = play.game.moves_made();
        let mut edits = Vec::new();
        if kept < saved {
            self.lengths.truncate(kept + 1);
            edits.push(SaveEdit::Write { at: self.count_at, text: count(kept) });
            edits.push(SaveEdit::Cut(self.length()));
        }
        if kept < made {
            let at = self.length();
            let mut text = String::new();
            for index in kept..made {
                text += &play.game.saved_move(index);
                self.lengths.push(at + text.len());
            }
            edits.push(SaveEdit::Write { at, text });
            edits.push(SaveEdit::Write { at: self.count_at, text: count(made) });
        }
        edits
    }
}

fn count(moves: usize) -> String {
    format!("{moves:<COUNT_DIGITS$}")
}
