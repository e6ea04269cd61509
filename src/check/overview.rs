//! What a game's rules say, as plain data for set-up screens, outlines and completion.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Rules;
use super::code::{Block, Condition, ExprKind, StatementKind, TextPart};
use super::functions::FUNCTIONS;
use super::members::built_in_members;
use super::model::{self, Model};
use super::names::BUILT_IN_NAMES;
use super::types::RuleId;
use crate::diagnostic::Location;

/// An option or a house rule, to be chosen before a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// What `--set` and a set-up call it.
    pub name: String,
    /// What players read: an option's label, or a house rule's sentence.
    pub label: String,
    /// Its value unless it is set; 0 or 1 for a switch.
    pub default: i32,
    /// The least and the most; absent for a switch.
    pub bounds: Option<(i32, i32)>,
    /// Whether it is an `optional rule`.
    pub is_house_rule: bool,
    /// Whether it is the length of the race, in laps.
    pub counts_laps: bool,
}

/// A named rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RuleSummary {
    /// The word after `rule`.
    pub name: String,
    /// With its options filled in.
    pub sentence: String,
    /// Whether it is a house rule.
    pub optional: bool,
    /// Its name in the file.
    pub location: Location,
}

/// An action, a route or the marks, with the rules that hang on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutlineAction {
    pub name: String,
    /// Such as "action".
    pub kind: &'static str,
    pub location: Location,
    /// In firing order.
    pub hooks: Vec<OutlineHook>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutlineHook {
    /// Such as "forbids gear in turn".
    pub hook: String,
    pub rule: RuleSummary,
    pub location: Location,
}

impl Rules {
    /// The options, then the house rules.
    pub fn settings(&self) -> Vec<Setting> {
        let options = self.model.options.iter().map(|option| {
            let model::GameOption { name, label, default, bounds, .. } = option;
            Setting {
                name: name.clone(),
                label: label.clone(),
                default: *default,
                bounds: *bounds,
                is_house_rule: false,
                counts_laps: option.counts_laps,
            }
        });
        let house_rules = self.rules().into_iter().filter(|rule| rule.optional);
        let house_rules = house_rules.map(|rule| Setting {
            name: rule.name,
            label: rule.sentence,
            default: 0,
            bounds: None,
            is_house_rule: true,
            counts_laps: false,
        });
        options.chain(house_rules).collect()
    }

    /// Every named rule in file order, with the options' defaults in its sentence.
    pub fn rules(&self) -> Vec<RuleSummary> {
        self.model.summaries(&self.model.options.iter().map(|option| option.default).collect::<Vec<_>>())
    }

