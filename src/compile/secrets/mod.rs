//! Adds the instructions by which a secret follows its value. A game with nothing to conceal gets none.
//!
//! Each read of something concealed narrows down who knows all that the statement has read. Whatever the statement
//! then sets, or tells the log, is known to those alone.

mod passing;
pub(crate) mod tables;

use std::collections::{BTreeMap, BTreeSet};

use self::tables::{Alias, Rerun, SecretField, SecretName, SecretOp};
use super::Compiler;
use super::op::{Label, Op, Slot};
use crate::check::code::{Expr, ExprKind, Statement, StatementKind};
use crate::check::secrets::is_traceless;
use crate::check::types::{FieldId, LocalId, NONE, Type};
use crate::syntax::tree::Visibility;

#[derive(Default)]
pub(super) struct SecretScope {
    /// The place in the table of each name that is being followed.
    names: BTreeMap<LocalId, usize>,
    /// For each parameter that can be secret, where a call leaves the number of its argument's name.
    passed: BTreeMap<LocalId, Slot>,
    /// Whether this is inside something that leaves no trace, which answers for its secrets as a whole.
    unseen: bool,
}

/// What some statements may change.
#[derive(Default)]
struct Changes {
    names: BTreeSet<LocalId>,
    fields: BTreeSet<usize>,
    /// Whether a rule may be quoted.
    quotes: bool,
}

