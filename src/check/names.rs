//! Resolves a bare name: first the names in scope, then the author's, then the built-in ones.

use super::checker::{Checker, Global, Place};
use super::code::{self, Expr, ExprKind, StepPart};
use super::formulas::expr;
use super::functions::FUNCTIONS;
use super::types::{KindId, PileId, Type};
use crate::diagnostic::words;
use crate::syntax::tree::{Holder, Name, Span, Visibility};

pub(super) const BUILT_IN_NAMES: &[&str] =
    &["lines", "players", "race_order", "round_number", "squares", "track"];

impl Checker<'_> {
    pub fn name(&mut self, name: &Name, like: &Type) -> Expr {
        let span = name.span;
        if let Some(id) = self.find_local(&name.text) {
            let local = &self.model.locals[id];
            self.touched.secret |= local.secret && !self.frame.revealed.contains(&id);
            return expr(ExprKind::Local(id), local.ty.clone(), span);
        }
        let rows = self.rows.get(&name.text).map(Vec::as_slice).unwrap_or_default();
        let row = |&(table, row): &(_, usize)| expr(ExprKind::Constant(row as i32), Type::Row(table), span);
        if let Some(wanted) = rows.iter().find(|(table, _)| *like == Type::Row(*table)) {
            return row(wanted);
        }
        match (self.globals.get(&name.text), rows) {
            (Some(global), _) => self.global(*global, name),
            (None, [only]) => row(only),
            (None, []) => self.built_in(name).unwrap_or_else(|| self.unknown_name(name)),
            (None, several) => {
                let spelt = several
                    .iter()
                    .map(|(table, _)| format!("`{}.{}`", self.model.tables[*table].name, name.text));
                let hint = format!("write {}", words::join(spelt, "or"));
                self.fail(span, format!("several tables have a row called `{}`", name.text), hint)
            }
        }
    }

    fn global(&mut self, global: Global, name: &Name) -> Expr {
        let span = name.span;
        match global {
            Global::Option(id) => {
                let ty = if self.model.options[id].bounds.is_some() { Type::Number } else { Type::Truth };
                expr(ExprKind::Option(id), ty, span)
            }
            Global::Die(id) => {
                let face = self.model.dice[id].faces.ty.item().clone();
                expr(ExprKind::Constant(id.0 as i32), Type::Die(Box::new(face)), span)
            }
            Global::Table(id) => expr(ExprKind::Rows(id), Type::list_of(Type::Row(id)), span),
            _ if self.frame.place == Place::Constant => self.not_constant(name),
            Global::Define(index) => self.use_define(index, name, &[], span),
            Global::Pile(id) => self.pile_of(id, None, span),
            Global::Field(id) => {
                self.touched.state = true;
                expr(ExprKind::Field(id, None), self.model.fields[id].ty.clone(), span)
            }
            Global::Pieces(kind) => {
                expr(ExprKind::Pieces(kind), Type::list_of(Type::Piece(Some(kind))), span)
            }
        }
    }

    pub fn not_constant(&mut self, name: &Name) -> Expr {
        let message = format!("`{}` cannot be used in a table or on a die", name.text);
        self.fail(name.span, message, "use numbers, text, rows, dice and options")
    }

    pub fn pile_of(&self, id: PileId, owner: Option<Expr>, span: Span) -> Expr {
        let pile = &self.model.piles[id];
        let ty = Type::Pile { table: pile.table, concealed: pile.visibility != Visibility::Open };
        expr(ExprKind::Pile(id, owner.map(Box::new)), ty, span)
    }

    fn built_in(&mut self, name: &Name) -> Option<Expr> {
        let (kind, ty) = match (name.text.as_str(), self.frame.place) {
            ("players", _) => (ExprKind::Players, Type::list_of(Type::Player)),
            ("squares" | "track", _) => {
                self.uses_track(name.span);
                let whole = name.text == "track";
                if whole {
                    (ExprKind::Constant(0), Type::Track)
                } else {
                    (ExprKind::Squares, Type::list_of(Type::Square))
                }
            }
            ("lines", _) => {
                self.uses_track(name.span);
                (ExprKind::Lines, Type::list_of(Type::Line))
            }
            ("race_order", _) => {
                self.touched.state = true;
                self.touched.race_order = true;
                (ExprKind::RaceOrder, Type::list_of(self.any_piece()))
            }
            ("round_number", _) => {
                self.touched.state = true;
                (ExprKind::Global(code::Global::RoundNumber), Type::Number)
            }
            ("path", Place::Route(route)) => {
                self.model.routes[route].reads_path = true;
                (ExprKind::Step(route, StepPart::Path), Type::list_of(Type::Square))
            }
            ("game_over", Place::Example) => (ExprKind::Global(code::Global::GameOver), Type::Truth),
            ("winner", Place::Example) => (ExprKind::Global(code::Global::Winner), Type::Player),
            (text, Place::Example) => self.numbered(text)?,
            // So that adding a second kind of piece leaves `race_order by highest car.distance` as it is.
            (text, Place::RaceOrder) if self.model.kinds.iter().any(|kind| kind.name == text) => {
                (ExprKind::Local(*self.frame.scope.first()?), self.any_piece())
            }
            _ => return None,
        };
        Some(expr(kind, ty, name.span))
    }

    /// `car1` or `player2`.
    fn numbered(&self, text: &str) -> Option<(ExprKind, Type)> {
        let after = |stem: &str| text.strip_prefix(stem)?.parse::<usize>().ok()?.checked_sub(1);
        let mut kinds = self.model.kinds.iter().enumerate();
        let piece = kinds.find_map(|(index, kind)| {
            let id = Some(KindId::at(index));
            Some((ExprKind::Numbered(id, after(&kind.name)?), Type::Piece(id)))
        });
        piece.or_else(|| Some((ExprKind::Numbered(None, after("player")?), Type::Player)))
    }

    fn unknown_name(&mut self, name: &Name) -> Expr {
        let text = &name.text;
        let message = format!("there is nothing called `{text}` here");
        if let Some(hint) = self.misplaced(text) {
            return self.fail(name.span, message, hint);
        }
        let locals = self.frame.scope.iter().map(|local| &self.model.locals[*local].name);
        let mut known: Vec<String> =
            locals.rev().chain(self.globals.keys()).chain(self.rows.keys()).cloned().collect();
        known.extend(BUILT_IN_NAMES.iter().map(|name| (*name).to_owned()));
        let hint = match self.frame.in_hook {
            true => "a rule sees the names that its action has at the point where the rule fires".to_owned(),
            false => format!("give it a value first, as in `let {text} = ...`"),
        };
        self.fail_name(name, message, known, hint)
    }

    /// Says how to use a name that exists, but not as a value on its own.
    fn misplaced(&self, text: &str) -> Option<String> {
        let model = &self.model;
        let mut members = (model.fields.iter().map(|field| (&field.name, field.holder, field.starts[0].0)))
            .chain(model.piles.iter().map(|pile| (&pile.name, pile.holder, pile.kind)));
        if let Some((_, holder, kind)) = members.find(|(name, ..)| *name == text) {
            let owner = kind.map_or(if holder == Holder::Player { "player" } else { "square" }, |kind| {
                &model.kinds[kind].name
            });
            Some(format!("say whose, as in `{owner}.{text}`"))
        } else if model.marks.iter().any(|mark| mark.name == text) {
            Some(format!("it is a mark: write `square has {text}` or `square.{text}`"))
        } else if let Some(kind) = model.kinds.iter().find(|kind| kind.name == text) {
            Some(match self.frame.place {
                Place::Example => format!("say which, as in `{text}1`"),
                _ => format!("say which, as in `for {text} in {}`", kind.plural),
            })
        } else if FUNCTIONS.contains(&text) || model.routes.iter().any(|route| route.name == text) {
            Some(format!("it needs brackets: `{text}(...)`"))
        } else {
            None
        }
    }
}
