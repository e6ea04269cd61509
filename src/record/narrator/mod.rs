//! Keeps the log of a game: its lines so far, who may read them yet, and how much they take.

mod cards;
mod events;
mod sums;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::cards::CardRun;
use super::log::{Detail, Entry, Line, LineKind, Secret, Viewer};
use crate::compile::Program;
use crate::diagnostic::{Diagnostic, words};
use crate::engine::{Position, State};
use crate::syntax::tree::Holder;

/// What a line takes besides its text. It is no `size_of`, so that a game fits on every machine or on none.
const LINE_BYTES: usize = 200;
/// A unit of the engine's work takes about as long as recording this many bytes.
const BYTES_PER_WORK: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Narrator {
    /// Copies of a game share them, so that a long one is cheap to hand to another thread.
    entries: Vec<Arc<Entry>>,
    sentences: Vec<String>,
    /// The fields that have a label, by the first slot of their column.
    labelled: BTreeMap<usize, usize>,
    /// By the slot of each choice of ways. There are none in a game with secrets, where a term could give one away.
    sums: Arc<BTreeMap<usize, sums::Sum>>,
    most_bytes: usize,
    at: Checkpoint,
}

/// All of the narrator but its finished lines.
#[derive(Clone, Debug, Default)]
pub(super) struct Checkpoint {
    entries: usize,
    moves_made: usize,
    /// Cards that are passing between the same two piles, to be told in one line.
    cards: Option<CardRun>,
    /// The entry of a choice among concealed cards, which the line that lays them down can stand in for.
    cards_chosen: Option<usize>,
    /// Where the `together` that is running began.
    sealed_from: Option<usize>,
    together: Option<Together>,
    /// As the latest round began.
    is_qualifying: bool,
    /// The way that was last chosen, and how its length came about.
    explanation: Option<(i32, String)>,
    /// The first fault that has left a `?` in the log.
    hidden_fault: Option<Diagnostic>,
    /// What the record has taken so far.
    bytes: usize,
}

/// How far a `together` has got.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Together {
    /// Whose part is running.
    pub seat: usize,
    /// The moves that had been made when it began, and when this part did.
    pub began_at: usize,
    pub part_began_at: usize,
    /// The instruction that ends one part and begins the next.
    pub next_part_at: usize,
}

impl Narrator {
    pub fn new(program: &Program) -> Self {
        let sentences = program.rule_summaries().into_iter().map(|(rule, _)| rule.sentence).collect();
        let model = program.model();
        let track = program.track().map(|track| format!(" at {}", track.name())).unwrap_or_default();
        let seats = words::join(program.setup.seats.iter().map(|seat| &seat.name), "and");
        let title = Line {
            kind: LineKind::Heading,
            text: format!("{}{track}, with {seats}", model.title),
            rule: None,
            location: model.location(Default::default()),
            seat: None,
            piece: None,
            moves_made: 0,
            detail: Detail::None,
            explanation: None,
        };
        // With no pieces, a field of theirs has an empty column, which begins where another does.
        let labelled = model.fields.iter().enumerate().filter(|(_, field)| {
            field.label.is_some() && (field.holder != Holder::Piece || !program.tables.pieces.is_empty())
        });
        let labelled = labelled.map(|(index, _)| (program.layout.fields[index].index(), index)).collect();
        Self {
            entries: vec![Arc::new(Entry { line: title, secret: None, is_for_players: false })],
            sentences,
            labelled,
            sums: Arc::new(if program.conceals_anything() { BTreeMap::new() } else { sums::sums(program) }),
            most_bytes: program.rules.budgets.record_bytes,
            at: Checkpoint::default(),
        }
    }

    /// Counts toward the limit of a record. Beyond it nothing more is told, and the next pause is refused.
    pub fn count(&mut self, bytes: usize) {
        self.at.bytes = self.at.bytes.saturating_add(bytes);
    }

