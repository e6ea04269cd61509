//! Reads the instructions inside braces.

use super::Rule;
use super::nodes::Node;
use super::reader::{Parts, Read, Reader, Readers};
use super::tree::{Block, Choice, Formula, FormulaKind, Menu, Name, Statement, StatementKind, Text, Travel};

pub(super) const STATEMENTS: Readers<StatementKind> = &[
    (Rule::let_be, Reader::let_be),
    (Rule::tally_up, |this, parts| Ok(StatementKind::Tally(this.name(parts.need(Rule::name))))),
    (Rule::if_block, Reader::if_block),
    (Rule::for_each, |this, parts| this.for_each(parts, false)),
    (Rule::together, |this, parts| this.for_each(&mut Parts::of(parts.need(Rule::for_each)), true)),
    (Rule::repeat, Reader::repeat),
    (Rule::deal, Reader::deal),
    (Rule::put, Reader::put),
    (Rule::remove, Reader::put),
    (Rule::place, Reader::place),
    (Rule::move_piece, Reader::move_piece),
    (Rule::set_aside, |this, parts| this.operand(parts.need(Rule::operand)).map(StatementKind::SetAside)),
    (Rule::finish, |this, parts| this.operand(parts.need(Rule::operand)).map(StatementKind::Finish)),
    (Rule::retire, |this, parts| this.operand(parts.need(Rule::operand)).map(StatementKind::Retire)),
    (Rule::win, |this, parts| this.formula(parts.need(Rule::formula)).map(StatementKind::Win)),
    (Rule::say, |this, parts| this.text(parts.need(Rule::text)).map(StatementKind::Say)),
    (Rule::remark, |this, parts| this.text(parts.need(Rule::text)).map(StatementKind::Remark)),
    (Rule::reveal, |this, parts| {
        Ok(StatementKind::Reveal(this.operand(parts.need(Rule::operand))?, this.prompt(parts)?))
    }),
    (Rule::shuffle, |this, parts| this.operand(parts.need(Rule::operand)).map(StatementKind::Shuffle)),
    (Rule::next_race, |_, _| Ok(StatementKind::NextRace)),
    (Rule::break_loop, |_, _| Ok(StatementKind::Break)),
    (Rule::leave_action, |this, parts| this.next_formula(parts).map(StatementKind::Return)),
    (Rule::stop_way, |_, _| Ok(StatementKind::Stop)),
    (Rule::end_game, |_, _| Ok(StatementKind::End)),
    (Rule::led_by_value, Reader::led_by_value),
];

impl Reader {
    pub fn block(&mut self, node: Node<'_>) -> Read<Block> {
        let statements = Parts::of(node).all(Rule::statement).into_iter().map(|statement| {
            Ok(Statement { kind: self.read(STATEMENTS, statement.first_child())?, span: statement.span() })
        });
        statements.collect()
    }

    fn let_be(&mut self, parts: &mut Parts<'_>) -> Read<StatementKind> {
        Ok(StatementKind::Let {
            name: self.name(parts.need(Rule::name)),
            kind: self.next_name(parts),
            value: self.formula(parts.need(Rule::formula))?,
        })
    }

    fn deal(&mut self, parts: &mut Parts<'_>) -> Read<StatementKind> {
        let count = self.next_chain(parts)?;
        let (from, into) = self.drawing(parts.need(Rule::drawing))?;
        Ok(StatementKind::Draw { count, from, into })
    }

    fn put(&mut self, parts: &mut Parts<'_>) -> Read<StatementKind> {
        let cards = self.next_formula(parts)?;
        let from = if parts.has(Rule::k_from) { self.next_operand(parts)? } else { None };
        Ok(StatementKind::Put { cards, from, into: self.next_operand(parts)? })
    }

    fn place(&mut self, parts: &mut Parts<'_>) -> Read<StatementKind> {
        Ok(StatementKind::Place {
            piece: self.operand(parts.need(Rule::operand))?,
            square: self.next_formula(parts)?,
            laps_from_here: parts.has(Rule::k_here),
        })
    }

    fn move_piece(&mut self, parts: &mut Parts<'_>) -> Read<StatementKind> {
        let words = [
            (Rule::k_along, Travel::Along),
            (Rule::k_forward, Travel::Forward),
            (Rule::k_back, Travel::Back),
        ];
        Ok(StatementKind::Move {
            piece: self.operand(parts.need(Rule::operand))?,
            travel: words
                .into_iter()
                .find(|(word, _)| parts.has(*word))
                .map_or(Travel::Nearest, |(_, travel)| travel),
            goal: self.formula(parts.need(Rule::formula))?,
            underneath: parts.has(Rule::k_underneath),
        })
    }

    fn if_block(&mut self, parts: &mut Parts<'_>) -> Read<StatementKind> {
        let mut blocks = parts.all(Rule::block).into_iter();
        let mut branches = Vec::new();
        for (condition, block) in parts.all(Rule::formula).into_iter().zip(&mut blocks) {
            branches.push((self.formula(condition)?, self.block(block)?));
        }
        Ok(StatementKind::If(
            branches,
            blocks.next().map(|block| self.block(block)).transpose()?.unwrap_or_default(),
        ))
    }

