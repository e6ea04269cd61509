//! The page that teaches a game: what its file says with `goal` and `explain`, and otherwise what its rules show.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::usual_steps::usual_steps;
use super::{Game, Viewer};
use crate::check::teaching::{Sentence, Subject};
use crate::check::types::{NONE, Type};
use crate::compile::op::{Op, PieceAct};
use crate::diagnostic::words::{self, label_from_name};
use crate::syntax::tree::Visibility;

/// A die with more faces than this is given by its first and its last.
const MOST_FACES: usize = 12;

/// How to play a game, with its options as they are set. It holds no secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HowToPlay {
    /// The game's title.
    pub title: String,
    /// What players are trying to do. Empty if the file gives no clue.
    pub goal: String,
    /// What happens, in order.
    pub sections: Vec<Steps>,
    /// The game's marks, for the board's legend.
    pub marks: Vec<Term>,
    /// What the dashboard shows, and what a way counts.
    pub numbers: Vec<Term>,
    /// The dice and the piles.
    pub things: Vec<Term>,
    /// The tables.
    pub tables: Vec<TaughtTable>,
    /// The sentence of each rule that is in force.
    pub rules: Vec<String>,
}

/// Steps under a heading.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Steps {
    /// Such as "Your turn".
    pub heading: String,
    /// In order.
    pub steps: Vec<String>,
}

/// Something that players meet, and what it means.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// Its name in the rules.
    pub name: String,
    /// What players read.
    pub label: String,
    /// Empty if there is nothing to say.
    pub meaning: String,
}

/// A table of the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TaughtTable {
    /// The table itself.
    pub term: Term,
    /// Its columns, without the rows' labels.
    pub columns: Vec<Term>,
    /// Each row with its cells.
    pub rows: Vec<(Term, Vec<String>)>,
}

impl Game {
    /// The page that teaches this game.
    pub fn how_to_play(&self) -> HowToPlay {
        let model = self.program.model();
        let marks = model.marks.iter().enumerate();
        let rules = self.program.rule_summaries().into_iter().filter(|(_, in_force)| *in_force);
        HowToPlay {
            title: model.title.clone(),
            goal: model.teaching.goal.as_ref().map_or_else(|| self.usual_goal(), |goal| self.worded(goal)),
            sections: self.sections(),
            marks: marks
                .map(|(at, mark)| self.term(Subject::Mark(at), &mark.name, &mark.label, ""))
                .collect(),
            numbers: self.numbers(),
            things: self.dice_terms().chain(self.pile_terms()).collect(),
            tables: (0..model.tables.len()).map(|table| self.taught_table(table)).collect(),
            rules: rules.map(|(rule, _)| words::as_sentence(&words::in_singular(&rule.sentence))).collect(),
        }
    }

    fn worded(&self, sentence: &Sentence) -> String {
        words::as_sentence(&words::in_singular(
            &sentence.with_options(self.program.model(), &self.program.options),
        ))
    }

    /// `usual` is its meaning unless the file explains it.
    fn term(&self, subject: Subject, name: &str, label: &str, usual: &str) -> Term {
        let explained = self.program.model().teaching.meanings.iter().rfind(|(of, _)| *of == subject);
        let meaning = explained.map_or_else(|| usual.to_owned(), |(_, sentence)| self.worded(sentence));
        Term { name: name.to_owned(), label: label.to_owned(), meaning }
    }

    fn usual_goal(&self) -> String {
        let finishes = |op: &Op| matches!(op, Op::Piece { act: PieceAct::Finish, .. });
        let first_home_wins = self.program.model().rank.is_none() && self.program.code.iter().any(finishes);
        let end = match self.view(Viewer::Onlooker).laps {
            Some(laps) if first_home_wins => Some(format!("Be the first to finish lap {laps}.")),
            Some(laps) => Some(format!("The race ends with lap {laps}.")),
            None => first_home_wins.then(|| "Be the first to finish.".to_owned()),
        };
        self.rules().about().map(words::as_sentence).into_iter().chain(end).collect::<Vec<_>>().join(" ")
    }

