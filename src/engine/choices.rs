//! Asking a decision, and taking its answer.

use super::fault::Problem;
use super::machine::{Machine, Outcome};
use super::{Event, Watcher};
use crate::check::types::NONE;
use crate::limits;

impl<W: Watcher> Machine<'_, W> {
    /// The seat to ask. The only option is taken at once, unless not asking would tell the others something.
    #[inline(always)]
    pub fn chooser(&mut self, choice: usize) -> Outcome<Option<usize>> {
        let (site, layout) = (&self.program.tables.choices[choice], &self.program.layout);
        let seat = self.thing(site.seat).map_err(|_| Problem::NoChooser)?;
        let branch = self.get(layout.branch);
        if branch != NONE && branch != seat as i32 {
            return Err(Problem::NotTheirs);
        }
        if self.options.len() == 1 && !site.always_asks && branch == NONE {
            self.take_option(choice, 0, true);
            return Ok(None);
        }
        if self.get(layout.decisions) >= limits::DECISIONS as i32 {
            return Err(Problem::TooManyDecisions);
        }
        if *self.earlier_work > limits::WORK_IN_A_GAME {
            return Err(Problem::TooLongAGame);
        }
        Ok(Some(seat))
    }

    #[inline(always)]
    pub fn take_option(&mut self, choice: usize, index: usize, forced: bool) {
        let option = self.options[index];
        self.options.clear();
        self.set(self.program.tables.choices[choice].chosen, option);
        if !forced {
            self.slots[self.program.layout.decisions.index()] += 1;
            *self.earlier_work += limits::WORK_BETWEEN_DECISIONS - *self.work;
            *self.work = limits::WORK_BETWEEN_DECISIONS;
        }
        self.tell(Event::Chose { choice, option, forced });
    }
}
