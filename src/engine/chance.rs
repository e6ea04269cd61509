//! Chance as a pause with whole weights.

use super::machine::Machine;
use super::{Event, State, Watcher};
use crate::check::types::Type;
use crate::compile::Program;
use crate::compile::op::Op;
use crate::random::Stream;

/// The chance event that a game is waiting at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chance {
    Roll {
        die: usize,
    },
    Draw {
        from: usize,
        into: Option<usize>,
    },
    /// The next item of a shuffle.
    Lot,
}

/// The outcomes of a chance event, as they lie in memory.
enum Tickets<'a> {
    /// Each is as likely as any other, and some may be the same.
    Each(&'a [i32]),
    /// How many there are of each outcome.
    Counted(&'a [i32]),
}

impl State {
    /// What kind of chance the game is waiting at, if any.
    pub fn chance(&self, program: &Program) -> Option<Chance> {
        let thing = |slot: crate::compile::op::Slot| usize::try_from(self.slots[slot.index()]).ok();
        match program.code[self.next] {
            Op::Roll { die, .. } => Some(Chance::Roll { die: thing(die)? }),
            Op::Draw { from, into, .. } => Some(Chance::Draw { from: thing(from)?, into: thing(into) }),
            Op::Shuffle { .. } => Some(Chance::Lot),
            _ => None,
        }
    }

    #[inline]
    fn tickets<'a>(&'a self, program: &'a Program) -> Tickets<'a> {
        let position = self.position(program);
        match program.code[self.next] {
            Op::Roll { die, .. } => Tickets::Each(&program.tables.dice[position.get(die) as usize].faces),
            Op::Draw { from, .. } => Tickets::Counted(position.loose(position.get(from) as usize)),
            Op::Shuffle { list, settled, .. } => {
                Tickets::Each(&position.items(position.get(list))[position.get(settled) as usize..])
            }
            _ => Tickets::Each(&[]),
        }
    }

    /// The different outcomes of the chance event in hand, each with its weight.
    pub fn outcomes(&self, program: &Program) -> Vec<(i32, u32)> {
        match self.tickets(program) {
            Tickets::Counted(counts) => (0..)
                .zip(counts)
                .filter(|(_, count)| **count > 0)
                .map(|(card, count)| (card, *count as u32))
                .collect(),
            Tickets::Each(tickets) => {
                let (mut outcomes, mut places) = (Vec::new(), std::collections::BTreeMap::new());
                for &ticket in tickets {
                    let place = *places.entry(ticket).or_insert(outcomes.len());
                    if place == outcomes.len() {
                        outcomes.push((ticket, 0));
                    }
                    outcomes[place].1 += 1;
                }
                outcomes
            }
        }
    }

    /// No fewer than the different outcomes of the chance event in hand.
    pub(crate) fn outcome_count(&self, program: &Program) -> usize {
        let (Tickets::Each(outcomes) | Tickets::Counted(outcomes)) = self.tickets(program);
        outcomes.len()
    }

    /// How many faces, cards or lots the chance event in hand has.
    #[inline]
    pub(crate) fn ticket_count(&self, program: &Program) -> usize {
        match self.tickets(program) {
            Tickets::Each(tickets) => tickets.len(),
            Tickets::Counted(counts) => counts.iter().sum::<i32>() as usize,
        }
    }

    /// The outcome that a stream gives. It takes exactly one number from the stream.
    #[inline]
    pub fn random_outcome(&self, program: &Program, stream: &mut Stream) -> i32 {
        self.outcome_at(program, stream.bits())
    }

    /// The outcome that lies this far through all of them, where 2^64 would be the far end.
    #[inline]
    pub fn outcome_at(&self, program: &Program, fraction: u64) -> i32 {
        let share = |total: usize| crate::random::share(fraction, total);
        match self.tickets(program) {
            Tickets::Each(tickets) => tickets[share(tickets.len())],
            Tickets::Counted(counts) => card_at(counts, share(counts.iter().sum::<i32>() as usize)) as i32,
        }
    }

    /// Answers the chance event in hand with `outcome`, which must be one of its outcomes.
    #[inline]
    pub fn settle(&mut self, program: &Program, outcome: i32, watcher: &mut impl Watcher) {
        let mut machine = Machine::of(self, program, watcher);
        match program.code[machine.at] {
            Op::Roll { to, die } => machine.take_face(to, machine.get(die) as usize, outcome),
            Op::Draw { .. } => machine.take_drawn(outcome),
            Op::Shuffle { list, settled, .. } => {
                let first = (machine.get(list) + 1 + machine.get(settled)) as usize;
                let found = machine.heap[first..].iter().position(|item| *item == outcome).unwrap_or(0);
                machine.heap.swap(first, first + found);
                machine.slots[settled.index()] += 1;
                // The same instruction runs again, for the next item.
                return machine.tell(Event::Shuffled { item: outcome });
            }
            _ => return,
        }
        self.next += 1;
    }

    /// The type of the outcomes of the chance event in hand.
    pub(crate) fn outcome_type(&self, program: &Program) -> Type {
        match (self.chance(program), program.code[self.next]) {
            (Some(Chance::Roll { die }), _) => program.model().dice[die].faces.ty.item().clone(),
            (Some(Chance::Draw { from, .. }), _) => self.position(program).card_type(from),
            (_, Op::Shuffle { shuffle, .. }) => program.tables.shuffles[shuffle as usize].clone(),
            _ => Type::Number,
        }
    }
}

/// The row of the card at `place`, if the pile were sorted.
pub(super) fn card_at(counts: &[i32], place: usize) -> usize {
    let mut before = 0;
    let found = counts.iter().position(|count| {
        before += *count as usize;
        place < before
    });
    found.unwrap_or(0)
}
