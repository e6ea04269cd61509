//! The interpreter's loop.

use super::fault::Problem;
use super::search::Search;
use super::{Answers, Event, Fault, Pause, Position, State, Watcher};
use crate::check::code::Arithmetic;
use crate::check::types::NONE;
use crate::compile::Program;
use crate::compile::op::{Op, PER_WORK, Slot, calculate};
use crate::limits;

/// A state, taken apart for as long as it runs.
pub(super) struct Machine<'a, W> {
    pub program: &'a Program,
    pub slots: &'a mut [i32],
    pub heap: &'a mut Vec<i32>,
    pub stack: &'a mut Vec<i32>,
    pub options: &'a mut Vec<i32>,
    pub searches: &'a mut Vec<Search>,
    pub watcher: &'a mut W,
    pub work: &'a mut usize,
    pub earlier_work: &'a mut usize,
    /// The instruction being run.
    pub at: usize,
}

pub(super) type Outcome<T = ()> = Result<T, Problem>;

/// What the loop does after one of the rarer instructions.
enum Flow {
    Next,
    Jump(usize),
    /// Stops at this instruction, which waits for an answer.
    Wait(Pause),
}

/// Recording a roll or a line of the log takes memory, so each counts as this much work.
const EVENT_WORK: usize = 20;

impl<'a, W: Watcher> Machine<'a, W> {
    #[inline]
    pub fn of(state: &'a mut State, program: &'a Program, watcher: &'a mut W) -> Self {
        let State { slots, heap, stack, options, searches, work, earlier_work, next } = state;
        Self { program, slots, heap, stack, options, searches, watcher, work, earlier_work, at: *next }
    }

    #[inline]
    pub fn run(
        state: &mut State,
        program: &Program,
        watcher: &mut W,
        answers: &mut impl Answers,
    ) -> Result<Pause, Fault> {
        let mut machine = Machine::of(state, program, watcher);
        let result = machine.until_pause(answers);
        state.next = machine.at;
        result.map_err(|problem| Fault { problem, at: state.next as u32 })
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> i32 {
        self.slots[slot.index()]
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, value: i32) {
        self.slots[slot.index()] = value;
    }

    /// The piece, square, pile or die in a slot, which must not be `none`.
    #[inline(always)]
    pub fn thing(&self, slot: Slot) -> Outcome<usize> {
        usize::try_from(self.get(slot)).map_err(|_| Problem::MissingThing)
    }

    #[inline(always)]
    pub fn position(&self) -> Position<'_> {
        Position { program: self.program, slots: self.slots, heap: self.heap, at: self.at }
    }

    #[inline(always)]
    pub fn tell(&mut self, event: Event) {
        self.watcher
            .see(event, Position { program: self.program, slots: self.slots, heap: self.heap, at: self.at });
    }

    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Outcome {
        *self.work = self.work.checked_sub(work).ok_or(Problem::TooMuchWork)?;
        Ok(())
    }

    /// Counts going over so many numbers as work.
    #[inline(always)]
    pub fn scan(&mut self, numbers: usize) -> Outcome {
        self.spend(numbers / PER_WORK)
    }

