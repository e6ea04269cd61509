//! Reads the declarations that make up a file.

use super::Rule;
use super::nodes::Node;
use super::reader::{Fillers, Parts, Read, Reader, Readers};
use super::tree::{self, FormulaKind, Holder, Item, ItemKind, MemberKind, Mode, Name, Visibility};
use crate::diagnostic::words;

pub(super) const DECLARATIONS: Readers<ItemKind> = &[
    (Rule::language, |this, parts| Ok(ItemKind::Language(this.number(parts.need(Rule::number))?))),
    (Rule::game, |this, parts| {
        Ok(ItemKind::Game { title: this.plain_text(parts.need(Rule::text))?, extends: this.label(parts)? })
    }),
    (Rule::companion, |this, parts| {
        let make = if parts.has(Rule::k_of) { ItemKind::CompanionOf } else { ItemKind::Companion };
        this.plain_text(parts.need(Rule::text)).map(make)
    }),
    (Rule::about, |this, parts| this.plain_text(parts.need(Rule::text)).map(ItemKind::About)),
    (Rule::players, |this, parts| this.players(parts).map(ItemKind::Players)),
    (Rule::track, |this, parts| this.plain_text(parts.need(Rule::text)).map(ItemKind::Track)),
    (Rule::option, |this, parts| this.option(parts).map(ItemKind::Option)),
    (Rule::unit, |this, parts| this.unit(parts).map(ItemKind::Unit)),
    (Rule::mark, |this, parts| this.mark(parts).map(ItemKind::Mark)),
    (Rule::die, |this, parts| this.die(parts).map(ItemKind::Die)),
    (Rule::table, |this, parts| this.table(parts).map(ItemKind::Table)),
    (Rule::pile, |this, parts| this.pile(parts).map(ItemKind::Pile)),
    (Rule::piece, |this, parts| this.piece(parts).map(ItemKind::Piece)),
    (Rule::player_fields, |this, parts| Ok(ItemKind::Holder(Holder::Player, this.members(parts)?))),
    (Rule::state_fields, |this, parts| Ok(ItemKind::Holder(Holder::State, this.members(parts)?))),
    (Rule::square_fields, |this, parts| Ok(ItemKind::Holder(Holder::Square, this.members(parts)?))),
    (Rule::define, |this, parts| this.define(parts).map(ItemKind::Define)),
    (Rule::action, |this, parts| this.action(parts).map(ItemKind::Action)),
    (Rule::route, |this, parts| this.route(parts).map(ItemKind::Route)),
    (Rule::named_rule, |this, parts| this.rule(parts).map(ItemKind::Rule)),
    (Rule::qualifying, |this, parts| {
        this.formula(Parts::of(parts.need(Rule::when)).need(Rule::formula)).map(ItemKind::Qualifying)
    }),
    (Rule::figure, |this, parts| this.figure(parts).map(ItemKind::Figure)),
    (Rule::race_order, |this, parts| this.keys(parts.need(Rule::keys)).map(ItemKind::RaceOrder)),
    (Rule::rank, |this, parts| this.rank(parts).map(ItemKind::Rank)),
    (Rule::score, |this, parts| this.valuation(parts).map(ItemKind::Score)),
    (Rule::team, |this, parts| this.valuation(parts).map(ItemKind::Team)),
    (Rule::goal, |this, parts| {
        Ok(ItemKind::Teaching(tree::Teaching::Goal(this.text(parts.need(Rule::text))?)))
    }),
    (Rule::explain, |this, parts| this.explain(parts).map(ItemKind::Teaching)),
    (Rule::prefer, |this, parts| this.valuation(parts).map(ItemKind::Prefer)),
    (Rule::example, |this, parts| this.example(parts).map(ItemKind::Example)),
    (Rule::drop_rule, |this, parts| Ok(ItemKind::DropRule(this.name(parts.need(Rule::name))))),
    (Rule::drop_option, |this, parts| Ok(ItemKind::DropOption(this.name(parts.need(Rule::name))))),
];

