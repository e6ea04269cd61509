//! Follows the pieces through one race: the grid, the lead, and who gets home.

use super::counts::Counter;
use super::game_result::RaceResult;
use super::passing::Passing;
use crate::compile::Program;
use crate::engine::Position;
use crate::track::SquareId;

#[derive(Clone, Debug, Default)]
pub(super) struct Race {
    /// Each square's place in the track's grid.
    grid_places: Vec<Option<usize>>,
    /// Whether the board says who is ahead.
    has_distances: bool,
    passing: Passing,

    /// For each piece, where it started and how many had been placed before it.
    starts: Vec<Option<(SquareId, usize)>>,
    placed: usize,
    /// The starters that count: those that can win, or all if none can.
    entrants: Vec<usize>,
    /// Whether some piece counts its laps from where it stood, as in a pursuit, so that there is no grid.
    is_staggered: bool,
    /// At the end of each round until the flag, which is the end of the round in which the first piece finishes.
    leaders: Vec<usize>,
    first_home: Option<usize>,
    /// How far each piece had come at the flag; empty until then.
    ridden_at_flag: Vec<Option<i32>>,
    moves: u64,
    blocked: u64,
    overtakes: u64,
    /// Once the game is over, the best piece of each winner.
    winning: Vec<usize>,
}

impl Race {
    pub fn new(program: &Program) -> Self {
        let Some(track) = program.track() else { return Self::default() };
        let pieces = program.tables.pieces.len();
        let mut grid_places = vec![None; track.squares().len()];
        for (place, square) in track.grid().iter().enumerate() {
            grid_places[square.index()].get_or_insert(place);
        }
        Self {
            grid_places,
            has_distances: track.length() > 0,
            passing: Passing::new(pieces),
            starts: vec![None; pieces],
            ..Self::default()
        }
    }

    pub fn begin(&mut self) {
        self.starts.fill(None);
        self.entrants.clear();
        self.leaders.clear();
        self.ridden_at_flag.clear();
        self.winning.clear();
        self.placed = 0;
        self.is_staggered = false;
        self.first_home = None;
        self.moves = 0;
        self.blocked = 0;
        self.overtakes = 0;
    }

    /// A piece that is put back on the track in mid-race keeps its start.
    pub fn place(&mut self, piece: usize, square: SquareId, position: Position<'_>) {
        if self.has_distances {
            self.passing.place(piece, position);
        }
        if self.starts[piece].is_some() && position.round() > 0 {
            return;
        }
        self.starts[piece] = Some((square, self.placed));
        self.placed += 1;
        self.is_staggered |= position.distance_ridden(piece) != position.distance(piece);
        let starters = || (0..self.starts.len()).filter(|piece| self.starts[*piece].is_some());
        self.entrants.clear();
        self.entrants.extend(starters().filter(|piece| can_win(*piece, position)));
        if self.entrants.is_empty() {
            self.entrants.extend(starters());
        }
    }

    /// Counts a move of any kind, and in `overtakes` the squares of the pieces that it has passed.
    #[inline]
    pub fn moved(&mut self, piece: usize, is_blocked: bool, overtakes: &mut Counter, position: Position<'_>) {
        if !self.entrants.contains(&piece) {
            return;
        }
        self.moves += 1;
        self.blocked += u64::from(is_blocked);
        for &other in self.entrants.iter().filter(|other| self.has_distances && **other != piece) {
            if let Some(square) = position.square(other)
                && self.passing.has_passed(piece, other, position)
            {
                overtakes.add(square.index());
                self.overtakes += 1;
            }
        }
    }

    pub fn finish(&mut self, piece: usize) {
        self.first_home = self.first_home.or(self.entrants.contains(&piece).then_some(piece));
    }

    /// The entrant that was the first to finish.
    pub fn first_home(&self) -> Option<usize> {
        self.first_home
    }

    fn is_contest(&self) -> bool {
        self.has_distances && self.entrants.len() > 1
    }

