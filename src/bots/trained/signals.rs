//! The numbers by which a learner tells one situation from another, and how each is read.

use super::maths::squash;
use super::scene::Scene;
use super::tables::TableFacts;
use crate::check::types::{NONE, Type};
use crate::compile::op::Slot;

#[derive(Clone, Copy, Debug)]
pub(super) struct Signal {
    pub key: u32,
    pub source: Source,
    pub role: Role,
}

/// What a signal is combined with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Square,
    Area,
    Distance,
    /// What the seat has, which matters differently from place to place.
    Own,
    /// What a rival has, where there is no road to say who is ahead.
    Rival,
    /// How far the seat is ahead in something. More of it is likely to be steadily better, or worse.
    Lead,
    /// A number that stands alone.
    Amount,
    /// One that stands alone, and only names a case.
    Case,
}

/// Whose slot of a column, or whose pile, is meant.
#[derive(Clone, Copy, Debug)]
pub(super) enum Whose {
    Piece,
    Player,
    Game,
    RivalPiece,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    Square,
    Area,
    MarksHere,
    Outlook,
    Distance,
    Seat,
    /// The piece's kind, and the row that it was made for.
    Kind,
    Standing,
    RaceLead,
    GapAhead,
    GapBehind,
    RivalOffset,
    RivalShape,
    Slot {
        column: Slot,
        whose: Whose,
        reading: Reading,
    },
    /// A name of the calling action, which is only there if the call came from `returns_to`.
    CallersName {
        slot: Slot,
        reading: Reading,
        link: Slot,
        returns_to: i32,
    },
    /// Two of the piece's numbers that the rules compare.
    Difference([Slot; 2]),
    /// The highest among the other players, and the seat's own less that.
    BestRival(Slot),
    PlayerLead(Slot),
    /// The piece's number less that of the nearest rival piece.
    PieceLead(Slot),
    Pile {
        first: usize,
        whose: Whose,
        part: PilePart,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) enum PilePart {
    Size,
    Count {
        row: usize,
    },
    Worth {
        table: usize,
    },
    /// The worth of its cards that name the leading piece.
    OnLeader {
        table: usize,
    },
}

/// How a value becomes a number that means the same from one game to the next.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reading {
    AsItIs,
    SeatsAfter,
    Standing,
    Gap,
    Steps,
    Length,
    Worth { table: usize },
    PileSize,
}

impl Reading {
    pub fn of(ty: &Type) -> Option<Self> {
        Some(match ty {
            Type::Number | Type::Truth | Type::Text | Type::Row(_) | Type::Die(_) => Self::AsItIs,
            Type::Player => Self::SeatsAfter,
            Type::Piece(_) => Self::Standing,
            Type::Square => Self::Gap,
            Type::Way(_) => Self::Steps,
            Type::Pile { .. } => Self::PileSize,
            Type::List(item) => match **item {
                Type::Row(table) => Self::Worth { table: table.index() },
                _ => Self::Length,
            },
            Type::Line | Type::Step(_) | Type::Track | Type::Nothing | Type::Unknown => return None,
        })
    }

    #[inline]
    pub fn read(self, value: i32, scene: &Scene<'_>, tables: &[TableFacts]) -> Option<i32> {
        let position = scene.position;
        Some(match self {
            _ if value == NONE => return None,
            Self::AsItIs => value,
            Self::SeatsAfter => (value - scene.seat as i32).rem_euclid(position.program.seats() as i32),
            Self::Standing if scene.piece == Some(value as usize) => return None,
            Self::Standing => position.square(value as usize).map(|_| scene.standing(value as usize))?,
            Self::Gap => {
                let (from, to) = (scene.place?, &scene.terrain.places[value as usize]);
                squash(scene.terrain.nearest_gap(from, to) + from.steps_to(to))
            }
            Self::Steps => position.way(value).steps() as i32,
            Self::Length => position.items(value).len() as i32,
            Self::Worth { table } => {
                let rows = position.items(value);
                tables[table].main_column().map_or(rows.len() as i32, |column| column.sum(rows))
            }
            Self::PileSize => position.pile_size(value as usize) as i32,
        })
    }
}

