//! One game, from its set-up to wherever it has got.

use std::sync::Arc;

use super::history::Snapshot;
use super::log::{Line, LineKind, Viewer};
use super::moves::Move;
use super::narrator::{Narrator, Together};
use crate::check::Rules;
use crate::compile::{Driver, Program, Setup};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::engine::{Chance, Pause, State};
use crate::random::{self, Stream};
use crate::syntax::tree::Visibility;
use crate::track::Track;

/// A game in progress, with everything that has happened in it. Seats and pieces are counted from 0.
///
/// It always stands at a pause. A move that runs into a fault gives an error and changes nothing.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) program: Arc<Program>,
    pub(crate) state: State,
    pub(super) status: Status,
    /// One number is taken for each chance event, however it is answered, so that undoing does not roll again.
    pub(super) dice: Stream,
    pub(super) narrator: Narrator,
    /// The moves made, followed by those that have been undone.
    pub(super) moves: Vec<Arc<Move>>,
    pub(super) made: usize,
    pub(super) snapshots: Vec<Arc<Snapshot>>,
    pub(super) moves_run: usize,
    /// As each round began: its number, and the pieces, best first.
    pub(super) order_by_round: Vec<(usize, Vec<usize>)>,
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// A choice: see [`Game::decision`] and [`Game::choose`].
    Decision {
        /// Who must choose.
        seat: usize,
    },
    /// A die or a card: see [`Game::roll`], or [`Game::chance`] and [`Game::enter`].
    Chance,
    /// Nothing: see [`Game::view`] for the result.
    Over,
}

impl Game {
    /// Sets a game out, and runs it to its first pause.
    pub fn new(rules: &Rules, track: Option<Arc<Track>>, setup: &Setup) -> Result<Self, Diagnostics> {
        Ok(Self::start(Arc::new(Program::new(rules, track, setup)?))?)
    }

