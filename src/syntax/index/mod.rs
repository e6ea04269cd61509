//! From each use of a name to its declaration, through all the files of a game.
//!
//! It is built from tokens, so it also serves a file with errors, down to the declaration that is being typed. It knows
//! no types: of two fields with one name, it takes the one whose owner is named before the dot, or else the first.

mod declarations;
mod fitting;
mod passage;

use std::ops::Range;
use std::sync::Arc;

pub use self::fitting::Fitting;
use self::passage::Passage;
use super::File;
use super::lexer::TokenKind;
use super::vocabulary::{self, Word};
use crate::diagnostic::{Location, Source};
use crate::files::{FileKind, Shelf};
use crate::limits;

/// What a name is declared as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Option,
    Unit,
    Mark,
    Die,
    Table,
    Row,
    Column,
    Pile,
    Piece,
    Field,
    Define,
    Action,
    Route,
    Rule,
    /// A parameter, a `let`, a choice, a loop's name, a tally or a note.
    Local,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: String,
    pub kind: Kind,
    pub location: Location,
    /// The name or the opening word of the declaration that it stands in, such as `turn`, `car` or `state`.
    pub owner: Option<String>,
    /// Where a local name is known.
    scope: Option<Range<usize>>,
    /// Whether rules that hook its owner can see it.
    is_hookable: bool,
}

