//! A checked game: every name resolved, every type known, every hook in its place.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::code::{Arithmetic, Block, Condition, Expr, ExprKind, Hook, Key, TextPart};
use super::secrets::Secrecy;
use super::types::{
    ActionId, DefineId, DieId, FieldId, KindId, LocalId, MarkId, OptionId, PileId, RouteId, RuleId, TableId,
    Type, UnitId,
};
use crate::diagnostic::{Diagnostic, Location, Source, words};
use crate::syntax::tree::{Feed, Holder, Name, Pick, Players, Span, Visibility};
use crate::track::MarkDeclaration;

#[derive(Debug, Default)]
pub struct Model {
    /// The game's own file first, then the one it extends, and so on.
    pub sources: Vec<Arc<Source>>,
    /// The number after `language` in each of those files.
    pub languages: Vec<i32>,
    pub title: String,
    pub about: Option<String>,
    pub players: Players,
    pub track: Option<Name>,
    /// Where the rules first need a board.
    pub needs_track: Option<Span>,
    pub options: Vec<GameOption>,
    pub units: Vec<Unit>,
    pub marks: Vec<MarkDeclaration>,
    pub mark_units: Vec<Option<UnitId>>,
    pub tables: Vec<Table>,
    pub dice: Vec<Die>,
    pub kinds: Vec<Kind>,
    pub fields: Vec<Field>,
    pub piles: Vec<Pile>,
    pub locals: Vec<Local>,
    /// One for each set of argument types that a `define` is used with.
    pub defines: Vec<Define>,
    pub actions: Vec<Action>,
    pub routes: Vec<Route>,
    pub rules: Vec<Rule>,
    pub race_order: Option<(LocalId, Vec<Key>)>,
    pub qualifying: Option<Expr>,
    pub figures: Vec<Figure>,
    /// For each mark that rules change, the formula that gives it for a square or a line.
    pub changed_marks: BTreeMap<MarkId, DefineId>,
    pub rank: Option<Rank>,
    pub scores: Vec<Valuation>,
    pub team: Option<Valuation>,
    pub teaching: super::teaching::Teaching,
    pub prefers: Vec<Valuation>,
    pub examples: Vec<Example>,
    pub has_together: bool,
    /// Whether the rules ever give a piece to another player.
    pub owners_change: bool,
    pub has_secret_choice: bool,
    pub secrecy: Secrecy,
}

/// Lets each kind of id look up its own kind of thing, and no other.
macro_rules! indexed_by {
    ($($id:ident => $item:ty,)*) => {$(
        impl Index<$id> for Vec<$item> {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self[id.index()]
            }
        }

        impl IndexMut<$id> for Vec<$item> {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self[id.index()]
            }
        }
    )*};
}

indexed_by! {
    ActionId => Action,
    DefineId => Define,
    DieId => Die,
    FieldId => Field,
    KindId => Kind,
    LocalId => Local,
    MarkId => MarkDeclaration,
    OptionId => GameOption,
    PileId => Pile,
    RouteId => Route,
    RuleId => Rule,
    TableId => Table,
    UnitId => Unit,
}

impl Model {
    pub fn location(&self, span: Span) -> Location {
        Location::new(&self.sources[span.file as usize], span.range())
    }

    /// The version of the language that something is written in.
    pub fn language(&self, span: Span) -> i32 {
        self.languages[span.file as usize]
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(&self.sources[span.file as usize], span.range())
    }

    /// The words as they stand in the file.
    pub fn written(&self, span: Span) -> &str {
        &self.sources[span.file as usize].text()[self.location(span).range]
    }

    /// Such as "a car" or "a list of numbers".
    pub fn describe(&self, ty: &Type) -> String {
        match ty {
            Type::Truth => "true or false".to_owned(),
            Type::Text => "text".to_owned(),
            Type::Track => "the track".to_owned(),
            Type::Nothing | Type::Unknown => "`none`".to_owned(),
            Type::List(item) if matches!(**item, Type::Nothing | Type::Unknown) => "a list".to_owned(),
            Type::List(item) => match **item {
                Type::Piece(Some(kind)) => format!("a list of {}", self.kinds[kind].plural),
                _ => format!("a list of {}s", self.noun(item)),
            },
            _ => words::with_article(&self.noun(ty)),
        }
    }

