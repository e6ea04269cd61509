//! All that one viewer may see of a game, as plain data.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Game, Viewer};
use crate::check::types::{FieldId, KindId, NONE, Type};
use crate::compile::Program;
use crate::diagnostic::words;
use crate::engine::Position;
use crate::syntax::tree::Holder;
use crate::track::{MarkChange, SquareId};

/// The table, as one viewer sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TableView {
    /// The round of this race, from 1; 0 during its set-up.
    pub round: usize,
    /// The length of the race, if an option of the game counts laps.
    pub laps: Option<i32>,
    /// In seat order.
    pub players: Vec<PlayerView>,
    /// In the order of the rules file, and of their owners' seats.
    pub pieces: Vec<PieceView>,
    /// The pieces, best first.
    pub standings: Vec<usize>,
    /// The game's own fields.
    pub fields: Vec<FieldView>,
    /// Every pile, whoever owns it.
    pub piles: Vec<PileView>,
    /// The fields of squares that no longer have their first value.
    pub squares: Vec<(SquareId, FieldView)>,
    /// Whether this run is for qualifying, and not the race that [`TableView::laps`] counts.
    pub is_qualifying: bool,
    /// The rival that has won, so that no player has.
    pub winning_rival: Option<usize>,
    /// The marks that rules make read otherwise than they are painted.
    #[doc(hidden)]
    pub marks: Vec<MarkChange>,
}

impl TableView {
    /// [`TableView::laps`], unless this is only qualifying.
    #[doc(hidden)]
    pub fn laps_of_this_run(&self) -> Option<i32> {
        self.laps.filter(|_| !self.is_qualifying)
    }
}

/// One player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayerView {
    /// The name of the seat.
    pub name: String,
    /// The player's fields.
    pub fields: Vec<FieldView>,
    /// From 1, once the game is over. Ties share a rank.
    pub rank: Option<usize>,
    /// Whether the player has won, alone or not.
    pub has_won: bool,
    /// What the game's `score player` line gives, once the game is over.
    #[serde(default)]
    pub score: Option<i32>,
}

/// One piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PieceView {
    /// What the log calls it.
    pub name: String,
    /// The word after `piece`.
    pub kind: String,
    /// Its owner.
    pub seat: Option<usize>,
    /// Absent unless it is racing.
    pub square: Option<SquareId>,
    /// Whether it stands beside its square.
    pub aside: bool,
    /// How many pieces it stands on, if it stacks.
    pub height: usize,
    /// Squares past the line.
    pub distance: i32,
    /// Laps completed.
    pub laps: i32,
    /// The distance that its laps are counted from: 0, unless it was placed with `laps from here`.
    #[serde(default)]
    pub lap_start: i32,
    /// Absent unless it has finished.
    pub place: Option<usize>,
    /// Whether it is out.
    pub retired: bool,
    /// From 1, once the game is over.
    pub rank: Option<usize>,
    /// The piece's fields.
    pub fields: Vec<FieldView>,
}

impl PieceView {
    /// Whether it has yet to be put on the track.
    #[doc(hidden)]
    pub fn is_waiting(&self) -> bool {
        self.square.is_none() && self.place.is_none() && !self.retired
    }

    /// The lap that it is on, from 1, in a race of so many.
    #[doc(hidden)]
    pub fn lap_of(&self, laps: i32) -> i32 {
        (self.laps + 1).clamp(1, laps.max(1))
    }
}

/// A field and its value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FieldView {
    /// Its name in the rules.
    pub name: String,
    /// The author's label, or else the name made readable.
    pub label: String,
    /// Whether the author gave it a label, and so wants it on the dashboard.
    pub labelled: bool,
    /// Its value in words, with its unit.
    pub text: String,
    /// Whether it holds `none`.
    pub is_empty: bool,
    /// Its value, if that is a number.
    pub number: Option<i32>,
    /// Whether the viewer may not see it. Its text is then a question mark.
    pub is_concealed: bool,
    pub(crate) json: Value,
}

