//! Follows the players' pieces through one race: the grid, the lead, and who gets home.

use super::game_result::RaceResult;
use crate::compile::Program;
use crate::engine::Position;
use crate::track::SquareId;

#[derive(Clone, Debug, Default)]
pub(super) struct Race {
    /// The pieces that have an owner.
    entrants: Vec<usize>,
    /// Each square's place in the track's grid.
    grid_places: Vec<Option<usize>>,
    /// Whether anyone can be ahead of anyone.
    is_contest: bool,

    /// For each piece, where it started and how many had been placed before it.
    starts: Vec<Option<(SquareId, usize)>>,
    placed: usize,
    /// At the end of each round until the flag, which is the end of the round in which the first piece finishes.
    leaders: Vec<usize>,
    anyone_finished: bool,
    /// How far each piece had come at the flag; empty until then.
    ridden_at_flag: Vec<Option<i32>>,
    moves: u64,
    blocked: u64,
    overtakes: u64,
}

impl Race {
    pub fn new(program: &Program) -> Self {
        let Some(track) = program.track() else { return Self::default() };
        let pieces = &program.tables.pieces;
        let entrants: Vec<usize> = (0..pieces.len()).filter(|piece| pieces[*piece].owner.is_some()).collect();
        let mut grid_places = vec![None; track.squares().len()];
        for (place, square) in track.grid().iter().enumerate() {
            grid_places[square.index()].get_or_insert(place);
        }
        let is_contest = !track.is_map() && entrants.len() > 1;
        Self { entrants, grid_places, is_contest, starts: vec![None; pieces.len()], ..Self::default() }
    }

    pub fn begin(&mut self) {
        self.starts.fill(None);
        self.leaders.clear();
        self.ridden_at_flag.clear();
        self.placed = 0;
        self.anyone_finished = false;
        self.moves = 0;
        self.blocked = 0;
        self.overtakes = 0;
    }

    /// A piece that is put back on the track in mid-race keeps its start.
    pub fn place(&mut self, piece: usize, square: SquareId, position: Position<'_>) {
        if self.starts[piece].is_none() || position.round() == 0 {
            self.starts[piece] = Some((square, self.placed));
            self.placed += 1;
        }
    }

    #[inline]
    pub fn count_move(&mut self, is_blocked: bool, overtakes: u64) {
        self.moves += 1;
        self.blocked += u64::from(is_blocked);
        self.overtakes += overtakes;
    }

    pub fn finish(&mut self) {
        self.anyone_finished = true;
    }

    #[inline]
    pub fn end_round(&mut self, position: Position<'_>) {
        if !self.is_contest || !self.ridden_at_flag.is_empty() {
            return;
        }
        self.leaders.extend(best(self.entrants.iter().copied(), position));
        if self.anyone_finished || position.is_over() {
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
        self.entrants.iter().find(|piece| self.starts[**piece].is_some())?;
        self.end_round(position);
        let starters: Vec<usize> =
            self.entrants.iter().copied().filter(|piece| self.starts[*piece].is_some()).collect();
        let of_seat =
            |seat| starters.iter().copied().filter(move |piece| position.owner(*piece) == Some(seat));
        let winning: Vec<usize> = winners.filter_map(|seat| best(of_seat(seat), position)).collect();
        // The rules may rank by something other than who crossed the line first, and the result has the last word.
        if let (Some(last), Some(first)) = (self.leaders.last_mut(), winning.first())
            && !winning.contains(last)
        {
            *last = *first;
        }

        let grid = self.grid(&starters);
        let count =
            |test: &dyn Fn(usize) -> bool| starters.iter().filter(|piece| test(**piece)).count() as u64;
        let lead_changes = self.leaders.windows(2).filter(|pair| pair[0] != pair[1]).count() as u64;
        let halfway = (self.leaders.len() / 2).checked_sub(1).map(|round| self.leaders[round]);
        Some(RaceResult {
            starters: starters.len() as u64,
            finishers: count(&|piece| position.place(piece).is_some()),
            retirements: count(&|piece| position.has_retired(piece)),
            moves: self.moves,
            blocked: self.blocked,
            overtakes: self.is_contest.then_some(self.overtakes),
            lead_changes: self.is_contest.then_some(lead_changes),
            margin: winning.first().and_then(|winner| self.margin(*winner, position)),
            halfway_leader_won: halfway
                .filter(|_| !winning.is_empty())
                .map(|leader| winning.contains(&leader)),
            grid_size: grid.len(),
            winning_grid: (0..grid.len()).filter(|place| winning.contains(&grid[*place])).collect(),
        })
    }

    /// The starters, pole first; or nobody, if they did not line up on the grid.
    fn grid(&self, starters: &[usize]) -> Vec<usize> {
        let line_up = |piece: &usize| {
            let (square, order) = self.starts[*piece]?;
            Some((self.grid_places[square.index()]?, order, *piece))
        };
        let mut grid: Vec<_> = starters.iter().map(line_up).collect::<Option<_>>().unwrap_or_default();
        grid.sort_unstable();
        if grid.iter().all(|(place, ..)| *place == grid[0].0) {
            return Vec::new();
        }
        grid.into_iter().map(|(.., piece)| piece).collect()
    }

    fn margin(&self, winner: usize, position: Position<'_>) -> Option<u64> {
        let own = (*self.ridden_at_flag.get(winner)?)?;
        let rivals = self.entrants.iter().filter(|piece| position.owner(**piece) != position.owner(winner));
        let nearest = rivals.filter_map(|piece| self.ridden_at_flag[*piece]).max()?;
        Some((own - nearest).max(0) as u64)
    }
}

#[inline]
fn best(pieces: impl Iterator<Item = usize>, position: Position<'_>) -> Option<usize> {
    pieces.min_by_key(|piece| (position.piece_rank(*piece), position.usual_standing(*piece)))
}
