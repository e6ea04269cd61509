//! Checks what a game is made of: players, options, units, tables and dice.

use std::collections::btree_map::Entry;

use super::checker::{Checker, Frame, Global, Place};
use super::code::ExprKind;
use super::model::{Column, Die, GameOption, Table, Unit};
use super::types::{DieId, NONE, OptionId, TableId, Type};
use crate::diagnostic::words;
use crate::limits;
use crate::syntax::tree::{self, Item, ItemKind, Name};

impl<'a> Checker<'a> {
    /// Each pass needs only what the passes before it have declared, so the order in the file does not matter.
    pub fn declarations(&mut self, items: &'a [Item]) {
        for item in items {
            self.declare_name(item);
        }
        if self.model.players.most == 0
            && let Some(title) = items.iter().find(|item| matches!(item.kind, ItemKind::Game { .. }))
        {
            self.fail(
                title.span,
                "the game does not say how many can play",
                "add a line like `players 2 to 6`",
            );
        }
        for item in items {
            match &item.kind {
                ItemKind::Mark(mark) => self.mark(mark),
                ItemKind::Die(die) => self.die(die),
                _ => {}
            }
        }
        let tables = items
            .iter()
            .filter_map(|item| if let ItemKind::Table(table) = &item.kind { Some(table) } else { None });
        for (index, table) in tables.enumerate() {
            self.cells(TableId::at(index), table);
        }
        let dice = items
            .iter()
            .filter_map(|item| if let ItemKind::Die(die) = &item.kind { Some(die) } else { None });
        for (index, die) in dice.enumerate() {
            self.die_weights(DieId::at(index), die);
        }
        self.holders(items);
    }

    fn declare_name(&mut self, item: &'a Item) {
        match &item.kind {
            ItemKind::Game { title, .. } => self.model.title.clone_from(&title.text),
            ItemKind::About(about) => self.model.about = Some(about.text.clone()),
            ItemKind::Track(track) => self.model.track = Some(track.clone()),
            ItemKind::Players(players) => self.players(*players),
            ItemKind::Option(option) => self.option(option),
            ItemKind::Unit(unit) => self.unit(unit),
            ItemKind::Table(table) => self.table(table),
            ItemKind::Piece(piece) => self.kind(piece),
            ItemKind::Define(define) => {
                self.declare(&define.name, Global::Define(self.written.defines.len()));
                self.written.defines.push(define);
            }
            ItemKind::Action(action) => self.declare_action(action),
            ItemKind::Route(route) => self.declare_route(route),
            ItemKind::Prefer(prefer) if prefer.action.is_some() => self.written.advice.push(prefer),
            // These have their turn later, or had it when the variants were merged.
            ItemKind::Language(..)
            | ItemKind::Companion(..)
            | ItemKind::CompanionOf(..)
            | ItemKind::Mark(..)
            | ItemKind::Die(..)
            | ItemKind::Pile(..)
            | ItemKind::Holder(..)
            | ItemKind::Rule(..)
            | ItemKind::Qualifying(..)
            | ItemKind::Figure(..)
            | ItemKind::RaceOrder(..)
            | ItemKind::Rank(..)
            | ItemKind::Score(..)
            | ItemKind::Team(..)
            | ItemKind::Teaching(..)
            | ItemKind::Prefer(..)
            | ItemKind::Example(..)
            | ItemKind::DropRule(..)
            | ItemKind::DropOption(..) => {}
        }
    }

    pub fn declare(&mut self, name: &Name, meaning: Global) {
        if let Entry::Vacant(entry) = self.globals.entry(name.text.clone()) {
            entry.insert(meaning);
        } else {
            self.fail(
                name.span,
                format!("two things are called `{}`", name.text),
                "give one of them another name",
            );
        }
    }

    fn players(&mut self, players: tree::Players) {
        let tree::Players { fewest, most, usual, span } = players;
        if fewest < 1 || most > limits::PLAYERS as i32 {
            self.fail(
                span,
                "this many cannot play",
                format!("a game is for 1 to {} players", limits::PLAYERS),
            );
        } else if fewest > most {
            self.fail(span, "the smaller number comes first", format!("write `players {most} to {fewest}`"));
        } else if usual.is_some_and(|usual| !(fewest..=most).contains(&usual)) {
            self.fail(
                span,
                "the usual number of players cannot play",
                format!("pick one from {fewest} to {most}"),
            );
        }
        self.model.players = tree::Players { most: most.max(1), ..players };
    }

    fn option(&mut self, option: &tree::GameOption) {
        let bounds = (!option.is_switch).then(|| option.bounds.unwrap_or((NONE + 1, i32::MAX)));
        if let Some((low, high)) = bounds.filter(|(low, high)| !(low..=high).contains(&&option.default)) {
            let message =
                format!("`{}` starts at {}, outside its own range", option.name.text, option.default);
            self.fail(
                option.name.span,
                message,
                format!("start it between {low} and {high}, or widen the range"),
            );
        }
        let counts_laps =
            self.one_of(option.meaning.as_ref(), "meaning for an option", &[("laps", ())]).is_some();
        if counts_laps && option.is_switch {
            self.fail(
                option.name.span,
                "laps are counted with a number",
                "write it like `option laps = 3 from 1 to 30`",
            );
        }
        self.declare(&option.name, Global::Option(OptionId::at(self.model.options.len())));
        self.model.options.push(GameOption {
            name: option.name.text.clone(),
            label: label(option.label.as_ref(), &option.name),
            default: option.default,
            bounds,
            counts_laps,
            span: option.name.span,
        });
    }