impl FieldView {
    /// What a badge on a square reads. "Debris" says more than "yes".
    #[doc(hidden)]
    pub fn as_a_badge(&self) -> String {
        self.json
            .as_bool()
            .map_or_else(|| self.text.clone(), |is_there| words::there_or_not(&self.label, is_there))
    }

    /// Those of one owner's fields that are worth showing: the ones with labels, or all if none has one.
    #[doc(hidden)]
    pub fn on_dashboard(fields: &[Self]) -> impl Iterator<Item = &Self> {
        let shows_all = fields.iter().all(|field| !field.labelled);
        fields.iter().filter(move |field| (field.labelled || shows_all) && !field.is_empty)
    }
}

/// A pile of cards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PileView {
    /// Its name in the rules.
    pub name: String,
    /// What players call it.
    pub label: String,
    /// The player who owns it, or owns the piece that does.
    pub seat: Option<usize>,
    /// The piece that owns it.
    pub piece: Option<usize>,
    /// Whether only its owner may look at it.
    pub is_secret: bool,
    /// Whether its cards are listed from the top down, so that one kind can come up more than once.
    pub is_ordered: bool,
    /// How many cards it holds.
    pub size: usize,
    /// Absent if the viewer may not look.
    pub cards: Option<Vec<CardView>>,
}

/// The cards of one kind in a pile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardView {
    /// The name of their row.
    pub name: String,
    /// What players read.
    pub label: String,
    /// How many there are.
    pub count: usize,
}

impl Game {
    /// All that `viewer` may see.
    pub fn view(&self, viewer: Viewer) -> TableView {
        let program = &*self.program;
        let seat = if let Viewer::Seat(seat) = viewer { Some(seat) } else { None };
        let known = if viewer == Viewer::Referee {
            self.state.clone()
        } else {
            self.state.as_known_to(program, seat)
        };
        let (position, model) = (known.position(program), program.model());
        let players = program.setup.seats.iter().enumerate().map(|(seat, player)| PlayerView {
            name: player.name.clone(),
            fields: fields(position, Holder::Player, None, seat, viewer),
            rank: position.seat_rank(seat),
            has_won: position.has_won(seat),
            score: position.seat_rank(seat).and_then(|_| self.score_of(seat)),
        });
        let pieces = program.tables.pieces.iter().enumerate().map(|(index, piece)| PieceView {
            name: piece.name.clone(),
            kind: model.kinds[piece.kind].name.clone(),
            seat: position.owner(index),
            height: position.below_and_above(index).0.len(),
            square: position.square(index),
            aside: position.is_aside(index),
            distance: position.distance(index),
            laps: position.laps(index),
            lap_start: position.lap_start(index).unwrap_or(0),
            place: position.place(index),
            retired: position.has_retired(index),
            rank: position.piece_rank(index),
            fields: fields(position, Holder::Piece, Some(piece.kind), index, viewer),
        });
        let pieces: Vec<PieceView> = pieces.collect();
        let is_guessed = model.qualifying.is_none() && model.languages[0] == 1;
        TableView {
            is_qualifying: position.is_qualifying() || is_guessed && some_sit_out(&pieces),
            winning_rival: position.winning_rival(),
            marks: known.changed_marks(program),
            round: position.round(),
            laps: model.options.iter().position(|option| option.counts_laps).map(|at| program.options[at]),
            players: players.collect(),
            pieces,
            standings: known.standings(program),
            fields: fields(position, Holder::State, None, 0, viewer),
            piles: (0..program.tables.piles.len())
                .filter_map(|pile| pile_view(position, pile, viewer))
                .collect(),
            squares: self.changed_squares(position, viewer),
        }
    }

    fn score_of(&self, seat: usize) -> Option<i32> {
        let score = self.program.tables.scores.iter().find(|score| score.kind.is_none())?;
        self.value_of(score, seat).ok().filter(|points| *points != NONE)
    }

