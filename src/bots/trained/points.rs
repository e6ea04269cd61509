//! The number that a game is played for, such as coins: the first key of its `rank`, or else its `score`.

use crate::check::types::NONE;
use crate::compile::Program;
use crate::compile::program::Valuation;
use crate::engine::State;

/// A seat's points as things stand, of which more are better. Nothing if the game counts none, or none yet.
pub(super) fn points(program: &Program, state: &mut State, seat: usize) -> Option<f32> {
    let tables = &program.tables;
    if let (Some(key), Some((sorting, ranks_pieces))) = (&tables.first_rank_key, tables.ranking) {
        let sign = if tables.sortings[sorting][0] { 1.0 } else { -1.0 };
        let mut best = None;
        each_value(program, state, (key, ranks_pieces), seat, |value| {
            best = Some((sign * value).max(best.unwrap_or(f32::MIN)));
        });
        return best;
    }
    let of_players = tables.scores.iter().find(|score| score.kind.is_none());
    let mut sum = None;
    for score in of_players.map_or(&tables.scores[..], std::slice::from_ref) {
        each_value(program, state, (score, score.kind.is_some()), seat, |value| {
            sum = Some(value + sum.unwrap_or(0.0));
        });
    }
    sum
}

/// Works a formula out for the seat, or for each of its pieces that the formula is about.
fn each_value(
    program: &Program,
    state: &mut State,
    (valuation, is_of_pieces): (&Valuation, bool),
    seat: usize,
    mut tell: impl FnMut(f32),
) {
    let subjects = match valuation.kind {
        Some(kind) => program.layout.pieces_of_kind[kind.index()].clone(),
        None if is_of_pieces => 0..program.tables.pieces.len(),
        None => seat..seat + 1,
    };
    for subject in subjects {
        if is_of_pieces && state.position(program).owner(subject) != Some(seat) {
            continue;
        }
        state.write(valuation.subject, subject as i32);
        // It was written for the end of the game, so it may well fault before then.
        if let Some(value) = state.evaluate(program, valuation.formula).ok().filter(|value| *value != NONE) {
            tell(value as f32);
        }
    }
}