pub(super) const MARK_TRAITS: Fillers<tree::Mark> = &[
    (Rule::between_rows, |_, _, mark| {
        mark.is_between_rows = true;
        Ok(())
    }),
    (Rule::colour_trait, |this, parts, mark| {
        mark.colour = this.label(parts)?.or_else(|| this.next_name(parts));
        Ok(())
    }),
    (Rule::style_trait, |this, parts, mark| {
        mark.style = this.next_name(parts);
        Ok(())
    }),
    (Rule::sign_trait, |this, parts, mark| {
        mark.sign = this.label(parts)?;
        Ok(())
    }),
    (Rule::means_trait, |this, parts, mark| {
        mark.role = this.next_name(parts);
        Ok(())
    }),
    (Rule::bounds, |this, parts, mark| {
        mark.bounds = Some(this.bounds(parts)?);
        Ok(())
    }),
    (Rule::shown_as, |this, parts, mark| {
        mark.unit = this.next_name(parts);
        Ok(())
    }),
];

impl Reader {
    pub fn item(&mut self, node: Node<'_>) -> Read<Item> {
        self.check_lengths(node)?;
        let mut parts = Parts::of(node);
        let mode = if parts.has(Rule::k_replace) {
            Mode::Replace
        } else if parts.has(Rule::k_extend) {
            Mode::Extend
        } else {
            Mode::New
        };
        let declaration = parts.rest().remove(0);
        let kind = self.read(DECLARATIONS, declaration)?;
        Ok(Item { mode, kind, span: declaration.first_child().span(), whole: node.span() })
    }

    fn unit(&self, parts: &mut Parts<'_>) -> Read<tree::Unit> {
        Ok(tree::Unit {
            name: self.name(parts.need(Rule::name)),
            times: self.number(parts.need(Rule::number))?,
            per: parts.take(Rule::number).map_or(Ok(1), |node| self.number(node))?,
            symbol: self.plain_text(parts.need(Rule::text))?,
        })
    }

    fn die(&mut self, parts: &mut Parts<'_>) -> Read<tree::Die> {
        Ok(tree::Die {
            name: self.name(parts.need(Rule::name)),
            faces: self.chain(parts.need(Rule::chain))?,
            by: self.next_name(parts),
            label: self.label(parts)?,
            colour: match parts.take(Rule::colour_trait).map(Parts::of) {
                Some(mut parts) => self.label(&mut parts)?.or_else(|| self.next_name(&mut parts)),
                None => None,
            },
        })
    }

    fn define(&mut self, parts: &mut Parts<'_>) -> Read<tree::Define> {
        Ok(tree::Define {
            name: self.name(parts.need(Rule::name)),
            parameters: self.parameters(parts),
            body: self.formula(parts.need(Rule::formula))?,
        })
    }

    fn action(&mut self, parts: &mut Parts<'_>) -> Read<tree::Action> {
        Ok(tree::Action {
            is_quiet: parts.has(Rule::k_quiet),
            name: self.name(parts.need(Rule::name)),
            parameters: self.parameters(parts),
            body: self.block(parts.need(Rule::block))?,
        })
    }

    fn figure(&mut self, parts: &mut Parts<'_>) -> Read<tree::Figure> {
        Ok(tree::Figure {
            name: self.name(parts.need(Rule::name)),
            formula: self.formula(parts.need(Rule::formula))?,
            label: self.label(parts)?,
            unit: self.name_in(parts, Rule::shown_as),
        })
    }

    fn explain(&mut self, parts: &mut Parts<'_>) -> Read<tree::Teaching> {
        let Some(first) = self.next_name(parts) else {
            let heading = self.plain_text(parts.need(Rule::text))?;
            let steps = parts.all(Rule::text).into_iter().map(|step| self.text(step));
            return Ok(tree::Teaching::Steps { heading, steps: steps.collect::<Read<_>>()? });
        };
        let (owner, name) = match parts.take(Rule::word) {
            Some(word) => (Some(first), self.name(word)),
            None => (None, first),
        };
        Ok(tree::Teaching::Meaning { owner, name, text: self.text(parts.need(Rule::text))? })
    }