    /// The time that the record has taken, in the engine's units.
    pub fn work(&self) -> usize {
        self.at.bytes / BYTES_PER_WORK
    }

    pub fn hidden_fault(&self) -> Option<&Diagnostic> {
        self.at.hidden_fault.as_ref()
    }

    fn is_full(&self) -> bool {
        self.at.bytes > self.most_bytes
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { entries: self.entries.len(), ..self.at.clone() }
    }

    pub fn go_back(&mut self, checkpoint: Checkpoint) {
        self.entries.truncate(checkpoint.entries);
        self.at = checkpoint;
    }

    pub fn begin_move(&mut self, moves_made: usize) {
        self.at.moves_made = moves_made;
        self.at.entries = self.entries.len();
    }

    pub fn together(&self) -> Option<Together> {
        self.at.together
    }

    /// A seat's part of a `together` begins; with no seat, all have ended.
    fn begin_part(&mut self, seat: Option<usize>, position: Position<'_>) {
        self.at.sealed_from = seat.and(self.at.sealed_from.or(Some(self.entries.len())));
        self.at.together = seat.map(|seat| Together {
            seat,
            began_at: self.at.together.map_or(self.at.moves_made, |together| together.began_at),
            part_began_at: self.at.moves_made,
            next_part_at: position.at,
        });
    }

    pub fn entries_before_move(&self, moves: usize) -> usize {
        self.entries.partition_point(|entry| entry.line.moves_made < moves)
    }

    /// The move of the last line that everybody may read.
    pub fn last_move_told(&self) -> usize {
        let told = &self.entries[..self.at.sealed_from.unwrap_or(self.entries.len())];
        told.iter().rev().find_map(|entry| entry.read_by(Viewer::Onlooker)).map_or(0, |line| line.moves_made)
    }

    pub fn read(&self, viewer: Viewer, from: usize) -> (Vec<Line>, usize) {
        let end = self.at.sealed_from.unwrap_or(self.entries.len());
        (self.entries[from.min(end)..end].iter().filter_map(|entry| entry.read_by(viewer)).collect(), end)
    }

    /// Finishes whatever the pause has finished.
    pub fn paused(&mut self, program: &Program, state: &State) -> Result<(), Diagnostic> {
        if self.is_full() {
            let error = Diagnostic::error("this game has grown too long to record")
                .hint("does a `repeat` lack its `break`, or the game its `end`?");
            let location = self.entries.last().map(|entry| entry.line.location.clone());
            return Err(Diagnostic { location, ..error });
        }
        let position = state.position(program);
        if !self.at.cards.as_ref().is_some_and(|run| run.goes_on_with(state.chance(program))) {
            self.tell_cards(position);
        }
        if position.is_over() {
            self.result(position);
        }
        Ok(())
    }

    fn line(&self, kind: LineKind, text: String, position: Position<'_>) -> Line {
        let (model, origin) = (position.program.model(), position.program.origins[position.at]);
        Line {
            kind,
            text,
            rule: origin.rule.map(|rule| model.rules[rule].name.clone()),
            location: model.location(origin.span),
            seat: position.acting_seat(),
            piece: position.acting_piece(),
            moves_made: self.at.moves_made,
            detail: Detail::None,
            explanation: None,
        }
    }

    fn add(&mut self, line: Line, secret: Option<Secret>) {
        let details = match &line.detail {
            Detail::Cards(labels) => labels.iter().map(|label| 32 + label.len()).sum(),
            Detail::Path(squares) => 4 * squares.len(),
            _ => 0,
        };
        self.count(LINE_BYTES + line.text.len() + details);
        self.entries.push(Arc::new(Entry { line, secret, is_for_players: false }));
    }

    fn last_entry(&mut self) -> Option<&mut Entry> {
        self.entries.last_mut().map(Arc::make_mut)
    }

    fn tell(&mut self, kind: LineKind, text: String, position: Position<'_>) {
        self.add(self.line(kind, text, position), None);
    }
}
