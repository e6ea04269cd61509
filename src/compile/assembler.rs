//! Collects instructions and slots, and turns labels into positions at the end.

use std::collections::BTreeMap;

use super::op::{Label, Op, Slot};
use super::program::Origin;
use crate::limits;

#[derive(Default)]
pub(super) struct Assembler {
    lines: Vec<Line>,
    /// Code that only runs on its own, kept out of the way of the rest.
    aside: Vec<Line>,
    labels: u32,
    constants: BTreeMap<i32, Slot>,
    pub slots: Vec<i32>,
    pub data: Vec<i32>,
    pub heap: Vec<i32>,
    /// Set once the state or the data would have grown past its limit.
    pub too_large: Option<Origin>,
    /// Given to each instruction.
    pub origin: Origin,
}

enum Line {
    Op(Op, Origin),
    Label(Label),
    Blank,
}

/// A place where an instruction may be put later, once it is known to be needed.
pub(super) struct Reserved(usize);

impl Assembler {
    pub fn emit(&mut self, op: Op) {
        self.lines.push(Line::Op(op, self.origin));
    }

    pub fn reserve(&mut self) -> Reserved {
        self.lines.push(Line::Blank);
        Reserved(self.lines.len() - 1)
    }

    pub fn fill(&mut self, reserved: Reserved, op: Op) {
        self.lines[reserved.0] = Line::Op(op, self.origin);
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.lines.push(Line::Label(label));
    }

    pub fn here(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    /// Where the code that is about to be emitted begins, for `move_aside`.
    pub fn position(&self) -> usize {
        self.lines.len()
    }

    /// A count that grows with each instruction, wherever that is put.
    pub fn size(&self) -> usize {
        self.lines.len() + self.aside.len()
    }

    pub fn move_aside(&mut self, from: usize) {
        self.aside.extend(self.lines.drain(from..));
    }

    /// Slots are never used twice, so a value stays where it is across pauses and calls.
    pub fn slots(&mut self, count: usize, value: i32) -> Slot {
        let first = self.slots.len();
        if !self.has_room(first.saturating_add(count)) {
            return Slot(0);
        }
        self.slots.resize(first + count, value);
        Slot(first as u32)
    }

    pub fn slot(&mut self) -> Slot {
        self.slots(1, 0)
    }

    pub fn constant(&mut self, value: i32) -> Slot {
        if let Some(slot) = self.constants.get(&value) {
            return *slot;
        }
        let slot = self.slots(1, value);
        self.constants.insert(value, slot);
        slot
    }

    /// The value of each slot that `constant` has given.
    pub fn constants(&self) -> BTreeMap<Slot, i32> {
        self.constants.iter().map(|(value, slot)| (*slot, *value)).collect()
    }

    /// Adds a column to the data, and gives where it begins.
    pub fn column(&mut self, values: impl ExactSizeIterator<Item = i32>) -> u32 {
        let first = self.data.len();
        if self.has_room(first + values.len()) {
            self.data.extend(values);
        }
        first as u32
    }

    /// Lays a list on the heap before play, and gives where it begins.
    pub fn list(&mut self, items: &[i32]) -> i32 {
        let first = self.heap.len();
        if self.has_room(first + 1 + items.len()) {
            self.heap.push(items.len() as i32);
            self.heap.extend(items);
        }
        first as i32
    }

    fn has_room(&mut self, numbers: usize) -> bool {
        if numbers > limits::STATE_NUMBERS {
            self.too_large.get_or_insert(self.origin);
        }
        self.too_large.is_none()
    }

    /// The code, its origins, and the position of each label.
    pub fn finish(&mut self) -> (Vec<Op>, Vec<Origin>, Vec<u32>) {
        let (mut code, mut origins, mut positions) = (Vec::new(), Vec::new(), vec![0; self.labels as usize]);
        for line in self.lines.drain(..).chain(self.aside.drain(..)) {
            match line {
                Line::Op(op, origin) => {
                    code.push(op);
                    origins.push(origin);
                }
                Line::Label(label) => positions[label.0 as usize] = code.len() as u32,
                Line::Blank => {}
            }
        }
        for target in code.iter_mut().filter_map(Op::target) {
            *target = Label(positions[target.0 as usize]);
        }
        // A jump to an instruction that only leads on somewhere else may as well be that instruction.
        for at in (0..code.len()).rev() {
            if let Op::Jump { target } = code[at]
                && let Some(onward @ (Op::Jump { .. } | Op::Loop { .. } | Op::Return { .. })) =
                    code.get(target.0 as usize)
            {
                code[at] = *onward;
                origins[at] = origins[target.0 as usize];
            }
        }
        (code, origins, positions)
    }
}
