//! Compiles what follows a dot: a column of the state, a column of the data, or a part of a way.

use super::Compiler;
use super::marks::number_of;
use super::op::{Op, Slot};
use super::program::way;
use crate::check::code::{Expr, Property};
use crate::check::model::Pile;
use crate::check::types::{FieldId, KindId, MarkId, NONE, PileId, TableId};
use crate::syntax::tree::Holder;
use crate::track::{RowLine, SquareId, Track};

/// A column of numbers that never change. Each is made when it is first needed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DataColumn {
    Cells(TableId, usize),
    Mark(MarkId),
    Has(MarkId),
    PieceRow(TableId),
    PlayerNumber,
    Lane,
    Row,
    SquareDistance,
    LineSquare,
    Section,
    Next,
    Previous,
    X,
    Y,
    Piles(PileId),
    /// Each player's pieces of a kind are a run. These hold the piece before it, and its last.
    BeforePieces(KindId),
    LastPiece(KindId),
}

/// Where a built-in field lies.
pub(super) enum Whereabouts {
    State(Slot),
    Data(DataColumn),
    Way(usize),
}

impl Compiler<'_> {
    pub fn field(&mut self, wish: Option<Slot>, field: FieldId, of: Option<&Expr>) -> Slot {
        let column = self.layout.fields[field.index()];
        match of {
            _ if self.layout.field_lists[field.index()].is_some() => {
                let of = self.owner_slot(of);
                self.allocations += 1;
                self.result(wish, |to| Op::LoadList { to, field: field.0, of })
            }
            Some(of) => self.load(wish, column, of),
            // An action later in the same formula could change it.
            None if self.calls.give_values => self.result(wish, |to| Op::Copy { to, from: column }),
            None => column,
        }
    }

    fn load(&mut self, wish: Option<Slot>, column: Slot, of: &Expr) -> Slot {
        let of = self.value(of);
        self.result(wish, |to| Op::Load { to, column, of })
    }

    pub fn cell_of(&mut self, wish: Option<Slot>, column: DataColumn, of: &Expr) -> Slot {
        let of = self.value(of);
        self.look_up(wish, column, of)
    }

    pub fn look_up(&mut self, wish: Option<Slot>, column: DataColumn, of: Slot) -> Slot {
        let column = self.data_column(column);
        self.result(wish, |to| Op::Lookup { to, column, of })
    }

    pub fn property(&mut self, wish: Option<Slot>, property: Property, of: &Expr) -> Slot {
        match self.whereabouts(property) {
            Whereabouts::State(column) => self.load(wish, column, of),
            Whereabouts::Data(column) => self.cell_of(wish, column, of),
            Whereabouts::Way(part) => {
                let of = self.value(of);
                self.result(wish, |to| Op::Peek { to, part: part as u32, of })
            }
        }
    }

    pub fn whereabouts(&self, property: Property) -> Whereabouts {
        match property {
            Property::Square => Whereabouts::State(self.layout.square),
            Property::Distance => Whereabouts::State(self.layout.distance),
            Property::Laps => Whereabouts::State(self.layout.laps),
            Property::Place => Whereabouts::State(self.layout.place),
            Property::Racing => Whereabouts::State(self.layout.racing),
            Property::Arrived => Whereabouts::State(self.layout.arrived),
            Property::PieceRank => Whereabouts::State(self.layout.piece_rank),
            Property::PlayerRank => Whereabouts::State(self.layout.seat_rank),
            Property::Owner => Whereabouts::State(self.layout.owner),
            Property::PieceRow(table) => Whereabouts::Data(DataColumn::PieceRow(table)),
            Property::Number => Whereabouts::Data(DataColumn::PlayerNumber),
            Property::Lane => Whereabouts::Data(DataColumn::Lane),
            Property::Row => Whereabouts::Data(DataColumn::Row),
            Property::SquareDistance => Whereabouts::Data(DataColumn::SquareDistance),
            Property::LineSquare => Whereabouts::Data(DataColumn::LineSquare),
            Property::Section => Whereabouts::Data(DataColumn::Section),
            Property::Next => Whereabouts::Data(DataColumn::Next),
            Property::Previous => Whereabouts::Data(DataColumn::Previous),
            Property::X => Whereabouts::Data(DataColumn::X),
            Property::Y => Whereabouts::Data(DataColumn::Y),
            Property::Steps => Whereabouts::Way(way::STEPS),
            Property::End => Whereabouts::Way(way::END),
            Property::Tally(index) => Whereabouts::Way(way::TALLIES + index),
        }
    }

    pub fn data_column(&mut self, column: DataColumn) -> u32 {
        if let Some(first) = self.columns.get(&column) {
            return *first;
        }
        let values = self.column_values(column);
        let first = self.out.column(values.into_iter());
        self.columns.insert(column, first);
        first
    }

    fn column_values(&mut self, column: DataColumn) -> Vec<i32> {
        let (model, squares, pieces) = (self.model, self.squares().iter(), self.tables.pieces.iter());
        let number = |index: Option<usize>| index.map_or(NONE, |index| index as i32);
        let square = |id: Option<SquareId>| number(id.map(SquareId::index));
        match column {
            DataColumn::Cells(table, at) => self.tables.cells[table.index()][at].clone(),
            DataColumn::Has(mark) => {
                self.painted(mark).into_iter().map(|value| i32::from(value.is_some())).collect()
            }
            DataColumn::Mark(mark) => {
                self.painted(mark).into_iter().map(|value| number_of(value, model.marks[mark].kind)).collect()
            }
            DataColumn::Piles(pile) if model.piles[pile].holder == Holder::Piece => {
                // A name can hold pieces of several kinds, each of which may have its own pile of this name.
                let declared = &model.piles[pile];
                let own = |kind| {
                    let alike = |other: &Pile| other.name == declared.name && other.table == declared.table;
                    model.piles.iter().position(|other| other.kind == Some(kind) && alike(other))
                };
                let own: Vec<_> = (0..model.kinds.len()).map(|kind| own(KindId::at(kind))).collect();
                let first = |kind: KindId| self.layout.first_pile[own[kind.index()].unwrap_or(pile.index())];
                pieces.enumerate().map(|(index, piece)| (first(piece.kind) + index) as i32).collect()
            }
            DataColumn::Piles(pile) => {
                (0..self.seats()).map(|seat| (self.layout.first_pile[pile.index()] + seat) as i32).collect()
            }
            DataColumn::BeforePieces(kind) | DataColumn::LastPiece(kind) => {
                let all = self.layout.pieces_of_kind[kind.index()].clone();
                let each = all.clone().filter(|piece| self.tables.pieces[*piece].owner == Some(0)).count();
                let past = usize::from(column == DataColumn::LastPiece(kind));
                (0..self.seats()).map(|seat| (all.start + (seat + past) * each) as i32 - 1).collect()
            }
            DataColumn::Row => squares.map(|square| square.row as i32).collect(),
            DataColumn::SquareDistance => squares.map(|square| square.distance).collect(),
            DataColumn::LineSquare => {
                let past = |track: &Track, line: &RowLine| {
                    square(
                        track
                            .squares_past(line.section, line.row)
                            .min_by_key(|id| track.square(*id).from_inside),
                    )
                };
                self.track
                    .iter()
                    .flat_map(|track| track.lines().iter().map(|line| past(track, line)))
                    .collect()
            }
            DataColumn::PieceRow(table) => pieces
                .map(|piece| number(piece.row.filter(|(of, _)| *of == table).map(|(_, row)| row)))
                .collect(),
            DataColumn::PlayerNumber => (1..=self.seats() as i32).collect(),
            DataColumn::Lane => squares.map(|square| i32::from(square.lane) + 1).collect(),
            DataColumn::Next => squares.map(|from| square(from.next)).collect(),
            DataColumn::Previous => squares.map(|from| square(from.previous)).collect(),
            DataColumn::X => squares.map(|square| square.x).collect(),
            DataColumn::Y => squares.map(|square| square.y).collect(),
            DataColumn::Section => {
                let sections = self.track.map_or(&[][..], |track| track.sections());
                squares.map(|square| self.text_number(&sections[square.section].name)).collect()
            }
        }
    }
}