    fn sections(&self) -> Vec<Steps> {
        let model = self.program.model();
        if model.teaching.sections.is_empty() {
            let [setup, round] = ["setup", "round"].map(|action| usual_steps(model, action));
            let sections = [
                ("Before the start", [setup.always, setup.sometimes].concat()),
                ("Each round", round.always),
                ("Now and then", round.sometimes),
            ];
            let sections =
                sections.into_iter().map(|(heading, steps)| Steps { heading: heading.to_owned(), steps });
            return sections.filter(|section| !section.steps.is_empty()).collect();
        }
        let sections = model.teaching.sections.iter().map(|(heading, steps)| Steps {
            heading: heading.clone(),
            steps: steps.iter().map(|step| self.worded(step)).collect(),
        });
        sections.collect()
    }

    /// The fields that have a label or an explanation, and then the tallies.
    fn numbers(&self) -> Vec<Term> {
        let model = self.program.model();
        let fields = model.fields.iter().enumerate().filter_map(|(at, field)| {
            let label = field.label.clone().unwrap_or_else(|| label_from_name(&field.name));
            let term = self.term(Subject::Field(at), &field.name, &label, "");
            (field.label.is_some() || !term.meaning.is_empty()).then_some(term)
        });
        let tallies = model.routes.iter().enumerate().flat_map(|(route, declared)| {
            declared.tallies.iter().enumerate().map(move |(tally, counter)| {
                let usual = "Counted along a move, and shown on the square where it would end.";
                self.term(
                    Subject::Tally { route, tally },
                    &model.locals[counter.local].name,
                    &counter.label,
                    usual,
                )
            })
        });
        let mut told = BTreeSet::new();
        fields.chain(tallies).filter(|term| told.insert((term.label.clone(), term.meaning.clone()))).collect()
    }

    fn dice_terms(&self) -> impl Iterator<Item = Term> {
        let position = self.state.position(&self.program);
        let dice = self.program.model().dice.iter().zip(&self.program.tables.dice).enumerate();
        dice.map(move |(at, (declared, die))| {
            let show = |face: &i32| position.show(*face, declared.faces.ty.item(), None);
            let faces = match &die.faces[..] {
                [first, .., last] if die.faces.len() > MOST_FACES => {
                    format!(
                        "{} faces, from {} to {}",
                        words::thousands(die.faces.len()),
                        show(first),
                        show(last)
                    )
                }
                faces => words::join(faces.iter().map(show), "or"),
            };
            self.term(
                Subject::Die(at),
                &declared.name,
                &declared.label,
                &format!("A die that shows {faces}."),
            )
        })
    }

    fn pile_terms(&self) -> impl Iterator<Item = Term> {
        self.program.model().piles.iter().enumerate().map(|(at, pile)| {
            let usual = match pile.visibility {
                Visibility::Open => "Cards that lie face up.",
                Visibility::Secret => "Cards that only their owner sees.",
                Visibility::Hidden => "Cards that lie face down.",
            };
            self.term(Subject::Pile(at), &pile.name, &pile.label, usual)
        })
    }

    fn taught_table(&self, table: usize) -> TaughtTable {
        let (declared, position) = (&self.program.model().tables[table], self.state.position(&self.program));
        let columns = declared.columns.iter().enumerate();
        let columns = columns.filter(|(_, column)| !(column.name == "label" && column.ty == Type::Text));
        let rows = declared.rows.iter().zip(&declared.labels).enumerate().map(|(row, (name, label))| {
            let cells = columns.clone().map(|(at, column)| match self.program.tables.cells[table][at][row] {
                NONE => String::new(),
                value => position.show(value, &column.ty, None),
            });
            (self.term(Subject::Row { table, row }, name, label, ""), cells.collect())
        });
        let headings = columns.clone().map(|(column, declared)| {
            self.term(Subject::Column { table, column }, &declared.name, &label_from_name(&declared.name), "")
        });
        TaughtTable {
            term: self.term(Subject::Table(table), &declared.name, &label_from_name(&declared.name), ""),
            columns: headings.collect(),
            rows: rows.collect(),
        }
    }
}
