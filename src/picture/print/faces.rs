//! What each card shows, taken from its table. The window and the printed kit both draw from this.

use std::sync::Arc;

use crate::check::model::Column;
use crate::check::types::{NONE, Type};
use crate::compile::Program;
use crate::diagnostic::words::label_from_name;
use crate::engine::{Position, State};
use crate::picture::{Bitmap, OpenPicture, Paint, Pictures};
use crate::track::Colour;

/// The columns of text that say how a row looks, rather than what it does.
const LABEL: &str = "label";
const COLOUR: [&str; 2] = ["colour", "color"];
const PICTURE: &str = "picture";
/// Cards with no colour of their own get one of these by their label.
const SPARE_COLOURS: [u32; 9] =
    [0x1d8048, 0xb8650a, 0xb3365f, 0x7a4bc2, 0x39414d, 0x1f7a8c, 0x8a5a36, 0xc2402a, 0x2166c9];

/// The front of a card.
#[derive(Clone, Debug, PartialEq)]
pub struct CardFace {
    /// What the log and a pile's view call it.
    pub label: String,
    pub title: String,
    pub colour: Colour,
    /// What is printed large, if one number says it all.
    pub figure: Option<String>,
    /// Its text, and what its other columns hold.
    pub lines: Vec<String>,
    pub picture: Option<Arc<Bitmap>>,
}

impl CardFace {
    /// A card of which only the label is known.
    pub fn plain(label: &str) -> Self {
        let colour = SPARE_COLOURS[label.bytes().map(usize::from).sum::<usize>() % SPARE_COLOURS.len()];
        Self {
            label: label.to_owned(),
            title: label_from_name(label),
            colour: Paint::hex(colour).colour,
            figure: None,
            lines: Vec::new(),
            picture: None,
        }
    }

    /// Every card that a pile of the game could hold.
    pub fn all(program: &Program, open: OpenPicture<'_>) -> Vec<Self> {
        let Ok(state) = State::new(program) else { return Vec::new() };
        let mut pictures = Pictures::default();
        let tables = (0..program.model().tables.len()).filter(|&table| is_of_cards(program, table));
        tables.flat_map(|table| Self::of_table(state.position(program), table, &mut pictures, open)).collect()
    }

    /// Whether some card names a picture, be it there or not.
    pub(crate) fn any_has_a_picture(program: &Program) -> bool {
        let tables = program.model().tables.iter().enumerate();
        let mut columns =
            tables.filter(|(table, _)| is_of_cards(program, *table)).flat_map(|(_, table)| &table.columns);
        columns.any(|column| column.ty == Type::Text && column.name == PICTURE)
    }

    /// Black or white, whichever reads better on its colour.
    pub fn ink(&self) -> Colour {
        Paint::from(self.colour).lettering().colour
    }

    /// One for each row.
    pub(super) fn of_table(
        position: Position<'_>,
        table: usize,
        pictures: &mut Pictures,
        open: OpenPicture<'_>,
    ) -> Vec<Self> {
        let (program, model) = (position.program, position.program.model());
        let piles = model.piles.iter().filter(|pile| pile.table.index() == table);
        let counting: Vec<usize> = piles.flat_map(|pile| &pile.by).flat_map(|by| by.columns()).collect();
        let columns = model.tables[table].columns.iter().zip(&program.tables.cells[table]).enumerate();
        let columns = columns.filter(|(index, _)| !counting.contains(index)).map(|(_, column)| column);
        let has_one_number = columns.clone().filter(|(column, _)| column.ty == Type::Number).count() == 1;
        let face = |(row, label): (usize, &String)| {
            let mut face = Self::plain(label);
            for (column, cells) in columns.clone().filter(|(_, cells)| cells[row] != NONE) {
                let (heading, text) =
                    (label_from_name(&column.name), position.show(cells[row], &column.ty, None));
                let colour = Colour::named(&text)
                    .or(Colour::from_hex(&text))
                    .filter(|_| COLOUR.contains(&&*column.name));
                match (&column.ty, colour) {
                    (_, Some(colour)) => face.colour = colour,
                    (Type::Text, _) if column.name == PICTURE => {
                        let place = model.location(column.cells[row].span);
                        pictures.load(&place.source, &text, place.range, open);
                        face.picture = pictures.get(&text).cloned();
                    }
                    (Type::Text, _) if column.name == LABEL => {}
                    (Type::Text, _) => face.lines.push(text),
                    (Type::Number, _) if has_one_number => {
                        face.figure = Some(text);
                        face.lines.insert(0, heading);
                    }
                    (Type::Number | Type::Truth, _) if cells[row] == 0 => {}
                    (Type::Truth, _) => face.lines.push(heading),
                    _ => face.lines.push(format!("{heading}: {text}")),
                }
            }
            face
        };
        model.tables[table].labels.iter().enumerate().map(face).collect()
    }
}

/// Whether some pile holds the rows of a table.
pub(super) fn is_of_cards(program: &Program, table: usize) -> bool {
    program.model().piles.iter().any(|pile| pile.table.index() == table)
}

/// Whether a column only says how its row looks, so that a table of reference can do without it.
pub(super) fn is_for_looks(column: &Column) -> bool {
    column.ty == Type::Text && [LABEL, PICTURE].iter().chain(&COLOUR).any(|name| column.name == *name)
}
