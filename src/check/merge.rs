//! Applies each variant's `replace`, `extend` and `drop` to the game beneath it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::checker::MOST_ERRORS;
use crate::diagnostic::{Diagnostic, Location, Source};
use crate::limits;
use crate::syntax::tree::{self, Holder, Item, ItemKind, Member, Mode, Name, Route, Span, Table};

/// One game's declarations, with its variants' changes made.
pub(super) struct Merged {
    pub items: Vec<Item>,
    pub errors: Vec<Diagnostic>,
}

/// Declarations clash only within a family: a rule and a mark may share a name, but an option and a die may not.
type Identity = (&'static str, String);

/// `items` are in the order of their files, the base game's first.
pub(super) fn merge(sources: &[Arc<Source>], items: Vec<Item>) -> Result<Merged, Diagnostic> {
    let mut merger = Merger { sources, items: Vec::new(), index: BTreeMap::new(), errors: Vec::new() };
    let mut declared = 0;
    for item in items {
        declared += size(&item.kind);
        if declared > limits::DECLARATIONS {
            let message = format!("a game can declare {} things at most", limits::DECLARATIONS);
            return Err(merger.error(item.span, message).hint("rows of a table do not count: use one"));
        }
        if merger.errors.len() < MOST_ERRORS {
            merger.apply(item);
        }
    }
    Ok(Merged { items: merger.items.into_iter().flatten().collect(), errors: merger.errors })
}

fn size(kind: &ItemKind) -> usize {
    1 + match kind {
        ItemKind::Table(table) => table.columns.len(),
        ItemKind::Piece(tree::Piece { members, .. }) | ItemKind::Holder(_, members) => members.len(),
        ItemKind::Route(route) => route.counters.len(),
        ItemKind::Rule(rule) => rule.hooks.len(),
        _ => 0,
    }
}

/// Who the declaration is, and the name to point at.
fn identify(item: &Item) -> Option<(Identity, Span)> {
    let named = |family, name: &Name| Some(((family, name.text.clone()), name.span));
    let only = |word: &str| Some((("", word.to_owned()), item.span));
    match &item.kind {
        ItemKind::Option(tree::GameOption { name, .. })
        | ItemKind::Die(tree::Die { name, .. })
        | ItemKind::Table(Table { name, .. })
        | ItemKind::Pile(tree::Pile { name, .. })
        | ItemKind::Piece(tree::Piece { name, .. })
        | ItemKind::Define(tree::Define { name, .. })
        | ItemKind::DropOption(name) => named("value", name),
        ItemKind::Action(tree::Action { name, .. }) | ItemKind::Route(Route { name, .. }) => {
            named("action", name)
        }
        ItemKind::Rule(tree::Rule { name, .. }) | ItemKind::DropRule(name) => named("rule", name),
        ItemKind::Unit(unit) => named("unit", &unit.name),
        ItemKind::Mark(mark) => named("mark", &mark.name),
        ItemKind::Score(score) => only(&format!("score {}", score.subject.text)),
        ItemKind::Team(_) => only("team"),
        ItemKind::Teaching(tree::Teaching::Goal(_)) => only("goal"),
        ItemKind::Teaching(tree::Teaching::Steps { heading, .. }) => named("steps", heading),
        ItemKind::Teaching(tree::Teaching::Meaning { owner, name, .. }) => {
            let owner = owner.as_ref().map(|owner| format!("{}.", owner.text)).unwrap_or_default();
            Some((("meaning", format!("explain {owner}{}", name.text)), name.span))
        }
        ItemKind::Prefer(prefer) => match &prefer.action {
            Some(action) => only(&format!("prefer {} in {}", prefer.subject.text, action.text)),
            None => only(&format!("prefer {}", prefer.subject.text)),
        },
        ItemKind::Holder(Holder::Player, _) => only("player"),
        ItemKind::Holder(Holder::State, _) => only("state"),
        ItemKind::Holder(..) => only("square"),
        ItemKind::Game { .. } => only("game"),
        ItemKind::About(_) => only("about"),
        ItemKind::Players(_) => only("players"),
        ItemKind::Track(_) => only("track"),
        ItemKind::Figure(figure) => named("figure", &figure.name),
        ItemKind::Qualifying(_) => only("qualifying"),
        ItemKind::RaceOrder(_) => only("race_order"),
        ItemKind::Rank(_) => only("rank"),
        ItemKind::Language(_) | ItemKind::Companion(_) | ItemKind::CompanionOf(_) | ItemKind::Example(_) => {
            None
        }
    }
}

struct Merger<'a> {
    sources: &'a [Arc<Source>],
    /// A dropped item leaves a gap, so that `index` stays true.
    items: Vec<Option<Item>>,
    index: BTreeMap<Identity, usize>,
    errors: Vec<Diagnostic>,
}

