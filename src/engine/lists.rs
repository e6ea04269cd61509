//! The list instructions that the engine carries out itself.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::Watcher;
use super::fault::{Fallible, Problem};
use super::machine::Machine;
use crate::check::code::Relation;
use crate::check::types::NONE;
use crate::compile::op::{Derived, PER_WORK};
use crate::limits;

impl<W: Watcher> Machine<'_, W> {
    /// Makes a list of what lies on the stack above `height`.
    #[inline(never)]
    pub fn collect(&mut self, height: usize) -> Fallible<i32> {
        let (list, length) = (self.heap.len(), self.stack.len() - height);
        if length > limits::LIST_ITEMS {
            return Err(Problem::ListTooLong);
        }
        self.may_allocate(length)?;
        self.heap.push(length as i32);
        self.heap.extend_from_slice(&self.stack[height..]);
        self.stack.truncate(height);
        Ok(list as i32)
    }

    pub fn may_allocate(&mut self, numbers: usize) -> Fallible {
        if self.heap.len() + numbers > limits::STATE_NUMBERS {
            return Err(Problem::OutOfMemory);
        }
        self.spend(numbers / 4)
    }

    #[inline(never)]
    pub fn derive(&mut self, what: Derived, of: i32) -> Fallible<i32> {
        self.scan(self.numbers_read(what, of))?;
        let position =
            super::Position { program: self.program, slots: self.slots, heap: self.heap, at: self.at };
        let (height, stack, thing) = (self.stack.len(), &mut *self.stack, usize::try_from(of).ok());
        match what {
            Derived::Length => return Ok(position.items(of).len() as i32),
            Derived::PileSize => return Ok(thing.map_or(0, |pile| position.pile_size(pile) as i32)),
            Derived::CountOn => {
                return Ok(
                    position.standing().iter().filter(|square| **square == of && of != NONE).count() as i32
                );
            }
            Derived::Duplicate => stack.extend(position.items(of)),
            Derived::Reversed => stack.extend(position.items(of).iter().rev()),
            Derived::Distinct => distinct(position.items(of), stack),
            Derived::Cards => stack.extend(thing.into_iter().flat_map(|pile| position.cards(pile))),
            Derived::RaceOrder => position.push_race_order(stack),
            Derived::Related(Relation::Beside) => {
                let square = thing
                    .zip(position.program.track.as_ref())
                    .map(|(square, track)| &track.squares()[square]);
                stack.extend(
                    square.into_iter().flat_map(|square| &square.beside).map(|beside| beside.0 as i32),
                );
            }
            Derived::Related(_) if of == NONE => {}
            Derived::Related(Relation::Crossed) => stack.extend(position.way(of).lines_crossed()),
            Derived::Related(side @ (Relation::Above | Relation::Below)) => {
                let (below, above) = position.below_and_above(of as usize);
                stack.extend(
                    if side == Relation::Above { above } else { below }.into_iter().map(|piece| piece as i32),
                );
            }
            Derived::Related(Relation::Passed) => {
                stack.extend(position.way(of).passed().map(|piece| piece as i32))
            }
        }
        self.collect(height)
    }

    /// Roughly how many numbers `derive` goes over, besides those that it keeps.
    #[inline]
    fn numbers_read(&self, what: Derived, of: i32) -> usize {
        let position = self.position();
        match what {
            Derived::PileSize | Derived::Cards => {
                usize::try_from(of).map_or(0, |pile| position.counts(pile).len())
            }
            Derived::Distinct => PER_WORK * position.items(of).len(),
            Derived::RaceOrder => PER_WORK * position.piece_count(),
            Derived::CountOn | Derived::Related(Relation::Passed | Relation::Above | Relation::Below) => {
                2 * position.piece_count()
            }
            Derived::Related(Relation::Crossed) => {
                if of == NONE {
                    0
                } else {
                    4 * position.way(of).steps()
                }
            }
            Derived::Length | Derived::Duplicate | Derived::Reversed | Derived::Related(Relation::Beside) => {
                0
            }
        }
    }

    pub fn item(&self, list: i32, position: i32) -> i32 {
        let at = usize::try_from(position).ok().and_then(|position| position.checked_sub(1));
        at.and_then(|at| self.position().items(list).get(at).copied()).unwrap_or(NONE)
    }

    #[inline(never)]
    pub fn same_items(&mut self, left: i32, right: i32) -> Fallible<bool> {
        self.scan(self.position().items(left).len())?;
        Ok(self.position().items(left) == self.position().items(right))
    }

    #[inline(never)]
    pub fn keep_only(&mut self, list: i32, height: usize) -> i32 {
        let items = self.position().items(list).to_vec();
        self.heap.truncate(height);
        if list < height as i32 {
            return list;
        }
        self.heap.push(items.len() as i32);
        self.heap.extend(items);
        height as i32
    }

    /// Sorts the rows on the stack above `height`, each an item and its keys, into a list of the items.
    #[inline(never)]
    pub fn sort(&mut self, height: usize, sorting: usize) -> Fallible<i32> {
        let highest = &self.program.tables.sortings[sorting];
        let (width, end) = (1 + highest.len(), self.stack.len());
        self.spend(end - height)?;
        self.stack.extend((height..end).step_by(width).map(|row| row as i32));
        let (rows, order) = self.stack.split_at_mut(end);
        let keys = |row: &i32| &rows[*row as usize + 1..*row as usize + width];
        order.sort_by(|left, right| compare_keys(keys(left), keys(right), highest));
        for row in order {
            *row = rows[*row as usize];
        }
        let list = self.collect(end);
        self.stack.truncate(height);
        list
    }

    /// Every different handful of `fewest` to `most` items, as a list of lists.
    #[inline(never)]
    pub fn handfuls(&mut self, list: i32, fewest: i32, most: i32) -> Fallible<i32> {
        if fewest == NONE || most == NONE {
            return Err(Problem::MissingNumber);
        }
        let mut items = self.position().items(list).to_vec();
        self.spend(items.len())?;
        items.sort_unstable();
        let height = self.stack.len();
        for size in fewest.max(0) as usize..(i64::from(most) + 1).clamp(0, items.len() as i64 + 1) as usize {
            let mut hand: Vec<usize> = (0..size).collect();
            loop {
                let start = self.stack.len();
                self.stack.extend(hand.iter().map(|at| items[*at]));
                let handful = self.collect(start)?;
                self.stack.push(handful);
                if self.stack.len() - height > limits::LIST_ITEMS {
                    return Err(Problem::ListTooLong);
                }
                if !next_handful(&items, &mut hand) {
                    break;
                }
            }
        }
        self.collect(height)
    }
}

