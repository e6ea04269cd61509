//! The saved games of `chicane simulate --saves`.

use std::path::PathBuf;

use super::test::gather;
use super::{Fallible, tell};
use crate::compile::Setup;
use crate::diagnostic::{Diagnostic, words};
use crate::files::disk;
use crate::limits;
use crate::playtest::{SaveFile, Saves, Version};
use crate::record::SAVE_EXTENSION;

/// The files that are named, and the saves in the folders that are.
pub(super) fn find(paths: &[PathBuf]) -> Fallible<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        path.metadata().map_err(|error| disk::failure("read", path, &error))?;
        gather(path, &[SAVE_EXTENSION], &mut files)?;
        if files.len() == before {
            let error = Diagnostic::error(format!("there is no saved game in `{}`", disk::shown(path)));
            return Err(error.hint(format!("the name of one ends in .{SAVE_EXTENSION}")).into());
        }
    }
    Ok(files)
}

pub(super) fn replay(files: &[PathBuf], tested: &Version) -> Saves {
    let mut saves = Saves::default();
    for path in files {
        let text = disk::read(path, limits::SAVE_BYTES).map(|source| source.text().to_owned());
        saves.add(SaveFile { name: disk::shown(path), text }, &tested.program);
    }
    saves
}

/// `version` with the number of players and the options of most of the saves. Its first seat's bot takes every seat.
pub(super) fn as_most_were_played(version: Version, saves: &Saves) -> Fallible<Version> {
    let program = &version.program;
    let Some(played) = saves.better_setup(program) else { return Ok(version) };
    let setup = Setup {
        settings: played.settings.clone(),
        seed: program.setup().seed,
        ..Setup::new(played.seats.len(), program.setup().seats[0].driver)
    };
    let settings = setup.settings.iter().map(|(name, value)| format!("{name}={value}"));
    let facts = [words::count(setup.seats.len(), "player")].into_iter().chain(settings);
    tell(format_args!("playing as most of the saves were: {}", words::join(facts, "and")));
    Ok(Version::new(program.rules(), program.track().cloned(), &setup)?)
}
