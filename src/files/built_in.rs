//! The files of `rules/` and `tracks/`, embedded in the program.

use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::{FileKind, Shelf};
use crate::diagnostic::{Diagnostic, Source};

static RULES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/rules");
static TRACKS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tracks");

/// The shelf that holds the built-in games and tracks and nothing else.
#[derive(Clone, Copy, Debug, Default)]
pub struct BuiltIns;

impl Shelf for BuiltIns {
    fn find(&self, kind: FileKind, name: &str, _from: Option<&Source>) -> Result<Arc<Source>, Diagnostic> {
        built_in(kind, name).ok_or_else(|| kind.not_found(name))
    }
}

/// The built-in file of this name, given with or without its ending.
pub fn built_in(kind: FileKind, name: &str) -> Option<Arc<Source>> {
    let ending = format!(".{}", kind.extension());
    let file_name = format!("{}{ending}", name.strip_suffix(&ending).unwrap_or(name));
    let text = folder(kind).get_file(&file_name)?.contents_utf8()?;
    Some(Source::new(file_name, text))
}

/// The names of the built-in games or tracks, sorted.
pub fn built_in_names(kind: FileKind) -> Vec<&'static str> {
    let mut names: Vec<_> = folder(kind)
        .files()
        .filter(|file| file.path().extension().is_some_and(|ending| ending == kind.extension()))
        .filter(|file| !super::is_companion(file.path()))
        .filter_map(|file| file.path().file_stem()?.to_str())
        .collect();
    names.sort_unstable();
    names
}

/// The game that a new project starts from, as `rules/starter.txt` names it.
pub fn starter() -> &'static str {
    RULES.get_file("starter.txt").and_then(|file| file.contents_utf8()).unwrap_or_default().trim()
}

fn folder(kind: FileKind) -> &'static Dir<'static> {
    match kind {
        FileKind::Rules => &RULES,
        FileKind::Track => &TRACKS,
    }
}
