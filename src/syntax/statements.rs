//! Reads the instructions inside braces.

use super::Rule;
use super::reader::{Pair, Parts, Read, Reader, first_child};
use super::tree::{
    Block, Choice, Formula, FormulaKind, Menu, Name, Operator, Statement, StatementKind, Text,
};

impl Reader<'_> {
    pub fn block(&mut self, pair: Pair<'_>) -> Read<Block> {
        Parts::of(pair)
            .all(Rule::statement)
            .into_iter()
            .map(|pair| self.statement(first_child(pair)))
            .collect()
    }

    fn statement(&mut self, pair: Pair<'_>) -> Read<Statement> {
        let span = self.span(&pair);
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair);
        let kind = match rule {
            Rule::if_block => self.if_block(parts)?,
            Rule::for_each => self.for_each(parts, false)?,
            Rule::together => self.for_each(Parts::of(parts.need(Rule::for_each)), true)?,
            Rule::repeat => self.repeat(parts)?,
            Rule::led_by_value => self.led_by_value(parts)?,
            _ => self.simple_statement(rule, parts)?,
        };
        Ok(Statement { kind, span })
    }

    fn simple_statement(&mut self, rule: Rule, mut parts: Parts<'_>) -> Read<StatementKind> {
        let parts = &mut parts;
        Ok(match rule {
            Rule::let_be => StatementKind::Let {
                name: self.name(parts.need(Rule::name)),
                kind: self.next_name(parts),
                value: self.formula(parts.need(Rule::formula))?,
            },
            Rule::deal => {
                let count = self.next_chain(parts)?;
                let (from, into) = self.drawing(parts.need(Rule::drawing))?;
                StatementKind::Draw { count, from, into }
            }
            Rule::put | Rule::remove => {
                let cards = self.next_formula(parts)?;
                let from = if parts.has(Rule::k_from) { self.next_operand(parts)? } else { None };
                StatementKind::Put { cards, from, into: self.next_operand(parts)? }
            }
            Rule::place => StatementKind::Place {
                piece: self.operand(parts.need(Rule::operand))?,
                square: self.next_formula(parts)?,
                laps_from_here: parts.has(Rule::k_here),
            },
            Rule::move_piece => {
                let make =
                    if parts.has(Rule::k_along) { StatementKind::MoveAlong } else { StatementKind::MoveTo };
                make(self.operand(parts.need(Rule::operand))?, self.formula(parts.need(Rule::formula))?)
            }
            Rule::set_aside => StatementKind::SetAside(self.operand(parts.need(Rule::operand))?),
            Rule::leave => {
                let make =
                    if parts.has(Rule::k_finish) { StatementKind::Finish } else { StatementKind::Retire };
                make(self.operand(parts.need(Rule::operand))?)
            }
            Rule::win => StatementKind::Win(self.formula(parts.need(Rule::formula))?),
            Rule::say => StatementKind::Say(self.text(parts.need(Rule::text))?),
            Rule::next_race => StatementKind::NextRace,
            _ if parts.has(Rule::k_break) => StatementKind::Break,
            _ if parts.has(Rule::k_return) => StatementKind::Return,
            _ if parts.has(Rule::k_stop) => StatementKind::Stop,
            _ => StatementKind::End,
        })
    }

    fn if_block(&mut self, mut parts: Parts<'_>) -> Read<StatementKind> {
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

    /// `repeat while` is a `repeat` that begins by leaving unless its condition holds.
    fn repeat(&mut self, mut parts: Parts<'_>) -> Read<StatementKind> {
        let (times, condition) = (self.next_chain(&mut parts)?, self.next_formula(&mut parts)?);
        let test = condition.map(|condition| {
            let span = condition.span;
            let leave = vec![Statement { kind: StatementKind::Break, span }];
            Statement { kind: StatementKind::If(vec![(condition, Vec::new())], leave), span }
        });
        Ok(StatementKind::Repeat(
            times,
            test.into_iter().chain(self.block(parts.need(Rule::block))?).collect(),
        ))
    }

    fn for_each(&mut self, mut parts: Parts<'_>, together: bool) -> Read<StatementKind> {
        let name = self.name(parts.need(Rule::name));
        let list = self.formula_about(parts.need(Rule::formula), Some(&name))?;
        Ok(StatementKind::For { name, list, body: self.block(parts.need(Rule::block))?, together })
    }

    /// A choice, an assignment or a call: all begin with a value.
    fn led_by_value(&mut self, mut parts: Parts<'_>) -> Read<StatementKind> {
        let first = self.operand(parts.need(Rule::operand))?;
        if let Some(pair) = parts.take(Rule::choice) {
            return self.choice(first, Parts::of(pair));
        }
        if let Some(pair) = parts.take(Rule::menu) {
            return self.menu(first, Parts::of(pair));
        }
        if let Some(sign) = parts.take(Rule::assign) {
            let operator = match sign.as_str() {
                "=" => None,
                "+=" => Some(Operator::Add),
                "*=" => Some(Operator::Multiply),
                _ => Some(Operator::Subtract),
            };
            return Ok(StatementKind::Assign {
                target: first,
                operator,
                value: self.formula(parts.need(Rule::formula))?,
            });
        }
        match first.kind {
            FormulaKind::Call(name, arguments) => Ok(StatementKind::Call(name, arguments)),
            FormulaKind::Name(text) => Ok(StatementKind::Call(Name { text, span: first.span }, Vec::new())),
            _ => Err(self
                .error(first.span, "this works out a value but does nothing with it")
                .hint("give it a name, as in `let pips = roll d6`")),
        }
    }

    fn choice(&mut self, chooser: Formula, mut parts: Parts<'_>) -> Read<StatementKind> {
        let name = self.name(parts.need(Rule::name));
        let count = self.next_chain(&mut parts)?;
        let options = self.formula_about(parts.need(Rule::formula), count.is_none().then_some(&name))?;
        let unit = self.name_in(&mut parts, Rule::shown_as);
        let (prompt, fallback) = (self.prompt(&mut parts)?, self.fallback(&mut parts)?);
        Ok(StatementKind::Choose(Box::new(Choice { chooser, name, count, options, unit, prompt, fallback })))
    }

    fn menu(&mut self, chooser: Formula, mut parts: Parts<'_>) -> Read<StatementKind> {
        let blocks = parts.all(Rule::block);
        let mut labels = parts.all(Rule::text);
        let prompt = (labels.len() > blocks.len()).then(|| self.text(labels.remove(0))).transpose()?;
        let mut entries = Vec::new();
        for (label, block) in labels.into_iter().zip(blocks) {
            entries.push((self.plain_text(label)?, self.block(block)?));
        }
        Ok(StatementKind::Menu(Box::new(Menu {
            chooser,
            prompt,
            entries,
            fallback: self.fallback(&mut parts)?,
        })))
    }

    fn prompt(&mut self, parts: &mut Parts<'_>) -> Read<Option<Text>> {
        parts.take(Rule::text).map(|pair| self.text(pair)).transpose()
    }

    fn fallback(&mut self, parts: &mut Parts<'_>) -> Read<Option<Block>> {
        parts.take(Rule::fallback).map(|pair| self.block(Parts::of(pair).need(Rule::block))).transpose()
    }

    pub fn next_chain(&mut self, parts: &mut Parts<'_>) -> Read<Option<Formula>> {
        parts.take(Rule::chain).map(|pair| self.chain(pair)).transpose()
    }

    fn next_formula(&mut self, parts: &mut Parts<'_>) -> Read<Option<Formula>> {
        parts.take(Rule::formula).map(|pair| self.formula(pair)).transpose()
    }

    fn next_operand(&mut self, parts: &mut Parts<'_>) -> Read<Option<Formula>> {
        parts.take(Rule::operand).map(|pair| self.operand(pair)).transpose()
    }
}
