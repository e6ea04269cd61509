//! What the checker knows as it goes: the game's names, the names in scope, and the errors so far.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::code::{Expr, ExprKind};
use super::model::{Local, Model};
use super::types::{
    ActionId, DefineId, DieId, FieldId, KindId, LocalId, MarkId, NONE, OptionId, PileId, RouteId, RuleId,
    TableId, Type, UnitId,
};
use crate::diagnostic::{Diagnostic, Severity};
use crate::limits;
use crate::syntax::tree::{self, Name, Span};

/// More errors than this in one run help nobody.
pub(super) const MOST_ERRORS: usize = 50;
/// Looking through this many names, or copying this many letters, counts like one more formula.
pub(super) const NAMES_IN_A_PART: usize = 64;

pub(super) struct Checker<'a> {
    pub model: Model,
    pub diagnostics: Vec<Diagnostic>,
    pub globals: BTreeMap<String, Global>,
    /// Tables may share a row's name.
    pub rows: BTreeMap<String, Vec<(TableId, usize)>>,
    pub written: Written<'a>,
    pub frame: Frame,
    pub touched: Touched,

    /// Actions whose first call has given them their parameters' types, and that wait to be checked.
    pub waiting: VecDeque<ActionId>,
    pub reached_actions: BTreeSet<ActionId>,
    pub route_states: BTreeMap<RouteId, Progress<Touched>>,
    /// The latest rule that changes each mark.
    pub changed_marks: BTreeMap<MarkId, Instance>,
    pub define_states: BTreeMap<(usize, Vec<Type>), Progress<Instance>>,
    /// Where the hooks and `prefer` lines that found their place begin.
    pub placed: BTreeSet<Span>,
    /// For each action, the names that it binds and the menu entries that it offers.
    pub offered: BTreeMap<ActionId, BTreeSet<String>>,

    /// How deep the formula being checked lies, counting through each `define`, and the deepest so far.
    pub depth: usize,
    pub deepest: usize,
    /// Hooks are checked at each place they fire, so this can outgrow the file.
    pub size: usize,
    /// The types that names which began as `none` or `[]` have turned out to have, by where they are declared.
    pub learnt: BTreeMap<Span, Type>,
    pub declared_at: BTreeMap<LocalId, Span>,
    /// A name that has learnt its type in this pass, so that what was checked before may have been misjudged.
    pub newly_learnt: Option<Span>,
}

/// The declarations whose bodies are checked when they are first used.
#[derive(Default)]
pub(super) struct Written<'a> {
    pub defines: Vec<&'a tree::Define>,
    pub actions: Vec<&'a tree::Action>,
    pub routes: Vec<&'a tree::Route>,
    pub hooks: Vec<(RuleId, &'a tree::Hook)>,
    pub advice: Vec<&'a tree::Valuation>,
}

pub(super) enum Progress<T> {
    Begun,
    Done(T),
}

/// A `define` as checked for one set of argument types.
#[derive(Clone, Copy)]
pub(super) struct Instance {
    pub id: DefineId,
    pub touched: Touched,
    pub height: usize,
}

/// What a name means anywhere in the game.
#[derive(Clone, Copy)]
pub(super) enum Global {
    Option(OptionId),
    Define(usize),
    Die(DieId),
    Table(TableId),
    Pile(PileId),
    Field(FieldId),
    Pieces(KindId),
}