impl Whose {
    #[inline]
    fn index(self, scene: &Scene<'_>) -> Option<usize> {
        match self {
            Self::Piece => scene.piece,
            Self::Player => Some(scene.seat),
            Self::Game => Some(0),
            Self::RivalPiece => Some(scene.rival?.0),
        }
    }
}

impl Source {
    /// Nothing if it does not apply.
    #[inline]
    pub fn read(self, scene: &Scene<'_>, tables: &[TableFacts]) -> Option<i32> {
        let (position, terrain) = (scene.position, scene.terrain);
        let number = |column: Slot, of: usize| Some(position.get(column.plus(of))).filter(|it| *it != NONE);
        let best_rival = |column: Slot| {
            (0..position.program.seats())
                .filter(|seat| *seat != scene.seat)
                .filter_map(|seat| number(column, seat))
                .max()
        };
        let racer = scene.piece.filter(|_| scene.place.is_some());
        Some(match self {
            Self::Square => scene.place?.key,
            Self::Area => scene.place?.area,
            Self::MarksHere => scene.place?.marks,
            Self::Outlook => terrain.row(scene.place?.distance).outlook,
            Self::Distance => position.distance_ridden(racer?),
            Self::Seat => scene.seat as i32,
            Self::Kind => {
                let piece = &position.program.tables.pieces[scene.piece?];
                4 * piece.kind.index() as i32 + piece.row.map_or(0, |(_, row)| row as i32)
            }
            Self::Standing => scene.standing(racer?),
            Self::RaceLead => squash(scene.lead(racer?)?),
            Self::GapAhead | Self::GapBehind => {
                let (own, is_ahead) = (scene.place?, matches!(self, Self::GapAhead));
                let gap = |other| if is_ahead { terrain.gap(own, other) } else { terrain.gap(other, own) };
                squash(
                    scene.others(racer).map(|(_, other)| gap(other)).filter(|gap| *gap >= 0).min()?.min(24),
                )
            }
            Self::RivalOffset => scene.place?.offset_to(scene.rival?.1),
            Self::RivalShape => scene.place?.shape_to(scene.rival?.1),
            Self::Slot { column, whose, reading } => {
                reading.read(position.get(column.plus(whose.index(scene)?)), scene, tables)?
            }
            Self::CallersName { link, returns_to, .. } if position.get(link) != returns_to => return None,
            Self::CallersName { slot, reading, .. } => reading.read(position.get(slot), scene, tables)?,
            Self::Difference([one, other]) => {
                number(one, scene.piece?)?.checked_sub(number(other, scene.piece?)?)?
            }
            Self::BestRival(column) => best_rival(column)?,
            Self::PlayerLead(column) => squash(number(column, scene.seat)?.checked_sub(best_rival(column)?)?),
            Self::PieceLead(column) => {
                squash(number(column, scene.piece?)?.checked_sub(number(column, scene.rival?.0)?)?)
            }
            Self::Pile { first, whose, part } => part.read(first + whose.index(scene)?, scene, tables)?,
        })
    }
}

impl PilePart {
    #[inline]
    fn read(self, pile: usize, scene: &Scene<'_>, tables: &[TableFacts]) -> Option<i32> {
        let counts = scene.position.counts(pile);
        let worth = |facts: &TableFacts, row: usize| {
            counts[row].wrapping_mul(facts.main_column().map_or(1, |column| column.amount(row as i32)))
        };
        Some(match self {
            Self::Size => counts.iter().sum(),
            _ if !scene.position.pile_keeper(pile).includes(scene.seat) => return None,
            Self::Count { row } => counts[row],
            Self::Worth { table } => {
                (0..counts.len()).map(|row| worth(&tables[table], row)).fold(0, i32::wrapping_add)
            }
            Self::OnLeader { table } => {
                let leader = scene.leader();
                let rows = (0..counts.len()).filter(|row| tables[table].pieces[*row] == leader);
                rows.map(|row| worth(&tables[table], row)).fold(0, i32::wrapping_add)
            }
        })
    }
}
