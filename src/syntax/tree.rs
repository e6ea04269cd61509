//! What a rules file says, as it was written: no name is resolved, and no short form is written out.
//!
//! Its spans lead back into the [`super::File`], which also keeps the comments.

/// A stretch of one of a game's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A name, or quoted text with no `{holes}`.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

#[derive(Clone, Debug)]
pub struct Item {
    pub mode: Mode,
    pub kind: ItemKind,
    /// Its opening word, where messages point.
    pub span: Span,
    /// From its first word to its last.
    pub whole: Span,
}

/// How a declaration relates to an earlier one of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    New,
    Replace,
    Extend,
}

#[derive(Clone, Debug)]
pub enum ItemKind {
    Language(i32),
    Game {
        title: Name,
        extends: Option<Name>,
    },
    Companion(Name),
    /// Makes a file the companion of this game.
    CompanionOf(Name),
    About(Name),
    Players(Players),
    Track(Name),
    Option(GameOption),
    Unit(Unit),
    Mark(Mark),
    Die(Die),
    Table(Table),
    Pile(Pile),
    Piece(Piece),
    Holder(Holder, Vec<Member>),
    Define(Define),
    Action(Action),
    Route(Route),
    Rule(Rule),
    Qualifying(Formula),
    Figure(Figure),
    RaceOrder(Vec<Key>),
    Rank(Rank),
    Score(Valuation),
    Team(Valuation),
    Teaching(Teaching),
    Prefer(Valuation),
    Example(Example),
    DropRule(Name),
    DropOption(Name),
}

