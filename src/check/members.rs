//! Resolves `owner.name`.

use super::checker::{Checker, Global, NAMES_IN_A_PART, unknown};
use super::code::{self, Expr, ExprKind, Property, Query, Relation, StepPart, Summary};
use super::formulas::expr;
use super::model::{Count, Model};
use super::types::{FieldId, KindId, MarkId, PileId, RouteId, TableId, Type};
use crate::diagnostic::words;
use crate::syntax::tree::{Formula, FormulaKind, Holder, Name, Span};

/// One thing that can follow the dot.
enum Member {
    Field(FieldId),
    Pile(PileId),
    Column(TableId, usize),
    /// A column of the row that a piece stands for.
    PieceColumn(TableId),
    Mark(MarkId),
    Property(Property, Type),
    Related(Relation, Type),
    Step(RouteId, StepPart, Type),
    TrackLength,
    PiecesOf(KindId),
    /// A player's only piece of a kind.
    PieceOf(KindId),
    PiecesOn,
}

const PIECE: &[(&str, Property, Type)] = &[
    ("player", Property::Owner, Type::Player),
    ("square", Property::Square, Type::Square),
    ("distance", Property::Distance, Type::Number),
    ("laps", Property::Laps, Type::Number),
    ("place", Property::Place, Type::Number),
    ("racing", Property::Racing, Type::Truth),
    ("arrived", Property::Arrived, Type::Number),
    ("rank", Property::PieceRank, Type::Number),
];
const PLAYER: &[(&str, Property, Type)] =
    &[("number", Property::Number, Type::Number), ("rank", Property::PlayerRank, Type::Number)];
const SQUARE: &[(&str, Property, Type)] = &[
    ("lane", Property::Lane, Type::Number),
    ("row", Property::Row, Type::Number),
    ("distance", Property::SquareDistance, Type::Number),
    ("section", Property::Section, Type::Text),
    ("next", Property::Next, Type::Square),
    ("previous", Property::Previous, Type::Square),
    ("x", Property::X, Type::Number),
    ("y", Property::Y, Type::Number),
];
const LINE: &[(&str, Property, Type)] = &[("square", Property::LineSquare, Type::Square)];
const WAY: &[(&str, Property, Type)] =
    &[("steps", Property::Steps, Type::Number), ("end", Property::End, Type::Square)];
const STEP: &[(&str, StepPart, Type)] = &[
    ("from", StepPart::From, Type::Square),
    ("to", StepPart::To, Type::Square),
    ("changes_lane", StepPart::ChangesLane, Type::Truth),
    ("crosses_line", StepPart::CrossesLine, Type::Truth),
    ("laps", StepPart::Laps, Type::Number),
    ("number", StepPart::Number, Type::Number),
];

/// Every built-in word that can follow a dot.
pub(super) fn built_in_members() -> impl Iterator<Item = &'static str> {
    let properties = [PIECE, PLAYER, SQUARE, WAY].into_iter().flatten().map(|(name, ..)| *name);
    properties
        .chain(STEP.iter().map(|(name, ..)| *name))
        .chain(["pieces", "beside", "passed", "crossed", "above", "below", "length"])
}

