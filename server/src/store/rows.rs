//! Every statement that reads or writes a table's rows. What the texts in them mean is the table's business.

use rusqlite::{Connection, OptionalExtension, Params, params};

use super::{Store, StoreFailure};
use crate::digest::Digest;

/// A table's number in the database and in the log. It lets nobody in.
pub type TableId = i64;

pub struct StoredTable {
    pub id: TableId,
    pub state: String,
    /// Of the game in hand, as are the notes and the moves.
    pub design: String,
    pub notes: String,
    /// The race, the number of the first move, and the lines, of each [`Change::Moves`] that still stands, in order.
    runs: Vec<(u32, u32, String)>,
    pub chat: Vec<String>,
}

impl StoredTable {
    pub fn moves(&self, race: usize) -> Vec<&str> {
        let mut moves = Vec::new();
        for (_, from, lines) in self.runs.iter().filter(|(of, ..)| *of as usize == race) {
            moves.truncate(*from as usize);
            moves.extend(lines.lines());
        }
        moves
    }
}

pub enum Change {
    /// It also counts as a use of the table.
    State(String),
    /// Begins a game, and drops the moves of the one before.
    Game {
        number: u32,
        design: String,
    },
    Notes {
        game: u32,
        notes: String,
    },
    Save {
        game: u32,
        text: String,
    },
    /// These are the moves of a race from the one numbered `from` on, as in a save, and there are no more.
    Moves {
        race: usize,
        from: usize,
        lines: String,
    },
    Chat {
        number: u32,
        line: String,
        lines_kept: usize,
    },
    Delete,
}

/// How much the database holds.
pub struct Size {
    pub tables: usize,
    pub megabytes: usize,
}

impl Store {
    pub fn find(&self, invitation: Digest) -> Result<Option<StoredTable>, StoreFailure> {
        self.run(move |database| {
            let query = "SELECT id, state, design, notes FROM tables JOIN games ON table_id = id
                         WHERE invitation = ?1 ORDER BY number DESC LIMIT 1";
            let found = database.query_row(query, [invitation.0], |row| row.try_into()).optional()?;
            let Some((id, state, design, notes)) = found else { return Ok(None) };
            let query = "SELECT race, number, lines FROM moves WHERE table_id = ?1 ORDER BY race, number";
            let mut runs = database.prepare(query)?;
            let runs = runs.query_map([id], |row| row.try_into())?.collect::<Result<_, _>>()?;
            let mut chat = database.prepare("SELECT line FROM chat WHERE table_id = ?1 ORDER BY number")?;
            let chat = chat.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?;
            Ok(Some(StoredTable { id, state, design, notes, runs, chat }))
        })
    }

    /// Nothing if there are `most` tables already.
    pub fn create(
        &self,
        invitation: Digest,
        state: String,
        design: String,
        most: usize,
    ) -> Result<Option<TableId>, StoreFailure> {
        self.run(move |database| {
            if size(database)?.tables >= most {
                return Ok(None);
            }
            let statement = "INSERT INTO tables (invitation, used_at, state) VALUES (?1, unixepoch(), ?2)";
            execute(database, statement, [invitation.0, state])?;
            let id = database.last_insert_rowid();
            apply(database, id, Change::Game { number: 1, design }).map(|()| Some(id))
        })
    }

    pub fn change(&self, table: TableId, changes: Vec<Change>) -> Result<(), StoreFailure> {
        self.run(move |database| changes.into_iter().try_for_each(|change| apply(database, table, change)))
    }

    /// The save of a game that another has followed.
    pub fn save(&self, table: TableId, game: u32) -> Result<String, StoreFailure> {
        let query = "SELECT save FROM games WHERE table_id = ?1 AND number = ?2";
        self.run(move |database| database.query_row(query, params![table, game], |row| row.get(0)))
    }

    pub fn size(&self) -> Result<Size, StoreFailure> {
        self.run(size)
    }

    /// The invitations of the tables that nobody has used for so many days.
    pub fn idle(&self, days: u32) -> Result<Vec<Digest>, StoreFailure> {
        self.run(move |database| {
            let mut query = database
                .prepare("SELECT invitation FROM tables WHERE used_at <= unixepoch() - ?1 * 86400")?;
            query.query_map([days], |row| row.get(0).map(Digest))?.collect()
        })
    }

    /// Unless it has been used after all.
    pub fn delete_idle(&self, invitation: Digest, days: u32) -> Result<(), StoreFailure> {
        let statement = "DELETE FROM tables WHERE invitation = ?1 AND used_at <= unixepoch() - ?2 * 86400";
        self.run(move |database| execute(database, statement, params![invitation.0, days]))
    }
}

fn size(database: &Connection) -> rusqlite::Result<Size> {
    let query = "SELECT (SELECT count(*) FROM tables), (page_count - freelist_count) * page_size / 1000000
                 FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    let (tables, megabytes): (u32, u32) =
        database.prepare_cached(query)?.query_row([], |row| row.try_into())?;
    Ok(Size { tables: tables as usize, megabytes: megabytes as usize })
}

fn apply(database: &Connection, table: TableId, change: Change) -> rusqlite::Result<()> {
    match change {
        Change::State(state) => {
            let statement = "UPDATE tables SET state = ?2, used_at = unixepoch() WHERE id = ?1 RETURNING id";
            // It is an error if the table is gone, so that nothing is acknowledged there.
            database.prepare_cached(statement)?.query_row(params![table, state], |_| Ok(()))
        }
        Change::Game { number, design } => {
            execute(database, "DELETE FROM moves WHERE table_id = ?1", [table])?;
            let statement = "INSERT INTO games (table_id, number, design) VALUES (?1, ?2, ?3)";
            execute(database, statement, params![table, number, design])
        }
        Change::Notes { game, notes } => {
            let statement = "UPDATE games SET notes = ?3 WHERE table_id = ?1 AND number = ?2";
            execute(database, statement, params![table, game, notes])
        }
        Change::Save { game, text } => {
            let statement = "UPDATE games SET save = ?3 WHERE table_id = ?1 AND number = ?2";
            execute(database, statement, params![table, game, text])
        }
        Change::Moves { race, from, lines } => {
            let (race, from) = (race as i64, from as i64);
            let statement = "DELETE FROM moves WHERE table_id = ?1 AND race = ?2 AND number >= ?3";
            execute(database, statement, [table, race, from])?;
            let statement = "INSERT INTO moves VALUES (?1, ?2, ?3, ?4)";
            execute(database, statement, params![table, race, from, lines])
        }
        Change::Chat { number, line, lines_kept } => {
            execute(database, "INSERT INTO chat VALUES (?1, ?2, ?3)", params![table, number, line])?;
            let statement = "DELETE FROM chat WHERE table_id = ?1 AND number <= ?2 - ?3";
            execute(database, statement, params![table, number, lines_kept as i64])
        }
        Change::Delete => execute(database, "DELETE FROM tables WHERE id = ?1", [table]),
    }
}

fn execute(database: &Connection, statement: &str, values: impl Params) -> rusqlite::Result<()> {
    database.prepare_cached(statement)?.execute(values).map(drop)
}
