//! Checks an `example`.

use super::checker::{Checker, Frame, Global as Meaning, Place};
use super::code::{ExprKind, Global, Property};
use super::model::{Example, ExampleLine, Given};
use super::types::{RuleId, Type};
use crate::syntax::tree::{self, ExampleLine as Written, Formula, FormulaKind, Name};

impl Checker<'_> {
    pub fn example(&mut self, written: &tree::Example) {
        let mut example = Example {
            title: written.title.clone(),
            from_setup: written.from_setup,
            players: written.players.map(|players| players.fewest),
            track: written.track.clone(),
            settings: Vec::new(),
            lines: Vec::new(),
        };
        let tree::Players { fewest, most, .. } = self.model.players;
        if let Some(players) = written
            .players
            .filter(|players| players.fewest != players.most || !(fewest..=most).contains(&players.most))
        {
            self.fail(
                players.span,
                "this example cannot have that many players",
                format!("give one number from {fewest} to {most}"),
            );
        }
        self.within(Frame::pure(Place::Example, "an example's `given` or `expect`"), |this| {
            for line in &written.lines {
                let line = this.example_line(line, &mut example.settings);
                example.lines.extend(line);
            }
        });
        if written.lines.iter().all(|line| matches!(line, Written::Given(..) | Written::Feed(..))) {
            self.warn(
                written.title.span,
                "this example expects nothing".to_owned(),
                "add a line like `expect car1.laps == 1`",
            );
        }
        self.model.examples.push(example);
    }

    fn example_line(&mut self, line: &Written, settings: &mut Vec<(Name, i32)>) -> Option<ExampleLine> {
        Some(match line {
            Written::Given(target, value) => match self.setting_named(target) {
                Some((name, ty)) => {
                    match self.typed(value, &ty) {
                        checked if checked.ty == Type::Unknown => {}
                        super::code::Expr { kind: ExprKind::Constant(number), .. } => {
                            settings.push((name, number))
                        }
                        _ => drop(self.fail(
                            value.span,
                            "an option is given a plain value",
                            "such as `3` or `true`",
                        )),
                    }
                    return None;
                }
                None => ExampleLine::Given(self.given(target, value)?),
            },
            Written::Feed(feed, pick) => ExampleLine::Feed(*feed, pick.clone()),
            Written::Expect(condition) => ExampleLine::Expect(self.condition(condition)),
            Written::Allowed(pick) => ExampleLine::Allowed(pick.clone()),
            Written::Forbidden(pick, None) => ExampleLine::Forbidden(pick.clone(), None),
            Written::Forbidden(pick, Some(rule)) => {
                ExampleLine::Forbidden(pick.clone(), Some(self.find_rule(rule)?))
            }
        })
    }

    /// The option or rule that a `given` sets, if it sets one.
    fn setting_named(&mut self, target: &Formula) -> Option<(Name, Type)> {
        let FormulaKind::Name(text) = &target.kind else { return None };
        let ty = match self.globals.get(text) {
            Some(Meaning::Option(_)) => self.value(target).ty,
            None if self.model.rules.iter().any(|rule| rule.name == *text) => Type::Truth,
            _ => return None,
        };
        Some((Name { text: text.clone(), span: target.span }, ty))
    }

    fn given(&mut self, target: &Formula, value: &Formula) -> Option<Given> {
        let target = self.value(target);
        if let Type::Pile { table, .. } = target.ty {
            return Some(Given::Pile {
                cards: self.typed(value, &Type::list_of(Type::Row(table))),
                pile: target,
            });
        }
        let value = self.typed(value, &target.ty);
        Some(match target.kind {
            ExprKind::Field(field, of) => Given::Field { field, of: of.map(|of| *of), value },
            ExprKind::Property(Property::Square, piece) => Given::Square { piece: *piece, square: value },
            ExprKind::Property(Property::Laps, piece) => Given::Laps { piece: *piece, laps: value },
            ExprKind::Property(Property::Owner, piece) if self.model.owners_change => {
                Given::Owner { piece: *piece, owner: value }
            }
            ExprKind::Global(Global::RoundNumber) => Given::Round(value),
            _ if target.ty == Type::Unknown => return None,
            _ => {
                let hint = "give a field, an option, a rule, a pile, `round_number`, or a piece's `.square` or `.laps`";
                self.fail(
                    target.span,
                    format!("`{}` cannot be given", self.model.written(target.span)),
                    hint,
                );
                return None;
            }
        })
    }

    fn find_rule(&mut self, name: &Name) -> Option<RuleId> {
        let found = self.model.rules.iter().position(|rule| rule.name == name.text);
        if found.is_none() {
            let known = self.model.rules.iter().map(|rule| rule.name.clone()).collect();
            self.fail_name(
                name,
                format!("there is no rule called `{}`", name.text),
                known,
                "name the word after `rule`",
            );
        }
        found.map(RuleId::at)
    }
}
