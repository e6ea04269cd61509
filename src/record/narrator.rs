//! Turns events into the lines of the log.

use super::log::{Detail, Entry, Line, LineKind, Secret, Viewer};
use crate::check::types::{NONE, Type};
use crate::compile::Program;
use crate::diagnostic::words;
use crate::engine::{Chance, Event, Position, State, Watcher};
use crate::syntax::tree::{Holder, Visibility};

/// A loop that talks without end must not fill the memory before the engine stops it.
const LINES_IN_A_MOVE: usize = 20_000;

#[derive(Clone, Debug)]
pub(super) struct Narrator {
    entries: Vec<Entry>,
    sentences: Vec<String>,
    at: Checkpoint,
}

/// All of the narrator but its finished lines.
#[derive(Clone, Debug, Default)]
pub(super) struct Checkpoint {
    entries: usize,
    moves_made: usize,
    /// Cards that are passing between the same two piles, to be told in one line.
    cards: Option<CardRun>,
    /// Where the `together` that is running began.
    sealed_from: Option<usize>,
}

#[derive(Clone, Debug)]
struct CardRun {
    drawn: bool,
    from: Option<usize>,
    into: Option<usize>,
    cards: Vec<i32>,
    line: Line,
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
        };
        Self { entries: vec![Entry { line: title, secret: None }], sentences, at: Checkpoint::default() }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { entries: self.entries.len(), ..self.at.clone() }
    }

    pub fn go_back(&mut self, checkpoint: Checkpoint) {
        self.entries.truncate(checkpoint.entries);
        self.at = checkpoint;
    }

    pub fn begin_move(&mut self, moves_made: usize) {
        (self.at.moves_made, self.at.entries) = (moves_made, self.entries.len());
    }

    pub fn read(&self, viewer: Viewer, from: usize) -> (Vec<Line>, usize) {
        let end = self.at.sealed_from.unwrap_or(self.entries.len());
        (self.entries[from.min(end)..end].iter().filter_map(|entry| entry.read_by(viewer)).collect(), end)
    }

    /// Finishes whatever the pause has finished.
    pub fn paused(&mut self, program: &Program, state: &State) {
        let position = state.position(program);
        let goes_on = |run: &CardRun| {
            run.drawn
                && run
                    .from
                    .is_some_and(|from| state.chance(program) == Some(Chance::Draw { from, into: run.into }))
        };
        if !self.at.cards.as_ref().is_some_and(goes_on) {
            self.tell_cards(position);
        }
        if position.is_over() {
            self.result(position);
        }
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
        }
    }

    fn add(&mut self, line: Line) {
        self.entries.push(Entry { line, secret: None });
    }

    fn tell(&mut self, kind: LineKind, text: String, position: Position<'_>) {
        self.add(self.line(kind, text, position));
    }

    fn about_piece(
        &mut self,
        kind: LineKind,
        piece: usize,
        does: &str,
        detail: Detail,
        position: Position<'_>,
    ) {
        let text = format!("{} {does}.", position.program.tables.pieces[piece].name);
        self.add(Line {
            piece: Some(piece),
            seat: position.owner(piece),
            detail,
            ..self.line(kind, text, position)
        });
    }

    fn moved(&mut self, piece: usize, way: Option<i32>, position: Position<'_>) {
        let square = position.square(piece).map_or(NONE, |square| square.0 as i32);
        let name = position.show(square, &Type::Square, None);
        let (does, path) = match way.map(|way| (position.way(way), position.show_tallies(way))) {
            None => (format!("is moved to {name}"), position.square(piece).into_iter().collect()),
            Some((way, tallies)) if way.steps() == 0 => {
                (format!("stays on {name}{tallies}"), vec![way.start()])
            }
            Some((way, tallies)) => (
                format!("moves {} to {name}{tallies}", way.steps()),
                [way.start()].into_iter().chain(way.path()).collect(),
            ),
        };
        self.about_piece(LineKind::Move, piece, &does, Detail::Path(path), position);
    }

    fn rolled(&mut self, die: usize, face: i32, position: Position<'_>) {
        let dice = &position.program.model().dice;
        let face = position.show(face, dice[die].faces.ty.item(), None);
        let which = if dice.len() > 1 { format!(" ({})", dice[die].label) } else { String::new() };
        let text = match position.actor_name() {
            Some(who) => format!("{who} rolls {face}{which}."),
            None => format!("The die shows {face}{which}."),
        };
        self.add(Line {
            detail: Detail::Die { die: dice[die].label.clone(), face },
            ..self.line(LineKind::Roll, text, position)
        });
    }

    fn chose(&mut self, choice: usize, option: i32, forced: bool, position: Position<'_>) {
        let choice = &position.program.tables.choices[choice];
        let (seat, piece) = (position.get(choice.seat), choice.piece.map(|piece| position.get(piece)));
        let who = piece.map_or_else(
            || position.show(seat, &Type::Player, None),
            |piece| position.show(piece, &Type::Piece(None), None),
        );
        let option = match (position.show_option(choice, option), &choice.ty) {
            // The move that follows says it all.
            (_, Type::Way(_)) => return,
            (entry, _) if !choice.entries.is_empty() => format!("\"{entry}\""),
            (number, Type::Number | Type::Truth) if choice.unit.is_none() => {
                format!("{} {number}", choice.subject.replace('_', " "))
            }
            (option, _) => option,
        };
        let text = format!("{who} {} {option}.", if forced { "can only choose" } else { "chooses" });
        let line = Line {
            seat: Some(seat as usize),
            piece: piece.map(|piece| piece as usize),
            ..self.line(LineKind::Choice, text, position)
        };
        self.entries.push(Entry {
            line,
            secret: choice.private.then_some(Secret { known_to: [Some(seat as usize), None], cover: None }),
        });
    }

    fn stored(&mut self, column: usize, of: i32, old: i32, position: Position<'_>) {
        let program = position.program;
        let mut fields = program.model().fields.iter().zip(&program.layout.fields);
        let Some((field, first)) = fields.rfind(|(_, first)| first.index() == column) else { return };
        let new = position.get(first.plus(of as usize));
        let Some(label) = field.label.as_ref().filter(|_| new != old) else { return };
        let show = |value| position.show(value, &field.ty, field.unit);
        let change = if field.ty == Type::Number && old != NONE {
            format!("{} (was {})", show(new), show(old))
        } else {
            show(new)
        };
        let owner = match field.holder {
            Holder::State => return self.tell(LineKind::Field, format!("{label}: {change}."), position),
            Holder::Player => Type::Player,
            Holder::Piece => Type::Piece(None),
            Holder::Square => Type::Square,
        };
        let text =
            format!("{}'s {}: {change}.", position.show(of, &owner, None), words::within_sentence(label));
        self.tell(LineKind::Field, text, position);
    }

    fn card_passed(
        &mut self,
        drawn: bool,
        card: i32,
        from: Option<usize>,
        into: Option<usize>,
        position: Position<'_>,
    ) {
        match &mut self.at.cards {
            Some(run) if (run.drawn, run.from, run.into) == (drawn, from, into) => run.cards.push(card),
            _ => {
                self.tell_cards(position);
                self.at.cards = Some(CardRun {
                    drawn,
                    from,
                    into,
                    cards: vec![card],
                    line: self.line(LineKind::Cards, String::new(), position),
                });
            }
        }
    }

    fn tell_cards(&mut self, position: Position<'_>) {
        let Some(CardRun { drawn, from, into, cards, line }) = self.at.cards.take() else { return };
        let Some(either) = from.or(into) else { return };
        let labels: Vec<String> =
            cards.iter().map(|card| position.show(*card, &position.card_type(either), None)).collect();
        let sentence = |what: String| card_sentence(drawn, from, into, &what, &line, position);
        // The cards that a player has chosen in secret need no line of their own when this one names them.
        let is_own_choice = |entry: &mut Entry| entry.line.kind == LineKind::Choice && entry.secret.is_some();
        if !drawn && self.entries.len() > self.at.entries {
            self.entries.pop_if(is_own_choice);
        }
        let piles = &position.program.tables.piles;
        // A card that comes from the box or goes there is face up.
        let concealed =
            |pile: Option<usize>| pile.is_some_and(|pile| piles[pile].visibility != Visibility::Open);
        let secret = (concealed(from) && concealed(into)).then(|| Secret {
            known_to: [from, into].map(|pile| {
                pile.map(|pile| &piles[pile]).filter(|pile| pile.visibility == Visibility::Secret)?.seat
            }),
            cover: Some(sentence(words::count(cards.len(), "card"))),
        });
        let text = sentence(words::join_some(&labels, "and"));
        self.entries.push(Entry { line: Line { text, detail: Detail::Cards(labels), ..line }, secret });
    }

    fn result(&mut self, position: Position<'_>) {
        let seats = &position.program.setup.seats;
        let winners: Vec<&String> =
            (0..seats.len()).filter(|seat| position.has_won(*seat)).map(|seat| &seats[seat].name).collect();
        let heading = match winners[..] {
            [] => "Nobody wins".to_owned(),
            [winner] => format!("{winner} wins"),
            _ => format!("{} share the win", words::join(&winners, "and")),
        };
        self.tell(LineKind::Heading, heading, position);
        let mut order: Vec<usize> = (0..seats.len()).collect();
        order.sort_by_key(|seat| position.seat_rank(*seat));
        for seat in order {
            let text =
                format!("{} {}", words::ordinal(position.seat_rank(seat).unwrap_or(0)), seats[seat].name);
            self.add(Line { seat: Some(seat), ..self.line(LineKind::Result, text, position) });
        }
    }
}