    fn rank(&mut self, parts: &mut Parts<'_>) -> Read<tree::Rank> {
        Ok(tree::Rank {
            name: self.name(parts.need(Rule::name)),
            among: self.chain(parts.need(Rule::chain))?,
            keys: self.keys(parts.need(Rule::keys))?,
        })
    }

    pub fn players(&self, parts: &mut Parts<'_>) -> Read<tree::Players> {
        let span = parts.whole.span();
        let fewest = self.number(parts.need(Rule::number))?;
        let most = parts.take(Rule::number).map_or(Ok(fewest), |node| self.number(node))?;
        let usual = parts.take(Rule::usual).map(|node| self.number(node.first_child())).transpose()?;
        Ok(tree::Players { fewest, most, usual, span })
    }

    fn option(&self, parts: &mut Parts<'_>) -> Read<tree::GameOption> {
        let number = parts.take(Rule::signed).map(|node| self.signed(node)).transpose()?;
        Ok(tree::GameOption {
            name: self.name(parts.need(Rule::name)),
            default: number.unwrap_or(i32::from(parts.has(Rule::k_true))),
            is_switch: number.is_none(),
            bounds: parts.take(Rule::bounds).map(|node| self.bounds(&mut Parts::of(node))).transpose()?,
            label: self.label(parts)?,
            meaning: self.name_in(parts, Rule::means_trait),
        })
    }

    fn bounds(&self, parts: &mut Parts<'_>) -> Read<(i32, i32)> {
        let low = self.signed(parts.need(Rule::signed))?;
        let high = self.signed(parts.need(Rule::signed))?;
        if low > high {
            return Err(self
                .error(parts.whole.span(), "the smaller number comes first")
                .hint(format!("write `from {high} to {low}`")));
        }
        Ok((low, high))
    }

    fn mark(&mut self, parts: &mut Parts<'_>) -> Read<tree::Mark> {
        let mut mark = tree::Mark {
            name: self.name(parts.need(Rule::name)),
            kind: self.next_name(parts),
            label: self.label(parts)?,
            colour: None,
            style: None,
            sign: None,
            role: None,
            is_between_rows: false,
            bounds: None,
            unit: None,
        };
        self.fill(MARK_TRAITS, parts, &mut mark)?;
        Ok(mark)
    }

    fn table(&mut self, parts: &mut Parts<'_>) -> Read<tree::Table> {
        let name = self.name(parts.need(Rule::name));
        let mut lines = parts.all(Rule::table_row).into_iter();
        let headings = match lines.next() {
            Some(line) => {
                self.cells(line)?.iter().map(|cell| self.cell_name(cell, "heading")).collect::<Read<_>>()?
            }
            None => Vec::new(),
        };
        let Some((first, columns)) =
            headings.split_first().filter(|(first, _)| first.text.eq_ignore_ascii_case("name"))
        else {
            return Err(self
                .error(headings.first().unwrap_or(&name).span, "a table's first column must be `name`")
                .hint("begin with a line of headings, like `| name | speed |`"));
        };
        let mut rows = Vec::new();
        for line in lines {
            let span = line.span();
            let mut cells = self.cells(line)?;
            if cells.len() != headings.len() {
                let has = words::count(cells.len(), "cell");
                let needs = words::count(headings.len(), "heading");
                return Err(self
                    .error(span, format!("this row has {has}, but the table has {needs}"))
                    .hint("give it one cell under each heading; a cell may be empty"));
            }
            rows.push(tree::Row { name: self.cell_name(&cells.remove(0), &first.text)?, cells });
        }
        Ok(tree::Table { name, columns: columns.to_vec(), rows })
    }

    fn cells(&mut self, line: Node<'_>) -> Read<Vec<tree::Formula>> {
        let cells = Parts::of(line).all(Rule::cell).into_iter().map(|cell| {
            let span = cell.span();
            self.next_chain(&mut Parts::of(cell))?.map_or_else(|| self.node(span, FormulaKind::None), Ok)
        });
        cells.collect()
    }

