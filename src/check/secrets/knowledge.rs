//! What can be secret at one line of the rules, and from whom.

use std::collections::{BTreeMap, BTreeSet};

use crate::check::types::{FieldId, LocalId, PileId};

/// Who knows a value, as far as the text of the rules can tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Keeper {
    /// Everybody will, once the `together` that is running has ended.
    Sealed,
    /// The player that a name stands for, or who owns the piece that it stands for.
    Named(LocalId),
    /// The same of a formula, by its words.
    Written(String),
    Nobody,
}

impl Keeper {
    /// Who knows both of two values.
    pub fn and(self, other: &Keeper) -> Keeper {
        match (self, other) {
            (Keeper::Sealed, other) => other.clone(),
            (this, other) if *other == Keeper::Sealed || this == *other => this,
            _ => Keeper::Nobody,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Secret {
    pub keeper: Keeper,
    /// The one name that it is wholly worked out from. To show that is to show this.
    pub source: Option<LocalId>,
    /// Whether even its length is secret, if it is a list.
    pub hides_length: bool,
}

impl Secret {
    pub fn of(keeper: Keeper) -> Self {
        Self { keeper, source: None, hides_length: true }
    }

    /// Whether it outlasts a `together`.
    pub fn is_lasting(&self) -> bool {
        self.keeper != Keeper::Sealed
    }

    /// Whether a player may be told of it.
    pub fn is_known_to(&self, player: &Keeper) -> bool {
        !self.is_lasting() || (self.keeper == *player && *player != Keeper::Nobody)
    }
}

/// The secret of a value that depends on two others.
pub(super) fn both(one: Option<Secret>, other: Option<Secret>) -> Option<Secret> {
    match (one, other) {
        (Some(one), Some(other)) => Some(Secret {
            keeper: one.keeper.and(&other.keeper),
            source: one.source.filter(|_| one.source == other.source),
            hides_length: one.hides_length || other.hides_length,
        }),
        (one, other) => one.or(other),
    }
}

/// A concealed pile or field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Store {
    Pile(PileId),
    /// Whichever pile a name stands for.
    PileNamed(LocalId),
    Field(FieldId),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Knowledge {
    /// The names that can hold a secret.
    pub names: BTreeMap<LocalId, Secret>,
    /// The names that can stand for a concealed pile, and who sees its cards.
    pub piles: BTreeMap<LocalId, Keeper>,
    /// The names of pieces and players that surely go with another's player.
    pub owners: BTreeMap<LocalId, Keeper>,
    /// What has surely been revealed and not changed since, by the words for its owner. With none, everybody's has.
    pub revealed: BTreeSet<(Store, Option<String>)>,
    /// The secret that decides whether this line is reached.
    pub control: Option<Secret>,
}

impl Knowledge {
    /// What holds where this path and another meet.
    pub fn merge(&mut self, other: &Knowledge) {
        for (name, secret) in &other.names {
            let merged = both(self.names.remove(name), Some(secret.clone()));
            self.names.extend(merged.map(|merged| (*name, merged)));
        }
        for (name, keeper) in &other.piles {
            let merged = self.piles.remove(name).map_or(keeper.clone(), |known| known.and(keeper));
            self.piles.insert(*name, merged);
        }
        self.owners.retain(|name, owner| other.owners.get(name) == Some(owner));
        self.revealed.retain(|revealed| other.revealed.contains(revealed));
        self.control = both(self.control.take(), other.control.clone());
    }

    /// Merges this into what is known of a place that several paths lead to. Says whether that has changed.
    pub fn add_to(&self, place: &mut Option<Knowledge>) -> bool {
        let before = place.clone();
        place.get_or_insert_with(|| self.clone()).merge(self);
        *place != before
    }

    /// Forgets a name that is about to get a new value, and all that was said in terms of it.
    pub fn forget(&mut self, name: LocalId) {
        self.names.remove(&name);
        self.piles.remove(&name);
        self.revealed.remove(&(Store::PileNamed(name), None));
        self.owners.retain(|owned, owner| *owned != name && *owner != Keeper::Named(name));
        let secrets = self.names.values_mut().chain(&mut self.control);
        for keeper in secrets.map(|secret| &mut secret.keeper).chain(self.piles.values_mut()) {
            if *keeper == Keeper::Named(name) {
                *keeper = Keeper::Nobody;
            }
        }
    }

    /// Makes a name public, and with it all that was worked out from it alone.
    pub fn show(&mut self, name: LocalId) {
        self.names.retain(|other, secret| *other != name && secret.source != Some(name));
    }

    /// Roughly the work of copying it.
    pub fn size(&self) -> usize {
        1 + self.names.len() + self.piles.len() + self.owners.len() + self.revealed.len()
    }
}
