//! One game, from its set-up to wherever it has got.

use std::sync::Arc;

use super::log::{Line, Viewer};
use super::moves::Move;
use super::narrator::Narrator;
use crate::check::Rules;
use crate::compile::{Driver, Program, Setup};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::engine::{Pause, State};
use crate::random::Stream;
use crate::track::Track;

/// A game in progress, with everything that has happened in it. Seats and pieces are counted from 0.
///
/// It always stands at a pause. A move that runs into a fault gives an error and changes nothing.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) program: Arc<Program>,
    pub(crate) state: State,
    status: Status,
    /// One number is taken for each chance event, however it is answered, so that undoing does not roll again.
    dice: Stream,
    pub(super) narrator: Narrator,
    /// The moves made, followed by those that have been undone.
    pub(super) moves: Vec<Move>,
    pub(super) made: usize,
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

    fn start(program: Arc<Program>) -> Result<Self, Diagnostic> {
        let mut state = State::new(&program)?;
        let mut narrator = Narrator::new(&program);
        let status = run(&program, &mut state, &mut narrator)?;
        Ok(Self {
            dice: Stream::for_dice(program.setup.seed),
            program,
            state,
            status,
            narrator,
            moves: Vec::new(),
            made: 0,
        })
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

    /// Whether one player can know something that another must not: a secret pile, or a choice made `together`.
    pub fn has_secrets(&self) -> bool {
        let model = self.program.model();
        model.has_together
            || model.piles.iter().any(|pile| pile.visibility == crate::syntax::tree::Visibility::Secret)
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

    /// Answers the chance event in hand with one of [`ChanceEvent::outcomes`](super::ChanceEvent::outcomes).
    pub fn enter(&mut self, outcome: usize) -> Result<(), Diagnostic> {
        self.expect_chance()?;
        let outcomes = self.state.outcomes(&self.program);
        let (value, _) = outcomes
            .get(outcome)
            .ok_or_else(|| Diagnostic::error(format!("there is no outcome {outcome}")))?;
        self.make(Move::answering(&self.program, &self.state, *value))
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
        let (mut state, before) = (self.state.clone(), self.narrator.checkpoint());
        self.narrator.begin_move(self.made + 1);
        self.narrator.count(made.weight(&self.program, &state));
        made.apply(&self.program, &mut state, &mut self.narrator);
        self.status = run(&self.program, &mut state, &mut self.narrator)
            .inspect_err(|_| self.narrator.go_back(before))?;
        self.state = state;
        if made.seat.is_none() {
            self.dice.bits();
        }
        if self.moves.get(self.made) != Some(&made) {
            self.moves.truncate(self.made);
            self.moves.push(made);
        }
        self.made += 1;
        Ok(())
    }

    /// How many choices and chance outcomes have led here.
    pub fn moves_made(&self) -> usize {
        self.made
    }

    /// How far [`Game::go_to`] can go: the moves made, and those undone.
    pub fn moves_known(&self) -> usize {
        self.moves.len()
    }

    /// The seat that made a move, counted from 0; nothing for chance.
    pub fn mover(&self, index: usize) -> Option<usize> {
        self.moves.get(index)?.seat
    }

    /// Goes back or forward to where so many moves had been made. Later ones are kept until another move is made.
    pub fn go_to(&mut self, moves: usize) {
        const REPLAYS: &str = "moves that were made once can be made again";
        if moves < self.made {
            let known = std::mem::take(&mut self.moves);
            *self = Self { moves: known, ..Self::start(Arc::clone(&self.program)).expect(REPLAYS) };
        }
        while self.made < moves.min(self.moves.len()) {
            self.make(self.moves[self.made].clone()).expect(REPLAYS);
        }
    }

    /// Goes back to the last decision that a person made. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        let last = (0..self.made).rev().find(|index| self.is_by_a_person(*index));
        last.inspect(|index| self.go_to(*index)).is_some()
    }

    /// Goes forward again to the next decision that a person made, or to the end. Says whether it moved.
    pub fn redo(&mut self) -> bool {
        let (before, next) =
            (self.made, (self.made + 1..self.moves.len()).find(|index| self.is_by_a_person(*index)));
        self.go_to(next.unwrap_or(self.moves.len()));
        self.made > before
    }

    fn is_by_a_person(&self, index: usize) -> bool {
        self.mover(index).is_some_and(|seat| self.setup().seats[seat].driver == Driver::Human)
    }

    /// The log as `viewer` may read it, from the entry `from` on.
    ///
    /// Also gives the `from` for next time. The lines of a `together` are held back until all have chosen.
    pub fn log_from(&self, viewer: Viewer, from: usize) -> (Vec<Line>, usize) {
        self.narrator.read(viewer, from)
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

fn run(program: &Program, state: &mut State, narrator: &mut Narrator) -> Result<Status, Diagnostic> {
    loop {
        let status = match state.advance(program, narrator).map_err(|fault| fault.explain(program, state))? {
            Pause::Round => continue,
            Pause::Decision { seat } => Status::Decision { seat },
            Pause::Chance => Status::Chance,
            Pause::Over => Status::Over,
        };
        narrator.paused(program, state)?;
        return Ok(status);
    }
}
