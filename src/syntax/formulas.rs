//! Reads formulas, and applies the precedence of their operators.

use std::iter::Peekable;

use super::Rule;
use super::reader::{Pair, Parts, Read, Reader, word};
use super::tree::{Formula, FormulaKind, Key, Name, Operator, Query, Span};
use crate::limits;

type Terms<'a> = Peekable<pest::iterators::Pairs<'a, Rule>>;

/// How tightly each operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Whole,
    Or,
    And,
    Not,
    Comparison,
    Range,
    Sum,
    Product,
    Otherwise,
    Minus,
}

#[derive(Clone, Copy)]
enum Sign {
    Plain(Operator),
    NotIn,
    Has,
}

impl Reader<'_> {
    pub fn formula(&mut self, pair: Pair<'_>) -> Read<Formula> {
        self.formula_about(pair, None)
    }

    /// `subject` is the name that a `where` or `sorted by` speaks of if the formula brings none of its own.
    pub fn formula_about(&mut self, pair: Pair<'_>, subject: Option<&Name>) -> Read<Formula> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let head = self.chain(parts.need(Rule::chain))?;
        let filter =
            parts.take(Rule::filter).map(|pair| self.chain(Parts::of(pair).need(Rule::chain))).transpose()?;
        let keys = parts.take(Rule::keys).map(|pair| self.keys(pair)).transpose()?.unwrap_or_default();
        let (name, list, result) = if let Some(name) = self.next_name(&mut parts) {
            (name, self.chain(parts.need(Rule::chain))?, Some(head))
        } else if filter.is_none() && keys.is_empty() {
            return Ok(head);
        } else {
            let (name, list) = self.split_subject(head, subject)?;
            (name, list, None)
        };
        self.node(span, FormulaKind::Query(Box::new(Query { name, list, filter, keys, result })))
    }

    fn split_subject(&self, head: Formula, subject: Option<&Name>) -> Read<(Name, Formula)> {
        if let FormulaKind::Binary(Operator::In, item, list) = &head.kind
            && let FormulaKind::Name(text) = &item.kind
        {
            return Ok((Name { text: text.clone(), span: item.span }, (**list).clone()));
        }
        match subject {
            Some(name) => Ok((name.clone(), head)),
            None => Err(self
                .error(head.span, "`where` and `sorted by` need a name for each item of the list")
                .hint(
                    "write it like `other in cars where ...`, in brackets if it is part of a longer formula",
                )),
        }
    }

    pub fn keys(&mut self, pair: Pair<'_>) -> Read<Vec<Key>> {
        let keys = Parts::of(pair).all(Rule::key).into_iter().map(|key| {
            let mut parts = Parts::of(key);
            Ok(Key { highest: parts.has(Rule::k_highest), formula: self.chain(parts.need(Rule::chain))? })
        });
        keys.collect()
    }

    pub fn chain(&mut self, pair: Pair<'_>) -> Read<Formula> {
        self.above(Level::Whole, &mut pair.into_inner().peekable())
    }

    /// Reads on for as long as the operators bind more tightly than `level`.
    fn above(&mut self, level: Level, terms: &mut Terms<'_>) -> Read<Formula> {
        let first = terms.next().expect("the grammar puts a value after each operator");
        self.depth += 1;
        if self.depth > limits::EXPRESSION_DEPTH {
            return Err(self.too_deep(self.span(&first)));
        }
        let mut left = self.term(first, terms)?;
        while let Some(pair) = terms.peek() {
            let (sign, binds) = self.sign(pair)?;
            if binds <= level {
                break;
            }
            terms.next();
            let right = self.above(binds, terms)?;
            left = self.binary(sign, left, right)?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn term(&mut self, first: Pair<'_>, terms: &mut Terms<'_>) -> Read<Formula> {
        let negates = match first.as_rule() {
            Rule::k_not => false,
            Rule::minus => true,
            _ => return self.operand(first),
        };
        let start = self.span(&first);
        let inner = self.above(if negates { Level::Minus } else { Level::Not }, terms)?;
        let span = start.to(inner.span);
        match inner.kind {
            _ if !negates => self.node(span, FormulaKind::Not(Box::new(inner))),
            FormulaKind::Number(number) => self.node(span, FormulaKind::Number(-number)),
            _ => {
                self.binary(Sign::Plain(Operator::Subtract), self.node(start, FormulaKind::Number(0))?, inner)
            }
        }
    }

    fn binary(&self, sign: Sign, left: Formula, right: Formula) -> Read<Formula> {
        let span = left.span.to(right.span);
        let kind = match (sign, &right.kind) {
            (Sign::Plain(operator), _) => FormulaKind::Binary(operator, Box::new(left), Box::new(right)),
            (Sign::NotIn, _) => {
                FormulaKind::Not(Box::new(self.binary(Sign::Plain(Operator::In), left, right)?))
            }
            (Sign::Has, FormulaKind::Name(text)) => {
                FormulaKind::Has(Box::new(left), Name { text: text.clone(), span: right.span })
            }
            (Sign::Has, _) => {
                return Err(self
                    .error(right.span, "`has` must be followed by the name of a mark")
                    .hint("write it like `square has red`"));
            }
        };
        self.node(span, kind)
    }

    fn sign(&self, pair: &Pair<'_>) -> Read<(Sign, Level)> {
        // The operator may have taken in the end of the line before it.
        let written = pair.as_str().rsplit(['\n', '\r']).next().unwrap_or_default().trim_start();
        let end = self.span(pair);
        let span = Span { start: end.end - written.len() as u32, ..end };
        let refuse =
            |fix: &str| Err(self.error(span, format!("`{written}` cannot be used in a formula")).hint(fix));
        let (operator, level) = match written.to_lowercase().as_str() {
            "or" => (Operator::Or, Level::Or),
            "and" => (Operator::And, Level::And),
            "==" => (Operator::Equal, Level::Comparison),
            "!=" | "<>" | "≠" => (Operator::NotEqual, Level::Comparison),
            "<" => (Operator::Less, Level::Comparison),
            "<=" | "≤" => (Operator::LessOrEqual, Level::Comparison),
            ">" => (Operator::Greater, Level::Comparison),
            ">=" | "≥" => (Operator::GreaterOrEqual, Level::Comparison),
            "in" => (Operator::In, Level::Comparison),
            "to" => (Operator::To, Level::Range),
            "+" => (Operator::Add, Level::Sum),
            "-" | "−" | "–" => (Operator::Subtract, Level::Sum),
            "*" | "×" => (Operator::Multiply, Level::Product),
            "/" => (Operator::Divide, Level::Product),
            "otherwise" => (Operator::Otherwise, Level::Otherwise),
            "has" => return Ok((Sign::Has, Level::Comparison)),
            "=" => return refuse("to ask whether two things are equal, write `==`"),
            "%" => return refuse("write `remainder(a, b)`"),
            "&&" => return refuse("write `and`"),
            _ => return Ok((Sign::NotIn, Level::Comparison)),
        };
        Ok((Sign::Plain(operator), level))
    }

    pub fn operand(&mut self, pair: Pair<'_>) -> Read<Formula> {
        let span = self.span(&pair);
        let mut parts = pair.into_inner().peekable();
        let first = parts.next().expect("the grammar requires a value");
        match first.as_rule() {
            Rule::rolling => {
                let mut parts = first.into_inner().peekable();
                let die = parts.nth(1).expect("the grammar requires a die");
                let die = self.with_suffixes(die, parts)?;
                self.node(span, FormulaKind::Roll(Box::new(die)))
            }
            Rule::k_draw => {
                let (from, into) = self.drawing(parts.next().expect("the grammar requires a pile"))?;
                self.node(span, FormulaKind::Draw(Box::new(from), into.map(Box::new)))
            }
            _ => self.with_suffixes(first, parts),
        }
    }

    pub fn drawing(&mut self, pair: Pair<'_>) -> Read<(Formula, Option<Formula>)> {
        let span = self.span(&pair);
        // `draw from draw from ...` nests without passing through a chain.
        self.depth += 1;
        if self.depth > limits::EXPRESSION_DEPTH {
            return Err(self.too_deep(span));
        }
        let mut parts = Parts::of(pair);
        let from = self.operand(parts.need(Rule::operand))?;
        let into = parts.take(Rule::operand).map(|pair| self.operand(pair)).transpose()?;
        self.depth -= 1;
        Ok((from, into))
    }

    fn with_suffixes(&mut self, first: Pair<'_>, mut rest: Terms<'_>) -> Read<Formula> {
        let mut value = match rest.next_if(|pair| pair.as_rule() == Rule::arguments) {
            Some(arguments) => {
                let name = self.name(first);
                let span = name.span.to(self.span(&arguments));
                let arguments = self.formulas(arguments)?;
                self.node(span, FormulaKind::Call(name, arguments))?
            }
            None => self.primary(first)?,
        };
        for suffix in rest.filter(|pair| pair.as_rule() != Rule::dot) {
            let span = value.span.to(self.span(&suffix));
            let kind = match suffix.as_rule() {
                Rule::word => FormulaKind::Field(Box::new(value), self.name(suffix)),
                _ => FormulaKind::Index(
                    Box::new(value),
                    Box::new(self.formula(Parts::of(suffix).need(Rule::formula))?),
                ),
            };
            value = self.node(span, kind)?;
        }
        Ok(value)
    }

    fn primary(&mut self, pair: Pair<'_>) -> Read<Formula> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::number => FormulaKind::Number(self.number(pair)?),
            Rule::text => FormulaKind::Text(self.plain_text(pair)?.text),
            Rule::k_true => FormulaKind::Truth(true),
            Rule::k_false => FormulaKind::Truth(false),
            Rule::k_none => FormulaKind::None,
            Rule::list => FormulaKind::List(self.formulas(pair)?),
            Rule::group => return Ok(Formula { span, ..self.formula(Parts::of(pair).need(Rule::formula))? }),
            Rule::if_value => return self.if_value(pair, span),
            _ => FormulaKind::Name(word(&pair)),
        };
        self.node(span, kind)
    }

    fn if_value(&mut self, pair: Pair<'_>, span: Span) -> Read<Formula> {
        let mut chains = Parts::of(pair).all(Rule::chain);
        let mut value = self.chain(chains.pop().expect("the grammar requires an `else`"))?;
        while let (Some(then), Some(condition)) = (chains.pop(), chains.pop()) {
            let parts = [self.chain(condition)?, self.chain(then)?, value];
            value = self.node(span, FormulaKind::If(Box::new(parts)))?;
        }
        Ok(value)
    }

    fn formulas(&mut self, pair: Pair<'_>) -> Read<Vec<Formula>> {
        Parts::of(pair).all(Rule::formula).into_iter().map(|pair| self.formula(pair)).collect()
    }

    /// Every formula is built here, so that no later stage meets one deep enough to overflow the stack.
    pub fn node(&self, span: Span, kind: FormulaKind) -> Read<Formula> {
        let inner = match &kind {
            FormulaKind::List(items) | FormulaKind::Call(_, items) => deepest(items),
            FormulaKind::Field(inner, _) | FormulaKind::Has(inner, _) => inner.depth,
            FormulaKind::Not(inner) | FormulaKind::Roll(inner) => inner.depth,
            FormulaKind::Index(left, right) | FormulaKind::Binary(_, left, right) => {
                left.depth.max(right.depth)
            }
            FormulaKind::If(parts) => deepest(parts.iter()),
            FormulaKind::Draw(from, into) => from.depth.max(deepest(into.as_deref())),
            FormulaKind::Query(query) => {
                let keys = query.keys.iter().map(|key| &key.formula);
                deepest(keys.chain([&query.list]).chain(&query.filter).chain(&query.result))
            }
            _ => 0,
        };
        if inner >= limits::EXPRESSION_DEPTH {
            return Err(self.too_deep(span));
        }
        Ok(Formula { kind, span, depth: inner + 1 })
    }

    fn too_deep(&self, span: Span) -> crate::diagnostic::Diagnostic {
        self.error(
            span,
            format!("this formula has more than {} parts inside one another", limits::EXPRESSION_DEPTH),
        )
        .hint("split it up with `let`, or use `sum` on a list")
    }
}

fn deepest<'a>(formulas: impl IntoIterator<Item = &'a Formula>) -> usize {
    formulas.into_iter().map(|formula| formula.depth).max().unwrap_or(0)
}
