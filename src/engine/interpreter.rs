//! The interpreter's loop. Instructions that do much are calls to other files, which keeps the loop small.

use super::fault::{Fallible, Problem};
use super::machine::Machine;
use super::{Answers, Event, Fault, Pause, State, Watcher};
use crate::check::code::{Arithmetic, calculate};
use crate::check::types::NONE;
use crate::compile::Program;
use crate::compile::op::{Op, PER_WORK, Slot};
use crate::limits;

/// Recording a roll or a line of the log takes memory, so each counts as this much work.
const EVENT_WORK: usize = 20;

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
            macro_rules! put {
                ($slot:expr, $value:expr) => {{
                    let value = $value;
                    self.set($slot, value)
                }};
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
                Op::Release { height } => {
                    self.heap.truncate(self.get(height).max(self.get(program.layout.heap_floor)) as usize)
                }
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

                Op::Fill { first, count, from } => self.fill(first, count as usize, self.get(from))?,
                Op::Gap { to, from, until } => self.set(to, self.gap(self.get(from), self.get(until))),
                Op::Ahead { to, from, count } => put!(to, self.ahead(self.get(from), self.get(count))?),
                Op::LoadList { to, field, of } => put!(to, self.load_list(field as usize, self.get(of))?),
                Op::StoreList { told, field, of, from } => {
                    self.store_list(field as usize, self.thing(of)?, self.get(from), told)?
                }
                Op::Save { action } => self.save(action as usize)?,
                Op::Restore { action } => self.restore(action as usize),
                Op::Collect { to, height } => put!(to, self.collect(self.get(height) as usize)?),
                Op::Sort { to, height, keys } => {
                    put!(to, self.sort(self.get(height) as usize, keys as usize)?)
                }
                Op::Derive { what, to, of } => put!(to, self.derive(what, self.get(of))?),
                Op::Item { to, list, position } => {
                    self.set(to, self.item(self.get(list), self.get(position)))
                }
                Op::SameItems { to, left, right } => {
                    put!(to, i32::from(self.same_items(self.get(left), self.get(right))?))
                }
                Op::Handfuls { to, list, sizes } => {
                    put!(to, self.handfuls(self.get(list), self.get(sizes), self.get(sizes.plus(1)))?)
                }
                Op::Keep { list, height } => {
                    put!(list, self.keep_only(self.get(list), self.get(height) as usize))
                }
                Op::BeginRoute { route } => self.begin_route(route as usize)?,
                Op::StepPath { to, route } => put!(to, self.path_so_far(route as usize)?),
                Op::StepLines { to, route } => put!(to, self.lines_of_step(route as usize)?),
                Op::Stand { route } => self.stand(route as usize)?,
                Op::GoOn { route } => self.go_on(route as usize)?,
                Op::Withdraw { option } => self.withdraw(self.get(option))?,
                Op::NoOption { .. } => return Err(Problem::NoOption),
                Op::Draw { to, from, into, from_end, .. } => {
                    if self.draw(to, from, into, from_end)? {
                        self.spend(EVENT_WORK)?;
                        return Ok(Pause::Chance);
                    }
                }
                Op::ShufflePile { pile } => self.shuffle_pile(self.thing(pile)?)?,
                Op::LookAtEnd { end, pile } => self.may_look_at_end(self.get(pile), end)?,
                Op::Shuffle { list, settled, .. } => {
                    let left = self.position().items(self.get(list)).len() - self.get(settled) as usize;
                    if left > 1 {
                        self.spend(EVENT_WORK + left / PER_WORK)?;
                        return Ok(Pause::Chance);
                    }
                }
                Op::Say { message } => {
                    self.spend(EVENT_WORK)?;
                    self.tell(Event::Said { message: message as usize });
                }
                Op::Put { many, end, cards, from, into } => {
                    self.put(many, self.get(cards), self.get(from), self.get(into), end)?
                }
                Op::Secret { op } => {
                    if self.secret_op(op as usize)? {
                        return Ok(Pause::Over);
                    }
                }
                Op::Piece { act, piece, with } => self.piece_act(act, self.thing(piece)?, self.get(with))?,
                Op::BeginTogether { players } => self.begin_together(self.get(players))?,
                Op::NextBranch { player, target } => {
                    if let Some(seat) = self.next_branch()? {
                        self.set(player, seat as i32);
                        next = target.0 as usize;
                    }
                }
                Op::NextRace { first } => self.next_race(first)?,
                Op::Win { is_piece, who } => self.win(is_piece, self.thing(who)?),
                Op::Conclude { height } => self.conclude(height)?,
            }
        }
    }

    #[inline(never)]
    fn fill(&mut self, first: Slot, count: usize, value: i32) -> Fallible {
        self.scan(count)?;
        self.slots[first.index()..][..count].fill(value);
        Ok(())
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

    #[inline(never)]
    fn save(&mut self, action: usize) -> Fallible {
        let depth = self.program.layout.call_depths.plus(action);
        if self.get(depth) >= limits::CALL_DEPTH as i32 {
            return Err(Problem::CallsTooDeep);
        }
        self.slots[depth.index()] += 1;
        for range in &self.program.tables.frames[action] {
            self.scan(range.len())?;
            self.stack.extend_from_slice(&self.slots[range.clone()]);
        }
        // A guess must find the secrets among these slots.
        self.stack.push(action as i32);
        if self.stack.len() > limits::STATE_NUMBERS { Err(Problem::OutOfMemory) } else { Ok(()) }
    }

    #[inline(never)]
    fn restore(&mut self, action: usize) {
        self.slots[self.program.layout.call_depths.index() + action] -= 1;
        self.stack.pop();
        for range in self.program.tables.frames[action].iter().rev() {
            let height = self.stack.len() - range.len();
            self.slots[range.clone()].copy_from_slice(&self.stack[height..]);
            self.stack.truncate(height);
        }
    }
}

#[inline(always)]
fn checked(how: Arithmetic, left: i32, right: i32) -> Fallible<i32> {
    calculate(how, left, right).ok_or(match right {
        _ if left == NONE || right == NONE => Problem::MissingNumber,
        0 => Problem::DividedByZero,
        _ => Problem::NumberTooLarge,
    })
}
