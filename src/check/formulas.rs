//! Checks formulas: literals, lists and chance, and that a value is of the kind needed.

use super::checker::{Checker, NAMES_IN_A_PART, Place, unknown};
use super::code::{Expr, ExprKind, Key, Query};
use super::types::{NONE, Type};
use crate::limits;
use crate::syntax::tree::{self, Formula, FormulaKind, Name, Span};

pub(super) fn expr(kind: ExprKind, ty: Type, span: Span) -> Expr {
    Expr { kind, ty, span }
}

impl Checker<'_> {
    pub fn value(&mut self, formula: &Formula) -> Expr {
        self.value_like(formula, &Type::Nothing)
    }

    /// `like` settles what a bare row name or a text means. It is not enforced.
    pub fn value_like(&mut self, formula: &Formula, like: &Type) -> Expr {
        let letters = if let FormulaKind::Text(text) = &formula.kind { text.len() } else { 0 };
        if !self.has_room_for(1 + letters / NAMES_IN_A_PART, formula.span) {
            return unknown(formula.span);
        }
        self.depth += 1;
        let value = if self.goes_down_to(self.depth, formula.span) {
            self.formula(formula, like)
        } else {
            unknown(formula.span)
        };
        self.depth -= 1;
        value
    }

    /// Notes how deep a formula lies, and says whether that is allowed.
    pub fn goes_down_to(&mut self, depth: usize, span: Span) -> bool {
        if depth > limits::EXPRESSION_DEPTH {
            let message = format!(
                "with each `define` written out, this has more than {} parts inside one another",
                limits::EXPRESSION_DEPTH
            );
            self.fail(span, message, "work part of it out first with `let`");
            return false;
        }
        self.deepest = self.deepest.max(depth);
        true
    }

    /// A value that must be of the type `wanted`.
    pub fn typed(&mut self, formula: &Formula, wanted: &Type) -> Expr {
        let value = self.value_like(formula, wanted);
        self.require(value, wanted)
    }

    pub fn require(&mut self, value: Expr, wanted: &Type) -> Expr {
        let value = if matches!(wanted, Type::List(_)) { self.opened(value) } else { value };
        if value.ty.fits(wanted) {
            return value;
        }
        let hint = match (&value.ty, wanted) {
            (Type::Number, Type::Truth) => "compare it with something, as in `... > 0`".to_owned(),
            (Type::Die(_), _) => "to throw it, put `roll` in front".to_owned(),
            (Type::List(_) | Type::Pile { .. }, Type::Number) => {
                "for its size, write `count(...)`".to_owned()
            }
            (Type::List(_) | Type::Pile { .. }, Type::Truth) => {
                "to ask whether it has any, write `any(...)`".to_owned()
            }
            (Type::List(item), _) if item.fits(wanted) => {
                "take one item with `first(...)`, or each with `for`".to_owned()
            }
            (Type::Piece(_), Type::Player) => "for its owner, add `.player`".to_owned(),
            (Type::Piece(_), Type::Square) => "for where it stands, add `.square`".to_owned(),
            (Type::Way(_), Type::Square) => "for its last square, add `.end`".to_owned(),
            _ => format!("put {} here", self.model.describe(wanted)),
        };
        self.mismatch(&value, &self.model.describe(wanted), hint)
    }

    pub fn mismatch(&mut self, value: &Expr, wanted: &str, hint: impl Into<String>) -> Expr {
        if value.ty == Type::Unknown {
            return unknown(value.span);
        }
        self.fail(
            value.span,
            format!("this is {}, but {wanted} is needed", self.model.describe(&value.ty)),
            hint,
        )
    }

    pub fn number(&mut self, formula: &Formula) -> Expr {
        let value = self.typed(formula, &Type::Number);
        if value.ty == Type::Nothing {
            return self.fail(
                value.span,
                "`none` is not a number",
                "say what to use instead, as in `... otherwise 0`",
            );
        }
        value
    }

    pub fn condition(&mut self, formula: &Formula) -> Expr {
        self.purely("a condition", |this| this.typed(formula, &Type::Truth))
    }

    pub fn list(&mut self, formula: &Formula) -> Expr {
        let value = self.value(formula);
        self.require_list(value)
    }

    pub fn require_list(&mut self, value: Expr) -> Expr {
        match self.opened(value) {
            value @ Expr { ty: Type::List(_), .. } => value,
            value @ Expr { ty: Type::Number, .. } => {
                self.mismatch(&value, "a list", "to count up to it, write `1 to ...`")
            }
            value => self.mismatch(&value, "a list", "such as `players`, a table, `1 to 6` or `[2, 4]`"),
        }
    }

    /// A pile as the list of its cards; anything else as it is.
    pub fn opened(&mut self, value: Expr) -> Expr {
        let Type::Pile { table, concealed } = value.ty else { return value };
        self.touched.state = true;
        self.touched.secret |= concealed;
        let span = value.span;
        expr(ExprKind::Cards(Box::new(value)), Type::list_of(Type::Row(table)), span)
    }

    /// A list as it is, and one value as a list of one.
    pub fn as_list(&mut self, value: Expr) -> Expr {
        match self.opened(value) {
            list @ Expr { ty: Type::List(_) | Type::Unknown, .. } => list,
            one => {
                Expr { ty: Type::list_of(one.ty.clone()), span: one.span, kind: ExprKind::List(vec![one]) }
            }
        }
    }

    pub fn pile_value(&mut self, formula: &Formula) -> Expr {
        match self.value(formula) {
            value @ Expr { ty: Type::Pile { .. }, .. } => value,
            value => self.mismatch(&value, "a pile", "declare one like `pile deck of Card by copies`"),
        }
    }

    fn formula(&mut self, formula: &Formula, like: &Type) -> Expr {
        let span = formula.span;
        match &formula.kind {
            FormulaKind::Number(number) => expr(ExprKind::Constant(*number), Type::Number, span),
            FormulaKind::Truth(truth) => expr(ExprKind::Constant(i32::from(*truth)), Type::Truth, span),
            FormulaKind::None => expr(ExprKind::Constant(NONE), Type::Nothing, span),
            FormulaKind::Text(text) if *like == Type::Square => {
                expr(ExprKind::SquareNamed(text.clone()), Type::Square, span)
            }
            FormulaKind::Text(text) => expr(ExprKind::Text(text.clone()), Type::Text, span),
            FormulaKind::Name(text) => self.name(&Name { text: text.clone(), span }, like),
            FormulaKind::List(items) => self.list_of(items, like.item(), span),
            FormulaKind::Field(owner, name) => self.field_of(owner, name, span),
            FormulaKind::Has(square, mark) => self.has(square, mark, span),
            FormulaKind::Index(list, position) => self.index(list, position, span),
            FormulaKind::Call(name, arguments) => self.call(name, arguments, span),
            FormulaKind::Not(inner) => {
                expr(ExprKind::Not(Box::new(self.typed(inner, &Type::Truth))), Type::Truth, span)
            }
            FormulaKind::Negative(inner) => {
                let zero = expr(ExprKind::Constant(0), Type::Number, span);
                self.arithmetic(tree::Operator::Subtract, zero, inner, span)
            }
            FormulaKind::Binary(operator, left, right) => self.binary(*operator, left, right, like, span),
            FormulaKind::If(parts) => self.if_value(parts, like, span),
            FormulaKind::Query(query) => self.query(query, span),
            FormulaKind::End(end, pile) => self.card_at_end(*end, pile, span),
            FormulaKind::Roll(die) => self.roll(die, span),
            FormulaKind::Draw(from, into) => self.draw_one(from, into.as_deref(), span),
        }
    }

    fn list_of(&mut self, items: &[Formula], like: &Type, span: Span) -> Expr {
        let mut ty = Type::Nothing;
        let mut values = Vec::new();
        for item in items {
            let value = self.value_like(item, if ty == Type::Nothing { like } else { &ty });
            ty = self.common_type(&ty, &value, "a list holds one kind of value");
            values.push(value);
        }
        self.list_with(ExprKind::List(values), ty, span)
    }

    /// Lists of lists would let a few lines build a type, and a value, of any size.
    pub fn list_with(&mut self, kind: ExprKind, item: Type, span: Span) -> Expr {
        if matches!(item, Type::List(_)) {
            return self.fail(span, "a list cannot hold lists", "join them with `+`, or use a table");
        }
        expr(kind, Type::list_of(item), span)
    }

    pub fn common_type(&mut self, ty: &Type, value: &Expr, hint: &str) -> Type {
        ty.join(&value.ty).unwrap_or_else(|| self.mismatch(value, &self.model.describe(ty), hint).ty)
    }

    fn index(&mut self, list: &Formula, position: &Formula, span: Span) -> Expr {
        let (list, position) = (self.list(list), self.typed(position, &Type::Number));
        let ty = list.ty.item().clone();
        expr(ExprKind::Index(Box::new(list), Box::new(position)), ty, span)
    }

    fn if_value(&mut self, [condition, then, otherwise]: &[Formula; 3], like: &Type, span: Span) -> Expr {
        let condition = self.typed(condition, &Type::Truth);
        let then = self.value_like(then, like);
        let otherwise = self.value_like(otherwise, if then.ty == Type::Nothing { like } else { &then.ty });
        let ty = self.common_type(&then.ty, &otherwise, "`then` and `else` must give the same kind of value");
        expr(ExprKind::If(Box::new([condition, then, otherwise])), ty, span)
    }

    fn query(&mut self, query: &tree::Query, span: Span) -> Expr {
        let list = self.list(&query.list);
        self.scoped(|this| {
            let item = this.bind(&query.name, list.ty.item().clone());
            let filter = query.filter.as_ref().map(|filter| this.condition(filter));
            let keys = this.keys(&query.keys);
            let result = query
                .result
                .as_ref()
                .map(|result| this.purely("a formula with `for`", |this| this.value(result)));
            let ty = result.as_ref().map_or(list.ty.item(), |result| &result.ty).clone();
            this.list_with(ExprKind::Query(Box::new(Query { item, list, filter, keys, result })), ty, span)
        })
    }

    pub fn keys(&mut self, keys: &[tree::Key]) -> Vec<Key> {
        let keys = keys.iter().map(|key| {
            let mut value = self.purely("what a list is sorted by", |this| this.value(&key.formula));
            if !matches!(value.ty, Type::Number | Type::Truth | Type::Row(_)) {
                value = self.mismatch(&value, "a number", "sort by one of its fields");
            }
            Key { highest: key.highest, value }
        });
        keys.collect()
    }

    /// Refuses something that pauses or changes the game where only a value may be worked out.
    pub fn may_act(&mut self, what: &str, span: Span) {
        if let Some(place) = self.frame.pure {
            let hint = match self.frame.place {
                Place::Action(_) => "do it first, as in `let pips = roll d6`, and use the name here",
                _ => "do it in an action, and hand the result on",
            };
            self.fail(span, format!("{what} cannot be part of {place}"), hint);
        }
    }

    fn roll(&mut self, die: &Formula, span: Span) -> Expr {
        self.may_act("a roll", span);
        let die = self.value(die);
        match die.ty.clone() {
            Type::Die(face) => expr(ExprKind::Roll(Box::new(die)), *face, span),
            _ => self.mismatch(&die, "a die", "declare one like `die d6 = 1 to 6`"),
        }
    }

    fn draw_one(&mut self, from: &Formula, into: Option<&Formula>, span: Span) -> Expr {
        self.may_act("a draw", span);
        let from = self.pile_or_end(from, None);
        let into = into.map(|into| self.pile_or_end(into, Some(&from)));
        let Type::Pile { table, .. } = from.ty else { return unknown(span) };
        self.touched.secret |= matches!(&into, Some(Expr { ty: Type::Pile { concealed: true, .. }, .. }));
        expr(ExprKind::Draw(Box::new(from), into.map(Box::new)), Type::Row(table), span)
    }
}
