//! Threads, on which tasks and chores are done as they are.

use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use chicane::tasks::{Environment, Task};

use crate::platform::Stopwatch;
use crate::platform::jobs::{Message, crashed};

/// As much as a program's first thread has, for which the library's limits on nesting are made.
const STACK_BYTES: usize = 8 << 20;

/// Dropping it asks its task to stop, which those that take long heed.
pub struct Worker {
    stop: Arc<AtomicBool>,
}

impl Worker {
    pub(in crate::platform) fn start<T: Task>(task: T, send: impl Fn(Message<T>) + Send + 'static) -> Self {
        let worker = Self { stop: Arc::default() };
        let stop = Arc::clone(&worker.stop);
        do_aside(move || {
            let clock = Stopwatch::start();
            let environment = Environment {
                tell: &|progress| send(Message::Progress(progress)),
                seconds: &|| clock.seconds(),
                threads: thread::available_parallelism().map_or(1, NonZero::get),
                stop,
            };
            let output = panic::catch_unwind(AssertUnwindSafe(|| task.run(&environment)));
            send(Message::End(output.map_err(|panic| {
                let cause = panic.downcast_ref::<String>().map(String::as_str);
                crashed(cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default())
            })));
        });
        worker
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// If no thread starts, `work` is dropped, which whoever waits for it notices.
pub fn do_aside(work: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).ok();
}
