//! Standings over several games with the same seats.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Game, Status};
use crate::check::types::NONE;
use crate::compile::Setup;
use crate::compile::program::Valuation;
use crate::diagnostic::{Diagnostic, words};

/// The points of each player, piece and team, race by race.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Championship {
    races: Vec<String>,
    players: Vec<Standing>,
    pieces: Vec<Standing>,
    teams: Vec<Standing>,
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

/// A piece or a player in a team, with its result in one race.
struct Member<'a> {
    name: &'a str,
    points: i64,
    place: usize,
}

impl Game {
    /// What a `score` or `team` line gives for one player or piece.
    pub(super) fn value_of(&self, valuation: &Valuation, subject: usize) -> Result<i32, Diagnostic> {
        let mut state = self.state.clone();
        state.write(valuation.subject, subject as i32);
        state.evaluate(&self.program, valuation.formula).map_err(|fault| fault.explain(&self.program, &state))
    }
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
            game.value_of(valuation, subject).map(|points| if points == NONE { 0 } else { i64::from(points) })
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
                None => Ok((0..pieces.len())
                    .filter(|piece| position.owner(*piece) == Some(seat))
                    .map(|piece| piece_points[piece])
                    .sum()),
            });
        let seat_points = seat_points.collect::<Result<Vec<_>, _>>()?;

        let mut members = Vec::new();
        if let Some(team) = &program.tables.team {
            for (seat, player) in program.setup.seats.iter().enumerate().filter(|_| team.kind.is_none()) {
                let (points, place) = (seat_points[seat], seat_ranks[seat]);
                members
                    .push(((None, game.value_of(team, seat)?), Member { name: &player.name, points, place }));
            }
            for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| team.kind == Some(piece.kind))
            {
                let (points, place) = (piece_points[index], piece_ranks[index]);
                members.push((
                    (piece.owner, game.value_of(team, index)?),
                    Member { name: &piece.name, points, place },
                ));
            }
        }
        self.add_teams(members);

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

    /// Each member comes with the owner and the number of its team. A team is known by its members from race to race.
    fn add_teams(&mut self, members: Vec<((Option<usize>, i32), Member<'_>)>) {
        let mut teams: BTreeMap<_, Vec<Member<'_>>> = BTreeMap::new();
        for (team, member) in members.into_iter().filter(|((_, number), _)| *number != NONE) {
            teams.entry(team).or_default().push(member);
        }
        let race = self.races.len();
        self.teams.iter_mut().for_each(|row| row.points.push(0));
        for ((seat, _), members) in teams {
            let name = words::join(members.iter().map(|member| member.name), "and");
            let known = self.teams.iter().position(|row| row.name == name).unwrap_or_else(|| {
                self.teams.push(Standing {
                    name,
                    seat,
                    rank: 0,
                    total: 0,
                    points: vec![0; race + 1],
                    places: Vec::new(),
                });
                self.teams.len() - 1
            });
            let row = &mut self.teams[known];
            row.points[race] = members.iter().map(|member| member.points).sum();
            row.total += row.points[race];
            row.places.extend(members.iter().map(|member| member.place));
            row.places.sort_unstable();
        }
    }

    /// The teams that the game's `team` line makes, best first, each with the sum of its members' points.
    pub fn teams(&self) -> Vec<Standing> {
        ranked(&self.teams)
    }

    /// Whether there are teams, and they are not simply one for each player.
    #[doc(hidden)]
    pub fn has_teams_to_show(&self) -> bool {
        let owners = self.teams.iter().map(|team| team.seat);
        !self.teams.is_empty() && !owners.eq(self.players.iter().map(|player| player.seat))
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
    let is_ahead = |one: &Standing, other: &Standing| {
        (Reverse(one.total), &one.places) < (Reverse(other.total), &other.places)
    };
    let rank = |row: &Standing| 1 + rows.iter().filter(|other| is_ahead(other, row)).count();
    let mut ranked: Vec<Standing> =
        rows.iter().map(|row| Standing { rank: rank(row), ..row.clone() }).collect();
    ranked.sort_by_key(|row| row.rank);
    ranked
}