    fn unit(&mut self, unit: &tree::Unit) {
        if unit.per == 0 {
            self.fail(unit.name.span, "this unit divides by zero", "for hundredths, write `1 / 100`");
        }
        let (name, symbol) = (unit.name.text.clone(), unit.symbol.text.clone());
        self.model.units.push(Unit { name, symbol, times: unit.times, per: unit.per.max(1) });
    }

    fn table(&mut self, table: &tree::Table) {
        let id = TableId::at(self.model.tables.len());
        self.declare(&table.name, Global::Table(id));
        for (index, row) in table.rows.iter().enumerate() {
            let meanings = self.rows.entry(row.name.text.clone()).or_default();
            if meanings.last().is_some_and(|(table, _)| *table == id) {
                let message = format!("`{}` has a row called `{}` already", table.name.text, row.name.text);
                self.fail(row.name.span, message, "for several of a card, add a column such as `copies`");
            } else {
                meanings.push((id, index));
            }
        }
        let rows: Vec<String> = table.rows.iter().map(|row| row.name.text.clone()).collect();
        let labels = rows.iter().map(|name| name.replace('_', " ")).collect();
        self.model.tables.push(Table { name: table.name.text.clone(), rows, labels, columns: Vec::new() });
    }

    fn cells(&mut self, id: TableId, table: &tree::Table) {
        for (index, heading) in table.columns.iter().enumerate() {
            if heading.text == "name" || table.columns[..index].iter().any(|other| other.text == heading.text)
            {
                self.fail(heading.span, format!("two columns are called `{}`", heading.text), "rename one");
            }
            let mut column = Column { name: heading.text.clone(), ty: Type::Nothing, cells: Vec::new() };
            for (at, row) in table.rows.iter().enumerate() {
                let frame = Frame::pure(Place::Constant, "a table's cell");
                let cell = self.within(frame, |this| this.value_like(&row.cells[index], &column.ty));
                match column.ty.join(&cell.ty) {
                    Some(ty) => column.ty = ty,
                    None => {
                        let (is, above) = (self.model.describe(&cell.ty), self.model.describe(&column.ty));
                        let message = format!("this cell is {is}, but the one above is {above}");
                        self.fail(cell.span, message, "a column holds one kind of value");
                    }
                }
                if let (ExprKind::Text(text), "label") = (&cell.kind, heading.text.as_str()) {
                    self.model.tables[id].labels[at].clone_from(text);
                }
                column.cells.push(cell);
            }
            self.model.tables[id].columns.push(column);
        }
    }

    fn die(&mut self, die: &tree::Die) {
        let mut faces =
            self.within(Frame::pure(Place::Constant, "a die's faces"), |this| this.list(&die.faces));
        if !matches!(faces.ty.item(), Type::Number | Type::Row(_) | Type::Unknown) {
            faces = self.fail(
                faces.span,
                "a die shows numbers, or the rows of a table",
                "such as `1 to 6` or `[2, 3, 3, 4]`",
            );
        }
        self.declare(&die.name, Global::Die(DieId::at(self.model.dice.len())));
        let label =
            die.label.as_ref().map_or_else(|| die.name.text.replace('_', " "), |label| label.text.clone());
        let colour = self.colour(die.colour.as_ref());
        self.model.dice.push(Die { name: die.name.text.clone(), label, colour, faces, by: None });
    }

    fn die_weights(&mut self, id: DieId, die: &tree::Die) {
        let Some(by) = &die.by else { return };
        match *self.model.dice[id].faces.ty.item() {
            Type::Row(table) => self.model.dice[id].by = self.count_column(table, by),
            Type::Unknown => {}
            _ => drop(self.fail(
                by.span,
                "`by` names a column, so the faces must be a table",
                "such as `Face by copies`",
            )),
        }
    }

    /// The column of a `by`, which says how many there are of each row.
    pub fn count_column(&mut self, table: TableId, name: &Name) -> Option<usize> {
        let table = &self.model.tables[table];
        let Some(at) = table.columns.iter().position(|column| column.name == name.text) else {
            let known = table.columns.iter().map(|column| column.name.clone()).collect();
            let message = format!("`{}` has no column `{}`", table.name, name.text);
            self.fail_name(name, message, known, "add it, with how many there are of each row");
            return None;
        };
        if !table.columns[at].ty.fits(&Type::Number) {
            self.fail(
                name.span,
                format!("`{}` does not hold numbers", name.text),
                "`by` needs how many there are of each row",
            );
        }
        Some(at)
    }
}

/// The author's label, or else the name made readable.
pub(super) fn label(label: Option<&Name>, name: &Name) -> String {
    label.map_or_else(|| words::label_from_name(&name.text), |label| label.text.clone())
}
