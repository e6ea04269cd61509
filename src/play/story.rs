//! Tells a log as a story, a turn to a passage. The lines themselves stay as they are, for whoever wants them all.

use std::ops::Range;

use super::Citation;
use super::places::place;
use crate::diagnostic::words;
use crate::record::{Detail, Line, LineKind, TableView};
use crate::track::Track;

/// A turn, a heading or a result, in a few sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    /// Empty if all its lines fold away.
    pub text: String,
    /// Whose turn it is.
    pub seat: Option<usize>,
    pub is_heading: bool,
    /// The lines that it tells.
    pub lines: Range<usize>,
}

/// A seat and its piece.
type Actor = (Option<usize>, Option<usize>);

pub fn story(log: &[Line<Citation>], table: &TableView, track: Option<&Track>) -> Vec<Passage> {
    let mut passages = Vec::new();
    let mut first = 0;
    while let Some(opening) = log.get(first) {
        let actor = (opening.seat, opening.piece);
        let length = log[first + 1..].iter().take_while(|line| goes_on(opening, line)).count() + 1;
        let name =
            actor.1.map(|piece| &table.pieces[piece].name).or(actor.0.map(|seat| &table.players[seat].name));
        let lines = &log[first..first + length];
        let text = match opening.kind {
            LineKind::Heading => opening.text.clone(),
            LineKind::Result => lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(", "),
            _ => Teller {
                actor,
                name: name.map_or("", String::as_str),
                track,
                clauses: Vec::new(),
                sentences: Vec::new(),
                is_named: false,
            }
            .tell(lines),
        };
        let is_turn = !matches!(opening.kind, LineKind::Heading | LineKind::Result);
        passages.push(Passage {
            text,
            seat: opening.seat.filter(|_| is_turn),
            is_heading: opening.kind == LineKind::Heading,
            lines: first..first + length,
        });
        first += length;
    }
    passages
}

/// What befalls others belongs to the turn in which it happens. Their own acts, and their rules, begin another.
fn goes_on(opening: &Line<Citation>, line: &Line<Citation>) -> bool {
    let is_same_actor = line.seat == opening.seat && (line.piece == opening.piece || line.piece.is_none());
    match (opening.kind, line.kind) {
        (LineKind::Heading, _) | (_, LineKind::Heading) => false,
        (LineKind::Result, _) | (_, LineKind::Result) => opening.kind == line.kind,
        (_, LineKind::Choice | LineKind::Roll | LineKind::Move | LineKind::Rule) => is_same_actor,
        (_, LineKind::Cards) => is_same_actor || line.seat.is_none(),
        (_, LineKind::Say | LineKind::Field | LineKind::Leave) => is_same_actor || opening.seat.is_some(),
    }
}

struct Teller<'a> {
    actor: Actor,
    name: &'a str,
    track: Option<&'a Track>,
    /// What the actor does in the sentence that is being made.
    clauses: Vec<String>,
    sentences: Vec<String>,
    /// Whether the passage has said who acts.
    is_named: bool,
}

impl Teller<'_> {
    fn tell(mut self, lines: &[Line<Citation>]) -> String {
        for (index, line) in lines.iter().enumerate() {
            let before = lines[..index].last();
            if !folds_away(line, before) {
                self.add(line, before);
            }
        }
        self.end_sentence();
        self.sentences.join(" ")
    }

    fn add(&mut self, line: &Line<Citation>, before: Option<&Line<Citation>>) {
        let text = self.in_plain_words(line);
        let after_name = text
            .strip_prefix(self.name)
            .filter(|_| !self.name.is_empty() && (line.seat, line.piece) == self.actor);
        let is_deed = !matches!(line.kind, LineKind::Say | LineKind::Rule | LineKind::Field);
        if let Some(deed) = after_name.and_then(|rest| rest.strip_prefix(' ')).filter(|_| is_deed) {
            let deed = deed.strip_suffix('.').unwrap_or(deed);
            let is_another_die =
                line.kind == LineKind::Roll && before.is_some_and(|before| before.kind == LineKind::Roll);
            match (self.clauses.last_mut(), deed.split_once(' ')) {
                (Some(rolls), Some((_, face))) if is_another_die => *rolls += &format!(" and {face}"),
                _ => self.clauses.push(deed.to_owned()),
            }
            if line.kind == LineKind::Move {
                self.end_sentence();
            }
            return;
        }
        self.end_sentence();
        let without_name = match line.kind {
            LineKind::Rule => after_name.and_then(|rest| rest.strip_prefix(": ")),
            LineKind::Field => after_name.and_then(|rest| rest.strip_prefix("'s ")),
            _ => None,
        };
        self.sentences.push(without_name.filter(|_| self.is_named).map_or_else(|| text.clone(), capitalised));
        self.is_named |= after_name.is_some();
    }

    /// A move names its place as a player sees it, and ends with its sum.
    fn in_plain_words(&self, line: &Line<Citation>) -> String {
        let (Detail::Path(path), Some(track)) = (&line.detail, self.track) else { return line.text.clone() };
        let Some(&end) = path.last() else { return line.text.clone() };
        let Some((before, after)) = line.text.rsplit_once(track.square_name(end)) else {
            return line.text.clone();
        };
        let sum = line.explanation.as_ref().map(|sum| format!(": {sum}")).unwrap_or_default();
        format!("{before}{}{}{sum}.", place(track, end), after.strip_suffix('.').unwrap_or(after))
    }

    fn end_sentence(&mut self) {
        let clauses = std::mem::take(&mut self.clauses);
        let deeds = match &clauses[..] {
            [] => return,
            [first @ .., last]
                if !first.is_empty() && clauses.iter().any(|clause| clause.contains(" and ")) =>
            {
                format!("{}, then {last}", first.join(", "))
            }
            _ => words::join(&clauses, "and"),
        };
        self.sentences.push(format!("{} {deeds}.", self.name));
        self.is_named = true;
    }
}

/// A pick that was none, and cards that only pass between piles: unseen, in nobody's hands, or straight back.
fn folds_away(line: &Line<Citation>, before: Option<&Line<Citation>>) -> bool {
    let is_put_back =
        before.is_some_and(|before| before.detail == line.detail && before.moves_made == line.moves_made);
    line.detail == Detail::OnlyOption
        || line.kind == LineKind::Cards && (line.detail == Detail::None || line.seat.is_none() || is_put_back)
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}
