//! The numbers that a tuning may change, and how they are named.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::compile::Program;
use crate::diagnostic::{Diagnostic, words};
use crate::track::{MarkValue, SquareId};

const MOST_DIALS: usize = 64;

/// One number of the rules or the track.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dial {
    /// Such as "laps", "Model.MM.top" or "limit on Hairpin:2".
    pub name: String,
    pub original: i32,
    pub range: RangeInclusive<i32>,
    pub(super) target: Target,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Target {
    Option {
        name: String,
        is_switch: bool,
    },
    Cell {
        table: usize,
        column: usize,
        row: usize,
    },
    /// The squares of one row that have the same value.
    Squares {
        mark: String,
        squares: Vec<SquareId>,
    },
    Line {
        mark: String,
        section: usize,
        row: u32,
    },
}

/// A dial, with each name that stands for it, alone or among others. The first is the one to offer.
type Named = (Vec<String>, Dial);

impl Dial {
    /// Each of `wishes` is the name of an option, a table, a column, a cell or a mark, perhaps followed by `=LOW..HIGH`.
    pub fn named(program: &Program, wishes: &[String]) -> Result<Vec<Self>, Diagnostic> {
        let all = all(program);
        let mut dials: Vec<Self> = Vec::new();
        for wish in wishes {
            let (name, range) =
                wish.split_once('=').map_or((&**wish, None), |(name, range)| (name, Some(range)));
            let name = name.trim();
            let found: Vec<&Named> =
                all.iter().filter(|(names, _)| names.iter().any(|it| it == name)).collect();
            if found.is_empty() {
                let hint = match &Self::offered(program)[..] {
                    [] => {
                        "only options, the numbers of tables and the values of marks can be, and it has none"
                            .to_owned()
                    }
                    offered => format!("it has {}", words::join_some(offered, "and")),
                };
                let error = Diagnostic::error(format!("{} has no `{name}` to vary", program.rules().title()));
                return Err(error.hint(hint).suggest(name, all.iter().flat_map(|(names, _)| names)));
            }
            for (_, dial) in found {
                dials.retain(|other| other.target != dial.target);
                dials.push(range.map_or(Ok(dial.clone()), |range| dial.within(range))?);
            }
        }
        if dials.len() > MOST_DIALS {
            let error = Diagnostic::error(format!(
                "that is {} numbers, and {MOST_DIALS} can be varied at most",
                dials.len()
            ));
            return Err(
                error.hint("name one column, as in `Table.column`, or one cell, as in `Table.row.column`")
            );
        }
        Ok(dials)
    }

    /// The options, the columns and the marks that can be varied.
    pub fn offered(program: &Program) -> Vec<String> {
        let mut names: Vec<String> =
            all(program).into_iter().map(|(mut names, _)| names.swap_remove(0)).collect();
        names.dedup();
        names
    }

    fn within(&self, range: &str) -> Result<Self, Diagnostic> {
        let ends = range
            .split_once("..")
            .and_then(|(low, high)| Some(low.trim().parse().ok()?..=high.trim().parse().ok()?));
        let Some(range) = ends.filter(|range| !range.is_empty()) else {
            let error = Diagnostic::error(format!("`{range}` is not a range for `{}`", self.name));
            return Err(error.hint("write two whole numbers, the lower first, as in `2..6`"));
        };
        if matches!(self.target, Target::Option { .. })
            && !(self.range.contains(range.start()) && self.range.contains(range.end()))
        {
            let error = Diagnostic::error(format!(
                "`{}` cannot go from {} to {}",
                self.name,
                range.start(),
                range.end()
            ));
            return Err(error.hint(format!("it goes from {} to {}", self.range.start(), self.range.end())));
        }
        Ok(Self { range, ..self.clone() })
    }

    /// The values that it may be given. It may also stay as it is.
    pub(super) fn allows(&self, value: i32) -> bool {
        self.range.contains(&value) || value == self.original
    }

    /// How great a change this value is: its distance from the original, as a share of that.
    pub(super) fn change(&self, value: i32) -> f64 {
        f64::from(value.abs_diff(self.original)) / f64::from(self.original.unsigned_abs().max(1))
    }

