//! Reads the declarations that make up a file.

use super::Rule;
use super::reader::{Pair, Parts, Read, Reader, first_child};
use super::tree::{self, FormulaKind, Holder, HookKind, Item, ItemKind, MemberKind, Mode, Name, Visibility};
use crate::diagnostic::words;

impl Reader<'_> {
    pub fn item(&mut self, pair: Pair<'_>) -> Read<Item> {
        let mut outer = Parts::of(pair);
        let mode = match (outer.take(Rule::k_replace), outer.take(Rule::k_extend)) {
            (Some(_), _) => Mode::Replace,
            (_, Some(_)) => Mode::Extend,
            _ => Mode::New,
        };
        let pair = outer.rest().remove(0);
        let span = self.span(&first_child(pair.clone()));
        let parts = &mut Parts::of(pair.clone());
        let kind = match pair.as_rule() {
            Rule::language => ItemKind::Language,
            Rule::game => ItemKind::Game {
                title: self.plain_text(parts.need(Rule::text))?,
                extends: self.label(parts)?,
            },
            Rule::about => ItemKind::About(self.plain_text(parts.need(Rule::text))?),
            Rule::players => ItemKind::Players(self.players(pair)?),
            Rule::track => ItemKind::Track(self.plain_text(parts.need(Rule::text))?),
            Rule::option => ItemKind::Option(self.option(parts)?),
            Rule::unit => ItemKind::Unit(tree::Unit {
                name: self.name(parts.need(Rule::name)),
                times: self.number(parts.need(Rule::number))?,
                per: parts.take(Rule::number).map_or(Ok(1), |pair| self.number(pair))?,
                symbol: self.plain_text(parts.need(Rule::text))?,
            }),
            Rule::mark => ItemKind::Mark(self.mark(parts)?),
            Rule::die => ItemKind::Die(tree::Die {
                name: self.name(parts.need(Rule::name)),
                faces: self.chain(parts.need(Rule::chain))?,
                by: self.next_name(parts),
                label: self.label(parts)?,
            }),
            Rule::table => ItemKind::Table(self.table(parts)?),
            Rule::pile => ItemKind::Pile(self.pile(parts)?),
            Rule::piece => ItemKind::Piece(self.piece(parts)?),
            Rule::holder if parts.has(Rule::k_player) => {
                ItemKind::Holder(Holder::Player, self.members(parts)?)
            }
            Rule::holder if parts.has(Rule::k_state) => ItemKind::Holder(Holder::State, self.members(parts)?),
            Rule::holder => ItemKind::Holder(Holder::Square, self.members(parts)?),
            Rule::define => ItemKind::Define(tree::Define {
                name: self.name(parts.need(Rule::name)),
                parameters: self.parameters(parts),
                body: self.formula(parts.need(Rule::formula))?,
            }),
            Rule::action => ItemKind::Action(tree::Action {
                name: self.name(parts.need(Rule::name)),
                parameters: self.parameters(parts),
                body: self.block(parts.need(Rule::block))?,
            }),
            Rule::route => ItemKind::Route(self.route(parts)?),
            Rule::named_rule => ItemKind::Rule(self.rule(pair)?),
            Rule::race_order => ItemKind::RaceOrder(self.keys(parts.need(Rule::keys))?),
            Rule::rank => ItemKind::Rank(tree::Rank {
                name: self.name(parts.need(Rule::name)),
                among: self.chain(parts.need(Rule::chain))?,
                keys: self.keys(parts.need(Rule::keys))?,
            }),
            Rule::score => ItemKind::Score(self.valuation(parts)?),
            Rule::prefer => ItemKind::Prefer(self.valuation(parts)?),
            Rule::example => ItemKind::Example(self.example(pair)?),
            _ if parts.has(Rule::k_rule) => ItemKind::DropRule(self.name(parts.need(Rule::name))),
            _ => ItemKind::DropOption(self.name(parts.need(Rule::name))),
        };
        Ok(Item { mode, kind, span })
    }

    pub fn players(&self, pair: Pair<'_>) -> Read<tree::Players> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let fewest = self.number(parts.need(Rule::number))?;
        let most = parts.take(Rule::number).map_or(Ok(fewest), |pair| self.number(pair))?;
        let usual = parts.take(Rule::usual).map(|pair| self.number(first_child(pair))).transpose()?;
        Ok(tree::Players { fewest, most, usual, span })
    }

    fn option(&self, parts: &mut Parts<'_>) -> Read<tree::GameOption> {
        let number = parts.take(Rule::signed).map(|pair| self.signed(pair)).transpose()?;
        Ok(tree::GameOption {
            name: self.name(parts.need(Rule::name)),
            default: number.unwrap_or(i32::from(parts.has(Rule::k_true))),
            is_switch: number.is_none(),
            bounds: self.bounds(parts)?,
            label: self.label(parts)?,
        })
    }

    fn bounds(&self, parts: &mut Parts<'_>) -> Read<Option<(i32, i32)>> {
        let Some(pair) = parts.take(Rule::bounds) else { return Ok(None) };
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let (low, high) = (self.signed(parts.need(Rule::signed))?, self.signed(parts.need(Rule::signed))?);
        if low > high {
            return Err(self
                .error(span, "the smaller number comes first")
                .hint(format!("write `from {high} to {low}`")));
        }
        Ok(Some((low, high)))
    }

    fn mark(&self, parts: &mut Parts<'_>) -> Read<tree::Mark> {
        let mut mark = tree::Mark {
            name: self.name(parts.need(Rule::name)),
            kind: self.next_name(parts),
            label: self.label(parts)?,
            colour: None,
            style: None,
            sign: None,
            role: None,
            bounds: None,
            unit: None,
        };
        for pair in parts.all(Rule::mark_trait) {
            let which = first_child(pair.clone()).as_rule();
            let parts = &mut Parts::of(pair);
            let value = self.label(parts)?.or_else(|| self.next_name(parts));
            match which {
                Rule::k_colour => mark.colour = value,
                Rule::k_style => mark.style = value,
                Rule::k_sign => mark.sign = value,
                Rule::k_means => mark.role = value,
                Rule::bounds => mark.bounds = self.bounds(parts)?,
                _ => mark.unit = self.name_in(parts, Rule::shown_as),
            }
        }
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
            let span = self.span(&line);
            let mut cells = self.cells(line)?;
            if cells.len() != headings.len() {
                let (has, needs) =
                    (words::count(cells.len(), "cell"), words::count(headings.len(), "heading"));
                return Err(self
                    .error(span, format!("this row has {has}, but the table has {needs}"))
                    .hint("give it one cell under each heading; a cell may be empty"));
            }
            rows.push(tree::Row { name: self.cell_name(&cells.remove(0), &first.text)?, cells });
        }
        Ok(tree::Table { name, columns: columns.to_vec(), rows })
    }

    fn cells(&mut self, line: Pair<'_>) -> Read<Vec<tree::Formula>> {
        let cells = Parts::of(line).all(Rule::cell).into_iter().map(|cell| {
            let span = self.span(&cell);
            self.next_chain(&mut Parts::of(cell))?.map_or_else(|| self.node(span, FormulaKind::None), Ok)
        });
        cells.collect()
    }

    fn cell_name(&self, cell: &tree::Formula, what: &str) -> Read<Name> {
        match &cell.kind {
            FormulaKind::Name(text) => Ok(Name { text: text.clone(), span: cell.span }),
            _ => Err(self
                .error(cell.span, format!("a {what} is one word that begins with a letter"))
                .hint("such as `top_gear`; what players should read can go in a column called `label`")),
        }
    }

    fn pile(&self, parts: &mut Parts<'_>) -> Read<tree::Pile> {
        let visibility = match (parts.has(Rule::k_hidden), parts.has(Rule::k_secret)) {
            (true, _) => Visibility::Hidden,
            (_, true) => Visibility::Secret,
            _ => Visibility::Open,
        };
        Ok(tree::Pile {
            visibility,
            name: self.name(parts.need(Rule::name)),
            table: self.name(parts.need(Rule::name)),
            by: self.next_name(parts),
            refill: self.name_in(parts, Rule::refill),
            label: self.label(parts)?,
        })
    }

    fn piece(&mut self, parts: &mut Parts<'_>) -> Read<tree::Piece> {
        let count = if let Some(pair) = parts.take(Rule::how_many) {
            Some(tree::PieceCount::Each(self.chain(first_child(pair))?))
        } else {
            parts.take(Rule::per_row).map(Parts::of).map(|mut parts| tree::PieceCount::PerRow {
                table: self.name(parts.need(Rule::name)),
                each: parts.has(Rule::k_each),
            })
        };
        if let Some(second) = parts.take(Rule::how_many).or_else(|| parts.take(Rule::per_row)) {
            return Err(self
                .error(self.span(&second), "the number of pieces is given twice")
                .hint("keep one of them"));
        }
        let (name, plural) = (self.name(parts.need(Rule::name)), self.name_in(parts, Rule::plural));
        Ok(tree::Piece { name, plural, count, members: self.members(parts)? })
    }

    fn members(&mut self, parts: &mut Parts<'_>) -> Read<Vec<tree::Member>> {
        let members =
            parts.take(Rule::fields).map(|fields| Parts::of(fields).all(Rule::member)).unwrap_or_default();
        let members = members.into_iter().map(Parts::of).map(|mut parts| {
            let kind = match parts.take(Rule::pile) {
                Some(pile) => MemberKind::Pile(self.pile(&mut Parts::of(pile))?),
                None => MemberKind::Field(self.field(parts.need(Rule::field))?),
            };
            Ok(tree::Member { replaces: parts.has(Rule::k_replace), kind })
        });
        members.collect()
    }

    fn field(&mut self, pair: Pair<'_>) -> Read<tree::Field> {
        let parts = &mut Parts::of(pair);
        Ok(tree::Field {
            name: self.name(parts.need(Rule::name)),
            kind: self.next_name(parts),
            start: self.chain(parts.need(Rule::chain))?,
            label: self.label(parts)?,
            unit: self.name_in(parts, Rule::shown_as),
        })
    }

    fn parameters(&self, parts: &mut Parts<'_>) -> Vec<Name> {
        parts.take(Rule::parameters).map(|pair| self.names(&mut Parts::of(pair))).unwrap_or_default()
    }

    fn names(&self, parts: &mut Parts<'_>) -> Vec<Name> {
        parts.all(Rule::name).into_iter().map(|pair| self.name(pair)).collect()
    }

    fn route(&mut self, parts: &mut Parts<'_>) -> Read<tree::Route> {
        let (name, parameters) = (self.name(parts.need(Rule::name)), self.parameters(parts));
        let mut route =
            tree::Route { name, parameters, steps: None, counters: Vec::new(), each_step: Vec::new() };
        let mut is_tally = false;
        for pair in parts.rest() {
            match pair.as_rule() {
                Rule::k_tally | Rule::k_note => is_tally = pair.as_rule() == Rule::k_tally,
                Rule::field => route.counters.push((is_tally, self.field(pair)?)),
                Rule::each_step => route.each_step.push(self.block(Parts::of(pair).need(Rule::block))?),
                Rule::steps if route.steps.is_some() => {
                    return Err(self
                        .error(self.span(&pair), "a route has one `steps` line")
                        .hint("keep one of them"));
                }
                Rule::steps => {
                    let parts = &mut Parts::of(pair);
                    let (count, along) = (self.chain(parts.need(Rule::chain))?, self.names(parts));
                    route.steps =
                        Some(tree::Steps { count, along, fewer_if_blocked: parts.has(Rule::k_fewer) });
                }
                _ => {}
            }
        }
        Ok(route)
    }

    fn rule(&mut self, pair: Pair<'_>) -> Read<tree::Rule> {
        let mut parts = Parts::of(pair);
        let optional = parts.take(Rule::k_optional).is_some();
        parts.need(Rule::k_rule);
        let (name, sentence) = (self.name(parts.need(Rule::name)), self.text(parts.need(Rule::text))?);
        let hooks = parts.rest().into_iter().map(|pair| self.hook(pair)).collect::<Read<_>>()?;
        Ok(tree::Rule { name, optional, sentence, hooks })
    }

    fn hook(&mut self, pair: Pair<'_>) -> Read<tree::Hook> {
        let (rule, start) = (pair.as_rule(), self.span(&pair));
        let parts = &mut Parts::of(pair);
        let kind = match (rule, self.label(parts)?) {
            (Rule::forbids, Some(entry)) => HookKind::ForbidsEntry(entry),
            (Rule::forbids, None) => HookKind::Forbids(self.name(parts.need(Rule::name))),
            (Rule::changes, _) => HookKind::Changes(self.name(parts.need(Rule::name))),
            (Rule::instead, _) => HookKind::Instead,
            _ => HookKind::After,
        };
        let target = self.name(parts.need(Rule::name));
        let when = parts
            .take(Rule::when)
            .map(|pair| self.formula(Parts::of(pair).need(Rule::formula)))
            .transpose()?;
        let body = parts.take(Rule::block).map(|pair| self.block(pair)).transpose()?.unwrap_or_default();
        Ok(tree::Hook { kind, span: start.to(target.span), target, when, body })
    }

    fn valuation(&mut self, parts: &mut Parts<'_>) -> Read<tree::Valuation> {
        let (subject, action) = (self.name(parts.need(Rule::name)), self.next_name(parts));
        Ok(tree::Valuation { subject, action, formula: self.formula(parts.need(Rule::formula))? })
    }
}
