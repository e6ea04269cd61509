//! The threads that run games, and how those that work hard give way to the others.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

/// What the library's limits on nesting assume. Only the part that is used takes memory.
const STACK_BYTES: usize = 8 << 20;
/// More than there are cores, so that one long thought does not hold up the short ones.
const THINKERS_PER_CORE: usize = 4;

type Job = Box<dyn FnOnce() + Send>;

/// Does slow work in the order in which it comes, with whatever time the tables and the network leave.
pub struct Thinkers(Sender<Job>);

impl Thinkers {
    pub fn start() -> io::Result<Self> {
        let (sender, jobs) = channel::<Job>();
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..THINKERS_PER_CORE * thread::available_parallelism().map_or(1, usize::from) {
            let jobs = Arc::clone(&jobs);
            let next = move || lock(&jobs).recv();
            spawn("thinker", move || {
                give_way();
                while let Ok(job) = next() {
                    job();
                }
            })?;
        }
        Ok(Self(sender))
    }

    /// `then` gets what `work` gives, or nothing if it has panicked.
    pub fn run<T>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(Option<T>) + Send + 'static,
    ) {
        self.0.send(Box::new(move || then(catch_unwind(AssertUnwindSafe(work)).ok()))).ok();
    }
}

pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<thread::JoinHandle<()>> {
    thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES).spawn(work)
}

/// A panic at one table must not lock the others out.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Leaves this thread a tenth of another's share of a busy core, for good. Only on Linux does each thread have a priority.
pub fn give_way() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(10).ok();
}

/// How long this thread has run on a core.
#[cfg(target_os = "linux")]
pub fn time_used() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

#[cfg(not(target_os = "linux"))]
pub fn time_used() -> Duration {
    Duration::ZERO
}