    /// Each action and route with its rules.
    #[doc(hidden)]
    pub fn outline(&self) -> Vec<OutlineAction> {
        let model = self.fullest();
        let rules = self.rules();
        let entry = |name: &str, span, kind: &'static str, conditions: Vec<&Condition>| {
            let mut seen = BTreeSet::new();
            let hooks =
                conditions.into_iter().filter(|condition| seen.insert(condition.span)).map(|condition| {
                    OutlineHook {
                        hook: model.written(condition.span).to_owned(),
                        rule: rules[condition.rule.index()].clone(),
                        location: model.location(condition.span),
                    }
                });
            OutlineAction {
                name: name.to_owned(),
                kind,
                location: model.location(span),
                hooks: hooks.collect(),
            }
        };
        let actions = model.actions.iter().map(|action| {
            let mut found = Vec::new();
            conditions_in(&action.opening, &mut found);
            found.extend(action.instead.iter().map(|hook| &hook.condition));
            conditions_in(&action.body, &mut found);
            for (hook, _) in &action.after {
                found.push(&hook.condition);
                conditions_in(&hook.body, &mut found);
            }
            entry(&action.name, action.span, "action", found)
        });
        let routes = model.routes.iter().map(|route| {
            entry(
                &route.name,
                route.span,
                "route",
                route.step_forbids.iter().chain(&route.ending_forbids).collect(),
            )
        });
        let changing = model.rules.iter().zip(&rules).filter(|(rule, _)| rule.changes_a_mark);
        let hooks: Vec<OutlineHook> = changing
            .map(|(_, rule)| OutlineHook {
                hook: "changes a mark".to_owned(),
                rule: rule.clone(),
                location: rule.location.clone(),
            })
            .collect();
        let location = hooks.first().map(|hook| hook.location.clone());
        let marks = location.map(|location| OutlineAction {
            name: "marks".to_owned(),
            kind: "all the time",
            location,
            hooks,
        });
        marks.into_iter().chain(actions).chain(routes).collect()
    }

    /// What may follow these names, each with its dot, if it is clear what kind of value they are.
    #[doc(hidden)]
    pub fn members_after(&self, path: &[String]) -> Option<Vec<String>> {
        self.fullest().members_after(path)
    }

    /// Every name that the game declares or may use, sorted, for completion.
    #[doc(hidden)]
    pub fn names(&self) -> Vec<String> {
        let model = self.fullest();
        let mut names: BTreeSet<&str> =
            built_in_members().chain(FUNCTIONS.iter().chain(BUILT_IN_NAMES).copied()).collect();
        names.extend(
            model
                .options
                .iter()
                .map(|option| &*option.name)
                .chain(model.units.iter().map(|unit| &*unit.name)),
        );
        names.extend(
            model.marks.iter().map(|mark| &*mark.name).chain(model.dice.iter().map(|die| &*die.name)),
        );
        names.extend(
            model.fields.iter().map(|field| &*field.name).chain(model.piles.iter().map(|pile| &*pile.name)),
        );
        names.extend(
            model
                .actions
                .iter()
                .map(|action| &*action.name)
                .chain(model.routes.iter().map(|route| &*route.name)),
        );
        names.extend(
            model.rules.iter().map(|rule| &*rule.name).chain(model.locals.iter().map(|local| &*local.name)),
        );
        names.extend(model.defines.iter().map(|define| &*define.name));
        names.extend(model.kinds.iter().flat_map(|kind| [&*kind.name, &*kind.plural]));
        for table in &model.tables {
            names.insert(&table.name);
            names.extend(
                table.rows.iter().map(String::as_str).chain(table.columns.iter().map(|column| &*column.name)),
            );
        }
        names.into_iter().filter(|name| !name.is_empty()).map(str::to_owned).collect()
    }
}

impl Model {
    /// The rules, with these values of the options in their sentences.
    pub fn summaries(&self, options: &[i32]) -> Vec<RuleSummary> {
        let summaries = self.rules.iter().enumerate().map(|(index, rule)| RuleSummary {
            name: rule.name.clone(),
            sentence: self.sentence(RuleId::at(index), options),
            optional: rule.optional,
            location: self.location(rule.span),
        });
        summaries.collect()
    }

    fn sentence(&self, rule: RuleId, options: &[i32]) -> String {
        let parts = self.rules[rule].sentence.iter().map(|part| match part {
            TextPart::Plain(plain) => plain.clone(),
            TextPart::Value(value, unit) => {
                let number = match value.kind {
                    ExprKind::Option(option) => options[option.index()],
                    ExprKind::Constant(number) => number,
                    _ => super::types::NONE,
                };
                self.show_plain(number, &value.ty, *unit)
            }
        });
        parts.collect()
    }

    /// A value whose words depend on neither the track nor the seats.
    pub fn show_plain(
        &self,
        value: i32,
        ty: &super::types::Type,
        unit: Option<super::types::UnitId>,
    ) -> String {
        use super::types::{NONE, Type};
        match (ty, unit) {
            _ if value == NONE => "none".to_owned(),
            (Type::Truth, _) => if value > 0 { "yes" } else { "no" }.to_owned(),
            (Type::Row(table), _) => self.tables[*table].labels[value as usize].clone(),
            (Type::Die(_), _) => self.dice[value as usize].label.clone(),
            (_, Some(unit)) => self.units[unit].show(value),
            _ => value.to_string(),
        }
    }
}

fn conditions_in<'a>(block: &'a Block, found: &mut Vec<&'a Condition>) {
    for statement in block {
        match &statement.kind {
            StatementKind::Hook(hook) => found.push(&hook.condition),
            StatementKind::Choose(choice) => found.extend(&choice.forbids),
            StatementKind::Menu(menu) => found.extend(menu.entries.iter().flat_map(|entry| &entry.forbids)),
            _ => {}
        }
        statement.blocks().into_iter().for_each(|inner| conditions_in(inner, found));
    }
}
