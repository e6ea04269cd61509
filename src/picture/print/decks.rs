//! Which cards a kit holds, and how many of each.

use std::collections::BTreeMap;

use super::census::{Census, GAMES, Origin};
use super::faces::{CardFace, is_of_cards};
use crate::compile::Program;
use crate::diagnostic::words::{count, join, label_from_name};
use crate::engine::Position;
use crate::picture::{OpenPicture, Paint, Pictures};
use crate::syntax::tree::Holder;
use crate::track::Colour;

/// For the backs of each table's cards, in turn.
const BACK_COLOURS: [u32; 5] = [0xb82d27, 0x2b5f9e, 0x2f7a47, 0x9a6412, 0x68429a];
const MOST_NAMED: usize = 8;

/// Cards that are set out together.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Deck {
    /// It stands at the foot of each face, so that the cards can be sorted again.
    pub name: String,
    /// The same on all cards that may come to lie in one pile.
    pub back: (String, Colour),
    /// Each with its number of copies.
    pub cards: Vec<(CardFace, usize)>,
    /// Why the numbers are no more than a guess.
    pub doubt: Option<String>,
}

impl Deck {
    pub fn size(&self) -> usize {
        self.cards.iter().fold(0, |sum, (_, copies)| sum.saturating_add(*copies))
    }

    /// Such as "Deck: 92 cards".
    pub fn in_words(&self) -> String {
        let size = format!("{}: {}", self.name, count(self.size(), "card"));
        self.doubt.as_ref().map_or(size.clone(), |doubt| format!("{size}. {doubt}"))
    }
}

/// The decks of a game, with enough for each of `tables`, which are the same game for different numbers of players.
pub(super) fn decks(
    tables: &[(Position<'_>, Census)],
    pictures: &mut Pictures,
    open: OpenPicture<'_>,
) -> Vec<Deck> {
    let (position, program) = (tables[0].0, tables[0].0.program);
    let mut decks = Vec::new();
    let of_cards = (0..program.model().tables.len()).filter(|&table| is_of_cards(program, table));
    for (table, back_colour) in of_cards.zip(BACK_COLOURS.iter().cycle()) {
        let faces = CardFace::of_table(position, table, pictures, open);
        let table_name = label_from_name(&program.model().tables[table].name);
        let mut groups = groups(tables, table, &table_name);
        let unseen =
            (0..faces.len()).filter(|row| groups.iter().all(|group| !group.copies.contains_key(row)));
        let unseen: BTreeMap<usize, usize> = unseen.map(|row| (row, 1)).collect();
        if !unseen.is_empty() {
            let doubt = "The rules do not say how many there are, and no test game used any, so one of each is printed.";
            let name = format!("{table_name} spares");
            groups.push(Group { name, is_shared: false, copies: unseen, doubt: Some(doubt.to_owned()) });
        }
        // Decks that lie apart in the middle of the table are told by their backs.
        let are_apart = groups.len() > 1 && groups.iter().all(|group| group.is_shared);
        decks.extend(groups.into_iter().map(|group| Deck {
            back: (
                if are_apart { group.name.clone() } else { table_name.clone() },
                Paint::hex(*back_colour).colour,
            ),
            name: group.name,
            cards: group.copies.into_iter().map(|(row, copies)| (faces[row].clone(), copies)).collect(),
            doubt: group.doubt,
        }));
    }
    decks
}

struct Group {
    name: String,
    /// It begins as a pile that belongs to nobody.
    is_shared: bool,
    /// By row.
    copies: BTreeMap<usize, usize>,
    doubt: Option<String>,
}

fn groups(tables: &[(Position<'_>, Census)], table: usize, table_name: &str) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for (position, census) in tables {
        let mut places: BTreeMap<Origin, usize> = BTreeMap::new();
        for (&(origin, row), &copies) in
            census.cards.iter().filter(|((origin, _), _)| table_of(position.program, *origin) == table)
        {
            let place = *places.entry(origin).or_insert_with(|| {
                let group = empty_group(*position, census, origin, table_name);
                groups.iter().position(|known| known.name == group.name).unwrap_or_else(|| {
                    groups.push(group);
                    groups.len() - 1
                })
            });
            let most = groups[place].copies.entry(row).or_default();
            *most = copies.max(*most);
        }
    }
    groups
}

fn table_of(program: &Program, origin: Origin) -> usize {
    match origin {
        Origin::Pile(pile) => program.model().piles[program.tables.piles[pile].declared].table.index(),
        Origin::Supply { table } => table,
    }
}

fn empty_group(position: Position<'_>, census: &Census, origin: Origin, table_name: &str) -> Group {
    let (program, copies) = (position.program, BTreeMap::new());
    let most_used = format!("this is the most that any of {GAMES} test games used.");
    match origin {
        Origin::Pile(pile) => Group {
            name: label_from_name(&position.pile_name(pile)),
            is_shared: program.model().piles[program.tables.piles[pile].declared].holder == Holder::State,
            copies,
            doubt: census.deals_differ.then(|| format!("Its cards differ from game to game; {most_used}")),
        },
        Origin::Supply { table } => {
            let rows = census.cards.keys().filter(|(of, _)| *of == origin).take(MOST_NAMED);
            let labels = join(rows.map(|(_, row)| &program.model().tables[table].labels[*row]), "and");
            let doubt = format!("The rules add {labels} during play, with no limit; {most_used}");
            Group { name: format!("{table_name} supply"), is_shared: false, copies, doubt: Some(doubt) }
        }
    }
}
