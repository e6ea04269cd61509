//! Checks `chooses` and `together`, with the rules that forbid options and the advice on them.

use std::collections::BTreeSet;

use super::checker::{Checker, NAMES_IN_A_PART, Place};
use super::code::{Choice, Condition, Entry, Expr, ExprKind, Menu, Question, StatementKind, TextPart};
use super::formulas::expr;
use super::types::Type;
use crate::diagnostic::words;
use crate::syntax::tree::{self, Formula, FormulaKind, HookKind, Name, Operator, Span};

const OFFER: &str = "what a choice offers";

impl Checker<'_> {
    pub fn choice(&mut self, choice: &tree::Choice) -> StatementKind {
        let name = &choice.name;
        let default_prompt = format!("Choose {}", name.text.replace('_', " "));
        let mut question = self.question(
            &choice.chooser,
            &name.text,
            choice.prompt.as_ref(),
            default_prompt,
            choice.fallback.as_deref(),
        );
        self.choose_secretly(&mut question, choice.secretly);
        let (options, offered) = self.watching(|this| this.purely(OFFER, |this| this.options(choice)));
        let chosen = self.bind_new(name, options.ty.item().clone());
        let (forbids, forbidden) = self.watching(|this| this.forbids(&name.text, false));
        question.reads_secret = offered.secret || forbidden.secret;
        self.model.locals[chosen].secret = offered.secret && matches!(options.ty.item().item(), Type::Row(_));
        self.model.locals[chosen].unit = self.find_unit(choice.unit.as_ref());
        let advice = self.advice(name);
        let price = choice.price.as_ref().map(|price| self.text(price));
        StatementKind::Choose(Box::new(Choice { question, chosen, options, forbids, advice, price }))
    }

    fn options(&mut self, choice: &tree::Choice) -> Expr {
        let list = self.list(&choice.options);
        let (fewest, most) = match &choice.count {
            None => return list,
            Some(Formula { kind: FormulaKind::Binary(Operator::To, fewest, most), .. }) => {
                (self.number(fewest), self.number(most))
            }
            Some(count) => (self.number(count), self.number(count)),
        };
        let (ty, span) = (Type::list_of(list.ty.clone()), list.span);
        expr(ExprKind::Handfuls(Box::new([list, fewest, most])), ty, span)
    }

    pub fn menu(&mut self, menu: &tree::Menu) -> StatementKind {
        let default_prompt = match &menu.entries[..] {
            few @ ([_, _] | [_, _, _]) => words::join(few.iter().map(|(label, _)| label), "or") + "?",
            _ => "What now?".to_owned(),
        };
        let subject = match menu.prompt.as_ref().map(|prompt| &prompt.parts[..]) {
            Some([tree::TextPart::Plain(prompt)]) => format!("\"{prompt}\""),
            _ => format!("\"{default_prompt}\""),
        };
        let mut question = self.question(
            &menu.chooser,
            &subject,
            menu.prompt.as_ref(),
            default_prompt,
            menu.fallback.as_deref(),
        );
        self.choose_secretly(&mut question, menu.secretly);
        let mut entries: Vec<Entry> = Vec::new();
        let mut labels = BTreeSet::new();
        for ((label, body), price) in menu.entries.iter().zip(&menu.prices) {
            if !self.has_room_for(1 + label.text.len() / NAMES_IN_A_PART, label.span) {
                break;
            }
            if !labels.insert(&label.text) {
                self.fail(
                    label.span,
                    format!("this menu has \"{}\" already", label.text),
                    "give each entry its own words",
                );
            }
            let (forbids, touched) = self.watching(|this| this.forbids(&label.text, true));
            question.reads_secret |= touched.secret;
            let price = price.as_ref().map(|price| self.text(price));
            entries.push(Entry { label: label.text.clone(), price, forbids, body: self.block(body) });
        }
        StatementKind::Menu(Box::new(Menu { question, entries }))
    }

    fn question(
        &mut self,
        chooser: &Formula,
        name: &str,
        prompt: Option<&tree::Text>,
        default_prompt: String,
        fallback: Option<&[tree::Statement]>,
    ) -> Question {
        let chooser = self.purely(OFFER, |this| this.value(chooser));
        if !matches!(chooser.ty, Type::Player | Type::Piece(_)) {
            self.mismatch(&chooser, "a player or a piece", "say who chooses");
        }
        let action = if let Place::Action(action) = self.frame.place {
            self.model.actions[action].name.as_str()
        } else {
            ""
        };
        Question {
            chooser,
            subject: name.to_owned(),
            action: action.to_owned(),
            prompt: prompt.map_or_else(|| vec![TextPart::Plain(default_prompt)], |prompt| self.text(prompt)),
            fallback: fallback.map(|block| self.block(block)),
            reads_secret: false,
            secretly: false,
        }
    }

    fn choose_secretly(&mut self, question: &mut Question, secretly: bool) {
        question.secretly = secretly;
        self.model.has_secret_choice |= secretly;
    }

    /// The `forbids` hooks on a name or a menu entry of the action or route being checked.
    pub fn forbids(&mut self, name: &str, is_entry: bool) -> Vec<Condition> {
        self.note_offered(if is_entry { format!("\"{name}\"") } else { name.to_owned() });
        let hooks = self.hooks_here(|kind| match kind {
            HookKind::Forbids(forbidden) => !is_entry && forbidden.text == name,
            HookKind::ForbidsEntry(forbidden) => is_entry && forbidden.text == name,
            _ => false,
        });
        hooks.into_iter().map(|(rule, hook)| self.hook_condition(rule, hook)).collect()
    }

    /// The formula of `prefer NAME in ACTION`, checked where the choice stands.
    fn advice(&mut self, name: &Name) -> Option<Expr> {
        let Place::Action(action) = self.frame.place else { return None };
        let action = &self.model.actions[action].name;
        let advice = *self.written.advice.iter().find(|advice| {
            advice.subject.text == name.text
                && advice.action.as_ref().is_some_and(|target| target.text == *action)
        })?;
        self.placed.insert(advice.subject.span);
        Some(self.purely("a `prefer`", |this| this.number(&advice.formula)))
    }

    pub fn together(
        &mut self,
        name: &Name,
        list: &Formula,
        body: &[tree::Statement],
        span: Span,
    ) -> StatementKind {
        if self.frame.in_together {
            self.fail(span, "one `together` cannot stand inside another", "use a plain `for` here");
        }
        self.model.has_together = true;
        let list = self.typed(list, &Type::list_of(Type::Player));
        let outer = std::mem::replace(&mut self.frame.in_together, true);
        let (player, body) = self.loop_over(name, Type::Player, body, false);
        self.frame.in_together = outer;
        StatementKind::Together { player, list, body }
    }
}
