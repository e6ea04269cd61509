//! What the editor keeps for itself between runs, in a folder of its own.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chicane::diagnostic::Diagnostic;
use chicane::files::disk;
use chicane::limits;

const SLOTS: &str = "autosave";

/// The editor's folder: `CHICANE_HOME`, or `chicane` among the system's settings.
pub fn usual_home() -> Option<PathBuf> {
    let chosen = std::env::var_os("CHICANE_HOME").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::config_dir()?.join("chicane")))
}

/// Entries by name, which all windows share, and a [`Slot`] for each window. The default keeps nothing.
#[derive(Clone, Debug, Default)]
pub struct Store(Option<PathBuf>);

/// One window's entry. The window holds a lock beside it, so one whose lock is free was left by a crash.
#[derive(Debug)]
pub struct Slot {
    file: PathBuf,
    lock: Option<File>,
}

impl Store {
    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        Self(folder)
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        read(&self.0.as_ref()?.join(name))
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        let Some(folder) = &self.0 else { return Ok(()) };
        make_folder(folder)?;
        disk::write(&folder.join(name), bytes)
    }

    /// Only a browser's tab is ever reloaded.
    pub fn remember_for_reload(&self, _name: &str, _text: &str) {}

    pub fn recall_after_reload(&self, _name: &str) -> Option<String> {
        None
    }

    /// It takes no room until it is written.
    pub fn new_slot(&self) -> Option<Slot> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let name = format!("{now}-{}.json", std::process::id());
        Some(Slot { file: self.0.as_ref()?.join(SLOTS).join(name), lock: None })
    }

    /// The slots that no running window owns, newest first.
    pub fn abandoned_slots(&self) -> Vec<Slot> {
        let entries = self.0.iter().flat_map(|folder| fs::read_dir(folder.join(SLOTS))).flatten().flatten();
        let mut slots: Vec<Slot> = entries.map(|entry| Slot { file: entry.path(), lock: None }).collect();
        slots.retain(|slot| slot.file.extension().is_some_and(|ending| ending == "json") && !slot.is_owned());
        slots.sort_by(|one, other| other.file.cmp(&one.file));
        slots
    }
}

impl Slot {
    pub fn read(&self) -> Option<Vec<u8>> {
        read(&self.file)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        if self.lock.is_none() {
            let path = self.lock_path();
            make_folder(path.parent().unwrap_or(&path))?;
            let lock = File::create(&path).map_err(|error| disk::failure("write", &path, &error))?;
            // Where locks do not work, a second window offers this one's work, which does no harm.
            lock.try_lock().ok();
            self.lock = Some(lock);
        }
        disk::write(&self.file, bytes)
    }

    pub fn clear(&mut self) {
        fs::remove_file(&self.file).ok();
        self.lock = None;
        fs::remove_file(self.lock_path()).ok();
    }

    fn lock_path(&self) -> PathBuf {
        self.file.with_extension("lock")
    }

    fn is_owned(&self) -> bool {
        File::open(self.lock_path())
            .is_ok_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)))
    }
}

fn make_folder(folder: &Path) -> Result<(), Diagnostic> {
    let mut builder = fs::DirBuilder::new();
    // It holds the keys to online seats.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(|error| disk::failure("make", folder, &error))
}

/// An autosave holds a race and both documents, with their quotes and line ends escaped.
fn read(path: &Path) -> Option<Vec<u8>> {
    disk::read_bytes(path, 2 * (limits::SAVE_BYTES + limits::RULES_BYTES + limits::TRACK_BYTES)).ok()
}