    fn cell_name(&self, cell: &tree::Formula, what: &str) -> Read<Name> {
        let FormulaKind::Name(text) = &cell.kind else {
            return Err(self
                .error(cell.span, format!("a {what} is one word that begins with a letter"))
                .hint("such as `top_gear`; what players should read can go in a column called `label`"));
        };
        Ok(Name { text: text.clone(), span: cell.span })
    }

    fn pile(&mut self, parts: &mut Parts<'_>) -> Read<tree::Pile> {
        Ok(tree::Pile {
            visibility: visibility(parts),
            name: self.name(parts.need(Rule::name)),
            is_ordered: parts.has(Rule::k_ordered),
            is_quiet: parts.has(Rule::k_quiet),
            table: self.name(parts.need(Rule::name)),
            by: self.next_chain(parts)?,
            refill: self.name_in(parts, Rule::refill),
            label: self.label(parts)?,
        })
    }

    fn piece(&mut self, parts: &mut Parts<'_>) -> Read<tree::Piece> {
        let count = if let Some(node) = parts.take(Rule::how_many) {
            Some(tree::PieceCount::Each(self.chain(node.first_child())?))
        } else {
            parts.take(Rule::per_row).map(Parts::of).map(|mut parts| tree::PieceCount::PerRow {
                table: self.name(parts.need(Rule::name)),
                each: parts.has(Rule::k_each),
            })
        };
        if let Some(second) = parts.take(Rule::how_many).or_else(|| parts.take(Rule::per_row)) {
            return Err(self
                .error(second.span(), "the number of pieces is given twice")
                .hint("keep one of them"));
        }
        let name = self.name(parts.need(Rule::name));
        let plural = self.name_in(parts, Rule::plural);
        let shape = self.name_in(parts, Rule::shape);
        let rivals = parts.take(Rule::rivals).map(|node| self.chain(node.first_child())).transpose()?;
        let stacks = parts.has(Rule::k_stacking);
        Ok(tree::Piece { name, plural, shape, count, rivals, stacks, members: self.members(parts)? })
    }

    fn members(&mut self, parts: &mut Parts<'_>) -> Read<Vec<tree::Member>> {
        let members =
            parts.take(Rule::fields).map(|fields| Parts::of(fields).all(Rule::member)).unwrap_or_default();
        let members = members.into_iter().map(Parts::of).map(|mut parts| {
            let kind = match parts.take(Rule::pile) {
                Some(pile) => MemberKind::Pile(self.pile(&mut Parts::of(pile))?),
                None => MemberKind::Field(tree::Field {
                    visibility: visibility(&mut parts),
                    ..self.field(parts.need(Rule::field))?
                }),
            };
            Ok(tree::Member { replaces: parts.has(Rule::k_replace), kind })
        });
        members.collect()
    }

    pub fn field(&mut self, node: Node<'_>) -> Read<tree::Field> {
        let parts = &mut Parts::of(node);
        Ok(tree::Field {
            name: self.name(parts.need(Rule::name)),
            visibility: Visibility::Open,
            kind: self.next_name(parts),
            is_list: parts.has(Rule::k_list),
            start: self.chain(parts.need(Rule::chain))?,
            label: self.label(parts)?,
            unit: self.name_in(parts, Rule::shown_as),
        })
    }

    pub fn parameters(&self, parts: &mut Parts<'_>) -> Vec<Name> {
        parts.take(Rule::parameters).map(|node| self.names(&mut Parts::of(node))).unwrap_or_default()
    }

    pub fn names(&self, parts: &mut Parts<'_>) -> Vec<Name> {
        parts.all(Rule::name).into_iter().map(|node| self.name(node)).collect()
    }

    fn valuation(&mut self, parts: &mut Parts<'_>) -> Read<tree::Valuation> {
        let subject = self.name(parts.need(Rule::name));
        let action = self.next_name(parts);
        Ok(tree::Valuation { subject, action, formula: self.formula(parts.need(Rule::formula))? })
    }
}

fn visibility(parts: &mut Parts<'_>) -> Visibility {
    if parts.has(Rule::k_hidden) {
        Visibility::Hidden
    } else if parts.has(Rule::k_secret) {
        Visibility::Secret
    } else {
        Visibility::Open
    }
}
