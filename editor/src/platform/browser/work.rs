//! Web workers, to which tasks are sent as bytes. `web/site/jobs.js` keeps them, and `bin/chicane-worker.rs` runs in each.

use chicane::diagnostic::Diagnostic;
use chicane::tasks::Task;
use chicane::wire;

use super::script::{JobListener, cancel_job, start_job};
use crate::platform::jobs::{Message, crashed};

/// Dropping it ends its task, and the worker too if that takes more than a moment.
pub struct Worker {
    /// Absent if the task could not be sent.
    job: Option<(u32, JobListener)>,
}

impl Worker {
    pub(in crate::platform) fn start<T: Task>(task: T, send: impl Fn(Message<T>) + 'static) -> Self {
        match wire::to_bytes(&task) {
            Ok(input) => {
                let listener =
                    JobListener::new(move |kind: String, bytes: Vec<u8>| send(read(&kind, &bytes)));
                Self { job: Some((start_job(T::NAME, input, &listener), listener)) }
            }
            Err(failure) => {
                send(Message::End(Err(failure)));
                Self { job: None }
            }
        }
    }
}

fn read<T: Task>(kind: &str, bytes: &[u8]) -> Message<T> {
    match kind {
        "progress" => wire::from_bytes(bytes).map_or_else(|it| Message::End(Err(it)), Message::Progress),
        "done" => Message::End(wire::from_bytes(bytes)),
        "unloaded" => Message::End(Err(Diagnostic::error("a part of Chicane could not be loaded")
            .hint("check the connection, and try again")
            .note(String::from_utf8_lossy(bytes)))),
        _ => Message::End(Err(crashed(&String::from_utf8_lossy(bytes)))),
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some((job, _)) = self.job {
            cancel_job(job);
        }
    }
}

/// A page has no other thread.
pub fn do_aside(work: impl FnOnce()) {
    work();
}
