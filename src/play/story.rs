//! Tells a log as a story, a turn to a passage. The lines themselves stay as they are, for whoever wants them all.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Citation;
use super::places::{place, with_plain_places};
use crate::diagnostic::words;
use crate::record::{Detail, Line, LineKind, TableView};
use crate::track::Track;

/// More cards than this at once are being dealt or sorted, not played.
pub const MOST_CARDS_PLAYED: usize = 6;

/// A turn, a heading or a result, in a few sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    /// None if all its lines fold away.
    pub sentences: Vec<(Voice, String)>,
    /// Whose turn it is.
    pub seat: Option<usize>,
    pub is_heading: bool,
    /// The lines that it tells.
    pub lines: Range<usize>,
}

/// What a sentence tells of, so that a screen can set it apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Deed,
    Rule,
    Change,
    Loss,
}

impl Passage {
    pub fn text(&self) -> String {
        self.sentences.iter().map(|(_, sentence)| sentence.as_str()).collect::<Vec<_>>().join(" ")
    }
}

/// A seat and its piece.
type Actor = (Option<usize>, Option<usize>);

pub fn story(log: &[Line<Citation>], table: &TableView, track: Option<&Track>) -> Vec<Passage> {
    let mut passages = Vec::new();
    let mut rules_told = BTreeSet::new();
    let mut first = 0;
    while let Some(opening) = log.get(first) {
        let actor = (opening.seat, opening.piece);
        let end = (first + 1..log.len()).find(|at| !goes_on(opening, log, *at, table)).unwrap_or(log.len());
        let name =
            actor.1.map(|piece| &table.pieces[piece].name).or(actor.0.map(|seat| &table.players[seat].name));
        let lines = &log[first..end];
        let is_turn = !matches!(opening.kind, LineKind::Heading | LineKind::Result);
        let sentences = if is_turn {
            Teller {
                actor,
                name: name.map_or("", String::as_str),
                track,
                clauses: Vec::new(),
                sentences: Vec::new(),
                is_named: false,
            }
            .tell(lines, &mut rules_told)
        } else {
            rules_told.clear();
            vec![(Voice::Deed, lines.iter().map(as_a_heading).collect::<Vec<_>>().join(", "))]
        };
        passages.push(Passage {
            sentences,
            seat: opening.seat.filter(|_| is_turn),
            is_heading: opening.kind == LineKind::Heading,
            lines: first..end,
        });
        first = end;
    }
    passages
}

fn as_a_heading(line: &Line<Citation>) -> &str {
    let ends_a_run = line.detail == Detail::NewRace { after_qualifying: true };
    if ends_a_run { "End of the qualifying run" } else { &line.text }
}

fn is_by_same_actor(one: &Line<Citation>, other: &Line<Citation>) -> bool {
    other.seat == one.seat && (other.piece == one.piece || other.piece.is_none())
}

/// Whether the line `at` belongs to the passage that `opening` began.
///
/// What befalls others belongs to the turn in which it happens. Their own acts, and their rules, begin another.
fn goes_on(opening: &Line<Citation>, log: &[Line<Citation>], at: usize, table: &TableView) -> bool {
    let line = &log[at];
    let is_same_actor = is_by_same_actor(opening, line);
    match (opening.kind, line.kind) {
        (LineKind::Heading, _) | (_, LineKind::Heading) => false,
        (LineKind::Result, _) | (_, LineKind::Result) => opening.kind == line.kind,
        (_, LineKind::Remark) => true,
        _ if is_same_actor => true,
        (_, LineKind::Choice | LineKind::Roll | LineKind::Move | LineKind::Rule) => false,
        (_, LineKind::Cards) => line.seat.is_none(),
        _ if opening.seat.is_none() => false,
        _ if line.seat.is_none() => true,
        // Words announce a turn, as "Blue plays 5" does, unless they tell of harm from a turn that has yet to end.
        (_, LineKind::Say) => {
            let before = &log[at - 1];
            let has_ended =
                is_by_same_actor(opening, before) && matches!(before.kind, LineKind::Move | LineKind::Field);
            !has_ended
                && log.get(at + 1).is_some_and(|next| matches!(next.kind, LineKind::Field | LineKind::Leave))
        }
        // The choice of a way has no line, so a move may begin with what it changes.
        (_, LineKind::Field) => line.moves_made == log[at - 1].moves_made && !leads_to_own_move(&log[at..]),
        (_, LineKind::Leave) => line.piece.is_some_and(|piece| table.pieces[piece].retired),
    }
}

