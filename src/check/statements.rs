//! Checks the instructions of an action, a rule or a route's step.

use super::checker::{Checker, NAMES_IN_A_PART, Place};
use super::code::{Block, Expr, ExprKind, Property, Statement, StatementKind, TextPart};
use super::formulas::expr;
use super::results::bracketed_result;
use super::types::{Type, UnitId};
use crate::syntax::tree::{self, Formula, FormulaKind, Name, Operator, Span, StatementKind as Written};

impl Checker<'_> {
    pub fn block(&mut self, block: &[tree::Statement]) -> Block {
        self.frame.blocks_deep += 1;
        let checked = self.scoped(|this| this.statements(block));
        self.frame.blocks_deep -= 1;
        checked
    }

    /// Leaves the names that they bind in scope.
    pub fn statements(&mut self, block: &[tree::Statement]) -> Block {
        let mut checked = Vec::new();
        for statement in block {
            let span = statement.span;
            if !self.has_room(span) {
                break;
            }
            let Some(kind) = self.statement(&statement.kind, span) else { continue };
            let bound = match &kind {
                StatementKind::Let(local, _) => Some(*local),
                StatementKind::Choose(choice) => Some(choice.chosen),
                _ => None,
            };
            checked.push(Statement { kind, span });
            checked.extend(bound.map(|local| self.just_bound(local)).unwrap_or_default());
        }
        checked
    }

    fn statement(&mut self, statement: &Written, span: Span) -> Option<StatementKind> {
        Some(match statement {
            Written::Let { name, kind, value } => self.let_be(name, kind.as_ref(), value),
            Written::Tally(_) if matches!(self.frame.place, Place::Route(_)) => {
                let hint = "put it before `each step`, with its first value: `tally wear = 0`";
                return self.misplace(span, "a route's tally lasts for the whole way", hint);
            }
            Written::Tally(name) => {
                let zero = Formula { kind: tree::FormulaKind::Number(0), span: name.span, depth: 1 };
                self.let_be(name, None, &zero)
            }
            Written::Assign { target, operator, value } => self.assign(target, *operator, value, span)?,
            Written::If(branches, otherwise) => {
                let branches = branches
                    .iter()
                    .map(|(condition, block)| (self.typed(condition, &Type::Truth), self.block(block)));
                StatementKind::If(branches.collect(), self.block(otherwise))
            }
            Written::For { name, list, body, together: false } => {
                let list = self.list(list);
                self.warn_of_hidden_race_order(&list);
                let (item, body) = self.loop_over(name, list.ty.item().clone(), body, true);
                StatementKind::For { item, list, body }
            }
            Written::Repeat(times, body) => {
                let times = times.as_ref().map(|times| self.number(times));
                let outer = std::mem::replace(&mut self.frame.in_loop, true);
                let body = self.block(body);
                self.frame.in_loop = outer;
                StatementKind::Repeat(times, body)
            }
            // A `repeat` that begins by leaving unless its condition holds.
            Written::RepeatWhile(condition, body) => {
                let span = condition.span;
                let outer = std::mem::replace(&mut self.frame.in_loop, true);
                let goes_on = (self.typed(condition, &Type::Truth), Vec::new());
                let leave = vec![Statement { kind: StatementKind::Break, span }];
                let mut block = vec![Statement { kind: StatementKind::If(vec![goes_on], leave), span }];
                block.extend(self.block(body));
                self.frame.in_loop = outer;
                StatementKind::Repeat(None, block)
            }
            Written::Break if self.frame.in_loop => StatementKind::Break,
            Written::Break => {
                return self.misplace(
                    span,
                    "`break` leaves a `for` or a `repeat`, but is not in one",
                    "to leave the action, write `return`",
                );
            }
            Written::Stop if self.frame.at_end => {
                return self.misplace(span, "the way has already ended here", "move `stop` into `each step`");
            }
            Written::Stop if matches!(self.frame.place, Place::Route(_)) => StatementKind::Stop,
            Written::Stop => {
                return self.misplace(
                    span,
                    "`stop` ends a way, so it belongs in a route",
                    "`return` leaves the action; `end` ends the game",
                );
            }
            _ if matches!(self.frame.place, Place::Route(_)) => {
                let hint = "count it in a `tally`, and act on that after the move";
                return self.misplace(span, "a route only tries steps out, so it cannot do this", hint);
            }
            _ => self.acting(statement, span)?,
        })
    }

    pub fn misplace(&mut self, span: Span, message: &str, hint: &str) -> Option<StatementKind> {
        self.fail(span, message, hint);
        None
    }

    /// The statements that only an action or a rule may use.
    fn acting(&mut self, statement: &Written, span: Span) -> Option<StatementKind> {
        let piece = &Type::Piece(None);
        if let Written::Call(name, arguments) = statement
            && let Some(value) =
                bracketed_result(name, arguments).filter(|_| self.find_action(&name.text).is_none())
        {
            return self.acting(&Written::Return(Some(value.clone())), span);
        }
        if self.frame.in_together
            && matches!(
                statement,
                Written::Return(_)
                    | Written::End
                    | Written::NextRace
                    | Written::Win(_)
                    | Written::Finish(_)
                    | Written::Retire(_)
            )
        {
            return self.misplace(
                span,
                "this cannot happen while players choose together",
                "note it in a field, and do it after the `together`",
            );
        }
        Some(match statement {
            Written::Call(name, arguments) => self.call_action(name, arguments)?,
            Written::For { name, list, body, .. } => self.together(name, list, body, span),
            Written::Choose(choice) => self.choice(choice),
            Written::Menu(menu) => self.menu(menu),
            Written::Draw { count, from, into } => {
                let (count, from) =
                    (count.as_ref().map(|count| self.number(count)), self.pile_or_end(from, None));
                StatementKind::Draw {
                    count,
                    into: into.as_ref().map(|into| self.pile_or_end(into, Some(&from))),
                    from,
                }
            }
            Written::Put { cards, from, into } => self.put(cards.as_ref(), from.as_ref(), into.as_ref())?,
            Written::Place { piece: placed, square, laps_from_here } => {
                self.uses_track(span);
                let (piece, square) = (
                    self.typed(placed, piece),
                    square.as_ref().map(|square| self.typed(square, &Type::Square)),
                );
                StatementKind::Place { piece, square, laps_from_here: *laps_from_here }
            }
            Written::Move { piece, travel, goal, underneath } => {
                self.move_piece(piece, *travel, goal, *underneath)
            }
            Written::SetAside(value) => StatementKind::SetAside(self.typed(value, piece)),
            Written::Finish(value) => StatementKind::Finish(self.typed(value, piece)),
            Written::Retire(value) => StatementKind::Retire(self.typed(value, piece)),
            Written::Win(winners) => {
                let winners = self.value(winners);
                if !matches!(winners.ty.item(), Type::Player | Type::Piece(_)) {
                    self.mismatch(&winners, "a player or a piece", "say who wins");
                }
                StatementKind::Win(self.as_list(winners))
            }
            Written::Say(text) => StatementKind::Say(self.text(text)),
            Written::Remark(text) => StatementKind::Remark(self.text(text)),
            Written::Shuffle(pile) => self.shuffle(pile),
            Written::Reveal(value, text) => self.reveal(value, text.as_ref()),
            Written::NextRace => StatementKind::NextRace,
            Written::Return(value) => self.leave_action(value.as_ref(), span)?,
            Written::End => StatementKind::End,
            Written::Let { .. }
            | Written::Tally(_)
            | Written::Assign { .. }
            | Written::If(..)
            | Written::Repeat(..)
            | Written::RepeatWhile(..)
            | Written::Break
            | Written::Stop => return self.statement(statement, span),
        })
    }

    fn let_be(&mut self, name: &Name, kind: Option<&Name>, value: &Formula) -> StatementKind {
        let declared = kind.map(|kind| self.declared_type(kind));
        let (value, touched) =
            self.watching(|this| this.typed(value, declared.as_ref().unwrap_or(&Type::Nothing)));
        let local = self.bind_new(name, declared.unwrap_or_else(|| value.ty.clone()));
        self.model.locals[local].secret = touched.secret;
        StatementKind::Let(local, value)
    }

    pub fn loop_over(
        &mut self,
        name: &Name,
        item: Type,
        body: &[tree::Statement],
        may_break: bool,
    ) -> (super::types::LocalId, Block) {
        let outer = std::mem::replace(&mut self.frame.in_loop, may_break);
        self.frame.blocks_deep += 1;
        let checked = self.scoped(|this| {
            let item = this.bind_new(name, item);
            let mut checked = this.just_bound(item);
            checked.extend(this.statements(body));
            (item, checked)
        });
        self.frame.blocks_deep -= 1;
        self.frame.in_loop = outer;
        checked
    }

    fn assign(
        &mut self,
        target: &Formula,
        operator: Option<Operator>,
        value: &Formula,
        span: Span,
    ) -> Option<StatementKind> {
        if let FormulaKind::Name(text) = &target.kind
            && self.find_local(text).is_none()
            && !self.globals.contains_key(text)
            && let Some(mark) = self.find_mark(&Name { text: text.clone(), span })
        {
            return self.misplace(
                span,
                &format!("`{text}` cannot be changed here"),
                &self.how_to_change(mark),
            );
        }
        let target = self.value(target);
        let new_value = |this: &mut Self, current: Expr| this.assigned(current, operator, value, span);
        let route =
            if let Place::Route(route) = self.frame.place { Some(&self.model.routes[route]) } else { None };
        match target.kind {
            ExprKind::Local(local) if !route.is_some_and(|route| route.parameters.contains(&local)) => {
                let (value, touched) = self
                    .watching(|this| new_value(this, expr(ExprKind::Local(local), target.ty, target.span)));
                self.learn(local, &value.ty);
                self.model.locals[local].secret |= touched.secret;
                self.frame.revealed.retain(|other| !touched.secret || *other != local);
                if !self.frame.in_loop && self.frame.scope[..self.frame.own_names].contains(&local) {
                    self.frame.late_changes.iter_mut().for_each(|changes| changes.push((local, span)));
                }
                Some(StatementKind::Set(local, value))
            }
            _ if target.ty == Type::Unknown => {
                self.value(value);
                None
            }
            _ if route.is_some() && self.mark_read_by(&target).is_none() => {
                let hint = "count it in a `tally`, and act on that after the move";
                self.misplace(target.span, "a route can only change its own tallies and notes", hint)
            }
            ExprKind::Field(_, None) if self.frame.in_together => self.misplace(
                target.span,
                "in `together`, each player changes only their own things",
                "use a field of the player",
            ),
            // A list is read before it is written, and its owner must be worked out only once.
            ExprKind::Field(field, Some(of)) if target.ty.is_temporary() && operator.is_some() => {
                let name = self.new_local("", of.ty.clone());
                let owner = expr(ExprKind::Local(name), of.ty.clone(), of.span);
                let current =
                    expr(ExprKind::Field(field, Some(Box::new(owner.clone()))), target.ty, target.span);
                let store = StatementKind::SetField {
                    field,
                    of: Some(owner),
                    how: None,
                    value: new_value(self, current),
                };
                Some(StatementKind::one_after_another([StatementKind::Let(name, *of), store], span))
            }
            ExprKind::Field(field, of) => {
                let current = expr(ExprKind::Field(field, of.clone()), target.ty, target.span);
                let (how, value) = match new_value(self, current) {
                    Expr { kind: ExprKind::Arithmetic(how, _, by), .. } if operator.is_some() => {
                        (Some(how), *by)
                    }
                    value => (None, value),
                };
                Some(StatementKind::SetField { field, of: of.map(|of| *of), how, value })
            }
            ExprKind::Property(Property::Owner, piece) if operator.is_none() => {
                self.set_owner(*piece, value, span)
            }
            _ => self.unchangeable(&target),
        }
    }

    /// What `=`, `+=` or one of their kin makes of a value.
    pub fn assigned(
        &mut self,
        current: Expr,
        operator: Option<Operator>,
        value: &Formula,
        span: Span,
    ) -> Expr {
        let ty = current.ty.clone();
        let Some(operator) = operator else { return self.typed(value, &ty) };
        let sum = self.arithmetic(operator, current, value, span);
        self.require(sum, &ty)
    }

    pub fn unchangeable<T>(&mut self, target: &Expr) -> Option<T> {
        let of_mark = self.mark_read_by(target).map(|mark| self.how_to_change(mark));
        let hint = match (&target.kind, &target.ty) {
            _ if let Some(hint) = &of_mark => hint,
            (_, Type::Unknown) => return None,
            (_, Type::Pile { .. }) => "use `draw`, `put` or `remove`",
            (ExprKind::Property(..), _) => {
                "Chicane keeps it up to date; use `move`, `place`, `finish` or `retire`"
            }
            (ExprKind::Query(_), _) => "change each one in a `for`",
            _ => "for something that changes, use `let` or a field",
        };
        self.fail(target.span, format!("`{}` cannot be changed", self.model.written(target.span)), hint);
        None
    }

    fn put(
        &mut self,
        cards: Option<&Formula>,
        from: Option<&Formula>,
        into: Option<&Formula>,
    ) -> Option<StatementKind> {
        let from = from.map(|from| self.pile_to_pick_from(from));
        let into = into.map(|into| self.pile_or_end(into, from.as_ref()));
        let Type::Pile { table, .. } = from.as_ref().or(into.as_ref())?.ty else { return None };
        let cards = match cards {
            Some(cards) => self.value_like(cards, &Type::Row(table)),
            None => from.clone()?,
        };
        let is_face_up = !matches!(into, Some(Expr { ty: Type::Pile { concealed: true, .. }, .. }));
        if let (ExprKind::Local(local), true) = (&cards.kind, is_face_up) {
            self.frame.revealed.push(*local);
        }
        let cards = self.opened(cards);
        let wanted = if matches!(cards.ty, Type::List(_)) {
            Type::list_of(Type::Row(table))
        } else {
            Type::Row(table)
        };
        Some(StatementKind::Put { cards: self.require(cards, &wanted), from, into })
    }

    pub fn text(&mut self, text: &tree::Text) -> Vec<TextPart> {
        self.has_room_for(text.span.range().len() / NAMES_IN_A_PART, text.span);
        let parts = text.parts.iter().map(|part| match part {
            tree::TextPart::Plain(plain) => TextPart::Plain(plain.clone()),
            tree::TextPart::Hole(formula, unit) => {
                let value = self.purely("a text", |this| this.value(formula));
                let value = self.opened(value);
                self.warn_of_hidden_fault(&value);
                let unit = self.find_unit(unit.as_ref()).or_else(|| self.unit_of(&value));
                TextPart::Value(value, unit)
            }
        });
        parts.collect()
    }

    pub fn unit_of(&self, value: &Expr) -> Option<UnitId> {
        match value.kind {
            ExprKind::Field(field, _) => self.model.fields[field].unit,
            ExprKind::Local(local) => self.model.locals[local].unit,
            _ => self.model.mark_units[self.mark_read_by(value)?.index()],
        }
    }
}
