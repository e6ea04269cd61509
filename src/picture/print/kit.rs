//! What a game needs on the table besides its board, as plain text taken from its rules.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::census::Census;
use super::dashboards::Dashboard;
use super::decks::{Deck, decks};
use super::faces::is_for_looks;
use super::page::GREY;
use crate::check::model;
use crate::check::types::{NONE, Type};
use crate::check::{PieceShape, Rules};
use crate::compile::{Driver, Program, Setup};
use crate::diagnostic::words::{self, label_from_name};
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::engine::{Position, State};
use crate::picture::{OpenPicture, Pictures};
use crate::record::{Game, HowToPlay};
use crate::syntax::tree::Holder;
use crate::track::{Colour, MarkChange, Track};

/// A die with more faces than this is given as its first and last few, and gets no labels.
const MOST_FACES: usize = 40;
/// A game may give each player more pieces when there are fewer players, so tables up to this size are tried too.
const MOST_SMALL_TABLES: usize = 8;

/// Everything for a game but its board.
#[derive(Clone, Debug, PartialEq)]
pub struct Kit {
    /// The game's own file, for messages.
    pub(super) source: Arc<Source>,
    pub(super) title: String,
    pub(super) how_to_play: HowToPlay,
    /// Paragraphs under the title.
    pub(super) introduction: Vec<String>,
    pub(super) lists: Vec<List>,
    pub(super) tables: Vec<Table>,
    pub(super) dice: Vec<Die>,
    pub(super) decks: Vec<Deck>,
    pub(super) pieces: Vec<Piece>,
    pub(super) dashboards: Vec<Dashboard>,
    /// The marks that its rules change from the start.
    pub(super) changed_marks: Vec<MarkChange>,
    /// Of pictures that are missing, and of cards that could not be counted.
    pub(super) warnings: Vec<Diagnostic>,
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
    pub colour: Option<Colour>,
    /// No shop sells it.
    pub is_special: bool,
    /// The most that one row of a table asks for.
    pub copies: usize,
}