    #[inline(never)]
    fn until_pause(&mut self, answers: &mut impl Answers) -> Outcome<Pause> {
        let program = self.program;
        let (code, data) = (&program.code[..], &program.data[..]);
        let mut next = self.at;
        // `none` is negative, and no piece, square, row or way is.
        let read =
            |from: &[i32], first: usize, of: i32| if of < 0 { NONE } else { from[first + of as usize] };
        loop {
            self.at = next;
            let op = &code[next];
            next += 1;
            // A real branch lets the processor run ahead, where a conditional move would make it wait for the test.
            macro_rules! jump_if {
                ($test:expr, $target:expr) => {
                    if $test {
                        next = $target.0 as usize;
                        std::hint::cold_path();
                    }
                };
            }
            match *op {
                Op::Copy { to, from } => self.set(to, self.get(from)),
                Op::Add { to, left, right } => {
                    self.set(to, checked(Arithmetic::Add, self.get(left), self.get(right))?)
                }
                Op::Calculate { how, to, left, right } => {
                    self.set(to, checked(how, self.get(left), self.get(right))?)
                }
                Op::Load { to, column, of } => self.set(to, read(self.slots, column.index(), self.get(of))),
                Op::Lookup { to, column, of } => self.set(to, read(data, column as usize, self.get(of))),
                Op::Peek { to, part, of } => self.set(to, read(self.heap, part as usize, self.get(of))),
                Op::Store { column, of, from } => self.store(column, self.thing(of)?, self.get(from))?,
                Op::Update { how, column, of, by } => {
                    let of = self.thing(of)?;
                    self.store(column, of, checked(how, self.get(column.plus(of)), self.get(by))?)?;
                }

                Op::Jump { target } => next = target.0 as usize,
                Op::Loop { target } => {
                    self.spend(1)?;
                    next = target.0 as usize;
                }
                Op::JumpIf { when, test, target } => jump_if!((self.get(test) > 0) == when, target),
                Op::JumpIfEqual { when, left, right, target } => {
                    jump_if!((self.get(left) == self.get(right)) == when, target)
                }
                Op::JumpIfLess { when, left, right, target } => {
                    let (left, right) = (self.get(left), self.get(right));
                    if left.min(right) == NONE {
                        return Err(Problem::MissingNumber);
                    }
                    jump_if!((left < right) == when, target);
                }
                Op::JumpIfMarked { when, column, of, target } => {
                    jump_if!((read(data, column as usize, self.get(of)) > 0) == when, target)
                }
                Op::Spend { work } => self.spend(work as usize)?,
                Op::Call { link, target } => {
                    self.spend(1)?;
                    self.set(link, next as i32);
                    next = target.0 as usize;
                }
                Op::Return { link } => next = self.get(link) as usize,

                Op::NextNumber { counter, last, target } => {
                    if self.get(counter) < self.get(last) {
                        self.spend(1)?;
                        self.set(counter, self.get(counter) + 1);
                        next = target.0 as usize;
                    }
                }
                Op::OpenList { cursor, list } => {
                    let (list, length) = (self.get(list).max(0), self.position().items(self.get(list)).len());
                    self.set(cursor, list);
                    self.set(cursor.plus(1), list + length as i32);
                }
                Op::NextItem { item, cursor, target } => {
                    let position = self.get(cursor) + 1;
                    if position <= self.get(cursor.plus(1)) {
                        self.spend(1)?;
                        self.set(cursor, position);
                        self.set(item, self.heap[position as usize]);
                        next = target.0 as usize;
                    }
                }
                Op::NextPieceOn { piece, square, target } => {
                    self.scan(program.tables.pieces.len())?;
                    if let Some(found) = self.next_piece_on(self.get(square), (self.get(piece) + 1) as usize)
                    {
                        self.spend(1)?;
                        self.set(piece, found as i32);
                        next = target.0 as usize;
                    }
                }

                Op::Begin { height } => self.set(height, self.stack.len() as i32),
                Op::Push { value } => {
                    if self.stack.len() >= limits::STATE_NUMBERS {
                        return Err(Problem::ListTooLong);
                    }
                    self.stack.push(self.get(value));
                }
                Op::Mark { height } => self.set(height, self.heap.len() as i32),
                Op::Release { height } => self.heap.truncate(self.get(height) as usize),
                Op::NextStep { keep, route, target } => {
                    jump_if!(self.next_step(route as usize, keep)?, target)
                }
                Op::StepLaps { to, route } => self.set(to, self.step_laps(route as usize)),

                Op::Offer { option } => {
                    if self.options.len() >= limits::LIST_ITEMS {
                        return Err(Problem::ListTooLong);
                    }
                    self.options.push(self.get(option));
                }
                Op::OfferEntries { count } => (0..count as i32).for_each(|entry| self.options.push(entry)),
                Op::Choose { target, .. } if self.options.is_empty() => next = target.0 as usize,
                Op::Choose { choice, .. } => {
                    if let Some(seat) = self.chooser(choice as usize)? {
                        let decisions = self.get(program.layout.decisions) as usize;
                        let Some(index) = answers.pick(seat, self.options.len(), decisions) else {
                            return Ok(Pause::Decision { seat });
                        };
                        self.take_option(choice as usize, index, false);
                    }
                }
                Op::Roll { to, die } => {
                    let die = self.thing(die)?;
                    self.spend(EVENT_WORK)?;
                    let Some(face) = answers.roll(&program.tables.dice[die].faces) else {
                        return Ok(Pause::Chance);
                    };
                    self.take_face(to, die, face);
                }
                Op::Round => {
                    self.begin_round()?;
                    if answers.pauses_at_rounds() {
                        self.at = next;
                        return Ok(Pause::Round);
                    }
                }
                Op::Over | Op::Halt => return Ok(Pause::Over),
                Op::Fire { rule, quoted } => self.tell(Event::Fired { rule, quoted }),
                Op::Forbid { rule, in_route, option, target } => {
                    self.tell(Event::Forbade { rule, option: self.get(option), in_route });
                    if !self.watcher.waives(rule) {
                        next = target.0 as usize;
                    }
                }
                _ => match self.rarer(op)? {
                    Flow::Next => {}
                    Flow::Jump(target) => next = target,
                    Flow::Wait(pause) => return Ok(pause),
                },
            }
        }
    }

