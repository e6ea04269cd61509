//! Replaces the names and fields that a seat does not know.
//!
//! First each is overwritten, after which the state holds no secret. Only then are better values worked out, by
//! running again the code that set them. So a poor guess can mislead a bot, but cannot tell it anything.

use std::collections::BTreeMap;

use super::chance::card_at;
use super::{Keeper, Nobody, Pause, State};
use crate::check::types::{NONE, Type};
use crate::compile::Program;
use crate::compile::op::PER_WORK;
use crate::compile::secrets::tables::{SecretName, status};
use crate::random::Stream;

/// A rerun that is still waiting for answers after this many is given up.
const RERUN_PAUSES: usize = 200;
/// What share of the work between two decisions a rerun may do between two pauses.
const RERUN_SHARE: usize = 10;

/// Gives what to put in place of a value of this type, which lies in this range if it is a number.
type StandIn<'a> = &'a mut dyn FnMut(&Type, (i32, i32)) -> i32;

impl State {
    /// Whether any name or field holds something that the seat does not know.
    #[inline]
    pub(super) fn conceals_values_from(&self, program: &Program, seat: usize) -> bool {
        let secrets = &program.tables.secrets;
        let position = self.position(program);
        secrets.names.iter().any(|name| !position.name_keeper(name).includes(seat))
            || self.unknown_fields(program, seat).next().is_some()
            || (!self.stack.is_empty() && !secrets.names.is_empty())
    }

    /// Each as its place among the concealed fields, and its owner.
    fn unknown_fields(&self, program: &Program, seat: usize) -> impl Iterator<Item = (usize, usize)> {
        program.tables.secrets.fields.iter().enumerate().flat_map(move |(index, field)| {
            let is_unknown = move |of: &usize| {
                field.seats[*of] != Some(seat) && self.slots[field.statuses.index() + of] == status::CONCEALED
            };
            (0..field.seats.len()).filter(is_unknown).map(move |of| (index, of))
        })
    }

