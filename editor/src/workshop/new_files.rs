//! What a new track, map or variant starts as.

use chicane::diagnostic::Source;
use chicane::files::FileKind;
use chicane::track::{MapEntry, TrackFile};

use super::{Document, Workshop};
use crate::command::{Origin, file_stem};

const VARIANT_HELP: &str = "\
# A variant says only what differs from the game that it extends:
#
#   replace option NAME = 2      changes something that the game has
#   drop rule NAME               takes a rule away
#   mark oil \"Oil\"               gives Draw a new brush
#
#   rule NAME \"What the rule says, in your own words\"
#   after ACTION when CONDITION { WHAT HAPPENS }
#
# The outline lists the game's actions and rules. Click one to read it.

";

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
    pub fn variant_of(&self, base: &Origin) -> Document {
        let (name, title) = match base {
            Origin::BuiltIn(name) => {
                let title = self.catalogue.titles(FileKind::Rules).find(|(known, _)| known == name);
                ((*name).to_owned(), title.map_or(*name, |(_, title)| title).to_owned())
            }
            Origin::File(path) => (
                path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                self.title(FileKind::Rules),
            ),
        };
        let title = format!("My {title}");
        let text = format!("language 1\ngame \"{title}\" extends \"{name}\"\n\n{VARIANT_HELP}");
        let stem = file_stem(&title);
        let numbered = (2..).map(|number| format!("{stem}-{number}.rules"));
        let mut names = std::iter::once(format!("{stem}.rules")).chain(numbered);
        let Origin::File(base) = base else {
            return Document::new(FileKind::Rules, &Source::new(names.next().unwrap_or_default(), text));
        };
        // It can only find its base from a place beside it. Nothing is written there until it is saved.
        let path =
            names.map(|name| base.with_file_name(name)).find(|path| !path.exists()).unwrap_or_default();
        let mut document = Document::new(FileKind::Rules, &Source::at_path(&path, text));
        document.mark_unsaved();
        document
    }
}