    fn noun(&self, ty: &Type) -> String {
        match ty {
            Type::Piece(Some(kind)) => &self.kinds[*kind].name,
            Type::Row(table) => &self.tables[*table].name,
            Type::Piece(None) => "piece",
            Type::Number => "number",
            Type::Text => "text",
            Type::Player => "player",
            Type::Square => "square",
            Type::Line => "line",
            Type::Die(_) => "die",
            Type::Pile { table, .. } => return format!("{} pile", self.tables[*table].name),
            Type::List(_) => "list",
            Type::Way(_) => "way",
            Type::Step(_) => "step",
            Type::Truth => "true-or-false value",
            Type::Track | Type::Nothing | Type::Unknown => "value",
        }
        .to_owned()
    }
}

#[derive(Debug)]
pub struct GameOption {
    pub name: String,
    pub label: String,
    pub default: i32,
    /// Absent for a switch, whose value is 0 or 1.
    pub bounds: Option<(i32, i32)>,
    /// Whether it is the length of the race. On an open road it can then only be 1.
    pub counts_laps: bool,
    pub span: Span,
}

#[derive(Debug)]
pub struct Unit {
    pub name: String,
    pub symbol: String,
    pub times: i32,
    pub per: i32,
}

impl Unit {
    /// Such as "150 km/h" or "57.25 s".
    pub fn show(&self, number: i32) -> String {
        let thousandths = i128::from(number) * i128::from(self.times) * 1000 / i128::from(self.per);
        let sign = if thousandths < 0 { "-" } else { "" };
        let digits = format!("{sign}{}.{:03}", thousandths.abs() / 1000, thousandths.abs() % 1000);
        format!("{} {}", digits.trim_end_matches('0').trim_end_matches('.'), self.symbol)
            .trim_end()
            .to_owned()
    }
}

#[derive(Debug)]
pub struct Table {
    pub name: String,
    pub rows: Vec<String>,
    /// What players read for each row: its `label` cell, or else its name.
    pub labels: Vec<String>,
    pub columns: Vec<Column>,
}

#[derive(Debug)]
pub struct Column {
    pub name: String,
    pub ty: Type,
    pub cells: Vec<Expr>,
}

#[derive(Debug)]
pub struct Die {
    pub name: String,
    pub label: String,
    pub colour: Option<crate::track::Colour>,
    pub faces: Expr,
    /// The column that says how many faces show each row.
    pub by: Option<usize>,
}

/// A kind of piece.
#[derive(Debug)]
pub struct Kind {
    pub name: String,
    pub plural: String,
    pub shape: Option<super::PieceShape>,
    pub count: Count,
    /// How many more there are that nobody owns, and that can beat the players.
    pub rivals: Option<Expr>,
    /// Whether they stand on one another, and carry those above.
    pub stacks: bool,
    pub span: Span,
}

#[derive(Debug)]
pub enum Count {
    One,
    Each(Expr),
    PerRow { table: TableId, each: bool },
}

#[derive(Debug)]
pub struct Field {
    pub holder: Holder,
    pub name: String,
    pub ty: Type,
    pub label: Option<String>,
    pub unit: Option<UnitId>,
    pub visibility: Visibility,
    /// Its first value. Kinds of piece that have a field of the same name share it, each with a start of its own.
    pub starts: Vec<(Option<KindId>, Expr)>,
}

#[derive(Debug)]
pub struct Pile {
    pub holder: Holder,
    pub kind: Option<KindId>,
    pub name: String,
    pub label: String,
    pub visibility: Visibility,
    pub table: TableId,
    pub is_ordered: bool,
    /// Whether the log leaves out the cards that enter or leave it.
    pub is_quiet: bool,
    pub by: Option<Copies>,
    pub refill: Option<PileId>,
    pub span: Span,
}

/// How many of each card a pile starts with.
#[derive(Debug)]
pub enum Copies {
    Column(usize),
    Formula(CopiesFormula),
}

/// A number for each row, with the names by which it knows the row, the pile's owner and each of the row's cells.
#[derive(Debug)]
pub struct CopiesFormula {
    pub count: Expr,
    pub row: LocalId,
    pub owner: Option<LocalId>,
    pub columns: Vec<LocalId>,
}

impl Copies {
    /// The columns that only say how many cards there are, and not those that merely pick one of these.
    pub fn columns(&self) -> Vec<usize> {
        let formula = match self {
            Copies::Column(column) => return vec![*column],
            Copies::Formula(formula) => formula,
        };
        let mut columns = Vec::new();
        let mut counts = vec![&formula.count];
        while let Some(count) = counts.pop() {
            match &count.kind {
                ExprKind::Local(name) => {
                    columns.extend(formula.columns.iter().position(|column| column == name))
                }
                ExprKind::Column(_, column, _) => columns.push(*column),
                ExprKind::If(parts) => counts.extend(&parts[1..]),
                ExprKind::Arithmetic(Arithmetic::Multiply, ..) | ExprKind::Otherwise(..) => {
                    counts.extend(count.parts())
                }
                _ => {}
            }
        }
        columns
    }
}

