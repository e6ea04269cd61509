//! Walks over checked code, for the passes that look at all of it.

use super::code::{Block, Condition, Expr, ExprKind, Question, Statement, StatementKind, TextPart};
use super::model::{Action, Reach, Route};

impl Expr {
    /// The formulas directly inside this one. The bodies of `define`s and routes are not among them.
    pub fn parts(&self) -> Vec<&Expr> {
        use ExprKind as Kind;
        match &self.kind {
            Kind::Constant(_)
            | Kind::Text(_)
            | Kind::SquareNamed(_)
            | Kind::Numbered(..)
            | Kind::Local(_)
            | Kind::Option(_)
            | Kind::Global(_)
            | Kind::Step(..)
            | Kind::Rows(_)
            | Kind::Players
            | Kind::Pieces(_)
            | Kind::RaceOrder
            | Kind::Lines
            | Kind::InForce(_)
            | Kind::Squares => Vec::new(),
            Kind::Field(_, owner) | Kind::Pile(_, owner) => owner.as_deref().into_iter().collect(),
            Kind::Column(_, _, inner)
            | Kind::Mark(_, inner)
            | Kind::Has(_, inner)
            | Kind::Property(_, inner)
            | Kind::Not(inner)
            | Kind::PiecesOf(_, inner)
            | Kind::PiecesOn(inner)
            | Kind::Cards(inner)
            | Kind::Bottom(inner)
            | Kind::Related(_, inner)
            | Kind::Reversed(inner)
            | Kind::Summary(_, inner)
            | Kind::Roll(inner)
            | Kind::Shuffled(inner) => vec![inner],
            Kind::And(left, right)
            | Kind::Or(left, right)
            | Kind::Compare(_, left, right)
            | Kind::Contains { list: left, item: right }
            | Kind::Arithmetic(_, left, right)
            | Kind::Otherwise(left, right)
            | Kind::Gap(left, right)
            | Kind::Ahead(left, right)
            | Kind::Range(left, right)
            | Kind::Join(left, right)
            | Kind::Index(left, right) => vec![left, right],
            Kind::If(parts) | Kind::Handfuls(parts) => parts.iter().collect(),
            Kind::Define(_, parts) | Kind::Call(_, parts) | Kind::List(parts) | Kind::Route(_, parts) => {
                parts.iter().collect()
            }
            Kind::Query(query) => {
                let keys = query.keys.iter().map(|key| &key.value);
                [&query.list].into_iter().chain(&query.filter).chain(keys).chain(&query.result).collect()
            }
            Kind::Draw(from, into) => [&**from].into_iter().chain(into.as_deref()).collect(),
        }
    }

    /// Whether this formula, or any inside it however deep, passes the test.
    pub fn any(&self, test: &mut dyn FnMut(&Expr) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.any(test))
    }
}

impl Statement {
    /// Its own formulas, without those of the blocks inside it.
    pub fn formulas(&self) -> Vec<&Expr> {
        use StatementKind as Kind;
        match &self.kind {
            Kind::Let(_, value)
            | Kind::Set(_, value)
            | Kind::For { list: value, .. }
            | Kind::Together { list: value, .. }
            | Kind::SetAside(value)
            | Kind::Shuffle(value)
            | Kind::Finish(value)
            | Kind::Retire(value)
            | Kind::Win(value) => vec![value],
            Kind::SetField { of, value, .. } => of.iter().chain([value]).collect(),
            Kind::Call(_, arguments) => arguments.iter().collect(),
            Kind::If(branches, _) => branches.iter().map(|(condition, _)| condition).collect(),
            Kind::Repeat(times, _) => times.iter().collect(),
            Kind::Choose(choice) => {
                let price = choice.price.iter().flat_map(|price| holes(price));
                choice
                    .question
                    .formulas()
                    .chain(price)
                    .chain([&choice.options])
                    .chain(whens(&choice.forbids))
                    .collect()
            }
            Kind::Menu(menu) => {
                let forbids = menu.entries.iter().flat_map(|entry| whens(&entry.forbids));
                let prices =
                    menu.entries.iter().flat_map(|entry| &entry.price).flat_map(|price| holes(price));
                menu.question.formulas().chain(prices).chain(forbids).collect()
            }
            Kind::Hook(hook) => hook.condition.when.iter().collect(),
            Kind::Draw { count, from, into } => count.iter().chain([from]).chain(into).collect(),
            Kind::Put { cards, from, into } => [cards].into_iter().chain(from).chain(into).collect(),
            Kind::Place { piece, square, .. } => [piece].into_iter().chain(square).collect(),
            Kind::Move { piece, goal, .. } | Kind::SetOwner { piece, owner: goal } => vec![piece, goal],
            Kind::Reveal(value, text) => [value].into_iter().chain(holes(text)).collect(),
            Kind::Say(text) | Kind::Remark(text) => holes(text).collect(),
            Kind::NextRace | Kind::Break | Kind::Return(_) | Kind::Stop | Kind::End => Vec::new(),
        }
    }

    /// Visits this statement and each one inside it, however deep.
    pub fn visit<'a>(&'a self, visit: &mut dyn FnMut(&'a Statement)) {
        visit(self);
        self.blocks().into_iter().flatten().for_each(|inner| inner.visit(visit));
    }
}

impl Question {
    fn formulas(&self) -> impl Iterator<Item = &Expr> {
        [&self.chooser].into_iter().chain(holes(&self.prompt))
    }
}

impl Action {
    /// Its body, and the bodies of the rules that hang on it.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        let hooks = self.instead.iter().chain(self.after.iter().map(|(hook, _)| hook));
        [&self.opening, &self.body].into_iter().chain(hooks.map(|hook| &hook.body))
    }
}

impl Route {
    /// Every formula of the route and of its rules.
    pub fn formulas(&self) -> Vec<&Expr> {
        let mut formulas: Vec<&Expr> = whens(&self.step_forbids).chain(whens(&self.ending_forbids)).collect();
        match &self.reach {
            Some(Reach::Steps { fewest, most }) => formulas.extend(fewest.iter().chain([most])),
            Some(Reach::Jump(how_far) | Reach::Straight(how_far)) => formulas.push(how_far),
            None => {}
        }
        formulas.extend(self.tallies.iter().chain(&self.notes).map(|counter| &counter.start));
        for statement in self.each_step.iter().chain(&self.ending).chain(&self.at_end) {
            statement.visit(&mut |inner| formulas.extend(inner.formulas()));
        }
        formulas
    }
}

/// The formulas that are filled into a text.
pub fn holes(text: &[TextPart]) -> impl Iterator<Item = &Expr> {
    text.iter().filter_map(|part| match part {
        TextPart::Value(value, _) => Some(value),
        TextPart::Plain(_) => None,
    })
}

/// The conditions of those rules that have one.
pub fn whens(conditions: &[Condition]) -> impl Iterator<Item = &Expr> {
    conditions.iter().filter_map(|condition| condition.when.as_ref())
}
