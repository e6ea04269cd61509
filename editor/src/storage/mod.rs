//! What the editor keeps on disk for itself, and how it hears of changes to the user's files.

mod preferences;
mod recovery;
mod watch;

use std::path::{Path, PathBuf};
use std::{env, fs};

use chicane::diagnostic::Diagnostic;
use chicane::files::disk;

pub use preferences::Preferences;
pub use recovery::{Recovered, Recovery};
pub use watch::Watch;

/// The folder for preferences and autosaves: `CHICANE_HOME`, or the system's usual place.
pub fn usual_home() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let settings = if cfg!(windows) {
        variable("APPDATA")
    } else if cfg!(target_os = "macos") {
        env::home_dir().map(|home| home.join("Library").join("Application Support"))
    } else {
        variable("XDG_CONFIG_HOME").or_else(|| env::home_dir().map(|home| home.join(".config")))
    };
    variable("CHICANE_HOME").or(settings.map(|folder| folder.join("chicane")))
}

fn make_folder_for(path: &Path) -> Result<(), Diagnostic> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| disk::failure("make", folder, &error))
}

fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<(), Diagnostic> {
    let json =
        serde_json::to_vec_pretty(value).map_err(|error| disk::failure("write", path, &error.into()))?;
    make_folder_for(path)?;
    disk::write(path, &json)
}

fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&disk::read_bytes(path, chicane::limits::SAVE_BYTES).ok()?).ok()
}
