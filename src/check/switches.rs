//! House rules that switch declarations as well as hooks.
//!
//! What follows an `optional rule` with no empty line between is part of it. Since that can be any change to the base
//! game, each choice of such rules is merged and checked as a game of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::model::Model;
use super::reading::Written;
use super::{Checked, Rules};
use crate::diagnostic::{Diagnostic, Diagnostics, Location, words};
use crate::syntax::tree::{ExampleLine, FormulaKind, Item, ItemKind, Mode, Span};

/// The names of the house rules that are on, of those that switch declarations.
type Choice = BTreeSet<String>;

/// Each costs a check of the whole game whenever it is loaded.
const MOST_CHOICES_CHECKED: usize = 64;

#[derive(Debug)]
pub(super) struct Switches {
    written: Written,
    /// The house rule that each switched declaration is part of, by the declaration's place.
    owners: BTreeMap<Span, String>,
    /// The choices that were checked on loading.
    models: BTreeMap<Choice, Arc<Model>>,
}

/// Checks a game with its house rules off, on, each on alone, and as its examples set them.
pub(super) fn check(mut written: Written) -> Result<(Checked, Option<Switches>), Diagnostics> {
    let (mut owners, mut warnings) = owners(&written)?;
    drop_with_their_rules(&mut written.items, &mut owners);
    if owners.is_empty() {
        let mut checked = super::check_items(&written.sources, written.items)?;
        checked.warnings.append(&mut warnings);
        return Ok((checked, None));
    }
    let mut switches = Switches { written, owners, models: BTreeMap::new() };
    let all = switches.all();
    // Only with all of them on is every action used, so these are the warnings that hold.
    let fullest = switches.check(&all)?;
    warnings.extend(fullest.warnings);
    switches.models.insert(all.clone(), fullest.model);
    let mut choices = vec![Choice::new()];
    for item in &switches.written.items {
        choices.extend(switches.choice_of_example(item).filter(|choice| !choices.contains(choice)));
        if choices.len() > MOST_CHOICES_CHECKED {
            return Err(Diagnostic::error("the examples try too many different sets of house rules")
                .at(&switches.written.sources[item.span.file as usize], item.span.range())
                .hint(format!("they may try {MOST_CHOICES_CHECKED}"))
                .into());
        }
    }
    choices.extend(all.into_iter().take(MOST_CHOICES_CHECKED).map(|name| Choice::from([name])));
    for choice in choices {
        let model = switches.model(&choice)?;
        switches.models.insert(choice, model);
    }
    Ok((Checked { model: Arc::clone(&switches.models[&Choice::new()]), warnings }, Some(switches)))
}

impl Rules {
    /// The same game with what these settings' house rules change.
    pub(crate) fn switched(&self, settings: &BTreeMap<String, i32>) -> Result<Self, Diagnostics> {
        let Some(switches) = &self.switches else { return Ok(self.clone()) };
        let mut choice = switches.all();
        choice.retain(|name| settings.get(name).is_some_and(|value| *value != 0));
        Ok(Self { model: switches.model(&choice)?, ..self.clone() })
    }

    /// With every house rule on.
    pub(crate) fn fullest(&self) -> &Model {
        self.switches.as_ref().map_or(&self.model, |switches| &switches.models[&switches.all()])
    }

    /// The game under each choice of house rules that was checked. Each example is in exactly one of them.
    pub(crate) fn under_each_choice(&self) -> Vec<Self> {
        let Some(switches) = &self.switches else { return vec![self.clone()] };
        switches.models.values().map(|model| Self { model: Arc::clone(model), ..self.clone() }).collect()
    }
}

impl Switches {
    fn all(&self) -> Choice {
        self.owners.values().cloned().collect()
    }

    fn model(&self, choice: &Choice) -> Result<Arc<Model>, Diagnostics> {
        if let Some(model) = self.models.get(choice) {
            return Ok(Arc::clone(model));
        }
        self.check(choice).map(|checked| checked.model).map_err(|Diagnostics(errors)| {
            let off: Vec<String> = self.all().difference(choice).map(|name| format!("`{name}`")).collect();
            let note = format!(
                "this is wrong with {} off, for what a house rule adds is then not there",
                words::join_some(&off, "and")
            );
            Diagnostics(
                errors.into_iter().filter(Diagnostic::is_error).map(|error| error.note(&note)).collect(),
            )
        })
    }

    fn check(&self, choice: &Choice) -> Result<Checked, Diagnostics> {
        let all = self.all();
        let is_on = |item: &&Item| self.owners.get(&item.span).is_none_or(|owner| choice.contains(owner));
        let is_tried = |item: &&Item| self.choice_of_example(item).is_none_or(|tried| tried == *choice);
        let mut items: Vec<Item> = Vec::new();
        // Rules that rightly have no hooks. All stay declared, so that every choice has the same list of rules.
        let mut idle: Vec<Span> = Vec::new();
        for mut item in self.written.items.iter().filter(is_on).filter(is_tried).cloned() {
            if let ItemKind::Rule(rule) = &mut item.kind
                && all.contains(&rule.name.text)
            {
                idle.push(rule.name.span);
                rule.hooks.retain(|_| choice.contains(&rule.name.text));
            } else if let ItemKind::DropRule(name) = &item.kind
                && self.owners.contains_key(&item.span)
                && let Some(ItemKind::Rule(rule)) = items
                    .iter_mut()
                    .rfind(|item| rule_named(item) == Some(&name.text))
                    .map(|item| &mut item.kind)
            {
                idle.push(rule.name.span);
                rule.hooks.clear();
                continue;
            }
            items.push(item);
        }
        let mut checked = super::check_items(&self.written.sources, items)?;
        let idle: Vec<Location> = idle.into_iter().map(|span| checked.model.location(span)).collect();
        checked.warnings.retain(|warning| warning.location.as_ref().is_none_or(|at| !idle.contains(at)));
        Ok(checked)
    }