    pub(crate) fn start(program: Arc<Program>) -> Result<Self, Diagnostic> {
        let mut state = State::new(&program)?;
        let mut narrator = Narrator::new(&program);
        let mut order_by_round = Vec::new();
        let status = run(&program, &mut state, &mut narrator, &mut order_by_round)?;
        let mut game = Self {
            dice: Stream::for_dice(program.setup.seed),
            program,
            state,
            status,
            narrator,
            moves: Vec::new(),
            made: 0,
            snapshots: Vec::new(),
            moves_run: 0,
            order_by_round,
        };
        game.take_snapshot_if_due();
        Ok(game)
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &Rules {
        &self.program.rules
    }

    /// The board, if the game has one.
    pub fn track(&self) -> Option<&Arc<Track>> {
        self.program.track()
    }

    /// The seats, the options and the seed.
    pub fn setup(&self) -> &Setup {
        &self.program.setup
    }

    #[doc(hidden)]
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// Whether one player can know something that another must not: a secret pile, field or choice, or one made `together`.
    pub fn has_secrets(&self) -> bool {
        let model = self.program.model();
        model.has_together
            || model.has_secret_choice
            || model.fields.iter().any(|field| field.visibility == Visibility::Secret)
            || model.piles.iter().any(|pile| pile.visibility == Visibility::Secret)
    }

    /// Whose eyes a shared screen may have: everyone's if only bots play, and nobody's if several people do.
    #[doc(hidden)]
    pub fn screen_viewer(&self) -> Viewer {
        let mut people =
            (0..self.program.seats()).filter(|seat| self.setup().seats[*seat].driver == Driver::Human);
        match (people.next(), people.next()) {
            (None, _) => Viewer::Referee,
            (Some(seat), None) => Viewer::Seat(seat),
            _ => Viewer::Onlooker,
        }
    }

    /// A warning about the first formula of a `say` that could not be worked out, which `language 1` plays on after.
    #[doc(hidden)]
    pub fn hidden_fault(&self) -> Option<Diagnostic> {
        let fault = self.narrator.hidden_fault()?.clone();
        let fault = fault.note("the log shows `?` there; with `language 2` such a fault stops the game");
        Some(Diagnostic { severity: crate::diagnostic::Severity::Warning, ..fault })
    }

    /// What it is waiting for.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Answers the decision in hand with one of [`Decision::options`](super::Decision::options).
    pub fn choose(&mut self, option: usize) -> Result<(), Diagnostic> {
        match self.status {
            Status::Decision { .. } if option < self.state.option_count() => {
                self.make(Move::answering(&self.program, &self.state, option as i32))
            }
            Status::Decision { .. } => Err(Diagnostic::error(format!("there is no option {option}"))),
            _ => Err(Diagnostic::error("the game is not waiting for a choice")),
        }
    }

    /// Lets the seed decide the chance event in hand.
    pub fn roll(&mut self) -> Result<(), Diagnostic> {
        self.expect_chance()?;
        let outcome = self.state.random_outcome(&self.program, &mut self.dice.clone());
        self.make(Move::answering(&self.program, &self.state, outcome))
    }

    /// Like [`Game::roll`], but each part of a `together` has dice of its own, which no other part can shift.
    pub(crate) fn roll_apart(&mut self) -> Result<(), Diagnostic> {
        let Some(together) = self.together() else { return self.roll() };
        self.expect_chance()?;
        let part = [together.began_at, together.seat, self.made - together.part_began_at];
        // The streams 0 and 1 of a seed are the dice and the bots'.
        let dice = random::scramble(self.setup().seed, 2);
        let fraction = part.into_iter().fold(dice, |seed, index| random::scramble(seed, index as u64));
        let outcome = self.state.outcome_at(&self.program, fraction);
        self.make(Move::answering(&self.program, &self.state, outcome))
    }

    /// The `together` that the game stands in.
    pub(crate) fn together(&self) -> Option<Together> {
        self.narrator.together()
    }

    /// A copy that has skipped to a later part of the `together` in hand; nothing if `seat` has no part to come.
    ///
    /// It is good only for playing that part, and cannot go back.
    pub(crate) fn skipped_to_part(&self, seat: usize) -> Option<Self> {
        let mut state = self.state.skipped_to_part(&self.program, self.together()?.next_part_at, seat)?;
        let mut copy = self.clone();
        copy.status = run(&copy.program, &mut state, &mut copy.narrator, &mut copy.order_by_round).ok()?;
        copy.state = state;
        Some(copy)
    }

    /// Answers the chance event in hand with one of [`ChanceEvent::outcomes`](super::ChanceEvent::outcomes).
    pub fn enter(&mut self, outcome: usize) -> Result<(), Diagnostic> {
        self.expect_chance()?;
        let outcomes = self.state.outcomes(&self.program);
        let (value, _) = outcomes
            .get(outcome)
            .ok_or_else(|| Diagnostic::error(format!("there is no outcome {outcome}")))?;
        self.make(Move::answering(&self.program, &self.state, *value))
    }

    /// Whether it is waiting for a die, and not for a card, a lot or anything else.
    pub(crate) fn is_rolling(&self) -> bool {
        self.status == Status::Chance && matches!(self.state.chance(&self.program), Some(Chance::Roll { .. }))
    }

    fn expect_chance(&self) -> Result<(), Diagnostic> {
        if self.status == Status::Chance {
            Ok(())
        } else {
            Err(Diagnostic::error("the game is not waiting for a die or a card"))
        }
    }

    /// Making the very move that was undone keeps the rest of what was undone.
    pub(super) fn make(&mut self, made: Move) -> Result<(), Diagnostic> {
        let mut state = self.state.clone();
        let before = self.narrator.checkpoint();
        let mut rounds_begun = Vec::new();
        self.moves_run += 1;
        self.narrator.begin_move(self.made + 1);
        self.narrator.count(made.weight(&self.program, &state));
        made.apply(&self.program, &mut state, &mut self.narrator);
        self.status = run(&self.program, &mut state, &mut self.narrator, &mut rounds_begun)
            .inspect_err(|_| self.narrator.go_back(before))?;
        self.state = state;
        self.order_by_round.append(&mut rounds_begun);
        if made.seat.is_none() {
            self.dice.bits();
        }
        if self.moves.get(self.made).is_none_or(|undone| **undone != made) {
            self.moves.truncate(self.made);
            self.moves.push(Arc::new(made));
        }
        self.made += 1;
        self.take_snapshot_if_due();
        Ok(())
    }

    /// The log as `viewer` may read it, from the entry `from` on.
    ///
    /// Also gives the `from` for next time. The lines of a `together` are held back until all have chosen.
    pub fn log_from(&self, viewer: Viewer, from: usize) -> (Vec<Line>, usize) {
        let (mut lines, end) = self.narrator.read(viewer, from);
        lines.retain(|line| line.kind != LineKind::Remark);
        (lines, end)
    }

    /// The lines that `viewer` may read of those that happened once so many moves had been made, or later, with the remarks.
    pub(crate) fn log_from_move(&self, viewer: Viewer, moves: usize) -> Vec<Line> {
        self.narrator.read(viewer, self.narrator.entries_before_move(moves)).0
    }

    /// As play goes on, the log gains no line of an earlier move than this one.
    pub(crate) fn log_is_settled_before(&self) -> usize {
        self.narrator.last_move_told()
    }

    /// The pieces, best first, as each round of the latest race began.
    pub(crate) fn order_by_round(&self) -> impl Iterator<Item = &Vec<usize>> {
        let first = self.order_by_round.iter().rposition(|(round, _)| *round <= 1).unwrap_or(0);
        self.order_by_round[first..].iter().map(|(_, order)| order)
    }

    /// The whole log as `viewer` may read it.
    pub fn log(&self, viewer: Viewer) -> Vec<Line> {
        self.log_from(viewer, 0).0
    }

    /// The whole log as a race report, secrets included.
    pub fn transcript(&self) -> String {
        self.log(Viewer::Referee).iter().map(|line| format!("{line}\n")).collect()
    }
}

impl Program {
    /// Whether anything is kept from anybody, if only from all alike, as a face-down deck is.
    pub(crate) fn conceals_anything(&self) -> bool {
        let model = self.model();
        let mut visibilities = model
            .fields
            .iter()
            .map(|field| field.visibility)
            .chain(model.piles.iter().map(|pile| pile.visibility));
        model.has_together
            || model.has_secret_choice
            || visibilities.any(|visibility| visibility != Visibility::Open)
    }
}

fn run(
    program: &Program,
    state: &mut State,
    narrator: &mut Narrator,
    rounds_begun: &mut Vec<(usize, Vec<usize>)>,
) -> Result<Status, Diagnostic> {
    loop {
        let status = match state.advance(program, narrator).map_err(|fault| fault.explain(program, state))? {
            Pause::Round => {
                let position = state.position(program);
                rounds_begun.push((position.round(), position.standings()));
                continue;
            }
            Pause::Decision { seat } => Status::Decision { seat },
            Pause::Chance => Status::Chance,
            Pause::Over => Status::Over,
        };
        narrator.paused(program, state)?;
        return Ok(status);
    }
}
