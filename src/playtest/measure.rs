//! The figures that a playtest estimates, and how each is named and shown.

use serde::{Deserialize, Serialize};

use super::statistics::{Products, Sample, Sums, wilson};
use super::{Estimate, GameResult};
use crate::check::types::Type;
use crate::compile::Program;
use crate::diagnostic::words;

/// One win, in parts. It divides exactly among up to 16 winners, and to a millionth among more.
pub(super) const WIN: i64 = 720_720;

/// Keeps the sums of squares of a game's own figures from overflowing.
const LARGEST: i64 = 1 << 40;

/// Something that each game gives a value of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Measure {
    Rounds,
    Decisions,
    NoWinner,
    Finishing,
    Retiring,
    LeadChanges,
    Overtakes,
    Blocked,
    Margin,
    HalfwayLeaderWins,
    /// A `figure` of the rules, by its position. A truth is a share of the games, and a unit is a fraction to multiply by.
    Own {
        index: usize,
        is_share: bool,
        unit: [i32; 2],
    },
    /// The wins of a seat, from 0.
    Seat(usize),
    /// The wins from a place on the grid, from 0.
    Grid(usize),
}

impl Measure {
    /// All that may apply to a program.
    pub(super) fn all(program: &Program) -> Vec<Self> {
        use Measure::*;
        let mut all = vec![Rounds, Decisions, NoWinner];
        if program.track().is_some() {
            all.extend([Finishing, Retiring, LeadChanges, Overtakes, Blocked, Margin, HalfwayLeaderWins]);
        }
        all.extend(program.model().figures.iter().enumerate().map(|(index, figure)| {
            let unit = figure.unit.map(|unit| &program.model().units[unit]);
            Own {
                index,
                is_share: figure.formula.ty == Type::Truth,
                unit: unit.map_or([1, 1], |unit| [unit.times, unit.per]),
            }
        }));
        all.extend((0..program.seats()).map(Seat));
        all.extend((0..program.track().map_or(0, |_| program.tables.pieces.len())).map(Grid));
        all
    }

    /// Nothing if it does not apply to this game, which must have finished.
    #[inline]
    pub(super) fn sample(self, game: &GameResult) -> Option<Sample> {
        let race = game.race.as_ref();
        let win = |has_won: bool| {
            [if has_won { WIN as u64 / u64::from(game.winners.count_ones().max(1)) } else { 0 }, WIN as u64]
        };
        let sample = match self {
            Self::Rounds => [game.rounds, 1],
            Self::Decisions => [game.decisions, 1],
            Self::NoWinner => [u64::from(!game.has_winner), 1],
            Self::Finishing => [race?.finishers, race?.starters],
            Self::Retiring => [race?.retirements, race?.starters],
            Self::LeadChanges => [race?.lead_changes?, 1],
            Self::Overtakes => [race?.overtakes?, 1],
            Self::Blocked => [race?.blocked, race?.moves],
            Self::Margin => [race?.margin?, 1],
            Self::HalfwayLeaderWins => win(race?.halfway_leader_won?),
            Self::Own { index, unit: [times, per], .. } => {
                return Some([
                    i64::from((*game.figures.get(index)?)?)
                        .saturating_mul(times.into())
                        .clamp(-LARGEST, LARGEST),
                    per.into(),
                ]);
            }
            Self::Seat(seat) => win(game.winners >> seat & 1 == 1),
            Self::Grid(place) => {
                win(race.filter(|race| place < race.grid_size)?.winning_grid.contains(&place))
            }
        };
        Some(sample.map(|part| part as i64)).filter(|[_, whole]| *whole > 0)
    }

    /// With an interval of `width` standard errors. Only a game's own figure can be below zero.
    pub(super) fn estimate(self, sums: &Sums, width: f64) -> Estimate {
        let estimate = if self.is_share() { sums.share(width) } else { sums.mean(width) };
        if matches!(self, Self::Own { .. }) {
            estimate
        } else {
            Estimate { low: estimate.low.max(0.0), ..estimate }
        }
    }

    /// From `base`, with an interval of `width` standard errors.
    pub(super) fn difference(self, sums: &Sums, base: &Sums, products: &Products, width: f64) -> Estimate {
        let Estimate { value, low, high } = sums.difference(base, products, width);
        // Two shares that have differed alike in every game so far may yet not, as rarely as the games allow.
        let is_alike = self.is_share() && high - low < 1e-6;
        let doubt = if is_alike { wilson(0.0, sums.games.min(base.games) as f64, width).high } else { 0.0 };
        Estimate { value, low: low - doubt, high: high + doubt }
    }