/// The kind of name that belongs at a place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// One that is declared here.
    New,
    Value,
    /// An action to call, or what an instruction begins with.
    Instruction,
    /// One that follows these names, each with its dot. There are none if the dot follows a bracket.
    Member(Vec<String>),
    /// What `forbids` or `changes` acts on.
    Hooked,
    OneOf(&'static [Kind]),
    /// One of the fixed words that follow this keyword, such as a colour.
    Fixed(&'static str),
}

/// What stands at a place in a file.
#[derive(Debug)]
pub enum Found<'a> {
    Keyword(&'static Word),
    Declared(&'a Declaration),
    /// A name that no file declares: a built-in one, or a slip.
    Undeclared(String, Wanted),
}

#[derive(Default)]
pub struct Index {
    /// Of the file that the index was made for, and then of those that it leads to.
    passages: Vec<Passage>,
    declarations: Vec<Declaration>,
}

impl Index {
    /// Indexes `source`, and whatever it leads to on `shelf`.
    pub fn new(source: &Arc<Source>, shelf: &dyn Shelf) -> Self {
        let mut index = Self::default();
        let mut sources = vec![Arc::clone(source)];
        let mut done = 0;
        while let Some(source) = sources.get(done).filter(|_| done <= 2 * limits::EXTENDS_DEPTH).cloned() {
            done += 1;
            let passages = Passage::all_of(&File::parse(&source, 0));
            for name in passages.iter().filter_map(Passage::file_named) {
                let found = shelf.find(FileKind::Rules, &name, Some(&source)).ok();
                sources.extend(found.filter(|found| !sources.contains(found)));
            }
            index.declarations.extend(passages.iter().flat_map(declarations::in_passage));
            index.passages.extend(passages);
        }
        index
    }

    /// All of them, in the order of their files.
    pub fn declarations(&self) -> &[Declaration] {
        &self.declarations
    }

    /// The word that covers this byte of `source`, and its bytes.
    pub fn word_at(&self, source: &Source, byte: usize) -> Option<(Range<usize>, Found<'_>)> {
        let passage = self.passage_at(source, byte)?;
        let at = passage.tokens.partition_point(|token| token.range.end <= byte);
        let token = passage.tokens.get(at).filter(|token| token.range.start <= byte)?;
        let found = match token.kind {
            TokenKind::Keyword => {
                Found::Keyword(vocabulary::find(passage.text(at).split_whitespace().last()?)?)
            }
            TokenKind::Name => match self.declaration_of(passage, at) {
                Some(declaration) => Found::Declared(declaration),
                None => Found::Undeclared(passage.name(at), passage.wanted(at)),
            },
            TokenKind::Comment | TokenKind::Text | TokenKind::Number | TokenKind::Sign => return None,
        };
        Some((token.range.clone(), found))
    }

    fn passage_at(&self, source: &Source, byte: usize) -> Option<&Passage> {
        self.passages.iter().rfind(|passage| passage.range.start <= byte && *passage.source == *source)
    }

    fn declaration_of(&self, passage: &Passage, at: usize) -> Option<&Declaration> {
        let name = passage.name(at);
        let start = passage.tokens[at].range.start;
        let is_here = |found: &&Declaration| found.is_in(passage) && found.location.range.start == start;
        let itself = self.declarations.iter().find(is_here);
        // The name after `replace` leads on to the one that it replaces.
        if itself.is_some() && !(at <= 3 && passage.word(0) == "replace") {
            return itself;
        }
        let visible = self.visible(passage, start, &passage.wanted(at));
        visible.into_iter().find(|found| found.name == name && !is_here(found)).or(itself)
    }

    /// The declarations that a name at the byte `at` could stand for, those that would hide others first.
    fn visible(&self, passage: &Passage, at: usize, wanted: &Wanted) -> Vec<&Declaration> {
        let all = || self.declarations.iter();
        let of = |kinds: &'static [Kind]| all().filter(move |found| kinds.contains(&found.kind));
        let target = passage.target_at(at);
        let hookable =
            || all().filter(|found| found.is_hookable && (target.is_none() || found.owner == target));
        let known_here = |found: &&Declaration| {
            found.is_in(passage) && found.scope.as_ref().is_some_and(|scope| scope.contains(&at))
        };
        let locals = || all().rev().filter(known_here).chain(hookable().filter(|_| target.is_some()));
        let of_the_game = || of(&[Kind::Field, Kind::Pile]).filter(|found| found.belongs_to_the_game());
        match wanted {
            Wanted::New | Wanted::Fixed(_) => Vec::new(),
            Wanted::Value => {
                let values =
                    of(&[Kind::Option, Kind::Die, Kind::Table, Kind::Piece, Kind::Define, Kind::Route]);
                locals().chain(values).chain(of_the_game()).chain(of(&[Kind::Row])).collect()
            }
            Wanted::Instruction => {
                locals().chain(of(&[Kind::Action, Kind::Piece])).chain(of_the_game()).collect()
            }
            Wanted::Member(path) => {
                let members =
                    of(&[Kind::Field, Kind::Pile, Kind::Mark, Kind::Column, Kind::Row, Kind::Piece]);
                let tallies = of(&[Kind::Local]).filter(|found| found.is_tally(self));
                let mut members: Vec<_> =
                    members.filter(|found| !found.belongs_to_the_game()).chain(tallies).collect();
                let is_named = |found: &Declaration| {
                    found
                        .owner
                        .as_ref()
                        .zip(path.last())
                        .is_some_and(|(owner, named)| owner.eq_ignore_ascii_case(named))
                };
                members.sort_by_key(|found| !is_named(found));
                members
            }
            Wanted::Hooked => hookable().chain(of(&[Kind::Mark])).collect(),
            Wanted::OneOf(kinds) => of(kinds).collect(),
        }
    }
}

impl Declaration {
    fn is_in(&self, passage: &Passage) -> bool {
        Arc::ptr_eq(&self.location.source, &passage.source)
    }

    fn belongs_to_the_game(&self) -> bool {
        matches!(self.kind, Kind::Field | Kind::Pile)
            && self.owner.as_ref().is_none_or(|owner| owner == "state")
    }

    fn is_tally(&self, index: &Index) -> bool {
        let start = self.location.range.start;
        index.passage_at(&self.location.source, start).is_some_and(|passage| {
            let at = passage.tokens.partition_point(|token| token.range.start < start);
            passage.word_before(at, 1) == "tally"
        })
    }

    /// The line that declares it, without its indent.
    pub fn line(&self) -> &str {
        let text = self.location.source.text();
        let start = self.location.range.start;
        let line_start = text[..start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        text[line_start..].split(['\n', '\r']).next().unwrap_or_default().trim()
    }
}
