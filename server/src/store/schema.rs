//! The shape of the database, and how one of an earlier release is brought up to it.

use std::path::Path;

use rusqlite::Connection;

/// Each leads from one version to the next, and `user_version` counts those that have run. Add to them, and never edit one.
///
/// A row of `moves` holds all that were stored at once, one to a line. They replace the race's moves from `number` on.
pub const MIGRATIONS: [&str; 1] = ["
    CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        invitation TEXT NOT NULL UNIQUE,
        used_at INTEGER NOT NULL,
        state TEXT NOT NULL
    ) STRICT;
    CREATE TABLE games (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        design TEXT NOT NULL,
        notes TEXT NOT NULL DEFAULT '[]',
        save TEXT,
        PRIMARY KEY (table_id, number)
    ) STRICT;
    CREATE TABLE moves (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        race INTEGER NOT NULL,
        number INTEGER NOT NULL,
        lines TEXT NOT NULL,
        PRIMARY KEY (table_id, race, number)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE chat (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        line TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) STRICT, WITHOUT ROWID;
"];

pub fn open(path: &Path, migrations: &[&str]) -> Result<Connection, String> {
    let in_words = |error: rusqlite::Error| error.to_string();
    let mut database = Connection::open(path).map_err(in_words)?;
    let version: u32 =
        database.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(in_words)?;
    let Some(due) = migrations.get(version as usize..) else {
        return Err(format!(
            "its database has version {version}, which only a newer chicane-server can open"
        ));
    };
    migrate(&mut database, due, migrations.len() as u32).map_err(in_words)?;
    Ok(database)
}

fn migrate(database: &mut Connection, due: &[&str], to_version: u32) -> rusqlite::Result<()> {
    // `FULL` waits for the disk at each commit, so that a move also outlasts a power cut.
    database
        .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY;")?;
    // Or a migration that builds a table anew would delete all rows that refer to the old one.
    database.pragma_update(None, "foreign_keys", false)?;
    let transaction = database.transaction()?;
    for migration in due {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "user_version", to_version)?;
    transaction.commit()?;
    database.pragma_update(None, "foreign_keys", true)
}