/// What a file tells its players.
#[derive(Clone, Debug)]
pub enum Teaching {
    Goal(Text),
    Steps { heading: Name, steps: Vec<Text> },
    Meaning { owner: Option<Name>, name: Name, text: Text },
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Players {
    pub fewest: i32,
    pub most: i32,
    pub usual: Option<i32>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct GameOption {
    pub name: Name,
    pub default: i32,
    pub is_switch: bool,
    pub bounds: Option<(i32, i32)>,
    pub label: Option<Name>,
    pub meaning: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Unit {
    pub name: Name,
    pub times: i32,
    pub per: i32,
    pub symbol: Name,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub name: Name,
    pub kind: Option<Name>,
    pub label: Option<Name>,
    pub colour: Option<Name>,
    pub style: Option<Name>,
    pub sign: Option<Name>,
    pub role: Option<Name>,
    pub is_between_rows: bool,
    pub bounds: Option<(i32, i32)>,
    pub unit: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Die {
    pub name: Name,
    pub faces: Formula,
    pub by: Option<Name>,
    pub label: Option<Name>,
    pub colour: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub name: Name,
    /// The headings, without the first, which is always `name`.
    pub columns: Vec<Name>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub name: Name,
    pub cells: Vec<Formula>,
}

#[derive(Clone, Debug)]
pub struct Pile {
    pub name: Name,
    pub visibility: Visibility,
    pub is_ordered: bool,
    pub is_quiet: bool,
    pub table: Name,
    pub by: Option<Formula>,
    pub refill: Option<Name>,
    pub label: Option<Name>,
}

/// Who may look at a pile's cards, or at a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Open,
    /// Its owner only.
    Secret,
    /// Nobody.
    Hidden,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub name: Name,
    pub plural: Option<Name>,
    pub shape: Option<Name>,
    pub count: Option<PieceCount>,
    pub rivals: Option<Formula>,
    pub stacks: bool,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug)]
pub enum PieceCount {
    Each(Formula),
    PerRow { table: Name, each: bool },
}

/// What a block of fields belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    State,
    Player,
    Piece,
    Square,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub replaces: bool,
    pub kind: MemberKind,
}

#[derive(Clone, Debug)]
pub enum MemberKind {
    Field(Field),
    Pile(Pile),
}

impl Member {
    pub fn name(&self) -> &Name {
        match &self.kind {
            MemberKind::Field(field) => &field.name,
            MemberKind::Pile(pile) => &pile.name,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub visibility: Visibility,
    pub kind: Option<Name>,
    /// Whether that is written as `list of` it.
    pub is_list: bool,
    pub start: Formula,
    pub label: Option<Name>,
    pub unit: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Define {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Formula,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub name: Name,
    pub is_quiet: bool,
    pub parameters: Vec<Name>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Route {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub steps: Option<Steps>,
    /// Each with whether it is a tally rather than a note.
    pub counters: Vec<(bool, Field)>,
    pub each_step: Vec<Block>,
    pub at_end: Vec<Block>,
}

#[derive(Clone, Debug)]
pub enum Steps {
    Counted {
        count: Formula,
        along: Vec<Name>,
        fewer_if_blocked: bool,
    },
    Jump(Formula),
    /// To a square, or to each of a list.
    Straight(Formula),
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: Name,
    pub optional: bool,
    pub sentence: Text,
    pub hooks: Vec<Hook>,
}

#[derive(Clone, Debug)]
pub struct Hook {
    pub kind: HookKind,
    /// The action or route that it hangs on, or the mark that it changes.
    pub target: Name,
    /// What follows `to`, in place of a body.
    pub new_value: Option<Formula>,
    pub when: Option<Formula>,
    pub body: Block,
    /// Up to its target, where messages point.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum HookKind {
    Forbids(Name),
    ForbidsEntry(Name),
    Changes(Name),
    /// A `changes` with no `in`.
    ChangesMark,
    Instead,
    After,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub name: Name,
    pub formula: Formula,
    pub label: Option<Name>,
    pub unit: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Rank {
    pub name: Name,
    pub among: Formula,
    pub keys: Vec<Key>,
}

/// A `score` or a `prefer`.
#[derive(Clone, Debug)]
pub struct Valuation {
    pub subject: Name,
    /// The action of `prefer NAME in ACTION`.
    pub action: Option<Name>,
    pub formula: Formula,
}

#[derive(Clone, Debug)]
pub struct Example {
    pub title: Name,
    pub from_setup: bool,
    pub players: Option<Players>,
    pub track: Option<Name>,
    pub lines: Vec<ExampleLine>,
}

#[derive(Clone, Debug)]
pub enum ExampleLine {
    Given(Formula, Formula),
    Feed(Feed, Pick),
    Expect(Formula),
    Forbidden(Pick, Option<Name>),
    Allowed(Pick),
}

/// The three queues of an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feed {
    Rolls,
    Draws,
    Picks,
}

/// An option or an outcome, as an example or a save names it.
#[derive(Clone, Debug)]
pub struct Pick {
    /// Such as `top`, `3`, `Turn 1:2b` or `[five, six]`.
    pub name: String,
    /// The tallies of a way.
    pub with: Vec<(String, String)>,
    pub span: Span,
}

pub type Block = Vec<Statement>;

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Let {
        name: Name,
        kind: Option<Name>,
        value: Formula,
    },
    /// A number that begins at 0, for rules to count up.
    Tally(Name),
    Assign {
        target: Formula,
        operator: Option<Operator>,
        value: Formula,
    },
    Call(Name, Vec<Formula>),
    If(Vec<(Formula, Block)>, Block),
    For {
        name: Name,
        list: Formula,
        body: Block,
        together: bool,
    },
    Repeat(Option<Formula>, Block),
    RepeatWhile(Formula, Block),
    Choose(Box<Choice>),
    Menu(Box<Menu>),
    Draw {
        count: Option<Formula>,
        from: Formula,
        into: Option<Formula>,
    },
    /// `put` and `remove`; no cards means all of them.
    Put {
        cards: Option<Formula>,
        from: Option<Formula>,
        into: Option<Formula>,
    },
    /// No square means the grid.
    Place {
        piece: Formula,
        square: Option<Formula>,
        laps_from_here: bool,
    },
    Move {
        piece: Formula,
        travel: Travel,
        /// A way or a square.
        goal: Formula,
        underneath: bool,
    },
    SetAside(Formula),
    Finish(Formula),
    Retire(Formula),
    Win(Formula),
    Say(Text),
    Remark(Text),
    /// With the line for the log, if the author words it.
    Reveal(Formula, Option<Text>),
    Shuffle(Formula),
    NextRace,
    Break,
    Return(Option<Formula>),
    Stop,
    End,
}

/// How a `move` gets to its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Travel {
    Along,
    /// Forwards or back, whichever is shorter.
    Nearest,
    Forward,
    Back,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub chooser: Formula,
    pub secretly: bool,
    pub name: Name,
    pub count: Option<Formula>,
    pub options: Formula,
    pub unit: Option<Name>,
    pub prompt: Option<Text>,
    /// What stands beside each option.
    pub price: Option<Text>,
    pub fallback: Option<Block>,
}

#[derive(Clone, Debug)]
pub struct Menu {
    pub chooser: Formula,
    pub secretly: bool,
    pub prompt: Option<Text>,
    pub entries: Vec<(Name, Block)>,
    /// For each entry, what stands beside it.
    pub prices: Vec<Option<Text>>,
    pub fallback: Option<Block>,
}

#[derive(Clone, Debug)]
pub struct Formula {
    pub kind: FormulaKind,
    pub span: Span,
    /// How many formulas lie inside one another here, this one included.
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub enum FormulaKind {
    Number(i32),
    Truth(bool),
    None,
    Text(String),
    Name(String),
    List(Vec<Formula>),
    Field(Box<Formula>, Name),
    Has(Box<Formula>, Name),
    Index(Box<Formula>, Box<Formula>),
    Call(Name, Vec<Formula>),
    Not(Box<Formula>),
    /// A minus in front of anything but a plain number.
    Negative(Box<Formula>),
    Binary(Operator, Box<Formula>, Box<Formula>),
    If(Box<[Formula; 3]>),
    Query(Box<Query>),
    Roll(Box<Formula>),
    Draw(Box<Formula>, Option<Box<Formula>>),
    /// `top of` or `bottom of` a pile.
    End(End, Box<Formula>),
}

/// One end of an ordered pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Top,
    Bottom,
}

/// `result for name in list where filter sorted by keys`, with any of its parts.
#[derive(Clone, Debug)]
pub struct Query {
    pub name: Name,
    pub list: Formula,
    pub filter: Option<Formula>,
    pub keys: Vec<Key>,
    pub result: Option<Formula>,
}

#[derive(Clone, Debug)]
pub struct Key {
    pub highest: bool,
    pub formula: Formula,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
    To,
    Add,
    Subtract,
    Multiply,
    Divide,
    Otherwise,
}

/// Quoted text that may have `{holes}`.
#[derive(Clone, Debug)]
pub struct Text {
    pub parts: Vec<TextPart>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TextPart {
    Plain(String),
    Hole(Formula, Option<Name>),
}

impl StatementKind {
    /// The blocks directly inside it, in order.
    pub fn blocks(&self) -> Vec<&Block> {
        match self {
            Self::If(branches, otherwise) => {
                branches.iter().map(|(_, block)| block).chain([otherwise]).collect()
            }
            Self::For { body, .. } | Self::Repeat(_, body) | Self::RepeatWhile(_, body) => vec![body],
            Self::Choose(choice) => choice.fallback.iter().collect(),
            Self::Menu(menu) => menu.entries.iter().map(|(_, body)| body).chain(&menu.fallback).collect(),
            Self::Let { .. }
            | Self::Tally(_)
            | Self::Assign { .. }
            | Self::Call(..)
            | Self::Draw { .. }
            | Self::Put { .. }
            | Self::Place { .. }
            | Self::Move { .. }
            | Self::SetAside(_)
            | Self::Finish(_)
            | Self::Retire(_)
            | Self::Win(_)
            | Self::Say(_)
            | Self::Remark(_)
            | Self::Reveal(..)
            | Self::Shuffle(_)
            | Self::NextRace
            | Self::Break
            | Self::Return(_)
            | Self::Stop
            | Self::End => Vec::new(),
        }
    }
}
