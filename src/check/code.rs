//! Checked formulas and statements.

use super::types::{
    ActionId, DefineId, FieldId, KindId, LocalId, MarkId, NONE, OptionId, PileId, RouteId, RuleId, TableId,
    Type, UnitId,
};
use crate::syntax::tree::{Span, Travel};

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

type Inner = Box<Expr>;

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A number, a truth, a row, a die or `none`.
    Constant(i32),
    Text(String),
    SquareNamed(String),
    /// `car2`, or with no kind `player2`; counted from 0.
    Numbered(Option<KindId>, usize),
    Local(LocalId),
    Option(OptionId),
    /// Whether a rule is switched on.
    InForce(RuleId),
    Global(Global),
    Field(FieldId, Option<Inner>),
    Pile(PileId, Option<Inner>),
    Column(TableId, usize, Inner),
    Mark(MarkId, Inner),
    Has(MarkId, Inner),
    Property(Property, Inner),
    Step(RouteId, StepPart),

    Not(Inner),
    And(Inner, Inner),
    Or(Inner, Inner),
    Compare(Comparison, Inner, Inner),
    Contains {
        list: Inner,
        item: Inner,
    },
    Arithmetic(Arithmetic, Inner, Inner),
    Otherwise(Inner, Inner),
    If(Box<[Expr; 3]>),
    Gap(Inner, Inner),
    /// The square so many ahead of another in its lane, or behind it.
    Ahead(Inner, Inner),
    Define(DefineId, Vec<Expr>),

    List(Vec<Expr>),
    Range(Inner, Inner),
    Join(Inner, Inner),
    Rows(TableId),
    Players,
    Pieces(KindId),
    PiecesOf(KindId, Inner),
    PiecesOn(Inner),
    RaceOrder,
    Squares,
    Lines,
    /// What a pile holds.
    Cards(Inner),
    /// A pile, where its lower end is meant.
    Bottom(Inner),
    /// A list that the engine works out from a square or a way.
    Related(Relation, Inner),
    /// Every different handful of a list, from the fewest items to the most.
    Handfuls(Box<[Expr; 3]>),
    Query(Box<Query>),
    Reversed(Inner),
    Route(RouteId, Vec<Expr>),
    Index(Inner, Inner),
    Summary(Summary, Inner),

    /// An action that gives a value back.
    Call(ActionId, Vec<Expr>),
    Roll(Inner),
    Draw(Inner, Option<Inner>),
    Shuffled(Inner),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Global {
    RoundNumber,
    TrackLength,
    GameOver,
    Winner,
}

/// A built-in field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Property {
    Owner,
    Square,
    Distance,
    Laps,
    Place,
    Racing,
    Arrived,
    PieceRank,
    /// `none` for a piece that stands for no row of this table.
    PieceRow(TableId),
    Number,
    PlayerRank,
    Lane,
    Row,
    SquareDistance,
    /// The first square past a line, on the inside.
    LineSquare,
    Section,
    Next,
    Previous,
    X,
    Y,
    Steps,
    End,
    Tally(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepPart {
    From,
    To,
    ChangesLane,
    CrossesLine,
    Laps,
    /// Which step of the way it is, from 1.
    Number,
    Crossed,
    /// The squares so far, the first included.
    Path,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Beside,
    Passed,
    /// The marked lines that a way crosses.
    Crossed,
    /// The pieces of its stack that a piece carries, and those that carry it.
    Above,
    Below,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    DivideDown,
    DivideUp,
    Remainder,
    /// How far apart two numbers are.
    Difference,
    Smaller,
    Larger,
}

/// One value from a whole list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Summary {
    Count,
    Sum,
    Min,
    Max,
    /// Whether it has any item.
    Any,
    First,
    Last,
}

#[derive(Clone, Debug)]
pub struct Query {
    pub item: LocalId,
    pub list: Expr,
    pub filter: Option<Expr>,
    pub keys: Vec<Key>,
    pub result: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Key {
    pub highest: bool,
    pub value: Expr,
}

pub type Block = Vec<Statement>;

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    Let(LocalId, Expr),
    Set(LocalId, Expr),
    /// With `how` for `+=` and its kin, which work out the field's owner only once.
    SetField {
        field: FieldId,
        of: Option<Expr>,
        how: Option<Arithmetic>,
        value: Expr,
    },
    Call(ActionId, Vec<Expr>),
    If(Vec<(Expr, Block)>, Block),
    For {
        item: LocalId,
        list: Expr,
        body: Block,
    },
    Together {
        player: LocalId,
        list: Expr,
        body: Block,
    },
    Repeat(Option<Expr>, Block),
    Choose(Box<Choice>),
    Menu(Box<Menu>),
    Hook(Box<Hook>),
    Draw {
        count: Option<Expr>,
        from: Expr,
        into: Option<Expr>,
    },
    Put {
        cards: Expr,
        from: Option<Expr>,
        into: Option<Expr>,
    },
    Place {
        piece: Expr,
        square: Option<Expr>,
        laps_from_here: bool,
    },
    Move {
        piece: Expr,
        travel: Travel,
        goal: Expr,
        underneath: bool,
    },
    SetOwner {
        piece: Expr,
        owner: Expr,
    },
    SetAside(Expr),
    Finish(Expr),
    Retire(Expr),
    /// A list of players or of pieces.
    Win(Expr),
    Say(Vec<TextPart>),
    Remark(Vec<TextPart>),
    /// A name, a field or a pile, and the line that shows it.
    Reveal(Expr, Vec<TextPart>),
    Shuffle(Expr),
    NextRace,
    Break,
    /// With how many of the action's top-level names have been reached.
    Return(usize),
    Stop,
    End,
}

