//! Carries the difference between two tidy texts of a track over into the text as its author typed it.

use std::collections::{HashMap, HashSet, VecDeque};

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use super::{comments, line_ends};
use crate::diagnostic::Diagnostic;
use crate::track::with_plain_spaces;

/// `typed` says the same as `old`. The result says the same as `new`, and is as much like `typed` as can be.
/// With `keeps_comments`, even a comment on something that has gone stays.
pub(super) fn into_text(
    typed: &str,
    old: &str,
    new: &str,
    keeps_comments: bool,
) -> Result<String, Diagnostic> {
    let parse = |text: &str| {
        text.parse::<DocumentMut>()
            .map_err(|error| Diagnostic::error(format!("the track cannot be changed: {}", error.message())))
    };
    let mut document = parse(typed).or_else(|_| parse(&with_plain_spaces(typed)))?;
    merge_table(document.as_table_mut(), parse(old)?.as_table(), parse(new)?.as_table());
    let text = document.to_string();
    Ok(line_ends::restore(typed, &if keeps_comments { comments::restore(typed, &text) } else { text }))
}

fn merge_table(typed: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike) {
    for (key, _) in old.iter().filter(|(key, _)| !new.contains_key(key)) {
        typed.remove(key);
    }
    let mut previous = None;
    for (key, item) in new.iter() {
        let was = old.get(key).unwrap_or(&Item::None);
        if !is_same(was, item) {
            match typed.get_mut(key) {
                Some(place) => merge_item(place, was, item),
                None => insert_after(typed, previous, new, key),
            }
        }
        if typed.get(key).is_some_and(is_on_a_line) {
            previous = Some(key);
        }
    }
}

fn merge_item(typed: &mut Item, old: &Item, new: &Item) {
    if let Some(new) = new.as_array_of_tables() {
        let old = old.as_array_of_tables().cloned().unwrap_or_default();
        match typed.as_array_mut() {
            Some(list) => merge_inline_list(list, &old, new),
            None => {
                let list = std::mem::take(typed).into_array_of_tables().unwrap_or_default();
                *typed = Item::ArrayOfTables(merge_list(list, &old, new));
            }
        }
    } else if let (Some(table), Some(new)) = (typed.as_table_like_mut(), new.as_table_like()) {
        let keys = |table: &dyn TableLike| table.iter().map(|(key, _)| key.to_owned()).collect::<Vec<_>>();
        let before = keys(table);
        merge_table(table, old.as_table_like().unwrap_or(&Table::new()), new);
        let has_other_keys = keys(table) != before;
        // The space before the closing brace belongs to the last value, which may be another one now.
        if let Some(inline) = typed.as_inline_table_mut().filter(|_| has_other_keys)
            && !is_on_several_lines(inline.clone().into())
        {
            inline.fmt();
        }
    } else if let (Some(value), Some(new)) = (typed.as_value_mut(), new.as_value()) {
        merge_value(value, old.as_value(), new);
    } else {
        *typed = unplaced(new.clone());
    }
}

fn merge_value(typed: &mut Value, old: Option<&Value>, new: &Value) {
    let keeps_layout = |list: &Array, new: &Array| list.len() == new.len() || has_comments(list);
    match (&mut *typed, old, new) {
        (Value::Array(list), Some(Value::Array(old)), Value::Array(new))
            if list.len() == old.len() && keeps_layout(list, new) =>
        {
            merge_array(list, old, new);
        }
        _ => {
            let decor = typed.decor().clone();
            *typed = new.clone();
            *typed.decor_mut() = decor;
        }
    }
}

/// Items are added or removed after those that are unchanged, and then each that differs is set.
fn merge_array(typed: &mut Array, old: &Array, new: &Array) {
    let mut old: Vec<&Value> = old.iter().collect();
    let at = old.iter().zip(new).take_while(|(old, new)| is_same_value(old, new)).count();
    while old.len() > new.len() {
        old.remove(at);
        typed.remove(at);
    }
    for (index, added) in new.iter().enumerate().skip(at).take(new.len() - old.len()) {
        old.insert(index, added);
        typed.insert(index, added.clone());
    }
    for ((value, old), new) in typed.iter_mut().zip(old).zip(new) {
        if !is_same_value(old, new) {
            merge_value(value, Some(old), new);
        }
    }
}

/// For each entry of `new`, its position in `old`. An entry is known by its name, a link by its ends, a decoration by
/// its place on the board, and one in which that has changed by its place in the list.
fn origins(old: &ArrayOfTables, new: &ArrayOfTables) -> Vec<Option<usize>> {
    let identity = |table: &Table| {
        let keys = if table.contains_key("name") { &["name"][..] } else { &["from", "to", "at"] };
        keys.iter().map(|key| table.get(key).map(Item::to_string)).collect::<Vec<_>>()
    };
    let mut places: HashMap<_, VecDeque<usize>> = HashMap::new();
    for (index, table) in old.iter().enumerate() {
        places.entry(identity(table)).or_default().push_back(index);
    }
    let known: Vec<_> = new.iter().map(|table| places.get_mut(&identity(table))?.pop_front()).collect();
    let unclaimed: HashSet<usize> = places.into_values().flatten().collect();
    known.into_iter().enumerate().map(|(index, known)| known.or(unclaimed.get(&index).copied())).collect()
}

