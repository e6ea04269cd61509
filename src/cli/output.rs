//! The files that commands write, behind the guard of [`files::Output`].

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};

use super::{Failure, Fallible, tell};
use crate::check::Rules;
use crate::diagnostic::Diagnostic;
use crate::files::{self, disk};
use crate::track::Track;

/// Made before the work begins, so that a refusal costs no time.
pub(super) struct Output(files::Output);

/// The files of these games and tracks, with the games that they extend and the pictures that they show.
pub(super) fn inputs<'a>(
    games: impl IntoIterator<Item = &'a Rules>,
    tracks: impl IntoIterator<Item = &'a Track>,
) -> Vec<PathBuf> {
    let sources = games.into_iter().flat_map(Rules::files);
    let mut paths: Vec<PathBuf> = sources.filter_map(|source| source.path()).map(Path::to_owned).collect();
    for track in tracks {
        let Some(path) = track.source().path() else { continue };
        paths.push(path.to_owned());
        paths.extend(track.file().pictures().map(|picture| disk::named_by(Some(path), picture)));
    }
    paths
}

impl Output {
    pub fn new(path: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Fallible<Self> {
        let usage = |refusal: Diagnostic| {
            Failure::Usage(format!("{}; {}", refusal.message, refusal.hint.unwrap_or_default()))
        };
        files::Output::new(path, inputs).map(Self).map_err(usage)
    }

    /// Replaces the file in one step. The first time, it says so if what was there needs a backup.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.0.write(bytes).map(|backup| self.tell_of(backup))
    }

    /// Where to write a table line by line, until [`Output::finish_table`]. It has no name, so that nothing is left
    /// behind however the program ends.
    pub fn begin_table(&self) -> Result<File, Diagnostic> {
        let path = self.0.path();
        let draft = if disk::is_stream(path) {
            File::options().append(true).open(path)
        } else if path.is_dir() {
            Err(io::ErrorKind::IsADirectory.into())
        } else {
            tempfile::tempfile_in(Path::new(".").join(path).with_file_name(""))
        };
        draft.map_err(|error| self.failure(&error))
    }

    pub fn finish_table(&mut self, mut draft: &File) -> Result<(), Diagnostic> {
        if disk::is_stream(self.0.path()) {
            return Ok(());
        }
        let mut headings = String::new();
        let read = draft.rewind().and_then(|()| BufReader::new(draft).read_line(&mut headings));
        read.and_then(|_| draft.rewind()).map_err(|error| self.failure(&error))?;
        let backup = self.0.write_from(draft, |old| is_plain_table(old, &headings).unwrap_or(false))?;
        self.tell_of(backup);
        Ok(())
    }

    fn failure(&self, error: &io::Error) -> Diagnostic {
        disk::failure("write", self.0.path(), error)
    }

    fn tell_of(&self, backup: Option<PathBuf>) {
        if let Some(backup) = backup {
            tell(format_args!(
                "The earlier {} is kept as {}.",
                disk::shown(self.0.path()),
                disk::shown(&backup)
            ));
        }
    }
}

/// Whether the file has these headings and then only numbered rows of as many cells: nobody has added notes or sums.
fn is_plain_table(path: &Path, headings: &str) -> io::Result<bool> {
    let mut file = BufReader::new(File::open(path)?);
    if !file.fill_buf()?.starts_with(headings.as_bytes()) {
        return Ok(false);
    }
    let is_numbered = |row: csv::StringRecord| row.get(0).is_some_and(|cell| cell.parse::<u64>().is_ok());
    Ok(csv::Reader::from_reader(file).into_records().all(|row| row.is_ok_and(is_numbered)))
}
