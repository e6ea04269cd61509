//! Reads the steps of a turn off the actions themselves, for a game that does not explain them.

use std::collections::BTreeSet;

use crate::check::code::{Block, Expr, ExprKind, Question, Statement, StatementKind, TextPart};
use crate::check::model::Model;
use crate::check::types::Type;
use crate::diagnostic::words;

/// A longer list teaches nothing.
const MOST_STEPS: usize = 12;

/// What people choose, roll and draw in an action and in those that it calls, in the order of the file.
pub(super) fn usual_steps(model: &Model, action: &str) -> Vec<String> {
    let Some(action) = model.actions.iter().position(|declared| declared.name == action) else {
        return Vec::new();
    };
    let mut reader = Reader { model, read: BTreeSet::from([action]), order: None, steps: Vec::new() };
    reader.block(&model.actions[action].body, 0);
    let has_steps = !reader.steps.is_empty();
    reader.order.filter(|_| has_steps).into_iter().chain(reader.steps).collect()
}

struct Reader<'a> {
    model: &'a Model,
    /// The actions that have been gone into.
    read: BTreeSet<usize>,
    /// In which order the players act.
    order: Option<String>,
    steps: Vec<String>,
}

impl Reader<'_> {
    /// What rules do is left out, since their sentences say it.
    fn block(&mut self, block: &Block, calls: usize) {
        for statement in block.iter().filter(|statement| !matches!(statement.kind, StatementKind::Hook(_))) {
            self.statement(statement);
            if let StatementKind::Call(action, _) = &statement.kind
                && calls < MOST_STEPS
                && self.read.insert(action.index())
            {
                self.block(&self.model.actions[*action].body, calls + 1);
            }
            statement.blocks().into_iter().for_each(|inner| self.block(inner, calls));
        }
    }

    fn statement(&mut self, statement: &Statement) {
        for formula in statement.formulas() {
            formula.any(&mut |part| {
                self.chance(part);
                false
            });
        }
        if let StatementKind::For { list, .. } = &statement.kind
            && self.steps.is_empty()
        {
            self.order = order_of_play(list).map(str::to_owned).or(self.order.take());
        } else if let StatementKind::Together { .. } = &statement.kind {
            self.add("What follows, everybody does at the same time and in secret.".to_owned());
        } else if let StatementKind::Draw { from, .. } = &statement.kind {
            self.draw(from);
        } else if let StatementKind::Menu(menu) = &statement.kind {
            let entries: Vec<String> =
                menu.entries.iter().map(|entry| format!("\"{}\"", entry.label)).collect();
            self.add(format!("Choose {}.", words::join_some(&entries, "or")));
        } else if let StatementKind::Choose(choice) = &statement.kind {
            let is_way = matches!(self.model.locals[choice.chosen].ty, Type::Way(_));
            self.add(if is_way {
                "Move to one of the squares that you can reach.".to_owned()
            } else {
                asked(&choice.question)
            });
        }
    }

    fn chance(&mut self, formula: &Expr) {
        if let ExprKind::Roll(die) = &formula.kind {
            let name =
                if let ExprKind::Constant(die) = die.kind { self.model.dice.get(die as usize) } else { None };
            let name = name.filter(|_| self.model.dice.len() > 1);
            self.add(name.map_or("Roll a die.".to_owned(), |die| format!("Roll a die ({}).", die.label)));
        } else if let ExprKind::Draw(from, _) = &formula.kind {
            self.draw(from);
        }
    }

    fn draw(&mut self, from: &Expr) {
        self.add(match from.kind {
            ExprKind::Pile(pile, _) => {
                format!("Draw from the {}.", words::within_sentence(&self.model.piles[pile].label))
            }
            _ => "Draw a card.".to_owned(),
        });
    }

    fn add(&mut self, step: String) {
        if self.steps.len() < MOST_STEPS && !self.steps.contains(&step) {
            self.steps.push(step);
        }
    }
}

fn order_of_play(list: &Expr) -> Option<&'static str> {
    match (&list.kind, list.ty.item()) {
        (ExprKind::RaceOrder, _) => Some("The leader goes first, and the others follow in race order."),
        (_, Type::Player | Type::Piece(_)) => Some("The players go one after another."),
        _ => None,
    }
}

/// A prompt that shows values means nothing before the game.
fn asked(question: &Question) -> String {
    match &question.prompt[..] {
        [TextPart::Plain(prompt)] => words::as_sentence(prompt),
        _ => format!("Choose the {}.", question.subject.replace('_', " ")),
    }
}
