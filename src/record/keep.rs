//! "Keep this as a test": writes the game so far as an `example`.

use super::moves::quoted;
use super::{Game, Status, Viewer};
use crate::syntax::tree::Feed;

/// Moves of one kind go on one line until it is about this long.
const LINE_WIDTH: usize = 100;

impl Game {
    /// An `example` that makes this game's moves and expects what they have led to, to add to its rules file.
    ///
    /// `track` is how that file should name the track, if that is not its own default.
    pub fn as_example(&self, title: &str, track: Option<&str>) -> String {
        self.example_expecting(title, track, self.facts())
    }

    pub(super) fn example_expecting(&self, title: &str, track: Option<&str>, facts: Vec<String>) -> String {
        let mut lines = vec![format!("players {}", self.program.seats())];
        lines.extend(track.map(|track| format!("track {}", quoted(track))));
        for (name, value) in &self.setup().settings {
            let is_number = self
                .program
                .model()
                .options
                .iter()
                .any(|option| option.name == *name && option.bounds.is_some());
            lines.push(format!(
                "given {name} = {}",
                if is_number { value.to_string() } else { (*value != 0).to_string() }
            ));
        }
        for (feed, word) in [(Feed::Draws, "draws"), (Feed::Rolls, "rolls"), (Feed::Picks, "picks")] {
            let first = lines.len();
            for made in self.moves[..self.made].iter().filter(|made| made.feed == feed) {
                match lines[first..].last_mut().filter(|line| line.len() < LINE_WIDTH - 30) {
                    Some(line) => *line += &format!(", {}", made.spelling),
                    None => lines.push(format!("{word} {}", made.spelling)),
                }
            }
        }
        lines.extend(facts.into_iter().map(|fact| format!("expect {fact}")));
        format!("example {} from setup {{\n  {}\n}}\n", quoted(title), lines.join("\n  "))
    }

    fn facts(&self) -> Vec<String> {
        let view = self.view(Viewer::Referee);
        let numbers = |owner: &str, fields: &[super::FieldView]| -> Vec<String> {
            fields
                .iter()
                .filter_map(|field| Some(format!("{owner}{} == {}", field.name, field.number?)))
                .collect()
        };
        let mut facts = vec![format!("round_number == {}", view.round)];
        facts.extend(numbers("", &view.fields));
        for (seat, player) in view.players.iter().enumerate() {
            facts.extend(numbers(&format!("player{}.", seat + 1), &player.fields));
            facts.extend(player.rank.map(|rank| format!("player{}.rank == {rank}", seat + 1)));
        }
        for (piece, known) in view.pieces.iter().zip(&self.program.tables.pieces) {
            let square = piece
                .square
                .zip(self.track())
                .map_or("none".to_owned(), |(square, track)| quoted(track.square_name(square)));
            facts.push(format!("{key}.square == {square} and {key}.laps == {}", piece.laps, key = known.key));
            facts.extend(numbers(&format!("{}.", known.key), &piece.fields));
        }
        facts.extend((self.status() == Status::Over).then(|| "game_over".to_owned()));
        facts
    }
}
