//! The wins that go with each car, role, hand or other start, under the names that players know them by.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::measure::WIN;
use super::starts::{ANY, Factor, Holding};
use super::statistics::{Sums, USUAL_WIDTH};
use super::totals::Totals;
use super::{Estimate, Measure};
use crate::check::types::Type;
use crate::compile::Program;
use crate::diagnostic::words;
use crate::engine::{Position, State};

/// Something with more values than this has too few starts of each to say anything.
const MOST_VALUES: usize = 48;
/// A number with more values than this is told as the highest, the lowest or neither.
const MOST_NUMBERS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct FactorSums {
    values: BTreeMap<i32, Sums>,
    has_too_many: bool,
}

/// Something in which the players differ at the start, such as the car.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FactorWins {
    /// As the rules name it, or `first`, `first_in_race`, `role`, `racer` or `square`.
    pub name: String,
    pub label: String,
    /// What each value would win if it made no difference.
    pub fair_share: f64,
    pub values: Vec<ValueWins>,
    /// Whether a seat, the grid or an earlier factor says just the same.
    pub is_repetition: bool,
    pub(super) factor: Factor,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ValueWins {
    pub label: String,
    pub starts: u64,
    /// The share of its starts that it won.
    pub wins: Estimate,
    pub(super) sums: Sums,
    pub(super) is_repetition: bool,
}

impl FactorSums {
    #[inline]
    pub fn add(&mut self, holding: &Holding, winners: u32) {
        self.has_too_many |= self.values.len() > MOST_VALUES;
        if !self.has_too_many {
            let win = if holding.is_split { WIN / i64::from(winners.max(1)) } else { WIN };
            let sample = [win * i64::from(holding.winners), WIN * i64::from(holding.holders)];
            self.values.entry(holding.value).or_default().add(sample);
        }
    }

    fn varied(&self) -> impl Iterator<Item = (i32, &Sums)> {
        let values = self.values.iter().filter(|(value, _)| **value != ANY && !self.has_too_many);
        values.map(|(value, sums)| (*value, sums))
    }
}

impl FactorWins {
    /// Those that made any player's start differ from another's.
    pub(super) fn all(program: &Program, totals: &Totals) -> Vec<Self> {
        let Ok(state) = State::new(program) else { return Vec::new() };
        let places =
            totals.measures.iter().filter(|(it, ..)| matches!(it, Measure::Seat(_) | Measure::Grid(_)));
        let mut told: Vec<Sums> = places.map(|(_, sums, _)| *sums).collect();
        let mut all: Vec<Self> = Vec::new();
        for (factor, sums) in Factor::all(program).into_iter().zip(&totals.factors) {
            let Some(everyone) = sums.values.get(&ANY) else { continue };
            let is_told = match factor {
                Factor::Field(field) if program.model().fields[field].ty == Type::Number => {
                    sums.varied().count() <= MOST_NUMBERS
                }
                Factor::FieldRank(field) => all.last().is_none_or(|last| last.factor != Factor::Field(field)),
                // With one race to a game, it says no more than who moves first.
                Factor::FirstInRace => {
                    sums.varied().any(|(_, own)| own.whole() > i128::from(WIN) * i128::from(own.games))
                }
                _ => true,
            };
            // What all have alike in every game is no difference, even if it changes from game to game.
            let differs = |own: &Sums| {
                own.whole() * i128::from(everyone.games) != everyone.whole() * i128::from(own.games)
            };
            if !is_told || !sums.varied().any(|(_, own)| factor == Factor::Racer || differs(own)) {
                continue;
            }
            let values = sums.varied().map(|(value, sums)| ValueWins {
                label: value_label(factor, value, state.position(program)),
                starts: (sums.whole() / i128::from(WIN)) as u64,
                wins: sums.share(USUAL_WIDTH),
                sums: *sums,
                is_repetition: factor != Factor::Racer && told.contains(sums),
            });
            let values: Vec<ValueWins> = values.collect();
            let new = values.iter().filter(|value| !value.is_repetition).count();
            // Of two values, one says what the other must be.
            let is_repetition = new == 0 || (new, values.len()) == (1, 2);
            told.extend(sums.varied().map(|(_, sums)| *sums));
            let (mut name, label) = names(factor, program);
            while all.iter().any(|other| other.name == name) {
                name.push('_');
            }
            all.push(Self { name, label, fair_share: everyone.ratio(), values, is_repetition, factor });
        }
        all
    }

    /// Such as "Wins by car (fair: 25.0%)".
    pub fn heading(&self) -> String {
        if self.factor == Factor::Racer {
            return "Racers that nobody owns".to_owned();
        }
        format!(
            "Wins by {} (fair: {})",
            words::within_sentence(&self.label),
            Measure::Seat(0).show(self.fair_share)
        )
    }
}

/// Its name for scripts, and for people.
fn names(factor: Factor, program: &Program) -> (String, String) {
    let model = program.model();
    let (name, label) = match factor {
        Factor::FirstMover => ("first", Some("Order of play")),
        Factor::FirstInRace => ("first_in_race", Some("Order of play in each race")),
        Factor::Racer => ("racer", None),
        Factor::Role => ("role", None),
        Factor::Square => ("square", Some("Starting square")),
        Factor::Field(field) | Factor::FieldRank(field) => {
            (&*model.fields[field].name, model.fields[field].label.as_deref())
        }
        Factor::Choice(choice) => (program.tables.choices[choice].subject.trim_matches('"'), None),
        Factor::Cards(pile) => (&*model.piles[pile].name, Some(&*model.piles[pile].label)),
        Factor::PileRank { pile, column } => {
            let (pile, column) =
                (&model.piles[pile], &model.tables[model.piles[pile].table].columns[column].name);
            return (format!("{}.{column}", pile.name), format!("{}, by its {column}", pile.label));
        }
    };
    (name.to_owned(), label.map_or_else(|| words::label_from_name(name), str::to_owned))
}

fn value_label(factor: Factor, value: i32, position: Position<'_>) -> String {
    let (program, model) = (position.program, position.program.model());
    let index = value as usize;
    match factor {
        Factor::FirstMover => "Whoever moves first".to_owned(),
        Factor::FirstInRace => "Whoever moves first in a race".to_owned(),
        Factor::Racer => program.tables.pieces[index].name.clone(),
        Factor::Role => match program.tables.pieces[index].row {
            Some((table, row)) => model.tables[table].labels[row].clone(),
            None => model.kinds[program.tables.pieces[index].kind].name.replace('_', " "),
        },
        Factor::Square => position.show(value, &Type::Square, None),
        Factor::Field(field) => position.show(value, &model.fields[field].ty, model.fields[field].unit),
        Factor::FieldRank(_) | Factor::PileRank { .. } => {
            ["the lowest", "one between", "the highest"][(value + 1) as usize].to_owned()
        }
        Factor::Choice(choice) => {
            let choice = &program.tables.choices[choice];
            choice
                .entries
                .get(index)
                .cloned()
                .unwrap_or_else(|| position.show(value, &choice.ty, choice.unit))
        }
        Factor::Cards(pile) => format!("one with {}", model.tables[model.piles[pile].table].labels[index]),
    }
}
