//! Checks the instructions that move a piece, or hand it to another player.

use super::checker::Checker;
use super::code::{Expr, ExprKind, Property, StatementKind};
use super::types::{KindId, Type};
use crate::syntax::tree::{Formula, Holder, Span, Travel, Visibility};

impl Checker<'_> {
    pub fn move_piece(
        &mut self,
        piece: &Formula,
        travel: Travel,
        goal: &Formula,
        underneath: bool,
    ) -> StatementKind {
        let piece = self.typed(piece, &Type::Piece(None));
        let goal = if travel == Travel::Along { self.way(goal) } else { self.typed(goal, &Type::Square) };
        if underneath && !self.kinds_of(&piece).any(|kind| self.model.kinds[kind].stacks) {
            let hint = "declare it like `piece camel, stacking`";
            self.mismatch(&piece, "a piece that stacks", hint);
        }
        StatementKind::Move { piece, travel, goal, underneath }
    }

    fn way(&mut self, formula: &Formula) -> Expr {
        let way = self.value(formula);
        match way.ty {
            Type::Way(_) => way,
            _ => self.mismatch(
                &way,
                "a way",
                "choose one first, as in `car chooses way from drive(car, speed)`",
            ),
        }
    }

    /// The kinds that a piece can be of.
    fn kinds_of(&self, piece: &Expr) -> impl Iterator<Item = KindId> + use<> {
        match piece.ty {
            Type::Piece(Some(kind)) => kind.index()..kind.index() + 1,
            _ => 0..self.model.kinds.len(),
        }
        .map(KindId::at)
    }

    pub fn set_owner(&mut self, piece: Expr, owner: &Formula, span: Span) -> Option<StatementKind> {
        let owner = self.typed(owner, &Type::Player);
        if self.frame.in_together {
            let hint = "note it in a field, and do it after the `together`";
            return self.misplace(span, "a piece cannot change hands while players choose together", hint);
        }
        if let Some(secret) = self.kinds_of(&piece).find_map(|kind| self.secret_of_kind(kind)) {
            let message = format!("a piece cannot change hands while it has the secret `{secret}`");
            return self.misplace(span, &message, "give that to the `player` instead, or make it `hidden`");
        }
        self.model.owners_change = true;
        Some(StatementKind::SetOwner { piece, owner })
    }

    /// The name of something that only the owner of such a piece may see.
    fn secret_of_kind(&self, kind: KindId) -> Option<&str> {
        let piles =
            self.model.piles.iter().filter(|pile| pile.holder == Holder::Piece && pile.kind == Some(kind));
        let fields =
            self.model.fields.iter().filter(|field| field.starts.iter().any(|(of, _)| *of == Some(kind)));
        let mut members = (piles.map(|pile| (&pile.name, pile.visibility)))
            .chain(fields.map(|field| (&field.name, field.visibility)));
        members.find(|(_, visibility)| *visibility == Visibility::Secret).map(|(name, _)| name.as_str())
    }

    /// Whose a piece is counts as part of the game's state only once some line is known to change it.
    pub fn unfix_defines_that_read_owners(&mut self) {
        if !self.model.owners_change {
            return;
        }
        let mut reads_owners: Vec<bool> = Vec::new();
        for define in &mut self.model.defines {
            let reads = define.body.any(&mut |part| match part.kind {
                ExprKind::Define(other, _) => reads_owners[other.index()],
                _ => matches!(part.kind, ExprKind::Property(Property::Owner, _) | ExprKind::PiecesOf(..)),
            });
            define.fixed &= !reads;
            reads_owners.push(reads);
        }
    }
}
