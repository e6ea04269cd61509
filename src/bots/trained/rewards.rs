//! What a learner plays for. It is counted in rounds: a round's usual progress earns what the round costs.
//!
//! Winning alone would teach too slowly, so a piece is also paid for getting on. That counts only as far as getting on
//! has been seen to go with winning.

use super::chart::{Chart, Survey};
use super::points::points;
use super::scene::Agent;
use super::senses::Senses;
use crate::compile::Program;
use crate::engine::{Event, Position, State, Watcher};

/// The least that retiring costs. In a long race it costs a fifth of the rounds.
const RETIRING: f32 = 13.0;
const FINISHING: f32 = 1.0;
const WINNING: f32 = 1.5;
/// What winning is worth besides, where getting on says nothing of who wins.
const WINNING_WITHOUT_RACING: f32 = 4.0;
/// In such a game, as shares of that: what a standard deviation of points is worth, and how far delay then counts.
const POINTS: f32 = 0.5;
const DELAY_BESIDE_POINTS: f32 = 0.3;

/// What a piece has done so far in a game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deeds {
    gained: f32,
    /// The steps that it has used up of those that its team has in common.
    spent: f32,
    rounds: f32,
    retirements: f32,
    finishes: f32,
    /// Of the game, whether the piece was racing or not.
    pub(super) game_rounds: f32,
    /// Its seat's points, less the mean of the other seats'.
    points: Option<f32>,
}

/// What deeds are worth in this game, as far as its games have shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prices {
    /// Squares that a piece gains in a round.
    pub(super) pace: f32,
    /// From −1 to 1: how well getting on goes with the final rank.
    pub(super) agreement: f32,
    /// The rounds that a game takes when nobody drags it out.
    pub(super) length: f32,
    /// The mean of a seat's lead in points at the end, and the mean square of its distance from that.
    pub(super) usual_points: f32,
    pub(super) points_variance: f32,
    pub(super) is_race: bool,
}

/// Watches a game, and keeps each piece's deeds.
pub struct Ledger<'a> {
    senses: &'a Senses,
    chart: &'a Chart,
    survey: Option<&'a mut Survey>,
    pieces: Vec<Entry>,
    /// Each seat's, when they were last counted.
    points: Vec<Option<f32>>,
    rounds: f32,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    deeds: Deeds,
    progress: f32,
    square: Option<usize>,
    /// On a map, the move that brought it here. It is noted once it is known whether it reached the goal.
    last_move: Option<(usize, usize)>,
}

impl Prices {
    pub(super) fn new() -> Self {
        Self {
            pace: 0.0,
            agreement: 1.0,
            length: 0.0,
            usual_points: 0.0,
            points_variance: 0.0,
            is_race: false,
        }
    }

    fn racing(&self, deeds: &Deeds) -> f32 {
        let retiring = RETIRING.max(0.2 * self.length);
        (deeds.gained - deeds.spent) / self.pace.max(0.25) - deeds.rounds - retiring * deeds.retirements
            + FINISHING * deeds.finishes
    }

    /// From 0 to 1: how far getting on is what the game is about.
    pub(super) fn trust(&self) -> f32 {
        if self.is_race { (2.0 * self.agreement).clamp(0.0, 1.0) } else { 0.0 }
    }

    /// Whether [`Ledger::count_points`] is worth its time.
    pub fn heeds_points(&self) -> bool {
        self.points_variance > 0.0 && self.trust() < 1.0
    }

    pub fn of_deeds(&self, deeds: &Deeds) -> f32 {
        let trust = self.trust();
        // With time free, the loser would put the end off, and two fighters would keep their distance for ever.
        let delay = (0.5 * deeds.rounds + 0.1 * deeds.game_rounds) / self.length.max(1.0);
        let besides = match deeds.points.filter(|_| self.heeds_points()) {
            Some(points) => {
                let points = (points - self.usual_points) / self.points_variance.sqrt();
                POINTS * points - DELAY_BESIDE_POINTS * delay
            }
            None if self.heeds_points() => -DELAY_BESIDE_POINTS * delay,
            None => -delay,
        };
        trust * self.racing(deeds) + (1.0 - trust) * self.of_winning() * besides
    }

    fn of_winning(&self) -> f32 {
        WINNING + WINNING_WITHOUT_RACING * (1.0 - self.agreement.max(0.0))
    }