    /// The instructions that do enough work for a call not to matter. Kept apart so that the loop stays small.
    #[inline(never)]
    fn rarer(&mut self, op: &Op) -> Outcome<Flow> {
        let (to, value) = match *op {
            Op::Gap { to, from, until } => (to, self.gap(self.get(from), self.get(until))),
            Op::Collect { to, height } => (to, self.collect(self.get(height) as usize)?),
            Op::Sort { to, height, keys } => (to, self.sort(self.get(height) as usize, keys as usize)?),
            Op::Derive { what, to, of } => (to, self.derive(what, self.get(of))?),
            Op::Item { to, list, position } => (to, self.item(self.get(list), self.get(position))),
            Op::SameItems { to, left, right } => {
                (to, i32::from(self.same_items(self.get(left), self.get(right))?))
            }
            Op::Handfuls { to, list, sizes } => {
                (to, self.handfuls(self.get(list), self.get(sizes), self.get(sizes.plus(1)))?)
            }
            Op::Keep { list, height } => (list, self.keep_only(self.get(list), self.get(height) as usize)),
            Op::StepPath { to, route } => (to, self.path_so_far(route as usize)?),
            Op::Draw { from, into, .. } if self.can_draw(from, into)? => {
                return self.spend(EVENT_WORK).map(|()| Flow::Wait(Pause::Chance));
            }
            Op::Draw { to, .. } => (to, NONE),
            _ => return self.acting(op),
        };
        self.set(to, value);
        Ok(Flow::Next)
    }

    fn acting(&mut self, op: &Op) -> Outcome<Flow> {
        match *op {
            Op::Fill { first, count, from } => {
                self.scan(count as usize)?;
                let value = self.get(from);
                self.slots[first.index()..][..count as usize].fill(value);
            }
            Op::Withdraw { option } => {
                self.scan(self.options.len())?;
                let option = self.get(option);
                self.options.retain(|other| *other != option);
            }
            Op::Save { action } => self.save(action as usize)?,
            Op::Restore { action } => self.restore(action as usize),
            Op::BeginRoute { route } => self.begin_route(route as usize)?,
            Op::Shuffle { list, settled, .. } => {
                let left = self.position().items(self.get(list)).len() - self.get(settled) as usize;
                if left > 1 {
                    return self.spend(EVENT_WORK + left / PER_WORK).map(|()| Flow::Wait(Pause::Chance));
                }
            }
            Op::Say { message } => {
                self.spend(EVENT_WORK)?;
                self.tell(Event::Said { message: message as usize });
            }
            Op::Put { many, cards, from, into } => {
                self.put(many, self.get(cards), self.get(from), self.get(into))?
            }
            Op::Piece { act, piece, with } => self.piece_act(act, self.thing(piece)?, self.get(with))?,
            Op::BeginTogether { players } => self.begin_together(self.get(players))?,
            Op::NextBranch { player, target } => {
                if let Some(seat) = self.next_branch()? {
                    self.set(player, seat as i32);
                    return Ok(Flow::Jump(target.0 as usize));
                }
            }
            Op::NextRace { first } => self.next_race(first)?,
            Op::Win { is_piece, who } => self.win(is_piece, self.thing(who)?),
            Op::Conclude { height } => self.conclude(height)?,
            _ => return Err(Problem::NoOption),
        }
        Ok(Flow::Next)
    }

    #[inline(always)]
    fn store(&mut self, column: Slot, of: usize, value: i32) -> Outcome {
        self.may_write(column.index() + of)?;
        let old = std::mem::replace(&mut self.slots[column.index() + of], value);
        self.tell(Event::Stored { column: column.index(), of: of as i32, old });
        Ok(())
    }

    #[inline(always)]
    pub fn take_face(&mut self, to: Slot, die: usize, face: i32) {
        self.set(to, face);
        self.tell(Event::Rolled { die, face });
    }

    #[inline]
    fn begin_round(&mut self) -> Outcome {
        let layout = &self.program.layout;
        if self.get(layout.rounds_in_all) >= limits::ROUNDS as i32 {
            return Err(Problem::TooManyRounds);
        }
        self.slots[layout.rounds_in_all.index()] += 1;
        self.set(layout.round, self.get(layout.round).saturating_add(1));
        self.tell(Event::Round);
        Ok(())
    }

    fn save(&mut self, action: usize) -> Outcome {
        let depth = self.program.layout.call_depth;
        if self.get(depth) >= limits::CALL_DEPTH as i32 {
            return Err(Problem::CallsTooDeep);
        }
        self.slots[depth.index()] += 1;
        for range in &self.program.tables.frames[action] {
            self.scan(range.len())?;
            self.stack.extend_from_slice(&self.slots[range.clone()]);
        }
        if self.stack.len() > limits::STATE_NUMBERS { Err(Problem::OutOfMemory) } else { Ok(()) }
    }

    fn restore(&mut self, action: usize) {
        self.slots[self.program.layout.call_depth.index()] -= 1;
        for range in self.program.tables.frames[action].iter().rev() {
            let height = self.stack.len() - range.len();
            self.slots[range.clone()].copy_from_slice(&self.stack[height..]);
            self.stack.truncate(height);
        }
    }
}

#[inline(always)]
fn checked(how: Arithmetic, left: i32, right: i32) -> Outcome<i32> {
    calculate(how, left, right).ok_or(match right {
        _ if left == NONE || right == NONE => Problem::MissingNumber,
        0 => Problem::DividedByZero,
        _ => Problem::NumberTooLarge,
    })
}
