//! The user's own games and tracks: the recent ones, and the others of their projects.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane::check::Rules;
use chicane::files::FileKind;
use chicane::track::Track;

use crate::paths::{KINDS, kind_of};
use crate::platform::{Files, files, page};

const MOST_OF_A_KIND: usize = 24;

/// A file that has errors is listed too, by its name, since it is the one most in need of opening.
pub struct OwnFile {
    pub kind: FileKind,
    pub path: PathBuf,
    pub title: String,
    pub rules: Option<Rules>,
    /// The track itself, or the game's own.
    pub track: Option<Arc<Track>>,
}

impl OwnFile {
    /// Where they all are. The most recent come first.
    pub fn list(recent: &[PathBuf]) -> Vec<(FileKind, PathBuf)> {
        KINDS
            .into_iter()
            .flat_map(|kind| paths(kind, recent).into_iter().map(move |path| (kind, path)))
            .collect()
    }

    pub fn read(kind: FileKind, path: PathBuf) -> Self {
        let source = files::read_text(&path, kind.byte_limit()).ok();
        let (rules, track) = match kind {
            FileKind::Rules => {
                let rules = source.and_then(|source| Rules::load(source, &Files).ok());
                let track = rules.as_ref().and_then(|rules| rules.default_track(&Files).ok()?);
                (rules, track)
            }
            FileKind::Track => (None, source.and_then(|source| Track::parse(&source).ok()).map(Arc::new)),
        };
        let title = rules.as_ref().map(Rules::title).or(track.as_ref().map(|track| track.name()));
        let title = title.map_or_else(|| crate::paths::file_name(&path), str::to_owned);
        Self { kind, path, title, rules, track }
    }
}

fn paths(kind: FileKind, recent: &[PathBuf]) -> Vec<PathBuf> {
    let is_part_of_project = |folder: &&Path| KINDS.iter().any(|kind| folder.ends_with(kind.folder()));
    let folders = recent.iter().filter_map(|path| path.parent()).filter(is_part_of_project);
    let of_projects = folders.flat_map(|folder| files::files_around(kind, folder));
    let kept = page::kept_files().into_iter().filter(|path| kind_of(path) == Some(kind));
    let mut paths: Vec<PathBuf> = Vec::new();
    for path in
        recent.iter().filter(|path| kind_of(path) == Some(kind)).cloned().chain(of_projects).chain(kept)
    {
        let is_new = files::is_file(&path) && !paths.iter().any(|known| files::is_same_file(known, &path));
        if is_new && paths.len() < MOST_OF_A_KIND {
            paths.push(path);
        }
    }
    paths
}
