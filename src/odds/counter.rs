//! Follows a choice through every outcome of chance, or through a sample of them, to the end of the chooser's turn.

use std::collections::HashMap;

use super::facts::{Fact, changes};
use super::future::Future;
use super::prospect::{Prospect, advice};
use crate::compile::Program;
use crate::engine::{Nobody, Pause, State, View};
use crate::random::Stream;

/// How much may be done for one count or estimate, in numbers of state copied and in the engine's own work, for each unit
/// of work that the engine may do between two decisions.
const EFFORT_PER_WORK: usize = 6;
/// How many times the choice is played out when the exact odds cannot be worked out.
const TRIALS: usize = 2_000;
/// An estimate that thinks through later choices is no use with fewer trials than this.
const FEWEST_TRIALS: usize = 200;

/// Why counting was given up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Uncountable {
    TooLarge,
    /// The rules looked at something that the seat does not know.
    Secret,
}

pub(super) struct Counter<'a> {
    view: View<'a>,
    program: &'a Program,
    option: usize,
    /// The game as the choice found it, in the sample being followed.
    before: State,
    effort_left: usize,
    /// Whether to count on as if the sample were the truth.
    trusts_sample: bool,
    /// Whether chance has been followed into a later turn, and whether that has proved too much.
    has_left_the_turn: bool,
    keeps_to_the_turn: bool,
}

/// What a future is waiting for.
enum Stop {
    Chance,
    /// Another choice of the same turn.
    Choice,
    Nothing(Prospect),
}

impl<'a> Counter<'a> {
    pub fn new(view: View<'a>, option: usize) -> Self {
        let before = State::default();
        Self {
            view,
            program: view.program(),
            option,
            before,
            effort_left: whole_effort(view.program()),
            trusts_sample: false,
            has_left_the_turn: false,
            keeps_to_the_turn: false,
        }
    }

    /// The game just after the choice, with the unseen cards dealt anew.
    fn start(&mut self, stream: &mut Stream) -> Future {
        self.view.sample(&mut self.before, stream);
        Future::new(self.view, self.before.clone()).after_choosing(self.program, self.option)
    }

    /// Counts every case, through so many later choices. All counts of one counter share its effort, which is
    /// renewed once if the dice of later turns have to be left out.
    pub fn count(&mut self, choices_ahead: usize) -> Result<Prospect, Uncountable> {
        let first = self.start(&mut Stream::new(0));
        match self.follow(first, choices_ahead) {
            Err(Uncountable::TooLarge) if self.has_left_the_turn && !self.keeps_to_the_turn => {
                self.keeps_to_the_turn = true;
                self.effort_left = whole_effort(self.program);
                self.count(choices_ahead)
            }
            counted => counted,
        }
    }

    fn spend(&mut self, effort: usize) -> Result<(), Uncountable> {
        self.effort_left = self.effort_left.saturating_sub(effort);
        if self.effort_left == 0 { Err(Uncountable::TooLarge) } else { Ok(()) }
    }

    /// Goes a pause at a time, merging futures that have become the same.
    fn follow(&mut self, first: Future, choices_ahead: usize) -> Result<Prospect, Uncountable> {
        let mut prospect = Prospect::default();
        let mut open = vec![(first, 1.0)];
        while !open.is_empty() {
            let mut waiting: HashMap<Future, (usize, f64)> = HashMap::new();
            for (mut future, probability) in open {
                match self.run(&mut future, choices_ahead)? {
                    Stop::Nothing(end) => prospect.add(end, probability),
                    Stop::Chance | Stop::Choice => {
                        let order = waiting.len();
                        waiting.entry(future).or_insert((order, 0.0)).1 += probability;
                    }
                }
            }
            let mut waiting: Vec<_> = waiting.into_iter().collect();
            waiting.sort_by_key(|(_, (order, _))| *order);
            open = Vec::new();
            for (future, (_, probability)) in waiting {
                if future.state.chance(self.program).is_none() {
                    prospect.add(self.best(&future, choices_ahead)?.1, probability);
                    continue;
                }
                self.spend(future.state.outcome_count(self.program) * (future.state.size() + 100))?;
                let outcomes = future.after_chance(self.program).into_iter();
                open.extend(outcomes.map(|(next, share)| (next, probability * share)));
            }
        }
        Ok(prospect)
    }

    /// The best option of a later choice, and what comes of it.
    fn best(&mut self, future: &Future, choices_ahead: usize) -> Result<(usize, Prospect), Uncountable> {
        let mut best: Option<(usize, Prospect)> = None;
        let mut is_cut_short = false;
        for option in 0..future.state.option_count() {
            self.spend(future.state.size() + 100)?;
            let prospect = self.follow(future.after_choosing(self.program, option), choices_ahead)?;
            is_cut_short |= prospect.is_cut_short;
            if best.as_ref().is_none_or(|(_, best)| {
                prospect.is_better_than(best, future.state.position(self.program), self.view.seat())
            }) {
                best = Some((option, prospect));
            }
        }
        let (option, prospect) = best.unwrap_or_default();
        Ok((option, Prospect { has_chosen: true, is_cut_short, ..prospect }))
    }

