//! Where rules and tracks come from: the built-ins, or the disk. Only `disk` and `output` touch a file.

mod built_in;
mod checksum;
mod decode;
pub mod disk;
pub(crate) mod fonts;
mod names;
mod output;

use std::sync::Arc;

pub use built_in::{BuiltIns, built_in, built_in_names, starter};
pub use decode::decode;
pub use disk::Disk;
pub use names::{is_device_name, portable_name};
pub use output::Output;

use crate::diagnostic::{Diagnostic, Source};
use crate::limits;

/// The two kinds of file that one file can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A game or a variant.
    Rules,
    /// A board.
    Track,
}

impl FileKind {
    /// The ending of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::Track => "toml",
        }
    }

    /// The folder of a project that holds such files.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::Track => "tracks",
        }
    }

    /// The most that such a file may hold.
    pub fn byte_limit(self) -> usize {
        match self {
            Self::Rules => limits::RULES_BYTES,
            Self::Track => limits::TRACK_BYTES,
        }
    }

    /// Whether some line begins as one does in every such file, however many mistakes the file has.
    fn is_recognised_in(self, text: &str) -> bool {
        // Spaces are left out, `0` is any digit, and `'` is any quote.
        let beginnings: &[&str] = match self {
            Self::Rules => &["language0", "game'", "players0", "actionsetup", "actionround"],
            Self::Track => &[
                "[[section]",
                "section=",
                "'section'",
                "[['section'",
                "lanes=0",
                "sketch=[",
                "[map]",
                "map={",
                "map.",
                "rows=",
            ],
        };
        let plain = |letter: char| match letter {
            '0'..='9' => Some('0'),
            '"' | '“' | '„' => Some('\''),
            _ => letter.is_ascii_graphic().then_some(letter.to_ascii_lowercase()),
        };
        text.split(['\n', '\r', ';']).any(|line| {
            let line: String = line.chars().filter_map(plain).take(16).collect();
            beginnings.iter().any(|beginning| line.starts_with(beginning))
        })
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Rules => "game",
            Self::Track => "track",
        }
    }

    fn not_found(self, name: &str) -> Diagnostic {
        let noun = self.noun();
        Diagnostic::error(format!("there is no {noun} called `{name}`"))
            .hint("go to its project's folder, or give the path of its file, or a name from `chicane list`")
            .suggest(name, built_in_names(self))
    }
}

/// Whether a file is named as a game's companion, so that lists of games pass it over.
pub fn is_companion(path: &std::path::Path) -> bool {
    path.file_stem()
        .map(std::path::Path::new)
        .and_then(|stem| stem.extension())
        .is_some_and(|ending| ending == "companion")
}

/// Finds the file that an `extends`, a `track` or a command names.
pub trait Shelf {
    /// The file called `name`, as seen from the file `from`, or from the command line if there is none.
    fn find(&self, kind: FileKind, name: &str, from: Option<&Source>) -> Result<Arc<Source>, Diagnostic>;
}