    fn unknown_names<'a>(&self, program: &'a Program, seat: usize) -> Vec<&'a SecretName> {
        let position = self.position(program);
        program
            .tables
            .secrets
            .names
            .iter()
            .filter(|name| !position.name_keeper(name).includes(seat))
            .collect()
    }

    /// Overwrites every name and field that the seat does not know.
    pub(super) fn erase_values(&mut self, program: &Program, seat: usize, stand_in: StandIn<'_>) {
        for (field, of) in self.unknown_fields(program, seat).collect::<Vec<_>>() {
            let field = &program.tables.secrets.fields[field];
            field.slots(of).for_each(|slot| self.slots[slot] = 0);
            if field.lists.is_none() {
                self.slots[field.column.index() + of] =
                    stand_in(&program.model().fields[field.field].ty, field.range);
            }
        }
        for name in self.unknown_names(program, seat) {
            self.erase_name(name, stand_in);
        }
        // An action that has called itself keeps its earlier names on the stack, each lot under the action's number.
        let mut top = self.stack.len();
        let depths = &self.slots[program.layout.call_depths.index()..][..program.tables.frames.len()];
        for _ in 0..depths.iter().sum::<i32>() {
            let frame = &program.tables.frames[self.stack[top - 1] as usize];
            top -= 1 + frame[0].len() + frame[1].len();
            let slots = || frame[0].clone().chain(frame[1].clone());
            let swap = |state: &mut State| {
                slots()
                    .zip(top..)
                    .for_each(|(slot, at)| std::mem::swap(&mut state.slots[slot], &mut state.stack[at]))
            };
            swap(self);
            for name in self.unknown_names(program, seat) {
                if frame[1].contains(&name.keeper.index()) {
                    self.erase_name(name, stand_in);
                }
            }
            swap(self);
        }
    }

    fn erase_name(&mut self, name: &SecretName, stand_in: StandIn<'_>) {
        match usize::try_from(self.slots[name.value.index()]) {
            Ok(list) if name.is_walked => {
                let length = self.heap[list] as usize;
                self.heap[list + 1..][..length].fill_with(|| stand_in(name.ty.item(), name.range));
            }
            _ => self.slots[name.value.index()] = stand_in(&name.ty, name.range),
        }
    }

    /// Replaces what the seat does not know by values that fit the piles as they are now.
    pub(super) fn guess_values(&mut self, program: &Program, seat: usize, stream: &mut Stream) {
        self.erase_values(program, seat, &mut |ty, range| any_value(program, ty, range, stream));
        let secrets = &program.tables.secrets;
        let mut is_open = vec![false; secrets.names.len()];
        let mut left_in_piles = BTreeMap::new();
        for (index, name) in secrets.names.iter().enumerate() {
            let is_unknown = !self.position(program).name_keeper(name).includes(seat);
            is_open[index] = is_unknown && !self.guess_from_pile(program, name, &mut left_in_piles, stream);
        }
        let mut reruns: Vec<(i32, usize)> = (secrets.reruns.iter().enumerate())
            .filter(|(_, rerun)| rerun.names.iter().any(|name| is_open[*name]))
            .map(|(index, rerun)| (self.slots[rerun.time.index()], index))
            .filter(|(time, _)| *time > 0)
            .collect();
        reruns.sort_unstable();
        for (_, rerun) in reruns {
            self.keep_heap(program);
            let Some(after) = self.rerun(program, rerun, stream) else { continue };
            self.heap = after.heap;
            for name in secrets.reruns[rerun].names.iter().filter(|name| is_open[**name]) {
                self.adopt(program, &secrets.names[*name], after.slots[secrets.names[*name].value.index()]);
            }
        }
        self.keep_heap(program);
    }

    /// Guessed lists lie above those of the loops that are running, and must outlast them.
    fn keep_heap(&mut self, program: &Program) {
        self.slots[program.layout.heap_floor.index()] = self.heap.len() as i32;
    }

    /// Takes a name's cards from the pile where they were laid, unless that has too few left.
    fn guess_from_pile(
        &mut self,
        program: &Program,
        name: &SecretName,
        left_in_piles: &mut BTreeMap<usize, Vec<i32>>,
        stream: &mut Stream,
    ) -> bool {
        let position = self.position(program);
        let Ok(pile) = usize::try_from(position.get(name.pile)) else { return false };
        let counts = left_in_piles.entry(pile).or_insert_with(|| position.counts(pile).to_vec());
        let size = counts.iter().sum::<i32>() as usize;
        let wanted = position.get(name.cards) as usize;
        if size < wanted {
            return false;
        }
        let mut cards: Vec<i32> = (0..wanted)
            .map(|taken| {
                let card = card_at(counts, stream.below(size - taken));
                counts[card] -= 1;
                card as i32
            })
            .collect();
        cards.sort_unstable();
        self.slots[name.value.index()] =
            if name.ty.is_temporary() { self.add_list(&cards) } else { cards[0] };
        true
    }

    fn add_list(&mut self, items: &[i32]) -> i32 {
        let list = self.heap.len() as i32;
        self.heap.push(items.len() as i32);
        self.heap.extend(items);
        list
    }

    /// A copy of the game that has run one stretch of code again, with any answer to whatever it asked.
    fn rerun(&mut self, program: &Program, rerun: usize, stream: &mut Stream) -> Option<State> {
        let secrets = &program.tables.secrets;
        let mut copy = self.clone();
        self.allowed_work += self.size() / PER_WORK;
        copy.options.clear();
        copy.next = program.at(secrets.reruns[rerun].entry);
        copy.write(secrets.guessing, rerun as i32);
        copy.write(secrets.reruns[rerun].time, 0);
        copy.write(program.layout.branch, NONE);
        let work = program.rules.budgets.work_between_decisions / RERUN_SHARE;
        for _ in 0..RERUN_PAUSES {
            copy.work = work;
            let pause = copy.advance(program, &mut Nobody);
            self.allowed_work += work - copy.work;
            match pause.ok()? {
                Pause::Decision { .. } => {
                    copy.choose(program, stream.below(copy.option_count()), &mut Nobody)
                }
                Pause::Chance => copy.settle(program, copy.random_outcome(program, stream), &mut Nobody),
                Pause::Round => return None,
                Pause::Over => return (copy.slots[secrets.reruns[rerun].time.index()] > 0).then_some(copy),
            }
        }
        None
    }

    fn adopt(&mut self, program: &Program, name: &SecretName, value: i32) {
        let position = self.position(program);
        if name.is_walked {
            // Cards that the loop has taken out of a pile are those that it has passed, so the ends are lined up.
            let items = position.items(value).to_vec();
            let list = position.get(name.value) as usize;
            let length = self.heap[list] as usize;
            for (place, item) in self.heap[list + 1..][..length].iter_mut().rev().zip(items.iter().rev()) {
                *place = *item;
            }
            return;
        }
        // If the line that set it last is out of reach, any value is nearer the truth than the `none` it began as.
        let last = &program.tables.secrets.reruns[position.get(name.last_rerun) as usize];
        if value != NONE || position.get(last.time) > 0 {
            self.write(name.value, value);
        }
    }

    /// Who knows all that the question of the decision in hand shows.
    pub(crate) fn prompt_keeper(&self, program: &Program) -> Keeper {
        let Some(choice) = self.choice(program).filter(|_| program.model().secrecy.matters) else {
            return Keeper::Everyone;
        };
        let mut copy = self.clone();
        copy.next = program.at(program.tables.messages[choice.prompt].entry);
        copy.write(program.tables.secrets.reading, Keeper::Everyone.number());
        let _stopped = copy.advance(program, &mut Nobody);
        copy.position(program).reading()
    }

    /// The question of the decision in hand. It tells nothing of what an earlier part of a `together` has done.
    pub(crate) fn prompt(&self, program: &Program) -> Option<String> {
        let prompt = self.choice(program)?.prompt;
        let part = usize::try_from(self.slots[program.layout.branch.index()]).ok();
        let Some(seat) = part.filter(|_| program.tables.secrets.shares_names) else {
            return Some(self.position(program).message(prompt));
        };
        let mut known = self.clone();
        known.guess_values(program, seat, &mut Stream::new(0));
        Some(known.position(program).message(prompt))
    }
}

/// Any value of a type, where there is a telling what those are.
fn any_value(program: &Program, ty: &Type, (low, high): (i32, i32), stream: &mut Stream) -> i32 {
    let values = match ty {
        Type::Number => i64::from(low)..i64::from(high) + 1,
        Type::Truth => 0..2,
        Type::Row(table) => 0..program.model().tables[*table].rows.len() as i64,
        Type::Player => 0..program.seats() as i64,
        Type::Square => 0..program.board.squares.len() as i64,
        Type::Piece(None) => 0..program.tables.pieces.len() as i64,
        Type::Piece(Some(kind)) => {
            let pieces = &program.layout.pieces_of_kind[kind.index()];
            pieces.start as i64..pieces.end as i64
        }
        _ => 0..0,
    };
    if values.is_empty() {
        return NONE;
    }
    (values.start + stream.below((values.end - values.start) as usize) as i64) as i32
}
