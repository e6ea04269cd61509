//! Reads formulas, and applies the precedence of their operators.

use std::iter::Peekable;

use super::Rule;
use super::nodes::{Children, Node};
use super::reader::{Parts, Read, Reader, Readers, word};
use super::tree::{End, Formula, FormulaKind, Key, Name, Operator, Query, Span};
use crate::limits;

type Terms<'a> = Peekable<Children<'a>>;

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
    Has,
}

/// Each operator, by all its spellings.
const OPERATORS: &[(&[&str], Sign, Level)] = &[
    (&["or"], Sign::Plain(Operator::Or), Level::Or),
    (&["and"], Sign::Plain(Operator::And), Level::And),
    (&["=="], Sign::Plain(Operator::Equal), Level::Comparison),
    (&["!=", "<>", "≠"], Sign::Plain(Operator::NotEqual), Level::Comparison),
    (&["<"], Sign::Plain(Operator::Less), Level::Comparison),
    (&["<=", "≤"], Sign::Plain(Operator::LessOrEqual), Level::Comparison),
    (&[">"], Sign::Plain(Operator::Greater), Level::Comparison),
    (&[">=", "≥"], Sign::Plain(Operator::GreaterOrEqual), Level::Comparison),
    (&["in"], Sign::Plain(Operator::In), Level::Comparison),
    (&["not in"], Sign::Plain(Operator::NotIn), Level::Comparison),
    (&["has"], Sign::Has, Level::Comparison),
    (&["to"], Sign::Plain(Operator::To), Level::Range),
    (&["+"], Sign::Plain(Operator::Add), Level::Sum),
    (&["-", "−", "–"], Sign::Plain(Operator::Subtract), Level::Sum),
    (&["*", "×"], Sign::Plain(Operator::Multiply), Level::Product),
    (&["/"], Sign::Plain(Operator::Divide), Level::Product),
    (&["otherwise"], Sign::Plain(Operator::Otherwise), Level::Otherwise),
];

/// Signs of other languages, which the grammar lets through so that their fix can be given.
const FOREIGN_SIGNS: &[(&str, &str)] = &[
    ("=", "to ask whether two things are equal, write `==`"),
    ("%", "write `remainder(a, b)`"),
    ("&&", "write `and`"),
];

/// What an operand begins with.
pub(super) const VALUES: Readers<FormulaKind> = &[
    (Rule::number, |this, parts| this.number(parts.whole).map(FormulaKind::Number)),
    (Rule::text, |this, parts| Ok(FormulaKind::Text(this.plain_text(parts.whole)?.text))),
    (Rule::k_true, |_, _| Ok(FormulaKind::Truth(true))),
    (Rule::k_false, |_, _| Ok(FormulaKind::Truth(false))),
    (Rule::k_none, |_, _| Ok(FormulaKind::None)),
    (Rule::list, |this, parts| this.formulas(parts.whole).map(FormulaKind::List)),
    (Rule::group, |this, parts| Ok(this.formula(parts.need(Rule::formula))?.kind)),
    (Rule::if_value, Reader::if_value),
    (Rule::named, Reader::named),
    (Rule::rolling, |this, parts| {
        Ok(FormulaKind::Roll(Box::new(this.with_suffixes(parts.whole.children().skip(1))?)))
    }),
    (Rule::pile_end, |this, parts| {
        let end = if parts.has(Rule::k_top) { End::Top } else { End::Bottom };
        Ok(FormulaKind::End(end, Box::new(this.with_suffixes(parts.whole.children().skip(2))?)))
    }),
    (Rule::drawn, |this, parts| {
        let (from, into) = this.drawing(parts.need(Rule::drawing))?;
        Ok(FormulaKind::Draw(Box::new(from), into.map(Box::new)))
    }),
];

