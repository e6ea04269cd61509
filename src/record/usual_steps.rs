//! Reads the steps of a turn off the actions themselves, for a game that does not explain them.

use std::collections::BTreeSet;

use crate::check::code::{Block, Expr, ExprKind, Menu, Question, Statement, StatementKind, TextPart};
use crate::check::model::Model;
use crate::check::types::Type;
use crate::diagnostic::words;

/// A longer list teaches nothing.
const MOST_STEPS: usize = 12;
/// How many actions and conditions deep a step is looked for.
const MOST_DEPTH: usize = 12;
const CHOOSE_A_WAY: &str = "Move to one of the squares that you can reach.";

/// What happens in an action and in those that it calls.
#[derive(Default)]
pub(super) struct UsualSteps {
    /// In the order of play.
    pub always: Vec<String>,
    /// The choices that come up only under some condition.
    pub sometimes: Vec<String>,
}

/// A turn often stands inside an `if`, so its usual course is the one under the fewest conditions on which somebody chooses.
pub(super) fn usual_steps(model: &Model, action: &str) -> UsualSteps {
    let Some(action) = model.actions.iter().position(|declared| declared.name == action) else {
        return UsualSteps::default();
    };
    let read = |conditions: usize| {
        let mut reader = Reader { model, read: BTreeSet::new(), order: None, entry: None, steps: Vec::new() };
        reader.action(action, Room { calls: MOST_DEPTH, conditions });
        reader
    };
    let has_choice = |reader: &Reader<'_>| reader.steps.iter().any(|step| step.is_choice);
    let usual = (0..=MOST_DEPTH).map(read).find(has_choice).unwrap_or_else(|| read(1));
    let mut told: BTreeSet<String> = usual.steps.iter().map(|step| step.deed.clone()).collect();
    let all = read(MOST_DEPTH).steps;
    // What can come up after a menu's entry and also without it is not told as that entry's.
    let is_plainest =
        |step: &&Step| step.text == step.deed || all.iter().all(|other| other.text != step.deed);
    let rare = all.iter().filter(is_plainest).filter(|step| step.is_choice && told.insert(step.deed.clone()));
    let sometimes = rare.map(|step| step.text.clone()).take(MOST_STEPS).collect();
    let order = usual.order.filter(|_| !usual.steps.is_empty()).map(str::to_owned);
    let steps = usual.steps.into_iter().map(|step| step.text).take(MOST_STEPS);
    UsualSteps { always: order.into_iter().chain(steps).collect(), sometimes }
}

struct Step {
    text: String,
    /// The same without what leads to it.
    deed: String,
    is_choice: bool,
}

/// How much further in the reader may go.
#[derive(Clone, Copy)]
struct Room {
    calls: usize,
    conditions: usize,
}

struct Reader<'a> {
    model: &'a Model,
    /// The actions that have been gone into, each with the conditions that were left, and whether after an entry.
    read: BTreeSet<(usize, usize, bool)>,
    /// In which order the players act.
    order: Option<&'static str>,
    /// The menu entry that leads to the code in hand.
    entry: Option<&'a str>,
    steps: Vec<Step>,
}

impl<'a> Reader<'a> {
    fn action(&mut self, action: usize, room: Room) {
        if room.calls > 0 && self.read.insert((action, room.conditions, self.entry.is_some())) {
            self.block(&self.model.actions[action].body, Room { calls: room.calls - 1, ..room });
        }
    }

    fn block(&mut self, block: &'a Block, room: Room) {
        block.iter().for_each(|statement| self.statement(statement, room));
    }

    fn block_under_a_condition(&mut self, block: &'a Block, room: Room) {
        if let Some(conditions) = room.conditions.checked_sub(1) {
            self.block(block, Room { conditions, ..room });
        }
    }

    fn statement(&mut self, statement: &'a Statement, room: Room) {
        for formula in statement.formulas() {
            formula.any(&mut |part| {
                self.part_of_formula(part, room);
                false
            });
        }
        let kind = &statement.kind;
        if let StatementKind::For { list, body, .. } = kind {
            if self.steps.is_empty() {
                self.order = order_of_play(list).or(self.order);
            }
            self.block(body, room);
        } else if let StatementKind::Together { body, .. } = kind {
            self.together(body, room);
        } else if let StatementKind::Repeat(times, body) = kind {
            self.repeat(times.as_ref(), body, room);
        } else if let StatementKind::Call(action, _) = kind {
            self.action(action.index(), room);
        } else if let StatementKind::Draw { from, .. } = kind {
            self.draw(from);
        } else if let StatementKind::Move { piece, .. } = kind {
            self.moving(piece);
        } else if let StatementKind::Menu(menu) = kind {
            self.menu(menu, room);
        } else if let StatementKind::Choose(choice) = kind {
            let is_way = matches!(self.model.locals[choice.chosen].ty, Type::Way(_));
            self.add(if is_way { CHOOSE_A_WAY.to_owned() } else { asked(&choice.question) }, true);
        } else if let StatementKind::If(branches, otherwise) = kind {
            branches.iter().for_each(|(_, block)| self.block_under_a_condition(block, room));
            if branches.is_empty() {
                self.block(otherwise, room)
            } else {
                self.block_under_a_condition(otherwise, room)
            }
        }
        // What rules do is left out, since their sentences say it.
    }

