//! Says how the length of a move came about, as in "3 rolled + 3 for top gear".
//!
//! The formula that a route is given is taken apart into its terms once. They are read off the game when a way is chosen,
//! and shown only if they do add up.

use std::collections::BTreeMap;

use crate::check::code::{Arithmetic, Expr, ExprKind, StatementKind, calculate};
use crate::check::model::Reach;
use crate::check::types::{LocalId, NONE, TableId, Type};
use crate::compile::Program;
use crate::compile::op::Slot;
use crate::diagnostic::words;
use crate::engine::Position;

/// A formula with more parts than this is no sum that a player would follow.
const MOST_PARTS: usize = 100;

#[derive(Debug)]
pub(super) struct Sum {
    total: Amount,
    terms: Vec<Term>,
}

#[derive(Debug)]
struct Term {
    is_subtracted: bool,
    /// Absent for a die that is rolled in the formula itself, which only the log remembers.
    amount: Option<Amount>,
    cause: Cause,
}

#[derive(Debug)]
enum Cause {
    Roll,
    /// A formula of the roll in this slot.
    FromRoll(Slot),
    Row(TableId, Amount),
    Named(String),
    Fixed,
}

/// A pure formula that can be worked out without running the engine.
#[derive(Debug)]
enum Amount {
    Constant(i32),
    Slot(Slot),
    Field(Slot, Box<Amount>),
    Cell(TableId, usize, Box<Amount>),
    Calculate(Arithmetic, Box<[Amount; 2]>),
}

/// The sums of a game's choices of ways, by the slot that each choice fills.
pub(super) fn sums(program: &Program) -> BTreeMap<usize, Sum> {
    let mut lets = BTreeMap::new();
    let mut choices = Vec::new();
    for statement in program.model().actions.iter().flat_map(|action| &action.body) {
        statement.visit(&mut |inner| {
            if let StatementKind::Let(local, value) = &inner.kind {
                lets.insert(local.index(), value);
            } else if let StatementKind::Choose(choice) = &inner.kind {
                choices.push(choice);
            }
        });
    }
    let sums = choices.into_iter().filter_map(|choice| {
        let sum = Analysis { program, lets: &lets, parts: 0 }.sum(&choice.options)?;
        Some((program.tables.locals[choice.chosen.index()].index(), sum))
    });
    sums.collect()
}

struct Analysis<'a> {
    program: &'a Program,
    lets: &'a BTreeMap<usize, &'a Expr>,
    parts: usize,
}

/// The arguments of the `define` that is being looked into, and of those around it.
#[derive(Clone, Copy)]
struct Call<'a> {
    parameters: &'a [LocalId],
    arguments: &'a [Expr],
    outer: Option<&'a Call<'a>>,
}

/// What a formula is, once it is no parameter.
fn resolved<'a>(formula: &'a Expr, call: Option<&'a Call<'a>>) -> (&'a Expr, Option<&'a Call<'a>>) {
    let (ExprKind::Local(local), Some(within)) = (&formula.kind, call) else { return (formula, call) };
    match within.parameters.iter().position(|parameter| parameter == local) {
        Some(at) => resolved(&within.arguments[at], within.outer),
        None => (formula, call),
    }
}

