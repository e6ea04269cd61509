//! Values as words: for people to read, and by name for examples and saves.

use super::{Nobody, Position, State};
use crate::check::model::Counter;
use crate::check::types::{NONE, Type, UnitId};
use crate::compile::op::PER_WORK;
use crate::compile::program::{Choice, MessagePart};
use crate::diagnostic::{Diagnostic, words};
use crate::syntax::tree::Holder;

/// A longer list ends in "and 12 more".
const ITEMS_SHOWN: usize = 64;

/// An option or an outcome by name, which stays the same however the rules are compiled.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spelling {
    pub name: String,
    /// What tells a way from others that end on its square: `steps`, and its tallies.
    pub with: Vec<(String, String)>,
}

/// A text of the rules, with its values.
pub(crate) struct FilledText {
    pub text: String,
    pub work: usize,
    /// Why it shows `?` in their place.
    pub fault: Option<Diagnostic>,
}

impl Position<'_> {
    /// A value as players read it.
    pub(crate) fn show(&self, value: i32, ty: &Type, unit: Option<UnitId>) -> String {
        let program = self.program;
        match ty {
            _ if value == NONE => "none".to_owned(),
            Type::Text => program.tables.texts[value as usize].clone(),
            Type::Player => program.setup.seats[value as usize].name.clone(),
            Type::Piece(_) => program.tables.pieces[value as usize].name.clone(),
            Type::Square => program
                .track
                .as_ref()
                .map(|track| track.squares()[value as usize].name.clone())
                .unwrap_or_default(),
            Type::Line => {
                let Some(track) = &program.track else { return String::new() };
                let line = &track.lines()[value as usize];
                format!("the line before {}:{}", track.sections()[line.section].name, line.row)
            }
            Type::Track => program.track.as_ref().map(|track| track.name().to_owned()).unwrap_or_default(),
            Type::Pile { .. } => self.pile_name(value as usize),
            Type::Way(_) => self.show(self.way(value).end().0 as i32, &Type::Square, None),
            Type::List(_) if self.items(value).is_empty() => "nothing".to_owned(),
            Type::List(item) => {
                let (shown, rest) = self.items(value).split_at(self.items(value).len().min(ITEMS_SHOWN));
                let more = (!rest.is_empty()).then(|| format!("{} more", words::thousands(rest.len())));
                words::join(shown.iter().map(|value| self.show(*value, item, unit)).chain(more), "and")
            }
            _ => program.model().show_plain(value, ty, unit),
        }
    }

    /// A value as an example or a save names it.
    pub(crate) fn spell(&self, value: i32, ty: &Type) -> Spelling {
        let model = self.program.model();
        let mut with = Vec::new();
        let name = match ty {
            _ if value == NONE => "none".to_owned(),
            Type::Truth => (value > 0).to_string(),
            Type::Row(table) => model.tables[*table].rows[value as usize].clone(),
            Type::Die(_) => model.dice[value as usize].name.clone(),
            Type::Player => format!("player{}", value + 1),
            Type::Piece(_) => self.program.tables.pieces[value as usize].key.clone(),
            Type::Pile { .. } => {
                let pile = &self.program.tables.piles[value as usize];
                let owner = pile.piece.map(|piece| self.spell(piece as i32, &Type::Piece(None)));
                let owner = owner.or(pile.seat.map(|seat| self.spell(seat as i32, &Type::Player)));
                format!(
                    "{}{}",
                    owner.map(|owner| owner.name + ".").unwrap_or_default(),
                    model.piles[pile.declared].name
                )
            }
            Type::List(item) => {
                let items: Vec<String> =
                    self.items(value).iter().map(|value| self.spell(*value, item).name).collect();
                format!("[{}]", items.join(", "))
            }
            Type::Way(_) => {
                with.push(("steps".to_owned(), self.way(value).steps().to_string()));
                with.extend(self.tallies(value).map(|(tally, value)| {
                    let local = &model.locals[tally.local];
                    (local.name.clone(), self.spell(value, &local.ty).name)
                }));
                self.show(value, ty, None)
            }
            _ => self.show(value, ty, None),
        };
        Spelling { name, with }
    }

    pub(crate) fn spell_option(&self, choice: &Choice, option: i32) -> Spelling {
        match choice.entries.get(option as usize) {
            Some(entry) => Spelling { name: entry.clone(), with: Vec::new() },
            None => self.spell(option, &choice.ty),
        }
    }

    /// A way is followed by its tallies, leaving out those that are 0, false or empty.
    pub(crate) fn show_option(&self, choice: &Choice, option: i32) -> String {
        let name = choice
            .entries
            .get(option as usize)
            .cloned()
            .unwrap_or_else(|| self.show(option, &choice.ty, choice.unit));
        if matches!(choice.ty, Type::Way(_)) && option != NONE {
            name + &self.show_tallies(option)
        } else {
            name
        }
    }

    /// Such as " (tyre wear 2)", or nothing.
    pub(crate) fn show_tallies(&self, way: i32) -> String {
        let shown = self.tallies(way).filter_map(|(tally, value)| {
            let local = &self.program.model().locals[tally.local];
            let label = words::within_sentence(&tally.label);
            match local.ty {
                _ if self.is_blank(value, &local.ty) => None,
                Type::Truth => Some(label),
                _ => Some(format!("{label} {}", self.show(value, &local.ty, local.unit))),
            }
        });
        let shown: Vec<String> = shown.collect();
        if shown.is_empty() { String::new() } else { format!(" ({})", shown.join(", ")) }
    }

    pub(crate) fn is_blank(&self, value: i32, ty: &Type) -> bool {
        match ty {
            Type::List(_) => self.items(value).is_empty(),
            Type::Number | Type::Truth => value == 0 || value == NONE,
            _ => value == NONE,
        }
    }

    pub(crate) fn tallies(&self, way: i32) -> impl Iterator<Item = (&Counter, i32)> {
        let way = self.way(way);
        self.program.model().routes[way.route().declared].tallies.iter().zip(way.tallies().iter().copied())
    }

    /// Such as "the deck" or "Red's hand".
    pub(crate) fn pile_name(&self, pile: usize) -> String {
        let pile = &self.program.tables.piles[pile];
        let declared = &self.program.model().piles[pile.declared];
        let owner = match declared.holder {
            Holder::Piece => self.show(pile.piece.unwrap_or(0) as i32, &Type::Piece(None), None) + "'s",
            Holder::Player => self.show(pile.seat.unwrap_or(0) as i32, &Type::Player, None) + "'s",
            _ => "the".to_owned(),
        };
        format!("{owner} {}", words::within_sentence(&declared.label))
    }

    /// The piece or the player whose turn the current instruction belongs to.
    pub(crate) fn actor_name(&self) -> Option<String> {
        let piece = self.acting_piece().map(|piece| self.show(piece as i32, &Type::Piece(None), None));
        piece.or_else(|| Some(self.show(self.acting_seat()? as i32, &Type::Player, None)))
    }

    /// Fills a text in.
    pub(crate) fn message(&self, message: usize) -> String {
        self.filled_in(message).text
    }

    /// The formulas run on a copy, so that one that faults cannot change the game.
    pub(crate) fn filled_in(&self, message: usize) -> FilledText {
        let budget = self.program.rules.budgets.work_between_decisions / 100;
        let message = &self.program.tables.messages[message];
        if let [MessagePart::Plain(plain)] = &message.parts[..] {
            return FilledText { text: plain.clone(), work: 0, fault: None };
        }
        let (slots, heap, next) = (self.slots.to_vec(), self.heap.to_vec(), self.program.at(message.entry));
        let mut copy = State { slots, heap, next, work: budget, ..State::default() };
        let fault = copy.advance(self.program, &mut Nobody).err();
        let position = copy.position(self.program);
        let parts = message.parts.iter().map(|part| match part {
            MessagePart::Plain(plain) => plain.clone(),
            MessagePart::Value(slot, ty, unit) if fault.is_none() => {
                position.show(position.get(*slot), ty, *unit)
            }
            MessagePart::Value(..) => "?".to_owned(),
        });
        let text: String = parts.collect();
        let work = budget - copy.work + copy.size() / PER_WORK + text.len();
        FilledText { text, work, fault: fault.map(|fault| fault.explain(self.program, &copy)) }
    }
}