/// Such as "Red puts 8 into the discards", leaving out the hand of whoever does it.
fn card_sentence(
    drawn: bool,
    from: Option<usize>,
    into: Option<usize>,
    what: &str,
    line: &Line,
    position: Position<'_>,
) -> String {
    let tables = &position.program.tables;
    let is_own_hand = |pile: &usize| {
        line.seat.is_some() && tables.piles[*pile].seat == line.seat && tables.piles[*pile].piece.is_none()
    };
    let mention = |word: &str, pile: Option<usize>, may_omit: bool| {
        let pile = pile.filter(|pile| !(may_omit && is_own_hand(pile)));
        pile.map(|pile| format!(" {word} {}", position.pile_name(pile))).unwrap_or_default()
    };
    let places = mention("from", from, !drawn && into.is_some()) + &mention("into", into, drawn);
    let (does, done) = match into {
        _ if drawn => ("draws", "Drawn"),
        Some(_) => ("puts", "Put"),
        None => ("removes", "Removed"),
    };
    let who = line
        .piece
        .map(|piece| &tables.pieces[piece].name)
        .or(line.seat.map(|seat| &position.program.setup.seats[seat].name));
    who.map_or_else(|| format!("{done}{places}: {what}."), |who| format!("{who} {does} {what}{places}."))
}