    /// Whether it lies between 0 and 1, and is shown as a percentage.
    pub fn is_share(self) -> bool {
        !matches!(
            self,
            Self::Own { is_share: false, .. }
                | Self::Rounds
                | Self::Decisions
                | Self::LeadChanges
                | Self::Overtakes
                | Self::Margin
        )
    }

    /// Whether it is about the game as a whole, and no one seat or place.
    pub fn is_general(self) -> bool {
        !matches!(self, Self::Seat(_) | Self::Grid(_))
    }

    /// Its name in JSON, if it is general.
    pub(super) fn key(self) -> Option<&'static str> {
        self.names().map(|(key, _)| key)
    }

    /// The same, or the name that the rules give it. That takes an underscore if it is one of ours.
    pub(super) fn key_in(self, program: &Program) -> Option<String> {
        let Self::Own { index, .. } = self else { return self.key().map(str::to_owned) };
        let name = &program.model().figures[index].name;
        let is_taken = Self::all(program).iter().any(|other| other.key() == Some(name));
        Some(if is_taken { format!("{name}_") } else { name.clone() })
    }

    pub(super) fn label(self, program: &Program) -> String {
        let seats = &program.setup().seats;
        match self {
            Self::Seat(seat) if seats.iter().all(|other| other.driver == seats[0].driver) => {
                seats[seat].name.clone()
            }
            Self::Seat(seat) => format!("{} ({})", seats[seat].name, seats[seat].driver),
            Self::Grid(0) => "Pole".to_owned(),
            Self::Grid(place) => format!("{} on the grid", words::ordinal(place + 1)),
            Self::Own { index, .. } => {
                let (figure, units) = (&program.model().figures[index], &program.model().units);
                figure
                    .unit
                    .map_or(figure.label.clone(), |unit| format!("{} ({})", figure.label, units[unit].symbol))
            }
            _ => self.names().map(|(_, label)| label.to_owned()).unwrap_or_default(),
        }
    }

    fn names(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::Rounds => ("rounds", "Rounds"),
            Self::Decisions => ("decisions", "Decisions"),
            Self::NoWinner => ("no_winner", "Games with no winner"),
            Self::Finishing => ("finishing", "Starters that finish"),
            Self::Retiring => ("retiring", "Starters that retire"),
            Self::LeadChanges => ("lead_changes", "Lead changes"),
            Self::Overtakes => ("overtakes", "Overtakes"),
            Self::Blocked => ("blocked", "Moves that are blocked"),
            Self::Margin => ("margin", "Winning margin in squares"),
            Self::HalfwayLeaderWins => ("halfway_leader_wins", "Halfway leader wins"),
            Self::Own { .. } | Self::Seat(_) | Self::Grid(_) => return None,
        })
    }

    /// Such as "41.3%" or "12.6".
    pub fn show(self, value: f64) -> String {
        if self.is_share() { format!("{:.1}%", 100.0 * value) } else { format!("{value:.1}") }
    }

    /// Such as "38.3% to 44.4%".
    pub fn show_interval(self, estimate: Estimate) -> String {
        interval(estimate, |value| self.show(value))
    }

    /// Such as "+2.5 points" or "-0.40".
    pub fn show_difference(self, value: f64) -> String {
        self.signed(value) + if self.is_share() { " points" } else { "" }
    }

    /// Such as "+0.4 to +4.6".
    pub fn show_difference_interval(self, estimate: Estimate) -> String {
        interval(estimate, |value| self.signed(value))
    }

    fn signed(self, value: f64) -> String {
        let shown = if self.is_share() { format!("{:+.1}", 100.0 * value) } else { format!("{value:+.2}") };
        if shown.contains(|digit| ('1'..='9').contains(&digit)) { shown } else { shown[1..].to_owned() }
    }
}

fn interval(estimate: Estimate, show: impl Fn(f64) -> String) -> String {
    match estimate.high.is_finite() {
        true => format!("{} to {}", show(estimate.low), show(estimate.high)),
        false => "too few games".to_owned(),
    }
}
