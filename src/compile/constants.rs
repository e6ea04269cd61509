//! Works out the values that are known before play.

use super::Compiler;
use crate::check::code::{Comparison, Expr, ExprKind, Global, Property, Summary, calculate};
use crate::check::types::{NONE, Type};
use crate::limits;
use crate::track::Track;

impl Compiler<'_> {
    /// Gives nothing for a formula that would fault, so that it faults in play, and only if it is reached.
    pub fn constant(&self, expr: &Expr) -> Option<i32> {
        let holds = |expr| self.constant(expr).map(|value| value > 0);
        Some(match &expr.kind {
            ExprKind::Constant(value) => *value,
            ExprKind::Option(option) => self.options[option.index()],
            ExprKind::InForce(rule) => i32::from(self.in_force[rule.index()]),
            ExprKind::Global(Global::TrackLength) => self.track.map_or(0, Track::length),
            ExprKind::Define(define, _) => (*self.define_constants.get(define.index())?)?,
            ExprKind::Arithmetic(how, left, right) => {
                calculate(*how, self.constant(left)?, self.constant(right)?)?
            }
            ExprKind::Local(name) => *self.known_names.get(name)?,
            ExprKind::Column(table, column, row) if !self.known_names.is_empty() => {
                *self.tables.cells[table.index()][*column].get(usize::try_from(self.constant(row)?).ok()?)?
            }
            ExprKind::Property(Property::PieceRow(_), piece) if !self.known_names.is_empty() => {
                self.tables.pieces.get(usize::try_from(self.constant(piece)?).ok()?)?.row?.1 as i32
            }
            ExprKind::Property(Property::Number, player) => {
                self.constant(player)?.checked_add(1).filter(|number| *number > 0)?
            }
            ExprKind::Otherwise(value, stand_in) if !self.known_names.is_empty() => {
                match self.constant(value)? {
                    NONE => self.constant(stand_in)?,
                    value => value,
                }
            }
            ExprKind::Not(inner) => i32::from(!holds(inner)?),
            ExprKind::And(left, right) => i32::from(holds(left)? && holds(right)?),
            ExprKind::Or(left, right) => i32::from(holds(left)? || holds(right)?),
            ExprKind::If(parts) => self.constant(if holds(&parts[0])? { &parts[1] } else { &parts[2] })?,
            ExprKind::Compare(how, left, right) if !matches!(left.ty, Type::List(_)) => {
                i32::from(compare(*how, self.constant(left)?, self.constant(right)?)?)
            }
            ExprKind::Index(list, position) => {
                let ExprKind::List(items) = &list.kind else { return None };
                let at = usize::try_from(self.constant(position)?).ok()?.checked_sub(1)?;
                self.constant(items.get(at)?)?
            }
            ExprKind::Summary(Summary::Count, list) => self.run_of(list)?.len() as i32,
            _ => return None,
        })
    }

    /// The items of a list that is simply the numbers from one to another.
    pub fn run_of(&self, list: &Expr) -> Option<std::ops::Range<usize>> {
        match list.kind {
            ExprKind::Players => Some(0..self.seats()),
            ExprKind::Squares => Some(0..self.squares().len()),
            ExprKind::Lines => Some(0..self.track.map_or(0, |track| track.lines().len())),
            ExprKind::Rows(table) => Some(0..self.model.tables[table].rows.len()),
            ExprKind::Pieces(kind) => self.layout.pieces_of_kind.get(kind.index()).cloned(),
            _ => None,
        }
    }

    /// The faces of a die. A list that is too long is cut just past the limit.
    pub fn constant_list(&self, list: &Expr) -> Option<Vec<i32>> {
        let most = limits::DIE_FACES + 1;
        match &list.kind {
            ExprKind::List(items) => items.iter().take(most).map(|item| self.constant(item)).collect(),
            ExprKind::Range(first, last) => {
                Some((self.constant(first)?..=self.constant(last)?).take(most).collect())
            }
            ExprKind::Join(left, right) => Some(
                self.constant_list(left)?.into_iter().chain(self.constant_list(right)?).take(most).collect(),
            ),
            _ => Some(self.run_of(list)?.take(most).map(|item| item as i32).collect()),
        }
    }

    /// A value that must be known before play, such as a table's cell.
    pub fn settled(&mut self, expr: &Expr) -> i32 {
        match &expr.kind {
            ExprKind::Text(text) => self.text_number(text),
            ExprKind::List(items) if expr.ty.is_temporary() => {
                let items: Vec<i32> = items.iter().map(|item| self.settled(item)).collect();
                self.out.list(&items)
            }
            _ if let Some(items) =
                self.constant_list(expr).filter(|items| items.len() <= limits::DIE_FACES) =>
            {
                self.out.list(&items)
            }
            _ => self.constant(expr).unwrap_or_else(|| {
                self.fail(
                    expr.span,
                    "this cannot be worked out before the game",
                    "use numbers, options and `count(players)`",
                );
                0
            }),
        }
    }

    pub fn text_number(&mut self, text: &str) -> i32 {
        *self.text_numbers.entry(text.to_owned()).or_insert_with(|| {
            self.tables.texts.push(text.to_owned());
            self.tables.texts.len() as i32 - 1
        })
    }
}

pub(super) fn compare(how: Comparison, left: i32, right: i32) -> Option<bool> {
    Some(match how {
        Comparison::Equal => left == right,
        Comparison::NotEqual => left != right,
        _ if left == NONE || right == NONE => return None,
        Comparison::Less => left < right,
        Comparison::LessOrEqual => left <= right,
        Comparison::Greater => left > right,
        Comparison::GreaterOrEqual => left >= right,
    })
}
