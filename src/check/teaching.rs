//! Checks what a file tells its players: `goal` and `explain`.
//!
//! A variant may take away what its base explains. Such a line of the base is left out, and is no error.

use super::checker::Checker;
use super::model::Model;
use super::types::{Type, UnitId};
use crate::diagnostic::Diagnostic;
use crate::syntax::tree::{self, FormulaKind, Item, ItemKind, Name};

#[derive(Debug, Default)]
pub struct Teaching {
    pub goal: Option<Sentence>,
    /// Each heading with its steps.
    pub sections: Vec<(String, Vec<Sentence>)>,
    pub meanings: Vec<(Subject, Sentence)>,
}

/// Text that may show options.
#[derive(Clone, Debug)]
pub struct Sentence(Vec<Part>);

#[derive(Clone, Debug)]
enum Part {
    Plain(String),
    Option(usize, Option<UnitId>),
}

/// What can be explained, by its place in the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Field(usize),
    Mark(usize),
    Pile(usize),
    Die(usize),
    Tally { route: usize, tally: usize },
    Table(usize),
    Column { table: usize, column: usize },
    Row { table: usize, row: usize },
}

impl Sentence {
    pub fn with_options(&self, model: &Model, options: &[i32]) -> String {
        let parts = self.0.iter().map(|part| match part {
            Part::Plain(plain) => plain.clone(),
            Part::Option(option, unit) => {
                let ty = if model.options[*option].bounds.is_some() { Type::Number } else { Type::Truth };
                model.show_plain(options[*option], &ty, *unit)
            }
        });
        parts.collect()
    }
}

impl Checker<'_> {
    pub fn teaching(&mut self, items: &[Item]) {
        let mut teaching = Teaching::default();
        for item in items {
            if let Err(error) = teaching.add(&self.model, &item.kind)
                && item.span.file == 0
            {
                self.report(error);
            }
        }
        self.model.teaching = teaching;
    }
}

impl Teaching {
    fn add(&mut self, model: &Model, item: &ItemKind) -> Result<(), Diagnostic> {
        let ItemKind::Teaching(teaching) = item else { return Ok(()) };
        match teaching {
            tree::Teaching::Goal(text) => self.goal = Some(sentence(model, text)?),
            tree::Teaching::Steps { heading, steps } => {
                let steps = steps.iter().map(|step| sentence(model, step)).collect::<Result<_, _>>()?;
                self.sections.push((heading.text.clone(), steps));
            }
            tree::Teaching::Meaning { owner, name, text } => {
                self.meanings.push((subject(model, owner.as_ref(), name)?, sentence(model, text)?));
            }
        }
        Ok(())
    }
}

fn sentence(model: &Model, text: &tree::Text) -> Result<Sentence, Diagnostic> {
    let parts = text.parts.iter().map(|part| match part {
        tree::TextPart::Plain(plain) => Ok(Part::Plain(plain.clone())),
        tree::TextPart::Hole(formula, unit) => {
            let written = model.written(formula.span);
            let is_it = |name: &str| matches!(formula.kind, FormulaKind::Name(_)) && name == written;
            let option = model.options.iter().position(|option| is_it(&option.name)).ok_or_else(|| {
                model
                    .error(formula.span, "this text is read before the game, so it can show only options")
                    .hint("name an option, as in `{laps}`, or write the words out")
                    .suggest(written, model.options.iter().map(|option| &option.name))
            })?;
            Ok(Part::Option(option, unit.as_ref().map(|unit| unit_named(model, unit)).transpose()?))
        }
    });
    parts.collect::<Result<_, _>>().map(Sentence)
}

fn unit_named(model: &Model, name: &Name) -> Result<UnitId, Diagnostic> {
    model.units.iter().position(|unit| unit.name == name.text).map(UnitId::at).ok_or_else(|| {
        model
            .error(name.span, format!("there is no unit `{}`", name.text))
            .hint(format!("declare it, as in `unit {} = 30 \"km/h\"`", name.text))
            .suggest(&name.text, model.units.iter().map(|unit| &unit.name))
    })
}

/// The first thing of this name; with an `owner`, the first that belongs to that table or kind of holder.
fn subject(model: &Model, owner: Option<&Name>, name: &Name) -> Result<Subject, Diagnostic> {
    let mut subjects = subjects(model);
    if let Some(owner) = owner {
        let table = model.tables.iter().position(|table| table.name == owner.text);
        let holders = model.kinds.iter().map(|kind| kind.name.as_str()).chain(["player", "square", "state"]);
        if table.is_none() && !holders.clone().any(|holder| holder == owner.text) {
            return Err(model
                .error(owner.span, format!("`{}` is neither a table nor a kind of piece", owner.text))
                .hint(format!("write `explain {}` on its own", name.text))
                .suggest(&owner.text, holders.chain(model.tables.iter().map(|table| table.name.as_str()))));
        }
        subjects.retain(|(_, subject)| match subject {
            Subject::Column { table: of, .. } | Subject::Row { table: of, .. } => table == Some(*of),
            Subject::Field(_) | Subject::Pile(_) => table.is_none(),
            Subject::Mark(_) | Subject::Die(_) | Subject::Tally { .. } | Subject::Table(_) => false,
        });
    }
    let found = subjects.iter().find(|(known, _)| *known == name.text);
    found.map(|(_, subject)| *subject).ok_or_else(|| {
        model
            .error(name.span, format!("there is no `{}` to explain", name.text))
            .hint("name a field, a mark, a pile, a die, a tally, a table, or one of its columns or rows")
            .suggest(&name.text, subjects.iter().map(|(known, _)| known))
    })
}

fn subjects(model: &Model) -> Vec<(&str, Subject)> {
    let mut all = Vec::new();
    all.extend(model.fields.iter().enumerate().map(|(at, field)| (&*field.name, Subject::Field(at))));
    all.extend(model.marks.iter().enumerate().map(|(at, mark)| (&*mark.name, Subject::Mark(at))));
    all.extend(model.piles.iter().enumerate().map(|(at, pile)| (&*pile.name, Subject::Pile(at))));
    all.extend(model.dice.iter().enumerate().map(|(at, die)| (&*die.name, Subject::Die(at))));
    for (route, declared) in model.routes.iter().enumerate() {
        let names = declared.tallies.iter().map(|counter| &*model.locals[counter.local].name);
        all.extend(names.enumerate().map(|(tally, name)| (name, Subject::Tally { route, tally })));
    }
    for (table, declared) in model.tables.iter().enumerate() {
        all.push((&declared.name, Subject::Table(table)));
        let columns = declared.columns.iter().enumerate();
        all.extend(columns.map(|(column, declared)| (&*declared.name, Subject::Column { table, column })));
        all.extend(
            declared.rows.iter().enumerate().map(|(row, name)| (&**name, Subject::Row { table, row })),
        );
    }
    all
}