impl Checker<'_> {
    pub fn field_of(&mut self, owner: &Formula, name: &Name, span: Span) -> Expr {
        if let FormulaKind::Name(text) = &owner.kind
            && let Some(&Global::Table(table)) = self.globals.get(text)
            && let Some((_, row)) =
                self.rows.get(&name.text).into_iter().flatten().find(|(other, _)| *other == table)
        {
            return expr(ExprKind::Constant(*row as i32), Type::Row(table), span);
        }
        let owner = self.value(owner);
        let owner = self.opened(owner);
        let Type::List(item) = &owner.ty else { return self.member(owner, name, span) };
        // `cars.tyres` is the column of each car's tyres.
        let local = self.new_local(&name.text, (**item).clone());
        let result = self.member(expr(ExprKind::Local(local), (**item).clone(), owner.span), name, span);
        let ty = result.ty.clone();
        let query = Query { item: local, list: owner, filter: None, keys: Vec::new(), result: Some(result) };
        self.list_with(ExprKind::Query(Box::new(query)), ty, span)
    }

    fn member(&mut self, owner: Expr, name: &Name, span: Span) -> Expr {
        let (mut found, mut looked_at) = (None, 0);
        self.model.members(&owner.ty, |known, member| {
            looked_at += 1;
            if known == name.text {
                found.get_or_insert(member);
            }
        });
        self.has_room_for(looked_at / NAMES_IN_A_PART, span);
        let Some(member) = found else {
            let mut known = Vec::new();
            self.model.members(&owner.ty, |name, _| known.push(name.to_owned()));
            let hint = match owner.ty {
                Type::Unknown => return unknown(span),
                Type::Nothing => "say what it will hold, as in `let best: car = none`".to_owned(),
                Type::Square | Type::Line | Type::Step(_) | Type::Way(_)
                    if let Some(mark) = self.find_mark(name) =>
                {
                    self.where_to_look_for(mark)
                }
                Type::Square => format!("to paint it on the track, declare `mark {}`", name.text),
                _ if known.is_empty() => "remove the dot and the name".to_owned(),
                _ => format!(
                    "it has {}",
                    words::join(known.iter().take(12).map(|name| format!("`{name}`")), "and")
                ),
            };
            return self.fail_name(
                name,
                format!("{} has no `{}`", self.model.describe(&owner.ty), name.text),
                known,
                hint,
            );
        };
        self.touched.state |= member.changes_in_play();
        let any_piece = self.any_piece();
        let owner = Box::new(owner);
        let (kind, ty) = match member {
            Member::Field(field) => {
                (ExprKind::Field(field, Some(owner)), self.model.fields[field].ty.clone())
            }
            Member::Pile(pile) => return self.pile_of(pile, Some(*owner), span),
            Member::Column(table, at) => {
                (ExprKind::Column(table, at, owner), self.model.tables[table].columns[at].ty.clone())
            }
            Member::PieceColumn(table) => {
                return self.member(
                    expr(ExprKind::Property(Property::PieceRow(table), owner), Type::Row(table), span),
                    name,
                    span,
                );
            }
            Member::Mark(mark) => return self.read_mark(mark, *owner, span),
            Member::Property(property, ty) => (ExprKind::Property(property, owner), ty),
            Member::Related(relation, ty) => (ExprKind::Related(relation, owner), Type::list_of(ty)),
            Member::Step(route, part, ty) => (ExprKind::Step(route, part), ty),
            Member::TrackLength => (ExprKind::Global(code::Global::TrackLength), Type::Number),
            Member::PiecesOf(kind) => {
                (ExprKind::PiecesOf(kind, owner), Type::list_of(Type::Piece(Some(kind))))
            }
            Member::PieceOf(kind) => {
                let all = expr(ExprKind::PiecesOf(kind, owner), Type::list_of(Type::Piece(Some(kind))), span);
                (ExprKind::Summary(Summary::First, Box::new(all)), Type::Piece(Some(kind)))
            }
            Member::PiecesOn => (ExprKind::PiecesOn(owner), Type::list_of(any_piece)),
        };
        expr(kind, ty, span)
    }
}

impl Model {
    /// What may follow these names, each with its dot. Nothing if it is not clear what kind of value they are.
    pub fn members_after(&self, path: &[String]) -> Option<Vec<String>> {
        let (first, rest) = path.split_first()?;
        let mut types = self.types_named(first);
        for name in rest {
            let mut next = Vec::new();
            for ty in &types {
                self.members(ty.item(), |known, member| {
                    next.extend(self.type_of(member).filter(|_| known == name))
                });
            }
            types = next;
        }
        let mut names = Vec::new();
        types.iter().for_each(|ty| self.members(ty.item(), |name, _| names.push(name.to_owned())));
        (!names.is_empty()).then_some(names)
    }

    /// The types that a name has anywhere in the game.
    fn types_named(&self, name: &str) -> Vec<Type> {
        let locals = self.locals.iter().filter(|local| local.name == name).map(|local| local.ty.clone());
        let kind = self
            .kinds
            .iter()
            .position(|kind| kind.name == name.trim_end_matches(char::is_numeric) || kind.plural == name);
        let mut types: Vec<Type> =
            locals.chain(kind.map(|kind| Type::Piece(Some(KindId::at(kind))))).collect();
        types.dedup();
        types
    }

    fn type_of(&self, member: Member) -> Option<Type> {
        match member {
            Member::Field(field) => Some(self.fields[field].ty.clone()),
            Member::Pile(pile) => Some(Type::Row(self.piles[pile].table)),
            Member::Column(table, at) => Some(self.tables[table].columns[at].ty.clone()),
            Member::Property(_, ty) | Member::Related(_, ty) | Member::Step(_, _, ty) => Some(ty),
            Member::PiecesOf(kind) | Member::PieceOf(kind) => Some(Type::Piece(Some(kind))),
            Member::PiecesOn => Some(self.any_piece()),
            Member::PieceColumn(_) | Member::Mark(_) | Member::TrackLength => None,
        }
    }

    pub fn any_piece(&self) -> Type {
        Type::Piece((self.kinds.len() == 1).then_some(KindId::at(0)))
    }

