//! The database. One thread has it, and commits together whatever the tables have asked for in the meantime.

mod rows;
mod schema;

use std::fs::{DirBuilder, File, TryLockError};
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use rusqlite::{Connection, OpenFlags};

pub use rows::{Change, StoredTable, TableId};

use crate::threads::{self, lock};

const FILE_NAME: &str = "tables.sqlite";

/// Something could not be read or stored. The log says why.
#[derive(Debug)]
pub struct StoreFailure;

/// Does its part of a transaction, and gives what to call with whether that was committed.
type Job = Box<dyn FnOnce(&Connection) -> Box<dyn FnOnce(bool)> + Send>;

pub struct Store {
    /// Absent once it is closed.
    open: Mutex<Option<(Sender<Job>, JoinHandle<()>)>>,
}

/// The locked file that keeps a second server out of a folder.
struct Claim(File);

/// Closing it would not do while a process that another thread is starting shares the file.
impl Drop for Claim {
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, String> {
        let in_words = |error: std::io::Error| error.to_string();
        let mut builder = DirBuilder::new();
        // The database holds every seed and every hand.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder).map_err(in_words)?;
        let claim = File::create(folder.join("lock")).map_err(in_words)?;
        claim.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => "another server is using it".to_owned(),
            TryLockError::Error(error) => error.to_string(),
        })?;
        let claim = Claim(claim);
        let database = schema::open(&folder.join(FILE_NAME), &schema::MIGRATIONS)?;
        let (sender, jobs) = channel();
        let thread = threads::spawn("store", move || {
            serve(database, &jobs);
            drop(claim);
        });
        Ok(Self { open: Mutex::new(Some((sender, thread.map_err(in_words)?))) })
    }

    /// Waits until all of `work` is on the disk, or none of it.
    fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreFailure> {
        let (sender, outcome) = channel();
        let job: Job = Box::new(move |database| {
            let result = whole_or_not_at_all(database, work).inspect_err(report).ok();
            Box::new(move |is_committed| drop(sender.send(result.filter(|_| is_committed))))
        });
        let jobs = lock(&self.open).as_ref().map(|(jobs, _)| jobs.clone());
        jobs.and_then(|jobs| jobs.send(job).ok()).ok_or(StoreFailure)?;
        outcome.recv().ok().flatten().ok_or(StoreFailure)
    }

    pub fn close(&self) {
        let open = lock(&self.open).take();
        if let Some((jobs, thread)) = open {
            drop(jobs);
            thread.join().ok();
        }
    }
}

fn serve(database: Connection, jobs: &Receiver<Job>) {
    while let Ok(first) = jobs.recv() {
        let batch: Vec<Job> = [first].into_iter().chain(jobs.try_iter()).collect();
        let Ok(transaction) = database.unchecked_transaction().inspect_err(report) else { continue };
        // After some errors, such as a full disk, SQLite ends the transaction. Later jobs must not then commit by themselves.
        let in_time = batch.into_iter().take_while(|_| !database.is_autocommit());
        let waiting: Vec<_> = in_time.map(|job| job(&transaction)).collect();
        let is_committed = transaction.commit().inspect_err(report).is_ok();
        waiting.into_iter().for_each(|tell| tell(is_committed));
    }
}

fn whole_or_not_at_all<T>(
    database: &Connection,
    work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    database.prepare_cached("SAVEPOINT job")?.execute([])?;
    let result = work(database).inspect_err(|_| drop(database.execute_batch("ROLLBACK TO job")));
    let released = database.prepare_cached("RELEASE job")?.execute([]);
    result.and_then(|value| released.map(|_| value))
}

fn report(error: &rusqlite::Error) {
    tracing::error!(%error, "the database has failed");
}

/// Copies the database in `folder` to a new file, as it is at one moment. A server may be using it.
pub fn back_up(folder: &Path, copy: &Path) -> Result<(), String> {
    let name = copy.to_str().ok_or("the copy's name is not Unicode")?;
    let database = Connection::open_with_flags(folder.join(FILE_NAME), OpenFlags::SQLITE_OPEN_READ_ONLY);
    let copied = database.and_then(|database| database.execute("VACUUM INTO ?1", [name]));
    copied
        .map(drop)
        .map_err(|error| format!("cannot copy the tables of {} to {name}: {error}", folder.display()))
}