impl Watcher for Narrator {
    fn see(&mut self, event: Event, position: Position<'_>) {
        if let Event::Branch { seat } = event {
            self.tell_cards(position);
            self.at.sealed_from = seat.and(self.at.sealed_from.or(Some(self.entries.len())));
        }
        match event {
            Event::Forbade { .. }
            | Event::Fired { quoted: false, .. }
            | Event::Shuffled { .. }
            | Event::Branch { .. } => return,
            _ if self.entries.len() > self.at.entries + LINES_IN_A_MOVE => return,
            Event::Drew { card, from, into } => {
                return self.card_passed(true, card, Some(from), into, position);
            }
            Event::Put { card, from, into } => return self.card_passed(false, card, from, into, position),
            _ => self.tell_cards(position),
        }
        let square = |piece| {
            position.show(position.square(piece).map_or(NONE, |square| square.0 as i32), &Type::Square, None)
        };
        match event {
            Event::Round => self.tell(LineKind::Heading, format!("Round {}", position.round()), position),
            Event::NextRace => self.tell(LineKind::Heading, "Next race".to_owned(), position),
            Event::Rolled { die, face } => self.rolled(die, face, position),
            Event::Refilled { pile } => {
                self.tell(LineKind::Cards, format!("Refilled: {}.", position.pile_name(pile)), position)
            }
            Event::Chose { choice, option, forced } => self.chose(choice, option, forced, position),
            Event::Fired { rule, .. } => {
                let who = position.actor_name().map(|who| format!("{who}: ")).unwrap_or_default();
                self.tell(
                    LineKind::Rule,
                    format!("{who}{}.", self.sentences[rule.index()].trim_end_matches('.')),
                    position,
                );
            }
            Event::Said { message } => {
                self.tell(LineKind::Say, words::as_sentence(&position.message(message)), position)
            }
            Event::Stored { column, of, old } => self.stored(column, of, old, position),
            Event::Placed { piece } => {
                let detail = Detail::Path(position.square(piece).into_iter().collect());
                self.about_piece(
                    LineKind::Move,
                    piece,
                    &format!("starts on {}", square(piece)),
                    detail,
                    position,
                );
            }
            Event::Moved { piece, way } => self.moved(piece, way, position),
            Event::SetAside { piece } => self.about_piece(
                LineKind::Move,
                piece,
                &format!("stands beside {}", square(piece)),
                Detail::None,
                position,
            ),
            Event::Left { piece, finished, .. } => self.about_piece(
                LineKind::Leave,
                piece,
                if finished { "finishes" } else { "is out" },
                Detail::None,
                position,
            ),
            _ => {}
        }
    }
}
