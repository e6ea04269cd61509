//! For a game with no `prefer`: learns from random games which numbers go with winning.
//!
//! It fits a straight line from a seat's lead in distance and in each of its fields to how well it did in the end.

use crate::check::types::{NONE, Type};
use crate::compile::Program;
use crate::compile::op::Slot;
use crate::engine::{Nobody, Pause, Position, State};
use crate::random::Stream;
use crate::syntax::tree::Holder;

const GAMES: u64 = 400;
/// Bounds the time for a game that is long, or never ends.
const PAUSES: usize = 400_000;
const MOST_FEATURES: usize = 24;
/// Shrinks the weights of numbers that merely move with others.
const RIDGE: f64 = 0.02;

#[derive(Debug)]
pub(super) struct Lessons {
    /// The first slot of each column, and whether it is the pieces' or the players'.
    columns: Vec<(Slot, Holder)>,
    weights: Vec<f64>,
}

impl Lessons {
    pub fn learn(program: &Program) -> Self {
        let fields = program.model().fields.iter().zip(&program.layout.fields);
        let fields = fields.filter(|(field, _)| {
            matches!(field.holder, Holder::Piece | Holder::Player)
                && matches!(field.ty, Type::Number | Type::Truth)
        });
        let columns = [(program.layout.distance, Holder::Piece)]
            .into_iter()
            .chain(fields.map(|(field, column)| (*column, field.holder)));
        let mut lessons = Self { columns: columns.take(MOST_FEATURES).collect(), weights: Vec::new() };
        let mut fit = Fit::new(lessons.columns.len());
        let (mut pauses, mut stream) = (0, Stream::new(0));
        for _ in 0..GAMES {
            if pauses < PAUSES {
                lessons.watch_a_game(program, &mut stream, &mut pauses, &mut fit);
            }
        }
        lessons.weights = fit.solve();
        // In a race, being further on never hurts, even if chance or a lack of rivals has left no sign of it.
        let strongest = lessons.weights.iter().fold(0.0, |most: f64, weight| most.max(weight.abs()));
        lessons.weights[0] = lessons.weights[0].max(strongest / 20.0).max(1e-6);
        lessons
    }

    pub fn worth(&self, position: Position<'_>, seat: usize) -> f64 {
        1000.0
            * self.leads(position, seat).zip(&self.weights).map(|(lead, weight)| lead * weight).sum::<f64>()
    }

    /// For each column, the seat's total less the mean total of the others.
    fn leads(&self, position: Position<'_>, seat: usize) -> impl Iterator<Item = f64> {
        let rivals = (position.program.seats() - 1).max(1) as f64;
        self.columns.iter().map(move |(column, holder)| {
            let count =
                if *holder == Holder::Piece { position.piece_count() } else { position.program.seats() };
            let shares = (0..count).map(|index| {
                let value = Some(position.get(column.plus(index)))
                    .filter(|value| *value != NONE)
                    .map_or(0.0, f64::from);
                match if *holder == Holder::Piece { position.owner(index) } else { Some(index) } {
                    Some(owner) if owner == seat => value,
                    Some(_) => -value / rivals,
                    None => 0.0,
                }
            });
            shares.sum()
        })
    }

    fn watch_a_game(&self, program: &Program, stream: &mut Stream, pauses: &mut usize, fit: &mut Fit) {
        let Ok(mut state) = State::new(program) else { return *pauses = PAUSES };
        *pauses += (state.work_done() + state.size()) / 100;
        let mut seen: Vec<(usize, Vec<f64>)> = Vec::new();
        while *pauses < PAUSES {
            let work = state.work_done();
            let pause = state.advance(program, &mut Nobody);
            *pauses += 1 + (state.work_done() - work) / 100;
            match pause {
                Ok(Pause::Chance) => {
                    state.settle(program, state.random_outcome(program, stream), &mut Nobody)
                }
                Ok(Pause::Decision { .. }) => {
                    state.choose(program, stream.below(state.option_count()), &mut Nobody)
                }
                Ok(Pause::Round) => {
                    let seat = stream.below(program.seats());
                    seen.push((seat, self.leads(state.position(program), seat).collect()));
                }
                Ok(Pause::Over) => {
                    return seen
                        .iter()
                        .for_each(|(seat, leads)| fit.add(leads, success(state.position(program), *seat)));
                }
                Err(_) => return,
            }
        }
    }
}

/// From −1 for last to 1 for first.
pub(super) fn success(position: Position<'_>, seat: usize) -> f64 {
    let (seats, rank) = (position.program.seats(), position.seat_rank(seat));
    if seats == 1 {
        return if position.has_won(seat) { 1.0 } else { -1.0 };
    }
    (0..seats).map(|other| f64::from(position.seat_rank(other).cmp(&rank) as i8)).sum::<f64>()
        / (seats - 1) as f64
}

/// The sums of a least-squares fit through the origin.
struct Fit {
    products: Vec<Vec<f64>>,
    targets: Vec<f64>,
}

impl Fit {
    fn new(features: usize) -> Self {
        Self { products: vec![vec![0.0; features]; features], targets: vec![0.0; features] }
    }

    fn add(&mut self, features: &[f64], target: f64) {
        for ((row, sum), feature) in self.products.iter_mut().zip(&mut self.targets).zip(features) {
            *sum += feature * target;
            row.iter_mut().zip(features).for_each(|(product, other)| *product += feature * other);
        }
    }

    /// By Gauss-Seidel sweeps, which the ridge makes converge.
    fn solve(&self) -> Vec<f64> {
        let mut weights = vec![0.0; self.targets.len()];
        for at in (0..200).flat_map(|_| 0..self.targets.len()).filter(|at| self.products[*at][*at] > 0.0) {
            weights[at] = 0.0;
            let explained: f64 =
                self.products[at].iter().zip(&weights).map(|(product, weight)| product * weight).sum();
            weights[at] = (self.targets[at] - explained) / (self.products[at][at] * (1.0 + RIDGE));
        }
        weights
    }
}
