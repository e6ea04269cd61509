//! Works a `define` out for every square before play, if it reads nothing but its square and what never changes.

use super::Compiler;
use super::constants::compare;
use super::members::{DataColumn, Whereabouts};
use super::op::{Op, Slot};
use crate::check::code::{Arithmetic, Expr, ExprKind, Relation, Summary, calculate};
use crate::check::types::{DefineId, LocalId, NONE, Type};

/// The formulas that may be worked out for all such `define`s together. The rest are worked out in play.
pub(super) const FORMULAS: usize = 200_000;
/// One with no more parts than this is as quick to work out as to look up.
const FEW_PARTS: usize = 2;

/// A `define` as a column of the data.
#[derive(Clone, Copy)]
pub(super) struct Tabulated {
    column: u32,
    /// Its value where there is no square.
    of_none: i32,
}

/// The values of the names that are known.
type Names = Vec<(LocalId, i32)>;

impl Compiler<'_> {
    /// Looks the value up, if the `define` has a column.
    pub fn tabulated(&mut self, id: DefineId, arguments: &[Expr]) -> Option<Slot> {
        if !self.tabulated.contains_key(&id) {
            let made = self.tabulate(id);
            self.tabulated.insert(id, made);
        }
        let Tabulated { column, of_none } = self.tabulated[&id]?;
        let of = self.value(&arguments[0]);
        let result = self.result(None, |to| Op::Lookup { to, column, of });
        if of_none != NONE {
            let (none, target) = (self.out.constant(NONE), self.out.label());
            self.out.emit(Op::JumpIfEqual { when: false, left: of, right: none, target });
            self.set(result, of_none);
            self.out.place(target);
        }
        Some(result)
    }

    fn tabulate(&mut self, id: DefineId) -> Option<Tabulated> {
        let model = self.model;
        let define = &model.defines[id];
        let [square] = define.parameters[..] else { return None };
        let mut parts = 0;
        let is_long = define.body.any(&mut |_| {
            parts += 1;
            parts > FEW_PARTS
        });
        let is_of_a_square = model.locals[square].ty == Type::Square && !self.can_be_secret(square);
        if !is_long || !is_of_a_square || define.body.ty.is_temporary() {
            return None;
        }
        let squares = 0..self.squares().len() as i32;
        let mut on = |at: i32| self.work_out(&define.body, &mut vec![(square, at)]);
        let of_none = on(NONE)?;
        let values: Vec<i32> = squares.map(on).collect::<Option<_>>()?;
        Some(Tabulated { column: self.out.column(values.into_iter()), of_none })
    }

    /// Gives nothing for a formula that can change, or that would fault.
    fn work_out(&mut self, expr: &Expr, names: &mut Names) -> Option<i32> {
        self.formulas_left = self.formulas_left.checked_sub(1)?;
        Some(match &expr.kind {
            ExprKind::Local(local) => names.iter().rfind(|(name, _)| name == local)?.1,
            ExprKind::Mark(mark, of) => self.read_column(DataColumn::Mark(*mark), of, names)?,
            ExprKind::Has(mark, of) => i32::from(self.read_column(DataColumn::Has(*mark), of, names)? > 0),
            ExprKind::Property(property, of) => match self.whereabouts(*property) {
                Whereabouts::Data(column) => self.read_column(column, of, names)?,
                Whereabouts::State(_) | Whereabouts::Way(_) => return None,
            },
            ExprKind::Not(inner) => i32::from(self.work_out(inner, names)? <= 0),
            ExprKind::And(left, right) => {
                i32::from(self.work_out(left, names)? > 0 && self.work_out(right, names)? > 0)
            }
            ExprKind::Or(left, right) => {
                i32::from(self.work_out(left, names)? > 0 || self.work_out(right, names)? > 0)
            }
            ExprKind::Compare(how, left, right) if !left.ty.is_temporary() && !right.ty.is_temporary() => {
                i32::from(compare(*how, self.work_out(left, names)?, self.work_out(right, names)?)?)
            }
            ExprKind::Arithmetic(how, left, right) => {
                calculate(*how, self.work_out(left, names)?, self.work_out(right, names)?)?
            }
            ExprKind::Otherwise(value, stand_in) => match self.work_out(value, names)? {
                NONE => self.work_out(stand_in, names)?,
                value => value,
            },
            ExprKind::If(parts) => {
                let holds = self.work_out(&parts[0], names)? > 0;
                self.work_out(if holds { &parts[1] } else { &parts[2] }, names)?
            }
            ExprKind::Define(define, arguments) if !arguments.is_empty() => {
                let define = &self.model.defines[*define];
                let values = arguments.iter().map(|argument| self.work_out(argument, names));
                let mut inner: Names = define
                    .parameters
                    .iter()
                    .zip(values)
                    .map(|(name, it)| Some((*name, it?)))
                    .collect::<Option<_>>()?;
                self.work_out(&define.body, &mut inner)?
            }
            ExprKind::Summary(summary, list) => summed_up(*summary, &self.work_out_list(list, names)?)?,
            _ => self.constant(expr)?,
        })
    }

    fn read_column(&mut self, column: DataColumn, of: &Expr, names: &mut Names) -> Option<i32> {
        let Ok(at) = usize::try_from(self.work_out(of, names)?) else { return Some(NONE) };
        let first = self.data_column(column) as usize;
        self.out.data.get(first + at).copied()
    }

    fn work_out_list(&mut self, list: &Expr, names: &mut Names) -> Option<Vec<i32>> {
        match &list.kind {
            ExprKind::Related(Relation::Beside, of) => {
                let square =
                    usize::try_from(self.work_out(of, names)?).ok().and_then(|at| self.squares().get(at));
                Some(square.into_iter().flat_map(|square| &square.beside).map(|it| it.0 as i32).collect())
            }
            ExprKind::List(items) => items.iter().map(|item| self.work_out(item, names)).collect(),
            ExprKind::Query(query) if query.keys.is_empty() => {
                let mut results = Vec::new();
                for item in self.work_out_list(&query.list, names)? {
                    names.push((query.item, item));
                    if query.filter.as_ref().map_or(Some(1), |filter| self.work_out(filter, names))? > 0 {
                        results
                            .push(query.result.as_ref().map_or(Some(item), |it| self.work_out(it, names))?);
                    }
                    names.pop();
                }
                Some(results)
            }
            _ => None,
        }
    }
}

fn summed_up(summary: Summary, items: &[i32]) -> Option<i32> {
    let mut numbers = items.iter().copied().filter(|item| *item != NONE);
    Some(match summary {
        Summary::Any => i32::from(!items.is_empty()),
        Summary::Count => items.len() as i32,
        Summary::Sum => numbers.try_fold(0, |sum, item| calculate(Arithmetic::Add, sum, item))?,
        Summary::Min => numbers.min().unwrap_or(NONE),
        Summary::Max => numbers.max().unwrap_or(NONE),
        Summary::First => items.first().copied().unwrap_or(NONE),
        Summary::Last => items.last().copied().unwrap_or(NONE),
    })
}
