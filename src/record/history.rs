//! Going back and forward through a game's moves.
//!
//! A game keeps a snapshot every so many moves, so that going back replays only a few, however long it has grown.

use std::sync::Arc;

use super::moves::Move;
use super::narrator::Checkpoint;
use super::{Game, Status};
use crate::compile::{Driver, Program};
use crate::diagnostic::Diagnostic;
use crate::engine::{Pause, State, Watcher};
use crate::random::Stream;
use crate::syntax::tree::Feed;

/// Each move is charged a sixteenth of the state (see `Move::weight`), which pays for the snapshots twice over.
const MOVES_BETWEEN_SNAPSHOTS: usize = 32;

/// All of a game but its log and its moves, which are only cut short when it goes back.
#[derive(Debug)]
pub(super) struct Snapshot {
    state: State,
    status: Status,
    dice: Stream,
    narrator: Checkpoint,
    rounds: usize,
}

/// Who or what made a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover {
    Seat(usize),
    Die,
    /// A card or a lot.
    Draw,
}

impl Game {
    pub(super) fn take_snapshot_if_due(&mut self) {
        if self.made.is_multiple_of(MOVES_BETWEEN_SNAPSHOTS) {
            self.snapshots.push(Arc::new(Snapshot {
                state: self.state.clone(),
                status: self.status,
                dice: self.dice.clone(),
                narrator: self.narrator.checkpoint(),
                rounds: self.order_by_round.len(),
            }));
        }
    }

    /// How many choices and chance outcomes have led here.
    pub fn moves_made(&self) -> usize {
        self.made
    }

    /// How far [`Game::go_to`] can go: the moves made, and those undone.
    pub fn moves_known(&self) -> usize {
        self.moves.len()
    }

    /// How many moves the engine has run for this game, replays included. It shows what going back costs.
    #[doc(hidden)]
    pub fn moves_run(&self) -> usize {
        self.moves_run
    }

    /// The seat that made a move, counted from 0; nothing for chance.
    pub fn mover(&self, index: usize) -> Option<usize> {
        self.moves.get(index)?.seat
    }

    /// `index` is that of a known move.
    pub(crate) fn made_by(&self, index: usize) -> Mover {
        let made = &self.moves[index];
        match made.seat {
            Some(seat) => Mover::Seat(seat),
            None if made.feed == Feed::Rolls => Mover::Die,
            None => Mover::Draw,
        }
    }

    /// Goes back or forward to where so many moves had been made. Later ones are kept until another move is made.
    pub fn go_to(&mut self, moves: usize) {
        if moves < self.made {
            self.go_back_to_snapshot(moves / MOVES_BETWEEN_SNAPSHOTS);
        }
        while self.made < moves.min(self.moves.len()) {
            self.make(Move::clone(&self.moves[self.made]))
                .expect("moves that were made once can be made again");
        }
    }

    /// What each known move answered. That means something only to this very program.
    pub(crate) fn answers(&self) -> impl Iterator<Item = i32> {
        self.moves.iter().map(|known| known.answer)
    }

    /// Becomes the game of this program that knows these `answers` and has made `made` of them, by the fewest moves.
    pub(crate) fn follow(&mut self, answers: &[i32], made: usize) -> Result<(), Diagnostic> {
        let shared = self.answers().zip(answers).take_while(|(own, other)| own == *other).count();
        self.go_to(if shared == answers.len() { made } else { shared });
        self.moves.truncate(shared);
        for answer in &answers[shared..] {
            self.make(Move::answering(&self.program, &self.state, *answer))?;
        }
        self.go_to(made);
        Ok(())
    }

    /// Makes the moves of a game that is over by name, in another program that should play alike, and gives its end.
    pub(crate) fn replay_by(
        &self,
        program: &Program,
        watcher: &mut impl Watcher,
    ) -> Result<State, Diagnostic> {
        let mut state = State::new(program)?;
        let mut moves = self.moves[..self.made].iter();
        let misfit = || Diagnostic::error("its moves do not fit");
        loop {
            match state.advance(program, watcher).map_err(|fault| fault.explain(program, &state))? {
                Pause::Round => {}
                Pause::Decision { .. } | Pause::Chance => {
                    let next =
                        moves.next().and_then(|made| Move::named(program, &state, &made.spelling).ok());
                    next.ok_or_else(misfit)?.apply(program, &mut state, watcher);
                }
                Pause::Over => return moves.next().map_or(Ok(state), |_| Err(misfit())),
            }
        }
    }

    fn go_back_to_snapshot(&mut self, index: usize) {
        self.snapshots.truncate(index + 1);
        let snapshot = &self.snapshots[index];
        self.state.clone_from(&snapshot.state);
        self.status = snapshot.status;
        self.dice = snapshot.dice.clone();
        self.narrator.go_back(snapshot.narrator.clone());
        self.order_by_round.truncate(snapshot.rounds);
        self.made = index * MOVES_BETWEEN_SNAPSHOTS;
    }

    /// Goes back to the last decision that a person made. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        let last = (0..self.made).rev().find(|index| self.is_by_a_person(*index));
        last.inspect(|index| self.go_to(*index)).is_some()
    }

    /// Goes forward again to the next decision that a person made, or to the end. Says whether it moved.
    pub fn redo(&mut self) -> bool {
        let before = self.made;
        let next = (self.made + 1..self.moves.len()).find(|index| self.is_by_a_person(*index));
        self.go_to(next.unwrap_or(self.moves.len()));
        self.made > before
    }

    fn is_by_a_person(&self, index: usize) -> bool {
        self.mover(index).is_some_and(|seat| self.setup().seats[seat].driver == Driver::Human)
    }
}
