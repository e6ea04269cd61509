//! Reads all the files of a game: its own, those that it extends, and the companion of each.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::files::{FileKind, Shelf};
use crate::limits;
use crate::syntax::File;
use crate::syntax::tree::{Item, ItemKind, Mode, Name, Span};

/// A game as it is written, before its variants' changes are made.
#[derive(Debug)]
pub(super) struct Written {
    /// In the order in which they were asked for: the game's own file, those that it extends, and then the companions.
    pub sources: Vec<Arc<Source>>,
    /// How many of them are not companions.
    pub games: usize,
    /// The base game's first, and each companion's after its game's.
    pub items: Vec<Item>,
}

/// Adds the way out to an error in a companion, which may be a built-in one that its reader cannot change.
pub(super) fn noting_companions(companions: &[Arc<Source>], error: Diagnostic) -> Diagnostic {
    match error.location.as_ref().is_some_and(|at| companions.contains(&at.source)) {
        true => error
            .note("this file is a companion; to play without it, take the `companion` line out of the game"),
        false => error,
    }
}

pub(super) fn read(source: Arc<Source>, shelf: &dyn Shelf) -> Result<Written, Diagnostics> {
    let items = parse(&source, 0)?;
    let Some(game) = game_of_companion(&items) else { return read_game(source, items, None, shelf) };
    // A companion is checked, tested and played as a part of its game.
    let found = find(&game, &source, shelf)?;
    let items = parse(&found, 0)?;
    read_game(found, items, Some((source, game.span)), shelf)
}

/// `opened` is a companion that the game must name, with the place where it names the game.
fn read_game(
    source: Arc<Source>,
    items: Vec<Item>,
    mut opened: Option<(Arc<Source>, Span)>,
    shelf: &dyn Shelf,
) -> Result<Written, Diagnostics> {
    let mut sources = vec![source];
    let mut files = vec![items];
    while let Some(base) = base_of(&sources[files.len() - 1], &files[files.len() - 1])? {
        let found = find_base(&base, &sources, shelf)?;
        files.push(parse(&found, sources.len())?);
        sources.push(found);
    }
    let games = sources.len();
    for (number, items) in files.iter_mut().enumerate() {
        if let Some(name) = companion_of(&sources[number], items)? {
            let found = match opened.take() {
                Some((source, _)) => source,
                None => find_companion(&name, &sources[number], shelf)?,
            };
            items.extend(companion_items(&found, sources.len())?);
            sources.push(found);
        } else if let Some((source, span)) = &opened {
            let stem =
                source.name().rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".rules");
            return Err(Diagnostic::error("this game does not name a companion")
                .at(source, span.range())
                .hint(format!("add `companion \"{stem}\"` to {}", sources[0].name()))
                .into());
        }
        // What a variant changes may rightly break the examples of the game beneath it.
        items.retain(|item| {
            number == 0
                || !matches!(item.kind, ItemKind::Example(_) | ItemKind::About(_) | ItemKind::Game { .. })
        });
    }
    Ok(Written { sources, games, items: files.into_iter().rev().flatten().collect() })
}

fn parse(source: &Arc<Source>, number: usize) -> Result<Vec<Item>, Diagnostics> {
    let File { items, errors, .. } = File::parse(source, number);
    if !errors.is_empty() {
        return Err(Diagnostics(errors));
    }
    if !matches!(items.first(), Some(Item { kind: ItemKind::Language(_), .. })) {
        return Err(missing(
            source,
            items.first(),
            "a rules file begins with the version of the language",
            "language 1",
        )
        .into());
    }
    Ok(items)
}

fn missing(source: &Arc<Source>, near: Option<&Item>, message: &str, line: &str) -> Diagnostic {
    Diagnostic::error(message)
        .at(source, near.map_or(0..0, |item| item.span.range()))
        .hint(format!("add `{line}`"))
}

fn find(name: &Name, from: &Arc<Source>, shelf: &dyn Shelf) -> Result<Arc<Source>, Diagnostic> {
    shelf.find(FileKind::Rules, &name.text, Some(from)).map_err(|error| error.at(from, name.span.range()))
}

fn find_companion(name: &Name, from: &Arc<Source>, shelf: &dyn Shelf) -> Result<Arc<Source>, Diagnostic> {
    find(name, from, shelf).map_err(|cause| {
        Diagnostic::error(format!("there is no companion called `{}` that can be read", name.text))
            .at(from, name.span.range())
            .hint("put its file beside this one, or take this line out: the rules are whole without it")
            .note(cause.message)
    })
}

fn base_of(source: &Arc<Source>, items: &[Item]) -> Result<Option<Name>, Diagnostic> {
    let base = items.iter().find_map(|item| match &item.kind {
        ItemKind::Game { extends, .. } => Some(extends.clone()),
        _ => None,
    });
    base.ok_or_else(|| {
        missing(source, items.get(1).or(items.last()), "the game has no title", "game \"My game\"")
    })
}

fn find_base(base: &Name, sources: &[Arc<Source>], shelf: &dyn Shelf) -> Result<Arc<Source>, Diagnostic> {
    let from = &sources[base.span.file as usize];
    let refuse = |message: String| Diagnostic::error(message).at(from, base.span.range());
    let found = find(base, from, shelf)?;
    if sources.iter().any(|seen| seen.text() == found.text() && seen.name() == found.name()) {
        return Err(refuse("these files extend one another in a circle".to_owned())
            .hint("one of them must be a whole game that extends nothing"));
    }
    if sources.len() > limits::EXTENDS_DEPTH {
        return Err(refuse(format!("a game can extend {} files at most", limits::EXTENDS_DEPTH))
            .hint("merge some of the variants"));
    }
    Ok(found)
}

fn game_of_companion(items: &[Item]) -> Option<Name> {
    match &items.get(1)?.kind {
        ItemKind::CompanionOf(game) => Some(game.clone()),
        _ => None,
    }
}

/// The companion that a game's file names.
fn companion_of(source: &Arc<Source>, items: &[Item]) -> Result<Option<Name>, Diagnostic> {
    let mut found = None;
    for item in items {
        let refuse = |message: &str, hint: &str| {
            Err(Diagnostic::error(message).at(source, item.whole.range()).hint(hint))
        };
        if let ItemKind::Companion(name) = &item.kind {
            if found.replace(name.clone()).is_some() {
                return refuse("a file has one companion", "keep only one of the two");
            }
        } else if matches!(item.kind, ItemKind::CompanionOf(_)) {
            return refuse(
                "this line makes a file a companion, but this one is a game",
                "to name its companion, leave out `of`",
            );
        }
    }
    Ok(found)
}

fn companion_items(source: &Arc<Source>, number: usize) -> Result<Vec<Item>, Diagnostics> {
    let items = parse(source, number)?;
    if game_of_companion(&items).is_none() {
        let message = "a companion's second line names its game";
        return Err(
            missing(source, items.get(1).or(items.last()), message, "companion of \"my-game\"").into()
        );
    }
    let is_no_rule = |item: &&Item| match item.kind {
        ItemKind::Example(_) | ItemKind::Prefer(_) => true,
        ItemKind::Define(_) => item.mode == Mode::New,
        _ => false,
    };
    match items[2..].iter().find(|item| !is_no_rule(item)) {
        Some(item) => Err(Diagnostic::error(
            "a companion holds only examples, `prefer` lines and new `define`s for them",
        )
        .at(source, item.span.range())
        .hint("move this to the game's own file")
        .into()),
        None => Ok(items),
    }
}