type ReadSuffix = fn(&mut Reader, &mut Parts<'_>, Box<Formula>) -> Read<FormulaKind>;

pub(super) const SUFFIXES: &[(Rule, ReadSuffix)] = &[
    (Rule::part, |this, parts, owner| Ok(FormulaKind::Field(owner, this.name(parts.need(Rule::word))))),
    (Rule::index, |this, parts, list| {
        Ok(FormulaKind::Index(list, Box::new(this.formula(parts.need(Rule::formula))?)))
    }),
];

impl Reader {
    pub fn formula(&mut self, node: Node<'_>) -> Read<Formula> {
        self.formula_about(node, None)
    }

    /// `subject` is the name that a `where` or `sorted by` speaks of if the formula brings none of its own.
    pub fn formula_about(&mut self, node: Node<'_>, subject: Option<&Name>) -> Read<Formula> {
        let span = node.span();
        let mut parts = Parts::of(node);
        let head = self.chain(parts.need(Rule::chain))?;
        let filter =
            parts.take(Rule::filter).map(|node| self.chain(Parts::of(node).need(Rule::chain))).transpose()?;
        let keys = parts.take(Rule::keys).map(|node| self.keys(node)).transpose()?.unwrap_or_default();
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

    pub fn keys(&mut self, node: Node<'_>) -> Read<Vec<Key>> {
        let keys = Parts::of(node).all(Rule::key).into_iter().map(|key| {
            let mut parts = Parts::of(key);
            Ok(Key { highest: parts.has(Rule::k_highest), formula: self.chain(parts.need(Rule::chain))? })
        });
        keys.collect()
    }

    pub fn chain(&mut self, node: Node<'_>) -> Read<Formula> {
        self.above(Level::Whole, &mut node.children().peekable())
    }

    /// Reads on for as long as the operators bind more tightly than `level`.
    fn above(&mut self, level: Level, terms: &mut Terms<'_>) -> Read<Formula> {
        let first = terms.next().expect("the grammar puts a value after each operator");
        self.depth += 1;
        if self.depth > limits::EXPRESSION_DEPTH {
            return Err(self.too_deep(first.span()));
        }
        let mut left = self.term(first, terms)?;
        while let Some(node) = terms.peek() {
            let (sign, binds) = self.sign(*node)?;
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

    fn term(&mut self, first: Node<'_>, terms: &mut Terms<'_>) -> Read<Formula> {
        let start = first.span();
        if first.rule() == Rule::k_not {
            let inner = self.above(Level::Not, terms)?;
            self.node(start.to(inner.span), FormulaKind::Not(Box::new(inner)))
        } else if first.rule() == Rule::minus {
            let inner = self.above(Level::Minus, terms)?;
            let span = start.to(inner.span);
            if let FormulaKind::Number(number) = inner.kind {
                return self.node(span, FormulaKind::Number(-number));
            }
            self.node(span, FormulaKind::Negative(Box::new(inner)))
        } else {
            self.operand(first)
        }
    }

    fn binary(&self, sign: Sign, left: Formula, right: Formula) -> Read<Formula> {
        let span = left.span.to(right.span);
        let kind = match sign {
            Sign::Plain(operator) => FormulaKind::Binary(operator, Box::new(left), Box::new(right)),
            Sign::Has => {
                let FormulaKind::Name(text) = right.kind else {
                    return Err(self
                        .error(right.span, "`has` must be followed by the name of a mark")
                        .hint("write it like `square has red`"));
                };
                FormulaKind::Has(Box::new(left), Name { text, span: right.span })
            }
        };
        self.node(span, kind)
    }

    fn sign(&self, node: Node<'_>) -> Read<(Sign, Level)> {
        let parts: Vec<&str> =
            node.text().split(super::lexer::is_space).filter(|part| !part.is_empty()).collect();
        self.sign_spelt(&parts.join(" ").to_lowercase(), node.span())
    }

    fn sign_spelt(&self, written: &str, span: Span) -> Read<(Sign, Level)> {
        if let Some((_, sign, level)) = OPERATORS.iter().find(|(spellings, ..)| spellings.contains(&written))
        {
            return Ok((*sign, *level));
        }
        let fix = FOREIGN_SIGNS.iter().find(|(sign, _)| *sign == written);
        Err(self
            .error(span, format!("`{written}` cannot be used in a formula"))
            .hint(fix.map_or("take it out", |(_, fix)| fix)))
    }

    /// The `+` of `+=`, and nothing for a plain `=`.
    pub fn operator_of_assignment(&self, node: Node<'_>) -> Read<Option<Operator>> {
        let written = node.text().trim_end_matches('=');
        if written.is_empty() {
            return Ok(None);
        }
        match self.sign_spelt(written, node.span())?.0 {
            Sign::Plain(operator) => Ok(Some(operator)),
            Sign::Has => Err(self.error(node.span(), "`has` cannot change a value").hint("write `=`")),
        }
    }

    pub fn operand(&mut self, node: Node<'_>) -> Read<Formula> {
        self.with_suffixes(node.children())
    }

    pub fn drawing(&mut self, node: Node<'_>) -> Read<(Formula, Option<Formula>)> {
        let span = node.span();
        // `draw from draw from ...` nests without passing through a chain.
        self.depth += 1;
        if self.depth > limits::EXPRESSION_DEPTH {
            return Err(self.too_deep(span));
        }
        let mut parts = Parts::of(node);
        let from = self.operand(parts.need(Rule::operand))?;
        let into = parts.take(Rule::operand).map(|node| self.operand(node)).transpose()?;
        self.depth -= 1;
        Ok((from, into))
    }

    fn with_suffixes<'a>(&mut self, mut nodes: impl Iterator<Item = Node<'a>>) -> Read<Formula> {
        let first = nodes.next().expect("the grammar requires a value");
        let kind = self.read(VALUES, first)?;
        let mut value = self.node(first.span(), kind)?;
        for suffix in nodes {
            let span = value.span.to(suffix.span());
            let kind = self.look_up(SUFFIXES, suffix)?(self, &mut Parts::of(suffix), Box::new(value))?;
            value = self.node(span, kind)?;
        }
        Ok(value)
    }

    fn named(&mut self, parts: &mut Parts<'_>) -> Read<FormulaKind> {
        let name = parts.need(Rule::name);
        Ok(match parts.take(Rule::arguments) {
            Some(arguments) => FormulaKind::Call(self.name(name), self.formulas(arguments)?),
            None => FormulaKind::Name(word(name)),
        })
    }

    /// An `else if` is an `if` inside the `else`.
    fn if_value(&mut self, parts: &mut Parts<'_>) -> Read<FormulaKind> {
        let mut chains = parts.all(Rule::chain);
        let mut value = self.chain(chains.pop().expect("the grammar requires an `else`"))?;
        while let (Some(then), Some(condition)) = (chains.pop(), chains.pop()) {
            let branches = [self.chain(condition)?, self.chain(then)?, value];
            value = self.node(parts.whole.span(), FormulaKind::If(Box::new(branches)))?;
        }
        Ok(value.kind)
    }

    fn formulas(&mut self, node: Node<'_>) -> Read<Vec<Formula>> {
        Parts::of(node).all(Rule::formula).into_iter().map(|node| self.formula(node)).collect()
    }

    /// Every formula is built here, so that no later stage meets one deep enough to overflow the stack.
    pub fn node(&self, span: Span, kind: FormulaKind) -> Read<Formula> {
        let inner = match &kind {
            FormulaKind::List(items) | FormulaKind::Call(_, items) => deepest(items),
            FormulaKind::Field(inner, _) | FormulaKind::Has(inner, _) | FormulaKind::End(_, inner) => {
                inner.depth
            }
            FormulaKind::Not(inner) | FormulaKind::Negative(inner) | FormulaKind::Roll(inner) => inner.depth,
            FormulaKind::Index(left, right) | FormulaKind::Binary(_, left, right) => {
                left.depth.max(right.depth)
            }
            FormulaKind::If(parts) => deepest(parts.iter()),
            FormulaKind::Draw(from, into) => from.depth.max(deepest(into.as_deref())),
            FormulaKind::Query(query) => {
                let keys = query.keys.iter().map(|key| &key.formula);
                deepest(keys.chain([&query.list]).chain(&query.filter).chain(&query.result))
            }
            FormulaKind::Number(_)
            | FormulaKind::Truth(_)
            | FormulaKind::None
            | FormulaKind::Text(_)
            | FormulaKind::Name(_) => 0,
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