    /// What the end of the game is worth to a seat. One that has not ended is worse than any defeat.
    pub fn of_result(&self, position: Position<'_>, seat: usize) -> f32 {
        if !position.is_over() {
            return -1.5 * self.of_winning();
        }
        let victory = if position.has_won(seat) { 1.0 } else { -1.0 };
        self.of_winning() * (crate::bots::learning::success(position, seat) as f32 + victory) / 2.0
    }

    /// Takes in the game that is the `number`th to be played.
    /// A game for one is compared with the one before, of which `earlier` keeps the deeds.
    pub(super) fn adjust(
        &mut self,
        ledger: &Ledger<'_>,
        position: Position<'_>,
        number: u64,
        earlier: &mut Deeds,
    ) {
        let weight = (2.0 / (number + 1) as f32).max(0.01);
        let owned = || (0..position.piece_count()).filter(|piece| position.owner(*piece).is_some());
        let sum =
            |part: fn(&Deeds) -> f32| owned().map(|piece| part(&ledger.pieces[piece].deeds)).sum::<f32>();
        let rounds = sum(|deeds| deeds.rounds);
        if rounds > 0.0 {
            self.pace += weight * (sum(|deeds| deeds.gained) / rounds - self.pace);
            self.is_race = position.program.board.length > 0 || !ledger.chart.progress.is_empty();
        }
        if !position.is_over() {
            return;
        }
        self.length += if self.length == 0.0 { 1.0 } else { weight } * (ledger.rounds - self.length);
        let seats = position.program.seats();
        let (one, other) = (number as usize % seats, (number as usize + 1) % seats);
        let own = ledger.deeds(Agent::Seat(one), position);
        let earlier = std::mem::replace(earlier, own);
        if let Some((points, before)) = own.points.zip(earlier.points) {
            self.usual_points += weight * (points - self.usual_points);
            self.points_variance +=
                weight * ((points - before) * (points - before) / 2.0 - self.points_variance);
        }
        let (by_rank, rival) = match seats {
            1 => (
                own.points.zip(earlier.points).map_or(0, |(own, before)| own.total_cmp(&before) as i8),
                earlier,
            ),
            _ => (
                position.seat_rank(other).cmp(&position.seat_rank(one)) as i8,
                ledger.deeds(Agent::Seat(other), position),
            ),
        };
        let by_racing = self.racing(&own).total_cmp(&self.racing(&rival)) as i8;
        if by_rank != 0 {
            self.agreement += 0.005 * (f32::from(by_rank * by_racing) - self.agreement);
        }
    }
}

impl<'a> Ledger<'a> {
    /// Begins at `position`, with nothing earned.
    pub(super) fn new(
        position: Position<'_>,
        senses: &'a Senses,
        chart: &'a Chart,
        survey: Option<&'a mut Survey>,
    ) -> Self {
        let mut ledger = Self {
            senses,
            chart,
            survey,
            pieces: vec![Entry::default(); position.piece_count()],
            points: Vec::new(),
            rounds: 0.0,
        };
        for piece in 0..position.piece_count() {
            ledger.pieces[piece].square = position.square(piece).map(|square| square.index());
            ledger.pieces[piece].progress = ledger.progress(piece, position).unwrap_or(0.0);
        }
        ledger
    }

    /// A seat's are the mean of those of its pieces that have raced.
    pub fn deeds(&self, agent: Agent, position: Position<'_>) -> Deeds {
        let mut deeds = Deeds::default();
        match agent {
            Agent::Piece(piece) => deeds = self.pieces[piece].deeds,
            Agent::Seat(seat) => {
                let own = || (0..self.pieces.len()).filter(|piece| position.owner(*piece) == Some(seat));
                let part = 1.0 / own().count() as f32;
                for own in own().map(|piece| &self.pieces[piece].deeds) {
                    deeds.gained += part * own.gained;
                    deeds.spent += part * own.spent;
                    deeds.rounds += part * own.rounds;
                    deeds.retirements += part * own.retirements;
                    deeds.finishes += part * own.finishes;
                }
            }
        }
        let seat = match agent {
            Agent::Piece(piece) => position.owner(piece),
            Agent::Seat(seat) => Some(seat),
        };
        Deeds { game_rounds: self.rounds, points: seat.and_then(|seat| self.lead_in_points(seat)), ..deeds }
    }