    fn changed_squares(&self, now: Position<'_>, viewer: Viewer) -> Vec<(SquareId, FieldView)> {
        let has_fields = self.program.model().fields.iter().any(|field| field.holder == Holder::Square);
        let (Some(track), Some(Ok(start))) =
            (self.track(), has_fields.then(|| crate::engine::State::new(&self.program)))
        else {
            return Vec::new();
        };
        let start = start.position(&self.program);
        let changed = track.square_ids().flat_map(|square| {
            fields_of(&self.program, Holder::Square, None)
                .filter(move |field| {
                    now.field_slots(field.index(), square.index())
                        != start.field_slots(field.index(), square.index())
                })
                .map(move |field| (square, field_view(now, field, square.index(), viewer)))
        });
        changed.filter(|(_, field)| !field.is_concealed).collect()
    }
}

/// How `language 1` guesses a qualifying run: of some kind of piece, only a part has been placed.
fn some_sit_out(pieces: &[PieceView]) -> bool {
    let mut kinds = pieces.chunk_by(|one, other| one.kind == other.kind);
    kinds.any(|kind| kind.iter().any(PieceView::is_waiting) && !kind.iter().all(PieceView::is_waiting))
}

fn fields_of(program: &Program, holder: Holder, kind: Option<KindId>) -> impl Iterator<Item = FieldId> {
    let all = program.model().fields.iter().enumerate();
    all.filter(move |(_, field)| field.holder == holder && field.starts.iter().any(|(of, _)| *of == kind))
        .map(|(index, _)| FieldId::at(index))
}

fn fields(
    position: Position<'_>,
    holder: Holder,
    kind: Option<KindId>,
    owner: usize,
    viewer: Viewer,
) -> Vec<FieldView> {
    fields_of(position.program, holder, kind)
        .map(|field| field_view(position, field, owner, viewer))
        .collect()
}

fn field_view(position: Position<'_>, id: FieldId, owner: usize, viewer: Viewer) -> FieldView {
    let field = &position.program.model().fields[id];
    let is_concealed = !viewer.knows(position.field_keeper(id, owner));
    let (position, value) = if is_concealed { (position, NONE) } else { position.field(id.index(), owner) };
    FieldView {
        name: field.name.clone(),
        label: field.label.clone().unwrap_or_else(|| words::label_from_name(&field.name)),
        labelled: field.label.is_some(),
        text: if is_concealed { "?".to_owned() } else { position.show(value, &field.ty, field.unit) },
        is_empty: !is_concealed
            && (value == NONE || field.ty.is_temporary() && position.items(value).is_empty()),
        number: (field.ty == Type::Number && value != NONE).then_some(value),
        is_concealed,
        json: json(position, value, &field.ty),
    }
}

fn pile_view(position: Position<'_>, index: usize, viewer: Viewer) -> Option<PileView> {
    let (model, tables) = (position.program.model(), &position.program.tables);
    let pile = &tables.piles[index];
    let declared = &model.piles[pile.declared];
    if pile.piece.is_some_and(|piece| Some(tables.pieces[piece].kind) != declared.kind) {
        return None;
    }
    let table = &model.tables[declared.table];
    let rows: Vec<usize> = position.cards(index).map(|row| row as usize).collect();
    let cards = rows.chunk_by(|one, next| one == next).map(|run| CardView {
        name: table.rows[run[0]].clone(),
        label: table.labels[run[0]].clone(),
        count: run.len(),
    });
    Some(PileView {
        name: declared.name.clone(),
        label: declared.label.clone(),
        seat: pile.piece.map_or(pile.seat, |piece| position.owner(piece)),
        piece: pile.piece,
        is_secret: pile.visibility == crate::syntax::tree::Visibility::Secret,
        is_ordered: pile.is_ordered(),
        size: position.pile_size(index),
        cards: viewer.knows(position.pile_keeper(index)).then(|| cards.collect()),
    })
}

/// A value for other programs: a number, a truth, a list or null as such, and anything else by name.
pub(super) fn json(position: Position<'_>, value: i32, ty: &Type) -> Value {
    match ty {
        _ if value == NONE => Value::Null,
        Type::Number => value.into(),
        Type::Truth => (value > 0).into(),
        Type::List(item) => position.items(value).iter().map(|value| json(position, *value, item)).collect(),
        _ => position.spell(value, ty).name.into(),
    }
}
