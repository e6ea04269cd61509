//! The values that a set-up gives to a game's options and house rules, at the table and in the lab.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use chicane::check::{Rules, Setting};
use egui::Ui;

use crate::look::fields::{number_field, page};
use crate::look::widgets::caption;

/// By name. An option that is left alone is not here, and so follows the rules file when that is edited.
pub type Chosen = BTreeMap<String, i32>;

/// The values that it may take. A switch is 0 or 1.
pub fn range(setting: &Setting) -> RangeInclusive<i32> {
    let (low, high) = setting.bounds.unwrap_or((0, 1));
    low..=high
}

/// Drops what the rules no longer allow.
pub fn keep_valid(chosen: &mut Chosen, rules: &Rules) {
    let settings = rules.settings();
    chosen.retain(|name, value| settings.iter().any(|it| it.name == *name && range(it).contains(value)));
}

pub fn form(ui: &mut Ui, chosen: &mut Chosen, rules: &Rules) {
    let settings = rules.settings();
    for group in
        settings[page(ui, settings.len())].chunk_by(|one, other| one.is_house_rule == other.is_house_rule)
    {
        caption(ui, if group[0].is_house_rule { "House rules" } else { "Options" });
        for setting in group {
            let value = chosen.get(&setting.name).copied().unwrap_or(setting.default);
            let changed = match setting.bounds {
                Some(_) => value_field(ui, &setting.label, value, setting),
                None => ui.checkbox(&mut (value != 0), &setting.label).changed().then_some(1 - value),
            };
            match changed {
                Some(value) if value == setting.default => _ = chosen.remove(&setting.name),
                Some(value) => _ = chosen.insert(setting.name.clone(), value),
                None => {}
            }
        }
    }
}

/// A number that this setting may take. Gives the new one when it changes.
pub fn value_field(ui: &mut Ui, label: &str, value: i32, setting: &Setting) -> Option<i32> {
    let (low, high) = range(setting).into_inner();
    number_field(ui, label, value.into(), low.into()..=high.into()).map(|new| new as i32)
}