fn merge_list(typed: ArrayOfTables, old: &ArrayOfTables, new: &ArrayOfTables) -> ArrayOfTables {
    let mut positions: VecDeque<_> = typed.iter().map(Table::position).collect();
    let mut unclaimed: Vec<Option<(Table, &Table)>> = typed.into_iter().zip(old).map(Some).collect();
    let merged = origins(old, new).into_iter().zip(new).map(|(origin, new)| {
        let mut table = match origin.and_then(|origin| unclaimed.get_mut(origin)?.take()) {
            Some((mut table, old)) => {
                merge_table(&mut table, old, new);
                table
            }
            None => new.clone(),
        };
        unplace(&mut table);
        table.set_position(positions.pop_front().flatten());
        table
    });
    merged.collect()
}

/// The same for entries that are written in braces within one list, such as `section = [{ ... }, { ... }]`.
fn merge_inline_list(typed: &mut Array, old: &ArrayOfTables, new: &ArrayOfTables) {
    let entries: Vec<Value> = typed.iter().cloned().collect();
    let (old_entries, is_spread): (Vec<&Table>, _) =
        (old.iter().collect(), is_on_several_lines(typed.clone().into()));
    let trailing = typed.trailing().clone();
    typed.clear();
    for (origin, new) in origins(old, new).into_iter().zip(new) {
        let entry = match origin.and_then(|origin| Some((entries.get(origin)?.clone(), old_entries[origin])))
        {
            Some((Value::InlineTable(mut entry), old)) => {
                merge_table(&mut entry, old, new);
                Value::InlineTable(entry)
            }
            _ => Value::from(new.clone().into_inline_table())
                .decorated(if is_spread { "\n  " } else { " " }, ""),
        };
        typed.push_formatted(entry);
    }
    typed.set_trailing(trailing);
}

/// Copies `key` from `new` to the line after `previous`.
fn insert_after(typed: &mut dyn TableLike, previous: Option<&str>, new: &dyn TableLike, key: &str) {
    let Some((key, item)) = new.get_key_value(key) else { return };
    let mut keys: Vec<_> = typed.iter().filter_map(|(name, _)| typed.key(name).cloned()).collect();
    let after_previous = keys.iter().position(|key| previous == Some(key.get())).map_or(0, |index| index + 1);
    let later = if is_on_a_line(item) { keys.split_off(after_previous) } else { Vec::new() };
    let later: Vec<_> = later.into_iter().filter_map(|key| Some((typed.remove(&key)?, key))).collect();
    typed.insert(key, unplaced(item.clone()));
    for (item, key) in later {
        typed.entry_format(&key).or_insert(item);
    }
}

/// Whether it is written as `key = value`, rather than under a heading.
fn is_on_a_line(item: &Item) -> bool {
    item.is_value() || item.as_table().is_some_and(Table::is_dotted)
}

/// A table with no position of its own is written after the one before it.
fn unplace(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        *item = unplaced(std::mem::take(item));
    }
}

fn unplaced(mut item: Item) -> Item {
    match &mut item {
        Item::Table(table) => unplace(table),
        Item::ArrayOfTables(list) => list.iter_mut().for_each(unplace),
        _ => {}
    }
    item
}

fn is_on_several_lines(value: Value) -> bool {
    value.decorated("", "").to_string().contains('\n')
}

/// A track's arrays hold only numbers, so a `#` within one begins a comment.
fn has_comments(list: &Array) -> bool {
    Value::from(list.clone()).decorated("", "").to_string().contains('#')
}

fn is_same(old: &Item, new: &Item) -> bool {
    match (old, new) {
        (Item::Value(old), Item::Value(new)) => is_same_value(old, new),
        (Item::Table(old), Item::Table(new)) => is_same_table(old, new),
        (Item::ArrayOfTables(old), Item::ArrayOfTables(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_same_table(old, new))
        }
        _ => false,
    }
}

fn is_same_table(old: &dyn TableLike, new: &dyn TableLike) -> bool {
    old.len() == new.len() && old.iter().all(|(key, old)| new.get(key).is_some_and(|new| is_same(old, new)))
}

fn is_same_value(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::String(old), Value::String(new)) => old.value() == new.value(),
        (Value::Integer(old), Value::Integer(new)) => old.value() == new.value(),
        (Value::Float(old), Value::Float(new)) => old.value() == new.value(),
        (Value::Boolean(old), Value::Boolean(new)) => old.value() == new.value(),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_same_value(old, new))
        }
        (Value::InlineTable(old), Value::InlineTable(new)) => is_same_table(old, new),
        _ => false,
    }
}
