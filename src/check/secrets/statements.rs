//! Follows secrets through the statements of an action.

use super::Flow;
use super::formulas::wider;
use super::knowledge::{Keeper, Knowledge, Secret, Store, both};
use super::traces::{assigned_from_outside, is_traceless};
use super::warnings::Leak;
use crate::check::code::{Block, Expr, ExprKind, Hook, Statement, StatementKind};
use crate::check::types::{ActionId, FieldId, LocalId, Type};
use crate::check::walk::holes;
use crate::syntax::tree::Visibility;

impl Flow<'_> {
    pub fn follow_action(&mut self, id: ActionId) {
        let Some(at_entry) = self.at_entry.get(&id) else { return };
        let action = &self.model.actions[id];
        self.now = at_entry.clone();
        self.action = id;
        self.loops = 0;
        self.at_return = None;
        let unseen = self.found.traceless.contains(&id);
        self.block(&action.opening, unseen);
        for hook in &action.instead {
            let passed_over = self.now.clone();
            let secret = self.branching(hook.condition.when.as_ref(), unseen);
            self.block(&hook.body, unseen);
            self.leave_action();
            self.now = passed_over;
            self.now.control = both(self.now.control.take(), secret);
        }
        self.block(&action.body, unseen);
        for (hook, _) in &action.after {
            self.rejoin_returns();
            let unseen = unseen || is_traceless(self.model, &self.found.traceless, &hook.body);
            self.hook(hook, unseen);
        }
        self.rejoin_returns();
        if let Some(secret) = action.result.and_then(|result| self.now.names.get(&result)) {
            let known = self.results.get(&id).cloned();
            let keeper = known.clone().map_or(secret.keeper.clone(), |known| known.and(&secret.keeper));
            self.has_learnt |= known.as_ref() != Some(&keeper);
            self.results.insert(id, keeper);
        }
        for parameter in action.parameters.iter().filter(|parameter| self.now.names.contains_key(parameter)) {
            self.has_learnt |= self.unshown.insert(*parameter);
        }
    }

    fn leave_action(&mut self) {
        self.now.add_to(&mut self.at_return);
        self.now.names.clear();
    }

    fn rejoin_returns(&mut self) {
        if let Some(returned) = self.at_return.take() {
            self.now.merge(&returned);
        }
    }

    /// `unseen` says that the block is part of something that leaves no trace.
    pub fn block(&mut self, block: &Block, unseen: bool) {
        for statement in block {
            self.work += 1 + self.now.size() / 8;
            if !self.has_work_left() {
                return;
            }
            let alone = std::slice::from_ref(statement);
            let begins_unseen = !unseen && is_traceless(self.model, &self.found.traceless, alone);
            self.statement(statement, unseen || begins_unseen);
            if begins_unseen {
                self.now.control = None;
            }
        }
    }

    fn statement(&mut self, statement: &Statement, unseen: bool) {
        for formula in statement.formulas() {
            self.chance_in(formula);
            self.half_worked_out(formula);
        }
        match &statement.kind {
            StatementKind::Let(name, value) => self.let_be(*name, value),
            StatementKind::Set(name, value) => {
                let secret = both(self.secret_of(value), self.now.control.clone());
                self.bind(*name, value, secret);
                self.now.revealed.retain(|(_, owner)| owner.is_none());
            }
            StatementKind::SetField { field, of, value, .. } => self.set_field(*field, of.as_ref(), value),
            StatementKind::Call(action, arguments) => self.call(*action, arguments),
            StatementKind::If(branches, otherwise) => self.if_block(branches, otherwise, unseen),
            StatementKind::Hook(hook) => self.hook(hook, unseen),
            StatementKind::For { item, list, body } => self.for_each(*item, list, body, unseen),
            StatementKind::Repeat(times, body) => {
                self.branching(times.as_ref(), unseen);
                self.looping(|this| this.block(body, unseen));
            }
            StatementKind::Together { player, list, body } => self.together(*player, list, body),
            StatementKind::Choose(choice) => self.choice(choice),
            StatementKind::Menu(menu) => self.menu(menu),
            StatementKind::Put { cards, from, into } => self.put(cards, from.as_ref(), into.as_ref()),
            StatementKind::Reveal(value, text) => {
                self.reveal(value);
                holes(text).for_each(|hole| self.must_be_public(hole, Leak::Said));
            }
            StatementKind::Break => {
                self.now.add_to(&mut self.at_break);
                self.now.names.clear();
            }
            StatementKind::Return(_) => self.leave_action(),
            // Nothing is left to keep secret for.
            StatementKind::Win(_) | StatementKind::End => self.now.names.clear(),
            StatementKind::Shuffle(_) => {
                self.all_public(statement, Leak::Cards);
                self.cards_have_moved();
            }
            StatementKind::Say(_) | StatementKind::Remark(_) => self.all_public(statement, Leak::Said),
            StatementKind::Draw { from, into, .. } => {
                into.iter().for_each(|into| self.cards_pass(&[from, into]));
                self.all_public(statement, Leak::Cards);
                self.cards_have_moved();
            }
            // All else is there for everyone to see, and so is whatever is added to the language.
            _ => self.all_public(statement, Leak::Seen),
        }
    }

    fn all_public(&mut self, statement: &Statement, leak: Leak) {
        for formula in statement.formulas() {
            self.must_be_public(formula, leak);
        }
    }

    /// Everybody sees which die is rolled, and which piles a card passes between.
    fn chance_in(&mut self, formula: &Expr) {
        formula.any(&mut |part| {
            match &part.kind {
                ExprKind::Roll(die) => self.must_be_public(die, Leak::Seen),
                ExprKind::Call(action, arguments) => self.call(*action, arguments),
                ExprKind::Draw(from, into) => {
                    into.iter().for_each(|into| self.cards_pass(&[from, into]));
                    part.parts().into_iter().for_each(|pile| self.must_be_public(pile, Leak::Cards));
                    self.cards_have_moved();
                }
                _ => {}
            }
            false
        });
    }

    /// A sum that waits for an action has its first half in no name, where no guess could replace it.
    fn half_worked_out(&mut self, formula: &Expr) {
        let mut waiting = Vec::new();
        let mut calls = |part: &Expr| matches!(part.kind, ExprKind::Call(action, _) if !self.found.traceless.contains(&action));
        let mut open = vec![formula];
        while let Some(whole) = open.pop() {
            let parts = whole.parts();
            let Some(last) = parts.iter().rposition(|part| part.any(&mut calls)) else { continue };
            waiting.extend(parts[..last].iter().filter(|_| !calls(whole)));
            open.extend(parts);
        }
        waiting.into_iter().for_each(|part| self.must_be_public(part, Leak::HalfWorkedOut));
    }

    pub fn cards_have_moved(&mut self) {
        self.now.revealed.retain(|(store, _)| matches!(store, Store::Field(_)));
    }

    fn let_be(&mut self, name: LocalId, value: &Expr) {
        let secret = self.secret_of(value);
        self.bind(name, value, secret);
        let stays = |name: LocalId| !self.found.reassigned.contains(&name);
        match value.kind {
            ExprKind::Local(other) if stays(name) && stays(other) => _ = self.aliases.insert(name, other),
            ExprKind::Roll(_) if stays(name) => _ = self.seen_at.insert(name, value.span),
            _ => {}
        }
    }

    /// Gives a name its value, or one of its items, and notes it if that can be secret.
    pub fn bind(&mut self, name: LocalId, value: &Expr, secret: Option<Secret>) {
        let stays = !self.found.reassigned.contains(&name);
        let secret =
            secret.map(|secret| Secret { source: stays.then(|| secret.source.unwrap_or(name)), ..secret });
        if let Some(secret) = &secret {
            self.found.names.insert(name, secret.source.filter(|source| *source != name));
        }
        if let Some(range) = self.range_of(value).filter(|_| !self.found.name_ranges.contains_key(&name)) {
            self.found.name_ranges.insert(name, range);
        }
        self.stand_for(name, value, secret);
    }

    fn set_field(&mut self, id: FieldId, of: Option<&Expr>, value: &Expr) {
        let visibility = self.model.fields[id].visibility;
        if visibility == Visibility::Open {
            return of.into_iter().chain([value]).for_each(|part| self.must_be_public(part, Leak::Stored));
        }
        let secret = both(self.secret_of_all(of.into_iter().chain([value])), self.now.control.clone());
        if let (Visibility::Secret, Some(of)) = (visibility, of)
            && secret.is_some_and(|secret| !secret.is_known_to(&self.player_of(of)))
        {
            self.leaks.insert((value.span, Leak::ToOwner));
        }
        self.must_not_have_been_seen(value);
        self.now.revealed.retain(|(store, _)| *store != Store::Field(id));
        if let Some(range) = self.range_of(value) {
            self.found
                .field_ranges
                .entry(id)
                .and_modify(|known| *known = wider(*known, range))
                .or_insert(range);
        }
    }

    /// To conceal what everybody has just seen picked or rolled is surely a mistake.
    pub fn must_not_have_been_seen(&mut self, value: &Expr) {
        let seen_at = match value.kind {
            ExprKind::Local(name) => self.seen_at.get(self.aliases.get(&name).unwrap_or(&name)).copied(),
            ExprKind::Roll(_) => Some(value.span),
            _ => None,
        };
        self.leaks.extend(seen_at.map(|span| (span, Leak::Announced)));
    }

    fn call(&mut self, id: ActionId, arguments: &[Expr]) {
        let parameters = &self.model.actions[id].parameters;
        let entry = self.entry_for(parameters, arguments);
        for (name, _) in entry.names.iter().filter(|_| !self.found.traceless.contains(&id)) {
            self.found.names.insert(*name, None);
        }
        let mut known = self.at_entry.remove(&id);
        self.has_learnt |= entry.add_to(&mut known);
        self.at_entry.extend(known.map(|known| (id, known)));

        if let Some(actor) = arguments.first().filter(|_| !self.found.traceless.contains(&id)) {
            self.may_act(actor);
        }
        for (parameter, argument) in parameters.iter().zip(arguments) {
            if let ExprKind::Local(name) = argument.kind
                && !self.unshown.contains(parameter)
            {
                self.show(name);
            }
        }
        self.now.revealed.clear();
    }

    /// The log says whose turn each line belongs to.
    fn may_act(&mut self, actor: &Expr) {
        if matches!(actor.ty.item(), Type::Player | Type::Piece(_)) {
            self.must_be_public(actor, Leak::Seen);
        }
    }

    /// What is known here, in the words of an action that is called.
    fn entry_for(&mut self, parameters: &[LocalId], arguments: &[Expr]) -> Knowledge {
        let is_someone = |argument: &Expr| matches!(argument.ty, Type::Player | Type::Piece(_));
        let players: Vec<Option<Keeper>> =
            arguments.iter().map(|argument| is_someone(argument).then(|| self.player_of(argument))).collect();
        let renamed =
            |keeper: Keeper| match players.iter().position(|player| player.as_ref() == Some(&keeper)) {
                Some(at) => Keeper::Named(parameters[at]),
                None if keeper == Keeper::Sealed => keeper,
                None => Keeper::Nobody,
            };
        let mut entry = Knowledge {
            control: self.now.control.clone().map(|secret| Secret::of(renamed(secret.keeper))),
            revealed: self.now.revealed.iter().filter(|(_, owner)| owner.is_none()).cloned().collect(),
            ..Knowledge::default()
        };
        for ((parameter, argument), player) in parameters.iter().zip(arguments).zip(&players) {
            if let Some(secret) = self.secret_of(argument) {
                let source = Some(*parameter).filter(|name| !self.found.reassigned.contains(name));
                entry.names.insert(*parameter, Secret { keeper: renamed(secret.keeper), source, ..secret });
            }
            entry.piles.extend(self.who_conceals(argument).map(|keeper| (*parameter, renamed(keeper))));
            let owner = player.clone().map(renamed).filter(|owner| *owner != Keeper::Named(*parameter));
            entry.owners.extend(owner.map(|owner| (*parameter, owner)));
            if let Some(range) = self.range_of(argument) {
                self.found.name_ranges.entry(*parameter).or_insert(range);
            }
        }
        if entry.names.keys().any(|name| self.found.reassigned.contains(name)) {
            self.unshown.extend(parameters.iter().filter(|name| self.found.reassigned.contains(name)));
        }
        entry
    }

    /// Makes a name public, with those that it is another word for.
    pub fn show(&mut self, name: LocalId) {
        for name in std::iter::successors(Some(name), |name| self.aliases.get(name).copied()) {
            self.now.show(name);
        }
    }

    /// Goes on to what `condition` decides. If that leaves no trace it comes under the secret, which is given back.
    fn branching(&mut self, condition: Option<&Expr>, unseen: bool) -> Option<Secret> {
        let condition = condition?;
        if !unseen {
            self.must_be_public(condition, Leak::Decides);
            return None;
        }
        let secret = self.secret_of_all([condition]);
        self.now.control = both(self.now.control.take(), secret.clone());
        secret
    }

    fn hook(&mut self, hook: &Hook, unseen: bool) {
        let passed_over = self.now.clone();
        self.branching(hook.condition.when.as_ref(), unseen);
        self.block(&hook.body, unseen);
        self.rejoin(passed_over, [&hook.body]);
    }

    fn if_block(&mut self, branches: &[(Expr, Block)], otherwise: &Block, unseen: bool) {
        let blocks = || branches.iter().map(|(_, block)| block).chain([otherwise]);
        let ends_game = |block: &Block| {
            matches!(block.last(), Some(Statement { kind: StatementKind::Win(_) | StatementKind::End, .. }))
        };
        let is_showdown = blocks().all(ends_game);
        let before = self.now.control.clone();
        let mut taken = None;
        for (condition, block) in branches {
            self.branching(Some(condition).filter(|_| !is_showdown), unseen);
            let passed_over = self.now.clone();
            self.block(block, unseen);
            self.now.add_to(&mut taken);
            self.now = passed_over;
        }
        self.block(otherwise, unseen);
        if let Some(taken) = taken {
            self.now.merge(&taken);
        }
        self.rejoin(Knowledge { control: before, ..self.now.clone() }, blocks());
    }

    /// Where the paths meet again their secret decides no more, unless one of them can jump past that place.
    fn rejoin<'b>(&mut self, other: Knowledge, blocks: impl IntoIterator<Item = &'b Block>) {
        let mut jumps = false;
        for statement in blocks.into_iter().flatten() {
            statement.visit(&mut |inner| {
                self.work += 1;
                jumps |= matches!(inner.kind, StatementKind::Break | StatementKind::Return(_));
            });
        }
        self.now.merge(&other);
        if !jumps {
            self.now.control = other.control;
        }
    }

    fn for_each(&mut self, item: LocalId, list: &Expr, body: &Block, unseen: bool) {
        let secret = self.secret_of(list);
        if secret.as_ref().is_some_and(|secret| secret.hides_length) {
            self.branching(Some(list), unseen);
        } else if !unseen {
            self.may_act(list);
        }
        let mut shown_for_each = Vec::new();
        self.looping(|this| {
            // Each item is a secret of its own: to show one is not to show the list.
            this.bind(item, list, secret.clone().map(|secret| Secret::of(secret.keeper)));
            this.block(body, unseen);
            shown_for_each = this.shown_for_all(item, list, body);
        });
        self.now.revealed.extend(shown_for_each.into_iter().map(|store| (store, None)));
    }

    /// What a loop over all players or pieces reveals of each, if it does nothing else that could conceal it again.
    fn shown_for_all(&self, item: LocalId, list: &Expr, body: &Block) -> Vec<Store> {
        let mut disturbs = false;
        for statement in body {
            statement.visit(&mut |inner| {
                disturbs |= match inner.kind {
                    StatementKind::SetField { field, .. } => {
                        self.model.fields[field].visibility != Visibility::Open
                    }
                    StatementKind::Let(..) | StatementKind::Set(..) | StatementKind::Reveal(..) => false,
                    StatementKind::If(..) | StatementKind::Say(_) | StatementKind::Remark(_) => false,
                    _ => true,
                }
            });
        }
        let is_everyone = matches!(list.kind, ExprKind::Players | ExprKind::Pieces(_));
        let own = Some(format!("{} {}", self.model.locals[item].name, item.index()));
        let revealed =
            self.now.revealed.iter().filter(|(_, owner)| is_everyone && !disturbs && *owner == own);
        revealed.map(|(store, _)| *store).collect()
    }

    /// Follows one turn of a loop, from all that earlier passes have found that a turn can begin with.
    fn looping(&mut self, turn: impl FnOnce(&mut Self)) {
        let key = (self.action, self.loops);
        self.loops += 1;
        let mut at_next_turn = self.at_next_turn.remove(&key);
        if let Some(known) = &at_next_turn {
            self.now.merge(known);
        }
        let skipped = self.now.clone();
        let outer = self.at_break.take();
        turn(self);
        self.has_learnt |= self.now.add_to(&mut at_next_turn);
        self.at_next_turn.extend(at_next_turn.map(|known| (key, known)));
        self.now.merge(&skipped);
        if let Some(left) = std::mem::replace(&mut self.at_break, outer) {
            self.now.merge(&left);
        }
    }

    fn together(&mut self, player: LocalId, list: &Expr, body: &Block) {
        self.must_be_public(list, Leak::Seen);
        let shared = assigned_from_outside(body);
        self.looping(|this| {
            this.now.forget(player);
            for (name, statement) in shared.iter().filter(|(name, _)| *name != player) {
                let sealed = both(this.now.names.remove(name), Some(Secret::of(Keeper::Sealed)));
                this.now.names.extend(sealed.map(|secret| (*name, secret)));
                this.found.names.insert(*name, None);
                this.leaks.insert((statement.span, Leak::Shared));
            }
            this.block(body, false);
        });
        self.now.names.retain(|_, secret| secret.is_lasting());
    }
}
