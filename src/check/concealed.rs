//! Checks `secret` and `hidden` fields, and `reveal`.

use super::checker::Checker;
use super::code::{Expr, ExprKind, StatementKind, TextPart};
use super::types::{FieldId, Type};
use crate::diagnostic::words;
use crate::syntax::tree::{self, Formula, Holder, Visibility};

impl Checker<'_> {
    /// `shared` is the field of the same name that another kind of piece has.
    pub fn may_conceal(&mut self, holder: Holder, field: &tree::Field, shared: Option<FieldId>) {
        let name = &field.name;
        if field.visibility == Visibility::Secret && matches!(holder, Holder::State | Holder::Square) {
            self.fail(
                name.span,
                "a secret field needs an owner",
                "put it inside `player { ... }`, or make it `hidden`, which nobody sees",
            );
        }
        if shared.is_some_and(|shared| self.model.fields[shared].visibility != field.visibility) {
            let message =
                format!("another kind of piece has `{}` too, but is not as secret about it", name.text);
            self.fail(name.span, message, "put the same word in front of both, or give one another name");
        }
    }

    pub fn reveal(&mut self, written: &Formula, text: Option<&tree::Text>) -> StatementKind {
        let value = self.purely("a `reveal`", |this| this.value(written));
        let plain = |text: String| TextPart::Plain(text);
        let subject = match &value.kind {
            _ if matches!(value.ty, Type::Pile { .. }) => {
                vec![TextPart::Value(value.clone(), None), plain(" holds ".into())]
            }
            ExprKind::Local(name) => {
                vec![plain(format!("The {} is ", self.model.locals[*name].name.replace('_', " ")))]
            }
            ExprKind::Field(field, owner) => self.field_in_words(*field, owner.as_deref()),
            _ if value.ty == Type::Unknown => Vec::new(),
            _ => {
                let hint = match value.kind {
                    ExprKind::Query(_) => {
                        "reveal each in turn, as in `for player in players { reveal player.bet }`"
                    }
                    _ => "give it a name with `let`, and reveal that",
                };
                self.fail(value.span, "only a name, a field or a pile can be revealed", hint);
                Vec::new()
            }
        };
        let line = match text {
            Some(text) => self.text(text),
            None => {
                let shown = TextPart::Value(self.opened(value.clone()), self.unit_of(&value));
                subject.into_iter().chain([shown]).collect()
            }
        };
        StatementKind::Reveal(value, line)
    }

    /// Such as "Red's bet is ".
    fn field_in_words(&self, field: FieldId, owner: Option<&Expr>) -> Vec<TextPart> {
        let field = &self.model.fields[field];
        let label =
            words::within_sentence(&field.label.clone().unwrap_or_else(|| field.name.replace('_', " ")));
        match owner {
            Some(owner) => {
                vec![TextPart::Value(owner.clone(), None), TextPart::Plain(format!("'s {label} is "))]
            }
            None => vec![TextPart::Plain(format!("The {label} is "))],
        }
    }
}
