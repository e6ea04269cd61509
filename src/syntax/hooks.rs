//! Reads a `rule` and its hooks.

use super::Rule;
use super::reader::{Parts, Read, Reader, Readers};
use super::tree::{self, Hook, HookKind};

pub(super) const HOOKS: Readers<Hook> = &[
    (Rule::forbids, |this, parts| {
        let kind = match this.label(parts)? {
            Some(entry) => HookKind::ForbidsEntry(entry),
            None => HookKind::Forbids(this.name(parts.need(Rule::name))),
        };
        this.hook(kind, parts)
    }),
    (Rule::changes, |this, parts| {
        let changed = parts.has(Rule::k_in).then(|| this.name(parts.need(Rule::name)));
        this.hook(changed.map_or(HookKind::ChangesMark, HookKind::Changes), parts)
    }),
    (Rule::instead, |this, parts| this.hook(HookKind::Instead, parts)),
    (Rule::after, |this, parts| this.hook(HookKind::After, parts)),
];

impl Reader {
    pub fn rule(&mut self, parts: &mut Parts<'_>) -> Read<tree::Rule> {
        Ok(tree::Rule {
            optional: parts.has(Rule::k_optional),
            name: self.name(parts.need(Rule::name)),
            sentence: self.text(parts.need(Rule::text))?,
            hooks: parts.rest().into_iter().map(|node| self.read(HOOKS, node)).collect::<Read<_>>()?,
        })
    }

    /// What all hooks end in: the action that they hang on, a condition and a body.
    fn hook(&mut self, kind: HookKind, parts: &mut Parts<'_>) -> Read<Hook> {
        let target = self.name(parts.need(Rule::name));
        let new_value = self.next_formula(parts)?;
        let when = self.when(parts)?;
        let body = parts.take(Rule::block).map(|node| self.block(node)).transpose()?.unwrap_or_default();
        Ok(Hook { kind, span: parts.whole.span().to(target.span), target, new_value, when, body })
    }

    pub fn when(&mut self, parts: &mut Parts<'_>) -> Read<Option<tree::Formula>> {
        parts.take(Rule::when).map(|node| self.formula(Parts::of(node).need(Rule::formula))).transpose()
    }
}
