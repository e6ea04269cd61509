//! What the rules show beside an option, such as its price.

use super::{Keeper, Nobody, Position, State};
use crate::compile::op::PER_WORK;
use crate::compile::program::{Choice, MessagePart};

/// The words beside one option.
pub(crate) struct Price {
    pub text: String,
    /// Who knows all that they tell.
    pub keeper: Keeper,
}

impl Position<'_> {
    /// Gives nothing if every value in the words is 0, false or empty, as for an option that is free.
    ///
    /// It takes its work out of `work`, which all the options of one decision share.
    pub(crate) fn price(&self, choice: &Choice, option: i32, work: &mut usize) -> Option<Price> {
        let program = self.program;
        let index = if choice.entries.is_empty() { 0 } else { option as usize };
        let message = &program.tables.messages[(*choice.prices.get(index)?)?];
        *work = work.checked_sub((self.slots.len() + self.heap.len()) / PER_WORK)?;
        let next = program.at(message.entry);
        let mut copy = State {
            slots: self.slots.to_vec(),
            heap: self.heap.to_vec(),
            next,
            work: *work,
            ..State::default()
        };
        copy.write(choice.chosen, option);
        copy.write(program.tables.secrets.reading, Keeper::Everyone.number());
        let worked = copy.advance(program, &mut Nobody).is_ok();
        *work = copy.work;

        let position = copy.position(program);
        let mut text = String::new();
        let mut blanks = Vec::new();
        for part in &message.parts {
            match part {
                MessagePart::Plain(plain) => text += plain,
                MessagePart::Value(slot, ty, unit) if worked => {
                    blanks.push(position.is_blank(position.get(*slot), ty));
                    text += &position.show(position.get(*slot), ty, *unit);
                }
                MessagePart::Value(..) => text += "?",
            }
        }
        let is_free = text.is_empty() || (!blanks.is_empty() && !blanks.contains(&false));
        (!is_free).then(|| Price { text, keeper: position.reading() })
    }
}

impl Price {
    /// Such as "Push (1 heat)".
    pub fn after(price: Option<&Price>, label: String) -> String {
        price.map_or(label.clone(), |price| format!("{label} ({})", price.text))
    }
}