impl<'a> Analysis<'a> {
    fn first_value(&self, formula: &Expr) -> Option<&'a Expr> {
        let ExprKind::Local(local) = formula.kind else { return None };
        self.lets.get(&local.index()).copied()
    }

    fn sum(&mut self, options: &Expr) -> Option<Sum> {
        let ExprKind::Route(route, arguments) = &self.first_value(options).unwrap_or(options).kind else {
            return None;
        };
        let route = &self.program.model().routes[*route];
        let Some(Reach::Steps { fewest: None, most: steps }) = &route.reach else { return None };
        let call = Call { parameters: &route.parameters, arguments, outer: None };
        let mut terms = Vec::new();
        self.add_terms(steps, Some(&call), false, &mut terms)?;
        Some(Sum { total: self.amount(steps, Some(&call))?, terms })
    }

    fn count_part(&mut self) -> Option<()> {
        self.parts += 1;
        (self.parts <= MOST_PARTS).then_some(())
    }

    fn add_terms(
        &mut self,
        formula: &Expr,
        call: Option<&Call<'_>>,
        is_subtracted: bool,
        terms: &mut Vec<Term>,
    ) -> Option<()> {
        self.count_part()?;
        let model = self.program.model();
        let (formula, call) = resolved(formula, call);
        let first_value = self.first_value(formula);
        let cause = match (&formula.kind, first_value.map(|value| &value.kind)) {
            (ExprKind::Arithmetic(how @ (Arithmetic::Add | Arithmetic::Subtract), left, right), _) => {
                self.add_terms(left, call, is_subtracted, terms)?;
                return self.add_terms(right, call, is_subtracted != (*how == Arithmetic::Subtract), terms);
            }
            (ExprKind::Define(define, arguments), _) => {
                let define = &model.defines[*define];
                let inner = Call { parameters: &define.parameters, arguments, outer: call };
                return self.add_terms(&define.body, Some(&inner), is_subtracted, terms);
            }
            (_, Some(ExprKind::Arithmetic(..) | ExprKind::Define(..) | ExprKind::Column(..))) => {
                return self.add_terms(first_value?, None, is_subtracted, terms);
            }
            (ExprKind::Roll(_), _) => {
                terms.push(Term { is_subtracted, amount: None, cause: Cause::Roll });
                return Some(());
            }
            (_, Some(ExprKind::Roll(_))) => Cause::Roll,
            (ExprKind::Column(table, _, row), _) => Cause::Row(*table, self.amount(row, call)?),
            (ExprKind::Local(local), _) => Cause::Named(model.locals[*local].name.replace('_', " ")),
            (ExprKind::Field(field, _), _) => {
                let field = &model.fields[*field];
                Cause::Named(
                    field
                        .label
                        .as_deref()
                        .map_or_else(|| field.name.replace('_', " "), words::within_sentence),
                )
            }
            _ => self.roll_in(formula, call).map_or(Cause::Fixed, Cause::FromRoll),
        };
        terms.push(Term { is_subtracted, amount: Some(self.amount(formula, call)?), cause });
        Some(())
    }

    fn roll_in(&self, formula: &Expr, call: Option<&Call<'_>>) -> Option<Slot> {
        let mut slot = None;
        formula.any(&mut |part| {
            let (part, _) = resolved(part, call);
            if let (ExprKind::Local(local), Some(ExprKind::Roll(_))) =
                (&part.kind, self.first_value(part).map(|value| &value.kind))
            {
                slot = Some(self.program.tables.locals[local.index()]);
            }
            slot.is_some()
        });
        slot
    }

    fn amount(&mut self, formula: &Expr, call: Option<&Call<'_>>) -> Option<Amount> {
        self.count_part()?;
        let (formula, call) = resolved(formula, call);
        Some(match &formula.kind {
            ExprKind::Constant(value) => Amount::Constant(*value),
            ExprKind::Option(option) => Amount::Constant(self.program.options[option.index()]),
            ExprKind::Local(local) => Amount::Slot(self.program.tables.locals[local.index()]),
            ExprKind::Field(field, None) => Amount::Slot(self.program.layout.fields[field.index()]),
            ExprKind::Field(field, Some(owner)) => {
                Amount::Field(self.program.layout.fields[field.index()], Box::new(self.amount(owner, call)?))
            }
            ExprKind::Column(table, column, row) => {
                Amount::Cell(*table, *column, Box::new(self.amount(row, call)?))
            }
            ExprKind::Arithmetic(how, left, right) => {
                Amount::Calculate(*how, Box::new([self.amount(left, call)?, self.amount(right, call)?]))
            }
            _ => return None,
        })
    }
}

impl Amount {
    fn value(&self, position: Position<'_>) -> Option<i32> {
        let index = |of: &Amount| usize::try_from(of.value(position)?).ok();
        let value = match self {
            Self::Constant(value) => *value,
            Self::Slot(slot) => position.get(*slot),
            Self::Field(column, owner) => position.get(column.plus(index(owner)?)),
            Self::Cell(table, column, row) => {
                *position.program.tables.cells[table.index()][*column].get(index(row)?)?
            }
            Self::Calculate(how, sides) => {
                calculate(*how, sides[0].value(position)?, sides[1].value(position)?)?
            }
        };
        (value != NONE).then_some(value)
    }
}

impl Sum {
    /// Nothing if there is only one term, or if the terms do not add up and no `rule` has just acted to explain that.
    ///
    /// `rolls` are the faces of the latest dice, the last first.
    pub fn in_words(
        &self,
        position: Position<'_>,
        mut rolls: impl Iterator<Item = i32>,
        rule: Option<&str>,
    ) -> Option<String> {
        let mut terms = Vec::new();
        for term in self.terms.iter().rev() {
            let value = term.amount.as_ref().map_or_else(|| rolls.next(), |amount| amount.value(position))?;
            let signed = if term.is_subtracted { -i64::from(value) } else { i64::from(value) };
            terms.insert(0, (signed, term.cause.in_words(value, position)?));
        }
        let rest = i64::from(self.total.value(position)?) - terms.iter().map(|(value, _)| value).sum::<i64>();
        if rest != 0 {
            terms.push((rest, format!(" for {}", rule?.replace('_', " "))));
        }
        terms.retain(|(value, _)| *value != 0);
        let [(value, cause), others @ ..] = &terms[..] else { return None };
        let others: String = others
            .iter()
            .map(|(value, cause)| format!(" {} {}{cause}", if *value < 0 { '−' } else { '+' }, value.abs()))
            .collect();
        (!others.is_empty()).then(|| format!("{value}{cause}{others}"))
    }
}

impl Cause {
    fn in_words(&self, value: i32, position: Position<'_>) -> Option<String> {
        Some(match self {
            Self::Roll => " rolled".to_owned(),
            Self::FromRoll(roll) if position.get(*roll) == value => " rolled".to_owned(),
            Self::FromRoll(roll) => format!(" for a roll of {}", position.get(*roll)),
            Self::Row(table, row) => {
                let row = position.show(row.value(position)?, &Type::Row(*table), None);
                let table = position.program.model().tables[*table].name.replace('_', " ");
                format!(" for {} {}", words::within_sentence(&row), words::within_sentence(&table))
            }
            Self::Named(name) => format!(" for {name}"),
            Self::Fixed => String::new(),
        })
    }
}
