//! The instructions that do much, kept out of the interpreter's loop so that its own values stay in registers.

use super::fault::{Fallible, Problem};
use super::machine::{EVENT_WORK, Machine};
use super::{Pause, Watcher};
use crate::compile::op::{Label, Op, PER_WORK, Slot};
use crate::limits;

/// Where the interpreter goes on.
pub(super) enum Flow {
    Next,
    Jump(Label),
    Pause(Pause),
}

impl<W: Watcher> Machine<'_, W> {
    /// Runs the instruction at `self.at`.
    #[inline(never)]
    pub fn run_longer(&mut self) -> Fallible<Flow> {
        match self.program.code[self.at] {
            Op::StepLaps { to, route } => self.set(to, self.step_laps(route as usize)),
            Op::Fill { first, count, from } => self.fill(first, count as usize, self.get(from))?,
            Op::Gap { to, from, until } => self.set(to, self.gap(self.get(from), self.get(until))),
            Op::Ahead { to, from, count } => {
                let value = self.ahead(self.get(from), self.get(count))?;
                self.set(to, value);
            }
            Op::LoadList { to, field, of } => {
                let value = self.load_list(field as usize, self.get(of))?;
                self.set(to, value);
            }
            Op::StoreList { told, field, of, from } => {
                self.store_list(field as usize, self.thing(of)?, self.get(from), told)?
            }
            Op::Save { action } => self.save(action as usize)?,
            Op::Restore { action } => self.restore(action as usize),
            Op::Collect { to, height } => {
                let value = self.collect(self.get(height) as usize)?;
                self.set(to, value);
            }
            Op::Sort { to, height, keys } => {
                let value = self.sort(self.get(height) as usize, keys as usize)?;
                self.set(to, value);
            }
            Op::Derive { what, to, of } => {
                let value = self.derive(what, self.get(of))?;
                self.set(to, value);
            }
            Op::Item { to, list, position } => self.set(to, self.item(self.get(list), self.get(position))),
            Op::SameItems { to, left, right } => {
                let value = i32::from(self.same_items(self.get(left), self.get(right))?);
                self.set(to, value);
            }
            Op::Handfuls { to, list, sizes } => {
                let value = self.handfuls(self.get(list), self.get(sizes), self.get(sizes.plus(1)))?;
                self.set(to, value);
            }
            Op::Keep { list, height } => {
                let kept = self.keep_only(self.get(list), self.get(height) as usize);
                self.set(list, kept);
            }
            Op::BeginRoute { route } => self.begin_route(route as usize)?,
            Op::StepPath { to, route } => {
                let value = self.path_so_far(route as usize)?;
                self.set(to, value);
            }
            Op::StepLines { to, route } => {
                let value = self.lines_of_step(route as usize)?;
                self.set(to, value);
            }
            Op::Stand { route } => self.stand(route as usize)?,
            Op::GoOn { route } => self.go_on(route as usize)?,
            Op::Withdraw { option } => self.withdraw(self.get(option))?,
            Op::NoOption { .. } => return Err(Problem::NoOption),
            Op::Draw { to, from, into, from_end, .. } => {
                if self.draw(to, from, into, from_end)? {
                    self.spend(EVENT_WORK)?;
                    return Ok(Flow::Pause(Pause::Chance));
                }
            }
            Op::ShufflePile { pile } => self.shuffle_pile(self.thing(pile)?)?,
            Op::LookAtEnd { end, pile } => self.may_look_at_end(self.get(pile), end)?,
            Op::Shuffle { list, settled, .. } => {
                let left = self.position().items(self.get(list)).len() - self.get(settled) as usize;
                if left > 1 {
                    self.spend(EVENT_WORK + left / PER_WORK)?;
                    return Ok(Flow::Pause(Pause::Chance));
                }
            }
            Op::Put { many, end, cards, from, into } => {
                self.put(many, self.get(cards), self.get(from), self.get(into), end)?
            }
            Op::Secret { op } => {
                if self.secret_op(op as usize)? {
                    return Ok(Flow::Pause(Pause::Over));
                }
            }
            Op::Piece { act, piece, with } => self.piece_act(act, self.thing(piece)?, self.get(with))?,
            Op::BeginTogether { players } => self.begin_together(self.get(players))?,
            Op::NextBranch { player, target } => {
                if let Some(seat) = self.next_branch()? {
                    self.set(player, seat as i32);
                    return Ok(Flow::Jump(target));
                }
            }
            Op::NextRace { first } => self.next_race(first)?,
            Op::Win { is_piece, who } => self.win(is_piece, self.thing(who)?),
            Op::Conclude { height } => self.conclude(height)?,
            op => unreachable!("the interpreter's loop runs {op:?} itself"),
        }
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn fill(&mut self, first: Slot, count: usize, value: i32) -> Fallible {
        self.scan(count)?;
        self.slots[first.index()..][..count].fill(value);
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
