//! What a mark reads as: what is painted on the track, as the rules that change it leave it.
//!
//! Each `changes limit to ...` becomes a `define` of the square, which calls that of the rule before it.

use super::checker::{Checker, Frame, Instance, Place, unknown};
use super::code::{Comparison, Expr, ExprKind};
use super::formulas::expr;
use super::model::Define;
use super::types::{DefineId, LocalId, MarkId, NONE, RuleId, Type};
use crate::syntax::tree::{self, Formula, FormulaKind, HookKind, Name, Span, StatementKind, Visibility};
use crate::track::{MarkDeclaration, MarkKind};

impl Checker<'_> {
    pub fn find_mark(&self, name: &Name) -> Option<MarkId> {
        self.model.marks.iter().position(|mark| mark.name == name.text).map(MarkId::at)
    }

    pub fn where_to_look_for(&self, mark: MarkId) -> String {
        let MarkDeclaration { name, is_between_rows, .. } = &self.model.marks[mark];
        match is_between_rows {
            true => format!("it lies between rows: write `for line in way.crossed where line has {name}`"),
            false => format!("it lies on squares: write `step.to.{name}` or `way.end.{name}`"),
        }
    }

    pub fn has(&mut self, bearer: &Formula, name: &Name, span: Span) -> Expr {
        let bearer = self.value_like(bearer, &Type::Square);
        let Some(mark) = self.find_mark(name) else {
            let known = self.model.marks.iter().map(|mark| mark.name.clone()).collect();
            let hint = format!("declare it with `mark {}`", name.text);
            return self.fail_name(name, format!("there is no mark called `{}`", name.text), known, hint);
        };
        let wanted = bearer_of(&self.model.marks[mark]);
        if bearer.ty != wanted && matches!(bearer.ty, Type::Square | Type::Line | Type::Step(_)) {
            return self.mismatch(&bearer, &self.model.describe(&wanted), self.where_to_look_for(mark));
        }
        let bearer = self.require(bearer, &wanted);
        if !self.changed_marks.contains_key(&mark) {
            return expr(ExprKind::Has(mark, Box::new(bearer)), Type::Truth, span);
        }
        let value = self.read_mark(mark, bearer, span);
        match value.ty {
            Type::Truth => compared(Comparison::Equal, value, 1),
            _ => compared(Comparison::NotEqual, value, NONE),
        }
    }

    pub fn read_mark(&mut self, mark: MarkId, bearer: Expr, span: Span) -> Expr {
        let ty = type_of(&self.model.marks[mark]);
        let Some(changed) = self.changed_marks.get(&mark).copied() else {
            return expr(ExprKind::Mark(mark, Box::new(bearer)), ty, span);
        };
        if !self.goes_down_to(self.depth + changed.height, span) {
            return unknown(span);
        }
        self.touched.add(changed.touched);
        expr(ExprKind::Define(changed.id, vec![bearer]), ty, span)
    }

    /// The mark that a formula reads, whether a rule changes it or not.
    pub fn mark_read_by(&self, value: &Expr) -> Option<MarkId> {
        match value.kind {
            ExprKind::Mark(mark, _) => Some(mark),
            ExprKind::Define(define, _) => self.model.defines[define].mark,
            _ => None,
        }
    }

    /// The line to write for changing a mark.
    pub fn how_to_change(&self, mark: MarkId) -> String {
        let mark = &self.model.marks[mark];
        let value = match mark.kind {
            MarkKind::Flag => "false".to_owned(),
            MarkKind::Number => format!("{} - 1", mark.name),
            MarkKind::Square => "none".to_owned(),
        };
        format!("a mark is changed by a line of a rule, such as `changes {} to {value} when ...`", mark.name)
    }

    /// Checks each rule that changes a mark, before anything that plays reads one.
    pub fn mark_changes(&mut self) {
        for (rule, hook) in self.written.hooks.clone() {
            if matches!(hook.kind, HookKind::ChangesMark) && self.has_room(hook.span) {
                self.placed.insert(hook.span);
                self.mark_change(rule, hook);
                // A `define` that is used from here on must see this change.
                self.define_states.clear();
            }
        }
    }

    fn mark_change(&mut self, rule: RuleId, hook: &tree::Hook) {
        let (name, span) = (&hook.target, hook.span);
        let Some(mark) = self.find_mark(name) else {
            let known = self.model.marks.iter().map(|mark| mark.name.clone()).collect();
            let hint =
                format!("for a name in an action, say which, as in `changes {} in turn to ...`", name.text);
            self.fail_name(name, format!("there is no mark called `{}`", name.text), known, hint);
            return;
        };
        let declared = &self.model.marks[mark];
        let (bearer, ty) = (bearer_of(declared), type_of(declared));
        let word = Name { text: if declared.is_between_rows { "line" } else { "square" }.to_owned(), span };
        self.deepest = 0;
        let frame = Frame { top_level: 2, ..Frame::pure(Place::Formula, "what a mark reads as") };
        let ((parameters, body), touched) = self.within(frame, |this| {
            let parameters = [this.bind(&word, bearer.clone()), this.bind(name, ty)];
            this.watching(|this| (parameters, this.changed_value(rule, hook, mark, parameters)))
        });
        self.refuse_unknowable(&body);
        let change = self.add_define(mark, parameters.to_vec(), body);
        let parameter = self.new_local(&word.text, bearer.clone());
        let bearer = expr(ExprKind::Local(parameter), bearer, span);
        let (before, earlier) = self.watching(|this| this.read_mark(mark, bearer.clone(), span));
        let body = Expr { ty: before.ty.clone(), kind: ExprKind::Define(change, vec![bearer, before]), span };
        let id = self.add_define(mark, vec![parameter], body);
        let mut instance = Instance { id, touched, height: self.deepest + 4 };
        instance.touched.add(earlier);
        self.changed_marks.insert(mark, instance);
        self.model.changed_marks.insert(mark, id);
        self.model.rules[rule].changes_a_mark = true;
    }

    /// `if` the rule applies here `then` the new value `else` the old one.
    fn changed_value(&mut self, rule: RuleId, hook: &tree::Hook, mark: MarkId, names: [LocalId; 2]) -> Expr {
        let span = hook.span;
        let [bearer, old] =
            names.map(|name| expr(ExprKind::Local(name), self.model.locals[name].ty.clone(), span));
        let when = hook.when.as_ref().map(|when| self.condition(when));
        let names_the_square = self.frame.mentioned == 1;
        let new = match (&hook.new_value, &hook.body[..]) {
            (Some(value), _) => self.typed(value, &old.ty),
            (None, [tree::Statement { kind: StatementKind::Assign { target, operator, value }, span }])
                if matches!(&target.kind, FormulaKind::Name(name) if *name == hook.target.text) =>
            {
                self.frame.mentioned = self.frame.mentioned.max(if operator.is_some() { 2 } else { 0 });
                self.assigned(old.clone(), *operator, value, *span)
            }
            (None, _) => {
                self.fail(span, "this can only say what the mark reads as", self.how_to_change(mark))
            }
        };
        let reads_it =
            self.frame.mentioned == 2 || new.any(&mut |part| self.mark_read_by(part) == Some(mark));
        let may_add = old.ty == Type::Truth || names_the_square && !reads_it;
        let applies = compared(Comparison::NotEqual, if may_add { bearer } else { old.clone() }, NONE);
        let in_force = expr(ExprKind::InForce(rule), Type::Truth, span);
        let condition = [applies].into_iter().chain(when).fold(in_force, |all, next| {
            expr(ExprKind::And(Box::new(all), Box::new(next)), Type::Truth, span)
        });
        Expr { ty: old.ty.clone(), kind: ExprKind::If(Box::new([condition, new, old])), span }
    }

    /// The board shows a mark to everyone, and routes need to know it before they start.
    fn refuse_unknowable(&mut self, value: &Expr) {
        let mut open = vec![value];
        let mut seen = vec![false; self.model.defines.len()];
        while let Some(part) = open.pop() {
            let what = match &part.kind {
                ExprKind::Route(..) => "a route",
                ExprKind::Cards(pile) if matches!(pile.ty, Type::Pile { concealed: true, .. }) => "a secret",
                ExprKind::Field(field, _) if self.model.fields[*field].visibility != Visibility::Open => {
                    "a secret"
                }
                ExprKind::Define(define, _) if !std::mem::replace(&mut seen[define.index()], true) => {
                    open.push(&self.model.defines[*define].body);
                    ""
                }
                _ => "",
            };
            if !what.is_empty() {
                let message = format!("what a mark reads as cannot depend on {what}");
                self.fail(part.span, message, "work it out in an action, and keep the result in a field");
                return;
            }
            open.extend(part.parts());
        }
    }

    fn add_define(&mut self, mark: MarkId, parameters: Vec<LocalId>, body: Expr) -> DefineId {
        let name = self.model.marks[mark].name.clone();
        self.model.defines.push(Define { name, parameters, body, fixed: false, mark: Some(mark) });
        DefineId::at(self.model.defines.len() - 1)
    }
}

fn compared(how: Comparison, value: Expr, with: i32) -> Expr {
    let (span, with) = (value.span, expr(ExprKind::Constant(with), Type::Nothing, value.span));
    expr(ExprKind::Compare(how, Box::new(value), Box::new(with)), Type::Truth, span)
}

fn bearer_of(mark: &MarkDeclaration) -> Type {
    if mark.is_between_rows { Type::Line } else { Type::Square }
}

fn type_of(mark: &MarkDeclaration) -> Type {
    match mark.kind {
        MarkKind::Flag => Type::Truth,
        MarkKind::Number => Type::Number,
        MarkKind::Square => Type::Square,
    }
}

impl super::model::Model {
    /// The marks that a square can have, or a line.
    pub fn marks_of(&self, bearer: &Type) -> impl Iterator<Item = (MarkId, &MarkDeclaration)> {
        let marks = self.marks.iter().enumerate().map(|(index, mark)| (MarkId::at(index), mark));
        marks.filter(move |(_, mark)| bearer_of(mark) == *bearer)
    }
}