    #[inline]
    pub fn end_round(&mut self, position: Position<'_>) {
        if !self.is_contest() || !self.ridden_at_flag.is_empty() {
            return;
        }
        self.leaders.extend(best(self.entrants.iter().copied(), position));
        if self.first_home.is_some() || position.is_over() {
            let ridden = |piece| {
                (position.square(piece).is_some() || position.place(piece).is_some())
                    .then(|| position.distance_ridden(piece))
            };
            self.ridden_at_flag.extend((0..position.piece_count()).map(ridden));
        }
    }

    /// Sums up a game that is over.
    pub fn result(
        &mut self,
        winners: impl Iterator<Item = usize>,
        position: Position<'_>,
    ) -> Option<RaceResult> {
        self.entrants.first()?;
        self.end_round(position);
        let entrants = || self.entrants.iter().copied();
        let of_seat = |seat| entrants().filter(move |piece| position.owner(*piece) == Some(seat));
        self.winning.extend(winners.filter_map(|seat| best(of_seat(seat), position)));
        if self.winning.is_empty() {
            self.winning.extend(best(entrants(), position).filter(|first| position.owner(*first).is_none()));
        }
        let winning = &self.winning;
        // The rules may rank by something other than who crossed the line first, and the result has the last word.
        if let (Some(last), Some(first)) = (self.leaders.last_mut(), winning.first())
            && !winning.contains(last)
        {
            *last = *first;
        }

        let grid = self.grid();
        let count = |test: &dyn Fn(usize) -> bool| entrants().filter(|piece| test(*piece)).count() as u64;
        let lead_changes = self.leaders.windows(2).filter(|pair| pair[0] != pair[1]).count() as u64;
        let halfway = (self.leaders.len() / 2).checked_sub(1).map(|round| self.leaders[round]);
        Some(RaceResult {
            starters: self.entrants.len() as u64,
            finishers: count(&|piece| position.place(piece).is_some()),
            retirements: count(&|piece| position.has_retired(piece)),
            moves: self.moves,
            blocked: self.blocked,
            overtakes: self.is_contest().then_some(self.overtakes),
            lead_changes: self.is_contest().then_some(lead_changes),
            margin: winning.first().and_then(|winner| self.margin(*winner, position)),
            halfway_leader_won: halfway
                .filter(|_| !winning.is_empty())
                .map(|leader| winning.contains(&leader)),
            grid_size: grid.len(),
            winning_grid: (0..grid.len()).filter(|place| winning.contains(&grid[*place])).collect(),
        })
    }

    /// Whether a piece is the best of a winner's, in a game that has been summed up.
    pub fn has_won(&self, piece: usize) -> bool {
        self.winning.contains(&piece)
    }

    /// Of all the pieces that started, whoever owns them.
    pub fn best_starter(&self, position: Position<'_>) -> Option<usize> {
        best((0..self.starts.len()).filter(|piece| self.starts[*piece].is_some()), position)
    }

    /// The entrants, pole first; or nobody, if they did not line up on the grid.
    pub fn grid(&self) -> Vec<usize> {
        let line_up = |piece: &usize| {
            let (square, order) = self.starts[*piece]?;
            Some((self.grid_places[square.index()]?, order, *piece))
        };
        let mut grid: Vec<_> = self.entrants.iter().map(line_up).collect::<Option<_>>().unwrap_or_default();
        grid.sort_unstable();
        if self.is_staggered || grid.iter().all(|(place, ..)| *place == grid[0].0) {
            return Vec::new();
        }
        grid.into_iter().map(|(.., piece)| piece).collect()
    }

    fn margin(&self, winner: usize, position: Position<'_>) -> Option<u64> {
        let (own, owner) = ((*self.ridden_at_flag.get(winner)?)?, position.owner(winner));
        let is_rival =
            |piece: &&usize| **piece != winner && (owner.is_none() || position.owner(**piece) != owner);
        let nearest =
            self.entrants.iter().filter(is_rival).filter_map(|piece| self.ridden_at_flag[*piece]).max()?;
        Some((own - nearest).max(0) as u64)
    }
}

fn can_win(piece: usize, position: Position<'_>) -> bool {
    position.owner(piece).is_some() || position.is_rival(piece)
}

#[inline]
fn best(pieces: impl Iterator<Item = usize>, position: Position<'_>) -> Option<usize> {
    pieces.min_by_key(|piece| (position.piece_rank(*piece), position.usual_standing(*piece)))
}
