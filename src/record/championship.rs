//! Standings over several games with the same seats.

use serde::{Deserialize, Serialize};

use super::{Game, Status};
use crate::check::types::NONE;
use crate::compile::Setup;
use crate::compile::program::Valuation;
use crate::diagnostic::Diagnostic;

/// The points of each player and each piece, race by race.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Championship {
    races: Vec<String>,
    players: Vec<Standing>,
    pieces: Vec<Standing>,
}

/// One row of a championship's table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// The player's or the piece's name.
    pub name: String,
    /// The player, or the piece's owner.
    pub seat: Option<usize>,
    /// From 1. Equal totals go to the better places, and otherwise share a rank.
    pub rank: usize,
    /// The sum of `points`.
    pub total: i64,
    /// For each race.
    pub points: Vec<i64>,
    places: Vec<usize>,
}

impl Championship {
    /// The set-up for a race, counted from 0: the same seats and options, and after the first a seed of its own.
    pub fn setup_of_race(setup: &Setup, race: usize) -> Setup {
        Setup {
            seed: if race == 0 { setup.seed } else { crate::random::derive(setup.seed, race as u64) },
            ..setup.clone()
        }
    }

    /// Adds a game that is over. It is worth what its `score` lines say, or else a point for each rival beaten.
    pub fn add(&mut self, game: &Game) -> Result<(), Diagnostic> {
        if game.status() != Status::Over {
            return Err(Diagnostic::error("only a game that is over counts for the championship"));
        }
        let (program, position) = (&*game.program, game.state.position(&game.program));
        let score = |valuation: &Valuation, subject: usize| {
            let mut state = game.state.clone();
            state.write(valuation.subject, subject as i32);
            let points =
                state.evaluate(program, valuation.formula).map_err(|fault| fault.explain(program, &state))?;
            Ok::<_, Diagnostic>(if points == NONE { 0 } else { i64::from(points) })
        };
        let beaten = |ranks: &[usize], index: usize| {
            ranks.iter().filter(|other| **other > ranks[index]).count() as i64
        };
        let (pieces, scores) = (&program.tables.pieces, &program.tables.scores);

        let piece_ranks: Vec<usize> =
            (0..pieces.len()).filter_map(|piece| position.piece_rank(piece)).collect();
        let piece_points = pieces.iter().enumerate().map(|(index, piece)| {
            match scores.iter().find(|score| score.kind == Some(piece.kind)) {
                Some(valuation) => score(valuation, index),
                None => Ok(beaten(&piece_ranks, index)),
            }
        });
        let piece_points = piece_points.collect::<Result<Vec<_>, _>>()?;
        let seat_ranks: Vec<usize> =
            (0..program.seats()).filter_map(|seat| position.seat_rank(seat)).collect();
        let seat_points =
            (0..program.seats()).map(|seat| match scores.iter().find(|score| score.kind.is_none()) {
                Some(valuation) => score(valuation, seat),
                None if scores.is_empty() => Ok(beaten(&seat_ranks, seat)),
                None => Ok(pieces
                    .iter()
                    .zip(&piece_points)
                    .filter(|(piece, _)| piece.owner == Some(seat))
                    .map(|(_, points)| points)
                    .sum()),
            });
        let seat_points = seat_points.collect::<Result<Vec<_>, _>>()?;

        let seats = program.setup.seats.iter().enumerate().map(|(index, seat)| (&seat.name, Some(index)));
        record(&mut self.players, seats, &seat_points, &seat_ranks);
        record(
            &mut self.pieces,
            pieces.iter().map(|piece| (&piece.name, piece.owner)),
            &piece_points,
            &piece_ranks,
        );
        self.races.push(game.track().map_or(game.rules().title(), |track| track.name()).to_owned());
        Ok(())
    }

    /// The name of each race's track.
    pub fn races(&self) -> &[String] {
        &self.races
    }

    /// The players, best first.
    pub fn players(&self) -> Vec<Standing> {
        ranked(&self.players)
    }

    /// The pieces, best first.
    pub fn pieces(&self) -> Vec<Standing> {
        ranked(&self.pieces)
    }
}

fn record<'a>(
    rows: &mut Vec<Standing>,
    names: impl Iterator<Item = (&'a String, Option<usize>)>,
    points: &[i64],
    places: &[usize],
) {
    for (index, (name, seat)) in names.enumerate() {
        if index == rows.len() {
            rows.push(Standing {
                name: name.clone(),
                seat,
                rank: 0,
                total: 0,
                points: Vec::new(),
                places: Vec::new(),
            });
        }
        let row = &mut rows[index];
        row.total += points[index];
        row.points.push(points[index]);
        row.places.push(places[index]);
        row.places.sort_unstable();
    }
}

fn ranked(rows: &[Standing]) -> Vec<Standing> {
    let is_ahead =
        |one: &Standing, other: &Standing| (-one.total, &one.places) < (-other.total, &other.places);
    let rank = |row: &Standing| 1 + rows.iter().filter(|other| is_ahead(other, row)).count();
    let mut ranked: Vec<Standing> =
        rows.iter().map(|row| Standing { rank: rank(row), ..row.clone() }).collect();
    ranked.sort_by_key(|row| row.rank);
    ranked
}
