//! Whether a formula's value can be secret, and whose secret it is.

use std::collections::BTreeSet;

use super::Flow;
use super::knowledge::{Keeper, Secret, Store, both};
use crate::check::code::{Arithmetic, Expr, ExprKind, Property, Query, Summary};
use crate::check::model::Model;
use crate::check::types::{ActionId, LocalId, NONE, PileId, Type};
use crate::syntax::tree::Visibility;

/// How far a secret number is taken to reach, if the file gives only one of its ends.
const GUESSED_SPREAD: i32 = 5;

/// For each `define`, whether it can give a secret even if its arguments are public. Each comes after those it uses.
pub(super) fn prying_defines(model: &Model) -> Vec<bool> {
    let mut defines = Vec::new();
    for define in &model.defines {
        defines.push(pries(model, &defines, &define.body));
    }
    defines
}

/// Whether a formula can give a secret though all its names are public. `defines` says the same of each `define`.
fn pries(model: &Model, defines: &[bool], formula: &Expr) -> bool {
    formula.any(&mut |part| match part.kind {
        ExprKind::Cards(_) | ExprKind::Route(..) | ExprKind::Call(..) => true,
        ExprKind::Pile(pile, _) => model.piles[pile].visibility != Visibility::Open,
        ExprKind::Field(field, _) => model.fields[field].visibility != Visibility::Open,
        ExprKind::Define(other, _) => defines.get(other.index()).copied().unwrap_or(true),
        _ => false,
    })
}

/// The piles that are refilled unseen, those that refill them, and those whose order can be a secret.
pub(super) fn mixed_from_the_start(model: &Model) -> BTreeSet<PileId> {
    let ordered = (0..model.piles.len()).map(PileId::at).filter(|pile| model.piles[*pile].is_ordered);
    let refills =
        model.piles.iter().enumerate().filter_map(|(id, pile)| Some([PileId::at(id), pile.refill?]));
    refills
        .filter(|piles| piles.iter().all(|pile| model.piles[*pile].visibility != Visibility::Open))
        .flatten()
        .chain(ordered)
        .collect()
}

