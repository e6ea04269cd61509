//! What a game needs on the table besides its board, as plain text taken from its rules.

use std::sync::Arc;

use crate::check::Rules;
use crate::check::model;
use crate::check::types::{NONE, Type};
use crate::compile::{Driver, Program, Setup};
use crate::diagnostic::words::{self, label_from_name};
use crate::diagnostic::{Diagnostics, Source};
use crate::engine::{Position, State};
use crate::picture::text::cut_short;
use crate::syntax::tree::Holder;
use crate::track::Track;

/// A die with more faces than this is given as its first and last few.
const MOST_FACES: usize = 40;
/// A text is cut here, since one long one could be named in every cell. No card has room for more.
const LONGEST_CELL: usize = 1_000;
/// The column that gives a row its name for players.
const LABEL_COLUMN: &str = "label";

/// The reference sheet and the cards of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kit {
    /// The game's own file, for messages.
    pub(super) source: Arc<Source>,
    pub(super) title: String,
    /// Paragraphs under the title.
    pub(super) introduction: Vec<String>,
    pub(super) lists: Vec<List>,
    pub(super) tables: Vec<Table>,
    pub(super) dice: Vec<Die>,
    pub(super) decks: Vec<Deck>,
}

/// Numbered sentences under a heading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct List {
    pub heading: String,
    pub sentences: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Table {
    pub heading: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Die {
    pub name: String,
    pub faces: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Deck {
    pub name: String,
    pub cards: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Card {
    pub title: String,
    /// What is printed large, if one number says it all.
    pub figure: Option<String>,
    pub lines: Vec<String>,
    pub copies: usize,
}

impl Kit {
    /// The kit for the usual options, with cards enough for the most players.
    pub fn of(rules: &Rules, track: Arc<Track>) -> Result<Self, Diagnostics> {
        let most = *rules.players().end();
        let program = Program::new(rules, Some(track), &Setup::new(most, Driver::Human))?;
        let state = State::new(&program)?;
        let game = Game { program: &program, position: state.position(&program) };
        let players = format!("For {}.", words::players(rules.players()));
        let tables = 0..program.model().tables.len();
        Ok(Self {
            source: Arc::clone(&rules.sources()[0]),
            title: rules.title().to_owned(),
            introduction: rules.about().map(str::to_owned).into_iter().chain([players]).collect(),
            lists: game.lists(),
            tables: tables.clone().map(|table| game.table(table)).collect(),
            dice: (0..program.model().dice.len()).map(|die| game.die(die)).collect(),
            decks: tables.flat_map(|table| game.decks(table)).collect(),
        })
    }
}

/// A compiled game, which can put its values into words.
struct Game<'a> {
    program: &'a Program,
    position: Position<'a>,
}

impl Game<'_> {
    fn lists(&self) -> Vec<List> {
        let options = self.program.rules().settings().into_iter().filter(|setting| !setting.is_house_rule);
        let options = options.map(|option| match option.bounds {
            Some((least, most)) => format!("{}: {} (from {least} to {most})", option.label, option.default),
            None => format!("{}: {}", option.label, if option.default == 0 { "no" } else { "yes" }),
        });
        let rules = self.program.rule_summaries();
        let sentences = |wanted: bool| {
            rules
                .iter()
                .filter(|(_, in_force)| *in_force == wanted)
                .map(|(rule, _)| rule.sentence.clone())
                .collect()
        };
        let lists = [
            ("At the start", self.first_values()),
            ("Rules", sentences(true)),
            ("House rules", sentences(false)),
            ("Options", options.collect()),
        ];
        let lists =
            lists.into_iter().map(|(heading, sentences)| List { heading: heading.to_owned(), sentences });
        lists.filter(|list| !list.sentences.is_empty()).collect()
    }

    /// The numbers on the dashboard that players must set out, because they do not start at nothing.
    fn first_values(&self) -> Vec<String> {
        let (model, layout) = (self.program.model(), &self.program.layout);
        let fields = model.fields.iter().zip(&layout.fields).filter(|(field, _)| field.ty == Type::Number);
        let starts = fields.flat_map(|(field, column)| {
            field.starts.iter().filter_map(move |(kind, _)| {
                let (first, whose) = match kind {
                    Some(kind) => {
                        let first = layout.pieces_of_kind[kind.index()].clone().next()?;
                        (first, format!(" for each {}", model.kinds[*kind].name.replace('_', " ")))
                    }
                    None if field.holder == Holder::Player => (0, " for each player".to_owned()),
                    None => (0, String::new()),
                };
                let value =
                    Some(self.position.get(column.plus(first))).filter(|value| ![0, NONE].contains(value))?;
                Some(format!(
                    "{}: {}{whose}",
                    field.label.as_ref()?,
                    self.position.show(value, &field.ty, field.unit)
                ))
            })
        });
        starts.collect()
    }

    fn die(&self, index: usize) -> Die {
        let declared = &self.program.model().dice[index];
        let face = |&face: &i32| self.position.show(face, declared.faces.ty.item(), None);
        let mut faces: Vec<String> = self.program.tables.dice[index].faces.iter().map(face).collect();
        if faces.len() > MOST_FACES {
            let skipped = format!("and {} more, up to", faces.len() - 4);
            faces.splice(3..faces.len() - 1, [skipped]);
        }
        Die { name: declared.label.clone(), faces }
    }

    /// Each column of a table but its labels, with its position and its cells.
    fn columns(&self, table: usize) -> impl Iterator<Item = (usize, &model::Column, &[i32])> + Clone {
        let columns =
            self.program.model().tables[table].columns.iter().zip(&self.program.tables.cells[table]);
        let columns = columns.enumerate().map(|(index, (column, cells))| (index, column, cells.as_slice()));
        columns.filter(|(_, column, _)| !(column.name == LABEL_COLUMN && column.ty == Type::Text))
    }

    fn cell(&self, column: &model::Column, value: i32) -> String {
        if value == NONE {
            String::new()
        } else {
            cut_short(&self.position.show(value, &column.ty, None), LONGEST_CELL)
        }
    }

    fn table(&self, index: usize) -> Table {
        let declared = &self.program.model().tables[index];
        let headings = self.columns(index).map(|(_, column, _)| label_from_name(&column.name));
        let row = |(row, label): (usize, &String)| {
            let cells = self.columns(index).map(|(_, column, cells)| self.cell(column, cells[row]));
            [label.clone()].into_iter().chain(cells).collect()
        };
        Table {
            heading: label_from_name(&declared.name),
            columns: ["Name".to_owned()].into_iter().chain(headings).collect(),
            rows: declared.labels.iter().enumerate().map(row).collect(),
        }
    }

    /// The cards of a table whose rows some pile holds: a deck for each pile that begins full, or else one of each.
    fn decks(&self, table: usize) -> Vec<Deck> {
        let model = self.program.model();
        let piles = model.piles.iter().enumerate().filter(|(_, pile)| pile.table.index() == table);
        let filled: Vec<_> = piles.clone().filter(|(_, pile)| pile.by.is_some()).collect();
        let counting: Vec<usize> = filled.iter().filter_map(|(_, pile)| pile.by).collect();
        let table_name = &model.tables[table].name;
        if filled.is_empty() {
            return piles.take(1).map(|_| self.deck(table, table_name, &[], |_| 1)).collect();
        }
        let deck = |(index, pile): &(usize, &model::Pile)| {
            // Each player or piece may have such a pile.
            let owned: Vec<_> =
                self.program.tables.piles.iter().filter(|it| it.declared.index() == *index).collect();
            let copies =
                |row| owned.iter().map(|it| self.program.slots[it.counts.start + row] as usize).sum();
            self.deck(table, if filled.len() > 1 { &pile.label } else { table_name }, &counting, copies)
        };
        filled.iter().map(deck).collect()
    }

    /// `counting` are the columns that only say how many cards there are.
    fn deck(&self, table: usize, name: &str, counting: &[usize], copies: impl Fn(usize) -> usize) -> Deck {
        let columns = self.columns(table).filter(|(index, ..)| !counting.contains(index));
        let has_one_number = columns.clone().filter(|(_, column, _)| column.ty == Type::Number).count() == 1;
        let card = |(row, label): (usize, &String)| {
            let mut card =
                Card { title: label_from_name(label), figure: None, lines: Vec::new(), copies: copies(row) };
            for (_, column, cells) in columns.clone() {
                let (heading, text) = (label_from_name(&column.name), self.cell(column, cells[row]));
                match (&column.ty, cells[row]) {
                    (_, NONE) | (Type::Truth, 0) => {}
                    (Type::Number, _) if has_one_number => {
                        card.figure = Some(text);
                        card.lines.insert(0, heading);
                    }
                    (Type::Number, 0) => {}
                    (Type::Truth, _) => card.lines.push(heading),
                    (Type::Text, _) => card.lines.push(text),
                    _ => card.lines.push(format!("{heading}: {text}")),
                }
            }
            card
        };
        let labels = &self.program.model().tables[table].labels;
        Deck { name: label_from_name(name), cards: labels.iter().enumerate().map(card).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::BuiltIns;

    #[test]
    fn a_kit_holds_the_sentences_dice_tables_and_cards_of_its_game() {
        let text = r#"language 1
            game "Kit"
            players 2 to 3
            track "test-oval"
            option laps = 2 from 1 to 9 "Laps"
            table Card {
              | name  | label    | speed | copies | own |
              | five  | "Steady" | 5     | 4      | 1   |
              | joker | "Joker"  |       | 1      | 0   |
            }
            table Weather {
              | name | grip |
              | dry  | 2    |
            }
            die orange = [2, 3, 3]
            hidden pile deck of Card by copies
            player { secret pile hand of Card by own }
            action round { end }
            rule distance "A race lasts {laps} laps" after round { end }
            optional rule rain "It rains" after round { end }"#;
        let rules =
            Rules::load(Source::new("kit.rules", text), &BuiltIns).unwrap_or_else(|it| panic!("{it}"));
        let kit = Kit::of(&rules, rules.default_track(&BuiltIns).unwrap().unwrap()).unwrap();
        assert_eq!(kit.introduction, ["For 2 to 3 players."]);
        let sentences: Vec<_> = kit.lists.iter().map(|list| list.sentences.concat()).collect();
        assert_eq!(sentences, ["A race lasts 2 laps", "It rains", "Laps: 2 (from 1 to 9)"]);
        assert_eq!(kit.dice[0].faces, ["2", "3", "3"]);
        assert_eq!(kit.tables[0].columns, ["Name", "Speed", "Copies", "Own"]);
        assert_eq!(kit.tables[0].rows[1], ["Joker", "", "1", "0"]);
        let cards = kit.decks.iter().flat_map(|deck| &deck.cards);
        let cards: Vec<_> = cards.map(|card| (&*card.title, card.figure.as_deref(), card.copies)).collect();
        // Four in the deck, and one in each of three hands.
        assert_eq!(
            cards,
            [("Steady", Some("5"), 4), ("Joker", None, 1), ("Steady", Some("5"), 3), ("Joker", None, 0)]
        );
        assert_eq!([&kit.decks[0].name, &kit.decks[1].name], ["Deck", "Hand"]);
    }
}