/// The body that is being checked.
#[derive(Default)]
pub(super) struct Frame {
    pub place: Place,
    pub scope: Vec<LocalId>,
    /// A rule's own names begin here in `scope`, and may hide the action's.
    pub own_names: usize,
    /// Names whose secret cards have since been put where everyone sees them.
    pub revealed: Vec<LocalId>,
    /// Why nothing may be rolled, drawn or chosen here.
    pub pure: Option<&'static str>,
    pub in_loop: bool,
    pub in_together: bool,
    pub in_hook: bool,
    /// In the `at end` of a route.
    pub at_end: bool,
    /// How many names at the start of `scope` are the action's parameters and top-level names.
    pub top_level: usize,
    pub blocks_deep: usize,
    /// How many of those names the hook being checked relies on.
    pub mentioned: usize,
    /// Among the `after` hooks, the changes to the action's names that nothing has read since.
    pub late_changes: Option<Vec<(LocalId, Span)>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Place {
    /// A table's cell or a die's faces, worked out before anything else.
    Constant,
    Action(ActionId),
    Route(RouteId),
    RaceOrder,
    Example,
    #[default]
    Formula,
}

/// What a formula depends on.
#[derive(Clone, Copy, Default)]
pub(super) struct Touched {
    /// Something that changes during a game.
    pub state: bool,
    /// Cards that not everyone sees.
    pub secret: bool,
    pub race_order: bool,
}

impl Touched {
    pub fn add(&mut self, other: Touched) {
        self.state |= other.state;
        self.secret |= other.secret;
        self.race_order |= other.race_order;
    }
}

impl Frame {
    pub fn pure(place: Place, why: &'static str) -> Self {
        Self { place, pure: Some(why), ..Self::default() }
    }
}

impl Checker<'_> {
    pub fn new(model: Model, learnt: BTreeMap<Span, Type>) -> Self {
        Self {
            model,
            diagnostics: Vec::new(),
            globals: BTreeMap::new(),
            rows: BTreeMap::new(),
            written: Written::default(),
            frame: Frame::default(),
            touched: Touched::default(),
            waiting: VecDeque::new(),
            reached_actions: BTreeSet::new(),
            route_states: BTreeMap::new(),
            changed_marks: BTreeMap::new(),
            define_states: BTreeMap::new(),
            placed: BTreeSet::new(),
            offered: BTreeMap::new(),
            depth: 0,
            deepest: 0,
            size: 0,
            learnt,
            declared_at: BTreeMap::new(),
            newly_learnt: None,
        }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        let same =
            |other: &Diagnostic| other.message == diagnostic.message && other.location == diagnostic.location;
        let alike = self.diagnostics.iter().filter(|other| other.severity == diagnostic.severity).count();
        if alike < MOST_ERRORS && !self.diagnostics.iter().any(same) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Reports an error with its fix, and gives a value about which nothing more will be said.
    pub fn fail(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) -> Expr {
        self.report(self.model.error(span, message).hint(hint));
        unknown(span)
    }

    /// Reports a name that is not among `known`, and suggests the nearest.
    pub fn fail_name(
        &mut self,
        name: &Name,
        message: String,
        known: Vec<String>,
        hint: impl Into<String>,
    ) -> Expr {
        self.report(self.model.error(name.span, message).hint(hint).suggest(&name.text, known));
        unknown(name.span)
    }

    pub fn warn(&mut self, span: Span, message: String, hint: &str) {
        self.report(Diagnostic { severity: Severity::Warning, ..self.model.error(span, message).hint(hint) });
    }

    /// Counts one more formula or statement, and says whether checking should go on.
    pub fn has_room(&mut self, span: Span) -> bool {
        self.has_room_for(1, span)
    }

    pub fn has_room_for(&mut self, parts: usize, span: Span) -> bool {
        let had_room = self.size < limits::INSTRUCTIONS;
        self.size += parts;
        if had_room && self.size >= limits::INSTRUCTIONS {
            self.fail(
                span,
                "these rules are too large",
                "a rule counts once for each place where it can fire",
            );
        }
        self.size < limits::INSTRUCTIONS
            && self.diagnostics.iter().filter(|found| found.is_error()).count() < MOST_ERRORS
    }

    pub fn within<T>(&mut self, frame: Frame, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame, frame);
        let result = check(self);
        self.frame = outer;
        result
    }