/// Whether these lines begin with changes to one piece, which then moves.
fn leads_to_own_move(lines: &[Line<Citation>]) -> bool {
    let mut own = lines.iter().take_while(|line| is_by_same_actor(&lines[0], line));
    own.find(|line| line.kind != LineKind::Field).is_some_and(|line| line.kind == LineKind::Move)
}

struct Teller<'a> {
    actor: Actor,
    name: &'a str,
    track: Option<&'a Track>,
    /// What the actor does in the sentence that is being made.
    clauses: Vec<String>,
    sentences: Vec<(Voice, String)>,
    /// Whether the passage has said who acts.
    is_named: bool,
}

impl Teller<'_> {
    /// `rules_told` holds the rules that this round has already spelt out.
    fn tell<'l>(
        mut self,
        lines: &'l [Line<Citation>],
        rules_told: &mut BTreeSet<&'l String>,
    ) -> Vec<(Voice, String)> {
        let mut told: Option<&Line<Citation>> = None;
        for (index, line) in lines.iter().enumerate() {
            let (before, after) = (&lines[..index], &lines[index + 1..]);
            let rule = line.rule.as_ref().filter(|_| line.kind == LineKind::Rule);
            // What a rule does speaks for it the second time, if there is anything to tell of that.
            let is_retold = rule.is_some_and(|rule| !rules_told.insert(rule))
                && after.first().is_some_and(|next| next.rule == line.rule && !folds_away(next, Some(line)));
            if !is_retold
                && !folds_away(line, before.last())
                && !repeats_a_choice(line, before)
                && !is_placed_again(line, after.first())
                && !only_asks_for_a_roll(line, after.first())
            {
                self.add(line, told.replace(line), after);
            }
        }
        self.end_sentence();
        self.sentences
    }

    fn add(&mut self, line: &Line<Citation>, before: Option<&Line<Citation>>, after: &[Line<Citation>]) {
        let text = self.in_plain_words(line);
        let after_name = text
            .strip_prefix(self.name)
            .filter(|_| !self.name.is_empty() && (line.seat, line.piece) == self.actor);
        let is_deed =
            !matches!(line.kind, LineKind::Say | LineKind::Remark | LineKind::Rule | LineKind::Field);
        if let Some(deed) = after_name.and_then(|rest| rest.strip_prefix(' ')).filter(|_| is_deed) {
            let deed = deed.strip_suffix('.').unwrap_or(deed);
            let is_another_die =
                line.kind == LineKind::Roll && before.is_some_and(|before| before.kind == LineKind::Roll);
            match (self.clauses.last_mut(), deed.split_once(' ')) {
                (Some(rolls), Some((_, face))) if is_another_die => {
                    *rolls = format!("{} and {face}", rolls.replace(" and ", ", "));
                }
                _ if line.kind == LineKind::Cards => {
                    let as_told = || deed.replace(&format!(" {}'s ", self.name), " their ");
                    let clause = played_for_a_move(line, deed, after).unwrap_or_else(as_told);
                    self.clauses.push(clause);
                }
                _ => self.clauses.push(deed.to_owned()),
            }
            if line.kind == LineKind::Move {
                self.end_sentence();
            }
            return;
        }
        self.end_sentence();
        let (voice, without_name) = match line.kind {
            LineKind::Rule => (Voice::Rule, after_name.and_then(|rest| rest.strip_prefix(": "))),
            LineKind::Field => {
                let is_loss = matches!(line.detail, Detail::Change { is_loss: true, .. });
                let voice = if is_loss { Voice::Loss } else { Voice::Change };
                (voice, after_name.and_then(|rest| rest.strip_prefix("'s ")))
            }
            _ => (Voice::Deed, None),
        };
        let sentence = without_name.filter(|_| self.is_named).map_or_else(|| text.clone(), capitalised);
        self.sentences
            .push((voice, if voice == Voice::Rule { words::in_singular(&sentence) } else { sentence }));
        self.is_named |= after_name.is_some();
    }

    /// A move names its place as a player sees it, and ends with its sum.
    fn in_plain_words(&self, line: &Line<Citation>) -> String {
        let Some(track) = self.track else { return line.text.clone() };
        if let Detail::OnSquare { square, label, is_there } = &line.detail {
            return format!("{} on {}.", words::there_or_not(label, *is_there), place(track, *square));
        }
        let Detail::Path(path) = &line.detail else { return with_plain_places(track, &line.text) };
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
            [one, other] if one.split(' ').next() == other.split(' ').next() => {
                format!("{one}, then {other}")
            }
            _ => words::join(&clauses, "and"),
        };
        self.sentences.push((Voice::Deed, format!("{} {deeds}.", self.name)));
        self.is_named = true;
    }
}

