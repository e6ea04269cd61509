//! Dice and bots. A table plays what is quick itself, and leaves the rest to the thinkers, a spell at a time.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use chicane::{Diagnostic, Driver, Match, Waiting};
use chicane_protocol::Phase;

use super::{Event, Table};
use crate::threads::Thinkers;

/// How long a table plays on before it answers a move, and how long a thinker does before another table has its turn.
const AT_ONCE: Duration = Duration::from_millis(10);
const SPELL: Duration = Duration::from_millis(100);
/// The moves of a spell are stored and sent at once, and all tables share the disk and the network.
const MOVES_IN_A_SPELL: usize = 1_000;

/// What a thinker is doing for a table. There is one spell at a time, even if it is no longer wanted.
#[derive(Default)]
pub struct Thinking {
    is_under_way: bool,
    is_discarded: bool,
    /// Whether the last spell has left more to do, so that this is no quick work.
    is_long: bool,
    /// How many percent of the game the bots have learnt, while they are at it.
    pub learning: Option<u8>,
}

/// A copy of the match after a spell; nothing if the thinker has panicked.
pub struct Thought(Option<(Match, Spell)>);

enum Spell {
    Learnt(f32),
    Played,
    Fault(Diagnostic),
}

impl Thinking {
    pub fn is_under_way(&self) -> bool {
        self.is_under_way
    }

    pub fn discard(&mut self) {
        self.is_discarded = true;
        self.is_long = false;
        self.learning = None;
    }

    fn begin(&mut self, mut play: Match, thinkers: &Thinkers, table: Sender<Event>) {
        self.is_under_way = true;
        self.is_discarded = false;
        let work = move || {
            let spell = play_a_spell(&mut play);
            (play, spell)
        };
        thinkers.run(work, move |thought| drop(table.send(Event::Thought(Box::new(Thought(thought))))));
    }
}

impl Table {
    pub(super) fn play_on(&mut self) {
        let has_time = spell_of(AT_ONCE, &self.play);
        let is_quick = |table: &Self| {
            !table.thinking.is_long
                && has_time(&table.play)
                && table.play.next_bot().is_none_or(needs_no_training)
        };
        while self.has_a_step() && !self.thinking.is_under_way {
            if !is_quick(self) {
                self.thinking.begin(self.play.clone(), &self.services.bots, self.events.clone());
            } else if let Err(fault) = self.play.step() {
                self.halt(fault);
            } else {
                self.views_have_changed();
            }
        }
        if self.state.phase == Phase::Playing && self.play.waiting() == Waiting::Nothing {
            self.state.phase = Phase::Over;
            tracing::info!(table = self.id, game = self.state.game, "over");
        }
    }

    fn has_a_step(&self) -> bool {
        self.state.phase == Phase::Playing && !self.state.is_halted && self.play.waiting() == Waiting::Step
    }

    pub(super) fn take_in(&mut self, Thought(thought): Thought) {
        self.thinking.is_under_way = false;
        if self.thinking.is_discarded {
            return;
        }
        self.thinking.learning = None;
        let Some((play, spell)) = thought else {
            return self.halt(Diagnostic::error("a bot has failed, which is a mistake in Chicane itself"));
        };
        self.play = play;
        self.thinking.is_long = self.play.waiting() == Waiting::Step;
        match spell {
            Spell::Learnt(share) => self.thinking.learning = Some((100.0 * share) as u8),
            Spell::Played => self.views_have_changed(),
            Spell::Fault(fault) => self.halt(fault),
        }
    }

    fn halt(&mut self, fault: Diagnostic) {
        self.note_fault(&fault.into());
        self.state.is_halted = true;
        self.views_have_changed();
        tracing::info!(table = self.id, game = self.state.game, "halted by a fault in its rules");
    }
}

fn needs_no_training(bot: Driver) -> bool {
    matches!(bot, Driver::Random | Driver::Quick)
}

/// Gives what says whether a spell that begins now may go on.
fn spell_of(length: Duration, play: &Match) -> impl Fn(&Match) -> bool + use<> {
    let (start, last_move) = (Instant::now(), play.game().moves_made() + MOVES_IN_A_SPELL);
    move |play: &Match| start.elapsed() < length && play.game().moves_made() < last_move
}

fn play_a_spell(play: &mut Match) -> Spell {
    if let Some(share) = play.prepare_next_bot() {
        return Spell::Learnt(share);
    }
    let has_time = spell_of(SPELL, play);
    loop {
        match play.step() {
            Err(fault) => return Spell::Fault(fault),
            // A bot that has yet to learn does so in spells of its own.
            Ok(true) if has_time(play) && play.prepare_next_bot().is_none() => {}
            Ok(_) => return Spell::Played,
        }
    }
}
