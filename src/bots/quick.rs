//! The `quick` bot: follows a `prefer` on the choice if there is one, and otherwise tries each option to the end of
//! its own turn. A choice made `together` only bears fruit later, so that is tried to the end of the round.

use super::judge::{DECISIVE, Judge};
use crate::check::types::NONE;
use crate::compile::Program;
use crate::engine::{Event, Fault, Nobody, Pause, Position, State, View, Watcher};
use crate::random::{self, Stream};

/// About how many ends of its turn the bot looks at for each option.
pub(super) const LEAVES: usize = 12;
/// Trying one takes as long as listing the next decision's, so trying them all would take time by their square.
const MOST_OPTIONS: usize = 100;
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
    ) -> Result<Pause, Fault> {
        self.effort += 30 + state.size() / 256;
        self.counting(state, |state| state.advance(program, watcher))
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
            is_together: position.get(program.layout.branch) != NONE,
            can_lose: false,
            shuns_idling: false,
            dice_seed: stream.bits(),
        };
        // Starting at any option breaks ties without favour.
        let first = stream.below(sample.option_count());
        let tried = sample.option_count().min(MOST_OPTIONS);
        let ahead = Ahead { leaves, decisions: 0, chances: 0, has_acted: false };
        let (best, _) = turn.best(&sample, tried, first, ahead);
        if !turn.can_lose {
            return best;
        }
        // A seat that can only put its defeat off by doing nothing would do nothing for ever.
        turn.shuns_idling = true;
        turn.gives_up_at = turn.room.effort + MOST_EFFORT;
        turn.best(&sample, tried, first, ahead).0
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
    is_together: bool,
    /// Whether some option may end the game in defeat, and whether idling then counts as worse than that.
    can_lose: bool,
    shuns_idling: bool,
    /// Every option meets the same luck, so that they differ only by their merits.
    dice_seed: u64,
}

#[derive(Clone, Copy)]
struct Ahead {
    leaves: usize,
    decisions: usize,
    chances: usize,
    /// Whether anything has changed on the table since the decision.
    has_acted: bool,
}

/// What a state does not show afterwards.
#[derive(Default)]
struct Happenings {
    seat: usize,
    has_acted: bool,
    /// A new race wipes the board, so what the seat had achieved must be caught as it happens.
    race_has_ended: bool,
    achieved: f64,
}

impl Watcher for Happenings {
    #[inline(always)]
    fn see(&mut self, event: Event, position: Position<'_>) {
        match event {
            Event::Left { piece, finished, .. } if !self.race_has_ended => {
                let own = position.owner(piece) == Some(self.seat);
                self.achieved += if own == finished { DECISIVE } else { -DECISIVE };
                self.has_acted = true;
            }
            Event::NextRace => self.race_has_ended = true,
            Event::Moved { way: Some(way), .. } => self.has_acted |= position.way(way).steps() > 0,
            Event::Stored { column, of, old } => {
                self.has_acted |= position.stored(column, of).unwrap_or(NONE) != old
            }
            Event::Moved { .. } | Event::Placed { .. } | Event::Put { .. } => self.has_acted = true,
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
            next.choose(self.program, option, &mut Nobody);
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

    fn worth(&mut self, state: &mut State, mut ahead: Ahead) -> f64 {
        let program = self.program;
        let mut seen = Happenings { seat: self.seat, has_acted: ahead.has_acted, ..Happenings::default() };
        loop {
            let pause = match self.room.advance(program, state, &mut seen) {
                Ok(pause) => pause,
                // A game that never ends must be seen to, so its limits are nothing to steer round.
                Err(fault) if fault.is_stall() => return self.judge(state, true),
                Err(_) => return -100.0 * DECISIVE,
            };
            if seen.race_has_ended && pause != Pause::Over {
                return seen.achieved;
            }
            ahead.has_acted = seen.has_acted;
            let position = state.position(program);
            let is_own_turn = match self.is_together {
                true => position.get(program.layout.branch) == self.seat as i32,
                false => {
                    position.acting_piece() == self.piece
                        && position.acting_seat().is_none_or(|seat| seat == self.seat)
                }
            };
            match pause {
                Pause::Chance if (is_own_turn || self.is_together) && ahead.chances < CHANCES_AHEAD => {
                    return self.average(state, ahead);
                }
                Pause::Decision { seat }
                    if is_own_turn && seat == self.seat && ahead.decisions < DECISIONS_AHEAD =>
                {
                    return self.later_decision(state, ahead);
                }
                Pause::Chance | Pause::Decision { .. }
                    if self.is_together && self.room.effort < self.gives_up_at =>
                {
                    ahead.chances += 1;
                    self.guess(state, pause, ahead.chances)
                }
                Pause::Chance | Pause::Decision { .. } | Pause::Round | Pause::Over => {
                    self.can_lose |= pause == Pause::Over && !position.has_won(self.seat);
                    return self.judge(state, seen.has_acted || pause == Pause::Over);
                }
            }
        }
    }

    fn judge(&mut self, state: &mut State, has_acted: bool) -> f64 {
        let worth = self.room.counting(state, |state| self.judge.worth(self.program, state, self.seat));
        if self.shuns_idling && !has_acted { worth - DECISIVE } else { worth }
    }

    fn later_decision(&mut self, state: &mut State, mut ahead: Ahead) -> f64 {
        ahead.decisions += 1;
        if let Some(option) = advised(self.program, state, self.room) {
            return self.best(state, 1, option, ahead).1;
        }
        let tried = state.option_count().min(ahead.leaves.max(LATER_OPTIONS));
        if self.is_together {
            ahead.leaves = ahead.leaves.div_ceil(tried);
        }
        self.best(state, tried, 0, ahead).1
    }

    /// Answers a pause that the bot does not think about: by the game's advice, or else by chance.
    fn guess(&mut self, state: &mut State, pause: Pause, number: usize) {
        let program = self.program;
        let fraction = random::scramble(self.dice_seed, number as u64);
        if pause == Pause::Chance {
            return state.settle(program, state.outcome_at(program, fraction), &mut Nobody);
        }
        let option =
            advised(program, state, self.room).unwrap_or(random::share(fraction, state.option_count()));
        state.choose(program, option, &mut Nobody);
    }

    /// Takes outcomes at even steps through all of them: six steps through a die meet each face once.
    fn average(&mut self, state: &State, ahead: Ahead) -> f64 {
        let mut next = self.room.take();
        let seed = self.dice_seed;
        let samples = state.ticket_count(self.program).min(ahead.leaves).max(1);
        let (step, ahead) = (
            u64::MAX / samples as u64,
            Ahead { leaves: ahead.leaves / samples, chances: ahead.chances + 1, ..ahead },
        );
        let mut sum = 0.0;
        for sample in 0..samples as u64 {
            self.dice_seed = random::scramble(seed, sample);
            next.clone_from(state);
            next.settle(
                self.program,
                state.outcome_at(self.program, sample * step + seed % step),
                &mut Nobody,
            );
            sum += self.worth(&mut next, ahead);
        }
        self.dice_seed = seed;
        self.room.give_back(next);
        sum / samples as f64
    }
}
