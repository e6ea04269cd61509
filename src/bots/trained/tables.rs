//! What a learner can make of a table's rows: their numbers, and the pieces that they name.

use std::collections::BTreeSet;

use super::maths::key_of;
use crate::check::types::{NONE, TableId, Type};
use crate::compile::Program;

const MOST_COLUMNS: usize = 6;
/// So many columns at most are taken for a number of steps.
const STEP_COLUMNS: usize = 2;

#[derive(Debug, Default)]
pub(super) struct TableFacts {
    /// Those whose cells differ; first those with the most different numbers.
    pub columns: Vec<Column>,
    /// For each row, the one piece that it stands for or names in a cell. Empty if the rows name none.
    pub pieces: Vec<Option<usize>>,
}

#[derive(Debug)]
pub(super) struct Column {
    pub key: u32,
    pub cells: Vec<i32>,
    pub is_number: bool,
    /// Whether it may well be a number of steps.
    pub is_steps: bool,
}

impl TableFacts {
    pub fn of_all(program: &Program) -> Vec<Self> {
        (0..program.model().tables.len()).map(|table| Self::new(program, table)).collect()
    }

    fn new(program: &Program, table: usize) -> Self {
        let declared = &program.model().tables[table];
        let all = || declared.columns.iter().zip(&program.tables.cells[table]);
        let variety = |cells: &[i32]| cells.iter().collect::<BTreeSet<_>>().len();
        let telling = all().filter(|(column, cells)| {
            matches!(column.ty, Type::Number | Type::Truth | Type::Row(_)) && variety(cells) > 1
        });
        let mut columns: Vec<Column> = telling
            .map(|(column, cells)| Column {
                key: key_of(&[&declared.name, &column.name]),
                cells: cells.clone(),
                is_number: column.ty == Type::Number,
                is_steps: false,
            })
            .collect();
        columns.sort_by_cached_key(|column| (!column.is_number, std::cmp::Reverse(variety(&column.cells))));
        columns.truncate(MOST_COLUMNS);
        for column in columns.iter_mut().take(STEP_COLUMNS) {
            column.is_steps = column.is_number && variety(&column.cells) > 2;
        }

        let own =
            (0..declared.rows.len() as i32).map(|row| piece_of(program, TableId::at(table), row)).collect();
        let named = all().filter_map(|(column, cells)| {
            let Type::Row(other) = column.ty else { return None };
            Some(cells.iter().map(|row| piece_of(program, other, *row)).collect())
        });
        let pieces =
            [own].into_iter().chain(named).find(|pieces: &Vec<_>| pieces.iter().any(Option::is_some));
        Self { columns, pieces: pieces.unwrap_or_default() }
    }

    /// The column that most likely says what a card is worth.
    pub fn main_column(&self) -> Option<&Column> {
        self.columns.first().filter(|column| column.is_number)
    }
}

impl Column {
    /// An empty cell counts as 0.
    #[inline]
    pub fn amount(&self, row: i32) -> i32 {
        self.cells.get(row as usize).copied().filter(|cell| *cell != NONE).unwrap_or(0)
    }

    #[inline]
    pub fn sum(&self, rows: &[i32]) -> i32 {
        rows.iter().fold(0, |sum, row| sum.saturating_add(self.amount(*row)))
    }
}

fn piece_of(program: &Program, table: TableId, row: i32) -> Option<usize> {
    let pieces = &program.tables.pieces;
    let mut found = (0..pieces.len()).filter(|piece| pieces[*piece].row == Some((table, row as usize)));
    found.next().filter(|_| found.next().is_none())
}
