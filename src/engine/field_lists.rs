//! Lists that are kept in fields. They lie among the slots, since the heap is given back after each action.

use super::fault::{Fallible, Problem};
use super::machine::Machine;
use super::{Event, Position, Watcher, position};
use crate::check::types::NONE;
use crate::compile::program::LIST_FIELD;
use crate::limits;

impl<'a> Position<'a> {
    /// The value of one owner's field, with a position that can show it even if it is a list.
    pub(crate) fn field(&self, field: usize, of: usize) -> (Position<'a>, i32) {
        match self.program.layout.field_lists[field] {
            Some(lists) => (Position { heap: self.slots, ..*self }, lists.plus(of * LIST_FIELD).0 as i32),
            None => (*self, self.get(self.program.layout.fields[field].plus(of))),
        }
    }

    /// All the slots that hold it.
    pub(crate) fn field_slots(&self, field: usize, of: usize) -> &'a [i32] {
        let layout = &self.program.layout;
        match layout.field_lists[field] {
            Some(lists) => &self.slots[lists.index() + of * LIST_FIELD..][..LIST_FIELD],
            None => &self.slots[layout.fields[field].index() + of..][..1],
        }
    }
}

impl<W: Watcher> Machine<'_, W> {
    #[inline(never)]
    pub fn load_list(&mut self, field: usize, of: i32) -> Fallible<i32> {
        let Ok(of) = usize::try_from(of) else { return Ok(NONE) };
        let (list, height) = (self.position().field(field, of).1, self.stack.len());
        self.stack.extend(position::items(self.slots, list));
        self.collect(height)
    }

    #[inline(never)]
    pub fn store_list(&mut self, field: usize, of: usize, list: i32, told: bool) -> Fallible {
        let (column, kept) = (self.program.layout.fields[field].index(), self.position().field(field, of).1);
        self.may_write(column + of)?;
        self.scan(LIST_FIELD)?;
        let items = position::items(self.heap, list);
        if items.len() > limits::FIELD_ITEMS {
            return Err(Problem::FieldTooLong);
        }
        let has_changed = items != position::items(self.slots, kept);
        let slots = &mut self.slots[kept as usize..][..LIST_FIELD];
        slots.fill(0);
        slots[0] = items.len() as i32;
        slots[1..][..items.len()].copy_from_slice(items);
        let old = std::mem::replace(&mut self.slots[column + of], items.len() as i32);
        if told && has_changed {
            self.tell(Event::Stored { column, of: of as i32, old });
        }
        Ok(())
    }
}