    pub fn show(&self, value: i32) -> String {
        if matches!(self.target, Target::Option { is_switch: true, .. }) {
            (value != 0).to_string()
        } else {
            value.to_string()
        }
    }
}

fn all(program: &Program) -> Vec<Named> {
    let options = program.model().options.iter().zip(&program.options).map(|(option, &original)| {
        let (low, high) = option.bounds.unwrap_or((0, 1));
        let target = Target::Option { name: option.name.clone(), is_switch: option.bounds.is_none() };
        (vec![option.name.clone()], Dial { name: option.name.clone(), original, range: low..=high, target })
    });
    options.chain(cells(program)).chain(marks(program)).collect()
}

/// Those that hold a plain number.
fn cells(program: &Program) -> Vec<Named> {
    let model = program.model();
    let mut all: Vec<Named> = Vec::new();
    for (table, declared) in model.tables.iter().enumerate() {
        for (column, cells) in declared.columns.iter().enumerate() {
            let numbers = cells.cells.iter().map(|cell| model.written(cell.span).trim().parse::<i32>().ok());
            let numbers: Vec<(usize, i32)> =
                numbers.enumerate().filter_map(|(row, it)| Some((row, it?))).collect();
            let lowest = numbers.iter().map(|(_, number)| *number).min().unwrap_or(0);
            let highest = numbers.iter().map(|(_, number)| *number).max().unwrap_or(0);
            for (row, original) in numbers {
                let (whole, across, down) = (&declared.name, &declared.rows[row], &cells.name);
                let name = format!("{whole}.{across}.{down}");
                let others = [
                    whole.clone(),
                    down.clone(),
                    format!("{across}.{down}"),
                    format!("{whole}.{across}"),
                    name.clone(),
                ];
                let names = [format!("{whole}.{down}")].into_iter().chain(others).collect();
                let target = Target::Cell { table, column, row };
                all.push((names, Dial { name, original, range: around(original, lowest, highest), target }));
            }
        }
    }
    // A column's bare name must not bring it along with an option that is called the same.
    for (names, _) in &mut all {
        names.retain(|name| {
            model.options.iter().all(|option| option.name != *name)
                && model.marks.iter().all(|mark| mark.name != *name)
        });
    }
    all
}

fn marks(program: &Program) -> Vec<Named> {
    let Some(track) = program.track() else { return Vec::new() };
    let mut all = Vec::new();
    for declared in &program.model().marks {
        let mark = &declared.name;
        let number = |marks: &BTreeMap<String, MarkValue>| {
            if let Some(MarkValue::Number(number)) = marks.get(mark) { Some(*number) } else { None }
        };
        let mut add = |place: &str, original: i32, target| {
            let range = declared.range.map_or(around(original, original, original), |(low, high)| {
                low.min(original)..=high.max(original)
            });
            let name = format!("{mark} on {place}");
            all.push((vec![mark.clone(), name.clone()], Dial { name, original, range, target }));
        };
        let mut rows: BTreeMap<_, Vec<SquareId>> = BTreeMap::new();
        for (id, square) in track.square_ids().zip(track.squares()) {
            if let Some(number) = number(&square.marks) {
                rows.entry((square.section, square.number, square.y, square.x, number)).or_default().push(id);
            }
        }
        for ((section, row, .., number), squares) in rows {
            let place = match squares[..] {
                [only] => track.square_name(only).to_owned(),
                _ => format!("{}:{row}", track.sections()[section].name),
            };
            add(&place, number, Target::Squares { mark: mark.clone(), squares });
        }
        for (line, number) in track.lines().iter().filter_map(|line| Some((line, number(&line.marks)?))) {
            let place = format!("the line before {}:{}", track.sections()[line.section].name, line.row);
            add(&place, number, Target::Line { mark: mark.clone(), section: line.section, row: line.row });
        }
    }
    all
}

/// Half as much again or less, and as far as its fellows go. What is never 0, or never negative, stays so.
fn around(original: i32, lowest: i32, highest: i32) -> RangeInclusive<i32> {
    let reach = (original / 2).abs().max(2);
    let floor = if lowest < 0 { i32::MIN + 1 } else { lowest.min(1) };
    original.saturating_sub(reach).min(lowest).max(floor)..=original.saturating_add(reach).max(highest)
}