/// A parameter, a `let`, a loop's item, a choice, a tally or a note.
#[derive(Debug)]
pub struct Local {
    pub name: String,
    pub ty: Type,
    /// Whether it plainly holds concealed cards, as `language 1` judges it. That settles who is asked, and what a
    /// transcript says, in stored games. All that can be secret is in [`Model::secrecy`].
    pub secret: bool,
    pub unit: Option<UnitId>,
}

#[derive(Debug)]
pub struct Define {
    pub name: String,
    pub parameters: Vec<LocalId>,
    pub body: Expr,
    /// Whether it has the same value all through a game.
    pub fixed: bool,
    /// The mark that it gives the value of, if it stands for a rule that changes one.
    pub mark: Option<MarkId>,
}

#[derive(Debug, Default)]
pub struct Action {
    pub name: String,
    /// Whether the log leaves out what happens in it.
    pub is_quiet: bool,
    pub span: Span,
    pub parameters: Vec<LocalId>,
    /// The `changes` hooks of its parameters.
    pub opening: Block,
    pub instead: Vec<Hook>,
    pub body: Block,
    /// Each with how many of the action's top-level names must have been reached for it to fire.
    pub after: Vec<(Hook, usize)>,
    pub top_level_names: usize,
    /// What `return` gives back, if it gives anything.
    pub result: Option<LocalId>,
    /// The actions that it or its rules call.
    pub calls: BTreeSet<ActionId>,
}

#[derive(Debug, Default)]
pub struct Route {
    pub name: String,
    pub span: Span,
    pub parameters: Vec<LocalId>,
    pub reach: Option<Reach>,
    pub along: Vec<Bearing>,
    pub fewer_if_blocked: bool,
    pub tallies: Vec<Counter>,
    pub notes: Vec<Counter>,
    pub step_forbids: Vec<Condition>,
    pub each_step: Block,
    /// Gives the name `ending` its square.
    pub ending: Block,
    pub at_end: Block,
    pub ending_forbids: Vec<Condition>,
    pub reads_path: bool,
}

/// How far a route goes.
#[derive(Debug)]
pub enum Reach {
    /// With the fewest, if that is not the same as the most.
    Steps { fewest: Option<Expr>, most: Expr },
    /// So many rows, to a free square.
    Jump(Expr),
    /// To each of a list of squares.
    Straight(Expr),
}

/// A kind of step that a route may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    Ahead,
    Diagonal,
    Back,
    DiagonalBack,
    Sideways,
    /// To any lane of the next row, as a jump goes.
    NextRow,
    North,
    South,
    East,
    West,
    NorthEast,
    NorthWest,
    SouthEast,
    SouthWest,
}

/// A tally or a note.
#[derive(Debug)]
pub struct Counter {
    pub local: LocalId,
    pub label: String,
    pub start: Expr,
}

#[derive(Debug)]
pub struct Rule {
    pub name: String,
    pub span: Span,
    pub optional: bool,
    pub sentence: Vec<TextPart>,
    /// Whether it changes a mark, which holds all the time and is never counted as firing.
    pub changes_a_mark: bool,
}

/// A number, or a truth, that the lab reports of each game.
#[derive(Debug)]
pub struct Figure {
    pub name: String,
    pub label: String,
    pub unit: Option<UnitId>,
    pub formula: Expr,
}

#[derive(Debug)]
pub struct Rank {
    pub item: LocalId,
    pub among: Expr,
    pub keys: Vec<Key>,
}

/// A `score` or a `prefer`: a number for each player, or for each piece of a kind.
#[derive(Debug)]
pub struct Valuation {
    pub subject: LocalId,
    pub formula: Expr,
}

#[derive(Debug)]
pub struct Example {
    pub title: Name,
    pub from_setup: bool,
    pub players: Option<i32>,
    pub track: Option<Name>,
    /// The options and house rules that it gives.
    pub settings: Vec<(Name, i32)>,
    pub lines: Vec<ExampleLine>,
}

#[derive(Debug)]
pub enum ExampleLine {
    Given(Given),
    Feed(Feed, Pick),
    Expect(Expr),
    Forbidden(Pick, Option<RuleId>),
    Allowed(Pick),
}

#[derive(Debug)]
pub enum Given {
    Field { field: FieldId, of: Option<Expr>, value: Expr },
    Pile { pile: Expr, cards: Expr },
    Square { piece: Expr, square: Expr },
    Laps { piece: Expr, laps: Expr },
    Owner { piece: Expr, owner: Expr },
    Round(Expr),
}