    /// Plays the choice out many times. Gives nothing if too few trials could be made to think through later choices.
    pub fn estimate(&mut self, choices_ahead: usize) -> Option<Prospect> {
        self.trusts_sample = true;
        self.effort_left = whole_effort(self.program);
        let mut stream = Stream::new(0);
        let mut sum = Prospect::default();
        let mut trials = 0;
        while trials < TRIALS {
            let Ok(end) = self.trial(&mut stream, choices_ahead) else { break };
            sum.add(end, 1.0);
            trials += 1;
        }
        sum.chances.values_mut().for_each(|count| *count /= trials as f64);
        (trials >= FEWEST_TRIALS || choices_ahead == 0).then_some(sum)
    }

    fn trial(&mut self, stream: &mut Stream, choices_ahead: usize) -> Result<Prospect, Uncountable> {
        let mut future = self.start(stream);
        self.spend(self.before.size() + 100)?;
        loop {
            match self.run(&mut future, choices_ahead)? {
                Stop::Nothing(end) => {
                    return Ok(Prospect { has_chosen: future.seen.later_choices > 0, ..end });
                }
                Stop::Chance => {
                    let outcome = future.state.random_outcome(self.program, stream);
                    future.state.settle(self.program, outcome, &mut Nobody);
                }
                Stop::Choice => {
                    // The player chooses on a deal of their own, or they would see through the cards of this one.
                    let mut imagined = future.clone();
                    View::new(self.program, &future.state, self.view.seat())
                        .sample(&mut imagined.state, stream);
                    self.spend(imagined.state.size() + 100)?;
                    let (option, _) = self.best(&imagined, choices_ahead)?;
                    future.state.choose(self.program, option, &mut Nobody);
                }
            }
        }
    }

    /// Runs on to the next pause that matters.
    fn run(&mut self, future: &mut Future, choices_ahead: usize) -> Result<Stop, Uncountable> {
        let program = self.program;
        let Future { state, seen } = future;
        let work = state.work_done();
        let pause = loop {
            match state.advance(program, seen) {
                Ok(Pause::Round) => {}
                pause => break pause,
            }
        };
        self.spend(2 * (state.work_done() - work))?;

        let seat = self.view.seat();
        let position = state.position(program);
        let is_asked = pause == Ok(Pause::Decision { seat });
        let before = self.before.position(program);
        let is_together = before.is_in_together();
        let is_another_piece =
            position.acting_piece().zip(before.acting_piece()).is_some_and(|(now, then)| now != then);
        let is_own_turn = !seen.turn_has_ended && (is_together || !is_another_piece);
        let is_interrupted = is_own_turn && position.acting_seat() == Some(seat);
        let waits_for_others =
            matches!(pause, Ok(Pause::Decision { .. })) && !is_asked && (is_together || is_interrupted);
        let goes_on = is_asked && is_own_turn;
        // What a later turn will have to choose from is no part of these odds.
        let matters = |at: usize| goes_on || !state.only_offers(program, at);
        let is_first_question = is_asked && seen.later_choices == 0;
        if !self.trusts_sample
            && (seen.rests_on_a_guess
                || seen.looked_at.is_some_and(matters)
                || (is_first_question && !state.prompt_keeper(program).includes(seat)))
        {
            return Err(Uncountable::Secret);
        }
        if is_first_question {
            seen.facts.extend(state.prompt(program).map(Fact::Asked));
        }
        let is_a_later_turn = seen.turn.has_given_way(seat, position);
        match pause {
            Ok(Pause::Chance) if !(is_a_later_turn && self.keeps_to_the_turn) => {
                self.has_left_the_turn |= is_a_later_turn;
                return Ok(Stop::Chance);
            }
            Ok(_) if goes_on && seen.later_choices < choices_ahead => {
                seen.later_choices += 1;
                return Ok(Stop::Choice);
            }
            Ok(_) => {
                seen.facts.extend((0..program.seats()).filter(|seat| position.has_won(*seat)).map(Fact::Won))
            }
            Err(_) => _ = seen.facts.insert(Fact::Fault),
        }
        let mut after = state.as_known_to(program, Some(seat));
        let changed = changes(program, self.before.position(program), after.position(program), seen);
        let chances =
            std::mem::take(&mut seen.facts).into_iter().chain(changed).map(|fact| (fact, 1.0)).collect();
        let advice =
            if seen.later_choices > 0 && pause.is_ok() { advice(program, &mut after, seat) } else { 0.0 };
        self.spend(after.work_done() - state.work_done())?;
        Ok(Stop::Nothing(Prospect {
            chances,
            advice,
            has_chosen: false,
            is_cut_short: goes_on,
            waits_for_others,
        }))
    }
}

fn whole_effort(program: &Program) -> usize {
    EFFORT_PER_WORK * program.rules.budgets.work_between_decisions
}
