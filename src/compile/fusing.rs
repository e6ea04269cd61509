//! Makes the code that the interpreter runs, in which common pairs of instructions are one.
//!
//! Each instruction keeps its position. A fused one does the work of those after it too, and they stay for whatever jumps
//! or resumes there, so nothing that names a position needs to know of this.

use std::collections::BTreeMap;

use super::op::{Label, Op, Slot, Test};
use crate::check::types::NONE;

/// A chain of jumps can be a circle.
const JUMPS_FOLLOWED: usize = 8;

/// `constants` has the value of each slot that never changes.
pub(super) fn fuse(code: &[Op], constants: &BTreeMap<Slot, i32>) -> Vec<Op> {
    let fuser = Fuser { code, constants };
    (0..code.len()).map(|at| fuser.fused(at).unwrap_or_else(|| fuser.redirected(at))).collect()
}

struct Fuser<'a> {
    code: &'a [Op],
    constants: &'a BTreeMap<Slot, i32>,
}

impl Fuser<'_> {
    fn fused(&self, at: usize) -> Option<Op> {
        let tested = |slot| self.test(at + 1).filter(|(of, _)| *of == slot).map(|(_, test)| test);
        Some(match (self.code[at], *self.code.get(at + 1)?) {
            (Op::JumpIf { .. } | Op::JumpIfEqual { .. }, _) => {
                let (of, test) = self.test(at)?;
                Op::Test { of, test }
            }
            (Op::JumpIfMarked { when, column, of, target }, _) => {
                Op::TestMark { column, of, test: self.between(1, i32::MAX, when, target, at) }
            }
            (Op::Load { to, column, of }, _) if let Some(test) = tested(to) => {
                Op::LoadAndTest { to, column, of, test }
            }
            (Op::Lookup { to, column, of }, _) if let Some(test) = tested(to) => {
                Op::LookupAndTest { to, column, of, test }
            }
            (Op::Peek { to, part, of }, _) if let Some(test) = tested(to) => {
                Op::PeekAndTest { to, part, of, test }
            }
            (Op::Add { to, left, right }, _) if let Some(test) = tested(to) => {
                Op::AddAndTest { to, left, right, test }
            }
            (Op::Roll { to, die }, _) if let Some(test) = tested(to) => Op::RollAndTest { to, die, test },
            (Op::JumpIfLess { .. }, _) => {
                let (of, test) = self.test(at)?;
                Op::TestNumber { of, test }
            }
            (Op::Load { to, column, of }, Op::JumpIfLess { when, left, right, target }) => {
                Op::LoadAndCompare { to, column, of, when, left, right, target: self.onward(target, None) }
            }
            (Op::Load { to, column, of }, Op::Load { to: also, column: other, of: whose }) => {
                Op::LoadTwo { to: [to, also], column: [column, other], of: [of, whose] }
            }
            (Op::Add { to, left, right }, Op::Loop { target }) => Op::AddAndLoop { to, left, right, target },
            (Op::Copy { to, from }, Op::Call { link, target }) => Op::CopyAndCall { to, from, link, target },
            (Op::Copy { to, from }, Op::Copy { to: also, from: other }) => {
                let target = self.onward(Label(at as u32 + 2), None);
                Op::CopyTwo { to: [to, also], from: [from, other], target }
            }
            (Op::Copy { to, from }, _) => {
                let known = self.constants.get(&from).map(|value| (to, *value));
                let target = self.onward(Label(at as u32 + 1), known);
                (target.0 as usize != at + 1).then_some(Op::CopyAndJump { to, from, target })?
            }
            _ => return None,
        })
    }

    /// The instruction as it is, but jumping straight to where its jump leads.
    fn redirected(&self, at: usize) -> Op {
        let mut op = self.code[at];
        if let Some(target) = op.target() {
            *target = self.onward(*target, None);
        }
        op
    }

    /// The instruction at `at`, if it compares a slot with a constant.
    fn test(&self, at: usize) -> Option<(Slot, Test)> {
        let (of, [low, high], when, target) = self.comparison(at)?;
        Some((of, self.between(low, high, when, target, at)))
    }

    /// What is compared, the values for which that holds, and whether the instruction then jumps to its target.
    fn comparison(&self, at: usize) -> Option<(Slot, [i32; 2], bool, Label)> {
        let constant = |slot| self.constants.get(&slot).copied();
        // Whatever is compared with `none` for its size must fault, and so is left alone.
        let number = |slot| constant(slot).filter(|value| *value != NONE);
        Some(match *self.code.get(at)? {
            Op::JumpIf { when, test, target } => (test, [1, i32::MAX], when, target),
            Op::JumpIfEqual { when, left, right, target } => (left, [constant(right)?; 2], when, target),
            Op::JumpIfLess { when, left, right, target } => match number(right) {
                Some(right) => (left, [right, i32::MAX], !when, target),
                None => (right, [i32::MIN, number(left)?], !when, target),
            },
            _ => return None,
        })
    }

    fn between(&self, low: i32, high: i32, when: bool, target: Label, at: usize) -> Test {
        let [jumps, goes_on] = [target, Label(at as u32 + 1)].map(|label| self.onward(label, None));
        let (inside, outside) = if when { (jumps, goes_on) } else { (goes_on, jumps) };
        Test { low, span: high.abs_diff(low), inside, outside }
    }

    /// The first instruction from `label` on that does anything, given the value of a slot that is `known` there.
    fn onward(&self, mut label: Label, known: Option<(Slot, i32)>) -> Label {
        for _ in 0..JUMPS_FOLLOWED {
            let at = label.0 as usize;
            label = match (self.code.get(at), self.comparison(at), known) {
                (Some(Op::Jump { target }), ..) => *target,
                (_, Some((of, [low, high], when, target)), Some((slot, value)))
                    if of == slot && value != NONE =>
                {
                    if (low..=high).contains(&value) == when {
                        target
                    } else {
                        Label(label.0 + 1)
                    }
                }
                _ => break,
            };
        }
        label
    }
}