/// What a choice and a menu have in common.
#[derive(Debug)]
pub struct Question {
    pub chooser: Expr,
    /// The name of what is chosen, or a menu's question, and of the action where it is.
    pub subject: String,
    pub action: String,
    pub prompt: Vec<TextPart>,
    pub fallback: Option<Block>,
    /// Whether what is on offer plainly depends on concealed cards, as `language 1` judges it.
    pub reads_secret: bool,
    /// Whether only the chooser learns the answer.
    pub secretly: bool,
}

impl Question {
    /// Whether a player is asked even if there is only one option, since not asking would tell the others so.
    pub fn always_asks(&self, language: i32, offer_can_be_secret: bool) -> bool {
        self.reads_secret || (offer_can_be_secret && (self.secretly || language >= 2))
    }
}

#[derive(Debug)]
pub struct Choice {
    pub question: Question,
    pub chosen: LocalId,
    pub options: Expr,
    pub forbids: Vec<Condition>,
    pub advice: Option<Expr>,
    pub price: Option<Vec<TextPart>>,
}

#[derive(Debug)]
pub struct Menu {
    pub question: Question,
    pub entries: Vec<Entry>,
}

#[derive(Debug)]
pub struct Entry {
    pub label: String,
    pub price: Option<Vec<TextPart>>,
    pub forbids: Vec<Condition>,
    pub body: Block,
}

/// When a rule forbids something.
#[derive(Debug)]
pub struct Condition {
    pub rule: RuleId,
    pub when: Option<Expr>,
    pub span: Span,
}

/// When a rule acts, and what it does.
#[derive(Debug)]
pub struct Hook {
    pub condition: Condition,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub enum TextPart {
    Plain(String),
    Value(Expr, Option<UnitId>),
}

impl StatementKind {
    /// Several statements that stand for one line: an `if` with only its `else`.
    pub fn one_after_another(kinds: impl IntoIterator<Item = Self>, span: Span) -> Self {
        Self::If(Vec::new(), kinds.into_iter().map(|kind| Statement { kind, span }).collect())
    }
}

impl Statement {
    /// The blocks directly inside this one, in order.
    pub fn blocks(&self) -> Vec<&Block> {
        match &self.kind {
            StatementKind::If(branches, otherwise) => {
                branches.iter().map(|(_, block)| block).chain([otherwise]).collect()
            }
            StatementKind::For { body, .. }
            | StatementKind::Together { body, .. }
            | StatementKind::Repeat(_, body) => vec![body],
            StatementKind::Choose(choice) => choice.question.fallback.iter().collect(),
            StatementKind::Menu(menu) => {
                menu.entries.iter().map(|entry| &entry.body).chain(&menu.question.fallback).collect()
            }
            StatementKind::Hook(hook) => vec![&hook.body],
            StatementKind::Let(..)
            | StatementKind::Set(..)
            | StatementKind::SetField { .. }
            | StatementKind::Call(..)
            | StatementKind::Draw { .. }
            | StatementKind::Put { .. }
            | StatementKind::Place { .. }
            | StatementKind::Move { .. }
            | StatementKind::SetOwner { .. }
            | StatementKind::SetAside(_)
            | StatementKind::Finish(_)
            | StatementKind::Retire(_)
            | StatementKind::Win(_)
            | StatementKind::Say(_)
            | StatementKind::Remark(_)
            | StatementKind::Reveal(..)
            | StatementKind::Shuffle(_)
            | StatementKind::NextRace
            | StatementKind::Break
            | StatementKind::Return(_)
            | StatementKind::Stop
            | StatementKind::End => Vec::new(),
        }
    }
}

/// Whether any statement in the block, however deep, passes the test.
pub fn any_statement(block: &Block, test: &mut dyn FnMut(&StatementKind) -> bool) -> bool {
    block.iter().any(|statement| {
        test(&statement.kind) || statement.blocks().into_iter().any(|inner| any_statement(inner, test))
    })
}

/// The result, or nothing if an operand is `none`, the divisor is zero or the result is too large.
#[inline(always)]
pub fn calculate(how: Arithmetic, left: i32, right: i32) -> Option<i32> {
    let divide_down = |left: i32, right: i32| {
        Some(left.checked_div(right)? - i32::from(left % right != 0 && (left < 0) != (right < 0)))
    };
    let result = match how {
        // These two pass over `none`, as they do in a list.
        Arithmetic::Larger => return Some(left.max(right)),
        Arithmetic::Smaller => {
            return Some(if left == NONE || right == NONE { left.max(right) } else { left.min(right) });
        }
        _ if left == NONE || right == NONE => None,
        Arithmetic::Add => left.checked_add(right),
        Arithmetic::Subtract => left.checked_sub(right),
        Arithmetic::Multiply => left.checked_mul(right),
        Arithmetic::DivideDown => divide_down(left, right),
        Arithmetic::DivideUp => divide_down(-left, right).map(|quotient| -quotient),
        Arithmetic::Remainder => {
            divide_down(left, right).map(|quotient| left.wrapping_sub(quotient.wrapping_mul(right)))
        }
        Arithmetic::Difference => left.checked_sub(right).and_then(i32::checked_abs),
    };
    result.filter(|result| *result != NONE)
}