impl Flow<'_> {
    /// Notes that cards pass between these piles, which mixes them if all are concealed.
    pub fn cards_pass(&mut self, piles: &[&Expr]) {
        if piles.iter().all(|pile| self.who_conceals(pile).is_some()) {
            for pile in piles {
                let is_meant = |id: &PileId| match (&pile.kind, &pile.ty) {
                    (ExprKind::Pile(named, _), _) => named == id,
                    (_, ty) => {
                        matches!(ty, Type::Pile { table, .. } if *table == self.model.piles[*id].table)
                    }
                };
                for id in (0..self.model.piles.len()).map(PileId::at).filter(is_meant) {
                    self.has_learnt |= self.mixed.insert(id);
                }
            }
        }
    }

    pub fn secret_of(&mut self, value: &Expr) -> Option<Secret> {
        self.work += 1;
        if !self.has_work_left() {
            return None;
        }
        match &value.kind {
            ExprKind::Local(name) => self.now.names.get(name).cloned(),
            ExprKind::Field(field, owner) => {
                let visibility = self.model.fields[*field].visibility;
                let keeper = self.keeper_of(Store::Field(*field), visibility, owner.as_deref());
                both(keeper.map(Secret::of), self.secret_of_parts(value))
            }
            ExprKind::Cards(pile) => {
                let is_known = matches!(pile.kind, ExprKind::Pile(id, _) if !self.mixed.contains(&id) && self.model.piles[id].visibility == Visibility::Hidden);
                let cards = self
                    .who_sees(pile)
                    .filter(|_| !is_known)
                    .map(|keeper| Secret { hides_length: false, ..Secret::of(keeper) });
                both(cards, self.secret_of_parts(value))
            }
            ExprKind::Draw(from, into) => {
                let keeper = self.who_sees_drawn(from, into.as_deref());
                both(keeper.map(Secret::of), self.secret_of_parts(value))
            }
            ExprKind::Summary(Summary::Count | Summary::Any, list) => {
                self.secret_of(list).filter(|secret| secret.hides_length)
            }
            ExprKind::Reversed(list) | ExprKind::Shuffled(list) => self.secret_of(list),
            ExprKind::Join(left, right) => both(self.secret_of(left), self.secret_of(right)),
            ExprKind::List(_) => {
                self.secret_of_parts(value).map(|secret| Secret { hides_length: false, ..secret })
            }
            ExprKind::Query(query) => self.secret_of_query(query),
            ExprKind::Define(define, arguments) if self.define_pries[define.index()] => {
                let define = &self.model.defines[*define];
                self.with_arguments(&define.parameters, arguments, |this| this.secret_of(&define.body))
            }
            // It only works something out from its arguments, so one call's secrets are not another's.
            ExprKind::Call(action, _)
                if self.found.traceless.contains(action) && !self.action_pries(*action) =>
            {
                self.secret_of_parts(value)
            }
            ExprKind::Call(action, arguments) => {
                let parameters = &self.model.actions[*action].parameters;
                let keeper = self.results.get(action)?;
                let owner =
                    parameters.iter().zip(arguments).find(|(name, _)| *keeper == Keeper::Named(**name));
                Some(Secret::of(match owner {
                    Some((_, owner)) => self.player_of(owner),
                    None if *keeper == Keeper::Sealed => Keeper::Sealed,
                    None => Keeper::Nobody,
                }))
            }
            ExprKind::Route(route, arguments) => {
                let route = &self.model.routes[*route];
                let inside = self.with_arguments(&route.parameters, arguments, |this| {
                    this.secret_of_all(route.formulas())
                });
                both(inside, self.secret_of_parts(value))
            }
            _ => self.secret_of_parts(value),
        }
    }

    fn action_pries(&mut self, action: ActionId) -> bool {
        let mut found = false;
        for statement in self.model.actions[action].blocks().flatten() {
            statement.visit(&mut |inner| {
                self.work += 1;
                found |= inner
                    .formulas()
                    .into_iter()
                    .any(|formula| pries(self.model, &self.define_pries, formula));
            });
        }
        found
    }

    fn secret_of_parts(&mut self, value: &Expr) -> Option<Secret> {
        self.secret_of_all(value.parts())
    }

    /// The secret of something that depends on all these formulas in any way.
    pub fn secret_of_all<'e>(&mut self, values: impl IntoIterator<Item = &'e Expr>) -> Option<Secret> {
        let secret = values.into_iter().fold(None, |secret, value| both(secret, self.secret_of(value)));
        secret.map(|secret| Secret { hides_length: true, ..secret })
    }

    fn secret_of_query(&mut self, query: &Query) -> Option<Secret> {
        let list = self.secret_of(&query.list);
        self.stand_for(query.item, &query.list, list.clone());
        let kept = self.secret_of_all(&query.filter);
        let items = self.secret_of_all(query.keys.iter().map(|key| &key.value).chain(&query.result));
        let items = items.map(|secret| Secret { hides_length: false, ..secret });
        self.now.names.remove(&query.item);
        both(both(list, kept), items)
    }

    /// Lets a name stand for `value`, or for one of its items.
    pub fn stand_for(&mut self, name: LocalId, value: &Expr, secret: Option<Secret>) {
        let pile = self.who_conceals(value);
        let owner = self.common_owner(value).filter(|owner| *owner != Keeper::Named(name));
        self.work += self.now.size() / 8;
        self.now.forget(name);
        self.now.names.extend(secret.map(|secret| (name, secret)));
        self.now.piles.extend(pile.map(|keeper| (name, keeper)));
        self.now.owners.extend(owner.map(|owner| (name, owner)));
    }

    fn with_arguments<T>(
        &mut self,
        parameters: &[LocalId],
        arguments: &[Expr],
        follow: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let secrets: Vec<_> = arguments.iter().map(|argument| self.secret_of(argument)).collect();
        for ((parameter, argument), secret) in parameters.iter().zip(arguments).zip(secrets) {
            self.stand_for(*parameter, argument, secret);
        }
        let result = follow(self);
        parameters.iter().for_each(|parameter| _ = self.now.names.remove(parameter));
        result
    }

    /// Who sees the cards of a pile, unless everybody surely does.
    pub fn who_sees(&mut self, pile: &Expr) -> Option<Keeper> {
        if !matches!(pile.ty.item(), Type::Pile { .. }) {
            return None;
        }
        self.work += 1;
        match &pile.kind {
            ExprKind::Pile(id, owner) => {
                self.keeper_of(Store::Pile(*id), self.model.piles[*id].visibility, owner.as_deref())
            }
            ExprKind::Local(name) if self.now.revealed.contains(&(Store::PileNamed(*name), None)) => None,
            ExprKind::Local(name) => self.now.piles.get(name).cloned(),
            ExprKind::Define(define, _) if self.define_pries[define.index()] => Some(Keeper::Nobody),
            _ => {
                let keepers: Vec<Keeper> =
                    pile.parts().into_iter().filter_map(|part| self.who_sees(part)).collect();
                keepers.into_iter().reduce(|one, other| one.and(&other))
            }
        }
    }

    /// A card is drawn unseen only from one concealed pile into another.
    fn who_sees_drawn(&mut self, from: &Expr, into: Option<&Expr>) -> Option<Keeper> {
        let giver = self.who_conceals(from)?;
        let taker = self.who_conceals(into?)?;
        Some(if taker == Keeper::Nobody { giver } else { taker })
    }

    /// Like [`Flow::who_sees`], for cards on the move: a pile is only revealed until its next change.
    pub fn who_conceals(&mut self, pile: &Expr) -> Option<Keeper> {
        let revealed = std::mem::take(&mut self.now.revealed);
        let keeper = self.who_sees(pile);
        self.now.revealed = revealed;
        keeper
    }

    fn keeper_of(&self, store: Store, visibility: Visibility, owner: Option<&Expr>) -> Option<Keeper> {
        let is_revealed = |owner: Option<String>| self.now.revealed.contains(&(store, owner));
        match (visibility, owner) {
            (Visibility::Open, _) => None,
            _ if is_revealed(None) || is_revealed(owner.map(|owner| self.words_for(owner))) => None,
            (Visibility::Secret, Some(owner)) => Some(self.player_of(owner)),
            (Visibility::Secret | Visibility::Hidden, _) => Some(Keeper::Nobody),
        }
    }

    /// Words that tell a piece or a player from others, also where two names are spelt alike.
    pub fn words_for(&self, owner: &Expr) -> String {
        let mut words = self.model.written(owner.span).to_owned();
        owner.any(&mut |part| {
            if let ExprKind::Local(name) = part.kind {
                words += &format!(" {}", name.index());
            }
            false
        });
        words
    }

    /// The player that a formula stands for, or who owns the piece that it stands for.
    pub fn player_of(&self, value: &Expr) -> Keeper {
        self.common_owner(value).unwrap_or_else(|| Keeper::Written(self.words_for(value)))
    }

    /// The player whose a value is, or all the items of a list are, if that goes by a name.
    pub fn common_owner(&self, value: &Expr) -> Option<Keeper> {
        if !matches!(value.ty.item(), Type::Player | Type::Piece(_)) {
            return None;
        }
        match &value.kind {
            ExprKind::Local(name) => {
                let own = (value.ty == *value.ty.item()).then_some(Keeper::Named(*name));
                self.now.owners.get(name).cloned().or(own)
            }
            ExprKind::Property(Property::Owner, inner) | ExprKind::PiecesOf(_, inner) => {
                Some(self.player_of(inner))
            }
            ExprKind::Summary(Summary::First | Summary::Last, list)
            | ExprKind::Index(list, _)
            | ExprKind::Reversed(list)
            | ExprKind::Shuffled(list) => self.common_owner(list),
            ExprKind::Query(query) if query.result.is_none() => self.common_owner(&query.list),
            _ => None,
        }
    }

    /// The least and the most that a number, or an item of a list, is likely to be.
    pub fn range_of(&self, value: &Expr) -> Option<(i32, i32)> {
        let widest = |parts: &[Expr]| parts.iter().filter_map(|part| self.range_of(part)).reduce(wider);
        if *value.ty.item() != Type::Number {
            return None;
        }
        match &value.kind {
            ExprKind::Constant(NONE) => None,
            ExprKind::Constant(number) => Some((*number, *number)),
            ExprKind::Option(option) => Some(self.model.options[*option].default).map(|value| (value, value)),
            ExprKind::Local(name) => self.found.name_ranges.get(name).copied(),
            ExprKind::Column(table, column, _) => widest(&self.model.tables[*table].columns[*column].cells),
            ExprKind::Range(first, last) => {
                let low = self.range_of(first).map_or(0, |(low, _)| low);
                Some((
                    low,
                    self.range_of(last).map_or(low.saturating_add(GUESSED_SPREAD), |(_, high)| high.max(low)),
                ))
            }
            ExprKind::Query(query) => self.range_of(query.result.as_ref().unwrap_or(&query.list)),
            ExprKind::Arithmetic(Arithmetic::Add, left, right) => {
                let (left, right) = (self.range_of(left)?, self.range_of(right)?);
                Some((
                    left.0.saturating_add(right.0).max(NONE + 1),
                    left.1.saturating_add(right.1).max(NONE + 1),
                ))
            }
            _ => value.parts().into_iter().filter_map(|part| self.range_of(part)).reduce(wider),
        }
    }
}

pub(super) fn wider(one: (i32, i32), other: (i32, i32)) -> (i32, i32) {
    (one.0.min(other.0), one.1.max(other.1))
}
