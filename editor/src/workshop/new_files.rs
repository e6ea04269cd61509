//! What a new track, map or variant starts as.

use std::sync::Arc;

use chicane::check::Rules;
use chicane::diagnostic::{Diagnostic, Source};
use chicane::files::FileKind;
use chicane::record::variant_of;
use chicane::track::{MapEntry, TrackFile};

use super::Workshop;
use crate::command::Origin;
use crate::document::Document;
use crate::look::messages::foremost;
use crate::paths::file_stem;
use crate::platform::{Files, files};

/// A track with no road yet.
pub fn blank_track() -> Document {
    Document::new(FileKind::Track, &Source::new("new-track.toml", TrackFile::new("New track", 2).to_toml()))
}

pub fn blank_map() -> Document {
    let map = MapEntry { rows: vec![vec![MapEntry::PLAIN.to_owned(); 12]; 8], ..MapEntry::default() };
    let file = TrackFile { map: Some(map), ..TrackFile::new("New map", 1) };
    Document::new(FileKind::Track, &Source::new("new-map.toml", file.to_toml()))
}

pub(super) fn blank_rules() -> Document {
    Document::new(FileKind::Rules, &Source::new("new-game.rules", ""))
}

impl Workshop {
    /// A variant of `base` that changes nothing yet.
    pub fn variant_of(&self, base: &Origin) -> Result<Document, Diagnostic> {
        let document = super::load(FileKind::Rules, base)?;
        let rules = Rules::load(document.source(), &Files).map_err(foremost)?;
        let name = if let Origin::BuiltIn(name) = base { name.clone() } else { document.file_name() };
        let title = format!("My {}", rules.title());
        let track = match rules.default_track(&Files).map_err(foremost)? {
            None if rules.needs_track() => self.track.board().map(|board| Arc::clone(&board.track)),
            own => own,
        };
        let text = variant_of(&rules, track, &title, &name, None).map_err(foremost)?;
        let stem = file_stem(&title);
        let numbered = (2..).map(|number| format!("{stem}-{number}.rules"));
        let mut names = std::iter::once(format!("{stem}.rules")).chain(numbered);
        let Origin::File(base) = base else {
            return Ok(Document::new(FileKind::Rules, &Source::new(names.next().unwrap_or_default(), text)));
        };
        // It can only find its base from a place beside it. Nothing is written there until it is saved.
        let path =
            names.map(|name| base.with_file_name(name)).find(|path| !files::exists(path)).unwrap_or_default();
        let mut document = Document::new(FileKind::Rules, &Source::at_path(&path, text));
        document.mark_unsaved();
        Ok(document)
    }
}
