//! Tree to checked rules: merges variants, then finds every name, type and purity error before play.

mod actions;
mod checker;
mod choices;
pub(crate) mod code;
mod concealed;
mod corrections;
mod declarations;
mod examples;
mod formulas;
mod functions;
mod goals;
mod holders;
mod hooks;
mod looks;
mod mark_values;
mod marks;
mod members;
mod merge;
pub(crate) mod model;
mod names;
mod operators;
mod overview;
mod pieces;
mod piles;
mod reading;
mod results;
mod routes;
pub(crate) mod secrets;
mod statements;
mod switches;
pub(crate) mod teaching;
pub(crate) mod types;
pub(crate) mod walk;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use looks::PieceShape;
pub use overview::{OutlineAction, OutlineHook, RuleSummary, Setting};

use self::checker::Checker;
use self::model::Model;
use self::types::Type;
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::files::{FileKind, Shelf};
use crate::limits::Budgets;
use crate::syntax::tree::{Item, ItemKind, Name, Span};
use crate::track::{MarkDeclaration, Track};

/// Each pass can settle one more link of a chain of names that take their types from one another.
const MOST_PASSES: usize = 8;

/// A game whose rules have been checked. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) model: Arc<Model>,
    /// How many of the model's sources are not companions.
    games: usize,
    /// Absent unless a house rule switches declarations.
    switches: Option<Arc<switches::Switches>>,
    warnings: Arc<[Diagnostic]>,
    pub(crate) budgets: Budgets,
}

impl Rules {
    /// Finds the rules file at a path, or the built-in game of a name, on `shelf`, and checks it.
    pub fn open(name: &str, shelf: &dyn Shelf) -> Result<Self, Diagnostics> {
        Self::load(shelf.find(FileKind::Rules, name, None)?, shelf)
    }

    /// Checks a rules file. What it extends is found on `shelf`.
    pub fn load(source: Arc<Source>, shelf: &dyn Shelf) -> Result<Self, Diagnostics> {
        let written = reading::read(source, shelf)?;
        let games = written.games;
        let companions = written.sources[games..].to_vec();
        let (Checked { model, warnings }, switches) =
            switches::check(written).map_err(|Diagnostics(errors)| {
                Diagnostics(
                    errors.into_iter().map(|error| reading::noting_companions(&companions, error)).collect(),
                )
            })?;
        Ok(Self {
            model,
            games,
            switches: switches.map(Arc::new),
            warnings: warnings.into(),
            budgets: Budgets::default(),
        })
    }

    /// The same rules, whose games run out of time sooner.
    #[doc(hidden)]
    pub fn with_budgets(self, budgets: Budgets) -> Self {
        Self { budgets, ..self }
    }

    /// The game's title.
    pub fn title(&self) -> &str {
        &self.model.title
    }

    /// The text of its `about` line.
    pub fn about(&self) -> Option<&str> {
        self.model.about.as_deref()
    }

    /// How many can play.
    pub fn players(&self) -> std::ops::RangeInclusive<usize> {
        self.model.players.fewest as usize..=self.model.players.most as usize
    }

    /// How many play when nobody says: the file's `usually`, or else as near to two as it allows.
    pub fn usual_players(&self) -> usize {
        let players = self.model.players;
        players.usual.unwrap_or(2.clamp(players.fewest, players.most)) as usize
    }

    /// What is doubtful in the rules, though they can be played.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The game's own file first, then the one it extends, and so on.
    pub fn sources(&self) -> &[Arc<Source>] {
        &self.model.sources[..self.games]
    }

    /// The same, and after them their companions: every file that was read, in the order in which it was asked for.
    #[doc(hidden)]
    pub fn files(&self) -> &[Arc<Source>] {
        &self.model.sources
    }

    /// The marks that the game looks for on a track.
    #[doc(hidden)]
    pub fn marks(&self) -> &[MarkDeclaration] {
        &self.model.marks
    }

    /// Whether the game is played on a board.
    pub fn needs_track(&self) -> bool {
        self.model.needs_track.is_some()
    }

    /// The track that the rules name, if they name one.
    pub fn default_track(&self, shelf: &dyn Shelf) -> Result<Option<Arc<Track>>, Diagnostics> {
        self.model.track.as_ref().map(|name| self.track_named(name, shelf)).transpose()
    }

    pub(crate) fn track_named(&self, name: &Name, shelf: &dyn Shelf) -> Result<Arc<Track>, Diagnostics> {
        let from = &self.model.sources[name.span.file as usize];
        let source = shelf
            .find(FileKind::Track, &name.text, Some(from))
            .map_err(|error| error.at(from, name.span.range()))?;
        Track::parse(&source).map(Arc::new)
    }
}

/// A game with no errors.
struct Checked {
    model: Arc<Model>,
    warnings: Vec<Diagnostic>,
}

fn check_items(sources: &[Arc<Source>], items: Vec<Item>) -> Result<Checked, Diagnostics> {
    let merge::Merged { items, errors } = merge::merge(sources, items)?;
    let mut checker = check(sources, &items, BTreeMap::new());
    // In a loop, a name can be read before the line that shows its type, so that line must be known first.
    for _ in 1..MOST_PASSES {
        if checker.newly_learnt.is_some() {
            checker = check(sources, &items, checker.learnt);
        }
    }
    if let Some(span) = checker.newly_learnt {
        checker.fail(span, "it is not clear what this will hold", "say so, as in `let best: car = none`");
    }
    errors.into_iter().for_each(|error| checker.report(error));

    let Checker { mut model, mut diagnostics, .. } = checker;
    if !diagnostics.iter().any(Diagnostic::is_error) {
        let (secrecy, leaks) = secrets::follow(&model);
        model.secrecy = secrecy;
        diagnostics.extend(leaks.into_iter().take(checker::MOST_ERRORS));
    }
    diagnostics.sort_by_key(|found| {
        let location = found.location.as_ref()?;
        Some((
            model.sources.iter().rev().position(|source| Arc::ptr_eq(source, &location.source)),
            location.range.start,
        ))
    });
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Err(Diagnostics(diagnostics));
    }
    Ok(Checked { model: Arc::new(model), warnings: diagnostics })
}

fn check<'a>(sources: &[Arc<Source>], items: &'a [Item], learnt: BTreeMap<Span, Type>) -> Checker<'a> {
    let mut languages = vec![1; sources.len()];
    for item in items {
        if let ItemKind::Language(version) = item.kind {
            languages[item.span.file as usize] = version;
        }
    }
    let mut checker =
        Checker::new(Model { sources: sources.to_vec(), languages, ..Model::default() }, learnt);
    checker.declarations(items);
    for item in items {
        if let ItemKind::Rule(rule) = &item.kind {
            checker.rule(rule);
        }
    }
    checker.mark_changes();
    let title = items.iter().find(|item| matches!(item.kind, ItemKind::Game { .. }));
    checker.actions(title.map(|item| item.span).unwrap_or_default());
    for item in items {
        match &item.kind {
            ItemKind::Example(example) => checker.example(example),
            _ => checker.goal(item),
        }
    }
    checker.teaching(items);
    checker.leftovers();
    checker.stray_hooks();
    checker.unfix_defines_that_read_owners();
    checker
}