    /// Forgets afterwards the names that `check` binds.
    pub fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let (known, revealed) = (self.frame.scope.len(), self.frame.revealed.len());
        let result = check(self);
        self.frame.revealed.truncate(revealed);
        self.frame.scope.truncate(known);
        result
    }

    /// Allows no chance and no choice within `check`, and gives `why` as the reason.
    pub fn purely<T>(&mut self, why: &'static str, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.frame.pure;
        self.frame.pure = outer.or(Some(why));
        let result = check(self);
        self.frame.pure = outer;
        result
    }

    /// Also gives what `check` depends on.
    pub fn watching<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (T, Touched) {
        let outer = std::mem::take(&mut self.touched);
        let result = check(self);
        let inner = self.touched;
        self.touched.add(outer);
        (result, inner)
    }

    pub fn new_local(&mut self, name: &str, ty: Type) -> LocalId {
        self.model.locals.push(Local { name: name.to_owned(), ty, secret: false, unit: None });
        LocalId::at(self.model.locals.len() - 1)
    }

    /// A name that keeps whatever an earlier pass has learnt of its type.
    pub fn learning_local(&mut self, name: &Name, ty: Type) -> LocalId {
        let ty = self.learnt.get(&name.span).and_then(|learnt| ty.join(learnt)).unwrap_or(ty);
        let local = self.new_local(&name.text, ty);
        self.declared_at.insert(local, name.span);
        local
    }

    /// `none` and `[]` learn their type from the first thing put in them.
    pub fn learn(&mut self, local: LocalId, value: &Type) {
        let known = &mut self.model.locals[local].ty;
        let joined = known.join(value).filter(|ty| ty != known && *ty.item() != Type::Unknown);
        if let Some(ty) = joined.filter(|_| *known.item() == Type::Nothing) {
            known.clone_from(&ty);
            self.newly_learnt = self.declared_at.get(&local).copied();
            self.learnt.extend(self.newly_learnt.map(|span| (span, ty)));
        }
    }

    /// Brings a name into scope, hiding any other of that name.
    pub fn bind(&mut self, name: &Name, ty: Type) -> LocalId {
        let local = self.learning_local(name, ty);
        if self.frame.scope.len() < limits::NAMES_IN_SCOPE {
            self.frame.scope.push(local);
        } else {
            let message = format!("more than {} names are in use here", limits::NAMES_IN_SCOPE);
            self.fail(name.span, message, "split this into several actions");
        }
        local
    }

    /// Binds a name that must be new, because hiding an earlier one would silently leave that unchanged.
    pub fn bind_new(&mut self, name: &Name, ty: Type) -> LocalId {
        let own = &self.frame.scope[self.frame.own_names..];
        if own.iter().any(|local| self.model.locals[*local].name == name.text) {
            let hint = format!("pick another name, or change the first with `{} = ...`", name.text);
            self.fail(name.span, format!("the name `{}` is taken here", name.text), hint);
        }
        self.bind(name, ty)
    }

    pub fn find_local(&mut self, name: &str) -> Option<LocalId> {
        let at = self.frame.scope.iter().rposition(|local| self.model.locals[*local].name == name)?;
        if at < self.frame.top_level {
            self.frame.mentioned = self.frame.mentioned.max(at + 1);
        }
        let local = self.frame.scope[at];
        self.frame
            .late_changes
            .iter_mut()
            .for_each(|changes| changes.retain(|(changed, _)| *changed != local));
        Some(local)
    }

    pub fn find_unit(&mut self, name: Option<&Name>) -> Option<UnitId> {
        let name = name?;
        let found = self.model.units.iter().position(|unit| unit.name == name.text);
        if found.is_none() {
            let known = self.model.units.iter().map(|unit| unit.name.clone()).collect();
            let hint = format!("declare it like `unit {} = 1 / 100 \"s\"`", name.text);
            self.fail_name(name, format!("there is no unit called `{}`", name.text), known, hint);
        }
        found.map(UnitId::at)
    }

    pub fn find_table(&mut self, name: &Name) -> Option<TableId> {
        if let Some(Global::Table(table)) = self.globals.get(&name.text) {
            return Some(*table);
        }
        let known = self.model.tables.iter().map(|table| table.name.clone()).collect();
        let hint = format!("declare it with `table {} {{ ... }}`", name.text);
        self.fail_name(name, format!("there is no table called `{}`", name.text), known, hint);
        None
    }

    /// The type of a piece that could be of any kind.
    pub fn any_piece(&self) -> Type {
        self.model.any_piece()
    }

    pub fn uses_track(&mut self, span: Span) {
        if self.frame.place != Place::Example {
            self.model.needs_track.get_or_insert(span);
        }
    }

    /// The type that a word such as `number`, `car` or `Gear` stands for.
    pub fn type_named(&self, name: &str) -> Option<Type> {
        if let Some(kind) = self.model.kinds.iter().position(|kind| kind.name == name) {
            return Some(Type::Piece(Some(KindId::at(kind))));
        }
        Some(match (self.globals.get(name), name) {
            (Some(Global::Table(table)), _) => Type::Row(*table),
            (_, "number") => Type::Number,
            (_, "text") => Type::Text,
            (_, "player") => Type::Player,
            (_, "piece") => self.any_piece(),
            (_, "square") => Type::Square,
            (_, "line") if self.model.marks.iter().any(|mark| mark.is_between_rows) => Type::Line,
            _ => return None,
        })
    }

    /// The type that a field, a tally or a note says it has.
    pub fn type_of_field(&mut self, field: &tree::Field) -> Option<Type> {
        let ty = self.declared_type(field.kind.as_ref()?);
        Some(if field.is_list { Type::list_of(ty) } else { ty })
    }

    /// The type after a colon, as in `time: number`.
    pub fn declared_type(&mut self, name: &Name) -> Type {
        self.type_named(&name.text).unwrap_or_else(|| {
            let mut known: Vec<String> = ["number", "text", "player", "square"].map(String::from).into();
            known.extend(self.model.kinds.iter().map(|kind| kind.name.clone()));
            known.extend(self.model.tables.iter().map(|table| table.name.clone()));
            let hint = format!("it can be {}", crate::diagnostic::words::join(&known, "or"));
            self.fail_name(name, format!("`{}` is not a kind of value", name.text), known, hint).ty
        })
    }
}

pub(super) fn unknown(span: Span) -> Expr {
    Expr { kind: ExprKind::Constant(NONE), ty: Type::Unknown, span }
}