    /// No event tells of points, so they must be counted before the deeds are asked for.
    pub fn count_points(&mut self, program: &Program, state: &mut State) {
        self.points.clear();
        self.points.extend((0..program.seats()).map(|seat| points(program, state, seat)));
    }

    fn lead_in_points(&self, seat: usize) -> Option<f32> {
        let own = (*self.points.get(seat)?)?;
        let rivals = self.points.len() - 1;
        let all: f32 = self.points.iter().copied().sum::<Option<f32>>()?;
        Some(own - (all - own) / rivals.max(1) as f32)
    }

    /// Notes the last moves of a game that is over. Where no piece finishes, a winner's move is the one to the goal.
    pub(super) fn close(&mut self, position: Position<'_>, pieces_finish: bool) {
        for piece in 0..self.pieces.len() {
            let has_won = position.owner(piece).is_some_and(|seat| position.has_won(seat));
            let is_goal = has_won && !pieces_finish && position.piece_rank(piece) == Some(1);
            self.note_last_move(piece, is_goal);
        }
    }

    fn progress(&self, piece: usize, position: Position<'_>) -> Option<f32> {
        let square = position.square(piece)?;
        match has_distances(position.program) {
            true => {
                Some(position.distance_ridden(piece) as f32 + self.senses.terrain.places[square.index()].edge)
            }
            false => *self.chart.progress.get(square.index())?,
        }
    }

    fn note_last_move(&mut self, piece: usize, reached_goal: bool) {
        if let (Some(survey), Some((from, to))) = (&mut self.survey, self.pieces[piece].last_move.take()) {
            survey.moved(from, to, reached_goal);
        }
    }

    /// On a road the place on the grid counts as distance, so that it is worth bidding for.
    fn arrive(&mut self, piece: usize, position: Position<'_>) {
        let (progress, square) =
            (self.progress(piece, position), position.square(piece).map(|it| it.index()));
        self.note_last_move(piece, false);
        let entry = &mut self.pieces[piece];
        if let Some(progress) = progress {
            if entry.square.is_some() || has_distances(position.program) {
                entry.deeds.gained += progress - entry.progress;
            }
            entry.progress = progress;
        }
        if let (Some(survey), None, Some(square)) = (&mut self.survey, entry.square, square) {
            survey.start(square);
        }
        entry.last_move = entry.square.zip(square);
        entry.square = square;
    }

    fn leave(&mut self, piece: usize, finished: bool) {
        let entry = &mut self.pieces[piece];
        if !finished {
            entry.deeds.retirements += 1.0;
        } else {
            entry.deeds.finishes += 1.0;
            // The goal of a lap lies next to its start, so the last move may have seemed to lose everything.
            let came_from = entry.last_move.and_then(|(from, _)| *self.chart.progress.get(from)?);
            if let Some(came_from) = came_from {
                let goal = if self.chart.knows_goal { 0.0 } else { came_from + 1.0 };
                entry.deeds.gained += goal - entry.progress;
                entry.progress = goal;
            }
        }
        entry.square = None;
        self.note_last_move(piece, finished);
    }
}

fn has_distances(program: &Program) -> bool {
    program.board.length > 0
}

impl Watcher for Ledger<'_> {
    #[inline(always)]
    fn see(&mut self, event: Event, position: Position<'_>) {
        match event {
            Event::Placed { piece } | Event::Moved { piece, .. } | Event::Carried { piece, .. } => {
                self.arrive(piece, position)
            }
            Event::Left { piece, finished, .. } => self.leave(piece, finished),
            Event::Put { card, from: Some(pile), .. } if let Some(piece) = position.acting_piece() => {
                self.pieces[piece].deeds.spent += self.senses.stock.charge(pile, card, piece, position);
            }
            Event::Round => {
                self.rounds += 1.0;
                let racing = self.pieces.iter_mut().filter(|entry| entry.square.is_some());
                racing.for_each(|entry| entry.deeds.rounds += 1.0);
            }
            Event::NextRace => self
                .pieces
                .iter_mut()
                .for_each(|entry| *entry = Entry { deeds: entry.deeds, ..Entry::default() }),
            _ => {}
        }
    }
}
