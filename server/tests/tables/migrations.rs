//! What a later release's migrations will do to the released database.

#[path = "../../src/store/schema.rs"]
mod schema;

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::released::sample;

/// As SQLite's manual says to change a table that others refer to.
const REBUILD: &str = "
    CREATE TABLE new (id INTEGER PRIMARY KEY, invitation TEXT, used_at INTEGER, state TEXT, title TEXT);
    INSERT INTO new SELECT *, 'untitled' FROM tables;
    DROP TABLE tables;
    ALTER TABLE new RENAME TO tables;";

fn released_database(folder: &TempDir) -> PathBuf {
    let file = folder.path().join("tables.sqlite");
    fs::copy(sample("tables.sqlite"), &file).unwrap();
    file
}

/// Opens it as a release with these further migrations would. Gives its version, its tables' columns, and its games.
fn open_after(file: &Path, later: &[&str]) -> Result<(u32, u32, u32), String> {
    let database = schema::open(file, &[&schema::MIGRATIONS[..], later].concat())?;
    let query = "SELECT user_version, (SELECT count(*) FROM pragma_table_info('tables')), (SELECT count(*) FROM games)
                 FROM pragma_user_version";
    Ok(database.query_row(query, [], |row| row.try_into()).unwrap())
}

#[test]
fn each_runs_once_and_keeps_the_games_and_an_older_server_then_keeps_out() {
    let folder = TempDir::new().unwrap();
    let file = released_database(&folder);
    let today = schema::MIGRATIONS.len() as u32;
    for _ in 0..2 {
        assert_eq!(open_after(&file, &[REBUILD]), Ok((today + 1, 5, 2)));
    }
    assert!(open_after(&file, &[]).unwrap_err().contains("only a newer chicane-server"));
}

#[test]
fn if_one_fails_none_has_run() {
    let folder = TempDir::new().unwrap();
    let file = released_database(&folder);
    let before = open_after(&file, &[]).unwrap();
    assert!(open_after(&file, &[REBUILD, "DELETE FROM nowhere"]).unwrap_err().contains("nowhere"));
    assert_eq!(open_after(&file, &[]), Ok(before));
}
