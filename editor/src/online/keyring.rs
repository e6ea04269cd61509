//! What this device remembers of online play: the keys to its seats, its owner's name, and the server for new tables.

use chicane::Diagnostic;
use chicane_protocol::Token;
use serde::{Deserialize, Serialize};

use super::{ServerAddress, TableLink};
use crate::platform::Store;

const FILE: &str = "online.json";
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default)]
pub struct Keyring {
    store: Store,
    kept: Kept,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Kept {
    format: u32,
    name: String,
    server: Option<ServerAddress>,
    /// The one that was last opened comes first.
    tables: Vec<KnownTable>,
}

impl Default for Kept {
    fn default() -> Self {
        Self { format: FORMAT, name: String::new(), server: None, tables: Vec::new() }
    }
}

/// One person at one table. A device that has opened somebody's private link holds two for that table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnownTable {
    pub server: ServerAddress,
    pub table: Token,
    pub key: Token,
    /// Such as "Sprint Cup at Test Oval".
    pub title: String,
    /// The person's name there. Somebody who has given none is only watching.
    pub name: Option<String>,
    /// The other people.
    pub company: Vec<String>,
}

impl KnownTable {
    pub fn private_link(&self) -> TableLink {
        TableLink { server: self.server.clone(), table: self.table, key: Some(self.key) }
    }

    fn is_for(&self, link: &TableLink) -> bool {
        self.server == link.server && self.table == link.table
    }
}

impl Keyring {
    pub fn load(store: &Store) -> Self {
        let mut keyring = Self { store: store.clone(), kept: Kept::default() };
        keyring.reload().ok();
        keyring
    }

    /// Takes in what other windows have stored.
    pub fn reload(&mut self) -> Result<(), Diagnostic> {
        let Some(bytes) = self.store.read(FILE) else { return Ok(()) };
        let kept = serde_json::from_slice(&bytes).ok().filter(|kept: &Kept| kept.format == FORMAT);
        self.kept = kept.ok_or_else(|| {
            Diagnostic::error(format!(
                "`{FILE}` in the editor's folder is damaged, or is from a newer Chicane"
            ))
        })?;
        Ok(())
    }

    /// A file that cannot be read is left as it is, since it may hold the only keys to other seats.
    fn change(&mut self, change: impl FnOnce(&mut Kept)) -> Result<(), Diagnostic> {
        let reloaded = self.reload();
        let before = self.kept.clone();
        change(&mut self.kept);
        if self.kept == before {
            return Ok(());
        }
        reloaded?;
        self.store.write(FILE, &serde_json::to_vec_pretty(&self.kept).expect("texts can always be written"))
    }

    pub fn name(&self) -> &str {
        &self.kept.name
    }

    pub fn server(&self) -> Option<&ServerAddress> {
        self.kept.server.as_ref()
    }

    pub fn tables(&self) -> &[KnownTable] {
        &self.kept.tables
    }

    /// The link's own key, or else the latest for its table that has a name, or else any for it, or else a new one.
    pub fn key_for(&mut self, link: &TableLink) -> Token {
        self.reload().ok();
        let known = self
            .kept
            .tables
            .iter()
            .filter(|known| known.is_for(link))
            .min_by_key(|known| known.name.is_none());
        link.key.or(known.map(|known| known.key)).unwrap_or_else(Token::fresh)
    }

    /// No seat is at stake, so a failure gets no message.
    pub fn remember_server(&mut self, server: &ServerAddress) {
        self.change(|kept| kept.server = Some(server.clone())).ok();
    }

    pub fn remember(&mut self, table: KnownTable) -> Result<(), Diagnostic> {
        let link = table.private_link();
        self.change(|kept| {
            // A key that was only used to watch is worth nothing beside one that has a name.
            let is_superseded =
                |known: &KnownTable| known.key == table.key || known.name.is_none() && table.name.is_some();
            kept.tables.retain(|known| !(known.is_for(&link) && is_superseded(known)));
            if let Some(name) = &table.name {
                kept.name.clone_from(name);
            }
            kept.tables.insert(0, table);
        })
    }

    pub fn forget(&mut self, link: &TableLink) -> Result<(), Diagnostic> {
        self.change(|kept| kept.tables.retain(|known| known.private_link() != *link))
    }
}
