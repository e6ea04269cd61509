//! What the editor keeps for itself between visits, under the names that the desktop's folder has.

use std::cmp::Reverse;
use std::path::PathBuf;

use chicane::diagnostic::Diagnostic;

use super::script;

const SLOTS: &str = "autosave/";
const ENDING: &str = ".json";

/// A browser has no folders, and only the one storage.
pub fn usual_home() -> Option<PathBuf> {
    None
}

/// Entries by name, which all tabs share, and a [`Slot`] for each tab.
#[derive(Clone, Debug, Default)]
pub struct Store;

/// One tab's entry, named after the tab.
#[derive(Debug)]
pub struct Slot {
    tab: String,
}

impl Store {
    pub fn in_folder(_folder: Option<PathBuf>) -> Self {
        Self
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        script::read(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        script::write(name, bytes);
        Ok(())
    }

    /// Keeps a text for this tab alone, for when it is reloaded.
    pub fn remember_for_reload(&self, name: &str, text: &str) {
        script::remember(name, text);
    }

    pub fn recall_after_reload(&self, name: &str) -> Option<String> {
        script::recall(name)
    }

    pub fn new_slot(&self) -> Option<Slot> {
        Some(Slot { tab: script::own_tab() })
    }

    /// The slots that no open tab owns, newest first. A tab that was reloaded is given only its own.
    pub fn abandoned_slots(&self) -> Vec<Slot> {
        let keys = script::keys();
        let tabs = keys.iter().filter_map(|key| key.strip_prefix(SLOTS)?.strip_suffix(ENDING));
        let former = script::former_tab();
        let is_free =
            |tab: &&str| former.as_ref().map_or_else(|| !script::was_tab_open(tab), |own| own == tab);
        let mut tabs: Vec<&str> = tabs.filter(is_free).collect();
        tabs.sort_by_key(|&tab| Reverse(tab));
        tabs.into_iter().map(|tab| Slot { tab: tab.to_owned() }).collect()
    }
}

impl Slot {
    pub fn read(&self) -> Option<Vec<u8>> {
        script::read(&self.key())
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        script::write(&self.key(), bytes);
        Ok(())
    }

    pub fn clear(&mut self) {
        script::remove(&self.key());
    }

    fn key(&self) -> String {
        format!("{SLOTS}{}{ENDING}", self.tab)
    }
}
