//! Plays a few games at random, to count what the rules do not spell out: the cards that they deal or add, and how far
//! each number goes.

use std::collections::{BTreeMap, BTreeSet};

use crate::check::types::{NONE, Type};
use crate::compile::Program;
use crate::engine::{Event, Pause, Position, State, Watcher};
use crate::random::Stream;
use crate::syntax::tree::Holder;

pub(super) const GAMES: u64 = 12;
/// Each game ends early after so many pauses, or so much work.
const PAUSES: usize = 4_000;
const WORK: usize = 1_000_000;
/// A field with more different values than this is written down rather than tracked.
pub(super) const MOST_VALUES: usize = 64;

/// Cards by the pile that they begin in, and by their row. Those that enter later have no pile, but a table.
pub(super) type Cards = BTreeMap<(Origin, usize), usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Pile(usize),
    Supply { table: usize },
}

#[derive(Default)]
pub(super) struct Census {
    /// The most that any game used.
    pub cards: Cards,
    /// Whether the games began with different cards.
    pub deals_differ: bool,
    /// For each field, the values that it has had.
    pub values: Vec<BTreeSet<i32>>,
}

impl Census {
    /// A game that goes wrong is counted as far as it came.
    pub fn take(program: &Program, start: &State) -> Self {
        let mut census =
            Self { values: vec![BTreeSet::new(); program.model().fields.len()], ..Self::default() };
        let mut first_deal = None;
        for seed in 0..GAMES {
            let cards = census.play(program, start.clone(), seed);
            let is_dealt = |((origin, _), _): &(&(Origin, usize), &usize)| matches!(origin, Origin::Pile(_));
            let deal: Vec<_> = cards.iter().filter(is_dealt).map(|(card, count)| (*card, *count)).collect();
            census.deals_differ |= *first_deal.get_or_insert_with(|| deal.clone()) != deal;
            for (card, count) in cards {
                let most = census.cards.entry(card).or_default();
                *most = count.max(*most);
            }
        }
        census
    }

    fn play(&mut self, program: &Program, mut state: State, seed: u64) -> Cards {
        let mut counter = CardCounter { cards: Cards::new(), loose: BTreeMap::new(), is_setting_up: true };
        for pile in 0..program.tables.piles.len() {
            let counts =
                state.position(program).counts(pile).iter().enumerate().filter(|(_, count)| **count > 0);
            counter.cards.extend(counts.map(|(row, count)| ((Origin::Pile(pile), row), *count as usize)));
        }
        let mut random = Stream::new(seed);
        for _ in 0..PAUSES {
            self.note_values(state.position(program));
            match state.advance(program, &mut counter) {
                _ if state.work_done() > WORK => break,
                Ok(Pause::Round) => counter.is_setting_up = false,
                Ok(Pause::Chance) => {
                    state.settle(program, state.random_outcome(program, &mut random), &mut counter)
                }
                Ok(Pause::Decision { .. }) => {
                    state.choose(program, random.below(state.option_count()), &mut counter)
                }
                Ok(Pause::Over) | Err(_) => break,
            }
        }
        self.note_values(state.position(program));
        counter.cards
    }

    fn note_values(&mut self, position: Position<'_>) {
        let program = position.program;
        let fields = program.model().fields.iter().zip(&program.layout.fields).zip(&mut self.values);
        for ((field, column), values) in
            fields.filter(|((field, _), _)| field.label.is_some() && field.ty == Type::Number)
        {
            let owners = match field.holder {
                Holder::State => 1,
                Holder::Player => program.setup.seats.len(),
                Holder::Piece => program.tables.pieces.len(),
                Holder::Square => 0,
            };
            let room = (MOST_VALUES + 1).saturating_sub(values.len());
            values.extend(
                (0..owners)
                    .map(|owner| position.get(column.plus(owner)))
                    .filter(|value| room > 0 && *value != NONE),
            );
        }
    }
}

struct CardCounter {
    cards: Cards,
    /// The cards that have left every pile, by table and row. One that is put back is no new card.
    loose: BTreeMap<(usize, usize), usize>,
    is_setting_up: bool,
}

impl Watcher for CardCounter {
    fn see(&mut self, event: Event, position: Position<'_>) {
        let (card, from, into) = match event {
            Event::Drew { card, from, into } => (card, Some(from), into),
            Event::Put { card, from, into } => (card, from, into),
            _ => return,
        };
        let (Some(pile), Ok(row)) = (from.or(into), usize::try_from(card)) else { return };
        let program = position.program;
        let table = program.model().piles[program.tables.piles[pile].declared].table.index();
        let loose = self.loose.entry((table, row)).or_default();
        match (from, into) {
            (Some(_), Some(_)) => {}
            (Some(_), None) => *loose += 1,
            (None, _) if *loose > 0 => *loose -= 1,
            (None, _) => {
                let origin = if self.is_setting_up { Origin::Pile(pile) } else { Origin::Supply { table } };
                *self.cards.entry((origin, row)).or_default() += 1;
            }
        }
    }
}