    /// A count that is worked out in play may well be 0.
    fn repeat(&mut self, times: Option<&Expr>, body: &'a Block, room: Room) {
        let first = self.steps.len();
        self.block(body, room);
        let varies = times.is_some_and(|times| !matches!(times.kind, ExprKind::Constant(_)));
        if let Some(step) = self.steps.get_mut(first).filter(|step| varies && step.text == step.deed) {
            step.text = format!("As often as is due: {}", words::within_sentence(&step.text));
        }
    }

    fn together(&mut self, body: &'a Block, room: Room) {
        let first = self.steps.len();
        self.block(body, room);
        if let Some(step) = self.steps.get_mut(first) {
            step.text = format!("All at once, and in secret: {}", words::within_sentence(&step.text));
            self.order = None;
        }
    }

    fn menu(&mut self, menu: &'a Menu, room: Room) {
        let entries: Vec<String> = menu.entries.iter().map(|entry| format!("\"{}\"", entry.label)).collect();
        let says_more = |prompt: &String| !menu.entries.iter().all(|entry| prompt.contains(&entry.label));
        let prompt = plain_prompt(&menu.question).filter(says_more).map_or(String::new(), |it| it + " ");
        self.add(format!("{prompt}Choose {}.", words::join_some(&entries, "or")), true);
        let outer = self.entry;
        for entry in &menu.entries {
            self.entry = Some(&entry.label);
            self.block(&entry.body, room);
        }
        self.entry = outer;
    }

    fn part_of_formula(&mut self, formula: &Expr, room: Room) {
        if let ExprKind::Roll(die) = &formula.kind {
            self.add(self.rolling(die), false);
        } else if let ExprKind::Draw(from, _) = &formula.kind {
            self.draw(from);
        } else if let ExprKind::Call(action, _) = &formula.kind {
            self.action(action.index(), room);
        }
    }

    fn rolling(&self, die: &Expr) -> String {
        if let ExprKind::Column(table, ..) = die.kind {
            return format!(
                "Roll the die of your {}.",
                words::within_sentence(&self.model.tables[table].name)
            );
        }
        let named =
            if let ExprKind::Constant(die) = die.kind { self.model.dice.get(die as usize) } else { None };
        let named = named.filter(|_| self.model.dice.len() > 1);
        match named.map(|die| &die.label) {
            Some(label) if label.ends_with(" die") => format!("Roll the {}.", words::within_sentence(label)),
            Some(label) => format!("Roll a die ({label})."),
            None => "Roll a die.".to_owned(),
        }
    }

    fn draw(&mut self, from: &Expr) {
        let step = match from.kind {
            ExprKind::Pile(pile, _) => {
                format!("Draw from the {}.", words::within_sentence(&self.model.piles[pile].label))
            }
            _ => "Draw a card.".to_owned(),
        };
        self.add(step, false);
    }

    /// A move that the player has steered is told already.
    fn moving(&mut self, piece: &Expr) {
        if !self.steps.iter().any(|step| step.text.ends_with(&CHOOSE_A_WAY[1..])) {
            let kind =
                if let Type::Piece(Some(kind)) = piece.ty { &self.model.kinds[kind].name } else { "piece" };
            self.add(format!("The {} moves.", kind.replace('_', " ")), false);
        }
    }

    fn add(&mut self, deed: String, is_choice: bool) {
        let after = |entry: &str| format!("After \"{entry}\": {}", words::within_sentence(&deed));
        let text = self.entry.map_or_else(|| deed.clone(), after);
        if self.steps.len() < 4 * MOST_STEPS && self.steps.iter().all(|step| step.text != text) {
            self.steps.push(Step { text, deed, is_choice });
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
fn plain_prompt(question: &Question) -> Option<String> {
    if let [TextPart::Plain(prompt)] = &question.prompt[..] { Some(words::as_sentence(prompt)) } else { None }
}

fn asked(question: &Question) -> String {
    plain_prompt(question).unwrap_or_else(|| format!("Choose the {}.", question.subject.replace('_', " ")))
}