    fn choice_of_example(&self, item: &Item) -> Option<Choice> {
        let ItemKind::Example(example) = &item.kind else { return None };
        let mut choice = Choice::new();
        for line in &example.lines {
            if let ExampleLine::Given(target, value) = line
                && let FormulaKind::Name(name) = &target.kind
                && self.owners.values().any(|owner| owner == name)
            {
                choice.remove(name);
                choice.extend(matches!(value.kind, FormulaKind::Truth(true)).then(|| name.clone()));
            }
        }
        Some(choice)
    }
}

fn rule_named(item: &Item) -> Option<&String> {
    match &item.kind {
        ItemKind::Rule(rule) => Some(&rule.name.text),
        ItemKind::DropRule(name) => Some(&name.text),
        _ => None,
    }
}

/// The house rule of each switched declaration, and a warning for each that `language 1` leaves unswitched.
fn owners(written: &Written) -> Result<(BTreeMap<Span, String>, Vec<Diagnostic>), Diagnostic> {
    let mut owners: BTreeMap<Span, String> = BTreeMap::new();
    let mut warnings = Vec::new();
    let mut language = 1;
    // The house rule whose paragraph this is, and whether it has said nothing yet.
    let mut open: Option<(&String, bool)> = None;
    let mut end = 0;
    for item in &written.items {
        let source = &written.sources[item.span.file as usize];
        if let ItemKind::Language(version) = item.kind {
            language = version;
            open = None;
        }
        let gap = source.text().get(end..item.whole.start as usize).unwrap_or_default();
        end = item.whole.end as usize;
        open.take_if(|(_, is_empty)| !*is_empty && has_empty_line(gap));
        if let ItemKind::Rule(rule) = &item.kind
            && (rule.optional || item.mode == Mode::New)
        {
            open = rule.optional.then_some((&rule.name.text, rule.hooks.is_empty()));
            continue;
        }
        let Some((owner, is_empty)) = &mut open else { continue };
        *is_empty = false;
        if !changes_play(item) {
            continue;
        }
        let at = item.whole.start as usize..item.span.end as usize;
        if language == 1 {
            warnings.push(
                Diagnostic::warning(format!("this holds even when the house rule `{owner}` is off"))
                    .at(source, at)
                    .hint("to switch it with the rule, begin the file with `language 2`; or else move it above the rule"),
            );
        } else if is_chosen_with_house_rules(item) {
            return Err(Diagnostic::error(format!(
                "this is chosen before a game, so the house rule `{owner}` cannot switch it"
            ))
            .at(source, at)
            .hint("move it above the rule"));
        } else {
            owners.insert(item.span, (*owner).clone());
        }
    }
    Ok((owners, warnings))
}

/// A variant that replaces or drops a house rule takes all of it away.
fn drop_with_their_rules(items: &mut Vec<Item>, owners: &mut BTreeMap<Span, String>) {
    let mut redone_later = BTreeSet::new();
    let mut gone = BTreeSet::new();
    for item in items.iter().rev() {
        match owners.get(&item.span) {
            Some(owner) => gone.extend(redone_later.contains(owner).then_some(item.span)),
            None => redone_later.extend(rule_named(item).cloned()),
        }
    }
    owners.retain(|span, _| !gone.contains(span));
    items.retain(|item| !gone.contains(&item.span));
}

fn has_empty_line(gap: &str) -> bool {
    let gap = gap.replace("\r\n", "\n");
    let lines: Vec<&str> = gap.split(['\n', '\r']).collect();
    lines.len() > 2 && lines[1..lines.len() - 1].iter().any(|line| line.trim().is_empty())
}

/// A new action, table or mark does nothing until something uses it, so it needs no switch.
fn changes_play(item: &Item) -> bool {
    item.mode != Mode::New
        || matches!(
            item.kind,
            ItemKind::DropRule(_)
                | ItemKind::DropOption(_)
                | ItemKind::Piece(_)
                | ItemKind::Holder(..)
                | ItemKind::Pile(_)
                | ItemKind::RaceOrder(_)
                | ItemKind::Qualifying(_)
                | ItemKind::Rank(_)
                | ItemKind::Score(_)
                | ItemKind::Prefer(_)
        )
}

fn is_chosen_with_house_rules(item: &Item) -> bool {
    matches!(
        item.kind,
        ItemKind::Option(_) | ItemKind::DropOption(_) | ItemKind::Players(_) | ItemKind::Track(_)
    )
}