    /// Hands each to `add`. The author's come first, so that they hide a built-in one of the same name.
    fn members(&self, ty: &Type, mut add: impl FnMut(&str, Member)) {
        let (holder, kind, properties) = match *ty {
            Type::Piece(kind) => (Some(Holder::Piece), kind, PIECE),
            Type::Player => (Some(Holder::Player), None, PLAYER),
            Type::Square => (Some(Holder::Square), None, SQUARE),
            Type::Line => (None, None, LINE),
            Type::Way(_) => (None, None, WAY),
            Type::Number
            | Type::Truth
            | Type::Text
            | Type::Row(_)
            | Type::Die(_)
            | Type::Pile { .. }
            | Type::List(_)
            | Type::Step(_)
            | Type::Track
            | Type::Nothing
            | Type::Unknown => (None, None, &[][..]),
        };
        for (index, field) in self.fields.iter().enumerate().filter(|(_, field)| Some(field.holder) == holder)
        {
            if kind.is_none() || field.starts.iter().any(|(of, _)| *of == kind) {
                add(&field.name, Member::Field(FieldId::at(index)));
            }
        }
        for (index, pile) in self.piles.iter().enumerate() {
            if Some(pile.holder) == holder && (kind.is_none() || pile.kind == kind) {
                add(&pile.name, Member::Pile(PileId::at(index)));
            }
        }
        self.members_of_its_own(ty, &mut add);
        for (name, property, ty) in properties {
            add(name, Member::Property(*property, ty.clone()));
        }
        if holder == Some(Holder::Piece) && self.kinds.iter().any(|kind| kind.stacks) {
            let stacking = self.kinds.iter().filter(|kind| kind.stacks).count();
            let alike = kind.filter(|kind| stacking == 1 && self.kinds[*kind].stacks);
            add("above", Member::Related(Relation::Above, Type::Piece(alike)));
            add("below", Member::Related(Relation::Below, Type::Piece(alike)));
        }
        if *ty == Type::Piece(None) {
            (0..self.kinds.len()).for_each(|kind| self.members_of_its_row(KindId::at(kind), &mut add));
        }
    }

    /// The columns of the row that a piece of this kind stands for, and the row itself.
    fn members_of_its_row(&self, kind: KindId, add: &mut impl FnMut(&str, Member)) {
        let Count::PerRow { table: id, .. } = self.kinds[kind].count else { return };
        let table = &self.tables[id];
        table.columns.iter().for_each(|column| add(&column.name, Member::PieceColumn(id)));
        add(&table.name.to_lowercase(), Member::Property(Property::PieceRow(id), Type::Row(id)));
    }

    fn members_of_its_own(&self, ty: &Type, add: &mut impl FnMut(&str, Member)) {
        let columns =
            |table: TableId| self.tables[table].columns.iter().map(|column| &column.name).enumerate();
        match *ty {
            Type::Row(table) => columns(table).for_each(|(at, name)| add(name, Member::Column(table, at))),
            // What a piece of any kind has in a game of several comes after the built-in fields: see `members`.
            Type::Piece(kind) => kind.into_iter().for_each(|kind| self.members_of_its_row(kind, add)),
            Type::Player => {
                for (index, kind) in self.kinds.iter().enumerate() {
                    add(&kind.plural, Member::PiecesOf(KindId::at(index)));
                    if matches!(kind.count, Count::One) {
                        add(&kind.name, Member::PieceOf(KindId::at(index)));
                    }
                }
            }
            Type::Square => {
                self.marks_of(ty).for_each(|(id, mark)| add(&mark.name, Member::Mark(id)));
                add("pieces", Member::PiecesOn);
                add("beside", Member::Related(Relation::Beside, Type::Square));
            }
            Type::Line => self.marks_of(ty).for_each(|(id, mark)| add(&mark.name, Member::Mark(id))),
            Type::Way(route) => {
                for (index, tally) in self.routes[route].tallies.iter().enumerate() {
                    let local = &self.locals[tally.local];
                    add(&local.name, Member::Property(Property::Tally(index), local.ty.clone()));
                }
                add("passed", Member::Related(Relation::Passed, self.any_piece()));
                add("crossed", Member::Related(Relation::Crossed, Type::Line));
            }
            Type::Step(route) => {
                STEP.iter().for_each(|(name, part, ty)| add(name, Member::Step(route, *part, ty.clone())));
                add("crossed", Member::Step(route, StepPart::Crossed, Type::list_of(Type::Line)));
            }
            Type::Track => add("length", Member::TrackLength),
            Type::Number
            | Type::Truth
            | Type::Text
            | Type::Die(_)
            | Type::Pile { .. }
            | Type::List(_)
            | Type::Nothing
            | Type::Unknown => {}
        }
    }
}

impl Member {
    /// Whether it can have another value later in a game, so that a `define` that reads it cannot be kept.
    fn changes_in_play(&self) -> bool {
        match self {
            Self::Field(_)
            | Self::PiecesOn
            | Self::Related(Relation::Passed | Relation::Above | Relation::Below, _) => true,
            Self::Property(property, _) => match property {
                Property::Square
                | Property::Distance
                | Property::Laps
                | Property::Place
                | Property::Racing
                | Property::Arrived
                | Property::PieceRank
                | Property::PlayerRank => true,
                Property::Owner
                | Property::PieceRow(_)
                | Property::Number
                | Property::Lane
                | Property::Row
                | Property::SquareDistance
                | Property::LineSquare
                | Property::Section
                | Property::Next
                | Property::Previous
                | Property::X
                | Property::Y
                | Property::Steps
                | Property::End
                | Property::Tally(_) => false,
            },
            // A pile stays the same pile. It is reading its cards that counts.
            Self::Pile(_)
            | Self::Column(..)
            | Self::PieceColumn(_)
            | Self::Mark(_)
            | Self::Related(Relation::Beside | Relation::Crossed, _)
            | Self::Step(..)
            | Self::TrackLength
            | Self::PiecesOf(_)
            | Self::PieceOf(_) => false,
        }
    }
}
