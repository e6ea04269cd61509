//! What a game needs on the table besides its board, as plain text.

/// The reference sheet and the cards of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Kit {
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
