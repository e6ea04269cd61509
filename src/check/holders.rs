//! Checks pieces, and the fields and piles of the game, its players, its pieces and its squares.

use super::checker::{Checker, Frame, Global, Place};
use super::code::Expr;
use super::declarations::label;
use super::model::{Count, Field, Kind, Pile};
use super::types::{FieldId, KindId, PileId, Type};
use crate::syntax::tree::{self, Formula, Holder, Item, ItemKind, MemberKind, Name, PieceCount, Visibility};

impl Checker<'_> {
    pub fn kind(&mut self, piece: &tree::Piece) {
        let name = &piece.name;
        let plural =
            piece.plural.clone().unwrap_or_else(|| Name { text: plural_of(&name.text), span: name.span });
        self.declare(&plural, Global::Pieces(KindId::at(self.model.kinds.len())));
        let shape = self.piece_shape(piece.shape.as_ref());
        self.model.kinds.push(Kind {
            shape,
            name: name.text.clone(),
            plural: plural.text,
            count: Count::One,
            rivals: None,
            stacks: piece.stacks,
            span: name.span,
        });
    }

    pub fn holders(&mut self, items: &[Item]) {
        let mut pieces = Vec::new();
        let mut piles = Vec::new();
        for item in items {
            let (holder, kind, members) = match &item.kind {
                ItemKind::Pile(pile) => {
                    piles.extend(self.pile(Holder::State, None, pile));
                    continue;
                }
                ItemKind::Piece(piece) => {
                    pieces.push(piece);
                    (Holder::Piece, Some(KindId::at(pieces.len() - 1)), &piece.members)
                }
                ItemKind::Holder(holder, members) => (*holder, None, members),
                _ => continue,
            };
            for (index, member) in members.iter().enumerate() {
                let name = member.name();
                let is_mark =
                    holder == Holder::Square && self.model.marks.iter().any(|mark| mark.name == name.text);
                if is_mark || members[..index].iter().any(|other| other.name().text == name.text) {
                    self.fail(
                        name.span,
                        format!("the name `{}` is taken here", name.text),
                        "give one of them another name",
                    );
                    continue;
                }
                self.refuse_built_in(name, holder);
                match &member.kind {
                    MemberKind::Field(field) => self.field(holder, kind, field),
                    MemberKind::Pile(pile) => piles.extend(self.pile(holder, kind, pile)),
                }
            }
        }
        for (index, piece) in pieces.into_iter().enumerate() {
            self.model.kinds[index].count = match &piece.count {
                Some(PieceCount::Each(count)) => {
                    Count::Each(self.fixed(count, &Type::Number, "the number of pieces"))
                }
                Some(PieceCount::PerRow { table, each }) => {
                    self.find_table(table).map_or(Count::One, |table| Count::PerRow { table, each: *each })
                }
                None => Count::One,
            };
            self.model.kinds[index].rivals =
                piece.rivals.as_ref().map(|count| self.fixed(count, &Type::Number, "the number of rivals"));
        }
        for (id, pile) in piles {
            self.model.piles[id].by = pile.by.as_ref().and_then(|by| self.copies(id, by));
            pile.refill.iter().for_each(|name| self.refill(id, name));
        }
    }

    /// The few built-in fields that the engine itself keeps cannot be declared again. Any other can be hidden.
    pub fn refuse_built_in(&mut self, name: &Name, holder: Holder) {
        let kept: &[&str] = match holder {
            Holder::Piece => &["player", "square", "distance", "laps", "racing"],
            Holder::Square => &["pieces"],
            Holder::Player | Holder::State => &[],
        };
        if kept.contains(&name.text.as_str()) {
            let message = format!("`{}` is built in, and Chicane keeps it up to date", name.text);
            self.fail(name.span, message, "use the built-in one, or pick another name");
        }
    }

    /// A formula that is worked out before play begins.
    fn fixed(&mut self, formula: &Formula, wanted: &Type, what: &'static str) -> Expr {
        let check = |this: &mut Self| this.watching(|this| this.typed(formula, wanted));
        let (value, touched) = self.within(Frame::pure(Place::Formula, what), check);
        if touched.state {
            return self.fail(
                formula.span,
                format!("{what} cannot depend on the game so far"),
                "set it in `action setup`",
            );
        }
        value
    }

    fn field(&mut self, holder: Holder, kind: Option<KindId>, field: &tree::Field) {
        let name = &field.name;
        let shared =
            self.model.fields.iter().position(|other| other.holder == holder && other.name == name.text);
        let declared = self.type_of_field(field);
        let declared = shared.map(|at| self.model.fields[at].ty.clone()).or(declared);
        let start =
            self.fixed(&field.start, declared.as_ref().unwrap_or(&Type::Nothing), "a field's first value");
        self.may_conceal(holder, field, shared.map(FieldId::at));
        if let Some(at) = shared {
            return self.model.fields[at].starts.push((kind, start));
        }
        let ty = match declared.unwrap_or_else(|| start.ty.clone()) {
            Type::Nothing => {
                let hint = format!("write it like `{}: number = none`", name.text);
                self.fail(name.span, format!("it is not clear what `{}` will hold", name.text), hint).ty
            }
            Type::List(item) if *item == Type::Nothing => {
                let hint = format!("write it like `{}: list of number = []`", name.text);
                self.fail(name.span, format!("it is not clear what `{}` will hold", name.text), hint).ty
            }
            ty if matches!(ty.item(), Type::Way(_) | Type::Pile { .. }) => {
                self.fail(start.span, "a field cannot hold a pile", "declare it here with `pile`").ty
            }
            ty => ty,
        };
        if holder == Holder::State {
            self.declare(name, Global::Field(FieldId::at(self.model.fields.len())));
        }
        if holder == Holder::Square {
            self.uses_track(name.span);
        }
        let (label, unit) =
            (field.label.as_ref().map(|label| label.text.clone()), self.find_unit(field.unit.as_ref()));
        self.model.fields.push(Field {
            holder,
            name: name.text.clone(),
            ty,
            label,
            unit,
            visibility: field.visibility,
            starts: vec![(kind, start)],
        });
    }

    /// Its cards, and the pile that refills it, are looked at once all else is declared.
    fn pile<'p>(
        &mut self,
        holder: Holder,
        kind: Option<KindId>,
        pile: &'p tree::Pile,
    ) -> Option<(PileId, &'p tree::Pile)> {
        let (id, span) = (PileId::at(self.model.piles.len()), pile.name.span);
        let table = self.find_table(&pile.table)?;
        match (holder, pile.visibility) {
            (Holder::Square, _) => {
                drop(self.fail(span, "a square cannot have a pile", "give it a field instead"))
            }
            (Holder::State, Visibility::Secret) => {
                self.fail(
                    span,
                    "a secret pile needs an owner",
                    "put it inside `player { ... }`, or make it `hidden`",
                );
            }
            _ => {}
        }
        if holder == Holder::State {
            self.declare(&pile.name, Global::Pile(id));
        }
        let (name, label) = (pile.name.text.clone(), label(pile.label.as_ref(), &pile.name));
        self.model.piles.push(Pile {
            holder,
            kind,
            name,
            label,
            visibility: pile.visibility,
            table,
            is_ordered: pile.is_ordered,
            is_quiet: pile.is_quiet,
            by: None,
            refill: None,
            span,
        });
        Some((id, pile))
    }

    /// A pile is refilled from one of the same owner, or else from one of the game's.
    fn refill(&mut self, id: PileId, name: &Name) {
        let (piles, pile) = (&self.model.piles, &self.model.piles[id]);
        let find = |holder, kind| {
            piles
                .iter()
                .position(|other| (other.holder, other.kind) == (holder, kind) && other.name == name.text)
        };
        match find(pile.holder, pile.kind).or_else(|| find(Holder::State, None)) {
            Some(at) if at != id.index() && piles[at].table == pile.table => {
                self.model.piles[id].refill = Some(PileId::at(at))
            }
            Some(_) => {
                let message = format!("`{}` cannot be refilled from `{}`", pile.name, name.text);
                self.fail(name.span, message, "it takes another pile of the same cards");
            }
            None => {
                let known = piles.iter().map(|other| other.name.clone()).collect();
                let hint = format!("add `pile {} of {}`", name.text, self.model.tables[pile.table].name);
                self.fail_name(name, format!("there is no pile called `{}`", name.text), known, hint);
            }
        }
    }
}

fn plural_of(name: &str) -> String {
    match name.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'i', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|ending| name.ends_with(ending)) => format!("{name}es"),
        _ => format!("{name}s"),
    }
}