/// `none` comes last whichever way a key runs.
#[inline]
pub(super) fn compare_keys(left: &[i32], right: &[i32], highest: &[bool]) -> Ordering {
    let Some(((left, right), highest)) =
        left.iter().zip(right).zip(highest).find(|((left, right), _)| left != right)
    else {
        return Ordering::Equal;
    };
    if *highest || *left == NONE || *right == NONE { right.cmp(left) } else { left.cmp(right) }
}

fn distinct(items: &[i32], stack: &mut Vec<i32>) {
    /// Below this a scan beats a set.
    const SHORT: usize = 64;
    if items.len() > SHORT {
        let mut seen = BTreeSet::new();
        return stack.extend(items.iter().filter(|item| seen.insert(**item)));
    }
    stack.extend(
        items.iter().enumerate().filter(|(at, item)| !items[..*at].contains(item)).map(|(_, item)| item),
    );
}

/// Moves `hand`, which holds positions in the sorted `items`, on to the next handful of other values.
fn next_handful(items: &[i32], hand: &mut [usize]) -> bool {
    for at in (0..hand.len()).rev() {
        let larger = items.partition_point(|item| *item <= items[hand[at]]);
        if larger + hand.len() - at <= items.len() {
            hand[at..].iter_mut().zip(larger..).for_each(|(place, position)| *place = position);
            return true;
        }
    }
    false
}
