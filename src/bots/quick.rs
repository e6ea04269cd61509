//! The `quick` bot: follows a `prefer` on the choice if there is one, and otherwise tries each option to the end of
//! its own turn.

use super::judge::{DECISIVE, Judge};
use crate::check::types::NONE;
use crate::compile::Program;
use crate::engine::{Event, Pause, Position, State, View, Watcher};
use crate::random::{self, Stream};

/// About how many ends of its turn the bot looks at for each option.
pub(super) const LEAVES: usize = 12;
/// How many of its own later decisions in the same turn it thinks through.
const DECISIONS_AHEAD: usize = 3;
/// How many options of a later decision it tries, at least.
const LATER_OPTIONS: usize = 6;
/// How many chance events in a row it follows, at most.
const CHANCES_AHEAD: usize = 40;
/// With this much effort spent on one decision, it takes the best option so far.
const MOST_EFFORT: usize = 10_000_000;

/// States to think in, kept so that thinking allocates nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Room {
    spare: Vec<State>,
    /// A measure of all the thinking done so far, which goes with time but depends on no clock.
    pub effort: usize,
}

impl Room {
    pub fn take(&mut self) -> State {
        self.spare.pop().unwrap_or_default()
    }

    pub fn give_back(&mut self, state: State) {
        self.spare.push(state);
    }

    /// Runs a state on, and counts the effort.
    pub fn advance(
        &mut self,
        program: &Program,
        state: &mut State,
        watcher: &mut impl Watcher,
    ) -> Option<Pause> {
        self.effort += 30 + state.size() / 256;
        self.counting(state, |state| state.advance(program, watcher).ok())
    }

    /// Counts the work that `think` makes the engine do.
    pub fn counting<T>(&mut self, state: &mut State, think: impl FnOnce(&mut State) -> T) -> T {
        let before = state.work_done();
        let result = think(state);
        self.effort += state.work_done() - before;
        result
    }
}

pub(super) fn choose(
    view: View<'_>,
    judge: &Judge,
    room: &mut Room,
    stream: &mut Stream,
    leaves: usize,
) -> usize {
    let mut sample = room.take();
    view.sample(&mut sample, stream);
    let program = view.program();
    let option = advised(program, &mut sample, room).unwrap_or_else(|| {
        let position = sample.position(program);
        let mut turn = Turn {
            program,
            judge,
            gives_up_at: room.effort + MOST_EFFORT,
            room,
            seat: view.seat(),
            piece: position.acting_piece(),
            dice_seed: stream.bits(),
        };
        // Starting at any option breaks ties without favour.
        turn.best(
            &sample,
            sample.option_count(),
            stream.below(sample.option_count()),
            Ahead { leaves, decisions: 0, chances: 0 },
        )
        .0
    });
    room.give_back(sample);
    option
}

/// The option that the choice's own `prefer` rates highest.
pub(super) fn advised(program: &Program, state: &mut State, room: &mut Room) -> Option<usize> {
    let choice = state.choice(program)?;
    let (advice, mut best) = (choice.advice?, (NONE, 0));
    room.effort += 40 * state.option_count();
    for index in 0..state.option_count() {
        state.write(choice.chosen, state.options()[index]);
        let rating = room.counting(state, |state| state.evaluate(program, advice)).unwrap_or(NONE);
        if rating > best.0 {
            best = (rating, index);
        }
    }
    Some(best.1)
}

/// The rest of one seat's turn, searched by averaging over chance and taking the best of its own choices.
struct Turn<'a> {
    program: &'a Program,
    judge: &'a Judge,
    room: &'a mut Room,
    gives_up_at: usize,
    seat: usize,
    piece: Option<usize>,
    /// Every option meets the same luck, so that they differ only by their merits.
    dice_seed: u64,
}

#[derive(Clone, Copy)]
struct Ahead {
    leaves: usize,
    decisions: usize,
    chances: usize,
}

/// A new race wipes the board, so what the seat had achieved must be caught as it happens.
#[derive(Default)]
pub(super) struct RaceEnd {
    pub seat: usize,
    pub achieved: f64,
    pub happened: bool,
}

impl Watcher for RaceEnd {
    #[inline(always)]
    fn see(&mut self, event: Event, position: Position<'_>) {
        match event {
            Event::Left { piece, finished, .. } if !self.happened => {
                let own = position.owner(piece) == Some(self.seat);
                self.achieved += if own == finished { DECISIVE } else { -DECISIVE };
            }
            Event::NextRace => self.happened = true,
            _ => {}
        }
    }
}

impl Turn<'_> {
    /// The best of `tried` options, spread evenly from `first` on, and what it is worth.
    fn best(&mut self, state: &State, tried: usize, first: usize, ahead: Ahead) -> (usize, f64) {
        let (mut next, count) = (self.room.take(), state.option_count());
        let mut best = (first, f64::NEG_INFINITY);
        for option in (0..tried).map(|index| (first + index * count / tried) % count) {
            next.clone_from(state);
            next.choose(self.program, option, &mut crate::engine::Nobody);
            let worth = self.worth(&mut next, ahead);
            if worth > best.1 {
                best = (option, worth);
            }
            if self.room.effort > self.gives_up_at {
                break;
            }
        }
        self.room.give_back(next);
        best
    }

    fn worth(&mut self, state: &mut State, ahead: Ahead) -> f64 {
        let (program, mut end) = (self.program, RaceEnd { seat: self.seat, ..RaceEnd::default() });
        let Some(pause) = self.room.advance(program, state, &mut end) else { return -100.0 * DECISIVE };
        if end.happened && pause != Pause::Over {
            return end.achieved;
        }
        let position = state.position(program);
        let is_own_turn = position.acting_piece() == self.piece
            && position.acting_seat().is_none_or(|seat| seat == self.seat);
        match pause {
            Pause::Chance if is_own_turn && ahead.chances < CHANCES_AHEAD => self.average(state, ahead),
            Pause::Decision { seat }
                if is_own_turn && seat == self.seat && ahead.decisions < DECISIONS_AHEAD =>
            {
                let ahead = Ahead { decisions: ahead.decisions + 1, ..ahead };
                match advised(program, state, self.room) {
                    Some(option) => self.best(state, 1, option, ahead).1,
                    None => {
                        self.best(state, state.option_count().min(ahead.leaves.max(LATER_OPTIONS)), 0, ahead)
                            .1
                    }
                }
            }
            _ => self.room.counting(state, |state| self.judge.worth(program, state, self.seat)),
        }
    }

    /// Takes outcomes at even steps through all of them: six steps through a die meet each face once.
    fn average(&mut self, state: &State, ahead: Ahead) -> f64 {
        let (mut next, luck) = (self.room.take(), self.dice_seed);
        let samples = state.ticket_count(self.program).min(ahead.leaves).max(1);
        let (step, ahead) = (
            u64::MAX / samples as u64,
            Ahead { leaves: ahead.leaves / samples, chances: ahead.chances + 1, ..ahead },
        );
        let mut sum = 0.0;
        for sample in 0..samples as u64 {
            self.dice_seed = random::scramble(luck, sample);
            next.clone_from(state);
            next.settle(
                self.program,
                state.outcome_at(self.program, sample * step + luck % step),
                &mut crate::engine::Nobody,
            );
            sum += self.worth(&mut next, ahead);
        }
        self.dice_seed = luck;
        self.room.give_back(next);
        sum / samples as f64
    }
}
