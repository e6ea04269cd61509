//! The few places where `language 2` means something else than `language 1`, and the warnings that an older file gets.
//!
//! Each line means what its own file's language says. `docs/language.md` has the same list.

use super::checker::{Checker, Place};
use super::code::{Condition, Expr, ExprKind, Property, StepPart, Summary, calculate};
use super::model::{Model, Reach, Route};
use super::types::{NONE, RouteId, Type};
use crate::syntax::tree::Span;

const MOVE_ON: &str = "or begin the file with `language 2`";

impl Model {
    /// Whether the line is in a file that gets the corrections.
    pub fn is_corrected(&self, span: Span) -> bool {
        self.language(span) >= 2
    }

    /// Whether a `forbids ending` is asked about the way of no steps.
    pub fn judges_standing(&self, route: &Route, condition: &Condition) -> bool {
        self.is_corrected(condition.span) || matches!(route.reach, Some(Reach::Straight(_)))
    }

    /// Whether a loop over the list skips the pieces that have left since it began.
    pub fn is_race_order(&self, list: &Expr) -> bool {
        self.leads_to_race_order(list, self.is_corrected(list.span))
    }

    fn leads_to_race_order(&self, list: &Expr, through_defines: bool) -> bool {
        let inner = match &list.kind {
            ExprKind::RaceOrder => return true,
            ExprKind::Reversed(list) | ExprKind::Shuffled(list) => list,
            ExprKind::Query(query) if query.result.is_none() => &query.list,
            ExprKind::Define(define, _) if through_defines => &self.defines[*define].body,
            _ => return false,
        };
        self.leads_to_race_order(inner, through_defines)
    }

    /// Whether an author can expect the value to be `none` at times.
    fn may_be_missing(&self, value: &Expr) -> bool {
        let is_none = |value: &Expr| matches!(value.kind, ExprKind::Constant(NONE));
        match &value.kind {
            ExprKind::Column(table, column, of) => {
                self.tables[*table].columns[*column].cells.iter().any(is_none) || self.may_be_missing(of)
            }
            ExprKind::Field(field, of) => {
                self.fields[*field].starts.iter().any(|(_, start)| is_none(start))
                    || of.as_ref().is_some_and(|of| self.may_be_missing(of))
            }
            ExprKind::Index(..)
            | ExprKind::Summary(Summary::First | Summary::Last, _)
            | ExprKind::Property(Property::Next | Property::Previous, _) => true,
            ExprKind::Property(_, of) | ExprKind::Mark(_, of) => self.may_be_missing(of),
            ExprKind::Define(define, _) => self.may_be_missing(&self.defines[*define].body),
            _ => false,
        }
    }
}

impl Checker<'_> {
    pub fn warn_of_unjudged_standing(&mut self, id: RouteId) {
        let route = &self.model.routes[id];
        let Some(Reach::Steps { fewest: Some(fewest), .. }) = &route.reach else { return };
        if !matches!(fewest.kind, ExprKind::Constant(1..))
            && let Some(condition) =
                route.ending_forbids.iter().find(|rule| !self.model.judges_standing(route, rule))
        {
            let message = "in `language 1` this is not asked about a way of no steps".to_owned();
            self.warn(
                condition.span,
                message,
                &format!("forbid that at the choice, with `way.steps == 0`, {MOVE_ON}"),
            );
        }
    }

    pub fn warn_of_hidden_race_order(&mut self, list: &Expr) {
        if !self.model.is_race_order(list) && self.model.leads_to_race_order(list, true) {
            let message =
                "in `language 1` this loop also gives a turn to pieces that have left since it began"
                    .to_owned();
            self.warn(
                list.span,
                message,
                &format!("write `race_order` here in place of the `define`, {MOVE_ON}"),
            );
        }
    }

    /// The sides of a comparison, such that `none` counts as false there too.
    pub fn none_as_false(&mut self, left: Expr, right: Expr, span: Span) -> (Expr, Expr) {
        let is_true = |side: &Expr| matches!(side.kind, ExprKind::Constant(1));
        if left.ty != Type::Truth || right.ty != Type::Truth || is_true(&left) || is_true(&right) {
            return (left, right);
        }
        if self.model.is_corrected(span) {
            let not =
                |side: Expr| Expr { span: side.span, ty: Type::Truth, kind: ExprKind::Not(Box::new(side)) };
            return (not(not(left)), not(not(right)));
        }
        if let Some(side) = [&left, &right].into_iter().find(|side| self.model.may_be_missing(side)) {
            let written = self.model.written(side.span);
            let message = format!("`{written}` can be `none`, which in `language 1` is not equal to `false`");
            self.warn(span, message, &format!("write `not {written}`, {MOVE_ON}"));
        }
        (left, right)
    }

    /// In `language 1` a formula in a text that cannot be worked out shows as `?`, and the game goes on.
    pub fn warn_of_hidden_fault(&mut self, hole: &Expr) {
        if !self.model.is_corrected(hole.span)
            && hole.any(&mut |part| matches!(plain_number(part), Some(None)))
        {
            let message = "this cannot be worked out, which `language 1` shows as `?`".to_owned();
            let hint =
                "keep the numbers in range; with `language 2` such a fault stops the game and says why";
            self.warn(hole.span, message, hint);
        }
    }

    /// `language 1` guesses that an option which is compared with `.laps` is the length of the race.
    pub fn note_laps_compared(&mut self, left: &Expr, right: &Expr) {
        for sides in [(&left.kind, &right.kind), (&right.kind, &left.kind)] {
            let (
                ExprKind::Property(Property::Laps, _) | ExprKind::Step(_, StepPart::Laps),
                ExprKind::Option(id),
            ) = sides
            else {
                continue;
            };
            let option = &self.model.options[*id];
            if self.frame.place == Place::Example {
                return;
            } else if !self.model.is_corrected(option.span) {
                self.model.options[*id].counts_laps = true;
            } else if self.model.options.iter().all(|option| !option.counts_laps) {
                let message = format!(
                    "`{}` is compared with laps, but no option is the length of the race",
                    option.name
                );
                self.warn(option.span, message, "if this one is, add `, means laps` to its line");
            }
        }
    }
}

/// The result of a sum of plain numbers, if it is one: nothing inside if it has none.
fn plain_number(value: &Expr) -> Option<Option<i32>> {
    match &value.kind {
        ExprKind::Constant(number) => Some(Some(*number)),
        ExprKind::Arithmetic(how, left, right) => {
            Some(calculate(*how, plain_number(left)??, plain_number(right)??))
        }
        _ => None,
    }
}
