//! The interpreter's loop, with the instructions that are short or that run most often. `longer.rs` has the rest.

use super::fault::{Fallible, Problem};
use super::longer::Flow;
use super::machine::{EVENT_WORK, Machine};
use super::{Answers, Event, Fault, Pause, State, Watcher};
use crate::check::code::{Arithmetic, calculate};
use crate::check::types::NONE;
use crate::compile::Program;
use crate::compile::op::{Op, Slot};
use crate::limits;

impl<W: Watcher> Machine<'_, W> {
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

    #[inline(never)]
    fn until_pause(&mut self, answers: &mut impl Answers) -> Fallible<Pause> {
        let code = &self.program.fused_code[..];
        let mut rest = code[self.at..].iter();
        let stopped = self.run_through(code, &mut rest, answers);
        self.at = code.len() - rest.len() - usize::from(stopped != Ok(Pause::Round));
        stopped
    }

    /// `rest` is the code after the instruction in hand. Only instructions that may need `self.at` keep that up to date.
    #[inline(always)]
    fn run_through<'c>(
        &mut self,
        code: &'c [Op],
        rest: &mut std::slice::Iter<'c, Op>,
        answers: &mut impl Answers,
    ) -> Fallible<Pause> {
        let program = self.program;
        // `none` is negative, and no piece, square, row or way is.
        let read =
            |from: &[i32], first: usize, of: i32| if of < 0 { NONE } else { from[first + of as usize] };
        macro_rules! next_position {
            () => {
                code.len() - rest.len()
            };
        }
        macro_rules! jump {
            ($target:expr) => {
                *rest = code[$target.0 as usize..].iter()
            };
        }
        // A real branch lets the processor run ahead, where a conditional move would make it wait for the test.
        macro_rules! jump_if {
            ($test:expr, $target:expr) => {
                if $test {
                    jump!($target);
                    std::hint::cold_path();
                }
            };
        }
        macro_rules! branch {
            ($value:expr, $test:expr) => {
                if $value.wrapping_sub($test.low) as u32 <= $test.span {
                    jump!($test.inside);
                    std::hint::cold_path();
                } else {
                    jump!($test.outside);
                }
            };
        }
        macro_rules! set_and_test {
            ($to:expr, $value:expr, $test:expr) => {{
                let value = $value;
                self.set($to, value);
                if value != NONE {
                    branch!(value, $test);
                }
            }};
        }
        macro_rules! call {
            ($link:expr, $target:expr) => {{
                self.spend(1)?;
                self.set($link, next_position!() as i32);
                jump!($target);
            }};
        }
        loop {
            match *rest.next().expect("code ends in an instruction that stops") {
                Op::Copy { to, from } => self.set(to, self.get(from)),
                Op::Add { to, left, right } => self.set(to, self.sum(left, right)?),
                Op::Calculate { how, to, left, right } => {
                    self.set(to, checked(how, self.get(left), self.get(right))?)
                }
                Op::Load { to, column, of } => self.set(to, read(self.slots, column.index(), self.get(of))),
                Op::Lookup { to, column, of } => {
                    self.set(to, read(&program.data, column as usize, self.get(of)))
                }
                Op::Peek { to, part, of } => self.set(to, read(self.heap, part as usize, self.get(of))),
                Op::Store { column, of, from } => {
                    self.at = next_position!() - 1;
                    self.store(column, self.thing(of)?, self.get(from))?;
                }
                Op::Update { how, column, of, by } => {
                    self.at = next_position!() - 1;
                    let of = self.thing(of)?;
                    self.store(column, of, checked(how, self.get(column.plus(of)), self.get(by))?)?;
                }

                Op::Jump { target } => jump!(target),
                Op::Loop { target } => {
                    self.spend(1)?;
                    jump!(target);
                }
                Op::JumpIf { when, test, target } => jump_if!((self.get(test) > 0) == when, target),
                Op::JumpIfEqual { when, left, right, target } => {
                    jump_if!((self.get(left) == self.get(right)) == when, target)
                }
                Op::JumpIfLess { when, left, right, target } => {
                    jump_if!(self.is_less(left, right)? == when, target)
                }
                Op::JumpIfMarked { when, column, of, target } => {
                    jump_if!((read(&program.data, column as usize, self.get(of)) > 0) == when, target)
                }
                Op::Spend { work } => self.spend(work as usize)?,
                Op::Call { link, target } => call!(link, target),
                Op::Return { link } => *rest = code[self.get(link) as usize..].iter(),

                Op::Test { of, ref test } => branch!(self.get(of), test),
                Op::TestNumber { of, ref test } => match self.get(of) {
                    NONE => return Err(Problem::MissingNumber),
                    value => branch!(value, test),
                },
                Op::TestMark { column, of, ref test } => {
                    branch!(read(&program.data, column as usize, self.get(of)), test)
                }
                Op::LoadAndTest { to, column, of, ref test } => {
                    set_and_test!(to, read(self.slots, column.index(), self.get(of)), test)
                }
                Op::LookupAndTest { to, column, of, ref test } => {
                    set_and_test!(to, read(&program.data, column as usize, self.get(of)), test)
                }
                Op::PeekAndTest { to, part, of, ref test } => {
                    set_and_test!(to, read(self.heap, part as usize, self.get(of)), test)
                }
                Op::AddAndTest { to, left, right, ref test } => {
                    set_and_test!(to, self.sum(left, right)?, test)
                }
                Op::LoadAndCompare { to, column, of, when, left, right, target } => {
                    self.set(to, read(self.slots, column.index(), self.get(of)));
                    rest.next();
                    jump_if!(self.is_less(left, right)? == when, target);
                }
                Op::LoadTwo { ref to, ref column, ref of } => {
                    self.set(to[0], read(self.slots, column[0].index(), self.get(of[0])));
                    self.set(to[1], read(self.slots, column[1].index(), self.get(of[1])));
                    rest.next();
                }
                Op::AddAndLoop { to, left, right, target } => {
                    self.set(to, self.sum(left, right)?);
                    rest.next();
                    self.spend(1)?;
                    jump!(target);
                }
                Op::CopyAndJump { to, from, target } => {
                    self.set(to, self.get(from));
                    jump!(target);
                }
                Op::CopyAndCall { to, from, link, target } => {
                    self.set(to, self.get(from));
                    rest.next();
                    call!(link, target);
                }
                Op::CopyTwo { ref to, ref from, target } => {
                    self.set(to[0], self.get(from[0]));
                    self.set(to[1], self.get(from[1]));
                    jump!(target);
                }

                Op::NextNumber { counter, last, target } => {
                    let number = self.get(counter);
                    if number < self.get(last) {
                        self.spend(1)?;
                        self.set(counter, number + 1);
                        jump!(target);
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
                        jump!(target);
                    }
                }
                Op::NextPieceOn { piece, square, target } => {
                    self.scan(program.tables.pieces.len())?;
                    if let Some(found) = self.next_piece_on(self.get(square), (self.get(piece) + 1) as usize)
                    {
                        self.spend(1)?;
                        self.set(piece, found as i32);
                        jump!(target);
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
                Op::Release { height } => {
                    self.heap.truncate(self.get(height).max(self.get(program.layout.heap_floor)) as usize)
                }
                Op::NextStep { keep, route, target } => {
                    if self.next_step(route as usize, keep)? {
                        jump!(target);
                    }
                }

                Op::Offer { option } => {
                    if self.options.len() >= limits::LIST_ITEMS {
                        return Err(Problem::ListTooLong);
                    }
                    self.options.push(self.get(option));
                }
                Op::OfferEntries { count } => (0..count as i32).for_each(|entry| self.options.push(entry)),
                Op::Choose { target, .. } if self.options.is_empty() => jump!(target),
                Op::Choose { choice, .. } => {
                    self.at = next_position!() - 1;
                    if let Some(seat) = self.chooser(choice as usize)? {
                        let decisions = self.get(program.layout.decisions) as usize;
                        let Some(index) = answers.pick(seat, self.options.len(), decisions) else {
                            return Ok(Pause::Decision { seat });
                        };
                        self.take_option(choice as usize, index, false);
                    }
                }
                Op::Roll { to, die } => {
                    self.at = next_position!() - 1;
                    if self.roll(to, die, answers)?.is_none() {
                        return Ok(Pause::Chance);
                    }
                }
                Op::RollAndTest { to, die, ref test } => {
                    self.at = next_position!() - 1;
                    match self.roll(to, die, answers)? {
                        None => return Ok(Pause::Chance),
                        Some(NONE) => {}
                        Some(face) => branch!(face, test),
                    }
                }
                Op::Round => {
                    self.at = next_position!() - 1;
                    self.begin_round()?;
                    if answers.pauses_at_rounds() {
                        return Ok(Pause::Round);
                    }
                }
                Op::Over | Op::Halt => return Ok(Pause::Over),
                Op::Fire { rule, quoted } => {
                    self.at = next_position!() - 1;
                    self.tell(Event::Fired { rule, quoted });
                }
                Op::Say { message } => {
                    self.at = next_position!() - 1;
                    self.spend(EVENT_WORK)?;
                    self.tell(Event::Said { message: message as usize });
                }
                Op::Forbid { rule, in_route, option, target } => {
                    self.at = next_position!() - 1;
                    self.tell(Event::Forbade { rule, option: self.get(option), in_route });
                    if !self.watcher.waives(rule) {
                        jump!(target);
                    }
                }

                Op::StepLaps { .. }
                | Op::Fill { .. }
                | Op::Gap { .. }
                | Op::Ahead { .. }
                | Op::LoadList { .. }
                | Op::StoreList { .. }
                | Op::Save { .. }
                | Op::Restore { .. }
                | Op::Collect { .. }
                | Op::Sort { .. }
                | Op::Derive { .. }
                | Op::Item { .. }
                | Op::SameItems { .. }
                | Op::Handfuls { .. }
                | Op::Keep { .. }
                | Op::BeginRoute { .. }
                | Op::StepPath { .. }
                | Op::StepLines { .. }
                | Op::Stand { .. }
                | Op::GoOn { .. }
                | Op::Withdraw { .. }
                | Op::NoOption { .. }
                | Op::Draw { .. }
                | Op::ShufflePile { .. }
                | Op::LookAtEnd { .. }
                | Op::Shuffle { .. }
                | Op::Put { .. }
                | Op::Secret { .. }
                | Op::Piece { .. }
                | Op::BeginTogether { .. }
                | Op::NextBranch { .. }
                | Op::NextRace { .. }
                | Op::Win { .. }
                | Op::Conclude { .. } => {
                    self.at = next_position!() - 1;
                    match self.run_longer()? {
                        Flow::Next => {}
                        Flow::Jump(target) => jump!(target),
                        Flow::Pause(pause) => return Ok(pause),
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn sum(&self, left: Slot, right: Slot) -> Fallible<i32> {
        let (left, right) = (self.get(left), self.get(right));
        match left.checked_add(right) {
            Some(sum) if left != NONE && right != NONE && sum != NONE => Ok(sum),
            _ => Err(why_not(left, right)),
        }
    }

    #[inline(always)]
    fn is_less(&self, left: Slot, right: Slot) -> Fallible<bool> {
        let (left, right) = (self.get(left), self.get(right));
        if left.min(right) == NONE { Err(Problem::MissingNumber) } else { Ok(left < right) }
    }

    /// The face that came up, unless the game must wait for it.
    #[inline(always)]
    fn roll(&mut self, to: Slot, die: Slot, answers: &mut impl Answers) -> Fallible<Option<i32>> {
        let die = self.thing(die)?;
        self.spend(EVENT_WORK)?;
        let face = answers.roll(&self.program.tables.dice[die].faces);
        face.into_iter().for_each(|face| self.take_face(to, die, face));
        Ok(face)
    }

    #[inline(always)]
    fn store(&mut self, column: Slot, of: usize, value: i32) -> Fallible {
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
    fn begin_round(&mut self) -> Fallible {
        let layout = &self.program.layout;
        if self.get(layout.rounds_in_all) >= self.program.rules.budgets.rounds as i32 {
            return Err(Problem::TooManyRounds);
        }
        self.slots[layout.rounds_in_all.index()] += 1;
        self.set(layout.round, self.get(layout.round).saturating_add(1));
        self.tell(Event::Round);
        Ok(())
    }
}

#[inline(always)]
fn checked(how: Arithmetic, left: i32, right: i32) -> Fallible<i32> {
    calculate(how, left, right).ok_or_else(|| why_not(left, right))
}

#[cold]
fn why_not(left: i32, right: i32) -> Problem {
    match right {
        _ if left == NONE || right == NONE => Problem::MissingNumber,
        0 => Problem::DividedByZero,
        _ => Problem::NumberTooLarge,
    }
}

#[cfg(test)]
mod tests {
    use crate::check::Rules;
    use crate::compile::{Driver, Program, Setup};
    use crate::engine::{Nobody, Pause, State};
    use crate::files::{BuiltIns, FileKind, built_in_names};
    use crate::random::Stream;

    #[test]
    fn fused_code_comes_to_the_same_states_with_the_same_work() {
        for name in built_in_names(FileKind::Rules) {
            let rules = Rules::open(name, &BuiltIns).unwrap();
            let setup = Setup::new(*rules.players().end(), Driver::Random);
            let compile = || Program::new(&rules, rules.default_track(&BuiltIns).unwrap(), &setup).unwrap();
            let mut programs = [compile(), compile()];
            programs[1].fused_code = programs[1].code.clone();
            let (mut states, mut stream) =
                (programs.each_ref().map(|it| State::new(it).unwrap()), Stream::new(1));
            for _ in 0..2_000 {
                let [pause, plain] = [0, 1].map(|at| states[at].advance(&programs[at], &mut Nobody));
                assert_eq!(pause, plain, "{name}");
                assert!(states[0] == states[1] && states[0].work_done() == states[1].work_done(), "{name}");
                let chance = stream.bits();
                for (state, program) in states.iter_mut().zip(&programs) {
                    match pause.unwrap() {
                        Pause::Chance => {
                            state.settle(program, state.outcome_at(program, chance), &mut Nobody)
                        }
                        Pause::Decision { .. } => {
                            state.choose(program, chance as usize % state.option_count(), &mut Nobody)
                        }
                        Pause::Round | Pause::Over => {}
                    }
                }
            }
        }
    }
}