impl Merger<'_> {
    fn error(&self, span: Span, message: String) -> Diagnostic {
        Diagnostic::error(message).at(&self.sources[span.file as usize], span.range())
    }

    fn twice(&self, name: &str, span: Span, first: Span, fix: &str) -> Diagnostic {
        let source = &self.sources[first.file as usize];
        let (line, _) = Location::new(source, first.range()).line_and_column();
        let fix = if first.file == span.file { "keep only one of the two" } else { fix };
        let diagnostic = self.error(span, format!("`{name}` is declared already")).hint(fix);
        diagnostic.note(format!("the first is on line {line} of {}", source.name()))
    }

    fn apply(&mut self, item: Item) {
        let Some((identity, span)) = identify(&item) else { return self.items.push(Some(item)) };
        let name = identity.1.clone();
        let drops = matches!(item.kind, ItemKind::DropRule(_) | ItemKind::DropOption(_));
        let always_there = matches!(item.kind, ItemKind::Holder(..));
        let Some(&at) = self.index.get(&identity) else {
            if (item.mode == Mode::New || always_there) && !drops {
                self.index.insert(identity, self.items.len());
                return self.items.push(Some(item));
            }
            let verb = if drops {
                "drop"
            } else if item.mode == Mode::Replace {
                "replace"
            } else {
                "extend"
            };
            let others = self.index.keys().filter(|other| other.0 == identity.0).map(|other| &other.1);
            let fix = if drops {
                "remove this line".to_owned()
            } else {
                format!("to add a new one, leave out `{verb}`")
            };
            let error =
                self.error(span, format!("there is no `{name}` to {verb}")).hint(fix).suggest(&name, others);
            return self.errors.push(error);
        };
        let Some(mut old) = self.items[at].take() else { return };
        match (item.mode, &item.kind, &old.kind) {
            (_, ItemKind::DropOption(_), ItemKind::Option(_)) | (_, ItemKind::DropRule(_), _) => {
                self.index.remove(&identity);
                return;
            }
            (_, ItemKind::DropOption(_), _) => {
                self.errors.push(
                    self.error(span, format!("`{name}` is not an option")).hint("`replace` it instead"),
                );
            }
            (Mode::New, ..) => {
                let fix = match old.kind {
                    ItemKind::Holder(..) => "to add to it, put `extend` in front",
                    ItemKind::Piece(_) | ItemKind::Table(_) | ItemKind::Route(_) => {
                        "to add to it, put `extend` in front; to start it afresh, `replace`"
                    }
                    _ => "to change it, put `replace` in front",
                };
                self.errors.push(self.twice(&name, span, old.span, fix));
            }
            (Mode::Replace, ..) => old = item,
            (Mode::Extend, ..) => self.extend(&mut old.kind, item.kind, &name, span),
        }
        self.items[at] = Some(old);
    }

    fn extend(&mut self, old: &mut ItemKind, new: ItemKind, name: &str, span: Span) {
        match (old, new) {
            (ItemKind::Holder(_, old), ItemKind::Holder(_, new)) => self.extend_members(old, new),
            (ItemKind::Piece(old), ItemKind::Piece(new)) => {
                old.count = new.count.or(old.count.take());
                old.plural = new.plural.or(old.plural.take());
                old.shape = new.shape.or(old.shape.take());
                old.rivals = new.rivals.or(old.rivals.take());
                old.stacks |= new.stacks;
                self.extend_members(&mut old.members, new.members);
            }
            (ItemKind::Table(old), ItemKind::Table(new)) => self.extend_table(old, new),
            (ItemKind::Route(old), ItemKind::Route(new)) => self.extend_route(old, new),
            _ => self.errors.push(self.error(span, format!("`{name}` cannot be extended like this")).hint(
                "`extend` adds to a piece, a table, a route, `player`, `state` or `square`; try `replace`",
            )),
        }
    }

    fn extend_members(&mut self, old: &mut Vec<Member>, new: Vec<Member>) {
        for member in new {
            if self.errors.len() >= MOST_ERRORS {
                return;
            }
            let name = member.name().clone();
            match (old.iter().position(|other| other.name().text == name.text), member.replaces) {
                (Some(at), true) => old[at] = member,
                (None, false) => old.push(member),
                (Some(at), false) => {
                    let fix = format!("to change it, write `replace` just before `{}`", name.text);
                    self.errors.push(self.twice(&name.text, name.span, old[at].name().span, &fix));
                }
                (None, true) => self.errors.push(
                    self.error(name.span, format!("there is no `{}` to replace", name.text))
                        .suggest(&name.text, old.iter().map(|other| &other.name().text)),
                ),
            }
        }
    }

    /// Adds rows, columns or both. A cell that neither side gives is empty.
    fn extend_table(&mut self, old: &mut Table, new: Table) {
        let empty = tree::Formula { kind: tree::FormulaKind::None, span: new.name.span, depth: 1 };
        let old_width = old.columns.len();
        let mut places = Vec::new();
        for column in new.columns {
            let known = old.columns[..old_width].iter().position(|other| other.text == column.text);
            places.push(known.unwrap_or(old.columns.len()));
            old.columns.extend(known.is_none().then_some(column));
        }
        if (old.rows.len() + new.rows.len()) * old.columns.len() > limits::STATE_NUMBERS {
            old.columns.truncate(old_width);
            return self.errors.push(self.error(new.name.span, "this table would be too large".to_owned()));
        }
        let named: BTreeSet<&str> = new.rows.iter().map(|row| &*row.name.text).collect();
        let known = old.rows.iter().enumerate().filter(|(_, row)| named.contains(&*row.name.text));
        let known: BTreeMap<_, _> = known.map(|(at, row)| (row.name.text.clone(), at)).collect();
        for row in &mut old.rows {
            row.cells.resize(old.columns.len(), empty.clone());
        }
        for row in new.rows {
            let at = known.get(&row.name.text).copied();
            if let Some(at) = at.filter(|_| places.iter().any(|place| *place < old_width)) {
                let fix = "`extend` adds rows or columns; to change a cell, `replace` the table";
                return self.errors.push(self.twice(
                    &row.name.text,
                    row.name.span,
                    old.rows[at].name.span,
                    fix,
                ));
            }
            let at = at.unwrap_or_else(|| {
                old.rows.push(tree::Row { name: row.name, cells: vec![empty.clone(); old.columns.len()] });
                old.rows.len() - 1
            });
            for (place, cell) in places.iter().zip(row.cells) {
                old.rows[at].cells[*place] = cell;
            }
        }
    }

    fn extend_route(&mut self, old: &mut Route, new: Route) {
        let names = |route: &Route| {
            route.parameters.iter().map(|name| name.text.clone()).collect::<Vec<_>>().join(", ")
        };
        if !new.parameters.is_empty() && names(&new) != names(old) {
            let error =
                self.error(new.name.span, "an extended route keeps the names in its brackets".to_owned());
            self.errors.push(error.hint(format!("write `{}({})`", old.name.text, names(old))));
        }
        old.steps = new.steps.or(old.steps.take());
        old.counters.extend(new.counters);
        old.each_step.extend(new.each_step);
        old.at_end.extend(new.at_end);
    }
}
