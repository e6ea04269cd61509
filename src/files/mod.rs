//! Where rules and tracks come from: the built-ins, or the disk. Only `disk` touches a file.

mod built_in;
mod decode;
pub mod disk;

use std::sync::Arc;

pub use built_in::{BuiltIns, built_in, built_in_names, starter};
pub use decode::decode;
pub use disk::Disk;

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

    fn not_found(self, name: &str) -> Diagnostic {
        let noun = match self {
            Self::Rules => "game",
            Self::Track => "track",
        };
        Diagnostic::error(format!("there is no {noun} called `{name}`"))
            .hint("go to its project's folder, or give the path of its file, or a name from `chicane list`")
            .suggest(name, built_in_names(self))
    }
}

/// Finds the file that an `extends`, a `track` or a command names.
pub trait Shelf {
    /// The file called `name`, as seen from the file `from`, or from the command line if there is none.
    fn find(&self, kind: FileKind, name: &str, from: Option<&Source>) -> Result<Arc<Source>, Diagnostic>;
}