    fn repeat(&mut self, parts: &mut Parts<'_>) -> Read<StatementKind> {
        let times = self.next_chain(parts)?;
        let condition = self.next_formula(parts)?;
        let body = self.block(parts.need(Rule::block))?;
        Ok(match condition {
            Some(condition) => StatementKind::RepeatWhile(condition, body),
            None => StatementKind::Repeat(times, body),
        })
    }

    fn for_each(&mut self, parts: &mut Parts<'_>, together: bool) -> Read<StatementKind> {
        let name = self.name(parts.need(Rule::name));
        let list = self.formula_about(parts.need(Rule::formula), Some(&name))?;
        Ok(StatementKind::For { name, list, body: self.block(parts.need(Rule::block))?, together })
    }

    /// A choice, an assignment or a call: all begin with a value.
    fn led_by_value(&mut self, parts: &mut Parts<'_>) -> Read<StatementKind> {
        let first = self.operand(parts.need(Rule::operand))?;
        let secretly = parts.has(Rule::k_secretly);
        if let Some(node) = parts.take(Rule::choice) {
            return self.choice(first, secretly, &mut Parts::of(node));
        }
        if let Some(node) = parts.take(Rule::menu) {
            return self.menu(first, secretly, &mut Parts::of(node));
        }
        if let Some(sign) = parts.take(Rule::assign) {
            let operator = self.operator_of_assignment(sign)?;
            return Ok(StatementKind::Assign {
                target: first,
                operator,
                value: self.formula(parts.need(Rule::formula))?,
            });
        }
        if let FormulaKind::Call(name, arguments) = first.kind {
            Ok(StatementKind::Call(name, arguments))
        } else if let FormulaKind::Name(text) = first.kind {
            Ok(StatementKind::Call(Name { text, span: first.span }, Vec::new()))
        } else {
            Err(self
                .error(first.span, "this works out a value but does nothing with it")
                .hint("give it a name, as in `let pips = roll d6`"))
        }
    }

    fn choice(&mut self, chooser: Formula, secretly: bool, parts: &mut Parts<'_>) -> Read<StatementKind> {
        let name = self.name(parts.need(Rule::name));
        let count = self.next_chain(parts)?;
        let options = self.formula_about(parts.need(Rule::formula), count.is_none().then_some(&name))?;
        let unit = self.name_in(parts, Rule::shown_as);
        let prompt = self.prompt(parts)?;
        let price = self.price(parts.take(Rule::showing))?;
        let fallback = self.fallback(parts)?;
        Ok(StatementKind::Choose(Box::new(Choice {
            chooser,
            secretly,
            name,
            count,
            options,
            unit,
            prompt,
            price,
            fallback,
        })))
    }

    fn menu(&mut self, chooser: Formula, secretly: bool, parts: &mut Parts<'_>) -> Read<StatementKind> {
        let blocks = parts.all(Rule::block);
        let mut labels = parts.all(Rule::text);
        let prompt = (labels.len() > blocks.len()).then(|| self.text(labels.remove(0))).transpose()?;
        let mut shown = parts.all(Rule::showing).into_iter().peekable();
        let mut entries = Vec::new();
        let mut prices = Vec::new();
        for (label, block) in labels.into_iter().zip(blocks) {
            prices.push(self.price(shown.next_if(|price| price.span() < block.span()))?);
            entries.push((self.plain_text(label)?, self.block(block)?));
        }
        Ok(StatementKind::Menu(Box::new(Menu {
            chooser,
            secretly,
            prompt,
            entries,
            prices,
            fallback: self.fallback(parts)?,
        })))
    }

    fn prompt(&mut self, parts: &mut Parts<'_>) -> Read<Option<Text>> {
        parts.take(Rule::text).map(|node| self.text(node)).transpose()
    }

    fn price(&mut self, showing: Option<Node<'_>>) -> Read<Option<Text>> {
        showing.map(|node| self.text(Parts::of(node).need(Rule::text))).transpose()
    }

    fn fallback(&mut self, parts: &mut Parts<'_>) -> Read<Option<Block>> {
        parts.take(Rule::fallback).map(|node| self.block(Parts::of(node).need(Rule::block))).transpose()
    }

    pub fn next_chain(&mut self, parts: &mut Parts<'_>) -> Read<Option<Formula>> {
        parts.take(Rule::chain).map(|node| self.chain(node)).transpose()
    }

    pub fn next_formula(&mut self, parts: &mut Parts<'_>) -> Read<Option<Formula>> {
        parts.take(Rule::formula).map(|node| self.formula(node)).transpose()
    }

    pub fn next_operand(&mut self, parts: &mut Parts<'_>) -> Read<Option<Formula>> {
        parts.take(Rule::operand).map(|node| self.operand(node)).transpose()
    }
}
