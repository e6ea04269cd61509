//! Follows secrets through choices, and through the cards that are laid down or shown.

use super::Flow;
use super::knowledge::{Keeper, Secret, Store, both};
use super::traces::is_traceless;
use super::warnings::Leak;
use crate::check::code::{Choice, Expr, ExprKind, Menu, Question, TextPart};
use crate::check::walk::{holes, whens};

impl Flow<'_> {
    pub fn choice(&mut self, choice: &Choice) {
        let question = &choice.question;
        let chooser = self.player_of(&question.chooser);
        let (list, sizes) = match &choice.options.kind {
            ExprKind::Handfuls(parts) => (&parts[0], &parts[1..]),
            _ => (&choice.options, &[][..]),
        };
        let items = self.secret_of(list);
        let sizes_secret = self.secret_of_all(sizes);
        let offered = both(items.clone(), sizes_secret.clone());
        self.told_to_chooser(list, offered.as_ref(), &chooser);

        // The rules that forbid an option look at it by the name of the choice.
        self.stand_for(choice.chosen, list, items.clone());
        let forbidden = self.forbidden(whens(&choice.forbids), &chooser);
        self.shown_to_chooser(choice.price.as_deref().unwrap_or_default(), &chooser);
        self.now.forget(choice.chosen);
        self.question(question, both(offered.clone(), forbidden), &chooser);

        let size_can_vary =
            matches!(sizes, [fewest, most] if fewest.span != most.span) || sizes_secret.is_some();
        if !sizes.is_empty() {
            self.handfuls.insert(choice.chosen);
        }
        let is_lasting = question.secretly
            || self.model.locals[choice.chosen].secret
            || offered.as_ref().is_some_and(Secret::is_lasting);
        let picked = if is_lasting { Some(chooser) } else { offered.map(|secret| secret.keeper) };
        if picked.is_none() && !choice.options.any(&mut |part| matches!(part.kind, ExprKind::Cards(_))) {
            self.seen_at.insert(choice.chosen, question.chooser.span);
        }
        self.bind(
            choice.chosen,
            list,
            picked.map(|keeper| Secret { hides_length: size_can_vary, ..Secret::of(keeper) }),
        );
    }

    pub fn menu(&mut self, menu: &Menu) {
        let question = &menu.question;
        let chooser = self.player_of(&question.chooser);
        let forbidden = self.forbidden(menu.entries.iter().flat_map(|entry| whens(&entry.forbids)), &chooser);
        menu.entries
            .iter()
            .flat_map(|entry| &entry.price)
            .for_each(|price| self.shown_to_chooser(price, &chooser));
        self.question(question, forbidden, &chooser);

        let leaves_no_trace = |block| is_traceless(self.model, &self.found.traceless, block);
        let unseen = question.secretly && menu.entries.iter().all(|entry| leaves_no_trace(&entry.body));
        if question.secretly && !unseen {
            self.leaks.insert((question.chooser.span, Leak::Entry));
        }
        let before = self.now.clone();
        let mut taken = None;
        for entry in &menu.entries {
            self.now = before.clone();
            self.now.control = unseen.then(|| Secret::of(chooser.clone()));
            self.block(&entry.body, unseen);
            self.now.add_to(&mut taken);
        }
        self.now = taken.unwrap_or(before.clone());
        if question.fallback.is_some() {
            self.now.merge(&before);
        }
        self.now.control = None;
    }

    fn forbidden<'e>(
        &mut self,
        conditions: impl Iterator<Item = &'e Expr>,
        chooser: &Keeper,
    ) -> Option<Secret> {
        conditions.fold(None, |all, condition| {
            let secret = self.secret_of_all([condition]);
            self.told_to_chooser(condition, secret.as_ref(), chooser);
            both(all, secret)
        })
    }

    fn shown_to_chooser(&mut self, text: &[TextPart], chooser: &Keeper) {
        for hole in holes(text) {
            let secret = self.secret_of(hole);
            self.told_to_chooser(hole, secret.as_ref(), chooser);
        }
    }

    fn told_to_chooser(&mut self, value: &Expr, secret: Option<&Secret>, chooser: &Keeper) {
        if secret.is_some_and(|secret| !secret.is_known_to(chooser)) {
            self.leaks.insert((value.span, Leak::ToChooser));
        }
    }

    /// `offer` is the secret that the options depend on.
    fn question(&mut self, question: &Question, offer: Option<Secret>, chooser: &Keeper) {
        let span = question.chooser.span;
        self.must_be_public(&question.chooser, Leak::Seen);
        self.shown_to_chooser(&question.prompt, chooser);
        let offer = offer.filter(Secret::is_lasting);
        if offer.is_some() {
            self.found.secret_offers.insert(span);
            if !question.always_asks(self.model.language(span), true) {
                self.leaks.insert((span, Leak::NotAsked));
            }
        }
        if let Some(fallback) = &question.fallback {
            if offer.is_some_and(|offer| offer.hides_length) {
                self.leaks.insert((span, Leak::NothingToChoose));
            }
            let answered = self.now.clone();
            self.block(fallback, false);
            self.now.merge(&answered);
        }
    }

    pub fn put(&mut self, cards: &Expr, from: Option<&Expr>, into: Option<&Expr>) {
        from.into_iter().chain(into).for_each(|pile| self.must_be_public(pile, Leak::Cards));
        let is_face_down = into.is_some_and(|into| self.who_conceals(into).is_some())
            && from.is_none_or(|from| self.who_conceals(from).is_some());
        let secret = self.secret_of(cards);
        match (from, into) {
            (Some(from), Some(into)) => self.cards_pass(&[from, into]),
            (None, Some(into)) if secret.is_some() => self.cards_pass(&[into]),
            _ => {}
        }
        match (&cards.kind, is_face_down) {
            (ExprKind::Local(name), false) => self.show(*name),
            (_, false) => {}
            // How many of their own cards a player picks is theirs to give away.
            (ExprKind::Local(name), true) if self.handfuls.contains(name) => {
                self.now.names.entry(*name).and_modify(|secret| secret.hides_length = false);
            }
            (_, true) => {
                let is_list = cards.ty != *cards.ty.item();
                if is_list && secret.is_some_and(|secret| secret.is_lasting() && secret.hides_length) {
                    self.leaks.insert((cards.span, Leak::Cards));
                }
            }
        }
        if is_face_down && from.is_none() {
            self.must_not_have_been_seen(cards);
        }
        self.cards_have_moved();
    }

    pub fn reveal(&mut self, value: &Expr) {
        let (store, owner) = match &value.kind {
            ExprKind::Local(name) if self.now.piles.contains_key(name) => (Store::PileNamed(*name), &None),
            ExprKind::Local(name) => return self.show(*name),
            ExprKind::Field(field, owner) => (Store::Field(*field), owner),
            ExprKind::Pile(pile, owner) => (Store::Pile(*pile), owner),
            _ => return,
        };
        let owner = owner.as_deref();
        owner.into_iter().for_each(|owner| self.must_be_public(owner, Leak::Seen));
        self.now.revealed.insert((store, owner.map(|owner| self.words_for(owner))));
    }
}