impl Compiler<'_> {
    pub fn secret_op(&mut self, op: SecretOp) {
        self.out.emit(Op::Secret { op: self.tables.secrets.ops.len() as u32 });
        self.tables.secrets.ops.push(op);
    }

    /// Whether the names that are bound here need following.
    fn follows_names(&self) -> bool {
        self.model.secrecy.matters && !self.secrets.unseen
    }

    pub fn can_be_secret(&self, name: LocalId) -> bool {
        self.follows_names() && self.model.secrecy.names.contains_key(&name)
    }

    /// From here on, nothing secret has been read.
    pub fn begin_reading(&mut self) {
        if self.follows_names() {
            self.set(self.tables.secrets.reading, 0);
        }
    }

    pub fn read_name(&mut self, name: LocalId) {
        if let Some(&name) = self.secrets.names.get(&name) {
            self.secret_op(SecretOp::ReadName { name });
        }
    }

    pub fn read_pile(&mut self, pile: Slot) {
        if self.has_concealed_piles() {
            self.secret_op(SecretOp::ReadPile { pile });
        }
    }

    pub fn read_drawn(&mut self, card: Slot, from: Slot, into: Slot) {
        if self.has_concealed_piles() {
            self.secret_op(SecretOp::ReadDrawn { card, from, into });
        }
    }

    fn has_concealed_piles(&self) -> bool {
        self.model.piles.iter().any(|pile| pile.visibility != Visibility::Open)
    }

    pub fn secret_field(&self, field: FieldId) -> Option<usize> {
        self.tables.secrets.fields.iter().position(|secret| secret.field == field)
    }

    /// Sets aside what a concealed field needs besides its column.
    pub fn conceal_field(&mut self, field: FieldId, statuses: Slot, owners: Vec<Option<usize>>) {
        let declared = &self.model.fields[field];
        let is_seen_by_owner = declared.visibility == Visibility::Secret;
        let start = self.constant(&declared.starts[0].1).filter(|start| *start != NONE).unwrap_or(0);
        self.tables.secrets.fields.push(SecretField {
            field,
            column: self.layout.fields[field.index()],
            lists: self.layout.field_lists[field.index()],
            statuses,
            seats: owners.into_iter().map(|seat| seat.filter(|_| is_seen_by_owner)).collect(),
            range: self.model.secrecy.field_ranges.get(&field).copied().unwrap_or((start, start)),
        });
    }

    fn new_name(&mut self, value: Slot, ty: &Type) -> usize {
        self.tables.secrets.names.push(SecretName {
            value,
            ty: ty.clone(),
            keeper: self.out.slot(),
            pile: self.out.slots(1, NONE),
            cards: self.out.slot(),
            last_rerun: self.out.slot(),
            alias: Alias::None,
            follows: None,
            range: (0, 0),
            is_walked: false,
        });
        self.tables.secrets.names.len() - 1
    }

    /// Follows a name that has just got its slot, if it can be secret.
    pub fn follow_name(&mut self, local: LocalId) -> Option<usize> {
        if !self.can_be_secret(local) {
            return None;
        }
        let secrecy = &self.model.secrecy;
        let name = self.new_name(self.locals[local.index()], &self.model.locals[local].ty);
        let entry = &mut self.tables.secrets.names[name];
        entry.follows = secrecy.names[&local].and_then(|source| self.secrets.names.get(&source).copied());
        entry.range = secrecy.name_ranges.get(&local).copied().unwrap_or_default();
        self.secrets.names.insert(local, name);
        Some(name)
    }

    /// The followed name that a formula is, if it keeps its value.
    fn alias_of(&self, value: &Expr) -> Alias {
        match value.kind {
            ExprKind::Local(local) if !self.model.secrecy.reassigned.contains(&local) => {
                self.secrets.names.get(&local).map_or(Alias::None, |name| Alias::Of(*name))
            }
            _ => Alias::None,
        }
    }

    pub fn begin_rerun(&mut self) -> Label {
        let entry = self.out.here();
        self.begin_reading();
        entry
    }

    /// Ends code that has given these names their values.
    pub fn end_rerun(&mut self, entry: Label, names: Vec<usize>) {
        self.close_rerun(entry, names, false, Vec::new());
    }

    fn close_rerun(&mut self, entry: Label, names: Vec<usize>, is_conditional: bool, fields: Vec<usize>) {
        self.secret_op(SecretOp::EndRerun { rerun: self.tables.secrets.reruns.len() });
        self.tables.secrets.reruns.push(Rerun {
            entry,
            time: self.out.slot(),
            names,
            is_conditional,
            fields,
        });
    }

    /// Compiles a statement, with whatever its secrets need.
    pub fn keeping_secrets(&mut self, statement: &Statement, compile: impl FnOnce(&mut Self)) {
        if !self.follows_names() {
            return compile(self);
        }
        match &statement.kind {
            StatementKind::Let(local, value) | StatementKind::Set(local, value)
                if self.can_be_secret(*local) =>
            {
                let entry = self.begin_rerun();
                compile(self);
                self.assigned(entry, *local, value);
            }
            StatementKind::Let(..) | StatementKind::Set(..) => compile(self),
            // Whose field this is can be seen, so the other owners' are not in doubt.
            StatementKind::SetField { field, of, .. }
                if of.as_ref().is_none_or(|of| self.is_plainly_public(of)) =>
            {
                if self.secret_field(*field).is_some() {
                    self.begin_reading();
                }
                compile(self)
            }
            _ if self.leaves_no_trace(std::slice::from_ref(statement)) => {
                self.unseen([statement], None, compile)
            }
            StatementKind::Hook(_) | StatementKind::Put { .. } | StatementKind::SetField { .. } => {
                self.begin_reading();
                compile(self)
            }
            _ => compile(self),
        }
    }

    fn is_plainly_public(&self, value: &Expr) -> bool {
        !value.any(&mut |part| match part.kind {
            ExprKind::Local(local) => self.secrets.names.contains_key(&local),
            ExprKind::Field(field, _) => self.secret_field(field).is_some(),
            ExprKind::Cards(_) | ExprKind::Define(..) | ExprKind::Route(..) => true,
            _ => false,
        })
    }

    pub fn leaves_no_trace(&self, statements: &[Statement]) -> bool {
        self.follows_names() && is_traceless(self.model, &self.model.secrecy.traceless, statements)
    }

    fn assigned(&mut self, entry: Label, local: LocalId, value: &Expr) {
        let known = self.secrets.names.get(&local).copied();
        let Some(name) = known.or_else(|| self.follow_name(local)) else { return };
        if !self.model.secrecy.reassigned.contains(&local) {
            self.tables.secrets.names[name].alias = self.alias_of(value);
        }
        self.end_rerun(entry, vec![name]);
        let drawn = self.tables.secrets.ops.iter().rev().find_map(|op| match *op {
            SecretOp::ReadDrawn { from, into, .. } => Some((from, into)),
            _ => None,
        });
        if let (ExprKind::Draw(..), Some((from, into))) = (&value.kind, drawn) {
            self.secret_op(SecretOp::Laid { name, from, into });
        }
    }

    /// Compiles code that leaves no trace as one whole. `entry` is where that began, if it is not here.
    pub fn unseen<'s>(
        &mut self,
        statements: impl IntoIterator<Item = &'s Statement>,
        entry: Option<Label>,
        compile: impl FnOnce(&mut Self),
    ) {
        let changes = self.changes_of(statements);
        let names: Vec<usize> =
            changes.names.iter().filter_map(|name| self.secrets.names.get(name).copied()).collect();
        let sets_secrets = !names.is_empty() || !changes.fields.is_empty();
        let entry = entry.or_else(|| (sets_secrets || changes.quotes).then(|| self.begin_rerun()));
        self.secrets.unseen = true;
        compile(self);
        self.secrets.unseen = false;
        if let Some(entry) = entry.filter(|_| sets_secrets) {
            self.close_rerun(entry, names, true, changes.fields.into_iter().collect());
        }
    }

    fn changes_of<'s>(&self, statements: impl IntoIterator<Item = &'s Statement>) -> Changes {
        let mut changes = Changes::default();
        for statement in statements {
            statement.visit(&mut |inner| match inner.kind {
                StatementKind::Set(name, _) => _ = changes.names.insert(name),
                StatementKind::SetField { field, .. } => changes.fields.extend(self.secret_field(field)),
                StatementKind::Hook(_) => changes.quotes = true,
                StatementKind::Call(..) => {
                    let written = &self.model.secrecy.written_unseen;
                    changes.fields.extend(written.iter().filter_map(|field| self.secret_field(*field)));
                    changes.quotes = true;
                }
                _ => {}
            });
        }
        changes
    }

    /// Stops following the names that the code binds, once it has run.
    pub fn forgetting(&mut self, compile: impl FnOnce(&mut Self)) {
        let first_name = self.tables.secrets.names.len();
        let first_rerun = self.tables.secrets.reruns.len();
        compile(self);
        let names = first_name..self.tables.secrets.names.len();
        let reruns = first_rerun..self.tables.secrets.reruns.len();
        if !names.is_empty() || !reruns.is_empty() {
            self.secret_op(SecretOp::Forget { names, reruns });
        }
    }

    /// Notes where the cards of a name have gone.
    pub fn laid(&mut self, cards: &Expr, from: Slot, into: Slot) {
        if let ExprKind::Local(local) = cards.kind
            && let Some(&name) = self.secrets.names.get(&local)
        {
            self.secret_op(SecretOp::Laid { name, from, into });
        }
    }

    pub fn reveal(&mut self, value: &Expr) {
        match &value.kind {
            _ if matches!(value.ty, Type::Pile { .. }) => {
                let pile = self.value(value);
                self.secret_op(SecretOp::RevealPile { pile });
            }
            ExprKind::Field(field, of) => {
                let of = self.owner_slot(of.as_deref());
                if let Some(field) = self.secret_field(*field) {
                    self.secret_op(SecretOp::RevealField { field, of });
                }
            }
            ExprKind::Local(local) => {
                if let Some(&name) = self.secrets.names.get(local) {
                    self.secret_op(SecretOp::RevealName { name });
                }
            }
            _ => {}
        }
    }
}