impl Die {
    /// Its faces, with the middle ones of very many left out.
    pub fn in_short(&self) -> Vec<String> {
        match &self.faces[..] {
            [a, b, c, middle @ .., last] if self.faces.len() > MOST_FACES => {
                [a, b, c, &format!("and {} more, up to", middle.len()), last].map(String::clone).into()
            }
            faces => faces.to_vec(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Piece {
    pub name: String,
    pub colour: Colour,
    pub shape: PieceShape,
}

impl Kit {
    /// The kit for the usual options.
    pub fn of(rules: &Rules, track: Arc<Track>) -> Result<Self, Diagnostics> {
        Self::with_options(rules, track, &BTreeMap::new())
    }

    /// The kit for these options and rules, with enough of everything for any number of players.
    pub fn with_options(
        rules: &Rules,
        track: Arc<Track>,
        options: &BTreeMap<String, i32>,
    ) -> Result<Self, Diagnostics> {
        Self::with_pictures(rules, track, options, &Pictures::from_disk)
    }

    /// The same, with its cards' pictures from `open`.
    pub fn with_pictures(
        rules: &Rules,
        track: Arc<Track>,
        options: &BTreeMap<String, i32>,
        open: OpenPicture<'_>,
    ) -> Result<Self, Diagnostics> {
        let tables = tables(rules, &track, options)?;
        let counted: Vec<(Position<'_>, Census)> = tables
            .iter()
            .map(|(program, state)| (state.position(program), Census::take(program, state)))
            .collect();
        let (position, program) = (counted[0].0, &tables[0].0);
        let game = Wording { program, position };
        let mut pictures = Pictures::default();
        let mut kit = Self {
            source: Arc::clone(&rules.sources()[0]),
            title: rules.title().to_owned(),
            how_to_play: Game::new(rules, Some(track), &program.setup)?.how_to_play(),
            introduction: rules.about().map(str::to_owned).into_iter().collect(),
            lists: game.lists(),
            tables: (0..program.model().tables.len()).map(|table| game.table(table)).collect(),
            dice: (0..program.model().dice.len()).map(|die| game.die(die)).collect(),
            decks: decks(&counted, &mut pictures, open),
            pieces: Vec::new(),
            dashboards: Vec::new(),
            changed_marks: tables[0].1.changed_marks(program),
            warnings: pictures.warnings,
        };
        kit.introduction.push(format!("For {}.", words::players(rules.players())));
        for seat in (0..program.setup.seats.len()).map(Some).chain([None]) {
            let best =
                counted.iter().rev().max_by_key(|(position, _)| pieces_of(position.program, seat).count());
            let (position, census) = best.unwrap_or(&counted[0]);
            kit.pieces.extend(pieces_of(position.program, seat));
            kit.dashboards.extend(Dashboard::all_of(*position, census, seat));
        }
        let doubts = kit.decks.iter().filter(|deck| deck.doubt.is_some()).take(3).map(|deck| {
            Diagnostic::warning(format!("the cards of “{}” cannot be counted", deck.name))
                .hint(deck.in_words())
        });
        kit.warnings.extend(doubts);
        kit.lists.insert(0, List { heading: "In the box".to_owned(), sentences: kit.contents() });
        kit.lists.retain(|list| !list.sentences.is_empty());
        Ok(kit)
    }

    fn contents(&self) -> Vec<String> {
        let markers =
            self.dashboards.iter().flat_map(|board| &board.gauges).filter(|gauge| !gauge.boxes.is_empty());
        let dice = self.dice.iter().map(|die| &die.name);
        let things = [
            (self.pieces.len(), words::count(self.pieces.len(), "piece")),
            (self.dice.len(), format!("Dice: {}", words::join(dice, "and"))),
            (self.dashboards.len(), words::count(self.dashboards.len(), "dashboard")),
            (
                markers.clone().count(),
                format!("Bring up to {}, such as cubes or coins", words::count(markers.count(), "marker")),
            ),
        ];
        let things = things.into_iter().filter(|(count, _)| *count > 0).map(|(_, words)| words);
        self.decks.iter().map(Deck::in_words).chain(things).collect()
    }
}

/// The game for the most players, and then for each smaller table at which a player has more pieces.
fn tables(
    rules: &Rules,
    track: &Arc<Track>,
    options: &BTreeMap<String, i32>,
) -> Result<Vec<(Program, State)>, Diagnostics> {
    let table = |players: usize| -> Result<(Program, State), Diagnostics> {
        let program = Program::new(
            rules,
            Some(Arc::clone(track)),
            &Setup { settings: options.clone(), ..Setup::new(players, Driver::Human) },
        )?;
        let state = State::new(&program)?;
        Ok((program, state))
    };
    let (fewest, most) = rules.players().into_inner();
    let mut tables = vec![table(most)?];
    for smaller in (fewest..most).take(MOST_SMALL_TABLES).rev().filter_map(|players| table(players).ok()) {
        let own = |program: &Program| pieces_of(program, Some(0)).count();
        if tables.iter().all(|(program, _)| own(program) < own(&smaller.0)) {
            tables.push(smaller);
        }
    }
    Ok(tables)
}

/// The pieces of a seat, or those that nobody owns.
fn pieces_of(program: &Program, seat: Option<usize>) -> impl Iterator<Item = Piece> {
    program.tables.pieces.iter().filter(move |piece| piece.owner == seat).map(move |piece| {
        let of_seat = seat
            .map(|seat| program.setup.seats[seat].colour)
            .map(|[red, green, blue]| Colour(red, green, blue));
        let of_name = piece.name.split_whitespace().find_map(Colour::named);
        Piece {
            name: piece.name.clone(),
            colour: of_seat.or(of_name).unwrap_or(GREY.colour),
            shape: program.rules().shape_of(&program.model().kinds[piece.kind].name),
        }
    })
}

/// A compiled game, which can put its values into words.
struct Wording<'a> {
    program: &'a Program,
    position: Position<'a>,
}

impl Wording<'_> {
    fn lists(&self) -> Vec<List> {
        let options = self.program.rules().settings().into_iter().filter(|setting| !setting.is_house_rule);
        let options = options.map(|option| {
            let value = self.program.setup.settings.get(&option.name).copied().unwrap_or(option.default);
            match option.bounds {
                Some((least, most)) => format!("{}: {value} (from {least} to {most})", option.label),
                None => format!("{}: {}", option.label, if value == 0 { "no" } else { "yes" }),
            }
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
        lists.map(|(heading, sentences)| List { heading: heading.to_owned(), sentences }).into()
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
        let faces: Vec<String> = self.program.tables.dice[index].faces.iter().map(face).collect();
        let is_sold = matches!(faces.len(), 4 | 6 | 8 | 10 | 12 | 20)
            && faces.iter().zip(1..).all(|(face, number): (_, i32)| *face == number.to_string());
        let tables = (0..self.program.model().tables.len()).map(|table| {
            let dice = || self.columns(table).filter(|(column, _)| matches!(column.ty, Type::Die(_)));
            let rows = 0..self.program.model().tables[table].rows.len();
            rows.map(|row| {
                dice().filter(|(column, cells)| self.cell(column, cells[row]) == declared.label).count()
            })
            .max()
        });
        Die {
            copies: tables.flatten().fold(1, usize::max),
            name: declared.label.clone(),
            colour: self.program.rules().colour_of_die(&declared.label),
            is_special: !is_sold && (1..=MOST_FACES).contains(&faces.len()),
            faces,
        }
    }

    /// Each column of a table that says what its rows do, with its cells.
    fn columns(&self, table: usize) -> impl Iterator<Item = (&model::Column, &Vec<i32>)> {
        let columns =
            self.program.model().tables[table].columns.iter().zip(&self.program.tables.cells[table]);
        columns.filter(|(column, _)| !is_for_looks(column))
    }

    fn cell(&self, column: &model::Column, value: i32) -> String {
        if value == NONE { String::new() } else { self.position.show(value, &column.ty, None) }
    }

    fn table(&self, index: usize) -> Table {
        let declared = &self.program.model().tables[index];
        let headings = self.columns(index).map(|(column, _)| label_from_name(&column.name));
        let row = |(row, label): (usize, &String)| {
            let cells = self.columns(index).map(|(column, cells)| self.cell(column, cells[row]));
            [label.clone()].into_iter().chain(cells).collect()
        };
        Table {
            heading: label_from_name(&declared.name),
            columns: ["Name".to_owned()].into_iter().chain(headings).collect(),
            rows: declared.labels.iter().enumerate().map(row).collect(),
        }
    }
}

#[cfg(test)]
mod tests;