/// A pick that was none, and cards that only pass between piles: unseen, in nobody's hands, by the handful, or straight back.
fn folds_away(line: &Line<Citation>, before: Option<&Line<Citation>>) -> bool {
    let is_put_back =
        before.is_some_and(|before| before.detail == line.detail && before.moves_made == line.moves_made);
    let are_played = matches!(&line.detail, Detail::Cards(cards) if cards.len() <= MOST_CARDS_PLAYED);
    line.detail == Detail::OnlyOption
        || line.kind == LineKind::Cards && (!are_played || line.seat.is_none() || is_put_back)
}

/// A field that only takes the value that was just chosen, as in "chooses 2nd. Gear: 2nd."
fn repeats_a_choice(line: &Line<Citation>, before: &[Line<Citation>]) -> bool {
    let Some((field, change)) = line.text.rsplit_once(": ").filter(|_| line.kind == LineKind::Field) else {
        return false;
    };
    let value = change.split_once(" (was ").map_or(change.trim_end_matches('.'), |(value, _)| value);
    let choice = before.iter().rfind(|earlier| earlier.kind == LineKind::Choice);
    let Some((_, chosen)) = choice.and_then(|choice| choice.text.split_once(" chooses ")) else {
        return false;
    };
    let chosen = chosen.split_once(" (").map_or(chosen.trim_end_matches('.'), |(chosen, _price)| chosen);
    // A bare number may be the same by chance, so it must come with the field's name.
    match value.parse::<i32>() {
        Ok(_) => format!("{field} {value}").ends_with(&format!("'s {chosen}")),
        Err(_) => value == chosen,
    }
}

/// "plays 8" for "puts 8 into the discards", if the cards come from the actor's hand and a move is the next thing to come of them.
fn played_for_a_move(line: &Line<Citation>, deed: &str, after: &[Line<Citation>]) -> Option<String> {
    let Detail::Cards(cards) = &line.detail else { return None };
    let cards = words::join_some(cards, "and");
    let next = after.iter().find(|later| matches!(later.kind, LineKind::Move | LineKind::Cards))?;
    (next.kind == LineKind::Move && deed.starts_with(&format!("puts {cards} into ")))
        .then(|| format!("plays {cards}"))
}

fn is_placed_again(line: &Line<Citation>, next: Option<&Line<Citation>>) -> bool {
    let places = |line: &Line<Citation>| line.kind == LineKind::Move && line.text.contains(" starts on ");
    places(line) && next.is_some_and(|next| places(next) && next.piece == line.piece)
}

/// As in "chooses "Roll" and rolls 5".
fn only_asks_for_a_roll(line: &Line<Citation>, next: Option<&Line<Citation>>) -> bool {
    line.kind == LineKind::Choice
        && line.text.ends_with(" \"Roll\".")
        && next.is_some_and(|next| next.kind == LineKind::Roll)
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}
