//! Asking a decision, and taking its answer.

use super::fault::{Fallible, Problem};
use super::machine::Machine;
use super::{Event, Watcher};
use crate::check::types::NONE;

impl<W: Watcher> Machine<'_, W> {
    /// The seat to ask. The only option is taken at once, unless not asking would tell the others something.
    #[inline(always)]
    pub fn chooser(&mut self, choice: usize) -> Fallible<Option<usize>> {
        let (site, layout) = (&self.program.tables.choices[choice], &self.program.layout);
        let Ok(seat) = self.thing(site.seat) else { return self.choose_for_a_rival(choice).map(|()| None) };
        let branch = self.get(layout.branch);
        if branch != NONE && branch != seat as i32 {
            return Err(Problem::NotTheirs);
        }
        if self.options.len() == 1 && !site.always_asks && branch == NONE {
            self.take_option(choice, 0, true);
            return Ok(None);
        }
        let budgets = &self.program.rules.budgets;
        if self.get(layout.decisions) >= budgets.decisions as i32 {
            return Err(Problem::TooManyDecisions);
        }
        if *self.allowed_work - budgets.work_between_decisions > budgets.work_in_a_game {
            return Err(Problem::TooLongAGame);
        }
        Ok(Some(seat))
    }

    /// A rival has nobody to ask, and takes its first legal option.
    #[cold]
    fn choose_for_a_rival(&mut self, choice: usize) -> Fallible {
        let piece = self.program.tables.choices[choice].piece.and_then(|piece| self.thing(piece).ok());
        if !piece.is_some_and(|piece| self.position().is_rival(piece)) {
            return Err(Problem::NoChooser);
        }
        self.not_in_together()?;
        self.take_option(choice, 0, true);
        Ok(())
    }

    #[inline(never)]
    pub fn withdraw(&mut self, option: i32) -> Fallible {
        self.scan(self.options.len())?;
        self.options.retain(|other| *other != option);
        Ok(())
    }

    #[inline(always)]
    pub fn take_option(&mut self, choice: usize, index: usize, forced: bool) {
        let option = self.options[index];
        let position =
            super::Position { program: self.program, slots: self.slots, heap: self.heap, at: self.at };
        self.watcher.offered(choice, self.options, position);
        self.options.clear();
        self.set(self.program.tables.choices[choice].chosen, option);
        if !forced {
            self.slots[self.program.layout.decisions.index()] += 1;
            self.renew_work();
        }
        self.tell(Event::Chose { choice, option, forced });
    }
}
